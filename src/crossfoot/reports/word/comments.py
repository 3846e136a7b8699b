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
        threads = [entry for root in parts.of_type("commentsExtended+xml") for entry in root]
        answered = {entry.get(f"{_THREAD}paraIdParent") for entry in threads} - {None}
        answered |= {entry.get(f"{_THREAD}paraId") for entry in threads if entry.get(f"{_THREAD}done") in ("1", "true")}
        ours = [comment for comment in self._comments if comment.author in (AUTHOR, TO_CHECK)]
        self._kept = Counter(comment.text for comment in ours if _paragraph_ids(comment) & answered)
        _remove([comment for comment in ours if not _paragraph_ids(comment) & answered], parts)

    def add(self, runs: Sequence[Element], lines: Sequence[str], author: str = AUTHOR) -> None:
        text = "\n".join(lines)
        if self._kept[text]:
            self._kept[text] -= 1
        elif runs:
            comment = self._comments.add_comment(text, author=author, initials="CF")
            _outside_text_box(runs[0]).insert_comment_range_start_above(comment.comment_id)
            _outside_text_box(runs[-1]).insert_comment_range_end_and_reference_below(comment.comment_id)


def _outside_text_box(run: Element) -> Element:
    """Word allows no comment in a text box, so it goes on the run that holds the box."""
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
