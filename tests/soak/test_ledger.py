"""The soak goes on where it stopped, and counts nothing twice."""

import multiprocessing
import os
import signal
from collections import Counter
from contextlib import closing

import pytest
from click.testing import CliRunner

from tests.soak import __main__ as main
from tests.soak.ledger import Ledger, fingerprint
from tests.soak.report import Report
from tests.soak.subjects import Subject

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it forks and kills")


def states(*digests):
    return Report(by_state={digest: Counter({"cases, slicing": 10}) for digest in digests})


@pytest.fixture
def ledger(tmp_path):
    with closing(Ledger(tmp_path / "ledger")) as opened:
        yield opened


@pytest.fixture
def soak(monkeypatch, tmp_path):
    """Of three subjects, each of which has ten cases for a seed. One of them has a fault on the third pass."""

    def examine(subject, seed):
        report = states(f"{subject} {seed}")
        report.faults += ["planted"] * ((subject.number, seed) == (1, 2))
        return report

    def in_this_process(work, names, _):
        yield from map(work, names)

    monkeypatch.setattr(main, "examine", examine)
    monkeypatch.setattr(main, "in_workers", in_this_process)
    monkeypatch.setattr(main, "subjects", lambda game: [Subject(game, "card", n) for n in range(3)])
    monkeypatch.setattr(main, "prepare", lambda _: None)
    monkeypatch.setattr(main, "fingerprint", lambda: "code")
    return lambda *args: CliRunner().invoke(main.soak, ["--game", "destiny", "--ledgers", tmp_path, *args])


def test_runs_add_up(soak):
    assert "20 cases on 2 of 3 subjects: 0 faults" in soak("--cases", "20").output
    assert "20 cases on 2 of 3 subjects: 0 faults" in soak("--cases", "20").output
    later = soak("--cases", "50")
    assert "50 cases on 3 of 3 subjects: 0 faults" in later.output
    assert "met before" not in later.output
    assert later.exit_code == 0


def test_the_whole_soak_visits_every_subject_even_past_its_target(soak, monkeypatch):
    monkeypatch.setattr(main, "TARGET", 10)
    assert "30 cases on 3 of 3 subjects" in soak().output


def test_a_fault_is_kept_and_can_be_replayed(soak):
    soak("--cases", "90")
    later = soak("--minutes", "0")
    assert later.exit_code == 1
    assert "planted\nReplay it with: python -m tests.soak --replay destiny/card/1/2" in later.output
    replayed = soak("--replay", "destiny/card/1/2")
    assert (replayed.exit_code, replayed.output.splitlines()[0]) == (1, "planted")


def test_a_worker_that_dies_is_a_fault(monkeypatch):
    monkeypatch.setattr(main, "examine", lambda *_: os.kill(os.getpid(), signal.SIGKILL))
    (report,) = main._reports(["destiny/card/0/0"], 1)
    assert report.faults


def test_neither_a_visit_nor_a_state_counts_twice(ledger):
    assert ledger.record("first", states("a", "b")).cases == 20
    assert ledger.record("first", states("c")).cases == 0
    assert ledger.record("second", states("b", "c")).cases == 10
    assert ledger.total().counts == {"cases, slicing": 30, "states left out: met before": 1}


class _Fatal(dict):
    def items(self):
        yield from super().items()
        os.kill(os.getpid(), signal.SIGKILL)


def test_a_kill_in_the_middle_of_a_record_loses_only_that(ledger, tmp_path):
    ledger.record("first", states("a"))
    half = Report(by_state=_Fatal(states("b").by_state))
    child = multiprocessing.get_context("fork").Process(
        target=lambda: Ledger(tmp_path / "ledger").record("second", half)
    )
    child.start()
    child.join()
    assert (child.exitcode, ledger.visits()) == (-signal.SIGKILL, {"first"})
    assert ledger.record("second", states("b")).cases == 10


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("verifier/smt/encoder.py", True),
        ("models/destiny/rules.toml", True),
        ("tests/soak/states.py", True),
        ("corpus/destiny/set.json", True),
        ("docs/trust.md", False),
        ("verifier/render/html.py", False),
        ("tests/soak/test_sample.py", False),
    ],
)
def test_only_what_can_change_a_result_begins_a_new_ledger(tmp_path, name, counts):
    (path := tmp_path / name).parent.mkdir(parents=True)
    path.write_text("one")
    before = fingerprint(tmp_path, tmp_path / "corpus")
    path.write_text("other")
    assert (fingerprint(tmp_path, tmp_path / "corpus") != before) == counts
