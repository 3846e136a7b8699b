"""Put an error or a warning, which are raised and stored in English, into the interface's language.

Such a message is clauses, as in `name: cause; remedy`. Each is looked up by its English wording in `errors.toml`.
"""

import re
from functools import cache

from crossfoot.language.wording import catalogue

_LONGEST = 2000  # characters; no message of ours is longer, and matching takes time
_JOINTS = {"; ": "；", ": ": "："}


def translated(message: str, language: str | None) -> str:
    """Return the message in that language. A clause that the catalogue lacks, such as a file's name, stays as it is."""
    if language != "zh" or len(message) > _LONGEST:
        return message
    for pattern, template in _templates() if "; " not in message else ():
        if found := pattern.fullmatch(message):
            return template.format_map({name: translated(said, language) for name, said in found.groupdict().items()})
    for joint, chinese in _JOINTS.items():
        if joint in message:
            return chinese.join(translated(clause, language) for clause in message.split(joint, 1))
    return message


@cache
def _templates() -> list[tuple[re.Pattern[str], str]]:
    """The clauses with the most words of their own come first, so that a general one does not hide them."""
    clauses = [said for key, said in catalogue().items() if key.startswith("errors.")]
    clauses.sort(key=lambda said: -len(re.sub(r"\{\w+\}", "", said["en"])))
    return [
        (re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(said["en"]))), said["zh"]) for said in clauses
    ]
