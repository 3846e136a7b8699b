"""What was not read: pages and parts, which make a check incomplete, and pictures, which are left to the reviewer."""

import hashlib
from collections import Counter

from crossfoot.language.wording import word
from crossfoot.records.checks import Check, Message, Verdict
from crossfoot.records.document import Unread
from crossfoot.records.result import Finding, Result, Source

RULE = "unread-picture"


def unread_parts(source: Source) -> list[Unread]:
    """Return the sheets and embedded documents of a file that were not read."""
    return [part for part in source.content.unread if not part.is_picture]


def is_incomplete(result: Result) -> bool:
    """Say whether a page, sheet or embedded document of the filing or of a companion was not read."""
    return any(source.unread_pages or unread_parts(source) for source in result.documents)


def picture_findings(result: Result) -> list[Finding]:
    """Return an entry for each of the filing's pictures and charts, on which a reviewer can decide.

    The id rests on the words before the picture. The fingerprint is that of the whole file: nothing here can tell
    whether a picture was replaced, so a decision on one must not pass to the next draft.
    """
    filing = result.documents[0]
    findings, seen = [], Counter[str]()
    for part in filing.content.unread:
        if part.is_picture:
            place, message = filing.content.place_of(part, 0), Message(f"unread.{part.kind}-left")
            words = hashlib.sha256("".join(filter(str.isalpha, place.context)).encode()).hexdigest()[:16]
            seen[words] += 1
            check = Check(RULE, Verdict.UNCHECKED, place, message)
            findings.append(
                Finding(f"picture-{words}-{seen[words]}", filing.sha256[:16], word(message, filing.language), check)
            )
    return findings
