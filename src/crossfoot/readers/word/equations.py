"""An equation as a line of text, for the figures that an author set in one."""

from collections.abc import Iterator

from crossfoot.readers.word.runs import MATH, Element, W

_SKIPPED = (f"{W}del", f"{W}moveFrom", f"{MATH}sub")


def stretches(element: Element, raised: bool = False) -> Iterator[tuple[str, bool]]:
    """Yield the pieces of an equation in reading order, each with whether it is raised."""
    for child in element:
        name = str(child.tag).removeprefix(MATH)
        if name == "t" or child.tag == f"{W}t":
            yield child.text or "", raised
        elif name == "den":
            yield from ((" / ", raised), *stretches(child, raised))
        elif name == "d":
            opening, closing = _bracket(child, "begChr", "("), _bracket(child, "endChr", ")")
            yield from ((opening, raised), *stretches(child, raised), (closing, raised))
        elif child.tag not in _SKIPPED:
            yield from stretches(child, raised or name == "sup")


def _bracket(delimiter: Element, side: str, usual: str) -> str:
    stated = delimiter.find(f"{MATH}dPr/{MATH}{side}")
    return usual if stated is None else stated.get(f"{MATH}val", "")
