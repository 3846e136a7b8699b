"""From a draft and its baseline to the edits that bring its prose up to its tables."""

from collections.abc import Sequence, Set
from dataclasses import replace
from pathlib import Path

from crossfoot.decision import settle
from crossfoot.decision.printed import Printed
from crossfoot.drafts.baseline import Baseline, memory_of
from crossfoot.drafts.by_hand import carried
from crossfoot.drafts.draft import Draft, draft_of
from crossfoot.drafts.locating import Locator
from crossfoot.drafts.memory import Memory
from crossfoot.drafts.outline import Position
from crossfoot.drafts.rolling import Roll
from crossfoot.errors import CrossfootError
from crossfoot.language.separators import Style, restyled
from crossfoot.observations.filing import Filing
from crossfoot.observations.tables import read_grids
from crossfoot.pipeline import FilePath, opened
from crossfoot.records.document import Document
from crossfoot.records.progress import Progress, silent
from crossfoot.records.result import Finding
from crossfoot.refresh.edits import Refresh
from crossfoot.refresh.proofing import proofed
from crossfoot.refresh.prose import Prose
from crossfoot.rules.registry import run_rules


def plan_refresh(
    path: FilePath,
    baseline: Baseline,
    *,
    companions: Sequence[FilePath] = (),
    config: FilePath | None = None,
    progress: Progress = silent,
    workers: int | None = None,
    spared: Set[Position] = frozenset(),
) -> Refresh:
    """Nothing is written, and the `spared` figures get no edit. Raises CrossfootError where a file cannot be read."""
    with opened(path, companions, config, None, progress, workers) as files:
        material = files.gather(files.contents[0].document)
        draft = draft_of(material, files.companions)
        memory = memory_of(baseline, draft.outline)
        draft, roll = _in_its_period(draft, material.filing, memory)
        if not roll.locator.sentences:
            raise CrossfootError(
                f"{path} has none of the baseline's sentences, so that is the report of another filing"
            )

        def check(document: Document) -> Sequence[Finding]:
            return settle(run_rules(files.gather(document), progress), material.filing.language)

        unchanged = _unchanged_cells(roll)
        sentences = list(Prose(memory, draft, roll, spared).changes())
        reviewed = spared | {now.subject for mark in memory.marks if (now := carried(mark, roll))}
        changes = proofed(
            material.filing, sentences, check, lambda p: bool(p.cell) and p.position not in unchanged, reviewed
        )
    printed, styles = Printed(files.contents), files.contents[0].styles
    edits = (
        edit._replace(
            place=printed.place(edit.place), becomes=restyled(edit.becomes, styles.get(edit.place.block, Style()))
        )
        for edit in sorted(changes.edits, key=lambda edit: edit.place.position)
    )
    notes = (
        note._replace(place=printed.place(note.place)) for note in sorted(changes.notes, key=lambda n: n.place.position)
    )
    moved = (roll.earlier.current, roll.later.current) if roll.moved else None
    return Refresh(Path(path), files.sources, tuple(edits), tuple(notes), moved)


def _in_its_period(draft: Draft, filing: Filing, memory: Memory) -> tuple[Draft, Roll]:
    """A draft whose cover is still last period's has its `本期` columns misdated, so its tables are read again."""
    roll = Roll(Locator(memory.outline, draft.outline))
    if roll.later.current == draft.calendar.current:
        return draft, roll
    grids = [*read_grids(replace(filing, calendar=roll.later)), *(grid for grid in draft.grids if grid.filing.index)]
    draft = Draft(roll.later, draft.sentences, grids)
    return draft, Roll(Locator(memory.outline, draft.outline))


def _unchanged_cells(roll: Roll) -> set[Position]:
    return {
        pair.new.position(slot)
        for pair in roll.locator.tables.values()
        for was, cell in pair.old.cells.items()
        if (slot := pair.cell(was, cell.period)) and pair.new.cells[slot].text == cell.text
    }
