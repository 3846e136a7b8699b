from dataclasses import replace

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
