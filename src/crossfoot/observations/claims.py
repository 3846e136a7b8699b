"""A claim is the observation of a figure in prose: what its sentence says that it is, and of what period."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import field, replace
from itertools import groupby, pairwise
from typing import NamedTuple

from crossfoot.formulas import formula as node
from crossfoot.language.directions import Direction, direction_of
from crossfoot.language.figures import Figure, Hedge
from crossfoot.language.terms import Terms
from crossfoot.language.text import Span
from crossfoot.language.units import Kind
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.derived import derive
from crossfoot.observations.filing import Filing, Scope, scope_of
from crossfoot.observations.lines import Line
from crossfoot.observations.model import Observation, Role
from crossfoot.observations.naming import Naming
from crossfoot.observations.passages import Passage
from crossfoot.observations.sentence_times import Dating
from crossfoot.observations.timing import Times, Timing, When
from crossfoot.observations.topics import Topic
from crossfoot.records.expression import apply
from crossfoot.records.record import record

_MOVES = ("-", "up", "down", "cagr")
_BOUNDS = {">": Hedge.ABOVE, "<": Hedge.BELOW}
_EXACT_DIGITS = 4  # before any closing noughts; nobody rounds a bound to so many


class Shape(NamedTuple):
    """What a figure's formula says, apart from its periods. All is empty for a figure that has none."""

    indicators: tuple[Span, ...] = ()
    wholes: tuple[Span, ...] = ()
    operators: frozenset[str] = frozenset()  # with the comparison at its root
    is_move: bool = False


@record(eq=False)
class Claim(Observation):
    passage: Passage = field(repr=False)
    figure: Figure
    topic: Topic
    whole: Topic | None  # what it may be a share or a multiple of
    timing: Timing
    direction: Direction | None
    shape: Shape
    hedge: Hedge | None
    lead: Span  # the words of its clause before it
    trail: Span
    is_scoped: bool  # its own clause says whose figure it is

    @property
    def filing(self) -> Filing:
        return self.passage.sentence.filing

    @property
    def is_move(self) -> bool:
        return self.role in (Role.CHANGE, Role.GROWTH)

    @property
    def is_measure(self) -> bool:
        """Whether it measures anything. One with no unit, formula or separator numbers a page, an exhibit or a rule."""
        has_unit = self.unit.kind is not Kind.PLAIN or self.unit.scale is not None
        return has_unit or bool(self.shape.operators) or "," in self.place.text

    @property
    def is_supposed(self) -> bool:
        """Whether its clause speaks of what would or will be, or of rates of exchange that are held still."""
        start, end = self.passage.clause_at(self.figure.start + 1)
        return says("aspects.supposed", self.passage.sentence.folded[start:end])

    @property
    def is_over_periods(self) -> bool:
        """Whether it is the sum or the mean of several periods that its sentence names together."""
        is_one_for_several = self.timing.dating is Dating.GUESSED and len(self.timing.named) > 1
        return is_one_for_several and says("aspects.over_periods", self.passage.sentence.folded[slice(*self.lead)])

    @property
    def is_in_a_broken_list(self) -> bool:
        """Whether a member before it is given in words, such as "nil", so that its place does not tell its period."""
        start = self.lead[1]
        return says("aspects.member_in_words", self.passage.sentence.folded[max(0, start - 24) : start])

    @property
    def has_an_unread_time(self) -> bool:
        """Whether the words beside it name a time that no period was made of, as "their midyear level" does."""
        start = 0 if self.is_move and not self.timing.earlier_is_said else self.lead[0]
        is_opening = says("aspects.at_opening", self.passage.sentence.folded[self.lead[0] : self.trail[1]])
        return (is_opening and not self.is_move) or says(
            "aspects.unread_time", self.passage.bare[start : self.trail[1]]
        )

    @property
    def is_bound(self) -> bool:
        return self.hedge in (Hedge.ABOVE, Hedge.BELOW)

    @property
    def is_a_criterion(self) -> bool:
        """Whether it is a bound that picks things out, as in 持股5%以上的股东, and so states no fact."""
        return self.is_bound and bool(pattern("aspects.criterion").match(self.passage.sentence.folded, self.figure.end))

    @property
    def names_the_issuer(self) -> bool:
        return says("aspects.the_issuer", self.passage.sentence.folded[: self.figure.start])

    @property
    def is_statutory(self) -> bool:
        """Whether it is a rate that the law sets."""
        before = self.passage.sentence.folded[: self.figure.start]
        return self.unit.is_rate and says("aspects.before_statutory_rate", before[-80:])

    @property
    def falls(self) -> bool:
        """Whether, if it is a move, its words make it a fall. A figure with its own minus needs no word."""
        return self.direction is not None and self.direction.sign < 0 <= self.number


def claims_of(passage: Passage, issuer: Terms) -> list[Line[Claim]]:
    """The figures of a sentence, with those of one list and one topic on one line."""
    times, formulas = Times(passage), _formulas(passage)
    lines = []
    for run in passage.runs:
        naming = Naming(passage, run, issuer)
        read = [(figure, *formulas.get((figure.start, figure.end), (Shape(), []))) for figure in run]
        groups = [list(group) for _, group in groupby(read, lambda one: one[1][:2])]
        is_one_move = all(shape.is_move and slots == read[0][2] for _, shape, slots in read)
        is_one_time = times.count < len(run) or (is_one_move and len(groups) == 1)
        if over_names := is_one_time and bool(naming.respective):
            # The list runs over names and not over periods, so each figure stands alone, at the one time that is given.
            groups = [[(one, shape, [When(t.span, before=t.before) for t in slots])] for one, shape, slots in read]
        for at, group in enumerate(groups):
            (indicators, wholes), listed = group[0][1][:2], [run[at]] if over_names else run
            about = naming.topic(indicators, wholes, at if over_names else None)
            divides = run[0].unit.is_rate or run[0].unit.kind is Kind.MULTIPLE or wholes
            topics = about, naming.whole(about, wholes) if divides else None
            lines.append(Line(about, [_claim(passage, listed, naming, topics, times, *one) for one in group]))
    for before, line in pairwise(lines):
        line.facts[0] = _as_restating(line.first, before.facts[-1])
    return lines


def _as_restating(claim: Claim, before: Claim) -> Claim:
    """The rate in `a decrease of $5 million, or 4%` is of the same periods as the amount, whatever its formula says."""
    joiner = pattern("links.restating").fullmatch(claim.passage.sentence.folded, before.figure.end, claim.figure.start)
    is_restating = joiner and claim.is_move and before.is_move
    return replace(claim, timing=before.timing, period=before.period) if is_restating else claim


def _claim(
    passage: Passage,
    run: list[Figure],
    naming: Naming,
    topics: tuple[Topic, Topic | None],
    times: Times,
    figure: Figure,
    shape: Shape,
    slots: list[When],
) -> Claim:
    folded = passage.sentence.folded
    direction = direction_of(folded, (figure.start, figure.end))
    role = _role(folded, figure, shape, direction, naming.lead)
    is_move = role in (Role.GROWTH, Role.CHANGE)
    timing = times.timing(figure, run, slots if is_move == shape.is_move else [], is_move)
    own_scope = scope_of(folded[slice(*naming.lead)])
    return Claim(
        operand=passage.sentence.operand(figure),
        unit=figure.unit,
        period=timing.period,
        role=role,
        scope=own_scope or scope_of(folded[: naming.trail[1]]) or passage.sentence.setting.scope,
        passage=passage,
        figure=figure,
        topic=topics[0],
        whole=topics[1],
        timing=timing,
        direction=direction,
        shape=shape,
        hedge=_hedge(passage, figure, shape),
        lead=naming.lead,
        trail=naming.trail,
        is_scoped=own_scope is Scope.PARENT,
    )


def _role(folded: str, figure: Figure, shape: Shape, direction: Direction | None, lead: Span) -> Role:
    """The formula decides, unless the words next to the figure allow only one reading."""
    move = Role.GROWTH if figure.unit.kind is Kind.PERCENT else Role.CHANGE
    is_adjacent = bool(direction and direction.adjacent)
    if is_adjacent and (
        pattern("links.than").match(folded, figure.end) or says("links.compared", folded[: figure.start])
    ):
        return move
    if (
        shape.is_move
        and not is_adjacent
        and figure.unit.is_rate
        and pattern("links.of_a_name").match(folded, figure.end)
    ):
        return Role.SHARE
    if shape.is_move and not is_adjacent and says("links.to_a_level", folded[slice(*lead)]):
        return Role.LEVEL
    if shape.is_move or (not shape.operators and is_adjacent):
        return move
    is_share = "/" in shape.operators or (not shape.operators and says("aspects.share", folded[slice(*lead)]))
    return Role.SHARE if is_share and figure.unit.is_rate else Role.LEVEL


def _hedge(passage: Passage, figure: Figure, shape: Shape) -> Hedge | None:
    """Nearly anything satisfies a bound, so the formula's word for it is not enough."""
    clause = passage.sentence.folded[slice(*passage.clause_at(figure.start + 1))]
    bound = next((hedge for sign, hedge in _BOUNDS.items() if sign in shape.operators), None)
    worded = bound and any(says(f"figures.{words}", clause) for words in (bound.value, f"{bound.value}_after"))
    hedge = bound if worded else figure.hedge
    before, after = passage.sentence.folded[: figure.start][-20:], passage.sentence.folded[figure.end :][:40]
    if says("links.to_a_level", before) and says("aspects.earlier_time", after):  # "above the $5 of last year"
        return None
    # In `up to 158,583 shares` the limit is itself the fact, and a smaller number would not bear it out.
    is_exact = hedge in _BOUNDS.values() and len(figure.number.normalize().as_tuple().digits) >= _EXACT_DIGITS
    return None if is_exact else hedge


def _formulas(passage: Passage) -> dict[Span, tuple[Shape, list[When]]]:
    """The shape and the times of the first formula of each figure."""
    entities = passage.reading.entities
    # A series is as long as its list of values, and two lists of one sentence may differ.
    lengths: dict[object, int] = defaultdict(int)
    for formula in passage.reading.formulas:
        for measure in _measures(formula):
            key = _outline(formula), measure.time
            lengths[key] = max(lengths[key], measure.member or 1)
    found: dict[Span, tuple[Shape, list[When]]] = {}
    for formula in passage.reading.formulas:
        if isinstance(formula.right, node.Value):
            slots = [
                When(entities.get(m.time), m.member, lengths[_outline(formula), m.time] if m.member else 1, m.before)
                for m in _measures(formula)
            ]
            slots = list(dict.fromkeys(slots))
            found.setdefault(entities[formula.right.name], (_shape(formula, passage, len(slots) > 1), slots))
    return found


def _shape(formula: node.Relation, passage: Passage, has_two_times: bool) -> Shape:
    relations = list(_relations(formula))
    below = [measure for step in relations if step.operator == "/" for measure in _measures(step.right)]
    above = [measure for measure in _measures(formula) if measure not in below]
    entities = passage.reading.entities
    indicators, wholes = (
        tuple(dict.fromkeys(entities[measure.indicator] for measure in side if measure.indicator in entities))
        for side in (above, below)
    )
    is_move = has_two_times and isinstance(formula.left, node.Relation) and formula.left.operator in _MOVES
    return Shape(indicators, wholes, frozenset(step.operator for step in relations), is_move)


def _relations(top: node.Node) -> Iterator[node.Relation]:
    if isinstance(top, node.Relation):
        yield top
        yield from _relations(top.left)
        yield from _relations(top.right)


def _measures(top: node.Node) -> list[node.Measure]:
    if isinstance(top, node.Relation):
        return _measures(top.left) + _measures(top.right)
    return [top] if isinstance(top, node.Measure) else []


def _outline(top: node.Node) -> object:
    """A formula without its times and values, which is the same for each member of a series, rising or falling."""
    if isinstance(top, node.Relation):
        return top.operator.replace("down", "up"), _outline(top.left), _outline(top.right)
    return top.indicator if isinstance(top, node.Measure) else None


def stated_lines(lists: Sequence[Line[Claim]]) -> Iterator[Line[Observation]]:
    """Each sentence as a small table to set other figures against, with a line for each thing that it measures."""
    for passage, group in groupby(lists, lambda line: line.first.passage):
        claims = [claim for line in group for claim in line.facts if not claim.is_bound]
        lines: list[Line[Observation]] = []
        latest: dict[object, Line[Observation]] = {}
        for claim in () if passage.reading.too_long else claims:
            key = claim.topic.concept.key, claim.whole and claim.whole.concept.key, claim.role, claim.unit.kind
            if key in latest and latest[key].is_open_for(claim.period):
                latest[key].facts.append(claim)
            else:
                latest[key] = Line(claim.topic, [claim])
                lines.append(latest[key])
        for change in claims:
            if change.role is Role.CHANGE:
                _add_earlier_level(change, latest.get((change.topic.concept.key, None, Role.LEVEL, change.unit.kind)))
        yield from lines


def _add_earlier_level(change: Claim, line: Line[Observation] | None) -> None:
    """`rose $5 million to $25 million` gives the earlier level too."""
    level = line.at(change.period) if line else None
    earlier = next(iter(change.timing.earlier), None)
    if (
        line
        and isinstance(level, Claim)
        and earlier
        and change.direction
        and change.direction.sign
        and not line.at(earlier)
    ):
        arithmetic = apply("+" if change.falls else "-", level.expression, change.operand)
        line.facts.append(replace(derive([level, change], arithmetic), period=earlier))
