"""Go through a draft's sentences. Those that tell of each year in turn are dealt with together, and the rest singly."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import pairwise

from crossfoot.drafts.draft import Draft
from crossfoot.drafts.locating import same_period
from crossfoot.drafts.memory import Memory
from crossfoot.drafts.outline import KeptSentence, Position, may_change
from crossfoot.drafts.rolling import Roll
from crossfoot.observations.prose import Sentence
from crossfoot.records.checks import Message
from crossfoot.refresh.chronicles import kept_as_last_years
from crossfoot.refresh.edits import Changes, Kind, Note, applied
from crossfoot.refresh.figures import rewrite_figures
from crossfoot.refresh.handing_down import handed_down
from crossfoot.refresh.rewriting import Rewriter, times_in
from crossfoot.refresh.turns import Part, Passage, in_turn, place_of

_MOST_YEARS = 3  # a longer run of them is a chronicle, which grows


class Prose:
    """`spared` are the figures that a reviewer called right as they stand."""

    def __init__(self, memory: Memory, draft: Draft, roll: Roll, spared: Set[Position] = frozenset()) -> None:
        self._roll, self._rewriter = roll, Rewriter(memory, draft, roll, spared)
        self._sentences = [sentence for sentence in draft.sentences if not sentence.filing.index]
        self._earlier = {new.position(0): old for old, new in roll.locator.sentences.items()}

    def changes(self) -> Iterator[Changes]:
        """Those of each sentence that the earlier draft had too. What was written since is the author's own."""
        settled: dict[Sentence, set[int]] = defaultdict(set)
        recurring, handed = set(), []
        for run in in_turn(self._sentences, self._roll.earlier) if self._roll.year_moved else ():
            if self._may_hand_down(run):
                recurring.add(run[0][0].sentence)
                handed.append(run)
            elif not self._was_rolled_by_hand(run):
                continue
            for part in (part for passage in run[1:] for part in passage):
                settled[part.sentence].update(range(*part.span))
        own = {
            sentence: self._rewriter.changes(old, sentence, settled[sentence], sentence in recurring)
            for sentence in self._sentences
            if (old := self._old(sentence)) and len(settled[sentence]) < len(sentence.text)
        }
        in_passages = {sentence for sentence in settled if settled[sentence]} | recurring
        own |= self._chronicled(own, in_passages)
        for run in handed:
            yield self._handed_down(run, [own.pop(part.sentence, Changes()) for part in run[0]])
        yield from own.values()

    def _chronicled(self, own: Mapping[Sentence, Changes], in_passages: Set[Sentence]) -> dict[Sentence, Changes]:
        """A note in place of the edits of each sentence that must stay. One that a table rewrites moves on anyway."""
        if not self._roll.year_moved:
            return {}
        edited = {sentence for sentence in own if own[sentence].edits}
        free = {sentence for sentence in edited - in_passages if not _follows_a_table(own[sentence])}
        kept = kept_as_last_years(self._sentences, edited | in_passages, free, self._roll.earlier)
        return {one: Changes([], [Note(one.place((0, len(one.text))), Message("refresh.in-turn"))]) for one in kept}

    def _old(self, sentence: Sentence) -> KeptSentence | None:
        old = self._earlier.get((0, sentence.block, (0, 0), sentence.start))
        return old if old and self._roll.periods_for(old.position(0)) else None

    def _was_rolled_by_hand(self, run: Sequence[Passage]) -> bool:
        """The author has written the new year's passage, and has kept last year's on purpose."""
        is_new = run[0][0].end == self._roll.later.last_years(1)[0].end
        return is_new and all(map(self._is_as_it_was, run[1]))

    def _may_hand_down(self, run: Sequence[Passage]) -> bool:
        """Whether the passages still stand as they did, and the newest is of the last year and will move on."""
        newest, old = run[0][0], self._old(run[0][0].sentence)
        if not old or newest.end != self._roll.earlier.last_years(1)[0].end or len(run) > _MOST_YEARS:
            return False
        if not all(self._is_as_it_was(part) for passage in run for part in passage):
            return False
        others = (part for passage in run[1:] for part in passage if part.sentence is newest.sentence)
        skipped = {at for part in others for at in range(*part.span)}
        edits = self._rewriter.changes(old, newest.sentence, skipped, recurs=True).edits
        return any(edit.kind is Kind.DATE and edit.place.offset in range(*newest.span) for edit in edits)

    def _handed_down(self, run: Sequence[Passage], newest: Sequence[Changes]) -> Changes:
        """The edits of a run stand or fall together, or a year whose words could not move down would be lost."""
        steps = [*newest, *(handed_down(older, newer, self._restated(newer)) for newer, older in pairwise(run))]
        return Changes([edit for step in steps for edit in step.edits], [note for step in steps for note in step.notes])

    def _is_as_it_was(self, part: Part) -> bool:
        old = self._old(part.sentence)
        return times_in(old.text) == times_in(part.sentence.text) if old else not may_change(part.sentence)

    def _restated(self, passage: Passage) -> str:
        """A passage's words, with its figures as the tables now give them for its own year."""
        edits = []
        for part in passage:
            if old := self._old(part.sentence):
                others = set(range(len(part.sentence.text))) - set(range(*part.span))
                line = self._rewriter.redline(old, part.sentence, same_period, others)
                rewrite_figures(line)
                edits += [edit for span, edit in line.edits.items() if span[0] not in others]
        return applied(place_of(passage).text, edits, passage[0].start)


def _follows_a_table(changes: Changes) -> bool:
    return any(edit.why.key in ("refresh.copied", "refresh.recomputed") for edit in changes.edits)
