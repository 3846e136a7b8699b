"""ONNX Runtime, kept off the network and out of the terminal."""

import os
from pathlib import Path
from types import ModuleType
from typing import Any

from crossfoot.errors import CrossfootError


def load_runtime() -> ModuleType:
    # Its telemetry is on by default, and only this, set before it loads, keeps the uploader from starting.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime
    except ImportError as fault:
        raise CrossfootError(
            f"this needs ONNX Runtime, which does not load ({fault}): pip install onnxruntime, "
            "or where pip finds none, use Python 3.13"
        ) from fault

    onnxruntime.disable_telemetry_events()
    onnxruntime.set_default_logger_severity(4)
    return onnxruntime  # type: ignore[no-any-return]


def open_session(model: Path, threads: int = 1) -> Any:
    onnxruntime = load_runtime()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4
    options.enable_cpu_mem_arena = False  # an arena keeps the memory of the largest input for good
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    slower = ["SkipLayerNormFusion"]  # the fused kernel takes six times as long as the two that it replaces
    return onnxruntime.InferenceSession(
        model.read_bytes(), options, ["CPUExecutionProvider"], disabled_optimizers=slower
    )
