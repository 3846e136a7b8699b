"""Invented news, and a BERT small enough to learn it in seconds."""

import json
import random

from typer.testing import CliRunner

from crossfoot.cli import app

FRAUD, SLUMP = "财务造假", "业绩下滑"
SAID = {FRAUD: "虚增利润被罚", SLUMP: "净利大降三成", None: "发布新款产品"}
_FIRST, _LAST = "云岚松澜屿棠栖霁", ["科技", "药业", "电子"]


def passages(count, seed=0):
    """Two headlines glued together, one of them labelled."""
    draw, lines = random.Random(seed), []
    for number in range(count):
        names = ["".join(pair) + draw.choice(_LAST) for pair in zip(*[iter(draw.sample(_FIRST, 4))] * 2, strict=True)]
        event = draw.choice([FRAUD, SLUMP, FRAUD, SLUMP, None])
        headlines = [names[0] + SAID[event], names[1] + SAID[None]]
        text = "。".join(draw.sample(headlines, 2) if number % 3 else headlines[:1]) + "。"
        lines.append(
            {"id": str(number), "text": text, "event": event or "其他", "entities": names[:1] if event else []}
        )
    return lines


def write_lines(path, records):
    path.write_text("".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records), encoding="utf-8")
    return path


def write_bert(folder, width=32, layers=2):
    """Random weights, under the names that the model hub's BERTs have."""
    import torch
    from safetensors.torch import save_file

    torch.manual_seed(0)
    characters = sorted(set("".join([*SAID.values(), FRAUD, SLUMP, _FIRST, *_LAST, "。，）"])))
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *characters]
    tables = {"word": len(vocabulary), "position": 256, "token_type": 2}
    weights = {f"embeddings.{name}_embeddings.weight": torch.randn(rows, width) for name, rows in tables.items()}
    weights["embeddings.position_embeddings.weight"] *= 0.1
    linears = dict.fromkeys(("self.query", "self.key", "self.value", "output.dense"), (width, width))
    linears = {f"attention.{name}": shape for name, shape in linears.items()}
    linears |= {"intermediate.dense": (4 * width, width), "output.dense": (width, 4 * width)}
    norms = ["embeddings"]
    for layer in (f"encoder.layer.{number}" for number in range(layers)):
        norms += [f"{layer}.attention.output", f"{layer}.output"]
        for name, shape in linears.items():
            weights |= {
                f"{layer}.{name}.weight": torch.randn(shape) / 20,
                f"{layer}.{name}.bias": torch.zeros(shape[0]),
            }
    for norm in norms:
        weights |= {f"{norm}.LayerNorm.gamma": torch.ones(width), f"{norm}.LayerNorm.beta": torch.zeros(width)}
    folder.mkdir()
    save_file({f"bert.{name}": value for name, value in weights.items()}, folder / "model.safetensors")
    (folder / "vocab.txt").write_text("\n".join(vocabulary), encoding="utf-8")
    sizes = {"hidden_size": width, "intermediate_size": 4 * width, "max_position_embeddings": 256}
    config = {"model_type": "bert", "num_hidden_layers": layers, "num_attention_heads": 4, **sizes}
    (folder / "config.json").write_text(json.dumps(config))
    return folder


def train_tiny(folder, *options):
    """Runs `crossfoot train events` into `folder / "model"`."""
    if not (folder / "bert").exists():
        write_bert(folder / "bert")
    lines = write_lines(folder / "train.jsonl", passages(300))
    given = [lines, "-o", folder / "model", "--encoder", folder / "bert", "--rate", 0.005, "--swap", 0, *options]
    return CliRunner().invoke(app, ["train", "events", *map(str, given)])
