"""A table is work left to do where no rule reached it, so it gets an entry on which a reviewer can decide."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from crossfoot.language.wording import word
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.records.document import Document, Table
from crossfoot.records.result import Finding, Result

RULE = "unreached-table"


class Identity(NamedTuple):
    id: str
    fingerprint: str


def identities(document: Document) -> dict[int, Identity]:
    """By block. As with other findings, the id rests on a table's words, and the fingerprint on all its cells."""
    found = {}
    seen: Counter[str] = Counter()
    for index, block in enumerate(document.blocks):
        if isinstance(block, Table):
            cells = [cell.text.string for cell in block.cells()]
            name = _digest("".join(filter(str.isalpha, text)) for text in cells)
            seen[name] += 1
            found[index] = Identity(f"table-{name}-{seen[name]}", _digest(cells))
    return found


def table_findings(result: Result) -> list[Finding]:
    filing, message = result.documents[0], Message("report.unreached-table")
    known = identities(filing.content) if result.unreached_tables else {}
    return [
        Finding(*known[place.block], word(message, filing.language), Check(RULE, Verdict.UNCHECKED, place, message))
        for place in result.unreached_tables
        if place.document == 0
    ]


def _digest(texts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:16]
