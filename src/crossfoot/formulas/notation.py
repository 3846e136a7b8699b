"""Formulas as text: `i1@t1/i2@t1=v1`, `up(i1@t1',i1@t1)=v2`."""

import re
from collections.abc import Callable, Iterator

from crossfoot.formulas.formula import Measure, Node, Relation, Value

COMPARISONS = ("=", ">", "<")
FUNCTIONS = ("up", "down", "cagr")
ARITHMETIC = ("+", "-", "*", "/", *FUNCTIONS)

_BINDING = {"=": 0, ">": 0, "<": 0, "+": 1, "-": 1, "*": 2, "/": 2}
_MEASURE = re.compile(r"(i\d+|it)@(t\d+|now)(?:\.([1-9]\d?))?('?)")
_PART = re.compile(rf"{_MEASURE.pattern}|v\d+|[a-z]+|\S")
_LONGEST = 200  # parts of a formula; it keeps the parser's recursion shallow


def parse(formula: str) -> Relation:
    """Raises ValueError unless the text is one comparison between two expressions."""
    parts = [match[0] for match in _PART.finditer(formula)][::-1]
    if len(parts) > _LONGEST:
        raise ValueError(f"a formula has at most {_LONGEST} parts")
    try:
        left = _expression(parts, 1)
        sign = _take(parts, *COMPARISONS)
        right = _expression(parts, 1)
    except IndexError:
        raise ValueError("the formula ends too early") from None
    if parts:
        raise ValueError(f"unexpected {parts[-1]!r}")
    return Relation(sign, left, right)


def _take(parts: list[str], *expected: str) -> str:
    part = parts.pop()
    if part not in expected:
        raise ValueError(f"expected {' or '.join(expected)} but found {part!r}")
    return part


def _expression(parts: list[str], binding: int) -> Node:
    node = _operand(parts)
    while parts and _BINDING.get(parts[-1], 0) >= binding:
        operator = parts.pop()
        node = Relation(operator, node, _expression(parts, _BINDING[operator] + 1))
    return node


def _operand(parts: list[str]) -> Node:
    part = parts.pop()
    if match := _MEASURE.fullmatch(part):
        return Measure(match[1], match[2], int(match[3]) if match[3] else None, bool(match[4]))
    if re.fullmatch(r"v\d+", part):
        return Value(part)
    if part in FUNCTIONS:
        _take(parts, "(")
        left = _expression(parts, 1)
        _take(parts, ",")
        node: Node = Relation(part, left, _expression(parts, 1))
    elif part == "(":
        node = _expression(parts, 1)
    else:
        raise ValueError(f"unexpected {part!r}")
    _take(parts, ")")
    return node


def write(node: Node, name: Callable[[str], str] = str, gap: str = "") -> str:
    """The notation of a node. `name` words each entity, and `gap` stands around the operators."""
    if isinstance(node, Value):
        return name(node.name)
    if isinstance(node, Measure):
        member = f".{node.member}" if node.member else ""
        return f"{name(node.indicator)}@{name(node.time)}{member}" + "'" * node.before
    left, right = write(node.left, name, gap), write(node.right, name, gap)
    if node.operator in FUNCTIONS:
        return f"{node.operator}({left},{gap}{right})"
    if _binding(node.left) < _binding(node):
        left = f"({left})"
    if _binding(node.right) <= _binding(node):
        right = f"({right})"
    return f"{left}{gap}{node.operator}{gap}{right}"


def _binding(node: Node) -> int:
    return _BINDING.get(node.operator, 3) if isinstance(node, Relation) else 3


def nodes(node: Node) -> Iterator[Node]:
    """A node and all below it, operands first."""
    if isinstance(node, Relation):
        yield from nodes(node.left)
        yield from nodes(node.right)
    yield node


def names(node: Node) -> Iterator[str]:
    """The entities that a node uses, `it` and `now` among them."""
    for part in nodes(node):
        if isinstance(part, Value):
            yield part.name
        elif isinstance(part, Measure):
            yield from (part.indicator, part.time)


def layer(node: Node) -> int:
    """Entities are layer 0, and a relation is one above its higher operand."""
    if isinstance(node, Relation):
        return 1 + max(layer(node.left), layer(node.right))
    return int(isinstance(node, Measure))


def renamed(formula: Relation, name: Callable[[str], str]) -> Relation:
    """The same formula over other entity names."""

    def operand(node: Node) -> Node:
        if isinstance(node, Value):
            return Value(name(node.name))
        if isinstance(node, Measure):
            return Measure(name(node.indicator), name(node.time), node.member, node.before)
        return renamed(node, name)

    return Relation(formula.operator, operand(formula.left), operand(formula.right))
