"""Read Markdown by way of HTML, which it may hold anyway."""

from markdown_it import MarkdownIt

from crossfoot.document import Document
from crossfoot.progress import Progress
from crossfoot.readers import flow
from crossfoot.readers.files import decode
from crossfoot.readers.html import items_of


def read_markdown(data: bytes, progress: Progress) -> Document:
    return Document("markdown", flow.blocks(items_of(_as_html(decode(data))), progress, cut_anywhere=True))


def _as_html(source: str) -> str:
    # An indented line is no code in a filing.
    parser = MarkdownIt("commonmark").enable("table").disable("code")
    tokens = parser.parse(source)
    for item, inline in zip(tokens, tokens[2:], strict=False):
        if item.type == "list_item_open" and item.info and inline.children:
            # The number of a list item is part of its words: it may be a heading's.
            inline.children.insert(0, inline.copy(type="text", content=f"{item.info}{item.markup} ", children=None))
    return str(parser.renderer.render(tokens, parser.options, {}))
