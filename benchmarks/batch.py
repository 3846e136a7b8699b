"""Measures `crossfoot batch`: what a second worker gains, and whether memory grows with the folder.

    python benchmarks/batch.py speed [FOLDER] [--dask]
    python benchmarks/batch.py memory

With no folder, the filings are invented. It needs the `cluster` extra, and for `speed` two idle cores on Linux or
Windows. It exits 1 if a target is missed.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

LEAST_GAIN = 1.7
MOST_GROWTH = 1.1  # of the peak in the last fifth of the files over the peak in the first
ITEMS = ("Cash", "Receivables", "Inventory", "Equipment", "Goodwill", "Prepaid expenses", "Investments", "Land")


def invented_filing(seed: int, sections: int) -> str:
    """Each section is a table and the sentences that cite it. One total in twenty is wrong."""
    draw = random.Random(seed)
    lines = [f"# Harbourlight Company {seed} annual report 2024"]
    for section in range(sections):
        rows = {item: (draw.randint(10_000, 90_000), draw.randint(10_000, 90_000)) for item in draw.sample(ITEMS, 5)}
        rows[f"Deposits with Bank {seed}-{section}"] = draw.randint(1_000, 9_000), draw.randint(1_000, 9_000)
        now, before = (sum(column) for column in zip(*rows.values(), strict=True))
        table = [f"| {item} | {this:,} | {last:,} |" for item, (this, last) in rows.items()]
        total = f"| Total assets | {now + 1_000 * (draw.random() < 0.05):,} | {before:,} |"
        lines += [f"## Division {section + 1}", "In thousands of dollars"]
        lines.append("\n".join(["| Item | 2024 | 2023 |", "|---|---|---|", *table, total]))
        lines += [
            f"{item} {'increased' if this > last else 'decreased'} {abs(this / last - 1):.1%} to ${this / 1000:.1f} "
            f"million in 2024, and made up {this / now:.1%} of total assets."
            for item, (this, last) in list(rows.items())[:2]
        ]
    return "\n\n".join(lines) + "\n"


def invent(folder: Path, files: int, sections: int) -> Path:
    folder.mkdir()
    for seed in range(files):
        (folder / f"filing-{seed:04}.md").write_text(invented_filing(seed, sections), encoding="utf-8")
    return folder


def batch(folder: Path, output: Path, options: Sequence[str], watch: Callable[[psutil.Process, int], None]) -> float:
    """The seconds that the whole command takes. `watch` gets its process and the files done, four times a second."""
    command = [sys.executable, "-m", "crossfoot", "batch", str(folder), "-o", str(output), *options]
    done, said, over = 0, "", threading.Event()

    def keep_watch(process: psutil.Process) -> None:
        while not over.wait(0.25):
            with suppress(psutil.NoSuchProcess):
                watch(process, done)

    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, encoding="utf-8") as running:
        threading.Thread(target=keep_watch, args=(psutil.Process(running.pid),), daemon=True).start()
        for said in running.stderr or ():
            if found := re.search(r"\[(\d+)/", said):
                done = int(found[1])
    over.set()
    if not (output / "summary.json").exists():
        sys.exit(said)
    return time.perf_counter() - began


def hold_to_cores(cores: Sequence[int]) -> Callable[[psutil.Process, int], None]:
    """Each worker gets a core of its own. The command, which reads files and writes results, is left free."""
    held: dict[int, psutil.Process] = {}

    def hold(command: psutil.Process, done: int) -> None:
        workers = [process for process in command.children(recursive=True) if not process.children()]
        new = [worker for worker in workers if worker not in held.values()]
        for core, worker in zip((core for core in cores if held.get(core) not in workers), new, strict=False):
            worker.cpu_affinity([core])
            held[core] = worker

    return hold


@contextmanager
def dask_cluster(cores: Sequence[int]) -> Iterator[str]:
    from distributed import Client, LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(n_workers=len(cores), threads_per_worker=1, **loopback) as cluster, Client(cluster) as client:
        for address, core in zip(client.nthreads(), cores, strict=True):
            client.run(lambda core: psutil.Process().cpu_affinity([core]), core, workers=[address])
        yield cluster.scheduler_address


def timed(folder: Path, output: Path, cores: Sequence[int], dask: bool) -> float:
    if not dask:
        return batch(folder, output, ["--workers", str(len(cores))], hold_to_cores(cores))
    with dask_cluster(cores) as address:
        return batch(folder, output, ["--scheduler", address], lambda command, done: None)


def speed(folder: Path, scratch: Path, dask: bool) -> bool:
    cores, seconds = psutil.Process().cpu_affinity(), []
    if len(cores) < 2:
        sys.exit("this needs two cores")
    # Neighbouring numbers may be two threads of one core.
    for held in ([cores[0]], [cores[0], cores[-1]]):
        output = scratch / f"out-{len(held)}"
        seconds.append(timed(folder, output, held, dask))
        filings = json.loads((output / "summary.json").read_bytes())["filings"]
        failed, pages = sum(bool(row["error"]) for row in filings), sum(row["pages"] or 0 for row in filings)
        print(
            f"{len(held)} at once: {seconds[-1]:.1f} s for {len(filings)} files, {pages:,} PDF pages, {failed} failed"
        )
    print(f"two are {seconds[0] / seconds[1]:.2f} times as fast as one; the target is {LEAST_GAIN}")
    return seconds[0] / seconds[1] >= LEAST_GAIN


def memory(folder: Path, scratch: Path, files: int) -> bool:
    peaks = [[0, 0] for _ in range(6)]  # of the command and of its worker: in each fifth, then during the summary

    def note(command: psutil.Process, done: int) -> None:
        sizes = command.memory_info().rss, sum(child.memory_info().rss for child in command.children(recursive=True))
        part = 5 * done // files
        peaks[part] = [max(pair) for pair in zip(peaks[part], sizes, strict=True)]

    batch(folder, scratch / "out", ["--workers", "1"], note)
    print(f"{'files':>12}{'command MB':>12}{'worker MB':>12}")
    names = [f"{part * files // 5 + 1}-{(part + 1) * files // 5}" for part in range(5)]
    for name, (command, worker) in zip([*names, "summary"], peaks, strict=True):
        print(f"{name:>12}{command / 1e6:12.1f}{worker / 1e6:12.1f}")
    growth = sum(peaks[4]) / sum(peaks[0])
    print(f"the last fifth takes {growth:.2f} times the memory of the first; the target is at most {MOST_GROWTH}")
    return growth <= MOST_GROWTH


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=["speed", "memory"])
    parser.add_argument("folder", nargs="?", type=Path, help="for speed: real filings, in place of invented ones")
    parser.add_argument("--dask", action="store_true", help="for speed: use a Dask cluster on loopback")
    parser.add_argument("--files", type=int, help="how many to invent: 32 for speed and 1,000 for memory by default")
    given = parser.parse_args()
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        if given.measure == "speed":
            met = speed(given.folder or invent(scratch / "in", given.files or 32, 30), scratch, given.dask)
        else:
            files = given.files or 1000
            met = memory(invent(scratch / "in", files, 1), scratch, files)
    sys.exit(not met)


if __name__ == "__main__":
    main()
