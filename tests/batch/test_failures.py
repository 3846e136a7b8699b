"""Files that are bad, hang or crash, and runs that are cut off."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from batch.jobs import PATIENCE, Obeying, until, visits

from crossfoot.batch import crew, run
from crossfoot.batch.job import Task
from crossfoot.errors import CrossfootError


def test_each_bad_file_fails_alone(desk):
    desk.put({f"{order}.txt": order for order in ("crash", "crash-once", "refuse", "raise", "fine", "good")})
    errors = {name: record.error for name, record in desk.run(workers=2).items() if record.error}
    assert errors == {
        "crash.txt": crew.CRASHED.message,
        "raise.txt": "internal error: KeyError('raise.txt')",
        "refuse.txt": "it is no filing",
    }
    assert sorted(desk.results()) == ["crash-once.txt.json", "fine.txt.json", "good.txt.json"]


def test_a_file_that_hangs_is_tried_again_only_with_more_time(desk):
    desk.put({"a.txt": "fine"})
    desk.run()
    desk.put({"b.txt": "hang"})
    assert "not finished in 0.2 seconds" in desk.run(timeout=0.2)["b.txt"].error
    assert "not finished in 0.2 seconds" in desk.run(timeout=0.1)["b.txt"].error
    records = desk.run(timeout=0.3)
    assert ("not finished in 0.3 seconds" in records["b.txt"].error, records["a.txt"].error) == (True, None)


def test_the_file_after_one_that_hangs_gets_a_new_process(desk):
    workers = crew.Crew(Obeying({}, desk.diary), 0.1)
    try:
        assert workers.run(Task("a.txt", b"hang", {})).answer.cause == "late"
        workers._timeout = PATIENCE
        assert workers.run(Task("b.txt", b"fine", {})).answer.result == b"FINE"
    finally:
        workers.close()


def test_no_file_is_blamed_for_a_worker_that_cannot_start(desk):
    desk.put({"a.txt": "fine"})
    with pytest.raises(CrossfootError, match="a worker cannot start: the model is damaged"):
        desk.run({"cannot-start": b""})
    assert desk.told == []


def test_few_files_are_held_at_once_and_processes_are_renewed(desk, monkeypatch):
    desk.put({f"{number:02}.txt": "fine" for number in range(12)})
    read, read_task, held = [], run.read_task, []
    monkeypatch.setattr(run, "read_task", lambda *where: read.append(where) or read_task(*where))
    monkeypatch.setattr(crew, "_FILES_FOR_A_CHILD", 6)
    rows = [record.row for record in desk.run(progress=lambda _, done, __: held.append(len(read) - done)).values()]
    assert max(held) <= 2
    assert len({row["process"] for row in rows}) == 2
    assert not any(Path(row["folder"]).exists() for row in rows)


def test_ctrl_c_ends_a_hanging_file_and_keeps_the_finished(desk):
    desk.put({"a.txt": "fine, and the longest", "b.txt": "hang-once"})

    def interrupt(step, done, total):
        if done:
            until(lambda: "b.txt" in visits(desk.diary))
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        desk.run(progress=interrupt)
    desk.run()
    assert (desk.visited(), len(desk.results())) == (["a.txt", "b.txt", "b.txt"], 2)


def test_a_killed_run_leaves_no_copy_behind_and_goes_on(desk, tmp_path):
    desk.put({"a.txt": "fine, and the longest", "b.txt": "hang-once"})
    (temporary := tmp_path / "temporary").mkdir()
    script = "import pickle, sys; pickle.load(sys.stdin.buffer).run(progress=lambda *step: print(step[1], flush=True))"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "TMPDIR": str(temporary)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], env=environment, **pipes) as process:
        process.stdin.write(pickle.dumps(desk))
        process.stdin.flush()
        assert 1 in map(int, process.stdout)
        until(lambda: "b.txt" in visits(desk.diary))
        assert list(temporary.rglob("*.txt"))
        process.kill()
    until(lambda: not any(temporary.iterdir()))
    desk.run()
    assert (desk.visited(), len(desk.results())) == (["a.txt", "b.txt", "b.txt"], 2)
