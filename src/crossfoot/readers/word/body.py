"""Walk a Word document's paragraphs, tables, text boxes and notes in reading order."""

from collections.abc import Iterator
from dataclasses import replace

from docx.document import Document as WordFile
from docx.opc.part import XmlPart
from docx.oxml.parser import parse_xml

from crossfoot.readers import limits
from crossfoot.readers.marks import Piece, look_of, text_of, with_marks_apart
from crossfoot.readers.patterns import FULL_STOP
from crossfoot.readers.raw import Item, Line, PageBreak, RawTable
from crossfoot.readers.text import SPACE_POINTS, clean, joined, leading_space
from crossfoot.readers.word import styles
from crossfoot.readers.word.numbering import Numbering
from crossfoot.readers.word.runs import FALLBACK, Element, W, paragraphs, printed, runs
from crossfoot.readers.word.tables import children, read_table
from crossfoot.records.document import Run, Text

_NOTES = {f"{W}footnoteReference": "footnote", f"{W}endnoteReference": "endnote"}
_P, _TABLE, _RUN_PROPERTIES = f"{W}p", f"{W}tbl", f"{W}rPr"
_EMBEDDED = {
    f"{W}object": "embedded objects, such as workbooks or equations",
    f"{W}altChunk": "embedded documents",
}


class Body:
    def __init__(self, file: WordFile) -> None:
        self._root: Element = file.element
        self._places: dict[Element, tuple[str, int]] = {}
        self._index(str(file.part.partname), self._root)
        self._styles = styles.Styles(self._related(file, "styles"))
        self._numbering = Numbering(self._related(file, "numbering"))
        self._notes = {
            (kind, note.get(f"{W}id")): note
            for kind in _NOTES.values()
            if (part := self._related(file, f"{kind}s")) is not None
            for note in part
        }
        self._waiting: list[Element] = []  # notes that have been referred to
        self._budget = limits.Budget()

    def items(self) -> list[Item]:
        """A note follows the paragraph or table that refers to it, but never parts a caption from its table."""
        found: list[Item] = []
        for body in self._root.iterchildren(f"{W}body"):
            for item in self._walk(body, in_table=False):
                found.append(item)
                if isinstance(item, RawTable) or (isinstance(item, Line) and FULL_STOP.search(item.text.string)):
                    found += self._waiting_notes()
        return found + self._waiting_notes()

    def warnings(self) -> tuple[str, ...]:
        counts = {what: sum(1 for _ in self._root.iter(tag)) for tag, what in _EMBEDDED.items()}
        advice = "save the document as PDF to check them"
        return tuple(f"{what} were not read ({count}); {advice}" for what, count in counts.items() if count)

    def _related(self, file: WordFile, kind: str) -> Element | None:
        for relation in file.part.rels.values():
            if (relation.reltype or "").endswith(f"/{kind}") and not relation.is_external:
                part = relation.target_part
                root: Element = part.element if isinstance(part, XmlPart) else parse_xml(part.blob)
                self._index(str(part.partname), root)
                return root
        return None

    def _index(self, part: str, root: Element) -> None:
        self._places.update({paragraph: (part, index) for index, paragraph in enumerate(paragraphs(root))})

    def _waiting_notes(self) -> list[Item]:
        notes, self._waiting = self._waiting, []
        return [item for note in notes for item in self._walk(note, in_table=False)]

    def _walk(self, parent: Element, in_table: bool) -> Iterator[Item]:
        pieces: list[Piece] = []
        boxes: list[Element] = []
        for child in children(parent, _P, _TABLE):
            if child.tag == _TABLE:
                yield read_table(child, lambda cell: list(self._walk(cell, in_table=True)), self._budget)
                continue
            own = child.find(f"{W}pPr")
            properties = self._styles.of_paragraph(own)
            pieces += self._pieces(child, properties, boxes)
            if _mark_is_deleted(own) and (following := child.getnext()) is not None and following.tag == _P:
                continue
            if "contents" not in properties:
                yield from self._lines(pieces, properties, in_table)
            for box in boxes:
                yield from self._walk(box, in_table)
            if not in_table and own is not None and own.find(f"{W}sectPr") is not None:
                yield PageBreak()
            pieces, boxes = [], []

    def _pieces(self, paragraph: Element, properties: styles.Properties, boxes: list[Element]) -> Iterator[Piece]:
        offset = 0
        for run in runs(paragraph):
            setting = self._styles.of_run(run.find(_RUN_PROPERTIES), properties)
            look, raised = styles.look(setting), setting.get("vertAlign") == "superscript"
            for child in run:
                if string := printed(child):
                    origin = Run(*self._places[paragraph], offset, offset + len(string))
                    offset = origin.end
                    if not styles.is_on(setting, "vanish"):
                        yield Piece("\f" if child.get(f"{W}type") == "page" else string, look, raised, origin)
                elif (tag := child.tag) in _NOTES:
                    if (note := self._notes.pop((_NOTES[tag], child.get(f"{W}id")), None)) is not None:
                        self._waiting.append(note)
                elif tag != _RUN_PROPERTIES:
                    boxes += _text_boxes(child)

    def _lines(self, pieces: list[Piece], properties: styles.Properties, in_table: bool) -> Iterator[Item]:
        limits.require_length(sum(len(piece.string) for piece in pieces))
        label = clean(self._numbering.next_label(properties))
        # In a file made from HTML, a line across the text is all that is left of a page's end.
        ruled_off = "pBdr" in properties and not pieces
        if (ruled_off or styles.is_on(properties, "pageBreakBefore")) and not in_table:
            yield PageBreak()
        if not pieces and not label:
            return
        level, indent = styles.heading_level(properties), styles.indent(properties)
        for stretch, ending in _stretches(pieces):
            if (text := text_of(with_marks_apart(stretch, in_table))).string:
                typed = SPACE_POINTS * leading_space("".join(piece.string for piece in stretch))
                line = Line(text, look_of(stretch), indent + typed, level, broken=ending == "\n")
                yield replace(line, text=joined((Text(label), text), " ")) if label else line
                label = ""
            if ending == "\f" and not in_table:
                yield PageBreak()
        if label and in_table and label != "•":
            yield Line(Text(label))


def _stretches(pieces: list[Piece]) -> Iterator[tuple[list[Piece], str]]:
    """The pieces between forced breaks, each with the break that ends it."""
    start = 0
    for index, piece in enumerate(pieces):
        if piece.string in ("\n", "\f"):
            yield pieces[start:index], piece.string
            start = index + 1
    yield pieces[start:], ""


def _mark_is_deleted(properties: Element | None) -> bool:
    """Then the paragraph runs on into the next."""
    mark = None if properties is None else properties.find(_RUN_PROPERTIES)
    return mark is not None and next(mark.iterchildren(f"{W}del", f"{W}moveFrom"), None) is not None


def _text_boxes(element: Element) -> Iterator[Element]:
    """Word writes each box twice, the second time for older programs."""
    for child in element:
        if child.tag == f"{W}txbxContent":
            yield child
        elif child.tag != FALLBACK:
            yield from _text_boxes(child)
