STATEMENTS = """
    ## 合并资产负债表

    单位：万元

    | 项目 | 2023年末 | 2022年末 | 2021年末 | 2020年末 |
    |---|---|---|---|---|
    | 存货 | 58,271.36 | 61,940.82 | 49,873.05 | 41,207.66 |
    | 流动资产合计 | 89,753.93 | 89,246.01 | 72,789.49 | 65,118.30 |
    | 资产总计 | 129,872.55 | 125,818.49 | 105,994.20 | 93,461.08 |
    | 流动负债合计 | 41,365.28 | 47,902.13 | 30,557.81 | 33,874.52 |
    | 负债合计 | 76,214.90 | 78,331.64 | 61,408.77 | 55,290.13 |
    | 所有者权益合计 | {equity} | 47,486.85 | 44,585.43 | 38,170.95 |

    ## 财务指标

    | 指标 | 2023年末 | 2022年末 | 2021年末 | 2020年末 |
    |---|---|---|---|---|
    | {ratio} |

    {note}
"""


def filing(ratio="流动比率 | 2.17 | 1.86 | 2.38 | 1.92", equity="53,657.65", note=""):
    return STATEMENTS.format(ratio=ratio, equity=equity, note=note)


def test_sound_statements_raise_nothing_and_a_tick_names_the_definition(check_markdown):
    result = check_markdown(filing())
    assert {found.verdict for found in result.checks} <= {"agrees", "unchecked"}
    [ratio] = [found for found in result.checks if found.subject.text == "2.17"]
    assert "流动资产合计/流动负债合计" in ratio.message


def test_assets_are_liabilities_plus_equity(check_markdown):
    [conflict] = check_markdown(filing(equity="53,567.65")).conflicts
    assert {"53,567.65", "129,872.55", "76,214.90"} == {place.text for place in (conflict.subject, *conflict.evidence)}


def test_a_ratio_that_holds_in_its_other_periods_must_hold_in_this_one(flagged):
    assert flagged(filing("流动比率 | 2.17 | 1.68 | 2.38 | 1.92")) == [("1.68", "1.86")]
    assert flagged(filing("资产负债率（%） | 58.68 | 62.26 | 59.74 | 59.16")) == [("59.74", "57.94")]


def test_a_ratio_on_an_unknown_footing_is_left_alone(flagged):
    assert flagged(filing("速动比率 | 0.51 | 0.43 | 0.66 | 0.58")) == []


def test_the_filings_own_definition_is_used(flagged):
    row = "产权比率 | 1.42 | 1.65 | 1.83 | 1.45"
    assert flagged(filing(row)) == []
    assert flagged(filing(row, note="注：产权比率＝负债合计/所有者权益合计×100%。")) == [("1.83", "1.38")]


def test_a_firms_definition_is_used(flagged, tmp_path):
    (tmp_path / "crossfoot.toml").write_text('[ratios]\n"产权比率" = "总负债 / 净资产"', encoding="utf-8")
    assert flagged(filing("产权比率 | 1.42 | 1.65 | 1.83 | 1.45")) == [("1.83", "1.38")]


def test_a_ratio_in_the_prose_is_recomputed_where_no_table_prints_it(flagged):
    assert ("58.68%", None) in flagged(filing(note="2023年末，公司资产负债率为58.68%。"), verdict="agrees")


def test_a_period_opens_as_the_last_one_closed(flagged):
    table = """
        单位：万元

        | 项目 | 2023年度 | 2022年度 | 2021年度 |
        |---|---|---|---|
        | 现金及现金等价物净增加额 | 4,177.38 | 4,388.75 | 1,905.12 |
        | 加：期初现金及现金等价物余额 | 27,035.19 | 22,916.44 | 21,011.32 |
        | 期末现金及现金等价物余额 | 31,212.57 | 27,305.19 | 22,916.44 |
    """
    assert flagged(table) == [("27,035.19", "27,305.19")]


def test_a_minority_printed_elsewhere_explains_a_short_identity(flagged):
    minority = "单位：万元\n\n    | 项目 | 2023年末 |\n    |---|---|\n    | 少数股东权益 | 412.38 |"
    assert flagged(filing(equity="53,245.27")) != []
    assert flagged(filing(equity="53,245.27", note=minority)) == []


def test_a_year_that_opens_with_other_cash_may_have_been_restated(flagged):
    table = """
        | 项目 | 2023年度 | 2022年度 | 2021年度 | 2020年度 |
        |---|---|---|---|---|
        | 期初现金及现金等价物余额 | 25,871.63 | 22,916.44 | 21,011.32 | 17,450.28 |
        | 期末现金及现金等价物余额 | 31,212.57 | 27,305.19 | 22,916.44 | 21,011.32 |
    """
    assert flagged(table) == []
    assert flagged(table, verdict="doubtful") == [("25,871.63", "27,305.19")]


def test_comprehensive_income_is_net_profit_plus_the_other(flagged):
    table = """
        | 项目 | 2023年度 | 2022年度 |
        |---|---|---|
        | 净利润 | 8,314.27 | 7,652.90 |
        | 其他综合收益的税后净额 | 426.15 | - |
        | 综合收益总额 | 8,740.42 | 7,981.36 |
    """
    assert flagged(table) == [("7,981.36", "7,652.90")]


def test_the_earliest_period_is_on_its_closing_balance_where_the_filing_says_so(flagged):
    row = "存货比率（%） | 47.02 | 48.24 | 45.66 | 42.71"
    note = "注：存货比率=平均存货/平均资产总计"
    assert flagged(filing(row, note=f"{note}。")) == []
    assert flagged(filing(row, note=f"{note}，2020年的平均数取2020年末数。")) == [("42.71", "44.09")]


def test_a_ratio_for_each_product_uses_the_rows_above_it(flagged):
    sold = [(4000, 3873, 3000, 2911, 2000, 1957)] * 4 + [(4000, 3617, 3000, 2911, 2000, 1957)]
    rows = "".join(
        f"| 产量 | {a * n} | {c * n} | {e * n} |\n| 销量 | {b * n} | {d * n} | {f * n} |\n"
        f"| 产销率（%） | {100 * b / a:.2f} | {100 * d / c:.2f} | {100 * f / e:.2f} |\n"
        for n, (a, b, c, d, e, f) in enumerate(sold, 1)
    )
    assert flagged(f"| 指标 | 2023年 | 2022年 | 2021年 |\n|---|---|---|---|\n{rows}\n注：产销率=销量/产量。") == []


def ratios(*rows, note=""):
    return f"""
        单位：万元

        | 项目 | 2023年度 | 2022年度 | 2021年度 |
        |---|---|---|---|
        | 营业收入 | 52,317.48 | 47,208.15 | 41,906.33 |
        | 销售费用 | 3,184.27 | 2,731.46 | 2,093.52 |
        | 净利润 | 8,314.27 | 7,652.90 | 6,118.40 |
        | 非经常性损益 | 412.38 | 517.06 | 236.91 |
        | 税后非经常性损益 | 350.52 | 439.50 | 201.37 |
        | 现金及现金等价物净增加额 | 9,177.38 | 14,388.75 | 7,905.12 |
        | 股本 | 6,000.00 | 6,000.00 | 4,500.00 |

        ## 财务指标

        | 指标 | 2023年度 | 2022年度 | 2021年度 |
        |---|---|---|---|
        | {" | ".join(rows)} |

        {note}
    """


def test_cash_flow_per_share_is_on_the_share_capital(flagged):
    assert flagged(ratios("每股净现金流量（元）", "1.53", "2.04", "1.76")) == [("2.04", "2.40")]


def test_a_figure_per_share_may_be_restated_for_later_shares(flagged):
    assert flagged(ratios("每股净现金流量（元）", "1.53", "2.40", "1.32"), verdict="doubtful") == []


def test_a_label_is_its_own_definition(flagged):
    assert flagged(ratios("销售费用占营业收入的比例", "6.09%", "5.79%", "5.00%")) == []
    assert flagged(ratios("净利润占营业收入的比例", "15.89%", "12.61%", "14.60%")) == [("12.61%", "16.21%")]


def test_a_definition_may_mean_a_narrower_row_than_it_names(flagged):
    note = "注：核心利润=净利润-非经常性损益。"
    assert flagged(ratios("核心利润（万元）", "7,963.75", "7,213.40", "5,917.03", note=note)) == []
    assert flagged(ratios("核心利润（万元）", "7,948.12", "7,190.65", "5,902.77", note=note)) != []


def test_the_parents_debt_ratio_is_on_the_parents_statement(flagged):
    parent = """
    ## 母公司资产负债表

    单位：万元

    | 项目 | 2023年末 | 2022年末 | 2021年末 | 2020年末 |
    |---|---|---|---|---|
    | 资产总计 | 81,204.36 | 73,518.90 | 62,877.15 | 54,717.07 |
    | 负债合计 | 31,312.58 | 30,706.44 | 21,605.04 | 24,480.27 |
    """
    row = "资产负债率（母公司） | 38.56% | 47.17% | 34.36% | 44.74%"
    assert flagged(filing(row, note=parent)) == [("47.17%", "41.77%")]
