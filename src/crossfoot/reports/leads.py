"""What screening found, by company and event: as a table for a terminal, as JSON and as CSV."""

import codecs
import csv
import io
import json
from collections.abc import Sequence
from dataclasses import asdict, fields
from itertools import groupby
from typing import TextIO

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from crossfoot.events.leads import Lead, Screening
from crossfoot.reports.plain import json_bytes, plain

_CAUTION = "An answer is a lead to read, not a finding of wrongdoing."
_UNWRAPPED = 1_000  # columns, in a pipe or file


def show(screening: Screening, stream: TextIO) -> None:
    console = Console(file=stream, highlight=False, width=None if stream.isatty() else _UNWRAPPED)
    companies = len({lead.company for lead in screening.leads})
    console.print(f"passages: {screening.passages}, companies: {companies}, answers: {len(screening.leads)}")
    if screening.leads:
        with console.capture() as table:
            console.print(_table(screening.leads))
        print(*(line.rstrip() for line in table.get().splitlines()), _CAUTION, sep="\n", file=stream)


def _table(leads: Sequence[Lead]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for title in ("Company", "Event", "Score", "Where", "Sentence"):
        table.add_column(title, overflow="fold", no_wrap=title in ("Event", "Score"))
    for heads, group in groupby(leads, lambda lead: (lead.company, lead.event)):
        for at, lead in enumerate(group):
            cells = (*(("", "") if at else heads), f"{lead.score:.2f}", lead.where, lead.sentence)
            table.add_row(*(Text(plain(cell)) for cell in cells))  # as `Text`, so that brackets are not markup
    return table


def as_json(screening: Screening) -> bytes:
    answers = [asdict(lead) for lead in screening.leads]
    record = {"schema": 1, "passages": screening.passages, "answers": answers, "warnings": list(screening.warnings)}
    return json_bytes(json.dumps(record, ensure_ascii=False, indent=1))


def as_csv(screening: Screening) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(field.name for field in fields(Lead))
    writer.writerows([_inert(str(value)) for value in asdict(lead).values()] for lead in screening.leads)
    return text.getvalue().encode(errors="replace")


def as_csv_file(screening: Screening) -> bytes:
    return codecs.BOM_UTF8 + as_csv(screening)  # without the mark, Excel garbles Chinese


def _inert(text: str) -> str:
    """A spreadsheet takes a cell that begins with one of these signs for a formula."""
    text = plain(text).strip()
    return f"'{text}" if text.startswith(tuple("=+-@＝＋－＠")) else text
