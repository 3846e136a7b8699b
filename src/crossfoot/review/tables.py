"""Tables and their figures are work left to do where no rule reached them, so each gets an entry to decide on."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from crossfoot.language.wording import word
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.records.document import Document, Place, Table
from crossfoot.records.result import Finding, Result

RULE = "unreached-table"
CELL_RULE = "unreached-cell"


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
    """Return an entry for each table that no rule reached, unless it has nothing but dashes for nil."""
    filing, message = result.documents[0], Message("report.unreached-table")
    known = identities(filing.content) if result.unreached_tables else {}
    cells = result.unreached_cells if known else ()
    blank = {place.block for place in cells} - {place.block for place in cells if _has_digits(place)}
    return [
        Finding(*known[place.block], word(message, filing.language), Check(RULE, Verdict.UNCHECKED, place, message))
        for place in result.unreached_tables
        if place.document == 0 and place.block not in blank
    ]


def cell_findings(result: Result) -> list[Finding]:
    """Return an entry for each of the filing's table figures that no check is about, but for a dash for nil."""
    filing, message = result.documents[0], Message("coverage.unreached-cell")
    cells = [place for place in result.unreached_cells if _has_digits(place)]
    known, said = identities(filing.content) if cells else {}, word(message, filing.language)
    culprits = {place: one.subject for one in (*result.doubts, *result.conflicts) for place in one.also}

    def entry(place: Place) -> Finding:
        name = "cell-" + _digest([known[place.block].id, str(place.cell), str(place.start)])
        fingerprint = _digest(["".join(place.text.split())])
        if not (culprit := culprits.get(place)):
            return Finding(name, fingerprint, said, Check(CELL_RULE, Verdict.UNCHECKED, place, message))
        # It is put right with the finding that lists it, and needs no support.
        waiting = Message("findings.consequence", {"culprit": culprit.text})
        check = Check(CELL_RULE, Verdict.UNCHECKED, place, waiting, cited=(culprit,))
        return Finding(name, fingerprint, word(waiting, filing.language), check)

    return list(map(entry, sorted(cells, key=lambda place: place.position)))


def _has_digits(place: Place) -> bool:
    return any(map(str.isdigit, place.text))


def _digest(texts: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:16]
