"""The bookmarks of a marked-up PDF: what was raised, the tie-out against each companion, and the request list."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import pikepdf
from pikepdf import OutlineItem

from crossfoot.records.checks import Verdict
from crossfoot.records.document import Place
from crossfoot.reports import companions, requests
from crossfoot.reports.narrator import shortened
from crossfoot.reports.pdf.annotations import Annotator, is_on_page
from crossfoot.reports.report import Report
from crossfoot.reports.unread import page_ranges

BOOKMARK = "crossfoot: "


def add_bookmarks(pdf: pikepdf.Pdf, annotator: Annotator, report: Report) -> None:
    """Put ours first, in place of those of an earlier run."""
    narrator, maker = report.narrator, _Maker(annotator, report)
    top = OutlineItem(BOOKMARK + report.summary, 0)
    top.children.extend(OutlineItem(line, 0) for line in (narrator.say("legend"), *report.scope))
    if unread := report.result.documents[0].unread_pages:
        top.children.append(OutlineItem(narrator.say("unread", pages=page_ranges(unread)), unread[0] - 1))
    top.children.extend((*maker.raised(), *maker.tie_outs(), *maker.requests()))
    with pdf.open_outline() as outline:
        outline.root[:] = [top, *(old for old in outline.root if not str(old.title).startswith(BOOKMARK))]


class _Maker:
    def __init__(self, annotator: Annotator, report: Report) -> None:
        self.annotator, self.report, self.narrator = annotator, report, report.narrator

    def item(self, title: str, place: Place | None, children: Sequence[OutlineItem] = ()) -> OutlineItem:
        destination = self.annotator.destination(place) if place and is_on_page(place) else 0
        made = OutlineItem(shortened(title, 160), destination)
        made.is_closed = True
        made.children.extend(children)
        return made

    def raised(self) -> Iterator[OutlineItem]:
        narrator = self.narrator
        for verdict in Verdict:
            findings = [f for f in self.report.raised if f.verdict is verdict and is_on_page(f.subject)]
            entries = []
            for finding in findings:
                subject, places = finding.subject, filter(is_on_page, (*finding.evidence, *finding.also))
                title = f"{narrator.locator(subject)}  {subject.text}  {narrator.word(finding.check.message)}"
                entries.append(
                    self.item(title, subject, [self.item(f"{p.text}  {narrator.where(p)}", p) for p in places])
                )
            if findings:
                group = self.item(f"{narrator.say(f'title-{verdict}')} ({len(findings)})", findings[0].subject, entries)
                group.is_closed = verdict is not Verdict.CONFLICTS
                yield group

    def tie_outs(self) -> Iterator[OutlineItem]:
        narrator = self.narrator
        for tie_out in self.report.tie_outs:
            tables = []
            for tally in tie_out.tallies:
                ties = [
                    self.item(companions.difference(t, narrator), t.place) for t in (*tally.differ, *tally.restated)
                ]
                tables.append(self.item(companions.line(tally, narrator), tally.place, ties))
            yield self.item(companions.headline(tie_out, narrator), None, tables)

    def requests(self) -> Iterator[OutlineItem]:
        narrator, kinds = self.narrator, []
        for _, group in groupby(self.report.requests, lambda request: request.support):
            listed = list(group)
            items = [
                self.item(
                    f"#{r.number}  {'' if r.table else r.first.subject.text}  {requests.where(r, narrator)}",
                    r.first.subject,
                )
                for r in listed
            ]
            kinds.append(
                self.item(f"{requests.kind(listed[0], narrator)} ({len(listed)})", listed[0].first.subject, items)
            )
        if kinds:
            yield self.item(f"{narrator.say_from('support', 'title')} ({len(self.report.requests)})", None, kinds)
