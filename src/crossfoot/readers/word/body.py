"""Walk a Word document's paragraphs, tables, text boxes and notes in reading order."""

from collections.abc import Iterator
from dataclasses import replace

from docx.document import Document as WordFile
from docx.opc.part import XmlPart
from docx.oxml.parser import parse_xml

from crossfoot.readers import limits
from crossfoot.readers.marks import Piece, look_of, text_of, with_marks_apart
from crossfoot.readers.patterns import FULL_STOP
from crossfoot.readers.raw import Inset, Item, Line, PageBreak, RawTable
from crossfoot.readers.tabbed import with_cells, with_tabbed_tables
from crossfoot.readers.text import SPACE_POINTS, clean, joined, leading_space
from crossfoot.readers.word import styles
from crossfoot.readers.word.equations import stretches
from crossfoot.readers.word.fields import MARK, Fields
from crossfoot.readers.word.insets import RELATION, Part, chunk_items, insets_in, related
from crossfoot.readers.word.numbering import Numbering
from crossfoot.readers.word.runs import EQUATION, FALLBACK, Element, W, paragraphs, printed, runs
from crossfoot.readers.word.tables import children, read_table
from crossfoot.records.document import Run, Text, Unread, UnreadKind

_NOTES = {f"{W}footnoteReference": "footnote", f"{W}endnoteReference": "endnote"}
_P, _TABLE, _RUN_PROPERTIES = f"{W}p", f"{W}tbl", f"{W}rPr"
_CHUNK = f"{W}altChunk"
_LIFT = 3  # half points above the rest of its line, from which a run counts as raised


class Body:
    def __init__(self, file: WordFile) -> None:
        self._root: Element = file.element
        self._places: dict[Element, tuple[str, int]] = {}
        self._parts: dict[str, Part] = {}
        self._index(file.part, self._root)
        self._styles = styles.Styles(self._related(file, "styles"))
        self._numbering = Numbering(self._related(file, "numbering"))
        self._notes = {
            (kind, note.get(f"{W}id")): note
            for kind in _NOTES.values()
            if (part := self._related(file, f"{kind}s")) is not None
            for note in part
        }
        self._waiting: list[Element] = []  # notes that have been referred to
        self._insets: list[Inset] = []  # those of the paragraph or table that is being read
        self._chunks: set[Part] = set()
        self._budget = limits.Budget()

    def items(self) -> list[Item]:
        """A note follows the paragraph or table that refers to it, but never parts a caption from its table."""
        found: list[Item] = []
        for body in self._root.iterchildren(f"{W}body"):
            for item in with_tabbed_tables(self._walk(body, in_table=False), self._budget):
                found.append(item)
                if isinstance(item, RawTable) or (isinstance(item, Line) and FULL_STOP.search(item.text.string)):
                    found += self._waiting_notes()
        return found + self._waiting_notes()

    def _related(self, file: WordFile, kind: str) -> Element | None:
        for relation in file.part.rels.values():
            if (relation.reltype or "").endswith(f"/{kind}") and not relation.is_external:
                part = relation.target_part
                root: Element = part.element if isinstance(part, XmlPart) else parse_xml(part.blob)
                self._index(part, root)
                return root
        return None

    def _index(self, part: Part, root: Element) -> None:
        name = str(part.partname)
        self._parts[name] = part
        self._places.update({paragraph: (name, index) for index, paragraph in enumerate(paragraphs(root))})

    def _waiting_notes(self) -> list[Item]:
        notes, self._waiting = self._waiting, []
        return [item for note in notes for item in self._walk(note, in_table=False)]

    def _walk(self, parent: Element, in_table: bool) -> Iterator[Item]:
        """A picture follows the paragraph or the whole table that holds it."""
        for items in self._content(parent, in_table):
            self._insets += [item for item in items if isinstance(item, Inset) and in_table]
            yield from (item for item in items if not (isinstance(item, Inset) and in_table))
            if self._insets and not in_table:
                insets, self._insets = self._insets, []
                yield from insets

    def _content(self, parent: Element, in_table: bool) -> Iterator[list[Item]]:
        """Yield the items of each paragraph, table and embedded document."""
        pieces: list[Piece] = []
        boxes: list[Element] = []
        for child in children(parent, _P, _TABLE, _CHUNK):
            if child.tag == _TABLE:
                yield [read_table(child, lambda cell: list(self._walk(cell, in_table=True)), self._budget)]
                continue
            if child.tag == _CHUNK:
                yield self._chunk(child)
                continue
            own = child.find(f"{W}pPr")
            properties = self._styles.of_paragraph(own)
            pieces += self._pieces(child, properties, boxes)
            if _mark_is_deleted(own) and (following := child.getnext()) is not None and following.tag == _P:
                continue
            yield [] if "contents" in properties else list(self._lines(pieces, properties, in_table))
            yield [item for box in boxes for item in self._walk(box, in_table)]
            if not in_table and own is not None and own.find(f"{W}sectPr") is not None:
                yield [PageBreak()]
            pieces, boxes = [], []

    def _chunk(self, reference: Element) -> list[Item]:
        """One that is shown twice is read once, so that a small file cannot grow without limit."""
        chunk = related(next(iter(self._parts.values())), reference.get(f"{RELATION}id"))
        if chunk is None or chunk in self._chunks:
            return []
        self._chunks.add(chunk)
        limits.require_size(len(chunk.blob), limits.TEXT_BYTES, "an embedded document")
        items = chunk_items(chunk)
        return [Inset(Unread(UnreadKind.EMBEDDED, chunk.partname.filename))] if items is None else items

    def _pieces(self, paragraph: Element, properties: styles.Properties, boxes: list[Element]) -> Iterator[Piece]:
        offset, fields = 0, Fields()
        settings = {run: self._styles.of_run(run.find(_RUN_PROPERTIES), properties) for run in runs(paragraph)}
        lifted = _lifted(settings)
        for run, setting in settings.items():
            look, raised = styles.look(setting), setting.get("vertAlign") == "superscript" or run in lifted
            if run.tag == EQUATION:
                yield from (Piece(string, look, is_raised) for string, is_raised in stretches(run))
                continue
            for child in run:
                if string := printed(child):
                    origin = Run(*self._places[paragraph], offset, offset + len(string))
                    offset = origin.end
                    if not (styles.is_withdrawn(setting) or fields.hide_text):
                        yield Piece("\f" if child.get(f"{W}type") == "page" else string, look, raised, origin)
                elif child.tag == MARK:
                    fields.pass_mark(child)
                elif child.tag != _RUN_PROPERTIES:
                    self._set_aside(child, Run(*self._places[paragraph], offset, offset), boxes)

    def _set_aside(self, element: Element, origin: Run, boxes: list[Element]) -> None:
        """Keep a note, a text box or a picture until its paragraph has ended."""
        if (tag := element.tag) in _NOTES:
            if (note := self._notes.pop((_NOTES[tag], element.get(f"{W}id")), None)) is not None:
                self._waiting.append(note)
        else:
            boxes += _text_boxes(element)
            self._insets += insets_in(element, self._parts[origin.part], origin)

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
        for stretch, ending in _between_breaks(pieces):
            if (text := text_of(with_marks_apart(stretch, in_table))).string:
                typed = SPACE_POINTS * leading_space("".join(piece.string for piece in stretch))
                line = Line(text, look_of(stretch), indent + typed, level, broken=ending == "\n")
                line = line if in_table else with_cells(line, stretch)
                yield replace(line, text=joined((Text(label), text), " ")) if label else line
                label = ""
            if ending == "\f" and not in_table:
                yield PageBreak()
        if label and in_table and label != "•":
            yield Line(Text(label))


def _lifted(settings: dict[Element, styles.Properties]) -> set[Element]:
    """Return the runs that stand higher than the rest of their paragraph, which may all be moved up or down."""
    if not any("position" in setting for setting in settings.values()):
        return set()
    heights = {run: styles.number(said.get("position")) for run, said in settings.items() if any(map(printed, run))}
    baseline = 0 if 0 in heights.values() else min(heights.values(), default=0)
    return {run for run, height in heights.items() if height >= baseline + _LIFT}


def _between_breaks(pieces: list[Piece]) -> Iterator[tuple[list[Piece], str]]:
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
