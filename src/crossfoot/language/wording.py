"""Word a message in Chinese or English, from the catalogues in `messages/`."""

import tomllib
from functools import cache
from importlib.resources import files

from crossfoot.records.checks import Message


@cache
def catalogue() -> dict[str, dict[str, str]]:
    """`[total]` in `footing.toml` is the key `footing.total`, with a template for each language."""
    return {
        f"{file.name.removesuffix('.toml')}.{key}": templates
        for file in files("crossfoot.language").joinpath("messages").iterdir()
        for key, templates in tomllib.loads(file.read_text(encoding="utf-8")).items()
    }


def word(message: Message, language: str) -> str:
    values = {
        name: word(part, language) if isinstance(part, Message) else part for name, part in message.values.items()
    }
    return catalogue()[message.key][language].format_map(values)
