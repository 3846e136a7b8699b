"""Expands templates: `<a|b>` is a choice, `{name}` a choice from a rule, and a rule `<a>/<b>` follows the direction."""

import random
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

_PART = re.compile(r"[<>|\]]|\{[^}]+\}|\[[^\]:]+:?|[^<>|\[\]{}]+")


@dataclass(frozen=True, slots=True)
class Choice:
    options: Sequence["Template"]


@dataclass(frozen=True, slots=True)
class Rule:
    name: str


@dataclass(frozen=True, slots=True)
class Slot:
    """`[words]` or `[words:template]`: an entity, or an order to the writer."""

    words: Sequence[str]
    body: "Template"


Template = Sequence[str | Choice | Rule | Slot]


@dataclass(frozen=True, slots=True)
class Grammar:
    rules: Mapping[str, Choice]
    directed: Mapping[str, tuple[Template, Template]]  # for a rise, and for a fall
    conjunctions: Sequence[str]
    comma: str
    directions: Sequence[Sequence[Sequence[str]]]
    after_figure: Sequence[str]  # direction words that can follow their figure: `a 5% increase`

    def separator(self, position: int, length: int, draw: random.Random) -> str:
        """What stands before a member of a list."""
        return "" if not position else draw.choice(self.conjunctions) if position == length - 1 else self.comma


@cache
def grammar(language: str) -> Grammar:
    data = tomllib.loads(files("crossfoot.training").joinpath(f"templates/{language}.toml").read_text(encoding="utf-8"))
    rules, directed = {}, {}
    for name, options in data["rules"].items():
        if ">/<" in options[0]:
            rise, fall = options[0].split("/")
            directed[name] = (compiled(rise), compiled(fall))
        else:
            rules[name] = Choice([compiled(option) for option in options])
    return Grammar(rules, directed, data["and"], data["comma"], data["directions"], data["after_figure"])


def compiled(template: str) -> Template:
    [parts] = _options(iter(_PART.findall(template)))
    return parts


def _options(parts: Iterator[str]) -> list[Template]:
    options: list[list[str | Choice | Rule | Slot]] = [[]]
    for part in parts:
        if part in ">]":
            break
        if part == "|":
            options.append([])
        elif part == "<":
            options[-1].append(Choice(_options(parts)))
        elif part[0] == "[":
            options[-1].append(Slot(part[1:].rstrip(":").split(), _options(parts)[0]))
        else:
            options[-1].append(Rule(part[1:-1]) if part[0] == "{" else part)
    return list(options)
