"""A sentence against its own figures: `rose 20% from 100 to 125`.

A change, a growth rate or a share that no table bears on is recomputed from the levels that its sentence states, or
that the sentences just before it do. A level is never ticked this way, because nothing but itself vouches for it.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby

from crossfoot.language.figures import Figure, reprint
from crossfoot.language.periods import Period
from crossfoot.language.units import Kind, Unit
from crossfoot.language.vocabulary import says
from crossfoot.linking.claim import Amount, Claim, Combined, Quantity
from crossfoot.linking.recomputing import Method, Sum, directed, fit_of, is_bound
from crossfoot.linking.statements import Statement
from crossfoot.observations.lists import lead_in
from crossfoot.observations.prose import Sentence
from crossfoot.observations.running_text import prose
from crossfoot.observations.spelled import compounded, spelled_changes, years_named
from crossfoot.records.checks import Basis, Blanks, Check, Message, Verdict
from crossfoot.records.expression import ONE, Expression, Operand, apply, growth, operands, rounded_like, value
from crossfoot.records.fit import Fit, fit
from crossfoot.records.slips import Slip, digits_kept, find_slip, significant_digits
from crossfoot.rules.material import Material
from crossfoot.rules.review import reviewed

RULE = "claim-sentence"
_MOST_BLOCKS_BACK = 1


@dataclass(frozen=True, slots=True)
class _Level:
    name: tuple[str, ...]
    period: Period
    expression: Expression
    unit: Unit
    block: int


def check_own_figures(material: Material) -> Iterator[Check]:
    """Where the tables have spoken for a figure, or against one of its operands, they have the last word."""
    verdicts = {p: found.verdict for p, found in reviewed(material).items() if found.verdict is not Verdict.UNCHECKED}
    checks = {check.subject: check for check in (*_checks(material.statements), *_spelled_out(material))}
    for check in checks.values():
        is_open = check.subject not in verdicts or (verdicts[check.subject], check.verdict) == (
            Verdict.DOUBTFUL,
            Verdict.CONFLICTS,
        )
        if is_open and all(verdicts.get(place) is not Verdict.CONFLICTS for place in check.evidence):
            yield check


def _spelled_out(material: Material) -> Iterator[Check]:
    for sentence in prose(material.sentences):
        for figure, expression, levels in spelled_changes(sentence):
            stated = sentence.operand(figure)
            with suppress(ArithmeticError):
                found = fit(stated, expression)
                if found.holds or _may_be_raised(sentence, found, (figure, *levels)):
                    slip = None if found.holds else find_slip(stated, expression)
                    yield _reported(stated, expression, found, found.verdict, slip, alone=True)


def _may_be_raised(sentence: Sentence, found: Fit, figures: tuple[Figure, ...]) -> bool:
    """Round or hedged figures may be rounder than they look, and a move may be on a footing of its own."""
    loose = any(one.hedge or (one.number % 100 == 0 and not one.unit.is_rate) for one in figures)
    slight = found is Fit.OFF_BY_ONE and significant_digits(figures[0].number) < 3
    words = sentence.folded[min(one.start for one in figures) : max(one.end for one in figures)]
    return not (loose or slight or says("links.excluding", words) or says("changes.mean", words))


def _checks(statements: Iterable[Statement]) -> Iterator[Check]:
    stated: list[_Level] = []
    for sentence, group in groupby(statements, lambda statement: statement.passage.sentence):
        claims = [claim for statement in group for claim in statement.claims if claim.timings]
        own = [level for claim in claims if (level := _level(claim))]
        stated = [level for level in stated if sentence.block - level.block <= _MOST_BLOCKS_BACK][-40:]
        for claim in claims:
            implied = [level for other in claims if other is not claim and (level := _implied(other, own))]
            with suppress(ArithmeticError):
                if check := _check(claim, own, implied, stated):
                    yield check
        stated += own


def _level(claim: Claim) -> _Level | None:
    if claim.earlier or not isinstance(claim.quantity, Amount) or is_bound(claim) or claim.figure.hedge:
        return None
    period = claim.timings[0].periods[0]
    return _Level(claim.quantity.mention.terms.key, period, claim.stated, claim.figure.unit, claim.sentence.block)


def _find(amount: Quantity | None, claim: Claim, levels: list[_Level]) -> _Level | None:
    """Two different levels for one indicator and period show that the sentence was misread."""
    period = claim.timings[0].periods[amount.slot] if isinstance(amount, Amount) else None
    if not isinstance(amount, Amount) or not period:
        return None
    found = [level for level in levels if level.name == amount.mention.terms.key and level.period.matches(period)]
    return found[0] if len({value(level.expression) for level in found}) == 1 else None


def _implied(claim: Claim, levels: list[_Level]) -> _Level | None:
    """`rose $5 to $25` gives the earlier level too."""
    later = _find(claim.quantity, claim, levels)
    if (
        not later
        or not isinstance(claim.earlier, Amount)
        or not claim.sign
        or claim.figure.unit.is_rate
        or claim.figure.hedge
    ):
        return None
    period = claim.timings[0].periods[claim.earlier.slot]
    if not period or not _alike(later.unit, claim.figure.unit) or claim.figure.number < 0:
        return None
    return _Level(
        later.name,
        period,
        apply("-" if claim.sign > 0 else "+", later.expression, claim.stated),
        later.unit,
        later.block,
    )


def _alike(a: Unit, b: Unit) -> bool:
    return (a.is_rate and b.is_rate) or (a.kind is b.kind and (a.name == b.name or not a.name or not b.name))


def _sums(claim: Claim, sources: list[list[_Level]]) -> Iterator[Expression]:
    top = claim.quantity
    sides = (
        (claim.earlier, top) if claim.earlier else (top.left, top.right) if isinstance(top, Combined) else (None, None)
    )
    first, second = (next(filter(None, (_find(side, claim, levels) for levels in sources)), None) for side in sides)
    if not first or not second or first is second or not _alike(first.unit, second.unit):
        return
    a, b, unit = first.expression, second.expression, claim.figure.unit
    if claim.earlier:
        if _alike(unit, first.unit):
            yield directed(claim, apply("-", b, a))
        if unit.kind is Kind.PERCENT and value(a) > 0:
            yield directed(claim, growth(a, b))
    elif isinstance(top, Combined) and top.operator == "/" and (unit.is_rate or unit.kind is Kind.MULTIPLE):
        yield apply("/", a, b)
    elif isinstance(top, Combined) and top.operator == "+" and _alike(unit, first.unit):
        yield apply("+", a, b)
    elif isinstance(top, Combined) and top.operator == "cagr" and first.period.end < second.period.end:
        years = (second.period.end - first.period.end) * ONE / 12
        if years_named(claim.sentence, claim.figure) in (None, years):
            yield compounded(a, b, years)


def _check(claim: Claim, own: list[_Level], implied: list[_Level], earlier: list[_Level]) -> Check | None:
    fits = [
        (fit_of(claim, Sum(claim.stated, found, Method.OTHER)), found)
        for found in _sums(claim, [own, implied, earlier])
    ]
    if not fits or is_bound(claim):
        return None
    best, expression = min(
        fits, key=lambda pair: (pair[0], abs(value(pair[1]) - claim.stated.number * claim.stated.scale))
    )
    alone = all(operand.place.context == claim.sentence.text for operand in operands(expression))
    slip = None if best.holds else find_slip(claim.stated, expression)
    if slip is Slip.SIGN and claim.earlier:
        slip = Slip.DIRECTION
    verdict = _verdict(claim, best, slip, expression, alone)
    return _reported(claim.stated, expression, best, verdict, slip, alone) if verdict else None


def _reported(
    stated: Operand, expression: Expression, best: Fit, verdict: Verdict, slip: Slip | None, alone: bool
) -> Check:
    printed = stated.place.text
    expected = reprint(printed, rounded_like(value(expression), stated))
    values: Blanks = {"what": Message("claims.own_figures"), "printed": printed, "expected": expected}
    return Check(
        RULE,
        verdict,
        stated.place,
        Message("claims.agrees" if best.holds else "claims.differs", values),
        stated,
        expression,
        expected=None if best.holds or slip is Slip.DIRECTION else expected,
        slip=slip.message if slip else None,
        basis=Basis.SENTENCE if alone else Basis.PROSE,
        exact=best is Fit.EXACT if best.holds else None,
        sureness=0.9 if alone else 0.8,
    )


def _verdict(claim: Claim, best: Fit, slip: Slip | None, expression: Expression, alone: bool) -> Verdict | None:
    """The formulas are all that link these figures, so a failure needs a plain sentence or a slip that shows."""
    if best.holds or best is Fit.OFF_BY_ONE:
        return best.verdict if best.holds or significant_digits(claim.figure.number) > 2 else None
    if any(operand.number < 0 for operand in operands(expression)) or claim.figure.hedge:
        return None
    if says("links.excluding", claim.sentence.folded[claim.figure.end :].split(",")[0]):  # `up 5% at constant rates`
        return None
    if says("changes.mean", claim.sentence.folded[slice(*lead_in(claim.sentence, claim.figure.start))]):
        return None
    shows = slip is not None and (significant_digits(claim.figure.number) > 2 or slip is Slip.DIRECTION)
    stated = claim.figure.number * claim.stated.scale
    is_plain = alone and len(claim.sentence.figures) <= 4 and abs(value(expression) - stated) < abs(stated) / 2
    if shows and not alone and slip is Slip.DIGIT and digits_kept(claim.stated, expression) < 2:
        return Verdict.DOUBTFUL  # a rate on a comparable basis also differs in its last digit
    return Verdict.CONFLICTS if shows or is_plain else None
