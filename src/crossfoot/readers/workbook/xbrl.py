"""A workbook exported from XBRL, as the SEC's `Financial_Report.xlsx` is, set out as a person would have it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from crossfoot.readers.workbook.sheets import Sheet, Value

_SCAFFOLD = re.compile(r"\[(?:Abstract|Line Items|Roll Forward)\]$")
_MEMBER = re.compile(r"\[(?:Member|Domain)\]$| \| ")
_UNITS = re.compile(r"(?:[A-Z]{3} \(.{1,3}\)|\S+ in (?:Thousands|[MB]illions)|\S+ / shares).*")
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
    indented = (value if value.column or value.row in members else replace(value, indent=1) for value in kept)
    units = found[0] if (found := _UNITS.search(corner.string)) else ""
    title = _DETAILS.sub("", corner.string.removesuffix(units)).strip(" -")
    return replace(sheet, titles=title.split(" - ", 1), values=[replace(corner, string=units), *indented])


def _members(labels: Sequence[Value], filled: set[int]) -> set[int]:
    """A member has no figures, but nor has an item that is nil. After a member the sheet's items start again."""
    rows, seen = set(), set()
    for label, following in pairwise(labels):
        starts_again = following.string in seen or _SCAFFOLD.search(following.string)
        if label.row not in filled and not label.bold and (starts_again or _MEMBER.search(label.string)):
            rows.add(label.row)
        seen.add(label.string)
    return rows
