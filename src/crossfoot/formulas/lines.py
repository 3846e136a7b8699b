"""Sentences in JSON Lines: `{"text": …, "entities": …, "formulas": …}`."""

import json
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import TypeVar

from crossfoot.errors import CrossfootError

T = TypeVar("T")


def file_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as fault:
        raise CrossfootError(f"cannot read {path}: {fault.strerror}") from None


def read_lines(data: bytes, origin: str, convert: Callable[[Mapping[str, object]], T]) -> Iterator[T]:
    """Converts each line that is not blank. A line that is bad, or that `convert` refuses, is named by its number."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as fault:
        number = data.count(b"\n", 0, fault.start) + 1
        raise CrossfootError(f"{origin}, line {number}: not UTF-8; save the file as UTF-8") from None
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            if not isinstance(record, dict):
                raise ValueError("a line must be a JSON object")
            yield convert(record)
        except json.JSONDecodeError as fault:
            raise CrossfootError(f"{origin}, line {number}: not JSON ({fault.msg} at column {fault.colno})") from None
        except (ValueError, RecursionError) as fault:
            raise CrossfootError(f"{origin}, line {number}: {fault}") from None


def text_of(record: Mapping[str, object]) -> str:
    text = record.get("text")
    if not isinstance(text, str):
        raise ValueError('"text" must be a string')
    return text
