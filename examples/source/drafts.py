"""Two drafts of an invented company's annual discussion. The second has the auditors' tables and the first's prose."""

from dataclasses import dataclass
from decimal import Decimal

from source.filing import Filing, Heading, Part, Row, Series, Table, Title, less, printed, series, total

NAME = "Quillon Pumps, Inc. annual report"
_HEADS = ("Year ended December 31", "2025", "2024")
_UNIT = "(in thousands)"


@dataclass(frozen=True)
class Accounts:
    products: Series
    services: Series
    cost: Series
    selling: Series
    research: Series

    @property
    def revenue(self) -> Series:
        return total(self.products, self.services)

    @property
    def gross(self) -> Series:
        return less(self.revenue, self.cost)

    @property
    def operating(self) -> Series:
        return less(self.gross, self.selling, self.research)


FIRST = Accounts(*map(series, ("386412 351208", "97365 94871", "291544 270316", "88127 83940", "31682 28455")))
# The auditors deferred some service revenue, and its cost.
AUDITED = Accounts(*map(series, ("386412 351208", "91118 94871", "288907 270316", "88127 83940", "31682 28455")))


def _millions(thousands: Decimal) -> str:
    return f"${printed(thousands / 1000, 1)} million"


def _rose(name: str, figures: Series) -> str:
    now, before = figures
    change = f"{_millions(now - before)}, or {printed(100 * (now / before - 1), 1)}%"
    return f"{name} increased {change}, to {_millions(now)} in 2025 from {_millions(before)} in 2024"


def _row(label: str, figures: Series, is_total: bool = False) -> Row:
    return Row(label, [printed(figure, 0) for figure in figures], is_total)


def filing(tables: Accounts) -> Filing:
    """The prose is always that of the first draft."""
    margin = printed(100 * FIRST.gross[0] / FIRST.revenue[0], 1)
    revenue = [_row("Product revenue", tables.products), _row("Service revenue", tables.services)]
    revenue.append(_row("Total revenue", tables.revenue, True))
    income = [
        _row("Total revenue", tables.revenue),
        _row("Cost of revenue", tables.cost),
        _row("Gross profit", tables.gross, True),
        _row("Selling and administrative expenses", tables.selling),
        _row("Research and development expenses", tables.research),
        _row("Operating income", tables.operating, True),
    ]
    parts: list[Part] = [
        Title(NAME),
        Heading(1, "Results of operations"),
        "Quillon Pumps was founded in 1987. In March 2024, we acquired a valve works for $18.5 million.",
        Heading(2, "Revenue"),
        Table("Revenue by source", _UNIT, _HEADS, revenue),
        f"{_rose('Total revenue', FIRST.revenue)}. {_rose('Product revenue', FIRST.products)}.",
        f"{_rose('Service revenue', FIRST.services)}, primarily due to new maintenance contracts.",
        Heading(2, "Profit"),
        f"{_rose('Gross profit', FIRST.gross)}. Gross profit was {margin}% of total revenue in 2025.",
        f"Operating income was {_millions(FIRST.operating[0])} in 2025, compared with "
        f"{_millions(FIRST.operating[1])} in 2024.",
        Heading(1, "Financial statements"),
        Table("Consolidated statements of operations", _UNIT, _HEADS, income),
    ]
    return Filing(NAME, [parts])
