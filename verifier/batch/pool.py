"""Worker processes. The standard pools lose every item, or hang, when one worker dies; here it costs one."""

from __future__ import annotations

import gc
import multiprocessing
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from typing import Any, TypeAlias

from ..errors import InternalError, VerifierError

MOST_MEMORY = 2 * 1024**3
_ITEMS_A_WORKER = 400
"""A worker is then replaced, so that what it remembers does not grow with the number of cards."""


@dataclass(frozen=True)
class Lost:
    why: str


Work: TypeAlias = Callable[[Any], str]
Outcomes: TypeAlias = Generator[tuple[int, str | Lost], None, None]
"""Each item's index with its outcome, in any order."""


def in_this_process(work: Work, items: Sequence[Any]) -> Outcomes:
    for index, item in enumerate(items):
        yield index, _attempt(work, item)


def in_workers(work: Work, items: Sequence[Any], jobs: int) -> Outcomes:
    waiting = deque(range(len(items)))
    workers: dict[Any, _Worker] = {}
    errors: dict[int, Exception] = {}
    try:
        while waiting or workers:
            while waiting and len(workers) < jobs:
                worker = _Worker(work, items)
                workers[worker.pipe] = worker
                worker.give(waiting.popleft())
            for worker in [workers[pipe] for pipe in wait(list(workers))]:
                index, outcome = worker.index, worker.take()
                if isinstance(outcome, Exception):
                    # Earlier items still finish, so that the error does not depend on the number of jobs.
                    errors[index] = outcome
                    waiting.clear()
                if waiting and isinstance(outcome, str) and worker.given < _ITEMS_A_WORKER:
                    worker.give(waiting.popleft())
                else:
                    workers.pop(worker.pipe).stop()
                if not isinstance(outcome, Exception):
                    yield index, outcome
    finally:
        for worker in workers.values():
            worker.stop()
    if errors:
        raise errors[min(errors)]


class _Worker:
    def __init__(self, work: Work, items: Sequence[Any]) -> None:
        can_fork = sys.platform == "linux" and threading.active_count() == 1
        context: Any = multiprocessing.get_context("fork" if can_fork else "spawn")
        self.pipe, theirs = context.Pipe()
        self.index, self.given = 0, 0
        self._process = context.Process(target=_serve, args=(work, items, theirs, self.pipe), daemon=True)
        self._process.start()
        theirs.close()

    def give(self, index: int) -> None:
        self.index, self.given = index, self.given + 1
        with suppress(OSError):  # It has died, which `take` will report.
            self.pipe.send(index)

    def take(self) -> str | Lost | Exception:
        try:
            outcome: str | Lost | Exception = self.pipe.recv()
        except (EOFError, OSError):
            return Lost("its worker process died")
        return outcome

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _serve(work: Work, items: Sequence[Any], pipe: Connection, parents_end: Connection) -> None:
    parents_end.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears Ctrl-C, and stops its workers.
    _cap_memory()
    # Programs are many small objects that live long, which the default collector would scan again and again.
    gc.freeze()
    gc.set_threshold(50_000, 20)
    with suppress(EOFError, OSError):
        while True:
            item = items[pipe.recv()]
            outcome: str | Lost | Exception
            try:
                outcome = _attempt(work, item)
            except VerifierError as error:
                outcome = error
            except Exception:
                outcome = InternalError(traceback.format_exc())
            pipe.send(outcome)


def _attempt(work: Work, item: Any) -> str | Lost:
    try:
        return work(item)
    except (MemoryError, InternalError) as error:
        if isinstance(error, InternalError) and "out of memory" not in str(error):
            raise
    return Lost("it needs more memory than a worker may take")


def _cap_memory() -> None:
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if soft == resource.RLIM_INFINITY or soft > MOST_MEMORY:
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, hard))
