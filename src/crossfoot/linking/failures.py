"""What tells a figure that slipped from a right one that merely misses its likeliest candidate.

These are the features of the third network, which is the only one that sees the digits.
"""

import math

import numpy as np

from crossfoot.language.text import is_chinese
from crossfoot.language.vocabulary import says
from crossfoot.linking.accounts import Accounts
from crossfoot.linking.attempts import Attempt
from crossfoot.linking.link import Link
from crossfoot.linking.recomputing import Method, is_bound
from crossfoot.linking.runs import Floats
from crossfoot.linking.settings import of_sentences
from crossfoot.records.slips import Slip, significant_digits

_NEAR_BLOCKS = 8


def of_failure(link: Link, accounts: Accounts) -> Floats:
    attempt, slip = accounts.misses[0][0]
    features = [
        *_of_accounts(accounts),
        *(slip is kind for kind in (None, *Slip)),
        *_of_digits(attempt),
        *_of_source(link, attempt, accounts),
        *_printed_elsewhere(link, attempt),
    ]
    return np.array(features, np.float32)


def _log(number: float) -> float:
    return min(max(math.log10(number + 1e-30), -5), 5) / 2


def _of_accounts(accounts: Accounts) -> list[float]:
    agreeing, tabled = accounts.agreeing, accounts.chance_of_tables
    innocent = accounts.fits + accounts.unrelated + accounts.misread
    return [
        _log(accounts.slipped / innocent),
        _log(accounts.chances[-1]),
        accounts.chances[-1],
        _log(sum(prior for _, prior in agreeing)),
        sum(prior for _, prior in agreeing),
        tabled,
        tabled > 0,
        len({attempt.facts[0].grid for attempt, _ in agreeing}) > 1,
        accounts.fits / innocent,
        accounts.misread / innocent,
    ]


def _of_digits(attempt: Attempt) -> list[float]:
    step, printed = attempt.claim.coarseness, float(attempt.claim.figure.number)
    size, gap = max(abs(printed), step), abs(abs(attempt.value) - abs(printed))
    return [
        _log(size / step),
        max(_log(gap / size), -2),
        gap > size / 3,
        gap < 3.5 * step,
        gap < 10 * step,
        _log(1 + attempt.width / step),
        attempt.claim.stated.number.as_tuple().digits[-1] == 0,
        attempt.value * printed < 0,
    ]


def _of_source(link: Link, attempt: Attempt, accounts: Accounts) -> list[float]:
    sentence, figure, grids = link.passage.sentence, link.figure, [fact.grid for fact in attempt.facts]
    return [
        is_chinese(sentence.folded),
        figure.unit.is_rate,
        figure.hedge is not None or is_bound(attempt.claim),
        bool(link.passage.reading.formulas),
        says("links.excluding", sentence.folded),
        link.passage.names_a_company,
        *(attempt.sum.method is method for method in Method),
        attempt.sum.assumed_unit,
        attempt.sum.unsigned,
        any(grid.is_prose for grid in grids),
        *(of_sentences(link.passage, grids[0]) if grids[0].is_prose else [0] * 4),
        grids[0].is_prose and len(grids) == 1 and significant_digits(figure.number) < 3,
        _log(1 + int(link.candidates.is_copy[accounts.chances[:-1] > 0.02].sum())),
        says("links.hypothetical", sentence.folded),
        says("links.deal", sentence.folded),
        any(grid.table.uncertain for grid in grids),
        attempt.facts[0].period is None,
        _log(1 + abs(grids[0].block - sentence.block)),
    ]


def _printed_elsewhere(link: Link, attempt: Attempt) -> list[float]:
    """A slip makes a number that the filing has nowhere else, and leaves the right one unprinted in its sentence."""
    index, stated, sentence = link.index, attempt.sum.stated, link.passage.sentence
    lines = index.holding(stated)
    near, prose = np.abs(index.block[lines] - sentence.block) <= _NEAR_BLOCKS, index.is_prose[lines]
    others = (float(figure.number) for figure in sentence.figures if figure.start != link.figure.start)
    return [
        bool((near & ~prose).any()),
        bool((near & prose).any()),
        _log(1 + (~prose).sum()),
        _log(1 + prose.sum()),
        any(index.lines[line].grid is attempt.facts[0].grid for line in lines.tolist()),
        any(abs(abs(attempt.value) - abs(other)) < attempt.claim.coarseness / 2 for other in others),
    ]
