"""The patterns of `language/words/pdf.toml`."""

import re

from crossfoot.language.vocabulary import topic

UNIT, OPEN_LABEL, LABEL_START, TABLE_NOTE = (
    re.compile(topic("pdf")[name], re.I) for name in ("unit", "open_end", "label_start", "table_note")
)
LIGATURES = {letters: re.compile(pattern, re.I) for letters, pattern in topic("pdf")["ligatures"].items()}


def names_unit(text: str) -> bool:
    return len(text) < 90 and UNIT.search(text) is not None
