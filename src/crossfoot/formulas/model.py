"""A trained model on disk: one NumPy archive, without pickles."""

import json
import zipfile
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from crossfoot.errors import CrossfootError
from crossfoot.formulas import encoder, layers, slots
from crossfoot.formulas.backend import Floats
from crossfoot.formulas.features import Vocabulary
from crossfoot.formulas.settings import Architecture, Settings, Shapes
from crossfoot.saving import whole_file

FORMAT = 1
FILE_NAME = "formulas.npz"
SHIPPED = Path(__file__).parent / "weights"


def shapes(settings: Settings, vocabulary: Vocabulary) -> Shapes:
    decoder = slots.shapes if settings.architecture is Architecture.SLOTS else layers.shapes
    return encoder.shapes(settings, vocabulary) | decoder(settings)


@dataclass(frozen=True, slots=True)
class Model:
    settings: Settings
    vocabulary: Vocabulary
    weights: Mapping[str, Floats]

    def save(self, folder: Path) -> None:
        header = {"format": FORMAT, "settings": asdict(self.settings), "words": list(self.vocabulary.words)}
        arrays = {f"weights/{name}": array.astype(np.float16) for name, array in self.weights.items()}
        header_bytes = np.frombuffer(json.dumps(header).encode(), np.uint8)
        with whole_file(folder / FILE_NAME) as file:
            np.savez(file, allow_pickle=False, header=header_bytes, pairs=self.vocabulary.pairs, **arrays)

    @classmethod
    def load(cls, folder: Path) -> "Model":
        path = folder / FILE_NAME
        if not path.is_file():
            raise CrossfootError(f"{folder} holds no {FILE_NAME}: give a folder that `crossfoot train formulas` wrote")
        try:
            return cls._read(path)
        except (OSError, EOFError, ValueError, KeyError, TypeError, zipfile.BadZipFile) as fault:
            raise CrossfootError(f"{path} is damaged or is not a formula model: train or copy it again") from fault

    @classmethod
    def _read(cls, path: Path) -> "Model":
        with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
            header = json.loads(archive["header"].tobytes())
            if header["format"] != FORMAT:
                raise CrossfootError(
                    f"{path} has format {header['format']}, not {FORMAT}: upgrade crossfoot or retrain"
                )
            settings = Settings(
                **header["settings"] | {"architecture": Architecture(header["settings"]["architecture"])}
            )
            vocabulary = Vocabulary(header["words"], archive["pairs"])
            wanted = shapes(settings, vocabulary)
            weights = {name: archive[f"weights/{name}"].astype(np.float32).reshape(wanted[name]) for name in wanted}
        return cls(settings, vocabulary, weights)
