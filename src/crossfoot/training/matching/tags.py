"""What the issuer of a filing in inline XBRL says that each figure is."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import lxml.html

from crossfoot.records.document import Place

_DIGITS = re.compile(r"\d[\d,]*(?:\.\d+)?")
_REACH = 12  # letters and digits on each side, by which a figure is told from its twins
_MARK = "\ue000"

Surroundings = tuple[str, str, str]


class Tag(NamedTuple):
    """Two figures with the same tag are the same fact."""

    concept: str
    end: str
    context: str  # its whole period and its dimensions


class Tags:
    """The tags of a file, which has none unless it is inline XBRL."""

    def __init__(self, markup: bytes) -> None:
        found: dict[Surroundings, set[Tag]] = defaultdict(set)
        for surroundings, tag in _tagged(markup) if b"ix:nonfraction" in markup.lower() else ():
            found[surroundings].add(tag)
        self._tags = {surroundings: tags.pop() for surroundings, tags in found.items() if len(tags) == 1}

    def __bool__(self) -> bool:
        return bool(self._tags)

    def at(self, place: Place) -> Tag | None:
        if digits := _DIGITS.search(place.text):
            start, end = (place.offset + at for at in digits.span())
            return self._tags.get(_surroundings(place.context[:start], digits[0], place.context[end:]))
        return None


def _tagged(markup: bytes) -> Iterator[tuple[Surroundings, Tag]]:
    root: Any = lxml.html.document_fromstring(markup, parser=lxml.html.HTMLParser(huge_tree=True, encoding="utf-8"))
    contexts = {context.get("id"): context for context in root.iter("xbrli:context")}
    for figure in root.iter("ix:nonfraction"):
        context, digits = contexts.get(figure.get("contextref")), figure.text
        block = next(figure.iterancestors("tr"), None)
        block = next(figure.iterancestors("p", "div"), None) if block is None else block
        if context is not None and block is not None and digits:
            figure.text = _MARK
            before, _, after = block.text_content().partition(_MARK)
            figure.text = digits
            end = "".join(date.text or "" for date in context.iter("xbrli:enddate", "xbrli:instant"))
            yield (
                _surroundings(before, digits, after),
                Tag(figure.get("name"), end, " ".join(context.text_content().split())),
            )


def _surroundings(before: str, digits: str, after: str) -> Surroundings:
    return re.sub(r"\W", "", before[-20 * _REACH :])[-_REACH:], digits, re.sub(r"\W", "", after[: 20 * _REACH])[:_REACH]
