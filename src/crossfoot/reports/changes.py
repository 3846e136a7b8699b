"""Word what changed since the earlier draft, for the reports that list it."""

from typing import NamedTuple

from crossfoot.records.result import Finding
from crossfoot.reports.narrator import Narrator, shortened
from crossfoot.reports.plain import plain
from crossfoot.review.drafts import Comparison, Earlier


class Change(NamedTuple):
    where: str
    was: str
    now: str
    remark: str
    finding: Finding | None


def summary(comparison: Comparison, narrator: Narrator) -> str:
    counts = {key: len(getattr(comparison, key)) for key in ("new", "standing", "mended", "changed")}
    unsure = narrator.say("since-unconfirmed", count=len(comparison.unconfirmed)) if comparison.unconfirmed else ""
    return narrator.say("since", **counts) + unsure


def groups(comparison: Comparison, narrator: Narrator) -> list[tuple[str, list[Change]]]:
    """Return the title and rows of each group that is about the earlier draft's findings, if it has any."""
    listers = {"unconfirmed": unconfirmed, "mended": mended, "changed": changed}
    found = [(narrator.say(f"title-{key}"), lister(comparison, narrator)) for key, lister in listers.items()]
    return [(title, rows) for title, rows in found if rows]


def unconfirmed(comparison: Comparison, narrator: Narrator) -> list[Change]:
    """Each keeps its earlier message, since it is still to be looked at."""
    return [
        _change(earlier, finding, narrator)._replace(
            remark=narrator.say("unchecked-now" if finding else "not-seen", message=plain(earlier.message))
        )
        for earlier, finding in comparison.unconfirmed
    ]


def mended(comparison: Comparison, narrator: Narrator) -> list[Change]:
    return [_change(earlier, finding, narrator) for earlier, finding in comparison.mended]


def changed(comparison: Comparison, narrator: Narrator) -> list[Change]:
    return [_change(earlier, finding, narrator) for earlier, finding in comparison.changed]


def _change(earlier: Earlier, finding: Finding | None, narrator: Narrator) -> Change:
    if finding is None:
        where = narrator.say("earlier-page", page=earlier.page) if earlier.page else shortened(earlier.context)
        return Change(where, plain(earlier.text), "", narrator.say("gone", message=plain(earlier.message)), None)
    remark = narrator.say("verdicts", was=narrator.say(earlier.verdict), now=narrator.say(finding.verdict))
    return Change(narrator.where(finding.subject), plain(earlier.text), plain(finding.subject.text), remark, finding)
