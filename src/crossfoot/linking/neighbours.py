"""What the other figures say of a link. If three values of a series match a row, the fourth belongs to that row."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from crossfoot.linking.index import numbered
from crossfoot.linking.link import Link
from crossfoot.linking.words import Floats, Ints

_NEAR_BLOCKS = 3
_MOST_NEIGHBOURS = 30  # on each side
_LEAST_WEIGHT = 0.02
_LINE, _LAST, _ROW, _GRID, _END, _MONTHS, _FORM, _FACT = range(8)


class Neighbours:
    """Each figure votes for the candidates that it fits, and against those that its words favour and it does not."""

    def __init__(self, links: Sequence[Link], chances: Sequence[Floats]) -> None:
        self._keys = [_keys(link) for link in links]
        self._block = np.array([link.passage.sentence.block for link in links])
        self._sentence = numbered(link.passage for link in links)
        self._run = numbered((link.passage, link.passage.run_of(link.figure)[0]) for link in links)
        self._name = numbered(link.naming.name.key for link in links)
        self._anywhere: dict[tuple[int, int], float] = defaultdict(float)
        self._votes: list[tuple[Ints, Floats]] = []
        for at, (link, prior) in enumerate(zip(links, chances, strict=True)):
            fitting = link.posterior(prior)
            weights = np.stack([fitting, prior[:-1] * max(0, 1 - fitting.sum()) * (fitting == 0)], 1)
            kept = weights.sum(1) > _LEAST_WEIGHT
            self._votes.append((self._keys[at][kept], weights[kept]))
            for line, weight in self._for_lines(at):
                self._anywhere[self._name[at], line] += weight

    def _for_lines(self, at: int) -> list[tuple[int, float]]:
        keys, weights = self._votes[at]
        return list(zip(keys[:, _LINE].tolist(), weights[:, 0].tolist(), strict=True))

    def features(self, at: int) -> Floats:
        """The figure's own fit never counts towards its own link."""
        near = np.arange(max(0, at - _MOST_NEIGHBOURS), min(len(self._votes), at + _MOST_NEIGHBOURS + 1))
        near = near[np.abs(self._block[near] - self._block[at]) <= _NEAR_BLOCKS]
        voter = np.repeat(near, [len(self._votes[other][0]) for other in near])
        keys, weights = (np.concatenate([self._votes[other][part] for other in near]) for part in (0, 1))
        groups = self._groups(at, voter)
        fitting, missing = groups * weights[:, :1], groups * weights[:, 1:]
        same = self._keys[at].T[:, :, None] == keys.T[:, None, :]
        period = same[_END] & same[_MONTHS]
        last = self._keys[at][:, _LAST, None]
        shared = [
            *same[[_LINE, _ROW, _GRID, _END, _FORM]],
            period,
            same[_FACT] & ~same[_FORM],
            same[_FACT] & same[_FORM] & same[_LAST],  # that figure has taken this reading
            (last >= 0) & (same[_LAST] | (last == keys[:, _LINE])),
            np.ones_like(period),
        ]
        votes = np.hstack([*(np.array(shared, np.float32) @ fitting), same[_LINE] @ missing, self._elsewhere(at)])
        return np.asarray(2 * votes / (votes + 1), np.float32)

    def _groups(self, at: int, voter: Ints) -> Floats:
        sentence, name = self._sentence[voter] == self._sentence[at], self._name[voter] == self._name[at]
        groups = [
            sentence & (voter == at - 1),
            sentence & (voter == at + 1),
            self._run[voter] == self._run[at],
            sentence & name,
            sentence,
            ~sentence & name,
            ~sentence,
        ]
        return np.asarray(np.stack(groups, 1) & (voter != at)[:, None], np.float32)

    def _elsewhere(self, at: int) -> Floats:
        """The votes of the figures of this name, anywhere in the filing."""
        own: dict[int, float] = defaultdict(float)
        for line, weight in self._for_lines(at):
            own[line] += weight
        name = self._name[at]
        votes = [self._anywhere.get((name, line), 0) - own[line] for line in self._keys[at][:, _LINE].tolist()]
        return np.maximum(np.array(votes, np.float32), 0)[:, None]


def _keys(link: Link) -> Ints:
    found, index = link.candidates, link.index
    of_way = np.array([[*(way.period or (-1, -1)), way.form] for way in found.ways])[found.way]
    lines = [found.first, found.last, index.row[found.first], index.grid[found.first]]
    return np.column_stack([*lines, of_way, found.fact])
