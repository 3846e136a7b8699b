"""A slide's shapes as one sequence: its title, then its columns from the left, with each panel as a sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

from crossfoot.readers import limits
from crossfoot.readers.panels import Scrap, find_panels, is_key_figure
from crossfoot.readers.patterns import UNIT_LINE, width
from crossfoot.readers.placed import spot_of, with_placed_tables
from crossfoot.readers.raw import Item, Line, RawTable
from crossfoot.readers.slides.charts import named
from crossfoot.readers.slides.shapes import Area, Shape
from crossfoot.readers.slides.words import on_slide
from crossfoot.readers.tabbed import is_label, with_tabbed_tables
from crossfoot.readers.text import joined

_LARGER = 1.25  # than its label, for a figure to be a panel's
_LEADING = 1.2
_OVERLAP = 4.0  # points by which the boxes of neighbours may overlap
_MAX_DEPTH = 12
_LONGEST_CAPTION = 60


def items_of(shapes: list[Shape], page: int, budget: limits.Budget) -> Iterator[Item]:
    """A slide with no title is headed by its number, so that it does not pass for a part of the slide before."""
    title = next((shape for shape in shapes if shape.is_title), None) or _typed_title(shapes)
    lines = [item.text for item in title.items if isinstance(item, Line)] if title else [on_slide(str(page), page)]
    yield (heading := Line(joined(lines), level=1))
    body = _with_panels([part for shape in shapes if shape is not title for part in _as_boxes(shape)])
    items = (item for shape in _with_charts_named(_in_order(body, 0), heading) for item in _placed(shape))
    yield from with_tabbed_tables(with_placed_tables(items, budget), budget)


def _with_charts_named(shapes: list[Shape], caption: Line | None) -> Iterator[Shape]:
    """A chart's name is often typed in a box over it, or is the slide's title."""
    for shape in shapes:
        if shape.is_chart and caption and isinstance(table := shape.items[-1], RawTable):
            shape = shape._replace(items=[*shape.items[:-1], named(table, caption)])
        yield shape
        first = shape.items[0]
        if not isinstance(first, Line) or not _is_text(shape) or width(first.text.string) > _LONGEST_CAPTION:
            caption = None
        elif not UNIT_LINE.search(first.text.string):
            caption = first


def _typed_title(shapes: list[Shape]) -> Shape | None:
    """Return the text box at the top of the slide, if it is one line, set larger than all other words."""
    texts = [(shape, item) for shape in shapes for item in shape.items if isinstance(item, Line)]
    worded = [(shape, line) for shape, line in texts if not is_key_figure(line.text.string)]
    if not worded:
        return None
    shape, line = min(worded, key=lambda pair: pair[0].area.top)
    is_largest = all(other.look.size < line.look.size for _, other in worded if other is not line)
    return shape if len(shape.items) == 1 and is_largest and shape.area.top < 80 else None


def _as_boxes(shape: Shape) -> list[Shape]:
    """Return the cells of a table that only lays out a row of panels, or else the shape itself."""
    table = shape.items[0]
    if not isinstance(table, RawTable) or not 0 < len(table.cells) <= 24:
        return [shape]
    lines = [line for cell in table.cells for line in cell.lines()]
    figures = [line.look.size for line in lines if is_key_figure(line.text.string)]
    others = [line.look.size for line in lines if not is_key_figure(line.text.string)]
    if not figures or not others or max(figures) <= _LARGER * max(others):
        return [shape]
    left, top, right, _ = shape.area
    across = (right - left) / max(cell.column + cell.columns for cell in table.cells)
    down = _LEADING * max(sum(line.look.size for line in cell.lines()) for cell in table.cells)
    corners = [(left + across * cell.column, top + down * cell.row, cell) for cell in table.cells if cell.content]
    return [
        Shape(Area(x, y, x + across * cell.columns, y + down), [*cell.content], anchor=0.5) for x, y, cell in corners
    ]


def _scraps(shape: Shape) -> list[Scrap]:
    """Return where each line of a text box stands, as far as its size and the box's width tell."""
    lines = [item for item in shape.items if isinstance(item, Line)]
    left, top, right, bottom = shape.area
    wrapped = (ceil(0.47 * line.look.size * width(line.text.string) / max(right - left, 40.0)) for line in lines)
    heights = [_LEADING * line.look.size * count for line, count in zip(lines, wrapped, strict=True)]
    top += shape.anchor * (bottom - top - sum(heights))
    scraps = []
    for line, height in zip(lines, heights, strict=True):
        scraps.append(Scrap(line.text, left, top, right, top + height, line.look.size))
        top += height
    return scraps


def _is_text(shape: Shape) -> bool:
    return all(isinstance(item, Line) for item in shape.items)


def _with_panels(shapes: list[Shape]) -> list[Shape]:
    """Return the shapes with each panel's sentence in place of its figure, and its other lines gone."""
    owners = [(at, row) for at, shape in enumerate(shapes) if _is_text(shape) for row in range(len(shape.items))]
    made: dict[tuple[int, int], Line | None] = {}
    for panel in find_panels([scrap for shape in shapes if _is_text(shape) for scrap in _scraps(shape)], _LARGER):
        made |= {owners[scrap]: None for scrap in panel.scraps} | {owners[panel.scraps[0]]: Line(panel.sentence)}
    changed = (
        shape._replace(items=[new for row, item in enumerate(shape.items) if (new := made.get((at, row), item))])
        for at, shape in enumerate(shapes)
    )
    return [shape for shape in changed if shape.items]


def _placed(shape: Shape) -> Sequence[Item]:
    """Return the items, with a spot for each line of a box of short ones, which may be cells of a table."""
    lines = [item for item in shape.items if isinstance(item, Line) and is_label(item.text.string) and not item.tabbed]
    if len(lines) < len(shape.items):
        return shape.items
    return [
        replace(line, spot=spot_of(line, scrap.left, scrap.right, scrap.top, line.look.centred / 2))
        for line, scrap in zip(lines, _scraps(shape), strict=True)
    ]


def _in_order(shapes: list[Shape], depth: int) -> list[Shape]:
    """Cut the slide into bands and columns. Bands that share columns stay together, as charts and their titles do."""
    if len(shapes) < 2 or depth > _MAX_DEPTH:
        return shapes
    parts = _cut(shapes, 0)
    if len(parts) == 1:
        parts = []
        for band in _cut(shapes, 1):
            if parts and len(_cut(parts[-1], 0)) > 1 and len(_cut(parts[-1] + band, 0)) > 1:
                parts[-1] += band
            else:
                parts.append(band)
    if len(parts) == 1:
        return sorted(shapes, key=lambda shape: (shape.area.top, shape.area.left))
    return [shape for part in parts for shape in _in_order(part, depth + 1)]


def _cut(shapes: list[Shape], axis: int) -> list[list[Shape]]:
    """Return the shapes in columns, for axis 0, or in bands, for axis 1."""
    parts: list[list[Shape]] = []
    reach = float("-inf")
    for shape in sorted(shapes, key=lambda shape: shape.area[axis]):
        if shape.area[axis] > reach - _OVERLAP:
            parts.append([])
        parts[-1].append(shape)
        reach = max(reach, shape.area[axis + 2])
    return parts
