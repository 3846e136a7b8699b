"""What the other figures say of a link. If three values of a series match a row, the fourth belongs to that row."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from crossfoot.linking.index import numbered
from crossfoot.linking.link import Link
from crossfoot.linking.runs import Floats, Ints, Runs

_NEAR_BLOCKS = 3
_MOST_NEIGHBOURS = 30  # on each side
_LEAST_WEIGHT = 0.02
_LINE, _ROW, _GRID, _END, _FORM, _MONTHS, _FACT, _LAST = range(8)


class Voter(NamedTuple):
    """A figure votes for the candidates that it fits, and against those that its words favour and it does not."""

    position: tuple[int, int, int]  # of its block, its sentence and itself
    run: int  # where its list starts
    name: Hashable
    keys: Ints  # a column for each candidate that it votes on
    weights: Floats  # a row for, and a row against


def voter_of(link: Link, prior: Floats) -> Voter:
    fitting = link.posterior(prior)
    weights = np.array([fitting, prior[:-1] * max(0, 1 - fitting.sum()) * (fitting == 0)])
    kept = np.flatnonzero(weights[0] + weights[1] > _LEAST_WEIGHT)
    run = link.passage.run_of(link.figure)[0].start
    return Voter(_position(link), run, link.naming.name.key, _keys(link)[:, kept], weights[:, kept])


class Neighbours:
    """The votes of all the figures of a filing, given in reading order."""

    def __init__(self, voters: Iterable[Voter]) -> None:
        self._voters = voters = list(voters)
        self._numbers = {voter.position: at for at, voter in enumerate(voters)}
        self._votes = Runs([voter.keys.shape[1] for voter in voters])
        self._keys = np.hstack([np.zeros((_LAST + 1, 0), np.int32), *(voter.keys for voter in voters)])
        self._weights = np.hstack([np.zeros((2, 0), np.float32), *(voter.weights for voter in voters)])
        self._block = np.array([voter.position[0] for voter in voters])
        self._sentence = numbered(voter.position[:2] for voter in voters)
        self._run = numbered((voter.position[:2], voter.run) for voter in voters)
        self._name = numbered(voter.name for voter in voters)
        self._by_name: dict[Hashable, dict[int, float]] = defaultdict(dict)
        for voter in voters:
            _add_votes(self._by_name[voter.name], voter)

    def features(self, links: Sequence[Link]) -> Floats:
        """For all their candidates. A figure's own fit never counts towards its own link."""
        own = np.array([self._numbers[_position(link)] for link in links])
        first = np.maximum(np.searchsorted(self._block, self._block[own] - _NEAR_BLOCKS), own - _MOST_NEIGHBOURS)
        end = np.minimum(
            np.searchsorted(self._block, self._block[own] + _NEAR_BLOCKS, "right"), own + _MOST_NEIGHBOURS + 1
        )
        heard = Runs(self._votes.ends[end - 1] - self._votes.starts[first])
        votes = self._votes.starts[first][heard.owner] + heard.place
        keys, groups = self._keys[:, votes], self._groups(own[heard.owner], self._votes.owner[votes])
        fitting, missing = groups * self._weights[0, votes, None], groups * self._weights[1, votes, None]
        counts = [
            _count(_keys(link), keys[:, run], fitting[run], missing[run])
            for link, run in zip(links, heard.slices, strict=True)
        ]
        elsewhere = [vote for link, at in zip(links, own.tolist(), strict=True) for vote in self._elsewhere(link, at)]
        found = np.column_stack([np.vstack(counts), np.maximum(np.array(elsewhere, np.float32), 0)])
        return np.asarray(2 * found / (found + 1), np.float32)

    def _groups(self, own: Ints, voter: Ints) -> Floats:
        """How each voter stands to the figure beside it."""
        sentence, name = self._sentence[voter] == self._sentence[own], self._name[voter] == self._name[own]
        groups = [
            sentence & (voter == own - 1),
            sentence & (voter == own + 1),
            self._run[voter] == self._run[own],
            sentence & name,
            sentence,
            ~sentence & name,
            ~sentence,
        ]
        return np.asarray(np.stack(groups, 1) & (voter != own)[:, None], np.float32)

    def _elsewhere(self, link: Link, at: int) -> list[float]:
        """The votes of the other figures of this name, anywhere in the filing."""
        own: dict[int, float] = {}
        _add_votes(own, self._voters[at])
        anywhere = self._by_name[self._voters[at].name]
        return [anywhere.get(line, 0) - own.get(line, 0) for line in link.candidates.first.tolist()]


def _count(own: Ints, keys: Ints, fitting: Floats, missing: Floats) -> Floats:
    """For each candidate: the votes of each group for what it has in common with them, and against its line."""
    same = own[:, :, None] == keys[:, None, :]
    last = own[_LAST, :, None]
    shared = np.ones((10, *same.shape[1:]), np.float32)
    shared[: _FORM + 1] = same[: _FORM + 1]
    shared[5] = same[_END] & same[_MONTHS]
    shared[6] = same[_FACT] & ~same[_FORM]
    shared[7] = same[_FACT] & same[_FORM] & same[_LAST]  # that figure has taken this reading
    shared[8] = (last >= 0) & (same[_LAST] | (last == keys[_LINE]))
    return np.concatenate([shared @ fitting, shared[:1] @ missing]).swapaxes(0, 1).reshape(own.shape[1], -1)


def _add_votes(by_line: dict[int, float], voter: Voter) -> None:
    for line, weight in zip(voter.keys[_LINE].tolist(), voter.weights[0].tolist(), strict=True):
        by_line[line] = by_line.get(line, 0) + weight


def _position(link: Link) -> tuple[int, int, int]:
    return link.passage.sentence.block, link.passage.sentence.start, link.figure.start


def _keys(link: Link) -> Ints:
    found, index = link.candidates, link.index
    end, months = found.period.T
    keys = [
        found.first,
        index.row[found.first],
        index.grid[found.first],
        end,
        found.form,
        months,
        found.fact,
        found.last,
    ]
    return np.array(keys, np.int32)
