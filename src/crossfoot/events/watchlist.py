"""The companies that a user follows: from a list, or the parties of a filing."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from crossfoot import readers
from crossfoot.errors import CrossfootError
from crossfoot.events import cells
from crossfoot.events.names import Likeness, is_full, likeness
from crossfoot.events.naming import Known
from crossfoot.events.news import texts_of, unread_in
from crossfoot.events.parties import parties_of
from crossfoot.events.party import Party
from crossfoot.events.subject import EventSubject
from crossfoot.language.text import fold
from crossfoot.readers import files
from crossfoot.readers.text import clean

_SEPARATOR = re.compile(r"[\r\n,;，；、•|。]+|(?<=[一-鿿AB])[/／]")
_GAP = re.compile(r"[\t:：]|(?<=[一-鿿][一-鿿AB])\s+(?=[一-鿿]{2}|\*?ST)")
_NUMBERING = re.compile(
    r"^\s*(?:[(（]?(?:\d{1,3}|[一二三四五六七八九十]{1,3})(?:[.．、)）]\s*|[\t ]+)|[-–·●①-⑳]\s*|\* )(?=[一-鿿]|\*?ST)",
    re.MULTILINE,
)
# 600999, SH.600999, 600999.XSHG or 600999 CH Equity. A spreadsheet drops the leading zeros.
_CODE = r"(?:[a-z]{2}[.:]?)?(\d{%d,6})(?:\.[a-z]{2,4}| (?:ch|hk)(?: equity)?)?"
_LISTED_CODE = re.compile(_CODE % 1)
_BESIDE = re.compile(
    rf"(?:^|(?<=[\s(（:：])|(?<=[一-鿿])(?=\d{{6}})){_CODE % 4}(?=$|[\s)）]|(?<=\d{{6}})[一-鿿*])", re.I
)
# Other names of the company, in brackets after it. A place in brackets stands inside a name.
_ASIDE = re.compile(r"(?<=公司) ?[(（]([^()（）]*)[)）]")
_CALLED = re.compile(r"^(?:以下|下|证券|股票)?(?:简?称|代码)[:：]?|^(?:曾用名|原名?)[:：]?")
_TRIMMINGS = re.compile(r"^[\s(（)）]+|[\s(（]+$")
_QUOTES = re.compile(r"[\"'“”=]")  # a spreadsheet keeps a code's zeros as ="002999" or '002999
_BOND = re.compile(r"(?:\d\d|pr)[一-鿿]{2,6}(?:[a-z]*\d+|债|[a-z]+)")
_CODE_DIGITS = 6  # on the mainland. Hong Kong's have fewer
_CODE_HEADER = re.compile(r".{0,8}(?:代码|代号|code|ticker|symbol).{0,6}")


@dataclass(frozen=True, slots=True)
class Watchlist:
    parties: tuple[Party, ...]
    warnings: tuple[str, ...] = ()

    @classmethod
    def read(cls, path: Path) -> "Watchlist":
        """Returns the names or stock codes of a list, one to a line or cell, or the parties of a filing."""
        ending = path.suffix.lower()
        if ending in cells.ENDINGS:
            table = cells.read_cells(path)
            return cls._listed(_rows(table.every), path, table.warnings)
        if ending == ".txt" or ending not in readers.ENDINGS:
            return cls._listed(_lines([files.decode(files.text_bytes(path))]), path, [])
        document = readers.read(path, ocr=True)
        texts = [text.string for text in texts_of(document)]
        if not any("。" in text or ". " in text for text in texts):  # a list has no sentences
            return cls._listed(_lines(texts), path, unread_in(document))
        if not (parties := parties_of(document)):
            raise CrossfootError(f"{path.name} names no issuer or other party in Chinese: give a list of companies")
        return cls(tuple(parties), tuple(f"{path.name}: {warning}" for warning in unread_in(document)))

    @classmethod
    def _listed(cls, rows: Iterable[list[str]], path: Path, warnings: Sequence[str]) -> "Watchlist":
        others: dict[str, dict[str, None]] = {}
        for row in rows:
            for name, its_others in _companies(row).items():
                others.setdefault(name, {}).update(dict.fromkeys(its_others))
        if not (parties := tuple(Party(name, short_names=tuple(names)) for name, names in others.items())):
            raise CrossfootError(f"{path.name} lists no company: give a name or a stock code on each line")
        bonds = [party.name for party in parties if _BOND.fullmatch(fold(party.name))]
        if bonds and not any(is_full(party.name) for party in parties):
            warnings = [*warnings, f"a bond such as {bonds[0]} is not followed: list its issuer"]
        return cls(parties, tuple(f"{path.name}: {warning}" for warning in warnings))

    def matches(self, subject: EventSubject, known: Known) -> tuple[list[Party], bool]:
        """Returns the parties that the company is most like, and whether that is certain."""
        alike = [(_likeness(party, subject, known), party) for party in self.parties]
        best = max(how for how, _ in alike)
        parties = [party for how, party in alike if how is best and best]
        named = [party for party in parties if not _is_code(party.name)]  # a list may give both
        # A short name may fit both a parent and its listed company.
        return named or parties, best is Likeness.SAME and sum(is_full(party.name) for party in named) <= 1


def _lines(texts: Iterable[str]) -> Iterator[list[str]]:
    """Yields each item of a list, without its number, and with a code apart from the name beside it."""
    for text in texts:
        for item in _SEPARATOR.split(_ASIDE.sub(_set_beside, _NUMBERING.sub("", _QUOTES.sub("", text)))):
            names = (_TRIMMINGS.sub("", clean(part)) for part in _GAP.split(_BESIDE.sub("\t", item)))
            yield [*(code[0] for code in _BESIDE.finditer(item)), *filter(None, names)]


def _set_beside(aside: re.Match[str]) -> str:
    """Returns the names and codes in brackets as further entries of their item, which their commas would end."""
    return "".join(f"\t{_CALLED.sub('', entry.strip())}" for entry in _SEPARATOR.split(aside[1]))


def _rows(table: Sequence[cells.Cell]) -> Iterator[list[str]]:
    """Yields the entries of each row, less the numbers that are no codes, such as those of its rows or its holdings."""
    for sheet in dict.fromkeys(cell.sheet for cell in table):
        own = [cell for cell in table if cell.sheet == sheet]
        coded = {cell.column for cell in own if _CODE_HEADER.fullmatch(fold(cell.text))}
        headed = {cell.column for cell in own if not _is_code(cell.text)}
        is_a_list = len({cell.column for cell in own}) == 1
        for _, row in groupby(own, lambda cell: cell.row):
            texts = []
            for cell in row:
                may_be_code = is_a_list or len(cell.text) == _CODE_DIGITS or cell.column not in headed
                if not cell.text.isdigit() or (cell.column in coded if coded else may_be_code):
                    texts.append(cell.text)
            items = [item for item in _lines(texts) if item]
            yield from items if is_a_list else [[entry for item in items for entry in item]]


def _companies(row: Sequence[str]) -> dict[str, list[str]]:
    """Returns the companies of a row, each with the short name and the code that the row gives it too."""
    codes, names = [entry for entry in row if _is_code(entry)], [entry for entry in row if not _is_code(entry)]
    companies: dict[str, list[str]] = {name: [] for name in names if is_full(name)}
    for name in (name for name in names if not is_full(name)):
        fuller = [full for full in names if is_full(full) and likeness(name, full) >= Likeness.CLOSE]
        if len(fuller) == 1:
            companies[fuller[0]].append(name)
        else:
            companies[name] = []
    if len(companies) == len(codes) == 1:
        return {name: [*others, *codes] for name, others in companies.items()}
    return companies | {code: [] for code in codes}


def _is_code(entry: str) -> bool:
    return _LISTED_CODE.fullmatch(fold(entry)) is not None


def _has_code(entry: str, printed: str) -> bool:
    """Returns whether the entry is the code that the news prints. 000700 and Hong Kong's 00700 are two companies."""
    listed = _LISTED_CODE.fullmatch(fold(entry))
    if not listed or int(listed[1]) != int(printed):
        return False
    may_lack_zeros = entry.isdigit() and len(entry) < _CODE_DIGITS and not entry.startswith("0")
    return may_lack_zeros or (len(listed[1]) == _CODE_DIGITS) == (len(printed) == _CODE_DIGITS)


def _likeness(party: Party, subject: EventSubject, known: Known) -> Likeness:
    if any(_has_code(entry, code) for entry in (party.name, *party.short_names) for code in known.codes):
        return Likeness.SAME
    if _is_code(party.name) or fold(party.name) in known.relatives:
        return Likeness.NONE
    if subject.full_name and is_full(party.name):  # then a short name that they share proves nothing
        return likeness(subject.full_name, party.name)
    if fold(subject.text) in map(fold, party.short_names):
        # A filing may call its subsidiary 水务集团, as many others are called.
        return Likeness.SAME if likeness(subject.text, party.name) else Likeness.CLOSE
    names = subject.text, subject.full_name or subject.text, *known.short_names
    return max(likeness(name, party.name) for name in names)
