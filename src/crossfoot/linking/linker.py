"""From the sentences of a filing to the ranked candidates for each of its figures, and the verdict on each."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import NamedTuple

import numpy as np

from crossfoot.linking import ranker
from crossfoot.linking.candidates import find_candidates
from crossfoot.linking.features import of_figure
from crossfoot.linking.gathering import Query, gather_lines
from crossfoot.linking.index import LineIndex, numbered
from crossfoot.linking.lines import basis_of
from crossfoot.linking.link import Link, Ranked
from crossfoot.linking.matching import measure
from crossfoot.linking.neighbours import Neighbours, Voter, voter_of
from crossfoot.linking.ranker import Columns, Weights
from crossfoot.linking.runs import Floats, Runs
from crossfoot.linking.sifting import may_fit
from crossfoot.linking.statements import Statement
from crossfoot.linking.ways import ways_of
from crossfoot.linking.weighing import Judgement, judge
from crossfoot.records.document import Place

_BATCH = 48  # figures: enough to spread the cost of a call to numpy, and few enough for the processor's cache


class Described(NamedTuple):
    """Those figures of a batch that have any candidates, and the features of all the candidates."""

    links: list[Link]
    features: list[Columns]

    @property
    def figures(self) -> Runs:
        return Runs([len(link.candidates.way) for link in self.links])

    def chances(self, weights: Weights) -> list[Floats]:
        return ranker.chances(weights, self.features, self.figures) if self.links else []

    def voters(self, first: Sequence[Floats]) -> list[Voter]:
        return list(map(voter_of, self.links, first))

    def with_neighbours(self, first: Sequence[Floats], neighbours: Neighbours) -> "Described":
        """With the features for the second network, given the chances by the first."""
        if not self.links:
            return self
        figures = self.figures
        odds = np.clip(np.log(np.concatenate(first) + 1e-9), -10, 0) / 5 + 1
        nones = figures.ends + np.arange(len(first))
        added = np.column_stack([neighbours.features(self.links), np.delete(odds, nones), odds[nones][figures.owner]])
        return Described(self.links, [*self.features, Columns(added)])

    def ranked(self, first: Sequence[Floats], neighbours: Neighbours, weights: Weights) -> list[Ranked]:
        return list(map(Ranked, self.links, first, self.with_neighbours(first, neighbours).chances(weights)))


def in_batches(statements: Iterable[Statement]) -> Iterator[list[Statement]]:
    """Of whole sentences."""
    batch: list[Statement] = []
    for passage, own in groupby(statements, lambda statement: statement.passage):
        if not passage.reading.too_long:
            batch += own
        if len(batch) >= _BATCH:
            yield batch
            batch = []
    if batch:
        yield batch


def describe(batch: Sequence[Statement], index: LineIndex) -> Described:
    asked = [Query(one.passage, one.naming, basis_of(one.words_before)) for one in batch]
    distinct = list(dict.fromkeys(asked))
    gathered = {query: lines for query, lines in zip(distinct, gather_lines(distinct, index), strict=True) if lines}
    kept = [
        (one, query, ways_of(*one[:3], index)) for one, query in zip(batch, asked, strict=True) if query in gathered
    ]
    if not any(ways for _, _, ways in kept):
        return Described([], [])
    statements, queries, ways = zip(*kept, strict=True)
    pools = measure(list(gathered), list(gathered.values()), index)
    figures, candidates, features = find_candidates(ways, numbered(queries), pools, index)
    near = may_fit(candidates, index)
    links = [
        Link(one.passage, one.figure, one.naming, candidates.part(run, own_ways), near[run], index)
        for one, run, own_ways in zip(statements, figures.slices, Runs(list(map(len, ways))).slices, strict=True)
        if run.start < run.stop
    ]
    own = Columns(ranker.rounded([of_figure(*one) for one in statements]), figures.owner)
    return Described(links, [own, *features])


def with_first_chances(found: Sequence[Described], words: Weights) -> tuple[list[list[Floats]], Neighbours]:
    """For all the batches of a filing: the chances by the first network, and the votes that follow from them."""
    firsts = [batch.chances(words) for batch in found]
    return firsts, Neighbours(chain.from_iterable(map(Described.voters, found, firsts)))


def ranked(found: Sequence[Described], words: Weights, neighbours: Weights) -> list[Ranked]:
    firsts, votes = with_first_chances(found, words)
    return [one for batch, first in zip(found, firsts, strict=True) for one in batch.ranked(first, votes, neighbours)]


def judgements_of(statements: Sequence[Statement], index: LineIndex) -> dict[Place, Judgement]:
    found = [describe(batch, index) for batch in in_batches(statements)]
    firsts, votes = with_first_chances(found, ranker.shipped("words"))
    weights, judgements = ranker.shipped("neighbours"), dict[Place, Judgement]()
    for first in firsts:
        judgements |= judge(found.pop(0).ranked(first, votes, weights))
    return judgements
