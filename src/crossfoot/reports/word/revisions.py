"""A correction as a tracked deletion and insertion, in the name of the reviewer who accepted it."""

from collections.abc import Sequence
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count

from docx.oxml.ns import qn
from docx.oxml.parser import OxmlElement

from crossfoot.reports.word.parts import Element, Parts

_ID = qn("w:id")
_INSERTIONS = (qn("w:ins"), qn("w:moveTo"))


class Revisions:
    def __init__(self, parts: Parts) -> None:
        used = [value for root in parts.stories() for value in root.xpath("//@*[local-name()='id']") if value.isdigit()]
        self._ids = count(max((int(value) for value in used if len(value) < 9), default=0) + 1)

    def replace(self, runs: Sequence[Element], text: str, who: str, when: datetime) -> None:
        if not runs or any(run.getparent().tag == qn("w:del") for run in runs):
            return  # another finding's correction has already struck this figure out
        for run in runs:
            deletion = self._revision("w:del", who, when)
            run.addprevious(deletion)
            deletion.append(run)
            for characters in run.findall(qn("w:t")):
                characters.tag = qn("w:delText")
        if text:
            insertion = self._revision("w:ins", who, when)
            insertion.append(_run_like(runs[0], text))
            self._end_of(deletion).addnext(insertion)
        for run in runs:
            _drop_if_own(run.getparent(), who)

    def _revision(self, tag: str, who: str, when: datetime) -> Element:
        date = f"{when.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
        return OxmlElement(tag, {_ID: str(next(self._ids)), qn("w:author"): who, qn("w:date"): date})

    def _end_of(self, deletion: Element) -> Element:
        """Insertions may not nest, so where the figure is someone's tracked insertion, theirs is cut in two."""
        theirs = deletion.getparent()
        if theirs.tag not in _INSERTIONS:
            return deletion
        if rest := list(deletion.itersiblings()):
            second = theirs.makeelement(theirs.tag, {**theirs.attrib, _ID: str(next(self._ids))})
            second.extend(rest)
            theirs.addnext(second)
        return theirs


def _drop_if_own(deletion: Element, who: str) -> None:
    """What an author strikes from their own tracked insertion just goes, as in Word.

    LibreOffice reads such a deletion as plain text, which then stays whether the changes are accepted or rejected.
    """
    insertion = deletion.getparent()
    if insertion.tag == qn("w:ins") and insertion.get(qn("w:author")) == who:
        insertion.remove(deletion)
        if not len(insertion):
            insertion.getparent().remove(insertion)


def _run_like(model: Element, text: str) -> Element:
    run: Element = OxmlElement("w:r")
    if (look := model.find(qn("w:rPr"))) is not None:
        look = deepcopy(look)
        for earlier_change in look.findall(qn("w:rPrChange")):
            look.remove(earlier_change)
        run.append(look)
    run.add_t(text)
    return run
