"""Arithmetic that the wording of one sentence spells out, and amounts that are far too large."""

import pytest

SPELLED = [
    ("阀门市场规模预计将由2024年的412.6亿元增至2028年的637.9亿元，复合年增长率为{}。", "11.5%", "15.1%"),
    ("2019年全球水泵销量为21.48万台，2024年预计将达到36.17万台，年均复合增长率达{}。", "10.98%", "9.07%"),
    ("差旅费預計由2023年的人民幣8.4百萬元增加{}至2024年的人民幣11.7百萬元。", "39.3%", "59.3%"),
    ("全年开工面积为318万平方米，较年初计划的240万平方米增加{}。", "32.5%", "35.2%"),
    ("云岚集团、松屿投资和澄川控股对该银行的持股比例分别为8.31%、6.45%和2.17%，共计{}。", "16.93%", "16.63%"),
    (
        "The market is expected to grow from $41.2 billion in 2024 to $63.7 billion in 2028, at a CAGR of {}.",
        "11.5%",
        "21.5%",
    ),
    ("Pipe orders are expected to increase {} to $917 million in 2025 from $783 million in 2024.", "17%", "27%"),
]


@pytest.mark.parametrize(("sentence", "right", "wrong"), SPELLED)
def test_a_right_figure_is_ticked_and_a_wrong_one_raised(check_markdown, flagged, sentence, right, wrong):
    assert [found.subject.text for found in check_markdown(sentence.format(right)).agreements] == [right]
    assert flagged(sentence.format(wrong)) == [(wrong, right)]


def test_a_level_that_breaks_both_the_amount_and_the_rate_is_the_culprit(flagged):
    sentence = "Payments for tooling increased $2,714 million, from $11,382 million to $34,096 million, or 24%."
    assert flagged(sentence) == [("$34,096 million", "$14,096 million")]


@pytest.mark.parametrize(
    "sentence",
    [
        "阀门产量从2015年的61.3万台增至2022年的114.7万台，年均增长率达9.62%。",
        "市场规模由2023年的412.6亿元增至2028年的637.9亿元，2024年至2028年的复合年增长率为8.4%。",
        "市场规模将由2023年的400亿元增至2028年的900亿元，复合年增长率为16.2%。",
        "销量将由2023年6月的41.6万台增至2026年的63.9万台，复合年增长率为13.1%。",
    ],
)
def test_a_rate_that_the_two_levels_need_not_give(flagged, sentence):
    assert flagged(sentence) == []


SUBSIDIARIES = """
    单位：万元

    | 名称 | 资产 | 收入 |
    |---|---|---|
    | 云岚水务 | 731,482.57 | 213,604.83 |
    | 松屿置业 | 258,271.36 | 94,215.08 |

    {}
"""


def test_an_amount_that_is_a_cells_in_a_smaller_unit(flagged):
    filing = SUBSIDIARIES.format("该项目的合同总价为213,604.83亿元。")
    assert flagged(filing) == [("213,604.83亿元", "213,604.83万元")]


@pytest.mark.parametrize("sentence", ["该项目的合同总价为117,340.26亿元。", "全国水务市场规模为94,215.08亿元。"])
def test_a_large_amount_that_no_table_is_about(flagged, sentence):
    assert flagged(SUBSIDIARIES.format(sentence)) == []


def test_a_rise_that_stands_between_its_two_levels_is_recomputed(flagged):
    assert flagged("Costs were $124 million, an increase of $35 million from $103 million.") == [
        ("$35 million", "$21 million")
    ]
