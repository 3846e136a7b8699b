"""Train the network that tells a slip from an innocent miss.

The slips are made here, in figures that tie. The innocent misses are the filings' own, few of which are mistakes.
"""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal

import numpy as np
import torch

from crossfoot.linking import ranker
from crossfoot.linking.accounts import accounts_of
from crossfoot.linking.attempts import Attempt
from crossfoot.linking.claim import Claim
from crossfoot.linking.failures import of_failure
from crossfoot.linking.link import Link, Ranked
from crossfoot.linking.runs import Floats
from crossfoot.linking.sifting import may_fit
from crossfoot.records.fit import Fit
from crossfoot.records.interval import last_place
from crossfoot.training.stacks import new_stack, scores

_SLIPS_OF_EACH = 2
_SURE_TIE = 0.8
_NETWORKS, _STEPS = 4, 500
_KINDS = {"digit": 42, "transposed": 16, "unit": 7, "direction": 14, "period": 6, "stale": 15}


def examples(links: Iterable[Ranked], draw: random.Random) -> Iterator[tuple[Floats, bool]]:
    """The features of each failure, and whether it is a slip of ours."""
    for link, _, chances in links:
        posterior = link.posterior(chances)
        tie = link.attempt(int(posterior.argmax())) if posterior.sum() > _SURE_TIE else None
        slipped = [_slipped(link, tie, draw) for _ in range(_SLIPS_OF_EACH)] if tie else []
        for one in filter(None, (link, *slipped)):
            accounts = accounts_of(one, chances)
            if accounts.leans_to_slip and accounts.misses[0][0].attempt.fit is not Fit.OFF_BY_ONE:
                yield of_failure(one, accounts), one is not link


def _slipped(link: Link, tie: Attempt, draw: random.Random) -> Link | None:
    figure = link.figure
    [kind] = draw.choices(list(_KINDS), list(_KINDS.values()))
    if kind == "unit" and figure.unit.scale and figure.unit.scale > 1:
        step = Decimal(1000 if link.passage.sentence.text[figure.end - 1].isascii() else 10000)
        scale = figure.unit.scale * step if figure.unit.scale < 10**8 else figure.unit.scale / step
        figure = replace(figure, unit=figure.unit._replace(scale=scale))
    elif not (kind == "direction" and tie.claim.earlier and tie.claim.sign):
        figure = replace(figure, number=_other_number(kind, tie, draw))
        if abs(figure.number - link.figure.number) <= last_place(figure.number) or not figure.number:
            return None

    def spoilt(claim: Claim) -> Claim:
        stated = replace(claim.stated, number=figure.number, scale=figure.unit.scale or claim.stated.scale)
        if figure is link.figure and claim.direction:
            return replace(claim, sign=-claim.sign, direction=replace(claim.direction, sign=-claim.direction.sign))
        return replace(claim, figure=figure, stated=stated)

    ways = [way._replace(claim=spoilt(way.claim)) for way in link.candidates.ways]
    candidates = replace(link.candidates, ways=ways)
    return Link(link.passage, figure, link.naming, candidates, may_fit(candidates, link.index), link.index)


def _other_number(kind: str, tie: Attempt, draw: random.Random) -> Decimal:
    number, fact = tie.claim.figure.number, tie.facts[0]
    others = [other for other in tie.lines[0].facts if other is not fact]
    if kind == "period" and others and len(tie.facts) == 1 and fact.number:
        return (number * draw.choice(others).number / fact.number).quantize(number)
    if kind in ("period", "stale"):  # left over from a draft: as likely to be 1% off as 10%
        return (number * Decimal(1 + 10 ** draw.uniform(-3, 0)) ** draw.choice([1, -1])).quantize(number)
    sign, printed, exponent = number.as_tuple()
    digits, at = list(printed), draw.randrange(len(printed))
    if kind == "transposed" and at:
        digits[at - 1], digits[at] = digits[at], digits[at - 1]
    else:
        digits[at] = draw.randrange(not at, 10)
    return Decimal((sign, tuple(digits), int(exponent)))


def fitted(found: list[tuple[Floats, bool]]) -> ranker.Weights:
    """Its odds are those of a filing in which every figure that ties had also slipped once."""
    features = torch.from_numpy(np.stack([features for features, _ in found]))
    slipped = torch.tensor([float(slipped) for _, slipped in found])
    weights = new_stack(_NETWORKS, features.shape[1], 16, 8)
    optimiser = torch.optim.AdamW(weights.values(), 5e-3, weight_decay=0.3)
    for _ in range(_STEPS):
        optimiser.zero_grad()
        losses = torch.nn.functional.softplus(scores(weights, features) * (1 - 2 * slipped))
        torch.autograd.backward((losses * (1 - slipped + slipped / _SLIPS_OF_EACH)).mean())
        optimiser.step()
    return {name: weight.detach().numpy() for name, weight in weights.items()}
