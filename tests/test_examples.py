"""The examples give exactly the mistakes that `examples/README.md` lists."""

from functools import cache
from pathlib import Path

import pytest

from crossfoot import check

EXAMPLES = Path(__file__).parents[1] / "examples"
PROSPECTUS = {"94,378.16万元": 4, "16,637.53万元": 4, "38.64%": 4, "14.93万元": 4, "9,131.28": 5}
PLANTED = {
    "bond-prospectus.pdf": PROSPECTUS,
    "bond-prospectus.docx": dict.fromkeys(PROSPECTUS),
    "earnings-release.html": dict.fromkeys(["14.1%", "4.2%", "$187.5 billion", "27,159"]),
}


@cache
def checked(name):
    return check(EXAMPLES / name)


@pytest.mark.parametrize("name", PLANTED)
def test_an_example_gives_its_planted_conflicts_on_their_pages_and_no_doubts(name):
    result = checked(name)
    found = sorted((conflict.subject.text, conflict.subject.page) for conflict in result.conflicts)
    assert found == sorted(PLANTED[name].items())
    assert [doubt.subject.text for doubt in result.doubts] == []


def test_pdf_and_word_give_every_figure_the_same_verdict():
    pdf, word = (
        [(finding.subject.text, finding.verdict, finding.expected) for finding in checked(name).checks]
        for name in ("bond-prospectus.pdf", "bond-prospectus.docx")
    )
    assert pdf == word


def test_the_deck_gives_its_planted_conflicts_on_their_slides():
    result = check(EXAMPLES / "results-deck.pptx", companions=[EXAMPLES / "earnings-release.html"])
    found = {conflict.subject.text: conflict.subject.page for conflict in result.conflicts}
    assert (found, len(result.doubts)) == ({"$96.9M": 2, "279.5": 3, "$162.5 million": 5}, 0)
