"""A figure of the prose, and each way in which the tables might bear on it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from crossfoot.language.figures import Figure
from crossfoot.linking.attempts import Attempt, attempt, chance
from crossfoot.linking.candidates import Candidates
from crossfoot.linking.claim import Claim
from crossfoot.linking.discourse import Passage
from crossfoot.linking.index import LineIndex
from crossfoot.linking.naming import Naming
from crossfoot.linking.runs import Flags, Floats

SLIPS = 0.008
"""The share of figures that miss the right cells: by a mistake of the filing's, or because we misread them."""


@dataclass(eq=False)
class Link:
    passage: Passage
    figure: Figure
    naming: Naming
    candidates: Candidates
    may_fit: Flags  # by candidate: the others need not be worked out to know that they do not
    index: LineIndex = field(repr=False)
    _attempts: dict[int, Attempt | None] = field(default_factory=dict, repr=False)

    @property
    def claim(self) -> Claim:
        return self.candidates.ways[0].claim

    def attempt(self, at: int) -> Attempt | None:
        if at not in self._attempts:
            self._attempts[at] = attempt(self.candidates, at, self.index)
        return self._attempts[at]

    @cached_property
    def _near(self) -> list[tuple[int, Attempt]]:
        return [(at, tried) for at in self.may_fit.nonzero()[0].tolist() if (tried := self.attempt(at))]

    @cached_property
    def likelihoods(self) -> Floats:
        """Of the printed figure, under each candidate."""
        found = np.zeros(len(self.candidates.way), np.float32)
        for at, tried in self._near:
            found[at] = tried.likelihood
        return found

    def posterior(self, chances: Floats) -> Floats:
        """The chance of each candidate once the digits are seen, from the ranker's for each and last for none.

        One wrong direction word spoils several figures, which must still bear each other's link out.
        """
        likelihoods = self.likelihoods.copy()
        for at, tried in self._near:
            if tried.is_reversed:
                likelihoods[at] = 0.3
        both = np.array([chances, self.without_copies(chances)])
        fitting = both[:, :-1] * likelihoods
        unrelated = (both[:, -1:] + SLIPS) * chance(self.claim)
        return np.asarray((fitting / (fitting.sum(1, keepdims=True) + unrelated)).max(0), np.float32)

    def without_copies(self, chances: Floats) -> Floats:
        """That another sentence says the same shows nothing: a wrong figure is usually copied with its sentence."""
        if not self.likelihoods[self.candidates.is_copy].any():
            return chances
        others = chances * np.append(~self.candidates.is_copy, True)
        return np.asarray(others / others.sum(), np.float32)


class Ranked(NamedTuple):
    """The chances are for each candidate and last for none. They are judged without the figure's own digits."""

    link: Link
    by_words: Floats
    chances: Floats  # by the words and the neighbours
