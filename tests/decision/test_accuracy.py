"""The whole middle, scored on invented filings whose every figure's meaning is known, and then broken on purpose.

The seeds are far from those that the matcher was trained on.
"""

import re
from collections import Counter
from functools import cache

import numpy as np
import pytest

from crossfoot.decision import judging, settle, thresholds, weighing
from crossfoot.matching import matcher, network
from crossfoot.matching.words import Words
from crossfoot.readers.markdown import read_markdown
from crossfoot.records.progress import silent
from crossfoot.rules import claim_table, table_table
from crossfoot.rules.material import gather
from crossfoot.training.matching.invented import invent

LEAST = {"ticked": 0.95, "stale figure caught": 0.85, "stale cell caught": 0.75, "other fact left alone": 0.97}


def stale(figure):
    """The figure as an earlier draft had it: 9% more, which is no slip of the hand."""
    digits = re.search(r"\d[\d,]*(?:\.(\d+))?", figure)
    return figure.replace(digits[0], f"{float(digits[0].replace(',', '')) * 1.09:,.{len(digits[1] or '')}f}")


def material(text):
    found = gather(read_markdown(text.encode(), silent))
    return found, found.claims


@cache
def trials():
    """Each is a measure, a filing, and the figures that it is about, each with a part of its sentence."""
    found = []
    for seed in range(900_000, 900_036):
        filing = invent(seed, "zh" if seed % 2 else "en")
        sound, tabled = material(filing.text)[0], [one for one in filing.sentences if one.is_tabled]
        for said in filing.sentences:
            measure = "ticked" if said.is_tabled else "other fact left alone"
            found += [(measure, sound, figure) for figure in said.figures]
        for said, figure in [(one, one.figures[0]) for one in tabled if len(re.findall(r"\d", one.figures[0])) > 2][:1]:
            text = filing.text.replace(said.text, said.text.replace(figure, stale(figure)))
            found.append(("stale figure caught", material(text)[0], stale(figure)))
        for cell in filing.repeated[:1]:
            text = f"| {stale(cell)} |".join(filing.text.rsplit(f"| {cell} |", 1))
            found.append(("stale cell caught", material(text)[0], stale(cell)))
    return found


def shortfalls():
    held, counts, findings = Counter(), Counter(), {}
    for measure, filing, figure in trials():
        if filing not in findings:
            # A copy, because judgements are remembered with their material and the breaks must be judged afresh.
            fresh = object.__new__(type(filing))
            fresh.__dict__.update(filing.__dict__)
            findings[filing] = settle(
                [*claim_table.find_checks(fresh), *table_table.find_checks(fresh)], filing.filing.language
            )
        verdicts = {one.verdict for one in findings[filing] if figure in (p.text for p in (one.subject, *one.also))}
        cited = {one.verdict for one in findings[filing] if figure in (p.text for p in one.evidence)}
        counts[measure] += 1
        held[measure] += {"ticked": "agrees" in verdicts, "other fact left alone": verdicts <= {"unchecked"}}.get(
            measure, "conflicts" in verdicts | cited
        )
    assert min(counts.values()) >= 12
    return {
        measure: held[measure] / counts[measure]
        for measure in LEAST
        if held[measure] < LEAST[measure] * counts[measure]
    }


def test_the_shipped_matcher_and_decision_are_accurate():
    assert shortfalls() == {}


def every_word_is_found(patch):
    patch.setattr(Words, "levels_of", lambda self, topics, left, right: np.full(len(topics), 6))


def chances_go_to_the_wrong_candidates(patch):
    logits = network.Network.logits
    patch.setattr(network.Network, "logits", lambda *arguments: logits(*arguments)[::-1])


def every_candidate_is_as_likely(patch):
    patch.setattr(matcher.Network, "logits", lambda self, inputs, names: np.zeros((len(inputs.figure), 6)))


def only_slips_of_the_hand_are_mistakes(patch):
    for rate in ("STALE", "NUDGED", "FAR_OFF", "FAR_OFF_MOVE"):
        patch.setattr(thresholds, rate, 0)


def every_miss_is_a_conflict(patch):
    patch.setattr(judging, "verdicts", lambda weights, _: np.where(weights.totals.right > weights.totals.other, 2, 0))


def nothing_is_ever_right(patch):
    patch.setattr(weighing.thresholds, "COARSEST", 0)


@pytest.mark.parametrize(
    ("breaking", "fails"),
    [
        (every_word_is_found, "other fact left alone"),
        (chances_go_to_the_wrong_candidates, "stale figure caught"),
        (every_candidate_is_as_likely, "stale cell caught"),
        (only_slips_of_the_hand_are_mistakes, "stale figure caught"),
        (every_miss_is_a_conflict, "other fact left alone"),
        (nothing_is_ever_right, "ticked"),
    ],
)
def test_a_gross_break_is_noticed(monkeypatch, breaking, fails):
    breaking(monkeypatch)
    assert fails in shortfalls()
