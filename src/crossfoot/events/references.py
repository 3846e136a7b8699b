"""Tells which company 该公司, 公司 or 发行人 stands for, in a file that may hold one article or many."""

import re
from collections import deque
from collections.abc import Sequence

from crossfoot.events.naming import Named, Naming
from crossfoot.language.text import Span, fold
from crossfoot.language.vocabulary import pattern

_KINDS = ("that_company", "this_company", "the_company")
_REMEMBERED = 3  # passages, after which 该公司 is no longer taken for a company that was named
_IN_A_ROW = 2  # passages that one company leads to make the text its own, or that others lead to end that
_PARTIES = 50  # names, among which one that leads a passage is looked up
_GOVERNED = re.compile(r"(?:[与向被为欠诉在]|对(?!于)|公司|股东|[原被]告|[请权行保]人):?$")  # before another's party
_NO_SUBJECT = re.compile(r"^(?:关于|[被因]|新增|收到|未能)|(?:公告|预告|快报)$")
_TITLE = re.compile(r" ?关于[^。]*(?:公告|说明|声明)")


def is_reference(name: str) -> bool:
    return any(pattern(f"news.{kind}").fullmatch(fold(name)) for kind in _KINDS)


def first_reference(text: str, within: Span) -> tuple[str, Span]:
    """Returns the kind and place of the first reference to a company, or no kind and the end of the stretch."""
    start, end = within
    # What stands in brackets defines a reference, and does not use it.
    folded = re.sub(r"\([^()]*\)", lambda aside: " " * len(aside[0]), fold(text[start:end]))
    found = [(word.span(), kind) for kind in _KINDS if (word := pattern(f"news.{kind}").search(folded))]
    (first, last), kind = min(found, default=((end - start, end - start), ""))
    return kind, (start + first, start + last)


def leaves_its_company_out(text: str, companies: Sequence[Span]) -> bool:
    """Returns whether the text speaks of one company without its name, and not of a whole trade or of another."""
    if _TITLE.fullmatch(fold(text)):
        return True
    speaks_of_one = _NO_SUBJECT.search(fold(text)) or first_reference(text, (0, len(text)))[0]
    return bool(speaks_of_one) and not _is_led_by_a_name(text, companies)


def _is_led_by_a_name(text: str, companies: Sequence[Span]) -> bool:
    """Returns whether the first name comes before any reference, and not as the party to another's affair."""
    start = companies[0][0] if companies else -1
    return 0 <= start <= first_reference(text, (0, len(text)))[1][0] and not _GOVERNED.search(fold(text[:start]))


class References:
    """Takes passages in order. `is_one_article` holds for those of a row or record, and for no other file's."""

    def __init__(self, naming: Naming, is_one_article: bool) -> None:
        self._naming, self._is_one_article = naming, is_one_article
        self._passage = 0
        self._first: Named | None = None  # of the latest passage that names any
        self._latest: Named | None = None  # the first of the latest sentence that names any
        self._owner: Named | None = None  # the company whose article this is
        self._owned_since = 0  # a definition in an earlier passage is another article's
        self._strangers: list[Named] = []  # the others that have led passages since the owner was last meant
        self._is_announcement = False  # and not a report, in which 公司 is whichever company is speaking
        self._parties: deque[str] = deque(maxlen=_PARTIES)  # those that its article has spoken of
        self._alone: Named | None = None  # the name that was all of the last passage

    def enter(self, passage: int, text: str, named: Sequence[Named]) -> None:
        """Takes the next passage, of which the naming has learned."""
        self._passage, above = passage, self._alone
        self._alone = named[0] if named and named[0].text == text else None
        leader = named[0] if _is_led_by_a_name(text, [(name.start, name.end) for name in named]) else None
        if announcer := self._announcer(text, named, above):
            self._own(announcer, announces=True)
        elif leader and (self._is_the_owner(leader) or self._is_a_party(leader)):
            self._strangers = []
        elif leader and not self._alone:  # a name alone is a cell of a table
            self._meet(leader)
        if not self._strangers and (announcer or leader or first_reference(text, (0, len(text)))[0]):
            self._parties.extend(name.text for name in named)

    def notice(self, names: Sequence[Named]) -> None:
        """Takes the names that a sentence has before its reference."""
        if names:
            self._latest = names[0]
            if self._first is None or self._first.passage < self._passage:
                self._first = names[0]

    def meant(self, kind: str, words: str) -> Named | None:
        is_anothers = self._strangers and self._strangers[-1].passage == self._passage
        if kind != "that_company" and self._owner and not is_anothers:
            self._strangers = []
            defined = self._naming.called.get(words)
            meant = defined if defined and defined.passage >= self._owned_since else None
            is_named_again = self._first and self._first.passage == self._passage and self._is_the_owner(self._first)
            if self._owner.passage < self._passage and not is_named_again:
                return meant or self._owner
            if meant and meant.passage == self._passage:
                return meant
        name = self._latest if kind == "that_company" else self._first
        reach = 0 if kind == "the_company" else _REMEMBERED
        return name if name and self._passage - name.passage <= reach else None

    def _announcer(self, text: str, named: Sequence[Named], above: Named | None) -> Named | None:
        """Returns the company that the passage defines as 公司, or whose announcement it is the title of."""
        defined = (self._naming.called.get(word) for word in ("公司", "本公司", "发行人"))
        if name := next((name for name in defined if name and name.passage == self._passage), None):
            return name
        if named and _TITLE.fullmatch(text, named[0].end):
            return named[0]
        return above if _TITLE.fullmatch(text) else None

    def _is_the_owner(self, name: Named | None) -> bool:
        return bool(name and self._owner and self._naming.are_one(name.text, self._owner.text))

    def _is_a_party(self, name: Named) -> bool:
        """An announcement goes on for paragraphs about the shareholder or creditor that it has introduced."""
        return self._is_announcement and any(self._naming.are_one(name.text, party) for party in self._parties)

    def _own(self, owner: Named, announces: bool = False) -> None:
        if not self._is_the_owner(owner):
            self._owned_since = self._passage
            self._parties.clear()
        self._owner, self._strangers, self._is_announcement = owner, [], announces

    def _meet(self, leader: Named) -> None:
        self._strangers = [*self._strangers, leader][-_IN_A_ROW:]
        if self._is_one_article:
            if not self._owner:
                self._own(leader)
        elif len(self._strangers) == _IN_A_ROW:
            if self._naming.are_one(self._strangers[0].text, leader.text):
                self._own(leader)
            else:
                self._owner, self._is_announcement = None, False
