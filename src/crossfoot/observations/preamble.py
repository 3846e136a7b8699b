"""What the lines before a table say about it."""

from dataclasses import dataclass, replace
from functools import reduce

from crossfoot.language.indicators import bare_label
from crossfoot.language.periods import Calendar, Period
from crossfoot.language.sentences import split_clauses, split_sentences
from crossfoot.language.text import fold
from crossfoot.language.times import find_times, is_bare_year, read_time, with_year, without_times
from crossfoot.language.units import Unit, declared_units
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.cell_units import units_of_amounts
from crossfoot.observations.filing import Filing, Scope, scope_under
from crossfoot.records.document import Heading, Table

_MOST_LINES = 5
_LONGEST_TITLE = 90


@dataclass(frozen=True, slots=True)
class Preamble:
    caption: str
    units: tuple[Unit, ...]
    declaration: str  # the line that declares the units, folded
    periods: tuple[Period, ...]
    day: str  # a line that dates the bare years over the columns: 截至6月30日止六个月
    scope: Scope
    is_statement: bool
    leads_in: bool  # a heading or a sentence brings the table in, so it does not go on from the one before

    @property
    def period(self) -> Period | None:
        return self.periods[0] if len(self.periods) == 1 else None


def read_preamble(filing: Filing, block: int, previous: Preamble | None) -> Preamble:
    """Return what the lines before a table say. With no lines of its own, it has those of the `previous` table."""
    lines = _lines_before(filing, block)
    if not lines and previous:
        return replace(previous, leads_in=False)
    setting = filing.settings[block]
    titles = [line for line in lines if _is_title(line)]
    caption = titles[0] if titles else setting.headings[-1] if setting.headings else ""
    declaration = next(filter(_units, lines), "")
    periods = next(filter(None, (_periods(line, filing.calendar) for line in lines)), ())
    scope = reduce(scope_under, reversed(titles), setting.scope)
    is_statement = len(caption) <= _LONGEST_TITLE and says("context.statement_title", fold(caption))
    leads_in = setting.section >= block - len(lines) or any(says("tables.lead_in", fold(line)) for line in lines)
    day = next((line for line in lines if says("tables.only_a_day", fold(line))), "")
    return Preamble(caption, _units(declaration), fold(declaration), periods, day, scope, is_statement, leads_in)


def _lines_before(filing: Filing, block: int) -> list[str]:
    """Return the lines before a table, nearest first, back to a heading or to the sentence that leads in to it."""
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
    """Return the sentence that says `The following table shows…`, which may have a remark or two after it."""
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


def _periods(line: str, calendar: Calendar) -> tuple[Period, ...]:
    """Return the periods that a line names. In `six months ended June 30, 2023 and 2022` both are half years."""
    folded = pattern("tables.named_for_a_year").sub(" ", pattern("tables.history").sub(" ", fold(line)))
    times: list[str] = []
    reached = 0
    for start, end in find_times(folded):
        words = folded[start:end]
        follows = times and pattern("times.list_joiner").fullmatch(folded, reached, start)
        times.append(with_year(times[-1], words) if follows and is_bare_year(words) and words.isascii() else words)
        reached = end
    return tuple(dict.fromkeys(period for words in times for period in read_time(words, calendar)))
