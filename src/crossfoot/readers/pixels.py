"""Tell from its pixels what a picture may hold, far more quickly than OCR could.

The picture is cut into narrow upright strips. In a strip, a word is a few rows of sharp edges between plain rows, which
neither a photograph nor the large letters of a logo have.
"""

from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

SCALE = 1.5  # pixels to the point, at which a picture is to be handed in

_STRIP = 24  # pixels across
_EDGE, _PLAIN = 44, 16  # the step between neighbouring pixels above which there is an edge, and below which none
_LOWEST, _HIGHEST = 4, 21  # pixels, of a line of type between 4 and 15 points
_RULE = 4  # pixels with a step that one upright rule makes
_FEWEST_WORDS = 8
_FEWEST_LINES = 3
_PLAIN_SHARE = 0.55

Grey = NDArray[np.uint8]
Words = NDArray[np.int64]
"""Rows of a word's strip, top and bottom."""


class Content(Enum):
    ORNAMENT = auto()  # a photograph, a logo, a seal
    DRAWING = auto()  # a chart or a diagram with small print
    PRINT = auto()  # close lines of type, as a table has


def content_of(grey: Grey) -> Content:
    height, strips = grey.shape[0], (grey.shape[1] - 2) // _STRIP
    if strips < 2 or height < _HIGHEST:
        return Content.ORNAMENT
    levels = grey[:, : strips * _STRIP + 2].astype(np.int16)
    steps = np.abs(levels[:, 2:] - levels[:, :-2])
    if (steps < 4).mean() < _PLAIN_SHARE:
        return Content.ORNAMENT
    words = _words(steps)
    lines = _lines(words)
    if len(words) < _FEWEST_WORDS or len(lines) < _FEWEST_LINES:
        return Content.ORNAMENT
    return Content.PRINT if _is_print(lines, steps) else Content.DRAWING


def _words(steps: NDArray[np.int16]) -> Words:
    """The edges of an upright rule or a bar are in every row, so only those that come and go count."""
    reach = _HIGHEST // 2 + 2
    stepped = np.pad(steps > _PLAIN, ((reach, reach), (0, 0)), mode="edge")
    above, here, below = stepped[: -2 * reach], stepped[reach:-reach], stepped[2 * reach :]
    runs = np.cumsum(stepped, axis=0, dtype=np.int32)
    near = runs[2 * reach :] - runs[: -2 * reach]
    upright = here & (above | below) & (near > 1.5 * reach)
    edges = ((steps > _EDGE) & ~upright).reshape(len(steps), -1, _STRIP).sum(axis=2)
    bounds = np.diff(np.pad(edges.T >= 3, ((0, 0), (1, 1))).astype(np.int8))
    (strips, tops), (_, bottoms) = np.nonzero(bounds == 1), np.nonzero(bounds == -1)
    totals = np.pad(np.cumsum(edges.T, axis=1), ((0, 0), (1, 0)))
    heights = bottoms - tops
    is_word = (heights >= _LOWEST) & (heights <= _HIGHEST) & (totals[strips, bottoms] - totals[strips, tops] > 6 * heights)
    busy = np.pad(here.reshape(len(steps), -1, _STRIP).sum(axis=2), ((4, 4), (0, 0)))
    for rows in ((tops + 4 - gap for gap in (1, 2, 3)), (bottoms + 4 + gap for gap in (0, 1, 2))):
        is_word &= np.min([busy[row, strips] for row in rows], axis=0) <= _RULE
    return np.column_stack([strips, tops, bottoms])[is_word]


def _lines(words: Words) -> list[Words]:
    """Return the words that stand level with one another, from the top, where there are at least two."""
    middles = words[:, 1:].mean(axis=1)
    order = np.argsort(middles)
    lines = np.split(words[order], np.flatnonzero(np.diff(middles[order]) > 3) + 1)
    return [line for line in lines if len(line) > 1]


def _is_print(lines: list[Words], steps: NDArray[np.int16]) -> bool:
    """Most of a table's edges are its words', and they stand in close lines that reach across it."""
    words = np.vstack(lines)
    width, height = np.ptp(words[:, 0]), np.median(words[:, 2] - words[:, 1])
    full = [line for line in lines if np.ptp(line[:, 0]) > 0.5 * width and np.std(line[:, 1:].mean(axis=1)) < 0.4 * height]
    pitches = np.diff([line[:, 1:].mean() for line in full])
    in_full = sum(map(len, full)) / len(words)
    if len(full) < _FEWEST_LINES: return False
    pitch=np.median(pitches)
    occ=np.zeros((len(full),words[:,0].max()+2),bool)
    for i,l in enumerate(full): occ[i,l[:,0]]=True
    sh=occ.mean(0); 
    e=(steps>_EDGE); inw=sum(e[t:b,s*24:s*24+24].sum() for s,t,b in words)/e.sum()
    global F; F=dict(n=len(full),infull=in_full,pitch=pitch/height,cols=(sh>=0.6).sum(),incols=sh[sh>=0.6].sum()/sh.sum(),inw=inw,ext=(full[-1][:,2].max()-full[0][:,1].min())/len(steps),dens=len(words)*24*height/steps.size)
    return in_full > 0.6 and bool(np.median(pitches) < 4.5 * height)
