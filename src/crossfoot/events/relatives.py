"""Tells when the event that is given to a company is that of its subsidiary or its shareholder.

The answer stands, since the news often names no other company and a creditor wants to hear of it. To mark a company's
own event so would play it down, so one mention that may be its own outweighs any number of others.
"""

import re
from collections.abc import Sequence

from crossfoot.events.cues import cues_in
from crossfoot.events.status import mentions_of
from crossfoot.events.subject import Relative
from crossfoot.language.text import Span, fold
from crossfoot.language.vocabulary import says, topic

_REACH = 200  # characters up to an event's word, within which its subject is looked for
_ASIDE = re.compile(r"\([^()]*\)|(?<=★)★+")


def relative_of(event: str, text: str, name: Span, own: Sequence[Span], others: Sequence[Span]) -> Relative | None:
    """Returns whose event it is, where the company at `name` only stands for it. `own` are its other mentions."""
    kinds = [kind for kind in Relative if event not in topic("relatives")[kind]["except"]]
    folded, marks = fold(text), {**dict.fromkeys(others, "◆"), **dict.fromkeys([*own, name], "★")}

    def whose(mention: Span) -> Relative | None:
        before = _lead_in(folded, mention[1], marks)
        return next((kind for kind in kinds if says(f"relatives.{kind}", before)), None)

    first = min([*own, name])
    found = {whose(mention) if first < mention else None for mention in mentions_of(event, text, name)}
    if len(found) != 1 or None in found:
        return None
    rest = (_lead_in(folded, cue[1], marks) for cue in cues_in(event, text) if not whose(cue))
    return None if any(says("relatives.itself", before) for before in rest) else found.pop()


def _lead_in(folded: str, end: int, marks: dict[Span, str]) -> str:
    """Returns the sentence as far as `end`, with a mark for each company, and without what stands in brackets."""
    start = max(end - _REACH, *(folded.rfind(stop, 0, end) + 1 for stop in "。!?\n】"))
    signs = list(re.sub("[★◆]", " ", folded[start:end]))
    for (first, last), mark in marks.items():
        if start <= first < last <= end:
            signs[first - start : last - start] = [mark, *[""] * (last - first - 1)]
    return _ASIDE.sub("", "".join(signs))
