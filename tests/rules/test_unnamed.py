"""Sums that no table prints, and shares of another base than the one named."""

import pytest

ASSETS = """
    ## 资产结构分析

    单位：万元

    | 项目 | 2023年末 | 2022年末 | 2021年末 |
    |---|---|---|---|
    | 货币资金 | 31,482.57 | 27,305.19 | 22,916.44 |
    | 应收账款 | 12,604.83 | 10,918.35 | 9,377.62 |
    | 预付款项 | 4,215.08 | 3,862.71 | 5,140.96 |
    | 存货 | 58,271.36 | 61,940.82 | 49,873.05 |
    | 流动资产合计 | 106,573.84 | 104,027.07 | 87,308.07 |
    | 固定资产 | 90,118.62 | 86,572.48 | 83,204.71 |
    | 资产总计 | 196,692.46 | 190,599.55 | 170,512.78 |

    {}
"""
THESE = "流动资产主要由货币资金、应收账款和存货构成。"
THESE += "2021-2023年末，上述三项合计占流动资产的比例分别为94.11%、{}和96.04%。"


def test_the_items_just_listed_are_added_up(check_markdown):
    result = check_markdown(ASSETS.format(THESE.format("96.29%")))
    assert {"94.11%", "96.29%", "96.04%"} <= {found.subject.text for found in result.agreements}
    assert not result.conflicts


def test_a_wrong_sum_of_the_items_just_listed(flagged):
    assert flagged(ASSETS.format(THESE.format("92.69%"))) == [("92.69%", "96.29%")]


@pytest.mark.parametrize(("share", "found"), [("29.63%", [("29.63%", "54.68%")]), ("54.68%", [])])
def test_a_share_worked_on_another_line_of_the_statement(flagged, share, found):
    assert flagged(ASSETS.format(f"2023年末，公司存货为58,271.36万元，占流动资产的比例为{share}。")) == found
