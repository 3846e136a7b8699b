"""Read Markdown by way of HTML, which it may hold anyway."""

from markdown_it import MarkdownIt

from crossfoot.readers import flow, limits
from crossfoot.readers.files import decode
from crossfoot.readers.html import items_of
from crossfoot.readers.latex import with_figures_plain
from crossfoot.readers.patterns import is_wide
from crossfoot.readers.pictures import with_pictures_read
from crossfoot.readers.pipes import with_bare_rows_as_html
from crossfoot.records.document import Document
from crossfoot.records.progress import Progress
from crossfoot.workers import ALONE, Team


def read_markdown(data: bytes, progress: Progress, team: Team = ALONE, ocr: bool = False) -> Document:
    source = decode(data)
    limits.require_lines(source, between_cells="|")
    # A line with a tag or a link may be a whole table or a picture.
    limits.require_length(max((len(s) for s in source.splitlines() if "<" not in s and "](" not in s), default=0))
    source = with_bare_rows_as_html(with_figures_plain(source))
    return flow.document("markdown", with_pictures_read(items_of(_as_html(source)), progress, team, ocr), progress)


def _as_html(source: str) -> str:
    # An indented line is no code in a filing.
    parser = MarkdownIt("commonmark", {"maxNesting": 2 * limits.BLOCK_NESTING}).enable("table").disable("code")
    tokens = parser.parse(source)
    # Past its own limit the parser drops text without a word.
    depth = max((token.level for token in tokens), default=0)
    limits.require(depth, limits.BLOCK_NESTING, "the depth of lists and quotations inside one another")
    for item, inline in zip(tokens, tokens[2:], strict=False):
        if item.type == "list_item_open" and item.info and inline.children:
            # The number of a list item is part of its words: it may be a heading's.
            inline.children.insert(0, inline.copy(type="text", content=f"{item.info}{item.markup} ", children=None))
    for token in tokens:
        # A line end is no space in Chinese. Whether it ends a paragraph is judged as at a forced break.
        for child in (token.children or ()) if "\n" in token.content and any(map(is_wide, token.content)) else ():
            child.type = "hardbreak" if child.type == "softbreak" else child.type
    return str(parser.renderer.render(tokens, parser.options, {}))
