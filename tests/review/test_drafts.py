from dataclasses import replace

import pytest
from drafts.filings import RELEASE, edited
from reports.handmade import result

from crossfoot.records.checks import Verdict
from crossfoot.review.drafts import compare, remembered


def compared(now, edit=lambda share: share, **then):
    share, *rest = map(remembered, result(**then).checks)
    comparison = compare([edit(share), *rest], now)
    return {
        "new": [finding.id for finding in comparison.new],
        "standing": [finding.id for finding in comparison.standing if finding.id != "cash"],
        "mended": [entry.text for entry, _ in comparison.mended],
        "changed": [(entry.text, finding.subject.text) for entry, finding in comparison.changed],
    }


NOTHING = {"new": [], "standing": [], "mended": [], "changed": []}


@pytest.fixture
def ended(check_markdown):
    """The group in which a planted conflict ends, when its sentence is changed to this and some pages are unread."""

    def run(sentence, unread_pages=(), *changes):
        wrong = "Research and development expenses were $734 million in 2024."
        text = edited(RELEASE, (wrong.replace("734", "743"), wrong))
        earlier = check_markdown(text)
        now = check_markdown(edited(text, (wrong, sentence), *changes), baseline=earlier)
        now = replace(now, documents=(replace(now.documents[0], unread_pages=unread_pages),))
        comparison = compare(list(map(remembered, earlier.checks)), now)
        groups = {"mended": comparison.mended, "unconfirmed": comparison.unconfirmed}
        return [name for name, pairs in groups.items() for entry, _ in pairs if entry.text == "$734 million"]

    return run


def test_a_conflict_is_mended_when_it_agrees_or_its_sentence_is_gone(ended):
    assert ended("Research and development expenses were $743 million in fiscal 2024.") == ended("") == ["mended"]


def test_a_conflict_is_not_mended_by_a_page_that_was_not_read(ended):
    assert ended("", (3,)) == ["unconfirmed"]


def test_a_conflict_is_not_mended_by_becoming_unchecked(ended):
    gone = ("| Research and development | 743 | 668 |\n", ""), ("1,236 | 1,075", "1,979 | 1,743")
    assert ended("Our research and development expenses were $734 million in 2024.", (), *gone) == ["unconfirmed"]


def test_a_conflict_stands_though_its_page_has_moved():
    assert compared(result(), lambda share: replace(share, page=40)) == NOTHING | {"standing": ["share"]}


def test_a_corrected_figure_is_mended_and_changed():
    assert compared(result(share="25.00%")) == NOTHING | {"mended": ["20.00%"], "changed": [("20.00%", "25.00%")]}


def test_a_figure_that_is_wrong_in_a_new_way_is_new():
    assert compared(result(share="21.00%")) == NOTHING | {"new": ["share"], "changed": [("20.00%", "21.00%")]}


def test_a_doubt_that_became_a_conflict_is_new():
    assert compared(result(), lambda share: replace(share, verdict=Verdict.DOUBTFUL)) == NOTHING | {"new": ["share"]}


def test_a_figure_that_changed_and_still_agrees_is_listed():
    changes = compared(result(share="25.00%"), lambda share: replace(share, text="24.00%"), share="25.00%")
    assert changes == NOTHING | {"changed": [("24.00%", "25.00%")]}


def test_a_conflict_stands_in_a_reworded_sentence():
    assert compared(result(), lambda share: replace(share, id="as first worded")) == NOTHING | {"standing": ["share"]}


def test_a_conflict_stands_where_only_one_of_its_places_was_mended():
    def elsewhere(share):
        return replace(share, id="the first place", fingerprint="other", also=((share.text, share.context),))

    assert compared(result(), elsewhere) == NOTHING | {"standing": ["share"]}
