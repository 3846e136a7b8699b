"""Finds the parties of a Chinese filing: its issuer, and the companies whose trouble would be the issuer's too."""

import re
from collections.abc import Iterator
from functools import cache

from crossfoot.events.names import Likeness, is_full, likeness
from crossfoot.events.party import Party, Role, Tie
from crossfoot.events.party_tables import Listed, body_in, role_of_term, table_parties
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import pattern, says, source
from crossfoot.observations.filing import Filing, understand
from crossfoot.records.document import Document, Heading, Table, Text

_COVER = 12  # blocks, within which the first company named is the issuer
_TERM_MARKS = re.compile(r"[“”\"「」:：。\s]|^[\d.、]+")
_MEANS = "指"
_SHORTEST = 3  # characters of a short name. Shorter terms are words such as 公司


def parties_of(document: Document) -> list[Party]:
    """Returns each party once, the nearest to the issuer first."""
    filing = understand(document)
    terms = list(_terms(document))
    listed = [*_defined(terms), *table_parties(filing), *_in_prose(filing)]
    issuer = next((one for one in listed if one.tie.role is Role.ISSUER), None) or _on_cover(document)
    others = [one for one in listed if one.tie.role is not Role.ISSUER and not (issuer and _same(one, issuer))]
    by_name: dict[str, list[Listed]] = {}
    for one in sorted([issuer, *others] if issuer else others, key=lambda one: list(Role).index(one.tie.role)):
        by_name.setdefault(re.sub("[省市]", "", fold(one.name)), []).append(one)  # a filing may write them or not
    return [Party(same[0].name, _latest(same), _short_names(same[0].name, terms)) for same in by_name.values()]


def _same(one: Listed, other: Listed) -> bool:
    return likeness(one.name, other.name) is Likeness.SAME


def _latest(listed: list[Listed]) -> tuple[Tie, ...]:
    """Returns one tie for each role and account: the latest that has an amount, or else the first."""
    best: dict[tuple[Role, str], Tie] = {}
    for _, tie, account in listed:
        old = best.setdefault((tie.role, account), tie)
        if (bool(tie.amount), tie.as_of) > (bool(old.amount), old.as_of):
            best[tie.role, account] = tie
    return tuple(best.values())


def _terms(document: Document) -> Iterator[tuple[list[str], str, int | None]]:
    """Yields the terms, the body that they stand for and the page of each row that defines one, as a glossary's do."""
    for table in (block for block in document.blocks if isinstance(block, Table)):
        for row in table.rows:
            texts = [cell.text for cell in dict.fromkeys(row) if cell.text.string not in ("", _MEANS)]
            if len(texts) == 2 and (name := body_in(re.split("[，,。]", texts[1].string.removeprefix(_MEANS))[0])):
                yield re.split("[/、,，]|或", _TERM_MARKS.sub("", texts[0].string)), name, texts[1].page


def _defined(terms: list[tuple[list[str], str, int | None]]) -> Iterator[Listed]:
    for words, name, page in terms:
        roles = dict.fromkeys(filter(None, map(role_of_term, words)))
        yield from (Listed(name, Tie(role, page)) for role in roles)


def _short_names(name: str, terms: list[tuple[list[str], str, int | None]]) -> tuple[str, ...]:
    """Returns the filing's own terms for a company, less those such as 本集团 that would fit any."""
    words = (word for its_words, meant, _ in terms if fold(meant) == fold(name) for word in its_words)
    own = (word for word in words if len(word) >= _SHORTEST and not role_of_term(word))
    return tuple(dict.fromkeys(word for word in own if word[0] in name and not is_full(word) and "名称" not in word))


def _on_cover(document: Document) -> Listed | None:
    for text in (block.text for block in document.blocks[:_COVER] if not isinstance(block, Table)):
        name = pattern("companies.body").match(fold(text.string))
        if name and is_full(name[0]):
            return Listed(text.string[: name.end()], Tie(Role.ISSUER, text.page))
    return None


def _in_prose(filing: Filing) -> Iterator[Listed]:
    for block, setting in zip(filing.document.blocks, filing.settings, strict=True):
        if isinstance(block, Table):
            continue
        elsewhere = any(says("parties.other_section", fold(heading)) for heading in setting.headings)
        for role in (Role.GUARANTOR,) if elsewhere else (Role.ISSUER, Role.SHAREHOLDER, Role.GUARANTOR):
            yield from _said(block.text, role)
        if isinstance(block, Heading) and not elsewhere:
            yield from _described(block.text, setting.headings)


def _said(text: Text, role: Role) -> Iterator[Listed]:
    for sentence in text.string.split("。"):
        folded = fold(sentence)
        names = (found.span("name") for phrase in _phrases(role) for found in phrase.finditer(folded))
        for start, end in names:
            if role is not Role.SHAREHOLDER or says("parties.own_sentence", folded):
                yield Listed(sentence[start:end], Tie(role, text.page))


@cache
def _phrases(role: Role) -> list[re.Pattern[str]]:
    """Returns the patterns of a name after the words for its role, and of one that opens a clause before them."""
    name, aside = f"(?P<name>{source('companies.body')})", r"(?:\([^()]*\))?"
    phrases = [f"{source(f'parties.{role}_before')}{name}(?!有限|公司|国有资产)"]
    if role is not Role.ISSUER:
        phrases.append(f"(?:^|(?<=[,。;:]))(?:其中|目前)?{name}{aside}{source(f'parties.{role}_after')}")
    return [re.compile(phrase) for phrase in phrases]


def _described(heading: Text, above: tuple[str, ...]) -> Iterator[Listed]:
    """Yields the subsidiary that has a section of its own, under a heading about subsidiaries."""
    name = body_in(re.sub(r"^[(（]?\d+[)）、.．]", "", heading.string))
    parent = next((fold(title) for title in reversed(above) if title != heading.string), "")
    if name and is_full(name) and says("parties.subsidiary_table", parent) and not says("parties.other_table", parent):
        yield Listed(name, Tie(Role.SUBSIDIARY, heading.page))
