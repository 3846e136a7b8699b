"""A total and its parts as one sentence states them, which `listed-parts` and `stated-balance` both judge."""

from collections.abc import Sequence
from dataclasses import replace

from crossfoot.language.figures import Figure, reprint
from crossfoot.observations.prose import Sentence
from crossfoot.records.checks import Basis, Check, Verdict
from crossfoot.records.expression import Expression, Operand, apply, rounded_like, value
from crossfoot.records.fit import fit
from crossfoot.records.slips import Slip, find_slip, significant_digits
from crossfoot.rules.reporting import compared

_LEAST_DIGITS_OF_A_SLIP = 4  # a figure with fewer fits one by chance
_TELLING_SLIPS = (Slip.UNIT, Slip.POINT, Slip.TRANSPOSED)  # a wrong digit could be in any figure


class StatedSum:
    def __init__(self, sentence: Sentence, total: Figure, parts: Sequence[Figure]) -> None:
        self.total, self.parts = sentence.operand(total), [sentence.operand(part) for part in parts]
        self._added = apply("+", *self.parts)
        self.fit = fit(self.total, self._added)

    @property
    def excess(self) -> float:
        """The share of the total by which the parts exceed it, which is negative where they fall short."""
        return float(value(self._added) / value(self.total) - 1)

    def slipped(self) -> Operand | None:
        """Return the one figure whose unit, point or transposed digits explain the gap."""
        long = (one for one in (self.total, *self.parts) if significant_digits(one.number) >= _LEAST_DIGITS_OF_A_SLIP)
        slipped = [one for one in long if find_slip(one, self._solved_for(one)) in _TELLING_SLIPS]
        return slipped[0] if len(slipped) == 1 else None

    def check(self, rule: str, key: str, verdict: Verdict, suspect: Operand | None = None) -> Check:
        """Return a tick for the total, or a failure of the figure that slipped, the suspect or else the total."""
        subject = self.total if self.fit.holds else self.slipped() or suspect or self.total
        total, right = self.total.place.text, self._solved_for(subject)
        words = {"total": total, "sum": reprint(total, rounded_like(value(self._added), self.total))}
        key = f"wording.{key}_{'agree' if self.fit.holds else 'differ'}"
        check = compared(rule, verdict, subject, right, Basis.SENTENCE, key, **words)
        check = replace(check, stated=self.total, expression=self._added, slip=check.slip if self.slipped() else None)
        # Digits that are right in another figure's unit are corrected by that unit.
        others = (self.total, *self.parts) if check.slip == Slip.UNIT.message else ()
        alike = next((one for one in others if fit(replace(subject, scale=one.scale), right).holds), None)
        return replace(check, expected=reprint(alike.place.text, subject.number)) if alike else check

    def _solved_for(self, one: Operand) -> Expression:
        others = (part for part in self.parts if part is not one)
        return self._added if one is self.total else apply("-", self.total, *others)
