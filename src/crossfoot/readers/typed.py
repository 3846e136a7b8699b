"""Text of fixed width, as in `<pre>`, where spaces alone make the columns of a table."""

import re
from collections.abc import Iterator

from crossfoot.document import Text
from crossfoot.readers import limits
from crossfoot.readers.patterns import SUFFIX, is_amount
from crossfoot.readers.raw import Item, Line, RawCell, RawTable
from crossfoot.readers.text import SPACE_POINTS, clean

_CELL = re.compile(r"\S+(?: (?!\$)\S+)*")
_LEADER = re.compile(r"\.(?: ?\.){2,}")


def items_typed(source: str, budget: limits.Budget) -> Iterator[Item]:
    """Blank lines part paragraphs, but not the stretches of one table."""
    table: list[str] = []
    for stretch in re.split(r"\n\s*\n", source.expandtabs()):
        lines = [_LEADER.sub(lambda dots: " " * len(dots[0]), line) for line in stretch.splitlines() if line.strip()]
        if any(map(_is_row, lines)) or (len(lines) < 6 and any(map(_is_ruled_header, lines))):
            table += lines
            continue
        if table:
            yield _table(table, budget)
            table = []
        if words := clean(" ".join(line for line in lines if not _is_rule(line))):
            yield Line(Text(words))
    if table:
        yield _table(table, budget)


def _is_row(line: str) -> bool:
    cells = [cell for cell in _CELL.findall(line) if not SUFFIX.fullmatch(cell)]
    return len(cells) > 1 and is_amount(cells[-1])


def _is_rule(line: str) -> bool:
    return len(line.strip()) > 2 and not line.strip("-=_ ")


def _is_ruled_header(line: str) -> bool:
    return _is_rule(line) and len(line.split()) > 1


def _table(lines: list[str], budget: limits.Budget) -> RawTable:
    cells = []
    for row, line in enumerate(lines):
        ruled = _is_rule(line)
        for index, cell in enumerate(_CELL.finditer(line)):
            budget.spend(row, index, 1, min(len(cell[0]), limits.SPAN))
            content = (Line(Text(words), indent=SPACE_POINTS * cell.start()),) if (words := clean(cell[0])) else ()
            drawn = ruled and "=" not in line
            cells.append(RawCell(() if ruled else content, row, cell.start(), 1, len(cell[0]), rule_above=drawn))
    return RawTable(tuple(cells), uncertain=True)
