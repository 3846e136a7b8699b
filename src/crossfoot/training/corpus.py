"""What a model learns from, and how often each kind of sentence is drawn."""

import hashlib
import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from crossfoot.formulas.tokens import tokenise
from crossfoot.language.indicators import Lexicon
from crossfoot.language.text import language_of
from crossfoot.training import augmentation
from crossfoot.training.examples import Example
from crossfoot.training.synthesis import Stock, synthesise

_LEAST_STOCK = 10  # words of each kind; with fewer, invented sentences would all be alike


@dataclass(frozen=True)
class Corpus:
    labelled: Sequence[Example]
    mined: Sequence[Example] = ()
    plain: Sequence[str] = ()  # unlabelled sentences, for the vocabulary and the first embeddings
    synthetic_share: float = 0.25
    mined_share: float = 0.25
    varied_share: float = 0.5  # of the real sentences, for each kind of variation

    def texts(self) -> list[str]:
        """Every real sentence once, and enough invented ones that their words are known."""
        draw = random.Random(0)
        invented = [
            synthesise(language, stock, draw).text for language, stock in self._stock.items() for _ in range(2000)
        ]
        return list(dict.fromkeys([*(e.text for e in [*self.labelled, *self.mined]), *self.plain, *invented]))

    def digest(self) -> str:
        lines = [example.line() for example in [*self.labelled, *self.mined]]
        shares = self.synthetic_share, self.mined_share, self.varied_share
        return hashlib.sha256(ascii((lines, shares)).encode()).hexdigest()

    def draw(self, draw: random.Random) -> Example:
        example = draw.choice(self.labelled)
        language, lot = language_of(example.text), draw.random()
        stock = self._stock.get(language)
        if lot < self.synthetic_share and stock:
            return synthesise(language, stock, draw)
        if lot > 1 - self.mined_share and (mined := self._mined.get(language)):
            example = draw.choice(mined)
        if example.formulas and draw.random() < self.varied_share:
            example = augmentation.with_other_directions(example, self._lexicon, draw)
        if stock and draw.random() < self.varied_share:
            example = augmentation.with_other_indicators(example, stock, self._lexicon, draw)
        if (
            draw.random() < self.varied_share / 4
            and language_of((other := draw.choice(self.labelled)).text) == language
        ):
            example = augmentation.spliced(example, other)
        return example

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon()

    @cached_property
    def _mined(self) -> dict[str, list[Example]]:
        by_language = defaultdict(list)
        for example in self.mined:
            by_language[language_of(example.text)].append(example)
        return by_language

    @cached_property
    def _stock(self) -> dict[str, Stock]:
        found: dict[str, dict[str, set[str]]] = defaultdict(lambda: {"amount": set(), "ratio": set(), "tail": set()})
        for example in [*self.labelled, *self.mined]:
            words = found[language_of(example.text)]
            for name, kind in augmentation.measures(example, self._lexicon).items():
                words[kind].add(example.words(name))
            if example.formulas and (tail := augmentation.tail(example, tokenise(example.text, self._lexicon, {}))):
                words["tail"].add(tail)
        return {
            language: {kind: sorted(listed) for kind, listed in words.items()}
            for language, words in sorted(found.items())
            if min(map(len, words.values())) >= _LEAST_STOCK
        }
