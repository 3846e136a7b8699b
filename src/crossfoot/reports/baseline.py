"""Read the JSON report of an earlier draft."""

import json
from pathlib import Path
from typing import Any

from crossfoot.errors import CrossfootError
from crossfoot.records.checks import Verdict
from crossfoot.reports.json_report import SCHEMA
from crossfoot.review.drafts import Earlier


def read(path: Path) -> tuple[Earlier, ...]:
    try:
        report = json.loads(path.read_bytes())
        if report["schema"] > SCHEMA:
            raise CrossfootError(f"{path} was written by a newer crossfoot: upgrade, or check that draft again")
        return tuple(_entry(check) for check in report["checks"])
    except OSError as fault:
        raise CrossfootError(f"cannot read the baseline {path}: {fault.strerror}") from fault
    except (ValueError, KeyError, TypeError, RecursionError) as fault:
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
    )
