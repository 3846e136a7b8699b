"""The arithmetic by which a figure of the prose that fails its match may be right after all."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial, reduce

from crossfoot.decision import thresholds
from crossfoot.decision.judging import Judgement
from crossfoot.decision.solving import corrected
from crossfoot.language.vocabulary import says
from crossfoot.matching.candidates import Form
from crossfoot.matching.index import printed_of
from crossfoot.matching.links import Link
from crossfoot.observations.accounts import Accounts
from crossfoot.observations.claims import Claim
from crossfoot.observations.model import Fact
from crossfoot.observations.spelled import years_named
from crossfoot.records.expression import Expression, Operand, apply, bounds, operands, rounded_like, value
from crossfoot.records.fit import Fit, fit
from crossfoot.records.slips import Slip, significant_digits
from crossfoot.rules.citing import sentence_of

_NAMED = 0.5  # of a row's label, for a sentence that has so much of it to be speaking of the row
_TELLING_DIGITS = 3  # a share with fewer holds on some other balance by chance


def is_explained(judgement: Judgement, ticked: Sequence[Operand]) -> bool:
    """Whether the figure's own sentence accounts for the failure. `ticked` are the figures that agree."""
    return _is_reconciled(judgement) or _compounds_otherwise(judgement) or _follows(judgement, ticked)


def may_be_explained(judgement: Judgement, accounts: Accounts) -> bool:
    """Whether the figure holds with other cells, which its words do not name, or its words were not all understood."""
    link = judgement.link
    return _holds_at_another_size(link, accounts) or _holds_with_other_rows(judgement) or _is_in_an_unread_list(link)


def _is_in_an_unread_list(link: Link) -> bool:
    """Whether another figure of its list has the same topic and period, so that we missed what tells them apart."""
    own, others = link.figure, (one for one in link.own_line.facts if one is not link.figure)
    if not isinstance(own, Claim) or own.period is None:
        return False
    twins = (one for one in others if isinstance(one, Claim) and one.period == own.period)
    return any(one.timing.earlier == own.timing.earlier for one in twins)


def _holds_with_other_rows(judgement: Judgement) -> bool:
    """Whether an amount is its row with another added or taken off, or with all the others of its section.

    The next row is the likeliest to belong with it, so fewer digits show that.
    """
    link = judgement.link
    if judgement.slip or link.earlier or link.whole:
        return False
    cell, claim = printed_of(link.facts[0]), link.figure
    if not isinstance(cell, Fact) or not isinstance(claim, Claim) or claim.unit.is_rate or not cell.number:
        return False
    others = [one for one in cell.grid.down(cell.column) if one is not cell and one.number and not one.row.is_total]
    beside = [one for one in others if one.row.parents == cell.row.parents]
    following = [one for one in beside if one.row.index == cell.row.index + 1]
    terms = claim.passage.glossary.terms
    named = [one for one in others if terms(one.row.label).share_in(claim.topic.nearby) >= _NAMED]
    gap = apply("abs", apply("-", apply("abs", link.expression), apply("abs", link.stated)))
    scale = next(iter(operands(link.expression))).scale
    groups = ([replace(one.operand, scale=scale) for one in rows] for rows in (named, following, beside))
    return any(_is_among(gap, cells) for cells in groups)


def _is_among(gap: Expression, cells: Sequence[Expression]) -> bool:
    """Whether a difference is one of some cells or their sum, and has digits enough for that to be no accident."""
    if (len(cells) + 1) * (bounds(gap).high - bounds(gap).low) > Decimal(thresholds.ROWS_A_PLACE) * value(gap):
        return False
    sizes = [*cells, reduce(partial(apply, "+"), cells)] if cells else []
    return any(bounds(apply("abs", size)).meets(bounds(gap)) for size in sizes)


def _holds_at_another_size(link: Link, accounts: Accounts) -> bool:
    """Whether a share holds with its part or its whole before a provision, or as another table prints it."""
    if not link.whole or link.earlier or significant_digits(link.stated.number) < _TELLING_DIGITS:
        return False
    return any(
        fit(link.stated, corrected(link.expression, {fact.place: abs(value(other.operand)) / fact.operand.scale})).holds
        for line, fact in zip((link.line, link.whole), link.facts, strict=True)
        for other in accounts.other_sizes(line, fact.period)
    )


def _follows(judgement: Judgement, ticked: Sequence[Operand]) -> bool:
    """Whether a move or a share was worked from amounts as its sentence rounds them, in the figures that are ticked."""
    link, cells = judgement.link, sorted(operands(judgement.link.expression), key=value)
    if len(cells) != 2 or judgement.slip is Slip.DIRECTION:
        return False
    exact = [*map(value, cells), value(cells[1]) - value(cells[0])]
    for one in (one for one in ticked if sentence_of(one.place) == sentence_of(link.stated.place)):
        low, high, move = (rounded_like(size, one) * one.scale for size in exact)
        for sizes in ((low, high), (low, low + move), (high - move, high)):
            rounded = {cell.place: size / cell.scale for cell, size in zip(cells, sizes, strict=True)}
            if 0 < sizes[0] < sizes[1] and fit(link.stated, corrected(link.expression, rounded)) is Fit.EXACT:
                return True
    return False


def _compounds_otherwise(judgement: Judgement) -> bool:
    """Whether a yearly rate that fails is a mean of the years' rates, or is over other years than its two levels."""
    link, claim = judgement.link, judgement.link.figure
    if link.form is not Form.COMPOUND or not isinstance(claim, Claim):
        return False
    later, earlier = (fact.period.end if fact.period else 0 for fact in link.facts[:2])
    years = years_named(claim.passage.sentence, claim.figure)
    is_mean = says("changes.mean", claim.passage.sentence.folded[slice(*claim.lead)])
    return is_mean or years not in (None, (later - earlier) // 12)


def _is_reconciled(judgement: Judgement) -> bool:
    """Whether the sentence itself prints the difference, as it does a provision or "the other 500"."""
    link, claim = judgement.link, judgement.link.figure
    if judgement.slip in (Slip.PERIOD, Slip.SWAP, Slip.DIRECTION) or link.form in (Form.GROWTH, Form.COMPOUND):
        return False
    assert isinstance(claim, Claim)
    sentence, gap = claim.passage.sentence, apply("abs", apply("-", link.expression, link.stated))
    others = [figure for figure in sentence.figures if figure is not claim.figure and figure.unit == claim.unit]
    is_told = abs(value(gap)) > thresholds.LEAST_GAP * (link.stated.interval.high - link.stated.interval.low)
    return is_told and any(fit(sentence.operand(figure), gap).holds for figure in others)
