"""What an example filing is made of, and the arithmetic that keeps its figures in agreement."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

Series = tuple[Decimal, ...]
"""One figure for each period."""


@dataclass(frozen=True)
class Title:
    text: str


@dataclass(frozen=True)
class Heading:
    level: int
    text: str


@dataclass(frozen=True)
class Row:
    label: str
    figures: Sequence[str] = ()
    total: bool = False


@dataclass(frozen=True)
class Table:
    """With `subheads`, each head after the first spans one column for each of them."""

    caption: str
    unit: str
    heads: Sequence[str]
    rows: Sequence[Row]
    subheads: Sequence[str] = ()

    @property
    def width(self) -> int:
        return 1 + (len(self.heads) - 1) * (len(self.subheads) or 1)


Part = Title | Heading | Table | str


@dataclass(frozen=True)
class Filing:
    name: str
    pages: Sequence[Sequence[Part]]  # each begins on a new page, and may run over more


def series(figures: str) -> Series:
    return tuple(map(Decimal, figures.split()))


def total(*parts: Series) -> Series:
    return tuple(sum(column, Decimal(0)) for column in zip(*parts, strict=True))


def less(first: Series, *others: Series) -> Series:
    return tuple(a - b for a, b in zip(first, total(*others), strict=True))


def ratio(top: Series, bottom: Series, scale: int = 1) -> Series:
    return tuple(a / b * scale for a, b in zip(top, bottom, strict=True))


def printed(figure: Decimal, places: int = 2) -> str:
    return f"{figure.quantize(Decimal(10) ** -places, ROUND_HALF_UP):,}"


def mistake(text: str, right: str, wrong: str) -> str:
    """Plant a mistake in a text that was right."""
    if text.count(right) != 1:
        raise ValueError(f"{right} does not stand once in {text}")
    return text.replace(right, wrong)
