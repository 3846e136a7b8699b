"""Labelled sentences."""

import json
import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from crossfoot.errors import CrossfootError
from crossfoot.formulas.api import checked_entities
from crossfoot.formulas.extractor import MOST_CHARACTERS, MOST_ENTITIES
from crossfoot.formulas.formula import Relation, Span
from crossfoot.formulas.lines import file_bytes, read_lines, text_of
from crossfoot.formulas.notation import names, parse, write


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    entities: Mapping[str, Span]
    formulas: tuple[Relation, ...]
    doc: str = ""  # the name of the file that it comes from

    def words(self, name: str) -> str:
        return self.text[slice(*self.entities[name])] if name in self.entities else name

    def line(self) -> str:
        record = {"doc": self.doc, "text": self.text, "entities": self.entities}
        return json.dumps(record | {"formulas": list(map(write, self.formulas))}, ensure_ascii=False)


def example_of(record: Mapping[str, object]) -> Example:
    text, written = text_of(record), record.get("formulas")
    entities = checked_entities(text, record.get("entities"))
    if not text.strip() or len(text) > MOST_CHARACTERS or len(entities) > MOST_ENTITIES:
        raise ValueError(f"a sentence has 1 to {MOST_CHARACTERS} characters and at most {MOST_ENTITIES} entities")
    if not isinstance(written, list) or not all(isinstance(formula, str) for formula in written):
        raise ValueError('"formulas" must be a list of strings, empty where the sentence states none')
    formulas = []
    for formula in written:
        try:
            formulas.append(parse(formula))
        except ValueError as fault:
            raise ValueError(f"cannot read the formula {formula!r}: {fault}") from None
        if unknown := set(names(formulas[-1])) - {*entities, "it", "now"}:
            raise ValueError(f'{formula!r} uses {min(unknown)}, which is not in "entities"')
    return Example(text, entities, tuple(formulas), str(record.get("doc", "")))


def read_examples(paths: Iterable[Path]) -> list[Example]:
    examples: list[Example] = []
    for path in paths:
        found = list(read_lines(file_bytes(path), str(path), example_of))
        if not found:
            raise CrossfootError(f"{path} holds no sentences")
        examples += found
    return examples


def issuer(doc: str) -> str:
    """Who filed a file that is named like `annual-report-acme-2024.pdf`: the last word before the year."""
    before_year = re.split(r"[-_ ](?:19|20)\d\d", Path(doc).stem)[0]
    return re.split(r"[-_ ]", before_year)[-1].lower()


def is_held_out(example: Example, percent: int) -> bool:
    """Whole issuers are held out, since an issuer repeats its own wording. Without a file name, single sentences."""
    return zlib.crc32((issuer(example.doc) or example.text).encode(errors="replace")) % 100 < percent


def split(examples: Sequence[Example], percent: int) -> tuple[list[Example], list[Example]]:
    """Those to train on, and those held out."""
    held = [is_held_out(example, percent) for example in examples]
    return [e for e, out in zip(examples, held, strict=True) if not out], [
        e for e, out in zip(examples, held, strict=True) if out
    ]
