"""Make a memory from a JSON report that has none, as those of the first release have not.

Such a report quotes each figure with its sentence or row and says in words where it stands, but does not describe the
tables. So its cells are looked for in the later draft's tables, by their labels and their neighbours.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from crossfoot.drafts.memory import Formula, Memory, Step, Term, Tie
from crossfoot.drafts.outline import KeptSentence, KeptTable, Outline, Position, Slot, section_of
from crossfoot.drafts.pairing import overlap
from crossfoot.drafts.recomputing import value_of
from crossfoot.drafts.words import squeezed
from crossfoot.language.periods import Calendar, Period
from crossfoot.language.times import has_year
from crossfoot.records.checks import Basis
from crossfoot.records.expression import Operator

_SURENESS = 0.5  # the report does not say how sure a tick was
_LABEL = 30  # characters of a label that are compared, since the report shortens long ones
_FIRST_BLOCK = 10**7  # for sentences, clear of the later draft's blocks
_CLEAR_LEAD = 0.2
_LIKE = 5  # times as large, or as small
_NUMBER = re.compile(r"\d(?:[\d,]*\d)?(?:\.\d+)?")
_SCALED_NUMBER = re.compile(rf"(-?{_NUMBER.pattern})(?: ?[^-+×/^|()\d ]+)*")
_OPERATORS: dict[type, Operator] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}


class Quote(NamedTuple):
    """A place as a report gives it."""

    document: int
    page: int | None
    where: str
    context: str
    offset: int
    text: str


class Tick(NamedTuple):
    rule: str
    subject: Quote
    evidence: tuple[Quote, ...]
    arithmetic: str
    basis: Basis | None


class OlderReport(NamedTuple):
    subjects: dict[str, Quote]  # by the finding's id
    ticks: tuple[Tick, ...]


def recovered(report: OlderReport, later: Outline) -> Memory:
    quotes = dict.fromkeys((*report.subjects.values(), *(quote for tick in report.ticks for quote in tick.evidence)))
    sentences, positions = _sentences([quote for quote in quotes if " · " not in quote.where])
    found = dict(_cells([quote for quote in quotes if " · " in quote.where], later))
    copies = {table: replace(table, cells=dict(table.cells)) for table in later.tables}
    for quote, (table, slot) in found.items():
        copies[table].cells[slot] = table.cells[slot]._replace(text=quote.text)
        positions[quote] = table.position(slot)
    outline = Outline(_calendar(later.calendar, list(found.values())), sentences, list(copies.values()))
    ties = (tie for tick in report.ticks if (tie := _tie(tick, positions, outline, later)))
    raised = {name: positions[quote] for name, quote in report.subjects.items() if quote in positions}
    return Memory(outline, tuple(ties), raised=raised)


def _sentences(quotes: Sequence[Quote]) -> tuple[list[KeptSentence], dict[Quote, Position]]:
    kept: dict[tuple[object, ...], KeptSentence] = {}
    for quote in sorted(quotes, key=lambda quote: (quote.document, quote.page or 0)):
        section = "" if quote.page else section_of(tuple(quote.where.split(" > ")))
        block = _FIRST_BLOCK + len(kept)
        kept.setdefault(quote[:4], KeptSentence(quote.document, block, 0, section, quote.page, quote.context))
    return list(kept.values()), {quote: kept[quote[:4]].position(quote.offset) for quote in quotes}


def _clipped(label: str) -> str:
    return squeezed(label)[:_LABEL]


def _cells(quotes: Sequence[Quote], later: Outline) -> Iterator[tuple[Quote, tuple[KeptTable, Slot]]]:
    labelled: dict[tuple[bool, str, str], list[tuple[KeptTable, Slot]]] = defaultdict(list)
    for table in later.tables:
        rows = {at: _clipped(row.label) for at, row in table.rows.items()}
        columns = {at: _clipped(label) for at, label in table.columns.items()}
        for slot in table.cells:
            labelled[bool(table.document), rows[slot[0]], columns[slot[1]]].append((table, slot))
    for quote in quotes:
        *_, second, last = map(_clipped, quote.where.split(" · "))
        keys = ((bool(quote.document), *labels) for labels in ((second, last), (last, ""), ("", last)))
        cells = next(filter(None, map(labelled.get, keys)), [])
        scores = sorted(((_likeness(quote, *cell), at) for at, cell in enumerate(cells)), reverse=True)
        if scores and scores[0][0] >= 1 and (len(scores) == 1 or scores[0][0] - scores[1][0] >= _CLEAR_LEAD):
            yield quote, cells[scores[0][1]]


def _likeness(quote: Quote, table: KeptTable, slot: Slot) -> float:
    row = " ".join(cell.text for column in table.columns if (cell := table.cells.get((slot[0], column))))
    figures = overlap(_NUMBER.findall(quote.context), _NUMBER.findall(row))
    if quote.page and table.page:
        near = 1 / max(1, abs(quote.page - table.page))
    else:
        titles = (table.section.split(" > ")[-1], table.caption)
        near = sum(_clipped(title) in squeezed(quote.where) for title in titles) / len(titles)
    return 1.5 * figures + near


def _calendar(later: Calendar, cells: Sequence[tuple[KeptTable, Slot]]) -> Calendar:
    """A report that cites dated columns, but none of the later draft's own period, is of an earlier period."""
    periods = (table.cells[slot].period for table, slot in cells if has_year(table.columns[slot[1]]))
    end = max((period.end for period in periods if period and period.end <= later.current.end), default=None)
    return later if end is None else replace(later, current=Period(end, later.months_into_year(end)))


def _tie(tick: Tick, positions: dict[Quote, Position], outline: Outline, later: Outline) -> Tie | None:
    """None for a bound, for a sum within one table, and for arithmetic that does not come out as it was read.

    The report gives no cell's unit, so each is read in the later table's. That is wrong where the unit has changed.
    """
    places = [positions.get(quote) for quote in (tick.subject, *tick.evidence)]
    terms = [Term(place, *shown[1:]) for place in places if place and (shown := outline.shown(place))]
    within = " · " in tick.subject.where and len({term.position[:2] for term in terms}) == 1
    if len(terms) < len(places) or within or re.search("[<>]", tick.arithmetic):
        return None
    stated, *others = terms
    try:
        formula = _formula(re.split(" [=≈] ", tick.arithmetic)[0], others)
        result, printed = value_of(formula), stated.number * stated.scale
        # The rule may have taken the figure in the table's unit, or with the other sign.
        power = round(abs(result / printed).log10())
    except (ArithmeticError, ValueError, SyntaxError):
        return None
    if power and any(_has_another_size(term, later) for term in terms):
        return None
    stated = Term(stated.position, stated.number.copy_sign(result), stated.scale.scaleb(power))
    return Tie(tick.rule, stated, formula, basis=tick.basis, sureness=_SURENESS)


def _has_another_size(term: Term, later: Outline) -> bool:
    """Whether a cell's digits have grown or shrunk as they do in another unit."""
    now = later.shown(term.position)
    return now is not None and max(abs(now.number), abs(term.number)) > _LIKE * min(abs(now.number), abs(term.number))


def _formula(arithmetic: str, evidence: list[Term]) -> Formula:
    """Each number of the arithmetic is the next figure of the evidence that prints it, or else a constant."""
    terms: list[Formula] = []
    unused = list(evidence)

    def named(match: re.Match[str]) -> str:
        number = Decimal(match[1].replace(",", ""))
        term = next((term for term in (*unused, *evidence) if abs(term.number) == abs(number)), None)
        unused[:] = [other for other in unused if other is not term]
        terms.append(term._replace(number=number) if term else number)
        return f"t{len(terms) - 1}"

    source = re.sub(r"\|([^|]+)\|", r"abs(\1)", _SCALED_NUMBER.sub(named, arithmetic)).replace("×", "*")
    if unused:
        raise ValueError("evidence that the arithmetic does not show")
    return _from_tree(ast.parse(source, mode="eval").body, terms)


def _from_tree(node: ast.expr, terms: list[Formula]) -> Formula:
    match node:
        case ast.Name(id=name) if re.fullmatch(r"t\d+", name):
            return terms[int(name[1:])]
        case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
            return Step(_OPERATORS[type(operator)], (_from_tree(left, terms), _from_tree(right, terms)))
        case ast.Call(args=[inner]):
            return Step("abs", (_from_tree(inner, terms),))
    raise ValueError("arithmetic of another kind")
