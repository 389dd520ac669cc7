"""Takes each result from the cache, or else has it worked out."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

import click
from cattrs.preconf.json import make_converter

from .cache import Cache, cache_folder
from .keys import digest, plain
from .pool import Lost, in_this_process, in_workers
from .task import Item, Result, Task

_CONVERTER = make_converter(detailed_validation=False)


@dataclass(frozen=True)
class Options:
    jobs: int | None = None
    """None is one for each core."""
    cache: bool = True
    progress: bool = False
    """Whether to draw a bar on standard error, if that is a terminal."""
    in_process: bool = False
    """For a caller that listens to the solver, which it could not do in a worker."""


def run(task: Task[Item, Result], items: Sequence[Item], options: Options) -> list[Result]:
    cache = Cache(cache_folder() if options.cache else None)
    keys = [_key(task, item) if options.cache else None for item in items]
    texts = [cache.get(key) for key in keys]
    missing = [index for index, text in enumerate(texts) if text is None]
    with (
        closing(_outcomes(task, [items[index] for index in missing], options)) as outcomes,
        _progress(len(missing), options.progress and len(missing) > task.few) as advance,
    ):
        for position, outcome in outcomes:
            index = missing[position]
            if isinstance(outcome, Lost):
                texts[index] = _as_text(task.lost(items[index], outcome.why))
            else:
                texts[index] = outcome
                cache.put(keys[index], outcome)
            advance()
    # Fresh results go through the same text as cached ones, so that the two cannot differ.
    return [_CONVERTER.loads(str(text), task.result) for text in texts]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _outcomes(task: Task[Item, Any], items: Sequence[Item], options: Options) -> Any:
    work = partial(_work, task)
    if options.in_process or len(items) <= task.few:
        return in_this_process(work, items)
    task.prepare()
    return in_workers(work, items, options.jobs or cores())


def _work(task: Task[Item, Any], item: Item) -> str:
    return _as_text(task.work(item))


def _as_text(result: object) -> str:
    return json.dumps(result, default=plain)


def _key(task: Task[Item, Any], item: Item) -> str | None:
    key = task.key(item)
    return None if key is None else digest([type(task).__module__, type(task).__qualname__, key])


@contextmanager
def _progress(length: int, wanted: bool) -> Iterator[Callable[[], None]]:
    if not (wanted and sys.stderr.isatty()):
        yield lambda: None
        return
    with click.progressbar(length=length, show_pos=True, file=sys.stderr) as bar:
        yield lambda: bar.update(1)
