"""Which lines are headings, and how they nest, where the file does not say or says only in part."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from crossfoot.readers import patterns
from crossfoot.readers.raw import Item, Line, RawTable

Rank = tuple[float, ...]
"""Of two headings, the one of lower rank is the outer."""

_DIVISIONS = 2  # the first kinds of numbering, parts and items, outrank any look
_AMOUNT = re.compile(r"[$£€¥] ?\d|\d(?:%|％|,\d{3}|\.\d\d)")
_CONTENTS_ENTRY = re.compile(r"[.…·]{3} ?\d+$")


class _Open(NamedTuple):
    """The heading of a section that has not ended yet."""

    level: int
    stated: int | None
    rank: Rank


def levels(items: Sequence[Item]) -> dict[int, int]:
    """The level of each heading, by its index."""
    lines = _with_levels_that_tell({index: item for index, item in enumerate(items) if isinstance(item, Line)})
    sizes: Counter[float] = Counter()
    stated: defaultdict[int | None, Counter[int]] = defaultdict(Counter)
    for line in lines.values():
        sizes[line.look.size] += len(line.text.string)
        if line.level and (kind := _numbering(line)) is not None:
            stated[kind][line.level] += 1
    body_size = max(sizes, key=sizes.__getitem__, default=0.0)
    found: dict[int, int] = {}
    above: list[_Open] = []
    for index, line in lines.items():
        if not _is_heading(line, body_size) or _is_caption(line, items[index + 1 : index + 2]):
            continue
        # A heading typed by hand stands level with the styled ones that are numbered as it is.
        level = line.level or next((level for level, _ in stated[_numbering(line)].most_common(1)), None)
        rank = _rank(line, body_size)
        while above and _ends(level, rank, above[-1]):
            above.pop()
        found[index] = max(level or 1, above[-1].level + 1 if above else 1)
        above.append(_Open(found[index], level, rank))
    return found


def _ends(stated: int | None, rank: Rank, section: _Open) -> bool:
    """A stated level is outer to a guessed one, unless the guessed heading is plainly the greater of the two."""
    if stated and section.stated:
        return stated <= section.stated
    comparable = rank[0] == section.rank[0]
    if stated:
        return not (section.rank < rank and (comparable or section.rank < (1, _DIVISIONS)))
    if section.stated:
        return rank < section.rank and (comparable or rank < (1, _DIVISIONS)) and section.level > 1
    return rank <= section.rank


def _with_levels_that_tell(lines: dict[int, Line]) -> dict[int, Line]:
    """Converters give nearly every heading of a long document the same level. Then it only marks a heading."""
    counts = Counter(line.level for line in lines.values() if line.level)
    kinds = {_numbering(line) for line in lines.values() if line.level}
    if counts.total() < 20 or max(counts.values()) < 0.9 * counts.total() or len(kinds) < 3:
        return lines
    return {
        index: replace(line, level=None, look=replace(line.look, bold=True)) if line.level else line
        for index, line in lines.items()
    }


def _numbering(line: Line) -> int | None:
    return next((kind for kind, pattern in enumerate(patterns.NUMBERING) if pattern.match(line.text.string)), None)


def _is_heading(line: Line, body_size: float) -> bool:
    words, look = line.text.string, line.look
    width = patterns.width(words)
    if patterns.UNIT_LINE.search(words) or patterns.CAPTION.match(words):
        return False
    if line.level:
        # A sentence in a heading's style still has to be checked.
        return not (_AMOUNT.search(words) and (width > 100 or patterns.FULL_STOP.search(words)))
    if width > 160 or _AMOUNT.search(words) or _CONTENTS_ENTRY.search(words) or sum(map(str.isalpha, words)) < 2:
        return False
    kind = _numbering(line)
    set_off = look.bold or look.italic or look.underline or look.size > body_size + 1 > 1
    set_off = set_off or (words.isupper() and not _is_wide(line))
    if patterns.FULL_STOP.search(words) or words.endswith((",", "，", ";", "；")):
        return set_off and (kind is not None or (width < 50 and look.bold)) and not _is_wide(line)
    if set_off:
        return not words.startswith("•")
    return kind is not None and width <= 80 and (kind <= _DIVISIONS or _is_wide(line)) and "，" not in words


def _is_wide(line: Line) -> bool:
    return patterns.width(line.text.string) > 1.3 * len(line.text.string)


def _is_caption(line: Line, following: Sequence[Item]) -> bool:
    """Where headings are numbered, a centred title over a table names only that table."""
    if line.level or not line.look.centred or not _is_wide(line) or _numbering(line) is not None:
        return False
    return any(
        isinstance(item, RawTable) or (isinstance(item, Line) and patterns.UNIT_LINE.search(item.text.string))
        for item in following
    )


def _rank(line: Line, body_size: float) -> Rank:
    kind, look = _numbering(line), line.look
    if kind is not None and (kind < _DIVISIONS or _is_wide(line)):
        return 1, kind
    capitals = sum(map(str.isupper, line.text.string)) > 2 * sum(map(str.islower, line.text.string))
    strength = (round(look.size or body_size), look.bold, capitals, look.centred, not look.italic, look.underline)
    return 2, *(-float(part) for part in strength), len(patterns.NUMBERING) if kind is None else kind
