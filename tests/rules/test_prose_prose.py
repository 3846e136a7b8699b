import pytest

from crossfoot.decision import thresholds

YEARS = "2021-2023年，发行人营业收入分别为8,214.37万元、9,306.52万元和9,871.48万元。\n\n"
QUARTER = "截至2024年3月末，发行人资产总额为52,417.63万元。2024年1-3月，发行人净利润为312.45万元。\n\n"
RECENT = "近三年及一期，发行人营业收入分别为8,214.37万元、9,306.52万元、9,871.48万元和{}万元。\n\n"


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        (YEARS + "2023年，发行人营业收入为9,817.48万元。", {"9,871.48万元", "9,817.48万元"}),
        (QUARTER + RECENT.format("2,140.66") + RECENT.format("2,352.19"), {"2,140.66万元", "2,352.19万元"}),
    ],
)
def test_one_fact_with_two_values_is_one_conflict(check_markdown, text, figures):
    [conflict] = check_markdown(text).conflicts
    assert (conflict.rule, {conflict.subject.text, conflict.evidence[0].text}) == ("prose-prose", figures)


def test_a_series_that_has_moved_a_year_is_one_conflict(check_markdown):
    moved = "2021-2023年，发行人营业收入分别为9,306.52万元、9,871.48万元和10,545.73万元。"
    [conflict] = check_markdown(YEARS + moved).conflicts
    assert conflict.also


@pytest.mark.parametrize(
    "text",
    [
        "2023年，公司出资2,618.40万元设立甲厂。\n\n2023年，公司出资731.55万元设立乙厂。",
        QUARTER + RECENT.format("2,140.66") + "2024年1-9月，发行人净利润为905.12万元。\n\n" + RECENT.format("2,352.19"),
        "A 150 basis point increase would cost $6 million. A 150 basis point decrease would save $6 million.",
    ],
)
def test_like_sentences_about_different_things_are_no_conflict(flagged, text):
    assert flagged(text) == []


def test_a_sentence_that_was_copied_and_then_updated_conflicts_with_its_copy(check_markdown):
    sentence = (
        "2022年和2023年，公司向前五大供应商采购的金额分别为2,098.14万元和2,208.37万元，分别占采购总额的89.3%和{}。"
    )
    text = f"## 概要\n\n{sentence.format('80.4%')}\n\n## 风险因素\n\n{sentence.format('85.4%')}"
    [conflict] = check_markdown(text).conflicts
    assert {conflict.subject.text, conflict.evidence[0].text} == {"80.4%", "85.4%"}


def test_a_copy_of_a_sentence_does_not_tick_it(flagged):
    sentence = "Our order backlog was $1,284 million at December 31, 2024."
    assert flagged(f"## Summary\n\n{sentence}\n\n## Business\n\n{sentence}", verdict="agrees") == []


def test_words_that_are_filled_in_after_each_step_of_a_history_are_not_copies(check_markdown):
    amounts = ("440,217.6513", "444,217.6513", "453,217.6513", "457,217.6513")
    result = check_markdown("".join(f"本次增资后，公司注册资本{amount}万元。\n\n" for amount in amounts))
    assert {found.verdict for found in result.checks} == {"unchecked"}


def test_two_sentences_that_name_no_time_are_only_in_doubt(flagged):
    text = "".join(f"本次增资后，公司注册资本{amount}万元。\n\n" for amount in ("440,217.65", "444,217.65"))
    assert (len(flagged(text)), len(flagged(text, verdict="doubtful"))) == (0, 1)


def test_a_rate_that_is_down_may_be_said_to_have_improved(flagged):
    text = "Our injury rate was down 23% in 2023.\n\n## Safety\n\nOur injury rate improved 23% in 2023."
    assert flagged(text) == []


@pytest.mark.parametrize(("between", "is_contrast"), [("", True), ("## Debt\n\n", False)])
def test_like_items_side_by_side_are_less_surely_one_fact(material_of, monkeypatch, between, is_contrast):
    item = "In 2023, we redeemed ${} million of our senior secured notes at par.\n\n"
    text = item.format("512.4") + between + item.format("312.4")
    odds = material_of(text).judged.against_prose[0].odds
    monkeypatch.setattr(thresholds, "CONTRAST", 1)
    assert (odds < material_of(text).judged.against_prose[0].odds / 2) is is_contrast
