"""What a check says that it took each side to be, and how companions and settings bear on it."""

from types import SimpleNamespace

import pytest

from crossfoot.language.wording import word
from crossfoot.observations.filing import Scope
from crossfoot.observations.model import Role
from crossfoot.observations.topics import NO_TERMS, Topic
from crossfoot.rules.asserting import against

STATEMENT = """
## Consolidated Statements of Income
(in millions of dollars)

| | {} | {} |
|---|---|---|
| Net sales | {} | {} |
| Cost of sales | {} | {} |
| Interest expense | {} | {} |
"""
THIS_YEAR = STATEMENT.format(2024, 2023, "4,816", "4,305", "3,127", "2,842", "162", "158")
TITLE = "# Quillon Valves, Inc. Annual Report {}\n"


def filing(*sentences):
    return TITLE.format(2024) + THIS_YEAR + "\n## Results\n\n" + " ".join(sentences)


def last_year(sales, company="Quillon Valves, Inc."):
    return f"# {company} Annual Report 2023\n" + STATEMENT.format(
        2023, 2022, sales, "3,988", "2,842", "2,671", "158", "149"
    )


def test_a_conflict_says_what_both_sides_were_taken_to_be(check_markdown):
    [conflict] = check_markdown(filing("Turnover was $4,590 million in 2024.")).conflicts
    assert (word(conflict.check.about, "en"), word(conflict.check.against, "en")) == (
        "Turnover (2024)",
        "Net sales (2024)",
    )


@pytest.mark.parametrize(
    ("sentence", "aspect"),
    [
        ("Net sales in Peru were $4,816 million in 2024.", "entity"),
        ("Net sales were $4,816 million in 2021.", "period"),
        ("Adjusted net sales were $4,702 million in 2024.", "basis"),
        ("Wholesale net sales were $4,316 million in 2024.", "dimensions"),
    ],
)
def test_an_unchecked_figure_names_its_nearest_candidate_and_what_differs(check_markdown, sentence, aspect):
    [found] = check_markdown(filing(sentence)).unchecked
    assert (found.check.nearest.text, found.check.differs) == ("4,816", aspect)


def test_a_move_the_other_way_is_corrected_by_its_word_and_a_plain_amount(check_markdown):
    [conflict] = check_markdown(filing("Net sales decreased by $511 million in 2024.")).conflicts
    assert conflict.expected == "increased $511 million"


def test_a_rise_in_receivables_agrees_with_a_negative_adjustment(check_markdown):
    flows = (
        "## Statements of Cash Flows\n(in millions)\n\n| | 2024 | 2023 |\n|---|---|---|\n| Net income | 527 | 406 |\n"
    )
    flows += (
        "| Changes in working capital: | | |\n| Accounts receivable | (1,137) | (842) |\n"
        "| Net cash provided by operating activities | (610) | (436) |\n\n"
    )
    result = check_markdown(flows + "Cash flow in 2024 reflects an increase in accounts receivable of $1,137 million.")
    assert "$1,137 million" in [found.subject.text for found in result.agreements]


def test_a_header_left_from_the_last_report_is_one_finding(check_markdown):
    summary = "\n## Key figures\n(in millions of dollars)\n\n| | 2023 |\n|---|---|\n"
    summary += "| Net sales | 4,816 |\n| Cost of sales | 3,127 |\n| Interest expense | 162 |\n"
    [conflict] = check_markdown(TITLE.format(2024) + THIS_YEAR + summary).conflicts
    assert (conflict.subject.text, conflict.expected) == ("2023", "2024")


def test_a_note_a_thousand_times_its_statement_line(check_markdown):
    note = "\n## Note 4. Net sales\n(in thousands of dollars)\n\n| | 2024 | 2023 |\n|---|---|---|\n"
    note += "| Valves | 3,204 | 2,911 |\n| Spares | 1,612 | 1,394 |\n| Total net sales | 4,816 | 4,305 |\n"
    [conflict] = check_markdown(TITLE.format(2024) + THIS_YEAR + note).conflicts
    assert "wrong unit" in conflict.message


def test_a_comparative_is_passed_only_where_a_note_accounts_for_the_difference(check_markdown, flagged):
    note = "Certain amounts were reclassified to conform: $ {} million of net sales for 2023 is now shown elsewhere."
    assert flagged(filing(note.format("45")), last_year("4,417")) == [("4,305", "4,417")]
    result = check_markdown(filing(note.format("112")), last_year("4,417"))
    assert not result.conflicts
    assert [one.subject.text for one in result.checks for check in (one.check, *one.others) if check.restated] == [
        "4,305"
    ]


def test_another_companys_report_bears_on_nothing_of_the_issuers(check_markdown):
    result = check_markdown(filing(), last_year("4,417", "Dunmore Castings Ltd"))
    assert not [one for one in result.checks if any(place.document for place in one.evidence)]


def test_what_falls_due_later_is_not_compared_with_last_years_schedule(flagged):
    due = "\n## Maturities of debt\n(in millions of dollars)\n\n| | Due |\n|---|---|\n"
    due += "| Overdraft | 12 |\n| Bills | 31 |\n| Leases | 9 |\n| 2026 | {} |\n| 2027 | 1,452 |\n"
    assert flagged(filing() + due.format("1,384"), last_year("4,305") + due.format("1,217")) == []


def test_the_figures_of_a_rule_that_is_off_are_unchecked_and_other_rules_go_on(check_markdown, tmp_path):
    (tmp_path / "crossfoot.toml").write_text('rules_off = ["claim-table"]', encoding="utf-8")
    result = check_markdown(filing("Net sales rose 21% from $4,305 million in 2023 to $4,816 million in 2024."))
    assert [(one.rule, one.subject.text) for one in result.conflicts] == [("claim-sentence", "21%")]
    assert [one.subject.text for one in result.unchecked if "claim-table" in one.message] == [
        "$4,305 million",
        "$4,816 million",
    ]


def test_the_number_of_an_exhibit_is_no_figure(check_markdown):
    result = check_markdown(filing("The agreement is filed under 16.2 in the index, with 48.16 beside it."))
    assert not [one for one in result.checks if not one.subject.cell]


def test_the_parents_own_statement_is_not_held_against_the_groups(check_markdown):
    parent = THIS_YEAR.replace("Consolidated", "Parent Company Only").replace("4,816", "4,590")
    assert not check_markdown(TITLE.format(2024) + THIS_YEAR + parent).conflicts
    assert check_markdown(TITLE.format(2024) + THIS_YEAR + THIS_YEAR.replace("4,816", "4,590")).conflicts


def test_a_figure_that_fits_a_period_which_its_sentence_names_is_no_conflict(check_markdown):
    sentence = "Net sales were $4,816 million as compared to $4,305 million for 2024 and 2023, respectively."
    assert not check_markdown(filing(sentence)).conflicts


@pytest.mark.parametrize(("printed", "is_conflict"), [("8.2", False), ("3.2", True)])
def test_growth_on_an_amount_that_was_rounded_to_foot_is_no_conflict(check_markdown, printed, is_conflict):
    rows = [("Valves", "1,954", "1,702", "14.8"), ("Pumps", "2,417", "2,263", "6.8"), ("Seals", "873", "912", "(4.3)")]
    rows += [("Meters", "1,388", "1,141", "21.6"), ("Hoses", "114", "104", printed)]
    table = "| | 2024 | 2023 | % change |\n|---|---|---|---|\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows)
    assert bool(check_markdown(TITLE.format(2024) + "\n" + table).conflicts) is is_conflict


def test_a_quantity_in_a_unit_that_we_do_not_know_is_left_to_check(flagged):
    assert flagged(filing("The larger kiln turned out 4,417 tonnes."), verdict="unchecked") == [("4,417", None)]


@pytest.mark.parametrize("role", Role)
def test_a_move_is_described_whatever_role_its_figure_has(role):
    move = SimpleNamespace(facts=[SimpleNamespace(role=role, period=None, scope=Scope.GROUP)], is_move=True)
    move.earlier, move.whole, move.figure = None, None, None
    move.line = SimpleNamespace(topic=Topic("Net sales", NO_TERMS))
    assert "Net sales" in word(against(move), "en")


def test_one_cell_under_another_name_is_no_more_than_a_doubt(check_markdown):
    summary = THIS_YEAR.replace("Consolidated Statements of Income", "Summary").replace("| 162 |", "| 187 |")
    renamed = summary.replace("Interest expense", "Interest and related expense")
    assert check_markdown(TITLE.format(2024) + THIS_YEAR + summary).conflicts
    assert not check_markdown(TITLE.format(2024) + THIS_YEAR + renamed).conflicts


def test_a_row_that_we_took_out_of_its_tables_scale_gives_no_wrong_unit(check_markdown):
    table = "\n## Reconciliation\n(In thousands, except share and per share data)\n\n| | 2024 | 2023 |\n|---|---|---|\n"
    table += "| Efficiency ratio | | |\n| Operating revenue | $188,537 | $194,809 |\n| Fee income | 32,075 | 32,318 |\n"
    assert not check_markdown(TITLE.format(2024) + table + "\nOperating revenue was $188.5 million in 2024.").conflicts


def test_a_printed_fall_that_the_prose_calls_a_rise_is_named_as_a_fall(check_markdown):
    table = (
        "\n## Segments\n\n| | 2024 | 2023 | % Change |\n|---|---|---|---|\n| Spares sales | 1,289 | 1,346 | (4.2)% |\n"
    )
    [conflict] = check_markdown(TITLE.format(2024) + table + "\nSpares sales increased 4.2% in 2024.").conflicts
    assert conflict.message.startswith(("the fall in", "the decline of"))
    assert conflict.message.startswith(word(conflict.check.against, "en"))


def test_the_scale_of_a_column_of_shares_is_not_that_of_the_money_beside_it(check_markdown):
    table = "\n## Equity\n(amounts in millions)\n\n| | Shares (000's) | Retained earnings |\n|---|---|---|\n"
    table += "| At December 31, 2023 | 439,625 | $10,258 |\n| At December 31, 2024 | 441,255 | $11,666 |\n"
    sentence = "\nRetained earnings were $11,666 million at December 31, 2024."
    result = check_markdown(TITLE.format(2024) + table + sentence)
    assert [found.verdict for found in result.checks if found.subject.text == "$11,666 million"] == ["agrees"]
