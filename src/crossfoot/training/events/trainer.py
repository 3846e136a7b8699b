"""The training loop. It writes a checkpoint every few hundred steps, and resumes from one exactly."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from crossfoot.records.progress import Progress
from crossfoot.training.events import checkpoints
from crossfoot.training.events.examples import Example, Examples, batches
from crossfoot.training.events.good_news import good_news
from crossfoot.training.events.invented_credit import credit_reports
from crossfoot.training.events.losses import batch_loss
from crossfoot.training.events.network import Network
from crossfoot.training.events.passages import Passage
from crossfoot.training.events.pruning import Pruner
from crossfoot.training.events.swapping import Swapper

_BATCH = 1300  # tokens
_HEAD_RATE = 1e-3
_UNANSWERED = 0.4  # the share of passages with no given answer that an epoch draws
_PROSE = 3  # how much oftener a replay draws sentences than headlines
_CUTS, _CUTTING = 24, 0.3  # pruning is done in so many cuts, over this first part of the training
_STORE_EVERY = 200  # steps


@dataclass(frozen=True, slots=True)
class Recipe:
    epochs: float = 3
    rate: float = 6e-5
    swap: float = 0.3  # the share of passages that are shown with other names
    keep: float = 1  # the share of the encoder's heads and neurons that pruning leaves
    seed: int = 0
    good_news: int = 0  # invented headlines in each epoch
    credit_reports: int = 0  # and invented reports of credit events
    freeze: int = 0  # the encoder's first layers, which stay as they are
    replay: float = 1  # the share of the competition's passages that an epoch draws


class Trainer:
    def __init__(self, net: Network, passages: Sequence[Passage], recipe: Recipe) -> None:
        self._net, self._recipe = net.to("cuda" if torch.cuda.is_available() else "cpu").train(), recipe
        net.reader.encoder.layers[: recipe.freeze].requires_grad_(False)
        self._batches = _all_batches(net, passages, recipe)
        self._optimiser = torch.optim.AdamW(_groups(net, recipe.rate), betas=(0.9, 0.99), weight_decay=0.01, fused=True)
        self._done = 0

    def resume(self, state: Mapping[str, Any]) -> None:
        self._optimiser.load_state_dict(state["optimiser"])
        self._done = state["step"]

    def run(self, folder: Path, job: str, progress: Progress, say: Callable[[str], None]) -> None:
        torch.set_flush_denormal(True)  # ruled-out tags make many, and a CPU is slow on them
        pruner, cuts, steps = Pruner(self._net.reader.encoder, self._optimiser), self._cuts(), len(self._batches)
        last_cut, losses = max(cuts, default=0), []
        for step in range(self._done + 1, steps + 1):
            losses.append(self._step(step))
            if step <= last_cut:
                pruner.observe()
            if step in cuts:
                pruner.cut(cuts[step])
            progress("training", step, steps)
            # Between two cuts, the pruner holds what a checkpoint does not.
            if step == steps or (step in cuts if step <= last_cut else step % _STORE_EVERY == 0):
                checkpoints.store(folder, self._net, job=job, step=step, optimiser=self._optimiser.state_dict())
                say(f"step {step} of {steps}: loss {sum(losses) / len(losses):.3f}")
                losses.clear()

    def _step(self, step: int) -> float:
        batch, done = self._batches[step - 1], step / (len(self._batches) + 1)
        torch.manual_seed(self._recipe.seed * 1_000_003 + step)
        self._optimiser.zero_grad()
        loss = batch_loss(self._net, batch, _has_bfloat16())
        (loss / _BATCH * 50).backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(self._net.parameters(), 5.0, foreach=True)
        for group in self._optimiser.param_groups:
            group["lr"] = group["rate"] * min(done / 0.04, 1, (1 - done) / 0.7)
        self._optimiser.step()
        return loss.item() / len(batch)

    def _cuts(self) -> dict[int, float]:
        """The share that is left after each step that ends in a cut. The first cuts are the deepest."""
        keep, span = self._recipe.keep, len(self._batches) * _CUTTING
        cuts = range(1, _CUTS + 1) if keep < 1 else []
        # The first waits twice as long, because a unit's worth means little until the task is roughly learned.
        return {max(1, round(span * (n + 1) / (_CUTS + 1))): keep + (1 - keep) * (1 - n / _CUTS) ** 3 for n in cuts}


def _has_bfloat16() -> bool:
    if torch.cuda.is_available():
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _groups(net: Network, rate: float) -> list[dict[str, Any]]:
    """Lower layers know more that is worth keeping, and learn more slowly."""
    layers = net.reader.encoder.layers
    new = [parameter for name, parameter in net.named_parameters() if ".encoder." not in name]
    return [
        {"params": new, "rate": _HEAD_RATE},
        *({"params": layer.parameters(), "rate": rate * 0.94**depth} for depth, layer in enumerate(reversed(layers))),
    ]


def _share(passage: Passage, recipe: Recipe) -> float:
    """Returns how often an epoch shows a passage. A replay favours prose, of which the competition has little."""
    if passage.share is not None:
        return passage.share
    replay = min(1, recipe.replay * (_PROSE if "，" in passage.text or "。" in passage.text else 1))
    return replay * (1 if passage.answers else _UNANSWERED)


def _all_batches(net: Network, passages: Sequence[Passage], recipe: Recipe) -> list[list[Example]]:
    draw, swapper = random.Random(recipe.seed), Swapper(passages)
    examples, steps = Examples(net.vocabulary, net.events, net.settings), []
    for epoch in range(int(-(-recipe.epochs // 1))):
        drawn = [passage for passage in passages for _ in range(int(_share(passage, recipe) + draw.random()))]
        drawn += good_news(passages, recipe.good_news, draw)
        drawn += credit_reports(passages, recipe.credit_reports, draw)
        shown = [swapper.swapped(passage, draw) if draw.random() < recipe.swap else passage for passage in drawn]
        groups = batches([example for passage in shown for example in examples.of(passage, draw)], _BATCH, draw)
        steps += groups[: max(1, round(len(groups) * (recipe.epochs - epoch)))]
    return steps
