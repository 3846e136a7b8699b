"""Measure `crossfoot refresh` on two consecutive filings of one issuer, against what the issuer really published.

    python benchmarks/refresh.py EARLIER LATER [EARLIER LATER]... [--keep DIR] [-v]

Both filings are set as plain Word files. The draft is the earlier one, with each table that the later one also has
pasted over it, together with its line of units. The command refreshes that draft, the tracked changes are accepted, and
each sentence is compared with the later filing's sentence of the same wording: the same words in the same order, apart
from figures, dates and words of direction.

Many figures of the prose are in no table, and no program could know their next values. So the figures and dates "in
reach" are counted apart: those of sentences in which a row of the tables gave each old figure and gives each new one.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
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
from crossfoot.language.vocabulary import pattern
from crossfoot.observations.filing import understand
from crossfoot.observations.tables import read_grids
from crossfoot.readers import read
from crossfoot.records.document import Block, Document, Heading, Paragraph, Table
from crossfoot.records.interval import Interval
from crossfoot.records.progress import silent
from crossfoot.workers import Team

KINDS = ("figure", "date", "word")
TELLING = 5  # digits of an old and a new figure together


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
    """The earlier filing with the later one's tables. A table with figures that the later one lacks is taken out."""
    old, new = (outline_of(f.calendar, (), read_grids(f)).tables for f in map(understand, (earlier, later)))
    successor = {first.block: second.block for first, second in pair_tables(old, new).items()}
    blocks: list[Block | None] = list(earlier.blocks)
    for index in {table.block for table in old}:
        blocks[index] = later.blocks[successor[index]] if index in successor else None
        if index in successor and is_unit_line(blocks[index - 1]) and is_unit_line(later.blocks[successor[index] - 1]):
            blocks[index - 1] = later.blocks[successor[index] - 1]
    return [block for block in blocks if block]


def is_unit_line(block: Block | None) -> bool:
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
    return re.sub(r"\W|(?<![a-z])an?(?= _)", "", wording + folded[at:]), found


def published(rejected: Sequence[str], later: Document) -> dict[int, str]:
    """The later filing's sentence for each of the draft's whose wording both have equally often, taken in order."""
    olds, news = defaultdict(list), defaultdict(list)
    for index, sentence in enumerate(rejected):
        olds[parts(sentence)[0]].append(index)
    for block in later.blocks:
        for sentence in () if isinstance(block, Table) else sentences(block.text.string):
            news[parts(sentence)[0]].append(sentence)
    same = (wording for wording in olds if len(olds[wording]) == len(news[wording]))
    return {index: sentence for wording in same for index, sentence in zip(olds[wording], news[wording], strict=True)}


class Tables:
    """What the rows of two filings' tables give: their cells, and the changes and rates along them."""

    def __init__(self, earlier: Sequence[Block], later: Sequence[Block]) -> None:
        self._earlier, self._later = self._rows(earlier), self._rows(later)

    def give(self, old: str, new: str) -> bool:
        """Whether one row gave the old figure and now gives the new. Short figures would do so by chance."""
        if sum(len(re.sub(r"\D", "", text).lstrip("0")) for text in (old, new)) < TELLING:
            return False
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


def score(refreshed: Path, later: Document, tables: Tables, verbose: bool) -> Counter[str]:
    pairs = [(sentences(before), sentences(after)) for before, after in paragraphs(refreshed)]
    rows = [row for before, after in pairs if len(before) == len(after) for row in zip(before, after, strict=True)]
    tally: Counter[str] = Counter()
    for index, truth in published([before for before, _ in rows], later).items():
        before, after = rows[index]
        (wording, was), (new_wording, now), (_, right) = map(parts, (before, after, truth))
        if wording != new_wording:
            now = [(kind, "?") for kind, _ in was]
        items = [
            (kind, old, wanted if made != old and same(kind, made, wanted) else made, wanted)
            for (kind, old), (_, made), (_, wanted) in zip(was, now, right, strict=True)
        ]
        due = [(kind, old, made, wanted) for kind, old, made, wanted in items if old != wanted]
        given = [tables.give(old, wanted) for kind, old, _, wanted in due if kind == "figure"]
        in_reach = bool(given) and all(given)
        for kind, _, made, wanted in due:
            for group in (kind, "in reach") if in_reach and kind != "word" else (kind,):
                tally.update({f"{group} due": 1, f"{group} right": made == wanted})
        wrong = sum(old != made != wanted for _, old, made, wanted in items)
        tally.update(edits=sum(old != made for _, old, made, _ in items), wrong=wrong)
        if verbose and (wrong or any(made != wanted for _, _, made, wanted in due)):
            fault = "wrong" if wrong else "missed" if in_reach else "out of reach" if given else "dates missed"
            print(f"{fault}\n  was       {before}\n  refreshed {after}\n  published {truth}")
    return tally


def crossfoot(*arguments: object) -> float:
    """Runs a command in one process, and returns the seconds that it took."""
    started, command = time.perf_counter(), [sys.executable, "-m", "crossfoot", *map(str, arguments), "--workers", "1"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1, 3):
        sys.exit(done.stderr)
    return time.perf_counter() - started


def measure(first: Path, second: Path, folder: Path, verbose: bool, timed: bool) -> Counter[str]:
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


def show(name: str, tally: Counter[str]) -> None:
    due, right = (sum(tally[f"{kind} {what}"] for kind in ("figure", "date")) for what in ("due", "right"))
    groups = ", ".join(f"{kind}s {tally[f'{kind} right']}/{tally[f'{kind} due']}" for kind in KINDS)
    wrong = f"{tally['wrong']}/{tally['edits']} = {tally['wrong'] / max(1, tally['edits']):.1%}"
    reach = f"{tally['in reach right']}/{tally['in reach due']}"
    print(f"{name}: rewritten rightly {right / max(1, due):.0%} ({groups}), in reach {reach}; wrong edits {wrong}")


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
    total: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as temporary:
        folder = args.keep or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        for first, second in zip(args.filings[::2], args.filings[1::2], strict=True):
            tally = measure(first, second, folder, args.verbose, args.time)
            show(first.name, tally)
            total += tally
    show("all", total)


if __name__ == "__main__":
    main()
