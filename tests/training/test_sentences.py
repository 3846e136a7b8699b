"""Invented, varied, mined and scored sentences. None of this needs torch."""

import json
import random
from textwrap import dedent

import pytest
from training.invented import labelled
from typer.testing import CliRunner

from crossfoot.cli import app
from crossfoot.formulas.formula import Reading
from crossfoot.formulas.notation import write
from crossfoot.language.figures import find_figures
from crossfoot.language.indicators import Lexicon
from crossfoot.readers import read
from crossfoot.training import augmentation, filings
from crossfoot.training.evaluation import Score
from crossfoot.training.examples import example_of, split
from crossfoot.training.filings import quoted_sentences
from crossfoot.training.mining import mine
from crossfoot.training.synthesis import synthesise

STOCK = {
    "en": {"amount": ["sales", "costs", "debt"], "ratio": ["margin", "yield"], "tail": [", due to weather"]},
    "zh": {"amount": ["收入", "成本", "存货"], "ratio": ["毛利率", "负债率"], "tail": ["，主要系天气所致"]},
}
FILING = """
    单位：万元

    | 项目 | 2023年末 | 2022年末 |
    |---|---|---|
    | 存货 | 213.00 | 160.00 |
    | 流动资产合计 | 800.00 | 700.00 |
    | 资产总计 | 1,000.00 | 900.00 |

    2023年末，存货为213.00万元，占资产总计的比例为21.30%。

    2022年末，存货为555.00万元。
"""


@pytest.fixture
def filing(tmp_path):
    (path := tmp_path / "report-acme-2023.md").write_text(dedent(FILING), encoding="utf-8")
    return path


@pytest.mark.parametrize("language", STOCK)
def test_invented_sentences_are_valid_labels(language):
    draw = random.Random(0)
    for example in (synthesise(language, STOCK[language], draw) for _ in range(400)):
        assert example_of(json.loads(example.line())) == example
        values = sorted(span for name, span in example.entities.items() if name[0] == "v")
        assert [(figure.start, figure.end) for figure in find_figures(example.text)] == values, example.text


def test_a_formula_follows_its_direction_word():
    example, lexicon, draw = labelled("[Sales|i1] rose [5%|v1].", "up(i1@now',i1@now)=v1"), Lexicon(), random.Random(0)
    varied = [augmentation.with_other_directions(example, lexicon, draw) for _ in range(40)]
    readings = {(other.text, write(other.formulas[0])) for other in varied}
    assert {("Sales fell 5%.", "down(i1@now',i1@now)=v1"), ("Sales grew 5%.", "up(i1@now',i1@now)=v1")} <= readings
    assert len(readings) == len(dict(readings))
    assert {other.words("v1") for other in varied} == {"5%"}


def test_spliced_sentences_keep_their_own_entities():
    first = labelled("[2023年|t1][收入|i1]为[5元|v1]。", "i1@t1=v1")
    both = augmentation.spliced(first, labelled("[2022年|t1][成本|i1]为[3元|v1]。", "i1@t1=v1"))
    assert [write(formula, both.words) for formula in both.formulas] == ["收入@2023年=5元", "成本@2022年=3元"]


def test_an_issuer_is_held_out_whole():
    examples = [labelled(f"In {year}.", doc=f"report-co{n}-{year}.pdf") for n in range(40) for year in (2022, 2023)]
    trained, held = ({example.doc.split("-")[1] for example in part} for part in split(examples, 30))
    assert trained and held and not trained & held


def test_scores_count_relations_formulas_and_sentences():
    marked = "[a|i1] and [b|i2] were [$5|v1], [9%|v2] of [c|i3]."
    found, score = labelled(marked, "i2@now+i1@now=v1 i1@now/i3@now=v2"), Score()
    score.add(
        labelled(marked, "i1@now+i2@now=v1 (i1@now+i2@now)/i3@now=v2"),
        Reading(found.text, found.entities, found.formulas),
    )
    assert (score.formulas.f1, score.relations.right, score.relations.labelled, score.perfect) == (50, 5, 7, 0)


def test_mining_keeps_only_what_the_tables_confirm(filing, tmp_path):
    output = tmp_path / "mined.jsonl"
    assert CliRunner().invoke(app, ["mine", "formulas", str(tmp_path), "-o", str(output)]).exit_code == 0
    [line] = map(json.loads, output.read_text(encoding="utf-8").splitlines())
    assert (line["doc"], line["formulas"]) == (filing.name, ["i1@t1=v1", "i1@t1/i2@t1=v2"])
    table = CliRunner().invoke(app, ["evaluate", "formulas", str(output)]).stdout
    assert table.splitlines()[-1].split() == ["zh", "bare", "1", *["100.00"] * 7]


def test_the_arithmetic_corrects_a_wrong_reading(filing):
    wrong = labelled(
        "[2023年末|t1]，[存货|i1]为[213.00万元|v1]，占[资产总计|i2]的比例为[21.30%|v2]。", "i1@t1=v1 i1@t1=v2"
    )

    class Mistaken:
        def read(self, sentences, lexicon):
            return [Reading(wrong.text, wrong.entities, wrong.formulas)]

    [(example, corrected)] = mine(filings.Ledger.of(filing.name, read(filing)), Mistaken())
    assert (list(map(write, example.formulas)), corrected) == (["i1@t1=v1", "i1@t1/i2@t1=v2"], True)


def test_excluded_issuers_are_not_read(filing):
    assert filings.find_filings([filing.parent], []) == [filing]
    assert filings.find_filings([filing.parent], ["ACME"]) == []


def test_the_projects_own_labels_hold_no_words_and_are_well_formed():
    records = [record for by_hash in filings.offset_labels().values() for record in by_hash.values()]
    assert {tuple(record) for record in records} == {("doc", "hash", "entities", "formulas")}
    examples = [example_of({**record, "text": "x" * 700}) for record in records]
    assert any(example.formulas for example in examples)


def test_a_data_sets_sentences_are_found_at_any_depth(tmp_path):
    (tmp_path / "set.json").write_text('[{"paragraphs": [{"order": 1, "text": "Sales rose 5%. Costs fell."}]}]')
    assert quoted_sentences(tmp_path / "set.json") == ["Sales rose 5%.", "Costs fell."]
