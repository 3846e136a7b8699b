"""The filing itself, marked up with annotations. Its pages' own content is not touched."""

import io
from collections.abc import Iterable

import pikepdf

from crossfoot.errors import CrossfootError
from crossfoot.records.checks import Verdict
from crossfoot.records.document import Box, Place
from crossfoot.records.result import Finding
from crossfoot.reports.narrator import shortened
from crossfoot.reports.pdf.annotations import Annotator
from crossfoot.reports.pdf.drawing import AMBER, BLUE, GREEN, GREY, RED, Colour, Label
from crossfoot.reports.plain import plain
from crossfoot.reports.report import Report
from crossfoot.reports.unread import page_ranges
from crossfoot.review.decisions import Outcome

BOOKMARK = "crossfoot: "
PAGE_LINKS = 3  # beside one figure; its bookmark links to every operand


def render(report: Report) -> bytes:
    try:
        with pikepdf.open(report.filing) as pdf:
            _mark_up(pdf, report)
            output = io.BytesIO()
            pdf.save(output, encryption=pdf.is_encrypted, object_stream_mode=pikepdf.ObjectStreamMode.generate)
    except pikepdf.PdfError as fault:
        raise CrossfootError(f"{report.filing.name} is too damaged to mark up: export it as a PDF again") from fault
    return output.getvalue()


def _mark_up(pdf: pikepdf.Pdf, report: Report) -> None:
    places = {place for finding in report.result.checks for place in (finding.subject, *finding.evidence)}
    annotator = Annotator(pdf, list(filter(_here, places)))
    raised = {finding.id for finding in report.raised}
    for finding in report.raised:
        _flag(annotator, report, finding)
    for finding in (*report.result.checks, *report.tables):
        if finding.id not in raised and _here(finding.subject):
            _tick(annotator, report, finding)
    for page in report.result.documents[0].unread_pages:
        warning = report.narrator.say("unread", pages=page)
        annotator.banner(page, [[Label(warning, RED)]], warning)
    _legend(annotator, report)
    annotator.finish()
    _bookmarks(pdf, annotator, report)


def _here(place: Place) -> bool:
    return place.document == 0 and any(isinstance(origin, Box) for origin in place.origins)


def _flag(annotator: Annotator, report: Report, finding: Finding) -> None:
    standing, narrator = report.standing(finding), report.narrator
    colour = RED if finding.verdict is Verdict.CONFLICTS or standing.outcome is Outcome.MISTAKE else AMBER
    if standing.outcome in (Outcome.NOT_MISTAKE, Outcome.CHECKED):
        colour = GREY
    evidence = list(filter(_here, finding.evidence))
    for place in filter(_here, (finding.subject, *finding.also)):
        annotator.highlight(place, colour, "\n".join(narrator.note(finding, standing, place)))
        targets = _one_a_page(evidence)[:PAGE_LINKS]
        annotator.labels(place, [(Label(f"p.{target.page}", colour), target) for target in targets])
    if _here(finding.subject):
        bears_on = narrator.say(
            "evidence-for", text=plain(finding.subject.text), where=narrator.locator(finding.subject)
        )
        for place in evidence:
            annotator.frame(place, finding.subject, bears_on)


def _tick(annotator: Annotator, report: Report, finding: Finding) -> None:
    narrator, check, standing = report.narrator, finding.check, report.standing(finding)
    decisions = [narrator.decision(decision) for decision in standing.current]
    if finding.verdict is Verdict.AGREES:
        sources = _one_a_page(check.evidence)
        away = [place for place in sources if (place.document, place.page) != (0, check.subject.page)]
        tied = narrator.say("ties-to", where=narrator.say("separator").join(map(narrator.locator, sources)))
        note = [tied if sources else narrator.word(check.message), narrator.arithmetic(check), narrator.support(check)]
        label = Label(",".join(map(_reference, away[:PAGE_LINKS])), GREEN, tick=True)
        target = next(filter(_here, away), None)
        annotator.labels(check.subject, [(label, target)], "\n".join(filter(None, note + decisions)))
    elif standing.outcome:
        annotator.labels(check.subject, [(Label("", BLUE, tick=True), None)], "\n".join(decisions))


def _one_a_page(places: Iterable[Place]) -> list[Place]:
    first: dict[tuple[int, int | None], Place] = {}
    for place in places:
        first.setdefault((place.document, place.page), place)
    return list(first.values())


def _letter(document: int) -> str:
    return chr(ord("A") + (document - 1) % 26) if document else ""


def _reference(place: Place) -> str:
    return f"{_letter(place.document)}{place.page or ''}"


def _legend(annotator: Annotator, report: Report) -> None:
    say, documents = report.narrator.say, report.result.documents

    def entry(colour: Colour, key: str, tick: bool = False) -> Label:
        return Label(say(key), colour, tick=tick, swatch=not tick)

    flags = [entry(RED, "conflicts"), entry(AMBER, "doubtful"), Label(say("legend-links"), GREY)]
    lines = [[Label("crossfoot", GREY), *flags], [entry(GREEN, "legend-tick", tick=True)]]
    if report.decisions:
        lines.append([entry(BLUE, "checked", tick=True), entry(GREY, "not-mistake")])
    if len(documents) > 1:
        names = (f"{_letter(index)} = {report.narrator.name(index)}" for index in range(1, len(documents)))
        lines.append([Label(name, GREY) for name in names])
    text = [
        report.summary,
        *report.scope,
        *report.warnings,
        *("; ".join(label.text for label in line) for line in lines),
    ]
    annotator.banner(1, lines, "\n".join([say("legend"), *text]))


def _bookmarks(pdf: pikepdf.Pdf, annotator: Annotator, report: Report) -> None:
    narrator = report.narrator

    def item(title: str, place: Place) -> pikepdf.OutlineItem:
        made = pikepdf.OutlineItem(shortened(title, 120), annotator.destination(place))
        made.is_closed = True
        return made

    top = pikepdf.OutlineItem(BOOKMARK + report.summary, 0)
    top.children.append(pikepdf.OutlineItem(narrator.say("legend"), 0))
    if unread := report.result.documents[0].unread_pages:
        top.children.append(pikepdf.OutlineItem(narrator.say("unread", pages=page_ranges(unread)), unread[0] - 1))
    for verdict in Verdict:
        findings = [finding for finding in report.raised if finding.verdict is verdict and _here(finding.subject)]
        if not findings:
            continue
        group = item(f"{narrator.say(f'title-{verdict}')} ({len(findings)})", findings[0].subject)
        group.is_closed = verdict is not Verdict.CONFLICTS
        top.children.append(group)
        for finding in findings:
            subject = finding.subject
            entry = item(
                f"{narrator.locator(subject)}  {subject.text}  {narrator.word(finding.check.message)}", subject
            )
            places = filter(_here, (*finding.evidence, *finding.also))
            entry.children.extend(item(f"{place.text}  {narrator.where(place)}", place) for place in places)
            group.children.append(entry)
    with pdf.open_outline() as outline:
        outline.root[:] = [top, *(old for old in outline.root if not str(old.title).startswith(BOOKMARK))]
