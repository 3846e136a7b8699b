"""The application in Chromium, used as a reviewer uses it."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from server.running import filing

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PATIENCE = 120_000  # milliseconds, for a check on a busy machine

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("the browser tests need `chromium` on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, server):
    """Opens a tab, and fails the test on a script error, a breach of policy or a request elsewhere.

    The tabs of one test share a browser's memory. With `draft`, the tab opens there, and knows the reviewer's name.
    """
    faults, contexts = [], []

    def open_page(draft=None, locale="en-GB"):
        if not contexts:
            contexts.append(browser.new_context(locale=locale, viewport={"width": 1280, "height": 800}))
        page = contexts[0].new_page()
        page.set_default_timeout(PATIENCE)
        # An error with a message for the reviewer is shown by the page, and is no fault of its scripts.
        page.on("pageerror", lambda error: error.name == "Error" or faults.append(error.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: server.address in sent.url or faults.append(sent.url))
        if draft:
            page.add_init_script("localStorage.setItem('reviewer', 'Reviewer A')")
        page.goto(server.entrance + (draft.replace("/api/reviews", "#").replace("/drafts", "") if draft else ""))
        expect(page.locator(".working h2" if draft else ".drop")).to_be_visible()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="module")
def shared(server):
    return server.checked(filing())


@pytest.fixture
def draft(server, shared):
    """A checked draft with no decisions in force."""
    yield shared[1]
    server.withdraw_all(*shared)
