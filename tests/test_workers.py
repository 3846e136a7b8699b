import gc
import os
import subprocess
import sys
import time
from concurrent.futures import wait
from functools import partial
from pathlib import Path

import errands
import pytest

import crossfoot
from crossfoot import workers
from crossfoot.readers import read
from crossfoot.rules import registry
from crossfoot.rules.material import gather
from crossfoot.workers import Errand, Team, Worker, WorkerLate, WorkerLost

EXAMPLES = Path(__file__).parent.parent / "examples"
SQUARES = [number**2 for number in range(9)]


@pytest.fixture
def started(monkeypatch):
    """The workers that this process starts."""
    seen, start = [], Worker.__init__
    monkeypatch.setattr(Worker, "__init__", lambda self, *given: start(self, *given) or seen.append(self))
    return seen


@pytest.fixture
def patient(monkeypatch):
    """Has this process wait for the workers before it joins in, and counts the pieces that they did."""
    handed_in, share = [], Team.share

    def waiting(team, setup, pieces):
        job = share(team, setup, pieces)
        for _, queue in team._members:
            queue.submit(int).result(120)
        handed_in.append(len(job._done))
        return job

    monkeypatch.setattr(Team, "share", waiting)
    return handed_in


def test_a_worker_returns_raises_and_tells_of_progress():
    told = []
    with Worker() as worker:
        assert worker.call(errands.count, 2, progress=lambda *step: told.append(step)) == 2
        with pytest.raises(ZeroDivisionError):
            worker.call(divmod, 1, 0)
        assert worker.call(errands.settings) == (False, "1")
    assert told == [("counting", 0, 2), ("counting", 1, 2)] and not worker.is_alive


def test_a_crash_and_a_hang_are_told_apart():
    with Worker() as worker, pytest.raises(WorkerLost) as lost:
        worker.call(os._exit, 1)
    assert lost.type is WorkerLost
    with Worker() as worker, pytest.raises(WorkerLate):
        worker.call(time.sleep, 600, seconds=0.1)


def test_a_busy_worker_ends_when_its_parent_is_gone(tmp_path):
    with Worker() as worker:
        worker.call(workers.before_leaving, (tmp_path / "left").touch)
        worker._send(partial(time.sleep, 600))
        worker._asks.close()
        worker._process.wait(120)
    assert (tmp_path / "left").exists()


def test_the_same_workers_serve_one_job_after_another(started, patient):
    with Team(2) as team:
        team.hire(5)
        first, second = (list(team.share(partial(errands.squarer, os.getpid()), range(9)).results()) for _ in range(2))
    assert [square for square, _ in first] == SQUARES and first == second
    assert os.getpid() not in {process for _, process in first}
    assert len(started) == 1 and not started[0].is_alive


def test_a_result_is_handed_over_before_the_later_pieces_are_done():
    told = []
    results = Team().share(errands.inverter, [5, 10, 0]).results(lambda *count: told.append(count))
    assert (next(results), next(results), told) == (0.2, 0.1, [(1, 3), (2, 3)])


def test_the_work_of_a_worker_that_dies_is_done_here(patient):
    with Team(2) as team:
        team.hire(1)
        results = list(team.share(partial(errands.squarer, os.getpid(), "dies"), range(9)).results())
    assert [square for square, _ in results] == SQUARES


def test_a_worker_that_hangs_is_not_waited_for():
    with Team(2) as team:
        team.hire(1)
        results = list(team.share(partial(errands.squarer, os.getpid(), "hangs"), range(9)).results())
    assert results == [(square, os.getpid()) for square in SQUARES]


def test_an_error_of_the_work_is_raised_here_and_spoils_no_later_job(patient):
    with Team(2) as team:
        team.hire(1)
        with pytest.raises(ZeroDivisionError):
            list(team.share(errands.inverter, [1, 2, 0, 4]).results())
        assert list(team.share(errands.inverter, [5, 10]).results()) == [0.2, 0.1]


def test_a_job_done_apart_uses_up_its_worker_and_is_finished_here_if_that_is_lost(started):
    with Team(2) as team:
        team.hire(1)
        [(_, process)] = team.apart(partial(errands.squarer, os.getpid()), [3])
        assert process != os.getpid() and [worker.is_alive for worker in started] == [False, True]
        assert [square for square, _ in team.apart(partial(errands.squarer, os.getpid(), "dies"), range(9))] == SQUARES


def test_a_job_done_apart_is_begun_before_its_results_are_asked_for(tmp_path):
    with Team(2) as team:
        team.apart(errands.toucher, [tmp_path / "begun"])
        team._members[0][1].submit(int).result(120)
    assert (tmp_path / "begun").exists()


def test_an_errand_is_done_here_unless_a_worker_has_begun_it_and_succeeds():
    with Team(2) as team:
        assert team.delegate(os.getpid).result(os.getpid) == os.getpid()
        team.hire(1)
        done, failed = team.delegate(os.getpid), team.delegate(partial(divmod, 1, 0))
        wait([done._future, failed._future], 120)
        assert done.result(os.getpid) != os.getpid() == failed.result(os.getpid)
        team.delegate(partial(time.sleep, 600))
        assert team.delegate(os.getpid).result(os.getpid) == os.getpid()


def test_a_released_worker_ends_when_its_work_is_done(started):
    with Team(2) as team:
        team.hire(1)
        errand = team.delegate(os.getpid)
        team.release()
        team._members[0][1].submit(int).result(120)
        assert errand.result(os.getpid) != os.getpid() and not started[0].is_alive


def test_without_an_interpreter_to_start_this_process_does_it_all(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    with Team(4) as team:
        team.hire(3)
        assert list(team.share(errands.inverter, [5, 10]).results()) == [0.2, 0.1]


@pytest.mark.parametrize("name", ["bond-prospectus.docx", "earnings-release.html"])
def test_findings_are_the_same_with_any_number_of_workers(started, patient, monkeypatch, name):
    monkeypatch.setattr("crossfoot.formulas.extractor._PIECE", 4)
    alone = crossfoot.check(EXAMPLES / name, workers=2)
    assert alone.conflicts and not started, "a small file is not worth a worker"
    monkeypatch.setattr("crossfoot.formulas.extractor._FIGURES_FOR_A_WORKER", 1)
    assert crossfoot.check(EXAMPLES / name, workers=2) == alone
    assert patient[-1] and len(started) == 1 and not started[0].is_alive


def test_a_result_that_remembers_nothing_is_refused_as_a_baseline():
    path = EXAMPLES / "earnings-release.html"
    forgetful = crossfoot.check(path, workers=1, remember=False)
    assert forgetful.checks == crossfoot.check(path, workers=1).checks
    with pytest.raises(crossfoot.CrossfootError, match="holds no ties"):
        crossfoot.check(path, baseline=forgetful, workers=1)


def test_tables_that_a_worker_checks_give_the_same_findings(started, monkeypatch, tmp_path):
    """The companion and the settings must reach the worker too."""
    (settings := tmp_path / "crossfoot.toml").write_text('[synonyms]\n"net sales" = ["takings"]\n')
    table = "| $ in millions | 2024 | 2023 |\n|---|---|---|\n| {} | {} | 4,310 |\n| Interest income | 127 | 115 |\n"
    table += "| Other income | 352 | 341 |\n| Total | 5,295 | 4,766 |\n"
    (draft := tmp_path / "draft.md").write_text(table.format("Takings", "4,186"))
    (audited := tmp_path / "audited.md").write_text(table.format("Net sales", "4,816"))
    check = partial(crossfoot.check, draft, companions=[audited], config=settings, workers=2)
    alone = check()
    [conflict] = alone.conflicts
    assert {one.rule for one in (conflict.check, *conflict.others)} >= {"footing", "table-table"} and not started
    monkeypatch.setattr("crossfoot.rules.deputy._CELLS_FOR_A_WORKER", 1)
    monkeypatch.setattr(Errand, "result", lambda errand, _: errand._future.result(120))
    assert repr(check().checks[0].check) == repr(conflict.check), "places are equal even if they have lost their labels"
    assert check() == alone and not started[0].is_alive


@pytest.mark.parametrize("name", ["bond-prospectus.docx", "earnings-release.html"])
def test_the_rules_that_a_worker_runs_do_not_read_the_formulas_again(name):
    material = gather(read(EXAMPLES / name))
    assert [check for names in registry._ERRANDS for rule in names for check in registry.RULES[rule](material)]
    assert "extraction" not in vars(material)


def test_no_workers_is_refused():
    with pytest.raises(crossfoot.CrossfootError, match="workers must be 1 or more"):
        crossfoot.check(EXAMPLES / "earnings-release.html", workers=0)


def test_a_check_leaves_the_collector_and_the_environment_alone():
    def state():
        return gc.isenabled(), gc.get_threshold(), gc.get_freeze_count() > 0, dict(os.environ)

    before, during = state(), []
    crossfoot.check(EXAMPLES / "earnings-release.html", progress=lambda *_: during.append(state()))
    assert during and all(seen == before for seen in during)


def test_a_script_without_a_main_guard_runs_once(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import sys, crossfoot, crossfoot.formulas.extractor as extractor\n"
        "extractor._FIGURES_FOR_A_WORKER = 1\n"
        "print('ran', file=open(sys.argv[1], 'a'))\n"
        "assert crossfoot.check(sys.argv[2], workers=2).conflicts\n"
    )
    subprocess.run([sys.executable, script, tmp_path / "log", EXAMPLES / "earnings-release.html"], check=True)
    assert (tmp_path / "log").read_text().split() == ["ran"]


def test_the_command_line_has_not_loaded_numpy_when_it_limits_its_threads():
    script = "import sys, crossfoot.cli; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
