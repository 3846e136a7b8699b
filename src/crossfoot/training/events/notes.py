"""What the project adds to the competition's labels. A note points into a passage by its id and by offsets.

`companies.jsonl` is model-labelled: every company of a passage, with all its events. The competition labels one event
in a passage that often holds several, so only these notes show that an event is absent.
A larger model's answers to unlabelled passages, which `evaluate events --answers` writes, have the same form.
"""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from crossfoot.formulas.lines import file_bytes, read_lines
from crossfoot.training.events.passages import OTHER, Passage, Row, merged

COMPANIES = Path(__file__).with_name("companies.jsonl")
NEWS = Path(__file__).with_name("news.jsonl")
CORRECTIONS = Path(__file__).with_name("corrections.jsonl")  # texts that a model answered, with every type put right

Note = tuple[int, int, list[str]]  # a name's offsets, and its events
Notes = Mapping[str, Sequence[Note]]


def read_notes(path: Path) -> Notes:
    return dict(read_lines(file_bytes(path), str(path), _notes_of))


def _notes_of(record: Mapping[str, object]) -> tuple[str, list[Note]]:
    key, names = record.get("passage"), record.get("names")
    if not isinstance(key, str) or not isinstance(names, list):
        raise ValueError('a line needs "passage" and "names", as `crossfoot evaluate events --answers` writes them')
    return key, [(int(start), int(end), events) for start, end, *events in names]


def note_lines(notes: Notes) -> bytes:
    records = ({"passage": key, "names": [[a, b, *events] for a, b, events in names]} for key, names in notes.items())
    return "".join(json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n" for record in records).encode()


def passages_of(rows: Sequence[Row], companies: Notes, taught: Notes, merge: bool = True) -> list[Passage]:
    """Each text once, with all that is known of it. Unmerged, each name is a passage of its own."""
    listed = {
        row.text: {row.text[start:end]: events for start, end, events in companies[row.key]}
        for row in rows
        if row.key in companies
    }
    answered = [row._replace(names=row.names or _taught(row, taught)) for row in merged(rows)]
    if not merge:
        return [Passage(r.text, {r.event: [name]}, listed.get(r.text)) for r in answered for name in r.names]
    answers: dict[str, dict[str, Sequence[str]]] = {r.text: {} for r in rows if r.text in listed or r.event == OTHER}
    for row in answered:
        if row.names:
            answers.setdefault(row.text, {})[row.event] = row.names
    return [Passage(text, found, listed.get(text)) for text, found in answers.items()]


def _taught(row: Row, taught: Notes) -> tuple[str, ...]:
    return tuple(row.text[start:end] for start, end, events in taught.get(row.key, ()) if row.event in events)
