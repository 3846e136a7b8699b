"""From the sentences of a filing to the ranked candidates for each of its figures."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from crossfoot.language.figures import Figure
from crossfoot.linking import ranker
from crossfoot.linking.candidates import find_candidates
from crossfoot.linking.claim import Claim
from crossfoot.linking.discourse import Passage
from crossfoot.linking.features import of_figure
from crossfoot.linking.index import LineIndex
from crossfoot.linking.lines import basis_of
from crossfoot.linking.link import Link, Ranked
from crossfoot.linking.matching import Matcher
from crossfoot.linking.naming import naming_of
from crossfoot.linking.neighbours import Neighbours
from crossfoot.linking.resolving import claims_of
from crossfoot.linking.ways import ways_of
from crossfoot.linking.words import Floats


class Statement(NamedTuple):
    """A figure with the claims of its formulas, of which there may be none."""

    passage: Passage
    figure: Figure
    claims: list[Claim]


def statements_of(passages: Iterable[Passage]) -> Iterator[Statement]:
    for passage in passages:
        claims = claims_of(passage)
        for figure in passage.sentence.figures:
            yield Statement(passage, figure, [claim for claim in claims if claim.figure is figure])


def described(statements: Iterable[Statement], index: LineIndex) -> Iterator[tuple[Link, Floats]]:
    """Each figure that has any candidates, and their features."""
    matchers: dict[Passage, Matcher] = {}
    for passage, figure, claims in statements:
        if passage.reading.too_long or not index.lines:
            continue
        if passage not in matchers:
            matchers = {passage: Matcher(passage, index)}
        naming = naming_of(passage, figure, claims)
        ways = ways_of(passage, figure, claims, index.periods_near(passage.sentence.block))
        named = passage.sentence.folded[passage.clause_at(figure.start + 1)[0] : figure.start]
        pool = matchers[passage].pool(naming, basis_of(named))
        if pool and (found := find_candidates(figure, ways, pool, index)):
            candidates, features = found
            own = np.tile(np.array(of_figure(passage, figure, claims, naming), np.float16), (len(features), 1))
            yield Link(passage, figure, naming, candidates, index), np.hstack([own, features], dtype=np.float16)


def with_neighbours(found: Sequence[tuple[Link, Floats]], first: Sequence[Floats]) -> Iterator[Floats]:
    """The features for the second network, given the chances by the first."""
    neighbours = Neighbours([link for link, _ in found], first)
    for at, (_, features) in enumerate(found):
        odds = np.clip(np.log(first[at] + 1e-9), -10, 0) / 5 + 1
        own = np.stack([odds[:-1], np.full(len(features), odds[-1])], 1)
        yield np.hstack([features, neighbours.features(at), own], dtype=np.float32)


def link_figures(statements: Iterable[Statement], index: LineIndex) -> list[Ranked]:
    return ranked(list(described(statements, index)), ranker.shipped("words"), ranker.shipped("neighbours"))


def ranked(found: Sequence[tuple[Link, Floats]], words: ranker.Weights, neighbours: ranker.Weights) -> list[Ranked]:
    first = [ranker.chances(words, features.astype(np.float32)) for _, features in found]
    second = (ranker.chances(neighbours, features) for features in with_neighbours(found, first))
    return [Ranked(link, *chances) for (link, _), *chances in zip(found, first, second, strict=True)]
