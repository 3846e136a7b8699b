"""All that a report is made from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from crossfoot.records.checks import Verdict
from crossfoot.records.result import Finding, Result
from crossfoot.reports.narrator import Narrator
from crossfoot.reports.plain import plain
from crossfoot.reports.unread import not_read, page_ranges, settings_lines
from crossfoot.review.decisions import CLEARING, UNDECIDED, Decision, Outcome, Standing, Unplaced, standings
from crossfoot.review.drafts import FLAGGED, Comparison, Earlier, compare
from crossfoot.review.requests import Request, requests
from crossfoot.review.tables import cell_findings, table_findings
from crossfoot.review.tie_out import TieOut, tie_outs
from crossfoot.review.unread import is_incomplete, picture_findings, unread_parts


@dataclass(frozen=True)
class Report:
    result: Result
    language: str
    filing: Path  # where the first document can be read again, to mark it up
    decisions: Sequence[Decision] = ()
    earlier: Sequence[Earlier] | None = None
    unplaced: Sequence[Unplaced] = ()

    @cached_property
    def narrator(self) -> Narrator:
        return Narrator(self.result.documents, self.language)

    @cached_property
    def tables(self) -> list[Finding]:
        """An entry for each table that no rule reached."""
        return table_findings(self.result)

    @cached_property
    def cells(self) -> list[Finding]:
        """An entry for each figure of a table that no check is about."""
        return cell_findings(self.result)

    @cached_property
    def pictures(self) -> list[Finding]:
        """An entry for each picture or chart that was not read."""
        return picture_findings(self.result)

    @cached_property
    def entries(self) -> list[Finding]:
        """Everything on which a reviewer can decide."""
        return [*self.result.checks, *self.tables, *self.cells, *self.pictures]

    @property
    def left(self) -> list[Finding]:
        """The figures and pictures that crossfoot left for a person to check."""
        return [*self.result.unchecked, *self.cells, *self.pictures]

    @cached_property
    def requests(self) -> list[Request]:
        return requests(self.result, self.cells, self.tables, self.pictures)

    @cached_property
    def request_numbers(self) -> dict[str, int]:
        """By the id of each entry that is left to check."""
        return {finding.id: request.number for request in self.requests for finding in request.findings}

    @cached_property
    def tie_outs(self) -> list[TieOut]:
        return tie_outs(self.result) if len(self.result.documents) > 1 else []

    @cached_property
    def comparison(self) -> Comparison | None:
        return None if self.earlier is None else compare(self.earlier, self.result)

    @cached_property
    def _standings(self) -> dict[str, Standing]:
        if not self.decisions:
            return {}
        findings = *self.entries, *(request.first for request in self.requests)
        return standings({finding.id: finding.fingerprint for finding in findings}, self.decisions)

    def standing(self, finding: Finding) -> Standing:
        return self._standings.get(finding.id, UNDECIDED)

    def is_open(self, finding: Finding) -> bool:
        """Say whether an entry still waits for a decision. One that is queried or disputed does."""
        return self.standing(finding).outcome not in (Outcome.MISTAKE, *CLEARING)

    @cached_property
    def raised(self) -> list[Finding]:
        """Conflicts and doubts, then any other figure that a reviewer has called a mistake or queried."""
        return [
            finding
            for finding in (self.entries if self.decisions else self.result.checks)
            if finding.verdict in FLAGGED
            or any(made.outcome in (Outcome.MISTAKE, Outcome.QUERIED) for made in self.standing(finding).current)
        ]

    @cached_property
    def mistakes(self) -> list[Finding]:
        """The conflicts that nobody has cleared, and whatever else a reviewer has called a mistake."""
        return [
            finding
            for finding in self.raised
            if (finding.verdict is Verdict.CONFLICTS and self.standing(finding).outcome not in CLEARING)
            or any(made.outcome is Outcome.MISTAKE for made in self.standing(finding).current)
        ]

    @cached_property
    def counts(self) -> Counter[Verdict]:
        return Counter(finding.verdict for finding in self.result.checks)

    @property
    def summary(self) -> str:
        """The counts, and whatever they do not cover, on one line."""
        narrator, counts = self.narrator, {verdict.value: self.counts[verdict] for verdict in Verdict}
        left = {"tables": self.tables, "pictures": self.pictures}
        clauses = [narrator.say("summary", name=narrator.name(0), **counts), self.not_read]
        clauses += [narrator.say_from("unread", key, count=len(entries)) for key, entries in left.items() if entries]
        return narrator.say("semicolon").join(filter(None, clauses))

    @property
    def is_incomplete(self) -> bool:
        return is_incomplete(self.result)

    @property
    def not_read(self) -> str:
        """The pages, sheets and embedded documents that were not read, by name. It is empty where all were read."""
        narrator, named = self.narrator, []
        for index, source in enumerate(self.result.documents):
            parts = [(part.kind, part.name) for part in unread_parts(source)]
            if listed := not_read(narrator, source.format, source.unread_pages, parts):
                name = narrator.name(index)
                named.append(narrator.say_from("unread", "of-companion", parts=listed, name=name) if index else listed)
        return narrator.say_from("unread", "not-read", parts=narrator.say("separator").join(named)) if named else ""

    @property
    def scope(self) -> list[str]:
        """A line for the settings file, if one was used, and one for the rules that it turned off."""
        return settings_lines(self.narrator, self.result.settings, self.result.rules_off)

    @property
    def reading_notes(self) -> list[str]:
        """What only OCR could read, and what the readers had to say of each file."""
        lines = []
        for index, source in enumerate(self.result.documents):
            pages = source.content.ocr_pages
            scanned = [self.narrator.say("read-by-ocr", pages=page_ranges(pages))] if pages else []
            lines += [self._of(index, note) for note in (*scanned, *source.warnings)]
        return lines

    @property
    def warnings(self) -> list[str]:
        """The pages that could not be read, the notes on reading, and each companion that matched almost nothing."""
        narrator = self.narrator
        unread = [
            self._of(index, narrator.say("unread", pages=page_ranges(source.unread_pages)))
            for index, source in enumerate(self.result.documents)
            if source.unread_pages
        ]
        unmatched = [
            self._of(tie_out.document, narrator.say_from("tie-out", "matched-little", count=tie_out.matched))
            for tie_out in self.tie_outs
            if tie_out.matched_little and self.result.figures  # a refresh reads its companions, and ties out none
        ]
        return [*unread, *self.reading_notes, *unmatched]

    def _of(self, document: int, line: str) -> str:
        return f"{self.narrator.name(document)}: {plain(line)}"
