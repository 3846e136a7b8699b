"""One sentence of the draft while it is being marked up."""

from collections.abc import Set

from crossfoot.drafts.locating import PeriodMap
from crossfoot.drafts.memory import Formula
from crossfoot.drafts.outline import Position
from crossfoot.drafts.sureness import significant_digits
from crossfoot.language.text import Span
from crossfoot.observations.prose import Sentence
from crossfoot.records.checks import Message
from crossfoot.refresh.amounts import Amount, Amounts, Outcome
from crossfoot.refresh.edits import Edit, Kind, Note

_SHORT = 3  # digits


class Redline:
    """`earlier` gives each figure's position in the earlier draft, and `periods` those that it is to be about now.

    The words at the `skipped` offsets are left out of account.
    """

    def __init__(
        self, sentence: Sentence, earlier: dict[Span, Position], periods: PeriodMap, amounts: Amounts, skipped: Set[int]
    ) -> None:
        self._was = {span: amounts.printed(at) for span, at in earlier.items()}
        self.sentence, self.earlier, self.periods, self.skipped = sentence, earlier, periods, skipped
        self.outcomes: dict[Span, Outcome] = {span: amounts.outcome(at, periods) for span, at in earlier.items()}
        self._doubt_repeats()
        self.figures = {(figure.start, figure.end): figure for figure in sentence.figures}
        self.edits: dict[Span, Edit] = {}
        self.notes: list[Note] = []
        self.has_turned = False  # some change of the sentence now goes the other way

    def _doubt_repeats(self) -> None:
        """A sentence seldom gives one fact twice. Of two short figures with the same cells, one is equal by chance."""
        surest: dict[Formula, Span] = {}
        for span, amount in sorted(self.tied.items(), key=lambda item: -item[1].found.tie.sureness):
            tie = amount.found.tie
            is_short = significant_digits(tie.stated.number) <= _SHORT
            if surest.setdefault(tie.formula, span) != span and is_short and amount.number != tie.stated.number:
                self.outcomes[span] = amount.left("unsure")

    @property
    def tied(self) -> dict[Span, Amount]:
        return {span: outcome for span, outcome in self.outcomes.items() if isinstance(outcome, Amount)}

    def printed(self, span: Span) -> str:
        return self.sentence.text[slice(*span)]

    def is_as_it_was(self, span: Span) -> bool:
        """Whether a figure is still the earlier draft's."""
        return self._was.get(span) == self.printed(span)

    def text(self, span: Span) -> str:
        """The words of a span as they are to be."""
        return self.edits[span].becomes if span in self.edits else self.printed(span)

    def edit(self, span: Span, becomes: str, kind: Kind, why: Message) -> None:
        """An edit takes the place of any that lie within it."""
        if becomes != self.printed(span):
            self.edits = {at: edit for at, edit in self.edits.items() if not span[0] <= at[0] < span[1]}
            self.edits[span] = Edit(self.sentence.place(span), becomes, kind, why)

    def note(self, span: Span, message: Message) -> None:
        self.notes.append(Note(self.sentence.place(span), message))
