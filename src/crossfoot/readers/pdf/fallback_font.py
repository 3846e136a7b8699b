"""A font in which every character is a box, for Chinese fonts that neither the file nor the machine holds.

PDFium leaves text whose glyphs have no outline out of a page's text, so without this a machine with no Chinese font
would lose characters, the units among them, in silence.
"""

import ctypes
import struct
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
    """A TrueType file with one glyph after .notdef, to which every code point maps."""
    bounds = (100, 0, 900, 800)
    box = struct.pack(">5h2H4B8h", 1, *bounds, 3, 0, 1, 1, 1, 1, 100, 0, 800, 0, 0, 800, 0, -800)
    tables = {
        b"cmap": struct.pack(">4HI2H6I", 0, 1, 3, 10, 12, 13, 0, 28, 0, 1, 0x20, 0x10FFFF, 1),
        b"glyf": box * 2,
        b"head": struct.pack(">4I2H2q4h2H3h", 0x10000, 0, 0, 0x5F0F3CF5, 0, 1000, 0, 0, *bounds, 0, 8, 2, 0, 0),
        b"hhea": struct.pack(">I15hH", 0x10000, 880, -120, 0, 1000, 100, 100, 900, 1, *[0] * 7, 2),
        b"hmtx": struct.pack(">4h", 1000, 100, 1000, 100),
        b"loca": struct.pack(">3H", 0, len(box) // 2, len(box)),
        b"maxp": struct.pack(">I14H", 0x10000, 2, 4, 1, 0, 0, 2, *[0] * 8),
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
    """The machine's fonts first, so that pages drawn in this process look as they would without us."""

    def MapFont(self, this: Any, weight: int, italic: int, charset: int, *rest: Any) -> Any:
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
