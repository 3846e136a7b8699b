"""Labelled formulas back into frames: the inverse of `claims.frames`."""

from collections.abc import Sequence

from crossfoot.formulas.features import Nodes
from crossfoot.formulas.formula import Measure, Node, Relation, Value
from crossfoot.formulas.frames import COMBINATIONS, Frame, Quantity, When
from crossfoot.formulas.notation import FUNCTIONS
from crossfoot.formulas.tokens import Tokens
from crossfoot.language.cues import CUES

_RISE, _FALL = CUES.index("rise"), CUES.index("fall")


def _addends(node: Node) -> list[Measure] | None:
    if isinstance(node, Measure):
        return [node]
    if isinstance(node, Relation) and node.operator == "+":
        left, right = _addends(node.left), _addends(node.right)
        return left + right if left and right else None
    return None


def quantity_of(node: Node) -> tuple[Quantity, When] | None:
    """None unless all of it stands at one time."""
    combination, subjects = "", _addends(node)
    others: list[Measure] | None = []
    if isinstance(node, Relation) and node.operator in COMBINATIONS:
        combination, subjects, others = node.operator, _addends(node.left), _addends(node.right)
    if subjects is None or others is None:
        return None
    times = {When(measure.time, measure.member, measure.before) for measure in subjects + others}
    quantity = Quantity(tuple(m.indicator for m in subjects), combination, tuple(m.indicator for m in others))
    return (quantity, times.pop()) if len(times) == 1 else None


def two_times(node: Relation) -> tuple[Quantity, When, When] | None:
    """One quantity on both sides of the operator, and its time on each."""
    left, right = quantity_of(node.left), quantity_of(node.right)
    return (left[0], left[1], right[1]) if left and right and left[0] == right[0] else None


def frame_of(formula: Relation, tokens: Tokens, nodes: Nodes) -> Frame | None:
    """None for a formula that no frame can hold."""
    left, value = formula.left, formula.right
    if not isinstance(value, Value):
        return None
    if level := quantity_of(left):
        return Frame(value.name, formula.operator, level[0], "level", level[1])
    if not isinstance(left, Relation) or not (compared := two_times(left)):
        return None
    quantity, first, second = compared
    if left.operator in FUNCTIONS:
        return Frame(value.name, formula.operator, quantity, left.operator, second, first)
    if left.operator != "-":
        return None
    rose = is_later(first, second, nodes)
    if rose is None:
        rose = _nearest_direction(tokens, nodes.runs[nodes.names.index(value.name)][0]) != _FALL
    if rose:
        return Frame(value.name, formula.operator, quantity, "rise", first, second)
    return Frame(value.name, formula.operator, quantity, "fall", second, first)


def is_later(one: When, other: When, nodes: Nodes) -> bool | None:
    """None where the times do not tell."""
    years = [nodes.years[nodes.names.index(when.time)] for when in (one, other)]
    if one.time == other.time:
        return (one.member or 0, not one.before) > (other.member or 0, not other.before)
    if all(years) and years[0] != years[1]:
        return years[0] > years[1]
    if "now" in (one.time, other.time):
        return one == When("now") or other == When("now", before=True)
    return None


def _nearest_direction(tokens: Tokens, at: int) -> int:
    directions: Sequence[tuple[int, int]] = [
        (abs(n - at), cue) for n, cue in enumerate(tokens.cues) if cue in (_RISE, _FALL)
    ]
    return min(directions, default=(0, _RISE))[1]
