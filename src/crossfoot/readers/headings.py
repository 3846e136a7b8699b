"""Which lines are headings, and how they nest, where the file does not say or says only in part."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from crossfoot.readers import patterns
from crossfoot.readers.raw import Item, Line, RawTable

Rank = tuple[float, ...]
"""Of two headings, the one of lower rank is the outer."""

_NUMBERED, _BY_LOOK = 1, 2  # how a rank begins
_DIVISIONS = 2  # the first kinds of numbering, parts and items, outrank any look
_NOTE = 2  # the kind of numbering that the notes to the statements have
_DEEPEST = 9
_LONGEST_STATED = 1000
_CONTENTS_OR_FORMULA = re.compile(r"[.…·]{3} ?\d+$|[=＝]")


class _Open(NamedTuple):
    """The heading of a section that has not ended yet."""

    level: int
    stated: int | None
    rank: Rank


def levels(items: Sequence[Item]) -> dict[int, int]:
    """The level of each heading, by its index."""
    lines = {index: item for index, item in enumerate(items) if isinstance(item, Line)}
    sizes: Counter[float] = Counter()
    for line in lines.values():
        sizes[line.look.size] += len(line.text.string)
    body_size = max(sizes, key=sizes.__getitem__, default=0.0)
    lines = _with_levels_that_tell(lines, body_size)
    headings = {
        index: line
        for index, line in lines.items()
        if _is_heading(line, body_size) and not _is_caption(line, items[index + 1 : index + 2])
    }
    return _nested(headings, body_size)


def _nested(headings: dict[int, Line], body_size: float) -> dict[int, int]:
    kinds = {index: _numbering(line) for index, line in headings.items()}
    ranks = {index: _rank(line, body_size) for index, line in headings.items()}
    stated = Counter((kinds[index], line.level) for index, line in headings.items() if line.level)
    # A heading typed by hand stands level with the styled ones that are numbered as it is.
    usual_level = {kind: level for (kind, level), _ in reversed(stated.most_common())}
    usual_level.pop(None, None)
    notes = Counter(ranks[index] for index in headings if kinds[index] == _NOTE)
    found: dict[int, int] = {}
    above: list[_Open] = []
    for index, line in headings.items():
        level = line.level or usual_level.get(kinds[index])
        rank = notes.most_common(1)[0][0] if kinds[index] == _NOTE else ranks[index]
        # The lines of one title, such as a company, a statement and its date, all head what follows.
        same_title = ranks.get(index - 1) == rank and kinds[index] is None and not level and len(above) < _DEEPEST
        while above and not same_title and _ends(level, rank, above[-1]):
            above.pop()
        found[index] = max(level or 1, above[-1].level + 1 if above else 1)
        above.append(_Open(found[index], level, rank))
    return found


def _ends(stated: int | None, rank: Rank, section: _Open) -> bool:
    """A stated level is outer to a guessed one, unless their numbering says otherwise."""
    if stated and section.stated:
        return stated <= section.stated
    if not (stated or section.stated) or rank[0] == section.rank[0] == _NUMBERED:
        return rank <= section.rank
    if stated:
        return stated == 1 or section.rank >= (_NUMBERED, _DIVISIONS)
    return rank < (_NUMBERED, _DIVISIONS) and section.stated != 1


def _with_levels_that_tell(lines: dict[int, Line], body_size: float) -> dict[int, Line]:
    """Converters give nearly every heading one level, and authors may pick a style for its look alone.

    Then a stated level only marks its line as a heading.
    """
    ranks: defaultdict[int, Counter[Rank]] = defaultdict(Counter)
    for line in lines.values():
        if line.level:
            ranks[line.level][_rank(line, body_size)] += 1
    counts = [ranks[level].total() for level in ranks]
    usual = [ranks[level].most_common(1)[0][0] for level in sorted(ranks) if ranks[level].total() > 2]
    numberings = {rank for found in ranks.values() for rank in found if rank[0] == _NUMBERED}
    flat = len(numberings) > 1 and max(counts) > 0.9 * sum(counts)
    inverted = any(inner < outer and inner[0] == outer[0] for outer, inner in pairwise(usual))
    if sum(counts) < 20 or not (flat or inverted):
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
    if (
        width > (_LONGEST_STATED if line.level else 160)
        or patterns.UNIT_LINE.search(words)
        or patterns.CAPTION.match(words)
    ):
        return False
    if line.level:
        # A sentence in a heading's style still has to be checked.
        return not (patterns.AMOUNT.search(words) and (width > 100 or patterns.FULL_STOP.search(words)))
    if patterns.AMOUNT.search(words) or _CONTENTS_OR_FORMULA.search(words) or sum(map(str.isalpha, words)) < 2:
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
    return any(patterns.is_wide(character) and character.isalpha() for character in line.text.string)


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
        return _NUMBERED, kind
    capitals = sum(map(str.isupper, line.text.string)) > 2 * sum(map(str.islower, line.text.string))
    size = round(look.size or body_size)
    strength = (capitals and look.centred, size, capitals, look.centred, look.bold, not look.italic, look.underline)
    return _BY_LOOK, *(-float(part) for part in strength), len(patterns.NUMBERING) if kind is None else kind
