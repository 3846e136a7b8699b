"""Short ways to read a snippet and to say what came out, for the tests of the readers."""

from crossfoot.readers.html import read_html
from crossfoot.records.document import Heading, Paragraph, Table
from crossfoot.records.progress import silent


def html(markup):
    return read_html(markup.encode(), silent)


def table(*rows):
    """HTML for rows of cells. A cell is its text, or its attributes and its text."""
    cells = (
        "".join(f"<td>{cell}</td>" if isinstance(cell, str) else f"<td {cell[0]}>{cell[1]}</td>" for cell in row)
        for row in rows
    )
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"


def shown(document):
    """A paragraph as its text, a heading as its level and text, and a table as rows of texts."""
    return [_shown(block) for block in document.blocks]


def _shown(block):
    match block:
        case Heading(text, level):
            return level, text.string
        case Paragraph(text):
            return text.string
        case Table(rows):
            return [[cell.text.string for cell in row] for row in rows]
