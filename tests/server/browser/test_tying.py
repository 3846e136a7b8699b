"""Ties by hand, companions, the request list and refreshing."""

import io

import docx
from playwright.sync_api import expect
from server.browser.acting import choose, mark, row
from server.running import filing

OUTPUT = "Between them, our sites turned out 7,380 tonnes."
ORDERS = "The order book stood at $87,315 thousand."
ACCOUNTS = ("accounts.md", filing(assets="1,590.00", debts="1,840.00").replace(b"Northgate | 4,417", b"Kiln A | 4,417"))


def test_a_tie_by_hand_is_recomputed_signed_and_checked_again_in_the_next_draft(visit, server):
    review, first = server.checked(filing(opening=OUTPUT))
    page = visit(first)
    page.locator(".subject-pane mark", has_text="7,380").click()
    page.get_by_role("button", name="Tie by hand").click()
    mark(page, "4,417", "evidence").click()
    expect(page.locator(".trial .verdict")).to_have_text("Conflict")
    mark(page, "2,963", "evidence").click()
    expect(page.locator(".trial")).to_contain_text("4,417 + 2,963 = 7,380")
    page.get_by_label("How they combine").select_option("-")
    expect(page.locator(".trial .verdict")).to_have_text("Conflict")
    page.get_by_label("How they combine").select_option("+")
    expect(page.locator(".trial .verdict")).to_have_text("Agrees")
    page.keyboard.press("Enter")
    expect(page.locator(".working .verdict")).to_have_text("Agrees")
    expect(page.locator(".hand-tie")).to_contain_text("Reviewer A")

    _, second = server.checked(filing(opening=f"## Output\n\n{OUTPUT}").replace(b"2,963", b"3,100"), review=review)
    page = visit(second)
    row(page, "7,380").click()
    expect(page.locator(".working .verdict")).to_have_text("Conflict")
    expect(page.locator(".expected")).to_contain_text("7,517")
    page.locator(".hand-tie").get_by_role("button", name="Withdraw").click()
    expect(page.locator(".working .verdict")).to_have_text("Unchecked")
    page.keyboard.press("u")
    expect(page.locator(".working .verdict")).to_have_text("Conflict")


def test_not_the_same_fact_lasts_and_a_remembered_tie_does_too(visit, server):
    opening = "Total borrowings were $1,760.00 thousand in 2022. Inventory was $590.00 thousand in 2021."
    review, first = server.checked(filing(opening=opening))
    page = visit(first)
    choose(page, "$1,760.00 thousand")
    page.keyboard.press("x")
    expect(page.locator(".working .verdict")).to_have_text("Unchecked")
    later = filing(opening=opening)
    for was, now in (("880.00", "980.00"), ("| 1,760.00", "| 1,860.00"), ("| 590.00", "| 690.00"), ("1,415", "1,515")):
        later = later.replace(was.encode(), now.encode())
    _, second = server.checked(later, review=review)
    verdicts = {line["text"]: line["verdict"] for line in server.get(second)["findings"]}
    assert (verdicts["$1,760.00 thousand"], verdicts["$590.00 thousand"]) == ("unchecked", "conflicts")


def test_a_companion_has_its_own_tie_out_and_can_be_tied_to(visit, server):
    _, draft = server.checked(filing(opening=OUTPUT), companions=[ACCOUNTS])
    page = visit(draft)
    page.locator(".notice.companion", has_text="accounts.md").get_by_role("button").click()
    page.locator(".tie-out tr", has_text="1,590.00").get_by_role("button", name="1,950.00").click()
    expect(page.locator(".evidence-pane:visible .label")).to_contain_text("accounts.md")
    expect(page.locator(".evidence-pane:visible mark.evidence")).to_have_text(["1,590.00"])

    page.locator(".subject-pane p mark").click()
    page.keyboard.press("h")
    page.get_by_label("Look in").select_option(label="accounts.md")
    expect(page.locator(".evidence-pane:visible")).to_contain_text("Kiln A")
    page.get_by_label("Find a figure").fill("4417")
    expect(page.locator(".found b")).to_have_text(["4,417", "4,417"])
    page.get_by_label("Find a figure").fill("kiln 44")
    page.locator(".found .chip", has_text="Kiln A").click()
    page.get_by_role("button", name="Save the tie").click()
    expect(page.locator(".hand-tie")).to_contain_text("accounts.md")


def test_unchecked_figures_stand_under_their_support_and_a_fact_is_cleared_once(visit, server):
    _, draft = server.checked(
        filing(opening=f"{ORDERS}\n\n## Outlook\n\nWith orders of $87,315 thousand, we are busy.")
    )
    page = visit(draft)
    page.get_by_role("tab", name="Unchecked").click()
    expect(page.locator(".support").first).to_be_visible()
    support = page.locator(".support").last.inner_text()
    page.get_by_label("All rules").select_option(label=f"Needs: {support}")
    expect(page.locator(".support")).to_have_text([support])
    page.get_by_label("All rules").select_option("")
    row(page, "2 figures of a table").click()
    expect(page.locator(".row.nested b")).to_have_text(["4,417", "2,963"])
    row(page, "$87,315 thousand").filter(has_text="2 times").click()
    page.keyboard.press("4")
    expect(page.locator("#toast")).to_contain_text("in 2 places")
    assert [position["outcome"] for position in server.get(f"{draft}/decisions").values()] == ["checked"] * 2


def word_draft(inventory):
    document = docx.Document()
    document.add_heading("Harbourlight Cables annual report 2023")
    document.add_paragraph("Inventory was $660 thousand at December 31, 2023.")
    document.add_paragraph("In thousands of dollars")
    rows = [("Item", "December 31, 2023", "December 31, 2022"), ("Cash", "410", "380"), ("Inventory", inventory, "615")]
    for cells, texts in zip(document.add_table(3, 3).rows, rows, strict=True):
        for cell, text in zip(cells.cells, texts, strict=True):
            cell.text = text
    document.save(stream := io.BytesIO())
    return stream.getvalue()


def test_refresh_gives_the_prose_as_tracked_changes(visit, server):
    review, first = server.checked(word_draft("660"), "draft-1.docx")
    expect(visit(first).get_by_role("button", name="Refresh")).to_have_count(0)
    _, second = server.checked(word_draft("742"), "draft-2.docx", review)
    page = visit(second)
    page.get_by_role("button", name="Refresh").click()
    expect(page.locator("dialog .changes .figures")).to_contain_text("742")
    with page.expect_download() as saving:
        page.get_by_role("button", name="Word, with tracked changes").click()
    assert saving.value.suggested_filename == "draft-2.refreshed.docx"
    body = docx.Document(io.BytesIO(saving.value.path().read_bytes())).element
    assert (body.xpath("//w:del//w:delText/text()"), body.xpath("//w:ins//w:t/text()")) == (["660"], ["742"])
