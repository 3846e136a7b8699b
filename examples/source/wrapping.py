"""Justified Chinese prose for the PDF. ReportLab's own wrapping would break a line in the middle of a figure."""

import re

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Flowable

_UNBREAKABLE = re.compile(r"（?(?:[\d,.%-]+|.)[，。、；：）]*")


class Prose(Flowable):  # type: ignore[misc]
    def __init__(self, text: str, font: str, size: float) -> None:
        super().__init__()
        self._text, self._font, self._size = text, font, size
        self._leading = size * 1.85
        self._lines: list[str] = []
        self.spaceAfter = 4

    def wrap(self, width: float, _: float) -> tuple[float, float]:
        self.width, self._lines = width, [""]
        for word in _UNBREAKABLE.findall(self._text):
            if self._spare(len(self._lines) - 1, self._lines[-1] + word) < 0:
                self._lines.append("")
            self._lines[-1] += word
        self.height = self._leading * len(self._lines)
        return self.width, self.height

    def draw(self) -> None:
        self.canv.setFont(self._font, self._size)
        for index, line in enumerate(self._lines):
            spacing = self._spare(index, line) / (len(line) - 1) if index + 1 < len(self._lines) else 0
            baseline = self.height - self._leading * (index + 0.75)
            self.canv.drawString(self._indent(index), baseline, line, charSpace=spacing)

    def _indent(self, index: int) -> float:
        return 0 if index else 2 * self._size

    def _spare(self, index: int, line: str) -> float:
        return float(self.width - self._indent(index) - stringWidth(line, self._font, self._size))
