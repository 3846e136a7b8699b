"""Read the JSON report of an earlier draft."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from crossfoot.drafts import stored
from crossfoot.drafts.baseline import Baseline
from crossfoot.drafts.older_reports import OlderReport, Quote, Tick
from crossfoot.errors import CrossfootError
from crossfoot.records.checks import Basis, Verdict
from crossfoot.reports.json_report import SCHEMA
from crossfoot.review.drafts import Earlier


class EarlierReport(NamedTuple):
    findings: tuple[Earlier, ...]
    ties: Baseline


def read(path: Path) -> EarlierReport:
    try:
        report = json.loads(path.read_bytes())
        if report["schema"] > SCHEMA or ("memory" in report and report["memory"]["format"] > stored.FORMAT):
            raise CrossfootError(f"{path} was written by a newer crossfoot: upgrade, or check that draft again")
        ties = stored.load(report["memory"]) if "memory" in report else _older(report["checks"])
        return EarlierReport(tuple(map(_entry, report["checks"])), ties)
    except OSError as fault:
        raise CrossfootError(f"cannot read the baseline {path}: {fault.strerror}") from fault
    except (ValueError, LookupError, TypeError, ArithmeticError, RecursionError) as fault:
        advice = "make one with `crossfoot check EARLIER -o EARLIER.json`"
        raise CrossfootError(f"the baseline {path} is not a whole JSON report of crossfoot: {advice}") from fault


def _entry(check: Any) -> Earlier:
    subject = check["subject"]
    return Earlier(
        str(check["id"]),
        str(check["fingerprint"]),
        Verdict(check["verdict"]),
        str(check["message"]),
        str(subject["text"]),
        str(subject["context"]),
        subject["page"] and int(subject["page"]),
        tuple((str(place["text"]), str(place["context"])) for place in check.get("also", ())),
        "arithmetic" in check,
    )


def _older(checks: Any) -> OlderReport:
    agreeing = [check for check in checks if check["verdict"] == Verdict.AGREES]
    ticks = [_tick(each) for check in agreeing for each in (check, *check.get("others", ()))]
    return OlderReport({str(check["id"]): _quote(check["subject"]) for check in checks}, tuple(filter(None, ticks)))


def _tick(check: Any) -> Tick | None:
    if check["verdict"] != Verdict.AGREES or "arithmetic" not in check:
        return None
    evidence, basis = tuple(map(_quote, check["evidence"])), Basis(check["basis"]) if "basis" in check else None
    return Tick(str(check["rule"]), _quote(check["subject"]), evidence, str(check["arithmetic"]), basis)


def _quote(place: Any) -> Quote:
    page, where = place["page"] and int(place["page"]), str(place["where"])
    return Quote(int(place["document"]), page, where, str(place["context"]), int(place["offset"]), str(place["text"]))
