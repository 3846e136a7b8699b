"""Recognise a cell that stands for a figure and cannot be read as one."""

import re
from functools import lru_cache

from crossfoot.language.figures import read_cell
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says

_WORD = re.compile(r"[a-z]{2}|[一-鿿]")
_DATE_OR_MARK = re.compile(r"\d{1,4}[./-]\d\d?[./-]\d{1,4}.*|.*(?<![\d,.])(?:19|20)\d\d(?![\d,]).*|\W*\w\W*|0\d+")


def is_error_value(text: str) -> bool:
    """Tell whether a cell holds what a spreadsheet prints for a formula that failed, such as `#REF!`."""
    return says("tables.error_value", fold(text).strip())


@lru_cache(maxsize=8192)
def is_unreadable(text: str) -> bool:
    """Tell whether a cell is an error value, or has digits and no words and yet is no figure, date or note mark."""
    folded = fold(text).strip()
    is_numeric = any(map(str.isdecimal, folded)) and not _WORD.search(folded) and not _DATE_OR_MARK.fullmatch(folded)
    return is_error_value(text) or (is_numeric and read_cell(text) is None)
