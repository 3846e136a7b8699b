"""What a Word file holds besides its own text: pictures, charts, objects and whole documents."""

import email
import email.policy
from collections.abc import Iterator
from typing import Any

from crossfoot.readers import css
from crossfoot.readers.files import decode
from crossfoot.readers.html import items_of
from crossfoot.readers.pictures import is_large
from crossfoot.readers.raw import Inset, Item, Line
from crossfoot.readers.text import clean
from crossfoot.readers.word.runs import FALLBACK, Element, W
from crossfoot.readers.word.styles import number
from crossfoot.records.document import Run, Text, Unread, UnreadKind

Part = Any  # python-docx's, which has no complete types

RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_EMU = 12700  # to the point
_DRAWN = ("Visio", "PBrush", "Paint", "MSPhoto", "Photoshop", "CorelDRAW", "ChemDraw", "AutoCAD", "SmartDraw")


def insets_in(element: Element, part: Part, origin: Run) -> Iterator[Inset]:
    """Yield what a child of a run shows that may hold figures. An icon for an embedded file counts at any size."""
    if element.tag == f"{W}object":
        program = next((item.get("ProgID", "") for item in element.iter("{*}OLEObject")), "")
        if "Equation" in program or element.find(f"{W}control") is not None:
            return
        if not program.startswith(_DRAWN):
            kind = UnreadKind.CHART if "Chart" in program else UnreadKind.EMBEDDED
            yield Inset(Unread(kind, program, origin=origin))
            return
    for shown in _frames(element):
        yield from _pictures(shown, part, origin)


def _frames(element: Element) -> Iterator[Element]:
    """A text box is read as text, with whatever stands in it."""
    for child in element:
        tag = str(child.tag).rpartition("}")[2]
        if tag in ("inline", "anchor") or (tag == "shape" and child.find("{*}imagedata") is not None):
            yield child
        elif child.tag not in (FALLBACK, f"{W}txbxContent"):
            yield from _frames(child)


def _pictures(frame: Element, part: Part, origin: Run) -> Iterator[Inset]:
    width, height = _size(frame)
    name = next((clean(item.get("name", "")) for item in frame.iterchildren("{*}docPr")), "")
    boxed = {inner for box in frame.iter(f"{W}txbxContent") for inner in box.iter("{*}chart", "{*}blip")}
    for shown in frame.iter("{*}chart", "{*}blip", "{*}imagedata") if is_large(width, height) else ():
        if shown in boxed:
            continue
        if str(shown.tag).endswith("chart"):
            yield Inset(Unread(UnreadKind.CHART, name, origin=origin))
        else:
            image = related(part, shown.get(f"{RELATION}embed") or shown.get(f"{RELATION}id"))
            yield Inset(Unread(UnreadKind.PICTURE, name, origin=origin), image.blob if image else b"", width)


def _size(frame: Element) -> tuple[float, float]:
    if (extent := frame.find("{*}extent")) is not None:
        return number(extent.get("cx")) / _EMU, number(extent.get("cy")) / _EMU
    box = css.parse(frame.get("style", "")).box
    return box.width or 0.0, box.height or 0.0


def related(part: Part, name: str | None) -> Part | None:
    """Return the part of the package that a reference names. A link to anything outside is never followed."""
    relation = part.rels.get(name)
    return None if relation is None or relation.is_external else relation.target_part


def chunk_items(chunk: Part) -> list[Item] | None:
    """Return the content of an embedded web page or text, which Word shows in its place. None for any other kind."""
    kind = chunk.content_type.partition(";")[0]
    if kind in ("message/rfc822", "multipart/related"):
        pages = email.message_from_bytes(chunk.blob, policy=email.policy.default).walk()
        page = next((page.get_payload(decode=True) for page in pages if page.get_content_type() == "text/html"), None)
        return items_of(decode(page)) if isinstance(page, bytes) else None
    if kind in ("text/html", "application/xhtml+xml"):
        return items_of(decode(chunk.blob))
    if kind == "text/plain":
        return [Line(Text(words)) for line in decode(chunk.blob).splitlines() if (words := clean(line))]
    return None
