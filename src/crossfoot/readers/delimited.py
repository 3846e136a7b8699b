"""Split CSV text into rows, whether commas, semicolons or tabs part its cells."""

import csv
import io
import re
from itertools import pairwise
from typing import Literal

from crossfoot.errors import CrossfootError
from crossfoot.readers import limits

_DECLARED = re.compile(r'"?sep=([^\w\r\n" ])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_QUOTED = re.compile(r'(?<![^,;\t\r\n])( ?)"[^"]*+(?:""[^"]*+)*+"')
# Of two that part the rows equally well, the earlier wins: the later is more often punctuation.
_DELIMITERS = "\t;,"
# Neither before a space, as in a sentence, nor before the thousands of a figure.
_BARE = {"\t": re.compile("\t"), ";": re.compile(";(?! )"), ",": re.compile(r",(?! |(?<=\d,)\d{3}(?!\d))")}
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
_SAMPLE = 200_000


def rows_of(text: str) -> list[list[str]]:
    """The rows as a spreadsheet would number them, titles and empty rows included. They may differ in length."""
    text = text.removeprefix("\ufeff")
    declared = _DECLARED.match(text)
    body = text[declared.end() :] if declared else text
    delimiter = declared[1] if declared else _delimiter(body[:_SAMPLE])
    # Bounds one row, which is built whole before its cells can be counted. Some of these stand inside quotes.
    limits.require(body.count(delimiter) // 10, limits.DOCUMENT_SLOTS, "the number of cells")
    csv.field_size_limit(max(csv.field_size_limit(), limits.TEXT_BYTES))
    first_line = 2 if declared else 1
    try:
        return _split(body, delimiter, csv.QUOTE_MINIMAL, first_line)
    except csv.Error as error:
        if delimiter == "\t":  # only spreadsheets quote cells between tabs: here a quotation mark is text
            return _split(body, delimiter, csv.QUOTE_NONE, first_line)
        raise CrossfootError(str(error)) from None


def _split(text: str, delimiter: str, quoting: Literal[0, 3], first_line: int) -> list[list[str]]:
    lines = io.StringIO(text, newline="")
    # An indent is kept, unless the file was typed with a space before its quoted cells.
    spaced = any(_QUOTED.findall(text[:_SAMPLE]))
    reader = csv.reader(lines, delimiter=delimiter, quoting=quoting, strict=True, skipinitialspace=spaced)
    rows, cells, line = [], 0, first_line
    try:
        for row in reader:
            cells += len(row) or 1
            limits.require(cells, limits.DOCUMENT_SLOTS, "the number of cells")
            rows.append(row)
            line = first_line + reader.line_num
    except csv.Error:
        cause = f"a cell that opens with a quotation mark on line {line} does not end with one"
        raise csv.Error(f'{cause}; close it, and write a mark inside it as ""') from None
    return rows


def _delimiter(sample: str) -> str:
    """The one that parts the rows evenly, and sets figures apart. A tab where there is one column."""
    lines = [line for line in re.split("[\r\n]+", _QUOTED.sub("x", sample)) if line.strip()]
    lines = [_DECIMAL_COMMA.sub(".", line) if ";" in line or "\t" in line else line for line in lines]
    return max(_DELIMITERS, key=lambda delimiter: _fitness(lines, delimiter))


def _fitness(lines: list[str], delimiter: str) -> int:
    parted = [line for line in lines if delimiter in line]
    counts = [line.count(delimiter) for line in parted]
    even = sum(above == below for above, below in pairwise(counts))
    bare = sum(_BARE[delimiter].search(line) is not None for line in parted)
    everywhere = len(parted) == len(lines) > 1 and even == len(lines) - 1
    # Under a line with none, sentences with their commas must not pass for a table under its title.
    table = bare and (delimiter in lines[0] or 2 * even >= max(1, len(parted) - 1))
    figure = re.compile(rf"{delimiter}[-(]?\d[\d,. ]{{0,30}}[%)]?(?:{delimiter}|$)")
    return 1 + even + bare + 5 * sum(figure.search(line) is not None for line in parted) if everywhere or table else 0
