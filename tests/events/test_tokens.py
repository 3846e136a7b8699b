import random

import pytest

from crossfoot.events import filters
from crossfoot.events.settings import Settings, Step
from crossfoot.events.subject import EventSubject
from crossfoot.events.tags import LONGEST
from crossfoot.events.tokens import WINDOW, Token, Tokenizer, windows

VOCABULARY = ["[UNK]", "[CLS]", "[SEP]", "，", "）", "云", "岚", "亏", "损", "st", "fo", "##ods"]


def pieces(text, *without):
    return [token.piece for token in Tokenizer(VOCABULARY, Settings(without=without)).tokens(text)]


def test_stock_codes_are_removed_and_letters_lowered():
    assert pieces("ＳＴ雲岚（600999）亏") == ["st", "云", "岚", "亏"]


def test_each_step_can_be_left_out():
    assert pieces("云(600999)", Step.CODES) == ["云", "）"]
    assert pieces("ST", Step.LOWERCASE) == ["[UNK]", "[UNK]"]


def test_the_question_follows_the_passage():
    tokenizer = Tokenizer(VOCABULARY, Settings())
    assert tokenizer.inputs(tokenizer.tokens("云岚"), "亏损") == ([1, 5, 6, 2, 7, 8, 2], [0, 0, 0, 0, 1, 1, 1])


def test_tokens_cover_the_text_in_order():
    draw, tokenizer = random.Random(0), Tokenizer(VOCABULARY, Settings(without=(Step.CODES,)))
    for _ in range(300):
        text = "".join(draw.choices(["云", "𠮷", "Foods", " ", "\n", "İ", "㈱", "(600999)", "12", "\ud800"], k=8))
        assert "".join(text[token.start : token.end] for token in tokenizer.tokens(text)) == text.strip()


@pytest.mark.parametrize("count", [1, 59, 60, 200, 201, 340, 341, 1234])
def test_any_name_stands_whole_in_some_window_away_from_a_cut(count):
    runs = windows([Token("云", at, at + 1) for at in range(count)])
    assert max(map(len, runs)) <= WINDOW
    for first in range(count):
        before, after = max(first - 1, 0), min(first + LONGEST, count - 1)
        assert any(run[0].start <= before and after <= run[-1].start for run in runs)


def name(text, start, score):
    return EventSubject(text, start, start + len(text), "财务造假", score)


def test_a_name_far_less_likely_than_the_best_is_dropped():
    names = [name("云岚科技", 0, 0.9), name("松屿药业", 5, 0.8), name("栖棠", 12, 0.1)]
    assert filters.confident(names) == names[:2]


def test_a_part_of_a_likelier_name_is_dropped():
    whole, part, other = name("云岚科技", 0, 0.9), name("云岚", 20, 0.7), name("松屿药业", 5, 0.6)
    assert filters.without_overlaps([part, other, whole]) == [whole, other]


def test_a_short_name_stays_beside_the_legal_name_but_not_inside_it():
    legal, inside, apart = name("云岚科技有限公司", 0, 0.9), name("云岚", 0, 0.8), name("云岚科技", 20, 0.7)
    assert filters.without_overlaps([legal, inside, apart]) == [legal, apart]
