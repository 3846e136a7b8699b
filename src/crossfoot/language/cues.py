"""The classes of words that shape a formula: directions, shares, bounds, forecasts."""

import re
import tomllib
from collections.abc import Sequence
from importlib.resources import files

WORD = re.compile(r"[a-z]+|\d+|\S")
"""A word of folded text: a run of letters, a run of digits, or any other single character."""

_CLASSES: dict[str, list[str]] = tomllib.loads(
    files("crossfoot.language").joinpath("words/cues.toml").read_text(encoding="utf-8")
)
CUES = ("", *_CLASSES)
"""The classes by number. A word that is no cue has number 0."""


def _by_first_word() -> dict[str, list[tuple[list[str], int]]]:
    phrases = [(WORD.findall(phrase), CUES.index(cue)) for cue, listed in _CLASSES.items() for phrase in listed]
    found: dict[str, list[tuple[list[str], int]]] = {}
    for words, cue in sorted(phrases, key=lambda phrase: -len(phrase[0])):
        found.setdefault(words[0], []).append((words, cue))
    return found


_PHRASES = _by_first_word()


def find_cues(words: list[str]) -> Sequence[int]:
    """The number of each word's class."""
    cues = [0] * len(words)
    for at, word in enumerate(words):
        if word in _PHRASES and not cues[at]:
            for phrase, cue in _PHRASES[word]:
                if words[at : at + len(phrase)] == phrase:
                    cues[at : at + len(phrase)] = [cue] * len(phrase)
                    break
    return cues
