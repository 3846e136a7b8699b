"""The filing itself, marked up with annotations. Its pages' own content is not touched."""

import io
from collections.abc import Iterable

import pikepdf

from crossfoot.errors import CrossfootError
from crossfoot.records.checks import Verdict
from crossfoot.records.document import Place
from crossfoot.records.result import Finding
from crossfoot.reports import companions, requests
from crossfoot.reports.narrator import clipped
from crossfoot.reports.pdf.annotations import Annotator, is_on_page
from crossfoot.reports.pdf.bookmarks import add_bookmarks
from crossfoot.reports.pdf.drawing import AMBER, BLUE, GREEN, GREY, PURPLE, RED, Colour, Label
from crossfoot.reports.plain import plain
from crossfoot.reports.report import Report
from crossfoot.review.decisions import CLEARING, Outcome
from crossfoot.review.requests import Request

BANNER_COLUMNS = 120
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
    places = {
        place for finding in (*report.result.checks, *report.cells) for place in (finding.subject, *finding.evidence)
    }
    annotator = Annotator(pdf, list(filter(is_on_page, places)))
    raised = {finding.id for finding in report.raised}
    for finding in report.raised:
        _flag(annotator, report, finding)
    for finding in report.result.agreements:
        if finding.id not in raised and is_on_page(finding.subject):
            _tick(annotator, report, finding)
    for request in report.requests:
        for finding in request.findings:
            if finding.id not in raised and is_on_page(finding.subject):
                _number(annotator, report, request, finding)
    for page in report.result.documents[0].unread_pages:
        warning = report.narrator.say("unread", pages=page)
        annotator.banner(page, [[Label(warning, RED)]], warning)
    _legend(annotator, report)
    annotator.finish()
    add_bookmarks(pdf, annotator, report)


def _flag(annotator: Annotator, report: Report, finding: Finding) -> None:
    standing, narrator = report.standing(finding), report.narrator
    colour = RED if finding.verdict is Verdict.CONFLICTS or standing.outcome is Outcome.MISTAKE else AMBER
    if standing.outcome in CLEARING:
        colour = GREY
    evidence = list(filter(is_on_page, finding.evidence))
    for place in filter(is_on_page, (finding.subject, *finding.also)):
        annotator.highlight(place, colour, "\n".join(narrator.note(finding, standing, place)))
        targets = _one_a_page(evidence)[:PAGE_LINKS]
        annotator.labels(place, [(Label(f"p.{target.page}", colour), target) for target in targets])
    if is_on_page(finding.subject):
        bears_on = narrator.say(
            "evidence-for", text=plain(finding.subject.text), where=narrator.locator(finding.subject)
        )
        for place in evidence:
            annotator.frame(place, finding.subject, bears_on)


def _tick(annotator: Annotator, report: Report, finding: Finding) -> None:
    narrator, check, sources = report.narrator, finding.check, _one_a_page(finding.evidence)
    away = [place for place in sources if (place.document, place.page) != (0, check.subject.page)]
    tied = narrator.say("ties-to", where=narrator.say("separator").join(map(narrator.locator, sources)))
    note = [tied if sources else narrator.word(check.message), narrator.arithmetic(check), narrator.support(check)]
    note += [*narrator.reasoning(check), *map(narrator.decision, report.standing(finding).current)]
    label = Label(",".join(map(_reference, away[:PAGE_LINKS])), GREEN, tick=True)
    target = next(filter(is_on_page, away), None)
    annotator.labels(check.subject, [(label, target)], "\n".join(filter(None, note)))


def _number(annotator: Annotator, report: Report, request: Request, finding: Finding) -> None:
    """Mark what is left to check with the number of its request, and with a tick too once a reviewer has cleared it."""
    narrator = report.narrator
    standing = report.standing(finding if report.standing(finding).current else request.first)
    cleared = standing.outcome in CLEARING
    note = [requests.heading(request, narrator), *requests.reasons(request, finding, narrator)]
    note += map(narrator.decision, standing.current)
    label = Label(f"#{request.number}", BLUE if cleared else PURPLE, tick=cleared)
    if not finding.subject.text:
        annotator.outline(finding.subject, label.colour, "\n".join(note))
    annotator.labels(finding.subject, [(label, None)], "\n".join(note))


def _one_a_page(places: Iterable[Place]) -> list[Place]:
    first: dict[tuple[int, int | None], Place] = {}
    for place in places:
        first.setdefault((place.document, place.page), place)
    return list(first.values())


def _reference(place: Place) -> str:
    return f"{companions.letter(place.document)}{place.page or ''}"


def _legend(annotator: Annotator, report: Report) -> None:
    say, documents = report.narrator.say, report.result.documents

    def entry(colour: Colour, key: str, tick: bool = False) -> Label:
        return Label(say(key), colour, tick=tick, swatch=not tick)

    flags = [entry(RED, "conflicts"), entry(AMBER, "doubtful"), Label(say("legend-links"), GREY)]
    lines = [[Label("crossfoot", GREY), *flags], [entry(GREEN, "legend-tick", tick=True)]]
    if report.requests:
        lines.append([Label(report.narrator.say_from("support", "legend"), PURPLE)])
    if report.decisions:
        lines.append([entry(BLUE, "checked", tick=True), entry(GREY, "not-mistake")])
    if len(documents) > 1:
        names = (f"{companions.letter(index)} = {report.narrator.name(index)}" for index in range(1, len(documents)))
        lines.append([Label(name, GREY) for name in names])
    lines += [[Label(clipped(line, BANNER_COLUMNS), RED)] for line in (report.not_read, *report.scope[1:]) if line]
    text = [
        report.summary,
        *report.scope,
        *report.warnings,
        *("; ".join(label.text for label in line) for line in lines),
    ]
    annotator.banner(1, lines, "\n".join([say("legend"), *text]))
