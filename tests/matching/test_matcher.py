import random
from dataclasses import replace

import numpy as np
import pytest

from crossfoot import CrossfootError
from crossfoot.matching import network
from crossfoot.matching.arrays import best_sharing, rank_in
from crossfoot.matching.fits import Outcome
from crossfoot.matching.links import link_of
from crossfoot.records.slips import Slip, find_slip
from crossfoot.training.matching.invented import invent
from crossfoot.training.matching.tags import Tags

RESULTS = """
    ## Results
    (In millions)

    | | 2023 | 2022 |
    |---|---|---|
    | Net sales | $4,816 | $4,273 |
    | Cost of sales | 3,105 | 2,894 |

    Net sales were ${} million in 2023.
"""


def against_tables(material):
    return material.sides.prose_against(material.claims)


def test_the_matcher_never_sees_the_digits_that_it_judges(material_of):
    right, stale, far = (against_tables(material_of(RESULTS.format(one))) for one in ("4,816", "4,590", "9,107"))
    assert right.chances()[0].max() > 0.9
    for other in (stale, far):
        np.testing.assert_array_equal(other.chances()[0], right.chances()[0])


def test_weights_refuse_code_with_other_features(material_of):
    shipped = network.shipped()["prose-table"]
    renamed = replace(shipped, features=["a feature that is gone", *shipped.features[1:]])
    with pytest.raises(CrossfootError, match=r"a feature that is gone.*train it again"):
        against_tables(material_of(RESULTS.format("4,816"))).chances(renamed)


@pytest.mark.parametrize("seed", range(5))
def test_the_floats_find_the_fits_that_the_decimals_do(material_of, seed):
    matching = against_tables(material_of(invent(seed, "zh" if seed % 2 else "en").text))
    fits = matching.fits.ratios[:, Outcome.SAME] > 0
    assert fits.any()
    assert [link_of(matching, row, Outcome.SAME).fit.holds for row in range(len(fits))] == fits.tolist()


def test_the_floats_find_the_typos_that_the_decimals_do(material_of):
    rng = random.Random(0)
    for digits in [8416, 4186, 4861, 4916, 1816, *(rng.randint(4000, 4999) for _ in range(10))]:
        matching = against_tables(material_of(RESULTS.format(f"{digits:,}")))
        [row] = np.flatnonzero(matching.fits.value == 4816e6)
        link = link_of(matching, row, Outcome.SAME)
        slip, (digit, transposed) = find_slip(link.stated, link.expression), matching.fits.typos()
        assert (digit[row] > 0, transposed[row] > 0) == (slip is Slip.DIGIT, slip is Slip.TRANSPOSED)


@pytest.mark.parametrize("seed", range(5))
def test_ranks_and_bests_are_those_of_a_plain_loop(seed):
    rng = np.random.default_rng(seed)
    groups, scores = rng.integers(0, 5, 40), rng.permutation(40) * (rng.random(40) < 0.6) * 1.0
    for row, (rank, best) in enumerate(zip(rank_in(groups, scores), best_sharing(groups, scores), strict=True)):
        own = [other for other in range(40) if groups[other] == groups[row]]
        assert rank == sum((scores[other], -other) > (scores[row], -row) for other in own)
        assert best == (max(own, key=scores.__getitem__) if scores[own].any() else -1)


def test_a_tag_is_found_by_the_words_around_its_figure(material_of):
    context = "<xbrli:context id='c'><xbrli:enddate>2023-12-31</xbrli:enddate></xbrli:context>"
    figure = "<ix:nonFraction name='Revenues' contextRef='c'>4,816</ix:nonFraction>"
    tags = Tags(f"<html><body>{context}<p>Net sales were ${figure} million in 2023.</p></body></html>".encode())
    material = material_of(RESULTS.format("4,816"))
    assert tags.at(material.claims[0].first.place)[:2] == ("Revenues", "2023-12-31")
    assert tags.at(material.lines[0].first.place) is None


def test_training_writes_weights_that_know_a_plain_match(tmp_path, material_of):
    pytest.importorskip("torch")
    from crossfoot.training.matching.__main__ import main

    (tmp_path / "filing.md").write_text(invent(0, "en").text, encoding="utf-8")
    main([str(tmp_path / "out.npz"), str(tmp_path / "filing.md"), "--invented", "60"])
    trained = network.load(tmp_path / "out.npz")
    assert set(trained) == set(network.shipped())
    matching = against_tables(material_of(RESULTS.format("4,590")))
    assert matching.fits.value[matching.chances(trained["prose-table"])[0][:, Outcome.SAME].argmax()] == 4816e6


@pytest.mark.parametrize("printed", ["347,960,538.54", "347,906,538.59"])
def test_a_long_figure_finds_the_cell_that_it_is_one_slip_from_among_many_with_likelier_words(material_of, printed):
    rows = "".join(
        f"| 转入固定资产原价{name} | {at + 1},204.17 |\n" for at, name in enumerate("甲乙丙丁戊己庚辛壬癸子丑寅卯辰巳")
    )
    table = f"单位：元\n\n| 项目 | 2023年 |\n|---|---|\n{rows}| 资产 | 347,906,538.54 |"
    text = f"{table}\n\n2023年转入固定资产原价{printed}元。"
    assert 347_906_538.54 in against_tables(material_of(text)).fits.value


@pytest.mark.parametrize(
    ("printed", "right", "slip"),
    [
        ("9.17", "0.17", Slip.DIGIT),
        ("0.15", "2.15", Slip.DIGIT),
        ("0.06", "0.26", Slip.DIGIT),
        ("7.01", "0.71", Slip.TRANSPOSED),
        ("1.04", "0.14", Slip.TRANSPOSED),
        ("12.15", "2.15", None),
    ],
)
def test_a_nought_before_the_point_may_be_mistyped_like_any_digit(material_of, printed, right, slip):
    table = f"| | 2023 | 2022 |\n|---|---|---|\n| Dividend yield | {right}% | 0.42% |"
    matching = against_tables(material_of(f"{table}\n\nThe dividend yield was {printed}% in 2023."))
    [row] = np.flatnonzero(np.isclose(matching.fits.value, float(right) / 100))
    digit, transposed = matching.fits.typos()
    assert (digit[row] > 0, transposed[row] > 0) == (slip is Slip.DIGIT, slip is Slip.TRANSPOSED)
