"""Finds the parties that a filing's tables list, each with the amount at stake where its row gives one."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crossfoot.events.party import Role, Tie
from crossfoot.language.text import fold
from crossfoot.language.units import Kind
from crossfoot.language.vocabulary import pattern, says, topic
from crossfoot.observations.filing import Filing
from crossfoot.observations.model import Fact
from crossfoot.observations.tables import read_grids
from crossfoot.records.document import Cell, Heading, Table

_BY_TERM = (Role.ISSUER, Role.GUARANTOR, Role.SHAREHOLDER, Role.SUBSIDIARY)
_BY_TABLE = (Role.GUARANTEED, Role.DEBTOR, Role.CUSTOMER, Role.SHAREHOLDER, Role.SUBSIDIARY)
_AT_STAKE = (Role.GUARANTEED, Role.DEBTOR, Role.CUSTOMER)
_LEAD_IN = 3  # blocks before a table, which hold its title and its unit
_TRIMMINGS = re.compile(
    r"\s|^(?:其中[:：]|\d+[、.．])|[(（\[【](?:注|以下|简称|曾用名|原名?[:：“]).*$|[(（][^()（）]*[局委司][)）]$|[*①-⑳\d]+$"
)
_SCALES = {1: "", 10**3: "千", 10**4: "万", 10**6: "百万", 10**8: "亿"}
_UNIT_NOTE = re.compile(r"\s*[(（](?:单位[:：])?[千百万亿]*元[)）]")
_NAME = re.compile(r"[一-鿿a-z0-9()·&-]{4,50}")


class Listed(NamedTuple):
    name: str
    tie: Tie
    account: str = ""  # a debtor may owe on several


class _Entry(NamedTuple):
    name: str
    role: Role
    account: str
    row: int
    page: int | None
    has_gone: bool = False


def body_in(text: str) -> str | None:
    """Returns the name of a company or public body that is all of a cell, but for its notes."""
    name = _TRIMMINGS.sub("", text)
    is_body = _NAME.fullmatch(fold(name)) and says("companies.body_ending", fold(name))
    return name if is_body and not says("parties.no_name", fold(name)) else None


def role_of_term(term: str) -> Role | None:
    """Returns the role that a glossary's term or a cell such as 控股股东 names."""
    return next((role for role in _BY_TERM if says(f"parties.{role}_term", fold(term))), None)


def table_parties(filing: Filing) -> list[Listed]:
    """Returns the parties of every table, less subsidiaries that some table says have been sold or closed."""
    facts: dict[tuple[int, int], list[Fact]] = {}
    for grid in read_grids(filing):
        for (row, _), fact in grid.facts.items():
            facts.setdefault((grid.block, row), []).append(fact)
    rows: dict[tuple[int, str, Role, str], list[_Entry]] = {}
    for block, table in enumerate(filing.document.blocks):
        headings = [fold(heading) for heading in filing.settings[block].headings]
        if isinstance(table, Table) and not any(says("parties.other_section", heading) for heading in headings):
            for entry in _entries(table, [*_lead_in(filing, block), *reversed(headings[-2:])]):
                rows.setdefault((block, entry.name, entry.role, entry.account), []).append(entry)
    gone = {entry.name for entries in rows.values() for entry in entries if entry.has_gone}
    return [
        Listed(name, _tie(entries[0], [facts.get((block, entry.row), []) for entry in entries]), account)
        for (block, name, role, account), entries in rows.items()
        if role is not Role.SUBSIDIARY or name not in gone
    ]


def _lead_in(filing: Filing, block: int) -> Iterator[str]:
    """Yields the last sentence of each of the few blocks before a table, the nearest first."""
    for before in reversed(filing.document.blocks[max(0, block - _LEAD_IN) : block]):
        if isinstance(before, Table):
            return
        yield fold(before.text.string).rstrip("。").rpartition("。")[2]
        if isinstance(before, Heading):  # what stands above it is of another section
            return


def _entries(table: Table, titles: Sequence[str]) -> Iterator[_Entry]:
    """Yields each party of each row. A name in a merged cell stands in every row that the cell covers."""
    if titles and says("parties.peers", titles[0]):
        return
    names = [{cell: name for cell in row if (name := body_in(cell.text.string))} for row in table.rows]
    top = next((number for number, row in enumerate(table.rows) if names[number] and not _is_banner(row)), 0)
    title = next((title for title in titles if says("parties.other_table", title) or _role_of("table", title)), "")
    for number in range(top, len(table.rows)):
        for place, (cell, name) in enumerate(names[number].items()):
            header = fold(table.rows[top - 1][cell.column].text.string).replace(" ", "") if top else ""
            others = [fold(other.text.string) for other in table.rows[number] if other is not cell]
            has_gone = any(says("parties.gone", text) for text in (title, _banner_above(table, number), *others))
            role = _role(header, title, others, is_first=place == 0)
            if has_gone and role in (None, Role.SUBSIDIARY):
                yield _Entry(name, Role.SUBSIDIARY, "", number, cell.text.page, has_gone=True)
            elif role:
                yield _Entry(name, role, _account(role, [title, *others]), number, cell.text.page)


def _account(role: Role, texts: Sequence[str]) -> str:
    """Returns the account that a debtor owes on, such as 其他应收款."""
    accounts = (pattern("parties.debtor_table").search(text) for text in texts)
    return next((account[0] for account in accounts if account), "") if role is Role.DEBTOR else ""


def _role(header: str, title: str, others: Sequence[str], is_first: bool) -> Role | None:
    """Returns a name's role by its column's header or, for the first name of a row, by the table's title or the row."""
    by_title = None if says("parties.other_table", title) else _role_of("table", title)
    role = _role_of("column", header)
    if role is Role.CUSTOMER:  # accounts call anyone a customer, whoever owes whom
        return by_title or (None if says("parties.other_table", title) or says("parties.sellers", title) else role)
    if role:
        return role
    if not is_first or says("parties.other_column", header) or not says("parties.names_column", header):
        return None
    by_row = (role_of_term(text) for text in others)
    return by_title or next((role for role in by_row if role in (Role.SHAREHOLDER, Role.SUBSIDIARY)), None)


def _role_of(kind: str, text: str) -> Role | None:
    return next((role for role in _BY_TABLE if says(f"parties.{role}_{kind}", text)), None)


def _is_banner(row: Sequence[Cell]) -> bool:
    return len(row) > 1 and row[0] is row[-1]


def _banner_above(table: Table, row: int) -> str:
    return next((fold(above[0].text.string) for above in reversed(table.rows[:row]) if _is_banner(above)), "")


def _tie(entry: _Entry, rows: Sequence[Sequence[Fact]]) -> Tie:
    """Returns a party's tie, with the sum of its rows at the latest date: one company may have many guarantees."""
    facts = {fact.place: fact for row in rows if entry.role in _AT_STAKE and (fact := _at_stake(entry.role, row))}
    if not facts:
        return Tie(entry.role, entry.page)
    latest = max(facts.values(), key=_end)
    parts = [fact.number for fact in facts.values() if fact.column is latest.column and _end(fact) == _end(latest)]
    header = _UNIT_NOTE.sub("", latest.column.label)  # the amount has its unit already
    measure = f"{entry.account} {header}{f' {len(parts)}笔合计' * (len(parts) > 1)}".strip()
    as_of = f"{latest.period.year}-{latest.period.month:02}" if latest.period and latest.period.year > 0 else ""
    return Tie(entry.role, latest.place.page, f"{sum(parts):,}{_unit_words(latest)}", measure, as_of)


def _end(fact: Fact) -> int:
    return fact.period.end if fact.period else 0


def _at_stake(role: Role, facts: Sequence[Fact]) -> Fact | None:
    """Returns the row's latest amount under the best header: a balance is better than the sum first agreed."""
    money = [fact for fact in facts if fact.unit.kind in (Kind.MONEY, Kind.PLAIN)]
    money = [fact for fact in money if not fact.nil and not says("parties.other_amount", fold(fact.column.label))]
    for words in topic("parties")[f"{role}_amount"]["zh"]:
        if fitting := [fact for fact in money if re.search(words, fold(fact.column.label))]:
            return max(fitting, key=_end)
    return None


def _unit_words(fact: Fact) -> str:
    """Returns the unit that the table declares, such as 万元, or nothing where it declares none."""
    scale = _SCALES.get(int(fact.unit.scale or 0))
    return "" if scale is None else scale + ("元" if fact.unit.name in ("", "CNY") else f" {fact.unit.name}")
