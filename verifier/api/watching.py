"""`check --watch`: checks again whenever a file is saved."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from watchfiles import watch

from ..batch import Options
from ..errors import InputError, Place
from ..files.folders import card_files
from ..files.records import Card
from ..results import CheckResult
from ..values import by_value
from .checking import Checking, Demands
from .workspace import Workspace

_Stamps: TypeAlias = dict[Path, tuple[int, int, int] | None]
_QUIET_MS, _POLL_MS = 15, 500
"""A save is over after so long a pause. A shared drive may tell of none, so the files are looked at anyway."""


@by_value
class Round:
    outcome: CheckResult | InputError
    edited: Sequence[Card] | None = None
    """None where all the cards were checked."""


def rounds(open_workspace: Callable[[], Workspace], demands: Demands, options: Options) -> Iterator[Round]:
    """One at once, and one after each save, for ever. A fault in a file ends only its round."""
    watcher = _Watcher(open_workspace, demands, options)
    first = watcher.look()
    # No save can mend a wrong option, or a path that is not there.
    if isinstance(error := first.outcome, InputError) and not _is_in_a_file(error):
        raise error
    watcher.warm_up()
    yield first
    while True:
        folders = watcher.folders()
        for _ in watch(
            *folders,
            watch_filter=None,
            recursive=False,
            step=_QUIET_MS,
            rust_timeout=_POLL_MS,
            yield_on_timeout=True,
        ):
            if watcher.has_news():
                yield watcher.look()
            if watcher.folders() != folders:
                break


def _is_in_a_file(error: InputError) -> bool:
    return isinstance(error.place, Place) and Path(error.place.file).is_file()


@by_value
class _Good:
    """The last round that had no fault."""

    workspace: Workspace
    checking: Checking
    stamps: _Stamps
    context: _Stamps
    """Of the files that bear on every card."""


class _Watcher:
    def __init__(self, open_workspace: Callable[[], Workspace], demands: Demands, options: Options) -> None:
        self._open, self._demands, self._options = open_workspace, demands, options
        self._judged, self._others = self._inputs(open_workspace())
        self._seen: _Stamps = {}
        self._good: _Good | None = None

    def folders(self) -> set[Path]:
        """Editors save by replacing a file, so it is its folder that is watched."""
        paths = (path.resolve() for path in (*self._judged, *self._others))
        return {next(filter(Path.is_dir, (path, *path.parents))) for path in paths}

    def has_news(self) -> bool:
        return self._stamps() != self._seen

    def look(self) -> Round:
        self._seen = self._stamps()
        try:
            workspace, good = self._open(), self._good
            self._judged, self._others = self._inputs(workspace)
            self._seen = stamps = self._stamps()
            context = {path: stamps[path] for path in stamps.keys() - _stamps(self._judged).keys()}
            is_local = good and good.context == context
            if good and is_local:
                saved = [path for path in stamps | good.stamps if stamps.get(path) != good.stamps.get(path)]
                workspace.take_over(good.workspace, saved)
            checking = Checking(workspace, self._demands)
            edited = _edited(good.checking, checking) if good and is_local else None
            result = (
                checking.of_all(self._options) if edited is None else checking.of_some(edited, self._options)
            )
        except InputError as error:
            return Round(error)
        self._good = _Good(workspace, checking, stamps, context)
        return Round(result, edited)

    def warm_up(self) -> None:
        """The first round came from the cache or from workers, so this process has loaded nothing yet."""
        if self._good:
            with_text = (card for _, card in self._good.checking.judged.cards if card.text)
            self._good.checking.of_some(list(islice(with_text, 3)), self._options)

    def _inputs(self, workspace: Workspace) -> tuple[list[Path], list[Path]]:
        """What is judged, and what bears on every card of it."""
        settings = workspace.settings
        own = [workspace.settings_file, self._demands.baseline_in(settings)]
        others = workspace.cards or (*settings.card_paths, *settings.paths)
        return workspace.judged(workspace.near), [*filter(None, own), *others]

    def _stamps(self) -> _Stamps:
        return _stamps([*self._judged, *self._others])


def _stamps(paths: Sequence[Path]) -> _Stamps:
    found: _Stamps = {}
    for path in paths:
        with suppress(InputError):  # The next round says why the folder cannot be read.
            for file in card_files(path) if path.is_dir() else [path]:
                found[file] = None
                with suppress(OSError):
                    status = file.stat()
                    found[file] = status.st_mtime_ns, status.st_size, status.st_ino
    return found


def _edited(before: Checking, now: Checking) -> list[Card]:
    known: dict[str, list[Card]] = {}
    for _, card in before.judged.cards:
        known.setdefault(card.label, []).append(card)
    return [card for _, card in now.judged.cards if card not in known.get(card.label, ())]
