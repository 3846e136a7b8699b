"""Leave out the text that a page holds but does not show: it is clipped away, or painted over.

Boxes tell quickly which text may be hidden. Only then is the page drawn, with that text and without it, because what
lies over it may be a highlight or a see-through seal.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import repeat
from typing import NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as raw
from numpy.typing import NDArray

from crossfoot.readers.pdf import native
from crossfoot.readers.pdf.drawing import Marks
from crossfoot.readers.pdf.glyphs import Glyphs, read_glyphs
from crossfoot.readers.pdf.native import Flags, Floats, Integers
from crossfoot.readers.pdf.objects import UNCLIPPED, Group

_LEAST_OVERLAP = 2.0  # points across
_FEW_CHARACTERS = 200
_SIMPLE_PATH = 20  # segments. A longer one is a grid or a drawing
_MOST_PAIRS = 4_000_000  # of texts and areas that are compared on one page
_PIXELS_ACROSS = 1300
_CHANGE = 24  # of a pixel's 255 levels, from which a character shows
_MARGIN = 0.09  # of the page's height
_SCAN = 0.4  # the share of a page that images cover where its text may lie under them on purpose


class _Suspects(NamedTuple):
    handles: list[int]
    covers: Floats  # boxes that are painted over some of them
    clipped: Floats  # rows of a text's box and of the box outside which it is cut off


def visible_glyphs(page: pypdfium2.PdfPage, groups: list[Group], marks: Marks) -> tuple[Glyphs | None, bool]:
    """Return the characters that can be seen, if there are any, and whether they are garbled."""
    glyphs, garbled = _glyphs(page)
    if (
        glyphs is None
        or garbled
        or not _is_ordinary(page)
        or not (suspects := _suspects(page, groups, marks, len(glyphs.codes))).handles
    ):
        return glyphs, garbled
    # PDFium drops a character that is drawn over its like, so what covers and what is covered are read apart.
    others = {*(handle for group in groups for handle in _texts(group)[0].tolist())} - {*suspects.handles}
    with _left_out(list(others)):
        doubted, _ = _glyphs(page)
    if doubted is None or not (hidden := _hidden(page, doubted, glyphs, suspects)).any():
        return glyphs, garbled
    with _left_out(suspects.handles):
        rest, _ = _glyphs(page)
    parts = [part for part in (doubted.where(~hidden), rest) if part is not None and len(part.codes)]
    return (Glyphs._make(map(np.concatenate, zip(*parts, strict=True))) if parts else None), garbled


def _hidden(page: pypdfium2.PdfPage, doubted: Glyphs, everything: Glyphs, suspects: _Suspects) -> Flags:
    """Return which of the doubted characters leave no mark on the page."""
    centres = _centres(doubted)
    covered = _inside(centres, suspects.covers).any(axis=1)
    cut = (_inside(centres, suspects.clipped[:, :4], 6.0) & ~_inside(centres, suspects.clipped[:, 4:])).any(axis=1)
    hidden: Flags = covered | _in_whole_words(np.asarray(cut), centres, everything)
    if hidden.any():
        boxes = doubted.boxes[hidden]
        whole = _drawn(page, boxes)
        with _left_out(suspects.handles):
            hidden[hidden] = ~_shows(boxes, np.abs(whole - _drawn(page, boxes)) > _CHANGE, page)
    return np.asarray((hidden & covered) | _in_whole_words(hidden & cut, centres, everything))


def _is_ordinary(page: pypdfium2.PdfPage) -> bool:
    """Return whether a page has a size at which a part of it can be drawn."""
    return bool(20 < min(page.get_size()) <= max(page.get_size()) < 2500)


def _glyphs(page: pypdfium2.PdfPage) -> tuple[Glyphs | None, bool]:
    with closing(page.get_textpage()) as textpage:
        return read_glyphs(textpage.raw)


@contextmanager
def _left_out(handles: list[int]) -> Iterator[None]:
    list(map(native.set_active, handles, repeat(0)))
    try:
        yield
    finally:
        list(map(native.set_active, handles, repeat(1)))


def _texts(group: Group) -> tuple[Integers, Floats]:
    is_text = group.kinds == raw.FPDF_PAGEOBJ_TEXT
    return group.handles[is_text], group.order[is_text]


def _suspects(page: pypdfium2.PdfPage, groups: list[Group], marks: Marks, characters: int) -> _Suspects:
    width, height = page.get_size()
    is_scan = marks.image_area > _SCAN * width * height
    areas = np.vstack(marks.areas) if marks.areas else np.zeros((0, 5))
    areas[~_matter(areas, page, is_scan), 4] = -1.0
    found: list[int] = []
    covers: set[int] = set()
    clipped = []
    for group in groups:
        for handle, row in _clipped(group, characters):
            found.append(handle)
            clipped.append(row)
        handles, under = _overlaps(group, areas)
        hiding = [at for at in np.flatnonzero(under.any(axis=0)).tolist() if _hides(marks.area_handles[at], is_scan)]
        found += handles[under[:, hiding].any(axis=1)].tolist()
        covers.update(hiding)
    inked = [handle for handle in {*found} if native.text_render_mode(handle) != raw.FPDF_TEXTRENDERMODE_INVISIBLE]
    return _Suspects(inked, areas[sorted(covers), :4], np.array(clipped).reshape(-1, 8))


def _matter(areas: Floats, page: pypdfium2.PdfPage, is_scan: bool) -> Flags:
    """A patch in the margin hides only a header. A signed page's scan may lie over its typed text, which is exact."""
    left, bottom, right, top = page.get_bbox()
    margin = _MARGIN * (top - bottom)
    is_sheet = areas[:, 2] - areas[:, 0] > 0.6 * (right - left)
    return np.asarray((areas[:, 3] > bottom + margin) & (areas[:, 1] < top - margin) & ~(is_sheet & is_scan))


def _clipped(group: Group, characters: int) -> Iterator[tuple[int, Floats]]:
    """PDFium keeps no clip for an object that lies wholly inside a plain one, so few need be looked at."""
    handles, _ = _texts(group)
    # Where each character is an object of its own, a sample meets any figure of a few digits.
    is_lettered = len(handles) > 0.8 * characters > _FEW_CHARACTERS
    chosen = np.zeros(len(handles), bool) if is_lettered and not _has_clip(handles[::4]).any() else _has_clip(handles)
    if not (chosen.any() or group.clip is not UNCLIPPED):
        return
    boxes = group.bounds(handles) if group.clip is not UNCLIPPED else np.zeros((len(handles), 4))
    chosen |= _is_cut(boxes, group.clip)
    for handle, box in zip(handles[chosen].tolist(), group.bounds(handles[chosen]), strict=True):
        if box[2] > box[0] and _is_cut(box, clip := group.clip_of(handle)):
            yield handle, np.hstack([box, clip])


def _has_clip(handles: Integers) -> Flags:
    return np.fromiter(map(native.clip_path_count, map(native.object_clip, handles.tolist())), np.int64) > 0


def _is_cut(boxes: Floats, clip: Floats) -> Flags:
    """Return whether the middle of a line is above or below a box, or more than a character reaches out at a side."""
    left, bottom, right, top = boxes.T
    size = np.minimum(top - bottom, right - left) / 2
    outside = (left + size < clip[0]) | (bottom + size < clip[1]) | (right - size > clip[2]) | (top - size > clip[3])
    return np.asarray(outside & (size > 0))  # a space has no size


def _overlaps(group: Group, areas: Floats) -> tuple[Integers, Flags]:
    """Return the texts that anything is painted after, and for each of them which areas then lie across it."""
    handles, order = _texts(group)
    earlier = order < areas[:, 4].max(initial=-1.0)
    if not earlier.any() or earlier.sum() * len(areas) > _MOST_PAIRS:
        return handles[:0], np.zeros((0, len(areas)), bool)
    left, bottom, right, top = group.bounds(handles[earlier]).T[:, :, None]
    middle = (bottom + top) / 2
    level = (order[earlier, None] < areas[:, 4]) & (areas[:, 1] < middle) & (middle < areas[:, 3])
    if not level.any():
        return handles[earlier], level
    overlap = np.minimum(right, areas[:, 2]) - np.maximum(left, areas[:, 0])
    return handles[earlier], level & (overlap > np.minimum(_LEAST_OVERLAP, 0.9 * (right - left)))


def _hides(handle: int, is_scan: bool) -> bool:
    if native.object_type(handle) == raw.FPDF_PAGEOBJ_IMAGE:
        return not is_scan
    is_filled = native.outputs(native.draw_mode, [handle], 2, "i4")[0, 0]
    is_opaque = native.outputs(native.fill_colour, [handle], 4, "u4")[0, 3] == 255
    return bool(is_filled and is_opaque and native.segment_count(handle) <= _SIMPLE_PATH)


def _in_whole_words(cut: Flags, centres: Floats, everything: Glyphs) -> Flags:
    """A word that a cell's edge only cuts short is kept whole, since part of a figure would be another figure."""
    if not cut.any():
        return cut
    others = _centres(everything)
    apart = np.abs(np.diff(others, axis=0, prepend=-1e9)).max(axis=1) > 1.3 * everything.sizes
    words = np.cumsum(everything.spaced | apart)
    keys, other_keys = centres @ [1, 1j], others @ [1, 1j]
    in_shown_word = np.isin(words, words[~np.isin(other_keys, keys[cut])])
    return cut & ~np.isin(keys, other_keys[in_shown_word])


def _centres(glyphs: Glyphs) -> Floats:
    return (glyphs.boxes[:, :2] + glyphs.boxes[:, 2:]) / 2


def _inside(points: Floats, boxes: Floats, margin: float = 0.0) -> Flags:
    """Return a row for each point, with a column for each box."""
    return np.asarray(((boxes[:, :2] - margin < points[:, None]) & (points[:, None] < boxes[:, 2:] + margin)).all(2))


def _around(boxes: Floats, page: pypdfium2.PdfPage) -> tuple[Floats, float]:
    """Return the part of the page that holds some boxes, and the pixels to the point at which to draw it."""
    sheet = np.array(page.get_bbox())
    low, high = np.clip(boxes[:, :2].min(axis=0) - 4, sheet[:2], sheet[2:] - 4), boxes[:, 2:].max(axis=0) + 4
    return np.hstack([low, np.clip(high, low + 4, sheet[2:])]), _PIXELS_ACROSS / max(*page.get_size(), 1.0)


def _drawn(page: pypdfium2.PdfPage, boxes: Floats) -> NDArray[np.int16]:
    """Return the part of the page around some boxes, in grey and unturned, with its first row at the top."""
    part, scale = _around(boxes, page)
    crop = np.floor(np.abs(part - page.get_bbox()) * scale) / scale
    bitmap = page.render(scale, -page.get_rotation() % 360, crop.tolist(), draw_annots=False, grayscale=True)
    return np.array(bitmap.to_numpy(), np.int16).reshape(bitmap.height, bitmap.width)


def _shows(boxes: Floats, changed: Flags, page: pypdfium2.PdfPage) -> Flags:
    """Return for each box whether a pixel changed in it, away from its sides, where its neighbours' ink may reach."""
    (left, _, _, top), scale = _around(boxes, page)
    x0, y0, x1, y1 = boxes.T
    inset = 0.2 * (x1 - x0)
    sides = np.column_stack([x0 + inset - left, top - y1, x1 - inset - left, top - y0])
    pixels = (sides * scale).round().clip(0).astype(int).tolist()
    return np.array([changed[y : down + 1, x : max(across, x + 1)].any() for x, y, across, down in pixels])
