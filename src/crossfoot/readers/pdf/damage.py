"""Tells a damaged page from a blank one. PDFium gives both as empty."""

from io import BytesIO

from crossfoot.readers.pdf.page import Page


def with_damage_marked(pages: list[Page], data: bytes) -> list[Page]:
    empty = [page.number for page in pages if not (page.sheets or page.pictured or page.garbled)]
    damaged = _undecodable(empty, data) if empty else set()
    return [page._replace(garbled=True) if page.number in damaged else page for page in pages]


def _undecodable(numbers: list[int], data: bytes) -> set[int]:
    import pikepdf  # slow to load, and most files have no empty page

    damaged = set(numbers)
    try:
        pdf = pikepdf.open(BytesIO(data))
    except pikepdf.PdfError:
        return damaged
    with pdf:
        for number in numbers:
            try:
                pdf.get_warnings()
                pikepdf.parse_content_stream(pdf.pages[number - 1])
            except (pikepdf.PdfError, pikepdf.DataDecodingError, IndexError, TypeError):
                continue
            if not pdf.get_warnings():
                damaged.remove(number)
    return damaged
