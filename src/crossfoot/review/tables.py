"""A table that no rule reached is work left to do, so it gets an entry on which a reviewer can decide."""

import hashlib
from collections import Counter
from collections.abc import Iterable

from crossfoot.checks import Check, Message, Verdict
from crossfoot.document import Table
from crossfoot.language.wording import word
from crossfoot.result import Finding, Result

RULE = "unreached-table"


def table_findings(result: Result) -> list[Finding]:
    """The id rests on the table's words and the fingerprint on all its cells, as those of other findings do."""
    findings = []
    seen: Counter[str] = Counter()
    message = Message("report.unreached-table")
    for place in result.unreached_tables:
        table = result.documents[place.document].content.blocks[place.block]
        assert isinstance(table, Table)
        cells = [cell.text.string for cell in table.cells()]
        name = _digest("".join(filter(str.isalpha, text)) for text in (*place.headings[-1:], *cells))
        seen[name] += 1
        check = Check(RULE, Verdict.UNCHECKED, place, message)
        wording = word(message, result.documents[0].language)
        findings.append(Finding(f"table-{name}-{seen[name]}", _digest(cells), wording, check))
    return findings


def _digest(texts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:16]
