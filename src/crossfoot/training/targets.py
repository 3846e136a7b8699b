"""What the network should answer for one labelled sentence, with its entities given or from the bare text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from crossfoot.formulas.features import INDICATOR, IT, NOW, TIME, VALUE, Ints, Nodes, leaves
from crossfoot.formulas.filling import base_of, time_of
from crossfoot.formulas.formula import Relation, Span, Value
from crossfoot.formulas.frames import CHANGES, Frame, Quantity, When
from crossfoot.formulas.notation import names, renamed
from crossfoot.formulas.slots import BASE_FORMS, CLASSES, MEMBERS, POINTERS, TIME_FORMS
from crossfoot.formulas.tagger import TAGS, with_proposals
from crossfoot.formulas.tokens import Tokens, overlaps, tokenise
from crossfoot.language.indicators import Lexicon
from crossfoot.training.examples import Example
from crossfoot.training.framing import frame_of, quantity_of, two_times

IGNORED = -1


@dataclass(frozen=True, slots=True)
class View:
    """A labelled sentence as the extractor would meet it."""

    tokens: Tokens
    nodes: Nodes
    formulas: list[Relation]  # over the names of the nodes
    unlabelled: set[str]  # figures that the labels pass over
    tags: Ints


def view(example: Example, lexicon: Lexicon, given: bool) -> View:
    """From bare text, the choice is among the labelled entities and whatever else the word lists propose."""
    tokens = tokenise(example.text, lexicon, example.entities if given else None)
    entities, renaming = tokens.entities, {name: name for name in [*example.entities, "it", "now"]}
    tags = np.full(len(tokens.words), IGNORED if given else 0)
    if not given:
        spans = {kind: [span for name, span in example.entities.items() if name[0] == kind] for kind in "it"}
        entities = with_proposals(tokens, spans)
        for first, last in map(tokens.run, _mentions(example)):
            tags[first : last + 1] = IGNORED
        for name, span in example.entities.items():
            alike = [other for other, at in entities.items() if other[0] == name[0] and overlaps(span, [at])]
            renaming[name] = min(alike, key=lambda other: entities[other] != span, default="")
            if name[0] != "v":
                first, last = tokens.run(span)
                tags[first : last + 1] = TAGS.index(f"{name[0]} more")
                tags[first] = TAGS.index(f"{name[0]} first")
    formulas = [renamed(f, renaming.__getitem__) for f in example.formulas if all(map(renaming.get, names(f)))]
    unlabelled = {name for name in entities if name[0] == "v"} - set(renaming.values()) if example.formulas else set()
    return View(tokens, leaves(tokens, entities), formulas, unlabelled, tags)


def _mentions(example: Example) -> Iterator[Span]:
    """Labels mark one mention of a name or a time, and any other would do as well."""
    for words in {example.words(name) for name in example.entities if name[0] != "v"}:
        yield from (match.span() for match in re.finditer(re.escape(words), example.text, re.IGNORECASE))


class SlotTargets:
    """Arrays shaped like `slots.Scores`. A pointer is right on any choice that gives the labelled formula."""

    def __init__(self, seen: View) -> None:
        self._nodes = nodes = seen.nodes
        count = len(nodes.kinds)
        self.stated = np.full(count, IGNORED)
        self.classes = np.full((count, len(CLASSES)), IGNORED)
        self.pointers = {name: np.zeros((count, count, forms), bool) for name, forms in POINTERS.items()}
        self.members = np.full((count, count, len(MEMBERS)), IGNORED)
        self.stated[[node for node in nodes.of(VALUE) if nodes.names[node] not in seen.unlabelled]] = 0
        for node in nodes.of(INDICATOR):
            self._choose(node, trend="")
        by_value: dict[str, list[Frame | None]] = defaultdict(list)
        for formula in seen.formulas:
            if isinstance(formula.right, Value):
                by_value[formula.right.name].append(frame_of(renamed(formula, self._first), seen.tokens, nodes))
            else:
                self._trend(formula)
        for value, frames in by_value.items():
            self.stated[nodes.names.index(value)] = 1
            if all(frames):
                self._value(nodes.names.index(value), [frame for frame in frames if frame])

    def _first(self, entity: str) -> str:
        """Of the mentions that are spelled alike."""
        return self._nodes.names[self._nodes.wording[self._nodes.names.index(entity)]]

    def _choose(self, anchor: int, **choices: str) -> None:
        for name, choice in choices.items():
            self.classes[anchor, list(CLASSES).index(name)] = CLASSES[name].index(choice)

    def _alike(self, entities: list[str]) -> list[int]:
        wanted = {self._nodes.wording[self._nodes.names.index(name)] for name in entities}
        return [node for node, wording in enumerate(self._nodes.wording) if wording in wanted]

    def _point(self, slot: str, anchor: int, entities: list[str]) -> None:
        alike = self._alike(entities)
        self.members[
            anchor, self._nodes.of(*((TIME, NOW) if slot == "time" else (INDICATOR, IT))), MEMBERS.index(slot)
        ] = 0
        self.members[anchor, alike, MEMBERS.index(slot)] = 1
        if slot != "time":
            self.pointers[slot][anchor, alike] = True

    def _others(self, anchor: int, quantity: Quantity) -> None:
        self._choose(anchor, combination=quantity.combination)
        if quantity.others:
            self._choose(anchor, others="sum" if len(quantity.others) > 1 else "one")
            self._point("other", anchor, list(quantity.others))

    def _value(self, anchor: int, frames: list[Frame]) -> None:
        nodes, first = self._nodes, frames[0]
        subjects = list(dict.fromkeys(name for frame in frames for name in frame.quantity.subjects))
        times = list(dict.fromkeys(frame.when for frame in frames))
        joined = "sum" if len(first.quantity.subjects) > 1 else "each" if len(subjects) > 1 else "one"
        several = len({when.time for when in times}) > 1
        change, direction = CHANGES[first.change]
        if direction:
            self._choose(anchor, direction=direction)
        self._choose(anchor, change=change, sign=first.sign, subjects=joined, times="each" if several else "one")
        self._point("subject", anchor, subjects)
        self._others(anchor, first.quantity)
        self._point("time", anchor, [when.time for when in times])
        for when in times:
            own = nodes.names.index(when.time)
            forms = [time_of(nodes, anchor, own, form) == when for form in TIME_FORMS]
            self.pointers["time"][anchor, self._alike([when.time])] |= forms
        if first.base is not None:
            self._base(anchor, first.when, first.base)

    def _base(self, anchor: int, when: When, base: When) -> None:
        forms = [base_of(self._nodes, when, self._nodes.names.index(base.time), form) == base for form in BASE_FORMS]
        if any(forms[2:]):
            self.pointers["base"][anchor, anchor, 2:] = forms[2:]
        else:
            self.pointers["base"][anchor, self._alike([base.time]), :2] = forms[:2]

    def _trend(self, formula: Relation) -> None:
        left, right = quantity_of(formula.left), quantity_of(formula.right)
        if not left or not right or left[0].subjects == ("it",):
            return
        anchor = self._nodes.names.index(left[0].subjects[0])
        if two_times(formula):
            self._choose(anchor, trend="rising" if formula.operator == "<" else "falling")
            self._others(anchor, left[0])
        else:
            self._choose(anchor, trend="below" if formula.operator == "<" else "above", others="one")
            self._point("other", anchor, list(right[0].subjects))
        self.pointers["time"][anchor, self._alike([left[1].time]), 0] = True
