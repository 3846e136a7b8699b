"""Where the lines of text are, and which way they run."""

from statistics import mean
from typing import NamedTuple

import numpy as np

from crossfoot.readers.pdf.scans.cleaning import ink_of
from crossfoot.readers.pdf.scans.networks import Networks
from crossfoot.readers.pdf.scans.picture import POINT, Area, Picture, Pixels
from crossfoot.readers.pdf.scans.shapes import blots, resized

_MARK = 9.5  # pixels that a usual character should take for the detector, whose time goes with the square of this
_ZOOMS = 0.9 / POINT, 2.2 / POINT
_IN_CORE, _IS_TEXT = 0.3, 0.5
_SPREAD = 1.6  # the detector was trained to shrink each line to a core, and this undoes that
_VOTERS = 15


class Found(NamedTuple):
    core: Area
    around: Area  # holds the whole of its characters


def upright(picture: Picture, networks: Networks) -> tuple[Picture, list[Found]]:
    """The picture turned so that its text reads from left to right, and the lines in it."""
    zoom = _zoom(picture.pixels)
    lines = _lines(picture.pixels, zoom, networks)
    if sum(line.core.height - line.core.width for line in lines) > 0:
        picture = picture.turned(1)
        lines = _lines(picture.pixels, zoom, networks)
    longest = sorted((line.around for line in lines), key=lambda area: -area.width)[:_VOTERS]
    if not lines or mean(networks.chance_upside_down(picture.pixels[area.at]) for area in longest) < 0.5:
        return picture, lines
    height, width = picture.pixels.shape
    return picture.turned(2), [Found(*(_upside_down(area, width, height) for area in line)) for line in lines]


def _upside_down(area: Area, width: int, height: int) -> Area:
    return Area(width - area.right, height - area.bottom, width - area.left, height - area.top)


def _zoom(grey: Pixels) -> float:
    sides = (max(area.width, area.height) for area, _ in blots(ink_of(grey)))
    marks = [side for side in sides if 2.5 * POINT < side < 40 * POINT]
    return float(np.clip(_MARK / np.percentile(marks, 70), *_ZOOMS)) if marks else _ZOOMS[0]


def _lines(grey: Pixels, zoom: float, networks: Networks) -> list[Found]:
    height, width = grey.shape
    chances = networks.text_chances(resized(grey, zoom * width, zoom * height))
    across, down = width / chances.shape[1], height / chances.shape[0]
    cores = chances > _IN_CORE
    lines = []
    for area, count in blots(cores.view(np.uint8)):
        if min(area.width, area.height) < 2 or chances[area.at][cores[area.at]].mean() < _IS_TEXT:
            continue
        core = Area(*(round(side * scale) for side, scale in zip(area, (across, down) * 2, strict=True)))
        around = core.grown(round(_SPREAD * down * (count / (2 * (area.width + area.height)) + 0.5)))
        lines.append(Found(core, around._replace(right=min(around.right, width), bottom=min(around.bottom, height))))
    return lines
