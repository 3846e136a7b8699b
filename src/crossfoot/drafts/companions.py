"""Finish the comparison of the filing's cells with each companion's, by what whole tables show."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from crossfoot.decision.thresholds import LEAST_GAP
from crossfoot.drafts.names import named_lines
from crossfoot.drafts.reprints import agree, differing, is_comparable
from crossfoot.drafts.words import content_words, label_words
from crossfoot.language.figures import reprint
from crossfoot.language.indicators import bare_label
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
_OTHER_WORDS = 2  # one may be a rewording


def tied_out(checks: Sequence[Check], material: Material) -> Sequence[Check]:
    """The rules' checks, with one for each cell of a reprinted table that differs and that they did not settle."""
    if not material.companion_grids or RULE in material.config.rules_off:
        return checks
    grids = (*material.grids, *material.companion_grids)
    facts = {fact.place: fact for grid in grids for fact in grid.facts.values()}
    copies = list(_copies(checks, facts))
    checks = _without_namesakes(checks, copies, facts)
    added = _of_reprints(checks, material, copies)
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


def _without_namesakes(
    checks: Sequence[Check], copies: Sequence[tuple[Fact, Fact]], facts: dict[Place, Fact]
) -> list[Check]:
    """Less the faults against a companion's cell that the filing gives too, where the faulted cell has a copy as well.

    Under other labels, those are two facts: a lease note's `Total` is not the balance sheet's long-term part. In a
    table that has nothing else from the companion, such a fault is a doubt: the filing's own two cells say as much.
    """
    copied = {own.place for own, _ in copies}
    ticks = [check for check in checks if _companion_of(check) and check.verdict is Verdict.AGREES]
    given, tied = (
        {check.evidence[0] for check in ticks},
        {(check.subject.block, _companion_of(check)) for check in ticks},
    )

    def is_another_fact(check: Check) -> bool:
        if not (_companion_of(check) and check.verdict in FAILING and check.subject in copied):
            return False
        ends = check.subject, check.evidence[0]
        return ends[1] in given and len({label_words(facts[place].row.label, True) for place in ends}) > 1

    def weighed(check: Check) -> Check:
        is_known = _companion_of(check) and check.verdict is Verdict.CONFLICTS and check.evidence[0] in given
        is_alone = is_known and (check.subject.block, _companion_of(check)) not in tied
        return replace(check, verdict=Verdict.DOUBTFUL) if is_alone else check

    return [weighed(check) for check in checks if not is_another_fact(check)]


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
    if _is_deducted(own) != _is_deducted(other) and fit(own.operand, turned).holds:
        message = Message("statements.repeats", check.message.values)
        return replace(check, verdict=Verdict.AGREES, message=message, expression=turned, expected=None, slip=None)
    return _if_regrouped(check, own, other) if check.verdict is Verdict.CONFLICTS else check


def _if_regrouped(check: Check, own: Fact, other: Fact) -> Check:
    """A row that has taken in another, or given one up, is no longer the same fact. With no note, that is a doubt."""
    alone = [*_lacking(own, other), *_lacking(other, own)]
    doubt = replace(check, verdict=Verdict.DOUBTFUL, expected=None, slip=None)
    if cells := _in_the_gap(own, other):
        names = (cell.column.label if cell.row in (own.row, other.row) else cell.row.label for cell in cells)
        rows, places = " + ".join(names), tuple(cell.place for cell in cells)
        values: Blanks = {"finding": check.message, "row": rows, "amount": " + ".join(one.text for one in places)}
        return replace(doubt, message=Message("drafts.regrouped", values), cited=places)
    if own.filing.calendar.current.end == other.filing.calendar.current.end:
        return check
    if alone and says("drafts.the_rest", label_words(own.row.label, True)):
        return replace(doubt, message=Message("drafts.other-rows", {"finding": check.message}))
    if section := _qualified_section(own, other):
        return replace(doubt, message=Message("drafts.other-section", {"finding": check.message, "section": section}))
    return check


def _qualified_section(own: Fact, other: Fact) -> str | None:
    """The title of the other cell's section, where it is that of ours with words added, as `at wholesale prices` is."""
    ours, theirs = (content_words(bare_label("".join(fact.row.parents[-1:]))) for fact in (own, other))
    return other.row.parents[-1] if ours and ours < theirs and len(theirs - ours) >= _OTHER_WORDS else None


def _is_deducted(fact: Fact) -> bool:
    return fact.row.less or any(says("tables.less", fold(label)) for label in fact.row.parents[-1:])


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


def _lacking(one: Fact, other: Fact) -> list[Fact]:
    """The cells of one figure's column in the rows that the other's lacks. A label that recurs needs its section."""
    own, others = ([fact for fact in end.grid.down(end.column) if not fact.nil] for end in (one, other))
    labels = Counter(label_words(fact.row.label, True) for fact in own)

    def name(fact: Fact) -> tuple[str, str]:
        label = label_words(fact.row.label, True)
        return label, label_words("".join(fact.row.parents[-1:]), True) if labels[label] > 1 else ""

    names = set(map(name, others))
    return [fact for fact in own if name(fact) not in names]


def _lacking_across(one: Fact, other: Fact) -> list[Fact]:
    """The cells of one figure's row and period in the columns that the other's table lacks."""
    names = {label_words(column.label, True) for column in other.grid.columns}
    beside = (fact for fact in one.grid.across(one.row) if fact.period == one.period and not fact.nil)
    return [fact for fact in beside if fact is not one and label_words(fact.column.label, True) not in names]


def _in_the_gap(own: Fact, other: Fact) -> list[Fact]:
    """The rows or columns that only one table has and that make up the difference.

    It is one of them or, for a total or a name such as `and other`, all. Such a name accounts for a small one too.
    """
    sides = [lacking(*ends) for lacking in (_lacking, _lacking_across) for ends in ((own, other), (other, own))]
    takes_in = any(
        says("drafts.takes_in", fold(name)) for name in (own.row.label, own.column.label, *own.row.parents[-1:])
    )
    choices = [[cell] for side in sides for cell in side]
    choices += [side for side in sides if len(side) > 1 and (takes_in or (own.row.is_total and other.row.is_total))]
    return next((cells for cells in choices if _is_the_gap(cells, own, other, takes_in)), [])


def _is_the_gap(cells: Sequence[Fact], own: Fact, other: Fact, may_be_small: bool) -> bool:
    size = replace(cells[0].operand, number=abs(sum(value(cell.operand) for cell in cells) / cells[0].operand.scale))
    gap = apply("abs", apply("-", own.operand, other.operand))
    if size.number < LEAST_GAP * last_place(cells[0].number):
        return may_be_small and value(size) == value(gap)
    return fit(size, gap).holds
