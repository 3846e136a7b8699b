"""How sure it is that two figures which differ are one fact. Nil where they may well be two."""

from dataclasses import dataclass

from crossfoot.observations.filing import Scope
from crossfoot.observations.model import Role
from crossfoot.records.checks import Basis
from crossfoot.rules.repeats.pairs import Pair, Twins
from crossfoot.rules.repeats.vouching import adds_up, is_bridged, takes_up_rounding

CERTAIN = 0.9
LIKELY = 0.6


@dataclass(frozen=True, slots=True)
class Neighbours:
    """What the other cells of the two tables say about one pair of cells."""

    along: int  # other periods in which the two lines agree
    against: int  # and in which they do not
    beside: int  # other lines that agree in this period
    apart: int  # and that do not
    elsewhere: int  # cells of other lines, in any period, that differ
    unrelated: bool  # the two tables differ in more than they share
    has_rival: bool  # one of the two agrees with another line of the other's table
    outvoted: bool  # a third table bears out one of the two, and none the other

    @property
    def other_basis(self) -> bool:
        return self.apart * 3 > self.beside


def sureness(pair: Pair, twins: Twins, around: Neighbours) -> float:
    strong_run = around.along >= 2 and pair.digits >= 8
    if around.against > around.along or (around.unrelated and not strong_run):
        return 0.0
    # Undated tables that look alike are often one list at two dates, such as shareholders before and after a deal.
    if not twins.first.period and twins.digits_kept < 5:
        return 0.0
    same_scope = _same_scope(pair, around)
    if twins.nearly:
        return CERTAIN if _is_linked(pair, twins, around) and same_scope and not around.other_basis else 0.0
    if not pair.same_name and is_bridged(twins.first, twins.second):
        return 0.0
    if (same_scope or (strong_run and not around.elsewhere)) and _is_typo(pair, twins.digits_kept, around):
        return CERTAIN if _is_plainly_one(pair, twins) and not takes_up_rounding(twins.first, twins.second) else LIKELY
    return _by_neighbours(pair, twins, around) if same_scope and not around.unrelated else 0.0


def _is_linked(pair: Pair, twins: Twins, around: Neighbours) -> bool:
    """For figures one apart in the last place. Short ones need both their row and their column to agree otherwise."""
    needed = 6 if around.along and around.beside >= 3 and pair.first.role is Role.LEVEL else 8
    return pair.digits + twins.digits >= needed and bool(around.along or around.beside > 1) and pair.likeness >= 0.5


def _is_plainly_one(pair: Pair, twins: Twins) -> bool:
    """Cash paid is often close to the expense, and a part to its whole. A slip would also break a sum."""
    same_footing = pair.first.footing == pair.second.footing
    if same_footing and pair.likeness >= 0.5 and len(pair.agreeing) > 1:
        return True
    vouched = adds_up(twins.first) + adds_up(twins.second)
    if vouched == 2 or (not same_footing and pair.likeness < 0.5 and pair.first.own_name and pair.second.own_name):
        return False
    if same_footing and (pair.nearly_same_name or len(pair.agreeing) > 1):
        return True
    return twins.digits_kept + pair.digits >= 7 + (not pair.same_name) and (bool(pair.agreeing) or not vouched)


def _same_scope(pair: Pair, around: Neighbours) -> bool:
    """A heading may speak of another company over the issuer's own figures, and then the figures show it."""
    scopes = {pair.first.scope, pair.second.scope}
    shown = (around.beside >= 5 and around.along > 0 and not around.apart) or (around.along >= 3 and pair.digits >= 12)
    return len(scopes) == 1 or (Scope.OTHER in scopes and shown)


def _is_typo(pair: Pair, kept: int, around: Neighbours) -> bool:
    """Each digit that the two figures share makes chance ten times less likely, as does each that their lines share."""
    first, second = pair.first, pair.second
    if not kept or (around.against and kept < 3):
        return False
    if around.other_basis and kept < 5 and (around.apart > 1 or kept + pair.digits < 8):
        return False
    if kept < 2 and (first.footing != second.footing or (first.role is not Role.LEVEL and around.along < 2)):
        return False
    beside = 0 if around.apart else min(around.beside, 3)
    if pair.same_name and not (first.is_residual and second.is_residual):
        return kept + pair.digits + 2 * beside >= 5 and bool(around.along or beside or kept >= 5)
    if pair.likeness >= 0.5 or not first.own_name or not second.own_name:
        return kept >= (2 if around.along > 1 else 4) and kept + pair.digits + beside >= (8 if around.along else 6)
    return around.along > 1 and kept >= 3 and kept + pair.digits >= 11


def _by_neighbours(pair: Pair, twins: Twins, around: Neighbours) -> float:
    """For figures that do not look alike, the names must be the same and the neighbours many."""
    first, second = pair.first, pair.second
    if around.other_basis or around.has_rival or first.role is not Role.LEVEL:
        return 0.0
    if not pair.nearly_same_name or (first.is_residual and second.is_residual):
        return 0.0
    by_periods = around.along >= 2 and pair.digits >= (5 if pair.same_name else 8) and not around.against
    by_lines = around.beside >= 5 and (around.along or (pair.same_name and not around.apart))
    by_vote = around.outvoted and pair.same_name and around.along and around.beside and pair.digits >= 3
    if not (by_periods or by_lines or by_vote):
        return 0.0
    # Between audited tables, a difference that is no slip of the hand usually has a reason.
    audited = first.grid.basis is second.grid.basis is Basis.STATEMENTS
    if first.footing != second.footing:
        return 0.0
    return CERTAIN if around.along and twins.first.period and not audited else LIKELY
