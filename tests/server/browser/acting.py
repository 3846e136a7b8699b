"""What a reviewer does on a page."""

from playwright.sync_api import expect


def upload(page, name, content):
    chosen = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator(".drop input").set_input_files(chosen)
    page.locator(".chosen .primary").click()


def download(page, menu, form):
    page.get_by_role("button", name=menu).click()
    with page.expect_download() as saving:
        page.get_by_role("button", name=form).click()
    return saving.value


def row(page, figure):
    return page.locator(".row", has=page.locator("b", has_text=figure))


def mark(page, figure, pane="subject"):
    return page.locator(f".{pane}-pane:visible mark", has_text=figure).first


def choose(page, figure):
    """Click a figure on its page, and wait for its finding."""
    mark(page, figure).click()
    expect(page.locator(".subject-pane mark.subject")).to_have_text(figure)
