"""The Word draft itself, with each edit as a tracked change and each note as a comment."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from crossfoot.language.wording import word
from crossfoot.readers.word import open_word
from crossfoot.readers.word.fields import computed_runs
from crossfoot.records.checks import Message
from crossfoot.refresh.edits import Edit, Refresh
from crossfoot.reports.plain import plain
from crossfoot.reports.word import narrowed
from crossfoot.reports.word.comments import AUTHOR, Comments
from crossfoot.reports.word.parts import Element, Parts
from crossfoot.reports.word.revisions import Revisions


def render(refresh: Refresh, language: str) -> bytes:
    document = open_word(refresh.path.read_bytes())
    parts, content, now = Parts(document), refresh.documents[0].content, datetime.now(UTC)
    edits = [narrowed(content, edit.place, edit.becomes) for edit in refresh.edits]
    # Splitting a run for one figure may cut another's, so every split is made before any run is collected.
    for origins in [note.place.origins for note in refresh.notes] + [origins for origins, _ in edits]:
        parts.runs(origins)
    commented = [(parts.runs(note.place.origins), plain(word(note.message, language))) for note in refresh.notes]
    edited = [(parts.runs(origins), text) for origins, text in edits]
    commented += [(runs, plain(word(said, language))) for runs, said in _at_risk(refresh.edits, edited, parts)]
    comments = Comments(document, parts)
    for runs, text in commented:
        comments.add(runs or parts.opening(), [text])
    revisions = Revisions(parts)
    for runs, text in edited:
        revisions.replace(runs, text, AUTHOR, now)
    return parts.saved()


def _at_risk(
    edits: Sequence[Edit], edited: Sequence[tuple[list[Element], str]], parts: Parts
) -> Iterator[tuple[list[Element], Message]]:
    """A comment for each edit that cannot be tracked, and for each sentence with one that Word would undo."""
    computed, told = {run for root in parts.stories() for run in computed_runs(root)}, set()
    for edit, (runs, _) in zip(edits, edited, strict=True):
        place = edit.place
        if not runs:
            blanks = {"printed": place.text, "expected": edit.becomes, "passage": place.context}
            yield runs, Message("refresh.not-trackable", blanks)
        elif computed.intersection(runs) and (place.block, place.context) not in told:
            told.add((place.block, place.context))
            yield runs, Message("refresh.at-source")
