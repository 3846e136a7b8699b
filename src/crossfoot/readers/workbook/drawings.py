"""What floats over the cells of an .xlsx sheet: pictures, text boxes and embedded files.

A chart is passed over, because it only draws cells that are read.
"""

import posixpath
from collections.abc import Iterator
from zipfile import ZipFile

from lxml import etree
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils.cell import get_column_letter

from crossfoot.readers.workbook.sheets import Drawn, span_in_points
from crossfoot.records.document import UnreadKind

_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_EMU = 12700  # to the point
_PARSER = etree.XMLParser(resolve_entities=False, no_network=True)


class Drawings:
    """Reads each part of the package once, however many refer to it, so that a small file stays small."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._names = set(archive.namelist())
        self._seen: set[str] = set()
        self._images: dict[str, bytes] = {}

    def on(self, sheet: str) -> Iterator[Drawn]:
        """Yield what is drawn on the sheet whose part has this name."""
        for kind, part in self._related(sheet).values():
            if kind in ("oleObject", "package"):
                yield Drawn("A1", UnreadKind.EMBEDDED, posixpath.basename(part))
            elif kind == "drawing" and part not in self._seen:
                self._seen.add(part)
                yield from self._in_drawing(part)

    def _related(self, part: str) -> dict[str, tuple[str, str]]:
        """Return the kind and the name of each part that this one refers to. A link to outside is never followed."""
        relations = get_dependents(self._archive, path) if (path := get_rels_path(part)) in self._names else ()
        return {r.Id: (r.Type.rpartition("/")[2], r.target) for r in relations if r.target in self._names}

    def _in_drawing(self, part: str) -> Iterator[Drawn]:
        related = self._related(part)
        root = etree.fromstring(self._archive.read(part), _PARSER)
        etree.strip_elements(root, "{*}Fallback")
        for anchor in root.iter("{*}twoCellAnchor", "{*}oneCellAnchor", "{*}absoluteAnchor"):
            row, column = _corner(anchor, "from")
            corner = f"{get_column_letter(column + 1)}{row + 1}"
            for shape in anchor.iter("{*}pic", "{*}sp"):
                said = shape.find("*/{*}cNvPr")
                if said is None or said.get("hidden") in ("1", "true"):
                    continue
                if (picture := shape.find("{*}blipFill/{*}blip")) is None:
                    yield Drawn(corner, paragraphs=tuple(map(_words, shape.iterfind("{*}txBody/{*}p"))))
                else:
                    _, name = related.get(picture.get(f"{_RELATION}embed", ""), ("", ""))
                    size = _size(anchor, shape)
                    yield Drawn(corner, UnreadKind.PICTURE, said.get("name", ""), self._image(name), size)

    def _image(self, name: str) -> bytes:
        if name and name not in self._images:
            self._images[name] = self._archive.read(name)
        return self._images.get(name, b"")


def _corner(anchor: etree._Element, which: str) -> tuple[int, int]:
    row, column = (max(0, int(anchor.findtext(f"{{*}}{which}/{{*}}{tag}") or 0)) for tag in ("row", "col"))
    return row, column


def _size(anchor: etree._Element, shape: etree._Element) -> tuple[float, float]:
    """Some programs give only the cells that a picture covers."""
    for extent in (*anchor.iterfind("{*}ext"), *shape.iterfind("{*}spPr/{*}xfrm/{*}ext")):
        if width := int(extent.get("cx", 0)):
            return width / _EMU, int(extent.get("cy", 0)) / _EMU
    return span_in_points(*_corner(anchor, "from"), *_corner(anchor, "to"))


def _words(paragraph: etree._Element) -> str:
    return "".join(run.findtext("{*}t", " ") for run in paragraph.iterchildren("{*}r", "{*}fld", "{*}br"))
