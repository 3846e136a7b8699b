"""A companion's table that the filing prints again, as it does last year's or the auditors'.

The matcher weighs each cell alone, and cannot be sure of a bare `Total` or `Other`. Where two tables are plainly one,
a cell under the same names and period is the same fact, however many of its column differ.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from crossfoot.drafts.outline import kept_table
from crossfoot.drafts.pairing import overlap
from crossfoot.drafts.sureness import significant_digits
from crossfoot.drafts.words import YEAR, label_words, phrases, title
from crossfoot.language.text import fold
from crossfoot.language.times import without_times
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.dating import is_balance
from crossfoot.observations.lines import is_an_index
from crossfoot.observations.model import Fact, Grid, Role, Row
from crossfoot.records.fit import fit

_LEAST_ROWS = 0.6  # the share of their rows' names that two tables have in common
_LEAST_TITLES = 0.5  # the same for the words of their captions, or of their headings
_SHORT_TITLE = 15  # words and pairs of words
_FEWEST_ROWS = 3  # for tables that share only a heading, since any two short ones may be alike
_STATEMENT_ROWS = 6  # for a financial statement to be known by its rows alone
_SOME_AGREE, _MOST_AGREE = 0.25, 0.75  # shares of their cells
_TELLING = 3  # digits
_CLEAR_LEAD = 0.1  # in likeness, over a table that gives another figure


class _Table:
    def __init__(self, grid: Grid) -> None:
        self.grid, self._kept = grid, kept_table(grid)
        # One period's closing balance is the next one's opening, so they get one name.
        self._balances = {row.index: _balance_of(row) for row in grid.rows if row.has_figures and _is_a_balance(row)}
        self.rows = self._kept.row_words | self._balances

    @cached_property
    def titles(self) -> list[set[str]]:
        return [phrases(title(text)) for text in (self.grid.caption, "".join(self.grid.headings[-1:]))]

    @cached_property
    def cells(self) -> dict[Hashable, list[Fact]]:
        """The amounts of periods that have ended, by their names and their last month."""
        found: dict[Hashable, list[Fact]] = defaultdict(list)
        counts, latest = Counter(self.rows.values()), self.grid.filing.calendar.current.end
        is_misdated = _has_uneven_years(self.grid)
        for (row, column), fact in self.grid.facts.items():
            period, name = fact.period, self.rows[row]
            if fact.role is Role.LEVEL and period and period.end <= latest and not (is_misdated and period.months):
                section = _section(fact.row) if counts[name] > 1 and row not in self._balances else ""
                found[section, name, self._kept.column_words[column], period.end, fact.scope].append(fact)
        return found

    def agreement(self, other: "_Table") -> float:
        """The share of their cells of the same names that agree in enough digits to tell."""
        pairs = ((own, other.cells[key]) for key in self.cells.keys() & other.cells.keys() for own in self.cells[key])
        agreeing = [any(agree(own, one) for one in theirs) for own, theirs in pairs if _is_telling(own)]
        return sum(agreeing) / len(agreeing) if sum(agreeing) > 1 else 0.0

    def likeness(self, other: "_Table") -> float:
        """It is nil for tables that are not plainly one. A sheet's name may be cut short, so titles need not tell."""
        rows = overlap(self.rows.values(), other.rows.values())
        if rows < _LEAST_ROWS:
            return 0.0
        captions, headings = map(_title_likeness, self.titles, other.titles)
        is_titled = captions >= _LEAST_TITLES or (headings >= _LEAST_TITLES and len(self.rows) >= _FEWEST_ROWS)
        is_statement = self.grid.is_statement and len(self.rows) >= _STATEMENT_ROWS
        is_one = is_titled or is_statement or self.agreement(other) >= _SOME_AGREE
        return rows + (captions + headings) / 2 if is_one else 0.0

    def is_told_apart(self, fact: Fact, key: Hashable) -> bool:
        """Whether no other cell has the same names and period. A balance is the same wherever it stands."""
        return fact.row.index in self._balances or sum(_same_period(fact, one) for one in self.cells[key]) == 1


def differing(ours: Sequence[Grid], theirs: Sequence[Grid]) -> Iterator[tuple[Fact, Fact]]:
    """Each cell of the filing that differs from its original, together with that."""
    having: dict[Hashable, list[_Table]] = defaultdict(list)
    for table in _tables(theirs):
        for key in table.cells:
            having[key].append(table)
    for table, likeness in _likenesses(_tables(ours), having).items():
        for key, facts in table.cells.items():
            for own in (fact for fact in facts if table.is_told_apart(fact, key)):
                alike = {one: likeness.get(other, 0.0) for other in having.get(key, ()) for one in other.cells[key]}
                if original := _original(own, {one: how for one, how in alike.items() if is_comparable(own, one)}):
                    yield own, original


def _likenesses(ours: Sequence[_Table], having: Mapping[Hashable, list[_Table]]) -> dict[_Table, dict[_Table, float]]:
    """The tables that each of ours may reprint.

    One that another of ours bears out is not the original of a table that shares none of its figures, such as a
    guarantor's statements beside the issuer's.
    """
    pairs = {(table, other) for table in ours for key in table.cells for other in having.get(key, ())}
    alike = {pair: likeness for pair in pairs if (likeness := pair[0].likeness(pair[1]))}
    agreement = {(table, other): table.agreement(other) for table, other in alike}
    taken = {other for (_, other), share in agreement.items() if share >= _MOST_AGREE}
    found: dict[_Table, dict[_Table, float]] = {table: {} for table in ours}
    for (table, other), likeness in alike.items():
        if other not in taken or agreement[table, other] >= _SOME_AGREE:
            found[table][other] = likeness
    return found


def _original(own: Fact, alike: dict[Fact, float]) -> Fact | None:
    """The cell of the likest table, unless some cell of the same names agrees or a table as like says otherwise."""
    if not any(alike.values()) or any(agree(own, other) for other in alike):
        return None
    best = max(alike, key=alike.__getitem__)
    is_clear = all(agree(rival, best) for rival in alike if alike[best] - alike[rival] < _CLEAR_LEAD)
    is_apart = _is_on_another_basis(own, best) or _was_renamed(own, best) or is_an_index(best.grid.across(best.row))
    return best if is_clear and not is_apart else None


def _title_likeness(one: set[str], other: set[str]) -> float:
    """One word sets two short titles apart, as it does long-term and short-term loans."""
    is_short = max(len(one), len(other)) <= _SHORT_TITLE
    return 0.0 if is_short and not (one <= other or other <= one) else overlap(one, other)


def _tables(grids: Sequence[Grid]) -> list[_Table]:
    return [_Table(grid) for grid in grids if grid.facts]


def _has_uneven_years(grid: Grid) -> bool:
    """Whether headers that differ only in their years were taken for periods of other lengths, so that one is wrong."""
    lengths = {(YEAR.sub("", one.label), one.period.months) for one in grid.columns if one.period and one.period.months}
    return len(lengths) > len(dict(lengths))


def _section(row: Row) -> str:
    return label_words("".join(row.parents[-1:]), True)


def _is_a_balance(row: Row) -> bool:
    folded = fold(row.label)
    return is_balance(folded) if row.period else says("tables.opening", folded) or says("tables.closing", folded)


def _balance_of(row: Row) -> str:
    return "=" + label_words(pattern("drafts.which_balance").sub(" ", without_times(fold(row.label))), True)


def _was_renamed(own: Fact, other: Fact) -> bool:
    """Whether the other table gives the figure in a row that ours lacks, so that its name has passed to another row."""
    names = {label_words(row.label, True) for row in own.grid.rows}
    beside = (fact for fact in other.grid.down(other.column) if label_words(fact.row.label, True) not in names)
    return any(_same_period(own, fact) and agree(own, fact) for fact in beside)


def _is_on_another_basis(own: Fact, other: Fact) -> bool:
    """Whether the other stands in a section that our table lacks, such as sales at wholesale prices."""
    return bool(_section(own.row)) and _section(other.row) not in {"", *map(_section, own.grid.rows)}


def _is_telling(fact: Fact) -> bool:
    return significant_digits(fact.number) >= _TELLING


def _same_period(one: Fact, other: Fact) -> bool:
    return bool(one.period and other.period and one.period.matches(other.period))


def is_comparable(own: Fact, other: Fact) -> bool:
    first, second = own.unit, other.unit
    is_alike = first.is_rate == second.is_rate and (first.scale is None) == (second.scale is None)
    is_one_currency = first.name == second.name or not (first.name and second.name)
    return is_alike and is_one_currency and _same_period(own, other) and not own.nil and not other.nil


def agree(own: Fact, other: Fact) -> bool:
    """A table may take to bracketing what it deducts."""
    first, second = (replace(fact.operand, number=abs(fact.number)) for fact in (own, other))
    return fit(first, second).holds or fit(second, first).holds
