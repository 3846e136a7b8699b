"""Tell from its pixels what a picture may hold, far more quickly than OCR could.

The picture is cut into narrow upright strips. In a strip, a word is a few rows of sharp edges between plain rows, which
neither a photograph nor the large letters of a logo have.
"""

from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

SCALE = 1.5  # pixels to the point, at which a picture is to be handed in

# Of the step in brightness between pixels, out of 255.
_EDGE, _SOFT_EDGE, _FLAT = 44, 16, 4
# In pixels.
_STRIP = 24
_LOWEST, _HIGHEST = 4, 21  # a line of type between 4 and 15 points
_RULE = 4  # the steps that one upright rule makes in a row
_LOWEST_DRAWING = 80 * SCALE  # a lower picture with a few words is a letterhead or a signature

_FLAT_SHARE = 0.55  # of a picture that is no photograph
_WORD_SHARE = 0.57  # of the edges in a picture of print. In a chart or a diagram, lines have more of them
_ALL_WORDS = 0.8  # of the edges in a picture that has no large letters
_FEWEST_WORDS = 8
_FEWEST_LINES = 3
_MANY_ROWS = 6
_PAGEFUL = 110  # words, more than a chart has
_MANY_WORDS = 28  # more than a logo has

Grey = NDArray[np.uint8]
Steps = NDArray[np.int16]
Words = NDArray[np.int64]
"""Rows of a word's strip, top, bottom and count of edges."""


class Content(Enum):
    ORNAMENT = auto()  # a photograph, a logo, a seal
    DRAWING = auto()  # a chart or a diagram with small print
    PRINT = auto()  # lines of type, as a table has


def content_of(grey: Grey) -> Content:
    """Return what a picture holds. One that was enlarged to fill a page or a slide is tried at half its size too."""
    content, words = _content(grey)
    height, width = (side // 2 for side in grey.shape)
    if (
        content is Content.PRINT
        or 2 * height < _LOWEST_DRAWING
        or (content is Content.DRAWING and words > 2 * _MANY_WORDS)
    ):
        return content
    wide = grey[: 2 * height, : 2 * width].astype(np.uint16)
    half = (wide[::2, ::2] + wide[::2, 1::2] + wide[1::2, ::2] + wide[1::2, 1::2]) // 4
    return Content.PRINT if _content(half.astype(np.uint8))[0] is Content.PRINT else content


def _content(grey: Grey) -> tuple[Content, int]:
    """Return what a picture holds at this size, and how many words were seen in it."""
    height, strips = grey.shape[0], (grey.shape[1] - 2) // _STRIP
    if strips < 2 or height < _HIGHEST:
        return Content.ORNAMENT, 0
    levels = grey[:, : strips * _STRIP + 2].astype(np.int16)
    steps = np.abs(levels[:, 2:] - levels[:, :-2])
    if (steps < _FLAT).mean() < _FLAT_SHARE:
        return Content.ORNAMENT, 0
    edges = (steps > _EDGE) & ~_upright(steps > _SOFT_EDGE)
    words = _words(_by_strip(edges), _by_strip(steps > _SOFT_EDGE))
    lines = _lines(words)
    if len(words) < _FEWEST_WORDS:
        return Content.ORNAMENT, 0
    share = words[:, 3].sum() / (steps > _EDGE).sum()
    if share > _WORD_SHARE and (len(words) > _PAGEFUL or _has_rows(lines)):
        return Content.PRINT, len(words)
    # A piece of a large letter may pass for a word, but seldom with another beside it.
    is_tall = height >= _LOWEST_DRAWING and (sum(len(line) > 1 for line in lines) >= _FEWEST_LINES or len(lines) > 4)
    is_short_table = share > _ALL_WORDS and len(lines) >= _FEWEST_LINES and grey.shape[1] > 6 * height
    is_wordy = len(words) >= (_MANY_WORDS // 2 if is_short_table else _MANY_WORDS)
    is_drawing = is_tall or (is_wordy and len(lines) > 1)
    return Content.DRAWING if is_drawing else Content.ORNAMENT, len(words)


def _upright(stepped: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Return where an edge runs further down than any letter's, as that of a rule or a bar does."""
    reach = _HIGHEST // 2 + 2
    padded = np.pad(stepped, ((reach, reach), (0, 0)), mode="edge")
    counts = np.cumsum(padded, axis=0, dtype=np.int16)
    near = counts[2 * reach :] - counts[: -2 * reach]
    return np.asarray(stepped & (padded[: -2 * reach] | padded[2 * reach :]) & (near > 1.5 * reach))


def _by_strip(flags: NDArray[np.bool_]) -> Steps:
    """Return for each strip how many are set in each of its rows."""
    return np.asarray(flags.reshape(len(flags), -1, _STRIP).sum(axis=2, dtype=np.int16).T)


def _words(edges: Steps, soft_edges: Steps) -> Words:
    bounds = np.diff(np.pad(edges >= 3, ((0, 0), (1, 1))).astype(np.int8))
    (strips, tops), (_, bottoms) = np.nonzero(bounds == 1), np.nonzero(bounds == -1)
    totals = np.pad(np.cumsum(edges, axis=1), ((0, 0), (1, 0)))
    heights, counts = bottoms - tops, totals[strips, bottoms] - totals[strips, tops]
    is_word = (heights >= _LOWEST) & (heights <= _HIGHEST) & (counts > 6 * heights)
    busy = np.pad(soft_edges, ((0, 0), (3, 3)))
    for first in (tops, bottoms + 3):  # the three rows above, and the three below
        is_word &= np.min([busy[strips, first + row] for row in range(3)], axis=0) <= _RULE
    return np.column_stack([strips, tops, bottoms, counts])[is_word]


def _lines(words: Words) -> list[Words]:
    """Return the words that stand level with one another, from the top."""
    middles = words[:, 1:3].mean(axis=1)
    order = np.argsort(middles)
    return np.split(words[order], np.flatnonzero(np.diff(middles[order]) > 3) + 1)


def _has_rows(lines: list[Words]) -> bool:
    """Return whether most words are in close lines that reach across the picture, as the boxes of a diagram are not."""
    words = np.vstack(lines)
    rows = [line for line in lines if np.ptp(line[:, 0]) > 0.3 * np.ptp(words[:, 0])]
    if len(rows) < _FEWEST_LINES or sum(map(len, rows)) < 0.62 * len(words):
        return False
    pitch = np.median(np.diff([row[:, 1:3].mean() for row in rows])) / np.median(words[:, 2] - words[:, 1])
    shares = np.bincount(np.concatenate([np.unique(row[:, 0]) for row in rows])) / len(rows)
    has_columns = shares[shares >= 0.6].sum() > 0.4 * shares.sum() or len(rows) > 2 * _MANY_ROWS
    is_parted = np.mean([(np.diff(np.sort(row[:, 0])) > 1).any() for row in rows]) > 0.62
    return bool(has_columns and pitch < (5.2 if len(rows) > _MANY_ROWS else 3.8) and (is_parted or pitch < 2))
