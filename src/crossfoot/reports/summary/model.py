"""The counts that every form of the summary shows."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from crossfoot.language.wording import catalogue
from crossfoot.records.checks import Verdict
from crossfoot.records.result import Result
from crossfoot.reports.narrator import Narrator
from crossfoot.reports.plain import plain
from crossfoot.reports.unread import not_read, settings_lines
from crossfoot.review.unread import unread_parts

_STANDINGS = ("conflicts", "incomplete", "doubtful", "clear")
_LEFT = ("unreached_tables", "pictures")
_NAMED = 5  # of the filings that were read in part; each has a remark of its own too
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
    unread_parts: Sequence[Mapping[str, str]] = ()  # the `kind` and `name` of each sheet or embedded document
    pictures: int | None = None  # left to check
    unreached_tables: int | None = None
    settings: str | None = None
    rules_off: Sequence[str] = ()

    @property
    def is_incomplete(self) -> bool:
        return bool(self.unread_pages or self.unread_parts)

    def count(self, name: str) -> int:
        return getattr(self, name) or 0

    @property
    def standing(self) -> str:
        """The gravest thing that is true of it. A filing that was read only in part is never clear."""
        states = self.error, self.conflicts, self.is_incomplete, self.doubtful, True
        return next(name for name, holds in zip(("failed", *_STANDINGS), states, strict=True) if holds)


def row_of(result: Result) -> dict[str, Any]:
    """Return the fields of a `Filing` that only a check can give, as plain data."""
    source, verdicts = result.documents[0], Counter(finding.verdict for finding in result.checks)
    slips = (conflict.check.slip for conflict in result.conflicts)
    return {
        "format": source.format,
        "language": source.language,
        "pages": source.pages,
        "unread_pages": list(source.unread_pages),
        "warnings": list(source.warnings),
        **{verdict.value: verdicts[verdict] for verdict in Verdict},
        "rules": dict(Counter(conflict.rule for conflict in result.conflicts)),
        "slips": dict(Counter(slip.key.removeprefix("slips.") for slip in slips if slip)),
        "unread_parts": [{"kind": part.kind.value, "name": part.name} for part in unread_parts(source)],
        "pictures": sum(part.is_picture for part in source.content.unread),
        "unreached_tables": len(result.unreached_tables),
        "settings": result.settings,
        "rules_off": list(result.rules_off),
    }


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
    def incomplete(self) -> list[Filing]:
        """Those of which a page, sheet or embedded document was not read, whatever else was found in them."""
        return [filing for filing in self.filings if filing.is_incomplete]

    @cached_property
    def standings(self) -> dict[str, int]:
        """Of the filings that were checked: nothing is known of the others."""
        counts = Counter(filing.standing for filing in self.checked)
        return {standing: counts[standing] for standing in _STANDINGS if counts[standing] or standing != "incomplete"}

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
        counts = self.say(
            "headline",
            checked=len(self.checked),
            with_conflicts=with_conflicts,
            share=self.share(with_conflicts),
            conflicts=self.totals["conflicts"],
            failed=len(self.failed),
        )
        return counts + (self.say("in-part", count=len(self.incomplete)) if self.incomplete else "")

    @property
    def cautions(self) -> list[str]:
        """What the counts do not cover."""
        named = [f"{plain(filing.path)} ({self._unread(filing)})" for filing in self.incomplete]
        listed = [*named[:_NAMED], *([self.narrator.say("more", count=len(named) - _NAMED)] if named[_NAMED:] else [])]
        endings = ", ".join(f"{plain(ending)} ({count:,})" for ending, count in sorted(self.left_out.items()))
        off = sorted({rule for filing in self.checked for rule in filing.rules_off})
        turned = sum(bool(filing.rules_off) for filing in self.checked)
        left = self._left(*(sum(filing.count(key) for filing in self.checked) for key in _LEFT))
        return [
            *([self.say("partly-read", filings=self.narrator.say("semicolon").join(listed))] if named else []),
            *([self.say("not-covered", parts=self.narrator.say("semicolon").join(left))] if left else []),
            *([self.say("rules-off", count=turned, rules=", ".join(off))] if off else []),
            *([self.say("left-out", endings=endings)] if endings else []),
        ]

    def remarks(self, filing: Filing) -> list[str]:
        """Why one filing failed, or what its counts do not cover."""
        unread = self.narrator.say_from("unread", "not-read", parts=self._unread(filing)) * filing.is_incomplete
        left = self._left(*map(filing.count, _LEFT))
        settings = settings_lines(self.narrator, filing.settings, filing.rules_off)
        return [plain(line) for line in (filing.error, unread, *filing.warnings, *left, *settings) if line]

    def _unread(self, filing: Filing) -> str:
        parts = [(part["kind"], part["name"]) for part in filing.unread_parts]
        return not_read(self.narrator, filing.format, filing.unread_pages, parts)

    def _left(self, tables: int, pictures: int) -> list[str]:
        counts = {"tables": tables, "pictures": pictures}
        return [self.narrator.say_from("unread", key, count=count) for key, count in counts.items() if count]


def _kinds(counts: Sequence[Mapping[str, int]], name: Callable[[str], str]) -> list[Kind]:
    conflicts: Counter[str] = Counter()
    for counted in counts:
        conflicts.update(counted)
    filings = Counter(key for counted in counts for key in counted)
    keys = sorted(conflicts, key=lambda key: (-conflicts[key], key))
    return [Kind(name(key), conflicts[key], filings[key]) for key in keys]
