"""Another document's tables, and whether they are the issuer's own."""

from collections.abc import Sequence
from dataclasses import dataclass

from crossfoot.language.indicators import bare_label
from crossfoot.language.terms import NO_TERMS, Glossary, Terms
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


def companion_of(grids: Sequence[Grid], own: Sequence[Grid], issuer: Terms, glossary: Glossary) -> Companion:
    """A company that has changed its name is still known by its figures."""
    name = issuer_of(grids[0].filing, glossary)
    is_named = name.size > 0 and issuer.size > 0
    is_same = is_named and max(name.share_in(issuer.parts.keys()), issuer.share_in(name.parts.keys())) == 1
    is_other = is_named and not is_same and len(_long_figures(grids) & _long_figures(own)) < _LEAST_SHARED
    return Companion(find_lines(grids, glossary, name if is_other else NO_TERMS), is_same, is_other)


def _long_figures(grids: Sequence[Grid]) -> set[object]:
    """Each row's label with the first digits of its amounts, which are the same in any unit."""
    facts = (fact for grid in grids for fact in grid.facts.values() if significant_digits(fact.number) >= _LONG)
    return {(bare_label(fact.row.label), f"{abs(fact.number * fact.operand.scale):.{_LONG - 1}e}") for fact in facts}
