"""The Word filing itself, with comments on what is raised or left to check, and corrections as tracked changes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from crossfoot.readers.word import open_word
from crossfoot.readers.word.fields import computed_runs
from crossfoot.records.document import Document, Origin, Place, Table
from crossfoot.reports import companions, requests
from crossfoot.reports.plain import plain
from crossfoot.reports.report import Report
from crossfoot.reports.word.comments import AUTHOR, TO_CHECK, Comments
from crossfoot.reports.word.parts import Parts
from crossfoot.reports.word.revisions import Revisions
from crossfoot.review.decisions import Decision, corrections

_TOKEN = re.compile(r"\d(?:[\d,.]*\d)?|[A-Za-z]+|.", re.DOTALL)


class _Note(NamedTuple):
    origins: tuple[Origin, ...]
    lines: list[str]
    author: str


def render(report: Report) -> bytes:
    document = open_word(report.filing.read_bytes())
    parts, notes, edits = Parts(document), [*_findings(report), *_requests(report)], list(_edits(report))
    # Splitting a run for one figure may cut another's, so every split is made before any run is collected.
    for origins in [note.origins for note in notes] + [edit[0] for edit in edits]:
        parts.runs(origins)
    commented = [(parts.runs(note.origins), note) for note in notes]
    edited = [(parts.runs(origins), text, decision) for origins, text, decision in edits]
    # The next update of a link or a formula would undo a correction in its result.
    computed = {run for root in parts.stories() for run in computed_runs(root)}
    comments = Comments(document, parts)
    for runs, note in commented:
        at_source = [report.narrator.say("correct-at-source")] if computed.intersection(runs) else []
        comments.add(runs or parts.beside(note.origins) or parts.opening(), [*note.lines, *at_source], note.author)
    comments.add(parts.opening(), _summary(report), TO_CHECK)
    revisions = Revisions(parts)
    for runs, text, decision in edited:
        if computed.isdisjoint(runs):
            revisions.replace(runs, text, plain(decision.who), decision.when)
    return parts.saved()


def _summary(report: Report) -> list[str]:
    lines = [report.summary, *report.scope, *report.warnings]
    for tie_out in report.tie_outs:
        lines.append(companions.headline(tie_out, report.narrator))
        lines += [f"  {companions.line(tally, report.narrator)}" for tally in tie_out.tallies if tally.matched]
    return lines


def _findings(report: Report) -> Iterator[_Note]:
    for finding in report.raised:
        for place in (finding.subject, *finding.also):
            if place.document == 0:
                yield _Note(place.origins, report.narrator.note(finding, report.standing(finding), place), AUTHOR)


def _requests(report: Report) -> Iterator[_Note]:
    """Yield a note for each place of each request. A table gets one, at its first unchecked figure."""
    narrator = report.narrator
    for request in report.requests:
        for finding in [request.table] if request.table else request.findings:
            decisions = map(narrator.decision, report.standing(finding).current)
            lines = [requests.heading(request, narrator), *requests.reasons(request, finding, narrator), *decisions]
            yield _Note(finding.subject.origins, lines, TO_CHECK)


def _edits(report: Report) -> Iterator[tuple[tuple[Origin, ...], str, Decision]]:
    """Yield each correction that a reviewer gave, with the decision that gave it."""
    content = report.result.documents[0].content
    for finding in report.raised:
        standing = report.standing(finding)
        if standing.correction:
            author = next(made for made in standing.current if made.correction)
            for place, correction in corrections(finding, standing.correction):
                if place.document == 0 and place.text and correction not in ("", place.text):
                    yield *narrowed(content, place, plain(correction)), author


def narrowed(content: Document, place: Place, correction: str) -> tuple[tuple[Origin, ...], str]:
    """Only the numbers and words that differ are replaced, since a `$` or `%` may stand in a cell of its own."""
    old, new = _TOKEN.findall(place.text), _TOKEN.findall(correction)
    most = min(len(old) - 1, len(new))  # one token is always struck out, to give the insertion its place and format
    head = min(most, _alike(old, new))
    tail = min(most - head, _alike(old[::-1], new[::-1]))
    start = place.start + len("".join(old[:head]))
    end = place.start + len("".join(old[: len(old) - tail]))
    block = content.blocks[place.block]
    row, column = place.cell or (0, 0)
    text = block.rows[row][column].text if isinstance(block, Table) else block.text
    return text.origins(start, end), "".join(new[head : len(new) - tail])


def _alike(old: list[str], new: list[str]) -> int:
    """How many tokens they begin with in common."""
    return next((at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new)))
