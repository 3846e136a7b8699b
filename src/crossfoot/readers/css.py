"""The little of CSS that says what a piece of text is: hidden, raised, bold, indented, ruled or placed."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

ALL_IN_A_ROW = 1000

_LENGTH = re.compile(r"(-?\d{0,6}\.?\d{1,20})\s*([a-z%]*)")
_POINTS = {"pt": 1.0, "px": 0.75, "": 0.75, "in": 72.0, "cm": 28.35, "mm": 2.835, "pc": 12, "em": 10, "rem": 10, "%": 5}
_SHIFT = re.compile(r"(?:translate(?:3d)?\(|matrix\((?:[^,()]*,){4}) ?([^,()]+), ?([^,()]+)")
_TRACKS = "grid-template-columns"
_UNSEEN = re.compile(r"none|hidden|transparent|white|#fff(?:fff)?\b|double|(?<![\d.(,])0(?:\.0+)?(?:p[tx]|in)?(?:\s|$)")


class Box(NamedTuple):
    """The offsets and the size that a style states, in points."""

    left: float | None = None
    top: float | None = None
    right: float | None = None
    bottom: float | None = None
    width: float | None = None
    height: float | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Style:
    """None where the style says nothing, so that the enclosing element decides. It is hashed by identity, for speed."""

    hidden: bool = False
    block: bool | None = None
    raised: bool = False
    top_aligned: bool = False  # raised only if it is also smaller than the text around it
    bold: bool | None = None
    italic: bool | None = None
    underline: bool | None = None
    centred: bool | None = None
    size: float | None = None
    indent: float = 0.0
    rule_above: bool = False
    rule_below: bool = False
    page_break_before: bool = False
    page_break_after: bool = False
    flush_right: bool = False
    is_cell: bool = False
    is_beside: bool = False  # it has a width, and leaves the rest of its line to the next box
    columns: int = 0
    position: str = ""
    box: Box = Box()  # noqa: RUF009


@lru_cache(maxsize=4096)
def parse(declarations: str) -> Style:
    """Return what a list of declarations says. Splitting is enough, and a full parser would slow reading by a fifth."""
    pairs = (declaration.partition(":") for declaration in declarations.lower().split(";"))
    said = {name.strip(): value.replace("!important", "").strip() for name, _, value in pairs}
    font = said.get("font", "")
    weight = said.get("font-weight") or font
    slant = said.get("font-style") or font
    size = said.get("font-size") or next((word for word in font.split() if "pt" in word or "px" in word), "")
    lifted = said.get("position") == "relative" and (
        _length(said.get("top", "")) < -1 or _length(said.get("bottom", "")) > 1
    )
    struck = "line-through" in said.get("text-decoration", "") + said.get("text-decoration-line", "")
    return Style(
        hidden=said.get("display") == "none" or said.get("visibility") == "hidden" or struck,
        block=not said["display"].startswith("inline") if "display" in said else None,
        raised=said.get("vertical-align") == "super" or lifted,
        top_aligned=said.get("vertical-align") in ("top", "text-top"),
        bold=bool(re.search(r"bold|\b[6-9]00\b", weight)) if weight else None,
        italic="italic" in slant if slant else None,
        underline="underline" in said["text-decoration"] if "text-decoration" in said else None,
        centred=said["text-align"] == "center" if "text-align" in said else None,
        size=_length(size) if size and "%" not in size and "em" not in size else None,
        indent=_left(said, "padding") + _left(said, "margin") + _length(said.get("text-indent", "")),
        rule_above=_drawn(said, "top"),
        rule_below=_drawn(said, "bottom"),
        page_break_before=said.get("page-break-before") == "always" or said.get("break-before") == "page",
        page_break_after=said.get("page-break-after") == "always" or said.get("break-after") == "page",
        flush_right=said.get("text-align") == "right",
        is_cell=said.get("display") == "table-cell",
        is_beside="width" in said and (said.get("float") == "left" or said.get("display") == "inline-block"),
        columns=_columns(said),
        position=said.get("position", ""),
        box=_box(said),
    )


def _box(said: dict[str, str]) -> Box:
    """Lengths in per cent depend on the window, so a picture or a column that is sized by them counts as wide."""
    sides = [_length(said[side]) if _LENGTH.match(said.get(side, "")) else None for side in Box._fields]
    box = Box(*sides)
    if (shift := _SHIFT.search(said.get("transform", ""))) and "%" not in shift[0] and box[2:4] == (None, None):
        box = box._replace(left=(box.left or 0.0) + _length(shift[1]), top=(box.top or 0.0) + _length(shift[2]))
    return box


def _columns(said: dict[str, str]) -> int:
    """Return how many of an element's children stand side by side, or 0 where they do not."""
    display = said.get("display", "").removeprefix("inline-")
    if display == "grid":
        tracks = re.sub(
            r"repeat\( ?(\d\d?) ?,([^()]*)\)", lambda m: f" {m[2]} " * int(m[1]), said.get(_TRACKS, "")[:300]
        )
        return len(re.sub(r"\([^()]*\)", "", tracks).split())
    in_a_row = display == "table-row" or (display == "flex" and "column" not in said.get("flex-direction", ""))
    return ALL_IN_A_ROW if in_a_row else 0


def _length(value: str) -> float:
    match = _LENGTH.match(value)
    return float(match[1]) * _POINTS.get(match[2], 0) if match else 0.0


def _left(said: dict[str, str], name: str) -> float:
    sides = said.get(name, "").split() or [""]
    return _length(said.get(f"{name}-left") or sides[3 if len(sides) > 3 else min(1, len(sides) - 1)])


def _drawn(said: dict[str, str], side: str) -> bool:
    """A single line. A double one closes a total, and says nothing of the row below."""
    border = said.get(f"border-{side}") or said.get(f"border-{side}-style") or said.get("border")
    return bool(border) and not _UNSEEN.search(border or "")
