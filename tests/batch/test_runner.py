import mmap
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

import pytest

from verifier.batch import Options, Task, run
from verifier.batch.cache import cache_folder
from verifier.errors import InputError, InternalError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these tasks reach workers only by a fork")
NUMBERS = list(range(12))
SQUARES = [str(number**2) for number in NUMBERS]


@dataclass(frozen=True)
class Square(Task):
    trouble: object = None
    result = str

    def work(self, item):
        if self.trouble:
            self.trouble(item)
        return str(item**2)

    def lost(self, item, why):
        return why

    def key(self, item):
        return item


def entries():
    return sorted(path for path in cache_folder().rglob("*") if path.is_file())


def never(_item):
    raise AssertionError("it was worked out again")


@pytest.mark.parametrize("jobs", [1, 3])
def test_results_keep_their_order(jobs):
    assert run(Square(lambda item: time.sleep(0.05 * (item == 0))), NUMBERS, Options(jobs)) == SQUARES
    assert not multiprocessing.active_children()


@pytest.mark.parametrize(("items", "jobs"), [([1, 2], 2), (NUMBERS, 1)])
def test_small_work_and_one_job_start_no_worker(items, jobs):
    done_here = []
    run(Square(done_here.append), items, Options(jobs))
    assert done_here == items


def test_more_jobs_than_windows_can_wait_on():
    assert run(Square(), range(70), Options(70, cache=False)) == [str(number**2) for number in range(70)]


def test_the_cache_is_used_unless_it_is_turned_off():
    run(Square(), NUMBERS, Options(1, cache=False))
    assert not entries()
    run(Square(), NUMBERS, Options(1))
    assert run(Square(never), NUMBERS, Options(1)) == SQUARES


def test_a_damaged_cache_changes_nothing():
    run(Square(), NUMBERS, Options(1))
    cut, changed, swapped, binary, folder, other, *_ = entries()
    cut.write_bytes(cut.read_bytes()[:-2])
    changed.write_bytes(changed.read_bytes()[:-1] + b'7"')
    swapped.write_bytes(other.read_bytes())
    binary.write_bytes(b"\xff\x00\n\x80")
    folder.unlink()
    folder.mkdir()
    assert run(Square(), NUMBERS, Options(1)) == SQUARES


def test_a_cache_that_cannot_be_written_changes_nothing(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("VERIFIER_CACHE_DIR", str(tmp_path / "file"))
    assert run(Square(), NUMBERS, Options(1)) == SQUARES


@pytest.mark.parametrize(
    ("trouble", "why"),
    [(lambda: os.kill(os.getpid(), signal.SIGKILL), "died"), (lambda: bytes(3 * 1024**3), "memory")],
)
def test_a_lost_worker_costs_one_item_and_is_not_cached(trouble, why):
    found = run(Square(lambda item: item == 5 and trouble()), NUMBERS, Options(2))
    assert why in found[5]
    assert found[:5] + found[6:] == SQUARES[:5] + SQUARES[6:]
    assert run(Square(), NUMBERS, Options(2)) == SQUARES


def test_a_large_caller_leaves_its_workers_their_memory():
    with mmap.mmap(-1, 3 * 1024**3):
        assert run(Square(lambda _: bytearray(50 * 1024**2)), NUMBERS, Options(2)) == SQUARES


def test_the_first_items_error_is_raised():
    def fail(item):
        time.sleep(0.2 * (item == 0))
        raise InputError(f"item {item}")

    with pytest.raises(InputError, match="item 0"):
        run(Square(fail), NUMBERS, Options(3))


def test_a_fault_in_a_worker_is_an_internal_error():
    with pytest.raises(InternalError, match="ZeroDivisionError"):
        run(Square(lambda item: 1 / item), NUMBERS, Options(2))


def test_ctrl_c_stops_the_workers_and_leaves_the_cache_whole():
    script = """
import os, runpy, signal, sys, time
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with it ignored.
tests = runpy.run_path(sys.argv[1])
hang = lambda item: item > 3 and (os.write(1, b"%d\\n" % os.getpid()), time.sleep(600))
tests["run"](tests["Square"](hang), tests["NUMBERS"], tests["Options"](2))
"""
    command = [sys.executable, "-c", script, __file__]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, process_group=0
    ) as process:
        try:
            workers = [int(process.stdout.readline()) for _ in range(2)]
            for _ in takewhile(lambda _: len(entries()) < 4, range(600)):
                time.sleep(0.05)
        finally:
            os.killpg(process.pid, signal.SIGINT)
        errors = process.communicate(timeout=60)[1]
    assert errors.count(b"KeyboardInterrupt") == 1
    assert not any(Path(f"/proc/{worker}").exists() for worker in workers)
    assert len(entries()) >= 3
    assert {path.read_bytes().split(b"\n")[-1] for path in entries()} <= {b'"0"', b'"1"', b'"4"', b'"9"'}
