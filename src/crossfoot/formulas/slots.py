"""The network that fills a frame for each value: it scores every pair of entities, in a few rounds.

In a round, each entity points at its likely indicators and times, and attends to the other entities. The next round
sees what those pointed at, which is how `up 5% and 7%, respectively` takes its times from the amounts before it.
"""

from dataclasses import dataclass

import numpy as np

from crossfoot.formulas.backend import Backend, Tensor, counted
from crossfoot.formulas.encoder import IMPOSSIBLE
from crossfoot.formulas.features import (
    INDICATOR,
    IT,
    NOW,
    PADDING,
    PAIR_FEATURES,
    TIME,
    Ints,
    cues_between,
    pair_features,
)
from crossfoot.formulas.frames import COMBINATIONS, TRENDS
from crossfoot.formulas.notation import COMPARISONS
from crossfoot.formulas.settings import Settings, Shapes, linear
from crossfoot.language.cues import CUES

HEADS = 4

CLASSES = {
    "change": ("level", "difference", "rate", "cagr"),
    "direction": ("rise", "fall"),
    "combination": COMBINATIONS,
    "sign": COMPARISONS,
    "subjects": ("one", "sum", "each"),
    "others": ("one", "sum"),
    "times": ("one", "each"),
    "trend": TRENDS,
}
"""What is decided for each entity."""

# `own` is the member of a series that stands where the value stands in its list, and `next` the one after it.
TIME_FORMS = ("plain", "before", "own", "next", "own before", "1", "2", "3", "4", "5", "6")
# The last three are relative to the value's own time, so they are scored on the pair of the value with itself.
BASE_FORMS = ("plain", "before", "prior", "previous member", "first member")
POINTERS = {"subject": 1, "other": 1, "time": len(TIME_FORMS), "base": len(BASE_FORMS)}
"""One choice for each entity, among the pairs of another entity and one of this many forms."""

MEMBERS = ("subject", "other", "time")
"""Yes or no for each pair: the further members of a sum, or of a value said of several things."""


@dataclass(frozen=True, slots=True)
class Scores:
    stated: Tensor  # (sentence, node): whether a value has a formula at all
    classes: dict[str, Tensor]  # (sentence, node, class)
    pointers: dict[str, Tensor]  # (sentence, node, other node * form)
    members: dict[str, Tensor]  # (sentence, node, other node)

    def arrays(self, net: Backend) -> "Scores":
        parts = (
            {name: net.array(x) for name, x in part.items()} for part in (self.classes, self.pointers, self.members)
        )
        return Scores(net.array(self.stated), *parts)


def shapes(settings: Settings) -> Shapes:
    node, pair = settings.node, settings.pair
    found = linear("stated.hidden", node, node) | linear("stated", node, 1)
    for n in range(settings.rounds):
        found |= linear(f"ends{n}", node, 4 * pair) | linear(f"places{n}", PAIR_FEATURES + len(CUES), pair)
        found |= linear(f"point{n}", pair, sum(POINTERS.values()) + len(MEMBERS) + HEADS)
        found |= linear(f"gather{n}", (len(POINTERS) + HEADS) * pair, node)
        found |= linear(f"widen{n}", node, node) | linear(f"narrow{n}", node, node)
        found |= linear(f"classes{n}", node, sum(map(len, CLASSES.values())))
        if n:
            found |= linear(f"copy{n}", (2 + HEADS) * len(POINTERS), pair)
    return found


def score(net: Backend, settings: Settings, nodes: Tensor, table: Ints) -> list[Scores]:
    """The scores after each round."""
    # Decided from the words alone: in training, the mere presence of an indicator would give the answer away.
    stated = net.linear("stated", net.relu(net.linear("stated.hidden", nodes)))[..., 0]
    features = counted(pair_features(table), PAIR_FEATURES).reshape(*table.shape[:2], table.shape[1], -1)
    places, allowed = (
        net.tensor(np.concatenate([features, cues_between(table)], -1)),
        net.tensor(_allowed(table[..., 0])),
    )
    sentences, count, size = *table.shape[:2], settings.pair
    rounds, copied = [], None
    for n in range(settings.rounds):
        own, other, query, key = net.split(net.linear(f"ends{n}", nodes), [size] * 4)
        pairs = own[:, :, None] + other[:, None] + query[:, :, None] * key[:, None]
        pairs = pairs + net.linear(f"places{n}", places)
        pairs = net.relu(pairs if copied is None else pairs + net.linear(f"copy{n}", copied))
        outputs = net.linear(f"point{n}", pairs) + allowed
        *chosen, members, attention = net.split(outputs, [*POINTERS.values(), len(MEMBERS), HEADS])
        pointers = [part.reshape(sentences, count, -1) for part in chosen]
        pointed = net.concat(
            [net.softmax(p, -1).reshape(sentences, count, count, -1).sum(-1)[..., None] for p in pointers]
        )
        attended = net.softmax(attention, 2)
        gathered = net.concat([pointed, attended]).swapaxes(2, 3) @ pairs
        nodes = net.norm(nodes + net.linear(f"gather{n}", gathered.reshape(sentences, count, -1)))
        nodes = net.norm(nodes + net.linear(f"narrow{n}", net.relu(net.linear(f"widen{n}", nodes))))
        classes = net.split(net.linear(f"classes{n}", nodes), [len(choices) for choices in CLASSES.values()])
        rounds.append(
            Scores(
                stated,
                dict(zip(CLASSES, classes, strict=True)),
                dict(zip(POINTERS, pointers, strict=True)),
                {name: members[..., at] for at, name in enumerate(MEMBERS)},
            )
        )
        theirs = pointed.reshape(sentences, count, -1)
        copies = [(attended[..., head] @ theirs).reshape(pointed.shape) for head in range(HEADS)]
        copied = net.concat([pointed, pointed.swapaxes(1, 2), *copies])
    return rounds


def _allowed(kinds: Ints) -> Tensor:
    """What to add to the scores of each pair so that a slot can take only an entity of its type."""
    other = np.broadcast_to(kinds[:, None, :], (*kinds.shape, kinds.shape[1]))
    itself = np.broadcast_to(np.eye(kinds.shape[1], dtype=bool), other.shape)
    indicator, time = (other == IT) | (other == INDICATOR), (other == NOW) | (other == TIME)
    columns = [indicator, indicator, *[time] * len(TIME_FORMS), time, time, itself, itself, itself]
    columns += [indicator, indicator, time, *[other != PADDING] * HEADS]
    return np.where(np.stack(columns, axis=-1), np.float32(0), np.float32(IMPOSSIBLE))
