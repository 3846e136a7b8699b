"""What the lines before a table say about it."""

from dataclasses import dataclass

from crossfoot.language.indicators import bare_label
from crossfoot.language.periods import Period
from crossfoot.language.sentences import split_clauses, split_sentences
from crossfoot.language.text import fold
from crossfoot.language.times import find_times, read_time, without_times
from crossfoot.language.units import Unit, declared_units
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.cell_units import units_of_amounts
from crossfoot.observations.filing import Filing, Scope, scope_of
from crossfoot.records.document import Heading, Table

_MOST_LINES = 5
_LONGEST_TITLE = 90


@dataclass(frozen=True, slots=True)
class Preamble:
    caption: str
    units: tuple[Unit, ...]
    period: Period | None  # where the lines name just one
    scope: Scope
    is_statement: bool


def read_preamble(filing: Filing, block: int, previous: Preamble | None) -> Preamble:
    """`previous` is that of the table before, which a table with no lines of its own continues."""
    lines = _lines_before(filing, block)
    if not lines and previous:
        return previous
    setting = filing.settings[block]
    titles = [line for line in lines if _is_title(line)]
    caption = titles[0] if titles else setting.headings[-1] if setting.headings else ""
    units = next(filter(None, map(_units, lines)), ())
    periods = next(filter(None, ({*_periods(line, filing)} for line in lines)), set())
    scope = next(filter(None, map(scope_of, titles)), setting.scope)
    is_statement = len(caption) <= _LONGEST_TITLE and says("context.statement_title", fold(caption))
    return Preamble(caption, units, periods.pop() if len(periods) == 1 else None, scope, is_statement)


def _lines_before(filing: Filing, block: int) -> list[str]:
    """The nearest first, back to a heading or to the sentence of a paragraph that leads in to the table."""
    lines: list[str] = []
    for before in reversed(filing.document.blocks[max(0, block - _MOST_LINES) : block]):
        if isinstance(before, Table):
            break
        text = before.text.string
        sentences = split_sentences(text)
        is_prose = len(text) > _LONGEST_TITLE or text.endswith(("。", ":", "：")) or len(sentences) > 1
        if sentences and not (lines and text.endswith(("。", ".")) and any(map(_is_title, lines))):
            lines.append(_lead_in([text[start:end] for start, end in sentences]))
        if (is_prose or isinstance(before, Heading)) and _is_title(text):
            break
    return lines


def _lead_in(sentences: list[str]) -> str:
    """`The following table shows…` may have a remark or two after it."""
    leading = (sentence for sentence in reversed(sentences[-_MOST_LINES:]) if says("tables.lead_in", fold(sentence)))
    return next(leading, sentences[-1])


def _is_title(line: str) -> bool:
    folded = fold(line).strip()
    if says("tables.table_preamble", folded) or (
        declared_units(folded) and folded.startswith("(") and folded.endswith(")")
    ):
        return False
    words = pattern("tables.not_a_name").sub("", without_times(bare_label(line)))
    return sum(char.isalpha() for char in words) > 1


def _units(line: str) -> tuple[Unit, ...]:
    folded = fold(line).rstrip(" :.")
    if len(folded) > _LONGEST_TITLE and not says("units.in_scale", folded):
        folded = folded[slice(*split_clauses(folded)[-1])]
    return units_of_amounts(folded)


def _periods(line: str, filing: Filing) -> list[Period]:
    return [period for start, end in find_times(line) for period in read_time(line[start:end], filing.calendar)]
