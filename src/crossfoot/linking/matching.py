"""Measure how well a line's labels and setting answer to a mention. No figure's value enters here."""

import math
from functools import lru_cache

from crossfoot.checks import Basis
from crossfoot.context.filing import Scope
from crossfoot.facts.model import Role
from crossfoot.language.terms import Terms
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says
from crossfoot.linking.claim import Mention
from crossfoot.linking.discourse import Passage
from crossfoot.linking.lines import Line, basis_of


def _share(terms: Terms, words: frozenset[str] | dict[str, int]) -> float:
    """Of a label with no words, nothing is unaccounted for."""
    return terms.share_in(words.keys() if isinstance(words, dict) else words) if terms.size else 1.0


@lru_cache(maxsize=4096)
def _basis(text: str) -> int:
    return basis_of(fold(text))


def match(mention: Mention, line: Line, passage: Passage) -> dict[str, float]:
    name, fact = mention.terms, line.first
    own = line.row.parts.keys() | line.column.parts.keys()
    label_contrasts = line.row.contrasts | line.column.contrasts
    all_contrasts = label_contrasts | line.parents.contrasts | line.title.contrasts
    return {
        "name in labels": name.share_in(own),
        "name in labels and parents": name.share_in(line.near),
        "name in table": name.share_in(line.wide),
        "name wholly in table": name.share_in(line.wide) == 1,
        "name size": min(name.size, 16) / 8,
        "same name": name.size > 0 and name.parts.keys() == own,
        "clause in table": _share(mention.clause, line.wide),
        "inherited": mention.inherited,
        "row in name": _share(line.row, name.parts),
        "row in clause": _share(line.row, mention.clause.parts),
        "row in sentence": _share(line.row, passage.words),
        "row in surroundings": _share(line.row, passage.surroundings),
        "column in name": _share(line.column, name.parts),
        "column in sentence": _share(line.column, passage.words),
        "column in surroundings": _share(line.column, passage.surroundings),
        "parents in sentence": _share(line.parents, passage.words),
        "parents in surroundings": _share(line.parents, passage.surroundings),
        "title in name": _share(line.title, name.parts),
        "title in surroundings": _share(line.title, passage.surroundings),
        "heading in table": _share(passage.heading, line.wide),
        "heading in labels": _share(passage.heading, line.near),
        "no row name": not line.row.size,
        "no column name": not line.column.size,
        "no parents": not line.parents.size,
        "total": fact.row.is_total,
        "contrast in name only": min(2, len(name.contrasts - all_contrasts)),
        "contrast in label only": min(2, len(label_contrasts - name.contrasts - mention.clause.contrasts)),
        "contrast in clause only": min(2, len(mention.clause.contrasts - name.contrasts - all_contrasts)),
        "gross for net": _basis(mention.text) * line.gross < 0,
        "gross or net as named": _basis(mention.text) * line.gross > 0,
        "gross or net unasked": line.gross != 0 and not _basis(mention.text),
        "gross or net unanswered": not line.gross and _basis(mention.text) != 0,
        "restated": line.restated,
        "share cell": line.role is Role.SHARE,
        "move cell": line.role in (Role.CHANGE, Role.GROWTH),
        "periods": min(len(line.facts), 4) / 4,
    } | _setting(line, passage)


def _setting(line: Line, passage: Passage) -> dict[str, float]:
    sentence, grid, scope = passage.sentence, line.grid, line.first.scope
    own, there = sentence.setting, grid.filing.settings[grid.block]
    same_file = grid.filing is sentence.filing
    distance = abs(grid.block - sentence.block) if same_file else 2000
    shared = sum(a == b for a, b in zip(own.headings, there.headings, strict=False)) if same_file else 0
    return {
        "distance": math.log1p(distance) / 4,
        "beside": distance <= 3,
        "table follows": same_file and grid.block > sentence.block,
        "same section": same_file and own.section == there.section,
        "headings apart": min(len(own.headings) - shared, 4) / 4,
        "table's headings apart": min(len(there.headings) - shared, 4) / 4,
        "in statements": grid.basis is Basis.STATEMENTS,
        "same scope": scope is passage.scope,
        "parent only in table": scope is Scope.PARENT and passage.scope is not Scope.PARENT,
        "other company in table": scope is Scope.OTHER or _names_company(grid.caption),
        "uncertain table": grid.table.uncertain,
    }


@lru_cache(maxsize=4096)
def _names_company(caption: str) -> bool:
    return says("context.company_name", fold(caption))


def likeness(features: dict[str, float]) -> float:
    """A rough order for choosing which lines to try, before the ranker weighs them."""
    named = (
        features["name in labels"] + features["name in table"] + features["row in name"] * (not features["no row name"])
    )
    placed = (
        features["row in surroundings"] + features["column in surroundings"] + features["parents in surroundings"] / 2
    )
    against = features["contrast in name only"] + features["contrast in label only"] + features["parent only in table"]
    titled = features["no row name"] * features["name in table"] + features["heading in table"] / 3
    return named + placed + titled - against / 2 - features["distance"] / 3
