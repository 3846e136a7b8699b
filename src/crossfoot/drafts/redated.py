"""Figures that nothing confirms, and that stayed as they were while the date of their sentence moved on."""

from collections.abc import Iterator

from crossfoot.drafts.draft import Draft
from crossfoot.drafts.locating import same_period
from crossfoot.drafts.outline import KeptSentence
from crossfoot.drafts.rolling import Roll
from crossfoot.drafts.sureness import significant_digits
from crossfoot.drafts.words import periods_named, times_with_years
from crossfoot.records.checks import Check, Message, Verdict

_FEWEST_DIGITS = 3  # a shorter figure is often a limit, a rate or a round amount that does not change


def left_under_new_dates(draft: Draft, roll: Roll, rule: str) -> Iterator[Check]:
    """Each is a doubt, since a balance may really be what it was."""
    for old, new in roll.locator.sentences.items() if roll.moved else ():
        if old.document or not _was_redated(old, new, roll):
            continue
        spans = roll.locator.spans(old)
        period = max(periods_named(new.text, roll.later), default=roll.later.current)
        for figure in old.figures:
            now = draft.figures.get(new.position(spans[figure.start][0])) if figure.start in spans else None
            is_telling = significant_digits(figure.number.normalize()) >= _FEWEST_DIGITS
            if now and is_telling and now.place.text == old.text[figure.start : figure.end]:
                message = Message("drafts.redated", {"printed": now.place.text, "period": period.message})
                yield Check(rule, Verdict.DOUBTFUL, now.place, message, now)


def _was_redated(old: KeptSentence, new: KeptSentence, roll: Roll) -> bool:
    is_dated = bool(times_with_years(old.text))
    is_edited = old.text != new.text and len(old.figures) == len(new.figures)
    return is_dated and is_edited and roll.periods_for(old.position(0)) not in (None, same_period)
