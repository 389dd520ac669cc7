"""Which checks run, and which of their findings are let pass."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..analysis.check import CHECKS, stale_baseline
from ..errors import InputError, Place, suggest
from ..files.baseline import Entry, read_baseline, write_baseline
from ..files.outputs import keep_from_outputs
from ..files.records import Card, Ruling
from ..files.settings import refuse_settings_name
from ..results import Finding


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


@dataclass(frozen=True)
class Owned:
    """What a check has to tell, with the card or ruling that it is about, if any."""

    check: str
    what: Finding | str
    """A finding, or the words for a question that the check left open."""
    owner: Card | Ruling | None = None

    @property
    def entry(self) -> Entry | None:
        return (subject_of(self.owner), self.check) if self.owner else None

    @property
    def is_allowed(self) -> bool:
        return isinstance(self.owner, Card) and self.check in allowed(self.owner)


class Baseline:
    def __init__(self, path: Path | None, rewrite: bool) -> None:
        """It is read at once, so that a fault in it is told before the work is done."""
        self._path, self._rewrite = path, rewrite
        if path and rewrite:
            keep_from_outputs(path)
            refuse_settings_name(path, "--baseline")
        absent = path is None or (rewrite and not path.exists())
        self._entries = {} if path is None or absent else read_baseline(path, CHECKS)

    def sift(
        self, found: Sequence[Owned], checks: Collection[str], unjudged: Collection[str]
    ) -> tuple[list[Owned], list[Finding]]:
        """What it does not list, and a finding for each stale entry.

        An entry is left alone where its check did not run, or its subject is known but was not judged.
        """
        current = {one.entry for one in found if one.entry}
        untried = {entry for entry in self._entries if entry[1] not in checks or entry[0] in unjudged}
        if self._rewrite and self._path:
            write_baseline(self._path, current | untried)
            return [one for one in found if not one.entry], []
        stale = [
            stale_baseline.finding(*entry, place)
            for entry, place in self._entries.items()
            if entry not in current and entry not in untried
        ]
        return [one for one in found if one.entry not in self._entries], stale
