"""What screening found, for programs: as JSON and as CSV."""

import codecs
import csv
import io
import json
from dataclasses import asdict

from crossfoot.events.leads import Answer, Lead, Screening
from crossfoot.reports.leads.wording import Wording
from crossfoot.reports.plain import json_bytes, plain

_FIELDS = ("company", "event", "score", "where", "sentence", "full_name", "status", "watched", "match")
_LATER = ("date", "link", "through")  # these stand last, so that the columns before them keep their places


def as_json(screening: Screening) -> bytes:
    leads = screening.leads()
    record = {
        "schema": 1,
        "passages": screening.passages,
        "answers": [_answer(answer) for lead in leads for answer in lead.sources],
        "leads": [_lead(lead) for lead in leads],
        "left_out": screening.left_out,
        "parties": [asdict(party) for party in screening.parties],
        "warnings": list(screening.warnings),
    }
    return json_bytes(json.dumps(record, ensure_ascii=False, indent=1))


def _answer(answer: Answer) -> dict[str, object]:
    fields = {name: getattr(answer, name) for name in (*_FIELDS, *_LATER)}
    return fields | {"watched": answer.watched and answer.watched.name}


def _lead(lead: Lead) -> dict[str, object]:
    best = lead.best
    return {
        "company": lead.company,
        "event": lead.event,
        "score": best.score,
        "status": best.status,
        "match": best.match,
        "through": best.through,
        "ties": [asdict(tie) for tie in best.watched.ties] if best.watched else [],
        "sources": [_answer(answer) for answer in lead.sources],
    }


def as_csv(screening: Screening) -> bytes:
    """Returns a row for each answer. The answers of one lead have the same number."""
    text, wording = io.StringIO(), Wording("en")
    writer = csv.writer(text)
    columns = [*_FIELDS, "ties", "lead", *_LATER]
    writer.writerow(columns)
    for number, lead in enumerate(screening.leads(), 1):
        for answer in lead.sources:
            row = _answer(answer) | {"ties": "; ".join(wording.ties(answer.watched)), "lead": number}
            writer.writerow(_inert("" if row[name] is None else str(row[name])) for name in columns)
    return text.getvalue().encode(errors="replace")


def as_csv_file(screening: Screening) -> bytes:
    return codecs.BOM_UTF8 + as_csv(screening)  # without the mark, Excel garbles Chinese


def _inert(text: str) -> str:
    """A spreadsheet takes a cell that begins with one of these signs for a formula."""
    text = plain(text).strip()
    return f"'{text}" if text.startswith(tuple("=+-@＝＋－＠")) else text
