"""Read HTML as a stream of tags, so that no tree is built and nothing that the page refers to is fetched."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from lxml import etree

from crossfoot.readers import boxes, css, flow, limits
from crossfoot.readers.files import decode
from crossfoot.readers.img import inset_of
from crossfoot.readers.marks import Piece, look_of, with_marks_apart
from crossfoot.readers.pictures import with_pictures_read
from crossfoot.readers.placed import with_placed_tables
from crossfoot.readers.raw import Inset, Item, Line, Look, PageBreak, RawCell, RawTable
from crossfoot.readers.stylesheet import ANCESTORS, Names, Stylesheet, names_of
from crossfoot.readers.tabbed import with_cells, with_tabbed_tables
from crossfoot.readers.text import SPACE_POINTS, clean, leading_space
from crossfoot.readers.typed import items_typed
from crossfoot.records.document import Document, Text
from crossfoot.records.progress import Progress
from crossfoot.workers import ALONE, Team

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = {
    *_HEADINGS,
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "div", "dl", "dt", "figcaption"),
    *("figure", "footer", "form", "header", "hr", "li", "main", "nav", "ol", "p", "page", "pre", "section", "ul"),
    *("table", "td", "th", "tr"),
}
_DEFAULTS = {
    **dict.fromkeys(("script", "style", "title", "template", "noscript", "ix:header", "svg"), "display:none"),
    **dict.fromkeys(("del", "s", "strike"), "text-decoration:line-through"),
    **dict.fromkeys(("b", "strong", "th", *_HEADINGS), "font-weight:bold"),
    **dict.fromkeys(("i", "em"), "font-style:italic"),
    "u": "text-decoration:underline",
    "center": "text-align:center",
    "page": "page-break-before:always",
}
_WRAPPED_WIDE = re.compile(r"(?<=[\u2e80-\u9fff\uff00-\uffef])[ \t\r]*\n\s*(?=[\u2e80-\u9fff\uff00-\uffef])")
_CELL_ROLES = ("cell", "gridcell", "columnheader", "rowheader")
_PLAIN = css.parse("")
_SOURCE_SPACE = " \t\r\n\f"


def read_html(data: bytes, progress: Progress, team: Team = ALONE, ocr: bool = False) -> Document:
    return flow.document("html", with_pictures_read(items_of(decode(data)), progress, team, ocr), progress)


def items_of(markup: str) -> list[Item]:
    _refuse_at_once(markup)
    page = _Page()
    parser = etree.HTMLParser(target=page, encoding="utf-8", no_network=True, huge_tree=True)  # type: ignore[arg-type]
    etree.fromstring(b"<html>" + markup.replace("\0", "").encode("utf-8", "replace"), parser)
    return page.finished()


def _refuse_at_once(markup: str) -> None:
    """Counting is far quicker than parsing up to a limit."""
    limits.require(markup.count("<"), limits.TAGS, "the number of tags")
    cells = [part.count("<td") + part.count("<TD") for part in re.split("<table|<TABLE", markup)]
    limits.require(max(cells), limits.TABLE_SLOTS, "the number of cells in a table")
    limits.require(sum(cells), limits.DOCUMENT_SLOTS, "the number of table cells")


@dataclass(slots=True)
class _Element:
    """An open tag, with all that it inherits."""

    tag: str
    style: css.Style
    look: Look
    block: bool = False
    hidden: bool = False
    raised: bool = False
    indent: float = 0.0
    level: int | None = None
    typed: bool = False
    names: Names = frozenset()
    frame: boxes.Frame = boxes.Frame()  # noqa: RUF009
    starts: list[int] | None = None  # for each child that stands beside the others, the index of its first item


@dataclass(slots=True)
class _OpenTable:
    outside: list[Item]
    cells: list[RawCell] = field(default_factory=list)
    row: int = -1
    column: int = 0
    taken: dict[int, int] = field(default_factory=dict)  # for each column, the last row that a cell above covers
    cell: RawCell | None = None


class _Page:
    """The parser's target: it is told of each tag and each text, in order."""

    def __init__(self) -> None:
        self.items: list[Item] = []
        self._open = [_Element("", css.Style(), Look())]
        self._tables: list[_OpenTable] = []
        self._pieces: list[Piece] = []
        self._typed: list[str] = []
        self._indent = 0.0
        self._css: list[str] = []
        self._sheet: Stylesheet | None = None
        self._positioned = 0
        self._last_frame: boxes.Frame | None = None
        self._has_rows = False
        self._pictures: list[Inset] = []  # held until their paragraph or table has ended
        self._budget = limits.Budget()

    def finished(self) -> list[Item]:
        items = with_placed_tables(self.items, self._budget) if self._last_frame else self.items
        return list(with_tabbed_tables(items, self._budget) if self._has_rows else items)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        limits.require(len(self._open), limits.NESTING, "the depth of tags inside one another")
        outer = self._open[-1]
        names = names_of(tag, attributes) if self._sheet else outer.names
        style = css.parse(self._declarations(tag, attributes, names))
        is_cell = not self._tables and _is_cell(tag, attributes, style, outer.style)
        block = tag in _BLOCKS and (style.block is not False or tag != "div")
        block = block or is_cell or (style.position == "absolute" and not self._tables)
        hidden = outer.hidden or style.hidden or "hidden" in attributes
        if (self._pieces or self._typed) and not hidden and (block or tag == "br"):
            self._end_line(broken=not block)
        look = _inherited(outer.look, style) if style is not _PLAIN else outer.look
        lifted = style.raised or (style.top_aligned and look.size < 0.85 * outer.look.size)
        raised = not block and (outer.raised or lifted or tag == "sup")
        indent = (0.0 if tag in ("td", "th") else outer.indent) + style.indent
        level, typed = _HEADINGS.get(tag, outer.level), outer.typed or tag == "pre"
        element = _Element(tag, style, look, block, hidden, raised, indent, level, typed, names, outer.frame)
        self._open.append(element)
        if not hidden and (block or tag == "img" or style.page_break_before):
            self._lay_out(element, outer, is_cell)
            self._begin(element, attributes)

    def end(self, tag: str) -> None:
        element = self._open[-1]
        if (element.block or element.starts) and not element.hidden:
            self._end_line()
            self._finish(element)
        elif element.style.is_beside and not element.hidden and (self._pieces or not self._tables):
            self._write("\t", element)  # a `span` with a width does a tab's work
        elif tag == "style":
            self._sheet = self._sheet or Stylesheet()
            self._sheet.add("".join(self._css))
            self._css.clear()
        self._open.pop()

    def data(self, text: str) -> None:
        element = self._open[-1]
        if element.tag == "style":
            self._css.append(text)
        elif element.typed and not element.hidden:
            self._typed.append(text)
        elif not element.hidden and (self._pieces or (text := text.lstrip(_SOURCE_SPACE))):
            self._write(" " if text == "\t" else text, element)  # in the source, a tab is only a space

    def comment(self, text: str) -> None:
        if re.match(r"\s*(?:pagebreak|field: /?page\b)", text, re.IGNORECASE):
            self._page_break()

    def close(self) -> None:
        self._end_line()

    def _write(self, text: str, element: _Element) -> None:
        if not self._pieces:
            self._indent = element.indent
        self._pieces.append(Piece(text, element.look, element.raised))

    def _declarations(self, tag: str, attributes: Mapping[str, str], names: Names) -> str:
        said = _DEFAULTS.get(tag, "")
        if attributes and "align" in attributes and tag != "table":
            said += f";text-align:{attributes['align']}"
        if self._sheet:
            said += ";" + self._sheet.declarations([*(outer.names for outer in self._open[-ANCESTORS:]), names])
        return f"{said};{attributes['style']}" if attributes and "style" in attributes else said

    def _lay_out(self, element: _Element, outer: _Element, is_cell: bool) -> None:
        """Note where the element stands, if CSS puts it anywhere but under what came before."""
        if element.block and element.style.position in ("absolute", "relative"):
            self._positioned += 1
            element.frame = boxes.frame_of(element.style, outer.frame, self._positioned)
        elif is_cell:
            outer.starts = outer.starts or []
            outer.starts.append(len(self.items))

    def _begin(self, element: _Element, attributes: Mapping[str, str]) -> None:
        if element.tag == "img" and (picture := inset_of(attributes, element.style, bool(self._tables))):
            self._pictures.append(picture)
        if element.style.page_break_before:
            self._page_break()
        table = self._tables[-1] if self._tables else None
        if element.tag == "li" and self._open[-2].tag == "ul" and not table and not element.style.is_cell:
            self.items.append(Line(Text("•")))
        if element.tag == "table":
            limits.require(len(self._tables) + 1, limits.BLOCK_NESTING, "the depth of tables inside one another")
            self._tables.append(_OpenTable(self.items))
        elif table and element.tag == "tr":
            self._end_cell(table)
            table.row, table.column = table.row + 1, 0
        elif table and element.tag in ("td", "th"):
            self._begin_cell(table, attributes)
        if table and table.cell and element.block and element.tag != "table":
            self._rule(table, table.cell, element)

    def _finish(self, element: _Element) -> None:
        if element.tag == "table":
            table = self._tables.pop()
            self._end_cell(table)
            self.items.append(RawTable(tuple(table.cells)))
        elif element.tag in ("td", "th") and self._tables:
            self._end_cell(self._tables[-1])
        if element.starts and not self._tables:
            first, columns = element.starts[0], element.style.columns or css.ALL_IN_A_ROW
            starts = [start - first for start in element.starts]
            self.items[first:] = boxes.as_rows(self.items[first:], starts, columns)
            self._has_rows = True
        if self._pictures and not self._tables:
            self.items += self._pictures
            self._pictures.clear()
        if element.style.page_break_after or (element.tag == "hr" and not self._tables):
            self._page_break()

    def _begin_cell(self, table: _OpenTable, attributes: Mapping[str, str]) -> None:
        self._end_cell(table)
        table.row = max(table.row, 0)
        while table.taken.get(table.column, -1) >= table.row:
            table.column += 1
        rows, columns = _span(attributes.get("rowspan")), _span(attributes.get("colspan"))
        self._budget.spend(table.row, table.column, rows, columns)
        if rows > 1:
            table.taken.update(dict.fromkeys(range(table.column, table.column + columns), table.row + rows - 1))
        table.cell = RawCell((), table.row, table.column, rows, columns)
        table.column += columns
        self.items = []

    def _rule(self, table: _OpenTable, cell: RawCell, element: _Element) -> None:
        """A line may be the border of the cell or of a paragraph in it, or an `<hr>` before or after the text."""
        above = element.style.rule_above or element.tag == "hr"
        below = element.style.rule_below or (above and bool(self.items))
        above = above and not self.items
        if above or below:
            place = cell.row, cell.column, cell.rows, cell.columns
            table.cell = RawCell((), *place, 0.0, cell.rule_above or above, cell.rule_below or below)

    def _end_cell(self, table: _OpenTable) -> None:
        if cell := table.cell:
            if self.items or cell.rule_above or cell.rule_below:
                place = cell.row, cell.column, cell.rows, cell.columns
                table.cells.append(RawCell(tuple(self.items), *place, 0.0, cell.rule_above, cell.rule_below))
            table.cell, self.items = None, table.outside

    def _page_break(self) -> None:
        self._end_line()
        if not self._tables:
            self.items.append(PageBreak())

    def _end_line(self, broken: bool = False) -> None:
        if self._typed:
            self.items += items_typed("".join(self._typed), self._budget)
            self._typed.clear()
        if not self._pieces:
            return
        pieces, self._pieces = self._pieces, []
        written = "".join(piece.string for piece in with_marks_apart(pieces, in_table=bool(self._tables)))
        if string := clean(_WRAPPED_WIDE.sub("", written) if "\n" in written else written):
            indent = self._indent + SPACE_POINTS * leading_space(written)
            line = Line(Text(string), look_of(pieces), indent, self._open[-1].level, broken)
            line = line if self._tables else with_cells(line, pieces)
            self._has_rows |= bool(line.tabbed)
            self._add(line)

    def _add(self, line: Line) -> None:
        element = self._open[-1]
        if element.frame.is_placed and not self._tables:
            before = self.items[-1] if self.items and element.frame is self._last_frame else None
            flush_right = any(outer.style.flush_right for outer in self._open[-3:])
            line, self._last_frame = boxes.placed(line, element.frame, flush_right, before), element.frame
        self.items.append(line)


def _is_cell(tag: str, attributes: Mapping[str, str], style: css.Style, outer: css.Style) -> bool:
    """A `span` with a width is none, since it may only indent a line or hold its bullet."""
    is_boxed = style.is_cell or bool(outer.columns) or (style.is_beside and tag == "div")
    return is_boxed or attributes.get("role") in _CELL_ROLES


@lru_cache(maxsize=4096)
def _inherited(outer: Look, style: css.Style) -> Look:
    return Look(
        outer.bold if style.bold is None else style.bold,
        outer.italic if style.italic is None else style.italic,
        outer.underline or bool(style.underline),
        outer.centred if style.centred is None else style.centred,
        style.size or outer.size,
    )


@lru_cache(maxsize=256)
def _span(attribute: str | None) -> int:
    digits = re.match(r"\s*([0-9]{1,12})", attribute) if attribute else None
    return max(1, int(digits[1])) if digits else 1
