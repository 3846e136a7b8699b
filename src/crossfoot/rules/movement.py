"""A rise, a fall or no change, with no figure for it, against the row that it names.

Such words outlive the figures that they were written for: `2023年末存货较上年末有所下降` conflicts where the table
beside it shows a rise. A reason (`主要系应付账款增加所致`) is held to the periods of the change that it explains.
It may mean a part of the row, or the row's effect on something else, so it is never more than a doubt.
"""

from collections.abc import Iterator
from decimal import Decimal

from crossfoot.language.periods import Period
from crossfoot.language.terms import Terms
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.lines import Line
from crossfoot.observations.mentions import Mention
from crossfoot.observations.model import Observation
from crossfoot.records.checks import Check, Verdict
from crossfoot.records.document import Table
from crossfoot.records.expression import value
from crossfoot.rules.courses import Outcome, judged, mentions, sign_of, subjects_of
from crossfoot.rules.material import Material
from crossfoot.rules.trend import steadiness

RULE = "movement"
_NOT_FLAT = Decimal("1.15"), Decimal("1.25")  # "flat" and 持平 allow less than "stable" does


def find_checks(material: Material) -> Iterator[Check]:
    for mention, words in mentions(material, "move", "move_of", "no_move"):
        if (mention.periods is not None and len(mention.periods) != 1) or _is_an_effect(mention):
            continue
        sign = sign_of(words["way"]) if "way" in words.groupdict() else 0
        subject = mention.sentence.place(words.span("way" if sign else "flat"))
        heading = material.glossary.terms(_run_in_heading(mention))
        for lines, is_sure in subjects_of(material, mention, 2):
            pairs = [(line, pair) for line in lines if _is_under(heading, line) for pair in _pairs(line, mention)]
            outcomes = [Outcome(_verdict(*pair, sign), line, pair) for line, pair in pairs]
            checks = list(judged(RULE, subject, outcomes, is_sure=is_sure and not mention.is_reason))
            if not checks and material.filing.language == "en":
                # English that names no time mostly speaks of the latest period. Chinese speaks of them all.
                now = material.filing.calendar.current.end
                latest = [one for one in outcomes if (period := one.values[1].period) and period.end == now]
                checks = list(judged(RULE, subject, latest, is_sure=False))
            # With no time named, some other row or period may well bear the words out.
            yield from (check for check in checks if mention.periods or check.verdict is not Verdict.AGREES)


def _is_an_effect(mention: Mention) -> bool:
    """Tell whether the words give what something did to a figure, which may have moved the other way all the same."""
    lead = mention.sentence.folded[slice(*mention.lead)]
    is_caused = says("mentions.effect", lead) or says("mentions.effect", mention.statement)
    return is_caused and not says("mentions.against_earlier", lead)


def _run_in_heading(mention: Mention) -> str:
    """Return the few words that open the paragraph as a heading does, such as a segment's name, or nothing."""
    sentence = mention.sentence
    paragraph = sentence.filing.document.blocks[sentence.block]
    text = "" if isinstance(paragraph, Table) else paragraph.text.string[: sentence.start + mention.span[0]]
    return found[1] if (found := pattern("mentions.run_in").match(fold(text))) else ""


def _is_under(heading: Terms, line: Line[Observation]) -> bool:
    topic = line.topic
    named = {part for terms in (topic.concept, topic.dimensions, topic.group, topic.title) for part in terms.parts}
    return not heading.size or not line.first.place.cell or heading.share_in(named) > 0


def _pairs(line: Line[Observation], mention: Mention) -> Iterator[tuple[Observation, Observation]]:
    """Each two figures that the words may compare. With no time named, they may speak of any period of the line."""
    periods: tuple[Period, ...] = mention.periods or tuple(one.period for one in line.facts if one.period)
    for later in periods:
        for before in dict.fromkeys(mention.earlier(later)):
            start, end = line.at(before), line.at(later)
            lengths = {one.period.months for one in (start, end) if one and one.period} - {0}
            if start and end and before.end < later.end and len(lengths) < 2:
                yield start, end


def _verdict(start: Observation, end: Observation, sign: int) -> Verdict | None:
    """A negative amount that "grows" may go either way, and a dash may only mean that nothing is shown."""
    before, after = value(start.operand), value(end.operand)
    if start.nil or end.nil or start.unit.is_rate != end.unit.is_rate:
        return None
    if not sign:
        return steadiness([before, after], is_rate=start.unit.is_rate, limits=_NOT_FLAT)
    ways = {int(after.compare(before)) * sign, int(abs(after).compare(abs(before))) * sign}
    return Verdict.AGREES if ways == {1} else Verdict.CONFLICTS if ways == {-1} else None
