"""The wording that every report shares."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from reports.handmade import document, place, report, result

import crossfoot
from crossfoot.records.document import Place
from crossfoot.reports.narrator import excerpt, shortened
from crossfoot.review.decisions import UNDECIDED


def in_sentence(sentence, figure):
    return Place(0, 9, None, sentence.index(figure), figure, sentence, sentence.index(figure), page=7)


@pytest.mark.parametrize("language", ["zh", "en"])
def test_every_rule_has_a_name(language):
    sources = (path.read_text(encoding="utf-8") for path in Path(crossfoot.__file__).parent.rglob("*.py"))
    rules = {rule for source in sources for rule in re.findall(r'^RULE = "(.+)"', source, re.MULTILINE)}
    assert {"footing", "unreached-table"} <= rules
    assert [rule for rule in rules if report(language=language).narrator.rule(rule) == rule] == []


def test_an_excerpt_splits_no_number_and_no_word():
    assert excerpt(in_sentence("占总资产的6.28%，净资产的10.20%，收入的40.72%。", "10.20%"), 8) == (
        "…，净资产的", "10.20%", "，收入的…",
    )  # fmt: skip
    assert excerpt(in_sentence("Northgate sold 4,417 tonnes yesterday", "4,417"), 12) == ("…sold ", "4,417", " tonnes…")
    assert shortened("Southmere", 6) == "South…"


def test_evidence_in_another_sentence_is_quoted_once():
    other = "Northgate held cash of 600.00 and bonds of 75.00."
    cited = in_sentence(other, "600.00"), in_sentence(other, "75.00"), place(document(), "9.50")
    check = replace(result().checks[1].check, expression=None, cited=cited)
    first, *rest = report().narrator.evidence(check)
    assert first.endswith("“Northgate held cash of [600.00] and bonds of 75.00.”")
    assert not any("“" in line for line in rest)


def test_a_note_on_another_figure_says_whose_expected_value_it_gives():
    share, narrator = result().checks[0], report().narrator
    assert narrator.note(share, UNDECIDED, share.subject)[0].startswith("Conflict")
    assert narrator.note(share, UNDECIDED, place(document(), "9.50"))[0].startswith("This goes with 20.00%")
