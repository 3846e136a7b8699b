"""The shipped model, on invented sentences."""

import random
import re
import subprocess
import sys

import numpy as np
import pytest

from crossfoot import extract_formulas
from crossfoot.errors import CrossfootError
from crossfoot.formulas.extractor import Extractor
from crossfoot.formulas.features import token_features
from crossfoot.formulas.model import FILE_NAME, SHIPPED
from crossfoot.formulas.tokens import tokenise
from crossfoot.language.indicators import Lexicon

SENTENCES = {
    "2023年末，公司存货为200.00万元，占流动资产的比例为25.00%。": "i1@t1=v1 i1@t1/i2@t1=v2",
    "2023年，公司營業收入為880萬元，同比增長10%。": "i1@t1=v1 up(i1@t1',i1@t1)=v2",
    "2023年末，短期借款较2022年末减少30万元，降幅为12.5%。": "i1@t2-i1@t1=v1 down(i1@t2,i1@t1)=v2",
    "报告期各期末，公司商誉分别为10万元、20万元和30万元，逐年上升。": (
        "i1@t1.1=v1 i1@t1.2=v2 i1@t1.3=v3 i1@t1.1<i1@t1.2 i1@t1.2<i1@t1.3"
    ),
    "2023年末，预付款项和其他应收款合计占流动资产的比例为18.20%。": "(i1@t1+i2@t1)/i3@t1=v1",
    "2023年末，公司总资产超过50亿元。": "i1@t1>v1",
    "同比增长5.2%。": "up(it@now',it@now)=v1",
    "公司对外担保总额不得超过净资产的50%。": "",
    "Net sales rose 25% to $125 million in 2023 from $100 million in 2022.": "up(i1@t2,i1@t1)=v1 i1@t1=v2 i1@t2=v3",
    "Interest expense was $4 million and $3 million in 2023 and 2022, respectively.": "i1@t1=v1 i1@t2=v2",
    "Gross margin fell 40 basis points to 31.5%.": "i1@now'-i1@now=v1 i1@now=v2",
    "Exports accounted for less than 5% of revenue in 2023.": "i1@t1/i2@t1<v1",
    "Revenue grew from $10 million in 2020 to $20 million in 2023, a compound annual growth rate of 26%.": (
        "i1@t1=v1 i1@t2=v2 cagr(i1@t1,i1@t2)=v3"
    ),
    "We expect capital expenditures of about $90 million next year.": "",
}


@pytest.mark.parametrize("text", SENTENCES, ids=range(len(SENTENCES)))
def test_formulas_come_from_the_bare_text(text):
    assert set(extract_formulas(text).formulas) == set(SENTENCES[text].split())


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("2023年，公司陶瓷阀芯外销收入为320万元。", "陶瓷阀芯外销收入"),
        ("In 2023, Kayak Rental net sales were $3 million.", "Kayak Rental net sales"),
    ],
)
def test_an_indicator_in_no_list_is_found(text, name):
    assert text[slice(*extract_formulas(text).entities["i1"])] == name


def test_given_entities_keep_their_names_and_spans():
    entities = {"i7": (0, 7), "v3": (12, 22), "t2": (26, 30)}
    found = extract_formulas("Backlog was $8 million in 2023.", entities)
    assert (found.entities, found.formulas) == (entities, ("i7@t2=v3",))


def test_the_network_never_sees_the_digits_of_a_figure():
    vocabulary, lexicon, draw = Extractor.load().model.vocabulary, Lexicon(), random.Random(0)
    for text in SENTENCES:
        mistyped = re.sub(r"[\d.]+(?=%|万元|萬元| million)", lambda _: f"{draw.uniform(0, 9999):,.2f}", text)
        assert mistyped != text or "亿" in text
        assert np.array_equal(*(token_features(tokenise(t, lexicon), vocabulary) for t in (text, mistyped)))


def test_a_sentence_reads_the_same_alone_and_in_a_batch():
    extractor, texts = Extractor.load(), [*SENTENCES, "", "  ", "5%"]
    assert extractor.read(texts) == [extractor.read([text])[0] for text in texts]


@pytest.mark.parametrize(
    "text", ["存货为" + "1万元、" * 400, "Sales were $5 million" + " and more" * 400], ids=["full", "long"]
)
def test_an_endless_sentence_is_reported_and_keeps_its_figures(text):
    found = extract_formulas(text)
    assert (found.too_long, found.formulas) == (True, ())
    assert "v1" in found.entities


@pytest.mark.parametrize("entities", [{"x1": [0, 2]}, {"v1": [3, 99]}, {"v1": [2, 2]}, {"v1": "ab"}, ["v1"]])
def test_bad_entities_are_refused(entities):
    with pytest.raises(CrossfootError):
        extract_formulas("Sales were $5.", entities)


def test_a_missing_or_damaged_model_is_named(tmp_path):
    with pytest.raises(CrossfootError, match="holds no formulas"):
        extract_formulas("Sales were $5.", model=tmp_path)
    (tmp_path / FILE_NAME).write_bytes((SHIPPED / FILE_NAME).read_bytes()[:5000])
    with pytest.raises(CrossfootError, match="damaged"):
        extract_formulas("Sales were $5.", model=tmp_path)


def test_the_weights_are_small_and_run_without_torch():
    assert (SHIPPED / FILE_NAME).stat().st_size <= 15_000_000
    script = "import sys; sys.modules['torch'] = None; import crossfoot; "
    script += "print(crossfoot.extract_formulas('Sales were $5.').formulas)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "('i1@now=v1',)"
