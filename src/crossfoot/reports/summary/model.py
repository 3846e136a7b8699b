"""The counts that every form of the summary shows."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from crossfoot.language.wording import catalogue
from crossfoot.records.checks import Verdict
from crossfoot.reports.narrator import Narrator
from crossfoot.reports.plain import plain
from crossfoot.reports.report import page_ranges

_BANDS = ((0, 0), (1, 1), (2, 2), (3, 5), (6, 10), (11, 20), (21, 50), (51, None))


@dataclass(frozen=True, slots=True)
class Filing:
    path: str
    result: str | None  # the path of its JSON report, from the summary's folder
    sha256: str | None
    seconds: float
    error: str | None
    format: str | None = None
    language: str | None = None
    pages: int | None = None
    unread_pages: Sequence[int] = ()
    warnings: Sequence[str] = ()
    conflicts: int | None = None
    doubtful: int | None = None
    agrees: int | None = None
    unchecked: int | None = None
    rules: Mapping[str, int] = field(default_factory=dict)  # conflicts, by the rule that found them
    slips: Mapping[str, int] = field(default_factory=dict)  # and by their likely cause, where one shows

    def count(self, verdict: str) -> int:
        return getattr(self, verdict) or 0

    @property
    def standing(self) -> str:
        return "failed" if self.error else "conflicts" if self.conflicts else "doubtful" if self.doubtful else "clear"


class Kind(NamedTuple):
    name: str
    conflicts: int
    filings: int


@dataclass(frozen=True)
class Summary:
    folder: str
    language: str
    filings: Sequence[Filing]
    left_out: Mapping[str, int]  # files of other kinds, by ending

    @cached_property
    def narrator(self) -> Narrator:
        return Narrator((), self.language)

    def say(self, key: str, **values: object) -> str:
        return self.narrator.say_from("summary", key, **values)

    @cached_property
    def checked(self) -> list[Filing]:
        """The most conflicts first."""
        checked = (filing for filing in self.filings if not filing.error)
        return sorted(checked, key=lambda filing: (-filing.count("conflicts"), -filing.count("doubtful")))

    @cached_property
    def failed(self) -> list[Filing]:
        return [filing for filing in self.filings if filing.error]

    @cached_property
    def standings(self) -> dict[str, int]:
        """Of the filings that were checked: nothing is known of the others."""
        counts = Counter(filing.standing for filing in self.checked)
        return {standing: counts[standing] for standing in ("conflicts", "doubtful", "clear")}

    def share(self, filings: int) -> float:
        return filings / max(1, len(self.checked))

    @cached_property
    def totals(self) -> dict[str, int]:
        return {verdict.value: sum(filing.count(verdict) for filing in self.checked) for verdict in Verdict}

    @cached_property
    def bands(self) -> dict[str, int]:
        """How many filings have how many conflicts."""
        counts = [filing.count("conflicts") for filing in self.checked]
        return {
            f"{low}+" if high is None else f"{low}–{high}" if high > low else str(low): sum(
                low <= count and (high is None or count <= high) for count in counts
            )
            for low, high in _BANDS
        }

    @cached_property
    def rules(self) -> list[Kind]:
        return _kinds([filing.rules for filing in self.checked], self.narrator.rule)

    @cached_property
    def slips(self) -> list[Kind]:
        """Those conflicts that show no slip come last."""
        plain_misses = [filing.count("conflicts") - sum(filing.slips.values()) for filing in self.checked]
        rest = _kinds([{"no-slip": count} for count in plain_misses if count], self.say)
        return _kinds([filing.slips for filing in self.checked], self._slip) + rest

    def _slip(self, slip: str) -> str:
        words = catalogue()[f"slips.{slip}"][self.language]
        return words[0].upper() + words[1:]

    @property
    def headline(self) -> str:
        with_conflicts = self.standings["conflicts"]
        return self.say(
            "headline",
            checked=len(self.checked),
            with_conflicts=with_conflicts,
            share=self.share(with_conflicts),
            conflicts=self.totals["conflicts"],
            failed=len(self.failed),
        )

    @property
    def cautions(self) -> list[str]:
        """What the counts do not cover."""
        partly = sum(bool(filing.unread_pages) for filing in self.checked)
        endings = ", ".join(f"{plain(ending)} ({count:,})" for ending, count in sorted(self.left_out.items()))
        return [
            *([self.say("partly-read", count=partly)] if partly else []),
            *([self.say("left-out", endings=endings)] if endings else []),
        ]

    def remarks(self, filing: Filing) -> list[str]:
        unread = [self.narrator.say("unread", pages=page_ranges(filing.unread_pages))] if filing.unread_pages else []
        return [plain(line) for line in (filing.error, *unread, *filing.warnings) if line]


def _kinds(counts: Sequence[Mapping[str, int]], name: Callable[[str], str]) -> list[Kind]:
    conflicts: Counter[str] = Counter()
    for counted in counts:
        conflicts.update(counted)
    filings = Counter(key for counted in counts for key in counted)
    keys = sorted(conflicts, key=lambda key: (-conflicts[key], key))
    return [Kind(name(key), conflicts[key], filings[key]) for key in keys]
