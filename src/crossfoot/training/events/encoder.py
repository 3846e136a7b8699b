"""BERT, written so that heads and neurons can be cut out of it: a layer's sizes are those of its weights."""

import json
from functools import cache
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from crossfoot.errors import CrossfootError
from crossfoot.events.tokens import can_occur

_DROPOUT = 0.1
_EPSILON = 1e-12
_MASK = 2**23  # numbers


@cache
def _masks(dtype: torch.dtype) -> Tensor:
    kept = torch.rand(_MASK, generator=torch.Generator().manual_seed(0)) >= _DROPOUT
    return (kept / (1 - _DROPOUT)).to(dtype)


def dropout(x: Tensor, training: bool) -> Tensor:
    """On a CPU, a random slice of one long mask. Drawing a new mask each time would take a tenth of its step."""
    if not training:
        return x
    if x.is_cuda or x.numel() >= _MASK:
        return functional.dropout(x, _DROPOUT)
    masks = _masks(x.dtype)
    start = int(torch.randint(len(masks) - x.numel(), ()))
    return x * masks[start : start + x.numel()].view(x.shape)


class Layer(nn.Module):
    def __init__(self, width: int, head_width: int, neurons: int) -> None:
        super().__init__()
        self.head_width = head_width
        self.looks = nn.Linear(width, 3 * width)  # each head's query, key and value stand together
        self.mix = nn.Linear(width, width)
        self.mix_norm = nn.LayerNorm(width, _EPSILON)
        self.up = nn.Linear(width, neurons)
        self.down = nn.Linear(neurons, width)
        self.down_norm = nn.LayerNorm(width, _EPSILON)

    def forward(self, x: Tensor, padding: Tensor | None) -> Tensor:
        x = self.mix_norm(x + dropout(self._attended(x, padding), self.training))
        thought = self.down(functional.gelu(self.up(x))) if self.up.weight.numel() else self.down.bias
        out: Tensor = self.down_norm(x + dropout(thought, self.training))
        return out

    def _attended(self, x: Tensor, padding: Tensor | None) -> Tensor:
        heads = int(self.mix.weight.shape[1]) // self.head_width
        if not heads:
            return self.mix.bias
        batch = int(x.shape[0])
        query, key, value = self.looks(x).view(batch, -1, heads, 3 * self.head_width).transpose(1, 2).chunk(3, -1)
        if padding is None:  # as it is exported
            seen = (query @ key.transpose(2, 3) * self.head_width**-0.5).softmax(-1) @ value
        else:
            seen = functional.scaled_dot_product_attention(query, key, value, padding[:, None, None].to(query.dtype))
        out: Tensor = self.mix(seen.transpose(1, 2).reshape(batch, -1, heads * self.head_width))
        return out


class Encoder(nn.Module):
    def __init__(self, pieces: int, positions: int, width: int, head_width: int, neurons: int, layers: int) -> None:
        super().__init__()
        self.shape = (pieces, positions, width, head_width, neurons, layers)
        self.width = width
        # Pieces that training never sees must still fit the layers above, so the embeddings stay as they are.
        self.pieces = nn.Embedding(pieces, width).requires_grad_(False)
        self.positions = nn.Embedding(positions, width).requires_grad_(False)
        self.segments = nn.Embedding(2, width).requires_grad_(False)
        self.norm = nn.LayerNorm(width, _EPSILON).requires_grad_(False)
        self.layers = nn.ModuleList(Layer(width, head_width, neurons) for _ in range(layers))

    def forward(self, ids: Tensor, segments: Tensor, padding: Tensor | None = None) -> Tensor:
        places = torch.arange(ids.shape[1], device=ids.device)
        x = dropout(self.norm(self.pieces(ids) + self.positions(places) + self.segments(segments)), self.training)
        for layer in self.layers:
            x = layer(x, padding)
        return x


def pretrained(name: str, layers: int | None) -> tuple[Encoder, list[str]]:
    """The first layers of a BERT from the model hub or a folder, and the part of its vocabulary that can occur."""
    from safetensors.torch import load_file

    config = json.loads(_file(name, "config.json").read_bytes())
    if config.get("model_type") != "bert" or (layers or 0) > config["num_hidden_layers"]:
        raise CrossfootError(f"{name} is not a BERT with at least {layers or 1} layers")
    pieces = _file(name, "vocab.txt").read_text(encoding="utf-8").split("\n")
    used = [number for number, piece in enumerate(pieces) if can_occur(piece)]
    width, heads = config["hidden_size"], config["num_attention_heads"]
    sizes = config["max_position_embeddings"], width, width // heads, config["intermediate_size"]
    encoder = Encoder(len(used), *sizes, layers or config["num_hidden_layers"])
    weights = {
        key.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias"): value
        for key, value in load_file(_file(name, "model.safetensors")).items()
    }
    weights["embeddings.word_embeddings.weight"] = weights["embeddings.word_embeddings.weight"][used]
    encoder.load_state_dict({key: _theirs(key, weights, heads) for key in encoder.state_dict()})
    return encoder, [pieces[number] for number in used]


_THEIR_NAMES = {
    "pieces": "word_embeddings",
    "positions": "position_embeddings",
    "segments": "token_type_embeddings",
    "norm": "LayerNorm",
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "down_norm": "output.LayerNorm",
}


def _theirs(key: str, weights: dict[str, Tensor], heads: int) -> Tensor:
    *layer, part, kind = key.split(".")
    prefix = f"encoder.layer.{layer[1]}" if layer else "embeddings"
    if part != "looks":
        return weights[f"{prefix}.{_THEIR_NAMES[part]}.{kind}"]
    three = [weights[f"{prefix}.attention.self.{role}.{kind}"] for role in ("query", "key", "value")]
    return torch.stack([torch.unflatten(one, 0, (heads, -1)) for one in three], 1).flatten(0, 2)


def _file(name: str, file: str) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return (Path(name) / file).resolve(strict=True) if Path(name).is_dir() else Path(hf_hub_download(name, file))
    except (OSError, ValueError) as fault:
        raise CrossfootError(f"cannot get {file} of {name}: give --encoder a folder that holds it") from fault
