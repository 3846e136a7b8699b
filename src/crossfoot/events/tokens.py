"""Text into BERT's tokens, each with its offsets, so that an answer can be cut from the text as written."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crossfoot.events.settings import Settings, Step
from crossfoot.language.text import fold

WINDOW, OVERLAP = 200, 60  # tokens

UNKNOWN, OPENING, SEPARATOR = "[UNK]", "[CLS]", "[SEP]"
# BERT has no token for a space or a stock code, and both mark where a name ends. Folded text holds neither of these.
_SPACE, _CODE = "，", "）"
_PIECE = re.compile(
    r"(?P<code>\((?:[沪深]:)?(?:\d{6}(?:[.-][a-z]{2})?|\d{4,5}[.-]hk)(?:,[^()]{1,6})?\))"
    r"|(?P<space>(?: |\[\[\+_\+\]\])+)"  # CCKS writes a line break as [[+_+]]
    r"|(?P<word>[a-z]{1,20}|[0-9]{1,20})|.",
    re.DOTALL,
)
_IN_USE = re.compile(r"(##)?([a-z]+|[0-9]+)|.")


class Token(NamedTuple):
    piece: str
    start: int
    end: int


def can_occur(piece: str) -> bool:
    """Whether `Tokenizer` can give this piece of BERT's vocabulary. More than half are never needed."""
    special = piece in (UNKNOWN, OPENING, SEPARATOR, _SPACE, _CODE)
    return special or (fold(piece) == piece and _IN_USE.fullmatch(piece) is not None)


class Tokenizer:
    def __init__(self, vocabulary: Sequence[str], settings: Settings) -> None:
        self._ids = {piece: number for number, piece in enumerate(vocabulary)}
        self._settings = settings

    def tokens(self, text: str) -> list[Token]:
        folded, tokens = fold(text), list[Token]()
        if not self._settings.does(Step.LOWERCASE):
            folded = "".join(old if old.isupper() else new for old, new in zip(text, folded, strict=True))
        for match in _PIECE.finditer(folded.rstrip(), len(folded) - len(folded.lstrip())):
            if match["word"]:
                tokens += self._word_pieces(match["word"], match.start())
            elif not (match["code"] and self._settings.does(Step.CODES)):
                piece = _CODE if match["code"] else _SPACE if match["space"] else match[0]
                tokens.append(Token(piece if piece in self._ids else UNKNOWN, *match.span()))
        return tokens

    def _word_pieces(self, word: str, offset: int) -> Iterator[Token]:
        start = 0
        while start < len(word):
            prefix = "##" if start else ""
            end = next((e for e in range(len(word), start, -1) if prefix + word[start:e] in self._ids), None)
            yield Token(prefix + word[start:end] if end else UNKNOWN, offset + start, offset + (end or start + 1))
            start = end or start + 1

    def inputs(self, tokens: Sequence[Token], question: str = "") -> tuple[list[int], list[int]]:
        """The ids and segments of `[CLS] passage [SEP]`, and then of `question [SEP]` if there is one."""
        passage = [OPENING, *(token.piece for token in tokens), SEPARATOR]
        asked = [*(token.piece for token in self.tokens(question)), SEPARATOR] if question else []
        return [self._ids[piece] for piece in passage + asked], [0] * len(passage) + [1] * len(asked)


def windows(tokens: list[Token]) -> list[list[Token]]:
    """Overlapping runs of even length that cover all the tokens."""
    count = max(1, -((OVERLAP - len(tokens)) // (WINDOW - OVERLAP)))
    cuts = [(len(tokens) - OVERLAP) * part // count for part in range(count + 1)]
    return [tokens[cuts[part] : cuts[part + 1] + OVERLAP] for part in range(count)] if tokens else []
