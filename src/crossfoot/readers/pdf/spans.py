"""Characters into spans: in reading order whatever the order of drawing, each once, with spaces where words part."""

from array import array

import numpy as np

from crossfoot.readers.pdf.glyphs import Glyphs, turned
from crossfoot.readers.pdf.native import Flags, Floats, Integers
from crossfoot.readers.pdf.note_marks import without_note_marks
from crossfoot.readers.pdf.page import Frame, Span
from crossfoot.readers.pdf.words import LIGATURES

# Gaps, as shares of the font size.
_WORD_GAP = 0.17
_STROKE_GAP = 0.4
_SPAN_GAP = 0.8
_SAME_BASELINE = 0.2
_SHADOW = 1.1  # points by which a narrow character, printed again, may be moved
_UNKNOWN = "\ufffd"
_IN_FIGURE = np.zeros(128, bool)
_IN_FIGURE[[ord(char) for char in "0123456789,.%()-"]] = True


def make_spans(glyphs: Glyphs, frame: Frame) -> list[Span]:
    lefts, _, rights, _ = turned(glyphs.boxes, frame).T
    baselines = turned(np.hstack([glyphs.origins, glyphs.origins]), frame)[:, 1]
    strokes, starts = _strokes(lefts, rights, baselines, glyphs.sizes)
    levels = np.add.reduceat(baselines, starts) / np.diff(starts, append=len(baselines))
    rows = _rows(levels, np.maximum.reduceat(glyphs.sizes, starts))[strokes]
    repeats, doubled = _drawn_twice(glyphs.codes, lefts, rights, rows)
    order = np.lexsort((lefts[starts][strokes], rows))
    order = order[~repeats[order]]

    codes, lefts, rights, sizes = glyphs.codes[order], lefts[order], rights[order], glyphs.sizes[order]
    gaps = np.concatenate([[0], (lefts[1:] - rights[:-1]) / np.maximum(sizes[1:], sizes[:-1])])
    breaks = (np.diff(rows[order], prepend=-1) != 0) | (gaps > _SPAN_GAP) | (gaps < -1.1)
    spaces = _spaces(codes, gaps, glyphs.spaced[order]) & ~breaks
    firsts = np.flatnonzero(breaks)
    counts = np.diff(firsts, append=len(codes))
    styles = zip(
        levels[strokes[order[firsts]]].tolist(),
        _main_sizes(sizes, firsts, counts).tolist(),
        (
            np.add.reduceat(_emphasised(glyphs.codes, glyphs.bold | doubled)[order], firsts, dtype=int) > 0.7 * counts
        ).tolist(),
        (np.add.reduceat(glyphs.italic[order], firsts, dtype=int) > 0.7 * counts).tolist(),
        strict=True,
    )
    text, left_edges, right_edges, offsets = _with_spaces(codes, lefts, rights, spaces)
    bounds = [*offsets[firsts].tolist(), len(text)]
    spans = [
        Span(text[i:j], left_edges[i], right_edges[j - 1], *style, left_edges[i:j], right_edges[i:j], frame)
        for i, j, style in zip(bounds, bounds[1:], styles, strict=False)
    ]
    if _UNKNOWN in text:
        spans = [_with_ligatures(span) for span in spans]
    return without_note_marks(sorted(spans, key=lambda span: span.baseline))


def _with_ligatures(span: Span) -> Span:
    """Spell out a ligature that the font gives no letters for, from the letters around it."""
    text, lefts, rights = span.text, span.lefts[:], span.rights[:]
    for at in reversed([i for i, char in enumerate(text) if char == _UNKNOWN]):
        if letters := next((letters for letters, fits in LIGATURES.items() if fits.match(span.text, at)), None):
            text = text[:at] + letters + text[at + 1 :]
            for edges in (lefts, rights):
                edges[at : at + 1] = edges[at : at + 1] * len(letters)
    return span._replace(text=text, lefts=lefts, rights=rights)


def _strokes(lefts: Floats, rights: Floats, baselines: Floats, sizes: Floats) -> tuple[Integers, Integers]:
    """Characters drawn one after the other and side by side stay together, even where other text overprints them.

    Gives each character's stroke, and each stroke's first character.
    """
    size = np.maximum(sizes[1:], sizes[:-1])
    gaps, shifts = (lefts[1:] - rights[:-1]) / size, np.diff(baselines) / size
    raised = (np.abs(np.diff(sizes)) > 0.12 * size) & (shifts * np.sign(np.diff(sizes)) > 0.14)
    starts = np.concatenate([[True], (gaps > _STROKE_GAP) | (gaps < -1.1) | (np.abs(shifts) > 0.3) | raised])
    return np.cumsum(starts) - 1, np.flatnonzero(starts)


def _rows(levels: Floats, sizes: Floats) -> Integers:
    """Numbers the strokes' baselines from the top, those that nearly agree alike."""
    distinct, first, which = np.unique(levels.round(1), return_index=True, return_inverse=True)
    numbers, row, limit = [], 0, -1e9
    for level, size in zip(distinct.tolist(), sizes[first].tolist(), strict=True):
        if level > limit:
            row, limit = row + 1, level + _SAME_BASELINE * size
        numbers.append(row)
    return np.array(numbers, np.int64)[which]


def _drawn_twice(codes: Integers, lefts: Floats, rights: Floats, rows: Integers) -> tuple[Flags, Flags]:
    """Bold may be faked by printing again a hair's breadth away. Gives the repeats, and the characters repeated."""
    order = np.argsort((rows << 21 | codes) * 4096.0 + lefts, kind="stable")
    one, next_one = order[:-1], order[1:]
    shift = np.abs(lefts[next_one] - lefts[one])
    widths = (rights - lefts)[one]
    near = shift < np.clip(_SHADOW, 0.25 * widths, 0.5 * widths)
    same = (codes[one] == codes[next_one]) & (rows[one] == rows[next_one]) & near
    same &= ~((next_one - one == 1) & (shift == 0) & (codes[one] == ord("f")))  # a ligature's letters share a box
    repeats, doubled = np.zeros(len(codes), bool), np.zeros(len(codes), bool)
    repeats[next_one[same]] = doubled[one[same]] = True
    return repeats, doubled


def _spaces(codes: Integers, gaps: Floats, spaced: Flags) -> Flags:
    """Before which characters a space stands."""
    before = np.roll(codes, 1)
    in_figure = _IN_FIGURE[np.minimum(codes, 127)] & _IN_FIGURE[np.minimum(before, 127)]
    parted = (gaps > _WORD_GAP) | (spaced & ~in_figure)
    return parted & ~_wide(codes) & ~_wide(before)


def _wide(codes: Integers) -> Flags:
    """Of a script that is written without spaces."""
    return np.asarray(((codes >= 0x2E80) & (codes < 0xD800)) | ((codes >= 0xF900) & (codes != 0xFFFD)))


def _emphasised(codes: Integers, bold: Flags) -> Flags:
    """A page set in a heavy face throughout has no bold."""
    wide = _wide(codes)
    letters = bold[wide if wide.mean() > 0.1 else codes >= ord("A")]
    return np.zeros_like(bold) if len(letters) > 120 and letters.mean() > 0.9 else bold


def _main_sizes(sizes: Floats, firsts: Integers, counts: Integers) -> Floats:
    """The middle of three samples, so that neither a bullet nor a note mark sets a span's size."""
    samples = np.array([sizes[firsts + counts * quarter // 4] for quarter in (1, 2, 3)])
    return np.sort(samples, axis=0)[1].round(1)  # type: ignore[no-any-return]


def _with_spaces(
    codes: Integers, lefts: Floats, rights: Floats, spaces: Flags
) -> tuple[str, "array[float]", "array[float]", Integers]:
    """The text and its characters' edges, and each old character's offset in them."""
    offsets = np.arange(len(codes)) + np.cumsum(spaces)
    length = int(offsets[-1]) + 1
    text, edges = np.full(length, ord(" "), "<u4"), np.zeros((2, length), np.float32)
    text[offsets], edges[0, offsets], edges[1, offsets] = codes, lefts, rights
    gaps = offsets[spaces] - 1
    edges[0, gaps], edges[1, gaps] = edges[1, gaps - 1], edges[0, gaps + 1]
    return text.tobytes().decode("utf-32-le"), array("f", edges[0].tobytes()), array("f", edges[1].tobytes()), offsets
