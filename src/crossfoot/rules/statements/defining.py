"""Which definitions a ratio may have: the filing's own, else the firm's, else the usual ones."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from crossfoot.language.definitions import Definition, items, read_definition
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import pattern, says, topic
from crossfoot.records.document import Document, Table
from crossfoot.rules.material import Material
from crossfoot.rules.statements.accounts import Accounts

_MOST_OWN = 4


@dataclass(frozen=True, slots=True)
class Way:
    definition: Definition
    is_own: bool = False  # the filing prints it
    first_on_closing: bool = False  # and says that the earliest period is on its closing balance


def find_ways(material: Material, accounts: Accounts) -> dict[str, list[Way]]:
    """By the meaning of the ratio's name."""
    usual = {name: [Way(read_definition(text)) for text in texts] for name, texts in topic("ratios")["usual"].items()}
    firms = {accounts.meaning(name): [Way(definition)] for name, definition in material.config.ratios.items()}
    own: dict[str, list[Way]] = defaultdict(list)
    for name, way in _stated(material.filing.document):
        if all(accounts.lines(item.name) for item in items(way.definition)):
            own[accounts.meaning(name)].append(way)
    return usual | firms | {meaning: list(dict.fromkeys(found))[:_MOST_OWN] for meaning, found in own.items()}


def _stated(document: Document) -> Iterator[tuple[str, Way]]:
    for block in document.blocks:
        for text in (cell.text for cell in block.cells()) if isinstance(block, Table) else [block.text]:
            folded = fold(text.string) if "=" in text.string or "＝" in text.string else ""
            for match in pattern("ratios.definition").finditer(folded):
                if "/" in match["body"]:
                    on_closing = says("ratios.first_on_closing", folded[match.end() :].partition("=")[0])
                    with suppress(ValueError):
                        yield match["name"].lstrip(").、 "), Way(read_definition(match["body"]), True, on_closing)
