"""The version that reports record."""

from importlib import metadata


def version() -> str:
    return metadata.version("crossfoot")
