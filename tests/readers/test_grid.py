from hypothesis import given, settings
from hypothesis import strategies as st
from reading import html, shown, table

from crossfoot.records.document import Table

TWO, THREE = 'colspan="2"', 'colspan="3"'
HEADER = ["", "2025", "2024"]


def test_signs_and_brackets_go_back_on_their_figures_under_one_header():
    page = table(
        ["", "", ('colspan="7"', "Year ended")],
        ["", "", (THREE, "2025"), "", (THREE, "2024")],
        ["", "", "", "", "", "", "", "", ""],
        ["Sales", "", "$", "1,200", "", "", "$", "(900", ")"],
        ["Margin", "", (TWO, "4.5"), "%", "", "", "(1.5", ")%"],
        ["Spread", "", "", "25", "bps", "", "$", "7.10-9.20", ""],
    )
    assert shown(html(page)) == [
        [
            ["", "Year ended", "Year ended"],
            ["", "2025", "2024"],
            ["Sales", "$1,200", "$(900)"],
            ["Margin", "4.5%", "(1.5)%"],
            ["Spread", "25 bps", "$7.10-9.20"],
        ]
    ]


def test_a_per_cent_sign_after_a_year_heads_its_own_column():
    rows = [["", "2025", "%"], ["North", "30", "60"], ["South", "20", "40"]]
    assert shown(html(table(*rows))) == [rows]


def test_a_header_beside_its_figures_joins_their_column():
    page = table(["", "2025", "", "2024", ""], ["North", "", "30", "", "31"], ["South", "", "20", "", "21"])
    assert shown(html(page)) == [[HEADER, ["North", "30", "31"], ["South", "20", "21"]]]


def test_sparse_columns_stay_apart():
    rows = [["", "Capital", "Reserves"], ["Issue", "30", ""], ["Profit", "", "20"]]
    assert shown(html(table(*rows))) == [rows]


def test_a_merged_cell_is_one_object():
    page = table([('rowspan="2"', "项目"), (TWO, "2025年")], ["金额", "占比"], ["存货", "1.00", "2.00"])
    [grid] = html(page).blocks
    assert grid.rows[0][0] is grid.rows[1][0] and grid.rows[0][1] is grid.rows[0][2]
    assert [cell.text.string for cell in grid.cells()] == ["项目", "2025年", "金额", "占比", "存货", "1.00", "2.00"]


def test_indents_come_from_padding_spaces_and_empty_cells():
    page = table(
        [(TWO, "A"), "1"],
        [(f'{TWO} style="padding:2px 1pt 2px 6pt"', "B"), "2"],
        [(TWO, "&nbsp;" * 6 + "C"), "3"],
        ["", "D", "4"],
        [(TWO, '<p style="margin-left:1em;text-indent:-1em">E</p>'), "5"],
    )
    a, b, c, d, e = (row[0].indent for row in html(page).blocks[0].rows)
    assert a == e < b < c < d


def test_a_rule_marks_a_total_but_not_the_row_under_the_header():
    under = 'style="border-bottom:1px solid #000"'
    page = table(["", (under, "2025")], ["A", "1"], ["B", (under, "2")], ["", ""], ["<b>Both</b>", "3"], ["Other", "9"])
    [grid] = html(page).blocks
    assert [row[1].rule_above for row in grid.rows] == [False, False, False, True, False]
    assert grid.rows[3][0].bold


def test_rules_over_every_row_mark_nothing():
    boxed = 'style="border:1px solid black"'
    [grid] = html(table(*([label, (boxed, "1.0")] for label in "ABCD"))).blocks
    assert not any(cell.rule_above for cell in grid.cells())


def test_a_wrapped_label_is_joined_but_a_section_label_is_not():
    page = table(HEADER, ["Costs:", "", ""], ["Loss on sale of", "", ""], ["Harbour assets", "3", "4"])
    assert shown(html(page)) == [[HEADER, ["Costs:", "", ""], ["Loss on sale of Harbour assets", "3", "4"]]]


def test_footnote_marks_do_not_fuse_with_figures():
    page = table(
        HEADER,
        ["Sales<sup>1</sup>", '120<sup style="vertical-align:top">2</sup>', "110", "<sup>(3)</sup>"],
        ["Costs", '70<span style="position:relative;top:-3pt">(a)</span>', "60"],
    )
    assert shown(html(page)) == [[HEADER, ["Sales", "120", "110"], ["Costs", "70", "60"]]]


def test_bullets_and_footnotes_in_tables_are_paragraphs():
    page = table(["•", "Sales rose 5%."]) + table(["(1)", "Unaudited figure."], ["(2)", "Restated."])
    assert shown(html(page)) == ["• Sales rose 5%.", "(1) Unaudited figure.", "(2) Restated."]


def test_a_table_that_wraps_a_page_is_opened():
    rows = [HEADER, ["Sales", "12", "11"]]
    assert shown(html(table([f"<p>Before.</p>{table(*rows)}<p>After.</p>"]))) == ["Before.", rows, "After."]


def test_title_and_note_rows_stand_outside_the_table():
    page = table([(THREE, "单位：万元")], HEADER, ["存货", "1.00", "2.00"], [(THREE, "注：未经审计。")])
    assert shown(html(page)) == ["单位：万元", [HEADER, ["存货", "1.00", "2.00"]], "注：未经审计。"]


def test_a_typed_table_is_read_by_its_spaces():
    page = """<pre>
Sales rose in the
year.

                        2025       2024
                      -------    -------
Sales.............    $ 1,200    $   900
Costs.............       (700)      (650)
</pre>"""
    assert shown(html(page)) == [
        "Sales rose in the year.",
        [HEADER, ["Sales", "$ 1,200", "$900"], ["Costs", "(700)", "(650)"]],
    ]


CELLS = st.tuples(
    st.builds('colspan="{}" rowspan="{}"'.format, st.integers(0, 4), st.integers(0, 3)),
    st.sampled_from(["", "", "$", ")", "%", "•", "7", "(7", "7.5", "—", "Sales", "and", "2025", "合计"]),
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.lists(CELLS, max_size=6), max_size=6))
def test_any_table_is_rectangular_and_loses_no_figure(rows):
    document = html(table(*rows))
    texts = []
    for block in document.blocks:
        if isinstance(block, Table):
            assert len({len(row) for row in block.rows}) == 1
            assert all(block.rows[cell.row][cell.column] is cell for row in block.rows for cell in row)
            texts += [cell.text.string for cell in block.cells()]
        else:
            texts.append(block.text.string)
    assert "".join(texts).count("7") == sum(text.count("7") for row in rows for _, text in row)


def test_rows_stacked_in_one_are_taken_apart():
    page = table(["项目", "金额"], ["甲<br>乙<br>丙", "1.00<br>-<br>3.00"], ["合计", "4.00"])
    assert shown(html(page)) == [[["项目", "金额"], ["甲", "1.00"], ["乙", "-"], ["丙", "3.00"], ["合计", "4.00"]]]
