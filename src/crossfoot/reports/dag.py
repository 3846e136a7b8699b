"""One sentence's formulas for a person: with the words in place, or drawn over the sentence, layer by layer."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from crossfoot.formulas.formula import Measure, Node, Reading, Value
from crossfoot.formulas.notation import COMPARISONS, layer, names, nodes, write
from crossfoot.reports.plain import plain

_FONT, _MARGIN, _STOREY, _RADIUS = 15, 24, 76, 17
_SIGNS = {"*": "×", "/": "÷", "-": "−"}
_COLOURS = {"v": "#fde2c4", "t": "#d5e8fb", "i": "#d8f0d5", "n": "#d5e8fb"}  # by an entity's first letter


def in_words(reading: Reading) -> list[str]:
    """`[Net sales]@[2023] = [$5 million]`. `it` and `now` have no words, and stay as they are."""

    def words(name: str) -> str:
        return f"[{plain(reading.text[slice(*reading.entities[name])])}]" if name in reading.entities else name

    return [write(formula, words, " ") for formula in reading.formulas]


@dataclass(frozen=True, slots=True)
class _Point:
    x: float
    y: float


def svg(reading: Reading) -> str:
    """A solid line leads to a relation's left operand, and a dashed red one to its right."""
    relations = list(dict.fromkeys(n for f in reading.formulas for n in nodes(f) if not isinstance(n, Value)))
    layers = max(map(layer, relations), default=0)
    ground = _MARGIN + _RADIUS + layers * _STOREY
    points: dict[Node | str, _Point] = {}
    shapes, right = _sentence(reading, ground, points)
    edges = []
    for level in range(1, layers + 1):
        y, edge = ground - level * _STOREY, float(_MARGIN + 50)
        shapes.append(f'<text x="{_MARGIN}" y="{y + 4}" font-size="11" fill="#777">layer {level}</text>')
        row = [node for node in relations if layer(node) == level]
        wanted = {node: sum(points[operand].x for operand in _operands(node)) / 2 for node in row}
        for node in sorted(row, key=wanted.__getitem__):
            edge = max(wanted[node], edge + 2 * _RADIUS + 6)
            points[node] = _Point(edge, y)
            shapes.append(_relation(node, points[node]))
            edges += [_edge(points[node], points[operand], side) for side, operand in enumerate(_operands(node))]
        right = max(right, edge + _RADIUS)
    size = f'width="{right + _MARGIN:.0f}" height="{ground + 2 * _MARGIN}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="monospace" font-size="{_FONT}">'
    return "\n".join([head, '<rect width="100%" height="100%" fill="white"/>', *edges, *shapes, "</svg>\n"])


def _operands(node: Node) -> list[Node | str]:
    if isinstance(node, Value):
        return []
    if isinstance(node, Measure):
        return [node.indicator, node.time]
    return [operand.name if isinstance(operand, Value) else operand for operand in (node.left, node.right)]


def _pieces(reading: Reading) -> Iterator[tuple[str, str]]:
    """The sentence cut at its entities, each piece with its name, after the leaves that have no words."""
    used = {name for formula in reading.formulas for name in names(formula)}
    yield from ((name, name) for name in ("it", "now") if name in used)
    at = 0
    for name, (start, end) in sorted(reading.entities.items(), key=lambda entity: entity[1]):
        yield "", reading.text[at:start]
        yield name, reading.text[start:end]
        at = max(at, end)
    yield "", reading.text[at:]


def _sentence(reading: Reading, y: int, points: dict[Node | str, _Point]) -> tuple[list[str], float]:
    shapes, x = [], float(_MARGIN)
    for name, piece in _pieces(reading):
        words = plain(piece).strip()
        width = sum(_FONT if unicodedata.east_asian_width(char) in "WF" else 0.6 * _FONT for char in words)
        if name:
            points[name] = _Point(x + width / 2, y - 12)
            box = f'x="{x - 3:.0f}" y="{y - 12}" width="{width + 6:.0f}" height="24" rx="4" fill="{_COLOURS[name[0]]}"'
            shapes.append(
                f"<rect {box}/>" if name in reading.entities else f'<rect {box} stroke="#777" stroke-dasharray="2"/>'
            )
            below = f'x="{x + width / 2:.0f}" y="{y + 26}"'
            shapes.append(f'<text {below} font-size="11" fill="#777" text-anchor="middle">{name}</text>')
        if words:
            shapes.append(f'<text x="{x:.0f}" y="{y + 5}" textLength="{width:.0f}">{escape(words)}</text>')
            x += width + 10
    return shapes, x


def _relation(node: Node, at: _Point) -> str:
    label = ""
    if isinstance(node, Measure):
        label = "@" + (f".{node.member}" if node.member else "") + "′" * node.before
    elif not isinstance(node, Value):
        label = _SIGNS.get(node.operator, node.operator)
    fill = "#ffe98a" if label in COMPARISONS else "white"
    return (
        f"<g><title>{escape(write(node))}</title>"
        f'<circle cx="{at.x:.0f}" cy="{at.y:.0f}" r="{_RADIUS}" fill="{fill}" stroke="#333"/>'
        f'<text x="{at.x:.0f}" y="{at.y + 4:.0f}" font-size="{12 if len(label) > 2 else _FONT}" text-anchor="middle">'
        f"{escape(label)}</text></g>"
    )


def _edge(start: _Point, end: _Point, side: int) -> str:
    style = 'stroke="#c33" stroke-dasharray="5 3"' if side else 'stroke="#333"'
    return f'<line x1="{start.x:.0f}" y1="{start.y:.0f}" x2="{end.x:.0f}" y2="{end.y:.0f}" {style}/>'
