"""A workbook exported from XBRL, as the SEC's `Financial_Report.xlsx` is, set out as a person would have it."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from crossfoot.readers.workbook.sheets import Sheet, Value

_HEADER_ROWS = 2  # the length of each period, and its last day
_SCAFFOLD = re.compile(r"\[(?:Abstract|Line Items|Roll Forward)\]$")
_MEMBER = re.compile(r"\[(?:Member|Domain)\]$| \| ")
_UNITS = re.compile(r"(?:[A-Z]{3} \(.{1,3}\)|\S+ in (?:Thousands|[MB]illions)|\S+ / shares).*")
_AFTER_A_DATE = re.compile(r"(?<=, \d{4}) (?![A-Z]{3} \([^$]).*")  # the column's units, unless in another currency
_DETAILS = re.compile(r" \(Details?\)")


def as_tables(sheets: Sequence[Sheet]) -> list[Sheet]:
    """Any other workbook is returned as it is."""
    is_export = any(_SCAFFOLD.search(value.string) for sheet in sheets for value in sheet.values if not value.column)
    return [_as_table(sheet) if is_export and _has_its_title(sheet) else sheet for sheet in sheets]


def _has_its_title(sheet: Sheet) -> bool:
    """Its name is the start of its corner, numbered where several start alike."""
    corner = next((value.string for value in sheet.values[:1] if value.reference == "A1"), "")
    return _letters(corner).startswith(_letters(re.sub(r"_\d+$", "", sheet.name)))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _as_table(sheet: Sheet) -> Sheet:
    """The corner's title goes over the table. The rows of each member of a dimension are indented under it."""
    corner, *values = sheet.values
    labels = [value for value in values if not value.column and value.string]
    members = _members(labels, {value.row for value in values if value.column and value.string.strip()})
    scaffold = {label.row for label in labels if label.bold and _SCAFFOLD.search(label.string)}
    kept = (value for value in values if value.row not in scaffold)
    cells = (_without_units(value) if value.column else _as_label(value, value.row in members) for value in kept)
    units = found[0] if (found := _UNITS.search(corner.string)) else ""
    title = _DETAILS.sub("", corner.string.removesuffix(units)).strip(" -")
    table = replace(sheet, titles=title.split(" - ", 1), values=[replace(corner, string=units), *cells])
    return _closed_up(table, sorted(scaffold))


def _closed_up(sheet: Sheet, dropped: Sequence[int]) -> Sheet:
    """After a gap, a value in words such as `12 months` would be taken for the header of another table."""
    values = [replace(value, row=value.row - bisect_left(dropped, value.row)) for value in sheet.values]
    spans = (item for item in sheet.merged.items() if item[0][0] not in dropped)
    merged = {(row - bisect_left(dropped, row), column): span for (row, column), span in spans}
    return replace(sheet, values=values, merged=merged)


def _without_units(value: Value) -> Value:
    is_header = value.row < _HEADER_ROWS
    return replace(value, string=_AFTER_A_DATE.sub("", value.string)) if is_header else value


def _as_label(value: Value, is_member: bool) -> Value:
    """Bars part a member of one dimension from that of the next, and an item from its unit."""
    words = value.string.replace(" | ", ", ") if is_member else value.string.partition(" | ")[0]
    return replace(value, string=words.replace(" [Member]", ""), indent=not is_member)


def _members(labels: Sequence[Value], filled: set[int]) -> set[int]:
    """A member has no figures, but nor has an item that is nil. After a member the sheet's items start again."""
    rows, seen = set(), set()
    for label, following in pairwise(labels):
        starts_again = following.string in seen or _SCAFFOLD.search(following.string)
        if label.row not in filled and not label.bold and (starts_again or _MEMBER.search(label.string)):
            rows.add(label.row)
        seen.add(label.string)
    return rows
