import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reading import shown

from crossfoot.errors import CrossfootError
from crossfoot.readers import limits
from crossfoot.readers.delimited import rows_of
from crossfoot.readers.workbook.csv import read_csv
from crossfoot.records.progress import silent


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ('Item,2023\r\nSales,"1,200"\r\n', [["Item", "2023"], ["Sales", "1,200"]]),
        ("Item;2023\rSales;1,5\rCosts;2,5", [["Item", "2023"], ["Sales", "1,5"], ["Costs", "2,5"]]),
        ("Item\t2023\nSales, net\t1,200\n", [["Item", "2023"], ["Sales, net", "1,200"]]),
        ("\ufeffsep=|\nItem|2023\na,b|1\n", [["Item", "2023"], ["a,b", "1"]]),
        ("id,text\n1,up; down\n2,in; out\n", [["id", "text"], ["1", "up; down"], ["2", "in; out"]]),
        ('Item, 2023\nSales, "1,200"\n', [["Item", "2023"], ["Sales", "1,200"]]),
        ("Item, 2023\nSales, 12\n", [["Item", " 2023"], ["Sales", " 12"]]),
        ('id\ttext\n1\t"Acme" fell\n', [["id", "text"], ["1", '"Acme" fell']]),
        ('id,text\n1,"two\nlines; ""a"""\n', [["id", "text"], ["1", 'two\nlines; "a"']]),
        (
            "Acme, Inc.\nIn euros, audited\n\nItem;2023\nSales;1,5\n",
            [["Acme, Inc."], ["In euros, audited"], [], ["Item", "2023"], ["Sales", "1,5"]],
        ),
        ("text\nAcme fell, they say\nBolt rose, too\n", [["text"], ["Acme fell, they say"], ["Bolt rose, too"]]),
        ("正文\n亏损1,200万元\n罚款3,400万元\n", [["正文"], ["亏损1,200万元"], ["罚款3,400万元"]]),
        ("正文\n甲,乙,丙\n丁,戊\n己,庚,辛,壬\n", [["正文"], ["甲,乙,丙"], ["丁,戊"], ["己,庚,辛,壬"]]),
        ('text\n"Acme, Inc. fell"\n', [["text"], ["Acme, Inc. fell"]]),
        ("", []),
    ],
)
def test_rows(text, rows):
    assert rows_of(text) == rows


def test_a_cell_may_be_very_long():
    words = "word, " * 100_000
    assert rows_of(f'id;text\n1;"{words}"\n') == [["id", "text"], ["1", words]]


def test_an_open_quotation_mark_is_named_and_swallows_no_rows():
    with pytest.raises(CrossfootError, match="quotation mark on line 2"):
        rows_of('a,b\n"c,d\ne,f\n')


def test_too_many_cells_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_SLOTS", 5)
    with pytest.raises(CrossfootError, match="number of cells is over the limit"):
        rows_of("a,b,c\n1,2,3\n")


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.lists(st.lists(st.text('ab1,;"\n 万', max_size=6), min_size=3, max_size=3), max_size=4), st.sampled_from(",;\t")
)
def test_what_a_spreadsheet_writes_is_read_back(body, delimiter):
    rows = [["item", "this", "last"], *body]
    written = io.StringIO()
    csv.writer(written, delimiter=delimiter, quoting=csv.QUOTE_ALL).writerows(rows)
    assert rows_of(written.getvalue()) == rows


def test_a_minus_may_follow_its_figure():
    document = read_csv(b"Item,2023,2022\nSales,914.20,871.35\nRefunds,27.36-,2023-", silent)
    assert shown(document)[0][2] == ["Refunds", "-27.36", "2023-"]
