import random

import pytest
from drafts.filings import RELEASE, edited, place_of

from crossfoot.drafts import stored
from crossfoot.drafts.locating import Locator
from crossfoot.drafts.pairing import Pairing


@pytest.fixture
def found(check_markdown):
    """What a figure of the first text has become in the second: its text and its sentence or row."""

    def run(earlier, later, text, words=""):
        old, new = check_markdown(earlier), check_markdown(later)
        place = place_of(old, text, words)
        now = Locator.between(old, new).follow([place], (figure.place for figure in new.figures)).get(place)
        return now and (now.text, now.context)

    return run


def test_a_cell_is_found_under_a_new_heading_in_a_moved_table_with_new_digits(found):
    start, statements, segments = RELEASE.replace("## St", "\0## St").replace("## Seg", "\0## Seg").split("\0")
    later = start + edited(segments, ("Net sales by", "### Regions\n\nNet sales by"), ("1,716", "1,942")) + statements
    assert found(RELEASE, later, "1,716") == ("1,942", "Europe 1,942 1,577")


def test_a_cell_follows_its_period_when_the_columns_roll(found):
    later = RELEASE.replace("| 2024 | 2023 |", "| 2025 | 2024 |").replace("1,716 | 1,577", "1,942 | 1,716")
    assert found(RELEASE, later, "1,716") == ("1,716", "Europe 1,942 1,716")
    assert found(RELEASE, later, "1,577") is None


def test_a_row_that_is_named_anew_is_known_by_its_figures(found):
    later = edited(RELEASE, ("| Europe | 1,716", "| Asia | 40 | 30 |\n| EMEA | 1,676"))
    assert found(RELEASE, later, "1,716") == ("1,676", "EMEA 1,676 1,577")


def test_a_cell_is_found_where_a_table_was_cut_in_two_or_two_were_joined(found):
    header = "\nContinued (in millions)\n\n| Year ended December 31 | 2024 | 2023 |\n|---|---|---|\n"
    cut = edited(RELEASE, ("| Operating income |", f"{header}| Operating income |"))
    assert found(RELEASE, edited(cut, ("1,236", "1,300")), "1,236")[0] == "1,300"
    assert found(cut, edited(RELEASE, ("1,236", "1,300")), "1,236")[0] == "1,300"


def test_a_row_that_is_gone_is_not_taken_for_another(found):
    assert found(RELEASE, edited(RELEASE, ("| Europe | 1,716 | 1,577", "| Asia | 1,100 | 900")), "1,716") is None


def test_a_figure_is_found_in_a_reworded_sentence(found):
    later = edited(
        RELEASE, ("expenses were $743 million in 2024", "expenses were $751 million in fiscal 2024, a record")
    )
    assert found(RELEASE, later, "$743 million")[0] == "$751 million"


def test_a_sentence_that_is_gone_is_not_taken_for_another(found):
    later = edited(RELEASE, ("Research and development expenses were $743", "Dividends paid to our owners were $120"))
    assert found(RELEASE, later, "$743 million") is None


def test_a_memory_is_the_same_after_it_is_stored(check_markdown):
    memory = check_markdown(RELEASE).memory
    assert memory["ties"] and stored.dump(stored.load(memory)) == memory


@pytest.mark.parametrize("seed", range(20))
def test_repeated_items_are_paired_by_their_neighbours_or_not_at_all(seed):
    chosen = random.Random(seed)
    earlier = [(at, "twin" if at % 4 == 0 else f"item {at}") for at in range(40)]
    later = [item for item in earlier if item[1] != "twin" or chosen.random() < 0.7]
    pairing = Pairing(earlier, later)
    pairing.by_key(lambda item: item[1])
    assert pairing.pairs == {item: item for item in later}
