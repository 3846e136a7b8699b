"""Read plain text, whose tables have tabs between the cells or spaces that line them up."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from crossfoot.readers import flow, limits, typed
from crossfoot.readers.files import decode
from crossfoot.readers.markdown import read_markdown
from crossfoot.readers.patterns import is_amount
from crossfoot.readers.raw import Item, Line, PageBreak
from crossfoot.readers.tabbed import is_label, table_of
from crossfoot.readers.text import SPACE_POINTS, clean, leading_space, visible
from crossfoot.readers.workbook.csv import read_csv
from crossfoot.records.document import Document, Text
from crossfoot.records.progress import Progress

_PIPE_RULE = re.compile(r"^[ |:]*-{3}[-: ]*\|[-|: ]*$", re.MULTILINE)


def read_text(data: bytes, progress: Progress) -> Document:
    source = decode(data)
    limits.require_lines(source, between_cells="\t")
    source = visible(source).replace("\r\n", "\n").replace("\r", "\n")
    if _PIPE_RULE.search(source):
        return replace(read_markdown(data, progress), format="text")
    if all("\t" in line for line in source.split("\n") if line):  # as a spreadsheet saves it
        return replace(read_csv(data, progress), format="text")
    limits.require_length(max(map(len, source.split("\n"))))
    budget = limits.Budget()
    pages = ((PageBreak(), *_items(page.split("\n"), budget)) for page in source.split("\f") if page.strip())
    return flow.document("text", (item for page in pages for item in page), progress)


def _items(lines: list[str], budget: limits.Budget) -> Iterator[Item]:
    for tabbed, group in groupby(zip(lines, _between_tabs(lines), strict=True), key=lambda pair: pair[1]):
        run = [line for line, _ in group]
        if tabbed and any(is_amount(cell.strip()) for line in run for cell in line.split("\t")[1:]):
            yield table_of([_cells(line) for line in run], budget)
            continue
        for is_table, stretch in typed.stretches("\n".join(line.replace("\t", " ") for line in run)):
            yield from _lined_up(stretch, budget) if is_table else _prose(stretch)


def _between_tabs(lines: list[str]) -> list[bool]:
    """Which lines are rows: those with a tab after some text, and a lone label between two such."""
    rows = ["\t" in line.strip() or (line.startswith("\t") and is_amount(line.strip())) for line in lines]
    for index in range(1, len(lines) - 1):
        rows[index] = rows[index] or (rows[index - 1] and rows[index + 1] and is_label(lines[index].strip()))
    return rows


def _cells(line: str) -> list[Line]:
    return [Line(Text(clean(cell)), indent=SPACE_POINTS * leading_space(cell)) for cell in line.split("\t")]


def _lined_up(lines: list[str], budget: limits.Budget) -> Iterator[Item]:
    """With no blank line to part them from a table, sentences and titles stand in its stretch."""
    for is_prose, group in groupby(lines, key=lambda line: not (typed.has_columns(line) or is_label(line.strip()))):
        run = list(group)
        first = len(run) if is_prose else next((i for i, line in enumerate(run) if typed.has_columns(line)), len(run))
        yield from _prose(run[:first])
        if run[first:]:
            yield typed.table_typed(run[first:], budget)


def _prose(lines: list[str]) -> Iterator[Line]:
    """Whether the end of a line ends its paragraph is judged as at a forced break."""
    strings = [words for line in lines if (words := clean(line))]
    return (Line(Text(words), broken=number < len(strings)) for number, words in enumerate(strings, 1))
