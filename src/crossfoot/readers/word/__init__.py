"""Read a Word file as it would print with every tracked change accepted."""

import io
import zipfile

import docx
from docx.document import Document as WordFile
from docx.opc.exceptions import OpcError
from lxml import etree

from crossfoot.errors import CrossfootError
from crossfoot.readers import flow
from crossfoot.readers.pictures import with_pictures_read
from crossfoot.readers.word.body import Body
from crossfoot.readers.word.package import without_dangling_references
from crossfoot.records.document import Document
from crossfoot.records.progress import Progress
from crossfoot.workers import ALONE, Team


def read_word(data: bytes, progress: Progress, team: Team = ALONE, ocr: bool = False) -> Document:
    try:
        body = Body(open_word(data))
    except etree.XMLSyntaxError:
        raise _damaged() from None
    items = with_pictures_read(body.items(), progress, team, ocr)
    return flow.document("word", items, progress)


def open_word(data: bytes) -> WordFile:
    try:
        return docx.Document(io.BytesIO(without_dangling_references(data)))
    except (OpcError, zipfile.BadZipFile, etree.XMLSyntaxError, KeyError, ValueError, AttributeError):
        raise _damaged() from None


def _damaged() -> CrossfootError:
    return CrossfootError(
        "the Word file is damaged, nested too deeply or not a plain document; open it in Word and save it as .docx"
    )
