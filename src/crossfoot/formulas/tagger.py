"""From the network's scores for each token to the times and indicators of a sentence."""

import numpy as np

from crossfoot.formulas.backend import Floats
from crossfoot.formulas.features import Ints
from crossfoot.formulas.formula import Span
from crossfoot.formulas.tokens import Tokens, named, overlaps

TAGS = ("", "i first", "i more", "t first", "t more")
_BAN = -1e4
# A span that no formula uses is dropped later, while one that is missed costs a formula: so lean towards spans.
_EAGERNESS = 0.7
_MOVES = np.zeros((len(TAGS), len(TAGS)), np.float32)  # from, to
_MOVES[[0, 3, 4], 2] = _MOVES[[0, 1, 2], 4] = _BAN
_MOVES[[1, 2], 1] = _MOVES[[3, 4], 3] = -1


def best_tags(scores: Floats, sentences: list[Tokens]) -> Ints:
    """The best well-formed tags of each sentence of a batch, by Viterbi's algorithm. No span holds a figure."""
    scores = scores.copy()
    scores[..., 0] -= _EAGERNESS
    for row, tokens in zip(scores, sentences, strict=True):
        row[len(tokens.words) :] = [0] + [_BAN] * (len(TAGS) - 1)
        row[[first for first, _ in tokens.runs("v")], 1:] = _BAN
    best = scores[:, 0] + _MOVES[0]
    came = np.zeros(scores.shape, np.int64)
    for step in range(1, scores.shape[1]):
        ways = best[:, :, None] + _MOVES
        came[:, step] = ways.argmax(1)
        best = ways.max(1) + scores[:, step]
    tags = np.zeros(scores.shape[:2], np.int64)
    tag, rows = best.argmax(1), np.arange(len(scores))
    for step in reversed(range(scores.shape[1])):
        tags[:, step] = tag
        tag = came[rows, step, tag]
    return tags


def tagged_spans(tokens: Tokens, tags: Ints) -> dict[str, list[Span]]:
    spans: dict[str, list[Span]] = {"i": [], "t": []}
    for at in np.flatnonzero(tags):
        kind, place = TAGS[tags[at]].split()
        start = tokens.starts[at] if place == "first" else spans[kind].pop()[0]
        spans[kind].append((start, tokens.ends[at]))
    for kind, found in spans.items():
        for name, whole in tokens.entities.items():
            touched = [span for span in found if overlaps(span, [whole])] if name[0] == kind else []
            if len(touched) == 1:
                _widen(found, touched[0], whole, spans["i"] + spans["t"])
    return spans


def _widen(found: list[Span], span: Span, whole: Span, taken: list[Span]) -> None:
    """A span that cuts through a known name or date takes in all of it."""
    wider = min(span[0], whole[0]), max(span[1], whole[1])
    if not overlaps(wider, [other for other in taken if other != span]):
        found[found.index(span)] = wider


def with_proposals(tokens: Tokens, spans: dict[str, list[Span]]) -> dict[str, Span]:
    """The entities to choose from: the values, these spans, and what the word lists found elsewhere."""
    entities = {name: span for name, span in tokens.entities.items() if name[0] == "v"}
    taken = spans["i"] + spans["t"]
    for kind in "ti":
        proposed = [span for name, span in tokens.entities.items() if name[0] == kind and not overlaps(span, taken)]
        entities |= named(kind, spans[kind] + proposed)
    return entities
