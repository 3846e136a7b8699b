"""`reference`: a reference with no target, and a caption number used twice.

After a section is moved or cut, `see Note 12`, `图表6-46` or `详见本募集说明书“…”` may point at nothing.
A heading may have escaped the reader, and a chart's caption may be part of its picture, so these are doubts, and are
raised only in a filing where nearly all references of their kind have a target.
"""

import re
from collections.abc import Iterator

from crossfoot.language.indicators import bare_label
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.prose import Sentence
from crossfoot.records.checks import Check
from crossfoot.records.document import Place, Table
from crossfoot.rules.material import Material
from crossfoot.rules.reporting import fault

RULE = "reference"
_LONGEST_TITLE = 100
_LONGEST_HEADING = 40
_LEAST_TARGETS = 3
_MOST_FAULTS = 3  # of one kind. More show that the filing was misread, or numbers its chapters apart
_NUMBERED = re.compile(r"(?:note )?\(?(\d{1,2})\)?[ .:-]")
_NOT_A_WORD = re.compile(r"\W+")

_Reference = tuple[str, Place]  # its target, and where it stands


def find_checks(material: Material) -> Iterator[Check]:
    sentences, blocks = material.sentences, material.filing.document.blocks
    firsts = (block.rows[0][0] if isinstance(block, Table) else block for block in blocks)
    titles = [fold(first.text.string[:_LONGEST_TITLE]) for first in firsts]
    numbered = [found for sentence in sentences for found in _found(sentence, "caption_number")]
    captions = [(to, place) for to, place in numbered if not place.start and len(place.context) < _LONGEST_TITLE]
    matches = filter(None, map(pattern("misprints.caption_number").match, titles))
    opening = {match[0].replace(" ", "") for match in matches}
    yield from _dangling([(to, place) for to, place in numbered if place.start], opening)
    yield from _repeated(captions)
    notes = {match[1] for title in titles if (match := _NUMBERED.match(title))}
    # A gap in the numbers of the notes is a heading that was not read.
    notes |= {str(int(note) + 1) for note in notes if str(int(note) + 2) in notes}
    own = (one for one in sentences if "note " in one.folded and not says("misprints.other_report", one.folded))
    yield from _dangling([found for one in own for found in _found(one, "note_number", "number")], notes)
    yield from _sections(sentences, titles)


def _found(sentence: Sentence, key: str, group: str | int = 0) -> Iterator[_Reference]:
    for match in pattern(f"misprints.{key}").finditer(sentence.folded):
        yield match[group].replace(" ", ""), sentence.place(match.span())


def _dangling(references: list[_Reference], targets: set[str]) -> Iterator[Check]:
    missing = {target: place for target, place in reversed(references) if target not in targets}
    if len(targets) >= _LEAST_TARGETS and len(missing) <= _MOST_FAULTS:
        yield from (fault(RULE, "no_target", place, is_sure=False) for place in missing.values())


def _repeated(captions: list[_Reference]) -> Iterator[Check]:
    """Yield the numbers that two unlike captions share. A table that goes on repeats its whole caption."""
    first: dict[str, Place] = {}
    twice = []
    for number, place in captions:
        earlier = first.setdefault(number, place)
        shorter, longer = sorted((_NOT_A_WORD.sub("", found.context) for found in (earlier, place)), key=len)
        if shorter not in longer and not says("footing.continued", fold(place.context)):
            twice.append(fault(RULE, "number_twice", place, earlier, is_sure=False))
    yield from twice if len(twice) <= _MOST_FAULTS else ()


def _sections(sentences: list[Sentence], titles: list[str]) -> Iterator[Check]:
    cited = []
    for sentence in sentences:
        for match in pattern("misprints.see_section").finditer(sentence.folded):
            last = pattern("misprints.section_break").split(match["title"])[-1]
            words = _title_words(bare_label(pattern("misprints.section_numbers").sub("", last)))
            cited.append((words, sentence.place(match.span("title"))))
    # A heading may have run into its first paragraph.
    openings = "\n".join(_title_words(title.partition('"')[0][:_LONGEST_HEADING]) for title in titles if cited)
    yield from _dangling(cited, {target for target, _ in cited if target in openings})


def _title_words(title: str) -> str:
    return pattern("misprints.and").sub("", _NOT_A_WORD.sub("", title))
