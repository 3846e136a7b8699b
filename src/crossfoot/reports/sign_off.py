"""The one page for whoever signs: the mistakes, what was checked against what, what was not read, and what is open."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from crossfoot.records.checks import Basis, Verdict
from crossfoot.records.result import Finding
from crossfoot.reports import changes, companions
from crossfoot.reports.arithmetic import scaled
from crossfoot.reports.narrator import clipped, columns
from crossfoot.reports.plain import plain
from crossfoot.reports.report import Report
from crossfoot.review.amounts import Amounts
from crossfoot.review.decisions import Outcome

# What one sheet holds, A4 or Letter, in lines and in columns. The mistakes take the room that the rest leaves.
_LINES = 42
_COMPANIONS = 3
_FINDING, _PLACE, _FIGURE, _TEXT = 160, 40, 24, 200  # the most that is shown of each
_FINDING_WIDTH, _CAUSE_WIDTH, _TEXT_WIDTH, _LABEL_WIDTH = 42, 16, 88, 32  # at which each is wrapped


class Mistake(NamedTuple):
    cause: str  # with how many mistakes have it; empty where it is that of the line above
    finding: str
    printed: str
    should_be: str
    out_by: str
    status: str


class Line(NamedTuple):
    label: str
    text: str


class SignOff:
    def __init__(self, report: Report) -> None:
        self.report, self.narrator = report, report.narrator
        amounts = Amounts(report.result)
        self._errors = {finding.id: amounts.error(finding.check) for finding in report.mistakes}
        self._mistakes = sorted(report.mistakes, key=lambda finding: self._errors[finding.id].rank)

    def say(self, key: str, **values: object) -> str:
        return self.narrator.say_from("sign-off", key, **values)

    @property
    def conclusion(self) -> str:
        """One sentence, which never says that the filing is right."""
        report = self.report
        found = self.say("found", count=len(self._mistakes)) if self._mistakes else self.say("none-found")
        still_open = any(map(report.is_open, (*report.result.conflicts, *report.result.doubts, *report.left)))
        caveats = [self.say("incomplete")] * report.is_incomplete + [self.say("work-left")] * still_open
        return self.narrator.say("semicolon").join([found, *caveats])

    @property
    def is_alarming(self) -> bool:
        return bool(self._mistakes) or self.report.is_incomplete

    @cached_property
    def _room(self) -> int:
        """How many mistakes the page has room for."""
        rows = [(line, (_LABEL_WIDTH, _TEXT_WIDTH)) for _, lines in self.sections for line in lines]
        left = _LINES - sum(_height(*row) for row in rows)
        mistakes = (self._mistake(finding, self._cause(finding)) for finding in self._mistakes[:_LINES])
        heights = (_height(mistake, (_CAUSE_WIDTH, _FINDING_WIDTH)) for mistake in mistakes)
        return max(1, sum(used <= left for used in accumulate(heights)))

    @cached_property
    def largest(self) -> list[Mistake]:
        """The largest mistakes, by their companion, likely slip or rule. The cause of the largest comes first."""
        totals = Counter(map(self._cause, self._mistakes))
        by_cause: dict[str, list[Finding]] = defaultdict(list)
        for finding in self._mistakes[: self._room]:
            by_cause[self._cause(finding)].append(finding)
        return [
            self._mistake(finding, "" if at else self.say("cause-counted", name=name, count=totals[name]))
            for name, findings in by_cause.items()
            for at, finding in enumerate(findings)
        ]

    @property
    def rest(self) -> str:
        """The mistakes that the page has no room for, by cause."""
        rest = Counter(map(self._cause, self._mistakes[self._room :]))
        listed = self._counted(rest.items())
        return clipped(self.say("rest", count=rest.total(), causes=listed), _TEXT) if rest else ""

    def _cause(self, finding: Finding) -> str:
        if finding.verdict in (Verdict.AGREES, Verdict.UNCHECKED):
            return self.narrator.say("title-raised")
        if companion := max((place.document for place in finding.evidence), default=0):
            return clipped(self.say("differs-from", name=self.narrator.name(companion)), _PLACE)
        name = self.narrator.word(finding.check.slip) or self.narrator.rule(finding.rule)
        return clipped(name[0].upper() + name[1:], _PLACE)

    def _mistake(self, finding: Finding, cause: str) -> Mistake:
        narrator, standing, error = self.narrator, self.report.standing(finding), self._errors[finding.id]
        notes = [plain(decision.note) for decision in standing.current if decision.note]
        ours = finding.verdict in (Verdict.CONFLICTS, Verdict.DOUBTFUL)
        status = "disputed" if standing.disputed else standing.outcome
        is_weighed = error.size and standing.correction in ("", finding.expected)
        where = clipped(narrator.locator(finding.subject, depth=1) or narrator.say("top"), _PLACE)
        what = narrator.word(finding.check.message) if ours else "".join(notes[:1])
        return Mistake(
            cause,
            clipped(narrator.say("labelled", label=where, text=what) if what else where, _FINDING),
            clipped(finding.subject.text, _FIGURE),
            clipped(standing.correction or finding.expected or "", _FIGURE),
            clipped(scaled(error.number, error.scale, narrator.language), _FIGURE) if is_weighed else "",
            narrator.say(status) if status else self.say("unreviewed"),
        )

    @cached_property
    def sections(self) -> list[tuple[str, list[Line]]]:
        parts = {"against": self._against(), "unread": self._unread(), "open": self._open()}
        return [
            (
                self.say(key),
                [Line(label, clipped(text, _TEXT)) for label, text in lines] or [Line("", self.say("none"))],
            )
            for key, lines in parts.items()
        ]

    def _against(self) -> Iterator[Line]:
        report, narrator = self.report, self.narrator
        for key, in_table in (("prose", False), ("tables", True)):
            bases = Counter(f.check.basis for f in report.result.agreements if bool(f.subject.cell) is in_table)
            counts = [(self.say(f"basis-{basis or 'other'}"), bases[basis]) for basis in (*Basis, None)]
            if bases:
                yield Line(self.say(key, count=bases.total()), self._counted(counts))
        for tie_out in report.tie_outs[:_COMPANIONS]:
            little = [self.say("matched-little")] * tie_out.matched_little
            counts_there = narrator.say("semicolon").join([companions.counts(tie_out, narrator), *little])
            yield Line(clipped(narrator.name(tie_out.document), _PLACE), counts_there)
        if rest := report.tie_outs[_COMPANIONS:]:
            yield Line("", self.say("more-companions", count=len(rest)))
        if report.comparison:
            yield Line(self.say("earlier"), changes.summary(report.comparison, narrator))
        # The rules come first, since a long path may be cut short.
        yield Line(self.say("settings"), narrator.say("semicolon").join(report.scope[::-1]) or self.say("defaults"))

    def _unread(self) -> Iterator[Line]:
        report = self.report
        if report.not_read:
            yield Line(self.say("not-checked"), report.not_read)
        if report.pictures:
            pages = dict.fromkeys(self.narrator.locator(picture.subject, depth=1) for picture in report.pictures)
            yield Line(self.say("pictures", count=len(report.pictures)), self._joined(pages))
        if notes := report.reading_notes:
            yield Line(self.say("notes", count=len(notes)), self._joined(notes))

    def _open(self) -> Iterator[Line]:
        report, narrator = self.report, self.narrator
        flagged = {"conflicts": report.result.conflicts, "doubtful": report.result.doubts}
        counts = [(narrator.say(f"title-{key}"), sum(map(report.is_open, found))) for key, found in flagged.items()]
        standings = [report.standing(finding) for finding in report.entries] if report.decisions else []
        talk = [
            (narrator.say(Outcome.QUERIED), sum(standing.outcome is Outcome.QUERIED for standing in standings)),
            (narrator.say("disputed"), sum(standing.disputed for standing in standings)),
            (narrator.say("title-unplaced"), len(report.unplaced)),
            (narrator.say("title-unconfirmed"), len(report.comparison.unconfirmed) if report.comparison else 0),
        ]
        for key, listed in (("undecided", counts), ("unsettled", talk)):
            if text := self._counted(listed):
                yield Line(self.say(key), text)
        waiting = Counter(r.support for r in report.requests if any(map(report.is_open, r.findings)))
        if waiting:
            kinds = [(narrator.say_from("support", support), count) for support, count in waiting.items()]
            yield Line(self.say("requests", count=waiting.total()), self._counted(kinds))
        if tables := sum(map(report.is_open, report.tables)):
            yield Line(self.say("unreached"), f"{tables:,}")

    def _counted(self, counts: Iterable[tuple[str, int]]) -> str:
        return self._joined(self.say("counted", name=name, count=count) for name, count in counts if count)

    def _joined(self, parts: Iterable[str]) -> str:
        return self.narrator.say("semicolon").join(filter(None, parts))


def _height(cells: Sequence[str], widths: Sequence[int]) -> float:
    """Return how many lines a row takes, with the space round it, if its first cells are wrapped at these widths."""
    return 0.3 + max(ceil(columns(cell) / width) for cell, width in zip(cells, widths, strict=False))
