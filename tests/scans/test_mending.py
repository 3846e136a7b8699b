from array import array

import pytest

pytest.importorskip("cv2", reason="reading scans needs the `ocr` extra")

from hypothesis import given, settings
from hypothesis import strategies as st

from crossfoot.readers.pdf.page import Frame, Span
from crossfoot.readers.pdf.scans.networks import Letter
from crossfoot.readers.pdf.scans.separators import with_separators_mended
from crossfoot.readers.pdf.scans.signs import with_signs_mended
from crossfoot.readers.pdf.scans.spelling import respelt

FRAME = Frame(1, 0, 0, 0, 595, 842)


def mended(*rows):
    """Rows of texts, set flush right in columns."""
    spans = []
    for row, texts in enumerate(rows):
        for column, text in enumerate(texts):
            lefts = array("f", [200 * (column + 1) - 5 * (len(text) - at) for at in range(len(text))])
            rights = array("f", [left + 5 for left in lefts])
            spans.append(Span(text, lefts[0], rights[-1], 20 * row, 10, False, False, lefts, rights, FRAME))
    spans = with_separators_mended(with_signs_mended(spans))
    assert all(len(span.text) == len(span.lefts) for span in spans)
    return [span.text for span in spans]


@pytest.mark.parametrize(
    ("read", "printed"),
    [
        ("1,730,957,18", "1,730,957.18"),
        ("4.816.273", "4,816,273"),
        ("12.808,001 ,79", "12,808,001.79"),
        ("(3，105.20)", "(3,105.20)"),
        ("475,38", "475.38"),
        ("增长12,50%，达到3.204.50万元", "增长12.50%，达到3,204.50万元"),
        ("一1,204.50", "-1,204.50"),
        ("S5,058", "$5,058"),
        ("12.56 |", "12.56"),
    ],
)
def test_what_can_only_be_a_misreading_is_mended(read, printed):
    assert mended([read]) == [printed]


@pytest.mark.parametrize(
    "text",
    ["2025.12.31", "1.234", "1,234.567", "notes 12,14 and 15", "1,234 56", "Form S1", "一、营业收入", "12,34,567"],
)
def test_what_may_be_printed_so_is_left(text):
    assert mended([text]) == [text]


def test_a_lost_point_comes_back_among_amounts_with_cents():
    assert mended(["1,204.50", "3,118.00"], ["7,420.25", "12,439 42"])[-1] == "12,439.42"


def test_a_point_among_whole_thousands_is_a_comma_but_a_rate_keeps_its_own():
    assert mended(["4,816", "4.273"], ["1,105", "2,894"])[1] == "4,273"
    assert mended(["4,816", "4.275"], ["1,105", "2.125"])[1] == "4.275"


def test_a_page_with_decimal_commas_keeps_them():
    assert mended(["4.816,20", "75,50"], ["1.105,00", "2.894,10"]) == ["4.816,20", "75,50", "1.105,00", "2.894,10"]


def test_a_lone_s_before_a_figure_is_a_dollar():
    assert mended(["S", "32,765"], ["S", "Southern"]) == ["$", "32,765", "S", "Southern"]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.from_regex(r"[0-9,.;(-][0-9,. ;，)%]{0,14}[0-9]", fullmatch=True).filter(lambda text: "  " not in text))
def test_no_digit_is_ever_changed(text):
    *_, result = mended(["1,204.50", "3,118.00"], ["7,420.25", text])
    assert list(filter(str.isdigit, result)) == list(filter(str.isdigit, text))


def spelt(text, unsure=None):
    """`unsure` gives a character's chance and the next guesses."""
    letters = [Letter(character, 0, *(unsure or {}).get(character, (1.0, ""))) for character in text]
    return "".join(letter.character for letter in respelt(letters))


def test_an_unsure_character_is_settled_by_a_known_name():
    assert spelt("了次", {"了": (0.8, "行丁")}) == "行次"
    assert spelt("上期金制", {"制": (0.5, "利别")}) == "上期金额"
    assert spelt("台井") == "合并"
    assert spelt("其中；营业收入") == "其中：营业收入"


def test_a_sure_or_known_or_ambiguous_word_is_left():
    assert spelt("上期金制") == "上期金制"
    assert spelt("期初余额", {"初": (0.5, "末")}) == "期初余额"
    assert spelt("期和余额", {"和": (0.4, "")}) == "期和余额"
