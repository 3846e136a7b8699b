"""The second look at a figure that misses its row."""

import pytest

RESULTS = """
    ## 经营情况

    单位：万元

    | 项目 | 2023年度 | 2022年度 | 2021年度 |
    |---|---|---|---|
    | 营业收入 | 91,482.57 | 87,305.19 | 72,916.44 |
    | 净利润 | 12,604.83 | 10,918.35 | 9,377.62 |
    | 投资活动产生的现金流量净额 | -4,215.08 | -3,862.71 | -5,140.96 |

    {}
"""


@pytest.mark.parametrize(
    ("lead", "found"), [("", [("12,064.83万元", "12,604.83万元")]), ("假设收购已完成，模拟计算的", [])]
)
def test_a_figure_on_another_footing_is_no_conflict(flagged, lead, found):
    assert flagged(RESULTS.format(f"2023年度，{lead}净利润为12,064.83万元。")) == found


def test_a_larger_outflow_is_a_fall_in_the_signed_amount(flagged):
    assert flagged(RESULTS.format("2023年度，投资活动产生的现金净流出较2022年度增加352.37万元。")) == []


def test_a_series_that_repeats_another_years_figure(flagged):
    sentence = "2021年度、2022年度和2023年度，公司净利润分别为9,377.62万元、10,918.35万元和10,918.35万元。"
    assert flagged(RESULTS.format(sentence)) == [("10,918.35万元", "12,604.83万元")]
