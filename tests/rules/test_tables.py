import random

import pytest

REVENUE = """
    单位：万元

    | 项目 | 2023年 金额 | 2023年 占比 | 2022年 金额 | 2022年 占比 |
    |---|---|---|---|---|
    | 工程建设 | 52,317.48 | 61.62% | 47,208.15 | 60.52% |
    | 供水 | {water} | 25.31% | 20,644.93 | {share} |
    | 其中：居民供水 | 13,902.66 | 16.37% | 12,871.40 | 16.50% |
    | 租赁 | 11,096.27 | 13.07% | 10,152.72 | 13.02% |
    | 合计 | 84,903.10 | 100.00% | 78,005.80 | 100.00% |
"""

COSTS = """
    (In thousands)

    | | 2023 | 2022 | Change | % change |
    |---|---|---|---|---|
    | Wages | 8,412 | 7,935 | 477 | 6.0% |
    | Fuel | 3,276 | 3,891 | {change} | (15.8)% |
    | Rent | 1,954 | 1,702 | 252 | {growth} |
    | Insurance | 867 | 790 | 77 | 9.7% |
    | Total costs | 14,509 | 14,318 | 191 | 1.3% |
"""


def test_sound_tables_raise_nothing(check_markdown):
    for table in REVENUE.format(water="21,489.35", share="26.47%"), COSTS.format(change="(615)", growth="14.8%"):
        assert {found.verdict for found in check_markdown(table).checks} == {"agrees"}


def test_a_mistyped_cell_is_one_conflict_though_it_breaks_a_total_and_a_share(flagged):
    assert flagged(REVENUE.format(water="21,849.35", share="26.47%")) == [("21,849.35", "21,489.35")]


def test_a_wrong_share(flagged):
    assert flagged(REVENUE.format(water="21,489.35", share="24.67%")) == [("24.67%", "26.47%")]


def test_a_wrong_change_and_a_wrong_growth_rate(flagged):
    assert flagged(COSTS.format(change="(651)", growth="14.8%")) == [("(651)", "(615)")]
    assert flagged(COSTS.format(change="(615)", growth="18.4%")) == [("18.4%", "14.8%")]


def test_the_same_fact_in_two_tables_at_two_scales(flagged):
    filing = """
        ## 主要财务数据

        单位：亿元

        | 项目 | 2023年末 | 2022年末 | 2021年末 |
        |---|---|---|---|
        | 货币资金 | 31.48 | 27.31 | 22.92 |
        | 存货 | 58.27 | 69.14 | 49.87 |

        ## 合并资产负债表

        单位：万元

        | 项目 | 2023年末 | 2022年末 | 2021年末 |
        |---|---|---|---|
        | 货币资金 | 314,825.70 | 273,051.90 | 229,164.40 |
        | 存货 | 582,713.60 | 619,408.20 | 498,730.50 |
        | 流动资产合计 | 897,539.30 | 892,460.10 | 727,894.90 |
    """
    assert flagged(filing) == [("69.14", "61.94")]


STOCK = """
    单位：万元

    | 项目 | 2023年末 | 2022年末 | 2021年末 |
    |---|---|---|---|
    | 货币资金 | 31,482.57 | 27,305.19 | 22,916.44 |
    | 存货 | 58,271.36 | {} | 49,873.05 |
"""


def test_a_companion_is_evidence_unless_the_filing_explains_a_restatement(flagged):
    summary, full = STOCK.format("63,518.27"), STOCK.format("61,940.82")
    assert flagged(summary, full) == [("63,518.27", "61,940.82")]
    assert flagged(summary + "\n    因会计差错更正，公司对2022年末存货61,940.82万元进行了追溯调整。", full) == []


@pytest.mark.parametrize("seed", range(8))
def test_rounded_parts_never_conflict_with_their_rounded_total(flagged, seed):
    draw = random.Random(seed)
    columns = [[draw.uniform(100, 90_000) for _ in range(7)] for _ in range(3)]
    rows = [(f"Region {name}", cells) for name, cells in zip("ABCDEFG", zip(*columns, strict=True), strict=True)]
    rows.append(("Total", list(map(sum, columns))))
    body = "".join(f"| {name} | {' | '.join(f'{cell:,.1f}' for cell in cells)} |\n" for name, cells in rows)
    table = f"| | 2023 | 2022 | 2021 |\n|---|---|---|---|\n{body}"
    assert flagged(table) == []
    assert len(flagged(table, verdict="agrees")) == 24


def test_a_wrong_unit_is_raised_though_its_table_is_printed_twice(check_markdown):
    right = STOCK.format("61,940.82")
    wrong = right.replace("万元", "亿元")
    parts = zip(("概览", "风险因素", "合并资产负债表", "财务分析"), (wrong, wrong, right, right), strict=True)
    checks = check_markdown("".join(f"\n    ## {title}\n{table}" for title, table in parts)).checks
    assert {found.subject.headings[-1] for found in checks if found.verdict == "conflicts"} & {"概览", "风险因素"}


LOANS = """
    (In thousands)

    | | 2023 | 2022 | 2021 |
    |---|---|---|---|
    | Mortgages | 487,215 | 417,902 | 396,118 |
    | Home equity | 144,630 | {} | 141,774 |
    | Boats | 11,948 | {} | 12,366 |
    | Total loans | 643,793 | 568,615 | 550,258 |
"""


def test_a_point_for_a_comma_among_whole_numbers_accounts_for_its_total(check_markdown, flagged):
    assert flagged(LOANS.format("139,286", "11,427")) == []
    assert sorted(flagged(LOANS.format("139.286", "11.427"))) == [("11.427", "11,427"), ("139.286", "139,286")]
    [found] = check_markdown(LOANS.format("139.286", "11,427")).conflicts
    assert (found.rule, found.expected) == ("malformed-figure", "139,286")


def test_a_share_with_no_sign_is_told_in_per_cent(check_markdown):
    [found] = check_markdown(REVENUE.format(water="21,489.35", share="24.67%").replace("%", "")).conflicts
    assert "26.47%" in found.message and found.expected == "26.47"
