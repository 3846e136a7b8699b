"""Measure `crossfoot refresh` on two consecutive filings of one issuer, against what the issuer really published.

    python benchmarks/refresh.py EARLIER LATER [EARLIER LATER]... [--keep DIR] [-v]

Both filings are set as plain Word files. The draft has the earlier one's prose and the later one's tables, with their
lines of units. The command refreshes that draft, the tracked changes are accepted, and each sentence is compared with
the later filing's sentence of the same wording: the same words in the same order, apart from figures, dates and words
of direction. Of the sentences that the issuer reworded, the openings that it kept are scored apart.

A sentence that the issuer printed again unchanged must still stand somewhere in the refreshed file. A sentence that was
struck out or put in counts as one edit, where the later filing has its wording. No sentence is compared with one whose
latest date is before its own, as where a 10-K tells of the year before in the wording of a 10-Q's year to date.
That is waived where LATER is really the earlier filing, which gives more pairs of a 10-K and a 10-Q.

What should change is counted in groups, since no program could know the next value of a figure that the draft lacks.
The draft can give the first five.

    period       a date that moves on as far as the filing does, or to a day that the tables print
    cell         a row gave the old figure, and gives the new one in the same column
    change       the same, for a change or a rate of growth along a row
    sum          the same, for a sum, difference or share of two rows
    comparative  the new figure stood in the old sentence, or in another of its wording
    day          any other date, as of a signature or an event
    absent       any other figure
    word         a word of direction, which is left out of the shares rewritten rightly

A figure that should change and did not is counted as flagged if its sentence has a comment.

To show how often the tables give a figure by chance, each is also sought with its new value made 13% larger.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from decimal import ROUND_UP, Decimal
from difflib import SequenceMatcher
from functools import cache
from itertools import chain, repeat, takewhile, zip_longest
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

import docx
from docx.oxml.ns import nsdecls, qn
from docx.oxml.parser import parse_xml
from refresh_sources import Sources

from crossfoot.drafts.outline import KeptTable, outline_of
from crossfoot.drafts.pairing import overlap
from crossfoot.drafts.tables import pair_tables
from crossfoot.drafts.words import YEAR, periods_named
from crossfoot.language.figures import Figure, find_figures, read_cell
from crossfoot.language.periods import Period
from crossfoot.language.sentences import split_sentences
from crossfoot.language.text import fold
from crossfoot.language.times import find_times, read_time
from crossfoot.language.units import declared_units
from crossfoot.language.vocabulary import pattern, source
from crossfoot.observations.filing import understand
from crossfoot.observations.tables import read_grids
from crossfoot.readers import read
from crossfoot.records.document import Block, Document, Heading, Paragraph, Table
from crossfoot.records.interval import Interval
from crossfoot.records.progress import silent
from crossfoot.workers import Team

GIVEN = ("period", "cell", "change", "sum", "comparative")
ALL = (*GIVEN, "day", "absent")
BREAK = re.compile(rf",(?!\d{{3}}| ?(?:and )?[$\d])|;| ?(?:{source('drafts.reason')})")
DAY = re.compile(rf"(?:{source('times.month_name')}) ?\d\d?, ?\d{{4}}|\d{{4}}年\d\d?月\d\d?日")
LEAST_WORDING = 12  # bytes of an opening's words, which is four Chinese characters
ALIKE = 0.6  # the share of their rows that two years' tables of one thing have in common
DECOY = Decimal("1.13")

Compared = tuple[str, str, str]  # as drafted, as refreshed and as published


class Part(NamedTuple):
    kind: str
    words: str  # folded, or the sign of a word of direction


def write_word(blocks: Sequence[Block], path: Path) -> None:
    document = docx.Document()
    end = document.element.body[-1]
    for block in blocks:
        style = f"Heading{min(max(block.level, 1), 9)}" if isinstance(block, Heading) else ""
        xml = table_xml(block) if isinstance(block, Table) else paragraph_xml(block.text.string, style)
        end.addprevious(parse_xml(xml.replace(">", f" {nsdecls('w')}>", 1)))
    document.save(str(path))


def paragraph_xml(text: str, style: str = "", indent: int = 0, bold: bool = False) -> str:
    look = f'<w:pStyle w:val="{style}"/>' * bool(style) + f'<w:ind w:left="{indent}"/>' * bool(indent)
    words = escape(re.sub(r"[\x00-\x1f]", " ", text))
    run = f'<w:r>{"<w:rPr><w:b/></w:rPr>" * bold}<w:t xml:space="preserve">{words}</w:t></w:r>'
    return f"<w:p><w:pPr>{look}</w:pPr>{run}</w:p>"


def table_xml(table: Table) -> str:
    depths = sorted({cell.indent for cell in table.cells()})
    rows = []
    for r, row in enumerate(table.rows):
        cells = []
        for cell in (cell for c, cell in enumerate(row) if cell.column == c):
            merged = cell.row < r or any(below[cell.column] is cell for below in table.rows[r + 1 : r + 2])
            merge = f'<w:vMerge w:val="{"continue" if cell.row < r else "restart"}"/>' * merged
            span = f'<w:gridSpan w:val="{sum(other is cell for other in row)}"/>'
            text = paragraph_xml(cell.text.string * (cell.row == r), "", 200 * depths.index(cell.indent), cell.bold)
            cells.append(f"<w:tc><w:tcPr>{span}{merge}</w:tcPr>{text}</w:tc>")
        rows.append(f"<w:tr>{''.join(cells)}</w:tr>")
    grid = f'<w:gridCol w:w="{8600 // len(table.rows[0])}"/>' * len(table.rows[0])
    return (
        f'<w:tbl><w:tblPr><w:tblStyle w:val="TableGrid"/></w:tblPr><w:tblGrid>{grid}</w:tblGrid>{"".join(rows)}</w:tbl>'
    )


def pasted(earlier: Document, later: Document) -> list[Block]:
    """The earlier filing's prose with all the later one's tables of figures, and none of its own."""
    old, new = (outline_of(f.calendar, (), read_grids(f)).tables for f in map(understand, (earlier, later)))
    olds, news = (sorted({table.block for table in tables}) for tables in (old, new))
    successor = {first.block: second.block for first, second in in_order(pair_tables(old, new), old, new).items()}
    added = {block: list(takewhile(lambda b: b not in successor.values(), after(news, block))) for block in news}
    blocks = [[] if index in olds else [block] for index, block in enumerate(earlier.blocks)]

    def paste(at: int, table: int) -> None:
        units = [block for block in later.blocks[table - 1 : table] if is_unit_line(block)]
        if units and not blocks[at] and is_unit_line(earlier.blocks[at - 1]):
            blocks[at - 1] = []
        blocks[at] += [*units, later.blocks[table]]

    for table in takewhile(lambda b: b not in successor.values(), news):
        paste(min(successor), table)
    for at, table in successor.items():
        paste(at, table)
        # The tables that could not be paired go where as many were taken out, or else after their neighbour.
        gone, come = list(takewhile(lambda b: b not in successor, after(olds, at))), added.pop(table, [])
        for place, other in zip(gone if len(gone) == len(come) else repeat(at), come, strict=False):
            paste(place, other)
    return list(chain.from_iterable(blocks))


def in_order(
    pairs: dict[KeptTable, KeptTable], old: Sequence[KeptTable], new: Sequence[KeptTable]
) -> dict[KeptTable, KeptTable]:
    """Where each year has a table of its own, the newest goes in the place of the newest, and not of its own year's."""
    for table, successor in list(pairs.items()):
        olds, news = run_of(table, old), run_of(successor, new)
        if len(olds) == len(news) > 1 and all(pairs.get(one, successor) in news for one in olds):
            pairs = {one: other for one, other in pairs.items() if other not in news}
            pairs |= dict(zip(olds, news, strict=True))
    return pairs


def run_of(table: KeptTable, tables: Sequence[KeptTable]) -> list[KeptTable]:
    """The table and its neighbours with the same columns and mostly the same rows."""

    def is_alike(other: KeptTable) -> bool:
        is_headed_alike = set(other.column_words.values()) == set(table.column_words.values())
        return is_headed_alike and overlap(other.row_words.values(), table.row_words.values()) >= ALIKE

    at = tables.index(table)
    return [*reversed(list(takewhile(is_alike, reversed(tables[:at])))), *takewhile(is_alike, tables[at:])]


def after(blocks: Sequence[int], block: int) -> Sequence[int]:
    return blocks[blocks.index(block) + 1 :]


def is_unit_line(block: Block) -> bool:
    text = block.text.string if isinstance(block, Paragraph) else ""
    return 0 < len(text) < 30 and bool(declared_units(fold(text)))


def paragraphs(path: Path) -> Iterator[tuple[str, str]]:
    """Each paragraph outside the tables, with every tracked change rejected, and with every one accepted."""
    for paragraph in docx.Document(str(path)).element.body.iterchildren(qn("w:p")):
        texts = [(each, each.getparent().getparent().tag) for each in paragraph.iter(qn("w:t"), qn("w:delText"))]
        before, after = ("".join(t.text or "" for t, tag in texts if tag != qn(left)) for left in ("w:ins", "w:del"))
        yield before, after


def commented(path: Path) -> Iterator[str]:
    """The drafted sentences that a comment touches."""
    for paragraph in docx.Document(str(path)).element.body.iterchildren(qn("w:p")):
        text, ranges = "", defaultdict(list)
        for each in paragraph.iter(*map(qn, ("w:t", "w:delText", "w:commentRangeStart", "w:commentRangeEnd"))):
            if comment := each.get(qn("w:id")):
                ranges[comment].append(len(text))
            elif each.getparent().getparent().tag != qn("w:ins"):
                text += each.text or ""
        for start, end in split_sentences(text):
            if any(own[0] < end and start < own[-1] for own in ranges.values()):
                yield text[start:end]


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in split_sentences(text)]


@cache
def parts(sentence: str) -> tuple[str, tuple[Part, ...]]:
    """A sentence's wording, and its figures, dates and words of direction."""
    folded = fold(sentence)
    spans = [((figure.start, figure.end), "figure") for figure in find_figures(sentence)]
    spans += [(span, "date") for span in find_times(sentence)]
    spans += [(word.span(), "word") for key in ("links.rise", "links.fall") for word in pattern(key).finditer(folded)]
    wording, found, at = "", [], 0
    for (start, end), kind in sorted(spans):
        if start >= at:
            words = re.sub(r"(?<![a-z,]) (?![a-z])|(?<=[年月]) ?0", "", " ".join(folded[start:end].split()))
            if kind == "word":
                words = "+" if pattern("links.rise").fullmatch(folded, start, end) else "-"
            elif folded[start - 1 : end + 1] == f"({words})" and words.startswith("$"):
                words = f"-{words}"
            found.append(Part(kind, words))
            wording, at = f"{wording}{folded[at:start]}_{kind}_", end
    return re.sub(r"\W|(?<![a-z])(?:an?(?= _)|the(?= _date))", "", wording + folded[at:]), tuple(found)


def figure_of(part: Part) -> Figure | None:
    """Without its sentence, a bare number is a figure only as a cell is."""
    return next(iter(find_figures(part.words)), None) or read_cell(part.words)


def published(drafted: Sequence[str], later: Sequence[str]) -> dict[int, str]:
    """The later filing's sentence for each of the draft's whose wording both have equally often, taken in order."""
    olds, news = defaultdict(list), defaultdict(list)
    for index, sentence in enumerate(drafted):
        olds[parts(sentence)[0]].append(index)
    for sentence in later:
        news[parts(sentence)[0]].append(sentence)
    same = (wording for wording in olds if len(olds[wording]) == len(news[wording]))
    return {index: sentence for wording in same for index, sentence in zip(olds[wording], news[wording], strict=True)}


def openings(sentence: str) -> list[str]:
    """A sentence up to each comma, semicolon or reason, the shortest first, and then the whole of it."""
    return [*(sentence[: found.start()] for found in BREAK.finditer(fold(sentence))), sentence]


def aligned(before: str, after: str) -> Iterator[tuple[str, str]]:
    """A paragraph's sentences as drafted and as refreshed. One that was struck out or put in has a blank beside it."""
    olds, news = sentences(before), sentences(after)
    was, now = ([parts(sentence)[0] for sentence in side] for side in (olds, news))
    for _, start, end, first, last in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        yield from zip_longest(olds[start:end], news[first:last], fillvalue="")


class Scorer:
    def __init__(
        self, earlier: Document, later: Document, rows: Sequence[tuple[str, str]], noted: Set[str], sources: Sources
    ) -> None:
        self._rows, self._noted, self._sources = rows, noted, sources
        self._later = [
            s for block in later.blocks if not isinstance(block, Table) for s in sentences(block.text.string)
        ]
        self._whole = published([before for before, _ in rows], self._later)
        old, self._calendar = (understand(document).calendar for document in (earlier, later))
        self._months = self._calendar.current.end - old.current.end
        self._drafted: dict[str, set[Part]] = defaultdict(set)
        for wording, found in (parts(before) for before, _ in rows):
            self._drafted[wording].update(found)
        self.faults: list[tuple[set[str], Compared]] = []

    def tallies(self) -> dict[str, Counter[str]]:
        whole = sum((self._tally(*compared) for compared in self._sentences()), self._struck_and_put_in())
        return {"sentences": whole, "openings": sum((self._tally(*one) for one in self._openings()), Counter())}

    def _sentences(self) -> Iterator[Compared]:
        standing = {parts(after) for _, after in self._rows}
        for index, truth in self._whole.items():
            before, after = self._rows[index]
            is_handed_down = parts(before) == parts(truth) != parts(after) and parts(before) in standing
            if before and not is_handed_down and not self._goes_back(before, truth):
                yield before, after, truth

    def _goes_back(self, before: str, truth: str) -> bool:
        was, now = (max((p.end for p in periods_named(text, self._calendar)), default=0) for text in (before, truth))
        return self._months > 0 < now < was

    def _openings(self) -> Iterator[Compared]:
        """Of each other sentence, the longest opening with a figure whose wording each filing has just once.

        One with a date may stand more often, as where each year is explained in turn.
        """
        olds = [(index, opening) for index, (before, _) in enumerate(self._rows) for opening in openings(before)]
        news = [opening for sentence in self._later for opening in openings(sentence)]
        counts, longest = Counter(parts(opening)[0] for opening in news), {}
        for at, truth in sorted(published([opening for _, opening in olds], news).items()):
            index, opening = olds[at]
            wording = parts(opening)[0]
            is_telling = "_figure_" in wording and len(re.sub(r"_[a-z]+?_", "", wording).encode()) >= LEAST_WORDING
            if is_telling and (counts[wording] == 1 or "_date_" in wording):
                longest[index] = opening, truth
        for index, (opening, truth) in longest.items():
            before, after = self._rows[index]
            is_reprinted = index in self._whole and parts(self._whole[index]) == parts(before)
            is_apart = index not in self._whole or (is_reprinted and parts(opening) != parts(truth))
            if is_apart and not self._goes_back(opening, truth):
                yield opening, next((o for o in openings(after) if parts(o)[0] == parts(opening)[0]), after), truth

    def _struck_and_put_in(self) -> Counter[str]:
        """It is wrong to strike out what the issuer kept, or to put other figures or dates in its wording."""
        printed, standing = set(map(parts, self._later)), {parts(after) for _, after in self._rows}
        wordings, tally = {wording for wording, _ in printed}, Counter[str]()
        for before, after in (row for row in self._rows if parts(row[0])[0] != parts(row[1])[0]):
            is_lost = bool(before) and parts(before) in printed - standing
            is_judged = bool(after) and parts(after)[0] in wordings
            wrong = is_lost + (is_judged and not self._was_published(before, after, printed))
            tally.update(edits=is_lost + is_judged, wrong=wrong)
            if wrong:
                self.faults.append(({"wrong"}, (before, after, before * is_lost)))
        return tally

    def _was_published(self, before: str, after: str, printed: Set[tuple[str, tuple[Part, ...]]]) -> bool:
        """What the draft had already is no edit, although it may be stale."""
        (wording, made), kept = parts(after), parts(before)[1]
        alike = (zip(made, found, strict=True) for other, found in printed if other == wording)
        return any(all(a in kept or a == b or self._same(a, b) for a, b in pairs) for pairs in alike)

    def _tally(self, before: str, after: str, truth: str) -> Counter[str]:
        (wording, was), (new_wording, now), (_, right) = map(parts, (before, after, truth))
        tally: Counter[str] = Counter()
        faults = set()
        for old, made, wanted in zip(was, now if wording == new_wording else was, right, strict=True):
            is_right = made == wanted or (made != old and self._same(made, wanted))
            tally.update(edits=old != made, wrong=old != made and not is_right)
            faults |= {"wrong"} if old != made and not is_right else set()
            if old != wanted and not (old.kind == "date" and made == old and self._same(old, wanted)):
                group = self._group(old, wanted, before)
                tally.update({f"{group} due": 1, f"{group} right": is_right})
                tally.update(decoys=old.kind == "figure" and self._gives_a_decoy(old, wanted, before))
                faults |= set() if is_right else {group}
                if old.kind == "figure" and made == old:
                    tally.update(left=1, flagged=any(sentence.startswith(before) for sentence in self._noted))
        if faults:
            self.faults.append((faults, (before, after, truth)))
        return tally

    def _same(self, made: Part, wanted: Part) -> bool:
        """An issuer may go from millions to billions, or from `2024年` to `2024年度`."""
        if made.kind == "date":
            periods = [read_time(part.words, self._calendar) for part in (made, wanted)]
            days = {day for part in (made, wanted) for day in DAY.findall(part.words)}
            return len(days) < 2 and 0 < len(periods[0]) == len(periods[1]) and all(map(Period.matches, *periods))
        figures = [figure for part in (made, wanted) if (figure := figure_of(part))]
        if len(figures) != 2 or figures[0].unit.kind is not figures[1].unit.kind:
            return False
        # Notes that are headed `in millions` print $1,114 for $1.1 billion.
        scales = [figure.unit.scale or Decimal(1) for figure in figures]
        tried = ([Decimal(unit) if scale == 1 else scale for scale in scales] for unit in (1, 10**3, 10**6))
        return any(Interval.meets(*map(Interval.rounding_to, (f.number for f in figures), each)) for each in tried)

    def _group(self, old: Part, wanted: Part, sentence: str) -> str:
        if old.kind == "date":
            return "period" if self._moves_with_the_filing(old, wanted) else "day"
        if old.kind == "word":
            return "word"
        figures = [figure for part in (old, wanted) for figure in find_figures(part.words)[:1]]
        way = self._sources.way(figures[0], figures[1], sentence) if len(figures) == 2 else None
        return way or ("comparative" if wanted in self._drafted_like(sentence) else "absent")

    def _drafted_like(self, sentence: str) -> set[Part]:
        """A figure of one or two digits may stand in another sentence by chance."""
        others = (part for part in self._drafted[parts(sentence)[0]] if sum(map(str.isdigit, part.words)) > 2)
        return {*parts(sentence)[1], *others}

    def _moves_with_the_filing(self, old: Part, wanted: Part) -> bool:
        if any(re.sub(r"\s", "", day) in self._sources.printed for day in DAY.findall(wanted.words)):
            return True
        if self._months % 12:
            return not DAY.search(wanted.words)
        moved = Part("date", YEAR.sub(lambda year: str(int(year[0]) + self._months // 12), old.words))
        return moved == wanted or self._same(moved, wanted)

    def _gives_a_decoy(self, old: Part, wanted: Part, sentence: str) -> bool:
        figures = [figure for part in (old, wanted) for figure in find_figures(part.words)[:1]]
        if len(figures) != 2:
            return False
        decoy = replace(figures[1], number=(figures[1].number * DECOY).quantize(figures[1].number, ROUND_UP))
        return bool(self._sources.way(figures[0], decoy, sentence))


def crossfoot(*arguments: object) -> float:
    """Runs a command in one process, and returns the processor seconds that it took. Windows does not count those."""
    started, command = os.times(), [sys.executable, "-m", "crossfoot", *map(str, arguments), "--workers", "1"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1, 3):
        sys.exit(done.stderr)
    ended = os.times()
    return ended.children_user + ended.children_system - started.children_user - started.children_system


def measure(first: Path, second: Path, folder: Path, verbose: bool, timed: bool) -> dict[str, Counter[str]]:
    with Team(1) as team:
        earlier, later = (read(path, silent, team) for path in (first, second))
    old, report, draft, refreshed = (
        folder / f"{first.stem}{end}" for end in (".docx", ".json", "-draft.docx", "-refreshed.docx")
    )
    blocks = pasted(earlier, later)
    write_word(earlier.blocks, old)
    write_word(blocks, draft)
    crossfoot("check", old, "-o", report)
    seconds = crossfoot("refresh", draft, "--baseline", report, "-o", refreshed)
    assert [before for before, _ in paragraphs(refreshed)] == [before for before, _ in paragraphs(draft)]
    if timed:
        plain, remembering = crossfoot("check", draft), crossfoot("check", draft, "--baseline", report)
        print(f"{first.name}: check {plain:.1f} s, baseline x{remembering / plain:.2f}, refresh x{seconds / plain:.2f}")
    rows = [row for paragraph in paragraphs(refreshed) for row in aligned(*paragraph)]
    scorer = Scorer(earlier, later, rows, set(commented(refreshed)), Sources(earlier.blocks, blocks))
    tallies = scorer.tallies()
    for faults, (before, after, truth) in scorer.faults if verbose else ():
        print(f"{', '.join(sorted(faults))}\n  was       {before}\n  refreshed {after}\n  published {truth}")
    return tallies


def share(part: int, whole: int) -> str:
    return f"{part}/{whole} = {part / max(1, whole):.1%}"


def show(name: str, tallies: Mapping[str, Counter[str]]) -> None:
    for compared, tally in tallies.items():
        of_all, of_given = (
            share(*(sum(tally[f"{group} {what}"] for group in groups) for what in ("right", "due")))
            for groups in (ALL, GIVEN)
        )
        groups = ", ".join(f"{group} {tally[f'{group} right']}/{tally[f'{group} due']}" for group in (*ALL, "word"))
        print(f"{name}, {compared}: right {of_all}, of what the draft can give {of_given}", end="; ")
        print(f"wrong edits {share(tally['wrong'], tally['edits'])}\n    {groups}; decoys given {tally['decoys']}")
        print(f"    flagged, of the figures left stale {share(tally['flagged'], tally['left'])}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("filings", nargs="+", type=Path, help="pairs of an earlier and a later filing")
    parser.add_argument("--keep", type=Path, help="a folder to keep the drafts and the refreshed files in")
    parser.add_argument(
        "--time", action="store_true", help="also time a check of the draft, with and without the baseline"
    )
    parser.add_argument("-v", "--verbose", action="store_true", help="show each sentence with a miss or a wrong edit")
    args = parser.parse_args()
    if len(args.filings) % 2:
        parser.error("filings come in pairs")
    total: dict[str, Counter[str]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as temporary:
        folder = args.keep or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        for first, second in zip(args.filings[::2], args.filings[1::2], strict=True):
            tallies = measure(first, second, folder, args.verbose, args.time)
            show(first.name, tallies)
            for compared, tally in tallies.items():
                total[compared] += tally
    show("all", total)


if __name__ == "__main__":
    main()
