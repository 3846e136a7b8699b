import os
import sys
import threading
from pathlib import Path

import pytest

import crossfoot
from crossfoot.sharing import Job, from_a_copy

pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
forking = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.fixture
def forks(monkeypatch):
    """The processes started, whatever idle threads other tests have left."""
    started, fork = [], getattr(os, "fork", None)
    monkeypatch.setattr(threading, "active_count", lambda: 1)
    monkeypatch.setattr(os, "fork", lambda: started.append(fork()) or started[-1], raising=False)
    return started


def squares(team):
    return {piece: piece**2 for piece in team.share(50)}


def are_gone(processes):
    return not any(Path(f"/proc/{process}").exists() for process in processes)


@pytest.mark.parametrize("name", ["bond-prospectus.docx", "earnings-release.html"])
def test_findings_are_the_same_with_any_number_of_workers(forks, monkeypatch, name):
    monkeypatch.setattr("crossfoot.formulas.extractor._PIECE", 4)
    monkeypatch.setattr("crossfoot.linking.linker._BATCH", 6)
    alone = crossfoot.check(EXAMPLES / name, workers=1)
    assert alone.conflicts and not forks
    assert crossfoot.check(EXAMPLES / name, workers=3) == alone
    assert len(forks) == 4 * (sys.platform == "linux") and are_gone(forks)


def test_no_workers_is_refused():
    with pytest.raises(crossfoot.CrossfootError, match="workers must be 1 or more"):
        crossfoot.check(EXAMPLES / "earnings-release.html", workers=0)


def test_every_process_sees_what_all_have_found(forks):
    def shares(team):
        own = squares(team)
        total = sum(team.pooled(own))
        return {piece: square / total for piece, square in own.items()}

    assert Job(shares, 3).results() == [piece**2 / 40425 for piece in range(50)]


@forking
def test_a_copy_works_before_it_is_asked_and_known_objects_come_back_as_themselves(forks):
    thing, (done, tell) = ["a list"], os.pipe()

    def work(team):
        found = {piece: (os.getpid(), thing) for piece in team.share(1)}
        if found:
            os.write(tell, b".")
        return found

    job = Job(work, 2, known=[thing])
    os.close(tell)
    assert os.read(done, 1)
    [(process, returned)] = job.results()
    assert [process] == forks and returned is thing


@forking
def test_the_work_of_a_copy_that_dies_is_done_again(forks):
    def work(team):
        return squares(team) if team.is_leader else os._exit(next(team.share(50), 0))

    assert Job(work, 3).results() == [piece**2 for piece in range(50)]
    assert len(forks) == 2 and are_gone(forks)


def test_an_error_of_the_work_is_raised_wherever_it_fell(forks):
    with pytest.raises(ZeroDivisionError):
        Job(lambda team: {piece: 1 / piece for piece in team.share(5)}, 2).results()
    assert are_gone(forks)


@forking
def test_copies_end_with_a_job_that_is_left(forks):
    with Job(lambda team: threading.Event().wait(), 3):
        assert len(forks) == 2
    assert are_gone(forks)


def test_a_process_with_threads_does_not_fork(forks, monkeypatch):
    monkeypatch.setattr(threading, "active_count", lambda: 2)
    assert Job(squares, 4).results()[-1] == 49**2
    assert not forks


@forking
def test_items_come_from_a_copy_that_then_ends(forks):
    assert list(from_a_copy(lambda: iter([None, os.getpid()]))) == [None, *forks] and are_gone(forks)


def test_the_items_that_a_lost_copy_left_are_made_here(forks):
    leader = os.getpid()

    def items():
        yield "first"
        if os.getpid() != leader:
            raise MemoryError
        yield "second"

    assert list(from_a_copy(items)) == ["first", "second"]
