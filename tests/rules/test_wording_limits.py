"""What the wording rules raise, and what looks the same but is right. Each rule runs alone."""

import pytest

from crossfoot.rules.registry import RULES

BALANCES = """单位：万元

| 项目 | 2023年末 | 2022年末 | 2021年末 |
|---|---|---|---|
| 设备款 | 1,482.57 | 2,305.19 | 916.44 |
| 其他 | 271.36 | 140.82 | 73.05 |

"""
MARGINS = """报告期指2021年度、2022年度和2023年度。

## 毛利率分析

| 业务 | 2023年度毛利率 | 2022年度毛利率 | 2021年度毛利率 |
|---|---|---|---|
| 仓储 | 14.62% | 9.37% | 18.05% |
| 运输 | 6.14% | 7.58% | 8.91% |

"""
SEGMENTS = """## Results

Revenue by segment (in millions):

| | 2023 | 2022 | 2021 |
|---|---|---|---|
| Hardware | 412.6 | 431.9 | 377.2 |
| Software | 655.3 | 590.4 | 512.8 |
| Revenue | 1,067.9 | 1,022.3 | 890.0 |

"""
NOTES = "## Note 1. Policies\n\n## Note 2. Debt\n\n## Note 4. Taxes\n\n"
CHAPTERS = "## 第一节 释义\n\n## 第二节 业务和技术\n\n## （一）股东情况\n\n## （二）员工情况\n\n" + "".join(
    f"详见本招股说明书“{title}”。\n\n" for title in ("第一节 释义", "（一）股东情况", "（二）员工情况")
)
COST = "2023年末，公司固定资产原值9,412.60万元，累计折旧2,105.35万元，{}账面价值{}万元。"

CONFLICT, DOUBT = ["conflicts"], ["doubtful"]
CASES = [
    ("direction", "2023年，全市贷款增加412.6亿元，同比减少8%。", []),
    ("direction", "2023年末，公司借款较上年末增加412.6万元，降幅8%。", CONFLICT),
    ("movement", BALANCES + "2023年末，公司其他非流动资产较2022年末有所减少。", []),
    ("movement", SEGMENTS + "Hardware revenue increased in 2023 due to higher volumes.", CONFLICT),
    ("movement", SEGMENTS + "Hardware revenue decreased in 2023 due to lower volumes.", []),
    ("trend", MARGINS + "报告期内，发行人仓储业务毛利率逐年下降。", CONFLICT),
    ("trend", MARGINS + "报告期内，发行人运输业务毛利率逐年下降。", []),
    ("trend", SEGMENTS + "In 2021, 2022 and 2023, Hardware revenue increased each year.", CONFLICT),
    ("trend", SEGMENTS + "Hardware revenue increased in each of the last three years.", CONFLICT),
    ("trend", SEGMENTS + "Software revenue increased in each of the last three years.", []),
    ("largest", SEGMENTS + "Hardware is our largest segment.", DOUBT),
    ("largest", SEGMENTS + "Software, our largest segment, sells by subscription.", []),
    ("largest", SEGMENTS + "Hardware is our largest segment by headcount.", []),
    ("period-count", "最近两年末，发行人预付款项构成如下：\n\n" + BALANCES, CONFLICT),
    ("period-count", "根据2022年及2023年激励计划授予的股份如下：\n\n" + BALANCES, []),
    ("period-count", "最近三年末，发行人预付款项构成如下：\n\n" + BALANCES, []),
    ("period-count", "2020-2023年，公司存货周转率分别为4.12次、4.37次4.58次和4.91次。", []),
    ("stated-balance", COST.format("减值准备48.20万元，", "7,259.05"), []),
    ("stated-balance", COST.format("减值准备48.20万元，", "7,244.81"), CONFLICT),
    ("stated-balance", COST.format("", "7,259.05"), []),
    ("stated-balance", COST.format("", "7,412.93"), CONFLICT),
    ("malformed-figure", "主要厂家的产量，甲厂318.426.17%乙厂。", []),
    ("reference", NOTES + "See Note 3 for more.", []),
    ("reference", NOTES + "See Note 9 in our Annual Report for last year.", []),
    ("reference", CHAPTERS + "详见本招股说明书“第二节 业务与技术”。", []),
    ("reference", CHAPTERS + "详见本招股说明书“第二节、三、（一）股东情况”。", []),
    ("reference", CHAPTERS + "详见本招股说明书“第二节 风险因素”。", DOUBT),
]


@pytest.mark.parametrize(("rule", "text", "verdicts"), CASES)
def test_what_is_raised(material_of, rule, text, verdicts):
    checks = RULES[rule](material_of(text))
    assert [check.verdict for check in checks if check.verdict != "agrees"] == verdicts


def test_a_short_group_among_whole_numbers_is_not_given_decimals(material_of):
    [check] = RULES["malformed-figure"](material_of("The facility was $12,450,000 (2022: $11,830,00)."))
    assert (check.message.key, check.expected) == ("wording.short_group", None)


@pytest.mark.parametrize(
    "sentence",
    [
        "Disposals in the three years were $6 million, $94 million, and $1.9 billion, respectively.",
        "We hold approximately 4,500 patents, consisting of approximately 2,800 issued and 1,600 pending.",
    ],
)
def test_figures_that_are_rounded_each_in_its_own_way(flagged, sentence):
    assert flagged(sentence) == []


@pytest.mark.parametrize("line", ["2255..8844%%", "进度：12021年2月完成立项22021年5月完成招标32021年6月开工。"])
def test_text_that_a_conversion_ran_together(flagged, line):
    assert flagged(f"# 2021年年度报告\n\n{line}") == []
