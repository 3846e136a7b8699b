"""Expand what a Windows shell leaves to the program, and nothing that may be a file's own name."""

import glob
import os
from collections.abc import Iterable


def expanded(arguments: Iterable[str]) -> list[str]:
    """Return the arguments with `~`, `*` and `?` expanded, as other shells do it.

    Typer's own expansion also takes `[1]` for a pattern and `%x%` or `$x` for a variable, all of which a file's name
    or a sentence may hold. No name on Windows holds `*` or `?`.
    """
    return [name for argument in arguments for name in _matches(_at_home(argument))]


def _at_home(argument: str) -> str:
    return os.path.expanduser(argument) if argument[:2] in ("~", "~/", "~\\") else argument  # noqa: PTH111


def _matches(argument: str) -> list[str]:
    if "*" not in argument and "?" not in argument:
        return [argument]
    return sorted(glob.glob(argument.replace("[", "[[]"), recursive=True)) or [argument]  # noqa: PTH207
