"""The request list: everything that is left to check, grouped by the support that it needs, and numbered."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from crossfoot.language.wording import word
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.records.result import Finding, Result
from crossfoot.review.amounts import NOTHING, Amount, Amounts
from crossfoot.review.repeats import same_facts
from crossfoot.review.support import Support, is_held, support_for
from crossfoot.review.tables import RULE, identities

_VOTERS = 7  # about so many of a table's cells, evenly spread, say what support it needs


@dataclass(frozen=True, slots=True)
class Request:
    """One thing to ask support for: a fact with its repeats, the unchecked figures of a table, or a picture."""

    number: int
    support: Support
    findings: tuple[Finding, ...]  # in reading order
    amount: Amount  # the largest among them
    table: Finding | None = None  # where they are a table's, the entry for the table as a whole

    @property
    def first(self) -> Finding:
        """The entry that stands for the request."""
        return self.table or self.findings[0]


def requests(
    result: Result, cells: Sequence[Finding], tables: Sequence[Finding], pictures: Sequence[Finding]
) -> list[Request]:
    """Return the requests for a result's unchecked figures, for these further cells, unreached tables and pictures.

    They come by kind of support, and then the largest first. The numbers depend on neither the language of the report
    nor any decision, so that every copy of one draft has the same.
    """
    figures = [finding for finding in (*result.unchecked, *cells) if finding.subject.document == 0]
    facts = same_facts(finding for finding in figures if not finding.subject.cell)
    by_table = _by_table(result, [finding for finding in figures if finding.subject.cell], tables)
    amounts = Amounts(result)
    found = [
        *(_request(repeats, amounts) for repeats in facts),
        *(replace(_request(left, amounts), table=table) for table, left in by_table),
        *(Request(0, Support.PICTURES, (picture,), NOTHING) for picture in pictures),
    ]
    order = list(Support)
    found.sort(key=lambda one: (order.index(one.support), one.amount.rank, one.findings[0].subject.position))
    return [replace(request, number=number) for number, request in enumerate(found, 1)]


def _by_table(
    result: Result, cells: Sequence[Finding], unreached: Sequence[Finding]
) -> Iterator[tuple[Finding, list[Finding]]]:
    """Yield an entry for each table as a whole, with those of its cells."""
    by_block: dict[int, list[Finding]] = defaultdict(list)
    for cell in sorted(cells, key=lambda finding: finding.subject.position):
        by_block[cell.subject.block].append(cell)
    for table in unreached:
        yield table, by_block.pop(table.subject.block, [table])
    filing = result.documents[0]
    known = identities(filing.content) if by_block else {}
    for block, left in by_block.items():
        message = Message("support.table", {"count": f"{len(left):,}"})
        check = Check(RULE, Verdict.UNCHECKED, _wanting(left)[0].subject, message)
        yield Finding(*known[block], word(message, filing.language), check), left


def _wanting(findings: Sequence[Finding]) -> Sequence[Finding]:
    """Where only some figures wait on a conflict, the request is for the rest."""
    return [finding for finding in findings if not is_held(finding.check)] or findings


def _request(findings: Sequence[Finding], amounts: Amounts) -> Request:
    wanting = [(finding.check, amounts.of(finding.check)) for finding in _wanting(findings)]
    votes = Counter(support_for(check, size.unit) for check, size in wanting[:: 1 + len(wanting) // _VOTERS])
    largest = min((size for _, size in wanting), key=lambda size: size.rank)
    return Request(0, max(votes, key=votes.__getitem__), tuple(findings), largest)
