"""Cuts the training into lessons of a few thousand passages, each of which any process can make from its number."""

import math
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from torch.utils.data import Dataset

from crossfoot.training.events.batches import Arrays, arrays_of, grouped
from crossfoot.training.events.examples import Examples
from crossfoot.training.events.good_news import good_news
from crossfoot.training.events.invented_credit import credit_reports
from crossfoot.training.events.passages import Passage
from crossfoot.training.events.swapping import Swapper

_LESSON = 3000  # passages
_UNANSWERED = 0.4  # the share of passages with no given answer that an epoch draws
_CLAUSE = re.compile("(?<=[，,。；;！!])")
_CLAUSES = 3  # the most that a spliced passage takes from each of two


@dataclass(frozen=True, slots=True)
class Recipe:
    epochs: float = 3
    rate: float = 6e-5
    swap: float = 0.3  # the share of passages that are shown with other names
    keep: float = 1  # the share of the encoder's heads and neurons that pruning leaves
    seed: int = 0
    good_news: int = 0  # invented headlines in each epoch
    credit_reports: int = 0  # and invented reports of credit events
    batch: int = 1300  # tokens


class Lessons(Dataset[list[Arrays]]):
    """`unlabelled` are texts that only teachers can answer. Each is shown whole, and again spliced with another."""

    def __init__(self, examples: Examples, passages: Sequence[Passage], unlabelled: Sequence[str], recipe: Recipe):
        self._examples, self._passages, self._unlabelled, self._recipe = examples, passages, unlabelled, recipe
        self._swapper = Swapper(passages)
        shown = sum(map(_share, passages)) + 2 * len(unlabelled) + recipe.good_news + recipe.credit_reports
        self._parts = max(1, math.ceil(shown / _LESSON))  # of an epoch
        self.count = recipe.epochs * self._parts  # the last may be part of one

    def __len__(self) -> int:
        return math.ceil(self.count)

    def __getitem__(self, index: int) -> list[Arrays]:
        draw = random.Random(f"{self._recipe.seed} lesson {index}")
        drawn = (self._disguised(passage, draw) for passage in self._drawn(index, draw))
        examples = [example for passage in drawn for example in self._examples.of(passage, draw)]
        groups = grouped(examples, self._recipe.batch, draw)
        return [arrays_of(group) for group in groups[: max(1, round(len(groups) * (self.count - index)))]]

    def _disguised(self, passage: Passage, draw: random.Random) -> Passage:
        return self._swapper.swapped(passage, draw) if draw.random() < self._recipe.swap else passage

    def _drawn(self, index: int, draw: random.Random) -> Iterator[Passage]:
        epoch, part = divmod(index, self._parts)
        order = random.Random(f"{self._recipe.seed} epoch {epoch}")
        for passage in order.sample(self._passages, len(self._passages))[part :: self._parts]:
            yield from [passage] * int(_share(passage) + draw.random())
        for text in order.sample(self._unlabelled, len(self._unlabelled))[part :: self._parts]:
            yield Passage(text)
            yield Passage(_clauses(text, draw) + _clauses(draw.choice(self._unlabelled), draw))
        yield from good_news(self._passages, self._recipe.good_news // self._parts, draw)
        yield from credit_reports(self._passages, self._recipe.credit_reports // self._parts, draw)


def _share(passage: Passage) -> float:
    """Returns how often an epoch shows a passage."""
    if passage.share is not None:
        return passage.share
    return 1 if passage.answers else _UNANSWERED


def _clauses(text: str, draw: random.Random) -> str:
    clauses, count = _CLAUSE.split(text), draw.randint(1, _CLAUSES)
    first = draw.randrange(max(1, len(clauses) - count))
    return "".join(clauses[first : first + count])
