"""Cross-validation: each fold's model is trained on the other folds, and scored on its own."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from crossfoot.events.finder import Finder
from crossfoot.events.settings import Step
from crossfoot.records.progress import Progress
from crossfoot.training.events.evaluation import Answered, answer
from crossfoot.training.events.passages import Row, fold_of


class Fold(NamedTuple):
    folder: Path
    training: list[Row]
    held_out: list[Row]


def folds_of(rows: Sequence[Row], count: int, folder: Path) -> Iterator[Fold]:
    for fold in range(count):
        training = [row for row in rows if fold_of(row, count) != fold]
        held_out = [row for row in rows if fold_of(row, count) == fold]
        yield Fold(folder / f"fold-{fold + 1}-of-{count}", training, held_out)


def cross_validate(
    rows: Sequence[Row], count: int, folder: Path, without: Sequence[Step], progress: Progress
) -> list[Answered]:
    answers = []
    for fold in folds_of(rows, count, folder):
        answers += answer(Finder.load(fold.folder).without(without), fold.held_out, fold.training, progress)
    return answers
