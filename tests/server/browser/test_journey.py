"""A review from its first upload to its deletion."""

import json

import pikepdf
from playwright.sync_api import expect
from server.browser.acting import download, row, upload
from server.running import EXAMPLES, filing


def test_from_first_draft_to_download(visit, server):
    page = visit()
    upload(page, "draft-1.md", filing())
    row(page, "1,950.00").click()
    expect(page.locator(".arithmetic")).to_have_text("410.00 + 520.00 + 660.00 = 1,590.00 ≠ 1,950.00")
    expect(page.locator(".chip:not(.other) span")).to_have_text(["Cash", "Receivables", "Inventory"])
    expect(page.locator(".subject-pane mark.subject")).to_have_text("1,950.00")
    expect(page.locator(".evidence-pane:visible mark.evidence")).to_have_text(["410.00", "520.00", "660.00"])
    expect(page.locator(".subject-pane")).to_contain_text("<img src=x onerror=alert(1)>")

    page.keyboard.press("1")
    expect(page.get_by_label("Correction")).to_be_focused()
    page.keyboard.press("Enter")
    page.get_by_role("textbox", name="Your name").fill("Reviewer A")
    page.keyboard.press("Enter")
    expect(row(page, "1,950.00")).to_contain_text("Real mistake")
    row(page, "1,480.00").click()
    page.keyboard.press("2")
    expect(row(page, "1,480.00")).to_contain_text("Not a mistake")
    page.keyboard.press("u")
    expect(row(page, "1,480.00")).not_to_contain_text("Not a mistake")
    page.keyboard.press("n")
    expect(page.get_by_label("Note")).to_be_focused()
    page.keyboard.type("asked treasury\n3")
    expect(row(page, "1,480.00")).to_contain_text("Queried")

    server.kill()
    server.start()
    page.reload()
    expect(page.locator(".history")).to_contain_text("asked treasury Reviewer A")
    expect(page.locator(".tally")).to_have_text("2 of 2 decided")

    page.get_by_role("button", name="Next draft").click()
    upload(page, "draft-2.md", filing(debts="1,490.00", opening="A new opening paragraph moves all that follows."))
    expect(row(page, "1,490.00")).to_contain_text("Reopened")
    expect(row(page, "1,950.00")).to_contain_text("Real mistake")
    page.get_by_role("button", name="What changed").click()
    expect(page.locator(".changes")).to_contain_text("1,480.00 → 1,490.00")
    page.keyboard.press("Escape")
    page.get_by_label("All sections").select_option(label="\u2003Debts")
    expect(page.locator(".row b")).to_have_text(["1,490.00"])
    page.keyboard.press("ArrowRight")
    expect(page.locator(".working .empty")).to_be_visible()
    expect(page.locator(".sources .empty")).to_be_hidden()

    saved = download(page, "Download", "JSON")
    assert saved.suggested_filename == "draft-2.crossfoot.json"
    checks = json.loads(saved.path().read_bytes())["checks"]
    [[decided]] = [check["decisions"] for check in checks if "decisions" in check]
    assert (decided["who"], decided["correction"]) == ("Reviewer A", "1,590.00")

    page.get_by_role("link", name="crossfoot").click()
    page.locator(".review", has_text="draft-1.md").get_by_role("button", name="Delete").click()
    page.locator("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator(".review", has_text="draft-1.md")).to_have_count(0)


def test_a_chinese_pdf_is_shown_as_printed(visit):
    page = visit(locale="zh-CN")
    upload(page, "募集说明书.pdf", (EXAMPLES / "bond-prospectus.pdf").read_bytes())
    expect(page.locator(".subject-pane mark.subject").first).to_be_in_viewport()
    expect(page.locator(".evidence-pane:visible mark.evidence").first).to_be_in_viewport()
    picture = page.locator(".subject-pane .page:has(mark.subject) img").first
    expect(picture).not_to_have_js_property("naturalWidth", 0)

    tick = page.locator(".subject-pane mark.agrees:not(.evidence)").first
    expect(tick).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    page.keyboard.press("c")
    expect(tick).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    tick.click()
    expect(page.locator(".working .verdict")).to_have_text("相符")

    width = picture.bounding_box()["width"]
    for key in "++-":
        page.keyboard.press(key)
    assert picture.bounding_box()["width"] > width * 1.1

    with pikepdf.open(download(page, "下载", "批注版 PDF").path()) as marked:
        assert any(note.Subtype == "/Highlight" for sheet in marked.pages for note in sheet.get("/Annots", ()))


def test_files_are_dropped_and_a_failed_upload_leaves_no_trace(visit, server):
    page = visit(locale="zh-CN")
    files = {"broken.pdf": "%PDF-1.7 and no more", "crossfoot.toml": 'rules_off = ["trend"]'}
    dropped = page.evaluate_handle(
        """(files) => {
          const transfer = new DataTransfer();
          for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
          return transfer;
        }""",
        files,
    )
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": dropped})
    page.locator(".chosen .primary").click()
    expect(page.locator(".status .failure")).to_have_text("broken.pdf：PDF 文件不完整；请重新下载或导出")

    page.get_by_role("button", name="重新上传").click()
    expect(page.locator(".file.kept")).to_contain_text("crossfoot.toml")
    upload(page, "heron.md", filing())
    expect(page.locator(".notice.warning")).to_contain_text("crossfoot.toml")
    expect(page.locator(".title")).to_have_text("heron.md")
    page.locator("input[accept='.xlsx']").set_input_files({"name": "a.xlsx", "mimeType": "text/plain", "buffer": b"x"})
    page.get_by_role("textbox", name="您的姓名").fill("复核人甲")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("无法读取此 .xlsx 工作簿")

    page.get_by_role("button", name="English").click()
    page.get_by_label("Drafts").select_option("1")
    expect(page.locator(".status .failure")).to_contain_text("the PDF is truncated")
    page.get_by_role("button", name="Remove this draft").click()
    page.locator("dialog").get_by_role("button", name="Remove").click()
    expect(page.get_by_label("Drafts").locator("option")).to_have_count(1)
    expect(page.locator(".working h2")).to_be_visible()
    page.keyboard.press("3")
    expect(page.locator(".tally")).to_have_text("1 of 2 decided")

    page.get_by_role("link", name="crossfoot").click()
    page.locator(".review", has_text="heron.md").get_by_role("button", name="Rename").click()
    page.keyboard.type("Project Heron, annual\n")
    expect(page.locator(".review", has_text="Project Heron, annual")).to_contain_text("1 of 2 decided")


def test_an_old_draft_points_to_the_newer_one_which_lists_what_it_lost(visit, server):
    review, first = server.checked(filing(opening="The order book stood at $7,315 thousand."))
    server.decide(first, "$7,315 thousand", "queried", note="asked sales")
    page = visit(first)
    server.checked(filing(), review=review)
    page.evaluate("dispatchEvent(new Event('focus'))")
    page.locator(".notice", has_text="there is a draft 2").get_by_role("button").click()
    page.get_by_role("button", name="List them").click()
    expect(page.locator("dialog tr")).to_contain_text("asked sales")
    page.locator("dialog").get_by_role("button", name="Withdraw").click()
    expect(page.get_by_role("button", name="List them")).to_be_hidden()


def test_a_page_that_was_not_read_is_named(visit, server, tmp_path):
    with pikepdf.open(EXAMPLES / "bond-prospectus.pdf") as pdf:
        del pdf.pages[2:]
        scan = pikepdf.Stream(pdf, bytes(100), Subtype=pikepdf.Name.Image, Width=10, Height=10, BitsPerComponent=8)
        scan.ColorSpace = pikepdf.Name.DeviceGray
        blank = pdf.add_blank_page()
        blank.contents_add(b"600 0 0 780 0 0 cm %s Do" % str(blank.add_resource(scan, pikepdf.Name.XObject)).encode())
        pdf.save(tmp_path / "partly.pdf")
    settings = ("crossfoot.toml", b"ocr = false")
    _, draft = server.checked((tmp_path / "partly.pdf").read_bytes(), "partly.pdf", companions=[settings])
    page = visit(draft)
    expect(page.locator(".notice.warning").first).to_contain_text("page 3")
    page.get_by_role("link", name="crossfoot").click()
    expect(page.locator(".review", has_text="partly.pdf")).to_contain_text("Not all read")


def test_a_deck_is_shown_as_text_and_its_findings_name_their_slides(visit):
    page = visit()
    upload(page, "deck.pptx", (EXAMPLES / "results-deck.pptx").read_bytes())
    page.locator(".row").last.click()
    expect(page.locator(".row[aria-selected='true'] small")).to_contain_text("slide")
    expect(page.locator(".subject-pane mark.subject")).to_be_in_viewport()
