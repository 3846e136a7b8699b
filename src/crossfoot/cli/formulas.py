"""`crossfoot formulas`."""

import json
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from crossfoot.cli.console import progress_bar, standard_output, warn
from crossfoot.errors import CrossfootError

_TOO_LONG = "too long or too full of figures to read: split it into shorter sentences"


def formulas(
    sentence: Annotated[str | None, typer.Argument(metavar="SENTENCE", help="In Chinese or English.")] = None,
    jsonl: Annotated[
        str | None, typer.Option(metavar="FILE|-", help='Answer each line {"text", "entities"?} with a line of JSON.')
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="OUT.svg", help="Draw the formulas over the sentence.")
    ] = None,
    model: Annotated[Path | None, typer.Option(metavar="DIR", help="A formula model that you trained.")] = None,
) -> None:
    """Show the formulas that a sentence states."""
    if jsonl is not None and sentence is None and output is None:
        _answer_lines(jsonl, model)
    elif jsonl is not None:
        raise CrossfootError("--jsonl goes with neither a sentence nor --output")
    elif sentence is None or not sentence.strip():
        raise CrossfootError("give a sentence in quotes, or --jsonl FILE")
    else:
        _show(sentence, output, model)


def _show(sentence: str, output: Path | None, model: Path | None) -> None:
    from crossfoot.formulas.extractor import Extractor
    from crossfoot.reports import dag
    from crossfoot.saving import save

    if output and output.suffix.lower() != ".svg":
        raise CrossfootError(f"cannot tell what to write to {output}: end its name with .svg")
    [reading] = Extractor.load(model).read([sentence])
    if reading.too_long:
        raise CrossfootError(f"the sentence is {_TOO_LONG}")
    if not reading.formulas:
        warn("the sentence states no formula")
    with standard_output():
        for line in dag.in_words(reading):
            print(line)
    if output:
        save(output, dag.svg(reading).encode(), warn)


def _answer_lines(source: str, model: Path | None) -> None:
    from crossfoot.formulas.api import Formulas, checked_entities
    from crossfoot.formulas.extractor import Extractor
    from crossfoot.formulas.lines import file_bytes, read_lines, text_of

    def question(record: Mapping[str, object]) -> tuple[str, Mapping[str, tuple[int, int]] | None]:
        text, entities = text_of(record), record.get("entities")
        return text, None if entities is None else checked_entities(text, entities)

    extractor = Extractor.load(model)
    data = sys.stdin.buffer.read() if source == "-" else file_bytes(Path(source))
    questions = list(read_lines(data, "standard input" if source == "-" else source, question))
    with progress_bar() as progress:
        readings = extractor.read([text for text, _ in questions], None, progress, [given for _, given in questions])
    with standard_output():
        for number, found in enumerate(map(Formulas.of, readings), 1):
            answer = {"entities": found.entities, "formulas": found.formulas}
            print(json.dumps(answer | {"too_long": True} if found.too_long else answer))
            if found.too_long:
                warn(f"sentence {number} is {_TOO_LONG}")
