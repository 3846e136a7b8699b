"""In a file that writes `1 234,56`, keep each figure together, since elsewhere a space may part two columns."""

from crossfoot.language.separators import NARROW_SPACE, has_spaces, spaced_figures
from crossfoot.readers.pdf.page import Page, Span

_WIDEST = 0.45  # of a space inside a figure, as a share of the font size


def with_figures_bound(pages: list[Page]) -> list[Page]:
    if not has_spaces("\n".join([span.text for page in pages for sheet in page.sheets for span in sheet.spans])):
        return pages
    return [
        page._replace(sheets=[sheet._replace(spans=list(map(_bound, sheet.spans))) for sheet in page.sheets])
        for page in pages
    ]


def _bound(span: Span) -> Span:
    text = list(span.text)
    for start, end in spaced_figures(span.text):
        for at in range(start, end):
            if text[at] == " " and span.rights[at] - span.lefts[at] < _WIDEST * span.size:
                text[at] = NARROW_SPACE
    return span._replace(text="".join(text))
