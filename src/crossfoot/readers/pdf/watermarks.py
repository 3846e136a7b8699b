"""Upright watermarks: faint and large, faint and tiled, or either faint or large and printed across the page's text."""

import numpy as np

from crossfoot.readers.pdf import native
from crossfoot.readers.pdf.native import Flags, Floats, Integers

_LARGE, _VERY_LARGE = 15, 24  # points
_SAMPLE = 300  # characters of one size that are tried against the rest
_CROSSINGS = 3
_TILES = 4


def watermarks(objects: Integers, sizes: Floats, which: Integers, codes: Integers, boxes: Floats) -> Flags:
    """For each text object. `which` gives each character's object."""
    clear, pale = _faint(objects, sizes, which)
    found = (clear & (sizes >= _LARGE)) | (pale & (sizes >= _VERY_LARGE))
    faint = clear | pale
    suspects = (faint | (sizes >= _VERY_LARGE)) & ~found
    for size, is_faint in {*zip(sizes[suspects].round().tolist(), faint[suspects].tolist(), strict=True)}:
        alike = (sizes.round() == size) & (faint == is_faint)
        plain = ~faint & (is_faint | (sizes < size / 2))
        own = alike[which]
        if (is_faint and _is_tiled(codes[own], boxes[own])) or _crosses(boxes[own], boxes[plain[which]]):
            found |= alike
    return found


def _faint(objects: Integers, sizes: Floats, which: Integers) -> tuple[Flags, Flags]:
    """See-through, and pale. A watermark is drawn first or last, so few small objects need be asked their colour."""
    _, firsts = np.unique(sizes[which], return_index=True)
    asked = sizes >= _LARGE
    asked[which[[*firsts, -1]]] = True
    clear, pale = _colours(objects, asked)
    more = np.isin(sizes, sizes[clear | pale]) & ~asked
    return _colours(objects, asked | more) if more.any() else (clear, pale)


def _colours(objects: Integers, asked: Flags) -> tuple[Flags, Flags]:
    colours = np.zeros((len(objects), 4), np.uint32)
    colours[asked] = native.outputs(native.fill_colour, objects[asked].tolist(), 4, "u4")
    darkest, opacity = colours[:, :3].min(axis=1), colours[:, 3]
    return (opacity > 0) & (opacity < 160), (darkest > 160) & (darkest < 250)


def _is_tiled(codes: Integers, boxes: Floats) -> bool:
    """The same words many times, on several lines."""
    _, counts = np.unique(codes, return_counts=True)
    return len(counts) > 1 and np.gcd.reduce(counts) >= _TILES and len(np.unique(boxes[:, 1] // 50)) > 2


def _crosses(over: Floats, under: Floats) -> bool:
    """Whether several characters have the centre of another near their own. The boxes of close lines overlap too."""
    over = over[:: 1 + len(over) // _SAMPLE]
    reach = (over[:, 2:] - over[:, :2]) * (0.4, 0.25)
    centres, others = ((boxes[:, :2] + boxes[:, 2:]) / 2 for boxes in (over, under[:: 1 + len(under) // 10_000]))
    near = [np.abs(others[:, axis] - centres[:, axis, None]) < reach[:, axis, None] for axis in (0, 1)]
    return int((near[0] & near[1]).any(axis=1).sum()) >= _CROSSINGS
