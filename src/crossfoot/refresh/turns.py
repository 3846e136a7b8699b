"""Find the passages in which a filing tells of one thing for each year in turn, often each with its own reasons."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, takewhile

from crossfoot.drafts.words import FIGURE, blanked, periods_named, times_with_years, tokens
from crossfoot.language.periods import Calendar
from crossfoot.language.text import Span, is_chinese
from crossfoot.language.times import find_times
from crossfoot.language.vocabulary import pattern, says, source
from crossfoot.observations.prose import Sentence
from crossfoot.records.document import Place
from crossfoot.refresh import series

_NEAR = 4  # blocks between one year's paragraph and the next's
_CUT = re.compile(r"; ?|,(?=(?:截[至止])? ?\d{4} ?年)")
_NOT_THE_SUBJECT = re.compile("|".join(map(source, ("links.rise", "links.fall", "drafts.not_the_subject"))))


@dataclass(frozen=True, eq=False)
class Part:
    """A sentence, or so much of a Chinese one as stands between two semicolons."""

    sentence: Sentence
    span: Span
    calendar: Calendar

    @property
    def start(self) -> int:
        """In its block."""
        return self.sentence.start + self.span[0]

    @property
    def text(self) -> str:
        return self.sentence.text[slice(*self.span)]

    @property
    def folded(self) -> str:
        return self.sentence.folded[slice(*self.span)]

    @cached_property
    def _times(self) -> list[Span]:
        return times_with_years(self.text)

    @cached_property
    def ends(self) -> list[int]:
        """The ends of the periods that it names."""
        return [period.end for period in periods_named(self.text, self.calendar)]

    @cached_property
    def end(self) -> int | None:
        """The end of the one year that it gives a figure for. A list of years has none."""
        has_figure = any(self.span[0] <= figure.start < self.span[1] for figure in self.sentence.figures)
        is_listed = len(self.ends) > len(self._times) or series.runs(self.text, self._times)
        if not has_figure or is_listed or not self.ends or max(self.ends) - min(self.ends) not in (0, 12):
            return None
        return max(self.ends) if max(self.ends) % 12 + 1 == self.calendar.year_end else None

    @property
    def lead(self) -> int:
        """The length of the number, bullet or linking word that belongs to its place in the text."""
        found = pattern("drafts.lead").match(self.folded)
        return found.end() if found else 0

    @cached_property
    def subject(self) -> str:
        """The words before its first figure, less those that may differ from one year's telling to the next."""
        start = self.lead
        first = next(
            (token.span[0] for token in tokens(self.text) if token.word == FIGURE and token.span[0] >= start), 0
        )
        words = blanked(self.folded, find_times(self.text))[start:first]
        words = pattern("drafts.consisting").split(words)[0]
        return re.sub(r"\W", "", _NOT_THE_SUBJECT.sub("", words))


Passage = Sequence[Part]


def place_of(passage: Passage, span: Span | None = None) -> Place:
    """Of the whole passage, or of a span that counts from its start."""
    start, end, sentence = passage[0].start, passage[-1].start + len(passage[-1].text), passage[0].sentence
    first, last = span or (0, end - start)
    return sentence.filing.prose_place(sentence.block, (start, end), (start + first, start + last))


def in_turn(sentences: Sequence[Sentence], calendar: Calendar) -> list[list[Passage]]:
    """Each run of passages, the newest first. They are paragraphs, or else parts of one paragraph."""
    paragraphs = [
        [part for sentence in own for part in _parts(sentence, calendar)]
        for _, own in groupby(sentences, lambda sentence: sentence.block)
    ]
    whole = [_whole([paragraphs[at] for at in run]) for run in _runs([parts[0] for parts in paragraphs])]
    older = {passage[0] for run in whole for passage in run[1:]}
    within = (_within(parts, run) for parts in paragraphs if parts[0] not in older for run in _runs(parts))
    newest = {run[0][0] for run in whole}
    return [*whole, *(run for run in within if not any(passage[0] in newest for passage in run[1:]))]


def _parts(sentence: Sentence, calendar: Calendar) -> Iterator[Part]:
    start, folded = 0, sentence.folded
    for cut in _CUT.finditer(folded) if is_chinese(folded) else ():
        if cut.end() < len(folded) and (cut[0] != "," or says("drafts.reason", folded[start : cut.start()])):
            yield Part(sentence, (start, cut.end()), calendar)
            start = cut.end()
    yield Part(sentence, (start, len(folded)), calendar)


def _runs(parts: Sequence[Part]) -> Iterator[list[int]]:
    """The indexes of the parts that say one thing of years in a row, where there is no doubt which follows which."""
    links = [
        (newer, older)
        for newer, part in enumerate(parts)
        for older in (range(max(0, newer - _NEAR), min(len(parts), newer + _NEAR + 1)) if part.end else ())
        if _follows(part, parts[older], abs(newer - older) == 1)
    ]
    nearest = [
        link
        for link in links
        if not any(_is_rival(other, link) for other in links if other != link and _distance(other) <= _distance(link))
    ]
    before = dict(nearest)
    for newest in sorted(before.keys() - before.values()):
        run = [newest]
        while run[-1] in before:
            run.append(before[run[-1]])
        yield run


def _distance(link: tuple[int, int]) -> int:
    return abs(link[0] - link[1])


def _is_rival(first: tuple[int, int], second: tuple[int, int]) -> bool:
    return first[0] == second[0] or first[1] == second[1]


def _follows(newer: Part, older: Part, is_next: bool) -> bool:
    if (
        not older.end
        or newer.end != older.end + 12
        or newer.sentence.setting.headings != older.sentence.setting.headings
    ):
        return False
    if newer.subject:
        return newer.subject == older.subject
    # `2024年末较2023年末增加…` goes on about the same thing as the part before it.
    is_after = newer.sentence.block == older.sentence.block and older.start < newer.start
    return is_next and is_after and all(says("drafts.comparing", part.folded) for part in (newer, older))


def _of_one_year(parts: Sequence[Part]) -> Passage:
    """The first part, and those after it until one turns to a later time."""

    def goes_on(part: Part) -> bool:
        return max(part.ends, default=0) <= max(parts[0].ends) and not says("drafts.looking_ahead", part.folded)

    return [parts[0], *takewhile(goes_on, parts[1:])]


def _whole(paragraphs: Sequence[Sequence[Part]]) -> list[Passage]:
    """Each year has its paragraph, unless an older one goes on with words that may be of any year."""
    passages = list(map(_of_one_year, paragraphs))
    is_general = any(rest and not any(map(_is_of_its_year, rest)) for _, *rest in passages[1:])
    return list(map(_with_reasons, passages)) if is_general else passages


def _is_of_its_year(part: Part) -> bool:
    return bool(part.ends or part.sentence.figures) or says("drafts.explains", part.folded)


def _within(parts: Sequence[Part], run: Sequence[int]) -> list[Passage]:
    """The undated words after a year's figure are that year's. Those after the last may sum up, unless they explain."""
    passages = {at: [parts[at], *takewhile(lambda part: not part.ends, _of_one_year(parts[at:])[1:])] for at in run}
    if not all(len(passage) > len(_with_reasons(passage)) for passage in passages.values()):
        passages[max(run)] = list(_with_reasons(passages[max(run)]))
    return list(passages.values())


def _with_reasons(passage: Passage) -> Passage:
    return [passage[0], *takewhile(lambda part: says("drafts.explains", part.folded), passage[1:])]
