"""The rules of a table, from the ink: whole again where the scan has broken them, and meeting where they nearly do."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from crossfoot.readers.pdf.page import Drawing, Rule
from crossfoot.readers.pdf.scans.cleaning import ink_of
from crossfoot.readers.pdf.scans.detection import Found
from crossfoot.readers.pdf.scans.picture import POINT, Area, Pixels
from crossfoot.readers.pdf.scans.shapes import blots, closed, opened, thickened

_FAINT = 12  # shades of grey
_THICKEST = 3.2 * POINT
_DOTS = 2.5 * POINT  # the gaps of a dotted or faint rule
_DRIFT = 1.8 * POINT  # between the parts of one rule
_EDGE = 8 * POINT  # a line nearer to the side of the picture is the shadow of the sheet
_MOST = 3000  # more are the grain of a photograph


class Rules(NamedTuple):
    """In pixels."""

    across: list[Rule]
    down: list[Rule]
    mask: Pixels

    @property
    def drawing(self) -> Drawing:
        across, down = ([Rule(*(number / POINT for number in rule)) for rule in rules] for rules in self[:2])
        return Drawing(across, down, [])


def find_rules(grey: Pixels, lines: Sequence[Found], size: float) -> Rules:
    """`size` is that of the page's usual type."""
    text = np.zeros_like(grey)
    for core, around in lines:
        text[core.grown((core.top - around.top) * 2 // 3).at] = 1
    # A stroke of a large character is no rule, though an underline is.
    strokes = [around._replace(top=core.top, bottom=core.bottom) for core, around in lines]
    across, flat = _across(grey, text, strokes, 1.8 * size)
    stems = [Area(top, left, bottom, right) for _, (left, top, right, bottom) in lines]
    down, tall = _across(np.ascontiguousarray(grey.T), np.ascontiguousarray(text.T), stems, 1.3 * size)
    across, down = _joined(across, _DOTS), _joined(down, 0.9 * size)
    return Rules(_meeting(across, down, 0.7 * size), _meeting(down, across, 0.7 * size), thickened(flat | tall.T, 3, 3))


def _across(grey: Pixels, text: Pixels, strokes: Sequence[Area], least: float) -> tuple[list[Rule], Pixels]:
    """The rules that run along the rows, and their pixels. What stays within one of `strokes` is none."""
    ink = ink_of(grey)
    ink &= ~opened(ink, 1.5 * _THICKEST, 1.5 * _THICKEST)
    mask = opened(ink | closed((ink | _faint(grey)) & ~text, _DOTS, 1), least, 1)
    left, top, right, bottom = np.array(strokes).T
    rules = []
    for area, count in blots(mask)[:_MOST]:
        at = area.top + float(np.average(np.arange(area.height), weights=mask[area.at].sum(axis=1) + 1e-9)) + 0.5
        if ((left <= area.left) & (area.right <= right) & (top < at) & (at < bottom)).any():
            mask[area.at] = 0
        elif count < _THICKEST * area.width and _EDGE < at < len(ink) - _EDGE:
            rules.append(Rule(at, area.left, area.right))
    return rules, mask


def _faint(grey: Pixels) -> Pixels:
    """A hairline is too pale to be ink, but taken along its length it is darker than the paper on both sides."""
    along = cv2.blur(grey, (15, 1))
    beside = np.minimum(np.roll(along, 3, axis=0), np.roll(along, -3, axis=0))
    return np.asarray((cv2.subtract(beside, along) > _FAINT) & (cv2.subtract(beside, grey) > _FAINT)).view(np.uint8)


def _joined(parts: list[Rule], gap: float) -> list[Rule]:
    rules: list[Rule] = []
    for part in sorted(parts, key=lambda part: part.start):
        before = (i for i, rule in enumerate(rules) if abs(rule.at - part.at) < _DRIFT and part.start < rule.end + gap)
        if (index := next(before, None)) is None:
            rules.append(part)
        else:
            rule = rules[index]
            longer = max(rule, part, key=lambda one: one.end - one.start)
            rules[index] = Rule(longer.at, rule.start, max(rule.end, part.end))
    return sorted(rules)


def _meeting(rules: list[Rule], crossing: list[Rule], reach: float) -> list[Rule]:
    """Each end moves to a rule that crosses near it."""
    met = []
    for at, start, end in rules:
        stops = [other.at for other in crossing if other.start - reach < at < other.end + reach]
        start = min((stop for stop in stops if abs(stop - start) < reach), default=start)
        met.append(Rule(at, start, max((stop for stop in stops if abs(stop - end) < reach), default=end)))
    return met
