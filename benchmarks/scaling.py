"""What ten times the pages, table rows or sentences costs, on invented filings: `python benchmarks/scaling.py`.

Each check runs with one worker in a fresh process, after a tiny check that loads the models. So the figures are the
CPU time and the growth in peak memory that the filing itself costs. Needs reportlab, and Linux or macOS.
"""

import argparse
import random
import resource
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from reportlab.pdfgen.canvas import Canvas

import crossfoot

Row = tuple[str, int, int]
Writer = Callable[[Path, int], Path]

_ITEMS = ("revenue", "expenses", "receivables", "inventories", "deposits", "royalties", "wages", "freight")
_HEADER = ("", "2023", "2022")
_UNIT = "(In thousands of dollars)"


def _rows(draw: random.Random, count: int) -> list[Row]:
    """Each of an invented product, and then their total."""
    names = ("".join(draw.choice("bdfklmnprstv") + draw.choice("aeiou") for _ in range(3)) for _ in range(count))
    amounts = range(10_000, 99_999)
    rows = [(f"{name.title()} {draw.choice(_ITEMS)}", draw.choice(amounts), draw.choice(amounts)) for name in names]
    return [*rows, ("Total", sum(row[1] for row in rows), sum(row[2] for row in rows))]


def _cells(rows: list[Row]) -> list[tuple[str, str, str]]:
    return [_HEADER, *((name, f"{new:,}", f"{old:,}") for name, new, old in rows)]


def _sentences(rows: list[Row]) -> Iterator[str]:
    for name, new, old in rows[:-1]:
        moved = f"{'increased' if new > old else 'decreased'} {abs(new / old - 1):.1%}"
        yield f"{name} {moved} to ${new / 1000:.1f} million in 2023."


def _markdown(folder: Path, sections: list[tuple[list[Row], list[str]]]) -> Path:
    lines = ["# Annual report for the year ended December 31, 2023"]
    for number, (rows, sentences) in enumerate(sections, 1):
        header, *body = (f"| {' | '.join(cells)} |" for cells in _cells(rows))
        lines += [f"## Note {number}", _UNIT, "\n".join([header, "|---|---|---|", *body]), *sentences]
    (path := folder / "filing.md").write_text("\n\n".join(lines), encoding="utf-8")
    return path


def with_rows(folder: Path, count: int) -> Path:
    """All in one table."""
    rows = _rows(random.Random(0), count)
    return _markdown(folder, [(rows, list(_sentences(rows[:4])))])


def with_sentences(folder: Path, count: int) -> Path:
    """Each about a row, so the tables grow with them."""
    draw = random.Random(0)
    return _markdown(folder, [(rows, list(_sentences(rows))) for rows in (_rows(draw, 10) for _ in range(count // 10))])


def with_pages(folder: Path, count: int) -> Path:
    """Of a PDF, each with a table and three sentences."""
    draw, path = random.Random(0), folder / "filing.pdf"
    canvas = Canvas(str(path))
    for page in range(1, count + 1):
        rows = _rows(draw, 12)
        canvas.setFont("Helvetica-Bold", 13)
        canvas.drawString(60, 700, f"{page}. {rows[0][0]}")
        canvas.setFont("Helvetica", 10)
        canvas.drawString(60, 675, f"The amounts for {rows[0][0].lower()} were as follows {_UNIT.lower()}:")
        for line, (name, new, old) in enumerate(_cells(rows)):
            canvas.drawString(60, 650 - 16 * line, name)
            canvas.drawRightString(400, 650 - 16 * line, new)
            canvas.drawRightString(500, 650 - 16 * line, old)
        for line, sentence in enumerate(_sentences(rows[:4])):
            canvas.drawString(60, 400 - 24 * line, sentence)
        canvas.showPage()
    canvas.save()
    return path


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def _cost(write: Writer, count: int) -> tuple[float, float, int]:
    """Seconds, megabytes and figures that agree."""
    with TemporaryDirectory() as folder:
        crossfoot.check(with_pages(Path(folder), 1), workers=1)
        crossfoot.check(with_rows(Path(folder), 4), workers=1)
        path = write(Path(folder), count)
        seconds, megabytes = time.process_time(), _peak_megabytes()
        result = crossfoot.check(path, workers=1)
        return time.process_time() - seconds, _peak_megabytes() - megabytes, len(result.agreements)


_SIZES: dict[str, tuple[Writer, int]] = {
    "pages": (with_pages, 50),
    "rows": (with_rows, 1000),
    "sentences": (with_sentences, 200),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", nargs="*", default=list(_SIZES), help=f"any of: {', '.join(_SIZES)}")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every size")
    arguments = parser.parse_args()
    for what in arguments.what:
        write, size = _SIZES[what]
        counts = [round(size * arguments.scale) * times for times in (1, 10)]
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
            small, large = pool.map(_cost, [write, write], counts)
        for count, (seconds, megabytes, agree) in zip(counts, (small, large), strict=True):
            print(f"{count:>7,} {what}: {seconds:.2f} s, {megabytes:.0f} MB, {agree:,} figures agree")
        print(
            f"{large[0] / small[0]:.1f} times the time, {large[1] / max(small[1], 1):.1f} times the memory", flush=True
        )


if __name__ == "__main__":
    main()
