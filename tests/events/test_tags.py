"""Decoding and the CRF, held to a sum over all paths."""

import itertools
import re

import numpy as np
import pytest

from crossfoot.events.tags import (
    BEGIN,
    END,
    IMPOSSIBLE,
    INSIDE,
    OUT,
    TAGS,
    name_probabilities,
    pointed,
    tagged,
    viterbi,
)


def every_path(scores, transitions):
    paths = list(itertools.product(range(4), repeat=len(scores)))
    totals = [scores[range(len(p)), p].sum() + transitions[p[:-1], p[1:]].sum() for p in paths]
    return paths, np.array(totals) - np.logaddexp.reduce(totals)


@pytest.mark.parametrize("seed", range(5))
def test_viterbi_finds_the_likeliest_of_all_paths(seed):
    draw = np.random.default_rng(seed)
    scores, transitions = draw.normal(size=(2 + seed, 4)), draw.normal(size=(4, 4))
    paths, chances = every_path(scores, transitions)
    assert tuple(viterbi(scores, transitions)) == paths[chances.argmax()]


@pytest.mark.parametrize("seed", range(3))
def test_a_names_probability_is_the_sum_over_the_paths_that_tag_it(seed):
    draw = np.random.default_rng(seed)
    scores, transitions = draw.normal(size=(6, 4)), draw.normal(size=(4, 4))
    scores[[0, -1], 1:] = IMPOSSIBLE
    expected = np.zeros((6, 6))
    for path, chance in zip(*every_path(scores, transitions), strict=True):
        for name in re.finditer("BI*E|(?<![BI])E", "".join(TAGS[tag] for tag in path)):
            expected[name.start(), name.end() - 1] += np.exp(chance)
    assert name_probabilities(scores, transitions)[1:-1, 1:-1] == pytest.approx(expected[1:-1, 1:-1])


@pytest.mark.parametrize("seed", range(3))
def test_the_crfs_loss_is_a_paths_share_of_the_sum_over_all_paths(seed):
    torch = pytest.importorskip("torch")
    from crossfoot.training.events.crf import Crf

    torch.manual_seed(seed)
    crf, scores = Crf(), torch.randn(5, 4)
    torch.nn.init.normal_(crf.learned)
    paths, chances = every_path(scores.numpy(), crf.transitions().detach().numpy())
    right = [(OUT, BEGIN, INSIDE, END, OUT), (END, BEGIN, END, OUT, OUT)]
    losses = crf(scores.expand(2, 5, 4), torch.tensor(right))
    assert losses.tolist() == pytest.approx([-chances[paths.index(path)] for path in right], abs=1e-4)


def sure_of(tags):
    return np.array([[8.0 * (tag == other) for other in TAGS] for tag in tags])


def test_every_tagged_name_is_given_even_at_the_edges():
    assert [run[:2] for run in tagged(sure_of("BEOBIIEE"), None)] == [(0, 1), (3, 6), (7, 7)]


def test_a_run_that_is_asked_about_is_given_with_its_own_probability():
    named, asked = tagged(sure_of("BEOO"), None, [(2, 3)])
    assert (named[:2], asked[:2]) == ((0, 1), (2, 3))
    assert asked.probability < 0.01 < named.probability


def test_a_start_is_never_paired_with_an_end_before_it():
    assert pointed(sure_of("EOBIEO"))[0][:2] == (2, 4)
