"""OpenCV's operations on masks, in which 1 is ink."""

import cv2
import numpy as np

from crossfoot.readers.pdf.scans.picture import Area, Pixels


def _morphed(image: Pixels, operation: int, width: float, height: float) -> Pixels:
    kernel = np.ones((int(height) | 1, int(width) | 1), np.uint8)  # one of even size would shift the image
    return np.asarray(cv2.morphologyEx(image, operation, kernel), np.uint8)


def opened(mask: Pixels, width: float, height: float) -> Pixels:
    """Only what a rectangle of this size fits in."""
    return _morphed(mask, cv2.MORPH_OPEN, width, height)


def closed(mask: Pixels, width: float, height: float) -> Pixels:
    """With the gaps filled that a rectangle of this size does not fit in."""
    return _morphed(mask, cv2.MORPH_CLOSE, width, height)


def thickened(mask: Pixels, width: float, height: float) -> Pixels:
    return _morphed(mask, cv2.MORPH_DILATE, width, height)


def resized(image: Pixels, width: float, height: float) -> Pixels:
    method = cv2.INTER_AREA if height < len(image) else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(image, (max(1, round(width)), max(1, round(height))), interpolation=method), np.uint8)


def blots(mask: Pixels) -> list[tuple[Area, int]]:
    """Each connected shape's bounds and its number of pixels, from the top."""
    x, y, across, down = cv2.boundingRect(mask)  # blank paper would take as long to search as ink
    if not across:
        return []
    stats = cv2.connectedComponentsWithStats(mask[y : y + down, x : x + across])[2][1:]
    stats[:, :2] += x, y
    found = [(Area(left, top, left + width, top + height), count) for left, top, width, height, count in stats.tolist()]
    return sorted(found, key=lambda blot: (blot[0].top, blot[0].left))


def runs(flags: "np.ndarray[tuple[int], np.dtype[np.bool_]] | np.bool_") -> list[tuple[int, int]]:
    """Where each run of true values starts and ends."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))
