"""Turn the formulas of a sentence into claims."""

from collections import defaultdict
from dataclasses import replace

from crossfoot.formulas.formula import Measure, Node, Relation, Value
from crossfoot.language.directions import direction_of
from crossfoot.language.figures import Figure
from crossfoot.language.vocabulary import says
from crossfoot.linking.claim import Amount, Claim, Combined, Mention, Quantity, Timing, amounts
from crossfoot.linking.discourse import Passage
from crossfoot.linking.timing import When, timings


def claims_of(passage: Passage) -> list[Claim]:
    resolver = _Resolver(passage)
    figures = {(figure.start, figure.end): figure for figure in passage.sentence.figures}
    return [
        resolver.claim(formula, figure)
        for formula in passage.reading.formulas
        if isinstance(formula.right, Value) and (figure := figures.get(passage.reading.entities[formula.right.name]))
    ]


def _measures(node: Node) -> list[Measure]:
    if isinstance(node, Relation):
        return _measures(node.left) + _measures(node.right)
    return [node] if isinstance(node, Measure) else []


class _Resolver:
    def __init__(self, passage: Passage) -> None:
        self._passage, self._entities = passage, passage.reading.entities
        self._mentions: dict[object, Mention] = {}
        # A series is as long as its list of values, and two lists of one sentence may differ.
        self._counts: dict[object, int] = defaultdict(lambda: 1)
        for formula in passage.reading.formulas:
            for measure in _measures(formula):
                key = (_shape(formula), measure.time)
                self._counts[key] = max(self._counts[key], measure.member or 1)

    def claim(self, formula: Relation, figure: Figure) -> Claim:
        passage, span = self._passage, (figure.start, figure.end)
        slots: list[When] = []
        quantity = self._quantity(formula.left, _shape(formula), slots)
        stated, direction = passage.sentence.operand(figure), direction_of(passage.sentence.folded, span)
        claim = Claim(
            passage.sentence,
            figure,
            stated,
            quantity,
            None,
            0,
            direction,
            timings(passage, slots, span),
            formula.operator if _has_bound_word(passage, figure) else "=",
        )
        return _as_move(claim)

    def _quantity(self, node: Node, shape: object, slots: list[When]) -> Quantity:
        if isinstance(node, Relation):
            return Combined(
                node.operator, self._quantity(node.left, shape, slots), self._quantity(node.right, shape, slots)
            )
        assert isinstance(node, Measure)
        count = self._counts[shape, node.time] if node.member else 1
        when = When(self._entities.get(node.time), node.member, count, node.before)
        if when not in slots:
            slots.append(when)
        return Amount(self._mention(node.indicator), slots.index(when))

    def _mention(self, name: str) -> Mention:
        mention = self._passage.mention(self._entities[name]) if name in self._entities else None
        if mention is None or not mention.terms.size:
            return self._passage.inherited
        return self._mentions.setdefault(mention.terms.key, mention)


def _has_bound_word(passage: Passage, figure: Figure) -> bool:
    """Nearly anything satisfies a bound, so the model's word for it is not enough."""
    clause = passage.sentence.folded[slice(*passage.clause_at(figure.start + 1))]
    return any(says(f"figures.{words}", clause) for words in ("above", "below", "above_after", "below_after", "odd"))


def _shape(node: Node) -> object:
    """A formula without its times and values: the same for each member of a series, rising or falling."""
    if isinstance(node, Relation):
        return node.operator.replace("down", "up"), _shape(node.left), _shape(node.right)
    return node.indicator if isinstance(node, Measure) else None


def _as_move(claim: Claim) -> Claim:
    """A change, by an amount or by a rate, as a move between two periods in the direction that the words give."""
    top = claim.quantity
    if not isinstance(top, Combined) or top.operator not in ("-", "up", "down"):
        return claim
    left, right = amounts(top.left), amounts(top.right)
    if [amount.mention for amount in left] != [amount.mention for amount in right] or left[0].slot == right[0].slot:
        return claim
    left_is_later = _is_later(claim.timings, left[0].slot, right[0].slot)
    later, earlier = (top.left, top.right) if left_is_later else (top.right, top.left)
    return replace(claim, quantity=later, earlier=earlier, sign=claim.direction.sign if claim.direction else 0)


def _is_later(readings: tuple[Timing, ...], slot: int, other: int) -> bool:
    ends = [(timing.periods[slot].end, timing.periods[other].end) for timing in readings]
    return next((a > b for a, b in ends if a != b), True)
