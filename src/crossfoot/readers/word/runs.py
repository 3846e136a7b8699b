"""How a `Run` counts paragraphs and characters, for the reader and for whatever marks the file up afterwards."""

import re
from collections.abc import Iterator
from copy import deepcopy
from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
FALLBACK = f"{COMPATIBILITY}Fallback"  # the same content again, for older programs
_NOT_TEXT = {FALLBACK, f"{W}del", f"{W}moveFrom", f"{W}pPr", f"{W}sdtPr"}
_PRINTED = {f"{W}tab": "\t", f"{W}ptab": "\t", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
# The Symbol font has digits and signs where ASCII has them, moved into the private area.
_SYMBOLS = {0xF000 + ord(sign): sign for sign in "%()+,-.0123456789"} | {0xF0BE: "—"}
_DINGBATS = re.compile("wingdings|webdings|dingbats|sorts|marlett", re.IGNORECASE)
MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
EQUATION = f"{MATH}oMath"
_R, _T, _SYMBOL = f"{W}r", f"{W}t", f"{W}sym"


def paragraphs(root: Element) -> list[Element]:
    """Every paragraph of a part, wherever it stands. `Run.paragraph` is an index into this list."""
    return list(root.iter(f"{W}p"))


def runs(parent: Element) -> Iterator[Element]:
    """A paragraph's runs, inside links, controls and insertions too, but not those deleted or in a text box.

    An equation counts as one run, none of whose children print.
    """
    for child in parent:
        if (tag := child.tag) in (_R, EQUATION):
            yield child
        elif tag not in _NOT_TEXT:
            yield from runs(child)


def printed(element: Element) -> str:
    """The characters that a child of a run stands for."""
    if (tag := element.tag) == _T:
        return (element.text or "").replace("\uf02d", "-")
    if tag == _SYMBOL:
        return _symbol(element.get(f"{W}font", ""), element.get(f"{W}char", ""))
    return _PRINTED.get(tag, "")


def _symbol(font: str, hexadecimal: str) -> str:
    """Return the character that Insert Symbol put in, or a space for an ornament."""
    if _DINGBATS.search(font) or not re.fullmatch("[0-9A-Fa-f]{2,4}", hexadecimal):
        return " "
    code = int(hexadecimal, 16)
    if code >> 8 == 0xF0 or (code < 0x100 and "symbol" in font.lower()):
        return _SYMBOLS.get(0xF000 | code, " ")
    return chr(code) if chr(code).isprintable() else " "


def characters(paragraph: Element) -> list[tuple[Element, int, int]]:
    """Each child of a run that prints, with the offsets that `Run.start` and `Run.end` count in."""
    found, offset = [], 0
    for run in runs(paragraph):
        for child in run:
            if length := len(printed(child)):
                found.append((child, offset, offset + length))
                offset += length
    return found


def isolate(paragraph: Element, start: int, end: int) -> list[Element]:
    """Split runs in place, so that those returned hold just these characters. The paragraph prints as before."""
    _split(paragraph, start)
    _split(paragraph, end)
    parents = (child.getparent() for child, first, last in characters(paragraph) if start <= first and last <= end)
    return list(dict.fromkeys(run for run in parents if run is not None))


def _split(paragraph: Element, offset: int) -> None:
    """Make a run begin at the offset."""
    child, start = next(((c, first) for c, first, last in characters(paragraph) if first <= offset < last), (None, 0))
    if child is None or (run := child.getparent()) is None:
        return
    if offset > start:
        text, head = child.text or "", deepcopy(child)
        head.text, child.text = text[: offset - start], text[offset - start :]
        head.set(_SPACE, "preserve")
        child.set(_SPACE, "preserve")
        child.addprevious(head)
    before = [sibling for sibling in list(run)[: run.index(child)] if sibling.tag != f"{W}rPr"]
    if before:
        first = run.makeelement(_R)
        first.extend([*map(deepcopy, run.findall(f"{W}rPr")), *before])
        run.addprevious(first)
