"""The words and word patterns of `words/`. They match folded text, and both languages apply at once."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any


@cache
def topic(name: str) -> dict[str, Any]:
    return tomllib.loads(files("crossfoot.language").joinpath("words", f"{name}.toml").read_text(encoding="utf-8"))


@cache
def source(key: str) -> str:
    """`[about]` in `figures.toml` is the key `figures.about`: any of its `zh`, `en` and `any` patterns.

    English patterns match whole words only. `<<other>>` stands for another entry of the same file.
    """
    name, entry = key.split(".")
    patterns = topic(name)[entry]
    options = [*patterns.get("zh", ()), *patterns.get("any", ())]
    if "en" in patterns:
        options.append(f"(?<![a-z])(?:{'|'.join(patterns['en'])})(?![a-z])")
    return re.sub(r"<<(\w+)>>", lambda other: source(f"{name}.{other[1]}"), f"(?:{'|'.join(options)})")


@cache
def pattern(key: str) -> re.Pattern[str]:
    return re.compile(source(key))


@cache
def scanner(key: str) -> re.Pattern[str]:
    """For a long pattern whose every match starts with a character that it names, or with none of Chinese.

    It finds the same, and passes over the other Chinese characters without trying each of its choices there.
    """
    named = "".join(sorted(set(re.findall("[一-鿿]", source(key)))))
    return re.compile(f"(?=[^一-鿿]|[{named}]){source(key)}")


@lru_cache(maxsize=32768)
def says(key: str, folded: str) -> bool:
    return pattern(key).search(folded) is not None


def any_of(words: "dict[str, Any] | list[str]") -> str:
    """A pattern for literal words, the longest first. One that ends in a letter must end there."""
    ordered = sorted(words, key=len, reverse=True)
    return "|".join(re.escape(word) + ("(?![a-z])" if "a" <= word[-1] <= "z" else "") for word in ordered)
