"""Turns a filing into examples for the matcher.

Nearly every published figure is right, so its digits show which candidates it is the same fact as, and the network
learns to foresee that with the digits hidden. Where the issuer tagged both figures, the tags overrule short digits.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from crossfoot.matching.arrays import Floats, Ints, numbered, stacked
from crossfoot.matching.fits import Outcome
from crossfoot.matching.matcher import Matching, pieces
from crossfoot.matching.network import Inputs
from crossfoot.rules.material import Material
from crossfoot.training.matching.spoiling import spoiled_drafts
from crossfoot.training.matching.tags import Tags

_PIECE = 1000  # candidates
_MOST_PIECES = {
    "prose-table": 40,
    "prose-prose": 8,
    "table-table": 24,
}  # of one filing, so that none outweighs the rest
_TAGGED_SAME, _TAGGED_APART = 30.0, 0.05  # how the tags change the ratio of a fit


class Example(NamedTuple):
    inputs: Inputs
    ratios: Floats  # as `Fits` gives them
    list: Ints  # of each candidate
    drafts: Floats  # for each spoiled draft, the features that each candidate has from its neighbours there

    def in_draft(self, number: int) -> "Example":
        neighbours = self.drafts[number % len(self.drafts)]
        own = self.inputs.candidates[:, : -neighbours.shape[1]]
        return self._replace(inputs=self.inputs._replace(candidates=np.concatenate([own, neighbours], 1)))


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
        inputs, names = matching.inputs()
        drafts = np.array([stacked(matching.neighbours(fits)) for fits in spoiled_drafts(matching, rng)], np.float16)
        ratios = matching.fits.ratios.astype(np.float32)
        if tags and not matching.is_apart:
            ratios[:, : Outcome.OFF_BY_ONE] *= _by_tags(matching, tags)[:, None]
        found = list(_cut(Example(inputs, ratios, matching.list, drafts)))
        count = _MOST_PIECES[matching.job] // (4 if matching.is_apart and matching.asked.is_prose else 1)
        yield Examples(matching.job, names, [found[at] for at in rng.permutation(len(found))[:count]])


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


def _cut(whole: Example) -> Iterator[Example]:
    """Candidates that were found by the figure's own digits all fit, so they are left out."""
    inputs, blind = whole.inputs, whole.inputs.is_blind
    by_candidate = ("candidates", "figure", "pair", "whole_pair", "is_blind")
    inputs = inputs._replace(**{name: getattr(inputs, name)[blind] for name in by_candidate})
    ratios, lists, drafts = whole.ratios[blind], whole.list[blind], whole.drafts[:, blind]
    start = 0
    for piece in pieces(inputs, _PIECE):
        rows, start = slice(start, start + len(piece.figure)), start + len(piece.figure)
        small = {name: getattr(piece, name).astype(np.float16) for name in ("figures", "pairs", "candidates")}
        small |= {name: getattr(piece, name).astype(np.int32) for name in ("context", "bags")}
        own_lists = np.unique(lists[rows], return_inverse=True)[1]
        yield Example(piece._replace(**small), ratios[rows].copy(), own_lists, drafts[:, rows].copy())
