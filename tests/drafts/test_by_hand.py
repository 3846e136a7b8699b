from datetime import UTC, datetime

import pytest
from drafts.filings import RELEASE, edited, place_of

from crossfoot.drafts.by_hand import check_of, with_marks
from crossfoot.drafts.memory import Mark
from crossfoot.errors import CrossfootError
from crossfoot.refresh.plan import plan_refresh

FILING = RELEASE + "\n## Outlook\n\nWhat we made and what we studied came to $3.4 billion, and the Old World was 37%.\n"


def mark(result, subject, operator, *others):
    first, *rest = (place_of(result, text).position for text in (subject, *others))
    return Mark(first, operator, tuple(rest), "Reviewer A", datetime(2025, 3, 1, tzinfo=UTC))


def verdict(result, text):
    return next((found.verdict, found.expected) for found in result.checks if found.subject.text == text)


def test_a_sum_and_a_ratio_are_recomputed_in_the_reviewers_name(check_markdown):
    result = check_markdown(FILING)
    marks = [mark(result, "$3.4 billion", "+", "2,611", "743"), mark(result, "37%", "/", "$2,874", "$4,590")]
    tied = with_marks(result, marks)
    assert (verdict(tied, "$3.4 billion"), verdict(tied, "37%")) == (("agrees", None), ("conflicts", "63%"))
    assert "Reviewer A" in tied.conflicts[0].message
    assert {found.id for found in tied.checks} == {found.id for found in result.checks}


def test_a_tie_by_hand_is_remembered_from_draft_to_draft(check_markdown):
    first = check_markdown(FILING)
    first = with_marks(first, [mark(first, "$3.4 billion", "+", "2,611", "743")])
    second = check_markdown(edited(FILING, ("## Outlook", "## Other matters")), baseline=first)
    third = check_markdown(edited(FILING, ("2,611", "2,911"), ("1,236", "936")), baseline=second)
    assert verdict(second, "$3.4 billion") == ("agrees", None)
    assert verdict(third, "$3.4 billion") == ("conflicts", "$3.7 billion")


def test_not_the_same_fact_lasts(check_markdown):
    text = edited(RELEASE, ("$743 million", "$734 million"))
    first = check_markdown(text)
    assert verdict(first, "$734 million")[0] == "conflicts"
    first = with_marks(first, [mark(first, "$734 million", "≠", "743")])
    second = check_markdown(edited(text, ("## Overview", "## Summary")), baseline=first)
    assert verdict(first, "$734 million") == verdict(second, "$734 million") == ("unchecked", None)


@pytest.mark.parametrize("tie", [("=", "2,611", "743"), ("/", "743"), ("=", "37%")])
def test_a_tie_that_makes_no_sense_is_refused(check_markdown, tie):
    result = check_markdown(FILING)
    with pytest.raises(CrossfootError):
        check_of(mark(result, "37%", *tie), {figure.place.position: figure for figure in result.figures})


@pytest.mark.parametrize(("tie", "edits"), [(("≠", "743"), []), (("=", "668"), ["$702 million"])])
def test_refresh_takes_a_reviewers_word_over_its_own_check(check_markdown, tmp_path, tie, edits):
    first = check_markdown(RELEASE)
    first = with_marks(first, [mark(first, "$743 million", *tie)])
    later = edited(RELEASE, ("| 743 | 668", "| 802 | 702"), ("1,236 | 1,075", "1,177 | 1,041"))
    (path := tmp_path / "draft.md").write_text(later, encoding="utf-8")
    planned = plan_refresh(path, first, workers=1)
    assert ([edit.becomes for edit in planned.edits], planned.notes) == (edits, ())
