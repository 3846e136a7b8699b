"""A network as the files that `crossfoot events` runs: ONNX, with the encoder's weights in 8 bits."""

import json
import logging
import tempfile
import warnings
from pathlib import Path

import torch
from torch import Tensor, nn

from crossfoot.events.model import ANSWERER, FORMAT, HEADER, READER
from crossfoot.runtime import load_runtime
from crossfoot.training.events.network import Network


def export(net: Network, folder: Path) -> None:
    """The header comes last, so a folder that has one holds a whole model."""
    net = net.cpu().eval()
    ids = torch.zeros((1, 8), dtype=torch.long)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        exact = Path(scratch) / READER
        _graph(net.reader, {"ids": ids, "segments": ids.clone()}, ["features", "signs"], exact)
        _quantise(exact, folder / READER)
    questions = {"features": net.reader(ids, ids)[0].detach(), "event": ids[:, 0]}
    _graph(net.answerer, questions, ["scores"], folder / ANSWERER)
    header = {
        "format": FORMAT,
        "settings": net.settings.stored(),
        "head_width": net.reader.encoder.shape[3],
        "knows_subjects": True,
        "events": net.events,
        "transitions": net.crf and net.crf.transitions().tolist(),
        "vocabulary": net.vocabulary,
    }
    (folder / HEADER).write_text(json.dumps(header, ensure_ascii=False), encoding="utf-8")


def _graph(half: nn.Module, inputs: dict[str, Tensor], outputs: list[str], path: Path) -> None:
    # The tracing exporter warns that it is old, but the newer one fixes the length of an LSTM's input.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            half,
            tuple(inputs.values()),
            str(path),
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: {1: "tokens"} for name in (*inputs, *outputs) if name != "event"},
            opset_version=17,
            dynamo=False,
        )


def _quantise(exact: Path, path: Path) -> None:
    load_runtime()
    from onnxruntime.quantization import quantize_dynamic

    logging.disable(logging.WARNING)  # its advice is for models with fixed shapes
    try:
        # Without VNNI, a processor adds pairs of 8-bit products in 16 bits, which overflow unless weights keep to 7.
        quantize_dynamic(exact, path, ["MatMul", "Gather"], per_channel=True, reduce_range=True)
    finally:
        logging.disable(logging.NOTSET)
