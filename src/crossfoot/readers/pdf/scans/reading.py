"""One picture of a page into a sheet, step by step."""

from statistics import fmean

import numpy as np

from crossfoot.readers.pdf.figures import is_value
from crossfoot.readers.pdf.page import Sheet
from crossfoot.readers.pdf.scans.cleaning import dark_on_white, find_seals, ink_of, without_seals
from crossfoot.readers.pdf.scans.detection import Found, upright
from crossfoot.readers.pdf.scans.lettering import Piece, spans_of
from crossfoot.readers.pdf.scans.networks import Letter, Networks
from crossfoot.readers.pdf.scans.picture import POINT, Area, Picture, Pixels
from crossfoot.readers.pdf.scans.pieces import find_pieces, is_dash
from crossfoot.readers.pdf.scans.rules import find_rules
from crossfoot.readers.pdf.scans.separators import with_separators_mended
from crossfoot.readers.pdf.scans.signs import with_signs_mended
from crossfoot.readers.pdf.scans.skew import straightened
from crossfoot.readers.pdf.scans.spelling import respelt

# Of the mean chance of a piece's characters.
_LEGIBLE = 0.6  # below it are stamps and dirt
_CLEAR = 0.85
_PRINTED = 0.95  # asked of a piece that is far larger than the page's type, as a signature is

_READ = 0.7  # the share of a page's text that must be clear
_FEWEST_VALUES = 4
_MARGIN = 0.2  # of the height of the ink, around a piece


def read_picture(picture: Picture, networks: Networks) -> Sheet | None:
    """None where the picture holds no text, or too much that is illegible."""
    seals = find_seals(picture.pixels)
    sealed = [picture.box_of(seal) for seal in seals]
    picture, lines = upright(dark_on_white(straightened(without_seals(picture, seals))), networks)
    if not lines:
        return None
    grey, size = picture.pixels, _usual_size(lines)
    rules = find_rules(grey, lines, size)
    ink = ink_of(grey) & ~rules.mask
    areas = find_pieces(ink, lines, rules.down, [picture.area_of(box) for box in sealed], size)
    pieces = [_recognised(grey, area, size, networks) for area in areas if not is_dash(area, size)]
    legible = [piece for piece in pieces if _is_legible(piece, size)]
    clear = sum(piece.area.width for piece in legible if _chance(piece) >= _CLEAR)
    if clear <= max(3 * size, _READ * sum(max(piece.area.width, piece.area.height) for piece in pieces)):
        return None
    # With no figures about it, a dash is no nil but a scrap of some border or picture.
    tabled = sum(is_value(piece.text) for piece in legible) >= _FEWEST_VALUES
    dashes = [_dash(area, size) for area in areas if tabled and is_dash(area, size)]
    spans = spans_of([*legible, *dashes], grey, ink, picture.frame)
    return Sheet(picture.frame, with_separators_mended(with_signs_mended(spans)), rules.drawing)


def _usual_size(lines: list[Found]) -> float:
    """Roughly that of the type, in pixels."""
    heights = np.repeat([line.around.height for line in lines], [line.around.width for line in lines])
    return max(4 * POINT, 0.75 * float(np.median(heights)))


def _recognised(grey: Pixels, area: Area, size: float, networks: Networks) -> Piece:
    cut = area.grown(2)  # faint strokes reach past the ink
    # On a margin of its own, because the lines and rules about it would be read as parts of its characters.
    margin = round(max(_MARGIN * area.height, (size - area.height) / 2)) - 1
    letters = networks.letters(np.pad(grey[cut.at], ((margin, margin), (2 * margin, 2 * margin)), constant_values=255))
    return Piece(area, respelt([letter._replace(centre=letter.centre + cut.left - 2 * margin) for letter in letters]))


def _chance(piece: Piece) -> float:
    chances = [letter.chance for letter in piece.letters if letter.character != " "]
    return fmean(chances) if chances else 0.0


def _is_legible(piece: Piece, size: float) -> bool:
    """Text that runs down the margin is not."""
    if piece.area.height > 2 * size:
        return piece.area.height < 2 * piece.area.width and _chance(piece) >= _PRINTED
    return _chance(piece) >= _LEGIBLE


def _dash(area: Area, size: float) -> Piece:
    """The recogniser makes little of a dash alone, and its shape says enough."""
    return Piece(area, [Letter("-" if area.width < 0.7 * size else "—", area.left + area.width / 2, 1.0)])
