"""A trained model on disk: two ONNX graphs and a JSON header. None of them can hold code."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from crossfoot.errors import CrossfootError
from crossfoot.events.settings import Settings
from crossfoot.events.tags import TAGS, Floats
from crossfoot.runtime import open_session

FORMAT = 1
HEADER, READER, ANSWERER = "events.json", "reader.onnx", "answerer.onnx"
SHIPPED = Path(__file__).parent / "weights"


@dataclass(frozen=True, slots=True)
class Reading:
    """What the encoder makes of one window. All but its features and size are probabilities."""

    features: Any
    size: int  # the passage's own tokens, which follow [CLS]
    present: Floats  # for each event
    subjects: Floats  # for each token and event, that the token is in the name of the event's company
    tags: Floats  # for each token, of each tag in the name of any company


@dataclass(frozen=True, slots=True)
class Model:
    settings: Settings
    vocabulary: Sequence[str]
    events: Sequence[str]
    transitions: Floats | None  # of the CRF, if it has one
    reader: Any
    answerer: Any
    knows_subjects: bool  # whether `Reading.subjects` was surely trained. A model that does not say may never have been

    @classmethod
    def load(cls, folder: Path) -> "Model":
        if not (folder / HEADER).is_file():
            raise CrossfootError(
                f"{folder} holds no {HEADER}: give `shipped`, or a folder that `crossfoot train events` wrote"
            )
        try:
            return cls._read(folder)
        except CrossfootError:
            raise
        except Exception as fault:  # ONNX Runtime's errors have no narrower base
            raise CrossfootError(f"the model in {folder} is damaged: train or copy it again") from fault

    @classmethod
    def _read(cls, folder: Path) -> "Model":
        header = json.loads((folder / HEADER).read_bytes())
        if header["format"] != FORMAT:
            raise CrossfootError(f"{folder} has format {header['format']}, not {FORMAT}: upgrade crossfoot or retrain")
        transitions = header["transitions"] and np.reshape(header["transitions"], (len(TAGS), len(TAGS)))
        graphs = open_session(folder / READER), open_session(folder / ANSWERER)
        named = Settings.of(header["settings"]), header["vocabulary"], header["events"]
        return cls(*named, transitions, *graphs, header.get("knows_subjects", False))

    def read(self, ids: list[int], segments: list[int]) -> Reading:
        """One window at a time: a batch would share its 8-bit scales, and an answer would depend on its neighbours."""
        given = {"ids": np.array([ids], np.int64), "segments": np.array([segments], np.int64)}
        features, signs = self.reader.run(None, given)
        size = segments.count(0) - 2
        own = signs[0, 1 : size + 1].astype(np.float64)
        signed, tags = np.exp(-np.logaddexp(0, -own[:, : -len(TAGS)])), own[:, -len(TAGS) :]
        present, subjects = np.split(signed, 2, 1)
        return Reading(features, size, present.max(0), subjects, np.exp(tags - np.logaddexp.reduce(tags, 1)[:, None]))

    def answer(self, reading: Reading, event: int) -> Floats:
        """Each token's score for each tag."""
        given = {"features": reading.features, "event": np.array([event], np.int64)}
        [scores] = self.answerer.run(None, {wanted.name: given[wanted.name] for wanted in self.answerer.get_inputs()})
        own: Floats = scores[0, 1 : reading.size + 1].astype(np.float64)
        return own
