"""Filings as training material: their sentences, their tables' figures, and the labels that point into them."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from crossfoot.errors import CrossfootError
from crossfoot.formulas.lines import read_lines
from crossfoot.language.indicators import bare_label
from crossfoot.language.periods import Calendar
from crossfoot.language.sentences import split_sentences
from crossfoot.observations.filing import understand
from crossfoot.observations.model import Fact, Role
from crossfoot.observations.tables import read_grids
from crossfoot.readers import ENDINGS, read
from crossfoot.records.document import Document, Paragraph
from crossfoot.records.progress import Progress
from crossfoot.training.amounts import Amount
from crossfoot.training.examples import Example, example_of

_LONGEST_SENTENCE = 700


def find_filings(paths: Iterable[Path], excluded: Sequence[str]) -> list[Path]:
    """The files given and those directly in the folders given, less any whose name holds an excluded word."""
    found = []
    for path in paths:
        if not path.exists():
            raise CrossfootError(f"there is no file or folder {path}")
        found += sorted(file for file in path.iterdir() if file.suffix.lower() in ENDINGS) if path.is_dir() else [path]
    return [file for file in found if not any(word.lower() in file.name.lower() for word in excluded)]


def documents(paths: Sequence[Path], progress: Progress, warn: Callable[[str], None]) -> Iterator[tuple[str, Document]]:
    """One filing that cannot be read is no reason to lose the others."""
    for done, path in enumerate(paths, 1):
        try:
            yield path.name, read(path)
        except CrossfootError as fault:
            warn(f"left out: {fault}")
        progress("reading", done, len(paths))


def sentences_of(document: Document) -> list[str]:
    paragraphs = [block.text.string for block in document.blocks if isinstance(block, Paragraph)]
    sentences = (text[start:end] for text in paragraphs for start, end in split_sentences(text))
    return list(dict.fromkeys(sentence for sentence in sentences if len(sentence) <= _LONGEST_SENTENCE))


@dataclass(frozen=True, slots=True)
class Ledger:
    """All that mining needs of a filing."""

    name: str
    calendar: Calendar
    sentences: list[str]
    amounts: Mapping[str, list[Amount]]  # by label

    @classmethod
    def of(cls, name: str, document: Document) -> "Ledger":
        filing, amounts = understand(document), defaultdict(set)
        for grid in read_grids(filing):
            for fact in grid.facts.values():
                if fact.role is Role.LEVEL and fact.period and fact.number:
                    low, high = fact.operand.interval
                    for label in _labels(fact):
                        amounts[label].add(Amount(fact.period, float(low), float(high)))
        return cls(name, filing.calendar, sentences_of(document), {label: sorted(a) for label, a in amounts.items()})


def _labels(fact: Fact) -> list[str]:
    """A total goes by its table's heading too, and a row of a period by its column."""
    labels = [
        fact.row.label,
        *fact.grid.headings[-1:] * fact.row.is_total,
        *fact.column.headers[-1:] * bool(fact.row.period),
    ]
    return [bare for bare in map(bare_label, labels) if len(bare) > 1]


def sentence_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def offset_labels() -> dict[str, dict[str, Mapping[str, object]]]:
    """The project's own labels, by file name and sentence hash. They hold offsets and none of the words."""
    labels: dict[str, dict[str, Mapping[str, object]]] = defaultdict(dict)
    for record in read_lines(files("crossfoot.training").joinpath("labels.jsonl").read_bytes(), "labels.jsonl", dict):
        labels[str(record["doc"])][str(record["hash"])] = record
    return dict(labels)


def quoted_sentences(path: Path) -> list[str]:
    """Of every string in a data set that is one JSON value."""
    texts: list[str] = []
    try:
        json.loads(path.read_bytes(), object_hook=lambda fields: texts.extend(filter(_is_text, fields.values())))
    except (OSError, ValueError) as fault:
        raise CrossfootError(f"cannot read {path} as JSON: {fault}") from None
    return list(dict.fromkeys(text[start:end] for text in texts for start, end in split_sentences(text)))


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def labelled(sentences: Iterable[str], labels: Mapping[str, Mapping[str, object]]) -> list[Example]:
    return [example_of({**record, "text": text}) for text in sentences if (record := labels.get(sentence_hash(text)))]
