"""Turns a filing into examples for the matcher.

Nearly every published figure is right, so its digits show which candidates it is the same fact as, and the network
learns to foresee that with the digits hidden. Where the issuer tagged both figures, the tags overrule short digits.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from crossfoot.matching.arrays import Flags, Floats, Ints, key_of, numbered
from crossfoot.matching.fits import Outcome
from crossfoot.matching.matcher import Matching, pieces
from crossfoot.matching.network import Inputs
from crossfoot.rules.material import Material
from crossfoot.training.matching.tags import Tags

_PIECE = 1000  # candidates
_MOST_PIECES = {
    "prose-table": 40,
    "prose-prose": 8,
    "table-table": 24,
}  # of one filing, so that none outweighs the rest
_STALE_TOGETHER, _STALE_ALONE = 0.22, 0.04
_TAGGED_SAME, _TAGGED_APART = 30.0, 0.05  # how the tags change the ratio of a fit


class Example(NamedTuple):
    inputs: Inputs
    ratios: Floats  # as `Fits` gives them
    list: Ints  # of each candidate


class Examples(NamedTuple):
    job: str
    features: list[str]
    pieces: list[Example]


def examples_of(
    material: Material, tags: Tags, earlier: Material | None, rng: np.random.Generator
) -> Iterator[Examples]:
    """`earlier` is another filing of the same issuer, if there is one."""
    sides, claims = material.sides, material.claims
    matchings = [sides.prose_against(claims), sides.prose_against_itself(claims), sides.tables_against()]
    if earlier:
        matchings += [sides.prose_against(claims, earlier.lines), sides.tables_against(earlier.lines)]
    for matching in filter(None, matchings):
        inputs, names = matching.inputs(_stale(matching, rng))
        ratios = matching.fits.ratios.astype(np.float32)
        if tags and not matching.is_apart:
            ratios[:, : Outcome.OFF_BY_ONE] *= _by_tags(matching, tags)[:, None]
        found = list(_cut(inputs, ratios, matching.list))
        count = _MOST_PIECES[matching.job] // (4 if matching.is_apart and matching.asked.is_prose else 1)
        yield Examples(matching.job, names, [found[at] for at in rng.permutation(len(found))[:count]])


def _stale(matching: Matching, rng: np.random.Generator) -> Flags:
    """The candidates of sentences and columns that count as stale, so that the network can do without neighbours."""
    asked = matching.asked
    together = (
        asked.row if asked.is_prose else np.unique(key_of(asked.table, asked.period >> 4), return_inverse=True)[1]
    )
    stale = (rng.random(len(asked))[together] < _STALE_TOGETHER) & ~(asked.is_rate & asked.is_prose)
    hidden: Flags = (stale | (rng.random(len(asked)) < _STALE_ALONE))[matching.candidates.figure]
    return hidden


def _by_tags(matching: Matching, tags: Tags) -> Floats:
    """Equal digits say more where the tags are the same, and less where the periods or concepts differ."""
    found, count = matching.candidates, len(matching.asked)
    tagged = [tags.at(fact.place) for side in (matching.asked, matching.printed) for fact in side.facts]
    is_tagged = np.array([tag is not None for tag in tagged])
    own, other = found.figure, count + found.later
    whole, subject = numbered(tagged), numbered(tag and tag[:2] for tag in tagged)
    both = is_tagged[own] & is_tagged[other] & (found.earlier < 0) & (found.later_whole < 0)
    return np.select(
        [both & (whole[own] == whole[other]), both & (subject[own] != subject[other])], [_TAGGED_SAME, _TAGGED_APART], 1
    )


def _cut(inputs: Inputs, ratios: Floats, lists: Ints) -> Iterator[Example]:
    """Candidates that were found by the figure's own digits all fit, so they are left out."""
    blind = inputs.is_blind
    by_candidate = ("candidates", "figure", "pair", "whole_pair", "is_blind")
    inputs, ratios, lists = (
        inputs._replace(**{name: getattr(inputs, name)[blind] for name in by_candidate}),
        ratios[blind],
        lists[blind],
    )
    start = 0
    for piece in pieces(inputs, _PIECE):
        rows, start = slice(start, start + len(piece.figure)), start + len(piece.figure)
        small = {name: getattr(piece, name).astype(np.float16) for name in ("figures", "pairs", "candidates")}
        small |= {name: getattr(piece, name).astype(np.int32) for name in ("context", "bags")}
        yield Example(piece._replace(**small), ratios[rows].copy(), np.unique(lists[rows], return_inverse=True)[1])
