"""A draft's memory as plain data: the `memory` of a result, and of its JSON report.

It is lists and not objects, since a report has tens of thousands of them. Reports keep this form for good, so a change
to it takes a new `FORMAT`, and a way to read the old one.
"""

from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal
from typing import Any, get_args

from crossfoot.drafts.memory import Formula, Mark, Memory, Step, Term, Tie
from crossfoot.drafts.outline import KeptCell, KeptRow, KeptSentence, KeptTable, Outline, Position
from crossfoot.language.periods import Calendar, Period
from crossfoot.records.checks import Basis
from crossfoot.records.expression import Operator

FORMAT = 1

Data = Mapping[str, Any]


def dump(memory: Memory) -> Data:
    outline, calendar = memory.outline, memory.outline.calendar
    sections = {name: at for at, name in enumerate(dict.fromkeys(part.section for part in outline.parts()))}
    return {
        "format": FORMAT,
        "calendar": [list(calendar.current), list(map(list, calendar.reported)), calendar.year_end, calendar.name_lag],
        "sections": list(sections),
        "sentences": [[s.document, s.block, s.start, sections[s.section], s.page, s.text] for s in outline.sentences],
        "tables": [_dump_table(table, sections[table.section]) for table in outline.tables],
        "ties": list(map(_dump_tie, memory.ties)),
        "marks": list(map(dump_mark, memory.marks)),
        "raised": {name: _flat(position) for name, position in memory.raised.items()},
    }


def load(data: Data) -> Memory:
    """Raises ValueError, LookupError, TypeError or ArithmeticError where the data is not what `dump` gave."""
    if data["format"] != FORMAT:
        raise ValueError(f"a memory of format {data['format']}")
    sections = list(map(str, data["sections"]))
    current, reported, year_end, name_lag = data["calendar"]
    calendar = Calendar(_period(current), tuple(map(_period, reported)), int(year_end), int(name_lag))
    sentences = [
        KeptSentence(int(document), int(block), int(start), sections[section], page and int(page), str(text))
        for document, block, start, section, page, text in data["sentences"]
    ]
    outline = Outline(calendar, sentences, [_table(table, sections) for table in data["tables"]])
    raised = {str(name): _position(position) for name, position in dict(data["raised"]).items()}
    return Memory(outline, tuple(map(_tie, data["ties"])), tuple(map(load_mark, data["marks"])), raised)


def for_report(data: Data) -> Data:
    """The same without the parts of companions that nothing is tied to, which only tying by hand has a use for."""
    if not any(part[0] for part in (*data["sentences"], *data["tables"])):
        return data
    used = {term.position[:2] for tie in map(_tie, data["ties"]) for term in tie.terms}
    used |= {position[:2] for mark in map(load_mark, data["marks"]) for position in (mark.subject, *mark.others)}
    kept = {name: [p for p in data[name] if not p[0] or (p[0], p[1]) in used] for name in ("sentences", "tables")}
    return {**data, **kept}


def dump_mark(mark: Mark) -> list[Any]:
    return [_flat(mark.subject), mark.operator, list(map(_flat, mark.others)), mark.who, mark.when.isoformat()]


def load_mark(data: Any) -> Mark:
    subject, operator, others, who, when = data
    if operator not in ("=", "+", "-", "/", "≠") or not others:
        raise ValueError(f"not a tie by hand: {operator}")
    return Mark(_position(subject), operator, tuple(map(_position, others)), str(who), datetime.fromisoformat(when))


def _dump_table(table: KeptTable, section: int) -> list[Any]:
    """A table has few periods and scales, so each cell names its own by number."""
    kinds = {kind: at for at, kind in enumerate(dict.fromkeys(cell[1:] for cell in table.cells.values()))}
    rows: dict[int, list[Any]] = {at: [at, *row] for at, row in table.rows.items()}
    for (row, column), cell in table.cells.items():
        rows[row] += [column, kinds[cell[1:]], cell.text]
    listed = [[period and list(period), f"{scale:f}"] for period, scale in kinds]
    columns = list(map(list, table.columns.items()))
    return [table.document, table.block, section, table.page, table.caption, listed, columns, list(rows.values())]


def _table(data: Any, sections: list[str]) -> KeptTable:
    document, block, section, page, caption, listed, columns, rows = data
    kinds = [(_period(period) if period else None, _number(scale)) for period, scale in listed]
    cells = {
        (int(row[0]), int(column)): KeptCell(str(text), *kinds[kind])
        for row in rows
        for column, kind, text in zip(row[3::3], row[4::3], row[5::3], strict=True)
    }
    labels = {int(at): str(label) for at, label in columns}
    if not labels.keys() >= {column for _, column in cells}:
        raise ValueError("a cell with no column")
    kept = {int(row[0]): KeptRow(str(row[1]), str(row[2])) for row in rows}
    return KeptTable(
        int(document), int(block), sections[section], page and int(page), str(caption), kept, labels, cells
    )


def _dump_tie(tie: Tie) -> list[Any]:
    basis = tie.basis and tie.basis.value
    return [
        tie.rule,
        _dump_formula(tie.stated),
        tie.relation,
        _dump_formula(tie.formula),
        basis,
        tie.sureness,
        *tie.was,
    ]


def _tie(data: Any) -> Tie:
    rule, stated, relation, formula, basis, sureness, *was = data
    if relation not in ("=", "<", ">"):
        raise ValueError(f"not a relation: {relation}")
    basis = basis and Basis(basis)
    return Tie(str(rule), _term(stated), _formula(formula), relation, basis, float(sureness), tuple(map(str, was)))


def _dump_formula(formula: Formula) -> Any:
    if isinstance(formula, Step):
        return [formula.operator, *map(_dump_formula, formula.terms)]
    if isinstance(formula, Term):
        return [*_flat(formula.position), f"{formula.number:f}", f"{formula.scale:f}"]
    return f"{formula:f}"


def _formula(data: Any) -> Formula:
    if isinstance(data, str):
        return _number(data)
    if data[0] in get_args(Operator) and data[1:]:
        return Step(data[0], tuple(map(_formula, data[1:])))
    return _term(data)


def _term(data: Any) -> Term:
    return Term(_position(data[:-2]), _number(data[-2]), _number(data[-1]))


def _flat(position: Position) -> list[int]:
    document, block, (row, column), start = position
    return [document, block, row, column, start]


def _position(data: Any) -> Position:
    document, block, row, column, start = map(int, data)
    return document, block, (row, column), start


def _period(data: Any) -> Period:
    return Period(*map(int, data))


def _number(text: str) -> Decimal:
    number = Decimal(text)
    if not number.is_finite():
        raise ValueError(f"not a number: {text}")
    return number
