"""Files that are bad, hang or crash, and runs that are cut off."""

import os
import pickle
import signal
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from batch.jobs import PATIENCE, Obeying, until, visits

from crossfoot.batch import crew, run, scratch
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


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@contextmanager
def stuck_run(desk, temporary):
    """A run in another process, whose worker hangs on the second file."""
    desk.put({"a.txt": "fine, and the longest", "b.txt": "hang-once"})
    script = "import pickle, sys; pickle.load(sys.stdin.buffer).run(progress=lambda *step: print(step[1], flush=True))"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "TMPDIR": str(temporary)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], env=environment, start_new_session=True, **pipes) as process:
        try:
            process.stdin.write(pickle.dumps(desk))
            process.stdin.flush()
            assert 1 in map(int, process.stdout)
            until(lambda: "b.txt" in visits(desk.diary))
            yield process
        finally:
            process.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="there are no process groups to kill")
def test_the_copy_of_a_run_killed_with_its_workers_is_swept_by_the_next(desk, temporary):
    with stuck_run(desk, temporary) as process:
        os.killpg(process.pid, signal.SIGKILL)
    assert list(temporary.rglob("*.txt"))
    desk.run()
    assert not any(temporary.iterdir())


def test_a_sweep_spares_what_is_in_use_or_is_not_ours(temporary):
    (temporary / "crossfoot-batch-notes").mkdir()
    with closing(scratch.Scratch()) as used:
        scratch.sweep()
        assert used.files.is_dir()
    assert [path.name for path in temporary.iterdir()] == ["crossfoot-batch-notes"]


def test_a_killed_run_leaves_no_copy_behind_and_goes_on(desk, temporary):
    with stuck_run(desk, temporary):
        scratch.sweep()
        assert list(temporary.rglob("*.txt"))
    until(lambda: not any(temporary.iterdir()))
    desk.run()
    assert (desk.visited(), len(desk.results())) == (["a.txt", "b.txt", "b.txt"], 2)
