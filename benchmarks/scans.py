"""How many figures OCR reads right on text pages turned into images, with each page's text layer as the truth.

    python benchmarks/scans.py report.pdf:12,40 prospectus.pdf:133 --worn

Choose pages whose fonts are embedded, or are on this machine. Needs the `ocr` extra.
"""

import argparse
import re
import time
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter

from crossfoot.readers.pdf import read_pdf
from crossfoot.records.document import Document, Table

FIGURE = re.compile(r"(?:(?<!\d)-|\((?=[\d,.]+%?\)))?\d(?:[\d,.]*\d)?%?")


class Score(NamedTuple):
    figures: int  # runs of digits in the text layer, with their separators, minus or brackets, and per-cent sign
    right: int
    spurious: int  # read, but not printed: most are the wrong readings of those missed
    cells: int  # figures in tables, outside the first column
    placed: int  # read right, in the same column from the right, in a row with the same label
    seconds: float  # of CPU


def page_of(path: Path, number: int) -> bytes:
    with closing(pypdfium2.PdfDocument(path)) as whole, closing(pypdfium2.PdfDocument.new()) as single:
        single.import_pages(whole, [number - 1])
        single.save(file := BytesIO())
    return file.getvalue()


def scan_of(page: bytes, dpi: int, worn: bool) -> bytes:
    with closing(pypdfium2.PdfDocument(page)) as pdf:
        image = pdf[0].render(dpi / 72).to_pil().convert("RGB")
    if worn:
        image = image.rotate(1.2, Image.Resampling.BICUBIC, fillcolor="white").filter(ImageFilter.GaussianBlur(0.7))
        grain = np.random.default_rng(0).normal(0, 8, (image.height, image.width, 1))
        image = Image.fromarray((0.85 * np.asarray(image) + 20 + grain).clip(0, 255).astype(np.uint8))
    image.save(file := BytesIO(), "PDF", resolution=dpi, quality=50 if worn else 90)
    return file.getvalue()


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("−", "-")


def figures(document: Document) -> Iterator[str]:
    for block in document.blocks:
        for text in [cell.text for cell in block.cells()] if isinstance(block, Table) else [block.text]:
            yield from FIGURE.findall(_plain(text.string))


def cells(document: Document) -> Iterator[tuple[str, int, str]]:
    for table in (block for block in document.blocks if isinstance(block, Table)):
        for cell in (cell for cell in table.cells() if cell.column):
            row = table.rows[cell.row]
            label = re.sub(r"\W", "", _plain(row[0].text.string))
            yield from ((label, len(row) - cell.column, figure) for figure in FIGURE.findall(_plain(cell.text.string)))


def score(page: bytes, scan: bytes, verbose: bool) -> Score:
    truth = read_pdf(page)
    started = time.process_time()
    read = read_pdf(scan, ocr=True)
    seconds = time.process_time() - started
    printed, found = Counter(figures(truth)), Counter(figures(read))
    wanted = Counter(cells(truth))
    placed = wanted & Counter(cells(read))
    if verbose:
        print("  missed:", *(printed - found).elements(), "\n  spurious:", *(found - printed).elements())
    right = (printed & found).total()
    return Score(printed.total(), right, found.total() - right, wanted.total(), placed.total(), seconds)


def show(name: str, score: Score) -> None:
    print(
        f"{name}: {score.right} of {score.figures} figures right, {score.spurious} spurious; "
        f"{score.placed} of {score.cells} in the right row and column; {score.seconds:.1f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pages", nargs="+", metavar="FILE:PAGE,PAGE")
    parser.add_argument("--dpi", type=int, default=200)
    parser.add_argument("--worn", action="store_true", help="askew, blurred, grainy and compressed hard")
    parser.add_argument("-v", "--verbose", action="store_true", help="list the misses")
    arguments = parser.parse_args()
    scores = []
    for path, _, numbers in (pages.rpartition(":") for pages in arguments.pages):
        for number in map(int, numbers.split(",")):
            page = page_of(Path(path), number)
            scores.append(score(page, scan_of(page, arguments.dpi, arguments.worn), arguments.verbose))
            show(f"{Path(path).name} page {number}", scores[-1])
    show(f"all {len(scores)} pages", Score._make(map(sum, zip(*scores, strict=True))))


if __name__ == "__main__":
    main()
