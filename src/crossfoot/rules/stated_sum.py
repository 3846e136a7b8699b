"""A total and its parts as one sentence states them, which `listed-parts` and `stated-balance` both judge."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from crossfoot.language.figures import reprint
from crossfoot.records.checks import Basis, Check, Message, Verdict
from crossfoot.records.expression import Expression, Operand, apply, rounded_like, value
from crossfoot.records.fit import Fit, fit
from crossfoot.records.slips import Slip, find_slip, significant_digits

# With fewer digits than this, a figure fits a slip by chance.
_LEAST_DIGITS_OF_A_SLIP = 4


@dataclass(frozen=True, slots=True)
class Sum:
    total: Operand
    parts: Sequence[Operand]

    @property
    def expression(self) -> Expression:
        return apply("+", *self.parts)

    @property
    def fit(self) -> Fit:
        return fit(self.total, self.expression)

    @property
    def excess(self) -> float:
        """The share of the total by which the parts exceed it, which is negative where they fall short."""
        return float(value(self.expression) / value(self.total) - 1)

    def solved_for(self, operand: Operand) -> Expression:
        if operand is self.total:
            return self.expression
        return apply("-", self.total, *(part for part in self.parts if part is not operand))

    def slipped(self) -> tuple[Operand, Slip] | None:
        """Return the one figure whose unit, point or transposed digits explain the gap. A wrong digit could be any."""
        slips = [
            (operand, slip)
            for operand in (self.total, *self.parts)
            if significant_digits(operand.number) >= _LEAST_DIGITS_OF_A_SLIP
            and (slip := find_slip(operand, self.solved_for(operand))) in (Slip.UNIT, Slip.POINT, Slip.TRANSPOSED)
        ]
        return slips[0] if len(slips) == 1 else None

    def tick(self, rule: str, key: str) -> Check:
        message = Message(f"wording.{key}_agree", {"total": self.total.place.text})
        return replace(self._check(rule, Verdict.AGREES, self.total, message), exact=self.fit is Fit.EXACT)

    def failure(self, rule: str, key: str, verdict: Verdict, suspect: Operand | None = None) -> Check:
        """Return a check of the figure that a slip points to, or else of the suspect, or else of the total."""
        culprit, slip = self.slipped() or (suspect or self.total, None)
        summed = reprint(self.total.place.text, rounded_like(value(self.expression), self.total))
        message = Message(f"wording.{key}_differ", {"total": self.total.place.text, "sum": summed})
        check = self._check(rule, verdict, culprit, message)
        return replace(check, expected=self._mended(culprit, slip), slip=slip.message if slip else None)

    def _check(self, rule: str, verdict: Verdict, subject: Operand, message: Message) -> Check:
        return Check(rule, verdict, subject.place, message, self.total, self.expression, basis=Basis.SENTENCE)

    def _mended(self, culprit: Operand, slip: Slip | None) -> str:
        others = [operand for operand in (self.total, *self.parts) if operand.scale != culprit.scale]
        if slip is Slip.UNIT and others:
            restated = Operand(culprit.place, culprit.number, others[0].scale)
            if fit(restated, self.solved_for(culprit)).holds:
                return reprint(others[0].place.text, culprit.number)
        return reprint(culprit.place.text, rounded_like(value(self.solved_for(culprit)), culprit))
