"""The Word filing itself, with a comment on each figure raised, and accepted corrections as tracked changes."""

import io
import re

from crossfoot.readers.word import open_word
from crossfoot.records.document import Document, Origin, Place, Table
from crossfoot.reports.plain import plain
from crossfoot.reports.report import Report
from crossfoot.reports.word.comments import Comments
from crossfoot.reports.word.parts import Parts
from crossfoot.reports.word.revisions import Revisions
from crossfoot.review.decisions import corrections

_TOKEN = re.compile(r"\d(?:[\d,.]*\d)?|[A-Za-z]+|.", re.DOTALL)


def render(report: Report) -> bytes:
    document = open_word(report.filing.read_bytes())
    parts, content = Parts(document), report.result.documents[0].content
    notes, edits = [], []
    for finding in report.raised:
        standing = report.standing(finding)
        for place, correction in corrections(finding, standing.correction):
            if place.document != 0:
                continue
            notes.append((place.origins, report.narrator.note(finding, standing, place)))
            if standing.correction and correction not in ("", place.text):
                edits.append((*_edit(content, place, plain(correction)), standing.current[-1]))
    # Splitting a run for one figure may cut another's, so every split is made before any run is collected.
    for origins in [note[0] for note in notes] + [edit[0] for edit in edits]:
        parts.runs(origins)
    commented = [(parts.runs(origins), note) for origins, note in notes]
    edited = [(parts.runs(origins), text, decision) for origins, text, decision in edits]
    comments = Comments(document, parts)
    for runs, note in commented:
        comments.add(runs, note)
    revisions = Revisions(parts)
    for runs, text, decision in edited:
        revisions.replace(runs, text, plain(decision.who), decision.when)
    parts.store()
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()


def _edit(content: Document, place: Place, correction: str) -> tuple[tuple[Origin, ...], str]:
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
