"""The lists of dates and of figures in a sentence, which gain or lose a member when an interim period comes or goes."""

import re
from collections.abc import Sequence

from crossfoot.language.text import Span, fold
from crossfoot.language.vocabulary import pattern

_UNIT = re.compile(r"(?<=\d)\D+$")


def runs(text: str, spans: Sequence[Span]) -> list[list[Span]]:
    """The spans that stand in lists of two or more, with nothing but a joiner between each two."""
    found: list[list[Span]] = []
    for span in spans:
        between = fold(text[found[-1][-1][1] : span[0]]).strip() if found else ""
        if found and between and pattern("drafts.joiner").fullmatch(between):
            found[-1].append(span)
        else:
            found.append([span])
    return [run for run in found if len(run) > 1]


def grown(text: str, run: Sequence[Span], members: Sequence[str], added: str) -> tuple[Span, str]:
    """The end of a list, and what it becomes with one more member. `members` are the others as they are to be."""
    last_joiner, last = _joiner(text, run, -1), members[-1]
    joiner = _joiner(text, run, -2) if len(run) > 2 else ", " if last_joiner.isascii() else "、"
    if _shares_unit(members):
        last = _UNIT.sub("", last)
    return (run[-2][1], run[-1][1]), f"{joiner}{last}{last_joiner}{added}"


def shrunk(text: str, run: Sequence[Span], members: Sequence[str]) -> tuple[Span, str]:
    """The end of a list, and what it becomes without its last member."""
    last = members[-2]
    if _shares_unit(members) and (unit := _UNIT.search(members[-1])):
        last += unit[0]
    if len(run) == 2:
        return (run[0][0], run[1][1]), last
    return (run[-3][1], run[-1][1]), _joiner(text, run, -1) + last


def _joiner(text: str, run: Sequence[Span], at: int) -> str:
    return text[run[at - 1][1] : run[at][0]]


def _shares_unit(members: Sequence[str]) -> bool:
    """As in `0.15、0.21和0.18个百分点`."""
    return members[-2][-1:].isdigit() and not members[-1][-1:].isdigit()
