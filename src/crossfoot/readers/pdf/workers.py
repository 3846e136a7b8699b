"""Reads every page of a file, with the help of other processes if the caller allows them."""

import threading
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, closing
from multiprocessing import get_context

import pypdfium2

from crossfoot.progress import Progress
from crossfoot.readers.pdf.engine import open_pdf, read_page
from crossfoot.readers.pdf.page import Page

_BATCH = 8
_PAGES_FOR_A_WORKER = 60  # fewer are read before it has started
_PDFIUM = threading.Lock()  # it is not safe in two threads at once, even on different files
_opened: list[pypdfium2.PdfDocument] = []  # in a worker


def read_pages(data: bytes, progress: Progress, workers: int = 1) -> list[Page]:
    """This process reads from the front and the others from the back, so none waits for another to start."""
    pages: list[Page] = []
    with _PDFIUM, closing(open_pdf(data)) as pdf, ExitStack() as stack:
        batches = [range(start, min(start + _BATCH, len(pdf))) for start in range(0, len(pdf), _BATCH)]
        futures: dict[range, Future[list[Page]]] = {}
        if (others := min(workers - 1, len(pdf) // _PAGES_FOR_A_WORKER)) > 0:
            pool = ProcessPoolExecutor(others, get_context("spawn"), _open, (data,))
            stack.callback(pool.shutdown, cancel_futures=True)
            futures = {batch: pool.submit(_read, batch) for batch in reversed(batches)}
        for batch in batches:
            pages += _taken(futures.get(batch)) or [read_page(pdf, index) for index in batch]
            progress("reading", len(pages), len(pdf))
    return pages


def _taken(future: Future[list[Page]] | None) -> list[Page]:
    """The pages, if a worker has begun on them and lived."""
    try:
        return [] if future is None or future.cancel() else future.result()
    except BrokenProcessPool:
        return []


def _open(data: bytes) -> None:
    _opened.append(open_pdf(data))


def _read(batch: range) -> list[Page]:
    return [read_page(_opened[0], index) for index in batch]
