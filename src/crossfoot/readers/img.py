"""The picture that an `<img>` shows, in HTML or Markdown. A file that it names is never opened."""

import base64
from collections.abc import Mapping
from urllib.parse import unquote

from crossfoot.readers import css
from crossfoot.readers.pictures import is_large
from crossfoot.readers.raw import Inset
from crossfoot.readers.text import clean
from crossfoot.records.document import Unread, UnreadKind

# In points.
_HIGHEST_LOGO = 110
_TEXT_WIDTH = 450  # at which a picture of no stated size is taken to be shown


def inset_of(attributes: Mapping[str, str], style: css.Style, in_table: bool) -> Inset | None:
    """Return the picture, unless its size or name shows that it holds no figures.

    One of no stated size in a table's cell is a trade mark or a spacer. One that the file holds is left to its pixels.
    """
    stated = css.parse(f"width:{attributes.get('width')};height:{attributes.get('height')}").box
    width, height = style.box.width or stated.width, style.box.height or stated.height
    if in_table and not (width or height):
        return None
    width = width or _TEXT_WIDTH
    if not is_large(width, height or width / 4):
        return None
    source = attributes.get("src", "").strip()
    is_held = source.startswith("data:")
    name = clean(attributes.get("alt") or "")[:100] or ("" if is_held else clean(unquote(source[:100])))
    image = _decoded(source) if is_held else b""
    if not image and ((height or width) <= _HIGHEST_LOGO or "logo" in name.lower()):
        return None
    return Inset(Unread(UnreadKind.PICTURE, name), image, width)


def _decoded(source: str) -> bytes:
    kind, _, content = source.partition(",")
    try:
        return base64.b64decode(unquote(content)) if kind.endswith(";base64") else b""
    except ValueError:
        return b""
