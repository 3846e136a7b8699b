"""Turn records into bytes and back, in a format that holds only data.

The bytes are gzipped JSON: a list of rows, one for each object, of which the last is the whole. A row is the name of a
kind and then its values. A value is a string, a number, true, false, null, or `[n]` for the object of the nth row, so
an object that several others share is written once. Reading builds nothing but the kinds that are named here.
"""

import gzip
import json
import pkgutil
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import Enum
from importlib import import_module
from itertools import chain
from typing import Any

from crossfoot import records

_PLAIN = {str, int, float, bool, type(None)}


class UnreadableError(Exception):
    """The bytes are damaged, or were not packed from these kinds."""


class Packer:
    """Packs every kind of record that `crossfoot.records` defines, and the others that it is given."""

    def __init__(self, *others: type) -> None:
        self._names = {kind: f"{kind.__module__}.{kind.__name__}" for kind in (*_record_kinds(), *others)}
        self._fields = {kind: _field_names(kind) for kind in self._names}
        self._makers: dict[str, Callable[..., Any]] = {
            "tuple": lambda *items: items,
            "list": lambda *items: list(items),
            "frozenset": lambda *items: frozenset(items),
            "dict": lambda *items: dict(zip(items[::2], items[1::2], strict=True)),
            "float": float,
            "Decimal": Decimal,
            "date": date.fromisoformat,
            "datetime": datetime.fromisoformat,
            **{name: kind for kind, name in self._names.items()},
        }

    @property
    def shape(self) -> str:
        """A text that changes whenever a kind or a field is added, removed or moved."""
        return " ".join(f"{name}({','.join(self._fields[kind])})" for kind, name in self._names.items())

    def pack(self, whole: object) -> bytes:
        rows: list[list[object]] = []
        written: dict[int, tuple[list[int], object]] = {}  # holding each object keeps its id from being used again

        def refer(value: object) -> list[int]:
            if (known := written.get(id(value))) is None:
                name, parts = self._parts(value)
                rows.append([name, *[part if type(part) in _PLAIN else refer(part) for part in parts]])
                known = written[id(value)] = [len(rows) - 1], value
            return known[0]

        refer(whole)
        return gzip.compress(json.dumps(rows, separators=(",", ":"), check_circular=False).encode(), 1)

    def unpack(self, data: bytes) -> object:
        built: list[object] = []
        try:
            for name, *parts in json.loads(gzip.decompress(data)):
                built.append(self._makers[name](*[built[part[0]] if type(part) is list else part for part in parts]))
            return built[-1]
        except (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, ArithmeticError) as fault:
            raise UnreadableError(str(fault)) from fault

    def _parts(self, value: Any) -> tuple[str, Iterable[object]]:
        kind = type(value)
        if name := self._names.get(kind):
            return name, [getattr(value, field) for field in self._fields[kind]]
        if kind in (tuple, list, frozenset):
            return kind.__name__, value
        if kind in (Decimal, date, datetime):
            return kind.__name__, [str(value)]
        if isinstance(value, Mapping):
            return "dict", chain.from_iterable(value.items())
        if isinstance(value, float):  # such as NumPy's
            return "float", [float(value)]
        raise TypeError(f"{kind} is not a record, so it cannot be packed")


def _record_kinds() -> Iterator[type]:
    for found in pkgutil.iter_modules(records.__path__, f"{records.__name__}."):
        for kind in vars(import_module(found.name)).values():
            if isinstance(kind, type) and kind.__module__ == found.name and _field_names(kind):
                yield kind


def _field_names(kind: type) -> tuple[str, ...]:
    """Return the attributes from which an object of this kind is made again, or none if it is no record."""
    if issubclass(kind, Enum):
        return ("value",)
    return (
        tuple(field.name for field in fields(kind) if field.init)
        if is_dataclass(kind)
        else getattr(kind, "_fields", ())
    )
