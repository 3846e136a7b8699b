"""Our comments in a Word file: those of an earlier run go, unless someone has answered or resolved them."""

from collections import Counter
from collections.abc import Sequence

from docx.comments import Comment
from docx.document import Document
from docx.oxml.ns import qn

from crossfoot.reports.word.parts import Element, Parts

AUTHOR = "crossfoot"
# The summary and the requests for support are many, so they go under a name of their own, which Word can hide.
TO_CHECK = "crossfoot: to check"

_PARAGRAPH_ID = "{http://schemas.microsoft.com/office/word/2010/wordml}paraId"
_THREAD = "{http://schemas.microsoft.com/office/word/2012/wordml}"
_MARKS = [qn(f"w:comment{name}") for name in ("RangeStart", "RangeEnd", "Reference")]


class Comments:
    def __init__(self, document: Document, parts: Parts) -> None:
        self._comments = document.comments
        marks = list(document.element.iter(qn("w:footnoteReference"), qn("w:endnoteReference")))
        # Word writes a text box twice, and shows the first.
        self._marks = {(mark.tag, mark.get(qn("w:id"))): mark.getparent() for mark in reversed(marks)}
        threads = [entry for root in parts.of_type("commentsExtended+xml") for entry in root]
        answered = {entry.get(f"{_THREAD}paraIdParent") for entry in threads} - {None}
        answered |= {entry.get(f"{_THREAD}paraId") for entry in threads if entry.get(f"{_THREAD}done") in ("1", "true")}
        ours = [comment for comment in self._comments if comment.author in (AUTHOR, TO_CHECK)]
        self._kept = Counter(comment.text for comment in ours if _paragraph_ids(comment) & answered)
        _remove([comment for comment in ours if not _paragraph_ids(comment) & answered], parts)

    def add(self, runs: Sequence[Element], lines: Sequence[str], author: str = AUTHOR) -> None:
        """One that cannot stand on its own words quotes them."""
        anchors = list(map(self._anchor, runs))
        quoted = [f"“{''.join(run.text for run in runs)}”"] * (anchors != list(runs))
        text = "\n".join([*quoted, *lines])
        if self._kept[text]:
            self._kept[text] -= 1
        elif runs:
            comment = self._comments.add_comment(text, author=author, initials="CF")
            anchors[0].insert_comment_range_start_above(comment.comment_id)
            anchors[-1].insert_comment_range_end_and_reference_below(comment.comment_id)

    def _anchor(self, run: Element) -> Element:
        """The run of the body that holds a run's text box, or the mark of its note.

        Word allows no comment in a text box, and LibreOffice does not open a file that has one in a footnote.
        """
        for note in run.iterancestors(qn("w:footnote"), qn("w:endnote")):
            run = self._marks.get((f"{note.tag}Reference", note.get(qn("w:id"))), run)
        return [run, *run.iterancestors(qn("w:r"))][-1]


def _paragraph_ids(comment: Comment) -> set[str]:
    return {paragraph._p.get(_PARAGRAPH_ID) or "" for paragraph in comment.paragraphs} - {""}


def _remove(comments: Sequence[Comment], parts: Parts) -> None:
    ids = {str(comment.comment_id) for comment in comments}
    for mark in [mark for root in parts.stories() for mark in root.iter(*_MARKS) if mark.get(qn("w:id")) in ids]:
        holder = mark.getparent()
        holder.remove(mark)
        if holder.tag == qn("w:r") and all(child.tag == qn("w:rPr") for child in holder):
            holder.getparent().remove(holder)
    # Word keeps a comment's thread, lasting id and date in three more parts, each keyed by the one before.
    keys = {key for comment in comments for key in _paragraph_ids(comment)}
    for kind in ("commentsExtended+xml", "commentsIds+xml", "commentsExtensible+xml"):
        for entry in [entry for root in parts.of_type(kind) for entry in root]:
            own = {value for name, value in entry.attrib.items() if name.endswith(("}paraId", "}durableId"))}
            if own & keys:
                keys |= own
                entry.getparent().remove(entry)
    for comment in comments:
        element: Element = comment._comment_elm
        element.getparent().remove(element)
