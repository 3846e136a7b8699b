"""Tell from the words round a figure what kind of support it needs, and so whom to ask for it."""

import re
from enum import StrEnum
from functools import lru_cache

from crossfoot.language.text import fold
from crossfoot.language.units import Kind, Unit
from crossfoot.language.vocabulary import pattern, says
from crossfoot.records.checks import Aspect, Check
from crossfoot.records.document import Place
from crossfoot.review.tables import CELL_RULE


class Support(StrEnum):
    """In the order in which they are listed."""

    ACCOUNTS = "accounts"  # ledgers and schedules that were not supplied
    CONTRACT_TERMS = "contract-terms"
    OPERATING_DATA = "operating-data"
    MARKET_DATA = "market-data"
    OTHER_COMPANIES = "other-companies"
    PICTURES = "pictures"  # the data behind them
    HELD = "held"  # none: the figure waits until a conflict is settled


# Of kinds with equal votes, the first wins: the revenue of a market or of a subsidiary is not in the filer's accounts.
_BY_WORDS = (
    Support.MARKET_DATA,
    Support.OTHER_COMPANIES,
    Support.CONTRACT_TERMS,
    Support.OPERATING_DATA,
    Support.ACCOUNTS,
)
# The votes that a kind gets for its words in each place. A heading says most of whose figures these are, and little of
# what they are: a section on the business gives revenue too.
_IN_CLAUSE = _IN_SENTENCE = _BY_UNIT = _BY_MATCHER = 2
_IN_HEADING = dict.fromkeys(_BY_WORDS, 1.5) | {Support.MARKET_DATA: 3, Support.OTHER_COMPANIES: 3}
_CLAUSE_END = re.compile(r"[;。]|,(?!\d{3})")


def is_held(check: Check) -> bool:
    return check.rule == "cause" or (check.rule == CELL_RULE and bool(check.cited))


def support_for(check: Check, unit: Unit) -> Support:
    """Return the kind that most of the words near a figure speak for. Where none does, it is the accounts."""
    if is_held(check):
        return Support.HELD
    place, votes = check.subject, dict.fromkeys(_BY_WORDS, 0.0)
    clause, sentence = _words_round(place)
    for kinds, weight in ((_named(clause), _IN_CLAUSE), (_named(sentence), _IN_SENTENCE)):
        for kind in kinds:
            votes[kind] += weight
    # A caption is a table's own heading.
    for heading in (" ".join((*place.headings[-1:], place.caption)), " ".join(place.headings[-3:-1])):
        for kind in _named(heading, "_heading"):
            votes[kind] += _IN_HEADING[kind]
    if unit.kind is Kind.QUANTITY and not says("support.not_operating_unit", fold(place.text)):
        votes[Support.OPERATING_DATA] += _BY_UNIT
    if check.differs is Aspect.ENTITY:
        votes[Support.OTHER_COMPANIES] += _BY_MATCHER
    best = max(votes, key=votes.__getitem__)
    return best if votes[best] else Support.ACCOUNTS


@lru_cache(maxsize=4096)
def _named(text: str, word_list: str = "") -> tuple[Support, ...]:
    return tuple(kind for kind in _BY_WORDS if pattern(f"support.{kind.name.lower()}{word_list}").search(fold(text)))


def _words_round(place: Place) -> tuple[str, str]:
    """Return a figure's clause and its sentence or, of a cell, its labels and its table's caption."""
    if place.cell:
        return f"{place.row_label} {place.column_label}", place.caption
    context = fold(place.context)
    start = max((end.end() for end in _CLAUSE_END.finditer(context, 0, place.offset)), default=0)
    end = _CLAUSE_END.search(context, place.offset + len(place.text))
    return context[start : end.start() if end else None], context
