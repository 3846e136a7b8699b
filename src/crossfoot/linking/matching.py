"""Gather the lines that a figure may be about, and measure how well each answers to its words.

No figure's value enters here.
"""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from crossfoot.context.filing import Scope
from crossfoot.facts.model import Grid
from crossfoot.language.terms import Glossary, Terms
from crossfoot.language.text import fold
from crossfoot.linking.discourse import Passage
from crossfoot.linking.index import AROUND, COLUMN, PARENTS, ROW, TITLE, LineIndex, best
from crossfoot.linking.lines import Line
from crossfoot.linking.naming import Naming
from crossfoot.linking.words import Floats, Ints, Selection

_BY_NAME, _BY_OTHER_WORDS, _BY_PLACE, _TOTALS = 36, 12, 20, 16
_NEAR_BLOCKS = 12
_YEAR = re.compile(r"(?<![\d,.])(?:19|20)\d\d(?![\d,.]\d)")


@dataclass(frozen=True, slots=True)
class Pool:
    """The arrays are by line."""

    lines: Ints
    features: Floats
    likeness: Floats  # a rough order, for choosing which to try
    as_others: list[tuple[Floats, Floats]]  # features and likeness, for each further indicator


class Matcher:
    """For the figures of one sentence."""

    def __init__(self, passage: Passage, index: LineIndex) -> None:
        self._passage, self._index = passage, index
        self._pools: dict[tuple[Naming, int], Pool | None] = {}
        self._settings: dict[Grid, list[float]] = {}

    def pool(self, naming: Naming, basis: int) -> Pool | None:
        """`basis` is 1 where the words say gross, and -1 where they say net."""
        if (naming, basis) not in self._pools:
            lines = self._gathered(naming)
            self._pools[naming, basis] = self._measured(lines, naming, basis) if len(lines) else None
        return self._pools[naming, basis]

    @cached_property
    def _around(self) -> Floats:
        passage, words = self._passage, self._index.words
        return 0.6 * words.shared(passage.words) + 0.4 * words.shared(passage.surroundings)

    @cached_property
    def _nearby(self) -> Ints:
        index, block = self._index, self._passage.sentence.block
        lines = np.flatnonzero(np.abs(index.block - block) <= _NEAR_BLOCKS)
        scores = index.accounted(lines, self._around) + index.nearness(lines, block) + 0.2 * index.is_total[lines]
        return index.best_of_each(lines, scores, _BY_PLACE)

    def _gathered(self, naming: Naming) -> Ints:
        index, passage = self._index, self._passage
        wanted = dict.fromkeys((naming.lead, naming.trail, naming.previous, naming.opening), _BY_OTHER_WORDS)
        wanted |= dict.fromkeys(naming.others, _BY_OTHER_WORDS) | {naming.name: _BY_NAME}
        found = [index.named(name, passage.sentence.block, most, self._around) for name, most in wanted.items()]
        found.append(self._nearby)
        if naming.others:
            grids = index.grid[index.named(naming.name, passage.sentence.block, 6, self._around)]
            totals = np.flatnonzero(index.is_total & ~index.is_rate)
            totals = totals[np.isin(index.grid[totals], grids)]
            found.append(best(totals, index.nearness(totals, passage.sentence.block), _TOTALS))
        return np.unique(np.concatenate(found))

    def _measured(self, numbers: Ints, naming: Naming, basis: int) -> Pool:
        index, passage = self._index, self._passage
        labels, lines = index.words.select(index.labels[numbers]), [index.lines[number] for number in numbers]
        names = (*naming[:5], passage.inherited.terms, passage.heading)
        of_name = {name: _of_name(labels, name) for name in {*names, *naming.others}}
        local = labels.answered({*naming.name.parts, *naming.lead.parts, *naming.trail.parts})
        sentence, around = labels.answered(passage.words), labels.answered(passage.surroundings)
        setting = np.array([self._setting(line) for line in lines], np.float32)
        contrasts = _contrasts(lines, naming.name, naming.lead.contrasts | naming.trail.contrasts, basis)
        placed = around.share[:, ROW] + around.share[:, COLUMN] + around.share[:, PARENTS] / 2
        placed += of_name[passage.heading][:, _IN_TABLE] / 3 - setting[:, 0] / 2 + setting[:, 1] * 0.7
        # A sentence holds its own words, and those of its paragraph, so there they say less.
        placed += index.is_prose[numbers] * (setting[:, -3] - 1.2)
        named = [_likeness(of_name[name]) - (0.5 if at else 0) for at, name in enumerate(names[:5])]
        likeness = 0.7 * np.max(named, 0) + 0.3 * named[0] + placed - contrasts[:, :2].sum(1) / 3
        covers = [part[:, :AROUND] for c in (local, sentence, around) for part in (c.share, _squashed(c.missing))]
        general = [sentence.share[:, :TITLE], around.share[:, :AROUND], setting, index.traits[numbers]]
        features = [*(of_name[name] for name in names), *covers, contrasts, *general[2:], _standing(likeness)]
        others = []
        for name in naming.others:
            alike = (_likeness(of_name[name]) + placed / 2).astype(np.float32)
            own = _contrasts(lines, name, frozenset(), 0)[:, :2]
            others.append((np.hstack([of_name[name], own, *general, _standing(alike)]), alike - own.sum(1) / 3))
        return Pool(numbers, np.hstack(features, dtype=np.float32), likeness, others)

    def _setting(self, line: Line) -> list[float]:
        grid, passage = line.grid, self._passage
        if grid not in self._settings:
            sentence = passage.sentence
            own, there = sentence.setting, grid.filing.settings[grid.block]
            same_file = grid.filing is sentence.filing
            distance = abs(grid.block - sentence.block) if same_file else 2000
            shared = sum(a == b for a, b in zip(own.headings, there.headings, strict=False)) if same_file else 0
            self._settings[grid] = [
                float(np.log1p(distance)) / 4,
                same_file and own.section == there.section,
                distance <= 3,
                same_file and grid.block > sentence.block,
                min(len(own.headings) - shared, 4) / 4,
                min(len(there.headings) - shared, 4) / 4,
                grid.scope is passage.scope,
                grid.scope is Scope.PARENT and passage.scope is not Scope.PARENT,
                *(of_sentences(passage, grid) if grid.is_prose else [0] * 4),
            ]
        return self._settings[grid]


def of_sentences(passage: Passage, grid: Grid) -> list[float]:
    """How alike two sentences are. One that is repeated is about the same thing, unless it names another year."""
    folded = fold(grid.caption)
    if grid.caption is passage.sentence.text:
        return [1, 0, 0, 0]
    own, other = _wording(passage.glossary, passage.sentence.folded), _wording(passage.glossary, folded)
    shared, years = len(own & other), [set(_YEAR.findall(text)) for text in (folded, passage.sentence.folded)]
    return [0, shared / max(1, len(own | other)), shared / max(1, min(len(own), len(other))), years[0] != years[1]]


@lru_cache(maxsize=4096)
def _wording(glossary: Glossary, folded: str) -> frozenset[str]:
    return frozenset(part for part in glossary.of_prose(folded).parts if not part.isdigit())


_IN_OWN, _IN_TABLE, _OF_ROW = 0, 3, 6
OTHER_WIDTH = 58
"""Of the features of a line that stands for a further indicator."""


def _of_name(labels: Selection, name: Terms) -> Floats:
    """How much of the name a line holds, in its own labels up to its headings, and how much of those the name holds."""
    if not name.size:
        return np.zeros((len(labels.sizes), 9), np.float32)
    asked, answered = labels.asked(name), labels.answered(name.parts)
    own = np.where(labels.sizes[:, : COLUMN + 1] > 0, answered.share[:, : COLUMN + 1], 0)
    same = (asked.share[:, COLUMN] == 1) & (answered.share[:, : COLUMN + 1] == 1).all(1)
    missing = _squashed(asked.missing[:, [COLUMN, AROUND]])
    return np.hstack([asked.share[:, COLUMN:], missing, own, same[:, None]], dtype=np.float32)


def _likeness(of_name: Floats) -> Floats:
    answered = np.maximum(of_name[:, _OF_ROW], 0.8 * of_name[:, _OF_ROW + 1])
    likeness: Floats = 0.6 * of_name[:, _IN_OWN] + 0.6 * of_name[:, 2] + of_name[:, _IN_TABLE] + 0.8 * answered
    return likeness


def _contrasts(lines: list[Line], name: Terms, beside: frozenset[str], basis: int) -> Floats:
    """The words on one side only that make another indicator of the same name."""
    rows = []
    for line in lines:
        own = line.row.contrasts | line.column.contrasts
        wide = own | line.parents.contrasts | line.title.contrasts
        rows.append(
            [
                min(2, len(name.contrasts - wide)),
                min(2, len(own - name.contrasts - beside)),
                min(2, len(beside - name.contrasts - wide)),
                basis * line.gross,
                line.gross * (not basis),
                basis * (not line.gross),
            ]
        )
    return np.array(rows, np.float32)


def _squashed(weight: Floats) -> Floats:
    return weight / (weight + np.float32(1))


def _standing(likeness: Floats) -> Floats:
    """Against the other lines: how far behind the best, and how many are about as good."""
    behind = likeness[None, :] - likeness[:, None]
    rivals = (behind > -0.3).sum(1)
    return np.stack([np.minimum(behind.max(1), 3) / 3, np.log(rivals) / 3], 1).astype(np.float32)
