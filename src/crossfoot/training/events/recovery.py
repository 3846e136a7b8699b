"""Rebuilds a network from a model's ONNX files, so that one with no checkpoint, like the shipped one, can train on."""

import json
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor

from crossfoot.events.model import ANSWERER, HEADER, READER, Model
from crossfoot.training.events.checkpoints import CHECKPOINT, restore
from crossfoot.training.events.encoder import Encoder
from crossfoot.training.events.network import Network

_GATES = [0, 2, 3, 1]  # where ONNX keeps an LSTM's input, forget, cell and output gates


def network_in(folder: Path) -> Network:
    """Returns the network of the folder's checkpoint or, where it has none, that of its ONNX files."""
    exported_only = (folder / HEADER).is_file() and not (folder / CHECKPOINT).is_file()
    return recovered(folder) if exported_only else restore(folder)[0]


def recovered(folder: Path) -> Network:
    """Returns the network that was exported to the folder, as far as its 8-bit weights tell."""
    model = Model.load(folder)
    weights = _weights(folder / READER, "reader") | _weights(folder / ANSWERER, "answerer")
    if model.transitions is not None:
        weights["crf.learned"] = torch.tensor(model.transitions, dtype=torch.float32)
    positions, width = weights["reader.encoder.positions.weight"].shape
    layers = [name.removesuffix("mix_norm.weight") for name in weights if name.endswith("mix_norm.weight")]
    neurons = max(len(weights.get(f"{layer}up.bias", ())) for layer in layers)
    head_width = json.loads((folder / HEADER).read_bytes()).get("head_width", 64)  # BERT's, if it does not say
    encoder = Encoder(len(model.vocabulary), positions, width, head_width, neurons, len(layers))
    net = Network(encoder, model.vocabulary, model.events, model.settings)
    for name, parameter in net.named_parameters():
        parameter.data = weights[name] if name in weights else _pruned_away(name, parameter)
    return net


def _pruned_away(name: str, parameter: Tensor) -> Tensor:
    """Returns an empty weight, for a layer that has no heads or no neurons left and so no such weight in its graph."""
    return parameter.data[:, :0] if name.endswith(("mix.weight", "down.weight")) else parameter.data[:0]


def _weights(path: Path, half: str) -> dict[str, Tensor]:
    """Returns a graph's weights under the names that they have in the network."""
    graph = onnx.load(path).graph
    stored = {one.name: torch.tensor(numpy_helper.to_array(one)) for one in graph.initializer}
    for name in [name.removesuffix("_quantized") for name in stored if name.endswith("_quantized")]:
        stored[name] = (stored[f"{name}_quantized"].float() - stored[f"{name}_zero_point"]) * stored[f"{name}_scale"]
    for node in graph.node:
        given = [stored.get(name.removesuffix("_quantized")) for name in node.input]
        if node.op_type == "Identity" and given[0] is not None:  # the exporter stores equal weights once
            stored[node.output[0]] = given[0].clone()
        elif node.op_type in ("MatMul", "MatMulInteger") and given[1] is not None:
            stored[".".join([*node.name.split("/")[1:-1], "weight"])] = given[1].T.contiguous()
        elif node.op_type == "LSTM":
            stored |= _lstm(*(stored[name] for name in node.input[1:4]))
    return {f"{half}.{name}": weight for name, weight in stored.items()}


def _lstm(inputs: Tensor, states: Tensor, biases: Tensor) -> dict[str, Tensor]:
    parts = dict(zip(("bias_ih", "bias_hh"), biases.chunk(2, 1), strict=True), weight_ih=inputs, weight_hh=states)
    return {
        f"lstm.{name}_l0{ending}": torch.unflatten(both[direction], 0, (4, -1))[_GATES].flatten(0, 1)
        for name, both in parts.items()
        for direction, ending in enumerate(("", "_reverse"))
    }
