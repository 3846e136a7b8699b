"""The numbers that Word puts before headings, captions and list items, which the file does not spell out."""

import re
from string import ascii_lowercase

from crossfoot.readers.patterns import COUNTING
from crossfoot.readers.word.runs import Element, W
from crossfoot.readers.word.styles import Properties, number, value

_LEVELS = 9
_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


class Numbering:
    def __init__(self, root: Element | None) -> None:
        children = [] if root is None else list(root)
        self._lists = {child.get(f"{W}numId"): child for child in children if child.tag == f"{W}num"}
        self._schemes = {c.get(f"{W}abstractNumId"): c for c in children if c.tag == f"{W}abstractNum"}
        self._counts: dict[str | None, dict[int, int]] = {}  # lists of one scheme count on from each other
        self._begun: set[tuple[str, int]] = set()

    def next_label(self, paragraph: Properties) -> str:
        """Count the paragraph, and give its number as printed; nothing if it has none."""
        name, depth = paragraph.get("numId", "0"), number(paragraph.get("ilvl"))
        listing = self._lists.get(name)
        if listing is None or not 0 <= depth < _LEVELS or (level := self._level(listing, depth)) is None:
            return ""
        if value(level, "numFmt") == "bullet":
            return "•"
        scheme = value(listing, "abstractNumId")
        counts = {above: count for above, count in self._counts.get(scheme, {}).items() if above <= depth}
        restart = None if (name, depth) in self._begun else value(_at(listing, "lvlOverride", depth), "startOverride")
        counts[depth] = number(restart, counts[depth] + 1 if depth in counts else number(value(level, "start"), 1))
        self._counts[scheme] = counts
        self._begun.add((name, depth))

        def spelled(match: re.Match[str]) -> str:
            shown = self._level(listing, int(match[1]) - 1)
            count = counts.get(int(match[1]) - 1, number(value(shown, "start"), 1))
            return _spelled(count, "" if value(level, "isLgl") is not None else value(shown, "numFmt") or "")

        return re.sub("%([1-9])", spelled, (value(level, "lvlText") or "")[:100])

    def _level(self, listing: Element, depth: int) -> Element | None:
        own = _at(_at(listing, "lvlOverride", depth), "lvl", depth)
        return own if own is not None else _at(self._schemes.get(value(listing, "abstractNumId")), "lvl", depth)


def _at(parent: Element | None, tag: str, depth: int) -> Element | None:
    return None if parent is None else parent.find(f"{W}{tag}[@{W}ilvl='{depth}']")


def _spelled(count: int, form: str) -> str:
    if form == "none":
        return ""
    if "Counting" in form and 0 < count < 100:
        tens, ones = divmod(count, 10)
        digits = COUNTING["digits"]
        return digits[tens] * (tens > 1) + COUNTING["ten"] * (tens > 0) + digits[ones] * (ones > 0)
    if form.endswith("Roman") and 0 < count < 40:
        spelled = "x" * (count // 10) + _ROMAN[count % 10]
    else:
        series = {"Letter": ascii_lowercase, "EnclosedCircle": COUNTING["circled"], "Traditional": COUNTING["stems"]}
        signs = next((signs for name, signs in series.items() if name in form), "")
        spelled = signs[count - 1] if 0 < count <= len(signs) else str(count)
    return spelled.upper() if form.startswith("upper") else spelled
