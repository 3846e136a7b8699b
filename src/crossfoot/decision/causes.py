"""Group the failing checks by the one figure whose correction would mend them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from heapq import heapify, heappop, heappush

from crossfoot.decision.solving import signed
from crossfoot.decision.suspects import Inquiry, Suspect, is_copy, is_left_as_it_was
from crossfoot.language.figures import read_cell, reprint
from crossfoot.records.checks import Basis, Blanks, Check, Message, Verdict
from crossfoot.records.document import Place
from crossfoot.records.slips import Slip

_CLEAR_LEAD = 1.0  # bits over the next suspect, without which no operand is named
_STILL_SUSPECT = 3.0  # bits behind the first
_TYPOS = (Slip.DIGIT.message, Slip.TRANSPOSED.message, Slip.POINT.message)


@dataclass(slots=True, eq=False)
class Cause:
    check: Check  # its subject is the culprit
    others: list[Check] = field(default_factory=list)
    corrections: dict[Place, Decimal] = field(default_factory=dict)
    wrong_too: list[Place] = field(default_factory=list)  # figures with the same mistake
    rivals: list[Place] = field(default_factory=list)  # figures that could as well be the culprit

    def absorb(self, other: "Cause", *, is_wrong: bool) -> None:
        """`is_wrong` where the other's subject needs correcting too, and is not just thrown out by this one."""
        self.others += [other.check, *other.others]
        self.wrong_too += other.wrong_too
        if is_wrong:
            self.wrong_too.append(other.check.subject)
            self.corrections |= other.corrections
            self.rivals += other.rivals

    def affected(self) -> list[Place]:
        """The other figures that are wrong alike, or that the culprit throws out."""
        checks = (self.check, *self.others)
        places = [*self.wrong_too, *(place for check in checks for place in (check.subject, *check.also))]
        return [place for place in dict.fromkeys(places) if place != self.check.subject]

    def settled(self) -> Check:
        shown = set(self.check.evidence).difference(self.wrong_too)
        return replace(self.check, also=tuple(place for place in self.affected() if place not in shown))


def gravity(check: Check) -> tuple[bool, float, int]:
    """Sorts the failing checks of one cause, the one to show first."""
    basis = list(Basis).index(check.basis) if check.basis else len(Basis)
    return check.verdict is not Verdict.CONFLICTS, -check.sureness, basis


def find_causes(failing: Sequence[Check], holding: Sequence[Check], changed: Mapping[Place, bool]) -> list[Cause]:
    failing = [_without_false_typo(check, changed) for check in failing]
    suspects = list(Inquiry(failing, holding, changed).suspects())
    of_check: dict[int, list[Suspect]] = defaultdict(list)
    for suspect in suspects:
        for check in suspect.mends:
            of_check[id(check)].append(suspect)
    explained: set[int] = set()
    causes = []
    queue = [(-suspect.odds(suspect.mends), at, len(suspect.mends)) for at, suspect in enumerate(suspects)]
    heapify(queue)
    while queue:
        _, at, count = heappop(queue)
        suspect = suspects[at]
        mends = sorted((check for check in suspect.mends if id(check) not in explained), key=gravity)
        if mends and len(mends) < count:
            heappush(queue, (-suspect.odds(mends), at, len(mends)))
        elif mends and _may_be_blamed(suspect, mends):
            explained.update(map(id, mends))
            causes.append(_cause(suspect, mends, of_check[id(mends[0])]))
    return causes + [Cause(check) for check in failing if id(check) not in explained]


def _without_false_typo(check: Check, changed: Mapping[Place, bool]) -> Check:
    is_false = check.slip in _TYPOS and is_left_as_it_was(check.subject, [check], changed)
    return replace(check, slip=None) if is_false else check


def _may_be_blamed(suspect: Suspect, mends: list[Check]) -> bool:
    """A rule's own subject gives way only to a figure of the filing itself that nothing sounder vouches for."""
    if any(check.subject == suspect.place for check in mends):
        return len(mends) == 1 or suspect.odds(mends) > 0
    if suspect.place.document or mends[0].verdict is not Verdict.CONFLICTS or suspect.odds(mends) <= 0:
        return False
    return len(mends) > 1 or suspect.slip is not None or is_copy(mends[0])


def _cause(suspect: Suspect, mends: list[Check], involved: list[Suspect]) -> Cause:
    wanted, odds = set(map(id, mends)), suspect.odds(mends)
    rivals = {
        other.place: odds - other.odds(mends)
        for other in involved
        if other.place != suspect.place and wanted.issubset(map(id, other.mends))
    }
    close = [place for place, lead in rivals.items() if lead < _STILL_SUSPECT]
    own = next((check for check in mends if check.subject == suspect.place), None)
    if own is None and min(rivals.values(), default=_CLEAR_LEAD) < _CLEAR_LEAD:
        return Cause(mends[0], mends[1:], rivals=[suspect.place, *close])
    corrections = {suspect.place: suspect.correction}
    copies = [place for check in suspect.breaks if is_copy(check) for place in (check.subject, *check.evidence)]
    copies = copies if len(mends) > 1 and not close else []
    if own and own.verdict is mends[0].verdict:
        return Cause(own, [check for check in mends if check is not own], corrections, copies, close)
    return Cause(_blaming(suspect, mends[0]), mends[1:], corrections, [*copies], close)


def _blaming(suspect: Suspect, check: Check) -> Check:
    place = suspect.place
    printed = read_cell(place.text)
    as_read = replace(suspect.operand, number=printed.number) if printed else suspect.operand
    expected = reprint(place.text, signed(as_read, suspect.correction))
    name = " · ".join(filter(None, (place.row_label, place.column_label)))
    words: Blanks = {"name": name, "printed": place.text, "expected": expected, "reason": check.message}
    return replace(
        check,
        subject=place,
        message=Message("findings.culprit-cell" if name else "findings.culprit", words),
        expected=expected,
        slip=suspect.slip.message if suspect.slip else None,
        also=(check.subject, *check.also),
    )
