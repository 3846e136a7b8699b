"""Recognised characters become spans. Their edges, baseline, size and weight are measured in the ink."""

import unicodedata
from array import array
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from crossfoot.readers.patterns import is_wide
from crossfoot.readers.pdf.page import Frame, Span
from crossfoot.readers.pdf.scans.networks import Letter
from crossfoot.readers.pdf.scans.picture import POINT, Area, Pixels
from crossfoot.readers.pdf.scans.shapes import runs

# As shares of the font size.
_SQUARE, _SQUARE_BELOW = 0.94, 0.11  # the ink of a line of Chinese, and how far it reaches under the baseline
_CAPITAL, _SMALL = 0.72, 0.5
_RAISED = 0.2
_WORD_GAP, _SPAN_GAP = 0.45, 0.95  # between inks, which are further apart than their characters' boxes

_IN_MARK = "0123456789()⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾"
_SAME_SIZE = 0.15
_BOLDER = 1.25


class Piece(NamedTuple):
    area: Area
    letters: list[Letter]  # their centres are in the picture's pixels

    @property
    def text(self) -> str:
        return "".join(letter.character for letter in self.letters)

    @property
    def square(self) -> bool:
        return any(is_wide(character) and character.isalpha() for character in self.text)


def spans_of(pieces: Sequence[Piece], grey: Pixels, ink: Pixels, frame: Frame) -> list[Span]:
    baselines, measured = zip(*(_measured(piece, ink) for piece in pieces), strict=True)
    sizes = _common_sizes(pieces, measured)
    spans: list[Span] = []
    for piece, baseline, size, bold in zip(pieces, baselines, sizes, _bold(pieces, sizes, grey), strict=True):
        baseline = baseline or piece.area.middle + 0.3 * size
        for characters in _runs_of_characters(piece, ink, baseline, size):
            text = "".join(character for character, _, _ in characters)
            lefts = array("f", [left / POINT for _, left, _ in characters])
            rights = array("f", [right / POINT for _, _, right in characters])
            style = baseline / POINT, round(2 * size / POINT) / 2, bold, False
            spans.append(Span(text, lefts[0], rights[-1], *style, lefts, rights, frame))
    return sorted(spans, key=lambda span: span.baseline)


def _measured(piece: Piece, ink: Pixels) -> tuple[float, float]:
    """The baseline and the font size, or noughts for signs, which show neither."""
    area, text = piece.area, piece.text
    if not any(map(str.isalnum, text)):
        return 0.0, 0.0
    counts = ink[area.at].sum(axis=1)
    if piece.square:
        rows = np.flatnonzero(counts >= 0.08 * counts.max())
        size = float(rows[-1] + 1 - rows[0]) / _SQUARE
        return area.top + float(rows[-1]) + 1 - _SQUARE_BELOW * size, size
    height = int(np.flatnonzero(counts >= 0.35 * np.percentile(counts, 75))[-1]) + 1
    tall = any(character.isupper() or character in "0123456789bdfhiklt" for character in text)
    return area.top + height, height / (_CAPITAL if tall else _SMALL)


def _common_sizes(pieces: Sequence[Piece], measured: Sequence[float]) -> list[float]:
    """A page has few sizes of type, and headings are told by them, so measures that are nearly alike become one."""
    sizes, weights = np.array(measured, float), np.array([len(piece.letters) for piece in pieces])
    unsettled, usual = sizes > 0, 0.0
    common = np.zeros(len(sizes))
    while unsettled.any():
        size = float(np.quantile(np.repeat(sizes[unsettled], weights[unsettled]), 0.5, method="lower"))
        # A few characters give a poorer measure than a line does.
        alike = unsettled & (np.abs(sizes / size - 1) < _SAME_SIZE * np.where(weights < 4, 1.7, 1))
        common[alike], usual = size, usual or size
        unsettled &= ~alike
    return [max(size or usual, 3 * POINT) for size in common.tolist()]


def _bold(pieces: Sequence[Piece], sizes: Sequence[float], grey: Pixels) -> list[bool]:
    """Whether its strokes are thicker than is usual on the page for its script."""
    strokes = np.array([_stroke(grey[piece.area.grown(2).at]) for piece in pieces]) / np.sqrt(sizes)
    square = np.array([piece.square for piece in pieces])
    usual = {kind: np.quantile(strokes[square == kind], 0.4) for kind in set(square.tolist())}
    return [
        len(piece.letters) > 1 and bool(stroke > _BOLDER * usual[piece.square])
        for piece, stroke in zip(pieces, strokes, strict=True)
    ]


def _stroke(grey: Pixels) -> float:
    """The ink's area over the length of its outline."""
    dark = 255 - grey.astype(np.float32)
    return float(dark.sum() / (1 + np.abs(np.diff(dark, axis=0)).sum() + np.abs(np.diff(dark, axis=1)).sum()))


Edged = tuple[str, float, float]  # a character, its left and its right


def _runs_of_characters(piece: Piece, ink: Pixels, baseline: float, size: float) -> Iterator[list[Edged]]:
    """As in a text layer, a wide gap ends a span, and no space stands beside a Chinese character."""
    run: list[Edged] = []
    spaced = {index for index, (a, _) in enumerate(pairwise(piece.letters), 1) if a.character == " "}
    for index, (character, left, right) in _without_note_marks(
        _edged(piece, ink, size), piece.area, ink, baseline, size
    ):
        if run:
            last, _, end = run[-1]
            if left - end > _SPAN_GAP * size:
                yield run
                run = []
            elif (index in spaced or left - end > _WORD_GAP * size) and not (is_wide(last) or is_wide(character)):
                run.append((" ", end, left))
        run.append((character, left, right))
    yield run


def _without_note_marks(
    characters: Iterator[tuple[int, Edged]], area: Area, ink: Pixels, baseline: float, size: float
) -> Iterator[tuple[int, Edged]]:
    """The recogniser gives a raised footnote mark as plain digits, which would lengthen the figure before it."""
    level = None  # of the last character on the line, since the line may still slope
    for index, (character, left, right) in characters:
        rows = np.flatnonzero(ink[area.top : area.bottom, int(left) : int(right) + 1].any(axis=1))
        foot = area.top + int(rows[-1]) + 1 if len(rows) else baseline
        if level and character in _IN_MARK and foot < min(level, baseline) - _RAISED * size:
            continue
        level = foot if character.isalnum() else level
        yield index, (character, left, right)


def _edged(piece: Piece, ink: Pixels, size: float) -> Iterator[tuple[int, Edged]]:
    """Two characters part at the widest gap in the ink between their centres. Spaces are left out."""
    area = piece.area
    gaps = np.array(runs(~ink[area.at].any(axis=0)), float).reshape(-1, 2) + area.left
    printed = [(index, letter) for index, letter in enumerate(piece.letters) if letter.character != " "]
    edges: list[float] = [area.left]
    for (_, one), (_, other) in pairwise(printed):
        between = gaps[(gaps.mean(axis=1) > one.centre) & (gaps.mean(axis=1) <= other.centre)]
        edges += between[np.diff(between).argmax()].tolist() if len(between) else [(one.centre + other.centre) / 2] * 2
    edges = np.maximum.accumulate([*edges, area.right]).tolist()
    for (index, letter), left, right in zip(printed, edges[::2], edges[1::2], strict=True):
        if is_wide(letter.character) and not letter.character.isalnum():
            # A full-width mark has its ink at one side of its square.
            opens = unicodedata.category(letter.character) in ("Ps", "Pi")
            left, right = (min(left, right - 0.8 * size), right) if opens else (left, max(right, left + 0.8 * size))
        yield index, (letter.character, left, right)
