"""Mend the paragraphs that the end of a line or a page cut."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from crossfoot.readers import patterns
from crossfoot.readers.raw import Item, Line, PageBreak
from crossfoot.readers.text import joined

_FULL_LINE = 56  # the least width of a line that was wrapped because it was full


def with_paragraphs_whole(items: Iterable[Item]) -> Iterator[Item]:
    parts: list[Line] = []
    between: list[Item] = []
    for item in items:
        if isinstance(item, PageBreak) or (isinstance(item, Line) and item.running):
            between.append(item)
            continue
        if not (parts and isinstance(item, Line) and _runs_on(parts[-1], item, bool(between) or parts[-1].broken)):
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


def _runs_on(first: Line, second: Line, at_break: bool) -> bool:
    """Text pasted from a PDF is cut where no break shows, so there the words must leave little doubt."""
    start, rest = first.text.string, second.text.string
    if first.level or second.level or patterns.LIST_ITEM.match(rest) or patterns.UNIT_LINE.search(rest):
        return False
    if patterns.MARKER.fullmatch(start) and start[0] not in "-–—":
        return any(map(str.isalpha, rest))
    if rest[0].islower() and patterns.width(start) >= _FULL_LINE and start[-1].isascii():
        return not start.endswith((":", ";")) if at_break else start[-1].isalpha()
    return (at_break or bool(re.search("[，。；]", start))) and _is_unfinished(first, second)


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
