from dataclasses import replace

import pytest
from reports.handmade import UNREACHED, decision, document, report, result, table

from crossfoot.review.decisions import Outcome, corrections
from crossfoot.review.tables import identities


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
