"""Load a file's bytes, and say plainly when they are not what its ending promises."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from pathlib import Path

from crossfoot.errors import CrossfootError
from crossfoot.readers import limits

KINDS = {
    ".pdf": "pdf",
    ".docx": "word",
    ".pptx": "slides",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".md": "markdown",
    ".markdown": "markdown",
    ".txt": "text",
    ".csv": "csv",
    ".tsv": "csv",
    ".xlsx": "xlsx",
    ".xlsm": "xlsx",
    ".xls": "xls",
}
_SAVE_AS = {
    **dict.fromkeys((".doc", ".wps", ".rtf", ".odt"), ".docx"),
    **dict.fromkeys((".ods", ".et"), ".xlsx"),
    **dict.fromkeys((".ppt", ".pps", ".ppsx", ".pptm", ".dps", ".odp", ".key"), ".pptx"),
}
_FOLDERS = {"word": "word", "ppt": "slides", "xl": "xlsx"}
_NAMES = {
    "pdf": "a PDF",
    "word": "a Word file",
    "slides": "a PowerPoint file",
    "xlsx": "an Excel workbook",
    "xls": "an Excel 97-2003 workbook",
}
ADVICE = {
    **{
        kind: f"it is really {_NAMES[kind]}; rename it to end in {end}"
        for end, kind in reversed(KINDS.items())
        if kind in _NAMES
    },
    "html": "it is really a web page; rename it to end in .html, or download the filing again",
    "doc": "it is really an old Word file (.doc or .rtf); open it in Word and save it as .docx",
    "ppt": "it is really an old PowerPoint file (.ppt); open it in PowerPoint and save it as .pptx",
    "encrypted": "the file is protected by a password; open it, remove the password and save it again",
    "broken": "the file is damaged or cut short; download or save it again",
    "strict": "it was saved as Strict Open XML; open it and save it as an ordinary .docx or .xlsx",
    "archive": "it is really a zip archive; unpack it and check the filing inside",
}
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp950", "big5hkscs", "cp1252"]  # Big5 of Windows, and of Hong Kong
_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def load(path: Path) -> tuple[str, bytes]:
    """The kind of file that the ending names, and its bytes."""
    size, kind = _size(path), _kind_named(path.suffix.lower())
    limits.require_size(size, limits.FILE_BYTES if kind in _NAMES else limits.TEXT_BYTES, "the file")
    data = _bytes(path)
    _require_kind(kind, _kind_found(data))
    return kind, data


def text_bytes(path: Path) -> bytes:
    """The bytes of a text file, whatever its ending. A failure begins with the file's name."""
    try:
        limits.require_size(_size(path), limits.TEXT_BYTES, "the file")
        data = _bytes(path)
        _require_kind("text", _kind_found(data))
    except CrossfootError as error:
        raise CrossfootError(f"{path.name or path}: {error}") from error
    return data


def _size(path: Path) -> int:
    with _opening():
        if path.is_dir():
            raise CrossfootError("this is a folder; name one file in it")
        return path.stat().st_size


def _bytes(path: Path) -> bytes:
    if not path.is_file():
        raise CrossfootError("this is not an ordinary file; save it to disk first")
    with _opening():
        data = path.read_bytes()
    if not data:
        raise CrossfootError("the file is empty; download or save it again")
    return data


@contextmanager
def _opening() -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise CrossfootError("no such file; check the name and the folder") from None
    except OSError as error:
        raise CrossfootError(f"the file cannot be opened ({error.strerror}); check that you may read it") from None


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # In shorter samples, a Windows apostrophe and the letter after it can pass for one Chinese character.
    # Tables are full of signs, which the usual threshold takes for noise. A page's own `charset` is often wrong.
    matches = from_bytes(data, chunk_size=4096, threshold=1.0, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    # Bytes are not valid UTF-8 by chance, though `â‚¬` may score better than `€`.
    best = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if best is None:
        raise CrossfootError("the file is not text in UTF-8, UTF-16, GB18030, Big5 or Windows-1252; save it as UTF-8")
    return str(best)


def _kind_named(ending: str) -> str:
    if ending in _SAVE_AS:
        raise CrossfootError(f"{ending} files cannot be read; open it and save it as {_SAVE_AS[ending]}")
    if ending not in KINDS:
        raise CrossfootError(f"this kind of file cannot be read; give one that ends in {', '.join(KINDS)}")
    return KINDS[ending]


def _require_kind(named: str, found: str | None) -> None:
    is_text = named not in _NAMES
    if found == named or (is_text and found is None) or (named, found) == ("markdown", "html"):
        return
    if found is None:
        raise CrossfootError(f"the file is not {_NAMES[named]}, or is damaged; download or save it again")
    raise CrossfootError(ADVICE[found])


def _kind_found(data: bytes) -> str | None:
    if data.startswith(_ZIP):
        return _kind_of_archive(data)
    if data.startswith(_COMPOUND):
        streams = {
            "EncryptedPackage": "encrypted",
            "PowerPoint Document": "ppt",
            "WordDocument": "doc",
            "Workbook": "xls",
            "Book": "xls",
        }
        return next((kind for name, kind in streams.items() if f"{name}\0".encode("utf-16-le") in data), "broken")
    if data.startswith(b"{\\rtf"):
        return "doc"
    head = data[:1024].lower()
    if b"<html" in head or b"<!doctype html" in head:
        return "html"
    return "pdf" if b"%pdf-" in head else None


def _kind_of_archive(data: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            folders = {member.filename.partition("/")[0] for member in members}
            if folders.isdisjoint(_FOLDERS):
                return "archive"
            if any(member.flag_bits & 1 for member in members):
                return "encrypted"
            limits.require_size(sum(m.file_size for m in members), limits.UNPACKED_BYTES, "the unpacked file")
            markup = [member for member in members if member.filename.lower().endswith((".xml", ".rels"))]
            limits.require_size(sum(m.file_size for m in markup), limits.TEXT_BYTES, "the unpacked text")
            tags = {member: sum(chunk.count(b"<") for chunk in _unpacked(archive, member)) for member in members}
            limits.require(sum(tags[member] for member in markup), limits.TAGS, "the number of tags")
            if "_rels/.rels" in archive.namelist() and b"purl.oclc.org/ooxml" in archive.read("_rels/.rels"):
                return "strict"
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        return "broken"
    return next(kind for folder, kind in _FOLDERS.items() if folder in folders)


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """The limits rest on the size that a part declares, so ask for one byte more, a little at a time."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    longer, size = copy(member), 0
    longer.file_size += 1
    with archive.open(longer) as part:
        while chunk := part.read(limits.MEGABYTE):
            size += len(chunk)
            yield chunk
    if size != member.file_size:
        raise zipfile.BadZipFile
