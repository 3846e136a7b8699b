"""A page's characters from PDFium, as arrays: one call for each character's box, and a few for each run's style."""

import ctypes
import re
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
import pypdfium2.raw as raw
from numpy.typing import NDArray

from crossfoot.readers.pdf import native
from crossfoot.readers.pdf.native import Flags, Floats, Integers
from crossfoot.readers.pdf.page import Frame
from crossfoot.readers.pdf.watermarks import watermarks

SLANTED = -1  # in place of a number of quarter turns
_STYLE_STEP = 16  # the style is asked again after so many characters, even where their boxes show no change
_BOLD = re.compile(
    rb"bold|black|heavy|demi|medium|simhei|[-,.]bd|[-,.]b$|\xba\xda\xcc\xe5|\xe9\xbb\x91\xe4\xbd\x93", re.I
)
_ITALIC = re.compile(rb"italic|oblique|-it$", re.I)
_BLANK = np.zeros(0x10000, bool)
_BLANK[[9, 10, 13, 32, 0xA0, *range(0x2000, 0x2010), 0x202F, 0x205F, 0x2060, 0x3000, 0xFEFF]] = True
_SOFT_HYPHEN = 0xAD


class Glyphs(NamedTuple):
    """A row for each printed character, in the order of drawing. Boxes are left, bottom, right, top on the page."""

    codes: Integers
    boxes: Floats
    spaced: Flags  # white space came before it
    origins: Floats  # a point on its baseline
    sizes: Floats
    turns: Integers
    bold: Flags
    italic: Flags
    hidden: Flags

    def where(self, chosen: Flags) -> "Glyphs":
        return self if chosen.all() else Glyphs._make(column[chosen] for column in self)


def turned(boxes: Floats, frame: Frame) -> Floats:
    """Boxes on the page as left, top, right, bottom in the frame."""
    x0, y0, x1, y1 = boxes.T
    sides = [x0 - frame.left, frame.top - y1, x1 - frame.left, frame.top - y0]
    if frame.turns == 1:
        sides = [y0 - frame.bottom, x0 - frame.left, y1 - frame.bottom, x1 - frame.left]
    elif frame.turns == 2:
        sides = [frame.right - x1, y0 - frame.bottom, frame.right - x0, y1 - frame.bottom]
    elif frame.turns == 3:
        sides = [frame.top - y1, frame.right - x1, frame.top - y0, frame.right - x0]
    return np.array(sides).T


def read_glyphs(textpage: raw.FPDF_TEXTPAGE) -> tuple[Glyphs | None, bool]:
    """The characters, if there are any, and whether they are garbled."""
    handle = native.address(textpage)
    codes = _codes(textpage)
    blank = _BLANK[np.minimum(codes, 0xFFFF)]
    indexes = np.flatnonzero(~blank)
    if not len(indexes):
        return None, False
    spaced, codes = blank[indexes - 1], codes[indexes]
    boxes = native.structs(native.char_box, handle, indexes.tolist(), 4)[:, [0, 3, 2, 1]]
    starts = _run_starts(boxes)
    objects = np.fromiter(map(native.char_object, repeat(ctypes.c_void_p(handle)), indexes[starts].tolist()), np.int64)
    objects, first, which = np.unique(objects, return_index=True, return_inverse=True)
    which = which[np.cumsum(starts) - 1]
    styles = _styles(handle, indexes[starts][first].tolist(), objects.tolist())
    _, sizes, turns, *_ = styles
    turns[watermarks(objects, sizes, which, codes, boxes)] = SLANTED
    for i in np.flatnonzero((codes == 2) | (codes == 0xFFFE) | (codes == _SOFT_HYPHEN)).tolist():
        # PDFium has codes of its own for a hyphen or minus at the end of a line.
        codes[i] = ord("-") if codes[i] == _SOFT_HYPHEN or native.char_is_hyphen(handle, int(indexes[i])) == 1 else 0
    meaningless = (codes < 32) | ((codes >= 0xD800) & (codes < 0xE000)) | (codes == 0xFFFD) | (codes > 0x10FFFF)
    codes[meaningless] = 0xFFFD
    glyphs = Glyphs(codes, boxes, spaced, *(column[which] for column in styles))
    return glyphs, _garbled(handle, indexes, codes)


def _codes(textpage: raw.FPDF_TEXTPAGE) -> Integers:
    count = max(0, raw.FPDFText_CountChars(textpage))
    units = np.zeros(2 * count + 1, np.uint16)
    written = raw.FPDFText_GetText(textpage, 0, count, units.ctypes.data_as(ctypes.POINTER(ctypes.c_ushort)))
    if written == count + 1 and not (units >> 11 == 0x1B).any():
        return units[:count].astype(np.int64)
    # The text as a whole leaves some characters out or spells them in two units, so its offsets are no indexes.
    codes = np.fromiter(map(native.char_code, repeat(native.address(textpage)), range(count)), np.int64)
    pairs = np.flatnonzero((codes[:-1] >> 10 == 0x36) & (codes[1:] >> 10 == 0x37))
    codes[pairs] = 0x10000 + ((codes[pairs] & 0x3FF) << 10) + (codes[pairs + 1] & 0x3FF)
    codes[pairs + 1] = ord(" ")
    return codes


def _run_starts(boxes: Floats) -> Flags:
    """Where the font or the baseline may have changed: the box is off the last one's line, or far from it."""
    step = np.abs(np.diff(boxes, axis=0))
    size = boxes[1:, 2:] - boxes[1:, :2]
    level = (step[:, 1] + step[:, 3] < 0.05) & (step[:, 0] < 1.3 * size[:, 1])
    plumb = (step[:, 0] + step[:, 2] < 0.05) & (step[:, 1] < 0.8 * size[:, 0])
    starts = np.concatenate([[True], ~(level | plumb)])
    starts[::_STYLE_STEP] = True
    return starts


def _styles(handle: int, indexes: list[int], objects: list[int]) -> list[NDArray[Any]]:
    """Origin, size, turns, bold, italic and hidden of each text object, from one of its characters."""
    matrices = native.structs(native.char_matrix, handle, indexes, 6)
    nominal = np.fromiter(map(native.char_font_size, repeat(handle), indexes), np.float64)
    a, b, c, d = matrices[:, :4].T * np.where(nominal < 0, -1, 1)
    sizes = np.abs(nominal * (a * d - b * c)) / np.maximum(np.hypot(a, b), 1e-9)
    quarters = np.arctan2(b, a) / (np.pi / 2)
    turns = np.where(np.abs(quarters - quarters.round()) < 0.03, quarters.round() % 4, SLANTED).astype(np.int64)
    fonts = list(map(native.text_font, objects))
    faces = {font: _face(font) for font in set(fonts)}
    bold, italic = np.array([faces[font] for font in fonts]).T
    modes = np.fromiter(map(native.text_render_mode, objects), np.int64)
    bold |= modes == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
    return [matrices[:, 4:], sizes, turns, bold, italic, modes == raw.FPDF_TEXTRENDERMODE_INVISIBLE]


def _face(font: int) -> tuple[bool, bool]:
    name = ctypes.create_string_buffer(256)
    native.font_name(font, name, len(name))
    return bool(_BOLD.search(name.value)), bool(_ITALIC.search(name.value))


def _garbled(handle: int, indexes: Integers, codes: Integers) -> bool:
    """For a font with no Unicode mapping PDFium gives the glyph numbers, which may even look like digits."""
    step = 1 + len(indexes) // 24
    unmapped = np.fromiter(map(native.char_unmapped, repeat(handle), indexes[::step].tolist()), np.int64) == 1
    sample = codes[::step]
    return bool(np.mean(unmapped | (sample == 0xFFFD) | ((sample >= 0xE000) & (sample < 0xF900))) > 0.4)
