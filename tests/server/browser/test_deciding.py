"""The application records what the reviewer meant, and nothing else."""

import io
from dataclasses import asdict, replace

import openpyxl
from playwright.sync_api import expect
from server.browser.acting import choose, download, row
from server.running import filing

from crossfoot.language.wording import catalogue
from crossfoot.records.checks import Aspect, Message
from crossfoot.server.checked import Checked
from crossfoot.server.detail import Describer
from crossfoot.server.layout import layouts

FIRST, SECOND = "1,480.00", "1,950.00"


def open_at(visit, draft, figure):
    page = visit(draft)
    choose(page, figure)
    return page


def listed(page):
    return page.locator(".row b").all_inner_texts()


def saved(server, draft, figure, *fields):
    return [tuple(each[field] for field in fields) for each in server.positions(draft)[figure]["current"]]


def test_a_double_click_decides_one_finding(visit, server, draft):
    page = visit(draft)
    first, _ = listed(page)
    page.get_by_role("button", name="Not a mistake").dblclick(delay=120)
    page.keyboard.press("Enter")
    page.keyboard.press("u")
    expect(page.locator("#toast")).to_have_text("Undone")
    assert server.outcomes(draft) == {}
    expect(row(page, first)).to_have_attribute("aria-selected", "true")


def test_keys_that_are_pressed_during_a_save_all_count(visit, server, draft):
    page, held = visit(draft), []
    first, second = listed(page)
    page.route("**/decisions?*", lambda route: held.append(route) if not held else route.continue_())
    page.keyboard.type("2nasked 2 teams\n3")
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()
    expect(page.locator(".tally")).to_have_text("2 of 2 decided")
    assert saved(server, draft, first, "outcome", "note") == [("not-mistake", "")]
    assert saved(server, draft, second, "outcome", "note", "correction") == [("queried", "asked 2 teams", "")]


def test_a_decision_while_the_server_is_down_says_so_and_can_be_made_again(visit, server, draft):
    page = visit(draft)
    _, second = listed(page)
    server.kill()
    try:
        page.keyboard.type("jnper the ledger\n3")
        expect(page.locator("#toast")).to_contain_text(f"The decision on {second} was not saved")
    finally:
        server.start()
    page.keyboard.press("3")
    expect(row(page, second)).to_contain_text("Queried")
    expect(page.locator(".arithmetic")).to_contain_text(second)
    assert saved(server, draft, second, "note") == [("per the ledger",)]


def test_a_note_waits_for_its_decision_through_other_findings_filters_and_languages(visit, server, draft):
    page = visit(draft)
    first, second = listed(page)
    page.keyboard.type("nasked treasury\nj")
    expect(page.get_by_label("Note")).to_have_value("")
    expect(row(page, first)).to_contain_text("Not saved")
    page.get_by_label("Any decision").select_option("undecided")
    page.keyboard.press("2")
    expect(page.locator(".tabs .conflicts b")).to_have_text("1")
    page.get_by_role("button", name="中文").click()
    expect(page.get_by_label("全部状态")).to_have_value("undecided")
    expect(page.locator(".row b")).to_have_text([first])
    expect(page.get_by_label("备注")).to_have_value("asked treasury")
    page.keyboard.press("3")
    expect(page.locator(".tabs .conflicts b")).to_have_text("0")
    assert [saved(server, draft, figure, "note") for figure in (first, second)] == [[("asked treasury",)], [("",)]]


def test_a_correction_that_was_left_blank_stays_blank_when_a_note_is_added(visit, server, draft):
    server.decide(draft, SECOND, "mistake")
    page = open_at(visit, draft, SECOND)
    page.keyboard.type("nfor the drafter to work out\n")
    expect(page.locator("#toast")).to_contain_text("Real mistake")
    assert saved(server, draft, SECOND, "correction", "note") == [("", "for the drafter to work out")]


def test_a_second_tab_shows_both_notes_before_it_overwrites_one(visit, server, draft):
    one, other = (open_at(visit, draft, SECOND) for _ in range(2))
    other.keyboard.type("nfrom the second tab\n")
    one.keyboard.type("nfrom the first tab\n3")
    expect(row(one, SECOND)).to_contain_text("Queried")
    other.evaluate("dispatchEvent(new Event('focus'))")
    expect(other.locator(".history")).to_contain_text("from the first tab")
    other.keyboard.press("3")
    expect(other.locator("dialog .entry")).to_contain_text(["from the first tab", "from the second tab"])
    assert saved(server, draft, SECOND, "note") == [("from the first tab",)]
    other.get_by_role("button", name="Replace it").click()
    expect(other.locator("#toast")).to_contain_text("Queried")
    assert saved(server, draft, SECOND, "note") == [("from the second tab",)]


def test_the_keys_of_a_chinese_input_method_fire_no_shortcut(visit, server, draft):
    server.decide(draft, SECOND, "queried")
    page = open_at(visit, draft, SECOND)
    method = page.context.new_cdp_session(page)
    page.keyboard.press("n")
    method.send("Input.imeSetComposition", {"text": "yi wen", "selectionStart": 6, "selectionEnd": 6})
    for key in ("2", "Escape", "Enter"):
        method.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key})
    method.send("Input.insertText", {"text": "已问"})
    # Safari ends the composition first, and then sends the Enter that ended it.
    method.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    expect(page.get_by_label("Note")).to_be_focused()
    method.send("Input.insertText", {"text": "财务部"})
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("Queried")
    assert saved(server, draft, SECOND, "outcome", "note") == [("queried", "已问财务部")]


def test_a_disagreement_is_in_sight_on_a_small_screen(visit, server, draft):
    server.decide(draft, SECOND, "mistake", correction="1,590.00", note="the digits are swapped " * 3)
    server.decide(draft, SECOND, "not-mistake", who="Reviewer B", note="it includes prepayments " * 3)
    page = open_at(visit, draft, SECOND)
    expect(page.locator(".history .entry")).to_have_count(2)
    expect(page.locator(".history .entry").last).to_be_in_viewport(ratio=1)


def test_coverage_the_list_and_the_workpaper_count_the_same_figures(visit, server, draft):
    page = visit(draft)
    page.keyboard.press("c")
    left, purple = page.locator(".key.unchecked b"), page.locator(".subject-pane mark.unchecked")
    expect(left).to_have_text("8")
    expect(purple).to_have_count(8)
    expect(page.locator(".tabs .unchecked b")).to_have_text("8")
    book = openpyxl.load_workbook(io.BytesIO(download(page, "Download", "Excel workpaper").path().read_bytes()))
    total = catalogue()["workpaper.left"]["en"]
    assert [cells[1] for cells in book["Summary"].values if cells[0] == total] == [8]

    choose(page, "410.00")
    page.keyboard.type("t4")
    expect(page.locator("#toast")).to_contain_text("Its conflicts and doubts stay open: 1.")
    choose(page, "2,963")
    page.keyboard.press("4")
    expect(left).to_have_text("4")
    expect(purple).to_have_count(4)
    assert server.outcomes(draft).keys().isdisjoint([FIRST, SECOND])
    choose(page, "520.00")
    page.get_by_role("button", name="Withdraw all").click()
    expect(left).to_have_text("7")


def test_an_unchecked_figure_shows_its_nearest_candidate_and_what_differs(visit, server, draft, check_markdown):
    result = check_markdown(filing().decode())
    checked = Checked(result, layouts(result))
    findings = {finding.subject.text: finding for finding in checked.findings.values()}
    about, against = (Message("report.labelled", {"label": "Tonnes", "text": year}) for year in ("2023", "2021"))
    reasoning = {"about": about, "against": against, "nearest": findings["845.00"].subject, "differs": Aspect.PERIOD}
    reasoned = replace(findings["4,417"], check=replace(findings["4,417"].check, **reasoning))
    page = visit(draft)
    # Which candidate the matcher finds is for its own tests, so this finding is given one.
    page.route("**/findings/*", lambda route: route.fulfill(json=asdict(Describer(checked, "en").detail(reasoned))))
    choose(page, "4,417")
    expect(page.locator(".working dd")).to_contain_text(["Tonnes: 2023", "Tonnes: 2021", "another period"])
    expect(page.locator(".evidence-pane:visible .bar")).to_contain_text("Nearest figure")
    expect(page.locator(".evidence-pane:visible mark.evidence")).to_have_text("845.00")
