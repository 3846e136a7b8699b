"""The loss of the paper's model, computed in each of its three ways (its section 4.2)."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from torch.nn import functional

from crossfoot.formulas import layers
from crossfoot.formulas.backend import Tensor
from crossfoot.formulas.features import Ints
from crossfoot.formulas.formula import Measure, Node, Relation
from crossfoot.formulas.frames import When
from crossfoot.formulas.layers import OPERATORS, Dag, Operand
from crossfoot.formulas.notation import nodes
from crossfoot.training.network import Network
from crossfoot.training.targets import View


class Parallel(StrEnum):
    NONE = "one at a time"
    LAYER = "by layer"
    BATCH = "by layer and batch"


@dataclass(frozen=True, slots=True)
class Layer:
    candidates: Ints
    right: Tensor  # whether each is in the labelled DAG

    @property
    def grown(self) -> Ints:
        return np.flatnonzero(self.right & layers.is_arithmetic(self.candidates))


def _parts(node: Node) -> tuple[Operand, str, Operand] | None:
    if isinstance(node, Measure):
        return node.indicator, "@", When(node.time, node.member, node.before)
    return (node.left, node.operator, node.right) if isinstance(node, Relation) else None


def labelled_layers(view: View) -> tuple[Ints, list[Layer]]:
    """The leaves, and the candidates that Algorithm 1 meets if it makes no mistake."""
    dag, found = Dag.of(view.nodes), []
    wanted = {parts for formula in view.formulas for node in nodes(formula) if (parts := _parts(node))}
    while True:
        candidates, count = dag.candidates(), len(dag.operands)
        number = {operand: at for at, operand in enumerate(dag.operands)}
        right = [(number[a], OPERATORS.index(o), number[b]) for a, o, b in wanted if a in number and b in number]
        key = np.array([len(OPERATORS) * count, count, 1])
        found.append(Layer(candidates, np.isin(candidates @ key, np.array(right, np.int64).reshape(-1, 3) @ key)))
        if not len(found[-1].grown):
            return np.array(dag.sources), found
        dag.add_layer(candidates[found[-1].grown])


def dag_loss(net: Network, entities: Tensor, views: Sequence[View], parallel: Parallel) -> Tensor:
    labelled = [labelled_layers(view) for view in views]
    if parallel is Parallel.BATCH:
        return _grow(net, entities.flatten(0, 1), *_merged(labelled, entities.shape[1]), singly=False)
    singly = parallel is Parallel.NONE
    return sum(_grow(net, states, *sentence, singly) for states, sentence in zip(entities, labelled, strict=True))


def _merged(sentences: list[tuple[Ints, list[Layer]]], stride: int) -> tuple[Ints, list[Layer]]:
    """The DAGs of a batch as one DAG, whose layer n holds layer n of each."""
    numbers: list[Ints] = []  # for each sentence, where its nodes stand in the merged DAG
    count = 0
    for sources, _ in sentences:
        numbers.append(count + np.arange(len(sources)))
        count += len(sources)
    merged = []
    for depth in range(max(len(found) for _, found in sentences)):
        parts = [(row, found[depth]) for row, (_, found) in enumerate(sentences) if depth < len(found)]
        candidates = []
        for row, layer in parts:
            left, operator, right = layer.candidates.T
            candidates.append(np.stack([numbers[row][left], operator, numbers[row][right]], axis=1))
            numbers[row] = np.concatenate([numbers[row], count + np.arange(len(layer.grown))])
            count += len(layer.grown)
        merged.append(Layer(np.vstack(candidates), np.concatenate([layer.right for _, layer in parts])))
    return np.vstack([sources + np.array([row * stride, 0]) for row, (sources, _) in enumerate(sentences)]), merged


def _grow(net: Network, entities: Tensor, sources: Ints, found: list[Layer], singly: bool) -> Tensor:
    inputs, cells = layers.leaf_inputs(net, entities, sources)
    loss: Tensor = 0
    for layer in found:
        if not len(layer.candidates):
            continue
        groups = np.split(layer.candidates, len(layer.candidates) if singly else 1)
        computed = [layers.unit(net, net.settings, inputs, cells, group) for group in groups]
        state, cell, scores = (net.concat(part, 0) if singly else part[0] for part in zip(*computed, strict=True))
        wanted = net.tensor(layer.right.astype(np.float32))
        loss += functional.binary_cross_entropy_with_logits(scores, wanted, reduction="sum")
        grown = net.tensor(layer.grown)
        inputs = net.concat([inputs, net.linear("operands", net.rows(state, grown))], 0)
        cells = net.concat([cells, net.rows(cell, grown)], 0)
    return loss
