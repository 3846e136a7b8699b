import io
import random
import struct
import zipfile
import zlib
from pathlib import Path

import pikepdf
import pytest
import saved
from reading import shown

from crossfoot.errors import CrossfootError
from crossfoot.readers import limits, read

EXAMPLES = Path(__file__).parents[2] / "examples"
WORD = (EXAMPLES / "bond-prospectus.docx").read_bytes()
OLD = Path(__file__).with_name("old.xls").read_bytes()
BOOK = saved.workbook(saved.ENGLISH, as_numbers=True)
COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)


def archive(members, base=b""):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as target:
        if base:
            with zipfile.ZipFile(io.BytesIO(base)) as source:
                members = {name: source.read(name) for name in source.namelist()} | members
        for name, content in members.items():
            target.writestr(name, content)
    return output.getvalue()


def word_with(body, prologue=""):
    names = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    return archive({"word/document.xml": f"{prologue}<w:document {names}><w:body>{body}</w:body></w:document>"}, WORD)


def blank_pdf():
    output, pdf = io.BytesIO(), pikepdf.new()
    pdf.add_blank_page()
    pdf.save(output)
    return output.getvalue()


def understated():
    """A part that unpacks to more than it declares, with the checksum of what it declares."""
    data = bytearray(archive({"word/document.xml": b" " * 100_000}))
    entry = data.index(b"PK\x01\x02")
    struct.pack_into("<I", data, entry + 16, zlib.crc32(b" " * 10))
    struct.pack_into("<I", data, entry + 24, 10)
    return bytes(data)


def circular():
    """The first small sector of an .xls file leads to itself."""
    data = bytearray(OLD)
    [table] = struct.unpack_from("<I", data, 60)
    struct.pack_into("<I", data, 512 * (table + 1), 0)
    return bytes(data)


def own_child():
    """The first entry of an .xls file's directory is its own child and neighbour."""
    data = bytearray(OLD)
    [directory] = struct.unpack_from("<I", data, 48)
    struct.pack_into("<III", data, 512 * (directory + 1) + 68, 0, 0, 0)
    return bytes(data)


def edited(data, name, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        markup = source.read(name).decode()
    assert old in markup
    return archive({name: markup.replace(old, new, 1)}, data)


BAD = {
    "own-child.xls": (own_child(), "damaged"),
    "strict.docx": (edited(WORD, "_rels/.rels", "schemas.openxmlformats.org/office", "purl.oclc.org/ooxml/"), "Strict"),
    "empty.pdf": (b"", "is empty"),
    "old.doc": (COMPOUND, "save it as .docx"),
    "notes.pages": (b"x", "ends in .pdf"),
    "cut.docx": (WORD[:9000], "damaged or cut short"),
    "text.docx": (b"hello", "not a Word file"),
    "word.pdf": (WORD, "rename it to end in .docx"),
    "pdf.html": (b"%PDF-1.7\n", "rename it to end in .pdf"),
    "page.pdf": (b"<!DOCTYPE html><p>Sign in", "really a web page"),
    "renamed.docx": (COMPOUND + "WordDocument\0".encode("utf-16-le"), "save it as .docx"),
    "locked.xlsx": (COMPOUND + "EncryptedPackage\0".encode("utf-16-le"), "password"),
    "cut.xls": (OLD[:3000], "damaged"),
    "circular.xls": (circular(), "damaged"),
    "hollow.xlsx": (archive({"xl/workbook.xml": "<"}), "damaged"),
    "hollow.docx": (archive({"word/document.xml": "<"}), "damaged"),
    "bundle.docx": (archive({"a.pdf": "x"}), "unpack it"),
    "understated.docx": (understated(), "damaged or cut short"),
    "blank.html": (b"<html><img src='scan.png'></html>", "no text"),
    "blank.md": (b"\n \n", "no text"),
    "blank.pdf": (blank_pdf(), "text"),
    "span.html": (b'<table><tr><td colspan="1000000000">1', "one cell spans is over the limit"),
    "deep.html": (b"<div>" * 100_000 + b"1", "tags inside one another is over the limit"),
    "tables.html": (b"<table><tr><td>" * 100, "tables inside one another is over the limit"),
    "deep.md": (b">" * 500 + b" 1", "quotations inside one another is over the limit"),
    "wide.csv": (b"a," * 300 + b"\n" + b"1.5," * 300, "columns in a table is over the limit"),
    "cells.md": (b"|1|2|3|\n" * 170_000, "cells in a table is over the limit"),
    "lines.txt": (b"a\n" * 1_000_001, "lines is over the limit"),
    **{f"long.{end}": (b"word " * 50_000, "one paragraph or cell is over") for end in ("md", "txt", "csv", "html")},
    "long.docx": (word_with(f"<w:p><w:r><w:t>{'word ' * 50_000}</w:t></w:r></w:p>"), "one paragraph or cell is over"),
    "page.csv": (b"<html><table><tr><td>1", "really a web page"),
    "deep.docx": (word_with("<w:sdt>" * 5000 + "</w:sdt>" * 5000), "nested too deeply"),
    "span.docx": (
        word_with('<w:tbl><w:tr><w:tc><w:tcPr><w:gridSpan w:val="99999"/></w:tcPr></w:tc></w:tr></w:tbl>'),
        "over the limit",
    ),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_gets_one_line_that_names_the_cause(tmp_path, name):
    data, cause = BAD[name]
    (tmp_path / name).write_bytes(data)
    with pytest.raises(CrossfootError) as refusal:
        read(tmp_path / name)
    message = str(refusal.value)
    assert message.startswith(f"{name}: ") and cause in message and "\n" not in message


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(CrossfootError, match="no such file"):
        read(tmp_path / "gone.pdf")
    with pytest.raises(CrossfootError, match="folder"):
        read(tmp_path)


def test_a_word_file_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 2 * limits.MEGABYTE)
    (tmp_path / "big.docx").write_bytes(archive({"word/media/a.png": bytes(3 * limits.MEGABYTE)}, WORD))
    with pytest.raises(CrossfootError, match="unpacked file is over the limit of 2 MB"):
        read(tmp_path / "big.docx")


@pytest.mark.parametrize("encryption", [False, pikepdf.Encryption(owner="owner", user="")])
@pytest.mark.parametrize("layers", [1, 2])
def test_a_pdf_page_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch, encryption, layers):
    monkeypatch.setattr(limits, "STREAM_BYTES", limits.MEGABYTE)
    pdf, packed = pikepdf.new(), b" " * (2 * limits.MEGABYTE)
    for _ in range(layers):
        packed = zlib.compress(packed)
    pdf.add_blank_page().Contents = pdf.make_stream(packed, Filter=[pikepdf.Name.FlateDecode] * layers)
    pdf.save(tmp_path / "big.pdf", encryption=encryption)
    with pytest.raises(CrossfootError, match="content of a page or font is over the limit of 1 MB"):
        read(tmp_path / "big.pdf")


def test_an_external_entity_is_not_followed(tmp_path):
    (tmp_path / "other.txt").write_text("elsewhere", encoding="utf-8")
    doctype = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    (tmp_path / "a.docx").write_bytes(word_with("<w:p><w:r><w:t>Here.&e;</w:t></w:r></w:p>", doctype))
    (tmp_path / "a.html").write_text(f"{doctype}<p>Here.&e;</p>", encoding="utf-8")
    assert shown(read(tmp_path / "a.docx")) == ["Here."]
    assert "elsewhere" not in str(shown(read(tmp_path / "a.html")))


def test_a_workbook_follows_no_entity(tmp_path):
    (tmp_path / "other.txt").write_text("elsewhere", encoding="utf-8")
    doctype = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    book = edited(BOOK, "xl/workbook.xml", "<workbook", f"{doctype}<workbook")
    (tmp_path / "a.xlsx").write_bytes(edited(book, "xl/workbook.xml", "<sheets>", "<sheets>&e;"))
    book = edited(BOOK, "xl/worksheets/sheet1.xml", "<worksheet", f"{doctype}<worksheet")
    (tmp_path / "b.xlsx").write_bytes(edited(book, "xl/worksheets/sheet1.xml", "</v>", "&e;</v>"))
    for name in ("a.xlsx", "b.xlsx"):
        with pytest.raises(CrossfootError, match="damaged"):
            read(tmp_path / name)


def test_a_page_brings_in_no_other_file(tmp_path):
    (tmp_path / "b.html").write_text("<p>Elsewhere.</p>", encoding="utf-8")
    (tmp_path / "b.css").write_text(".a {display: none}", encoding="utf-8")
    links = '<link rel="stylesheet" href="b.css"><iframe src="b.html"></iframe><object data="b.html"></object>'
    (tmp_path / "a.html").write_text(f'{links}<p class="a">Here.</p>', encoding="utf-8")
    assert shown(read(tmp_path / "a.html")) == ["Here."]


@pytest.mark.parametrize(
    "relation", ['Type="x/image" Target="../NULL"', 'Type="x/link" Target="#_Toc1"', 'Target="styles.xml"']
)
def test_a_word_file_with_a_loose_reference_is_read(tmp_path, relation):
    data = word_with("<w:p><w:r><w:t>Here.</w:t></w:r></w:p>")
    data = edited(
        data, "word/_rels/document.xml.rels", "<Relationship ", f'<Relationship Id="x" {relation}/><Relationship '
    )
    (tmp_path / "a.docx").write_bytes(data)
    assert shown(read(tmp_path / "a.docx")) == ["Here."]


@pytest.mark.parametrize(
    ("part", "old", "new"),
    [
        ("xl/styles.xml", "</fills>", "<fill/></fills>"),
        ("xl/styles.xml", 'family val="2"', 'family val="34"'),
        ("xl/styles.xml", 'color theme="1"', 'color rgb="0"'),
        ("docProps/core.xml", 'W3CDTF">', 'W3CDTF">today '),
    ],
)
def test_a_workbook_with_loosely_written_styles_is_read(tmp_path, part, old, new):
    (tmp_path / "a.xlsx").write_bytes(edited(BOOK, part, old, new))
    assert saved.ENGLISH[2] in shown(read(tmp_path / "a.xlsx"))


@pytest.mark.parametrize("ending", [*saved.WRITERS, ".xls"])
def test_a_damaged_file_is_read_or_refused(tmp_path, ending):
    whole, chance = OLD if ending == ".xls" else saved.WRITERS[ending](saved.CHINESE), random.Random(1)
    path = tmp_path / f"a{ending}"
    for _ in range(20):
        data = bytearray(whole if isinstance(whole, bytes) else whole.encode())
        at = chance.randrange(len(data))
        data[at : at + chance.randint(1, 9)] = chance.randbytes(chance.randint(0, 9))
        path.write_bytes(data)
        try:
            assert read(path).blocks
        except CrossfootError as refusal:
            assert str(refusal).startswith(f"{path.name}: ")


SIMPLIFIED = "截至报告期末，发行人的存货为1,200.00万元，占流动资产的比例为20.00%，主要为尚未结算的项目成本。"
TRADITIONAL = "截至報告期末，本公司的存貨為1,200.00萬元，佔流動資產的比例為20.00%，主要為尚未結算的項目成本。"
ENGLISH = "The company’s sales rose to £1,200 million – up 20% on the “restated” figure for the year before."


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((SIMPLIFIED, encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "gb18030")),
        (TRADITIONAL, "big5"),
        (ENGLISH, "cp1252"),
    ],
)
@pytest.mark.parametrize("name", ["年报 2025.HTM", "draft.md"])
def test_text_is_read_in_the_encoding_it_was_saved_in(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(f"<p>{text}</p>\r\n".encode(encoding))
    assert shown(read(tmp_path / name)) == [text]
