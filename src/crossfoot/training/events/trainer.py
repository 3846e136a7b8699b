"""The training loop. It writes a checkpoint every few minutes, and resumes from one exactly."""

import os
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.utils.data import DataLoader

from crossfoot.records.progress import Progress
from crossfoot.training.events import checkpoints
from crossfoot.training.events.batches import Arrays, Batch
from crossfoot.training.events.lessons import Lessons, Recipe
from crossfoot.training.events.losses import labels_loss
from crossfoot.training.events.network import Network
from crossfoot.training.events.pruning import Pruner
from crossfoot.training.events.teachers import teachers_loss

_HEAD_RATE = 1e-3
_BESIDE_TEACHERS = 0.5  # the weight of the labels, where there are teachers
_STORE_EVERY = 180  # seconds
_FEEDERS = 5  # processes that make lessons for a GPU


class Trainer:
    def __init__(self, net: Network, lessons: Lessons, recipe: Recipe, teachers: Sequence[Network] = ()) -> None:
        self._device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self._net, self._lessons, self._recipe = net.to(self._device).train(), lessons, recipe
        self._teachers = [teacher.to(self._device).eval() for teacher in teachers]
        self._optimiser = torch.optim.AdamW(_groups(net, recipe.rate), betas=(0.9, 0.99), weight_decay=0.01, fused=True)
        self._pruner = Pruner(net.reader.encoder, self._optimiser, recipe.keep)
        self._learned = 0  # lessons

    def resume(self, state: Mapping[str, Any]) -> None:
        self._optimiser.load_state_dict(state["optimiser"])
        self._pruner.resume(state["pruner"])
        self._learned = state["lessons"]

    def run(self, folder: Path, job: str, progress: Progress, say: Callable[[str], None]) -> None:
        torch.set_flush_denormal(True)  # ruled-out tags make many, and a CPU is slow on them
        torch.backends.cuda.matmul.allow_tf32 = True
        torch.backends.cuda.enable_cudnn_sdp(False)  # it would plan anew for each length of batch
        stored, count, losses = time.monotonic(), len(self._lessons), []
        for batches in self._coming():
            torch.manual_seed(self._recipe.seed * 1_000_003 + self._learned)
            for step, arrays in enumerate(batches):
                done = self._done((step + 0.5) / len(batches))
                losses.append(self._step(Batch.of(arrays, self._device), done))
                progress("training", round(done * 1000), 1000)
            self._learned += 1
            if losses and (self._learned == count or time.monotonic() - stored >= _STORE_EVERY):
                state = {"optimiser": self._optimiser.state_dict(), "pruner": self._pruner.state()}
                checkpoints.store(folder, self._net, job=job, lessons=self._learned, **state)
                say(f"lesson {self._learned} of {count}: loss {torch.stack(losses).mean():.3f}")
                stored, losses = time.monotonic(), []

    def _coming(self) -> Iterable[list[Arrays]]:
        feeders = min(_FEEDERS, os.cpu_count() or 1) if self._device.type == "cuda" else 0
        left = range(self._learned, len(self._lessons))
        return DataLoader(self._lessons, batch_size=None, sampler=left, num_workers=feeders, collate_fn=list)

    def _done(self, part: float) -> float:
        """Returns the share of the training that is done after this part of the present lesson."""
        count = self._lessons.count
        return (self._learned + part * min(1, count - self._learned)) / count

    def _step(self, batch: Batch, done: float) -> Tensor:
        self._optimiser.zero_grad()
        loss = self._loss(batch)
        (loss / self._recipe.batch * 50).backward()  # type: ignore[no-untyped-call]
        loss = loss.detach()  # a graph that is still held would refuse the pruned weights
        torch.nn.utils.clip_grad_norm_(self._net.parameters(), 5.0, foreach=True)
        for group in self._optimiser.param_groups:
            group["lr"] = group["rate"] * min(done / 0.04, 1, (1 - done) / 0.7)
        self._optimiser.step()
        self._pruner.step(done)
        return loss / len(batch.ids)

    def _loss(self, batch: Batch) -> Tensor:
        signs = self._net.signs_of(batch)
        loss = labels_loss(self._net, signs, batch)
        if not self._teachers:
            return loss
        return _BESIDE_TEACHERS * loss + teachers_loss(self._net, signs, batch, self._teachers)


def _groups(net: Network, rate: float) -> list[dict[str, Any]]:
    """Lower layers know more that is worth keeping, and learn more slowly."""
    layers = net.reader.encoder.layers
    new = [parameter for name, parameter in net.named_parameters() if ".encoder." not in name]
    return [
        {"params": new, "rate": _HEAD_RATE},
        *({"params": layer.parameters(), "rate": rate * 0.94**depth} for depth, layer in enumerate(reversed(layers))),
    ]
