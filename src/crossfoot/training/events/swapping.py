"""Puts other companies' names into a passage, so that a name is learned by its place and form, not by heart."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from crossfoot.training.events.passages import Passage

_INVENTED = 0.6  # the share of new names that are spliced from two real ones
# The financing vehicles of cities issue most bonds, and the sets hardly name one. Their endings, for each `_size`:
_VEHICLES = (
    ("城投", "城建", "交投", "国投", "产投", "文旅", "水务", "建投", "城发", "高新"),
    ("城投集团", "城建集团", "交投集团", "国资公司", "城投控股", "经开投资"),
    ("市城市建设投资集团有限公司", "市交通投资有限责任公司", "县国有资产经营有限公司", "新区开发建设有限公司"),
)
_VEHICLE = 0.08  # the share of new names that are such a vehicle's


def names_in(passage: Passage) -> list[str]:
    """Longest first."""
    names = {name for names in passage.answers.values() for name in names}
    names.update(passage.companies or (), passage.troubled)
    return sorted((name for name in names if name and name in passage.text), key=lambda name: (-len(name), name))


def _size(name: str) -> int:
    """A short name, a longer one, or a full legal name: one does not read well in another's place."""
    return (len(name) > 5) + (len(name) > 8)


class Swapper:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self._names: dict[int, list[str]] = defaultdict(list)
        for name in sorted({name for passage in passages for name in names_in(passage)}):
            self._names[_size(name)].append(name)

    def swapped(self, passage: Passage, draw: random.Random) -> Passage:
        names = names_in(passage)
        # A short name that stands inside a full one would have to change with it.
        free = [name for name in names if sum(name in other or other in name for other in names) == 1]
        if not free:
            return passage
        new = {name: self._another(name, draw) for name in free}
        text = re.sub("|".join(map(re.escape, free)), lambda match: new[match[0]], passage.text)
        answers = {event: [new.get(name, name) for name in found] for event, found in passage.answers.items()}
        companies = passage.companies and {new.get(name, name): events for name, events in passage.companies.items()}
        troubled = [new.get(name, name) for name in passage.troubled]
        return replace(passage, text=text, answers=answers, companies=companies, troubled=troubled)

    def _another(self, name: str, draw: random.Random) -> str:
        first, second = draw.choices(self._names[_size(name)], k=2)
        if not (first[:2] + second[:3]).isalpha() or re.search("[ -~]", first + second):
            return first
        if draw.random() < _VEHICLE:
            return first[0] + second[1:2] + draw.choice(_VEHICLES[_size(name)])
        if draw.random() < _INVENTED:
            return first[0] + draw.choice([first, second, name])[1:2] + second[2:]
        return first
