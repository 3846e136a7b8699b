"""The very words that a figure of the prose stands in, by which a sentence that was copied is known."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from zlib import crc32

import numpy as np

from crossfoot.matching.arrays import Ints
from crossfoot.observations.claims import Claim
from crossfoot.observations.prose import Sentence

REACHES = (-24, -12, -6, -3, 3, 6, 12)
"""How many words or Chinese characters are compared, before a figure and after it."""
_WORD = re.compile(r"[a-z]+|[一-鿿]|\d+")


def wording(claims: Sequence[Claim]) -> Ints:
    """A row for each figure, with a number for its words within each reach. Dates count, and other figures do not."""
    found = []
    for sentence, own in groupby(claims, lambda claim: claim.passage.sentence):
        marked = tuple(_words(sentence))
        words = [word if isinstance(word, str) else "#" for word in marked]
        for claim in own:
            at = marked.index(claim.figure.start)
            stretches = (words[max(0, at + n) : at] if n < 0 else words[at + 1 : at + 1 + n] for n in REACHES)
            found.append([crc32(" ".join(stretch).encode()) for stretch in stretches])
    return np.array(found, np.int64).reshape(-1, len(REACHES))


def _words(sentence: Sentence) -> Iterator[str | int]:
    """The words of a sentence, with the place of each figure among them."""
    start = 0
    for figure in sentence.figures:
        yield from _WORD.findall(sentence.folded, start, figure.start)
        yield figure.start
        start = figure.end
    yield from _WORD.findall(sentence.folded, start)
