"""One page that opens offline, with each finding beside its sentence and its tables."""

from datetime import datetime
from functools import partial
from itertools import groupby

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from crossfoot.reports import arithmetic, changes, companions, requests
from crossfoot.reports.html import exhibits
from crossfoot.reports.narrator import excerpt
from crossfoot.reports.report import Report
from crossfoot.reports.sign_off import SignOff
from crossfoot.reports.version import version


def template(name: str) -> Template:
    environment = Environment(
        loader=PackageLoader("crossfoot.reports.html", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(name)


def render(report: Report) -> bytes:
    comparison, narrator = report.comparison, report.narrator
    page = template("report.html.jinja").render(
        report=report,
        narrator=narrator,
        say=narrator.say,
        page=SignOff(report),
        exhibits=exhibits,
        companions=companions,
        requests=requests,
        partial=partial,
        excerpt=excerpt,
        in_labels=arithmetic.in_labels,
        agreeing_prose=[finding for finding in report.result.agreements if finding.subject.cell is None],
        groups=[list(group) for _, group in groupby(report.requests, lambda request: request.support)],
        new={finding.id for finding in comparison.new} if comparison else None,
        changes=changes.groups(comparison, narrator) if comparison else [],
        version=version(),
        made=f"{datetime.now().astimezone():%Y-%m-%d %H:%M}",
    )
    return page.encode(errors="replace")
