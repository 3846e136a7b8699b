"""Where a passage names companies, from the names that the network tags, which may be cut or overlooked."""

import re
from collections.abc import Iterable
from functools import cache

from crossfoot.events.filters import can_be_about
from crossfoot.events.names import is_full, is_whole
from crossfoot.language.text import Span, fold
from crossfoot.language.vocabulary import pattern, source


def companies_in(text: str, tagged: Iterable[Span]) -> list[Span]:
    """Returns where companies are named, in order. Of two names that overlap, the longer is kept."""
    folded = fold(text)
    spans = {_completed(folded, span) for span in tagged}
    # The network overlooks a name in a window that is otherwise about the economy, or keeps only its trade.
    whole = {end for start, end in spans if is_whole(text[start:end])}
    spans |= {name.span() for name in pattern("news.announcer").finditer(folded) if name.end() not in whole}
    kept: list[Span] = []
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if (not kept or kept[-1][1] <= start) and can_be_about(text[start:end]):
            kept.append((start, end))
    return kept


def _completed(text: str, name: Span) -> Span:
    rest = None if is_full(text[slice(*name)]) else _rest_of_a_name().match(text, name[1])
    return name[0], rest.end() if rest else name[1]


@cache
def _rest_of_a_name() -> re.Pattern[str]:
    words = f"{source('companies.trade')}|{source('companies.general')}"
    return re.compile(f"(?:{words}){{0,4}}?(?:股份)?有限(?:责任)?公司|(?<=有限)(?:责任)?公司")
