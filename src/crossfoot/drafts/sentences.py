"""Find each sentence of a draft in the next one, and each figure or word in its sentence."""

from collections import Counter
from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher

from crossfoot.drafts.outline import KeptSentence
from crossfoot.drafts.pairing import Pairing, overlap
from crossfoot.drafts.words import FIGURE, TIME, YEAR, Token, phrases, skeleton, squeezed, title, tokens
from crossfoot.language.sentences import split_clauses
from crossfoot.language.text import Span, fold
from crossfoot.language.vocabulary import pattern

_ALIKE = 0.72
_SAME_FIGURES = 0.3  # what it adds to the likeness of two sentences that they have all their figures in common
_SAME_SECTION = 0.05
_TELLING = 16  # characters; a shorter wording, such as `增幅为#`, stands all over a filing


def pair_sentences(earlier: Sequence[KeptSentence], later: Sequence[KeptSentence]) -> dict[KeptSentence, KeptSentence]:
    pairing = Pairing(earlier, later)
    pairing.by_key(lambda sentence: (bool(sentence.document), sentence.section, sentence.text))
    pairing.by_key(lambda sentence: (bool(sentence.document), title(sentence.section), squeezed(sentence.text)))
    pairing.by_key(lambda sentence: (bool(sentence.document), squeezed(sentence.text)))
    pairing.by_key(lambda sentence: (bool(sentence.document), title(sentence.section), skeleton(sentence.text)))
    pairing.by_key(_telling_words)
    pairing.by_likeness(_features, _likeness, _ALIKE)
    return pairing.pairs


def _telling_words(sentence: KeptSentence) -> Hashable:
    words = skeleton(sentence.text)
    return (bool(sentence.document), words) if len(words) >= _TELLING else None


def _figures(sentence: KeptSentence) -> set[str]:
    return {squeezed(sentence.text[figure.start : figure.end]) for figure in sentence.figures}


def _features(sentence: KeptSentence) -> set[tuple[bool, str]]:
    return {(bool(sentence.document), feature) for feature in phrases(sentence.text) | _figures(sentence)}


def _likeness(old: KeptSentence, new: KeptSentence) -> float:
    words = overlap(phrases(old.text), phrases(new.text))
    same_section = title(old.section) == title(new.section)
    return words + _SAME_FIGURES * overlap(_figures(old), _figures(new)) + _SAME_SECTION * same_section


def align(old: str, new: str, is_rolled: bool) -> dict[Span, Span]:
    """Where each figure, time and word of a sentence stands in its next version, if it is still there."""
    before, after = tokens(old), tokens(new)
    if skeleton(old) == skeleton(new) and len(before) == len(after):
        return {first.span: second.span for first, second in zip(before, after, strict=True)}
    # A figure that both versions print once is followed wherever its clause went. Not so under new years, where last
    # year's figure has become the comparative.
    same_years = set(YEAR.findall(old)) == set(YEAR.findall(new))
    was, now = _printed_once(old, before), _printed_once(new, after)
    kept = was.keys() & now.keys() if same_years else set()
    if is_rolled:  # nor along a series that names no year, such as one of `最近三年`
        kept = {text for text in kept if _rank(before, was[text]) == _rank(after, now[text])}
    found = {was[text]: now[text] for text in kept}
    first, second = _named(old, before, kept), _named(new, after, kept)
    for at, to, size in SequenceMatcher(None, first, second, autojunk=False).get_matching_blocks():
        # A changed figure is known only by a word beside it, and only where no member was added to its series.
        if any(word not in (FIGURE, TIME) for word in first[at : at + size]):
            pairs = ((at + step, to + step) for step in range(size))
            found |= {before[i].span: after[j].span for i, j in pairs if _series(before, i) == _series(after, j)}
    return found


def _printed_once(text: str, found: Sequence[Token]) -> dict[str, Span]:
    printed = [(squeezed(text[slice(*token.span)]), token.span) for token in found if token.word in (FIGURE, TIME)]
    counts = Counter(words for words, _ in printed)
    return {words: span for words, span in printed if counts[words] == 1}


def _named(text: str, found: Sequence[Token], kept: set[str]) -> list[str]:
    return [words if (words := squeezed(text[slice(*token.span)])) in kept else token.word for token in found]


def _rank(found: Sequence[Token], span: Span) -> int:
    return _series(found, next(at for at, token in enumerate(found) if token.span == span), (-1,))


def _series(found: Sequence[Token], at: int, ways: Sequence[int] = (-1, 1)) -> int:
    """How many figures or times stand in a row with this one, with at most one word between each two."""
    kind, count = found[at].word, 1
    for step in ways if kind in (FIGURE, TIME) else ():
        index = at
        while near := [i for i in (index + step, index + 2 * step) if 0 <= i < len(found) and found[i].word == kind]:
            index, count = near[0], count + 1
    return count


def same_clause(old: str, was_at: int, new: str, now_at: int) -> bool:
    """Whether the clauses round two offsets have the same words, apart from figures, dates and words of direction."""
    return _clause(old, was_at) == _clause(new, now_at)


def _clause(text: str, offset: int) -> set[str]:
    folded = fold(text)
    start, end = next((span for span in split_clauses(folded) if offset < span[1]), (0, len(text)))
    moves = [range(*match.span()) for key in ("links.rise", "links.fall") for match in pattern(key).finditer(folded)]
    own = (token for token in tokens(text) if start <= token.span[0] < end)
    return {token.word for token in own if not any(token.span[0] in move for move in moves)} - {"a", "an", TIME}
