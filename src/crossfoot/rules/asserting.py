"""Words a judgement as a check. The rules that rest on the matcher all report through this."""

from dataclasses import replace
from decimal import Context

from crossfoot.decision.judging import Judgement
from crossfoot.language.figures import Hedge, reprint
from crossfoot.language.opposites import turned
from crossfoot.language.units import rescaled
from crossfoot.matching.candidates import Form
from crossfoot.matching.links import Link
from crossfoot.observations.claims import Claim
from crossfoot.observations.model import Role
from crossfoot.records.checks import Blanks, Check, Message, Verdict
from crossfoot.records.expression import rounded_like, value
from crossfoot.records.fit import Fit
from crossfoot.records.slips import Slip, find_slip
from crossfoot.rules.citing import basis_of, describe


def check_of(rule: str, judgement: Judgement) -> Check:
    """The check of a figure that agrees, conflicts or is in doubt, with the wording for one of the prose."""
    link, verdict = judgement.link, judgement.verdict
    stated = link.stated
    values: Blanks = {"what": against(link), "printed": stated.place.text, "expected": expected_of(judgement)}
    check = Check(
        rule,
        verdict,
        stated.place,
        Message("claims.agrees", values),
        stated,
        link.expression,
        basis=basis_of(stated.place, link.facts),
        sureness=round(min(judgement.chance, 1), 3),
        about=about(link),
        against=against(link),
    )
    hedge = link.figure.hedge if isinstance(link.figure, Claim) else None
    if hedge in (Hedge.ABOVE, Hedge.BELOW):
        check = replace(check, relation="<" if hedge is Hedge.ABOVE else ">")
    if verdict is Verdict.AGREES:
        return replace(check, exact=link.fit is Fit.EXACT)
    if check.relation != "=":
        return replace(check, message=Message(f"claims.not_{hedge}", values))
    slip = judgement.slip or find_slip(stated, link.expression)
    key = "other_unit" if slip is Slip.UNIT and link.facts[0].place.cell else "differs"
    if link.own_line.topic.is_negative and not link.is_move and value(link.expression) < 0 < stated.number:
        key, values["size"] = "no_loss", reprint(stated.place.text, -rounded_like(value(link.expression), stated))
    check = replace(check, message=Message(f"claims.{key}", values), expected=expected_of(judgement))
    return replace(_turned_round(check, link), slip=slip.message if slip else None)


def expected_of(judgement: Judgement) -> str:
    """What should be printed, in the manner of what is."""
    stated, result = judgement.link.stated, value(judgement.link.expression)
    in_other_unit = judgement.slip is Slip.UNIT and rescaled(stated.place.text, abs(result / value(stated)))
    # An amount that the printed figure's rounding would lose gets more places, so that it is not called nought.
    number = rounded_like(result, stated)
    number = Context(prec=2).plus(result / stated.scale) if result and not number else number
    return in_other_unit or reprint(stated.place.text, number)


def _turned_round(check: Check, link: Link) -> Check:
    """A move that went the other way is corrected by its word and a plain amount, and never by a negative amount."""
    claim, result = link.figure, rounded_like(value(link.expression), link.stated)
    if not (isinstance(claim, Claim) and claim.direction and link.is_move and result < 0 <= claim.number):
        return check
    word, amount = claim.passage.sentence.text[slice(*claim.direction.span)], reprint(link.stated.place.text, -result)
    what = against(link, is_turned=True)
    message = Message("claims.other_way", {"what": what, "expected": amount, "word": word})
    _, other = turned(word, (0, len(word))) or (None, "")
    expected = amount if not other else f"{other} {amount}" if other.isascii() else other + amount
    return replace(check, message=message, expected=expected, against=what)


def about(link: Link) -> Message:
    """What the figure was taken to be."""
    figure = link.figure
    if not isinstance(figure, Claim):
        return describe(link.own_line.topic, figure.period, figure.scope)
    named = describe(figure.topic, figure.period, figure.scope)
    if figure.role is Role.SHARE and figure.whole and figure.whole.label:
        return Message("claims.share_of", {"name": named, "whole": figure.whole.label})
    return _move_in(named, figure.role) if figure.is_move else named


def _move_in(name: Message, role: Role) -> Message:
    return Message("claims.a_growth" if role is Role.GROWTH else "claims.a_change", {"name": name})


def against(link: Link, *, is_turned: bool = False) -> Message:
    """What the evidence was taken to be. `is_turned` names the move that the sentence's word is the opposite of."""
    later, earlier = link.facts[0], link.earlier
    name = describe(link.line.topic, None if earlier else later.period, later.scope)
    if link.whole:
        name = Message("claims.share_of", {"name": name, "whole": describe(link.whole.topic, None)})
    falls = isinstance(link.figure, Claim) and link.figure.falls
    if not (earlier and earlier.period and later.period):
        if is_turned:
            return Message("claims.a_rise" if falls else "claims.a_fall", {"name": name})
        return _move_in(name, later.role) if link.is_move else name
    key = ("change" if link.form is Form.CHANGE else "growth") + ("_down" if falls != is_turned else "")
    return Message(f"claims.{key}", {"name": name, "earlier": earlier.period.message, "later": later.period.message})
