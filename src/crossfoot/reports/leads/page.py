"""Leads as one page that opens offline, with the company and the event marked in each sentence."""

from itertools import groupby

from jinja2 import Environment, PackageLoader, StrictUndefined

from crossfoot.events.leads import Screening
from crossfoot.reports.leads.wording import Wording, pieces
from crossfoot.reports.plain import plain


def render(screening: Screening, wording: Wording) -> bytes:
    loader = PackageLoader("crossfoot.reports.leads", ".")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.globals |= {"wording": wording, "say": wording.say, "pieces": pieces, "plain": plain}
    leads = screening.leads()
    companies = [(company, list(its_leads)) for company, its_leads in groupby(leads, lambda lead: lead.company)]
    page = environment.get_template("page.html.jinja").render(screening=screening, leads=leads, companies=companies)
    return page.encode(errors="replace")
