import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crossfoot.language.periods import Calendar, Period
from crossfoot.language.text import fold
from crossfoot.language.times import find_times, read_time, without_times

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)
INTERIM = Calendar(current=Period.ending(2024, 3, 3))
JUNE_YEAR = Calendar(current=Period.ending(2024, 6, 12), year_end=6)
PIECES = [
    *"019十三二〇年月日末初-至、/. ",
    "2023",
    "2019",
    "最近",
    "及一期",
    "季度",
    "q4",
    "may ",
    "months ended ",
    "first ",
]
noise = st.lists(st.sampled_from(PIECES), max_size=10).map("".join)


def read(text, calendar=INTERIM):
    return [str(period) for period in read_time(text, calendar)]


@pytest.mark.parametrize(
    ("text", "periods"),
    [
        ("2023年度", ["2023"]),
        ("2023年末", ["2023-12"]),
        ("2024年1-3月", ["2024-01..2024-03"]),
        ("二〇二二年十二月三十一日", ["2022-12"]),
        ("2023年初", ["2022-12"]),
        ("2023年1月1日", ["2022-12"]),
        ("2023年上半年", ["2023-01..2023-06"]),
        ("2021-2023年", ["2021", "2022", "2023"]),
        ("最近三年及一期", ["2021", "2022", "2023", "2024-01..2024-03"]),
        ("近两年末", ["2022-12", "2023-12"]),
        ("上年同期", ["2023-01..2023-03"]),
        ("民國111年度", ["2022"]),
        ("Three Months Ended July 1, 2023", ["2023-04..2023-06"]),
        ("31 December 2022", ["2022-12"]),
        ("Q3 2023", ["2023-07..2023-09"]),
        ("31.12.2021", ["2021-12"]),
        ("30.06.22", ["2022-06"]),
        ("1.1.21", ["2020-12"]),
        ("12/31/16", ["2016-12"]),
        ("Sep-22", ["2022-09"]),
        ("113.12.31", ["2024-12"]),
        ("22.12.31", ["2022-12"]),
        ("2023年13月", []),
        ("存货", []),
    ],
)
def test_periods(text, periods):
    assert read(text) == periods


SHORTHAND = {
    "2025-10..2025-12": [
        "Q4-25",
        "Q4'25",
        "Q4 ’25",
        "4Q25",
        "4Q2025",
        "Q4FY25",
        "Q4 FY25",
        "2025Q4",
        "25Q4",
        "FY25 Q4",
    ],
    "2025-01..2025-06": ["1H25", "H1'25", "H1-2025", "1H 2025", "2025H1", "1HFY25", "6M25", "HY25", "2025年H1"],
    "2025-07..2025-12": ["2H25", "H2/25"],
    "2025-01..2025-09": ["9M25", "9M 2025", "9M FY25", "YTD Q3-25"],
    "2024-10..2025-09": ["LTM 3Q25"],
    "2025": ["CY25", "CY 2025", "FY'25", "FY2024-25", "FY24/25"],
}


@pytest.mark.parametrize(("text", "period"), [(text, period) for period in SHORTHAND for text in SHORTHAND[period]])
def test_shorthand_is_a_period_in_a_header_and_in_a_sentence(text, period):
    sentence = f"Sales were 12 in {text}, up 5%."
    assert [sentence[start:end] for start, end in find_times(sentence)] == [text]
    assert read(text) == [period]
    assert not without_times(fold(text)).strip()


@pytest.mark.parametrize(("text", "period"), [("Q4 25", "2025-10..2025-12"), ("2024/25", "2025")])
def test_shorthand_that_only_a_header_can_mean(text, period):
    assert read(text) == [period]
    assert not without_times(fold(text)).strip()


@pytest.mark.parametrize("text", ["$9m 25 stores", "3M 20 plants", "model XQ425", "9m2 of floor"])
def test_what_looks_like_shorthand_is_no_time(text):
    assert not find_times(text)


def test_a_calendar_year_ends_in_december():
    assert read("CY24", JUNE_YEAR) == ["2024"]
    assert read("1Q24", JUNE_YEAR) == ["2023-07..2023-09"]


def test_a_fiscal_year_ends_where_the_calendar_says():
    assert read("fiscal 2024", JUNE_YEAR) == ["2023-07..2024-06"]
    assert read("first quarter of fiscal 2024", JUNE_YEAR) == ["2023-07..2023-09"]


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("截至2022年末和2023年6月末，余额为2023万元", ["2022年末", "2023年6月末"]),
        ("报告期各期末，存货上升", ["报告期各期末"]),
        ("2021上半年及2020末的余额", ["2021上半年", "2020末"]),
        ("Sales may rise from $2023 in the year ended June 30, 2023.", ["year ended June 30, 2023"]),
    ],
)
def test_times_in_a_sentence(text, times):
    assert [text[start:end] for start, end in find_times(text)] == times


@seeded
@given(
    st.integers(1990, 2040),
    st.integers(1, 12),
    st.integers(8, 28),
    st.sampled_from(["{}年{}月{}日", "{}-{}-{}", "{}/{}/{}"]),
)
def test_any_date_is_read_as_its_month(year, month, day, template):
    assert read_time(template.format(year, month, day), INTERIM) == (Period.ending(year, month),)


@seeded
@given(noise, st.sampled_from([INTERIM, JUNE_YEAR, Calendar()]))
def test_any_words_give_a_short_series_of_real_lengths(text, calendar):
    for words in (text, *(text[start:end] for start, end in find_times(text))):
        periods = read_time(words, calendar)
        assert len(periods) <= 13
        assert all(0 <= period.months <= 12 for period in periods)
