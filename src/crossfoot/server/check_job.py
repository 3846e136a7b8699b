"""Check one draft and save the result beside it. This runs in a worker, so that a bad file cannot stop the server."""

import os
import re
from typing import NamedTuple

from crossfoot.errors import CrossfootError
from crossfoot.records.progress import Progress
from crossfoot.server import checked
from crossfoot.server.sightings import Sightings
from crossfoot.server.store import Draft


class Step(NamedTuple):
    name: str
    done: int
    total: int


class Ended(NamedTuple):
    error: str = ""
    counts: dict[str, int] | None = None


def run_check(draft: Draft, before: Draft | None, progress: Progress) -> Ended:
    """Return the draft's counts, or why it could not be checked. The ties of the draft `before` are checked again."""
    try:
        from crossfoot import pipeline

        filing, *companions = draft.documents
        earlier = checked.load(before, Sightings) if before else None
        baseline = earlier.remembered if earlier else None
        result = pipeline.check(
            filing, companions=companions, baseline=baseline, config=draft.config, progress=progress
        )
        progress("preparing", 0, 1)
        return Ended(counts=checked.save(draft, result).counts)
    except CrossfootError as fault:
        folders = re.escape(f"{draft.folder}{os.sep}") + rf"(\d+{re.escape(os.sep)})?"
        return Ended(re.sub(folders, "", str(fault)))  # the user knows a file by its name alone
    except Exception as fault:
        return Ended(f"internal error: {fault!r}")
