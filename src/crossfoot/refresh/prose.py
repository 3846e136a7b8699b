"""Go through a draft's sentences: which move to the new period, and what is said of their reasons."""

import re
from collections.abc import Iterator

from crossfoot.drafts.draft import Draft
from crossfoot.drafts.locating import PeriodMap, same_period
from crossfoot.drafts.memory import Memory
from crossfoot.drafts.outline import KeptSentence
from crossfoot.drafts.rolling import Roll
from crossfoot.language.text import fold
from crossfoot.language.times import find_times, has_year
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.prose import Sentence
from crossfoot.records.checks import Message
from crossfoot.refresh.amounts import Amounts
from crossfoot.refresh.dates import Dated, Dates
from crossfoot.refresh.edits import Changes, Note
from crossfoot.refresh.sentence import Rewrite


class Prose:
    def __init__(self, memory: Memory, draft: Draft, roll: Roll) -> None:
        self._roll, self._dates = roll, Dates(roll)
        self._amounts = Amounts(memory, draft, roll, self._periods_of)
        self._sentences = [sentence for sentence in draft.sentences if not sentence.filing.index]

    def changes(self) -> Iterator[Changes]:
        """Those of each sentence that the earlier draft had too. What was written since is the author's own."""
        earlier = {new.position(0): old for old, new in self._roll.locator.sentences.items()}
        for sentence, following in zip(self._sentences, [*self._sentences[1:], None], strict=False):
            if old := earlier.get((0, sentence.block, (0, 0), sentence.start)):
                yield self._of_sentence(old, sentence, following)

    def _of_sentence(self, old: KeptSentence, sentence: Sentence, following: Sentence | None) -> Changes:
        if self._roll.periods_for(old.position(0)) is None:
            return Changes()
        periods = self._periods_of(old)
        is_pending = periods is not same_period and _times(old.text) == _times(sentence.text)
        dates = self._dates.reported(sentence.text) if is_pending else []
        if not sentence.figures and not _reports(sentence, dates):
            return Changes()
        if not sentence.figures and (count := _count_in(sentence)):
            return Changes(
                [], [Note(sentence.place(count.span()), Message("refresh.never-tied", {"figures": count[0]}))]
            )
        rewrite = Rewrite(old, sentence, self._roll, self._amounts, periods, dates)
        changes = rewrite.changes(self._dates)
        if rewrite.has_turned or (rewrite.has_rolled and changes.edits):
            changes.notes += _on_reasons(sentence, following, rewrite.has_turned)
        return changes

    def _periods_of(self, old: KeptSentence) -> PeriodMap:
        """A sentence moves with the tables if it, or its paragraph, is dated by a reported period or not at all."""
        roll = self._roll
        if not roll.moved or old not in roll.locator.sentences:
            return same_period
        if _times(old.text) != _times(roll.locator.sentences[old].text):
            return roll.periods_for(old.position(0)) or same_period
        dating = next((each for each in (old, *roll.locator.earlier.before(old)) if find_times(each.text)), None)
        tied = any(self._amounts.ties(old.position(figure.start)) for figure in old.figures)
        if dating is None:
            return roll.counterpart if tied else same_period
        dates = self._dates.reported(dating.text)
        if not dates and any(map(has_year, _times(dating.text))):
            return same_period
        # A series of periods is a report, whatever its verbs.
        is_event = says("drafts.event", fold(old.text)) and sum(len(dated.periods) for dated in dates) < 2
        return same_period if is_event and dates else roll.counterpart


def _times(text: str) -> list[str]:
    return ["".join(text[start:end].split()) for start, end in find_times(text)]


def _reports(sentence: Sentence, dates: list[Dated]) -> bool:
    """Whether a sentence with no figure is dated as a report is. A lone year may as well be history."""
    if says("drafts.interim_too", sentence.folded):
        return True
    several = sum(len(dated.periods) for dated in dates) > 1
    return several or (bool(dates) and says("drafts.reporting_date", sentence.folded))


def _count_in(sentence: Sentence) -> re.Match[str] | None:
    """A number that is neither a figure, a date nor a reference: `we had 25 plants`."""
    text = pattern("drafts.reference").sub(lambda words: " " * len(words[0]), sentence.folded)
    for start, end in find_times(sentence.text):
        text = text[:start] + " " * (end - start) + text[end:]
    return re.search(r"(?<![a-z\d-])\d[\d,]*(?<!,)(?![a-z])", text)


def _on_reasons(sentence: Sentence, following: Sentence | None, has_turned: bool) -> list[Note]:
    message = Message("refresh.reason-turned" if has_turned else "refresh.reason-rolled")
    if reason := pattern("drafts.reason").search(sentence.folded):
        return [Note(sentence.place((reason.start(), len(sentence.text))), message)]
    if following and says("drafts.explains", following.folded):
        return [Note(following.place((0, len(following.text))), message)]
    if not sentence.figures and (move := pattern("drafts.trend").search(sentence.folded)):
        return [Note(sentence.place(move.span()), Message("refresh.unconfirmed-move"))]
    return []
