"""Keep a document's text inert."""

import re

# Control codes drive terminals and are illegal in XML, as are surrogates; direction overrides reorder digits.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_LEFT_BY_JSON = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """The text on one line and at the same length, so that offsets into it still hold."""
    return _ACTIVE.sub(" ", text)


def json_bytes(written: str) -> bytes:
    """JSON that may be printed. `json.dumps` escapes only the first 32 control codes, or else all of Chinese too."""
    return _LEFT_BY_JSON.sub(lambda code: f"\\u{ord(code[0]):04x}", written).encode(errors="replace") + b"\n"
