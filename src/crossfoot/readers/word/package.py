"""WPS and others leave references to parts that do not exist, such as `../NULL`. Word ignores them."""

import io
import posixpath
import zipfile

from docx.opc.oxml import serialize_part_xml
from docx.oxml.parser import parse_xml


def without_dangling_references(data: bytes) -> bytes:
    """They are marked as external, which nothing follows, so that the text may still refer to them."""
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        names = set(source.namelist())
        mended = {name: part for name in names if name.endswith(".rels") and (part := _mended(source, name, names))}
        if not mended:
            return data
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w") as target:
            for name in sorted(names):
                target.writestr(name, mended.get(name) or source.read(name))
    return output.getvalue()


def _mended(source: zipfile.ZipFile, name: str, names: set[str]) -> bytes | None:
    root = parse_xml(source.read(name))
    folder = posixpath.dirname(posixpath.dirname(name))
    inner = (relation for relation in root.iterchildren("{*}Relationship") if relation.get("TargetMode") != "External")
    dangling = [
        r for r in inner if posixpath.normpath(posixpath.join("/", folder, r.get("Target", "")))[1:] not in names
    ]
    for relation in dangling:
        relation.set("TargetMode", "External")
    return serialize_part_xml(root) if dangling else None
