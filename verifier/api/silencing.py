"""Which checks run, and which of their findings are let pass."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from ..analysis.check import CHECKS, stale_baseline
from ..analysis.decisions.records import Change, change, record_of
from ..analysis.decisions.rulings import own_card
from ..analysis.decisions.spelling import words_of
from ..batch import Setup
from ..errors import InputError, Place, suggest
from ..files.baseline import Entry, read_baseline, write_baseline
from ..files.outputs import keep_from_outputs
from ..files.records import Card, Ruling
from ..files.settings import refuse_settings_name
from ..results import Finding
from ..values import by_value
from .reviews import Reviewer

if TYPE_CHECKING:
    from .earlier import Earlier

DEFAULT_BASELINE = "verifier-baseline.json"


def check_names(names: Iterable[str], place: Place | str) -> list[str]:
    """Each may be several, with commas between."""
    found = [name.strip().casefold() for entry in names for name in entry.split(",") if name.strip()]
    for name in found:
        if name not in CHECKS:
            raise InputError(f'there is no check "{name}"', place, suggest(name, CHECKS))
    return found


def allowed(card: Card) -> list[str]:
    return check_names(card.allow, card.source.place(("allow",))) if card.allow else []


def subject_of(entry: Card | Ruling) -> str:
    """What the baseline calls it."""
    return (entry.code or entry.name) if isinstance(entry, Card) else entry.name


@by_value
class Owned:
    """What a check has to tell, with the card or ruling that it is about, if any."""

    check: str
    what: Finding | str
    """A finding, or the words for a question that the check left open."""
    owner: Card | Ruling | None = None
    setup: Setup | None = None
    question: str = ""

    @property
    def about(self) -> str:
        """What tells it from the owner's other findings. A message may be reworded in a later release."""
        if isinstance(self.what, str):
            return "undecided"
        return self.question or self.what.text[slice(*self.what.span or (0, 0))]

    @property
    def card(self) -> Card | None:
        if isinstance(self.owner, Ruling):
            return own_card(self.owner, self.setup.context) if self.setup else None
        return self.owner

    @property
    def is_allowed(self) -> bool:
        return isinstance(self.owner, Card) and self.check in allowed(self.owner)


@by_value
class Scope:
    """What a run has tried. The baseline's other entries are left alone."""

    checks: Collection[str]
    subjects: Collection[str]
    unjudged: Collection[str]
    """The subjects that are known, and were not judged."""
    files: Collection[Path]
    is_whole_project: bool


class Baseline:
    def __init__(self, path: Path | None, rewrite: bool) -> None:
        """It is read at once, so that a fault in it is told before the work is done."""
        self.path, self._rewrite = path, rewrite
        if path and rewrite:
            keep_from_outputs(path)
            refuse_settings_name(path, "--baseline")
        self._entries = self._read()

    def sift(
        self, found: Sequence[Owned], scope: Scope, reviewer: Reviewer, earlier: Earlier | None
    ) -> tuple[list[Owned], list[Finding]]:
        """What it does not let pass, and a finding for each entry that is stale or needs review."""
        if self._rewrite and self.path:
            self._write(self.path, [one for one in found if one.owner], scope)
            return [one for one in found if not one.owner], []
        left, told, matched = [], {}, _matched(self._entries, found)
        for one, entry in zip(found, matched, strict=True):
            changed = entry and _change(one, entry, earlier)
            if entry and changed and one.card and entry.place:
                decision = f"The baseline's entry for {entry.check}"
                told[id(entry)] = reviewer.finding(decision, one.card, changed, entry.place)
            if changed or not entry:
                left.append(one)
        used = set(map(id, matched))
        stale = [
            stale_baseline.finding(entry.subject, entry.check, entry.place)
            for entry in self._entries
            if entry.place and id(entry) not in used and self._was_tried(entry, scope)
        ]
        return left, [*told.values(), *stale]

    def _read(self) -> list[Entry]:
        absent = self.path is None or (self._rewrite and not self.path.exists())
        return [] if self.path is None or absent else read_baseline(self.path, CHECKS)

    def _write(self, path: Path, found: Sequence[Owned], scope: Scope) -> None:
        from ..files.editing import locked

        with locked(path):
            entries = self._read()
            successors: dict[int, list[Entry]] = {}
            for one, entry in zip(found, _matched(entries, found), strict=True):
                successors.setdefault(id(entry), []).append(_entry(one, path))
            kept = (
                successors.get(id(entry)) or ([] if self._was_tried(entry, scope) else [entry])
                for entry in entries
            )
            write_baseline(path, [*chain.from_iterable(kept), *successors.get(id(None), ())])

    def _was_tried(self, entry: Entry, scope: Scope) -> bool:
        if entry.check not in scope.checks or entry.subject in scope.unjudged:
            return False
        if entry.file is None:  # Its subject may be in a file that this run knows nothing of.
            return entry.subject in scope.subjects or scope.is_whole_project or not self._rewrite
        file = (Path(self.path or "").resolve().parent / entry.file).resolve()
        return file in scope.files or not file.exists()


def _matched(entries: Sequence[Entry], found: Sequence[Owned]) -> list[Entry | None]:
    """The entry that names each finding. Any entry of a check also settles it where it is undecided."""
    by_check: dict[tuple[str, str], list[Entry]] = {}
    for entry in entries:
        by_check.setdefault((entry.subject, entry.check), []).append(entry)
    taken: set[int] = set()
    matched: list[Entry | None] = []
    for one in found:
        listed = by_check.get((subject_of(one.owner), one.check), []) if one.owner else []
        own = (e for e in listed if e.about is not None and words_of(e.about) == words_of(one.about))
        wider = (e for e in listed if e.about is None or isinstance(one.what, str))
        named = next((e for e in own if id(e) not in taken), None)
        taken.add(id(named))
        matched.append(named or next(wider, None))
    return matched


def _change(one: Owned, entry: Entry, earlier: Earlier | None) -> Change | None:
    if not (one.setup and (card := one.card)):
        return None
    then = entry.wording
    if then is None and earlier and (was := earlier.card(card)):
        then = record_of(was, earlier.setups[card.game].context)
    return change(one.setup.game, one.setup.context, card, then) if then else None


def _entry(one: Owned, baseline: Path) -> Entry:
    assert one.owner is not None and one.setup is not None
    file = Path(os.path.relpath(Path(one.owner.source.name).resolve(), baseline.resolve().parent))
    wording = record_of(one.card, one.setup.context) if one.card else None
    return Entry(subject_of(one.owner), one.check, one.about, file.as_posix(), wording)
