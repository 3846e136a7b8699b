"""Find the figures of the prose that state one fact, so that it is asked for and cleared once."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from rapidfuzz import fuzz

from crossfoot.language.figures import find_figures
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import pattern, says
from crossfoot.language.wording import word
from crossfoot.records.result import Finding

# Clearing one figure clears its repeats, so a wrong merge is a wrong tick. The fewer digits two figures share, the more
# of their words must be alike.
_TELLING_DIGITS = 5  # so many are hardly ever equal by chance
_SOME_DIGITS = 3  # so many need to have been read as the same thing, or the same words straight before them
_NAME = 10  # bytes of those words: three Chinese characters, or two English words
_SAME_SENTENCE = 92  # per cent alike, which any shorter figure needs
_LONG_SENTENCE = 80  # bytes. A shorter sentence, such as `注册资本：1亿元`, may be about anyone

_YEAR = re.compile(r"(?<![\d.,])(?:19|20)\d\d(?![\d%]|[.,]\d)")


@dataclass(frozen=True, slots=True)
class _Mention:
    finding: Finding
    sentence: str  # folded
    lead: str  # its words before the figure
    digits: int  # those that are significant
    years: frozenset[str]
    about: str


def same_facts(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Return the findings in groups that each state one fact, in reading order. A cell is always alone."""
    by_value: dict[Hashable, list[list[_Mention]]] = defaultdict(list)
    groups: list[list[_Mention]] = []
    for finding in sorted(findings, key=lambda finding: finding.subject.position):
        value, mention = _read(finding)
        group = next((group for group in by_value[value] if all(_repeats(mention, other) for other in group)), None)
        if group is None:
            groups.append(group := [])
            by_value[value].append(group)
        group.append(mention)
    return [[mention.finding for mention in group] for group in groups]


def _read(finding: Finding) -> tuple[Hashable, _Mention]:
    """Return what every repeat of a figure must equal, and the words by which repeats are known."""
    place, sentence = finding.subject, fold(finding.subject.context)
    figures = [] if place.cell else find_figures(place.context)
    figure = next((figure for figure in figures if figure.start <= place.offset < figure.end), None)
    value: Hashable = finding.id
    digits = 0
    if figure:
        value = figure.number * (figure.unit.scale or 1), figure.unit.kind, figure.unit.name, figure.hedge
        digits = len(figure.number.normalize().as_tuple().digits)
    about = word(finding.check.about, "en") if finding.check.about else ""
    return value, _Mention(
        finding, sentence, sentence[: place.offset], digits, frozenset(_YEAR.findall(sentence)), about
    )


def _repeats(one: _Mention, other: _Mention) -> bool:
    """Say whether two equal figures are one fact. In one sentence they are not: it gives each for a reason."""
    here, there = one.finding.subject, other.finding.subject
    if (here.block, here.context) == (there.block, there.context):
        return False
    if one.years and other.years and not one.years & other.years:
        return False
    if one.digits >= _TELLING_DIGITS:
        return True
    if one.about and other.about and one.about != other.about:
        return False
    named_alike = (one.about and other.about) or (_name(one.lead) and _name(one.lead) == _name(other.lead))
    return bool(one.digits >= _SOME_DIGITS and named_alike) or _same_sentence(one, other)


def _name(lead: str) -> bytes:
    """Return the end of the words that name a figure, or nothing where they are too few to tell."""
    words = pattern("support.linking_words").sub("", lead).encode(errors="replace")
    return words[-_NAME:] if len(words) >= _NAME else b""


def _same_sentence(one: _Mention, other: _Mention) -> bool:
    if len(one.sentence.encode(errors="replace")) < _LONG_SENTENCE or one.years != other.years:
        return False
    if says("support.unnamed_subject", one.sentence):
        return False
    alike = fuzz.ratio(one.sentence, other.sentence) >= _SAME_SENTENCE
    return alike and _numbers(one.sentence) == _numbers(other.sentence) and _numbers(one.lead) == _numbers(other.lead)


def _numbers(text: str) -> list[str]:
    return re.findall(r"\d[\d,.]*\d", text)
