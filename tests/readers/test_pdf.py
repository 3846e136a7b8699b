import io

import pikepdf
import pytest
from reading import shown
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

from crossfoot import CrossfootError
from crossfoot.readers import read
from crossfoot.workers import Team

ROWS = [
    ["", "2023", "2022"],
    ["Net sales", "4,816", "4,273"],
    ["Cost of sales", "(3,105)", "(2,894)"],
    ["Gross profit", "1,711", "1,379"],
]


@pytest.fixture
def pdf(tmp_path):
    """A file with a page for each function, which draws it."""

    def make(*pages, **options):
        canvas = Canvas(str(tmp_path / "filing.pdf"), **options)
        for draw in pages:
            canvas.setFont("Helvetica", 10)
            draw(canvas)
            canvas.showPage()
        canvas.save()
        return tmp_path / "filing.pdf"

    return make


def lines(canvas, texts, top, left=72):
    for number, text in enumerate(texts):
        canvas.drawString(left, top - 13 * number, text)


def unruled(canvas, rows=ROWS, top=700):
    for number, (label, *cells) in enumerate(rows):
        canvas.drawString(72, top - 14 * number, label)
        for column, cell in enumerate(cells):
            canvas.drawRightString(380 + 90 * column, top - 14 * number, cell)


def ruled(canvas, rows, top):
    """A cell may hold two lines."""
    canvas.grid([72, 250, 350, 450], [top - 28 * number for number in range(len(rows) + 1)])
    for number, row in enumerate(rows):
        for left, cell in zip((76, 254, 354), row, strict=True):
            lines(canvas, cell.split("\n"), top - 28 * number - 11, left)


def test_a_table_with_no_rules(pdf):
    assert shown(read(pdf(unruled))) == [ROWS]


def test_a_figure_that_wraps_inside_its_ruled_cell_is_whole(pdf):
    rows = [["Item", "2023", "2022"], ["Cash", "1,204,518,3\n06.27", "987.10"], ["Stock", "310.45", "295.88"]]
    [table] = shown(read(pdf(lambda canvas: ruled(canvas, rows, 700))))
    assert table[1] == ["Cash", "1,204,518,306.27", "987.10"]


def test_a_ruled_table_goes_on_over_a_page_and_its_header_stands_once(pdf):
    header, body = ["Item", "2023", "2022"], [[f"Region {name}", "1,204.51", "987.10"] for name in "ABCD"]
    path = pdf(lambda c: ruled(c, [header, *body[:2]], 160), lambda c: ruled(c, [header, *body[2:]], 780))
    assert shown(read(path)) == [[header, *body]]


@pytest.mark.parametrize(
    ("upper", "lower", "whole"),
    [
        (["Cash", "1,2\n04,5", "987.10"], ["", "18.27", ""], ["Cash", "1,204,518.27", "987.10"]),
        (
            ["        Change in the fair value of equity", "4.10", "3.95"],
            ["instruments", "", ""],
            ["Change in the fair value of equity instruments", "4.10", "3.95"],
        ),
    ],
    ids=["a figure", "an indented label"],
)
def test_a_cell_that_the_page_break_cuts_is_whole(pdf, upper, lower, whole):
    header, first, last = ["Item", "2023", "2022"], ["Stock", "310.45", "295.88"], ["Debtors", "12.50", "11.25"]
    path = pdf(lambda c: ruled(c, [header, first, upper], 130), lambda c: ruled(c, [lower, last], 780))
    assert shown(read(path)) == [[header, first, whole, last]]


def test_a_short_label_at_the_foot_of_a_page_does_not_take_the_heading_after_it(pdf):
    rows = [["Item", "2023", "2022"], ["Stock", "310.45", "295.88"], ["Creditors", "", ""], ["Tax", "12.50", "11.25"]]
    assert shown(read(pdf(lambda c: ruled(c, rows[:2], 100), lambda c: ruled(c, rows[2:], 780)))) == [rows]


def test_figures_that_wrap_over_three_lines_with_no_rules_are_whole(pdf):
    rows = [ROWS[0], ROWS[1], ["Other", "-7,122", "571,8"], ["", ",703.", "42,05"], ["", "00", "1.29"], ROWS[3]]
    [table] = shown(read(pdf(lambda canvas: unruled(canvas, rows))))
    assert table[2] == ["Other", "-7,122,703.00", "571,842,051.29"]


def test_a_first_row_of_figures_that_look_like_years_is_not_a_header(pdf):
    rows = [ROWS[0], ["Pumps", "2012", "1987"], ["Valves", "310", "295"], ["Total", "2322", "2282"]]
    assert shown(read(pdf(lambda canvas: unruled(canvas, rows)))) == [rows]


def test_a_sentence_is_joined_across_pages_without_the_running_header(pdf):
    filler = ["The company sells pumps, valves and fittings to water utilities in several regions and keeps"] * 50

    def page(number, texts):
        def draw(canvas):
            canvas.drawString(72, 810, "Kestrel Pumps annual report")
            canvas.drawString(290, 30, str(number))
            lines(canvas, texts, 760)

        return draw

    ending = "a stock of parts, so that in the last financial year its net sales from all sources together rose to"
    pages = [page(1, [*filler, ending]), page(2, ["$4,816 million.", "", *filler]), page(3, filler), page(4, filler)]
    document = read(pdf(*pages))
    text = "\n".join(shown(document))
    assert "rose to $4,816 million." in text
    assert "Kestrel" not in text


def test_chinese_in_a_font_that_is_not_embedded_keeps_its_units(pdf):
    pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))

    def draw(canvas):
        canvas.setFont("STSong-Light", 10)
        lines(canvas, ["公司营业收入为1,204.31万元，总资产为5.83亿元。"], 700)

    assert shown(read(pdf(draw))) == ["公司营业收入为1,204.31万元，总资产为5.83亿元。"]


def test_a_rotated_page_reads_as_an_upright_one(pdf):
    def draw(canvas):
        canvas.translate(760, 0)
        canvas.rotate(90)
        unruled(canvas)

    assert shown(read(pdf(draw))) == [ROWS]


def test_bold_that_is_drawn_twice_is_read_once(pdf):
    def draw(canvas):
        unruled(canvas)
        canvas.translate(0.3, 0)
        unruled(canvas)

    assert shown(read(pdf(draw))) == [ROWS]


def picture(canvas):
    from PIL import Image
    from reportlab.lib.utils import ImageReader

    canvas.drawImage(ImageReader(Image.effect_noise((60, 80), 50)), 20, 20, 550, 790)


def test_a_page_with_no_text_is_reported_and_a_whole_scan_is_refused(pdf):
    assert read(pdf(unruled, picture)).unread_pages == (2,)
    with pytest.raises(CrossfootError, match="scan"):
        read(pdf(picture))


def test_an_owner_password_is_no_obstacle_but_a_user_password_is(pdf):
    path = pdf(unruled)
    plain = path.read_bytes()
    pikepdf.open(io.BytesIO(plain)).save(path, encryption=pikepdf.Encryption(owner="kestrel"))
    assert shown(read(path)) == [ROWS]
    pikepdf.open(io.BytesIO(plain)).save(path, encryption=pikepdf.Encryption(owner="kestrel", user="heron"))
    with pytest.raises(CrossfootError, match="password"):
        read(path)


def test_a_file_that_was_cut_short_is_refused(pdf):
    path = pdf(unruled)
    path.write_bytes(path.read_bytes()[:600])
    with pytest.raises(CrossfootError, match="truncated"):
        read(path)


def test_workers_read_what_one_process_reads(pdf):
    path = pdf(*[lambda canvas, n=n: unruled(canvas, [*ROWS, ["Tax", f"{n}1", f"{n}7"]]) for n in range(1, 90)])
    with Team(2) as team:
        assert read(path, team=team) == read(path)


def chinese(canvas):
    pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
    canvas.setFont("STSong-Light", 10)


def test_shaded_bands_part_the_header_from_a_figure_that_touches_the_next_cell(pdf):
    rows = [
        ["资产", "金额", "原因"],
        ["存款", "41.27", "保证金"],
        ["厂房", "6.15", "抵押"],
        ["土地", "3.08", "抵押"],
        ["股权", "1.94", "质押"],
    ]

    def draw(canvas):
        chinese(canvas)
        for number, (label, amount, cause) in enumerate(rows):
            top = 700 - 16 * number
            canvas.setFillGray(0.9 - 0.1 * (number % 2))
            canvas.rect(72, top - 16, 400, 16, stroke=0, fill=1)
            canvas.setFillGray(0)
            canvas.drawString(90, top - 12, label)
            canvas.drawRightString(249 if number else 230, top - 12, amount)
            canvas.drawString(251 if number else 330, top - 12, cause)
        canvas.lines([(72, 700, 472, 700), (72, 620, 472, 620), (170, 700, 170, 620), (250, 700, 250, 620)])

    assert shown(read(pdf(draw))) == [rows]


def test_a_second_table_is_its_own_though_its_first_row_has_one_figure(pdf):
    second = [["", "Closing", "Opening"], ["Interest", "", ""], ["Dividends", "750.00", ""], ["Loans", "61.20", "5.40"]]

    def draw(canvas):
        for number, (label, amount) in enumerate([("Heron Ltd", "1,310.50"), ("Egret Ltd", "2,204.75")]):
            canvas.drawString(72, 700 - 14 * number, label)
            canvas.drawRightString(280, 700 - 14 * number, amount)
        unruled(canvas, second, 655)

    assert shown(read(pdf(draw)))[-1] == second


def test_a_last_row_with_no_figures_is_not_the_end_of_the_label_above(pdf):
    rows = [
        ["项目", "期末", "期初"],
        ["原价", "8,140.25", "7,310.60"],
        ["专利权及非专利技术减值准备", "215.40", "190.35"],
        ["其中：专利", "", ""],
    ]

    def draw(canvas):
        chinese(canvas)
        for number, row in enumerate(rows):
            canvas.drawString(72, 700 - 16 * number, row[0])
            canvas.drawRightString(265, 700 - 16 * number, row[1])
            canvas.drawRightString(350, 700 - 16 * number, row[2])
        canvas.line(70, 646, 352, 646)

    assert shown(read(pdf(draw))) == [rows]


def test_a_unit_repeated_with_no_gap_goes_to_each_column(pdf):
    def draw(canvas):
        chinese(canvas)
        canvas.drawRightString(400, 700, "人民币千元" * 3)
        for top, cells in (
            (713, ("厂房", "车辆", "总计")),
            (680, ("310", "45", "355")),
            (666, ("1,200", "60", "1,260")),
        ):
            for column, cell in enumerate(cells):
                canvas.drawRightString(300 + 50 * column, top, cell)
        canvas.drawString(72, 680, "添置")
        canvas.drawString(72, 666, "成本")

    [table] = shown(read(pdf(draw)))
    assert table[0] == ["", "厂房人民币千元", "车辆人民币千元", "总计人民币千元"]


def test_a_stray_space_before_the_point_does_not_cut_a_figure(pdf):
    def draw(canvas):
        chinese(canvas)
        canvas.drawString(72, 700, "运费为47 .25万元。")

    assert shown(read(pdf(draw))) == ["运费为47.25万元。"]


def test_figures_with_neither_labels_nor_a_header_are_uncertain(pdf):
    rows = [["Pumps", "14", "12", "9"], *(["", f"3{n}", f"2{n}", f"1{n}"] for n in range(4))]
    [table] = read(pdf(lambda canvas: unruled(canvas, rows))).blocks
    assert table.uncertain
