"""Settles the characters of which the recogniser is unsure, where one of its next guesses makes a known name.

One wrong stroke in a column's head would leave every figure under it without a period.
"""

from functools import cache
from itertools import combinations, groupby, product

from crossfoot.language.vocabulary import topic
from crossfoot.readers.patterns import is_wide
from crossfoot.readers.pdf.scans.networks import Letter
from crossfoot.readers.pdf.words import LABEL_START

_LONGEST = 20


@cache
def _known() -> frozenset[str]:
    listed = topic("indicators")
    entries = (*listed["concepts"].values(), listed["others"])
    return frozenset(name for entry in entries for names in entry.values() for name in names).union(
        topic("scans")["known"]
    )


def respelt(letters: list[Letter]) -> list[Letter]:
    runs = groupby(letters, lambda letter: is_wide(letter.character) and letter.character.isalpha())
    spelt = [letter for is_word, run in runs for letter in (_as_known(list(run)) if is_word else run)]
    return _with_colon(spelt) if len(spelt) < _LONGEST else spelt


def _as_known(word: list[Letter]) -> list[Letter]:
    """Up to two characters change, and no more than half."""
    if len(word) > _LONGEST:
        return word
    unsure = [at for at, letter in enumerate(word) if letter.rivals]
    for count in range(min(2, len(word) // 2) + 1):
        for places in combinations(unsure, count):
            choices = [letter.rivals if at in places else letter.character for at, letter in enumerate(word)]
            if name := next((name for name in map("".join, product(*choices)) if name in _known()), None):
                return [letter._replace(character=character) for letter, character in zip(word, name, strict=True)]
    return word


def _with_colon(label: list[Letter]) -> list[Letter]:
    """A label that opens with `of which` or `less` goes on with a colon, whose dots are easily read as other marks."""
    at = next((at for at, letter in enumerate(label) if not letter.character.isalpha()), None)
    if at is None or label[at].character not in "；;，,.":
        return label
    opens = LABEL_START.fullmatch("".join(letter.character for letter in label[:at]) + "：")
    return [*label[:at], label[at]._replace(character="："), *label[at + 1 :]] if opens else label
