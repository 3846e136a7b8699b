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
    new, standing, mended, changed = comparison.new, comparison.standing, comparison.mended, comparison.changed
    return narrator.say("since", new=len(new), standing=len(standing), mended=len(mended), changed=len(changed))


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
