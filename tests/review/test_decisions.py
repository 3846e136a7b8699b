from dataclasses import replace

import pytest
from reports.handmade import UNREACHED, decision, document, place, report, result, table

from crossfoot.records.document import Document, Paragraph, Text
from crossfoot.review.decisions import Outcome, corrections
from crossfoot.review.tables import cell_findings, identities, table_findings


def test_a_decision_holds_until_the_figure_changes():
    made = decision(result().checks[0], correction="25.00%")
    same, other = result(), result(share="21.00%")
    assert report(same, decisions=[made]).standing(same.checks[0]).correction == "25.00%"
    lapsed = report(other, decisions=[made]).standing(other.checks[0])
    assert (lapsed.outcome, lapsed.correction, lapsed.lapsed) == (None, "", (made,))


@pytest.mark.parametrize(
    ("second", "disputed"),
    [
        ({"outcome": Outcome.QUERIED}, True),
        ({"correction": "26.00%"}, True),
        ({"correction": "25.00%"}, False),
        ({}, False),
    ],
)
def test_decisions_disagree_on_the_outcome_or_the_correction(second, disputed):
    share = result().checks[0]
    decisions = [decision(share, correction="25.00%"), decision(share, who="Reviewer B", **second)]
    standing = report(decisions=decisions).standing(share)
    assert (standing.disputed, standing.correction) == (disputed, "" if disputed else "25.00%")


@pytest.mark.parametrize(
    ("correction", "other", "expected"),
    [
        ("1,520万元", "1,250万元", "1,520万元"),
        ("1,520万元", "1,250", "1,520"),
        ("1,520万元", "0.13亿元", ""),
        ("1,520万元", "11,250", ""),
        ("1,250亿元", "1,250", ""),
    ],
)
def test_a_correction_is_carried_only_where_it_surely_applies(correction, other, expected):
    share = result().checks[0]
    check = replace(
        share.check, subject=replace(share.subject, text="1,250万元"), also=(replace(share.subject, text=other),)
    )
    assert [text for _, text in corrections(replace(share, check=check), correction)] == [correction, expected]


def test_a_table_keeps_its_id_when_it_moves_and_changes_its_fingerprint_with_a_figure():
    before = identities(document())[3]
    [after] = identities(replace(document(), blocks=(table([UNREACHED[0], ["Northgate", "4,471"]]),))).values()
    assert after.id == before.id
    assert after.fingerprint != before.fingerprint


@pytest.mark.parametrize(
    ("sentence", "figure", "correction", "expected"),
    [
        ("营业收入较上年减少4.20%。", "4.20%", "增加", "营业收入较上年增加4.20%。"),
        ("营业收入较上年减少4.20%。", "4.20%", "增加4.20%", "营业收入较上年增加4.20%。"),
        ("营业收入较上年减少了4.20%。", "4.20%", "增加了2.40%", "营业收入较上年增加了2.40%。"),
        ("营业收入较上年减少4.20%。", "4.20%", "减少2.40%", "营业收入较上年减少2.40%。"),
        ("Sales increased by 4.2% in 2024.", "4.2%", "decreased by 4.2%", "Sales decreased by 4.2% in 2024."),
        ("Sales showed a 4.2% increase in 2024.", "4.2%", "2.4% decrease", "Sales showed a 2.4% decrease in 2024."),
        ("Sales increased 4.2% in 2024.", "4.2%", "2.4%", "Sales increased 2.4% in 2024."),
    ],
)
def test_a_correction_can_turn_the_direction_word(sentence, figure, correction, expected):
    share, subject = result().checks[0], place(Document("markdown", (Paragraph(Text(sentence)),)), figure)
    edits = corrections(replace(share, check=replace(share.check, subject=subject)), correction)
    for edited, text in sorted(edits, key=lambda edit: -edit[0].start):
        sentence = sentence[: edited.start] + text + sentence[edited.start + len(edited.text) :]
    assert sentence == expected


def test_a_table_figure_that_no_check_is_about_gets_an_entry(check_markdown):
    text = "| Plant | Tonnes made |\n|---|---|\n| Northgate | 4,417 |\n| Southmere | 2,963 |"
    before, after = (cell_findings(check_markdown(each)) for each in (text, text.replace("2,963", "2,693")))
    assert [(cell.subject.text, cell.verdict) for cell in before] == [("4,417", "unchecked"), ("2,963", "unchecked")]
    assert [old.id == new.id for old, new in zip(before, after, strict=True)] == [True, True]
    assert [old.fingerprint == new.fingerprint for old, new in zip(before, after, strict=True)] == [True, False]


def test_a_table_of_dashes_leaves_nothing_to_check(check_markdown):
    checked = check_markdown("| Item | 2023 | 2022 |\n|---|---|---|\n| Goodwill | - | - |\n| Patents | - | - |")
    assert (cell_findings(checked), table_findings(checked)) == ([], [])
