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
from crossfoot.review.decisions import UNDECIDED, Decision, Outcome, Standing, standings
from crossfoot.review.drafts import FLAGGED, Comparison, Earlier, compare
from crossfoot.review.tables import table_findings
from crossfoot.review.unread import is_incomplete, picture_findings, unread_parts


@dataclass(frozen=True)
class Report:
    result: Result
    language: str
    filing: Path  # where the first document can be read again, to mark it up
    decisions: Sequence[Decision] = ()
    earlier: Sequence[Earlier] | None = None

    @cached_property
    def narrator(self) -> Narrator:
        return Narrator(self.result.documents, self.language)

    @cached_property
    def tables(self) -> list[Finding]:
        """An entry for each table that no rule reached."""
        return table_findings(self.result)

    @cached_property
    def pictures(self) -> list[Finding]:
        """An entry for each picture or chart that was not read."""
        return picture_findings(self.result)

    @cached_property
    def entries(self) -> list[Finding]:
        """Everything on which a reviewer can decide."""
        return [*self.result.checks, *self.tables, *self.pictures]

    @cached_property
    def comparison(self) -> Comparison | None:
        return None if self.earlier is None else compare(self.earlier, self.result)

    @cached_property
    def _standings(self) -> dict[str, Standing]:
        findings = self.entries if self.decisions else ()
        return standings({finding.id: finding.fingerprint for finding in findings}, self.decisions)

    def standing(self, finding: Finding) -> Standing:
        return self._standings.get(finding.id, UNDECIDED)

    @cached_property
    def raised(self) -> list[Finding]:
        """Conflicts and doubts, then any other figure that a reviewer has called a mistake or queried."""
        return [
            finding
            for finding in self.entries
            if finding.verdict in FLAGGED
            or any(made.outcome in (Outcome.MISTAKE, Outcome.QUERIED) for made in self.standing(finding).current)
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
    def warnings(self) -> list[str]:
        """What could not be read, and so was not checked, and what only OCR could read."""
        lines = []
        for index, source in enumerate(self.result.documents):
            listed = {"read-by-ocr": source.content.ocr_pages, "unread": source.unread_pages}
            unread = [self.narrator.say(key, pages=page_ranges(pages)) for key, pages in listed.items() if pages]
            lines += [f"{self.narrator.name(index)}: {plain(warning)}" for warning in (*unread, *source.warnings)]
        return lines
