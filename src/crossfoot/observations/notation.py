"""Rewrite a filing's figures as `-1,234.56`, so that no later stage needs to know another way of writing them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from crossfoot.language.separators import Style, Tally, has_lakhs, has_sure_comma, may_be_unusual, standard, tally
from crossfoot.language.signs import Columns, may_have_signs, signs_of, with_usual_sign
from crossfoot.records.document import Block, Document, Table, with_texts

_UNDECIDED = (
    "figures such as 1.234 may have three decimals or a point between the thousands; they were read as decimals, and "
    "their tables count as uncertain; write the thousands as 1,234 or 1234"
)
_MIXED = (
    "figures are written both as 1,234.56 and as 1.234,56; outside the tables that keep to the second way, a point was "
    "read as the decimal mark; write them all in one way"
)
_FEW = 3


class Standard(NamedTuple):
    """Every character keeps its offset."""

    document: Document
    printed: Document
    styles: Mapping[int, Style]  # of the blocks that may have been rewritten


def standardised(printed: Document) -> Standard:
    """Return the filing with the usual separators and signs, beside the filing as it is printed."""
    lines = [_lines(block) for block in printed.blocks]
    return _with_usual_signs(_with_usual_separators(printed, lines), lines)


def _with_usual_signs(filing: Standard, lines: list[str]) -> Standard:
    blocks, styles = list(filing.document.blocks), dict(filing.styles)
    tables = {index: block for index, block in enumerate(blocks) if isinstance(block, Table)}
    suspects = [index for index in tables if may_have_signs(lines[index])]
    columns = {index: _columns(table) for index, table in tables.items()} if suspects else {}
    for index in suspects:
        if signs := signs_of(columns[index], list(columns.values())):
            blocks[index] = _rewritten(blocks[index], partial(with_usual_sign, signs=signs))
            styles[index] = styles.get(index, Style())._replace(signs=signs)
    return Standard(replace(filing.document, blocks=tuple(blocks)), filing.printed, styles)


def _columns(table: Table) -> Columns:
    return [[cell.text.string for cell in column] for column in zip(*table.rows, strict=True)][1:]


def _with_usual_separators(printed: Document, lines: list[str]) -> Standard:
    if has_lakhs(everything := "\n".join(lines)):
        return _in_styles(printed, dict.fromkeys(range(len(lines)), Style(lakhs=True)))
    if not may_be_unusual(everything):
        return Standard(printed, printed, {})
    whole = tally(everything)
    # The sentences of a workbook are as they were typed, but the reader writes its numbers.
    in_workbook = printed.format == "workbook"
    tables = {index for index, block in enumerate(printed.blocks) if isinstance(block, Table)}
    prose = "\n".join(text for index, text in enumerate(lines) if index not in tables)
    usual = Style(whole.has_decimal_comma, whole.has_spaces)
    of_prose = _style(prose, usual, in_workbook=False)
    styles = {i: _style(text, usual, in_workbook) if i in tables else of_prose for i, text in enumerate(lines)}
    styles = {i: style for i, style in styles.items() if any(style) or has_sure_comma(lines[i])}
    document = _in_styles(printed, styles).document
    blocks = document.blocks
    if _is_undecided(whole) and not in_workbook:
        doubted = (replace(block, uncertain=True) if isinstance(block, Table) else block for block in blocks)
        document = replace(printed, blocks=tuple(doubted), warnings=(*printed.warnings, _UNDECIDED))
    elif (
        whole.sure_comma >= max(_FEW, whole.point / 10)
        and not (usual.decimal_comma or of_prose.decimal_comma)
        and _has_strays(blocks)
    ):
        document = replace(document, warnings=(*printed.warnings, _MIXED))
    return Standard(document, printed, styles)


def _in_styles(printed: Document, styles: Mapping[int, Style]) -> Standard:
    blocks = (
        _rewritten(block, partial(standard, style=styles[index])) if index in styles else block
        for index, block in enumerate(printed.blocks)
    )
    return Standard(replace(printed, blocks=tuple(blocks)), printed, styles)


def _lines(block: Block) -> str:
    if not isinstance(block, Table):
        return block.text.string
    # The number of a row or a note, in the first column, is not alone on its line.
    return "\n".join([cell.text.string if cell.column else f"{cell.text.string}:" for cell in block.cells()])


def _style(lines: str, usual: Style, in_workbook: bool) -> Style:
    """A table pasted in from elsewhere may have a style of its own."""
    if not any(usual) and not has_sure_comma(lines):
        return usual
    own = tally(lines)
    commas = own.sure_comma + own.comma
    if usual.decimal_comma:
        decimal_comma = commas > 0 or not (own.point > 1 or (in_workbook and (own.point or own.comma_thousands)))
    else:
        decimal_comma = own.sure_comma > 0 and commas >= _FEW and not (own.point or own.comma_thousands)
    return Style(decimal_comma, usual.spaces or (decimal_comma and own.has_spaces))


def _is_undecided(whole: Tally) -> bool:
    return whole.undecided >= _FEW and not (whole.has_decimal_comma or whole.point or whole.comma_thousands)


def _has_strays(blocks: tuple[Block, ...]) -> bool:
    left = tally("\n".join(map(_lines, blocks)))
    return left.sure_comma >= max(_FEW, left.point / 10) and left.comma + left.undecided > 0


def _rewritten(block: Block, rewrite: Callable[[str], str]) -> Block:
    return with_texts(block, lambda text: replace(text, string=rewrite(text.string)))
