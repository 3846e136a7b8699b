"""The pieces of text to recognise: the detector's lines, fitted to their ink and cut at rules and wide gaps.

The detector runs close figures together, and overlooks a lone digit, dash or minus. The ink shows both faults.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from crossfoot.readers.pdf.page import Rule
from crossfoot.readers.pdf.scans.detection import Found
from crossfoot.readers.pdf.scans.picture import Area, Pixels
from crossfoot.readers.pdf.scans.shapes import blots, closed, runs

# As shares of the height of a line's ink.
_NEAR = 0.7
_APART = 1.6


def find_pieces(
    ink: Pixels, lines: Sequence[Found], down: Sequence[Rule], seals: Sequence[Area], size: float
) -> list[Area]:
    """`ink` holds no rules, and `size` is that of the page's usual type."""
    fitted = [
        area
        for line in lines
        for part in _between_rules(line.around, down)
        if (area := _fitted(ink, part, line.core)) and (area.height > 0.3 * size or is_dash(area, size))
    ]
    # A seal leaves specks behind, so under one a mark counts only if the detector saw it and it is no dash.
    overlooked = [area for area in _overlooked(ink, fitted, size) if not any(seal.holds(area) for seal in seals)]
    pieces = (piece for area in _joined(fitted + overlooked, down, size) for piece in _parted(ink, area, size))
    return [piece for piece in pieces if not (is_dash(piece, size) and any(seal.holds(piece) for seal in seals))]


def is_dash(area: Area, size: float) -> bool:
    return area.height < 0.25 * size and max(0.15 * size, 1.3 * area.height) <= area.width < 2.5 * size


def _between_rules(area: Area, down: Sequence[Rule]) -> list[Area]:
    cuts = [round(r.at) for r in down if area.left < r.at < area.right and r.start < area.middle < r.end]
    return [area._replace(left=left, right=right) for left, right in pairwise([area.left, *cuts, area.right])]


def _fitted(ink: Pixels, around: Area, core: Area) -> Area | None:
    """A line ends above and below at the emptiest row outside its core, so that it takes nothing from the next."""
    counts = ink[around.at].sum(axis=1)
    above, below = counts[: core.top - around.top + 1][::-1], counts[core.bottom - around.top - 1 :]
    return _tight(ink, around._replace(top=core.top - int(above.argmin()), bottom=core.bottom + int(below.argmin())))


def _tight(ink: Pixels, area: Area) -> Area | None:
    ys, xs = np.flatnonzero(ink[area.at].any(axis=1)).tolist(), np.flatnonzero(ink[area.at].any(axis=0)).tolist()
    return Area(area.left + xs[0], area.top + ys[0], area.left + xs[-1] + 1, area.top + ys[-1] + 1) if xs else None


def _overlooked(ink: Pixels, lines: Sequence[Area], size: float) -> Iterator[Area]:
    """Other marks that have the size of a character or the shape of a dash, and stand level with some line."""
    rest = ink.copy()
    level = np.zeros(len(ink), bool)
    for line in lines:
        rest[line.grown(2).at] = 0
        level[line.top + line.height // 5 : line.bottom - line.height // 6] = True
    for area, count in blots(closed(rest, 0.3 * size, 1)):
        character = 0.5 * size < area.height < 1.3 * size and count > 1.5 * area.height
        if level[int(area.middle)] and (character or is_dash(area, size)):
            yield area


def _joined(areas: list[Area], down: Sequence[Rule], size: float) -> list[Area]:
    joined: list[Area] = []
    for area in sorted(areas):
        before = (i for i, other in enumerate(joined) if _goes_on(other, area, down, size))
        if (index := next(before, None)) is None:
            joined.append(area)
        else:
            joined[index] = joined[index].joined(area)
    return joined


def _goes_on(first: Area, second: Area, down: Sequence[Rule], size: float) -> bool:
    height = max(first.height, second.height, 0.7 * size)
    if abs(first.middle - second.middle) > 0.3 * height or second.left - first.right > _NEAR * height:
        return False
    if height > 2 * size and 0.6 * size < min(first.height, second.height) < 0.55 * height:
        return False  # a signature beside its label
    return not any(first.right - 2 < r.at < second.left + 2 and r.start < second.middle < r.end for r in down)


def _parted(ink: Pixels, area: Area, size: float) -> Iterator[Area]:
    strokes = runs(ink[area.at].any(axis=0))
    gaps = [(end, start) for (_, end), (start, _) in pairwise(strokes) if start - end > _APART * max(area.height, size)]
    edges = [0, *(edge for gap in gaps for edge in gap), area.width]
    for left, right in zip(edges[::2], edges[1::2], strict=True):
        piece = _tight(ink, area._replace(left=area.left + left, right=area.left + right))
        if piece and (piece.height > 0.3 * size or is_dash(piece, size)):
            yield piece
