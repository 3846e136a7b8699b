"""Refuse a PDF whose streams unpack past the limits. PDFium would hold a gigabyte of each before giving up."""

import re
import zlib
from base64 import a85decode
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO

from crossfoot.readers import limits

_STREAM = re.compile(rb"stream(?<!endstream)\r?\n")
_FILTER = re.compile(rb"/(Fl|A85|ASCII85)(?:ateDecode|Decode)?\b")
_NEVER_PARSED = re.compile(rb"/Subtype\s*/Image\b|/Type\s*/EmbeddedFile\b")
_DICTIONARY = 4096  # bytes before a stream in which its filters are sought


def require_streams_within_limits(data: bytes) -> None:
    total = 0
    for dictionary, packed in _decrypted(data) if b"/Encrypt" in data else _streams(data):
        if not _NEVER_PARSED.search(dictionary):
            total += _unpacked_size(packed, _FILTER.findall(dictionary))
            limits.require_size(total, limits.UNPACKED_BYTES, "the unpacked file")


def may_have_layers(data: bytes) -> bool:
    """Return False, quickly, for nearly every file. The list of layers may be packed in with other objects."""
    if b"/OCProperties" in data or b"/Encrypt" in data:
        return True
    for dictionary, packed in _streams(data) if b"/ObjStm" in data else ():
        with suppress(zlib.error):
            objects = zlib.decompressobj().decompress(packed, limits.STREAM_BYTES) if b"/ObjStm" in dictionary else b""
            if b"/OCProperties" in objects:
                return True
    return False


def _streams(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    end = 0
    while start := _STREAM.search(data, end):
        dictionary = data[max(end, start.start() - _DICTIONARY) : start.start()].rpartition(b" obj")[2]
        end = data.find(b"endstream", start.end()) % (len(data) + 1)
        yield dictionary, data[start.end() : end]


def _decrypted(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    import pikepdf  # slow to load, and few files are encrypted

    # What is wrong with a file that cannot be opened is for PDFium to say.
    with suppress(pikepdf.PdfError, pikepdf.PasswordError), pikepdf.open(BytesIO(data)) as pdf:
        for item in pdf.objects:
            if isinstance(item, pikepdf.Stream):
                yield item.stream_dict.unparse(), item.read_raw_bytes()


def _unpacked_size(packed: bytes, filters: list[bytes]) -> int:
    with suppress(zlib.error, ValueError):
        for name in filters:
            if name == b"Fl":
                packed = zlib.decompressobj().decompress(packed, limits.STREAM_BYTES + 1)
            elif len(packed) > limits.STREAM_BYTES // 1000:  # slow to decode, and less cannot unpack to the limit
                packed = a85decode(packed.partition(b"~")[0])
            limits.require_size(len(packed), limits.STREAM_BYTES, "the unpacked content of a page or font")
    return len(packed)
