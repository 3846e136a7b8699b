"""Tell from the words round a figure what kind of support it needs, and so whom to ask for it."""

import re
from collections import Counter
from enum import StrEnum

from crossfoot.language.text import fold
from crossfoot.language.units import Kind, Unit
from crossfoot.language.vocabulary import pattern, says
from crossfoot.records.checks import Aspect, Check, Verdict
from crossfoot.records.document import Place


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
_CLAUSE_END = re.compile(r"[;。]|,(?!\d{3})")


def support_for(check: Check, unit: Unit) -> Support:
    """Return the kind that most of the words near a figure speak for. Where none does, it is the accounts."""
    if check.rule == "cause" and check.verdict is Verdict.UNCHECKED:
        return Support.HELD
    votes: Counter[Support] = Counter()
    for weight, topic, text in _surroundings(check.subject):
        for support in _BY_WORDS:
            votes[support] += weight * says(f"support.{support.name.lower()}{topic}", text)
    if unit.kind is Kind.QUANTITY and not pattern("support.not_operating_unit").search(fold(check.subject.text)):
        votes[Support.OPERATING_DATA] += 3
    if check.differs is Aspect.ENTITY:
        votes[Support.OTHER_COMPANIES] += 2
    best = max(_BY_WORDS, key=votes.__getitem__)
    return best if votes[best] else Support.ACCOUNTS


def _surroundings(place: Place) -> list[tuple[int, str, str]]:
    """Return each text that bears on a figure, with its weight and the ending of the word lists that apply to it."""
    context = fold(place.context)
    if place.cell:
        own, wider = fold(f"{place.row_label} {place.column_label}"), fold(place.caption)
    else:
        start = max((end.end() for end in _CLAUSE_END.finditer(context, 0, place.offset)), default=0)
        end = _CLAUSE_END.search(context, place.offset + len(place.text))
        own, wider = context[start : end.start() if end else None], context
    headings = [fold(heading) for heading in reversed(place.headings)]
    return [
        (1, "", own),
        (2, "", wider),
        (2, "_heading", " ".join(headings[:1])),
        (2, "_heading", " ".join(headings[1:3])),
    ]
