"""Check the draft as it will be with every edit accepted, and act on what the check finds."""

from collections import defaultdict
from collections.abc import Callable, Sequence, Set
from dataclasses import replace

from crossfoot.drafts.outline import Position
from crossfoot.observations.filing import Filing
from crossfoot.records.checks import Message, Verdict
from crossfoot.records.document import Document, Place, Table, Text
from crossfoot.records.result import Finding
from crossfoot.refresh.edits import Changes, Edit, Note, applied

Checker = Callable[[Document], Sequence[Finding]]

_UNTIED = "refresh.redated-untied"
_SAYS_IT_ALL = ("refresh.interim-gone", "refresh.trend", "refresh.no-longer-holds")


def proofed(
    filing: Filing,
    sentences: Sequence[Changes],
    check: Checker,
    changed: Callable[[Place], bool],
    reviewed: Set[Position] = frozenset(),
) -> Changes:
    """All the sentences' changes, less the edits of any sentence in which something edited would conflict.

    Words that the new figures belie, such as a trend, get a note. `changed` tells whether a cell is new in this draft.
    A reviewer's word on the `reviewed` figures takes the place of the check's.
    """
    accepted = _Accepted(filing, [edit for changes in sentences for edit in changes.edits])
    sentence_of = {edit.place: changes for changes in sentences for edit in changes.edits}
    notes = [note for changes in sentences for note in changes.notes]
    for finding in check(accepted.document):
        if finding.verdict not in (Verdict.CONFLICTS, Verdict.DOUBTFUL) or finding.subject.cell:
            continue
        if accepted.origin(finding.subject) in reviewed:
            continue
        said = {"finding": finding.check.message}
        edited = (edit.place for place in (finding.subject, *finding.also) if (edit := accepted.edit_at(place)))
        spoilt = [place for place in edited if place.position not in reviewed]
        for place in spoilt if finding.verdict is Verdict.CONFLICTS else ():
            if place in sentence_of:
                notes.append(Note(place, Message("refresh.withdrawn", said)))
                reasons = [edit.why for edit in sentence_of[place].edits]
                moot = [note for note in sentence_of[place].notes if note.message in reasons]
                notes = [note for note in notes if note not in moot]
                for edit in sentence_of[place].edits:
                    del sentence_of[edit.place]
        if not spoilt and any(changed(place) or accepted.edit_at(place) for place in finding.evidence):
            place = accepted.as_drafted(finding.subject)
            if finding.verdict is Verdict.CONFLICTS:
                # The check has found the cells that the earlier draft did not, and can say what they give.
                notes = [note for note in notes if (note.place, note.message.key) != (place, _UNTIED)]
            if not any(_covers(note, place) for note in notes):
                notes.append(Note(place, Message("refresh.no-longer-holds", said)))
    return Changes([edit for changes in sentences for edit in changes.edits if edit.place in sentence_of], notes)


def _covers(note: Note, place: Place) -> bool:
    """A trend that has its note needs no second one, nor do words that are to be deleted."""
    own = note.place
    meets = (
        own.block == place.block
        and own.start < place.start + len(place.text)
        and place.start < own.start + len(own.text)
    )
    return own == place or (meets and note.message.key in _SAYS_IT_ALL)


class _Accepted:
    """The draft with its edits made, and the way back from its places to the draft's own."""

    def __init__(self, filing: Filing, edits: Sequence[Edit]) -> None:
        self._filing = filing
        self._starts: dict[tuple[int, int], list[tuple[Edit, int]]] = defaultdict(list)  # by document and block
        for edit in sorted(edits, key=lambda edit: edit.place.position):
            earlier = self._starts[0, edit.place.block]
            earlier.append((edit, edit.place.start + sum(_growth(other) for other, _ in earlier)))

    @property
    def document(self) -> Document:
        blocks = list(self._filing.document.blocks)
        for (_, index), starts in self._starts.items():
            if not isinstance(block := blocks[index], Table):
                # One anchor keeps the page, whose running header may declare the unit.
                string = applied(block.text.string, (edit for edit, _ in starts))
                blocks[index] = replace(block, text=Text(string, block.text.anchors[:1], block.text.ocr))
        return replace(self._filing.document, blocks=tuple(blocks))

    def edit_at(self, place: Place) -> Edit | None:
        starts, end = self._starts.get(place.position[:2], ()), place.start + len(place.text)
        return next((edit for edit, start in starts if start < end and place.start < start + len(edit.becomes)), None)

    def origin(self, place: Place) -> Position:
        """Where some words stand in the draft, whether or not they are edited."""
        edit = self.edit_at(place)
        return (edit.place if edit else self.as_drafted(place)).position

    def as_drafted(self, place: Place) -> Place:
        """The same words, which no edit touches, in the draft as it stands."""

        def drafted(offset: int) -> int:
            starts = self._starts.get(place.position[:2], ())
            return offset - sum(_growth(edit) for edit, start in starts if start + len(edit.becomes) <= offset)

        first, start = place.start - place.offset, drafted(place.start)
        sentence = drafted(first), drafted(first + len(place.context))
        return self._filing.prose_place(place.block, sentence, (start, start + len(place.text)))


def _growth(edit: Edit) -> int:
    return len(edit.becomes) - len(edit.place.text)
