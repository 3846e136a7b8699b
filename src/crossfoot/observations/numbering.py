"""Recognise the numbers in a table that only refer to something: lines, pages, exhibits, postcodes."""

import re
from collections.abc import Sequence
from itertools import pairwise

from crossfoot.language.text import fold
from crossfoot.language.times import has_year
from crossfoot.language.vocabulary import says
from crossfoot.records.document import Cell, Table

_SHORTEST_COUNT = 5
_LONGEST_AMOUNT = 15  # digits, with no separator among them
_EXHIBIT = re.compile(r"\W*\d{1,3}(?:\.\d{1,3}|\([a-z]+\)|\.[a-z]+)*[a-z]?\W*")
_LONG_TITLE = 40  # characters; an exhibit is described at greater length than a row is labelled


def counts_up(texts: Sequence[str]) -> bool:
    """Tell whether some cells run 1, 2, 3…, which may go on from an earlier page or lose a number in a scan."""
    steps = [a.isdecimal() and len(a) < 4 and b == str(int(a) + 1) for a, b in pairwise(texts)]
    return len(texts) >= _SHORTEST_COUNT and sum(steps) > 0.8 * len(steps)


def is_reference_column(headers: Sequence[str], texts: Sequence[str], alone: bool) -> bool:
    """Tell whether a column holds line, note or page numbers. It is `alone` if the table has no other numbers."""
    last = fold(headers[-1]) if headers else ""
    last = last if last.isascii() else last.replace(" ", "")
    if says("tables.index_column", last) and not any(char.isdigit() for char in last[:5]):
        return True
    if any(map(has_year, headers)):
        return False
    return counts_up(texts) or (alone and _are_pages(texts, bool(headers)))


def _are_pages(texts: Sequence[str], headed: bool) -> bool:
    """Tell whether numbers are those of a table of contents, which are small and whole and hardly ever fall."""
    if not all(text.isdecimal() and len(text) < 4 for text in texts):
        return False
    falls = sum(int(later) < int(earlier) for earlier, later in pairwise(texts))
    return len(set(texts)) >= (2 * _SHORTEST_COUNT if headed else _SHORTEST_COUNT) and falls <= len(texts) // 10


def is_reference(table: Table, cell: Cell) -> bool:
    """Tell whether a cell's digits are a postcode, an account number or the like, by their length or their label."""
    if not cell.text.string.isdecimal() or len(cell.text.string) < 4:
        return False
    if len(cell.text.string) > _LONGEST_AMOUNT:
        return True
    below = table.rows[cell.row + 1][cell.column].text.string if cell.row + 1 < len(table.rows) else ""
    before = table.rows[cell.row][cell.column - 1].text.string if cell.column else ""
    return says("tables.identifier", fold(before)) or (below[:1] == "(" and says("tables.identifier", fold(below)))


def lists_exhibits(table: Table) -> bool:
    """Tell whether a table is an index of exhibits, whose later pages have no header to say so."""
    listed = [row for row in table.rows if _EXHIBIT.fullmatch(fold(row[0].text.string))]
    if len(listed) * 2 <= len(table.rows) or not any("." in row[0].text.string.rstrip(".") for row in listed):
        return False
    return sum(any(len(cell.text.string) > _LONG_TITLE for cell in row) for row in listed) * 2 > len(listed)
