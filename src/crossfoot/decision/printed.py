"""Quote figures as their file prints them, where `observations/notation.py` rewrote them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from crossfoot.language.separators import Style, restyled
from crossfoot.observations.notation import Standard
from crossfoot.records.checks import Check
from crossfoot.records.document import Place, Table
from crossfoot.records.expression import Operand, rewritten
from crossfoot.records.result import Finding


class Printed:
    """Takes the filing first, then its companions."""

    def __init__(self, documents: Sequence[Standard]) -> None:
        self._documents = documents

    def findings(self, findings: tuple[Finding, ...]) -> tuple[Finding, ...]:
        if not any(document.styles for document in self._documents):
            return findings
        return tuple(replace(f, check=self._check(f.check), others=tuple(map(self._check, f.others))) for f in findings)

    def figures(self, figures: Iterable[Operand]) -> tuple[Operand, ...]:
        return tuple(map(self._operand, figures) if any(document.styles for document in self._documents) else figures)

    def place(self, place: Place) -> Place:
        document = self._documents[place.document]
        if place.block not in document.styles:
            return place
        block = document.printed.blocks[place.block]
        if isinstance(block, Table):
            row, column = place.cell or (0, 0)
            texts = [cell.text.string if cell.column == at else "" for at, cell in enumerate(block.rows[row])]
            whole, start = " ".join(filter(None, texts)), place.start + sum(len(t) + 1 for t in texts[:column] if t)
        else:
            whole, start = block.text.string, place.start
        context = whole[start - place.offset :][: len(place.context)]
        return replace(place, text=whole[start : start + len(place.text)], context=context)

    def _check(self, check: Check) -> Check:
        style = self._documents[check.subject.document].styles.get(check.subject.block, Style())
        return replace(
            check,
            subject=self.place(check.subject),
            stated=check.stated and self._operand(check.stated),
            expression=None if check.expression is None else rewritten(check.expression, self._operand),
            expected=check.expected and restyled(check.expected, style),
            cited=tuple(map(self.place, check.cited)),
            also=tuple(map(self.place, check.also)),
            nearest=check.nearest and self.place(check.nearest),
        )

    def _operand(self, operand: Operand) -> Operand:
        return replace(operand, place=self.place(operand.place))
