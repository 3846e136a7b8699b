"""However a filing was typed or saved, its verdicts are those of the clean one."""

from itertools import product

import opencc
import pytest
import saved
from reading import shown
from saved import CHINESE, ENGLISH, WRITERS, figures, marks, retyped, verdicts

from crossfoot import CrossfootError, check

TYPED = {
    "1.234,56": marks(".", ","),
    "1 234,56": marks(" ", ","),
    "1 234.56": marks(" ", "."),
    "1234,56": marks("", ","),
    "no-break space": marks("\xa0", ","),
    "narrow space": marks("\u202f", ","),
    "full width": figures(lambda figure: "".join(chr(ord(character) + 0xFEE0) for character in figure)),
    "minus": lambda text: text.replace("-", "−"),
    "no-break words": lambda text: text.replace(" ", "\xa0"),
    "zero width": "\u200b".join,
}
TRADITIONAL = retyped(CHINESE, lambda text: opencc.OpenCC("s2tw").convert(text).replace("恆", "恒"))
both = pytest.mark.parametrize("filing", [ENGLISH, CHINESE], ids=["en", "zh"])


@pytest.fixture
def checked(tmp_path):
    def run(ending, content, *companions):
        paths = [tmp_path / f"年报 {number}{end}" for number, end in enumerate((ending, *companions[::2]))]
        for path, data in zip(paths, (content, *companions[1::2]), strict=True):
            path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return check(paths[0], companions=paths[1:], workers=1)

    return run


def assert_as_clean(result):
    found = verdicts(result)
    assert found[-1] == ("conflicts", "127040", "120740")
    assert [verdict for verdict, *_ in found[:-1]] == ["agrees"] * 13
    assert result.documents[0].warnings == ()


@both
@pytest.mark.parametrize("ending", WRITERS)
def test_each_format(checked, filing, ending):
    assert_as_clean(checked(ending.upper(), WRITERS[ending](filing)))


@both
@pytest.mark.parametrize("way", TYPED)
@pytest.mark.parametrize("ending", [".html", ".txt"])
def test_each_way_of_typing(checked, filing, way, ending):
    assert_as_clean(checked(ending, WRITERS[ending](retyped(filing, TYPED[way]))))


@both
@pytest.mark.parametrize("ending", [".pdf", ".docx", ".xlsx"])
def test_spaces_between_thousands_part_no_columns(checked, filing, ending):
    assert_as_clean(checked(ending, WRITERS[ending](retyped(filing, TYPED["1 234,56"]))))


@pytest.mark.parametrize(
    ("filing", "encoding", "line_end"),
    [
        (ENGLISH, "cp1252", "\r\n"),
        (CHINESE, "gb18030", "\r"),
        (CHINESE, "utf-16", "\r\n"),
        (CHINESE, "utf-8-sig", "\n"),
        (TRADITIONAL, "cp950", "\r\n"),
    ],
)
@pytest.mark.parametrize("ending", [".md", ".txt", ".csv"])
def test_each_encoding(checked, filing, encoding, line_end, ending):
    assert_as_clean(checked(ending, WRITERS[ending](filing).replace("\n", line_end).encode(encoding)))


@both
@pytest.mark.parametrize("delimiter", ";\t")
def test_csv_with_decimal_commas(checked, filing, delimiter):
    assert_as_clean(checked(".csv", saved.delimited(retyped(filing, TYPED["1.234,56"]), delimiter)))


def test_a_workbook_with_numbers_in_its_cells_and_decimal_commas_in_its_sentences(checked):
    filing = [TYPED["1.234,56"](block) if isinstance(block, str) else block for block in ENGLISH]
    assert_as_clean(checked(".xlsx", saved.workbook(filing, as_numbers=True)))


@both
def test_a_csv_file_as_companion(checked, filing):
    prose, accounts = [filing[0], *filing[3:]], retyped(filing[:3], TYPED["1.234,56"])
    result = checked(".md", saved.markdown(prose), ".csv", saved.delimited(accounts, ";"))
    [conflict] = result.conflicts
    [cell] = conflict.evidence
    assert "1,207.40" in conflict.expected
    assert (cell.document, cell.text, cell.origins[0].reference) == (1, "1.207,40", "B7")


def test_a_figure_and_its_correction_are_quoted_as_the_file_writes_them(checked):
    filing = retyped(ENGLISH, TYPED["1 234,56"])
    [conflict] = checked(".md", saved.markdown(filing)).conflicts
    assert (conflict.subject.text, conflict.expected) == ("€1 270,40 million", "€1 207,40 million")
    assert (conflict.subject.context, conflict.evidence[0].context) == (filing[-1], "Valves 1 207,40 987,65")


WHOLE = [
    ["Segment", "2023", "2022"],
    ["Pumps", "4.816", "4.273"],
    ["Valves", "950", "988"],
    ["Total", "5.766", "5.261"],
]


def test_points_that_may_be_either_are_named_and_raise_no_conflict(checked):
    result = checked(".md", saved.markdown([WHOLE]))
    assert not result.conflicts
    assert "may have three decimals or a point between the thousands" in result.documents[0].warnings[0]


def test_one_decimal_comma_shows_that_the_points_part_thousands(checked):
    result = checked(".md", saved.markdown([WHOLE, "Total sales rose by 9,6% in 2023."]))
    assert "5.766" in [found.subject.text for found in result.agreements]
    assert not (result.conflicts or result.doubts or result.documents[0].warnings)


def test_one_comma_for_a_point_is_still_a_misprint(checked):
    result = checked(".md", saved.markdown([*CHINESE[:4], "2023年末，应收账款为312,85万元，较上年末有所增长。"]))
    assert [(found.rule, found.expected) for found in result.conflicts] == [("malformed-figure", "312.85")]


def test_a_table_pasted_in_with_decimal_commas_is_read_on_its_own(checked):
    assert_as_clean(
        checked(".md", saved.markdown([*ENGLISH[:2], *retyped(ENGLISH[2:3], marks(".", ",")), *ENGLISH[3:]]))
    )


def test_thousands_typed_into_a_csv_file_without_quotation_marks_are_named(checked):
    with pytest.raises(CrossfootError, match=r'row 2 has more cells than the header; .* "4,816.25"'):
        checked(".csv", "Segment,2023,2022\nPumps,4,816.25,987.65\n")


def test_a_text_file_whose_columns_are_lined_up_with_spaces(checked):
    def line(row):
        room = [len(cell.encode("gb18030")) for cell in row]
        return (
            row[0] + " " * (16 - room[0]) + "".join(" " * (12 - r) + c for r, c in zip(room[1:], row[1:], strict=True))
        )

    result = checked(".txt", "\n".join([*CHINESE[:2], *map(line, CHINESE[2]), *CHINESE[3:]]))
    assert [(found.subject.text, found.expected) for found in result.doubts] == [("1,270.40万元", "1,207.40万元")]


@both
@pytest.mark.parametrize(
    ("size", "colour", "angle", "tiled"),
    [
        (60, (0.8, 0.8, 0.8), 45, False),
        (12, (0.7, 0.7, 0.7), 30, True),
        (12, (0.85, 0.85, 0.85), 0, True),
        (10, (0, 0, 0, 0.15), 0, True),
        (48, (0.85, 0.85, 0.85), 0, False),
        (48, (1, 0, 0), 0, False),
    ],
)
def test_a_watermark_is_no_part_of_the_text(checked, filing, size, colour, angle, tiled):
    def watermark(canvas):
        canvas.setFont("Helvetica", size)
        canvas.setFillColorRGB(*colour)
        canvas.rotate(angle)
        for left, bottom in product(range(40, 600, 190), range(31, 800, 57)) if tiled else [(100, 610)]:
            canvas.drawString(left, bottom, "DRAFT 2024-03-01")

    result = checked(".pdf", saved.pdf(filing, behind=watermark))
    assert_as_clean(result)
    assert "DRAFT" not in str(result.documents[0].content)


def test_pale_words_and_a_large_title_that_stand_clear_are_text(checked):
    def title(canvas):
        canvas.setFont("Helvetica", 30)
        canvas.drawString(72, 716, "Our year")
        canvas.setFont("Helvetica", 10)
        canvas.setFillGray(0.75)
        canvas.drawString(72, 400, "Figures are unaudited.")

    words = shown(checked(".pdf", saved.pdf(ENGLISH, behind=title)).documents[0].content)
    assert "Our year" in str(words[0]) and words[-1] == "Figures are unaudited."


@both
@pytest.mark.parametrize("shift", [(0, 0), (0.3, 0.3), (1, -1)])
def test_a_pdf_printed_twice_for_bold_or_a_shadow(checked, filing, shift):
    assert_as_clean(checked(".pdf", saved.pdf(filing, shifts=[(0, 0), shift])))
