"""Sets a picture straight. A feeder also pulls a sheet out of square, so its rows and columns each have a slope."""

import cv2
import numpy as np

from crossfoot.readers.pdf.native import Floats
from crossfoot.readers.pdf.scans.cleaning import ink_of, on_white
from crossfoot.readers.pdf.scans.picture import Picture

_STEEPEST = 0.1  # about six degrees
_OUT_OF_SQUARE = 0.015
_POINTS = 40_000
_CLEAR = 1.1  # how much sharper a slope of its own must make the columns


def straightened(picture: Picture) -> Picture:
    height, width = picture.pixels.shape
    points = np.flatnonzero(ink_of(on_white(picture.pixels)))
    if not len(points):
        return picture
    ys, xs = np.divmod(np.random.default_rng(0).choice(points, _POINTS), width)
    rows, columns = _slopes(xs - width / 2, ys - height / 2)
    if abs(rows) * width < 2 and abs(columns) * height < 2:
        return picture
    back = np.array([[1, columns, -columns * height / 2], [rows, 1, -rows * width / 2], [0, 0, 1]])
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_CUBIC
    pixels = cv2.warpAffine(picture.pixels, back[:2], (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return Picture(picture.page, np.asarray(pixels, np.uint8), picture.to_page @ back)


def _slopes(xs: Floats, ys: Floats) -> tuple[float, float]:
    """The lines of text may run either way. The sharper way leads, and the other keeps square unless it has rules."""
    rows, columns = _best(xs, ys, 0.0, _STEEPEST), _best(ys, xs, 0.0, _STEEPEST)
    if _sharpness(xs, ys, rows) < _sharpness(ys, xs, columns):
        return _nearly(xs, ys, -columns), columns
    return rows, _nearly(ys, xs, -rows)


def _nearly(along: Floats, across: Floats, square: float) -> float:
    own = _best(along, across, square, _OUT_OF_SQUARE)
    return own if _sharpness(along, across, own) > _CLEAR * _sharpness(along, across, square) else square


def _best(along: Floats, across: Floats, slope: float, reach: float) -> float:
    for step in (0.002, 0.0002):
        count = round(reach / step)
        tried = [slope + step * i for i in sorted(range(-count, count + 1), key=abs)]
        slope, reach = max(tried, key=lambda slope: _sharpness(along, across, slope)), step
    return slope


def _sharpness(along: Floats, across: Floats, slope: float) -> float:
    """How abruptly the amount of ink changes from one line at this slope to the next."""
    levels = across - slope * along
    counts = np.bincount((levels - levels.min()).astype(np.int64), minlength=8)
    smooth = np.convolve(counts, np.ones(3))
    return float(np.square(smooth[3:] - smooth[:-3]).sum())
