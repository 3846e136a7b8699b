"""From the slot network's scores to formulas: one reading for each value, and only a well-formed one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from crossfoot.formulas.backend import Floats
from crossfoot.formulas.encoder import IMPOSSIBLE
from crossfoot.formulas.features import INDICATOR, TIME, VALUE, Nodes
from crossfoot.formulas.formula import Relation
from crossfoot.formulas.frames import CHANGES, Frame, Quantity, When, trend_formulas
from crossfoot.formulas.slots import BASE_FORMS, CLASSES, POINTERS, TIME_FORMS, Scores

_USUAL_SERIES = 3  # periods, where a trend runs over a series whose values the sentence does not give


def time_of(nodes: Nodes, anchor: int, node: int, form: str) -> When:
    position = nodes.lists[anchor][0]
    member = int(form) if form.isdigit() else position if "own" in form else position + 1 if form == "next" else None
    return When(nodes.names[node], member, "before" in form)


def base_of(nodes: Nodes, when: When, node: int, form: str) -> When | None:
    """None where the form does not go with the later time."""
    if form in ("plain", "before"):
        return When(nodes.names[node], None, form == "before")
    if form == "prior":
        return replace(when, before=True)
    if when.member is None or when.member == 1:
        return None
    return When(when.time, 1 if form == "first member" else when.member - 1)


@dataclass(frozen=True, slots=True)
class Filler:
    """Reads the scores of one sentence of a batch."""

    nodes: Nodes
    scores: Scores
    row: int

    def formulas(self) -> list[Relation]:
        stated = [value for value in self.nodes.of(VALUE) if self.scores.stated[self.row, value] > 0]
        frames = [frame for value in stated for frame in self.frames(value)]
        trends = [formula for indicator in self.nodes.of(INDICATOR) for formula in self._trend(indicator, frames)]
        return list(dict.fromkeys([frame.formula() for frame in frames] + trends))

    def frames(self, value: int) -> Iterator[Frame]:
        kind, direction = self._class("change", value), self._class("direction", value)
        change = next(name for name, parts in CHANGES.items() if parts in ((kind, direction), (kind, "")))
        quantity = self._quantity(value)
        quantities = [quantity]
        if self._class("subjects", value) == "each":
            quantities = [replace(quantity, subjects=(subject,)) for subject in quantity.subjects]
        when, base = self._times(value, change)
        periods = [(when, base)]
        if self._class("times", value) == "each":
            more = [When(self.nodes.names[node]) for node in self._members("time", value, [when.time])]
            periods += [(other, base and replace(other, before=True)) for other in more if other != base]
        for quantity in quantities:
            for when, base in periods:
                yield Frame(self.nodes.names[value], self._class("sign", value), quantity, change, when, base)

    def _class(self, name: str, anchor: int) -> str:
        return CLASSES[name][int(self.scores.classes[name][self.row, anchor].argmax())]

    def _pointer(self, name: str, anchor: int) -> Floats:
        scores: Floats = self.scores.pointers[name][self.row, anchor]
        return scores.reshape(-1, POINTERS[name])[: len(self.nodes.kinds)]

    def _members(self, name: str, anchor: int, taken: list[str]) -> list[int]:
        """The further members of a slot: each that the network accepts, or else the likeliest."""
        scores, wording = self.scores.members[name][self.row, anchor], self.nodes.wording
        used = {wording[self.nodes.names.index(entity)] for entity in taken}
        free = [node for node in self.nodes.of(TIME if name == "time" else INDICATOR) if wording[node] not in used]
        accepted = [node for node in free if scores[node] > 0] or sorted(free, key=lambda node: -scores[node])[:1]
        return list({wording[node]: node for node in accepted}.values())

    def _quantity(self, anchor: int, subject: int | None = None, combination: str | None = None) -> Quantity:
        names, wording = self.nodes.names, np.array(self.nodes.wording)
        combination = self._class("combination", anchor) if combination is None else combination
        first, second = self._pointer("subject", anchor)[:, 0], self._pointer("other", anchor)[:, 0]
        if subject is not None:
            first = np.where(np.arange(len(names)) == subject, 0, IMPOSSIBLE)
        both = first[:, None] + second + IMPOSSIBLE * (wording[:, None] == wording)
        one, other = divmod(int(both.argmax()), len(names))
        if not combination or both[one, other] < IMPOSSIBLE / 2:
            one, combination = int(first.argmax()), ""
        subjects, others = [one], [other] if combination else []
        for slot, members in (("subject", subjects), ("other", others)):
            if members and subject is None and self._class(f"{slot}s", anchor) != "one":
                members += self._members(
                    slot, anchor, [names[node] for node in (members if slot == "other" else subjects + others)]
                )
        return Quantity(tuple(names[n] for n in sorted(subjects)), combination, tuple(names[n] for n in sorted(others)))

    def _times(self, value: int, change: str) -> tuple[When, When | None]:
        """The likeliest time and, for a change, the likeliest pair of different times."""
        later: dict[When, float] = {}
        for node, form, odds in _likeliest(self._pointer("time", value)):
            when = time_of(self.nodes, value, node, TIME_FORMS[form])
            later[when] = later.get(when, 0) + odds
        if change == "level":
            return max(later, key=later.__getitem__), None
        pairs: dict[tuple[When, When], float] = {}
        for node, form, odds in _likeliest(self._pointer("base", value)):
            for when, chance in later.items():
                base = base_of(self.nodes, when, node, BASE_FORMS[form])
                if base is not None and base != when:
                    pairs[when, base] = pairs.get((when, base), 0) + chance * odds
        return max(pairs, key=pairs.__getitem__, default=(When("now"), When("now", before=True)))

    def _trend(self, indicator: int, frames: list[Frame]) -> Iterator[Relation]:
        trend = self._class("trend", indicator)
        if not trend:
            return
        compared = trend in ("above", "below")
        quantity = self._quantity(indicator, indicator, "-" if compared else None)
        if compared and not quantity.others:
            return
        time = int(self._pointer("time", indicator).max(1).argmax())
        levels = [frame for frame in frames if frame.base is None]
        own = [frame for frame in levels if frame.quantity.subjects == quantity.subjects]
        near = [frame for frame in levels if frame.when.time == self.nodes.names[time]]
        periods = list(dict.fromkeys(frame.when for frame in own or near))
        if len(periods) < 2 - compared:
            periods = self._periods(time, compared)
        years = [self.nodes.years[self.nodes.names.index(when.time)] for when in periods]
        if all(years):
            periods = [when for _, when in sorted(zip(years, periods, strict=True), key=lambda dated: dated[0])]
        yield from trend_formulas(trend, quantity, periods)

    def _periods(self, time: int, single: bool) -> list[When]:
        """The list of times that holds this one, or else its members as a series."""
        position, length = self.nodes.lists[time]
        if length > 1:
            return [When(name) for name in self.nodes.names[time - position + 1 :][:length]]
        name = self.nodes.names[time]
        return [When(name)] if single else [When(name, member + 1) for member in range(_USUAL_SERIES)]


def _likeliest(scores: Floats, count: int = 4) -> list[tuple[int, int, float]]:
    """The best few choices as (node, form, odds against the best)."""
    flat = scores.ravel()
    best = np.argsort(-flat, kind="stable")[:count]
    odds = np.exp(flat[best] - flat[best[0]])
    return [(*divmod(at, scores.shape[1]), p) for at, p in zip(best.tolist(), odds.tolist(), strict=True) if p > 0]
