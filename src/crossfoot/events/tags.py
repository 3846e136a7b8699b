"""From a score for each token and tag to the runs of tokens that are names, with their probabilities."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

TAGS = "OBIE"  # a name of one token is an E alone
OUT, BEGIN, INSIDE, END = range(4)
IMPOSSIBLE = -1e4
LONGEST = 40  # tokens in a name
_NAME = re.compile("BI*E|(?<![BI])E")
_POINTED = 5  # answers that the start-and-end baseline offers


class Run(NamedTuple):
    first: int
    last: int
    probability: float


def viterbi(scores: Floats, transitions: Floats) -> list[int]:
    """The likeliest tags. `transitions[a, b]` scores tag b after tag a."""
    best, pointers = scores[0], []
    for row in scores[1:]:
        ways = best[:, None] + transitions
        pointers.append(ways.argmax(0))
        best = ways.max(0) + row
    path = [int(best.argmax())]
    for pointer in reversed(pointers):
        path.append(int(pointer[path[-1]]))
    return path[::-1]


def name_probabilities(scores: Floats, transitions: Floats) -> Floats:
    """At `[first, last]`, the probability over all paths that just those tokens are tagged as a name."""
    before, after = np.zeros_like(scores), np.zeros_like(scores)
    before[0] = scores[0]
    for at in range(1, len(scores)):
        before[at] = np.logaddexp.reduce(before[at - 1][:, None] + transitions, 0) + scores[at]
        after[-at - 1] = np.logaddexp.reduce(transitions + scores[-at] + after[-at], 1)
    closing = scores[:, END] + after[:, END] - np.logaddexp.reduce(before[-1])
    inside = np.cumsum(scores[:, INSIDE] + transitions[INSIDE, INSIDE])
    through = transitions[BEGIN, INSIDE] - transitions[INSIDE, INSIDE] + transitions[INSIDE, END]
    length = np.arange(len(scores)) - np.arange(len(scores))[:, None] + 1
    between = np.where(length == 2, transitions[BEGIN, END], np.roll(inside, 1) - inside[:, None] + through)
    alone = np.roll(np.logaddexp(*(before[:, tag] + transitions[tag, END] for tag in (OUT, END))), 1)
    opening = np.where(length == 1, alone, before[:, BEGIN, None] + between)
    return np.exp(np.where((length >= 1) & (length <= LONGEST), np.minimum(opening + closing, 0), -np.inf))


def tagged(scores: Floats, transitions: Floats | None, also: Sequence[tuple[int, int]] = ()) -> list[Run]:
    """The names on the likeliest path, the likeliest single name, which that path may lack, and the runs in `also`.

    With no transitions, each token is tagged on its own.
    """
    if transitions is None:
        transitions = np.zeros((len(TAGS), len(TAGS)))
    walled = np.pad(scores, ((1, 1), (0, 0)))
    walled[[0, -1], 1:] = IMPOSSIBLE
    chances = name_probabilities(walled, transitions)[1:-1, 1:-1]
    path = "".join(TAGS[tag] for tag in viterbi(walled, transitions)[1:-1])
    runs = {(name.start(), name.end() - 1) for name in _NAME.finditer(path)}.union(also)
    runs.add(divmod(int(chances.argmax()), len(scores)))
    return [Run(first, last, float(chances[first, last])) for first, last in sorted(runs)]


def likeliest_names(chances: Floats) -> list[tuple[int, int]]:
    """Returns the first and last token of each name, where each token takes its likeliest tag."""
    path = "".join(TAGS[tag] for tag in chances.argmax(1))
    return [(name.start(), name.end() - 1) for name in re.finditer("[BI]I*E?", path) if len(name[0]) > 1]


def pointed(scores: Floats) -> list[Run]:
    """The likeliest pairs of a start and an end, best first."""
    starts, ends = (np.exp(scores[:, tag] - np.logaddexp.reduce(scores[:, tag])) for tag in (BEGIN, END))
    chances = np.tril(np.triu(np.outer(starts, ends)), LONGEST - 1)
    pairs = (divmod(int(at), len(scores)) for at in np.argsort(-chances, axis=None)[:_POINTED])
    return [Run(first, last, float(chances[first, last])) for first, last in pairs if first <= last]
