"""Each share in a table against the amount beside it and its base.

The base is the total or subtotal that the other shares fit. Where it is not in the table, it is the figure that the
header names, anywhere in the filing, or else the one base that the other shares imply. A share that was nudged so that
its column adds up exactly agrees.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from crossfoot.language.figures import reprint
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says
from crossfoot.observations.model import Role
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.records.expression import apply, rounded_like, value
from crossfoot.records.fit import Fit, fit
from crossfoot.records.slips import Slip
from crossfoot.rules.within.bases import Implied, Shares, make_a_whole
from crossfoot.rules.within.cues import Rank
from crossfoot.rules.within.denominators import Base, Denominators, Source, implied_by_peers
from crossfoot.rules.within.lines import Frame, Line
from crossfoot.rules.within.outside import OutsideTotals, base_name
from crossfoot.rules.within.quotients import Range, range_of, slip_bits
from crossfoot.rules.within.verdicts import as_one, failure, operand_ticks, tick
from crossfoot.rules.within.weighing import Sum

RULE = "share-column"

_SURE = 10.0  # bits
_NEAR = Decimal("0.1")  # of the share
_MOST_NUDGED = 3  # units of the last place
_FEWEST_PADDED = 4


class _Trial(NamedTuple):
    column: Shares
    found: Implied
    base: Base
    result: Fit

    @property
    def words(self) -> "dict[str, str | Message]":
        return {"part": self.found.amount.place.text, "base": self.base.name}


def check_shares(
    frame: Frame, columns: Sequence[Shares], sums: Sequence[Sum], totals: OutsideTotals
) -> Iterator[Check]:
    denominators = Denominators(frame, columns, totals)
    slight: list[Check] = []
    misnamed: list[Check] = []
    for column in columns:
        failed: dict[Line, Check] = {}
        other_base: dict[Line, list[_Trial]] = defaultdict(list)
        for found in column.implied:
            trial = _try(column, found, denominators.of(column, found))
            if trial and trial.base.source is Source.NAMED and not trial.result.holds:
                misnamed += _against_the_header(trial)
                trial = _try(column, found, implied_by_peers(column, found))
            if trial is None:
                continue
            if trial.result.holds or (trial.result is Fit.OFF_BY_ONE and _is_forced(trial, sums)):
                yield from _ticks(trial)
            elif _is_nudged(trial, sums) or not (verdict := _verdict(trial, columns)):
                continue
            elif trial.result is Fit.OFF_BY_ONE or _is_padded(trial):
                slight.append(_failure(trial, Verdict.DOUBTFUL))
            elif column.fits(found.line) and _is_sound(trial, sums):
                other_base[column.peers[found.line][0].line].append(trial)
            else:
                failed[found.line] = _failure(trial, verdict)
        yield from _with_their_totals(failed, sums, column.shares.index)
        for trials in other_base.values():
            yield _of_another_base(trials, Verdict.CONFLICTS)
    yield from as_one(slight)
    yield from as_one(misnamed)


def _with_their_totals(failed: dict[Line, Check], sums: Sequence[Sum], lane: int) -> Iterator[Check]:
    """A total that was added up from a wrong share is no second mistake."""
    for found in sums:
        part = next((line for _, line in found.terms if line in failed), None)
        if part and found.total in failed and _outcome_holds(found, lane):
            failed[part] = replace(failed[part], also=(*failed[part].also, failed.pop(found.total).subject))
    yield from failed.values()


def _try(column: Shares, found: Implied, base: Base | None) -> _Trial | None:
    """Filings differ on the sign of a share of a negative amount."""
    if base is None:
        return None
    share = found.share
    try:
        if value(base.share) * share.number < 0:
            turned = apply("abs", base.share) if share.number > 0 else apply("-", Decimal(0), base.share)
            base = base._replace(share=turned)
        return _Trial(column, found, base, fit(share.operand, base.share))
    except ArithmeticError:
        return None


def _ticks(trial: _Trial) -> Iterator[Check]:
    check = tick(RULE, "share-agrees", trial.found.share, trial.base.share, trial.result is Fit.EXACT, trial.words)
    yield check
    yield from operand_ticks("operand-agrees", check, [trial.found.amount] if trial.found.bits > 6 else [])


def _failure(trial: _Trial, verdict: Verdict) -> Check:
    sureness = 0.5 if verdict is Verdict.DOUBTFUL else min(1.0, 0.6 + max(0.0, trial.column.support) / 100)
    return failure(RULE, "share-differs", trial.found.share, trial.base.share, verdict, sureness, trial.words)


def _of_another_base(trials: Sequence[_Trial], verdict: Verdict) -> Check:
    first = max(trials, key=lambda trial: trial.found.bits)
    amount, share = first.found.amount, first.found.share
    base = value(apply("/", amount.operand, share.operand))
    words = {**first.words, "implied": reprint(amount.place.text, rounded_like(base, amount.operand))}
    check = failure(RULE, "share-of-other-base", share, first.base.share, verdict, 0.7, words)
    others = tuple(trial.found.share.place for trial in trials if trial is not first)
    return replace(check, slip=Slip.DENOMINATOR.message, also=others)


def _against_the_header(trial: _Trial) -> Iterator[Check]:
    """Only the header says what the base is, and it may mean a segment's or a subsidiary's. One doubt is enough."""
    peers = trial.column.peers.get(trial.found.line, (trial.found,))
    if (
        trial.result is Fit.FAILS
        and peers[0] is trial.found
        and trial.found.bits > _SURE / 2
        and not make_a_whole(peers)
    ):
        yield _of_another_base([trial], Verdict.DOUBTFUL)


def _is_sound(trial: _Trial, sums: Sequence[Sum]) -> bool:
    """The base stands in another table, or is the sum of its parts; so it is not the figure at fault."""
    total, lane = trial.base.total, trial.column.amounts.index
    return total is None or any(found.total is total and _outcome_holds(found, lane) for found in sums)


def _outcome_holds(found: Sum, lane: int) -> bool:
    return found.score > 0 and any(outcome.lane == lane and outcome.holds for outcome in found.outcomes)


def _is_forced(trial: _Trial, sums: Sequence[Sum]) -> bool:
    """The shares add up exactly, which rounding each by itself would not have given."""
    line, lane = trial.found.line, trial.column.shares.index
    gaps = [o.gap for found in sums if line.index in found.members for o in found.outcomes if o.lane == lane]
    items = [found.line for found in trial.column.implied if found.line.rank < Rank.TOTAL]
    gaps.append(sum(item.values[lane] for item in items) - 100)
    return any(abs(gap) < line.halves[lane] for gap in gaps)


def _is_nudged(trial: _Trial, sums: Sequence[Sum]) -> bool:
    """One share may take up the rounding of all the others, if its amount is in a sum that holds."""
    line, share = trial.found.line, trial.found.share
    miss = abs(rounded_like(value(trial.base.share), share.operand) - share.number)
    small = miss < (2 * _MOST_NUDGED + 1) * line.halves[trial.column.shares.index]
    footed = any(line.index in found.members and _outcome_holds(found, trial.column.amounts.index) for found in sums)
    return small and footed and _is_forced(trial, sums)


def _is_padded(trial: _Trial) -> bool:
    """Every share ends in a nought, so they were rounded to one place fewer than is printed."""
    column, lane = trial.column, trial.column.shares.index
    step = 2 * trial.found.line.halves[lane]
    padded = len(column.implied) >= _FEWEST_PADDED and all(f.line.grains[lane] > 5 * step for f in column.implied)
    return padded and abs(value(trial.base.share) - value(trial.found.share.operand)) * 100 < 10 * step


def _verdict(trial: _Trial, columns: Sequence[Shares]) -> Verdict | None:
    column, line, source = trial.column, trial.found.line, trial.base.source
    if source is not Source.TABLE and column.shares.role is not Role.SHARE:
        return None
    if source is not Source.TABLE and says("footing.several_bases", fold(column.shares.label)):
        return None
    mistyped = _looks_mistyped(trial)
    if source is Source.OTHER_PERIODS:
        return Verdict.CONFLICTS if mistyped or column.fits(line) else Verdict.DOUBTFUL
    if source is Source.FOUND and not column.peers and base_name(column.shares.label):
        return Verdict.CONFLICTS  # the header names the base, and another share fits it
    alike = [other for other in columns if other.is_like(column) and other.support > 0]
    fitting = [other for other in alike if other.fits(line)]
    if not fitting and not column.fits(line) and any(line is found.line for other in alike for found in other.implied):
        return None  # in every period, this line has a base of its own
    fits = sum(column.fits(found.line) for found in column.implied)
    support = column.support + sum(other.support for other in fitting)
    if support < (_SURE / 2 if mistyped else _SURE) or (fits * 2 < len(column.implied) - 1 and not fitting):
        return None
    if fitting or mistyped or column.fits(line):
        return Verdict.CONFLICTS
    stated = value(trial.found.share.operand)
    near = abs(value(trial.base.share) - stated) < _NEAR * abs(stated)
    return Verdict.CONFLICTS if near and not line.is_part else Verdict.DOUBTFUL if fits > 2 else None


def _looks_mistyped(trial: _Trial) -> bool:
    """One slip in the share, or in its amount, would account for the failure."""
    line, column = trial.found.line, trial.column
    right = abs(float(value(trial.base.share) / trial.found.share.operand.scale))
    printed, amount = range_of(line, column.shares.index), range_of(line, column.amounts.index)
    if not right or (slip_bits(printed, Range(right, right)) or 0) > 0:
        return bool(right)
    return (slip_bits(amount, printed.scaled(amount.middle / right)) or 0) > 1
