"""How headings nest: numbered ones by their sequence, the others by size and emphasis."""

from collections import defaultdict
from typing import NamedTuple

DECIMAL = 100  # the kinds of `1.1`, `1.1.1` and so on follow this one
_DIVISIONS = 2  # parts, chapters and items nest the same way wherever they stand
_DEEPEST = 12


class Title(NamedTuple):
    position: int  # among the blocks
    page: int
    kind: int | None  # of numbering, outermost first
    number: int
    size: int
    emphasis: int

    @property
    def look(self) -> tuple[int, int]:
        return self.size, self.emphasis


def nest(titles: list[Title]) -> dict[int, int]:
    """The level of each title, by its position."""
    pages: defaultdict[int, set[int]] = defaultdict(set)
    for title in titles:
        pages[title.size].add(title.page)
    levels: dict[int, int] = {}
    path: list[Title] = []
    for title in titles:
        # A size used on a page or two is a cover's or a chart's, and heads nothing beyond its page.
        passing = (t.kind is None and len(pages[t.size]) < 3 and t.page < title.page for t in path)
        path = path[: next((depth for depth, ends in enumerate(passing) if ends), _DEEPEST)]
        depth = _unnumbered_depth(path, title) if title.kind is None else _numbered_depth(path, title, title.kind)
        path = [*path[:depth], title]
        levels[title.position] = len(path)
    return levels


def _unnumbered_depth(path: list[Title], title: Title) -> int:
    """How many of the open headings stay open. Only a larger type ends a numbered section."""
    depth = len(path)
    while depth:
        outer = path[depth - 1]
        if outer.kind is None:
            same_title = outer.position == title.position - 1 and outer.look == title.look
            if same_title or title.look < outer.look:
                break
        elif outer.kind < _DIVISIONS or title.size <= outer.size + 1:
            break
        depth -= 1
    return depth


def _numbered_depth(path: list[Title], title: Title, kind: int) -> int:
    alike = [depth for depth, outer in enumerate(path) if outer.kind == kind]
    for before in (title.number - 1, title.number) if title.number > 1 else ():
        if siblings := [depth for depth in alike if path[depth].number == before]:
            return siblings[-1]
    last = path[-1] if path else None
    # A list that starts afresh just under a heading of another kind is inside it, whatever its kind.
    opens = last and last.kind not in (None, kind) and title.position - last.position < 4 and title.size <= last.size
    if title.number == 1 and opens and kind > _DIVISIONS:
        return len(path)
    if alike:
        return alike[-1]
    return next((depth for depth in range(len(path)) if _ends(title, kind, path[depth:])), len(path))


def _ends(title: Title, kind: int, path: list[Title]) -> bool:
    outer = path[0]
    if outer.kind is None:
        return kind < _DIVISIONS or (all(inner.kind is None for inner in path) and title.look > outer.look)
    return kind < outer.kind and ((kind < DECIMAL) == (outer.kind < DECIMAL) or kind <= _DIVISIONS)
