"""Results built by hand over a document, so that reports are tested apart from the rules."""

import hashlib
import re
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path

from crossfoot.records.checks import Basis, Check, Message, Verdict
from crossfoot.records.document import Cell, Document, Heading, Paragraph, Place, Table, Text
from crossfoot.records.expression import Operand, apply
from crossfoot.records.result import Finding, Result, Source
from crossfoot.reports.report import Report
from crossfoot.review.decisions import Decision, Outcome

ROWS = [["Item", "2023"], ["Inventory", "200.00"], ["Cash", "600.00"], ["Current assets", "800.00"]]
UNREACHED = [["Plant", "Tonnes"], ["Northgate", "4,417"]]
SENTENCE = "Inventory was 20.00% of current assets, cash was 600.01, and orders were 9.50."


def table(rows):
    return Table(tuple(tuple(Cell(Text(text), r, c) for c, text in enumerate(row)) for r, row in enumerate(rows)))


def document(sentence=SENTENCE, rows=ROWS):
    return Document(
        "markdown", (Heading(Text("Liquidity"), 1), table(rows), Paragraph(Text(sentence)), table(UNREACHED))
    )


def place(content, figure):
    """The first place where this figure is printed."""
    for index, block in enumerate(content.blocks):
        for cell in block.cells() if isinstance(block, Table) else [None]:
            text = cell.text if cell else block.text
            if (start := text.string.find(figure)) < 0:
                continue
            origins = text.origins(start, start + len(figure))
            page = getattr(origins[0], "page", None) if origins else None
            found = Place(0, index, None, start, figure, text.string, start, page, None, origins, ("Liquidity",))
            if cell is None:
                return found
            row = [other.text.string for other in block.rows[cell.row]]
            context, column = " ".join(row), block.rows[0][cell.column].text.string
            at = {"cell": (cell.row, cell.column), "context": context, "offset": context.find(figure)}
            return replace(found, **at, row_label=row[0], column_label=column)
    raise LookupError(figure)


def operand(content, figure, scale="1"):
    number = Decimal(re.sub(r"[^\d.-]", "", figure))
    return Operand(place(content, figure), number, Decimal("0.01" if figure.endswith("%") else scale))


def statement(text):
    return Message("report.labelled", {"label": "Checked", "text": text})


def finding(name, check, others=()):
    values = "|".join(place.text for place in (check.subject, *check.evidence))
    return Finding(name, hashlib.sha256(values.encode()).hexdigest()[:12], f"Checked: {name}", check, others)


def result(content=None, path="filing.md", share="20.00%"):
    """A conflict (unless the share is 25.00%), a doubt, a tick, an unchecked figure and an unreached table."""
    content = content or document(SENTENCE.replace("20.00%", share))
    stated, near, inventory, cash, total = (
        operand(content, f) for f in (share, "600.01", "200.00", "600.00", "800.00")
    )
    verdict, expected = (Verdict.AGREES, None) if share == "25.00%" else (Verdict.CONFLICTS, "25.00%")
    ratio, parts = apply("/", inventory, total), apply("+", inventory, cash)
    checks = {
        "share": Check("claim-table", verdict, stated.place, statement("share"), stated, ratio, expected=expected),
        "cash": Check("claim-table", Verdict.DOUBTFUL, near.place, statement("cash"), near, cash, expected="600.00"),
        "total": Check(
            "total", Verdict.AGREES, total.place, statement("total"), total, parts, basis=Basis.TABLE, exact=True
        ),
        "orders": Check("claim-table", Verdict.UNCHECKED, place(content, "9.50"), statement("orders")),
    }
    data = Path(path).read_bytes() if Path(path).is_file() else b""
    source = Source(
        str(path),
        hashlib.sha256(data).hexdigest(),
        content.format,
        "en",
        content.pages,
        content.unread_pages,
        (),
        content,
    )
    return Result((source,), tuple(finding(*named) for named in checks.items()), (place(content, "4,417"),))


def report(checked=None, language="en", **more):
    checked = checked or result()
    return Report(checked, language, Path(checked.documents[0].path), **more)


def decision(about, outcome=Outcome.MISTAKE, who="Reviewer A", **more):
    return Decision(about.id, about.fingerprint, outcome, who, datetime(2024, 5, 6, 12, tzinfo=UTC), **more)
