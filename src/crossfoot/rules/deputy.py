"""Runs rules in a worker, while this process gets on with others."""

import gc
import pickle
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from crossfoot.config import Config
from crossfoot.records.checks import Check
from crossfoot.records.document import Document, Table
from crossfoot.rules.material import Material, gather
from crossfoot.workers import Errand, Team, give_back_memory

Rule = Callable[[Material], Iterable[Check]]

_CELLS_FOR_A_WORKER = 4000  # fewer are checked in the time that it takes to send them


class Deputy:
    """A worker that has the filing and its companions, if their tables are worth one.

    It begins at once to gather the material for itself, since it would be idle while this process does the same.
    """

    def __init__(self, documents: Sequence[Document], config: Config, model: Path | None, team: Team) -> None:
        tables = [block for block in documents[0].blocks if isinstance(block, Table)]
        cells = sum(len(row) for table in tables for row in table.rows)
        self._team = team if cells >= _CELLS_FOR_A_WORKER and team.hire(1) else None
        if self._team:
            files = pickle.dumps((documents[0], documents[1:], config), pickle.HIGHEST_PROTOCOL)
            team.delegate(partial(_gather, files, model))
            give_back_memory()

    def start(self, rules: Sequence[Rule]) -> Errand[list[list[Check]]]:
        """Returns the errand of finding the checks of each rule."""
        return self._team.delegate(partial(_run, rules)) if self._team else Errand()


# What follows runs in the worker.

_gathered: list[Material] = []


def _gather(files: bytes, model: Path | None) -> None:
    _gathered.append(replace(gather(*pickle.loads(files)), model=model))
    gc.freeze()  # it is kept to the end, so the collector need not search it


def _run(rules: Sequence[Rule]) -> list[list[Check]]:
    [material] = _gathered
    checks = [list(rule(material)) for rule in rules]
    give_back_memory()
    return checks
