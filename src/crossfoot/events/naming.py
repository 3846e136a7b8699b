"""What an article says of the names in it: which are of one company, which are not, and their stock codes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from crossfoot.events.names import Likeness, is_distinctive, is_full, likeness
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import pattern, says

_RECENT = 50  # full names, among which a short name is looked up
_ASIDE = 80  # characters after a name, which hold its short names and its code
_QUOTES = re.compile(r"[“”\"'‘’「」《》、,，/]|或")


class Named(NamedTuple):
    text: str
    passage: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Known:
    """What its article says of a company's name. The names are folded."""

    short_names: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()
    relatives: tuple[str, ...] = ()  # its parent, subsidiaries and the like, whose names may be much like its own


class Naming:
    """Takes an article's passages in order."""

    def __init__(self) -> None:
        self.called: dict[str, Named] = {}  # by the short names that the article defines, folded
        self._full_names: dict[str, None] = {}  # in the order in which they were last seen
        self._header: dict[str, str] = {}  # the share's name and code, until the announcement names its company
        self._codes: dict[str, set[str]] = {}
        self._relatives: dict[str, set[str]] = {}

    def learn(self, text: str, named: Sequence[Named]) -> None:
        folded, end = fold(text), 0
        for name in named:
            self._learn_header(folded[end : name.end])
            self._learn_name(name, folded[name.end : name.end + _ASIDE])
            self.learn_code(name, text)
            end = name.end
        self._learn_header(folded[end:])
        self._learn_neighbours(folded, named)

    def learn_code(self, name: Named, text: str) -> None:
        if code := pattern("news.code").match(fold(text[name.end : name.end + _ASIDE])):
            self._codes.setdefault(fold(name.text), set()).add(code["code"])

    def full_name(self, name: str) -> str | None:
        """Returns the one full name that the article defines the short one by, or that it is most like."""
        if is_full(name):
            return name
        if fold(name) in self.called:
            return self.called[fold(name)].text
        apart = self._relatives.get(fold(name), ())
        alike = {full: likeness(name, full) for full in list(self._full_names)[-_RECENT:] if fold(full) not in apart}
        best = [full for full, how in alike.items() if how == max(alike.values()) >= Likeness.CLOSE]
        return best[0] if len(best) == 1 else None

    def are_one(self, one: str, other: str) -> bool:
        """Returns whether the two names may be of one company."""
        defined = [self.called.get(fold(name)) for name in (one, other)]
        first, second = (full.text if full else name for full, name in zip(defined, (one, other), strict=True))
        return first in second or second in first or likeness(first, second) > Likeness.NONE

    def known(self, name: str, full_name: str | None) -> Known:
        shorts = {short for short, full in self.called.items() if full.text == full_name and is_distinctive(short)}
        own = {fold(name), fold(full_name or name), *shorts}
        codes = {code for one in own for code in self._codes.get(one, ())}
        relatives = {relative for one in own for relative in self._relatives.get(one, ())} - own
        return Known(tuple(sorted(shorts)), tuple(sorted(codes)), tuple(sorted(relatives)))

    def _learn_name(self, name: Named, after: str) -> None:
        if is_full(name.text):
            self._full_names.pop(name.text, None)
            self._full_names[name.text] = None
        if called := pattern("news.called").match(after):
            shorts = [short.strip() for short in _QUOTES.split(called["names"]) if short.strip()]
            self.called |= dict.fromkeys(shorts, name)
            if any(says("news.itself", short) for short in shorts):
                self._take_header(name)

    def _learn_header(self, text: str) -> None:
        for field in pattern("news.header").finditer(text):
            self._header |= {key: value for key, value in field.groupdict().items() if value}

    def _take_header(self, name: Named) -> None:
        if short := self._header.pop("short", None):
            self.called[short] = name
        if code := self._header.pop("code", None):
            self._codes.setdefault(fold(name.text), set()).add(code)

    def _learn_neighbours(self, text: str, named: Sequence[Named]) -> None:
        owner = None  # of the relatives that are being listed
        for one, other in pairwise(named):
            between = text[one.end : other.start]
            if pattern("news.same_company").fullmatch(f"{between}◆{text[other.end : other.end + 1]}"):
                self._learn_as_one(one, other)
            elif not pattern("news.listed").fullmatch(between):
                owner = one if pattern("news.relative").match(between) else None
            if owner and owner.text != other.text:
                self._relatives.setdefault(fold(owner.text), set()).add(fold(other.text))
                self._relatives.setdefault(fold(other.text), set()).add(fold(owner.text))

    def _learn_as_one(self, one: Named, other: Named) -> None:
        short, full = (other, one) if is_full(one.text) else (one, other)
        if is_full(full.text) and not is_full(short.text):
            self.called.setdefault(fold(short.text), full)
