"""The company, place or product that a figure of the prose is about, where that is not the issuer."""

from itertools import chain
from typing import NamedTuple

from crossfoot.language.terms import NO_TERMS, Terms
from crossfoot.language.text import Span
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.companies import companies_in
from crossfoot.observations.passages import Passage


class Entity(NamedTuple):
    name: Terms
    is_subject: bool  # the sentence is about it, and does not only mention it


def entity_of(passage: Passage, lead: Span, issuer: Terms) -> Entity:
    """Returns the last that is named before a figure. `lead` is the words of the figure's clause that lead up to it."""
    sentence, end = passage.sentence, lead[1]
    # Names count only back to a semicolon, or to a clause that turns to the issuer.
    start = max((turn.end() for turn in pattern("aspects.new_statement").finditer(sentence.folded, 0, end)), default=0)
    subject = _subject(passage, start, end)
    opening = pattern("aspects.opening_place").fullmatch(sentence.text, 0, lead[0])
    proper = pattern("aspects.proper_name").finditer(sentence.text, *lead)
    proper = chain([opening] if opening else [], proper)
    words = [subject, *(passage.bare[slice(*name.span())] for name in proper), *companies_in(sentence.text[start:end])]
    for party in pattern("aspects.third_party").findall(sentence.folded, start, end):
        words.append((says("aspects.that_company", party) and passage.company) or party)
    names = map(passage.glossary.phrase, words)
    others = [name for name in names if name.size and name.share_in(issuer.parts.keys()) < 1]
    return Entity(others[-1], bool(subject)) if others else Entity(NO_TERMS, False)


def _subject(passage: Passage, start: int, end: int) -> str:
    """Returns another company that some words have for their subject: "our largest rival", or what 其 stands for."""
    folded, outsiders = passage.sentence.folded, pattern("aspects.outsider").findall
    if pattern("aspects.its").search(folded, start, end):
        return passage.company or next(iter(outsiders("".join(one.folded for one in passage.before[-1:]))), "")
    if name := pattern("aspects.introduced").search(passage.sentence.text, start, end):
        return passage.bare[slice(*name.span())]
    subject = pattern("aspects.subject").match(folded, start, end)
    return next(iter(outsiders(subject[0])), "") if subject else ""
