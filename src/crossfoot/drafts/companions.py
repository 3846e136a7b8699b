"""Finish the comparison of the filing's cells with each companion's, by what whole tables show."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from crossfoot.decision.thresholds import LEAST_GAP
from crossfoot.drafts.names import named_lines
from crossfoot.drafts.reprints import agree, differing, is_comparable
from crossfoot.drafts.words import label_words
from crossfoot.language.figures import reprint
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says
from crossfoot.observations.cell_units import side_by_side
from crossfoot.observations.model import Fact
from crossfoot.observations.restatements import Restatements
from crossfoot.records.checks import Basis, Blanks, Check, Message, Verdict
from crossfoot.records.document import Place
from crossfoot.records.expression import apply, rounded_like, value
from crossfoot.records.fit import fit
from crossfoot.records.interval import last_place
from crossfoot.records.slips import find_slip
from crossfoot.rules.citing import name_of, where
from crossfoot.rules.judged import FAILING
from crossfoot.rules.material import Material
from crossfoot.rules.table_table import RULE

_SURENESS = 0.95
_THROUGHOUT = 5  # tables


def tied_out(checks: Sequence[Check], material: Material) -> Sequence[Check]:
    """The rules' checks, with one for each cell of a reprinted table that differs and that they did not settle."""
    if not material.companion_grids or RULE in material.config.rules_off:
        return checks
    grids = (*material.grids, *material.companion_grids)
    facts = {fact.place: fact for grid in grids for fact in grid.facts.values()}
    added = _of_reprints(checks, material, list(_copies(checks, facts)))
    kept = (one for one in checks if (one.subject, _companion_of(one)) not in added and not _is_next_door(one, facts))
    return _if_restated_throughout([_explained(check, facts) for check in (*kept, *added.values())], facts)


def _companion_of(check: Check) -> int:
    """The companion that a cell was compared with, or 0."""
    return max((place.document for place in check.evidence), default=0) if check.rule == RULE else 0


def _is_next_door(check: Check, facts: dict[Place, Fact]) -> bool:
    """Whether a figure of the prose fails against a companion's row that has it in another section.

    A workbook repeats one label for `Vendor one` and `Vendor two`, which a sentence does not name.
    """
    cell = facts.get(check.evidence[0]) if check.verdict in FAILING and len(check.evidence) == 1 else None
    if not cell or not cell.place.document or check.subject.cell or not check.stated:
        return False
    namesakes = (fact for fact in cell.grid.down(cell.column) if fact.row.label == cell.row.label and fact is not cell)
    return any(fit(check.stated, fact.operand).holds for fact in namesakes)


def _copies(checks: Sequence[Check], facts: dict[Place, Fact]) -> Iterator[tuple[Fact, Fact]]:
    """Each two cells of the filing that were found to be one fact, both ways round."""
    for check in checks:
        if check.rule == RULE and check.verdict is Verdict.AGREES and not _companion_of(check):
            yield from permutations(facts[place] for place in (check.subject, *check.evidence[:1]))


def _with_copies(originals: dict[Fact, Fact], copies: Sequence[tuple[Fact, Fact]]) -> dict[Fact, Fact]:
    """A copy of a cell that differs has the same original, under whatever names it stands, unless it was regrouped."""
    copies = [(own, copy) for own, copy in copies if own not in originals or not _in_the_gap(own, originals[own])]
    while more := {copy: originals[own] for own, copy in copies if own in originals and copy not in originals}:
        originals = originals | more
    return {own: other for own, other in originals.items() if is_comparable(own, other) and not agree(own, other)}


def _of_reprints(
    checks: Sequence[Check], material: Material, copies: Sequence[tuple[Fact, Fact]]
) -> dict[tuple[Place, int], Check]:
    restatements, added = Restatements(material.grids, material.sentences), {}
    ours = named_lines(material.lines, material.glossary)
    for companion in (companion for companion in material.companions if companion.lines):
        filing = companion.lines[0].first.filing
        made = [check for check in checks if _companion_of(check) == filing.index]
        if companion.is_another_companys or not (
            companion.is_issuers or any(c.verdict is Verdict.AGREES for c in made)
        ):
            continue
        settled = {check.subject for check in made if check.verdict is not Verdict.DOUBTFUL}
        originals = dict(differing(ours, named_lines(companion.lines, material.glossary)))
        for own, other in _with_copies(originals, copies).items():
            if own.place not in settled:
                added[own.place, filing.index] = _check(own, other, restatements.account_for(own, other))
    return added


def _check(own: Fact, other: Fact, is_restated: bool) -> Check:
    values: Blanks = {"name": name_of(own), **side_by_side(own, other), "where": where(other)}
    stated, theirs = own.operand, replace(other.operand, number=other.number.copy_sign(own.number))
    message = Message("statements.restated" if is_restated else "statements.differs", values)
    check = Check(RULE, Verdict.UNCHECKED, own.place, message, stated, theirs, basis=Basis.DOCUMENT, sureness=_SURENESS)
    if is_restated:
        return replace(check, restated=True)
    expected, slip = reprint(own.place.text, rounded_like(value(theirs), stated)), find_slip(stated, theirs)
    return replace(check, verdict=fit(stated, theirs).verdict, expected=expected, slip=slip.message if slip else None)


def _explained(check: Check, facts: dict[Place, Fact]) -> Check:
    """A failing check as it stands once the layout of the two tables is taken into account."""
    if check.verdict not in FAILING or not _companion_of(check):
        return check
    own, other = facts.get(check.subject), facts.get(check.evidence[0])
    if not own or not other:
        return check
    turned = replace(other.operand, number=-other.number)
    if own.row.less != other.row.less and fit(own.operand, turned).holds:
        message = Message("statements.repeats", check.message.values)
        return replace(check, verdict=Verdict.AGREES, message=message, expression=turned, expected=None, slip=None)
    return _if_regrouped(check, own, other) if check.verdict is Verdict.CONFLICTS else check


def _if_regrouped(check: Check, own: Fact, other: Fact) -> Check:
    """A row that has taken in another, or given one up, is no longer the same fact. With no note, that is a doubt."""
    alone = [*_lacking(own, other), *_lacking(other, own)]
    doubt = replace(check, verdict=Verdict.DOUBTFUL, expected=None, slip=None)
    if cells := _in_the_gap(own, other):
        rows, places = " + ".join(cell.row.label for cell in cells), tuple(cell.place for cell in cells)
        values: Blanks = {"finding": check.message, "row": rows, "amount": " + ".join(one.text for one in places)}
        return replace(doubt, message=Message("drafts.regrouped", values), cited=places)
    if (
        alone
        and own.filing.calendar.current.end != other.filing.calendar.current.end
        and says("drafts.the_rest", _name(own))
    ):
        return replace(doubt, message=Message("drafts.other-rows", {"finding": check.message}))
    return check


def _if_restated_throughout(checks: list[Check], facts: dict[Place, Fact]) -> list[Check]:
    """A restatement may run through every note, while its own gives only the statements' lines. That is one doubt."""

    def is_headed_so(check: Check) -> bool:
        own = facts.get(check.subject) if check.verdict in FAILING and _companion_of(check) else None
        return own is not None and says("statements.as_restated", fold(own.column.label))

    def as_doubt(check: Check) -> Check:
        message, cause = (
            Message("drafts.headed-restated", {"finding": check.message}),
            f"restated {_companion_of(check)}",
        )
        return replace(check, verdict=Verdict.DOUBTFUL, message=message, expected=None, slip=None, cause=cause)

    if len({check.subject.block for check in checks if is_headed_so(check)}) < _THROUGHOUT:
        return checks
    return [as_doubt(check) if is_headed_so(check) else check for check in checks]


def _name(fact: Fact) -> str:
    return label_words(fact.row.label, True)


def _lacking(one: Fact, other: Fact) -> list[Fact]:
    """The cells of one figure's column in the rows that the other's lacks."""
    names = {_name(fact) for fact in other.grid.down(other.column) if not fact.nil}
    return [fact for fact in one.grid.down(one.column) if not fact.nil and _name(fact) not in names]


def _in_the_gap(own: Fact, other: Fact) -> list[Fact]:
    """The rows that only one table has and that make up the difference: one of them or, between totals, all."""
    sides = _lacking(own, other), _lacking(other, own)
    choices = [[cell] for side in sides for cell in side]
    choices += [side for side in sides if len(side) > 1 and own.row.is_total and other.row.is_total]
    return next((cells for cells in choices if _is_the_gap(cells, own, other)), [])


def _is_the_gap(cells: Sequence[Fact], own: Fact, other: Fact) -> bool:
    size = replace(cells[0].operand, number=abs(sum(value(cell.operand) for cell in cells) / cells[0].operand.scale))
    is_telling = size.number >= LEAST_GAP * last_place(cells[0].number)
    return is_telling and fit(size, apply("abs", apply("-", own.operand, other.operand))).holds
