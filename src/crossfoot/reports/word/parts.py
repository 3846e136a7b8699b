"""The XML of a Word file's parts, and the runs that hold a figure."""

import io
from collections.abc import Iterable
from itertools import islice
from typing import Any

from docx.document import Document
from docx.opc.oxml import serialize_part_xml
from docx.opc.part import XmlPart
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml

from crossfoot.readers.word.runs import isolate, paragraphs, runs
from crossfoot.records.document import Origin, Run

Element = Any  # python-docx's element classes have no complete types

_STORIES = ("document.main+xml", "footnotes+xml", "endnotes+xml")


class Parts:
    """python-docx keeps footnotes and the like as bytes, so those are parsed here, and `saved` puts them back."""

    def __init__(self, document: Document) -> None:
        self._parts = {str(part.partname): part for part in document.part.package.iter_parts()}
        self._document = document
        self._body = str(document.part.partname)
        self._roots: dict[str, Element] = {}
        self._paragraphs: dict[str, list[Element]] = {}

    def root(self, name: str) -> Element:
        if name not in self._roots:
            part = self._parts[name]
            self._roots[name] = part.element if isinstance(part, XmlPart) else parse_xml(part.blob)
        return self._roots[name]

    def of_type(self, *endings: str) -> list[Element]:
        return [self.root(name) for name, part in self._parts.items() if part.content_type.endswith(endings)]

    def stories(self) -> list[Element]:
        """The parts in which a comment may be anchored."""
        return self.of_type(*_STORIES)

    def runs(self, origins: Iterable[Origin]) -> list[Element]:
        """Runs that hold these characters and no others, split from their neighbours if need be."""
        found: list[Element] = []
        for origin in origins:
            if isinstance(origin, Run):
                paragraph = self._paragraphs_of(origin.part)[origin.paragraph]
                # A picture has no characters, and stands for its whole paragraph.
                found += isolate(paragraph, origin.start, origin.end) if origin.end else runs(paragraph)
        return found

    def opening(self) -> list[Element]:
        """The first run of the body, for a comment on the file as a whole."""
        return list(islice((run for paragraph in self._paragraphs_of(self._body) for run in runs(paragraph)), 1))

    def _paragraphs_of(self, part: str) -> list[Element]:
        if part not in self._paragraphs:
            self._paragraphs[part] = paragraphs(self.root(part))
        return self._paragraphs[part]

    def beside(self, origins: Iterable[Origin]) -> list[Element]:
        """Return a run of the paragraph that holds a picture, whose figures have no runs of their own."""
        holders = (self._paragraphs[origin.part][origin.paragraph] for origin in origins if isinstance(origin, Run))
        return [run for paragraph in holders for run in paragraph.iterchildren(qn("w:r"))][:1]

    def saved(self) -> bytes:
        for name, root in self._roots.items():
            if not isinstance(self._parts[name], XmlPart):
                self._parts[name]._blob = serialize_part_xml(root)
        self._document.save(output := io.BytesIO())
        return output.getvalue()
