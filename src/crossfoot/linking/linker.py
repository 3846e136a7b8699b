"""From the sentences of a filing to the ranked candidates for each of its figures."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from crossfoot.linking import ranker
from crossfoot.linking.candidates import find_candidates
from crossfoot.linking.discourse import Passage
from crossfoot.linking.features import of_figure
from crossfoot.linking.index import LineIndex
from crossfoot.linking.lines import basis_of
from crossfoot.linking.link import Link, Ranked
from crossfoot.linking.matching import Matcher
from crossfoot.linking.neighbours import Neighbours
from crossfoot.linking.statements import Statement
from crossfoot.linking.ways import ways_of
from crossfoot.linking.words import Floats


def described(statements: Iterable[Statement], index: LineIndex) -> Iterator[tuple[Link, Floats]]:
    """Each figure that has any candidates, and their features."""
    matchers: dict[Passage, Matcher] = {}
    for statement in statements:
        passage, figure, claims, naming = statement
        if passage.reading.too_long or not index.lines:
            continue
        if passage not in matchers:
            matchers = {passage: Matcher(passage, index)}
        ways = ways_of(passage, figure, claims, index)
        pool = matchers[passage].pool(naming, basis_of(statement.words_before))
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
