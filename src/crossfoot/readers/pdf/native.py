"""PDFium's calls that are made for every character or object, with plain integers for handles and pointers.

pypdfium2's own bindings check and wrap each argument, which costs more than the calls themselves.
"""

import ctypes
from collections.abc import Callable, Sequence
from ctypes import c_double, c_int, c_size_t, c_uint, c_ulong, c_void_p
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2.raw as raw
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

_ROWS = 2048


def address(handle: Any) -> int:
    return ctypes.cast(handle, c_void_p).value or 0


def _bind(name: str, result: Any, *arguments: Any) -> Callable[..., Any]:
    # PYFUNCTYPE keeps the interpreter lock, which is quicker than giving it up for so short a call.
    return ctypes.PYFUNCTYPE(result, *arguments)(address(getattr(raw, name)))


def _bind_bare(name: str, result: Any) -> Callable[..., Any]:
    """Return a call that is a third quicker, as it converts nothing: a pointer must be given as a `c_void_p`."""
    call = _bind(name, result)
    call.argtypes = None  # type: ignore[attr-defined]
    return call


char_code = _bind("FPDFText_GetUnicode", c_uint, c_void_p, c_int)
char_box = _bind_bare("FPDFText_GetLooseCharBox", c_int)
char_matrix = _bind_bare("FPDFText_GetMatrix", c_int)
char_font_size = _bind("FPDFText_GetFontSize", c_double, c_void_p, c_int)
char_object = _bind_bare("FPDFText_GetTextObject", c_size_t)
char_is_hyphen = _bind("FPDFText_IsHyphen", c_int, c_void_p, c_int)
char_unmapped = _bind("FPDFText_HasUnicodeMapError", c_int, c_void_p, c_int)
text_font = _bind("FPDFTextObj_GetFont", c_size_t, c_void_p)
text_render_mode = _bind("FPDFTextObj_GetTextRenderMode", c_int, c_void_p)
font_name = _bind("FPDFFont_GetBaseFontName", c_size_t, c_void_p, c_void_p, c_size_t)
page_object_count = _bind("FPDFPage_CountObjects", c_int, c_void_p)
page_object = _bind_bare("FPDFPage_GetObject", c_size_t)
form_object_count = _bind("FPDFFormObj_CountObjects", c_int, c_void_p)
form_object = _bind("FPDFFormObj_GetObject", c_size_t, c_void_p, c_ulong)
object_type = _bind("FPDFPageObj_GetType", c_int, c_void_p)
object_matrix = _bind("FPDFPageObj_GetMatrix", c_int, c_void_p, c_void_p)
object_bounds = _bind("FPDFPageObj_GetBounds", c_int, *[c_void_p] * 5)
set_active = _bind("FPDFPageObj_SetIsActive", c_int, c_void_p, c_int)
object_clip = _bind("FPDFPageObj_GetClipPath", c_size_t, c_void_p)
clip_path_count = _bind("FPDFClipPath_CountPaths", c_int, c_void_p)
clip_segment_count = _bind("FPDFClipPath_CountPathSegments", c_int, c_void_p, c_int)
clip_segment = _bind("FPDFClipPath_GetPathSegment", c_size_t, c_void_p, c_int, c_int)
image_length = _bind("FPDFImageObj_GetImageDataRaw", c_ulong, c_void_p, c_void_p, c_ulong)
fill_colour = _bind("FPDFPageObj_GetFillColor", c_int, *[c_void_p] * 5)
draw_mode = _bind("FPDFPath_GetDrawMode", c_int, *[c_void_p] * 3)
segment_count = _bind("FPDFPath_CountSegments", c_int, c_void_p)
segment = _bind("FPDFPath_GetPathSegment", c_size_t, c_void_p, c_int)
segment_type = _bind("FPDFPathSegment_GetType", c_int, c_void_p)
segment_point = _bind("FPDFPathSegment_GetPoint", c_int, *[c_void_p] * 3)


def structs(call: Callable[..., Any], handle: int, indexes: Sequence[int], fields: int) -> Floats:
    """A row for each index, from a bare call that fills in a struct of floats."""
    scratch, pointers = _scratch(fields)
    out = np.empty((len(indexes), fields))
    for start in range(0, len(indexes), _ROWS):
        some = indexes[start : start + _ROWS]
        scratch[: len(some)] = 0
        list(map(call, repeat(c_void_p(handle)), some, pointers))
        out[start : start + len(some)] = scratch[: len(some)]
    out[~np.isfinite(out)] = 0
    return out


@cache
def _scratch(fields: int) -> tuple[NDArray[np.float32], list[c_void_p]]:
    """Return rows for PDFium to fill, and a pointer to each. Only one thread at a time uses PDFium."""
    rows = np.zeros((_ROWS, fields), np.float32)
    return rows, [c_void_p(rows.ctypes.data + 4 * fields * row) for row in range(_ROWS)]


def outputs(call: Callable[..., Any], handles: Sequence[int], fields: int, kind: str) -> NDArray[Any]:
    """A row for each handle, from a call that answers through several pointers to four-byte numbers."""
    out = np.zeros((len(handles), fields), kind)
    start = out.ctypes.data
    list(map(call, handles, *(range(start + 4 * i, start + out.nbytes, 4 * fields) for i in range(fields))))
    return out
