"""The names of companies: those that a text mentions, and that of the one whose filing it is."""

from collections.abc import Iterator

from crossfoot.language.terms import Glossary, Terms
from crossfoot.language.text import fold
from crossfoot.language.vocabulary import pattern, says
from crossfoot.observations.filing import Filing
from crossfoot.records.document import Table

_COVER_BLOCKS = 60


def companies_in(text: str) -> Iterator[str]:
    """Each full name in a text, folded and without its legal form."""
    if says("aspects.company_form", fold(text)):
        for found in pattern("aspects.company").finditer(text):
            name = pattern("aspects.before_company").sub("", fold(found[0]))
            yield pattern("aspects.company_form").sub(" ", name).strip(" ,.")


def issuer_of(filing: Filing, glossary: Glossary) -> Terms:
    """The company that the first pages name first. It has no parts where they name none."""
    blocks = filing.document.blocks[:_COVER_BLOCKS]
    texts = (part.text for block in blocks for part in (block.cells() if isinstance(block, Table) else [block]))
    return glossary.phrase(next((name for text in texts for name in companies_in(text.string)), ""))
