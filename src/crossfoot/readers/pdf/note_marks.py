"""Raised footnote marks, which would read as one more digit of a figure, or as a negative one."""

import re
from bisect import bisect
from statistics import median

from crossfoot.readers.pdf.page import Span

_MARK = re.compile(
    r"(?:[ ,，、]*(?:[(（\[] ?\w{1,3}(?:, ?\w{1,2}){0,4} ?[)）\]]"
    r"|[^\W\d]?\d{1,2}(?!\d)|[a-z](?![a-z])|[*†‡®™℠])){1,6},?"
)
_SMALLER = 0.88


def without_note_marks(spans: list[Span]) -> list[Span]:
    """Marks are dropped, save the one that opens a footnote. Other raised text comes down to its line.

    The spans are in order from the top.
    """
    baselines = [span.baseline for span in spans]
    kept = []
    for i, span in enumerate(spans):
        hosts = []
        if len(span.text) < 16:
            start = bisect(baselines, span.baseline + 0.15 * span.size, i)
            below = spans[start : bisect(baselines, span.baseline + 1.1 * span.size, start)]
            hosts = [other for other in below if _is_raised_beside(span, other)]
        if not hosts:
            kept.append(span)
        elif not _MARK.fullmatch(span.text):
            kept.append(span._replace(baseline=hosts[0].baseline, size=hosts[0].size))
        elif all(host.left > span.left for host in hosts) and _opens_note(span, hosts[0], spans):
            kept.append(_bracketed(span)._replace(baseline=hosts[0].baseline, size=hosts[0].size))
    return kept


def _is_raised_beside(mark: Span, host: Span) -> bool:
    raised = mark.size < _SMALLER * host.size and 0.14 < (host.baseline - mark.baseline) / host.size < 0.65
    is_label = host.size > max(14, 1.4 * mark.size) and len(host.text) < 16 and sum(map(str.isalpha, mark.text)) > 3
    return raised and not is_label and host.left - 2.5 * host.size < mark.right and mark.left < host.right + host.size


def _opens_note(mark: Span, host: Span, spans: list[Span]) -> bool:
    """A mark may also fall at the start of a line of the main text, which is larger than the notes."""
    if (
        any(other.right < mark.left and abs(other.baseline - host.baseline) < 1 for other in spans)
        and len(host.text) < 20
    ):
        return False
    return not mark.text.isdigit() or host.size < median(
        span.size for span in spans if len(span.text) >= len(host.text)
    )


def _bracketed(mark: Span) -> Span:
    if not mark.text.isalnum():
        return mark
    lefts, rights = (edges[:1] + edges + edges[-1:] for edges in (mark.lefts, mark.rights))
    return mark._replace(text=f"({mark.text})", lefts=lefts, rights=rights)
