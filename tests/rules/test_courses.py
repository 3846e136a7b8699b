"""Words with no figure against the rows that they name, and ratios against a filing's own definition."""

import pytest

from crossfoot.rules.registry import RULES

BALANCES = """报告期指2021年度、2022年度和2023年度。

## 资产分析

单位：万元

| 项目 | 2023年末 | 2022年末 | 2021年末 |
|---|---|---|---|
| 货币资金 | 31,482.57 | 27,305.19 | 12,916.44 |
| 存货 | 58,271.36 | 61,940.82 | 59,873.05 |
| 商誉 | 1,204.66 | - | - |
| 未分配利润 | 2,117.40 | -836.15 | 1,902.73 |

"""
INTERIM = """## 负债情况

单位：万元

| 项目 | 2024年6月末 | 2023年末 |
|---|---|---|
| 短期借款 | 14,380.25 | 18,945.70 |
| 应付账款 | 9,627.14 | 8,851.39 |

"""
PROFITS = """各分部的毛利率分析如下（单位：万元）：

| 项目 | 2023年度 | 2022年度 |
|---|---|---|
| 煤炭分部毛利 | 2,660.65 | 2,413.27 |

"""
PEERS = """## 毛利率分析

| 公司名称 | 2023年度 | 2022年度 |
|---|---|---|
| 松屿阀门 | 31.20% | 24.45% |
| 澄川泵业 | 27.64% | 22.87% |
| 平均值 | 29.42% | 23.66% |
| 本公司 | 26.18% | {} |

"""
COSTS = """## Results

(in millions)

| | 2023 | 2022 | 2021 |
|---|---|---|---|
| Net sales | 1,067.9 | 1,022.3 | 1,090.0 |
| Freight costs | 41.6 | 96.2 | 99.4 |
| Free cash flow | 55.3 | (12.4) | 48.8 |
| Short-term borrowings | 17.5 | — | 6.1 |

"""
PEER_COLUMNS = """## Performance

| 2023 | The Company | Peer average |
|---|---|---|
| Operating margin | 11.4% | 13.9% |
| Return on equity | 16.2% | 12.5% |

"""

# The rule, the text, and the right and the wrong words for its blank.
CASES = [
    ("trend", BALANCES + "报告期内，发行人存货{}。", "先升后降", "先降后升"),
    ("trend", BALANCES + "报告期内，公司{}保持稳定。", "存货", "货币资金"),
    ("trend", BALANCES + "报告期内，公司货币资金随着业务规模的扩大而逐年{}。", "增加", "减少"),
    (
        "trend",
        BALANCES + "最近三年末，公司货币资金分别为31,482.57万元、27,305.19万元和12,916.44万元，逐年{}。",
        "增长",
        "下降",
    ),
    (
        "trend",
        "2021年末、2022年末和2023年末，公司存货分别为412.35万元、519.08万元和604.71万元，呈逐年{}趋势。",
        "上升",
        "下降",
    ),
    ("movement", BALANCES + "2023年末，公司存货为58,271.36万元，较上年末有所{}。", "下降", "上升"),
    ("movement", BALANCES + "2023年末，公司存货为5.83亿元，较上年末有所{}。", "下降", "上升"),
    ("movement", INTERIM + "2024年6月末，公司短期借款较年初有所{}。", "下降", "增加"),
    ("movement", COSTS + "The {} in freight costs in 2023 was due to new contracts.", "decrease", "increase"),
    ("movement", COSTS + "Net sales {} in 2023 compared to 2022.", "increased", "decreased"),
    ("movement", COSTS + "{} were flat in 2023.", "Net sales", "Freight costs"),
    ("stated-sign", BALANCES + "报告期内，公司{}持续为正。", "货币资金", "未分配利润"),
    ("stated-sign", BALANCES + "{}年末，公司无商誉。", "2022", "2023"),
    ("stated-sign", COSTS + "Free cash flow was {} in 2022.", "negative", "positive"),
    ("stated-sign", COSTS + "At December 31, {}, we had no short-term borrowings.", "2022", "2023"),
    ("peers", PEERS.format("21.07%") + "公司毛利率{}同行业平均水平。", "低于", "高于"),
    ("peers", PEER_COLUMNS + "Our operating margin was {} the peer average.", "below", "above"),
]


def verdicts(material_of, rule, text):
    return [check.verdict for check in RULES[rule](material_of(text))]


@pytest.mark.parametrize(("rule", "text", "right", "wrong"), CASES)
def test_the_right_words_are_ticked_and_the_wrong_ones_conflict(material_of, rule, text, right, wrong):
    assert verdicts(material_of, rule, text.format(right)) == ["agrees"]
    assert verdicts(material_of, rule, text.format(wrong)) == ["conflicts"]


@pytest.mark.parametrize(
    ("rule", "text", "found"),
    [
        ("trend", BALANCES + "报告期内，公司货币资金和存货逐年上升。", ["agrees", "conflicts"]),
        ("trend", BALANCES + "报告期内，公司货币资金构成保持稳定。", []),
        ("trend", BALANCES + "不考虑发行所得，报告期内公司货币资金保持稳定。", []),
        ("trend", BALANCES + "报告期内，公司货币资金波动较小。", ["doubtful"]),
        ("movement", "2023年，公司毛利率下降，如按总额法，2022年和2023年毛利率分别为4.90%和5.33%。", []),
        ("movement", PROFITS + "2023年，煤炭分部毛利率较2022年降低。", []),
        ("movement", INTERIM + "2024年6月末，公司短期借款同比有所增加。", []),
        ("movement", INTERIM + "2024年6月末，公司短期借款较2024年3月末有所增加。", []),
        ("movement", COSTS + "Freight costs increased in Asia and decreased in Europe.", []),
        ("movement", COSTS + "In Latin America, net sales declined in 2023.", []),
        ("movement", COSTS + "Net sales declined in 2023.", ["conflicts"]),
        ("movement", COSTS + "Latin America. Net sales declined in 2023.", []),
        ("movement", COSTS + "Latin America: Net sales declined in 2023.", []),
        ("movement", INTERIM + "2024年6月末，票据贴现使得公司短期借款减少。", []),
        ("movement", COSTS + "Net sales decreased in 2023 on a constant currency basis.", []),
        ("movement", COSTS + "The decrease in net sales was due to lower prices.", ["doubtful"]),
        ("movement", COSTS + "The increase in freight costs was due to fuel.", ["conflicts"]),
        (
            "movement",
            COSTS + "Export freight costs were $9.1 million. The increase in freight costs was due to fuel.",
            [],
        ),
        ("stated-sign", "There were no intersegment net sales in 2023.\n\n" + COSTS.partition("\n\n")[2], []),
        ("stated-sign", BALANCES + "2023年末，公司无受限货币资金。", []),
        ("stated-sign", BALANCES + "2023年末，松屿阀门无商誉。", []),
        ("peers", PEERS.format("25.07%") + "公司毛利率高于同行业平均水平。", []),
        ("peers", PEERS.format("25.07%") + "公司毛利率均高于同行业平均水平。", ["conflicts"]),
        ("peers", PEERS.format("21.07%") + "公司销售费用率高于同行业平均水平。", []),
        ("direction", "2023年，公司销量为412.6万台，较2022年的437.9万台有所增加。", ["conflicts"]),
        ("direction", "2023年，公司销量为412.6万台，较2022年的437.9万台有所减少。", []),
        ("direction", "Backlog was $412 million, up from $437 million a year ago.", ["conflicts"]),
        ("direction", "Interest expense decreased by $614,000 to $15.2 million from $15.8 million.", []),
    ],
)
def test_words_that_say_less_or_more(material_of, rule, text, found):
    assert verdicts(material_of, rule, text) == found


RATIOS = """## 合并报表

单位：万元

| 项目 | 2023年 | 2022年 | 2021年 |
|---|---|---|---|
| 应收账款 | 23,946.52 | 18,736.29 | 12,470.38 |
| 流动资产合计 | 89,753.93 | 89,246.01 | 72,789.49 |
| 流动负债合计 | 41,365.28 | 47,902.13 | 30,557.81 |
| 营业收入 | 129,872.55 | 105,818.49 | 95,994.20 |

## 财务指标

| 指标 | 2023年 | 2022年 |
|---|---|---|
| {} |

{}
"""
TURNOVER = "注：应收账款周转率=营业收入/应收账款平均余额"


@pytest.mark.parametrize(
    ("row", "note", "expected"),
    [
        ("流动比率 | 1.52 | 1.31", "注：流动比率=流动资产/流动负债", ["2.17", "1.86"]),
        ("流动比率 | 1.52 | 1.31", "注：流动比率为流动资产除以流动负债。", ["2.17", "1.86"]),
        ("流动比率 | 1.52 | 1.31", "", []),
        # On closing balances, against the note; then as on balances before their provisions, which are not printed.
        ("应收账款周转率 | 5.42 | 5.65", TURNOVER, ["6.09", "6.78"]),
        ("应收账款周转率 | 5.42 | 5.65", "注：应收账款周转率=营业收入/期初、期末平均应收账款", ["6.09", "6.78"]),
        ("应收账款周转率 | 5.78 | 6.44", TURNOVER, []),
    ],
)
def test_a_ratio_that_is_wrong_in_every_period(material_of, row, note, expected):
    checks = RULES["defined-ratio"](material_of(RATIOS.format(row, note)))
    assert [(check.verdict, check.expected) for check in checks] == [("conflicts", right) for right in expected]


def test_a_definition_in_english_words(material_of):
    text = """
        (in millions)

        | | 2023 | 2022 |
        |---|---|---|
        | Total debt | 4,126 | 3,870 |
        | Total equity | 2,943 | 3,115 |
        | Gearing ratio | 0.71 | 0.80 |

        The gearing ratio is calculated as total debt divided by total equity.
    """
    assert [check.expected for check in RULES["defined-ratio"](material_of(text))] == ["1.40", "1.24"]


def test_parts_that_are_left_blank_do_not_fault_their_total(material_of):
    text = """
        | 项目 | 2023年度 | 2022年度 | 2021年度 |
        |---|---|---|---|
        | 净利润 | 8,314.27 | 7,652.90 | 6,108.45 |
        | 归属于母公司所有者的净利润 | - | 7,240.55 | 5,911.30 |
        | 少数股东损益 | - | 412.35 | 197.15 |
    """
    assert verdicts(material_of, "identity", text) == ["agrees", "agrees"]


def test_a_turnover_on_the_balance_before_a_new_provision(material_of):
    text = """
        单位：万元

        | 项目 | 2023年 | 2022年 | 2021年 |
        |---|---|---|---|
        | 存货 | 3,871.46 | 5,214.55 | 5,577.31 |
        | 营业成本 | 20,169.65 | 22,374.28 | 21,249.56 |
        | 存货周转率 | 4.88 | 4.29 | 3.81 |
        {}
    """
    assert verdicts(material_of, "defined-ratio", text.format("")) == ["conflicts", "agrees", "agrees"]
    provided = text.format("| 存货跌价准备 | 258.27 | - | - |")
    assert verdicts(material_of, "defined-ratio", provided) == ["agrees", "agrees"]


def test_a_segments_margin_that_meets_the_wholes_once_is_not_ticked(material_of):
    text = """
        (in millions)

        | | 2023 | 2022 | 2021 |
        |---|---|---|---|
        | Hardware | 412.6 | 431.9 | 377.2 |
        | Gross margin | 45.8% | 43.8% | 41.4% |
        | Total revenue | 1,067.9 | 1,022.3 | 890.0 |
        | Total gross profit | 479.5 | 447.8 | 379.1 |
    """
    assert verdicts(material_of, "defined-ratio", text) == []


def test_a_figure_per_share_may_be_on_shares_restated_for_a_split(material_of):
    text = """
        | 项目 | 2023年 | 2022年 | 2021年 |
        |---|---|---|---|
        | 股本 | 5,500.00 | 5,500.00 | 550.00 |
        | 净资产 | 18,168.68 | 16,305.37 | 13,345.09 |
        | 每股净资产 | 3.30 | 2.96 | 2.67 |

        注：每股净资产=净资产/股本
    """
    assert verdicts(material_of, "defined-ratio", text) == ["agrees", "agrees", "doubtful"]
