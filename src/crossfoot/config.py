"""A firm's own settings, from `crossfoot.toml`."""

import tomllib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from crossfoot.errors import CrossfootError
from crossfoot.language.definitions import Definition, read_definition
from crossfoot.readers.files import decode

FILE_NAME = "crossfoot.toml"
_KEYS = ("rules_off", "synonyms", "ratios", "ocr")
_LARGEST = 1_000_000


@dataclass(frozen=True, slots=True)
class Config:
    synonyms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    ratios: Mapping[str, Definition] = field(default_factory=dict)
    rules_off: frozenset[str] = frozenset()
    ocr: bool = True


def read_config(path: Path, rules: Collection[str], *, required: bool) -> Config:
    if not required and not path.is_file():
        return Config()
    try:
        if path.stat().st_size > _LARGEST:
            raise ValueError("settings may be at most 1 MB")
        return _config(tomllib.loads(decode(path.read_bytes())), rules)
    except OSError as fault:
        raise CrossfootError(f"cannot read the settings {path}: {fault.strerror}") from fault
    except tomllib.TOMLDecodeError as fault:
        raise CrossfootError(f'{path}: {fault}. Put each name between straight quotes: "…"') from fault
    except (ValueError, CrossfootError) as fault:
        raise CrossfootError(f"{path}: {fault}") from fault


def _config(settings: Mapping[str, object], rules: Collection[str]) -> Config:
    _refuse_unknown(settings, _KEYS, "key")
    off = _names(settings.get("rules_off", []), "rules_off")
    _refuse_unknown(off, rules, "rule")
    synonyms = {name: _names(others, f"synonyms.{name}") for name, others in _table(settings, "synonyms").items()}
    ratios = {name: _definition(name, text) for name, text in _table(settings, "ratios").items()}
    if not isinstance(ocr := settings.get("ocr", True), bool):
        raise ValueError("ocr must be true or false, without quotes")
    return Config(synonyms, ratios, frozenset(off), ocr)


def _refuse_unknown(names: Collection[str], valid: Collection[str], kind: str) -> None:
    if unknown := [name for name in names if name not in valid]:
        raise ValueError(f"unknown {kind} {unknown[0]!r}; the valid ones are {', '.join(valid)}")


def _table(settings: Mapping[str, object], key: str) -> dict[str, object]:
    table = settings.get(key, {})
    if not isinstance(table, dict):
        raise ValueError(f"{key} must be a section: write [{key}] on a line of its own")
    if misplaced := [name for name in table if name in _KEYS]:
        raise ValueError(f"{misplaced[0]} stands under [{key}]: move it to the top of the file")
    return table


def _names(names: object, key: str) -> list[str]:
    listed = [names] if isinstance(names, str) else names
    if not isinstance(listed, list) or not all(isinstance(name, str) for name in listed):
        raise ValueError(f'{key} must be a list of names, such as ["a", "b"]')
    return listed


def _definition(name: str, text: object) -> Definition:
    if not isinstance(text, str):
        raise ValueError(f'ratios.{name} must be one definition in quotes, such as "net income / revenue"')
    try:
        return read_definition(text)
    except ValueError as fault:
        raise ValueError(f"cannot read the definition of {name}: {fault}") from None
