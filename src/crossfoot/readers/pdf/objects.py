"""The objects that a page draws, as arrays: its own, and those of each form that it places."""

from collections.abc import Iterator
from ctypes import c_void_p
from itertools import repeat
from typing import NamedTuple

import numpy as np
import pypdfium2.raw as raw

from crossfoot.readers.pdf import native
from crossfoot.readers.pdf.native import Floats, Integers

_MAX_FORM_DEPTH = 8
_MAX_CLIP_SEGMENTS = 200
UNCLIPPED = np.array([-1e9, -1e9, 1e9, 1e9])


class Group(NamedTuple):
    """The objects of the page itself, or of one form."""

    handles: Integers
    kinds: Integers
    order: Floats  # rises with the order of painting, over all the page
    matrix: Floats  # leads to the page's space
    clip: Floats  # the box on the page outside which nothing of the form shows

    def bounds(self, handles: Integers) -> Floats:
        """Return rows of left, bottom, right and top on the page."""
        return moved(native.outputs(native.object_bounds, handles.tolist(), 4, "f4").astype(float), self.matrix)

    def clip_of(self, handle: int) -> Floats:
        """Return a box on the page outside which nothing of an object shows."""
        box, clip = self.clip, native.object_clip(handle)
        for path in range(native.clip_path_count(clip)):
            count = native.clip_segment_count(clip, path)
            if 0 < count <= _MAX_CLIP_SEGMENTS:
                segments = list(map(native.clip_segment, repeat(clip), repeat(path), range(count)))
                points = native.outputs(native.segment_point, segments, 2, "f4") @ self.matrix[:2, :2]
                points += self.matrix[2, :2]
                box = np.hstack([np.maximum(box[:2], points.min(axis=0)), np.minimum(box[2:], points.max(axis=0))])
        return box


def groups_of(page: raw.FPDF_PAGE) -> list[Group]:
    handle = native.address(page)
    objects = list(map(native.page_object, repeat(c_void_p(handle)), range(native.page_object_count(handle))))
    return list(_groups(objects, np.eye(3), UNCLIPPED, (0.0, 1.0), 0))


def _groups(objects: list[int], matrix: Floats, clip: Floats, turn: tuple[float, float], depth: int) -> Iterator[Group]:
    """`turn` is the stretch of the order of painting that these objects share."""
    step = (turn[1] - turn[0]) / (len(objects) + 1)
    kinds = np.fromiter(map(native.object_type, objects), np.int64)
    group = Group(np.array(objects, np.int64), kinds, turn[0] + step * np.arange(len(objects)), matrix, clip)
    yield group
    for index in np.flatnonzero(kinds == raw.FPDF_PAGEOBJ_FORM).tolist() if depth < _MAX_FORM_DEPTH else ():
        form, start = objects[index], float(group.order[index])
        inner = list(map(native.form_object, repeat(form), range(native.form_object_count(form))))
        yield from _groups(inner, matrix_of(form) @ matrix, group.clip_of(form), (start, start + step), depth + 1)


def matrix_of(handle: int) -> Floats:
    values = np.zeros((3, 2), np.float32)
    native.object_matrix(handle, values.ctypes.data)
    return np.column_stack([values, [0.0, 0.0, 1.0]])


def moved(shapes: Floats, matrix: Floats) -> Floats:
    """Return rows that begin with a box, with each box moved by the matrix."""
    one, other = shapes[:, 0:2] @ matrix[:2, :2] + matrix[2, :2], shapes[:, 2:4] @ matrix[:2, :2] + matrix[2, :2]
    return np.hstack([np.minimum(one, other), np.maximum(one, other), shapes[:, 4:]])
