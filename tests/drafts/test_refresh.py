import io
from dataclasses import replace
from decimal import Decimal

import openpyxl
import pytest
from drafts.filings import PROSPECTUS, RELEASE, edited, in_hundred_millions
from drafts.test_remembering import NEW_SALES, ROLLED

from crossfoot.drafts import stored
from crossfoot.drafts.memory import Step, Term, Tie
from crossfoot.observations.filing import understand
from crossfoot.records.checks import Message
from crossfoot.refresh import workbook
from crossfoot.refresh.edits import Changes, Note, applied
from crossfoot.refresh.plan import plan_refresh
from crossfoot.refresh.proofing import proofed

MILLION = Decimal(10**6)
SERIES = "2021年末、2022年末和2023年末，发行人货币资金分别为61,277.40万元、74,903.18万元和86,412.35万元"
INTERIM = (
    ("| 项目 |", "| 项目 | 2024年6月末 |"),
    ("|---|", "|---|---|"),
    ("| 货币资金 |", "| 货币资金 | 90,218.77 |"),
    ("| 存货 |", "| 存货 | 320,114.09 |"),
    ("| 资产总计 |", "| 资产总计 | 410,332.86 |"),
)
WITH_INTERIM = SERIES.replace("和", "、").replace("，", "和2024年6月末，") + "和90,218.77万元"
NEXT_YEAR = "2022年末、2023年末和2024年末，发行人货币资金分别为74,903.18万元、86,412.35万元和80,127.64万元"
NEXT_RELEASE = edited(
    RELEASE.replace("| 2024 | 2023 |", "| 2025 | 2024 |").replace("$4,590 | $4,210", "$5,049 | $4,590"),
    ("2,611 | 2,467", "2,900 | 2,611"),
    ("743 | 668", "802 | 743"),
    ("1,236 | 1,075", "1,347 | 1,236"),
    ("$2,874 | $2,633", "$3,100 | $2,874"),
    ("1,716 | 1,577", "1,949 | 1,716"),
)


@pytest.fixture
def refresh(check_markdown, tmp_path):
    def run(earlier, later):
        path = tmp_path / "draft.md"
        path.write_text(later, encoding="utf-8")
        return plan_refresh(path, check_markdown(earlier), workers=1)

    return run


def accepted(planned):
    blocks = enumerate(planned.documents[0].content.blocks)
    texts = ((at, block.text.string) for at, block in blocks if hasattr(block, "text"))
    return "\n".join(applied(text, [edit for edit in planned.edits if edit.place.block == at]) for at, text in texts)


def notes(planned):
    return {note.message.key.removeprefix("refresh."): note.place.text for note in planned.notes}


def test_an_unchanged_draft_needs_nothing(refresh):
    planned = refresh(PROSPECTUS, PROSPECTUS)
    assert (planned.edits, planned.notes) == ((), ())


def test_levels_changes_and_rates_follow_new_amounts(refresh):
    text = accepted(refresh(RELEASE, edited(RELEASE, *NEW_SALES)))
    assert "were $4,816 million in 2024, an increase of $606 million, or 14.4%, from $4,210 million in 2023." in text


def test_a_word_turns_round_with_its_figures_and_its_article(refresh):
    tables = (("| $4,590 | $4,210", "| $4,010 | $4,210"),) * 2 + (("1,716", "1,136"), ("1,236", "656"))
    assert "a decrease of $200 million, or 4.8%, from" in accepted(refresh(RELEASE, edited(RELEASE, *tables)))


def test_a_word_between_two_levels_turns_round(refresh):
    earlier = edited(RELEASE, ("were $743 million in 2024", "rose to $743 million in 2024 from $668 million in 2023"))
    text = accepted(refresh(earlier, edited(earlier, ("| 743 |", "| 602 |"), ("1,236", "1,377"))))
    assert "expenses fell to $602 million in 2024 from $668 million in 2023" in text


def test_a_figure_keeps_its_own_unit_and_precision(refresh):
    earlier = edited(PROSPECTUS, ("和86,412.35万元", "和8.64亿元"))
    later = edited(earlier, ("| 86,412.35", "| 96,412.35"), ("398,970", "408,970"))
    assert "和9.64亿元" in accepted(refresh(earlier, later))


def test_a_new_year_moves_dates_and_series_but_not_history(refresh):
    planned = refresh(PROSPECTUS, edited(PROSPECTUS, *ROLLED))
    text = accepted(planned)
    assert NEXT_YEAR in text
    assert "2024年末，发行人货币资金较2023年末减少6,284.71万元，降幅为7.27%" in text
    assert "成立于2021年3月，注册资本为50,000.00万元。截至2024年末，发行人对外担保余额为27,300.00万元" in text
    assert notes(planned) == {
        "trend": "逐年上升",
        "reason-turned": "主要系收回工程款所致。",
        "redated-untied": "27,300.00万元",
    }


def test_english_dates_move_on_a_year(refresh):
    dated = "\nAs of December 31, 2024, we had no debt. We opened a plant in 2024.\n"
    planned = refresh(RELEASE + dated, NEXT_RELEASE + dated)
    text = accepted(planned)
    assert "As of December 31, 2025, we had no debt. We opened a plant in 2024." in text
    assert notes(planned)["unconfirmed-move"] == "2024"
    assert "were $5,049 million in 2025, an increase of $459 million, or 10.0%, from $4,590 million in 2024." in text


@pytest.mark.parametrize(
    ("was", "becomes", "note"),
    [
        (
            "Advertising was $61 million and $54 million in 2024 and 2023, respectively.",
            "Advertising was $61 million and $61 million in 2025 and 2024, respectively.",
            "redated-untied",
        ),
        (
            "Rent was $61 million in 2024 and $54 million in 2023.",
            "Rent was $61 million in 2025 and $61 million in 2024.",
            "redated-untied",
        ),
        (
            "In 2024, one customer accounted for 13% of orders.",
            "In 2025, one customer accounted for 13% of orders.",
            "redated-untied",
        ),
        ("There were no impairments in 2024.", "There were no impairments in 2025.", None),
        (
            "The Board of Directors is listed in our 2025 Proxy Statement.",
            "The Board of Directors is listed in our 2026 Proxy Statement.",
            None,
        ),
        ("Shipments increased 7% on stronger demand.", None, "never-tied"),
        ("If tariffs increased 10%, our costs would rise.", None, None),
        ("In 2024, we paid $61 million to settle a claim.", None, "never-tied"),
        ("We must meet a target starting at the end of 2024.", None, None),
        ("In April 2023, we decided on a pause that cost $61 million in 2024 and $54 million in 2023.", None, None),
        (
            "Deferred pay was $61, ($54) and $47 in 2024, 2023 and 2022.",
            "Deferred pay was $61, $61 and ($54) in 2025, 2024 and 2023.",
            "redated-untied",
        ),
        (
            "For 2024, exports were 42% of orders, compared to 43% and 40% for 2023 and 2022.",
            "For 2025, exports were 42% of orders, compared to 42% and 43% for 2024 and 2023.",
            "redated-untied",
        ),
        (
            "Rent rose $7 million in 2024, from $54 million in 2023.",
            None,
            "never-tied",
        ),
        (
            "Dividends were $4.70 per share in 2024 and $4.45 per share in 2023.",
            "Dividends were $4.70 per share in 2025 and $4.70 per share in 2024.",
            "redated-untied",
        ),
        (
            "Options at the end of 2024 and 2023 were 8,672 with a life of 5.8 years and 7,361.",
            "Options at the end of 2025 and 2024 were 8,672 with a life of 5.8 years and 7,361.",
            "redated-untied",
        ),
        (
            "No grants were made under the 2023 Long-Term Incentive Plan in 2024.",
            "No grants were made under the 2023 Long-Term Incentive Plan in 2025.",
            None,
        ),
        ("In 2024, our staff turnover was 2.7%.", "In 2025, our staff turnover was 2.7%.", "redated-untied"),
        ("We expect to spend $61 million in 2025.", "We expect to spend $61 million in 2026.", "forecast-moved"),
        ("Our leases expire between 2025 and 2041.", "Our leases expire between 2026 and 2041.", "forecast-moved"),
        ("These leases will commence between 2025 and 2026.", None, "came-to-pass"),
        ("We expect to complete the sale in 2025.", None, "came-to-pass"),
        (
            "The graph assumes that $100 was invested on December 31, 2019.",
            "The graph assumes that $100 was invested on December 31, 2020.",
            None,
        ),
        (
            "For 2023, refer to our Form 10-K filed on February 9, 2024.",
            "For 2024, refer to our Form 10-K filed on February 9, 2024.",
            "signing-day",
        ),
        ("As of February 12, 2025, there were 412 holders of record.", None, "signing-day"),
        ("In 2023, research and development was $668 million, primarily related to a new drill.", None, "history"),
        ("We hold tax credits of $49 million, which begin to expire in 2029.", None, "standing"),
        ("As of June 28, 2024, shares held by others were worth $637 million.", None, "standing"),
        ("Staff may put up to $25,000 a year into the plan, and we match 50%.", None, None),
        ("On March 17, 2022, we acquired a foundry. The price was $61 million.", None, None),
        ("Our stake rose from 75% as of December 31, 2023 to 85% as of December 31, 2024.", None, None),
        (
            "A levy of 3% of our sales was due beginning in 2023 for drills and 2024 for saws.",
            None,
            None,
        ),
        ("Orders increased 15% compared to 2023.", "Orders increased 15% compared to 2024.", "redated-untied"),
        (
            "Users were 3.19 million on average for December 2024.",
            "Users were 3.19 million on average for December 2025.",
            "redated-untied",
        ),
        (
            "We bought 10,400 shares for $1.6 million in 2024 and 8,100 shares for $1.1 million in 2023.",
            "We bought 10,400 shares for $1.6 million in 2025 and 10,400 shares for $1.6 million in 2024.",
            "redated-untied",
        ),
        (
            "In 2024 and 2023, rent was $61 million and $54 million and fees were $9 million and $7 million.",
            "In 2025 and 2024, rent was $61 million and $61 million and fees were $9 million and $9 million.",
            "redated-untied",
        ),
    ],
)
def test_a_sentence_that_no_table_rewrites_in_a_new_year(refresh, was, becomes, note):
    planned = refresh(f"{RELEASE}\n{was}\n", f"{NEXT_RELEASE}\n{was}\n")
    assert accepted(planned).endswith(becomes or was)
    own = [each.message.key for each in planned.notes if each.place.context == was]
    assert own == [f"refresh.{note}"] * bool(note)


def test_days_of_the_calendar_move_together_where_years_have_52_weeks(refresh):
    def draft(release, years, days):
        sentence = "\nPlan assets were measured at December 31, 2024 and December 31, 2023.\n"
        return release.replace(f"Year ended December 31 | {years}", f"Year ended | {days}") + sentence

    earlier = draft(RELEASE, "2024 | 2023", "December 31, 2024 | January 2, 2024")
    later = draft(NEXT_RELEASE, "2025 | 2024", "December 30, 2025 | December 31, 2024")
    assert accepted(refresh(earlier, later)).endswith("at December 31, 2025 and December 31, 2024.")


def test_a_comparative_in_brackets_takes_last_years_figure(refresh):
    added = "\n本年度核销的坏账为612.40万元（2022年度：538.19万元）。\n"
    planned = refresh(PROSPECTUS + added, edited(PROSPECTUS, *ROLLED) + added)
    assert accepted(planned).endswith("本年度核销的坏账为612.40万元（2023年度：612.40万元）。")
    assert notes(planned)["redated-untied"] == "612.40万元"


@pytest.mark.parametrize(
    ("was", "becomes"),
    [
        ("确认了612.40万元的损失（2022年：538.19万元损失）。", "确认了612.40万元的损失（2023年：612.40万元损失）。"),
        ("确认了612.40万元的损失（2022年：538.19万元收益）。", "538.19万元收益）。"),
        ("折旧分别为7.15万元及3.26万元（2022年度：6.48万元及2.97万元）。", "（2023年度：7.15万元及3.26万元）。"),
        ("最近三年，发行人售水量分别为1.52亿吨、1.67亿吨和1.73亿吨。", "分别为1.67亿吨、1.73亿吨和1.73亿吨。"),
        ("二〇二四年，公司将继续扩大产能。", "二〇二四年，公司将继续扩大产能。"),
        ("发行人2023年度会计政策变更情况如下：", "发行人2023年度会计政策变更情况如下："),
        ("2023年度报告的文号为（2023）澄审字第17号。", "文号为（2023）澄审字第17号。"),
    ],
)
def test_a_chinese_sentence_that_no_table_rewrites_in_a_new_year(refresh, was, becomes):
    assert accepted(refresh(f"{PROSPECTUS}\n{was}", f"{edited(PROSPECTUS, *ROLLED)}\n{was}")).endswith(becomes)


def test_a_date_that_moves_over_the_figures_of_an_undated_table_gets_a_note(refresh):
    added = "\n截至2023年末，发行人授信额度合计为221,360.57万元。\n\n单位：万元\n\n| 银行 | 授信额度 |\n|---|---|\n"
    added += "| 甲银行 | 120,000.32 |\n| 乙银行 | 101,360.25 |\n| 合计 | 221,360.57 |\n"
    planned = refresh(PROSPECTUS + added, edited(PROSPECTUS, *ROLLED) + added)
    assert "221,360.57万元" in [note.place.text for note in planned.notes]


def test_a_new_table_with_no_date_of_its_own_is_taken_for_the_new_period(refresh):
    def draft(release, first, total):
        added = "\n## Commitments\n\nAs of December 31, 2024, our purchase obligations were $4,937 million.\n"
        added += "\nOur purchase obligations as of December 31, 2024 were as follows (in millions):\n\n"
        rows = f"| Hosting | {first} |\n| Other | 1,214 |\n| Total purchase obligations | {total} |\n"
        return f"{release}{added}| | Amount |\n|---|---|\n{rows}"

    text = accepted(refresh(draft(RELEASE, "3,723", "4,937"), draft(NEXT_RELEASE, "4,577", "5,791")))
    assert "As of December 31, 2025, our purchase obligations were $5,791 million." in text


def test_a_change_that_was_called_small_gets_a_note_when_it_is_not(refresh):
    earlier = edited(PROSPECTUS, ("主要系收回工程款所致", "变化不大"))
    later = edited(earlier, ("| 86,412.35", "| 96,412.35"), ("398,970", "408,970"))
    assert notes(refresh(earlier, later))["no-longer-small"] == "变化不大"


def test_a_member_of_a_series_is_worked_out_as_its_neighbours_are(check_markdown, tmp_path):
    shares = "，占资产总计的比例分别为19.38%、20.69%和21.66%"
    earlier, path = edited(PROSPECTUS, ("，呈逐年上升趋势", shares)), tmp_path / "draft.md"
    memory = stored.load(check_markdown(earlier).memory)
    others = tuple(tie for tie in memory.ties if str(tie.stated.number) != "21.66")
    path.write_text(edited(earlier, ("| 86,412.35", "| 96,412.35"), ("398,970", "408,970")), encoding="utf-8")
    assert "19.38%、20.69%和23.57%" in accepted(plan_refresh(path, replace(memory, ties=others), workers=1))


def test_a_change_that_was_worked_from_printed_rates_is_so_again(refresh):
    def draft(rate):
        row = f"| 1,236 | 1,075 |\n| Gross margin | {rate} | 41.4% |"
        return edited(RELEASE, ("| 1,236 | 1,075 |", row)) + "\nGross margin increased 170 basis points in 2024."

    assert accepted(refresh(draft("43.1%"), draft("40.2%"))).endswith("decreased 120 basis points in 2024.")


@pytest.mark.parametrize(
    "sentence",
    [
        "本年度未支付离职补偿（{before}年：无）。",
        "{year}年，发行人获得财政补贴2.10亿元。",
        "{year}年，全市完成固定资产投资740.73亿元，同比下降2.46%。",
    ],
)
def test_a_chinese_report_of_the_year_moves_on_with_no_table(refresh, sentence):
    was, becomes = (sentence.format(year=year, before=year - 1) for year in (2023, 2024))
    assert accepted(refresh(f"{PROSPECTUS}\n{was}", f"{edited(PROSPECTUS, *ROLLED)}\n{was}")).endswith(becomes)


def test_no_comparative_is_carried_where_the_tables_were_restated(refresh):
    added = "\n本年度核销的坏账为612.40万元（2022年度：538.19万元）。\n"
    later = edited(PROSPECTUS, *ROLLED, ("| 86,412.35", "| 87,412.35"), ("312,558", "313,558"), ("398,970", "400,970"))
    planned = refresh(PROSPECTUS + added, later + added)
    assert "：538.19万元）" in accepted(planned)
    assert [note.message.values["expected"] for note in planned.notes if "restated" in note.message.key] == [
        "612.40万元"
    ]


def test_a_row_is_followed_into_a_table_that_was_recast(refresh):
    recast = "\n## Costs\n\n(in millions)\n\n| Year ended December 31 | 2025 | 2024 |\n|---|---|---|\n"
    recast += "| Research | 802 | 743 |\n| Selling | 311 | 290 |\n"
    later = edited(NEXT_RELEASE, ("| Research and development | 802 | 743 |\n", "")) + recast
    assert "expenses were $802 million in 2025." in accepted(refresh(RELEASE, later))


def test_a_figure_in_yuan_follows_a_table_in_larger_units(refresh):
    earlier = edited(PROSPECTUS, ("和86,412.35万元", "和864,123,500元"))
    later = edited(earlier, ("| 86,412.35", "| 96,412.35"), ("398,970", "408,970"))
    assert "和964,123,500元" in accepted(refresh(earlier, later))


def test_a_table_pasted_without_its_unit_rewrites_nothing(refresh):
    later = edited(RELEASE, ("(in millions)", "(in thousands)"), ("| 743 |", "| 802 |"), ("1,236", "1,177"))
    planned = refresh(RELEASE, later)
    assert "$743 million" in accepted(planned)
    assert "$743 million" in [note.place.text for note in planned.notes]


def test_a_name_for_both_signs_takes_brackets(refresh):
    def draft(amount):
        row = f"| 1,236 | 1,075 |\n| Other income (expense), net | {amount} | 118 |"
        return edited(RELEASE, ("| 1,236 | 1,075 |", row)) + "\nOther income (expense), net was $137 million in 2024."

    assert accepted(refresh(draft("137"), draft("(152)"))).endswith("was $(152) million in 2024.")


def test_a_series_grows_when_an_interim_period_comes(refresh):
    assert WITH_INTERIM in accepted(refresh(PROSPECTUS, edited(PROSPECTUS, *INTERIM)))


def test_a_series_shrinks_when_the_interim_period_goes(refresh):
    earlier = edited(PROSPECTUS, *INTERIM, (SERIES, WITH_INTERIM))
    assert NEXT_YEAR + "，" in accepted(refresh(earlier, edited(PROSPECTUS, *ROLLED, (SERIES, WITH_INTERIM))))


@pytest.mark.parametrize("alone", [True, False])
def test_a_comparison_of_the_interim_period_becomes_the_years_unless_another_does(refresh, alone):
    annual = "2023年末，发行人货币资金较2022年末增加11,509.17万元，增幅为15.37%，主要系收回工程款所致"
    interim = "2024年6月末，发行人货币资金较2023年末增加3,806.42万元，增幅为4.40%"
    prose = (SERIES, WITH_INTERIM), (annual, interim if alone else f"{annual}；{interim}")
    planned = refresh(edited(PROSPECTUS, *INTERIM, *prose), edited(PROSPECTUS, *ROLLED, *prose))
    assert accepted(planned).count("2024年末，发行人货币资金较2023年末减少6,284.71万元，降幅为7.27%") == 1
    assert notes(planned).get("interim-gone") == (None if alone else f"{interim}。")


LAST_YEAR = "Net sales increased $380 million in 2024 compared with 2023, due to new drills. Prices added 2%."
YEAR_BEFORE = "Net sales decreased $95 million in 2023 compared with 2022, due to a strike. It cost 4% of output."
THIS_YEAR = "Net sales increased $459 million in 2025 compared with 2024, due to new drills. Prices added 2%."


def test_last_years_paragraph_takes_the_place_of_the_year_befores(refresh):
    added = f"\n(1) {LAST_YEAR}\n\n(2) {YEAR_BEFORE}\n"
    planned = refresh(RELEASE + added, NEXT_RELEASE + added)
    assert accepted(planned).endswith(f"(1) {THIS_YEAR}\n(2) {LAST_YEAR}")
    assert notes(planned)["handed-down"] == ", due to a strike. It cost 4% of output."
    assert notes(planned)["reason-rolled"] == "due to new drills."


def test_a_paragraph_about_something_else_is_not_replaced(refresh):
    other = YEAR_BEFORE.replace("Net sales", "Orders")
    planned = refresh(*(f"{release}\n{LAST_YEAR}\n\n{other}\n" for release in (RELEASE, NEXT_RELEASE)))
    assert accepted(planned).endswith("due to a strike. It cost 4% of output.")


def test_words_of_any_year_are_not_replaced(refresh):
    added = f"\n{LAST_YEAR}\n\n{YEAR_BEFORE.replace('It cost 4% of output', 'We sell through dealers')}\n"
    text = accepted(refresh(RELEASE + added, NEXT_RELEASE + added))
    assert text.endswith("$380 million in 2024 compared with 2023, due to new drills. We sell through dealers.")


def test_a_paragraph_that_the_author_has_kept_as_last_years_stays(refresh):
    own = THIS_YEAR.replace("new drills. Prices added 2%", "a second plant and a wider range of saws")
    planned = refresh(f"{RELEASE}\n{LAST_YEAR}\n\n{YEAR_BEFORE}\n", f"{NEXT_RELEASE}\n{own}\n\n{LAST_YEAR}\n")
    assert accepted(planned).endswith(f"{own}\n{LAST_YEAR}")


@pytest.mark.parametrize(("restated", "amounts"), [(False, ("11,509.17", "15.37")), (True, ("12,509.17", "16.70"))])
def test_a_reason_stays_with_its_year(refresh, restated, amounts):
    first = "2022年末，发行人货币资金较2021年末增加13,625.78万元，增幅为22.24%，主要系发行债券所致；2023年末较2022年末"
    earlier = edited(PROSPECTUS, ("2023年末，发行人货币资金较2022年末", first))
    later = edited(earlier, *ROLLED, *[("| 86,412.35", "| 87,412.35"), ("398,970", "399,970")] * restated)
    kept = "2023年末，发行人货币资金较2022年末增加{}万元，增幅为{}%，主要系收回工程款所致；2024年末较2023年末减少"
    assert kept.format(*amounts) in accepted(refresh(earlier, later))


def test_a_sentence_that_the_author_has_rolled_is_not_rolled_again(refresh):
    assert NEXT_YEAR in accepted(refresh(PROSPECTUS, edited(PROSPECTUS, *ROLLED, (SERIES, NEXT_YEAR))))


def test_a_figure_that_the_author_has_changed_is_left_to_them(refresh):
    planned = refresh(RELEASE, edited(RELEASE, ("| 743 |", "| 802 |"), ("1,236", "1,177"), ("$743 m", "$790 m")))
    assert (planned.edits, notes(planned)["changed-by-hand"]) == ((), "$790 million")


def test_an_unsure_tie_is_never_rewritten(check_markdown, tmp_path):
    earlier = edited(RELEASE, ("$743 million", "$7 million"), ("| 743 |", "| 7 |"), ("1,236", "1,972"))
    memory, path = stored.load(check_markdown(earlier).memory), tmp_path / "draft.md"
    path.write_text(edited(earlier, ("| 7 |", "| 9 |"), ("1,972", "1,970")))
    planned = plan_refresh(path, replace(memory, ties=tuple(tie._replace(sureness=0.6) for tie in memory.ties)))
    assert (planned.edits, notes(planned)["unsure"]) == ((), "$7 million")


def test_the_list_gives_place_was_becomes_and_why(refresh):
    planned = refresh(RELEASE, edited(RELEASE, ("| 743 |", "| 802 |"), ("1,236", "1,177")))
    header, row = openpyxl.load_workbook(io.BytesIO(workbook.render(planned, "en")))["Edits"].values
    assert header[:4] == ("Place", "Was", "Becomes", "Why")
    assert row[1:3] == ("$743 million", "$802 million") and "Research and development" in row[3]


def test_each_years_own_table_is_followed_under_its_old_lead_in(refresh):
    def filing(release, *years):
        told = "Plan assets were $2,064 million and $1,603 million as of December 31, 2024 and 2023, respectively."
        tables = "".join(
            f"Investments as of December 31, {year} were as follows (in millions):\n\n| | Fair value |\n|---|---|\n"
            f"| Plan assets | {plan:,} |\n| Deposits | {plan + 517:,} |\n| {other} | {plan - 808:,} |\n\n"
            for year, (plan, other) in zip((2024, 2023), years, strict=True)
        )
        return f"{release}\n## Investments\n\n{told}\n\n{tables}"

    years = (2_837, "Notes"), (2_064, "Bonds"), (1_603, "Bills")
    text = accepted(refresh(filing(RELEASE, *years[1:]), filing(NEXT_RELEASE, *years[:2])))
    assert "were $2,837 million and $2,064 million as of December 31, 2025 and 2024" in text
    assert text.index("December 31, 2025 were") < text.index("December 31, 2024 were")


@pytest.mark.parametrize(
    ("was", "becomes"),
    [
        (
            "Net debt was $64 million in 2024, compared with net debt of $174 million in 2023.",
            "Net debt was $64 million in 2025, compared with net debt of $64 million in 2024.",
        ),
        (
            "A fall of one point in rates would have increased 2024 pension cost by $15 million.",
            "A fall of one point in rates would have increased 2025 pension cost by $15 million.",
        ),
        (
            "As of December 31, 2024, we had 723,000 shares reserved under the 2023 Stock Plan.",
            "As of December 31, 2025, we had 723,000 shares reserved under the 2023 Stock Plan.",
        ),
    ],
)
def test_what_each_filing_reports_again_moves_on_with_a_comment(refresh, was, becomes):
    planned = refresh(f"{RELEASE}\n{was}\n", f"{NEXT_RELEASE}\n{was}\n")
    assert accepted(planned).endswith(becomes)
    assert "redated-untied" in notes(planned)


@pytest.mark.parametrize(("key", "kept"), [(None, "no-longer-holds"), ("refresh.tables-differ", "tables-differ")])
def test_a_figure_that_no_longer_holds_gets_one_comment(check_markdown, key, kept):
    result = check_markdown(edited(RELEASE, ("$743 million", "$734 million")))
    (conflict,) = result.conflicts
    changes = Changes([], [Note(conflict.subject, Message(key))] if key else [])
    done = proofed(understand(result.documents[0].content), [changes], lambda _: [conflict], lambda _: True)
    assert notes(done) == {kept: "$734 million"}


@pytest.mark.parametrize(("subject", "stays"), [("hedges of net investments", True), ("the sale of a plant", False)])
def test_last_year_stays_where_the_year_before_is_told_in_other_words(refresh, subject, stays):
    newer = "We did not reclassify any gains on hedges of net investments during the year ended December 31, 2024."
    added = f"\n{newer} We reclassified a gain of $4 million on {subject} during the year ended December 31, 2023.\n"
    planned = refresh(RELEASE + added, NEXT_RELEASE + added)
    assert (newer if stays else newer.replace("2024", "2025")) in accepted(planned)
    assert notes(planned).get("in-turn") == (newer if stays else None)


@pytest.mark.parametrize(
    ("was", "becomes"),
    [
        ("See the risks in our 2023 Form 10-K.", "See the risks in our 2024 Form 10-K."),
        (
            "For the six months ended June 30, 2023, cost of sales was $2,467 million, with $31 million of duty.",
            "For the six months ended June 30, 2024, cost of sales was $2,611 million, with $31 million of duty.",
        ),
        ("We provided for a recall in 2023.", "We provided for a recall in 2023."),
    ],
)
def test_what_an_interim_filing_says_of_the_year_before(refresh, was, becomes):
    def filing(release, year):
        text = release.replace("Year ended December 31", "Six months ended June 30").replace(
            "annual results", "Form 10-Q"
        )
        text = text.replace("million in 20", "million in the six months ended June 30, 20")
        return text.replace("## Overview", f"For the quarterly period ended June 30, {year}") + f"\n{was}\n"

    assert accepted(refresh(filing(RELEASE, 2024), filing(NEXT_RELEASE, 2025))).endswith(becomes)


def test_a_prospectus_with_an_interim_period_moves_its_last_year_too(refresh):
    added = "\n截至2023年末，澄川置业有限公司资产总额为20.58亿元。\n"
    earlier = edited(PROSPECTUS, *INTERIM, (SERIES, WITH_INTERIM)) + added
    planned = refresh(earlier, edited(PROSPECTUS, *ROLLED, (SERIES, WITH_INTERIM)) + added)
    assert accepted(planned).endswith("截至2024年末，澄川置业有限公司资产总额为20.58亿元。")
    assert "20.58亿元" in [note.place.text for note in planned.notes]


def test_a_rate_is_found_in_the_row_that_its_sentence_is_about(check_markdown, tmp_path):
    def draft(sales, growth):
        table = "(in millions)\n\n| | 2024 | 2023 | Operations |\n|---|---|---|---|\n"
        table += f"| Drills | {sales} | 1,466 | {growth} |"
        told = "Sales of drills were $1,583 million in 2024, which included underlying growth of 4.8%."
        return f"{RELEASE}\n## Products\n\n{table}\n| Saws | 3,007 | 2,744 | 6.1% |\n\n{told}\n"

    memory, path = stored.load(check_markdown(draft("1,583", "4.8%")).memory), tmp_path / "draft.md"
    others = tuple(tie for tie in memory.ties if str(tie.stated.number) != "4.8")
    path.write_text(draft("1,602", "5.7%"))
    text = accepted(plan_refresh(path, replace(memory, ties=others), workers=1))
    assert text.endswith("$1,602 million in 2024, which included underlying growth of 5.7%.")


def test_a_figure_called_approximate_follows_the_cell_that_it_equalled(check_markdown, tmp_path):
    earlier, path = edited(PROSPECTUS, ("为27,300.00万元", "约312,558.07万元")), tmp_path / "draft.md"
    memory = replace(stored.load(check_markdown(earlier).memory), ties=())
    path.write_text(edited(earlier, ("| 312,558.07", "| 322,558.07"), ("398,970", "408,970")), encoding="utf-8")
    assert accepted(plan_refresh(path, memory, workers=1)).endswith("约322,558.07万元。")


@pytest.mark.parametrize(("named", "amount"), [("Americas and Europe", "4,716"), ("our regions", "4,590")])
def test_a_sum_of_named_rows_is_rewritten_although_its_table_gained_one(check_markdown, tmp_path, named, amount):
    earlier, path = f"{RELEASE}\nSales in {named} were $4,590 million in 2024.\n", tmp_path / "draft.md"
    memory = stored.load(check_markdown(earlier).memory)
    table, told = memory.outline.tables[-1], memory.outline.sentences[-1]
    rows = (Term(table.position((row, 1)), number, MILLION) for row, number in ((1, Decimal(2874)), (2, Decimal(1716))))
    tie = Tie("claim-table", Term(told.position(told.figures[0].start), Decimal(4590), MILLION), Step("+", tuple(rows)))
    path.write_text(edited(earlier, ("$2,874", "$3,000"), ("| Total net", "| Asia | 90 | 80 |\n| Total net")))
    assert f"were ${amount} million" in accepted(plan_refresh(path, replace(memory, ties=(tie,)), workers=1))[-40:]


def test_a_row_with_a_new_name_is_known_by_its_figures_under_a_header_in_another_form(refresh):
    later = edited(PROSPECTUS, *ROLLED).replace("| 货币资金 |", "| 现金及存款 |").replace("年末 |", "年 |")
    assert NEXT_YEAR in accepted(refresh(PROSPECTUS, later))


@pytest.mark.parametrize("reason", ["由于收回工程款。", "受工程回款影响。", "得益于工程回款。"])
def test_a_reason_in_other_words_gets_a_comment_too(refresh, reason):
    earlier = edited(PROSPECTUS, ("主要系收回工程款所致。", reason))
    assert notes(refresh(earlier, edited(earlier, *ROLLED)))["reason-turned"] == reason


def test_a_year_whose_words_cannot_move_down_keeps_its_place(refresh):
    faulty = YEAR_BEFORE.replace("It cost 4% of output", "Costs increased from $120 million to $100 million")
    oldest = "Net sales increased $60 million in 2022 compared with 2021, due to a new saw. Prices added 1%."
    added = f"\n{LAST_YEAR}\n\n{faulty}\n\n{oldest}\n"
    planned = refresh(RELEASE + added, NEXT_RELEASE + added)
    assert accepted(planned).endswith(f"{LAST_YEAR}\n{faulty}\n{oldest}")
    assert "withdrawn" in notes(planned)


LATER_INTERIM = ("| 2024年6月末 |", "| 2024年9月末 |"), ("| 90,218.77", "| 85,000.00"), ("410,332.86", "405,114.09")


def later_interim(refresh, added):
    earlier = edited(PROSPECTUS, *INTERIM, (SERIES, WITH_INTERIM)).replace("，呈逐年上升趋势", "") + added
    planned = refresh(earlier, edited(earlier, *LATER_INTERIM))
    return planned, [(note.message.key.removeprefix("refresh."), note.place.text) for note in planned.notes]


def test_the_whole_years_get_no_note_where_only_the_interim_period_moves(refresh):
    table = "| 名称 | 金额 |\n|---|---|\n| 甲公司 | 512.30 |\n| 乙公司 | 418.06 |"
    added = (
        f"\n截至2023年末，前两大欠款方如下：\n\n{table}\n\n最近三年，发行人收到补贴分别为0.65亿元、0.96亿元和6.23亿元。\n"
        "\n2023年末，在岗职工薪酬总额为1,204.55万元，2024年6月末，在岗职工薪酬总额为688.10万元。"
    )
    assert later_interim(refresh, added)[1] == [("redated-untied", "688.10万元")]


def test_the_reason_that_gets_a_note_is_the_rewritten_figures_own(refresh):
    added = (
        "\n2023年末，发行人货币资金较2022年末增加11,509.17万元，主要系收回欠款；"
        "2024年6月末，发行人货币资金较2023年末增加3,806.42万元，增幅为4.40%，增幅较小，主要系取得借款。\n"
        "\n2024年6月末，发行人货币资金为90,218.77万元，主要为银行存款。"
    )
    planned, noted = later_interim(refresh, added)
    assert "较2023年末减少1,412.35万元，降幅为1.63%，降幅较小，" in accepted(planned)
    assert noted == [("reason-turned", "主要系取得借款。")]


@pytest.mark.parametrize("words", ["最近三年及一期", "最近三年一期"])
def test_a_title_with_no_figure_loses_its_interim_period(refresh, words):
    title = ("单位：万元", f"{words}末，发行人资产情况如下：\n\n单位：万元")
    planned = refresh(edited(PROSPECTUS, *INTERIM, title), edited(PROSPECTUS, *ROLLED, title))
    assert "最近三年末，发行人资产情况如下" in accepted(planned)


def test_three_years_gain_an_interim_period_only_over_a_table_that_has_one(refresh):
    earlier = edited(PROSPECTUS, ("单位：万元", "最近三年末，资产如下：\n\n单位：万元")) + "\n发行人最近三年未受处罚。"
    text = accepted(refresh(earlier, edited(earlier, *INTERIM)))
    assert "最近三年及一期末，资产如下" in text and text.endswith("最近三年未受处罚。")


def test_a_hedged_trend_gets_a_note_when_its_series_no_longer_goes_one_way(refresh):
    earlier = PROSPECTUS.replace("呈逐年上升趋势", "规模整体呈逐年增加趋势")
    assert notes(refresh(earlier, edited(earlier, *ROLLED)))["trend"] == "逐年增加"


def report(flows, balances, sales, cash):
    return (
        f"# Larkspur Tools\n\n(in millions)\n\n| {flows} |\n|---|---|---|\n| Net sales | {sales} |\n\n"
        f"Balances were as follows (in millions):\n\n| | {balances} |\n|---|---|---|\n| Cash | {cash} |\n\n"
    )


ANNUAL = report(
    "Year ended December 31 | 2024 | 2023",
    "December 31, 2024 | December 31, 2023",
    "$4,590 | $4,210",
    "$1,318 | $1,127",
)
HALF_YEAR = report(
    "Six months ended June 30 | 2025 | 2024", "June 30, 2025 | December 31, 2024", "$2,431 | $2,206", "$1,462 | $1,318"
)
NEXT_ANNUAL = report(
    "Year ended December 31 | 2025 | 2024",
    "December 31, 2025 | December 31, 2024",
    "$5,049 | $4,590",
    "$1,577 | $1,318",
)


@pytest.mark.parametrize(
    ("earlier", "later", "was", "becomes"),
    [
        (
            ANNUAL,
            HALF_YEAR,
            "Net sales were $4,590 million in 2024 compared with $4,210 million in 2023.",
            "Net sales were $2,431 million in the first six months of 2025 compared with $2,206 million in the first "
            "six months of 2024.",
        ),
        (
            ANNUAL,
            HALF_YEAR,
            "Net sales were $4,590 million and $4,210 million for the years ended December 31, 2024 and 2023.",
            "Net sales were $2,431 million and $2,206 million for the six months ended June 30, 2025 and 2024.",
        ),
        (
            ANNUAL,
            HALF_YEAR,
            "At December 31, 2024 and 2023, cash was $1,318 million and $1,127 million, respectively.",
            "At June 30, 2025 and December 31, 2024, cash was $1,462 million and $1,318 million, respectively.",
        ),
        (
            HALF_YEAR,
            NEXT_ANNUAL,
            "Cash was $1,462 million at June 30, 2025 and $1,318 million at December 31, 2024.",
            "Cash was $1,577 million at December 31, 2025 and $1,318 million at December 31, 2024.",
        ),
        (
            HALF_YEAR,
            NEXT_ANNUAL,
            "Net sales were $2,431 million in the first six months of 2025.",
            "Net sales were $5,049 million in 2025.",
        ),
    ],
    ids=["years", "years ended", "balances", "balances to the year end", "to the year"],
)
def test_an_interim_report_takes_the_place_of_an_annual_one_and_the_reverse(refresh, earlier, later, was, becomes):
    assert accepted(refresh(earlier + was, later + was)).endswith(becomes)


@pytest.mark.parametrize(
    "was",
    [
        "The following table shows sales for the three and six months ended June 30, 2025:",
        "The following table shows sales for the quarters and six months ended June 30, 2025 and 2024:",
        "Net sales were $1,207 million for the three months and $2,431 million for the six months ended June 30, 2025.",
        "Net sales were $2,431 million in the first six months of 2025, and rose sequentially.",
        "For the quarterly period ended June 30, 2025",
    ],
)
def test_a_quarter_and_its_year_to_date_need_other_words_in_an_annual_report(refresh, was):
    planned = refresh(HALF_YEAR + was, NEXT_ANNUAL + was)
    assert not planned.edits and "date" in notes(planned)


NINE_MONTHS = report(
    "Nine months ended September 30 | 2025 | 2024",
    "September 30, 2025 | December 31, 2024",
    "$3,718 | $3,377",
    "$1,503 | $1,318",
)


@pytest.mark.parametrize(
    ("earlier", "later", "was", "becomes"),
    [
        (HALF_YEAR, NEXT_ANNUAL, "$2,431 million for the six months.", "$5,049 million for the year."),
        (HALF_YEAR, NINE_MONTHS, "$2,431 million in the first half.", "$3,718 million in the first nine months."),
        (ANNUAL, HALF_YEAR, "$4,590 million for the full year.", "$2,431 million for the six months."),
        (
            HALF_YEAR,
            NEXT_ANNUAL,
            "$2,431 million and $2,206 million for the six months ended June 30, 2025 and 2024.",
            "$5,049 million and $4,590 million for the years ended December 31, 2025 and 2024.",
        ),
        (
            HALF_YEAR,
            NEXT_ANNUAL,
            "$2,431 million for the six months, and may fall in the next three months.",
            "$5,049 million for the year, and may fall in the next three months.",
        ),
    ],
    ids=["to the year", "to nine months", "from the year", "years ended", "a time to come"],
)
def test_the_words_for_a_periods_length_move_with_its_figures(refresh, earlier, later, was, becomes):
    assert accepted(refresh(f"{earlier}Net sales were {was}", f"{later}Net sales were {was}")).endswith(becomes)


@pytest.mark.parametrize(
    "was",
    [
        "We have audited the balance sheets of Larkspur Tools as of December 31, 2024 and 2023.",
        "Cash was $1,318 million at year end.",
        "The following table shows our assets as of the years ended December 31, 2024 and 2023:",
    ],
)
def test_what_is_true_only_of_a_whole_year_is_not_said_of_an_interim_period(refresh, was):
    planned = refresh(ANNUAL + was, HALF_YEAR + was)
    assert not planned.edits and planned.notes


def test_a_table_by_the_month_is_of_the_last_quarter_in_an_annual_report_too(refresh):
    def purchases(*months):
        rows = "".join(f"| {month} 2025 | {310 + len(month)},118 |\n" for month in months)
        lead_in = "These are the shares that we bought in the three months ended June 30, 2025."
        return f"{lead_in}\n\n| Period | Shares |\n|---|---|\n{rows}"

    earlier = HALF_YEAR + purchases("April", "May", "June")
    later = NEXT_ANNUAL + purchases("October", "November", "December")
    assert accepted(refresh(earlier, later)).endswith("in the three months ended December 31, 2025.")
    assert not refresh(earlier, NEXT_ANNUAL + purchases("April", "May", "June")).edits


def test_a_row_that_met_one_figure_of_a_list_and_missed_the_other_is_not_followed(refresh):
    was = ("$743 million in 2024.", "$743 million and $412 million in 2024 and 2023, respectively.")
    planned = refresh(edited(RELEASE, was), edited(NEXT_RELEASE, was))
    assert "$743 million and $743 million in 2025 and 2024" in accepted(planned)
    assert notes(planned)["unsure"] == "$743 million"


def test_a_closing_balance_is_not_taken_from_another_day_than_its_date_moves_to(refresh):
    was = "\nThe warranty balance at end of period was $823 million as of December 31, 2023."
    rows = "Additions | 212 | 187", "Utilization | (96) | (71)"
    year = costs("Warranty", "Year ended December 31 | 2024 | 2023", *rows, "Balance at end of period | 939 | 823")
    half = costs("Warranty", "Six months ended June 30 | 2025 | 2024", *rows, "Balance at end of period | 994 | 871")
    planned = refresh(ANNUAL + year + was, HALF_YEAR + half + was)
    assert "$871" not in accepted(planned) and notes(planned) == {"cells-gone": "$823 million"}


def test_a_meeting_that_is_years_off_stays(refresh):
    was = "\nThe plan will end at the 2031 Annual Meeting."
    assert accepted(refresh(RELEASE + was, NEXT_RELEASE + was)).endswith(was)


def test_a_chinese_years_figure_becomes_the_periods_in_a_half_year_report(refresh):
    def draft(periods, sales):
        tables = f"单位：万元\n\n| 项目 | {periods} |\n|---|---|---|\n| 营业收入 | {sales} |\n"
        return f"# 澄川建设股份有限公司2024年年度报告\n\n{tables}\n本年度，公司实现营业收入86,412.35万元。"

    earlier = draft("2024年度 | 2023年度", "86,412.35 | 74,903.18")
    later = draft("2025年1-6月 | 2024年1-6月", "45,218.77 | 41,906.52")
    assert accepted(refresh(earlier, later)).endswith("本期，公司实现营业收入45,218.77万元。")


def test_a_chinese_half_year_report_takes_the_place_of_the_annual_one(refresh):
    history = "2024年度，公司援助了两名儿童。财政部于2024年12月31日发布了新的解释。"

    def draft(days, cash):
        tables = f"单位：万元\n\n| 项目 | {days} |\n|---|---|---|\n| 货币资金 | {cash} |\n"
        prose = f"{history}\n\n2024年末，货币资金为86,412.35万元，较2023年末增长15.37%。"
        return f"# 澄川建设股份有限公司2024年年度报告\n\n{tables}\n{prose}"

    earlier, later = (
        draft("2024年末 | 2023年末", "86,412.35 | 74,903.18"),
        draft("2025年6月末 | 2024年末", "90,218.77 | 86,412.35"),
    )
    text = accepted(refresh(earlier, later))
    assert text.startswith("澄川建设股份有限公司2025年半年度报告")
    assert text.endswith(f"{history}\n2025年6月末，货币资金为90,218.77万元，较2024年末增长4.40%。")


@pytest.mark.parametrize(("costs", "research", "is_left"), [(144, 75, False), (143, 76, True)])
def test_a_change_is_left_where_the_issuer_works_from_unrounded_books(refresh, costs, research, is_left):
    added = (
        f"\nCost of sales increased ${costs} million to $2,611 million in 2024 from $2,467 million in 2023.\n"
        f"\nResearch and development increased ${research} million to $743 million in 2024 from $668 million in 2023.\n"
    )
    planned = refresh(RELEASE + added, edited(RELEASE, *NEW_SALES) + added)
    assert ("were $4,816 million in 2024, an increase of $606 million" in accepted(planned)) is not is_left
    assert notes(planned).get("too-coarse") == ("$380 million" if is_left else None)


def test_a_row_of_rates_is_not_followed_into_a_row_of_amounts(refresh):
    def draft(row):
        table = edited(RELEASE, ("| 1,236 | 1,075 |", f"| 1,236 | 1,075 |\n| {row} |"))
        return table + "\nGross profit rate increased 170 basis points in 2024."

    planned = refresh(draft("Gross profit rate | 43.1% | 41.4%"), draft("Gross profit | 1,979 | 1,743"))
    assert not planned.edits and notes(planned) == {"cells-gone": "170 basis points"}


def test_a_figure_that_a_reviewer_called_right_keeps_its_word_of_direction(check_markdown, tmp_path):
    earlier = RELEASE + "\nResearch and development increased $75 million in 2024."
    (path := tmp_path / "draft.md").write_text(edited(earlier, ("| 743 |", "| 643 |")), encoding="utf-8")
    baseline = check_markdown(earlier)
    planned = plan_refresh(path, baseline, workers=1)
    assert accepted(planned).endswith("decreased $25 million in 2024.")
    spared = plan_refresh(path, baseline, workers=1, spared={planned.edits[-1].place.position})
    assert accepted(spared).endswith("increased $75 million in 2024.")


def test_what_is_said_of_the_years_is_not_said_of_an_interim_period_that_comes(refresh):
    audited = "\n会计师已对发行人2021年、2022年和2023年的财务报告进行了审计。"
    assert accepted(refresh(PROSPECTUS + audited, edited(PROSPECTUS, *INTERIM) + audited)).endswith(audited)


def test_a_series_of_the_last_three_years_grows_although_its_sentence_names_one(refresh):
    earlier = edited(PROSPECTUS, ("2021年末、2022年末和2023年末", "最近三年末"), ("呈逐年上升趋势", "2023年末余额较高"))
    text = accepted(refresh(earlier, edited(earlier, *INTERIM)))
    assert "最近三年及一期末，发行人货币资金分别为61,277.40万元、74,903.18万元、86,412.35万元和90,218.77万元" in text


def test_a_term_that_counts_days_is_of_no_period(refresh):
    term = "\n披露之日起15个工作日内，提议的持有人未满足10%的比例要求的，不召开会议。"
    assert "never-tied" not in notes(refresh(PROSPECTUS + term, edited(PROSPECTUS, *ROLLED) + term))


def test_a_series_that_has_shrunk_is_neither_faulted_nor_moved_again(refresh, check_markdown):
    series = "最近三年及一期末，发行人货币资金分别为61,277.40万元、74,903.18万元、86,412.35万元和90,218.77万元"
    shrunk = "最近三年末，发行人货币资金分别为74,903.18万元、86,412.35万元和80,127.64万元"
    earlier, later = (
        edited(PROSPECTUS[: PROSPECTUS.index("，呈")] + "。", *tables, (SERIES, words))
        for tables, words in ((INTERIM, series), (ROLLED, shrunk))
    )
    assert check_markdown(later, baseline=check_markdown(earlier)).conflicts == []
    assert refresh(earlier, later).edits == ()


def test_an_interim_report_may_keep_an_amount_of_the_year_end_that_no_table_gives(refresh):
    was = "As of December 31, 2024, we held $86 million in escrow."
    planned = refresh(ANNUAL + was, HALF_YEAR + was)
    assert not planned.edits and notes(planned) == {"never-tied": "$86 million"}


def test_closing_days_are_read_from_headers_in_digits_and_each_year_gets_its_own(refresh):
    earlier = report("Year ended | 12/28/2024 | 12/30/2023", "12/28/2024 | 12/30/2023", "$4,590 | $4,210", "$18 | $27")
    later = report("Year ended | 12/27/2025 | 12/28/2024", "12/27/2025 | 12/28/2024", "$5,049 | $4,590", "$77 | $18")
    was = "We had no borrowings as of December 28, 2024 and 2023."
    assert accepted(refresh(earlier + was, later + was)).endswith("as of December 27, 2025 and December 28, 2024.")


@pytest.mark.parametrize(
    ("was", "moves"),
    [
        ("Costs recorded through December 31, 2024 totaled $61 million.", True),
        ("The index ceased publication on December 31, 2024.", False),
    ],
)
def test_a_count_up_to_the_closing_day_moves_on_but_an_event_on_that_day_stays(refresh, was, moves):
    text = accepted(refresh(ANNUAL + was, NEXT_ANNUAL + was))
    assert text.endswith(was.replace("2024", "2025") if moves else was)


def test_a_second_closing_day_in_a_list_closes_as_long_a_period(refresh):
    was = "Net sales were $4,590 million and $4,210 million in the years ended December 31, 2024 and December 31, 2023."
    assert accepted(refresh(ANNUAL + was, HALF_YEAR + was)).endswith(
        "$2,431 million and $2,206 million in the six months ended June 30, 2025 and June 30, 2024."
    )


def test_tables_headed_by_bare_years_do_not_hide_the_new_period_under_old_lead_ins(refresh):
    def draft(balances, flows, scale):
        tables = (
            f"## {name}\n\nSales for the six months ended June 30 were (in millions):\n\n"
            f"| | {flows} |\n|---|---|---|\n| {name} sales | {scale}13 | {scale}02 |\n\n"
            for name in ("Ash", "Birch", "Cedar", "Damson", "Elm")
        )
        cover = "# Larkspur Tools\n\nFor the quarterly period ended June 30, 2025\n\n"
        return cover + balances[balances.index("Balances") :] + "We had no debt at June 30, 2025.\n\n" + "".join(tables)

    earlier = draft(HALF_YEAR, "Six months ended June 30, 2025 | Six months ended June 30, 2024", 4)
    assert "no debt at December 31, 2025." in accepted(refresh(earlier, draft(NEXT_ANNUAL, "2025 | 2024", 9)))


def test_a_column_is_found_whatever_words_join_its_date_to_it(refresh):
    earlier = HALF_YEAR.replace("Six months ended June 30 | 2025 | 2024", " | FOR 2025 | FOR 2024")
    earlier = earlier.replace("FOR", "For the six months ended June 30,")
    was = "Net sales were $2,431 million in the first six months of 2025."
    assert accepted(refresh(earlier + was, NEXT_ANNUAL + was)).endswith("$5,049 million in 2025.")


def costs(heading, header, *rows):
    return f"## {heading}\n\n(in millions)\n\n| {header} |\n|---|---|---|\n" + "".join(f"| {r} |\n" for r in rows)


@pytest.mark.parametrize(("rival", "amount"), [((), "$1,512"), (("Research | 1,301 | 1,207",), "$743")])
def test_a_row_is_followed_by_its_label_alone_where_that_means_one_thing(refresh, rival, amount):
    was = "\n## Review\n\nResearch was $743 million in the first six months of 2025."
    half = costs("Costs", "Six months ended June 30 | 2025 | 2024", "Research | 743 | 668", "Freight | 58 | 51")
    header, others = "Year ended December 31 | 2025 | 2024", ("Wages | 911 | 870", "Rent | 77 | 73", "Tax | 65 | 61")
    year = costs("Note 4", header, "Research | 1,512 | 1,377", *others)
    year += "\n" + costs("Europe", header, *rival, "Fuel | 31 | 29", "Power | 22 | 21", "Water | 12 | 11")
    assert f"was {amount} million" in accepted(refresh(HALF_YEAR + half + was, NEXT_ANNUAL + year + was))


@pytest.mark.parametrize(
    ("was", "becomes"),
    [
        ("Our controls did not change in the quarter ended June 30, 2025.", "quarter ended December 31, 2025."),
        ("In the quarter ended June 30, 2025, we spoke to our advisers and chose not to appeal.", "June 30, 2025"),
        ("The following table shows sales for the six months ended June 30, 2025 under the 2024 Drive:", "year ended"),
        ("Net sales were $2,431 million and up in the six months ended June 30, 2025 and 2024.", "$2,431 million"),
    ],
    ids=["last quarter", "event", "a year as a name", "one figure for two periods"],
)
def test_what_an_annual_report_makes_of_an_interim_reports_sentence(refresh, was, becomes):
    assert becomes in accepted(refresh(HALF_YEAR + was, NEXT_ANNUAL + was))


def test_the_cover_counts_the_shares_on_another_day_in_an_annual_report(refresh):
    cover = "At June 30, 2025, there were 71,204,118 shares outstanding.\n\n"
    planned = refresh(cover + HALF_YEAR, cover + NEXT_ANNUAL)
    assert not planned.edits and notes(planned) == {"never-tied": "71,204,118"}


def test_a_first_quarter_that_never_names_its_years_end_learns_it_from_the_new_tables(refresh):
    balances = "April 30, 2025", "$1,462 | $1,318"
    quarter = report(
        "Three months ended July 31 | 2025 | 2024", f"July 31, 2025 | {balances[0]}", "$1,231 | $1,106", balances[1]
    )
    year = report(
        "Year ended April 30 | 2026 | 2025", f"April 30, 2026 | {balances[0]}", "$5,049 | $4,590", "$1,577 | $1,318"
    )
    was = "Net sales were $1,231 million in the three months ended July 31, 2025."
    assert accepted(refresh(quarter + was, year + was)).endswith("$5,049 million in the year ended April 30, 2026.")
    was = "Net sales were $1,231 million and $1,106 million in the first three months of 2026 and 2025."
    quarter += "See our report for the year ended April 30, 2025.\n\n"
    assert accepted(refresh(quarter + was, year + was)).endswith("$4,590 million in 2026 and 2025.")


def test_a_short_figure_that_repeats_its_neighbour_is_not_rewritten_with_it(refresh):
    earlier = edited(RELEASE, ("$743 million in 2024.", "$743 million in 2024, and research grants were $743 million."))
    planned = refresh(earlier, edited(earlier, ("| 743 |", "| 802 |"), ("1,236", "1,177")))
    assert "were $802 million in 2024, and research grants were $743 million." in accepted(planned)
    assert "unsure" in notes(planned)


def test_income_that_became_an_expense_needs_other_words(refresh):
    def draft(cell):
        table = costs("Other", "Year ended December 31 | 2024 | 2023", f"Other expense (income) | {cell} | (191)")
        return f"{RELEASE}\nOther expense (income) was $243 million of income in 2024.\n\n{table}"

    planned = refresh(draft("(243)"), draft("127"))
    assert not planned.edits and notes(planned) == {"reword": "$243 million"}


@pytest.mark.parametrize(("cell", "word"), [("655", "increased"), ("700", None)])
def test_a_word_of_direction_with_no_figure_gets_a_note_when_its_row_turns(refresh, cell, word):
    earlier = edited(RELEASE, ("$743 million in 2024.", "$743 million in 2024 and increased slightly."))
    planned = refresh(earlier, edited(earlier, ("| 743 |", f"| {cell} |"), ("1,236", f"{1979 - int(cell):,}")))
    assert [note.place.text for note in planned.notes] == [word] * bool(word)


def test_a_chinese_word_of_direction_with_no_figure_gets_a_note_when_its_row_turns(refresh):
    earlier = PROSPECTUS + "\n2023年末，发行人存货为312,558.07万元，较上年末有所增加。"
    planned = refresh(earlier, edited(earlier, ("| 312,558.07", "| 212,558.07"), ("398,970", "298,970")))
    assert [note.place.text for note in planned.notes] == ["增加"]


def test_a_figure_that_was_wrong_before_is_told_what_the_new_tables_give(refresh):
    was = "\nAs of December 31, 2024, cash was $1,381 million."
    planned = refresh(ANNUAL + was, NEXT_ANNUAL.replace("1,577", "1,387") + was)
    assert notes(planned) == {"no-longer-holds": "$1,381 million"}


def test_a_year_to_date_that_goes_by_the_years_name_is_a_period_that_moves(refresh):
    was = "Freight was $61 million and $54 million in 2025 and 2024, respectively."
    assert notes(refresh(HALF_YEAR + was, NEXT_ANNUAL + was)) == {"never-tied": "$61 million and $54 million"}


WITH_QUARTER = HALF_YEAR + costs("Sales", "Three months ended June 30 | 2025 | 2024", "Net sales | $1,249 | $1,131")


def test_a_year_is_left_where_it_may_become_the_quarter_or_the_year_to_date(refresh):
    was = "\nNet sales were $4,590 million in 2024.\n\nCash was $1,318 million as of December 31, 2024."
    planned = refresh(ANNUAL + was, WITH_QUARTER + was)
    assert accepted(planned).endswith("$4,590 million in 2024.\nCash was $1,462 million as of June 30, 2025.")
    (note,) = planned.notes
    assert note.message.values == {"expected": "Net sales were $2,431 million in the first six months of 2025."}


@pytest.mark.parametrize(("period", "sales"), [("second quarter", "$1,249"), ("first six months", "$2,431")])
def test_a_years_figure_follows_the_period_that_its_author_has_named(refresh, period, sales):
    was = "\nNet sales were $4,590 million in 2024."
    planned = refresh(ANNUAL + was, WITH_QUARTER + was.replace("2024", f"the {period} of 2025"))
    assert accepted(planned).endswith(f"were {sales} million in the {period} of 2025.")


def test_a_figure_that_falls_half_way_between_two_roundings_is_left(refresh):
    was = "Net sales were $4.59 billion in 2024."
    planned = refresh(ANNUAL + was, ANNUAL.replace("4,590", "4,815") + was)
    assert not planned.edits and notes(planned) == {"too-coarse": "$4.59 billion"}


def test_a_statutory_rate_does_not_follow_the_effective_rate_that_equalled_it(refresh, check_markdown):
    was = (
        "\nOur effective tax rate was 18.4% in 2024, compared with the statutory tax rate of 21.0%.\n\n"
        "The effective tax rate for 2023 was the same as the federal statutory rate of 21.0%."
    )
    earlier = costs("Taxes", "Year ended December 31 | 2024 | 2023", "Effective tax rate | 18.4% | 21.0%") + was
    later = earlier.replace("| 21.0%", "| 24.0%")
    assert not refresh(earlier, later).edits
    conflicts = check_markdown(later, baseline=check_markdown(earlier)).conflicts
    assert not any(finding.check.message.key.startswith("drafts.") for finding in conflicts)


def test_a_table_recast_in_a_larger_unit_gives_no_figure_more_digits_than_it_has(refresh):
    earlier = PROSPECTUS + "\n2023年末，发行人存货较2022年末增加25,411.15万元。\n"
    later = in_hundred_millions(edited(earlier, ("| 86,412.35", "| 96,412.35"), ("398,970", "408,970")))
    planned = refresh(earlier, later)
    assert not planned.edits
    assert {note.place.text for note in planned.notes} == {"86,412.35万元", "11,509.17万元", "15.37%"}


def test_an_undated_sentence_keeps_its_ties_when_the_one_before_loses_its_comparative(refresh):
    earlier = edited(RELEASE, ("$743 million in 2024", "$743 million"))
    shorter = (", an increase of $380 million, or 9.0%, from $4,210 million in 2023", "")
    later = edited(earlier, shorter, ("| 743", "| 802"), ("1,236", "1,177"))
    assert "expenses were $802 million" in accepted(refresh(earlier, later))


def test_a_figure_that_was_retyped_after_its_tie_broke_is_left(check_markdown, tmp_path):
    second = edited(RELEASE, ("| 743", "| 802"), ("1,236", "1,177"))
    (path := tmp_path / "third.md").write_text(edited(second, ("$743 million", "$791 million")), encoding="utf-8")
    planned = plan_refresh(path, check_markdown(second, baseline=check_markdown(RELEASE)), workers=1)
    assert not planned.edits and notes(planned) == {"changed-by-hand": "$791 million"}


def test_a_minus_is_not_written_after_a_plus(refresh):
    earlier = edited(PROSPECTUS, ("较2022年末增加11,509.17万元，增幅为15.37%", "为86,412.35万元，同比+15.37%"))
    planned = refresh(earlier, edited(earlier, ("| 86,412.35", "| 66,412.35"), ("398,970", "378,970")))
    assert "为66,412.35万元，同比+15.37%" in accepted(planned) and notes(planned)["reword"] == "15.37%"
