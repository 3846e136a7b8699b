"""Take out what stands at the edges of printed pages, and mend the paragraphs that a line or page end cut."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from crossfoot.readers import patterns
from crossfoot.readers.raw import Item, Line, PageBreak
from crossfoot.readers.text import joined

_EDGE = 6  # lines that a running header or footer may have
_FULL_LINE = 56  # the least width of a line that was wrapped because it was full
_OUTER_NUMBER = re.compile(r"^\d{1,3}\b(?![,.、])|(?<![\d,.])\b\d{1,3}$")


def without_running_lines(items: Iterable[Item]) -> Iterator[Item]:
    """A line at the edge of a page is a running one if the same stood there on a page just before."""
    pages = _pages(items)
    tops = [_keys(page[:_EDGE]) for page in pages]
    bottoms = [_keys(page[-_EDGE:]) for page in pages]
    counts = Counter(key for top, bottom in zip(tops, bottoms, strict=True) for key in top | bottom)
    often = {key for key, count in counts.items() if count > 2}
    numbered = False
    for index, page in enumerate(pages):
        before, after = slice(max(0, index - 2), index), slice(index + 1, index + 3)
        if len(pages) > 1:
            headers, coming = (often & set().union(*tops[near]) for near in (before, after))
            footers = often & set().union(*bottoms[before], *bottoms[after])
            page, _ = _stripped(page, headers, coming, number_due=index > 0 and not numbered)
            page, numbered = _stripped(page[::-1], footers, set(), number_due=True)
            page.reverse()
        if index:
            yield PageBreak()
        yield from page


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


def _keys(items: Sequence[Item]) -> set[str]:
    keys = (_key(item) for item in items if isinstance(item, Line) and len(item.text.string) < 160)
    return {key for key in keys if any(map(str.isalpha, key))}


def _key(line: Line) -> str:
    return _OUTER_NUMBER.sub("", patterns.CONTINUED.sub("", line.text.string).strip()).strip(" .")


def _stripped(items: list[Item], seen: set[str], coming: set[str], number_due: bool) -> tuple[list[Item], bool]:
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
        elif patterns.CONTENTS_LINK.fullmatch(words) or (key in seen and not patterns.UNIT_LINE.search(words)):
            continue
        elif key in seen or key in coming:
            kept.append(replace(item, running=True))
        else:
            return kept + items[index:], numbered
    return kept, numbered


def with_paragraphs_whole(items: Iterable[Item], cut_anywhere: bool) -> Iterator[Item]:
    """`cut_anywhere` is for text that was taken from printed pages and no longer shows where they ended."""
    parts: list[Line] = []
    between: list[Item] = []
    for item in items:
        if isinstance(item, PageBreak) or (isinstance(item, Line) and item.running):
            between.append(item)
            continue
        may_be_cut = bool(parts) and (cut_anywhere or bool(between) or parts[-1].broken)
        if not (parts and isinstance(item, Line) and _runs_on(parts[-1], item, may_be_cut)):
            yield from _whole(parts)
            yield from between
            parts = []
        between = []
        if isinstance(item, Line):
            parts.append(item)
        else:
            yield item
    yield from _whole(parts)


def _whole(parts: list[Line]) -> Iterator[Line]:
    if parts:
        yield parts[0] if len(parts) == 1 else replace(parts[-1], text=joined(part.text for part in parts))


def _runs_on(first: Line, second: Line, may_be_cut: bool) -> bool:
    start, rest = first.text.string, second.text.string
    if first.level or second.level or patterns.LIST_ITEM.match(rest) or patterns.UNIT_LINE.search(rest):
        return False
    if patterns.MARKER.fullmatch(start) and start[0] not in "-–—":
        return any(map(str.isalpha, rest))
    if rest[0].islower() and patterns.width(start) >= _FULL_LINE:
        return not start.endswith((":", ";")) if may_be_cut else start[-1].isalpha() and first.indent >= second.indent
    return may_be_cut and _is_unfinished(first, second)


def _is_unfinished(first: Line, second: Line) -> bool:
    start, rest = first.text.string, second.text.string
    if patterns.SENTENCE_END.search(start) or patterns.CAPTION.match(start) or patterns.CAPTION.match(rest):
        return False
    alike = (first.look.bold, first.look.italic) == (second.look.bold, second.look.italic)
    if not alike or patterns.is_figure(rest) or any(pattern.match(rest) for pattern in patterns.NUMBERING):
        return False
    numbered = any(pattern.match(start) for pattern in patterns.NUMBERING) and not re.search("[,，。]", start)
    titled = numbered or first.look.centred or first.look.bold or patterns.UNIT_LINE.search(start)
    return bool(patterns.OPEN_END.search(start)) or (patterns.width(start) >= _FULL_LINE and not titled)
