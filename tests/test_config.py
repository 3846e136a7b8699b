import pytest

from crossfoot import CrossfootError
from crossfoot.config import read_config
from crossfoot.language.wording import catalogue
from crossfoot.rules.registry import RULES

MISPRINT = "2023年，公司毛利率为22.78%%。"


def test_settings_beside_the_filing_turn_a_rule_off(flagged, tmp_path):
    assert flagged(MISPRINT)
    (tmp_path / "crossfoot.toml").write_text('rules_off = ["malformed-figure"]')
    assert not flagged(MISPRINT)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_settings_as_notepad_saves_them(tmp_path, encoding):
    path = tmp_path / "firm.toml"
    path.write_bytes('# 本所的同义词\r\n[synonyms]\r\n"营业收入" = ["销售总额", "经营收入"]\r\n'.encode(encoding))
    assert read_config(path, RULES, required=True).synonyms == {"营业收入": ["销售总额", "经营收入"]}


def test_a_synonym_links_a_sentence_to_its_row(flagged, tmp_path):
    filing = """
        (In thousands)

        | | 2023 | 2022 |
        |---|---|---|
        | Freight | 8,412 | 7,935 |
        | Rent | 1,954 | 1,702 |

        Haulage was $8,142 thousand in 2023.
    """
    (tmp_path / "firm.toml").write_text('[synonyms]\nFreight = ["haulage"]')
    assert flagged(filing, config=tmp_path / "firm.toml") == [("$8,142 thousand", "$8,412 thousand")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("synonym = 1", "unknown key 'synonym'; the valid ones are rules_off, synonyms, ratios"),
        ('rules_off = ["totals"]', "unknown rule 'totals'; the valid ones are claim-table, "),
        ("rules_off = [1]", "rules_off must be a list of names"),
        ('[synonyms]\nrules_off = ["footing"]', "move it to the top"),
        ('[ratios]\ncover = "(profit / interest"', "definition of cover: a bracket is not closed"),
        ("[synonyms]\n收入 = [“营收”]", "straight quotes"),
    ],
)
def test_a_mistake_in_the_settings_is_named(check_markdown, tmp_path, text, words):
    (tmp_path / "crossfoot.toml").write_text(text, encoding="utf-8")
    with pytest.raises(CrossfootError, match=words):
        check_markdown(MISPRINT)


def test_settings_that_were_asked_for_must_exist(check_markdown, tmp_path):
    with pytest.raises(CrossfootError, match="cannot read the settings"):
        check_markdown(MISPRINT, config=tmp_path / "none.toml")


def test_every_rule_has_a_name_for_reports():
    assert [rule for rule in RULES if f"rule-names.{rule}" not in catalogue()] == []
