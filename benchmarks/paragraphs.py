"""Draws ordinary paragraphs from Chinese filings, as passages that are about no event.

    python benchmarks/paragraphs.py OUT.jsonl EACH FILING...

`crossfoot events OUT.jsonl` shows how often screening answers where it should not, and `crossfoot train events` learns
from the same lines.
"""

import argparse
import json
import random
from pathlib import Path

from crossfoot import readers
from crossfoot.records.document import Table
from crossfoot.training.events.passages import OTHER

SHORTEST = 40  # characters, which leaves out headings


def paragraphs(filing: Path, count: int) -> list[str]:
    texts = [block.text.string for block in readers.read(filing).blocks if not isinstance(block, Table)]
    long = [text for text in texts if len(text) >= SHORTEST]
    return random.Random(0).sample(long, min(count, len(long)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("output", type=Path)
    parser.add_argument("each", type=int, help="how many to draw from a filing")
    parser.add_argument("filings", nargs="+", type=Path)
    given = parser.parse_args()
    with given.output.open("x", encoding="utf-8") as lines:
        for filing in given.filings:
            for text in paragraphs(filing, given.each):
                print(json.dumps({"text": text, "event": OTHER}, ensure_ascii=False), file=lines)


if __name__ == "__main__":
    main()
