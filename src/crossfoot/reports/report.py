"""All that a report is made from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path

from crossfoot.records.checks import Verdict
from crossfoot.records.result import Finding, Result
from crossfoot.reports.narrator import Narrator
from crossfoot.reports.plain import plain
from crossfoot.review.decisions import UNDECIDED, Decision, Outcome, Standing, standings
from crossfoot.review.drafts import FLAGGED, Comparison, Earlier, compare
from crossfoot.review.tables import table_findings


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
    def comparison(self) -> Comparison | None:
        return None if self.earlier is None else compare(self.earlier, self.result.checks)

    @cached_property
    def _standings(self) -> dict[str, Standing]:
        findings = (*self.result.checks, *self.tables) if self.decisions else ()
        return standings({finding.id: finding.fingerprint for finding in findings}, self.decisions)

    def standing(self, finding: Finding) -> Standing:
        return self._standings.get(finding.id, UNDECIDED)

    @cached_property
    def raised(self) -> list[Finding]:
        """Conflicts and doubts, then any other figure that a reviewer has called a mistake or queried."""
        return [
            finding
            for finding in (*self.result.checks, *self.tables)
            if finding.verdict in FLAGGED
            or any(made.outcome in (Outcome.MISTAKE, Outcome.QUERIED) for made in self.standing(finding).current)
        ]

    @cached_property
    def counts(self) -> Counter[Verdict]:
        return Counter(finding.verdict for finding in self.result.checks)

    @property
    def summary(self) -> str:
        counts = {verdict.value: self.counts[verdict] for verdict in Verdict}
        return self.narrator.say("summary", name=self.narrator.name(0), **counts)

    @property
    def warnings(self) -> list[str]:
        """What could not be read, and so was not checked, and what only OCR could read."""
        lines = []
        for index, source in enumerate(self.result.documents):
            listed = {"read-by-ocr": source.content.ocr_pages, "unread": source.unread_pages}
            unread = [self.narrator.say(key, pages=page_ranges(pages)) for key, pages in listed.items() if pages]
            lines += [f"{self.narrator.name(index)}: {plain(warning)}" for warning in (*unread, *source.warnings)]
        return lines


def page_ranges(pages: Sequence[int]) -> str:
    """`3, 7-9`."""
    runs = [[page for _, page in run] for _, run in groupby(enumerate(sorted(pages)), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
