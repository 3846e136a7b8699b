"""The rules of a page's `<style>` elements, and which of them apply to a tag.

Selectors of tags, classes and ids count, alone or inside one another. Those of states or attributes do not, nor do
rules for print or for some sizes of window.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_COMPOUND = re.compile(r"(?P<tag>[\w-]+|\*)?(?P<names>(?:[.#][\w-]+)*)")
_SCREEN = re.compile(r"(?:^|,)\s*(?:only )?(?:screen|all)\s*(?:,|$)", re.IGNORECASE)
# These bound the work for each tag.
_MOST_CLASSES = 30
_MOST_RULES = 40  # that end in the same name
_MOST_STEPS = 6
_LONGEST_RULE = 2000
ANCESTORS = 20

Names = frozenset[str]
"""What selectors may call a tag by: `td`, `.total`, `#sales`."""


class _Step(NamedTuple):
    names: Names
    is_child: bool  # of the step before, and not just somewhere inside it


class _Rule(NamedTuple):
    weight: tuple[int, ...]  # the heaviest has the last word
    steps: tuple[_Step, ...]
    declarations: str


def names_of(tag: str, attributes: Mapping[str, str]) -> Names:
    classes = (f".{name}" for name in attributes.get("class", "").split()[:_MOST_CLASSES])
    return frozenset(("*", tag, f"#{attributes.get('id', '')}", *classes))


class Stylesheet:
    def __init__(self) -> None:
        self._rules: dict[str, list[_Rule]] = {}  # by one of the names in the last step
        self._count = 0

    def add(self, source: str) -> None:
        import tinycss2  # few filings have a style sheet

        for outer in tinycss2.parse_stylesheet(source, skip_comments=True, skip_whitespace=True):
            is_media = outer.type == "at-rule" and outer.lower_at_keyword == "media" and outer.content
            on_screen = is_media and _SCREEN.search(tinycss2.serialize(outer.prelude))
            for rule in tinycss2.parse_rule_list(outer.content, skip_comments=True) if on_screen else [outer]:
                if rule.type == "qualified-rule":
                    flat = [token for token in rule.content if not token.type.endswith(("block", "error"))]
                    for selector in tinycss2.serialize(rule.prelude).split(","):
                        self._add_rule(_steps(selector), tinycss2.serialize(flat)[:_LONGEST_RULE])

    def _add_rule(self, steps: tuple[_Step, ...], declarations: str) -> None:
        if steps:
            self._count += 1
            kinds = [name[0] for step in steps for name in step.names if name != "*"]
            rules = self._rules.setdefault(min(steps[-1].names), [])
            rules.append(_Rule((kinds.count("#"), kinds.count("."), len(kinds), self._count), steps, declarations))
            del rules[:-_MOST_RULES]

    def declarations(self, path: Sequence[Names]) -> str:
        """Return what the rules say of the last tag of a path, whose other members are the tags around it."""
        rules = [rule for name in path[-1] for rule in self._rules.get(name, ()) if _matches(rule.steps, path)]
        return ";".join(rule.declarations for rule in sorted(rules))


def _steps(selector: str) -> tuple[_Step, ...]:
    """Return the steps of a selector, or none where it is of a kind that does not count."""
    steps, is_child = [], False
    for word in selector.replace(">", " > ").split():
        if word != ">":
            if not (compound := _COMPOUND.fullmatch(word)):
                return ()
            names = {*re.findall("[.#][^.#]+", compound["names"]), *filter(None, [(compound["tag"] or "").lower()])}
            steps.append(_Step(frozenset(names), is_child))
        is_child = word == ">"
    return tuple(steps) if len(steps) <= _MOST_STEPS else ()


def _matches(steps: Sequence[_Step], path: Sequence[Names]) -> bool:
    places = {len(path) - 1} if steps[-1].names <= path[-1] else set()
    for outer, inner in zip(steps[-2::-1], steps[::-1], strict=False):
        around = {place - 1 for place in places if place} if inner.is_child else range(max(places, default=0))
        places = {place for place in around if outer.names <= path[place]}
    return bool(places)
