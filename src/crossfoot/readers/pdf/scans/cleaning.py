"""A picture in colour becomes dark print on white: no seals, no shading and no grey paper."""

import cv2
import numpy as np

from crossfoot.readers.pdf.scans.picture import POINT, Area, Picture, Pixels
from crossfoot.readers.pdf.scans.shapes import blots, closed, opened, resized

_INK = 190  # darker than this, where the paper is 255
_RED = 35  # more than there is of green
_SEAL = 26 * POINT  # the least across; a red letter or figure is smaller
_DARK = 150
_COARSE = 4  # pixels to one, for the paper's shade


def cleaned(picture: Picture) -> Picture:
    colour = picture.pixels
    grey = np.asarray(cv2.cvtColor(colour, cv2.COLOR_BGR2GRAY), np.uint8)
    for seal in _seals(colour):
        grey[seal.at] = _under_red(colour[seal.at])
    for band in _dark_bands(grey):
        inside = 255 - grey[band.at]
        grey[band.grown(2).at] = 255
        grey[band.at] = _on_white(inside)
    return picture._replace(pixels=_on_white(grey))


def ink_of(grey: Pixels) -> Pixels:
    return (grey < _INK).view(np.uint8)


def _seals(colour: Pixels) -> list[Area]:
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
    dark = (grey < _DARK).view(np.uint8)
    solid = opened(dark, 8 * POINT, 2 * POINT)
    areas = (
        (area for area, _ in blots(closed(solid, 12 * POINT, 12 * POINT) & closed(dark, 9, 9))) if solid.any() else ()
    )
    return [a for a in areas if a.width > 30 * POINT and a.height > 8 * POINT and dark[a.at].mean() > 0.7]


def _on_white(grey: Pixels) -> Pixels:
    height, width = grey.shape
    reach = 9 * POINT / _COARSE
    paper = closed(resized(grey, width / _COARSE, height / _COARSE), reach, reach)
    return np.asarray(cv2.divide(grey, np.maximum(resized(paper, width, height), 100), scale=255), np.uint8)
