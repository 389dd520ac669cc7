"""`--base`: the project as a checkout of the merge base would hold it, with its own settings."""

from __future__ import annotations

import filecmp
import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ..errors import InputError
from ..files.folders import card_files, files_further_down, may_hold_cards
from ..files.git import Checkout, checkout_of_merge_base
from ..files.load import Document, Loaded
from ..files.matching import Pair, pair_cards
from ..files.names import name_key
from ..files.problems import InputWarning
from ..files.records import Card, Source
from ..files.settings import SETTINGS_FILE, Settings, find_settings, read_settings
from .workspace import Workspace


@contextmanager
def at_base(workspace: Workspace, ref: str, named: Sequence[Path]) -> Iterator[Base]:
    """`named` are the paths given to the command, if any."""
    with checkout_of_merge_base(ref, workspace.judged(named)[0]) as checkout:
        try:
            yield Base(workspace, checkout, named)
        except InputError as error:
            if str(checkout.copy) not in str(error):
                raise
            raise InputError(checkout.spelt(str(error))) from None


class Base(Workspace):
    """It has today's options, and its own settings and files."""

    def __init__(self, today: Workspace, checkout: Checkout, named: Sequence[Path]) -> None:
        self.rules, self.readings, self.named_game = today.rules, today.readings, today.named_game
        self._today, self._checkout, self._loaded, self._bundled = today, checkout, {}, {}
        self._paths = today.judged(named)
        self.settings = self._settings_then()
        self.cards = self._as_they_were(today.cards)
        self.judged_documents = self.load((not named and self.settings.paths) or self._existing(self._paths))

    def held(self, path: Path) -> bool:
        return self._checkout.then(path).exists()

    def pairs(self, today: Loaded, game: str | None = None) -> list[Pair]:
        """Each card of today with what it was, wherever in the repository that lay; then those that are gone."""
        new = _cards(today.documents, game)
        pairs = pair_cards(_cards(self.judged_documents, game), new, strict=False)
        if not (added := [now for then, now in pairs if now and not then]):
            return pairs
        moved = pair_cards(self._elsewhere(added[0].game), added, strict=False)
        found = {id(now): then for then, now in moved if now}
        return [(then or found.get(id(now)), now) for then, now in pairs]

    def undecided(self, today: Loaded, pairs: Sequence[Pair]) -> list[str]:
        """The files that cannot be compared, and those that are still there but have dropped out of the run."""
        checkout, read = self._checkout, today.files
        outside = (
            one.path for one in today.documents if not one.path.resolve().is_relative_to(checkout.root)
        )
        said = [
            f"{path}: it lies outside the repository, so it has no version at {checkout.ref}"
            for path in outside
        ]
        gone = {id(then) for then, now in pairs if not now}
        for document in self.judged_documents:
            path = document.path
            lost = document.rulings or any(id(card) in gone for card in document.cards)
            if lost and path.is_file() and path.resolve() not in read and path not in today.unread:
                said.append(f"{path}: it was read at {checkout.ref}, and is not now")
        return [*said, *self._moved_out([then for then, now in pairs if then and not now], today)]

    def _moved_out(self, gone: Sequence[Card], today: Loaded) -> Iterator[str]:
        """The files outside the run to which these cards went."""
        if not gone:
            return
        checkout, names = self._checkout, {(card.game, name_key(card.name)) for card in gone}
        loader, known = (
            replace(self._today.loader, strict=False),
            today.files | {p.resolve() for p in today.unread},
        )
        loader = replace(loader, game=loader.game or gone[0].game)

        def found_in(files: Iterable[Path]) -> set[str]:
            cards = _cards(loader.survey(filter(Path.is_file, files)).documents)
            return {card.name for card in cards if (card.game, name_key(card.name)) in names}

        for file in (*card_files(checkout.root), *files_further_down(checkout.root)):
            then = checkout.then(file)
            if file.is_file() and file.resolve() not in known and not _same_bytes(then, file):
                for name in sorted(found_in([file]) - found_in([then])):
                    yield f"{os.path.relpath(file)}: {name} has moved there, and it is not judged"

    def _load(self, paths: Sequence[Path], quiet: bool) -> Loaded:
        with warnings.catch_warnings(action="ignore", category=InputWarning):
            loaded = replace(self.loader, strict=False).load(paths, quiet=True)
        return Loaded(list(map(self._renamed, loaded.documents)))

    def _settings_then(self) -> Settings:
        """How the files are laid out is no part of their meaning, so today's word on that fills any gap."""
        now, file = self._today.settings, self._settings_file_then()
        then = read_settings(file) if file else Settings(self._checkout.then(now.folder))
        return replace(
            then,
            game=then.game or now.game,
            columns={**now.columns, **then.columns},
            paths=tuple(self._existing([self._from_today(path, then) for path in then.paths])),
            card_paths=tuple(self._as_they_were([self._from_today(path, then) for path in then.card_paths])),
        )

    def _settings_file_then(self) -> Path | None:
        checkout, today = self._checkout, self._today.settings_file
        if today and (same := checkout.then(today)).is_file():
            return same
        name = today.name if today else SETTINGS_FILE
        moved = [file for file in checkout.files if file.name == name and not checkout.now(file).exists()]
        if today and len(moved) == 1:
            return moved[0]
        near = (checkout.then(path) for path in (*self._paths, Path()))
        found = find_settings(path for path in near if path.is_relative_to(checkout.copy))
        return found and found.resolve()

    def _from_today(self, path: Path, then: Settings) -> Path:
        """A path of the settings, as the working tree would have it, since it may lead out of the repository."""
        if not path.is_relative_to(then.folder):
            return path
        return Path(os.path.normpath(self._checkout.now(then.folder) / path.relative_to(then.folder)))

    def _existing(self, paths: Sequence[Path]) -> list[Path]:
        found = list(map(self._checkout.then, paths))
        for path in found:
            self._checkout.require(path)
        return [path for path in found if path.exists()]

    def _as_they_were(self, paths: Sequence[Path]) -> list[Path]:
        """Cards for context need not be under git. Those that were not there are taken as they are today."""
        return [found for path in paths for found in self._existing([path]) or filter(Path.exists, [path])]

    def _elsewhere(self, game: str) -> list[Card]:
        """The cards that were not judged then: those of today's paths, and those that have left another file."""
        checkout, loader = self._checkout, replace(self.loader, game=self.loader.game or game, strict=False)
        judged = {checkout.then(document.path).resolve() for document in self.judged_documents}
        newly = [
            one
            for one in self.load(self._existing(self._paths))
            if checkout.then(one.path).resolve() not in judged
        ]
        judged |= {checkout.then(document.path).resolve() for document in newly}
        files = [
            file
            for file in checkout.files
            if may_hold_cards(file) and file.exists() and file.resolve() not in judged
        ]
        found = _cards(newly)
        for document in loader.survey(
            file for file in files if not _same_bytes(file, checkout.now(file))
        ).documents:
            still = _cards(loader.survey(filter(Path.is_file, [checkout.now(document.path)])).documents)
            kept = {(card.name, card.code) for card in still}
            found += [card for card in self._renamed(document).cards if (card.name, card.code) not in kept]
        return found

    def _renamed(self, document: Document) -> Document:
        """Its path is today's, and its places read "REF:path"."""
        checkout = self._checkout
        if not document.path.is_relative_to(checkout.copy):
            return document

        def renamed(source: Source) -> Source:
            return replace(source, name=checkout.spelt(source.name))

        return replace(
            document,
            path=Path(os.path.relpath(checkout.now(document.path))),
            cards=tuple(replace(card, source=renamed(card.source)) for card in document.cards),
            rulings=tuple(
                replace(
                    ruling,
                    source=renamed(ruling.source),
                    state=ruling.state and replace(ruling.state, source=renamed(ruling.state.source)),
                )
                for ruling in document.rulings
            ),
        )


def _cards(documents: Sequence[Document], game: str | None = None) -> list[Card]:
    return [card for document in documents if game in (None, document.game) for card in document.cards]


def _same_bytes(then: Path, now: Path) -> bool:
    return then.is_file() and now.is_file() and filecmp.cmp(then, now, shallow=False)
