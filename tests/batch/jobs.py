"""Jobs that misbehave on demand. Workers import this module, so it loads little."""

import os
import time
from dataclasses import dataclass
from pathlib import Path

from crossfoot.batch.job import Answer, Job
from crossfoot.batch.run import Plan, run
from crossfoot.errors import CrossfootError
from crossfoot.records.progress import silent

PATIENCE = 300  # seconds. Only a test that is failing waits so long


@dataclass(frozen=True)
class Obeying(Job):
    """Does what a file's first word says, and notes each visit in `diary`."""

    command = "obey"
    endings = (".txt",)
    beside = ("note.ini",)

    diary: Path

    def start(self, folder):
        if "cannot-start" in self.files:
            raise CrossfootError("the model is damaged")

    def run(self, path, name, folder):
        first = name not in visits(self.diary)
        (self.diary / f"{time.time_ns()}-{os.getpid()}").write_bytes(name.encode())
        order = path.read_text().split()[0]
        print("a library's chatter", flush=True)
        if order == "crash" or (order == "crash-once" and first):
            os._exit(9)
        if order == "hang" or (order == "hang-once" and first):
            time.sleep(2 * PATIENCE)
        if order == "refuse":
            raise CrossfootError(f"{path.name}: it is no filing")
        if order == "raise":
            raise KeyError(name)
        sent = sorted(file.read_text() for place in (folder, path.parent) for file in place.glob("*.ini"))
        return Answer(path.read_bytes().upper(), {"sent": sent, "process": os.getpid(), "folder": str(folder)})


def visits(diary):
    return sorted(path.read_text(encoding="utf-8") for path in diary.iterdir())


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


class Desk:
    """A folder of files, and runs over it."""

    def __init__(self, root):
        self.folder, self.output, self.diary = root / "in", root / "out", root / "diary"
        self.folder.mkdir()
        self.diary.mkdir()
        self.told = []

    def put(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text, encoding="utf-8")

    def run(self, files=None, *, timeout=PATIENCE, workers=1, scheduler=None, progress=silent):
        summaries = {"summary.json": lambda batch: b"%d" % len(batch.records)}
        plan = Plan(self.folder, self.output, timeout, workers, scheduler)
        batch = run(Obeying(files or {}, self.diary), plan, summaries, progress, self.told.append)
        self.left_out = batch.left_out
        return {record.name: record for record in batch.records}

    def visited(self):
        """Since this was last asked."""
        names = visits(self.diary)
        for path in self.diary.iterdir():
            path.unlink()
        return names

    def results(self):
        results = self.output / "results"
        return {path.relative_to(results).as_posix(): path.read_text() for path in results.rglob("*") if path.is_file()}
