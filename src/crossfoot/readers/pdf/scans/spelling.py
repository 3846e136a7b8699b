"""Settles the characters of which the recogniser is unsure, where a small change makes a known name.

One wrong stroke in a column's head would leave every figure under it without a period.
"""

from functools import cache
from itertools import groupby
from math import inf

from crossfoot.language.indicators import listed_names
from crossfoot.language.vocabulary import topic
from crossfoot.readers.patterns import is_wide
from crossfoot.readers.pdf.scans.networks import Letter
from crossfoot.readers.pdf.words import LABEL_START

_LONGEST = 20  # of a label
_UNSURE = 0.75
# What it costs to change a character: for one that looks like it, for a next guess, or for any where it is a blur.
_LOOKALIKE, _RIVAL, _BLUR = 0.5, 1.0, 1.5
_MOST = 2.5


@cache
def _known() -> dict[int, set[str]]:
    """By length."""
    names = [*topic("scans")["known"], *listed_names()]
    return {length: set(group) for length, group in groupby(sorted(names, key=len), len)}


def respelt(letters: list[Letter]) -> list[Letter]:
    runs = groupby(letters, lambda letter: is_wide(letter.character) and letter.character.isalpha())
    spelt = [letter for is_word, run in runs for letter in (_as_known(list(run)) if is_word else run)]
    return _with_colon(spelt) if len(spelt) < _LONGEST else spelt


def _as_known(word: list[Letter]) -> list[Letter]:
    """The nearest known name, if one is near enough and no other is as near."""
    names = _known().get(len(word), set())
    if "".join(letter.character for letter in word) in names:
        return word
    ranked = sorted((sum(map(_cost, word, name)), name) for name in names)
    if not ranked or ranked[0][0] > min(_MOST, 0.7 * len(word)) or (ranked[1:] and ranked[1][0] < ranked[0][0] + 0.1):
        return word
    return [letter._replace(character=character) for letter, character in zip(word, ranked[0][1], strict=True)]


def _cost(letter: Letter, character: str) -> float:
    if character == letter.character:
        return 0.0
    if any(character in group and letter.character in group for group in topic("scans")["lookalikes"]):
        return _LOOKALIKE
    if character in letter.rivals:
        return _RIVAL
    return _BLUR if letter.chance < _UNSURE else inf


def _with_colon(label: list[Letter]) -> list[Letter]:
    """A label that opens with `of which` or `less` goes on with a colon, whose dots are easily read as other marks."""
    at = next((at for at, letter in enumerate(label) if not letter.character.isalpha()), None)
    if at is None or label[at].character not in "；;，,.":
        return label
    opens = LABEL_START.fullmatch("".join(letter.character for letter in label[:at]) + "：")
    return [*label[:at], label[at]._replace(character="："), *label[at + 1 :]] if opens else label
