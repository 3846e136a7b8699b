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
from crossfoot.training.events.export import export
from crossfoot.training.events.folds import cross_validate, folds_of
from crossfoot.training.events.network import Network
from crossfoot.training.events.news_sets import credit_types, news_passages, read_items
from crossfoot.training.events.notes import COMPANIES, CORRECTIONS, NEWS, passages_of, read_notes
from crossfoot.training.events.passages import Row, event_types, read_rows
from crossfoot.training.events.recovery import network_in
from crossfoot.training.events.trainer import Recipe, Trainer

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
        if self.start and self.folds:
            raise CrossfootError("--from does not go with --folds: that model may have seen the held-out passages")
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
            raise CrossfootError(f"{folder} was begun with other passages or options: give the same ones to resume")
        taught = read_notes(self.answers) if self.answers else {}
        passages = passages_of(rows, read_notes(COMPANIES), taught, net.settings.does(Step.MERGE))
        passages += news_passages(read_items(self.news), read_notes(NEWS), net.events, read_notes(CORRECTIONS))
        say(f"passages: {len(passages)}, of which {sum(bool(passage.answers) for passage in passages)} have answers")
        trainer = Trainer(net, passages, self.recipe)
        if resumed:
            trainer.resume(state)
        folder.mkdir(parents=True, exist_ok=True)
        trainer.run(folder, job, progress, say)
        export(net, folder)

    def _network(self, events: list[str]) -> Network:
        torch.manual_seed(self.recipe.seed)
        if self.start is None:
            return Network(*pretrained(self.encoder, self.layers), events, self.settings)
        net = network_in(SHIPPED if self.start == Path("shipped") else self.start)
        net.add_events(events)
        return net

    def _fingerprint(self, rows: Sequence[Row]) -> str:
        taught = self.answers and read_notes(self.answers)
        data = rows, read_items(self.news), taught
        given = *data, self.encoder, self.layers, self.start is None, self.settings, self.recipe
        return hashlib.sha256(ascii(given).encode()).hexdigest()
