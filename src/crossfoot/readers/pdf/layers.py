"""Take out of a PDF the text of the layers that are switched off, which PDFium would read with the rest."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

import pikepdf

Item = Any  # pikepdf's objects are typed by their content

_SHOWS_TEXT = ("Tj", "TJ", "'", '"')
_MAX_DEPTH = 8


def without_hidden_layers(data: bytes) -> bytes:
    """Return the file as it is where every layer is on, or where it cannot be opened, which PDFium will report."""
    try:
        with pikepdf.open(BytesIO(data)) as pdf:
            if not (off := _switched_off(pdf.Root.get("/OCProperties", {}))):
                return data
            seen: set[tuple[int, int]] = set()
            for page in pdf.pages:
                if (content := _cleared(page.obj, page.obj.get("/Resources", {}), off, seen, 0)) is not None:
                    page.obj.Contents = pdf.make_stream(content)
            pdf.save(output := BytesIO())
            return output.getvalue()
    except (pikepdf.PdfError, pikepdf.PasswordError, AttributeError, LookupError, TypeError, ValueError):
        return data


def _switched_off(properties: Item) -> set[tuple[int, int]]:
    """Return the layers that are off when the file is opened."""
    usual = properties.get("/D", {})
    off = [*usual.get("/OFF", ()), *(properties.get("/OCGs", ()) if usual.get("/BaseState") == "/OFF" else ())]
    on = usual.get("/ON", ()) if usual.get("/BaseState") == "/OFF" else ()
    return {layer.objgen for layer in off if layer is not None} - {layer.objgen for layer in on if layer is not None}


def _is_hidden(condition: Item, off: set[tuple[int, int]]) -> bool:
    """Return whether content is hidden that belongs to a layer, or that depends on several."""
    if condition is None or "/OCGs" not in condition:
        return condition is not None and condition.objgen in off
    layers = condition.OCGs
    are_off = [layer.objgen in off for layer in ([layers] if isinstance(layers, pikepdf.Dictionary) else layers)]
    hidden = {"/AllOn": any(are_off), "/AnyOff": not any(are_off), "/AllOff": not all(are_off)}
    return bool(are_off) and hidden.get(str(condition.get("/P")), all(are_off))


def _cleared(owner: Item, resources: Item, off: set[tuple[int, int]], seen: set[Any], depth: int) -> bytes | None:
    """Return a page's or a form's content without its hidden text, or None where it has none. Clear its forms too."""
    for form in resources.get("/XObject", {}).values() if depth < _MAX_DEPTH else ():
        if form.get("/Subtype") == "/Form" and form.objgen not in seen:
            seen.add(form.objgen)
            if _is_hidden(form.get("/OC"), off):
                form.write(b"")
            elif (content := _cleared(form, form.get("/Resources", resources), off, seen, depth + 1)) is not None:
                form.write(content)
    hidden = {name for name, layer in resources.get("/Properties", {}).items() if _is_hidden(layer, off)}
    return pikepdf.unparse_content_stream(list(_shown(pikepdf.parse_content_stream(owner), hidden))) if hidden else None


def _shown(instructions: Item, hidden: set[str]) -> Iterator[Item]:
    marks: list[bool] = []  # for each stretch of marked content that is open, whether it is hidden
    for instruction in instructions:
        name, operands = str(instruction.operator), instruction.operands
        if name in ("BMC", "BDC"):
            marks.append(len(operands) == 2 and operands[0] == "/OC" and str(operands[1]) in hidden)
        elif name == "EMC" and marks:
            marks.pop()
        if not (any(marks) and name in (*_SHOWS_TEXT, "Do")):
            yield instruction
        elif name in ("'", '"'):
            yield [], pikepdf.Operator("T*")  # these also move to the next line
