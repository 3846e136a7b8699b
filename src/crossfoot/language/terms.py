"""How much of one name another name holds, in either language."""

import re
from collections.abc import Iterable, Set
from dataclasses import dataclass

from crossfoot.language.indicators import Lexicon, bare_label
from crossfoot.language.times import without_times
from crossfoot.language.vocabulary import pattern

_PIECE = re.compile(r"[一-鿿]+|[a-z&]+|\d+")
_ENDING = re.compile(r"(?<=...)(?:ies|ing|ed|(?<!s)s|(?<=[^aeiou])y|e|es)$")


@dataclass(frozen=True, slots=True, eq=False)
class Terms:
    """A name as the parts that can be shared: English stems, and pairs of Chinese characters.

    Each part has a bit for each character that it covers, and a stem counts as two characters. So 交通收入 is wholly
    covered by 交通 and 营业收入, though neither holds the pair 通收.
    """

    parts: dict[str, int]
    size: int
    contrasts: frozenset[str]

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

    @property
    def key(self) -> tuple[str, ...]:
        """Equal for names that differ only in spelling, order and filler."""
        return tuple(sorted(self.parts))


NO_TERMS = Terms({}, 0, frozenset())


class Glossary:
    """Turns names into terms, and remembers them."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._known: dict[tuple[str, ...], Terms] = {}
        self._sentences: dict[str, Terms] = {}

    def terms(self, text: str) -> Terms:
        return self.joined([text])

    def of_prose(self, folded: str) -> Terms:
        """For a whole sentence, of which only the parts are wanted."""
        if folded not in self._sentences:
            self._sentences[folded] = _terms(self._lexicon.standardised(folded))
        return self._sentences[folded]

    def joined(self, texts: Iterable[str]) -> Terms:
        """The terms of several labels together, such as the headers over one column."""
        key = tuple(texts)
        if key not in self._known:
            names = (self._lexicon.standardised(without_times(bare_label(text))) for text in key)
            self._known[key] = _terms(" ".join(names))
        return self._known[key]


def _terms(name: str) -> Terms:
    parts: dict[str, int] = {}
    size = 0
    for piece in _PIECE.findall(pattern("labels.filler").sub(" ", name)):
        if piece.isascii():
            found, width = [(_ENDING.sub("", piece), 0)], 2
        else:
            found, width = [(piece[at : at + 2], at) for at in range(max(1, len(piece) - 1))], len(piece)
        for part, at in found:
            parts[part] = parts.get(part, 0) | (0b11 if width > 1 else 1) << (size + at)
        size += width
    return Terms(parts, size, frozenset(pattern("labels.contrast").findall(name)))
