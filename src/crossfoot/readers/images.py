"""The image files inside a document, a deck or a workbook, as pixels to be judged and read."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from io import BytesIO
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from crossfoot.readers.pixels import SCALE, Content, content_of
from crossfoot.readers.raw import Inset
from crossfoot.records.document import Anchor, Block, Origin, Text, with_texts
from crossfoot.records.progress import Progress
from crossfoot.workers import Team

if TYPE_CHECKING:
    from crossfoot.readers.pdf.scans.picture import Picture

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")  # others, such as EMF, are listed unseen
_MOST_PIXELS = 60_000_000  # in the file
_LONGEST_SIDE = 1100  # points, at which a picture is judged and read


def read_images(insets: Sequence[Inset], progress: Progress, team: Team, ocr: bool) -> list[Inset | None]:
    """Return each picture with what was read in it, or as it was, or None where it holds no figures."""
    judged = cache(_content)  # a logo may be on every slide
    contents = [judged(inset.image, inset.width) for inset in insets]
    found = [None if content is Content.ORNAMENT else inset for inset, content in zip(insets, contents, strict=True)]
    printed = [index for index, content in enumerate(contents) if content is Content.PRINT]
    if ocr and printed:
        from crossfoot.readers.pdf.pasted import read_pasted

        for index, blocks in zip(
            printed, read_pasted(_picture, [insets[at] for at in printed], progress, team), strict=True
        ):
            if blocks is not None:
                moved = tuple(_anchored(block, insets[index].part.origin) for block in blocks)
                found[index] = replace(insets[index], blocks=moved) if blocks else None
    return found


def _content(image: bytes, width: float) -> Content:
    shown = _shown(image, width, SCALE)
    return Content.DRAWING if shown is None else content_of(np.asarray(shown.convert("L")))


def _picture(inset: Inset) -> "Picture | None":
    from crossfoot.readers.pdf.scans.picture import POINT, Picture

    if (shown := _shown(inset.image, inset.width, POINT)) is None:
        return None
    to_page = np.array([[1 / POINT, 0, 0], [0, -1 / POINT, shown.height / POINT], [0, 0, 1]])
    return Picture(1, np.ascontiguousarray(np.asarray(shown)[..., ::-1]), to_page)


def _shown(image: bytes, width: float, scale: float) -> Image.Image | None:
    """Return the picture on white paper at so many pixels to the point, or None where it cannot be decoded."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(image), formats=_FORMATS) as opened:
            if opened.width * opened.height > _MOST_PIXELS:
                return None
            zoom = scale * min(width / opened.width, _LONGEST_SIDE / max(opened.size))
            size = max(1, round(zoom * opened.width)), max(1, round(zoom * opened.height))
            opened.draft("RGB", size)
            small = opened.convert("RGBA").resize(size, Image.Resampling.BICUBIC, reducing_gap=2)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    return Image.alpha_composite(Image.new("RGBA", size, "white"), small).convert("RGB")


def _anchored(block: Block, origin: Origin | None) -> Block:
    """Return the block with all its text at the picture's place in the file."""

    def moved(text: Text) -> Text:
        return replace(text, anchors=(Anchor(0, len(text.string), origin),) if origin and text.string else ())

    return with_texts(block, moved)
