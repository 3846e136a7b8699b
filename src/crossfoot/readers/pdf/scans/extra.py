"""Finds what the `ocr` extra installs.

Of rapidocr only the model files are used. Its code is never imported, because it downloads any model that it finds
missing or changed.
"""

from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

_NEEDED = 'scanned pages are read only with the `ocr` extra: pip install "crossfoot[ocr]"'


class Unavailable(Exception):
    """OCR cannot run here. The pages that have text are still checked, so this becomes a warning."""


class Models(NamedTuple):
    detector: Path
    turner: Path
    recogniser: Path


_FILES = ("PP-OCRv6_det_small.onnx", "ch_ppocr_mobile_v2.0_cls_mobile.onnx", "PP-OCRv6_rec_small.onnx")


def find_models() -> Models:
    package = find_spec("rapidocr")
    if package is None or package.origin is None:
        raise Unavailable(_NEEDED)
    models = Models._make(Path(package.origin).with_name("models") / name for name in _FILES)
    if not all(model.is_file() for model in models):
        raise Unavailable(f"the installed rapidocr lacks the models that are needed, and {_NEEDED}")
    return models


def require_opencv(threads: int) -> None:
    try:
        import cv2
    except ImportError as fault:
        raise Unavailable(
            f"scanned pages cannot be read, because OpenCV does not load ({fault}); "
            "uninstall opencv-python, then: pip install --force-reinstall opencv-python-headless"
        ) from fault
    cv2.setNumThreads(threads)
