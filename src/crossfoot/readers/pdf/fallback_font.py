"""A font in which every character is a box, for reading the text of Chinese fonts that a file does not hold.

PDFium leaves text whose glyphs have no outline out of a page's text. A machine may have no Chinese font, or offer one
that lacks some characters, as Windows does, and either would lose digits and units in silence.
"""

import ctypes
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import pypdfium2
import pypdfium2.raw as raw

_NAME = b"CrossfootBoxes\0"
_HANDLE = 1  # no real font has this address
_CHARSETS = {
    raw.FXFONT_GB2312_CHARSET,
    raw.FXFONT_CHINESEBIG5_CHARSET,
    raw.FXFONT_SHIFTJIS_CHARSET,
    raw.FXFONT_HANGEUL_CHARSET,
}


@cache
def box_font() -> bytes:
    """Return a TrueType file with a wide box for Chinese characters and a narrow one for all others.

    PDFium stretches a character's edges to its outline, so the narrow box fits even a comma.
    """
    bounds = (100, 0, 900, 800)
    wide, narrow = (
        struct.pack(">5h2H4B8h", 1, left, 0, right, 800, 3, 0, 1, 1, 1, 1, left, 0, right - left, 0, 0, 800, 0, -800)
        for left, right in ((100, 900), (60, 200))
    )
    tables = {
        b"cmap": struct.pack(">4HI2H9I", 0, 1, 3, 10, 12, 13, 0, 40, 0, 2, 0x20, 0x2E7F, 2, 0x2E80, 0x10FFFF, 1),
        b"glyf": narrow + wide + narrow,
        b"head": struct.pack(">4I2H2q4h2H3h", 0x10000, 0, 0, 0x5F0F3CF5, 0, 1000, 0, 0, *bounds, 0, 8, 2, 0, 0),
        b"hhea": struct.pack(">I15hH", 0x10000, 880, -120, 0, 1000, 60, 100, 900, 1, *[0] * 7, 3),
        b"hmtx": struct.pack(">6h", 500, 60, 1000, 100, 500, 60),
        b"loca": struct.pack(">4H", *(count * len(wide) // 2 for count in range(4))),
        b"maxp": struct.pack(">I14H", 0x10000, 3, 4, 1, 0, 0, 2, *[0] * 8),
    }
    directory, body = struct.pack(">I4H", 0x10000, len(tables), 64, 2, 48), b""
    for tag, table in tables.items():
        directory += struct.pack(">4s3I", tag, 0, 12 + 16 * len(tables) + len(body), len(table))
        body += table + bytes(-len(table) % 4)
    return directory + body


def _hand_over(data: bytes, buffer: Any, size: int) -> int:
    if buffer and size >= len(data):
        ctypes.memmove(buffer, data, len(data))
    return len(data)


class _Fonts(pypdfium2.PdfSysfontBase):  # type: ignore[misc]
    """Pages that are drawn get the machine's fonts first, so that they look as they would without us."""

    boxes_only = False

    def MapFont(self, this: Any, weight: int, italic: int, charset: int, *rest: Any) -> Any:
        if self.boxes_only and charset in _CHARSETS:
            return _HANDLE
        font = super().MapFont(this, weight, italic, charset, *rest)
        return _HANDLE if not font and charset in _CHARSETS else font

    def GetFontData(self, this: Any, font: int, table: int, buffer: Any, size: int) -> Any:
        if font != _HANDLE:
            return super().GetFontData(this, font, table, buffer, size)
        return 0 if table else _hand_over(box_font(), buffer, size)

    def GetFaceName(self, this: Any, font: int, buffer: Any, size: int) -> Any:
        return _hand_over(_NAME, buffer, size) if font == _HANDLE else super().GetFaceName(this, font, buffer, size)

    def GetFontCharset(self, this: Any, font: int) -> Any:
        return raw.FXFONT_GB2312_CHARSET if font == _HANDLE else super().GetFontCharset(this, font)

    def DeleteFont(self, this: Any, font: int) -> None:
        if font != _HANDLE:
            super().DeleteFont(this, font)


@cache
def install_fallback_font() -> None:
    _Fonts(pypdfium2.PdfSysfontBase.SINGLETON).setup()


@contextmanager
def for_reading() -> Iterator[None]:
    """Give boxes to the pages that are loaded meanwhile, so that their text is the same on every machine."""
    _Fonts.boxes_only = True
    try:
        yield
    finally:
        _Fonts.boxes_only = False
