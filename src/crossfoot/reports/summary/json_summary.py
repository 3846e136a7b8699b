"""The summary for programs."""

import json
from dataclasses import asdict

from crossfoot.reports.summary.model import Summary
from crossfoot.reports.version import version

SCHEMA = 1


def render(summary: Summary) -> bytes:
    filings = [asdict(filing) for filing in summary.filings]
    whole = {"schema": SCHEMA, "version": version(), "filings": filings, "left_out": dict(summary.left_out)}
    return json.dumps(whole, ensure_ascii=False).encode(errors="replace") + b"\n"
