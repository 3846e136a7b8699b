"""Each amount and percentage of the prose against the tables.

A level, sum, share, change, growth, multiple or bound is recomputed from the rows that the sentence names, in its
periods. A figure with no formula is linked straight to a row by the words around it. What no table bears on is listed
as unchecked, with what was missing.
"""

from collections.abc import Iterator
from dataclasses import replace

from crossfoot.language.figures import reprint
from crossfoot.language.units import Kind, rescaled
from crossfoot.linking.attempts import Attempt
from crossfoot.linking.recomputing import Method, is_bound
from crossfoot.linking.statements import Statement
from crossfoot.linking.weighing import Judgement
from crossfoot.records.checks import Basis, Blanks, Check, Message, Verdict
from crossfoot.records.expression import rounded_like, value
from crossfoot.records.fit import Fit
from crossfoot.records.slips import Slip
from crossfoot.rules.material import Material
from crossfoot.rules.other_base import shares_of_another_base
from crossfoot.rules.review import reviewed
from crossfoot.rules.unprinted import unprinted_sums

RULE = "claim-table"


def check_claims(material: Material) -> Iterator[Check]:
    judgements = reviewed(material)
    summed = {check.subject: check for check in unprinted_sums(RULE, material)}
    yield from shares_of_another_base(RULE, material)
    for statement in material.statements:
        figure = statement.figure
        place = statement.passage.sentence.place((figure.start, figure.end))
        judgement = judgements.get(place)
        # The linker may have found only one of the rows that the sentence adds up.
        if place in summed and not (judgement and judgement.verdict is Verdict.AGREES):
            yield summed[place]
        elif judgement and judgement.verdict is not Verdict.UNCHECKED:
            yield _check(judgement)
        elif figure.unit.kind is not Kind.PLAIN or figure.unit.scale or statement.claims:
            yield Check(RULE, Verdict.UNCHECKED, place, _missing(statement, judgement))


def _missing(statement: Statement, judgement: Judgement | None) -> Message:
    if statement.passage.reading.too_long:
        return Message("claims.too_long")
    if judgement:
        key = "claims.may_be" if judgement.attempt.fit.holds else "claims.unsure"
        return Message(key, {"what": _what(judgement.attempt)})
    if not statement.claims:
        return Message("claims.no_formula")
    return Message("claims.no_row", {"name": " / ".join(mention.text for mention in statement.claims[0].mentions)})


def _check(judgement: Judgement) -> Check:
    attempt, verdict, sureness, slip, _ = judgement
    stated, expression = attempt.sum.stated, attempt.sum.expression
    result = rounded_like(value(expression), stated)
    expected = reprint(stated.place.text, result)
    if slip is Slip.UNIT and stated.number:
        expected = rescaled(stated.place.text, value(expression) / stated.number / stated.scale) or expected
    values: Blanks = {"what": _what(attempt), "printed": stated.place.text, "expected": expected}
    check = Check(
        _rule(attempt),
        verdict,
        stated.place,
        Message("claims.agrees" if verdict is Verdict.AGREES else "claims.differs", values),
        stated,
        expression,
        basis=_basis(attempt),
        sureness=round(sureness, 3),
    )
    if is_bound(attempt.claim):
        above = attempt.claim.relation == ">" or (
            attempt.claim.relation == "=" and attempt.claim.figure.hedge == "above"
        )
        check = replace(check, relation="<" if above else ">")
        if verdict is not Verdict.AGREES:
            return replace(check, message=Message("claims.not_above" if above else "claims.not_below", values))
    if verdict is Verdict.AGREES:
        return replace(check, exact=attempt.fit is Fit.EXACT)
    if slip is Slip.DIRECTION and (direction := attempt.claim.direction):
        word = attempt.claim.sentence.text[slice(*direction.span)]
        if len(attempt.facts) > 1:
            values = {"what": _what(attempt, turned=True), "expected": reprint(stated.place.text, -result)}
        return replace(check, message=Message("claims.other_way", {**values, "word": word}), slip=slip.message)
    return replace(check, expected=expected, slip=slip.message if slip else None)


def _basis(attempt: Attempt) -> Basis:
    if all(fact.grid.is_prose and fact.grid.caption is attempt.claim.sentence.text for fact in attempt.facts):
        return Basis.SENTENCE
    return max((fact.grid.basis for fact in attempt.facts), key=list(Basis).index)


def _rule(attempt: Attempt) -> str:
    """The figures of other sentences are linked as cells are, but users know those checks by other names."""
    if _basis(attempt) is Basis.SENTENCE:
        return "claim-sentence"
    return "prose-prose" if all(fact.grid.is_prose for fact in attempt.facts) else RULE


def _what(attempt: Attempt, turned: bool = False) -> Message:
    """`turned` names the move that the sentence's direction word is the opposite of."""
    claim, method = attempt.claim, attempt.sum.method
    joiner = " / " if method is Method.SHARE else ", "
    name = joiner.join(filter(None, (line.name for line in attempt.lines))) or Message("claims.same_words")
    periods = sorted({fact.period for fact in attempt.facts if fact.period})
    if claim.earlier and len(periods) > 1:
        key = ("growth" if method is Method.GROWTH else "change") + ("_down" if (claim.sign < 0) != turned else "")
        return Message(f"claims.{key}", {"name": name, "earlier": periods[0].message, "later": periods[-1].message})
    if not periods:
        return Message("claims.undated", {"name": name})
    return Message("claims.dated", {"name": name, "period": periods[-1].message})
