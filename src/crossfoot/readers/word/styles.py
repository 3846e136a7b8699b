"""How a paragraph or a run is set, from its own properties and those of its styles."""

import re
from collections.abc import Mapping

from crossfoot.readers.raw import Look
from crossfoot.readers.word.runs import Element, W

Properties = Mapping[str, str]
"""The values that matter here, by the name of their tag or attribute."""

_VAL = f"{W}val"
_OF_RUNS = ("b", "i", "u", "sz", "vanish", "strike", "dstrike", "position", "vertAlign", "rStyle")
_OF_PARAGRAPHS = ("jc", "outlineLvl", "pStyle", "pageBreakBefore", "pBdr")
_SIMPLE = {f"{W}{name}": name for name in (*_OF_RUNS, *_OF_PARAGRAPHS)}
_IND, _NUMBERING = f"{W}ind", f"{W}numPr"
_OFF = ("0", "false", "off", "none")


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = [] if root is None else root.findall(f"{W}style")
        self._styles = {style.get(f"{W}styleId"): style for style in styles}
        self._resolved: dict[str | None, Properties] = {}
        defaults = (s for s in styles if s.get(f"{W}default") == "1" and s.get(f"{W}type") == "paragraph")
        self._default = next((style.get(f"{W}styleId") for style in defaults), None)

    def of_paragraph(self, properties: Element | None) -> Properties:
        own = _own(properties)
        return {**self._style(own.get("pStyle", self._default)), **own}

    def of_run(self, properties: Element | None, paragraph: Properties) -> Properties:
        own = _own(properties)
        return {**paragraph, **self._style(own.get("rStyle")), **own}

    def _style(self, name: str | None) -> Properties:
        if name not in self._resolved:
            chain: list[Element] = []
            style = self._styles.get(name)
            while style is not None and style not in chain and len(chain) < 100:
                chain.append(style)
                style = self._styles.get(value(style, "basedOn"))
            self._resolved[name] = {key: said for style in reversed(chain) for key, said in _stated(style).items()}
        return self._resolved[name]


def value(parent: Element | None, tag: str) -> str | None:
    child = None if parent is None else parent.find(f"{W}{tag}")
    return None if child is None else child.get(_VAL, "")


def number(written: str | None, default: int = 0) -> int:
    digits = re.match(r"-?[0-9]{1,12}", written) if written else None
    return int(digits[0]) if digits else default


def is_on(properties: Properties, name: str) -> bool:
    return properties.get(name, "0") not in _OFF


def is_withdrawn(properties: Properties) -> bool:
    """Return whether text is hidden, or struck through by hand, which deletes it as a tracked change would."""
    return is_on(properties, "vanish") or is_on(properties, "strike") or is_on(properties, "dstrike")


def look(properties: Properties) -> Look:
    bold, italic, underline = is_on(properties, "b"), is_on(properties, "i"), is_on(properties, "u")
    return Look(bold, italic, underline, properties.get("jc") == "center", number(properties.get("sz")) / 2)


def indent(properties: Properties) -> float:
    """Of the first line, in points. Chinese documents give it in hundredths of a character."""

    def length(name: str) -> float:
        return number(properties.get(f"{name}Chars")) / 10 or number(properties.get(name)) / 20

    return (length("left") or length("start")) + (-length("hanging") or length("firstLine"))


def heading_level(properties: Properties) -> int | None:
    level = number(properties.get("outlineLvl"), 9)
    return level + 1 if 0 <= level < 9 else None


def _stated(style: Element) -> Properties:
    # The names of built-in styles are the same in every language of Word.
    name = (value(style, "name") or "").lower()
    level = {"outlineLvl": str(int(name[-1]) - 1)} if re.fullmatch("heading [1-9]", name) else {}
    contents = {"contents": "1"} if re.fullmatch("(?:toc|contents) [1-9]|table of figures", name) else {}
    return {**level, **contents, **_own(style.find(f"{W}pPr")), **_own(style.find(f"{W}rPr"))}


def _own(properties: Element | None) -> dict[str, str]:
    found = {}
    for child in () if properties is None else properties:
        if name := _SIMPLE.get(tag := child.tag):
            found[name] = child.get(_VAL, "1")
        elif tag == _IND:
            found.update({str(key).removeprefix(W): str(said) for key, said in child.items()})
        elif tag == _NUMBERING:
            found.update({key: said for key in ("numId", "ilvl") if (said := value(child, key))})
    return found
