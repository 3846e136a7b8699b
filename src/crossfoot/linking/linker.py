"""From the sentences of a filing to the weighed attempts at each of its figures."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from crossfoot.language.figures import Figure
from crossfoot.linking import features, ranker
from crossfoot.linking.attempts import Attempt, Finder
from crossfoot.linking.claim import Claim
from crossfoot.linking.discourse import Passage
from crossfoot.linking.guessing import guesses_for
from crossfoot.linking.index import LineIndex
from crossfoot.linking.neighbours import Neighbours
from crossfoot.linking.resolving import claims_of

# A fit of this many digits leaves no need to look for other readings of the figure.
_CONVINCING_DIGITS = 3


@dataclass(frozen=True, slots=True, eq=False)
class Link:
    """A figure, its claims, and each way in which the tables might bear on it."""

    passage: Passage
    figure: Figure
    claims: list[Claim]  # from its formulas
    tried: list[list[Attempt]]  # for each claim, or guess at one, that found any facts
    name_known: bool  # some table has the indicator, if only for other periods

    @property
    def attempts(self) -> list[Attempt]:
        return [attempt for attempts in self.tried for attempt in attempts]


def try_figures(passages: Iterable[Passage], index: LineIndex) -> Iterator[Link]:
    for passage in passages:
        finder, claims = Finder(passage, index), claims_of(passage)
        for figure in passage.sentence.figures:
            own = [claim for claim in claims if claim.figure is figure]
            tried = [finder.attempts(claim) for claim in own]
            if not passage.reading.too_long and not any(
                _convinces(attempt) for attempts in tried for attempt in attempts
            ):
                tried += [finder.attempts(claim) for claim in guesses_for(passage, figure)]
            known = bool(own) and all(map(finder.knows, own[0].mentions))
            yield Link(passage, figure, own, [attempts for attempts in tried if attempts], known)


def _convinces(attempt: Attempt) -> bool:
    return attempt.fit.holds and (
        attempt.digits >= _CONVINCING_DIGITS or attempt.candidates[0].features["same name"] > 0
    )


def described(links: list[Link]) -> Iterator[tuple[list[Attempt], list[features.Groups]]]:
    neighbours = Neighbours(attempt for link in links for attempt in link.attempts)
    for link in links:
        if link.tried:
            groups = [
                groups for attempts in link.tried for groups in features.describe(link.passage, attempts, neighbours)
            ]
            yield link.attempts, groups


def link_figures(passages: Iterable[Passage], index: LineIndex) -> list[Link]:
    links = list(try_figures(passages, index))
    for attempts, groups in described(links):
        scores = ranker.sureness(np.array([features.numbers(group) for group in groups], np.float32))
        for attempt, score in zip(attempts, scores.tolist(), strict=True):
            attempt.sureness = score
    return links
