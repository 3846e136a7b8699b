"""Leads as a table for a terminal."""

from collections.abc import Sequence
from typing import TextIO

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from crossfoot.events.leads import Lead, Screening
from crossfoot.reports.leads.wording import Wording, pieces
from crossfoot.reports.plain import plain

_UNWRAPPED = 1_000  # columns, in a pipe or file
_STYLES = {"company": "bold", "event": "red", "": ""}


def show(screening: Screening, stream: TextIO, language: str) -> None:
    console = Console(file=stream, highlight=False, width=None if stream.isatty() else _UNWRAPPED)
    leads, wording = screening.leads(), Wording(language)
    print(*wording.summary(screening, leads), sep="\n", file=stream)
    if leads:
        with console.capture() as table:
            console.print(_table(leads, wording))
        print(*(line.rstrip() for line in table.get().splitlines()), wording.say("caution"), sep="\n", file=stream)


def _table(leads: Sequence[Lead], wording: Wording) -> Table:
    """Every cell is a `Text`, so that brackets in the news are not taken for markup."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for key in ("company", "event", "score", "where", "sentence"):
        table.add_column(wording.say(key), overflow="fold", no_wrap=key in ("event", "score"))
    for lead in leads:
        heads = "\n".join([plain(lead.company), *wording.ties(lead.best.watched)]), plain(lead.event)
        for answer in lead.sources:
            remarks = wording.remarks(answer)
            marked = ((piece, _STYLES[mark]) for piece, mark in pieces(answer))
            sentence = Text.assemble((f"[{remarks}] " if remarks else "", "yellow"), *marked)
            where = "\n".join(map(plain, filter(None, (answer.where, answer.date))))
            table.add_row(*map(Text, (*heads, f"{answer.score:.2f}", where)), sentence)
            heads = "", ""
    return table
