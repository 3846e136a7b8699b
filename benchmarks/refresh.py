"""Measure `crossfoot refresh` on two consecutive filings of one issuer, against what the issuer really published.

    python benchmarks/refresh.py EARLIER LATER [EARLIER LATER]... [--keep DIR] [-v]

Both filings are set as plain Word files. The draft has the earlier one's prose and the later one's tables, with their
lines of units. The command refreshes that draft, the tracked changes are accepted, and each sentence is compared with
the later filing's sentence of the same wording: the same words in the same order, apart from figures, dates and words
of direction. Of the sentences that the issuer reworded, the openings that it kept are scored apart.

What should change is counted in groups, since no program could know the next value of a figure that the draft lacks.

    date         a date, whether of a period, a signature or an event
    tabled       a row of the tables gave the old figure and gives the new one
    comparative  the new figure stood in the old sentence
    short        a row gives both figures, but they are so short that it may be chance
    absent       the new figure is nowhere in the draft
    word         a word of direction, which is left out of the share rewritten rightly
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache
from itertools import chain, pairwise, repeat, takewhile
from pathlib import Path
from xml.sax.saxutils import escape

import docx
from docx.oxml.ns import nsdecls, qn
from docx.oxml.parser import parse_xml

from crossfoot.drafts.outline import outline_of
from crossfoot.drafts.tables import pair_tables
from crossfoot.language.figures import find_figures, read_cell
from crossfoot.language.sentences import split_sentences
from crossfoot.language.text import fold
from crossfoot.language.times import find_times
from crossfoot.language.units import declared_units
from crossfoot.language.vocabulary import pattern, source
from crossfoot.observations.filing import understand
from crossfoot.observations.tables import read_grids
from crossfoot.readers import read
from crossfoot.records.document import Block, Document, Heading, Paragraph, Table
from crossfoot.records.interval import Interval
from crossfoot.records.progress import silent
from crossfoot.workers import Team

GROUPS = ("date", "tabled", "comparative", "short", "absent", "word")
BREAK = re.compile(rf",(?!\d{{3}}| ?(?:and )?[$\d])|;| ?(?:{source('drafts.reason')})")
LEAST_WORDING = 12  # bytes of an opening's words, which is four Chinese characters
TELLING = 5  # digits of an old and a new figure together

Compared = tuple[str, str, str]  # as drafted, as refreshed and as published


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
    successor = {first.block: second.block for first, second in pair_tables(old, new).items()}
    added = {block: list(takewhile(lambda b: b not in successor.values(), after(news, block))) for block in news}
    blocks = [[] if index in olds else [block] for index, block in enumerate(earlier.blocks)]

    def paste(at: int, table: int) -> None:
        units = [block for block in later.blocks[table - 1 : table] if is_unit_line(block)]
        if units and not blocks[at] and is_unit_line(earlier.blocks[at - 1]):
            blocks[at - 1] = []
        blocks[at] += [*units, later.blocks[table]]

    for at, table in successor.items():
        paste(at, table)
        # The tables that could not be paired go where as many were taken out, or else after their neighbour.
        gone, come = list(takewhile(lambda b: b not in successor, after(olds, at))), added.pop(table, [])
        for place, other in zip(gone if len(gone) == len(come) else repeat(at), come, strict=False):
            paste(place, other)
    return list(chain.from_iterable(blocks))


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


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in split_sentences(text)]


@cache
def parts(sentence: str) -> tuple[str, list[tuple[str, str]]]:
    """A sentence's wording, and its figures, dates and words of direction."""
    folded = fold(sentence)
    spans = [((figure.start, figure.end), "figure") for figure in find_figures(sentence)]
    spans += [(span, "date") for span in find_times(sentence)]
    spans += [(word.span(), "word") for key in ("links.rise", "links.fall") for word in pattern(key).finditer(folded)]
    wording, found, at = "", [], 0
    for (start, end), kind in sorted(spans):
        if start >= at:
            words = re.sub(r"\s", "", folded[start:end])
            sign = "+" if pattern("links.rise").fullmatch(folded, start, end) else "-"
            found.append((kind, sign if kind == "word" else re.sub(r"(?<=\d)(?=[a-z])", " ", words)))
            wording, at = f"{wording}{folded[at:start]}_{kind}_", end
    found = [(kind, re.sub(r"(?<=[年月])0", "", words)) for kind, words in found]  # 08月 is 8月
    return re.sub(r"\W|(?<![a-z])an?(?= _)", "", wording + folded[at:]), found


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


def whole_sentences(rows: Sequence[tuple[str, str]], later: Sequence[str]) -> Iterator[Compared]:
    for index, truth in published([before for before, _ in rows], later).items():
        yield *rows[index], truth


def opening_clauses(rows: Sequence[tuple[str, str]], later: Sequence[str]) -> Iterator[Compared]:
    """Of each sentence that was reworded, the longest opening with a figure whose wording each filing has just once."""
    whole = published([before for before, _ in rows], later)
    olds = Counter(parts(opening)[0] for before, _ in rows for opening in openings(before))
    news = defaultdict(list)
    for opening in (opening for sentence in later for opening in openings(sentence)):
        news[parts(opening)[0]].append(opening)
    for before, after in (row for index, row in enumerate(rows) if index not in whole):
        for opening, refreshed in reversed([*zip(openings(before), openings(after), strict=False)]):
            wording = parts(opening)[0]
            is_telling = "_figure_" in wording and len(re.sub(r"_[a-z]+?_", "", wording).encode()) >= LEAST_WORDING
            if is_telling and olds[wording] == len(news[wording]) == 1:
                yield opening, refreshed, news[wording][0]
                break


class Tables:
    """What the rows of two filings' tables give: their cells, and the changes and rates along them."""

    def __init__(self, earlier: Sequence[Block], later: Sequence[Block]) -> None:
        self._earlier, self._later = self._rows(earlier), self._rows(later)

    def give(self, old: str, new: str) -> bool:
        """Whether one row gave the old figure and now gives the new."""
        labels = (label for label, sizes in self._earlier.items() if self._among(old, sizes))
        return any(self._among(new, self._later[label]) for label in labels)

    @staticmethod
    def _rows(blocks: Sequence[Block]) -> dict[str, list[float]]:
        rows: dict[str, list[float]] = defaultdict(list)
        for row in (row for block in blocks if isinstance(block, Table) for row in block.rows):
            sizes = [
                abs(float(figure.number)) for cell in row if (figure := read_cell(cell.text.string)) and figure.number
            ]
            changes = [abs(a - b) for a, b in pairwise(sizes)]
            rates = [
                100 * change / base for change, pair in zip(changes, pairwise(sizes), strict=True) for base in pair
            ]
            rows[re.sub(r"[\W\d]", "", fold(row[0].text.string))] += [*sizes, *changes, *rates]
        return rows

    @staticmethod
    def _among(text: str, sizes: Sequence[float]) -> bool:
        digits = re.search(r"\d+(?:\.(\d+))?", text.replace(",", ""))
        if not digits:
            return False
        number, half = float(digits[0]), 0.5 / 10 ** len(digits[1] or "")
        scales = (1,) if "%" in text else (1, 1e3, 1e4, 1e5, 1e6, 1e8, 1e9)
        return any(abs(size / scale - number) <= half for size in sizes for scale in scales)


def same(kind: str, made: str, wanted: str) -> bool:
    """Whether two figures are one value within rounding: an issuer may go from millions to billions."""
    figures = [figure for text in (made, wanted) for figure in find_figures(text)] if kind == "figure" else []
    if len(figures) != 2 or figures[0].unit.kind is not figures[1].unit.kind:
        return False
    first, second = (Interval.rounding_to(figure.number, figure.unit.scale or Decimal(1)) for figure in figures)
    return first.meets(second)


def score(refreshed: Path, later: Document, tables: Tables, verbose: bool) -> dict[str, Counter[str]]:
    pairs = [(sentences(before), sentences(after)) for before, after in paragraphs(refreshed)]
    rows = [row for before, after in pairs if len(before) == len(after) for row in zip(before, after, strict=True)]
    theirs = [one for block in later.blocks if not isinstance(block, Table) for one in sentences(block.text.string)]
    return {
        name: sum((tally_of(*compared, tables, verbose) for compared in compare(rows, theirs)), Counter())
        for name, compare in (("sentences", whole_sentences), ("openings", opening_clauses))
    }


def tally_of(before: str, after: str, truth: str, tables: Tables, verbose: bool) -> Counter[str]:
    (wording, was), (new_wording, now), (_, right) = map(parts, (before, after, truth))
    if wording != new_wording:
        now = [(kind, "?") for kind, _ in was]
    tally: Counter[str] = Counter()
    faults = set()
    for (kind, old), (_, made), (_, wanted) in zip(was, now, right, strict=True):
        made = wanted if made != old and same(kind, made, wanted) else made
        tally.update(edits=old != made, wrong=old != made != wanted, reprinted=old != made and was == right)
        faults |= {"wrong"} if old != made != wanted else set()
        if old != wanted:
            group = kind if kind != "figure" else source_of(old, wanted, was, tables)
            tally.update({f"{group} due": 1, f"{group} right": made == wanted})
            faults |= {group} if made != wanted else set()
    if verbose and faults:
        print(f"{', '.join(sorted(faults))}\n  was       {before}\n  refreshed {after}\n  published {truth}")
    return tally


def source_of(old: str, wanted: str, sentence: Sequence[tuple[str, str]], tables: Tables) -> str:
    """Where the draft has a figure's next value. This asks nothing of what crossfoot tied."""
    is_telling = sum(len(re.sub(r"\D", "", text).lstrip("0")) for text in (old, wanted)) >= TELLING
    if (is_given := tables.give(old, wanted)) and is_telling:
        return "tabled"
    return "comparative" if ("figure", wanted) in sentence else "short" if is_given else "absent"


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
    return score(refreshed, later, Tables(earlier.blocks, blocks), verbose)


def show(name: str, tallies: Mapping[str, Counter[str]]) -> None:
    for compared, tally in tallies.items():
        due, right = (sum(tally[f"{group} {what}"] for group in GROUPS[:-1]) for what in ("due", "right"))
        groups = ", ".join(f"{group} {tally[f'{group} right']}/{tally[f'{group} due']}" for group in GROUPS)
        wrong = f"{tally['wrong']}/{tally['edits']} = {tally['wrong'] / max(1, tally['edits']):.1%}"
        wrong += f", {tally['reprinted']} of them in sentences that the issuer reprinted unchanged"
        print(f"{name}, {compared}: right {right}/{due} = {right / max(1, due):.0%} ({groups}); wrong edits {wrong}")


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
