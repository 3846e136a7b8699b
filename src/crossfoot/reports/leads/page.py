"""Leads as one page that opens offline, with the company and the event marked in each sentence."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from crossfoot.events.leads import Screening
from crossfoot.reports.leads.wording import Wording, pieces
from crossfoot.reports.plain import plain


def render(screening: Screening, wording: Wording) -> bytes:
    loader = PackageLoader("crossfoot.reports.leads", ".")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    page = environment.get_template("page.html.jinja").render(
        screening=screening, leads=screening.leads(), wording=wording, say=wording.say, pieces=pieces, plain=plain
    )
    return page.encode(errors="replace")
