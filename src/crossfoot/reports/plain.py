"""Keep a document's text inert."""

import re

# Control codes drive terminals and are illegal in XML, as are surrogates; direction overrides reorder digits.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def plain(text: str) -> str:
    """The text on one line and at the same length, so that offsets into it still hold."""
    return _ACTIVE.sub(" ", text)
