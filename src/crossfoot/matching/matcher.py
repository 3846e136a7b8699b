"""Sets every figure of one index against the lines of another."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from crossfoot.matching import candidates, features
from crossfoot.matching.arrays import Columns, Flags, Floats, Ints, Stacked, rank_in, stacked
from crossfoot.matching.candidates import Candidates, Expectations
from crossfoot.matching.fits import Fits, Outcome, Printed
from crossfoot.matching.index import UNDATED, Index
from crossfoot.matching.neighbours import Said, of_neighbours
from crossfoot.matching.network import Inputs, Network, shipped
from crossfoot.matching.shortlist import Shortlist
from crossfoot.matching.words import cover

# For each job: how many lines are shortlisted for a topic, and how many candidates are weighed for a figure.
_SIZES = {"prose-table": (14, 28), "prose-prose": (6, 10), "table-table": (8, 10)}
_MOST_FITTING = 5  # further candidates that are weighed because they fit
_LEAST_RATIO = 100.0  # of such a fit
_UNLISTED = 0.3  # the network has seen no candidate as weak as those, so its word for them is discounted
# How often we misread a cell's period, as measured against issuers' tags, and a guess at it under a header's full date.
_MISDATED, _MISDATED_IN_FULL = 0.02, 0.001
_PHRASE = 3  # the first of the words of a context, which stand next to its figure
_PIECE = 2_000  # candidates that go through the network at once, which bounds the memory
_FITTED = 16_000  # and that are set against their figures' digits at once

_OF_ASKED: WeakKeyDictionary[Index, tuple[Columns, Ints]] = WeakKeyDictionary()


class Matching:
    """The candidates of each figure, with the chance that each is the same fact.

    A list is the candidates of which at most one value is the figure's. For prose that is all of them. A cell may be
    repeated in many tables, and rightly in some only, so it has a list for each. `is_apart` says that the two sides
    are two documents.
    """

    def __init__(self, asked: Index, printed: Index, *, is_apart: bool = False) -> None:
        self.asked, self.printed, self.is_apart = asked, printed, is_apart
        self.job = "-".join("prose" if side.is_prose else "table" for side in (asked, printed))
        self.expected, self._rarity, figures = Expectations(asked), printed.words.rarity(), Printed(asked)
        self.candidates = self._weighed(self._all(), figures)
        self.fits = Fits(asked, printed, self.candidates, figures)
        figure, table = self.candidates.figure, printed.table[self.candidates.later] * (not asked.is_prose)
        self.list: Ints = np.unique(figure * (len(printed) + 1) + table, return_inverse=True)[1]

    def _all(self) -> Candidates:
        asked, printed = self.asked, self.printed
        links, wholes = Shortlist(asked, printed, self._rarity, _SIZES[self.job][0], self.is_apart).links()
        if asked.is_prose:
            return candidates.of_claims(asked, printed, self.expected, links, wholes)
        return candidates.of_cells(asked, printed, links)

    def _weighed(self, found: Candidates, figures: Printed) -> Candidates:
        """The likeliest by their words, and the likeliest of the rest that fit."""
        pieces = (found.take(slice(start, start + _FITTED)) for start in range(0, len(found) + 1, _FITTED))
        fits = (Fits(self.asked, self.printed, piece, figures) for piece in pieces)
        kept = [(one.is_possible, one.closest()) for one in fits]
        is_possible, ratio = map(np.concatenate, zip(*kept, strict=True))
        blind = found.is_blind if self.asked.is_prose else found.is_blind & self._end_together(found)
        rows = np.flatnonzero(blind & is_possible)
        listed = np.zeros(len(found), bool)
        listed[rows] = rank_in(found.figure[rows], found.likeness[rows]) < _SIZES[self.job][1]
        rows = np.flatnonzero(~listed & (ratio >= _LEAST_RATIO))
        rows = np.append(
            np.flatnonzero(listed), rows[rank_in(found.figure[rows], found.likeness[rows]) < _MOST_FITTING]
        )
        return replace(found, is_blind=listed).take(rows[np.argsort(found.figure[rows], kind="stable")])

    @cached_property
    def _pairs(self) -> tuple[Ints, Ints, Ints, Ints]:
        """The distinct pairs of a topic and a line, and which is each candidate's own and its whole's."""
        asked, printed, found = self.asked, self.printed, self.candidates
        own, line, size = asked.line[found.figure], printed.line[found.later], len(printed.lines)
        # A printed share is compared with the whole too, because its header may name it.
        whole_line = np.where(found.later_whole >= 0, printed.line[found.later_whole], line)
        has_whole = (asked.whole_by_line[own] >= 0) & ((found.later_whole >= 0) | printed.is_rate[found.later])
        wholes = (asked.whole_by_line[own] * size + whole_line)[has_whole]
        keys, which = np.unique(np.append(own * size + line, wholes), return_inverse=True)
        whole_pair = np.full(len(found), len(keys))
        whole_pair[has_whole] = which[len(found) :]
        return keys // size, keys % size, which[: len(found)], whole_pair

    @cached_property
    def _compared(self) -> tuple[Columns, Ints]:
        own, other, *_ = self._pairs
        here = cover(self.asked.words, own, self.printed.words, other, self._rarity)
        there = cover(self.printed.words, other, self.asked.words, own, self._rarity)
        columns = _prefixed("own", here.features) | _prefixed("other", there.features)
        bags = np.concatenate([here.bags, there.bags[:, :2]], 1)
        return columns | features.of_topics(self.asked, own, self.printed, other), bags

    def forget_words(self) -> None:
        """Frees the comparison of the words, which is the largest thing held. It is made again if it is asked for."""
        vars(self).pop("_compared", None)

    def of_pair(self, feature: str) -> Floats:
        """How each candidate's words compare with its figure's, by the name of a feature."""
        return self._compared[0][feature][self._pairs[2]]

    def of_whole(self, feature: str) -> Floats:
        """The same for the words of its whole, or 0 where it has none."""
        return np.pad(self._compared[0][feature], (0, 1))[self._pairs[3]]

    @property
    def _context(self) -> Ints:
        return self._of_asked[1]

    @property
    def _of_asked(self) -> tuple[Columns, Ints]:
        """The features and the words of each figure, which are the same whatever it is set against."""
        if (asked := self.asked) not in _OF_ASKED:
            said = features.of_claims(asked, self.expected) if asked.is_prose else {}
            _OF_ASKED[asked] = features.of_observations(asked) | said, features.context_words(asked)[asked.line]
        return _OF_ASKED[asked]

    @cached_property
    def is_due(self) -> Flags:
        """For prose, whether each candidate has the period and the form that its figure's words give."""
        found, fits, period = self.candidates, self.expected.fits, self.printed.period[self.candidates.later]
        is_then = fits("stated", found.figure, period, 1) | fits("nearest", found.figure, period, 1)
        is_due: Flags = is_then & (self.fits.is_move == self.asked.is_move[found.figure])
        return is_due

    def neighbours(self, fits: Fits) -> Columns:
        """What the other figures say of each candidate, if their digits fit so. These are the last of its features."""
        said = self.asked.is_prose and Said(self.expected.is_plainly_dated, self._context[:, :_PHRASE], self.is_due)
        return of_neighbours(self.asked, self.printed, self.candidates, fits, said or None)

    def inputs(self) -> tuple[Inputs, list[str]]:
        """What the network reads, and the names of the features."""
        asked, printed, found, fits = self.asked, self.printed, self.candidates, self.fits
        # Those that take the most memory to work out go first, while little else is held.
        neighbours, (pairs, bags), of_figures = self.neighbours(fits), self._compared, self._of_asked[0]
        columns = {f"other {name}": column[found.later] for name, column in features.of_observations(printed).items()}
        columns |= features.of_candidates(asked, printed, found, fits, self.is_apart)
        if asked.is_prose:
            columns |= features.of_forms(asked, printed, found, fits, self.expected)
        columns = {name: one.astype(np.float32) if one.dtype == float else one for name, one in columns.items()}
        columns |= neighbours
        rows = found.figure, *self._pairs[2:], found.is_blind
        inputs = Inputs(stacked(of_figures), self._context, Stacked(pairs), bags, Stacked(columns), *rows)
        return inputs, [*of_figures, *pairs, *columns]

    def chances(self, network: Network | None = None) -> tuple[Floats, Floats]:
        """The chance of each outcome of each candidate, and for each list that the figure is none of them."""
        network, (inputs, names) = network or shipped()[self.job], self.inputs()
        logits = [network.logits(piece, names) for piece in pieces(inputs, _PIECE)]
        odds = np.exp(np.concatenate([np.zeros((0, len(Outcome))), *logits]))
        odds *= self._discounts()[:, None]
        total = 1 + np.bincount(self.list, odds.sum(1))
        return odds / total[self.list, None], 1 / total

    def _discounts(self) -> Floats:
        """Training shows the network no candidate that was found by its digits, and so no cell of another period."""
        asked, printed, found = self.asked, self.printed, self.candidates
        if asked.is_prose:
            return np.where(found.is_blind, 1, _UNLISTED) * ~self._is_of_a_copy()
        is_dated = asked.is_dated[found.figure] & printed.is_dated[found.later]
        misdated = np.where(is_dated, _MISDATED_IN_FULL, _MISDATED)
        return np.select([found.is_blind, self._end_together(found)], [1, _UNLISTED], misdated)

    def _is_of_a_copy(self) -> Flags:
        """A copy of a whole sentence vouches for nothing. Training keeps them, to learn what the same words mean."""
        asked, printed, found = self.asked, self.printed, self.candidates
        if not printed.is_prose:
            return np.zeros(len(found), bool)
        own, other = (np.array([hash(fact.place.context) for fact in side.facts]) for side in (asked, printed))
        is_elsewhere = asked.sentence[found.figure] != printed.sentence[found.later]
        is_copy: Flags = is_elsewhere & (own[found.figure] == other[found.later])
        return is_copy

    def _end_together(self, found: Candidates) -> Flags:
        own, other = self.asked.period[found.figure], self.printed.period[found.later]
        together: Flags = (own >> 4 == other >> 4) | (own == UNDATED) | (other == UNDATED)
        return together


def pieces(inputs: Inputs, size: int) -> Iterator[Inputs]:
    """The inputs in runs of whole figures, each with about so many candidates and only the rows that those need."""
    figure = inputs.figure
    cuts = np.unique(np.append(np.searchsorted(figure, figure[::size]), len(figure)))
    for rows in map(slice, cuts, cuts[1:]):
        figures, which = np.unique(figure[rows], return_inverse=True)
        whole = inputs.whole_pair[rows]
        pairs = np.unique(np.append(inputs.pair[rows], whole[whole < len(inputs.pairs)]))
        words = inputs.figures[figures], inputs.context[figures], inputs.pairs[pairs], inputs.bags[pairs]
        pair, whole_pair = np.searchsorted(pairs, inputs.pair[rows]), np.searchsorted(pairs, whole)
        yield Inputs(*words, inputs.candidates[rows], which, pair, whole_pair, inputs.is_blind[rows])


def _prefixed(prefix: str, columns: Columns) -> Columns:
    return {f"{prefix} {name}": column for name, column in columns.items()}
