"""Runs pytest in the scratch copy, for `mutants`: a survey of what each test feels, or the trials of mutants.

A trial is a fork of one process, which imports, collects and then runs a few tests to fill the caches. Each mutant
is forked at the last step before its code first runs, so it sees nothing that was built without it.
"""

import gc
import json
import os
import signal
import sys
import tempfile
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import pytest

from tests.soak import probes

LOADING, TOO_LONG = "loading the tests", "the time limit"


def report(path, /, **row):
    with Path(path).open("a") as file:
        print(json.dumps(row), file=file)


def run_test(item, following=None):
    """Whether it passes."""
    failed = item.session.testsfailed
    item.config.hook.pytest_runtest_protocol(item=item, nextitem=following)
    return item.session.testsfailed == failed


class Survey:
    def __init__(self, results, known):
        self.results, self.known = results, set(known)

    def pytest_runtestloop(self, session):
        if session.testsfailed:
            return True
        report(self.results, test=LOADING, seconds=0, **self._taken())
        report(self.results, collected=[item.nodeid for item in session.items])
        items = [item for item in session.items if item.nodeid not in self.known]
        for item, following in zip(items, [*items[1:], None], strict=False):
            began = sum(os.times()[:4])
            run_test(item, following)
            seconds = round(sum(os.times()[:4]) - began, 2)
            report(self.results, test=item.nodeid, seconds=seconds, **self._taken())
        return True

    def _taken(self):
        masks = {"reached": hex(probes.reached), "felt": hex(probes.felt)}
        probes.reached = probes.felt = 0
        return masks


class Trials:
    """`plans` gives each mutant's tests in order, each with the seconds after which it counts as endless."""

    def __init__(self, results, plans, warming, seconds):
        self.results, self.warming, self.seconds = results, warming, seconds
        self.plans = {int(number): plan for number, plan in plans.items()}
        self.steps = Path(results).with_suffix(".steps")
        self.is_scout, self.is_trial = False, False

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self):
        if child := os.fork():
            os.waitpid(child, 0)
            self.reached = [json.loads(line)["reached"] for line in self.steps.read_text().splitlines()]
            self._fork_those_of(0)
        else:
            self.is_scout = True

    def pytest_runtestloop(self, session):
        items = {item.nodeid: item for item in session.items}
        if self.is_scout:
            report(self.steps, reached=probes.reached)
            for test in self.warming:
                run_test(items[test])
                report(self.steps, reached=probes.reached)
            report(self.steps, reached=-1)
            os._exit(0)
        for step, test in enumerate([*self.warming, None], 1):
            if not self.is_trial:
                self._fork_those_of(step)
            if self.is_trial:
                self._try(session, items)
            if test and self.plans:
                run_test(items[test])
        return True

    def _fork_those_of(self, step):
        gc.freeze()
        for number in [number for number in self.plans if self.reached[step] >> number & 1]:
            self.plan = self.plans.pop(number)
            cache = tempfile.mkdtemp(dir=Path(self.results).parent)
            if not (child := os.fork()):
                os.setpgid(0, 0)
                self.is_trial, probes.active = True, number
                os.environ.update({probes.SWITCH: str(number), "VERIFIER_CACHE_DIR": cache})
                signal.setitimer(signal.ITIMER_PROF, 60)
                return
            _, status, usage = os.wait4(child, 0)
            with suppress(ProcessLookupError):
                os.killpg(child, signal.SIGKILL)
            if os.WIFSIGNALED(status) and os.WTERMSIG(status) == signal.SIGPROF:
                report(self.results, mutant=number, killer=TOO_LONG, seconds=round(usage.ru_utime, 1))

    def _try(self, session, items):
        until, killer = None, LOADING if session.testsfailed else ""
        plan = [] if killer else [(items[test], limit) for test, limit in self.plan]
        for (item, limit), (following, _) in zip(plan, [*plan[1:], (None, 0)], strict=False):
            signal.setitimer(signal.ITIMER_PROF, limit)
            if not run_test(item, following):
                killer = item.nodeid
                break
            # The first test fills the caches, so its time does not count.
            until = until or time.process_time() + self.seconds
            if time.process_time() > until:
                break
        report(self.results, mutant=probes.active, killer=killer, seconds=round(time.process_time(), 1))
        os._exit(0)


if __name__ == "__main__":
    order = json.loads(Path(sys.argv[1]).read_text())
    arguments = order.pop("arguments")
    for library in ("hypothesis", "icepool", "networkx", "z3", "click"):
        import_module(library)
    if "known" in order:
        probes.watch_the_interpreter()
    plugin = Survey(**order) if "known" in order else Trials(**order)
    pytest.main(["-q", "--tb=no", "-p", "no:cacheprovider", "-p", "no:xdist", *arguments], [plugin])
