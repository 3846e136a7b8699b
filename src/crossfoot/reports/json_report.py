"""The report for programs. `docs/report.schema.json` describes it."""

import json
from functools import cache

from crossfoot.drafts.stored import for_report
from crossfoot.records.checks import Check
from crossfoot.records.document import Place
from crossfoot.records.result import Finding, Source
from crossfoot.reports.plain import json_bytes
from crossfoot.reports.report import Report
from crossfoot.reports.version import version
from crossfoot.review.decisions import Decision, Unplaced
from crossfoot.review.drafts import Comparison, Earlier
from crossfoot.review.requests import Request
from crossfoot.review.tables import CELL_RULE
from crossfoot.review.tie_out import Tally, TieOut
from crossfoot.review.unread import unread_parts

SCHEMA = 1

Object = dict[str, object]


def render(report: Report) -> bytes:
    writer = _Writer(report)
    whole: Object = {
        "schema": SCHEMA,
        "version": version(),
        "documents": [_document(source) for source in report.result.documents],
        "checks": [writer.finding(finding) for finding in report.result.checks],
        "unreached_tables": [writer.entry(finding) for finding in report.tables],
        "pictures": [writer.entry(finding) for finding in report.pictures],
        "complete": not report.is_incomplete,
        "settings": report.result.settings,
        "rules_off": report.result.rules_off,
        "requests": [writer.request(request) for request in report.requests],
    }
    if report.result.memory:
        whole["memory"] = for_report(report.result.memory)
    if report.tie_outs:
        whole["tie_outs"] = [writer.tie_out(tie_out) for tie_out in report.tie_outs]
    if report.decisions:
        whole["decided_cells"] = [writer.entry(cell) for cell in report.cells if report.standing(cell).current]
    if report.unplaced:
        whole["unplaced_decisions"] = [_unplaced(lost) for lost in report.unplaced]
    if report.comparison:
        whole["baseline"] = _comparison(report.comparison)
    return json_bytes(json.dumps(whole, ensure_ascii=False, check_circular=False))


class _Writer:
    def __init__(self, report: Report) -> None:
        self.report, self.narrator = report, report.narrator
        self.place = cache(self._place)  # a cell is the evidence of many checks

    def _place(self, place: Place) -> Object:
        return {
            "document": place.document,
            "page": place.page,
            "text": place.text,
            "context": place.context,
            "offset": place.offset,
            "where": self.narrator.where(place),
        }

    def check(self, check: Check) -> Object:
        always: Object = {
            "rule": check.rule,
            "verdict": check.verdict,
            "message": self.narrator.word(check.message),
            "expected": check.expected,
            "subject": self.place(check.subject),
            "evidence": [self.place(place) for place in check.evidence],
        }
        optional: Object = {
            "also": [self.place(place) for place in check.also] or None,
            "arithmetic": self.narrator.arithmetic(check) or None,
            "slip": self.narrator.word(check.slip) or None,
            "basis": check.basis,
            "exact": check.exact,
            "about": self.narrator.word(check.about) or None,
            "against": self.narrator.word(check.against) or None,
            "nearest": check.nearest and self.place(check.nearest),
            "differs": check.differs,
            "restated": check.restated or None,
        }
        return always | {name: value for name, value in optional.items() if value is not None}

    def finding(self, finding: Finding) -> Object:
        others = {"others": [self.check(other) for other in finding.others]} if finding.others else {}
        return {**_identity(finding), **self.check(finding.check), **others, **self._decisions(finding)}

    def entry(self, finding: Finding) -> Object:
        return {**_identity(finding), "subject": self.place(finding.subject), **self._decisions(finding)}

    def request(self, request: Request) -> Object:
        """Cells that no check is about have no entry in `checks`, so they are counted and not named."""
        ids = [finding.id for finding in request.findings if finding.rule != CELL_RULE]
        table = {"table": self.entry(request.table)} if request.table else {}
        return {
            "number": request.number,
            "support": request.support,
            "places": len(request.findings),
            "ids": ids,
            **table,
        }

    def tie_out(self, tie_out: TieOut) -> Object:
        return {
            "document": tie_out.document,
            **tie_out.counts,
            "matched_little": tie_out.matched_little,
            "tables": [self._tally(tally) for tally in tie_out.tables],
            "prose": self._tally(tie_out.prose),
        }

    def _tally(self, tally: Tally) -> Object:
        differences = [
            {
                "id": tie.finding.id,
                "state": tie.state,
                "subject": self.place(tie.place),
                "theirs": [self.place(place) for place in tie.theirs],
            }
            for tie in (*tally.differ, *tally.restated)
        ]
        return {"subject": tally.place and self.place(tally.place), **tally.counts, "differences": differences}

    def _decisions(self, finding: Finding) -> Object:
        current = self.report.standing(finding).current
        return {"decisions": [_decision(decision) for decision in current]} if current else {}


def _identity(finding: Finding) -> Object:
    return {"id": finding.id, "fingerprint": finding.fingerprint}


def _document(source: Source) -> Object:
    names = "path", "sha256", "format", "language", "pages", "unread_pages", "warnings"
    parts = [{"kind": part.kind, "name": part.name} for part in unread_parts(source)]
    return {name: getattr(source, name) for name in names} | {"unread_parts": parts}


def _decision(decision: Decision) -> Object:
    return {
        "outcome": decision.outcome,
        "who": decision.who,
        "when": decision.when.isoformat(timespec="seconds"),
        "note": decision.note,
        "correction": decision.correction,
    }


def _unplaced(lost: Unplaced) -> Object:
    decision, place = lost.decision, lost.place
    was = place and {"page": place.page, "text": place.text, "context": place.context}
    return {"id": decision.finding, "was": was, **_decision(decision)}


def _comparison(comparison: Comparison) -> Object:
    return {
        "new": [finding.id for finding in comparison.new],
        "standing": [finding.id for finding in comparison.standing],
        "mended": [_change(*pair) for pair in comparison.mended],
        "unconfirmed": [_change(*pair) for pair in comparison.unconfirmed],
        "changed": [_change(*pair) for pair in comparison.changed],
    }


def _change(earlier: Earlier, finding: Finding | None) -> Object:
    return {
        "id": earlier.id,
        "was": {"text": earlier.text, "verdict": earlier.verdict, "page": earlier.page},
        "now": finding and {"text": finding.subject.text, "verdict": finding.verdict, "page": finding.subject.page},
    }
