"""Judge a total against its parts, all in one sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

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
        """By what share of the total the parts exceed it. Negative where they fall short."""
        return float(value(self.expression) / value(self.total) - 1)

    def solved_for(self, operand: Operand) -> Expression:
        if operand is self.total:
            return self.expression
        return apply("-", self.total, *(part for part in self.parts if part is not operand))

    def slipped(self) -> tuple[Operand, Slip] | None:
        """The one figure whose unit, point or transposed digits would explain the gap. A wrong digit could be any."""
        slips = [
            (operand, slip)
            for operand in (self.total, *self.parts)
            if significant_digits(operand.number) >= _LEAST_DIGITS_OF_A_SLIP
            and (slip := find_slip(operand, self.solved_for(operand))) in (Slip.UNIT, Slip.POINT, Slip.TRANSPOSED)
        ]
        return slips[0] if len(slips) == 1 else None

    def tick(self, rule: str, key: str) -> Check:
        return Check(
            rule,
            Verdict.AGREES,
            self.total.place,
            Message(f"wording.{key}_agree", {"total": self.total.place.text}),
            self.total,
            self.expression,
            basis=Basis.SENTENCE,
            exact=self.fit is Fit.EXACT,
        )

    def failure(self, rule: str, key: str, verdict: Verdict, suspect: Operand | None = None) -> Check:
        """The subject is the figure that a slip points to, or else the suspect, or else the total."""
        culprit, slip = self.slipped() or (suspect or self.total, None)
        summed = reprint(self.total.place.text, rounded_like(value(self.expression), self.total))
        return Check(
            rule,
            verdict,
            culprit.place,
            Message(f"wording.{key}_differ", {"total": self.total.place.text, "sum": summed}),
            self.total,
            self.expression,
            expected=self._mended(culprit, slip),
            slip=slip.message if slip else None,
            basis=Basis.SENTENCE,
        )

    def _mended(self, culprit: Operand, slip: Slip | None) -> str:
        others = [operand for operand in (self.total, *self.parts) if operand.scale != culprit.scale]
        if slip is Slip.UNIT and others:
            restated = Operand(culprit.place, culprit.number, others[0].scale)
            if fit(restated, self.solved_for(culprit)).holds:
                return reprint(others[0].place.text, culprit.number)
        return reprint(culprit.place.text, rounded_like(value(self.solved_for(culprit)), culprit))
