"""Take out the running headers, footers and page numbers that stand at the edges of printed pages."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from crossfoot.readers import patterns
from crossfoot.readers.raw import Item, Line, PageBreak

_EDGE = 6  # lines that a running header or footer may have
_NEAR = 4  # pages on either side, enough to see a header that only odd pages have
_OUTER_NUMBER = re.compile(r"^\d{1,3}\b(?![,.、])|(?<![\d,.])\b\d{1,3}$")

Edge = set[tuple[int, str]]
"""The lines at one edge of a page, each with its distance from that edge."""


def without_running_lines(items: Iterable[Item]) -> Iterator[Item]:
    """A line is a running one if it stands in the same place on two other pages nearby."""
    pages = _pages(items)
    if len(pages) == 1:
        yield from pages[0]
        return
    tops, bottoms = [_edge(page) for page in pages], [_edge(page[::-1]) for page in pages]
    numbered = True
    for index, page in enumerate(pages):
        headers = _running(tops, index)
        first_seen = headers - {key for edge in tops[max(0, index - _NEAR) : index] for _, key in edge}
        page, _ = _stripped(_from_page_line(page) if index else page, headers, first_seen, number_due=not numbered)
        page, numbered = _stripped(page[::-1], _running(bottoms, index), set(), number_due=True)
        if index:
            yield PageBreak()
        yield from reversed(page)


def _pages(items: Iterable[Item]) -> list[list[Item]]:
    pages: list[list[Item]] = [[]]
    for item in items:
        # Converters from PDF may write a heading for each page.
        turned = isinstance(item, Line) and item.level and patterns.PAGE_HEADING.fullmatch(item.text.string)
        if not turned and not isinstance(item, PageBreak):
            pages[-1].append(item)
        elif pages[-1]:
            pages.append([])
    return pages


def _edge(items: Sequence[Item]) -> Edge:
    lines = [item for item in items[:_EDGE] if isinstance(item, Line) and not _is_number_or_link(item.text.string)]
    keys = ((place, _key(line)) for place, line in enumerate(lines) if _may_run(line.text.string))
    return {(place, key) for place, key in keys if any(map(str.isalpha, key))}


def _may_run(words: str) -> bool:
    """A sentence or an amount is the filing's own, however often it comes."""
    return len(words) < (60 if patterns.FULL_STOP.search(words) else 160) and not patterns.AMOUNT.search(words)


def _is_number_or_link(words: str) -> bool:
    return bool(patterns.PAGE_NUMBER.fullmatch(words) or patterns.CONTENTS_LINK.fullmatch(words))


def _key(line: Line) -> str:
    return _OUTER_NUMBER.sub("", patterns.CONTINUED.sub("", line.text.string).strip()).strip(" .")


def _running(edges: Sequence[Edge], index: int) -> set[str]:
    near = edges[max(0, index - _NEAR) : index + _NEAR + 1]
    return {line[1] for line in edges[index] if sum(line in edge for edge in near) > 2}


def _from_page_line(page: list[Item]) -> list[Item]:
    """What stands above `Page 2` at the top of a page is a header, however few pages have it."""
    for index, item in enumerate(page[:3]):
        if not isinstance(item, Line) or len(item.text.string) > 100 or patterns.AMOUNT.search(item.text.string):
            break
        if patterns.PAGE_HEADING.fullmatch(item.text.string) and index + 1 < len(page):
            return page[index + 1 :]
    return page


def _stripped(items: list[Item], running: set[str], first_seen: set[str], number_due: bool) -> tuple[list[Item], bool]:
    """The items without the running lines that they begin with, and whether one was the page number.

    A running line stays where it first appears, as it may be a title, and wherever it gives a unit.
    """
    kept: list[Item] = []
    numbered = False
    for index, item in enumerate(items):
        if not isinstance(item, Line) or index >= _EDGE:
            return kept + items[index:], numbered
        words, key = item.text.string, _key(item)
        if number_due and not numbered and patterns.PAGE_NUMBER.fullmatch(words):
            numbered = True
        elif key in first_seen or (key in running and patterns.UNIT_LINE.search(words)):
            kept.append(replace(item, running=True))
        elif key not in running and not patterns.CONTENTS_LINK.fullmatch(words):
            return kept + items[index:], numbered
    return kept, numbered
