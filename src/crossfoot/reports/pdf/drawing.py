"""Appearance streams. Viewers draw an annotation that has none each in its own way, or not at all."""

from collections.abc import Sequence
from typing import NamedTuple

import pikepdf
from pikepdf import Dictionary, Matrix, Name, Rectangle

Colour = tuple[float, float, float]

RED: Colour = (0.80, 0.11, 0.11)
AMBER: Colour = (0.76, 0.47, 0.0)
GREEN: Colour = (0.05, 0.52, 0.27)
BLUE: Colour = (0.13, 0.36, 0.80)
PURPLE: Colour = (0.43, 0.25, 0.71)
GREY: Colour = (0.35, 0.38, 0.42)

# The highlighter that goes with each ink.
PALE: dict[Colour, Colour] = {RED: (1.0, 0.62, 0.62), AMBER: (1.0, 0.88, 0.35), GREY: (0.85, 0.86, 0.88)}


class Label(NamedTuple):
    text: str
    colour: Colour
    tick: bool = False
    swatch: bool = False

    @property
    def width(self) -> float:
        """In ems. Exact for digits, and no less than the truth for words."""
        text = sum(1 if not letter.isascii() else 0.28 if letter in " .,:;iljt" else 0.56 for letter in self.text)
        return text + 1.0 * self.tick + 1.5 * self.swatch + 0.2 * sum(map(str.isupper, self.text))


class Drawing(NamedTuple):
    stream: pikepdf.Object
    width: float
    height: float


class Painter:
    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self._pdf = pdf
        self._resources = pdf.make_indirect(
            Dictionary(Font=_fonts(pdf), ExtGState=Dictionary(Marker=Dictionary(BM=Name.Multiply)))
        )
        self._labels: dict[tuple[Label, float, int], Drawing] = {}

    def label(self, label: Label, size: float, turn: int) -> Drawing:
        """Thousands of ticks share a few drawings."""
        if (key := (label, size, turn)) not in self._labels:
            width = label.width * size
            stream = self._form(_drawn(label, 0, 0.2 * size, size), Rectangle(0, 0, width, size), turn)
            self._labels[key] = Drawing(stream, width, size)
        return self._labels[key]

    def banner(self, lines: Sequence[Sequence[Label]], size: float, turn: int) -> Drawing:
        gap, step = 1.2 * size, 1.45 * size
        width = max(sum(label.width * size + gap for label in line) for line in lines)
        height = step * len(lines) + size / 2
        content = [f"1 g 0.7 G 0.4 w 0.2 0.2 {width - 0.4:.2f} {height - 0.4:.2f} re B"]
        for row, line in enumerate(lines, 1):
            x = gap / 2
            for label in line:
                content.append(_drawn(label, x, height - row * step + size / 8, size))
                x += label.width * size + gap
        return Drawing(self._form("\n".join(content), Rectangle(0, 0, width, height), turn), width, height)

    def marker(self, boxes: Sequence[Rectangle], whole: Rectangle, colour: Colour) -> pikepdf.Object:
        shapes = " ".join(f"{box.llx:.2f} {box.lly:.2f} {box.width:.2f} {box.height:.2f} re" for box in boxes)
        return self._form(f"/Marker gs {_rgb(colour)} rg {shapes} f", whole, 0)

    def frame(self, box: Rectangle, colour: Colour) -> pikepdf.Object:
        shape = f"{box.llx:.2f} {box.lly:.2f} {box.width:.2f} {box.height:.2f} re"
        return self._form(f"{_rgb(colour)} RG 1.2 w {shape} S", box, 0)

    def _form(self, content: str, box: Rectangle, turn: int) -> pikepdf.Object:
        form = self._pdf.make_stream(content.encode("ascii"), Type=Name.XObject, Subtype=Name.Form)
        form.BBox, form.Matrix, form.Resources = box.as_array(), Matrix().rotated(turn).as_array(), self._resources
        return form


def _rgb(colour: Colour) -> str:
    return " ".join(map(str, colour))


def _drawn(label: Label, x: float, y: float, size: float) -> str:
    """Drawn in ems, from the left end of the baseline."""
    parts = [f"q {size} 0 0 {size} {x:.2f} {y:.2f} cm {_rgb(label.colour)} RG"]
    if label.tick:
        parts.append("0.17 w 1 J 1 j 0.1 0.3 m 0.35 0 l 0.85 0.68 l S 1 0 0 1 1 0 cm")
    if label.swatch:
        parts.append(f"{_rgb(PALE[label.colour])} rg 0 -0.15 1.2 1 re f 1 0 0 1 1.5 0 cm")
    if label.text:
        font, encoding = ("Latin", "ascii") if label.text.isascii() else ("Chinese", "utf-16-be")
        parts.append(f"{_rgb(label.colour)} rg BT /{font} 1 Tf <{label.text.encode(encoding).hex()}> Tj ET")
    return " ".join([*parts, "Q"])


def _fonts(pdf: pikepdf.Pdf) -> Dictionary:
    """Two fonts that viewers supply themselves, so that none is embedded."""
    song = Name("/STSong-Light")
    metrics = {"/Flags": 6, "/ItalicAngle": 0, "/Ascent": 880, "/Descent": -120, "/CapHeight": 880, "/StemV": 93}
    descriptor = {"/Type": Name.FontDescriptor, "/FontName": song, "/FontBBox": [-25, -254, 1000, 880], **metrics}
    glyphs = Dictionary(Type=Name.Font, Subtype=Name.CIDFontType0, BaseFont=song, W=[1, 1, 280, 2, 95, 500])
    glyphs.CIDSystemInfo = Dictionary(Registry="Adobe", Ordering="GB1", Supplement=4)
    glyphs.FontDescriptor = pdf.make_indirect(Dictionary(descriptor))
    chinese = Dictionary(Type=Name.Font, Subtype=Name.Type0, BaseFont=song, Encoding=Name("/UniGB-UTF16-H"))
    chinese.DescendantFonts = pikepdf.Array([pdf.make_indirect(glyphs)])
    latin = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica, Encoding=Name.WinAnsiEncoding)
    return Dictionary(Latin=pdf.make_indirect(latin), Chinese=pdf.make_indirect(chinese))
