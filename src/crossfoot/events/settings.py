"""The choices that make one key-entity model differ from another."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any


class Design(StrEnum):
    """The rows of Table 1 in Zhu, Zhang and Chen, by what follows the encoder."""

    QA = "bert-qa"
    QA_OPTIMIZED = "bert-qa-optimized"
    LSTM_LINEAR = "bert-lstm-linear"
    CNN_LINEAR = "bert-cnn-linear"
    CNN_ATTN_LINEAR = "bert-cnn-attn-linear"
    LSTM_CRF = "bert-lstm-crf"
    LSTM_ATTN_LINEAR = "bert-lstm-attn-linear"
    LSTM_ATTN_CRF = "bert-lstm-attn-crf"

    def has(self, part: str) -> bool:
        return part in self.split("-")


class Question(StrEnum):
    """Where the event type goes in."""

    EARLY = "early"  # as words after the passage, as in the paper
    LATE = "late"  # as a vector after the encoder, so that one encoding serves every type


class Step(StrEnum):
    """What is done before and after the network. Each can be left out, to measure it."""

    MERGE = "merge"
    CODES = "codes"
    LOWERCASE = "lowercase"
    CONFIDENCE = "confidence"
    OVERLAP = "overlap"
    OFFSETS = "offsets"


AFTER_THE_NETWORK = frozenset({Step.CONFIDENCE, Step.OVERLAP, Step.OFFSETS})


@dataclass(frozen=True, slots=True)
class Settings:
    design: Design = Design.LSTM_ATTN_CRF
    question: Question = Question.EARLY
    without: tuple[Step, ...] = ()

    @classmethod
    def of(cls, stored: Mapping[str, Any]) -> "Settings":
        return cls(Design(stored["design"]), Question(stored["question"]), tuple(map(Step, stored["without"])))

    def stored(self) -> dict[str, object]:
        return {"design": str(self.design), "question": str(self.question), "without": list(map(str, self.without))}

    def does(self, step: Step) -> bool:
        return step not in self.without and not (self.design is Design.QA and step in AFTER_THE_NETWORK)
