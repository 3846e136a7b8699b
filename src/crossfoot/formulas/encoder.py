"""Embeddings and a Bi-LSTM, shared by the tagger and by both ways of building formulas."""

from collections.abc import Sequence

import numpy as np

from crossfoot.formulas.backend import Backend, Tensor
from crossfoot.formulas.features import (
    PADDING,
    SURROUNDINGS,
    TOKEN_FEATURES,
    Ints,
    Nodes,
    Vocabulary,
    padded,
    surroundings,
)
from crossfoot.formulas.settings import Settings, Shapes, linear
from crossfoot.formulas.tagger import TAGS

IMPOSSIBLE = -1e4
"""Added to a score to rule its choice out."""


def shapes(settings: Settings, vocabulary: Vocabulary) -> Shapes:
    size, hidden = settings.embedding, settings.hidden
    found: Shapes = {
        "words": (len(vocabulary.words) + 1, size),
        "pairs": (len(vocabulary.pairs) + 1, size),
        "features": (TOKEN_FEATURES, size),
        "kinds": (PADDING + 1, settings.node),
    }
    for level in range(settings.depth):
        for name in (f"forward{level}", f"backward{level}"):
            found |= linear(name, 2 * hidden if level else size, 4 * hidden)
            found[f"{name}.recurrent"] = (4 * hidden, hidden)
    return found | linear("tags", 2 * hidden, len(TAGS)) | linear("leaf", 6 * hidden + SURROUNDINGS, settings.node)


def encode(net: Backend, settings: Settings, sentences: Sequence[Ints]) -> tuple[Tensor, Tensor]:
    """The state of each token in its context, and of each sentence as a whole."""
    features = padded(sentences)
    lengths, steps = np.array([len(sentence) for sentence in sentences])[:, None], np.arange(features.shape[1])
    # Each sentence is reversed within its own length, so padding comes last in both directions and changes nothing.
    mirror = np.where(steps < lengths, lengths - 1 - steps, steps)
    x = net.embed("words", features[..., :1]) + net.embed("pairs", features[..., 1:2])
    x = net.norm(x + net.embed("features", features[..., 2:]))
    for level in range(settings.depth):
        inputs = net.dropout(x)
        backward = _pick(net, net.lstm(f"backward{level}", _pick(net, inputs, mirror), lengths[:, 0]), mirror)
        both = net.concat([net.lstm(f"forward{level}", inputs, lengths[:, 0]), backward])
        x = x + both if level else both
    x = net.dropout(x)
    padding = np.where(steps < lengths, 0, IMPOSSIBLE).astype(np.float32)
    return x, net.max(x + net.tensor(padding[..., None]), 1)


def tag_scores(net: Backend, states: Tensor) -> Tensor:
    return net.linear("tags", states)


def node_table(sentences: Sequence[Nodes]) -> Ints:
    """(sentence, node, column), where column 0 is the node's kind and the next two its first and last token."""
    table = padded([nodes.table for nodes in sentences])
    for row, nodes in zip(table, sentences, strict=True):
        row[len(nodes.kinds) :, 0] = PADDING
    return table


def leaf_states(net: Backend, states: Tensor, whole: Tensor, table: Ints) -> Tensor:
    """The state of each entity. `it` and `now` span the sentence, and their kind's learned vector sets them apart."""
    parts = [
        _pick(net, states, table[..., 1]),
        _pick(net, states, table[..., 2]),
        _pick(net, whole[:, None], 0 * table[..., 0]),
    ]
    parts.append(net.tensor(surroundings(table)))
    return net.norm(net.linear("leaf", net.concat(parts)) + net.embed("kinds", table[..., :1]))


def _pick(net: Backend, x: Tensor, tokens: Ints) -> Tensor:
    """For each sentence, the rows of these tokens."""
    flat = (tokens + x.shape[1] * np.arange(len(tokens))[:, None]).ravel()
    return net.rows(x.reshape(-1, x.shape[2]), net.tensor(flat)).reshape(*tokens.shape, -1)
