"""The paper's model: a DAG-LSTM that grows the formulas layer by layer, classifying every candidate relation.

Cao, Li, Luo and Yao, "Towards Automatic Numerical Cross-Checking: Extracting Formulas from Text", WWW 2018.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from crossfoot.formulas.backend import Backend, Tensor
from crossfoot.formulas.features import INDICATOR, IT, NOW, TIME, VALUE, Ints, Nodes
from crossfoot.formulas.formula import Measure, Node, Relation, Value
from crossfoot.formulas.frames import When
from crossfoot.formulas.notation import ARITHMETIC, COMPARISONS
from crossfoot.formulas.settings import Settings, Shapes, linear

OPERATORS = ("@", *ARITHMETIC, *COMPARISONS)
MOST_LAYERS = 8
MOST_CANDIDATES = 30_000  # in one layer
_MOST_MEMBERS = 12

Operand = Node | When | str
"""A relation, or a leaf: a value, a time with its virtual part, or an indicator's name."""


def shapes(settings: Settings) -> Shapes:
    size = settings.node
    found: Shapes = {"virtual": (2 * (_MOST_MEMBERS + 1), size)} | linear("operands", size, 10 * size)
    if settings.operator_embedding:
        return (
            found
            | {"operators": (len(OPERATORS), size)}
            | linear("operator", size, 5 * size)
            | linear("accept", size, 1)
        )
    return found | linear("accept", size, len(OPERATORS))


@dataclass(slots=True)
class Dag:
    """The nodes of one sentence so far. A candidate is a row of (left operand, operator, right operand)."""

    operands: list[Operand] = field(default_factory=list)
    sources: list[tuple[int, int]] = field(default_factory=list)  # of each leaf: its entity, and its virtual part
    fresh: int = 0  # where the newest layer starts

    @classmethod
    def of(cls, nodes: Nodes) -> "Dag":
        """The leaves. A time comes plain, as the period before it, and as each member that a list could need."""
        dag = cls()
        members = min(max([3, *(nodes.lists[value][1] for value in nodes.of(VALUE))]), _MOST_MEMBERS)
        forms = [(0, False), (0, True), *((member + 1, False) for member in range(members))]
        for node in nodes.of(IT, INDICATOR, VALUE):
            dag.operands.append(Value(nodes.names[node]) if nodes.kinds[node] == VALUE else nodes.names[node])
            dag.sources.append((node, 0))
        for node in nodes.of(NOW, TIME):
            dag.operands += [When(nodes.names[node], member or None, before) for member, before in forms]
            dag.sources += [(node, 2 * member + before) for member, before in forms]
        return dag

    def candidates(self) -> Ints:
        """Those with an operand in the newest layer. The first layer has only `@`, and a value stands on the right."""
        if not self.fresh:
            return _triples(self._where(str), ["@"], self._where(When))
        relations = list(range(len(self.sources), len(self.operands)))
        pairs = _triples(relations, [*ARITHMETIC, *COMPARISONS], relations)
        found = np.vstack([pairs[pairs[:, 0] != pairs[:, 2]], _triples(relations, COMPARISONS, self._where(Value))])
        return found[np.maximum(found[:, 0], found[:, 2]) >= self.fresh]

    def _where(self, kind: type) -> list[int]:
        return [at for at, operand in enumerate(self.operands) if isinstance(operand, kind)]

    def relation(self, candidate: Sequence[int]) -> Node:
        left, operator, right = self.operands[candidate[0]], OPERATORS[candidate[1]], self.operands[candidate[2]]
        if isinstance(left, str) and isinstance(right, When):
            return Measure(left, right.time, right.member, right.before)
        assert not isinstance(left, str | When) and not isinstance(right, str | When)
        return Relation(operator, left, right)

    def add_layer(self, candidates: Ints) -> None:
        self.fresh = len(self.operands)
        self.operands += [self.relation(candidate) for candidate in candidates.tolist()]


def _triples(lefts: list[int], operators: Sequence[str], rights: list[int]) -> Ints:
    axes = [np.array(axis, np.int64) for axis in (lefts, [OPERATORS.index(o) for o in operators], rights)]
    return np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, 3)


def is_arithmetic(candidates: Ints) -> Tensor:
    return candidates[:, 1] <= len(ARITHMETIC)


def leaf_inputs(net: Backend, entities: Tensor, sources: Ints) -> tuple[Tensor, Tensor]:
    """What each leaf adds to the gates of a relation above it, and its memory cell."""
    states = entities[net.tensor(sources[:, 0])] + net.embed("virtual", sources[:, 1:])
    return net.linear("operands", states), states


def unit(
    net: Backend, settings: Settings, inputs: Tensor, cells: Tensor, candidates: Ints
) -> tuple[Tensor, Tensor, Tensor]:
    """Equation 3: the hidden state, memory cell and score of each candidate.

    U[h_l, h_r] is the sum of a left and a right half, which `inputs` holds for each node, computed once.
    """
    size = settings.node
    left, operator, right = (net.tensor(np.ascontiguousarray(column)) for column in candidates.T)
    gates = net.rows(inputs[:, : 5 * size], left) + net.rows(inputs[:, 5 * size :], right)
    if settings.operator_embedding:
        gates = gates + net.rows(net.linear("operator", net.weight("operators")), operator)
    admit, keep_left, keep_right, emit, update = net.split(gates, [size] * 5)
    cell = net.sigmoid(keep_left) * net.rows(cells, left) + net.sigmoid(keep_right) * net.rows(cells, right)
    cell = cell + net.sigmoid(admit) * net.tanh(update)
    state = net.tanh(cell) * net.sigmoid(emit)
    scores = net.linear("accept", state)
    return (
        state,
        cell,
        scores[:, 0] if settings.operator_embedding else scores[net.tensor(np.arange(len(candidates))), operator],
    )


def grow(net: Backend, settings: Settings, entities: Tensor, nodes: Nodes) -> list[Relation] | None:
    """Algorithm 1, or None where a layer has too many candidates."""
    dag, formulas = Dag.of(nodes), []
    inputs, cells = leaf_inputs(net, entities, np.array(dag.sources))
    for _ in range(MOST_LAYERS):
        too_many = (len(dag.operands) - len(dag.sources)) ** 2 > MOST_CANDIDATES
        if too_many or len(candidates := dag.candidates()) > MOST_CANDIDATES:
            return None
        state, cell, scores = unit(net, settings, inputs, cells, candidates)
        accepted, arithmetic = net.array(scores) > 0, is_arithmetic(candidates)
        formulas += [dag.relation(candidate) for candidate in candidates[accepted & ~arithmetic].tolist()]
        grown = np.flatnonzero(accepted & arithmetic)
        if not len(grown):
            break
        dag.add_layer(candidates[grown])
        inputs = net.concat([inputs, net.linear("operands", state[net.tensor(grown)])], 0)
        cells = net.concat([cells, cell[net.tensor(grown)]], 0)
    return [formula for formula in formulas if isinstance(formula, Relation)]
