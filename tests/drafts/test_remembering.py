import json
from pathlib import Path

import pytest
from drafts.filings import PROSPECTUS, RELEASE, edited, in_hundred_millions

from crossfoot.drafts import stored
from crossfoot.errors import CrossfootError
from crossfoot.reports import baseline, json_report
from crossfoot.reports.report import Report

NEW_SALES = (("| $4,590 | $4,210", "| $4,816 | $4,210"),) * 2 + (("1,716", "1,942"), ("1,236", "1,462"))
NEW_PROSE = ("$4,590 million", "$4,816 million"), ("$380", "$606"), ("9.0%", "14.4%")
ROLLED = (
    ("| 2023年末 | 2022年末 | 2021年末 |", "| 2024年末 | 2023年末 | 2022年末 |"),
    ("86,412.35 | 74,903.18 | 61,277.40", "80,127.64 | 86,412.35 | 74,903.18"),
    ("312,558.07 | 287,146.92 | 254,830.66", "341,006.21 | 312,558.07 | 287,146.92"),
    ("398,970.42 | 362,050.10 | 316,108.06", "421,133.85 | 398,970.42 | 362,050.10"),
)


@pytest.fixture
def next_draft(check_markdown):
    def run(earlier, *changes):
        return check_markdown(edited(earlier, *changes), baseline=check_markdown(earlier))

    return run


def spoilt(result):
    return {place.text for finding in result.conflicts for place in (finding.subject, *finding.also)}


def remembered(result):
    """What the earlier draft's ties fault, as (printed, expected)."""
    checks = (check for finding in result.conflicts for check in (finding.check, *finding.others))
    failing = (check for check in checks if check.verdict == "conflicts" and check.message.key.startswith("drafts."))
    return {(check.subject.text, check.expected) for check in failing}


def test_an_unchanged_filing_gets_the_same_verdicts(next_draft, check_markdown):
    assert next_draft(RELEASE).checks == check_markdown(RELEASE).checks


def test_a_sentence_that_was_left_behind_conflicts(next_draft):
    result = next_draft(RELEASE, ("| 743 |", "| 802 |"), ("1,236", "1,177"))
    assert [(found.subject.text, found.expected, found.message) for found in result.conflicts] == [
        ("$743 million", "$802 million", "the table changed from 743 to 802; this sentence did not")
    ]


def test_figures_that_changed_together_agree(next_draft):
    result = next_draft(RELEASE, *NEW_SALES, *NEW_PROSE)
    assert not result.conflicts + result.doubts


def test_a_change_that_turned_round_with_its_word_agrees(next_draft):
    tables = (("| $4,590 | $4,210", "| $4,010 | $4,210"),) * 2 + (("1,716", "1,136"), ("1,236", "656"))
    prose = ("$4,590 million", "$4,010 million"), ("an increase of $380", "a decrease of $200"), ("9.0%", "4.8%")
    assert not next_draft(RELEASE, *tables, *prose).conflicts


def test_a_table_that_was_left_behind_conflicts(next_draft):
    result = next_draft(RELEASE, ("| Total net sales | $4,590", "| Total net sales | $4,816"), ("1,716", "1,942"))
    assert any({"$4,816", "$4,590"} <= {p.text for p in (c.subject, *c.evidence, *c.also)} for c in result.conflicts)


def test_a_broken_tie_lasts_until_it_holds_again(next_draft, check_markdown):
    changes = ("| 743 |", "| 802 |"), ("1,236", "1,177")
    second = next_draft(RELEASE, *changes)
    third = check_markdown(edited(RELEASE, *changes), baseline=second)
    assert [found.message for found in third.conflicts] == [found.message for found in second.conflicts] != []
    assert not check_markdown(edited(RELEASE, *changes, ("$743 m", "$802 m")), baseline=third).conflicts


def test_a_tie_that_may_have_been_chance_raises_nothing(check_markdown):
    earlier = edited(RELEASE, ("$743 million", "$7 million"), ("| 743 |", "| 7 |"), ("1,236", "1,972"))
    memory = stored.load(check_markdown(earlier).memory)
    unsure = type(memory)(memory.outline, tuple(tie._replace(sureness=0.05) for tie in memory.ties))
    result = check_markdown(edited(earlier, ("| 7 |", "| 9 |"), ("1,972", "1,970")), baseline=unsure)
    assert not [found for found in result.checks if found.check.message.key == "drafts.copy-changed"]


def test_a_tick_that_rested_mostly_on_its_digits_still_gives_a_conflict(check_markdown):
    memory = stored.load(check_markdown(RELEASE).memory)
    unsure = type(memory)(memory.outline, tuple(tie._replace(sureness=0.0) for tie in memory.ties))
    result = check_markdown(edited(RELEASE, ("| 743 |", "| 802 |"), ("1,236", "1,177")), baseline=unsure)
    assert [found.check.message.key for found in result.conflicts] == ["drafts.copy-changed"]


def test_an_untied_figure_left_under_a_new_date_is_a_doubt(next_draft):
    redated = ("截至2023年末", "截至2024年末")

    def doubts(*changes):
        result = next_draft(PROSPECTUS, *ROLLED, *changes)
        return [found.subject.text for found in result.checks if found.check.message.key == "drafts.redated"]

    assert doubts(redated) == ["27,300.00万元"]
    assert doubts() == doubts(redated, ("27,300.00", "31,850.00")) == []


def test_long_figures_that_were_equal_are_tied_although_no_rule_saw_it(next_draft):
    earlier = PROSPECTUS + "\n公司另有一笔款项，计312,558.07万元。\n"
    assert "312,558.07万元" in spoilt(next_draft(earlier, ("| 312,558.07", "| 322,558.07"), ("398,970", "408,970")))


def test_a_new_period_is_no_changed_amount(next_draft):
    assert not next_draft(PROSPECTUS, *ROLLED).conflicts


def test_a_figure_left_under_a_new_date_conflicts(next_draft):
    dates = ("2021年末、2022年末和2023年末", "2022年末、2023年末和2024年末")
    assert "86,412.35万元" in spoilt(next_draft(PROSPECTUS, *ROLLED, dates))


def test_a_json_report_carries_the_ties(check_markdown, tmp_path):
    path = tmp_path / "earlier.json"
    path.write_bytes(json_report.render(Report(check_markdown(RELEASE), "en", tmp_path)))
    result = check_markdown(edited(RELEASE, *NEW_SALES, NEW_PROSE[0]), baseline=baseline.read(path).ties)
    assert remembered(result) == {("$380 million", "$606 million"), ("9.0%", "14.4%")}


@pytest.mark.parametrize(
    ("name", "later", "expected"),
    [
        (
            "release",
            edited(RELEASE, *NEW_SALES, NEW_PROSE[0], ("## Overview", "## Summary")),
            {("$380 million", "$606 million"), ("9.0%", "14.4%")},
        ),
        (
            "prospectus",
            edited(PROSPECTUS, ("| 86,412.35", "| 96,412.35"), ("398,970", "408,970")),
            {("86,412.35万元", "96,412.35万元"), ("11,509.17万元", "21,509.17万元"), ("15.37%", "28.72%")},
        ),
        ("prospectus", in_hundred_millions(PROSPECTUS), set()),
    ],
    ids=["English", "Chinese", "in another unit"],
)
def test_a_report_that_the_first_release_wrote_is_a_baseline(check_markdown, name, later, expected):
    earlier = baseline.read(Path(__file__).with_name(f"first-release-{name}.json"))
    assert remembered(check_markdown(later, baseline=earlier.ties)) == expected


def test_a_damaged_memory_is_refused_in_one_line(check_markdown, tmp_path):
    path = tmp_path / "earlier.json"
    report = json.loads(json_report.render(Report(check_markdown(RELEASE), "en", tmp_path)))
    report["memory"]["ties"][0][1] = ["?"]
    path.write_text(json.dumps(report))
    with pytest.raises(CrossfootError, match="not a whole JSON report"):
        baseline.read(path)


def test_a_figure_that_did_not_change_is_not_taken_for_a_slip_beside_one_that_did(next_draft, check_markdown):
    changes = (("| $4,590 | $4,210", "| $3,590 | $4,210"),) * 2 + (("1,236", "236"),)
    prose = ("$4,590 million in 2024, an increase of $380 million, or 9.0%, from", "$3,590 million in 2024, against")
    assert [found.subject.text for found in check_markdown(edited(RELEASE, *changes, prose)).conflicts] == ["$2,874"]
    assert [found.subject.text for found in next_draft(RELEASE, *changes, prose).conflicts] == ["$3,590"]


def test_a_figure_that_was_mistyped_in_the_new_draft_is_still_the_culprit(next_draft):
    (found,) = next_draft(RELEASE, ("2,874", "2,784")).conflicts
    assert (found.subject.text, found.expected) == ("$2,784", "$2,874")


def test_a_total_that_was_left_behind_is_no_typo(next_draft):
    (found,) = next_draft(RELEASE, ("1,716", "1,916"), ("2,874", "2,974")).conflicts
    assert (found.subject.text, found.expected, found.check.slip) == ("$4,590", "$4,890", None)


AUDITED = edited(RELEASE[RELEASE.index("## Statements") :], *NEW_SALES)


def test_a_figure_follows_its_cell_although_that_differed_from_the_auditors(check_markdown):
    draft = edited(
        RELEASE,
        (
            "were $4,590 million in 2024, an increase of $380 million, or 9.0%, from $4,210 million in 2023",
            "increased $380 million in 2024",
        ),
    )
    earlier = check_markdown(draft, f"# Larkspur Tools\n\n{AUDITED}")
    assert not any(found.subject.text == "$380 million" for found in earlier.agreements)
    later = check_markdown(edited(draft, *NEW_SALES), baseline=earlier)
    assert any("now gives $606 million; this sentence did not" in found.message for found in later.conflicts)


def test_a_cell_in_a_new_unit_is_not_quoted_beside_its_old_digits(check_markdown):
    later = in_hundred_millions(edited(PROSPECTUS, ("| 86,412.35", "| 96,412.35"), ("398,970", "408,970")))
    conflicts = check_markdown(later, baseline=check_markdown(PROSPECTUS)).conflicts
    assert "表格已修改，现应为96,400.00万元；本句未随之修改，仍为86,412.35万元" in [
        found.message for found in conflicts
    ]
