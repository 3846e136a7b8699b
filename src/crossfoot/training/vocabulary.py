"""The words that a new model knows, and their first embeddings, from the company that they keep in the corpus."""

from collections import Counter

import numpy as np
import torch

from crossfoot.formulas.features import Ints, Vocabulary
from crossfoot.formulas.settings import Settings
from crossfoot.formulas.tokens import bare_words
from crossfoot.training.corpus import Corpus
from crossfoot.training.network import Network

MOST_WORDS, MOST_PAIRS = 9000, 12000
_CONTEXTS = 1500  # the commonest words, which serve as company
_OFFSETS = ((-2, -1), (1, 2))  # the company to the left and to the right count apart


def new_network(corpus: Corpus, settings: Settings, dropout: float) -> Network:
    sentences = [bare_words(text) for text in corpus.texts()]
    counts = Counter(word for sentence in sentences for word in sentence)
    words = Vocabulary([word for word, count in counts.most_common(MOST_WORDS) if count > 1], np.zeros(0, np.int64))
    numbers = words.numbers([word for sentence in sentences for word in [*sentence, "", ""]])
    keys, times = np.unique(words.keys(numbers)[(numbers > 0) & (np.roll(numbers, 1) > 0)], return_counts=True)
    common = np.argsort(-times, kind="stable")[:MOST_PAIRS]
    vocabulary = Vocabulary(words.words, np.sort(keys[common[times[common] > 2]]))
    net = Network(settings, vocabulary, dropout)
    if len(words.words) > _CONTEXTS:
        net.named["words"].data = 0.3 * net.named["words"].data + 0.35 * _vectors(
            numbers, numbers, net.named["words"].shape
        )
        net.named["pairs"].data += 0.25 * _vectors(
            vocabulary.pair_numbers(numbers), numbers, net.named["pairs"].shape, 1
        )
    return net


def _vectors(items: Ints, words: Ints, shape: torch.Size, reach: int = 0) -> torch.Tensor:
    """Positive pointwise mutual information with the neighbours, reduced by SVD.

    An item also covers `reach` words to its left.
    """
    counts = np.zeros((shape[0], len(_OFFSETS), _CONTEXTS), np.float32)
    for side, offsets in enumerate(_OFFSETS):
        for offset in offsets:
            company = np.roll(words, -offset + reach * (offset < 0))
            known = (items > 0) & (company > 0) & (company < _CONTEXTS)
            np.add.at(counts[:, side], (items[known], company[known]), np.float32(1 / abs(offset)))
    table = torch.from_numpy(counts).flatten(1)
    contexts = table.sum(0) ** 0.75 + 1e-6
    information = (table / (table.sum(1, keepdim=True) + 1e-6) / (contexts / contexts.sum())).clamp_min(1).log()
    directions, weights, _ = torch.svd_lowrank(information, shape[1], niter=2)
    vectors: torch.Tensor = (
        torch.nn.functional.normalize(directions * weights.sqrt(), dim=1, eps=1e-4) * shape[1] ** 0.5
    )
    return vectors
