"""A document with what holds at each of its blocks, and the places of its figures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import reduce

from crossfoot.language.periods import Calendar
from crossfoot.language.text import Span, fold, language_of
from crossfoot.language.units import NO_UNIT, Unit, declared_units
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.calendar import find_calendar
from crossfoot.records.document import Block, Box, Cell, Document, Heading, Paragraph, Place, Table, Text

_LONGEST_DECLARATION = 400


class Scope(StrEnum):
    GROUP = "group"  # the issuer as a whole, which is what figures are about unless something says otherwise
    PARENT = "parent"
    OTHER = "other"  # a subsidiary, a guarantor, a peer, or the group on some other footing


@dataclass(frozen=True, slots=True)
class Setting:
    headings: tuple[str, ...] = ()
    section: int = -1  # the block of the nearest heading
    scope: Scope = Scope.GROUP
    unit: Unit = NO_UNIT  # as last declared for the whole document, or in this page's running header
    in_statements: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Filing:
    index: int  # 0 for the filing being checked, then its companions
    document: Document
    language: str
    calendar: Calendar
    settings: tuple[Setting, ...]  # one for each block
    rounds_basis_points: bool  # its prose gives moves in tens of them at least as often as not

    def prose_place(self, block: int, sentence: Span, span: Span) -> Place:
        """Both spans count from the start of the block."""
        paragraph = self.document.blocks[block]
        assert not isinstance(paragraph, Table)
        context = paragraph.text.string[slice(*sentence)]
        return self._place(block, None, paragraph.text, span, context, span[0] - sentence[0], ("", "", ""))

    def cell_place(self, block: int, cell: Cell, labels: tuple[str, str, str] = ("", "", "")) -> Place:
        """`labels` are the table's caption, the row's label and the column's."""
        table = self.document.blocks[block]
        assert isinstance(table, Table)
        row = table.rows[cell.row]
        texts = [other.text.string if other.column == column else "" for column, other in enumerate(row)]
        offset = sum(len(text) + 1 for text in texts[: cell.column] if text)
        whole = (0, len(cell.text.string))
        return self._place(
            block, (cell.row, cell.column), cell.text, whole, " ".join(filter(None, texts)), offset, labels
        )

    def _place(
        self,
        block: int,
        cell: Span | None,
        text: Text,
        span: Span,
        context: str,
        offset: int,
        labels: tuple[str, str, str],
    ) -> Place:
        origins = text.origins(*span)
        page = origins[0].page if origins and isinstance(origins[0], Box) else text.page
        label = self.document.page_labels.get(page) if page else None
        headings = self.settings[block].headings
        printed = text.string[slice(*span)]
        return Place(
            self.index,
            block,
            cell,
            span[0],
            printed,
            context,
            offset,
            page,
            label,
            origins,
            headings,
            *labels,
            text.ocr,
            isinstance(table := self.document.blocks[block], Table) and table.uncertain,
        )


def understand(document: Document, index: int = 0) -> Filing:
    language, calendar = language_of_document(document), find_calendar(document)
    return Filing(index, document, language, calendar, _settings(document), _rounds_basis_points(document))


def _rounds_basis_points(document: Document) -> bool:
    texts = (block.text.string for block in document.blocks if isinstance(block, Paragraph))
    last_digits = pattern("context.basis_points").findall("\n".join(texts))
    return 2 * last_digits.count("0") >= len(last_digits)


def understand_together(documents: Sequence[Document]) -> list[Filing]:
    """Return the filing and its companions, with the fiscal year of the longest lent to those that give none."""
    filings = [understand(document, index) for index, document in enumerate(documents)]
    fullest = max(filings, key=lambda filing: len(filing.document.blocks))
    if fullest.calendar.year_end == 12:
        return filings
    return [
        filing if filing is fullest else replace(filing, calendar=find_calendar(filing.document, fullest.calendar))
        for filing in filings
    ]


def scope_of(title: str) -> Scope | None:
    """The scope that a heading, a caption or a header names, if it names just one."""
    folded = fold(title)
    parent, group = says("context.parent", folded), says("context.group", folded)
    if parent:
        return None if group else Scope.PARENT
    if says("context.other_company", folded):
        return Scope.OTHER
    return Scope.GROUP if group else None


def scope_under(outer: Scope, title: str) -> Scope:
    """The scope under a title. Another company has consolidated statements and a parent's too."""
    folded = fold(title)
    names_statements = says("context.statements", folded) or says("context.statement_title", folded)
    names_issuer = says("context.own_company", pattern("context.parent").sub("", folded))
    if outer is Scope.OTHER and names_statements and not names_issuer:
        return outer
    return scope_of(title) or outer


def first_page(block: Block) -> int | None:
    if isinstance(block, Table):
        return next((cell.text.page for cell in block.cells() if cell.text.page), None)
    return block.text.page


def language_of_document(document: Document) -> str:
    blocks = document.blocks[:: len(document.blocks) // 400 + 1]
    texts = [cell.text for block in blocks if isinstance(block, Table) for cell in block.rows[-1][:1]]
    texts += [block.text for block in blocks if not isinstance(block, Table)]
    return language_of(" ".join(text.string for text in texts))


def _settings(document: Document) -> tuple[Setting, ...]:
    settings = []
    open_headings: list[Heading] = []
    setting, general = Setting(), NO_UNIT
    running = {page: declared_units(fold(text)) for page, text in document.running_headers.items()}
    of_page = {page: units[0] for page, units in running.items() if units and units[0].scale and not units[0].is_rate}
    for index, block in enumerate(document.blocks):
        if isinstance(block, Heading):
            open_headings = [*(heading for heading in open_headings if heading.level < block.level), block]
            setting = _section(tuple(heading.text.string for heading in open_headings), index)
        if isinstance(block, Heading | Paragraph) and len(block.text.string) < _LONGEST_DECLARATION:
            general = _general_unit(block.text.string) or general
        unit = of_page.get(first_page(block) or 0, general)
        if unit != setting.unit:
            setting = Setting(setting.headings, setting.section, setting.scope, unit, setting.in_statements)
        settings.append(setting)
    return tuple(settings)


def _section(headings: tuple[str, ...], block: int) -> Setting:
    scope = reduce(scope_under, headings, Scope.GROUP)
    in_statements = any(says("context.statements", fold(heading)) for heading in headings)
    return Setting(headings, block, scope, in_statements=in_statements)


def _general_unit(text: str) -> Unit | None:
    folded = fold(text)
    if not says("context.general_unit", folded):
        return None
    if not says("units.in_scale", folded) and not says("units.declaration", folded):
        return None
    return next((unit for unit in declared_units(folded) if unit.scale and not unit.is_rate), None)
