"""What the rules about words with no figure share: finding the words, and judging by the lines that they may mean."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crossfoot.language.vocabulary import pattern, says, topic
from crossfoot.observations.lines import Line
from crossfoot.observations.mentions import Mention
from crossfoot.observations.model import Fact, Observation
from crossfoot.observations.running_text import prose
from crossfoot.observations.subjects import Subject
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.records.document import Place
from crossfoot.rules.citing import basis_of, describe
from crossfoot.rules.material import Material

_SURE, _LIKELY = 0.9, 0.6  # by judgement: a link by words alone ranks below one that figures bear out


class Outcome(NamedTuple):
    """What one line says of the words, and the values that say it. It has no verdict where they leave it open."""

    verdict: Verdict | None
    line: Line[Observation]
    values: Sequence[Observation]


def mentions(material: Material, *forms: str) -> Iterator[tuple[Mention, re.Match[str]]]:
    """Each place where the prose asserts one of some forms of words, which `words/trends.toml` gives by language."""
    entries = (f"{material.filing.language}_{form}" for form in forms)
    for wording in (pattern(f"trends.{entry}") for entry in entries if entry in topic("trends")):
        for sentence in prose(sentence for sentence in material.sentences if wording.search(sentence.folded)):
            for words in wording.finditer(sentence.folded):
                named = words.span("name") if "name" in wording.groupindex else None
                if (mention := Mention(sentence, words.span(), named)).is_asserted:
                    yield mention, words


def subjects_of(material: Material, mention: Mention, periods: int) -> Iterator[Subject]:
    """Each thing that the words are said of, with the lines that it may be. A list must give so many periods."""
    for lines, is_sure in material.subjects.of(mention, periods):
        yield Subject([*lines, *_twin_above(material, mention, lines[0])], is_sure)


def _twin_above(material: Material, mention: Mention, line: Line[Observation]) -> list[Line[Fact]]:
    """For a row further on, the last of its name under the same headings: the words may end the comments on that."""
    sentence = mention.sentence
    if not isinstance(line.first, Fact) or line.first.place.block < sentence.block:
        return []
    above = (one for one in material.accounts.named(line.first.row.label) if one.first.place.block < sentence.block)
    return [one for one in above if set(one.first.grid.headings[:-1]) <= set(sentence.setting.headings)][-1:]


def sign_of(word: str) -> int:
    """1 for a word that says something rose or is above, and -1 for the opposite."""
    return 1 if says("trends.up", word) else -1


def judged(rule: str, subject: Place, outcomes: Sequence[Outcome], *, is_sure: bool) -> Iterator[Check]:
    """The mildest verdict, where all the lines that the words may mean are for them or all are against."""
    verdicts = [outcome.verdict for outcome in outcomes if outcome.verdict]
    if len(verdicts) < len(outcomes) or len({verdict is Verdict.AGREES for verdict in verdicts}) != 1:
        return
    verdict = max(verdicts, key=list(Verdict).index)
    _, line, values = outcomes[verdicts.index(verdict)]
    if not is_sure and verdict is Verdict.AGREES:
        return
    if not is_sure or (verdict is Verdict.CONFLICTS and says("trends.little", subject.text)):
        verdict = Verdict.DOUBTFUL
    cited = tuple(one.place for one in values)
    words = {"words": subject.text, "name": line.topic.label, "values": _listed(values)}
    message = Message("courses.borne_out" if verdict is Verdict.AGREES else "courses.not_borne_out", words)
    sureness, against = _LIKELY if verdict is Verdict.DOUBTFUL else _SURE, describe(line.topic, values[-1].period)
    basis = basis_of(subject, values)
    yield Check(rule, verdict, subject, message, cited=cited, basis=basis, sureness=sureness, against=against)


def _listed(values: Sequence[Observation]) -> str:
    """Values of one period stand side by side, and those of several follow each other."""
    return (" / " if len({one.period for one in values}) < len(values) else " → ").join(v.place.text for v in values)
