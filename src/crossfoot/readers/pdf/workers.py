"""Reads every page of a file, with the help of a team's workers if the file is long."""

import threading
from collections.abc import Callable
from contextlib import closing
from functools import partial

from pypdfium2 import PdfDocument

from crossfoot.readers.pdf.engine import open_pdf, read_page
from crossfoot.readers.pdf.page import Page
from crossfoot.records.progress import Progress
from crossfoot.workers import ALONE, Team

_BATCH = 4
_PAGES_FOR_A_WORKER = 40  # fewer are read before it has started
_BYTES_TO_COPY = 100_000_000  # each worker holds the whole file
PDFIUM = threading.Lock()  # it is not safe in two threads at once, even on different files


def read_pages(data: bytes, progress: Progress, team: Team = ALONE) -> list[Page]:
    with PDFIUM, closing(open_pdf(data)) as pdf:
        count = len(pdf)
        if len(data) * (team.size - 1) > _BYTES_TO_COPY:
            team = ALONE
        team.hire(count // _PAGES_FOR_A_WORKER)
        batches = [range(start, min(start + _BATCH, count)) for start in range(0, count, _BATCH)]
        read = team.share(partial(_opened, data), batches).results(
            lambda done, _: progress("reading", min(done * _BATCH, count), count), partial(_read_batch, pdf)
        )
        return [page for batch in read for page in batch]


def _opened(data: bytes) -> Callable[[range], list[Page]]:
    return partial(_read_batch, open_pdf(data))


def _read_batch(pdf: PdfDocument, indexes: range) -> list[Page]:
    return [read_page(pdf, index) for index in indexes]
