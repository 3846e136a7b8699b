"""A picture in colour becomes dark print on white: no seals, no shading and no grey paper."""

from collections.abc import Sequence

import cv2
import numpy as np

from crossfoot.readers.pdf.scans.picture import POINT, Area, Picture, Pixels
from crossfoot.readers.pdf.scans.shapes import blots, closed, opened, resized

_INK = 190  # darker than this, where the paper is 255
_RED = 35  # more than there is of green
_SEAL = 26 * POINT  # the least across; a red letter or figure is smaller
_DARK = 175
_LIGHTER = 45  # than its band, for print to be white
_COARSE = 4  # pixels to one, for shades


def without_seals(picture: Picture, seals: Sequence[Area]) -> Picture:
    """In grey."""
    colour = picture.pixels
    grey = np.asarray(cv2.cvtColor(colour, cv2.COLOR_BGR2GRAY), np.uint8)
    for seal in seals:
        grey[seal.at] = _under_red(colour[seal.at])
    return picture._replace(pixels=grey)


def dark_on_white(picture: Picture) -> Picture:
    """The picture must be straight, for its bands to be rectangles."""
    grey = picture.pixels.copy()
    for band in _dark_bands(grey):
        inside = on_white(255 - grey[band.at])
        grey[band.grown(_COARSE + 2).at] = 255
        grey[band.at] = inside
        grey[band.bottom + 1 : band.bottom + 3, band.left : band.right] = 0  # its edge did the work of a rule
    return picture._replace(pixels=on_white(grey))


def on_white(grey: Pixels) -> Pixels:
    height, width = grey.shape
    reach = 9 * POINT / _COARSE
    paper = closed(resized(grey, width / _COARSE, height / _COARSE), reach, reach)
    return np.asarray(cv2.divide(grey, np.maximum(resized(paper, width, height), 100), scale=255), np.uint8)


def ink_of(grey: Pixels) -> Pixels:
    return (grey < _INK).view(np.uint8)


def find_seals(colour: Pixels) -> list[Area]:
    """Red is taken out only at a seal, since negative figures may be printed in it too."""
    half = colour[::2, ::2]
    red = (half[..., 2].astype(np.int16) - half[..., 1] > _RED).view(np.uint8)
    areas = (Area(*(2 * side for side in area)) for area, _ in blots(closed(red, 3, 3))) if red.any() else ()
    return [a.grown(6) for a in areas if min(a.width, a.height) > max(_SEAL, 0.4 * max(a.width, a.height))]


def _under_red(colour: Pixels) -> Pixels:
    """Red ink is pale in the red channel, and print under it stays dark."""
    red, green = colour[..., 2].astype(np.int16), colour[..., 1]
    return np.asarray((red + (red - green).clip(0) // 3).clip(0, 255), np.uint8)


def _dark_bands(grey: Pixels) -> list[Area]:
    """Where the print is white, as in the header row of many tables."""
    height, width = (side // _COARSE for side in grey.shape)
    dark = (resized(grey[: height * _COARSE, : width * _COARSE], width, height) < _DARK).view(np.uint8)
    point = POINT / _COARSE
    solid = opened(closed(dark, 14 * point, 1), 30 * point, 8 * point)
    filled = (area for area, _ in blots(solid) if dark[area.at].mean() > 0.6)
    bands = (Area(*(_COARSE * side for side in area)).grown(-2) for area in filled)
    return [band for band in bands if _has_white_print(grey[band.at])]


def _has_white_print(band: Pixels) -> bool:
    shade = float(np.median(band))
    return shade < _DARK and bool((band > shade + _LIGHTER).sum() > 2 * (band < shade - _LIGHTER).sum())
