"""`shareholdings`: the holdings that one sentence lists in one company, against 100%.

`甲持股60%，乙持股45%` conflicts. Holdings that fall well short are a partial list, and those far over are in several
companies, so neither is raised.
"""

from collections.abc import Iterator
from decimal import Decimal

from crossfoot.language.figures import reprint
from crossfoot.language.units import Kind
from crossfoot.language.vocabulary import says
from crossfoot.observations.running_text import prose
from crossfoot.records.checks import Basis, Check, Message, Verdict
from crossfoot.records.expression import ONE, Operand, apply, bounds, rounded_like, value
from crossfoot.records.interval import Interval
from crossfoot.rules.material import Material

RULE = "shareholdings"

_MOST = Decimal("1.15")
# Nobody lists all the holders but one who has less than this.
_LEAST = Decimal("0.998")


def find_checks(material: Material) -> Iterator[Check]:
    for sentence in prose(material.sentences, "parts.holder", figures=2):
        rates = [figure for figure in sentence.figures if figure.unit.kind is Kind.PERCENT]
        before = (sentence.folded[max(0, rate.start - 20) : rate.start] for rate in rates)
        held = all(says("parts.holding", words) for words in before) and all(rate.number < 100 for rate in rates)
        if held and len(rates) > 1 and not says("parts.other_holdings", sentence.folded):
            yield from _against_the_whole([sentence.operand(rate) for rate in rates])


def _against_the_whole(shares: list[Operand]) -> Iterator[Check]:
    added = apply("+", *shares)
    if bounds(added).meets(Interval.exactly(ONE)) or not _LEAST <= value(added) <= _MOST:
        return
    *others, last = shares
    finest = min(shares, key=lambda share: share.number.as_tuple().exponent)
    message = Message("wording.holdings", {"sum": reprint(finest.place.text, rounded_like(value(added), finest))})
    verdict = Verdict.CONFLICTS if value(added) > 1 else Verdict.DOUBTFUL
    yield Check(RULE, verdict, last.place, message, last, apply("-", ONE, *others), basis=Basis.SENTENCE)
