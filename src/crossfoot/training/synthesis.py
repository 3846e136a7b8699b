"""Invented sentences with their formulas, for the shapes that filings seldom show.

The slots of a template:

    [i] [j] [k]        an indicator, from the corpus; `[i:ratio]` a ratio; `[i:words]` these words
    [i*] [i+] [i&]     a list of them: one for each value, their sum, or each with the same value
    [=i] [~i]          the same words again, or any indicator, in no formula
    [t:…] [b:…]        the time, and the earlier time; without them, `now` and the period before
    [t*:…] [t*-:…]     a list of times, rising or falling; `[t~:…]` a series; `[t+:…]` one more; `[t&:…]` each
    [money at i/j]     a figure and what it states: at, was, by, rate, signed or cagr; then perhaps above or below
    [money* at i]      a list of figures; a bare `[money]` states nothing
    [n 2 4]            the length of the lists
    [;] [;;] [new]     a new clause: with new indicators, with the same ones; forget the times
    [next]             a new clause that compares with the time of this one
    [trend i] [compare above] [bound above] [flip] [last]
"""

import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from crossfoot.formulas.formula import Relation, Span
from crossfoot.formulas.frames import Frame, Quantity, When, trend_formulas
from crossfoot.formulas.notation import names
from crossfoot.training.examples import Example
from crossfoot.training.grammar import Choice, Rule, Slot, Template, grammar

_FIGURES = {
    "zh": {"money": "1.5万元", "percent": "1.5%", "points": "1.5个百分点", "multiple": "1.5倍", "plain": "1.5"},
    "en": {
        "money": "$1.5 million",
        "percent": "1.5%",
        "points": "15 basis points",
        "multiple": "1.5 times",
        "price": "$1.5",
    },
}
_SIGNS = {"above": ">", "below": "<"}

Stock = Mapping[str, Sequence[str]]
"""Words from the corpus: names of amounts (`amount`) and ratios (`ratio`), and clauses that give a cause (`tail`)."""


@dataclass(frozen=True, slots=True)
class _Claim:
    """A formula that waits for the end of its clause, since its indicator or time may follow the figure."""

    values: Sequence[str]
    what: str
    quantity: str
    sign: str
    rising: bool


def synthesise(language: str, stock: Stock, draw: random.Random) -> Example:
    return _Writer(language, stock, draw).sentence()


class _Writer:
    def __init__(self, language: str, stock: Stock, draw: random.Random) -> None:
        self.figures, self.grammar, self.stock, self.draw = _FIGURES[language], grammar(language), stock, draw
        self.text, self.length, self.sign = "", 1, "="
        self.year, self.past = draw.randint(2005, 2030), 0
        self.rising = draw.random() < 0.5
        self.entities: dict[str, Span] = {}
        self.indicators: dict[str, tuple[str, list[str]]] = {}  # how a letter's list is meant, and the list
        self.times: list[When] = []
        self.each_time = False
        self.base: When | None = None
        self.waiting: list[_Claim] = []
        self.formulas: list[Relation] = []

    def sentence(self) -> Example:
        self.write([Rule("sentence")])
        self.settle()
        used = {name for formula in self.formulas for name in names(formula)}
        entities = {name: span for name, span in self.entities.items() if name in used or name[0] == "v"}
        return Example(self.text[0].upper() + self.text[1:], entities, tuple(dict.fromkeys(self.formulas)))

    def write(self, template: Template) -> None:
        for part in template:
            match part:
                case str():
                    self.text += part
                case Choice(options):
                    self.write(self.draw.choice(options))
                case Rule(name):
                    self.write(self.rule(name))
                case Slot(words, body):
                    self.slot(words, body)

    def rule(self, name: str) -> Template:
        if name in self.grammar.directed:
            return self.grammar.directed[name][not self.rising]
        if name in self.grammar.rules:
            return [self.grammar.rules[name]]
        if name == "tail":
            return [self.draw.choice(self.stock[name])]
        self.past += name == "past year"
        return [str(self.year - {"year": 0, "past year": self.past, "first year": self.length - 1}[name])]

    def entity(self, kind: str, template: Template) -> str:
        start, name = len(self.text), f"{kind}{len(self.entities) + 1}"
        self.write(template)
        self.entities[name] = (start, len(self.text))
        return name

    def listed(self, kind: str, templates: Sequence[Template], years: int = 0) -> list[str]:
        found = []
        for position, template in enumerate(templates):
            self.text += self.grammar.separator(position, len(templates), self.draw)
            self.year += years
            found.append(self.entity(kind, template))
        return found

    def slot(self, words: Sequence[str], body: Template) -> None:
        head = words[0]
        if head.rstrip("*") in self.figures:
            values = self.listed("v", [[self.figures[head.rstrip("*")]]] * (self.length if "*" in head else 1))
            if words[1:]:
                self.waiting.append(_Claim(values, words[1], words[2], _SIGNS.get(words[-1], self.sign), self.rising))
                self.sign = "="
        elif re.fullmatch(r"[=~]?[ijk][*+&]?", head):
            self.indicator(head, body)
        elif body:
            self.time(head, body)
        else:
            self.order(words)

    def indicator(self, head: str, body: Template) -> None:
        stock = self.stock["ratio" if body == ["ratio"] else "amount"]
        if head[0] == "=":
            self.text += self.text[slice(*self.entities[self.indicators[head[1]][1][0]])]
        elif head[0] == "~":
            self.text += self.draw.choice(stock)
        else:
            count = {"": 1, "*": self.length, "+": self.draw.choice((2, 2, 3, 4, 5)), "&": 2}[head[1:]]
            templates = [body] if body and body != ["ratio"] else [[name] for name in self.draw.choices(stock, k=count)]
            self.indicators[head[0]] = (head[1:], self.listed("i", templates))

    def time(self, head: str, body: Template) -> None:
        if head == "b":
            self.base = When(self.entity("t", body))
        elif head == "t~":
            series = self.entity("t", body)
            self.times = [When(series, member + 1) for member in range(self.length)]
        else:
            count = self.length if "*" in head else 1
            found = self.listed("t", [body] * count, years=-1 if "-" in head else int("*" in head))
            self.times = self.times * (head == "t+") + [When(name) for name in found]
            self.each_time |= head == "t&"

    def order(self, words: Sequence[str]) -> None:
        match words:
            case ["n", least, most]:
                self.length = self.draw.randint(int(least), int(most))
            case [";" | ";;" | "next" as clause]:
                self.new_clause(clause)
            case ["new"]:
                self.times, self.base = [], None
            case ["flip"]:
                self.rising = self.draw.random() < 0.5
            case ["last"]:
                self.times, self.year = self.times[:-1], self.year + 1
            case ["bound", side]:
                self.sign = _SIGNS[side]
            case ["trend", quantity]:
                self.waiting.append(_Claim([], "rising" if self.rising else "falling", quantity, "", self.rising))
            case ["compare", side]:
                self.waiting.append(_Claim([], side, "i-j", "", self.rising))
            case _:
                raise ValueError(f"no such slot: {words}")

    def new_clause(self, kind: str) -> None:
        self.settle()
        if kind == ";":
            self.indicators, self.rising = {}, self.draw.random() < 0.5
        elif kind == "next":
            self.base, self.times, self.year = self.times[-1], [], self.year + 1

    def settle(self) -> None:
        times = self.times or [When("now")]
        for claim in self.waiting:
            if not claim.values:
                self.formulas += trend_formulas(claim.what, self.quantities(claim.quantity, 0)[0], times)
            for position, value in enumerate(claim.values):
                for quantity in self.quantities(claim.quantity, position):
                    for when in times if self.each_time else [times[position % len(times)]]:
                        self.formulas.append(self.frame(claim, value, quantity, when, times).formula())
        self.waiting = []

    def quantities(self, written: str, position: int) -> list[Quantity]:
        def members(letter: str) -> tuple[str, ...]:
            meaning, found = self.indicators.get(letter, ("", ["it"]))
            return (found[position % len(found)],) if meaning == "*" else tuple(found)

        quantity = Quantity(members(written[0]), written[1:2], members(written[2]) if written[2:] else ())
        each = self.indicators.get(written[0], ("",))[0] == "&"
        return [replace(quantity, subjects=(subject,)) for subject in quantity.subjects] if each else [quantity]

    def frame(self, claim: _Claim, value: str, quantity: Quantity, when: When, times: list[When]) -> Frame:
        base = self.base or replace(when, before=True)
        if claim.what in ("at", "was"):
            return Frame(value, claim.sign, quantity, "level", when if claim.what == "at" else base)
        if claim.what == "cagr" and len(times) > 1:
            when, base = times[-1], times[0]
        changes = {"by": ("fall", "rise"), "rate": ("down", "up"), "signed": ("up", "up"), "cagr": ("cagr", "cagr")}
        return Frame(value, claim.sign, quantity, changes[claim.what][claim.rising], when, base)
