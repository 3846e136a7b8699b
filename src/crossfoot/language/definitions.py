"""Read the definition of a ratio: `（流动资产－存货）/流动负债`, `net income / average total equity`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Literal, NamedTuple

from crossfoot.language.text import fold
from crossfoot.language.vocabulary import pattern, says

_SIGNS = str.maketrans("×÷[]{}", "*/()()")
# A hyphen inside an English word is part of its name.
_TOKEN = re.compile(r"[-+*/()]|(?:[^-+*/()]|(?<=[a-z])-(?=[a-z]))+")
_NUMBER = re.compile(r"(\d{1,9}(?:\.\d{1,9})?) ?(%?)")
_MOST_TOKENS = 60
_OVER = "<over>"  # stands for "divided by", which divides all before it by all that follows, up to any multiplier
_IN_WORDS = re.compile(f"^(.+){_OVER}([^*×]+)")


class Moment(StrEnum):
    CLOSING = "closing"
    OPENING = "opening"
    AVERAGE = "average"


@dataclass(frozen=True, slots=True)
class Item:
    name: str
    moment: Moment = Moment.CLOSING


@dataclass(frozen=True, slots=True)
class Step:
    operator: Literal["+", "-", "*", "/"]
    left: "Definition"
    right: "Definition"


Definition = Item | Step | Decimal


class Variant(NamedTuple):
    """One way to define a ratio."""

    definition: Definition
    block: int | None = None  # where the filing prints it, if it does
    first_on_closing: bool = False  # the note says that the earliest period is on its closing balance


def definitions_in(text: str, block: int) -> Iterator[tuple[str, Variant]]:
    """Each figure that a note defines, in signs or in words, by its name."""
    folded = fold(text) if pattern("ratios.defines").search(text) else ""
    for sign, words in (("=", "equals"), (_OVER, "divided_by"), ("+", "plus"), (" - ", "less")) if folded else ():
        folded = pattern(f"ratios.{words}").sub(sign, folded)
    for match in pattern("ratios.definition").finditer(folded):
        is_closing = says("ratios.first_on_closing", folded[match.end() :].partition("=")[0])
        with suppress(ValueError):
            if isinstance(definition := read_definition(_IN_WORDS.sub(r"(\1)/(\2)", match["body"])), Step):
                yield pattern("ratios.before_name").sub("", match["name"]), Variant(definition, block, is_closing)


def read_definition(text: str) -> Definition:
    """Raises ValueError, with the reason, where it is no arithmetic over names."""
    tokens = [token for found in _TOKEN.findall(fold(text).translate(_SIGNS)) if (token := found.strip())]
    if len(tokens) > _MOST_TOKENS:
        raise ValueError(f"it has more than {_MOST_TOKENS} names and signs")
    tokens.reverse()
    definition = _sum(tokens)
    if tokens:
        raise ValueError(f"a sign is missing before {tokens[-1]!r}")
    if not items(definition):
        raise ValueError("it names no row")
    return definition


def items(definition: Definition) -> list[Item]:
    if isinstance(definition, Step):
        return items(definition.left) + items(definition.right)
    return [definition] if isinstance(definition, Item) else []


def divides(definition: Definition) -> bool:
    """Whether it is a ratio, and no amount such as EBITDA."""
    return isinstance(definition, Step) and (
        definition.operator == "/" or divides(definition.left) or divides(definition.right)
    )


def on_closing(definition: Definition) -> Definition:
    """With closing balances in place of averages."""
    if isinstance(definition, Step):
        return Step(definition.operator, on_closing(definition.left), on_closing(definition.right))
    if isinstance(definition, Item) and definition.moment is Moment.AVERAGE:
        return Item(definition.name)
    return definition


def _sum(tokens: list[str]) -> Definition:
    found = _product(tokens)
    while tokens and tokens[-1] in ("+", "-"):
        found = Step("+" if tokens.pop() == "+" else "-", found, _product(tokens))
    return found


def _product(tokens: list[str]) -> Definition:
    found = _term(tokens)
    while tokens and tokens[-1] in ("*", "/"):
        step = Step("*" if tokens.pop() == "*" else "/", found, _term(tokens))
        # `×100%` only says how the result is printed.
        found = found if step.operator == "*" and step.right in (1, 100) else step
    return found


def _term(tokens: list[str]) -> Definition:
    if not tokens or tokens[-1] in ("+", "-", "*", "/", ")"):
        raise ValueError("a name is missing")
    token = tokens.pop()
    if token == "(":
        inside = _sum(tokens)
        if not tokens or tokens.pop() != ")":
            raise ValueError("a bracket is not closed")
        return inside
    if number := _NUMBER.fullmatch(token):
        return Decimal(number[1]) / (100 if number[2] else 1)
    moment = next((moment for moment in Moment if pattern(f"ratios.{moment}").search(token)), Moment.CLOSING)
    return Item(pattern("ratios.moment").sub("", token).strip(), moment)
