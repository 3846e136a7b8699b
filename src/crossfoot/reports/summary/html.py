"""The summary as one page with plots, which opens offline."""

import os
from datetime import datetime
from urllib.parse import quote

from crossfoot.reports.html import template
from crossfoot.reports.plain import plain
from crossfoot.reports.summary.model import Summary
from crossfoot.reports.version import version


def render(summary: Summary) -> bytes:
    page = template("summary.html.jinja").render(
        summary=summary,
        say=summary.say,
        plain=plain,
        link=lambda path: quote(os.fsencode(path)),
        version=version(),
        made=f"{datetime.now().astimezone():%Y-%m-%d %H:%M}",
    )
    return page.encode(errors="replace")
