"""A real Dask scheduler and workers, each in its own process on loopback."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from batch.jobs import PATIENCE, until, visits
from batch.stalling import Stalling
from server.running import filing

from crossfoot.batch.checking import Checking
from crossfoot.batch.crew import CRASHED
from crossfoot.batch.run import Plan, run
from crossfoot.errors import CrossfootError
from crossfoot.records.progress import silent

distributed = pytest.importorskip("distributed")

# Dask's own commands always open a port for the dashboard's health checks, so the address is given as loopback.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        self.scheduler = self._start("scheduler", "scheduler", "--port", "0", "--scheduler-file", "address.json")
        self.address = until(self._address)
        self.client = stack.enter_context(closing(distributed.Client(self.address, set_as_default=False)))

    def _address(self):
        assert self.scheduler.poll() is None, (self.folder / "scheduler/log").read_text()
        try:
            return json.loads((self.folder / "scheduler/address.json").read_text())["address"]
        except (OSError, ValueError):
            return None

    def add_workers(self, *names):
        options = "--no-nanny", "--nthreads", "1", "--memory-limit", "0"
        workers = {name: self._start(name, "worker", self.address, *options) for name in names}
        self.client.wait_for_workers(len(names), PATIENCE)
        return workers

    def _start(self, name, command, *options):
        (home := self.folder / name).mkdir()
        environment = os.environ | {
            "PYTHONPATH": os.pathsep.join(sys.path),
            "TMPDIR": str(home),
            "WORKER": name,
            # The first loss is then reported as the task's fault, which is the harder case.
            "DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "0",
        }
        log = self.stack.enter_context((home / "log").open("wb"))
        line = [sys.executable, "-m", f"distributed.cli.dask_{command}", *options, *LOOPBACK]
        process = self.stack.enter_context(subprocess.Popen(line, cwd=home, env=environment, stdout=log, stderr=log))
        self.stack.callback(process.kill)
        return process


@pytest.fixture(scope="module", autouse=True)
def patient():
    with pytest.importorskip("dask").config.set({"distributed.comm.timeouts.connect": PATIENCE}):
        yield


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        cluster = Cluster(tmp_path_factory.mktemp("cluster"), stack)
        cluster.add_workers("only")
        yield cluster


def test_with_one_of_two_workers_killed_the_results_are_those_of_a_serial_run(tmp_path):
    (folder := tmp_path / "in").mkdir()
    for number in range(6):
        (folder / f"{number}.md").write_bytes(filing(assets=f"1,59{number}.00", opening=f"Draft {number}."))
    (folder / "empty.md").touch()

    def outcome(job, output, scheduler=None):
        batch = run(
            job, Plan(folder, tmp_path / output, PATIENCE, None if scheduler else 1, scheduler), {}, silent, print
        )
        return {
            r.name: (r.error, r.row, r.result and (tmp_path / output / r.result).read_bytes()) for r in batch.records
        }

    with ExitStack() as stack:
        cluster, mark = Cluster(tmp_path, stack), tmp_path / "stalled"
        workers = cluster.add_workers("first", "second")

        def kill():
            workers[until(lambda: mark.exists() and mark.read_text())].kill()

        killing = stack.enter_context(ThreadPoolExecutor(1)).submit(kill)
        on_cluster = outcome(Stalling({}, name="2.md", mark=mark), "cluster", cluster.address)
        killing.result()
        assert len(cluster.client.nthreads()) == 1
    assert on_cluster == outcome(Checking({}), "serial")
    assert [name for name, (error, _, _) in on_cluster.items() if error] == ["empty.md"]
    assert [on_cluster[name][1]["conflicts"] for name in ("0.md", "2.md")] == [1, 2]


def test_a_file_that_crashes_or_hangs_leaves_the_worker_standing(desk, cluster):
    before = cluster.client.nthreads()
    desk.put({"crash.txt": "crash", "fine.txt": "fine", "note.ini": "settings"})
    records = desk.run({"model.ini": b"model"}, scheduler=cluster.address, workers=None)
    assert (records["crash.txt"].error, records["fine.txt"].row["sent"]) == (CRASHED.message, ["model", "settings"])
    desk.put({"crash.txt": "hang"})
    records = desk.run({"model.ini": b"model"}, scheduler=cluster.address, timeout=0.2)
    assert "not finished" in records["crash.txt"].error
    assert cluster.client.nthreads() == before


def test_an_interrupted_run_leaves_nothing_on_the_workers(desk, cluster, monkeypatch):
    desk.put({"a.txt": "hang"})

    def interrupt(*_):
        until(lambda: visits(desk.diary))
        raise KeyboardInterrupt

    monkeypatch.setattr("crossfoot.batch.run.wait", interrupt)
    with pytest.raises(KeyboardInterrupt):
        desk.run(scheduler=cluster.address)
    assert list((cluster.folder / "only").glob("crossfoot-*")) == []


def test_a_worker_with_another_crossfoot_is_refused(desk, cluster, monkeypatch):
    desk.put({"a.txt": "fine"})
    monkeypatch.setattr("crossfoot.batch.cluster.build", lambda: "9.9")
    with pytest.raises(CrossfootError, match=r"not 9\.9: install the same crossfoot"):
        desk.run(scheduler=cluster.address)
    assert desk.visited() == []


@pytest.mark.parametrize("address", ["nonsense://127.0.0.1:1", "127.0.0.1:port", "127.0.0.1"])
def test_a_malformed_address_is_refused(desk, address):
    desk.put({"a.txt": "fine"})
    with pytest.raises(CrossfootError, match="tcp://HOST:PORT"):
        desk.run(scheduler=address)
