"""The command that trains the matcher: `python -m crossfoot.training.matching OUT.npz FILING_OR_FOLDER...`."""

import argparse
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import chain
from pathlib import Path

import numpy as np

from crossfoot.matching.network import save
from crossfoot.observations.notation import standardised
from crossfoot.readers import ENDINGS, read
from crossfoot.readers.markdown import read_markdown
from crossfoot.records.progress import silent
from crossfoot.rules.material import Material, gather
from crossfoot.training.matching.examples import Examples, examples_of
from crossfoot.training.matching.invented import invent
from crossfoot.training.matching.tags import Tags
from crossfoot.training.matching.trainer import train

_EPOCHS = {"prose-table": 12, "prose-prose": 7, "table-table": 14}
_MOST_BACK = 3  # filings, in order of name, among which an issuer's other filing is looked for
_MOST_UNLABELLED = 0.3  # of the lines of a filing
_LEAST_SHARED = 100  # long figures, which show two filings to be of one issuer


def with_earlier(filings: Iterable[tuple[Material, Tags]]) -> Iterator[tuple[Material, Tags, Material | None]]:
    """Each filing, with the one shortly before it that shares the most figures, if any shares many."""
    recent: deque[tuple[Material, set[Decimal]]] = deque(maxlen=_MOST_BACK)
    for material, tags in filings:
        own = {fact.number for line in material.lines for fact in line.facts if len(fact.number.as_tuple().digits) > 4}
        shared, earlier = max(
            ((len(own & its), other) for other, its in recent), key=lambda one: one[0], default=(0, None)
        )
        yield material, tags, earlier if shared >= _LEAST_SHARED else None
        recent.append((material, own))


def _filings(paths: Iterable[Path]) -> Iterator[tuple[Material, Tags]]:
    for path in paths:
        print(path.name, flush=True)
        if has_labels(material := gather(standardised(read(path)).document)):
            yield material, Tags(path.read_bytes())


def has_labels(material: Material) -> bool:
    """Some converters drop the first column of each table, and such a filing would teach that names do not matter."""
    bare = sum(not line.first.row.label and not line.first.row.notes for line in material.lines)
    return bare <= _MOST_UNLABELLED * len(material.lines)


def invented(count: int) -> Iterator[tuple[Material, Tags, Material | None]]:
    for seed in range(count):
        filing = invent(seed, "zh" if seed % 2 else "en")
        own, earlier = (gather(read_markdown(text.encode(), silent)) for text in (filing.text, filing.earlier))
        yield own, Tags(b""), earlier if seed % 3 == 0 else None


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m crossfoot.training.matching", description="Train the matcher.")
    parser.add_argument("output", type=Path)
    parser.add_argument("filings", type=Path, nargs="+", help="files or folders; inline XBRL is read with its tags")
    parser.add_argument(
        "--exclude", default="", help="skip filings whose names hold any of these words, given with commas"
    )
    parser.add_argument("--invented", type=int, default=1000, help="how many short filings to invent besides")
    args = parser.parse_args(arguments)
    paths = [path for given in args.filings for path in (sorted(given.rglob("*")) if given.is_dir() else [given])]
    excluded = [word for word in args.exclude.split(",") if word]
    paths = [path for path in paths if path.suffix in ENDINGS and not any(word in path.name for word in excluded)]
    rng, jobs = np.random.default_rng(0), defaultdict[str, list[Examples]](list)
    for material, tags, earlier in chain(with_earlier(_filings(paths)), invented(args.invented)):
        for examples in examples_of(material, tags, earlier, rng):
            jobs[examples.job].append(examples)
    save({job: train(filings, _EPOCHS[job]) for job, filings in jobs.items()}, args.output)


if __name__ == "__main__":
    main()
