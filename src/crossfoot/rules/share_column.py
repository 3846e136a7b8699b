"""`share-column`: each share in a table against the amount beside it and its base.

Beside 21,489.35 and a total of 84,903.10, a share of 23.51% conflicts: it is 25.31%. The base is the total or subtotal
that the other shares fit. Where it is not in the table, it is the figure that the header names, anywhere in the filing,
or else the one base that the other shares imply. A share that was nudged so that its column adds up exactly agrees.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from crossfoot.language.figures import reprint
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import says
from crossfoot.observations.model import Fact, Role
from crossfoot.records.checks import Blanks, Check, Message, Verdict
from crossfoot.records.expression import Expression, apply, rounded_like, value
from crossfoot.records.fit import Fit, fit
from crossfoot.records.slips import Slip
from crossfoot.rules.material import Material
from crossfoot.rules.reporting import as_one, failure, ticks
from crossfoot.structure.arithmetic import Arithmetic
from crossfoot.structure.evidence import Range, slip_bits
from crossfoot.structure.labels import Rank, base_name
from crossfoot.structure.lines import Line, in_unit_of
from crossfoot.structure.share_bases import Base, Bases
from crossfoot.structure.shares import Entry, Shares
from crossfoot.structure.thresholds import ENOUGH, MANY_FAILURES, MOST_NUDGED, NEAR_A_RATE, SURE_OF_A_BASE

RULE = "share-column"


class _Trial(NamedTuple):
    shares: Shares
    entry: Entry
    base: Base
    formula: Expression
    result: Fit
    words: Blanks

    @property
    def miss(self) -> float:
        """How far the share is from its formula, in units of its last place."""
        right = rounded_like(value(self.formula), self.entry.share.operand)
        return float(abs(right - self.entry.share.number)) / (2 * self.entry.line.halves[self.shares.lane.index])

    def failure(self, verdict: Verdict, key: str = "share-differs", **more: str) -> Check:
        share = self.entry.share
        words = self.words | more | {"sign": "" if "%" in fold(share.place.text) else "%"}
        return failure(RULE, key, share, self.formula, verdict, self.shares.support, **words)


def find_checks(material: Material) -> Iterator[Check]:
    bases = Bases(material.grids, material.accounts, material.lexicon)
    for table in material.arithmetic:
        slight: list[Check] = []
        for shares in table.shares:
            failed: list[_Trial] = []
            for entry in shares.entries:
                trial = _try(shares, entry, bases.of(shares, entry, table.shares))
                if trial and (trial.result.holds or (trial.result is Fit.OFF_BY_ONE and _is_forced(trial, table))):
                    used, exact = [entry.amount] if entry.bits > ENOUGH + 1 else [], trial.result is Fit.EXACT
                    yield from ticks(RULE, "share-agrees", entry.share, trial.formula, exact, used, **trial.words)
                elif trial and (shares.fits(entry.line) or entry.share not in table.explained):
                    failed.append(trial)
            yield from _failures(failed, table, slight)
        yield from as_one(slight)


def _try(shares: Shares, entry: Entry, base: Base | None) -> _Trial | None:
    if base is None:
        return None
    is_outside = base.total is None and base.share is None
    formula = apply("/", entry.amount.operand, base.fact.operand if is_outside else in_unit_of(base.fact, entry.amount))
    name: str | Message = f"{base.fact.row.label} {base.fact.place.text}" if is_outside else base.fact.place.text
    if base.share:
        formula, name = apply("*", formula, base.share.operand), Message("footing.implied-base")
    if value(formula) * entry.share.number < 0:  # filings differ on the sign of a share of a negative amount
        formula = apply("abs", formula) if entry.share.number > 0 else apply("-", Decimal(0), formula)
    words: Blanks = {"part": entry.amount.place.text, "base": name}
    return _Trial(shares, entry, base, formula, fit(entry.share.operand, formula), words)


def _failures(trials: Sequence[_Trial], table: Arithmetic, slight: list[Check]) -> Iterator[Check]:
    """Yield a check for each mistake in one lane, and add those in the last place only to `slight`."""
    wrong: dict[Line, Check] = {}
    of_other_base: dict[tuple[Line, Verdict], list[_Trial]] = defaultdict(list)
    for trial in trials:
        shares, line, total = trial.shares, trial.entry.line, trial.base.total
        footed = [found for found in table.sums if found.score > 0 and shares.amounts.index in found.holds_in]
        # One share may take up the rounding of all the others.
        is_nudged = trial.miss < MOST_NUDGED + 0.5 and any(line.index in found.members for found in footed)
        if (is_nudged and _is_forced(trial, table)) or not (verdict := _verdict(trial, table.shares)):
            continue
        has_peers = line in shares.peers and shares.fits(line) and trial.entry.share.number and not trial.base.share
        if trial.result is Fit.OFF_BY_ONE:
            slight.append(trial.failure(Verdict.DOUBTFUL))
        elif has_peers and (not total or any(one.total is total for one in footed)):
            of_other_base[shares.peers[line][0].line, verdict].append(trial)
        else:
            wrong[line] = trial.failure(verdict)
    for found in table.sums if wrong else ():
        # A total that was added up from a wrong share is no second mistake.
        part = next((line for _, line in found.terms if line in wrong), None)
        if part and found.total in wrong and trials[0].shares.lane.index in found.holds_in:
            wrong[part] = replace(wrong[part], also=(*wrong[part].also, wrong.pop(found.total).subject))
    yield from as_one(list(wrong.values())) if len(wrong) >= MANY_FAILURES else wrong.values()
    yield from (_of_another_base(alike, verdict) for (_, verdict), alike in of_other_base.items())


def _of_another_base(trials: Sequence[_Trial], verdict: Verdict) -> Check:
    first = max(trials, key=lambda trial: trial.entry.bits)
    amount = first.entry.amount.operand
    implied = reprint(amount.place.text, rounded_like(value(apply("/", amount, first.entry.share.operand)), amount))
    others = tuple(trial.entry.share.place for trial in trials if trial is not first)
    check = first.failure(verdict, "share-of-other-base", implied=implied)
    return replace(check, slip=Slip.DENOMINATOR.message, also=others)


def _is_forced(trial: _Trial, table: Arithmetic) -> bool:
    """Tell whether the shares add up exactly, which rounding each by itself would not have given."""
    line, lane = trial.entry.line, trial.shares.lane.index
    sums = (found for found in table.sums if line.index in found.members)
    gaps = [footing.gap for found in sums for footing in found.footings if footing.lane == lane]
    gaps.append(sum(one.line.values[lane] for one in trial.shares.entries if one.line.rank < Rank.TOTAL) - 100)
    return any(abs(gap) < line.halves[lane] for gap in gaps)


def _verdict(trial: _Trial, table: Sequence[Shares]) -> Verdict | None:
    """Return the verdict on a share that fails, or None if it may have a base of its own."""
    shares, line, total = trial.shares, trial.entry.line, trial.base.total
    has_own_base = says("footing.several_bases", fold(shares.lane.label)) or says("footing.own_rate", line.name)
    is_plain = shares.lane.role is Role.SHARE and not has_own_base
    if not (total or is_plain) or line.role in (Role.CHANGE, Role.GROWTH):
        return None
    # Neither label may say that these are shares of it, or the total of the shares may have slid under the amounts.
    is_unsaid = total and not (shares.lane.role is Role.SHARE or total.rank or total.values[shares.lane.index] == 100)
    has_slid = abs(trial.entry.amount.number) > trial.base.fact.number == 100
    rivals = (other for other in table if other.amounts is shares.amounts and other.lane.name == shares.lane.name)
    is_outdone = any(other.fitting > shares.fitting for other in rivals)
    if is_unsaid or has_slid or is_outdone or _covers_several_rows(trial.entry.share):
        return None
    stated, is_mistyped = value(trial.entry.share.operand), _looks_mistyped(trial)
    is_near = abs(value(trial.formula) - stated) < Decimal(NEAR_A_RATE) * abs(stated) and not line.is_part
    if trial.base.is_presumed:
        # Shares that agree on a base far from this one more likely stand under a date that was not read.
        is_sure = is_near if shares.fits(line) else is_mistyped
        return Verdict.CONFLICTS if is_sure and base_name(shares.lane.label) else Verdict.DOUBTFUL if is_near else None
    if not (total or trial.base.share or shares.peers) and base_name(shares.lane.label):
        return Verdict.CONFLICTS  # the header names the base, and another share fits it
    periods = [other for other in table if other.is_like(shares) and other.support > 0]
    fitting = [other for other in periods if other.fits(line)]
    if not fitting and not shares.fits(line) and any(line is one.line for other in periods for one in other.entries):
        return None
    support = sum(one.support for one in (shares, *fitting))
    is_shown = bool(fitting) or shares.fitting * 2 >= len(shares.entries) - 1
    if not is_shown or support < (ENOUGH if is_mistyped else SURE_OF_A_BASE):
        return None
    is_sure = bool(fitting) or is_mistyped or is_near or shares.fits(line)
    return Verdict.CONFLICTS if is_sure else Verdict.DOUBTFUL if shares.fitting > 2 else None


def _covers_several_rows(share: Fact) -> bool:
    """Tell whether one share is printed for all the rows of one name, as for a debtor with a row for each age."""
    rows, at, column = share.grid.table.rows, share.row.index, share.column.index
    names = [(row[0].text.string, row[column].text.string) for row in rows[max(0, at - 1) : at + 2]]
    return names.count((rows[at][0].text.string, share.place.text)) > 1


def _looks_mistyped(trial: _Trial) -> bool:
    """Tell whether one slip in the share, or in its amount, would account for the failure."""
    right = abs(float(value(trial.formula) / trial.entry.share.operand.scale))
    printed, amount = (trial.entry.line.range_in(lane.index) for lane in (trial.shares.lane, trial.shares.amounts))
    in_share = slip_bits(printed, Range(right, right)) or 0
    return in_share > 0 or (slip_bits(amount, printed.scaled(amount.middle / right)) or 0) > 1
