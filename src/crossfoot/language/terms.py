"""How much of one name another name holds, in either language."""

import re
from collections.abc import Iterable, Set
from dataclasses import field
from functools import lru_cache
from itertools import chain
from operator import add
from sys import intern

from crossfoot.language.indicators import Lexicon, bare_label
from crossfoot.language.times import without_times
from crossfoot.language.vocabulary import pattern, topic
from crossfoot.records.record import record

_PIECE = re.compile(r"[一-鿿]+|[a-z&]+|\d+")
_ENDING = re.compile(r"(?<=...)(?:ies|ing|ed|(?<!s)s|(?<=[^aeiou])y|e|es)$")
_ALIKE = {_ENDING.sub("", word): words[0] for words in topic("indicators")["spellings"]["alike"] for word in words}
_IDLE = frozenset(topic("labels")["idle"]["words"])


@record(eq=False)
class Terms:
    """A name as the parts that can be shared: English stems, and pairs of Chinese characters.

    Each part has a bit for each character that it covers, and a stem counts as two characters. So 交通收入 is wholly
    covered by 交通 and 营业收入, though neither holds the pair 通收.
    """

    parts: dict[str, int]
    size: int
    contrasts: frozenset[str]
    key: tuple[str, ...] = field(repr=False)  # equal for names that differ only in spelling, order and filler
    pieces: tuple[str, ...] = field(default=(), repr=False)  # its English words and runs of Chinese, in order

    def covered_by(self, others: Set[str]) -> int:
        bits = 0
        for part, mask in self.parts.items():
            if part in others:
                bits |= mask
        return bits

    def share(self, bits: int) -> float:
        return bits.bit_count() / self.size if self.size else 0.0

    def share_in(self, others: Set[str]) -> float:
        return self.share(self.covered_by(others))


NO_TERMS = Terms({}, 0, frozenset(), ())


class Glossary:
    """Turns names into terms, and remembers them."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._known: dict[tuple[str, ...], Terms] = {}
        self._phrases: dict[str, Terms] = {}
        self._sentences: dict[str, frozenset[str]] = {}

    def terms(self, text: str) -> Terms:
        return self.joined([text])

    def phrase(self, folded: str) -> Terms:
        """The terms of a stretch of prose that has no times, figures or numbering left in it."""
        if folded not in self._phrases:
            self._phrases[folded] = _terms(self.lexicon.standardised(folded)) if folded.strip() else NO_TERMS
        return self._phrases[folded]

    def of_prose(self, folded: str) -> frozenset[str]:
        """For a whole sentence, of which only the parts are wanted."""
        if folded not in self._sentences:
            pieces = map(parts_of, _pieces(self.lexicon.standardised(folded)))
            self._sentences[folded] = frozenset(chain.from_iterable(pieces))
        return self._sentences[folded]

    def joined(self, texts: Iterable[str]) -> Terms:
        """The terms of several labels together, such as the headers over one column."""
        key = tuple(texts)
        if key not in self._known:
            names = (self.lexicon.standardised(without_times(bare_label(text))) for text in key)
            self._known[key] = _terms(" ".join(names))
        return self._known[key]


def _pieces(name: str) -> list[str]:
    return [piece for piece in _PIECE.findall(pattern("labels.filler").sub(" ", name)) if piece not in _IDLE]


@lru_cache(maxsize=16384)
def parts_of(piece: str) -> tuple[str, ...]:
    """The stem of an English word, or each pair of neighbours in a run of Chinese characters."""
    if piece.isascii():
        return (_ALIKE.get(stem := _ENDING.sub("", piece), stem),)
    return tuple(map(intern, map(add, piece, piece[1:]))) or (piece,)


def _terms(name: str) -> Terms:
    parts: dict[str, int] = {}
    size = 0
    pieces = tuple(_pieces(name))
    for piece in pieces:
        width = 2 if piece.isascii() else len(piece)
        for at, part in enumerate(parts_of(piece), size):
            parts[part] = parts.get(part, 0) | (0b11 if width > 1 else 1) << at
        size += width
    return Terms(parts, size, frozenset(pattern("labels.contrast").findall(name)), tuple(sorted(parts)), pieces)
