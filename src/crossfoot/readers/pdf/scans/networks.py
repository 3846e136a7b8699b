"""The three networks: where text is, which way up it is, and what it says. Each is loaded when it is first asked."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossfoot.readers.pdf.scans.extra import Models, Unavailable
from crossfoot.readers.pdf.scans.picture import Pixels
from crossfoot.readers.pdf.scans.shapes import resized
from crossfoot.runtime import open_session

_GRID = 32  # the detector takes multiples of this
_TILE = 300_000  # pixels at a time. A whole page would take it 400 MB
_OVERLAP = 32
_HEIGHT = 48  # of a line, for the other two
_TURNER_WIDTH = 192
_WIDEST = 3200
_GUESSES, _RIVAL = 6, 0.003  # the most for one character, and the least chance
_STEP = 8  # pixels for each of the recogniser's answers


class Letter(NamedTuple):
    character: str
    centre: float  # in the pixels of the line that was given
    chance: float
    rivals: str = ""  # the next guesses, the likeliest first


class Networks:
    def __init__(self, models: Models, threads: int) -> None:
        self._models, self._threads = models, threads
        self._sessions: dict[str, Any] = {}

    def text_chances(self, grey: Pixels) -> NDArray[np.float32]:
        """For each pixel, the chance that it is in the core of a line of text."""
        height, width = grey.shape
        padded = np.pad(grey, ((_OVERLAP, _OVERLAP + -height % _GRID), (0, -width % _GRID)), constant_values=255)
        chances = np.zeros(padded.shape, np.float32)
        rows = max(4, _TILE // padded.shape[1] // _GRID - 2) * _GRID
        for top in range(0, height, rows):
            tile = padded[top : top + rows + 2 * _OVERLAP]
            if tile[_OVERLAP:-_OVERLAP].min() < 200:
                chances[top : top + len(tile) - 2 * _OVERLAP] = self._run("detector", tile)[0, _OVERLAP:-_OVERLAP]
        return chances[:height, :width]

    def chance_upside_down(self, line: Pixels) -> float:
        start = _to_height(line)[:, :_TURNER_WIDTH]
        padded = np.pad(start, ((0, 0), (0, _TURNER_WIDTH - start.shape[1])), constant_values=128)
        return float(self._run("turner", padded)[1])

    def letters(self, line: Pixels) -> list[Letter]:
        scaled = _to_height(line)
        chances = self._run("recogniser", np.pad(scaled, ((0, 0), (0, -scaled.shape[1] % _STEP)), "edge"))
        codes, best = chances.argmax(axis=1), chances.max(axis=1)
        starts = np.flatnonzero(np.diff(codes, prepend=-1)).tolist()
        step = _STEP * line.shape[1] / scaled.shape[1]
        return [
            self._letter(chances[start + best[start:end].argmax()], step * (start + end) / 2)
            for start, end in zip(starts, [*starts[1:], len(codes)], strict=True)
            if codes[start]
        ]

    def _letter(self, chances: NDArray[np.float32], centre: float) -> Letter:
        codes = sorted(np.flatnonzero(chances >= min(_RIVAL, chances.max())).tolist(), key=lambda code: -chances[code])
        first, *rivals = (self._alphabet[code] for code in codes[:_GUESSES])
        return Letter(first, centre, float(chances[codes[0]]), "".join(rivals))

    @cached_property
    def _alphabet(self) -> list[str]:
        """Code 0 stands between characters."""
        return ["", *self._session("recogniser").get_modelmeta().custom_metadata_map["character"].splitlines(), " "]

    def _session(self, name: str) -> Any:
        if name not in self._sessions:
            model = getattr(self._models, name)
            try:
                self._sessions[name] = open_session(model, self._threads)
            except Exception as fault:  # ONNX Runtime's errors have no base class of their own
                raise Unavailable(f"the OCR model {model.name} does not load; install rapidocr again") from fault
        return self._sessions[name]

    def _run(self, name: str, grey: Pixels) -> NDArray[np.float32]:
        image = np.repeat((grey.astype(np.float32) / 127.5 - 1)[None, None], 3, axis=1)
        return np.asarray(self._session(name).run(None, {"x": image})[0][0])


def _to_height(line: Pixels) -> Pixels:
    return resized(line, min(_WIDEST, max(2 * _STEP, line.shape[1] * _HEIGHT / len(line))), _HEIGHT)
