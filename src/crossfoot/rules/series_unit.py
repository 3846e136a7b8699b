"""`series-unit`: a member of a series that lacks the unit of the others, or has another.

In `分别为1.20万元、1.35和1.41万元` the second figure conflicts, as it would if it were `1.35亿元`. One unit at the
end of a list serves every member, and is no fault.
"""

from collections.abc import Iterator
from dataclasses import replace

from crossfoot.language.figures import Figure, reprint
from crossfoot.language.units import Kind
from crossfoot.language.vocabulary import says
from crossfoot.observations.lists import Run, figure_runs, is_whole
from crossfoot.observations.prose import Sentence
from crossfoot.observations.running_text import prose
from crossfoot.records.checks import Check
from crossfoot.records.interval import last_place
from crossfoot.records.slips import Slip
from crossfoot.rules.material import Material
from crossfoot.rules.reporting import fault

RULE = "series-unit"

# How far a member's digits may be from the others' for it to be in their unit: if it has none, and if it has another.
_LIKE_IF_BARE = 100
_LIKE_IF_OTHER = 4


def find_checks(material: Material) -> Iterator[Check]:
    for sentence in prose(material.sentences, "lists.respectively", figures=2):
        for run in figure_runs(sentence):
            if len(run) > 1 and is_whole(sentence, run):
                yield from _missing(sentence, run)
                yield from _different(sentence, run)


def _is_bare(figure: Figure) -> bool:
    return figure.borrowed or figure.unit.scale is None


def _is_like(figure: Figure, others: list[Figure], factor: int) -> bool:
    sizes = [abs(other.number) for other in others]
    return min(sizes) <= abs(figure.number) * factor and abs(figure.number) <= max(sizes) * factor


def _missing(sentence: Sentence, run: Run) -> Iterator[Check]:
    marked = [figure for figure in run if not _is_bare(figure)]
    if len({figure.unit for figure in marked}) != 1 or marked == [run[-1]]:
        return
    bare = [figure for figure in run if _is_bare(figure) and figure.number and _is_like(figure, marked, _LIKE_IF_BARE)]
    bare = [figure for figure in bare if figure.unit.kind in (Kind.PLAIN, marked[0].unit.kind)]
    # `$3.3 billion and $0.44` are an amount and an amount per share.
    bare = [figure for figure in bare if figure.unit.kind is not Kind.MONEY or figure.borrowed or len(marked) > 1]
    if bare and marked[0].unit.kind not in (Kind.MULTIPLE, Kind.QUANTITY):
        yield _odd_member(sentence, "missing_unit", bare, marked)


def _different(sentence: Sentence, run: Run) -> Iterator[Check]:
    if len(run) < 3 or len({figure.unit for figure in run}) != 2 or any(map(_is_bare, run)):
        return
    for figure in run:
        others = [other for other in run if other.unit != figure.unit]
        if len(others) == len(run) - 1 and figure.number and _is_like(figure, others, _LIKE_IF_OTHER):
            counts_things = Kind.QUANTITY in (figure.unit.kind, others[0].unit.kind)
            alike = len({last_place(member.number) for member in run}) == 1  # `$94 million and $1.9 billion` are not
            # `Profit, adjusted profit and margin were` lists several things, and a rate is one of them.
            is_named = figure.unit.is_rate and says("lists.a_rate", sentence.folded[: run[0].start])
            if figure.unit.scale != others[0].unit.scale and alike and not (counts_things or is_named):
                yield _odd_member(sentence, "other_unit", [figure], others)


def _odd_member(sentence: Sentence, key: str, odd: list[Figure], others: list[Figure]) -> Check:
    subject, *also = (sentence.operand(figure).place for figure in odd)
    cited = [sentence.operand(figure).place for figure in others]
    check = fault(RULE, key, subject, *cited, expected=reprint(cited[0].text, odd[0].number))
    return replace(check, also=tuple(also), slip=Slip.UNIT.message if key == "other_unit" else None)
