"""The shareholdings that one sentence lists in one company, against 100%.

Holdings that fall well short are a partial list. Holdings that are far over are in several companies.
"""

from collections.abc import Iterator
from decimal import Decimal

from crossfoot.language.figures import reprint
from crossfoot.language.units import Kind
from crossfoot.language.vocabulary import says
from crossfoot.observations.prose import Sentence
from crossfoot.records.checks import Basis, Check, Message, Verdict
from crossfoot.records.expression import ONE, Operand, apply, bounds, rounded_like, value
from crossfoot.records.interval import Interval
from crossfoot.rules.material import Material
from crossfoot.rules.wording.texts import prose

RULE = "shareholdings"

_MOST = Decimal("1.15")
# Nobody lists all the holders but one who has less than this.
_LEAST = Decimal("0.998")


def check_holdings(material: Material) -> Iterator[Check]:
    for sentence in prose(material):
        if len(sentence.figures) > 1 and says("parts.holder", sentence.folded):
            shares = _holdings(sentence)
            if len(shares) > 1 and not says("parts.other_holdings", sentence.folded):
                yield from _against_the_whole(shares)


def _holdings(sentence: Sentence) -> list[Operand]:
    """None unless every percentage of the sentence is one."""
    rates = [figure for figure in sentence.figures if figure.unit.kind is Kind.PERCENT]
    held = all(says("parts.holding", sentence.folded[max(0, rate.start - 20) : rate.start]) for rate in rates)
    return [sentence.operand(rate) for rate in rates] if held and all(rate.number < 100 for rate in rates) else []


def _against_the_whole(shares: list[Operand]) -> Iterator[Check]:
    added = apply("+", *shares)
    if bounds(added).meets(Interval.exactly(ONE)) or not _LEAST <= value(added) <= _MOST:
        return
    *others, last = shares
    finest = min(shares, key=lambda share: share.number.as_tuple().exponent)
    message = Message("wording.holdings", {"sum": reprint(finest.place.text, rounded_like(value(added), finest))})
    verdict = Verdict.CONFLICTS if value(added) > 1 else Verdict.DOUBTFUL
    yield Check(RULE, verdict, last.place, message, last, apply("-", ONE, *others), basis=Basis.SENTENCE)
