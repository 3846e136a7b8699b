"""What an earlier draft may be given as."""

from crossfoot.drafts.memory import Memory
from crossfoot.drafts.older_reports import OlderReport, recovered
from crossfoot.drafts.outline import Outline
from crossfoot.drafts.stored import load
from crossfoot.records.result import Result

Baseline = Result | Memory | OlderReport


def memory_of(baseline: Baseline, later: Outline) -> Memory:
    if isinstance(baseline, Result):
        return load(baseline.memory)
    return baseline if isinstance(baseline, Memory) else recovered(baseline, later)
