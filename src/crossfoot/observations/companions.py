"""Another document's tables, and whether they are the issuer's own."""

from collections.abc import Sequence
from dataclasses import dataclass

from crossfoot.language.indicators import bare_label
from crossfoot.language.terms import NO_TERMS, Glossary, Terms
from crossfoot.language.text import is_chinese
from crossfoot.observations.companies import issuer_of
from crossfoot.observations.lines import Line, find_lines
from crossfoot.observations.model import Fact, Grid
from crossfoot.records.slips import significant_digits

_LONG, _LEAST_SHARED = 4, 20  # so many figures of so many digits show two documents to be of one company


@dataclass(frozen=True, eq=False)
class Companion:
    lines: list[Line[Fact]]  # their topics name the company, where it is another
    is_issuers: bool  # it names the issuer. It may be the issuer's though it names nobody
    is_another_companys: bool
    shares_figures: bool


def companion_of(grids: Sequence[Grid], own: Sequence[Grid], issuer: Terms, glossary: Glossary) -> Companion:
    """A company that has changed its name is still known by its figures."""
    names = [" ".join(one.pieces) for one in (issuer_of(grids[0].filing, glossary), issuer)]
    # Other words may have been read into the start of a name. Those at its end make it a subsidiary's.
    is_same = all(names) and (names[0].endswith(names[1]) or names[1].endswith(names[0]))
    figures = _long_figures(grids), _long_figures(own)
    shared, least = len(figures[0] & figures[1]), min(_LEAST_SHARED, *(len(one) / 3 for one in figures))
    is_other = all(names) and not is_same and shared <= least
    entity = glossary.phrase(_set_apart(*names)) if is_other else NO_TERMS
    return Companion(find_lines(grids, glossary, entity), is_same, is_other, shared > 0)


def _set_apart(name: str, issuer: str) -> str:
    """Returns a name without the issuer's at its start, as a subsidiary has it, or the trade that both end in."""
    name = name.removeprefix(issuer)
    # An English name keeps its first word, and a Chinese one its first two characters.
    cuts = (at for at in range(2, len(name)) if name[at] == " " or is_chinese(name[at]))
    return name[: next((at for at in cuts if issuer.endswith(name[at:])), len(name))]


def _long_figures(grids: Sequence[Grid]) -> set[object]:
    """Each row's label with the first digits of its amounts, which are the same in any unit."""
    facts = (fact for grid in grids for fact in grid.facts.values() if significant_digits(fact.number) >= _LONG)
    return {(bare_label(fact.row.label), f"{abs(fact.number * fact.operand.scale):.{_LONG - 1}e}") for fact in facts}
