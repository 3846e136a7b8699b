"""The names of indicators: finding them in prose, and telling when two names are one."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import product

import ahocorasick

from crossfoot.language.text import Span, fold, is_chinese
from crossfoot.language.units import without_units
from crossfoot.language.vocabulary import pattern, source, topic

_LEAD = re.compile(rf"^(?: |{source('labels.numbering')}|{source('labels.prefix')}:?)+")
_PUNCTUATION = re.compile(r"[^\w&%]+")
_LONGEST_NAME = 60


@lru_cache(maxsize=65536)
def bare_label(label: str) -> str:
    """A label folded, without its numbering, its `其中：` or `Less:`, its unit, and its notes."""
    folded = without_units(pattern("labels.aside").sub(" ", _closed_up(_LEAD.sub("", fold(label)))))
    return _closed_up(" ".join(folded.split())).strip(" :")


def _closed_up(folded: str) -> str:
    return re.sub(r"(?<=[^ -~£€]) +|(?<! ) +(?=[^ -~£€])", "", folded)


def _plain(text: str) -> str:
    return _PUNCTUATION.sub(" ", text.replace("'", "")).strip()


def _matcher(words: Iterable[str]) -> ahocorasick.Automaton:
    automaton = ahocorasick.Automaton()
    for word in words:
        automaton.add_word(word, len(word))
    automaton.make_automaton()
    return automaton


def _longest_matches(automaton: ahocorasick.Automaton, text: str) -> list[Span]:
    """From left to right, the longest whole word at each point."""
    spans = sorted(
        ((last + 1 - length, last + 1) for last, length in automaton.iter(text)), key=lambda s: (s[0], -s[1])
    )
    chosen: list[Span] = []
    for start, end in spans:
        if (not chosen or chosen[-1][1] <= start) and not _inside_word(text, start) and not _inside_word(text, end):
            chosen.append((start, end))
    return chosen


def _inside_word(text: str, at: int) -> bool:
    pair = text[at - 1 : at + 1]
    return len(pair) == 2 and pair.isascii() and pair.isalpha()


def spellings_of(entry: Iterable[str]) -> list[str]:
    """The names of an entry of the word list, with each choice in braces spelled out."""
    choices = ([part.split("|") for part in re.split("[{}]", name)] for name in entry)
    return list(dict.fromkeys("".join(parts) for own in choices for parts in product(*own)))


def listed_names() -> list[str]:
    """Every name that the word list knows."""
    entries = (*topic("indicators")["concepts"].values(), topic("indicators")["others"])
    return spellings_of(name for entry in entries for names in entry.values() for name in names)


@cache
def _concepts() -> dict[str, tuple[str, str]]:
    """For each spelling, its concept and the spelling that stands for it."""
    return {
        _plain(spelling): (name, _plain(spellings[0]))
        for name, by_language in topic("indicators")["concepts"].items()
        for spellings in by_language.values()
        for spelling in spellings_of(spellings)
    }


@lru_cache(maxsize=65536)
def concept(label: str) -> str | None:
    """The entry of `words/indicators.toml` that a whole label names: `total_assets` for 资产总计."""
    name = _plain(bare_label(label))
    shorter = pattern("labels.totalled").sub("", name).strip()
    found = _concepts().get(name) or _concepts().get(shorter)
    return found[0] if found else None


class Lexicon:
    """The word list, with one document's row labels and a firm's own synonyms."""

    def __init__(self, row_labels: Iterable[str] = (), synonyms: Mapping[str, Sequence[str]] | None = None) -> None:
        self._standard = {spelling: first for spelling, (_, first) in _concepts().items()}
        for name, others in (synonyms or {}).items():
            first = self._standard.get(_plain(fold(name)), _plain(fold(name)))
            self._standard |= {_plain(fold(other)): first for other in others if _plain(fold(other))}
        listed, labels = topic("indicators"), set(map(bare_label, row_labels))
        for word, name in listed["as_a_label"].items():
            usual = [_plain(one) for one in spellings_of(listed["concepts"][name]["zh" if is_chinese(word) else "en"])]
            if word in labels and labels.isdisjoint(usual):
                self._standard |= dict.fromkeys(usual, word)
        self._names = _matcher({*listed_names(), *self._standard, *filter(_is_name, labels)})
        self._standard = {word: words[0] for words in listed["spellings"]["same"] for word in words} | self._standard
        self._spellings = _matcher(self._standard)

    def find(self, text: str) -> list[Span]:
        return _longest_matches(self._names, fold(text))

    def standardised(self, folded: str) -> str:
        """Without punctuation, and with one spelling for each concept."""
        text = _plain(folded)
        for start, end in reversed(_longest_matches(self._spellings, text)):
            text = text[:start] + self._standard[text[start:end]] + text[end:]
        return text


def _is_name(label: str) -> bool:
    words = pattern("labels.filler").sub("", label)
    letters = sum(char.isalpha() for char in words)
    return len(label) <= _LONGEST_NAME and letters >= (2 if is_chinese(label) else 4) and not label[0].isdigit()
