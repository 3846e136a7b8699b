"""The Word draft itself, with each edit as a tracked change and each note as a comment."""

import io
from datetime import UTC, datetime

from crossfoot.language.wording import word
from crossfoot.readers.word import open_word
from crossfoot.refresh.edits import Refresh
from crossfoot.reports.plain import plain
from crossfoot.reports.word import narrowed
from crossfoot.reports.word.comments import AUTHOR, Comments
from crossfoot.reports.word.parts import Parts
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
    comments = Comments(document, parts)
    for runs, text in commented:
        comments.add(runs, [text])
    revisions = Revisions(parts)
    for runs, text in edited:
        revisions.replace(runs, text, AUTHOR, now)
    parts.store()
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()
