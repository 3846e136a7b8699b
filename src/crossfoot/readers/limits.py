"""How large a file may be. Each limit is far above any real filing, and is tested before the work that it bounds."""

from crossfoot.errors import CrossfootError

MEGABYTE = 1024 * 1024

FILE_BYTES = 500 * MEGABYTE
TEXT_BYTES = 100 * MEGABYTE  # an HTML, Markdown, text or CSV file, or all the XML in a Word file or workbook
UNPACKED_BYTES = 600 * MEGABYTE  # a Word file or workbook with its pictures, or a PDF without them
STREAM_BYTES = 50 * MEGABYTE  # what one page of a PDF draws, or one of its fonts
TAGS = 6_000_000  # in an HTML file, or in all the XML of a Word file or workbook
CHARACTERS = 200_000  # in one paragraph or cell
LINES = 1_000_000  # of a Markdown or text file
TABLE_SLOTS = 500_000  # rows times columns of one table, or the values on one sheet
DOCUMENT_SLOTS = 2_000_000
SLIDES = 2_000
SHAPES = 5_000  # on one slide
COLUMNS = 256  # of one table, without its spacers
SPAN = 1_000  # columns or rows that one cell covers
NESTING = 10_000  # tags inside one another, which old pages reach by never closing them
BLOCK_NESTING = 50  # tables inside one another, or Markdown's lists and quotations


def require(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise CrossfootError(f"{what} is over the limit of {limit:,}; split the file, or save a simpler copy")


def require_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise CrossfootError(f"{what} is over the limit of {limit // MEGABYTE} MB; split it, or save a smaller copy")


def require_length(characters: int) -> None:
    require(characters, CHARACTERS, "the number of characters in one paragraph or cell")


def require_lines(source: str, between_cells: str) -> None:
    """Counting is far quicker than parsing up to a limit."""
    require(max(source.count("\n"), source.count("\r")), LINES, "the number of lines")
    if source.count(between_cells) < TABLE_SLOTS // 2:
        return
    in_table = in_all = 0
    for line in source.splitlines():
        cells = line.strip().strip(between_cells).count(between_cells) + 1 if between_cells in line else 0
        in_table, in_all = in_table + cells if cells else 0, in_all + cells
        require(in_table, TABLE_SLOTS, "the number of cells in a table")
    require(in_all, DOCUMENT_SLOTS, "the number of table cells")


class Budget:
    """Counts the table cells of one document as they are read."""

    def __init__(self) -> None:
        self._slots = 0

    def spend(self, row: int, column: int, rows: int, columns: int) -> None:
        self._slots += rows * columns
        if rows + columns <= SPAN and (row + 1) * (column + columns) <= TABLE_SLOTS and self._slots <= DOCUMENT_SLOTS:
            return  # as for every cell of a real file
        require(max(rows, columns), SPAN, "the number of columns or rows that one cell spans")
        require((row + 1) * (column + columns), TABLE_SLOTS, "the number of cells in a table")
        require(self._slots, DOCUMENT_SLOTS, "the number of table cells")
