import random
from dataclasses import replace

import numpy as np
import pytest

from crossfoot.formulas.formula import Reading
from crossfoot.formulas.notation import parse
from crossfoot.language.periods import Period
from crossfoot.linking import ranker
from crossfoot.linking.linker import describe, ranked
from crossfoot.linking.resolving import claims_of
from crossfoot.training import links, slips

TABLE = "(In millions)\n\n| | 2023 | 2022 |\n|---|---|---|\n| Net sales | {} | {} |\n| Wages | 812 | 790 |\n\n"


def link_figures(statements, index):
    return ranked([describe(statements, index)], ranker.shipped("words"), ranker.shipped("neighbours"))


def test_the_ranker_never_sees_the_figures_own_digits(material_of):
    def chances(figure):
        material = material_of(TABLE.format("4,816", "4,273") + f"Net sales were ${figure} million in 2023.")
        [one] = link_figures(material.statements, material.index)
        return one.chances

    assert np.array_equal(chances("4,816"), chances("9,157"))
    assert chances("4,816").sum() == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("seed", range(12))
def test_the_quick_test_passes_every_candidate_that_fits(material_of, seed):
    draw = random.Random(seed)
    old, new = (draw.choice([1, 1, -1]) * draw.randint(20, 9000) for _ in range(2))
    sentence = (
        f"Net sales increased ${abs(new - old)} million, or {abs(new / old - 1):.0%}, to ${new / 1000:.1f} billion."
    )
    material = material_of(TABLE.format(new, old) + sentence)
    found = describe(material.statements, material.index).links
    assert len(found) == 3
    for link in found:
        tried = [link.attempt(at) for at in range(len(link.candidates.way))]
        assert [bool(one and one.fit.holds) for one in tried] == list(link.likelihoods > 0)


def test_a_date_is_answered_by_the_period_that_ends_on_it(material_of):
    index = material_of(TABLE.format("4,816", "4,273")).index
    assert [index.facts[fact].place.text for fact in index.at(Period.ending(2022, 12))] == ["4,273", "790"]
    assert list(index.at(Period.ending(2022, 12, 3))) == [-1, -1]


def test_training_writes_weights_for_each_network(tmp_path):
    for number in range(3):
        text = TABLE.format(f"4,81{number}", "4,273") + f"Net sales were $4,81{number} million and wages $812 million."
        (tmp_path / f"{number}.md").write_text(text)
    links.main(str(tmp_path / "ranker.npz"), "", str(tmp_path))
    with np.load(tmp_path / "ranker.npz") as stored:
        assert all(np.isfinite(stored[f"{stage}.first"]).all() for stage in ("words", "neighbours", "slips"))


def test_a_bound_needs_a_word_for_it(material_of):
    [passage] = material_of("Net sales fell to $4,816 million in 2023.").passages
    entities = {"i1": (0, 9), "v1": (18, 32), "t1": (36, 40)}
    misread = replace(passage, reading=Reading(passage.sentence.text, entities, (parse("i1@t1<v1"),)))
    assert [claim.relation for claim in claims_of(misread)] == ["="]


def test_made_slips_are_examples_of_slips_and_right_figures_are_no_example(material_of):
    material = material_of(TABLE.format("4,816", "4,273") + "Net sales were $4,816 million in 2023.")
    found = link_figures(material.statements, material.index)
    assert {slipped for _, slipped in slips.examples(found * 10, random.Random(0))} == {True}
