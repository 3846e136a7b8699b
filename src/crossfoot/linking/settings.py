"""Where a line stands from a sentence: how far off, under which headings, and whose figures it holds."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from crossfoot.language.terms import Glossary
from crossfoot.language.text import fold
from crossfoot.linking.discourse import Passage
from crossfoot.linking.index import FAR, LineIndex, numbered
from crossfoot.linking.runs import Floats, Ints, Runs
from crossfoot.observations.filing import Scope, Setting
from crossfoot.observations.model import Grid

DISTANCE, SAME_SECTION, SHARED_WORDS = 0, 1, 9
"""Some of the features."""

_YEAR = re.compile(r"(?<![\d,.])(?:19|20)\d\d(?![\d,.]\d)")
_SCOPES = list(Scope)


def of_settings(passages: Sequence[Passage], passage: Ints, lines: Ints, index: LineIndex) -> Floats:
    """By feature, for each line and the passage beside it."""
    known, grid = np.unique(index.grid[lines], return_inverse=True)
    grids = [index.grids[at] for at in known.tolist()]
    pairs, pair_of = np.unique(passage * len(grids) + grid, return_inverse=True)
    passage, grid = np.divmod(pairs, len(grids))
    places = [(p.sentence.block, p.sentence.setting.section, _SCOPES.index(p.scope)) for p in passages]
    block, section, scope = np.array(places)[passage].T
    settings = [one.filing.settings[one.block] for one in grids]
    places = [(one.block, its.section, _SCOPES.index(one.scope)) for one, its in zip(grids, settings, strict=True)]
    their_block, their_section, their_scope = np.array(places)[grid].T
    same_file = np.array([one.filing is passages[0].sentence.filing for one in grids])[grid]
    distance, parent = np.where(same_file, np.abs(their_block - block), FAR), _SCOPES.index(Scope.PARENT)
    own, theirs = _headings([p.sentence.setting for p in passages], settings)
    own, theirs = own[passage], theirs[grid]
    shared = ((own == theirs) & (own >= 0)).sum(1) * same_file
    features = np.zeros((12, len(pairs)), np.float32)
    features[:8] = [
        np.log1p(distance) / 4,
        same_file & (section == their_section),
        distance <= 3,
        same_file & (their_block > block),
        np.minimum((own >= 0).sum(1) - shared, 4) / 4,
        np.minimum((theirs >= 0).sum(1) - shared, 4) / 4,
        their_scope == scope,
        (their_scope == parent) & (scope != parent),
    ]
    prose = np.array([one.is_prose for one in grids])[grid]
    stated = zip(passage[prose].tolist(), grid[prose].tolist(), strict=True)
    features[8:, prose] = np.reshape([of_sentences(passages[p], grids[g]) for p, g in stated], (-1, 4)).T
    return features[:, pair_of]


def _headings(some: list[Setting], others: list[Setting]) -> tuple[Ints, Ints]:
    """For each setting a row of its headings by number, padded with -1."""
    headings = [setting.headings for setting in (*some, *others)]
    rows = Runs([len(own) for own in headings]).padded(numbered(title for own in headings for title in own), -1)
    return rows[: len(some)], rows[len(some) :]


def of_sentences(passage: Passage, grid: Grid) -> list[float]:
    """How alike two sentences are. One that is repeated is about the same thing, unless it names another year."""
    if grid.caption is passage.sentence.text:
        return [1, 0, 0, 0]
    own, own_years = _wording(passage.glossary, passage.sentence.text)
    other, other_years = _wording(passage.glossary, grid.caption)
    shared, sizes = len(own & other), (len(own), len(other))
    return [0, shared / max(1, sum(sizes) - shared), shared / max(1, min(sizes)), own_years != other_years]


@lru_cache(maxsize=4096)
def _wording(glossary: Glossary, text: str) -> tuple[frozenset[str], frozenset[str]]:
    folded = fold(text)
    return frozenset(part for part in glossary.of_prose(folded) if not part.isdigit()), frozenset(_YEAR.findall(folded))
