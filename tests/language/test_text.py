from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crossfoot.language.figures import find_figures
from crossfoot.language.sentences import split_clauses, split_sentences
from crossfoot.language.text import fold, language_of

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)


def sentences(text):
    return [text[start:end] for start, end in split_sentences(text)]


def test_folding_gives_one_spelling():
    assert fold("（資產１２，３）− ABC\u00a0帐") == "(资产12,3)- abc 账"


def test_footnote_marks_do_not_become_digits():
    assert fold("12²①") == "12²①"


@seeded
@given(st.text())
def test_folding_keeps_every_offset(text):
    assert len(fold(text)) == len(text)


def test_language_is_that_of_most_of_the_words():
    assert (language_of("公司EBITDA上升"), language_of("The unit is called 万 in Chinese")) == ("zh", "en")


@pytest.mark.parametrize(
    "parts",
    [
        ["存货为1.5亿元。", "他说：“已售出。”", "其余未售"],
        ["U.S. Retail sales rose 1.5%.", " Acme Inc. Holdings fell."],
        ["We sell in the U.S.", " The rest is exported."],
    ],
)
def test_sentences(parts):
    assert sentences("".join(parts)) == [part.strip() for part in parts]


def test_a_comma_inside_a_figure_or_a_date_ends_no_clause():
    text = "at june 30, 2023, debt was $1,200; 存货1,300元,占5%"
    clauses = [text[start:end].strip() for start, end in split_clauses(text)]
    assert clauses == ["at june 30, 2023", "debt was $1,200", "存货1,300元", "占5%"]


@seeded
@given(st.text("A a.。！”)1,\n存", max_size=30))
def test_sentences_lose_nothing_but_space(text):
    assert all(left[1] <= right[0] for left, right in pairwise(split_sentences(text)))
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


@pytest.mark.parametrize("words", ["5%，", "sales of $1,200.50 million and ", "存货1,200.00万元", "1,200.50 ", "资"])
def test_a_stretch_with_no_end_is_cut_between_its_figures(words):
    text = words * (10_000 // len(words))
    pieces = [text[start:end] for start, end in split_sentences(text)]
    assert max(map(len, pieces)) <= 3000 and max(len(find_figures(piece)) for piece in pieces) <= 200
    assert "".join(pieces).replace(" ", "") == text.replace(" ", "")
    assert {f.number for piece in pieces for f in find_figures(piece)} == {f.number for f in find_figures(text)}
