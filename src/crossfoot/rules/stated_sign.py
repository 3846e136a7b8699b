"""Words that say something is positive, negative or nil, against its row: `持续为正`, `无短期借款`, "had no goodwill".

They are true when written, and stay when a new period makes them false: `报告期内，公司经营活动现金流量净额均为正`
conflicts once one year's is negative.
"""

from collections.abc import Iterator

from crossfoot.language.vocabulary import says
from crossfoot.observations.mentions import Mention
from crossfoot.observations.model import Observation
from crossfoot.records.checks import Check, Verdict
from crossfoot.rules.courses import Outcome, judged, mentions, sign_of, subjects_of
from crossfoot.rules.material import Material

RULE = "stated-sign"


def find_checks(material: Material) -> Iterator[Check]:
    for mention, words in mentions(material, "sign", "none"):
        sign = sign_of(words["way"]) if "way" in words.groupdict() else 0
        throughout = not sign or says("trends.throughout", words[0])
        if not mention.periods or not (sign or _is_an_account(material, mention)):
            continue
        for lines, is_linked in subjects_of(material, mention, len(mention.periods)):
            stated = [(line, [one for period in mention.periods if (one := line.at(period))]) for line in lines]
            outcomes = [
                Outcome(_verdict(values, sign, throughout=throughout), line, values)
                for line, values in stated
                if values and not line.topic.is_negative
            ]
            # That there is none of something is often said of one kind of it, unless it is an account of its own.
            is_sure = is_linked and (sign != 0 or lines[0].topic.is_known)
            subject = mention.sentence.place(mention.span)
            yield from judged(RULE, subject, outcomes, is_sure=is_sure and not mention.is_reason)


def _is_an_account(material: Material, mention: Mention) -> bool:
    """Whether it is the issuer that is said to have none of something, and that is the whole of some row's name."""
    opening = mention.sentence.folded[: mention.span[0]]
    return says("trends.opens_none", opening) and bool(material.accounts.named(mention.name))


def _verdict(values: list[Observation], sign: int, *, throughout: bool) -> Verdict | None:
    """Unless the words say that it holds in every period, they may be about only some of those that they name."""
    signs = [int(one.number.compare(0)) for one in values]
    if set(signs) == {sign}:
        return Verdict.AGREES
    against = [found not in (0, sign) for found in signs]
    return Verdict.CONFLICTS if (any(against) if throughout else all(against)) else None
