"""A page's rules, shaded bands and images, from its path and image objects."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, repeat

import numpy as np
import pypdfium2.raw as raw

from crossfoot.readers.pdf import native
from crossfoot.readers.pdf.glyphs import turned
from crossfoot.readers.pdf.native import Flags, Floats
from crossfoot.readers.pdf.objects import Group, matrix_of, moved
from crossfoot.readers.pdf.page import Drawing, Frame, Pasted, Rule
from crossfoot.readers.pictures import is_large
from crossfoot.records.document import Box

_THIN = 3.2  # points; a stroked line's bounds are wider than its ink
_NARROW = 100  # points
_MAX_IMAGES = 2000
_MAX_SEGMENTS = 6000
_STROKED = -1  # in place of a fill colour
_WHITE = 0xFFFFFF


@dataclass
class Marks:
    """Each row begins with left, bottom, right and top on the page."""

    shapes: list[Floats] = field(default_factory=list)  # and fill colour
    areas: list[Floats] = field(default_factory=list)  # and order of painting, of all that is thick enough to hide text
    area_handles: list[int] = field(default_factory=list)
    images: list[list[float]] = field(default_factory=list)  # and length in bytes
    image_area: float = 0.0
    curves: int = 0


def read_marks(groups: list[Group]) -> Marks:
    marks = Marks()
    for group in groups:
        if len(paths := np.flatnonzero(group.kinds == raw.FPDF_PAGEOBJ_PATH)):
            bounds = native.outputs(native.object_bounds, group.handles[paths].tolist(), 4, "f4").astype(float)
            marks.shapes.append(moved(_path_shapes(group.handles[paths].tolist(), bounds, marks), group.matrix))
            _note_areas(group, paths, moved(bounds, group.matrix), marks)
        if len(images := np.flatnonzero(group.kinds == raw.FPDF_PAGEOBJ_IMAGE)):
            boxes = group.bounds(group.handles[images])
            sides = boxes[:, 2:] - boxes[:, :2]
            marks.images += _shown_images(group, group.handles[images], boxes)
            marks.image_area += float(sides.prod(axis=1).sum())
            lines = boxes[sides.min(axis=1) <= _THIN]  # some printer drivers draw rules as images
            marks.shapes.append(np.column_stack([lines, np.full(len(lines), _STROKED)]))
            _note_areas(group, images, boxes, marks)
    return marks


def _shown_images(group: Group, handles: native.Integers, boxes: Floats) -> Iterator[list[float]]:
    """Yield the part of each image that is not cropped away, unless it is too small to be a strip of a picture."""
    wide = (boxes[:, 2:] - boxes[:, :2]).max(axis=1) > _NARROW
    for handle, box in zip(handles[wide][:_MAX_IMAGES].tolist(), boxes[wide], strict=False):
        clip = group.clip_of(handle)
        yield [*np.maximum(box[:2], clip[:2]), *np.minimum(box[2:], clip[2:]), native.image_length(handle, None, 0)]


def _note_areas(group: Group, indexes: native.Integers, boxes: Floats, marks: Marks) -> None:
    if (large := (boxes[:, 2:] - boxes[:, :2]).min(axis=1) > _THIN).any():
        marks.areas.append(np.column_stack([boxes[large], group.order[indexes[large]]]))
        marks.area_handles += group.handles[indexes[large]].tolist()


def _path_shapes(paths: list[int], bounds: Floats, marks: Marks) -> Floats:
    sides = bounds[:, 2:] - bounds[:, :2]
    large = np.flatnonzero(sides.min(axis=1) > _THIN)
    if not len(large):
        return np.column_stack([bounds, np.full(len(paths), _STROKED)])
    # Colour matters only beside shading. The specks at the corners of cells are not worth asking about.
    asked = np.flatnonzero(sides.max(axis=1) > 1)
    handles = np.array(paths, np.int64)
    colours = np.full(len(paths), _STROKED)
    fills = native.outputs(native.fill_colour, handles[asked].tolist(), 4, "u4").astype(np.int64)
    stroked = native.outputs(native.draw_mode, handles[asked].tolist(), 2, "i4")[:, 1] != 0
    colours[asked] = np.where(stroked, _STROKED, np.where(fills[:, 3], fills[:, :3] @ [65536, 256, 1], _WHITE))
    counts = np.fromiter(map(native.segment_count, handles[large].tolist()), np.int64)
    plain = np.ones(len(paths), bool)
    plain[large[(counts > 5) | (colours[large] == _STROKED)]] = False
    shapes = [np.column_stack([bounds, colours])[plain]]
    for i in np.flatnonzero(~plain).tolist():
        if pieces := list(_pieces(paths[i], int(colours[i]), marks)):
            shapes.append(moved(np.array(pieces), matrix_of(paths[i])))
    return np.vstack(shapes)


def _pieces(path: int, colour: int, marks: Marks) -> Iterator[tuple[float, ...]]:
    """The straight sides of a stroked path, or the rectangles of a filled one: a whole grid may be one path."""
    count = native.segment_count(path)
    segments = list(map(native.segment, repeat(path), range(min(count, _MAX_SEGMENTS))))
    if raw.FPDF_SEGMENT_BEZIERTO in map(native.segment_type, segments[:12]):
        marks.curves += count
        return
    kinds = list(map(native.segment_type, segments))
    points = native.outputs(native.segment_point, segments, 2, "f4").tolist()
    starts = [i for i, kind in enumerate(kinds) if kind == raw.FPDF_SEGMENT_MOVETO]
    for start, end in pairwise([*starts, len(points)]):
        if raw.FPDF_SEGMENT_BEZIERTO in kinds[start:end]:
            marks.curves += end - start
        elif colour == _STROKED:
            yield from ((*one, *other, colour) for one, other in pairwise(points[start:end]))
        elif end - start <= 7:
            xs, ys = zip(*points[start:end], strict=True)
            yield min(xs), min(ys), max(xs), max(ys), colour


def make_drawing(marks: Marks, frame: Frame) -> Drawing:
    if not marks.shapes:
        return Drawing([], [], [])
    shapes = np.vstack(marks.shapes)
    # What reaches pages away is left over from printing one long web page, and is clipped out of sight.
    shapes = shapes[(np.abs(shapes[:, 2:4] - shapes[:, :2]) < 3 * max(frame.width, frame.height)).all(axis=1)]
    left, top, right, bottom = turned(shapes[:, :4], frame).T
    colours, width, height = shapes[:, 4].astype(np.int64), right - left, bottom - top
    thin = np.minimum(width, height) <= _THIN
    shaded = ~thin & (colours != _STROKED)
    # Word pads a shaded cell with slivers of the shade, which are no rules.
    lines = thin & ~(np.isin(colours, colours[shaded]) & _light(colours))
    across, down = lines & (height <= _THIN) & (width > 0.8 * height), lines & (width <= _THIN) & (height > 0.8 * width)
    bands = shaded & (colours != _WHITE)
    return Drawing(
        _merged((top + bottom)[across] / 2, left[across], right[across]),
        _merged((left + right)[down] / 2, top[down], bottom[down]),
        _merged(np.concatenate([top[bands], bottom[bands]]), np.tile(left[bands], 2), np.tile(right[bands], 2)),
    )


def _light(colours: native.Integers) -> Flags:
    return np.asarray((colours != _STROKED) & ((colours >> 16) + (colours >> 8 & 255) + (colours & 255) > 400))


def _merged(at: Floats, starts: Floats, ends: Floats) -> list[Rule]:
    """Dashes, and the borders of neighbouring cells, as whole rules, in order of `at`."""
    if not len(at):
        return []
    order = np.argsort(at)
    levels = np.empty(len(at))
    levels[order] = np.cumsum(np.diff(at[order], prepend=-1e9) > 1.0)
    order = np.lexsort((starts, levels))
    at, starts, ends, apart = at[order], starts[order], ends[order], levels[order] * 1e5
    reach = np.maximum.accumulate(ends + apart)
    firsts = np.flatnonzero(np.concatenate([[True], (starts + apart)[1:] > reach[:-1] + 2.2]))
    rules = zip(at[firsts].tolist(), starts[firsts].tolist(), np.maximum.reduceat(ends, firsts).tolist(), strict=True)
    return sorted(Rule(*rule) for rule in rules if rule[2] - rule[1] > 5)


def find_pictures(marks: Marks, frame: Frame) -> tuple[Pasted, ...]:
    """Return the large pictures of a page. Printer drivers cut one into strips, which are put together again."""
    whole: list[list[float]] = []
    for left, bottom, right, top, length in sorted(marks.images, key=lambda image: (round(image[0] / 3), image[1])):
        last = whole[-1] if whole else None
        if last and abs(last[0] - left) < 3 and abs(last[2] - right) < 3 and bottom < last[3] + 1.5:
            last[3:] = max(last[3], top), last[4] + length
        else:
            whole.append([left, bottom, right, top, length])
    found = []
    for left, bottom, right, top, length in whole:
        sides = max(left, frame.left), max(bottom, frame.bottom), min(right, frame.right), min(top, frame.top)
        width, height = sides[2] - sides[0], sides[3] - sides[1]
        if is_large(max(width, height), min(width, height)):
            found.append(Pasted(Box(frame.page, *map(float, sides)), (*map(round, sides), int(length))))
    return tuple(picture for picture in found if not any(_is_within(picture.box, other.box) for other in found))


def _is_within(box: Box, other: Box) -> bool:
    inside = other.left <= box.left and other.bottom <= box.bottom and box.right <= other.right and box.top <= other.top
    return inside and box != other
