"""Splits the news to train on into three files, by a checksum of each text.

    python benchmarks/split_news.py NEWS.jsonl.xz CCKS_DEV.jsonl FOLDER

`fit.jsonl` is trained on. `held.jsonl`, an eighth of the labelled texts, is for choosing thresholds and models.
`wires.jsonl`, a fifth of the unlabelled wires, is for reading the leads of. Texts of the second file go in none.
"""

import json
import lzma
import sys
import zlib
from pathlib import Path


def part_of(record: dict[str, str]) -> str:
    checksum = zlib.crc32(record["text"].encode())
    if record["set"] == "wires-unlabelled" and checksum % 5 == 0:
        return "wires"
    return "held" if "answers" in record and checksum % 8 == 0 else "fit"


def main(news: Path, tested: Path, folder: Path) -> None:
    kept_out = {json.loads(line)["text"] for line in tested.read_bytes().splitlines()}
    parts: dict[str, list[bytes]] = {"fit": [], "held": [], "wires": []}
    for line in lzma.decompress(news.read_bytes()).splitlines(keepends=True):
        if (record := json.loads(line))["text"] not in kept_out:
            parts[part_of(record)].append(line)
    folder.mkdir(exist_ok=True)
    for name, lines in parts.items():
        (folder / f"{name}.jsonl").write_bytes(b"".join(lines))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:4]))
