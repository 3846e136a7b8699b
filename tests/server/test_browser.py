"""The application in Chromium, used as a reviewer uses it."""

import json
import shutil

import pikepdf
import pytest
from playwright.sync_api import expect, sync_playwright
from server.running import EXAMPLES, filing

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the browser tests need `chromium` on the PATH")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, server):
    """Opens the application, and fails the test on a script error, a breach of policy or a request elsewhere."""
    faults, contexts = [], []

    def open_page(locale):
        contexts.append(browser.new_context(locale=locale, viewport={"width": 1440, "height": 900}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: server.address in sent.url or faults.append(sent.url))
        page.goto(server.address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def upload(page, name, content):
    page.locator(".drop input").set_input_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    )
    page.locator(".chosen .primary").click()


def download(page, menu, form):
    page.get_by_role("button", name=menu).click()
    with page.expect_download() as saving:
        page.get_by_role("button", name=form).click()
    return saving.value


def row(page, figure):
    return page.locator(".row", has=page.locator("b", has_text=figure))


def test_from_first_draft_to_download(visit, server):
    page = visit("en-GB")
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
    page = visit("zh-CN")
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

    with pikepdf.open(download(page, "下载", "批注版 PDF").path()) as marked:
        assert any(note.Subtype == "/Highlight" for sheet in marked.pages for note in sheet.get("/Annots", ()))
