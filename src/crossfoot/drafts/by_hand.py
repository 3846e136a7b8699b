"""Apply a reviewer's ties, and their word that two figures are not the same fact, to a finished result."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from hashlib import sha256

from crossfoot.decision.identity import fingerprint, ids
from crossfoot.decision.ranking import rank
from crossfoot.drafts.locating import same_period
from crossfoot.drafts.memory import Mark
from crossfoot.drafts.outline import Position
from crossfoot.drafts.recomputing import Recomputer
from crossfoot.drafts.rolling import Roll
from crossfoot.drafts.stored import dump_mark
from crossfoot.errors import CrossfootError
from crossfoot.language.figures import reprint
from crossfoot.language.wording import word
from crossfoot.records.checks import Basis, Blanks, Check, Message, Verdict
from crossfoot.records.document import Place
from crossfoot.records.expression import ONE, Expression, Operand, apply, rounded_like, value
from crossfoot.records.fit import Fit, fit
from crossfoot.records.result import Finding, Result

APART = "≠"

_MATCHING_RULES = ("claim-table", "prose-prose", "table-table")  # a reviewer's tie takes the place of these
_SAME_SIZE = 10  # times


def with_marks(result: Result, marks: Sequence[Mark]) -> Result:
    """The result with each mark in force, a later one over an earlier. One that cannot be worked out is passed over."""
    if not marks:
        return result
    figures = {operand.place.position: operand for operand in result.figures}
    findings = {finding.subject.position: finding for finding in result.checks}
    settled: dict[Position, list[Check]] = {}
    for mark in marks:
        for position in (mark.subject, *mark.others) if mark.operator == APART else (mark.subject,):
            own = findings.get(position)
            checks = settled.get(position, [own.check, *own.others] if own else [])
            if (marked := _marked(checks, mark, figures)) != checks:
                settled[position] = marked
    language = result.documents[0].language
    kept = [finding for finding in result.checks if finding.subject.position not in settled]
    for position, checks in settled.items():
        kept += _findings(checks, findings.get(position), language, findings)
    memory = {**result.memory, "marks": [*result.memory["marks"], *map(dump_mark, marks)]}
    return replace(result, checks=tuple(sorted(kept, key=rank)), memory=memory)


def carried(mark: Mark, roll: Roll) -> Mark | None:
    """The same mark in the later draft, or None where one of its figures cannot be found there."""
    periods = roll.periods_for(mark.subject)
    found = [roll.locator.find(position, periods or same_period) for position in (mark.subject, *mark.others)]
    subject, *others = positions = [position for position in found if position] or [mark.subject]
    if periods is None or len(set(positions)) < len(found):
        return None
    if mark.operator == "-" and len(others) == 2 and Recomputer(roll.locator, {}).direction_turned(mark.subject):
        others.reverse()
    return mark._replace(subject=subject, others=tuple(others))


def check_of(mark: Mark, figures: Mapping[Position, Operand]) -> Check:
    """A tie by hand, recomputed. Raises CrossfootError where it cannot be."""
    if mark.operator == APART or not figures.keys() >= {mark.subject, *mark.others}:
        raise CrossfootError("a tie needs a figure, and the figures that it is tied to")
    if mark.subject[0] or mark.subject in mark.others:
        raise CrossfootError("only a figure of the filing itself can be tied, and only to other figures")
    if (len(mark.others) == 1) != (mark.operator == "=") or not mark.others:
        raise CrossfootError("a sum, a difference or a ratio takes two figures or more, and a plain tie takes one")
    others = [figures[position] for position in mark.others]
    try:
        stated, expression = _arithmetic(figures[mark.subject], mark, others)
        how, expected = fit(stated, expression), rounded_like(value(expression), stated)
    except ArithmeticError:
        raise CrossfootError("the ratio divides by nil") from None
    place = stated.place
    blanks: Blanks = {"who": mark.who, "printed": place.text, "expected": reprint(place.text, expected)}
    message = Message("drafts.by-hand" if how.holds else "drafts.by-hand-differs", blanks)
    check = Check(_rule(place, others), how.verdict, place, message, stated, expression, basis=_basis(others))
    return replace(check, exact=how is Fit.EXACT) if how.holds else replace(check, expected=str(blanks["expected"]))


def _arithmetic(stated: Operand, mark: Mark, others: list[Operand]) -> tuple[Operand, Expression]:
    def combined(terms: Sequence[Operand]) -> Expression:
        return terms[0] if mark.operator in ("=", "≠") else apply(mark.operator, *terms)

    expression, bare = combined(others), combined([replace(other, scale=ONE) for other in others])
    # Where one side names no unit, and its digits are of the other's size, it is in the other's unit.
    unitless = stated.scale == ONE or all(other.scale == ONE for other in others)
    if mark.operator != "/" and unitless and _same_size(stated.number, value(bare)):
        scale = max(stated.scale, others[0].scale, key=lambda scale: scale != ONE)
        stated = replace(stated, scale=scale)
        expression = combined([replace(other, scale=scale) if other.scale == ONE else other for other in others])
    # Prose gives a cost as a plain amount, where a table brackets it. The order of a difference is the reviewer's.
    if mark.operator != "-" and stated.number * value(expression) < 0:
        expression = apply("abs", expression) if stated.number > 0 else apply("-", Decimal(0), expression)
    return stated, expression


def _same_size(first: Decimal, second: Decimal) -> bool:
    return abs(first) < _SAME_SIZE * abs(second) and abs(second) < _SAME_SIZE * abs(first)


def _rule(subject: Place, others: Sequence[Operand]) -> str:
    in_tables = [place.cell is not None for place in (subject, *(other.place for other in others))]
    return "table-table" if all(in_tables) else "claim-table" if any(in_tables) else "prose-prose"


def _basis(others: Sequence[Operand]) -> Basis:
    if any(other.place.document for other in others):
        return Basis.DOCUMENT
    return Basis.TABLE if all(other.place.cell for other in others) else Basis.PROSE


def _marked(checks: list[Check], mark: Mark, figures: Mapping[Position, Operand]) -> list[Check]:
    if mark.operator == APART:
        return [_parted(check, mark) for check in checks]
    try:
        tie = check_of(mark, figures)
    except CrossfootError:
        return checks
    return [tie, *(check for check in checks if check.rule not in _MATCHING_RULES or check.subject != tie.subject)]


def _parted(check: Check, mark: Mark) -> Check:
    used = {place.position for place in (check.subject, *check.evidence)}
    if check.verdict is Verdict.UNCHECKED or mark.subject not in used or used.isdisjoint(mark.others):
        return check
    return Check(check.rule, Verdict.UNCHECKED, check.subject, Message("drafts.apart", {"who": mark.who}))


def _findings(
    checks: list[Check], before: Finding | None, language: str, known: Mapping[Position, Finding]
) -> list[Finding]:
    """The figure's finding. Other figures' failures that it had taken in, if it no longer fails, get their own."""
    subject = before.subject if before else checks[0].subject
    own = _in_order(check for check in checks if check.subject == subject)
    others = _in_order(check for check in checks if check.subject != subject)
    name = before.id if before else _new_id(subject)
    if own[0].verdict in (Verdict.CONFLICTS, Verdict.DOUBTFUL):
        return [_finding(name, [*own, *others], language)]
    loose = {check.subject: check for check in reversed(others) if check.subject.position not in known}
    freed = (_finding(_new_id(place), [check], language) for place, check in loose.items())
    return [_finding(name, own, language), *freed]


def _in_order(checks: Iterable[Check]) -> list[Check]:
    """The gravest first and, of the checks that reach no verdict, the reviewer's."""
    return sorted(checks, key=lambda check: (list(Verdict).index(check.verdict), check.message.key != "drafts.apart"))


def _finding(name: str, checks: list[Check], language: str) -> Finding:
    first, *others = checks
    return Finding(name, fingerprint(first), word(first.message, language), first, tuple(others))


def _new_id(place: Place) -> str:
    """Named alone, a figure would take the id of its first twin."""
    return sha256(f"{ids([place])[place]} {place.position}".encode()).hexdigest()[:16]
