"""From the files that a user names to a trained key-entity model."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from crossfoot.errors import CrossfootError
from crossfoot.events.model import HEADER, SHIPPED
from crossfoot.events.settings import Settings, Step
from crossfoot.records.progress import Progress
from crossfoot.training.events import checkpoints, evaluation
from crossfoot.training.events.encoder import pretrained
from crossfoot.training.events.examples import Examples
from crossfoot.training.events.export import export
from crossfoot.training.events.folds import cross_validate, folds_of
from crossfoot.training.events.lessons import Lessons, Recipe
from crossfoot.training.events.network import Network
from crossfoot.training.events.news_sets import credit_types, news_passages, read_items, worth_teaching
from crossfoot.training.events.notes import COMPANIES, CORRECTIONS, NEWS, passages_of, read_notes
from crossfoot.training.events.passages import Row, event_types, read_rows
from crossfoot.training.events.recovery import network_in
from crossfoot.training.events.teachers import can_teach
from crossfoot.training.events.trainer import Trainer

Say = Callable[[str], None]


@dataclass(frozen=True, slots=True)
class Job:
    passages: Sequence[Path]
    output: Path
    answers: Path | None
    encoder: str
    layers: int | None
    start: Path | None
    settings: Settings
    recipe: Recipe
    folds: int | None
    resume: bool
    news: Sequence[Path] = ()
    teachers: Sequence[Path] = ()

    def run(self, progress: Progress, say: Say) -> list[str]:
        """With folds, gives the lines of their scores."""
        self._refuse_output()
        rows = read_rows(self.passages)
        events = list(dict.fromkeys(event_types(rows) + (credit_types() if self.news else [])))
        if not events:
            raise CrossfootError("no passage has an event type and a company, so there is nothing to learn from")
        if not self.folds:
            self._train(rows, events, self.output, progress, say)
            return []
        for fold in folds_of(rows, self.folds, self.output):
            say(fold.folder.name)
            self._train(fold.training, events, fold.folder, progress, say)
        return list(evaluation.table(cross_validate(rows, self.folds, self.output, (), progress)))

    def _refuse_output(self) -> None:
        if self.output.exists() and not self.output.is_dir():
            raise CrossfootError(f"{self.output} is a file: give a folder for the model")
        if (self.start or self.teachers) and self.folds:
            option = "--from" if self.start else "--teacher"
            raise CrossfootError(f"{option} does not go with --folds: that model may have seen the held-out passages")
        begun = [path for name in (checkpoints.CHECKPOINT, HEADER) for path in self.output.rglob(name)]
        if self.resume and not any(path.name == checkpoints.CHECKPOINT for path in begun):
            raise CrossfootError(f"{self.output} holds no {checkpoints.CHECKPOINT} to resume from: leave out --resume")
        if begun and not self.resume:
            raise CrossfootError(f"{self.output} already holds a model: add --resume, or choose another folder")

    def _train(self, rows: Sequence[Row], events: list[str], folder: Path, progress: Progress, say: Say) -> None:
        job = self._fingerprint(rows)
        resumed = (folder / checkpoints.CHECKPOINT).is_file()
        net, state = checkpoints.restore(folder) if resumed else (self._network(events), {"job": job})
        if state["job"] != job:
            raise CrossfootError(
                f"{folder} was begun with other passages or options, or by another version: "
                "give the same ones to resume, or go on from it with --from"
            )
        teachers = [self._teacher(path, net) for path in self.teachers]
        trainer = Trainer(net, self._lessons(rows, net, say), self.recipe, teachers)
        if resumed:
            trainer.resume(state)
        folder.mkdir(parents=True, exist_ok=True)
        trainer.run(folder, job, progress, say)
        export(net, folder)

    def _lessons(self, rows: Sequence[Row], net: Network, say: Say) -> Lessons:
        taught, items = read_notes(self.answers) if self.answers else {}, read_items(self.news)
        passages = passages_of(rows, read_notes(COMPANIES), taught, net.settings.does(Step.MERGE))
        passages += news_passages(items, read_notes(NEWS), net.events, read_notes(CORRECTIONS))
        say(f"passages: {len(passages)}, of which {sum(bool(passage.answers) for passage in passages)} have answers")
        texts = [row.text for row in rows if not row.names] + [item.text for item in items]
        unlabelled = worth_teaching(texts, net.events) if self.teachers else []
        return Lessons(Examples(net.vocabulary, net.events, net.settings), passages, unlabelled, self.recipe)

    @staticmethod
    def _teacher(folder: Path, net: Network) -> Network:
        teacher = _network_named(folder)
        if not can_teach(teacher, net):
            raise CrossfootError(
                f"{folder} cannot teach this model: both need --question late, and the same encoder, options and types"
            )
        return teacher

    def _network(self, events: list[str]) -> Network:
        torch.manual_seed(self.recipe.seed)
        start = self.start or next(iter(self.teachers), None)
        if start is None:
            return Network(*pretrained(self.encoder, self.layers), events, self.settings)
        net = _network_named(start)
        net.add_events(events)
        return net

    def _fingerprint(self, rows: Sequence[Row]) -> str:
        taught = self.answers and read_notes(self.answers)
        data = rows, read_items(self.news), taught
        given = *data, self.encoder, self.layers, self.start is None, len(self.teachers), self.settings, self.recipe
        return hashlib.sha256(ascii(given).encode()).hexdigest()


def _network_named(folder: Path) -> Network:
    return network_in(SHIPPED if folder == Path("shipped") else folder)
