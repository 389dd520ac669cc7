"""What the options that all commands share come to: settings, cards, and the rules in force."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from ..errors import InputError, suggest
from ..files.documents import usable_path
from ..files.formats import Format
from ..files.games import GameLookup
from ..files.load import Document, Loaded, Loader
from ..files.names import folded
from ..files.records import Card, Pool
from ..files.settings import Settings, find_settings, read_settings
from ..game.base import Context, Game
from ..game.registry import find_game, game_names, readings_in_force

PathLike: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = PathLike | Sequence[PathLike]
"""One path, or several."""

_FORMATS = "*formats.json"


def as_paths(paths: Paths) -> list[Path]:
    return list(map(usable_path, [paths] if isinstance(paths, str | os.PathLike) else paths))


def cards_of(documents: Iterable[Document], game: Game) -> list[Card]:
    return [card for document in documents if document.game == game.name for card in document.cards]


def each_once(*groups: Sequence[Document]) -> list[Document]:
    found: dict[object, Document] = {}
    for document in (one for group in groups for one in group):
        found.setdefault(document.path.resolve(), document)
    return list(found.values())


class Workspace:
    """Options win over the settings: `config`, or the verifier.toml nearest `near`, `cards` or here."""

    legal: str | None = None
    """The format to which each pool is limited."""

    def __init__(
        self,
        *,
        cards: Paths = (),
        game: str | None = None,
        rules: str | None = None,
        readings: Mapping[str, str] | None = None,
        config: PathLike | None = None,
        near: Paths = (),
        legal: str | None = None,
    ) -> None:
        self.near, self.legal, self.config = as_paths(near), legal, config
        self.cards, self.rules, self.readings = as_paths(cards), rules, readings or {}
        self.settings_file = Path(config) if config else find_settings([*self.near, *self.cards, Path()])
        self.settings = read_settings(self.settings_file) if self.settings_file else Settings()
        self.named_game = find_game(game, "--game") if game else None
        self._loaded: dict[tuple[tuple[Path, ...], bool], Loaded] = {}
        self._bundled: dict[Game, list[Document]] = {}

    @cached_property
    def settings_game(self) -> Game | None:
        name = self.settings.game
        return find_game(name, self.settings.source.place(("game",))) if name else None

    @property
    def loader(self) -> Loader:
        game = self.named_game or self.settings_game
        return Loader(GameLookup(game_names(), find_game), game.name if game else None, self.settings)

    def loaded(self, paths: Paths, *, quiet: bool = False) -> Loaded:
        """With the `[cards.CODE]` of the settings applied."""
        named = tuple(as_paths(paths))
        if (named, False) in self._loaded:
            return self._loaded[named, False]
        if (named, quiet) not in self._loaded:
            self._loaded[named, quiet] = self._load(named, quiet)
        return self._loaded[named, quiet]

    def load(self, paths: Paths, *, quiet: bool = False) -> list[Document]:
        return self.loaded(paths, quiet=quiet).documents

    def _load(self, paths: Sequence[Path], quiet: bool) -> Loaded:
        return self.loader.load(paths, quiet=quiet)

    def take_over(self, earlier: Workspace, saved: Collection[Path]) -> None:
        """Keeps what that has loaded and reads only the saved files, where each holds a document of its own."""
        self._bundled, fresh = earlier._bundled, {}
        for path in saved:
            old = [one for part in earlier._loaded.values() for one in part.documents if one.path == path]
            is_whole = old and all(Path(card.source.name) == path for one in old for card in one.cards)
            new = self.load([path], quiet=True) if is_whole and path.exists() else []
            if [(one.path, one.skipped) for one in new] != [(path, old[0].skipped if old else ())]:
                return
            fresh[path] = new[0]
        for key, part in earlier._loaded.items():
            self._loaded[key] = replace(part, documents=[fresh.get(one.path, one) for one in part.documents])

    def judged(self, paths: Paths) -> list[Path]:
        """The paths named, or else those of the settings."""
        if found := as_paths(paths) or list(self.settings.paths):
            return found
        raise InputError(
            "no file or folder is named", None, 'Name one, or put paths = ["..."] in verifier.toml.'
        )

    @property
    def context_files(self) -> Loaded:
        """Those of `--cards`."""
        return self.loaded(self.cards or self.settings.card_paths)

    @cached_property
    def documents(self) -> list[Document]:
        return self.context_files.documents

    @cached_property
    def own_documents(self) -> list[Document]:
        """The project's own cards, which can be named wherever `--cards` is not given."""
        return [] if self.cards else self.load([p for p in self.settings.paths if p.exists()], quiet=True)

    @cached_property
    def format(self) -> Format | None:
        """It is among the files given, or else in one that lies beside or just above them."""
        if self.legal is None:
            return None
        own = [path for path in self.near or self.settings.paths if path.exists()]
        known = [*self.context_files.formats, *self.loaded(own, quiet=True).formats]
        if not known:
            paths = [path.resolve() for path in (*own, *(self.cards or self.settings.card_paths))]
            above = [up for path in paths for up in (path.parents[: 1 if path.is_dir() else 2])]
            beside = (file for up in (*above, self.settings.folder) for file in sorted(up.glob(_FORMATS)))
            known = self.loaded(list(islice(beside, 1)), quiet=True).formats
        for one in known:
            if folded(self.legal) in (folded(one.code), folded(one.name)):
                return one
        if not known:
            raise InputError("no file of formats is given", "--legal", "Give formats.json with --cards.")
        names = [name for one in known for name in (one.code, one.name)]
        raise InputError(f'there is no format "{self.legal}"', "--legal", suggest(self.legal, names))

    def playable(self, cards: Sequence[Card]) -> Sequence[Card]:
        return self.format.playable(cards) if self.format else cards

    def every_card(self, game: Game) -> Sequence[Card]:
        """Those that `--all-cards` stands for."""
        return self.playable(cards_of(self.own_documents, game) or cards_of(self.given(game), game))

    def games(self) -> list[str]:
        """The names of the games that the options and files leave possible."""
        if self.named_game:
            return [self.named_game.name]
        if self.format:
            return [self.format.game]
        if self.settings_game and not self.cards:
            return [self.settings_game.name]
        return sorted({document.game for document in (*self.documents, *self.own_documents)}) or game_names()

    def given(self, game: Game) -> list[Document]:
        """The game's files among `--cards`, or else its bundled ones."""
        named = [document for document in self.documents if document.game == game.name]
        return named or self.bundled(game)

    def bundled(self, game: Game) -> list[Document]:
        if game not in self._bundled:
            paths = [*filter(None, [game.bundled]), *game.always_known]
            self._bundled[game] = replace(self.loader, bundled=True).load(paths, quiet=True).documents
        return self._bundled[game]

    def pool(self, game: Game, *layers: Sequence[Card]) -> Pool:
        """`layers` hide the project's cards, which hide those of `--cards`, which hide the bundled ones."""
        below = (self.own_documents, self.documents, self.bundled(game))
        if self.format and self.format.game != game.name:
            raise InputError(f"{self.format.name} is no format of {game.title}", "--legal")
        return Pool(*layers, *(cards_of(documents, game) for documents in below), format=self.format)

    def context(
        self,
        game: Game,
        *layers: Sequence[Card],
        rules: str | None = None,
        readings: Mapping[str, str] | None = None,
    ) -> Context:
        """`rules` and `readings` win over the workspace's own."""
        settings = self.settings if self.settings_game in (None, game) else Settings()
        readings_in_force(game, settings.rules, settings.readings, settings.source.place())
        chosen = {**settings.readings, **self.readings, **(readings or {})}
        edition, values = readings_in_force(game, rules or self.rules or settings.rules, chosen)
        pool = self.pool(game, *layers)
        return Context(pool, edition, values, settings.keywords, _with_words_of(pool.left_out, settings))


def _with_words_of(cards: Sequence[Card], settings: Settings) -> Mapping[str, tuple[str, ...]]:
    """A legal card may speak of one that is not, and is read the same in every format."""
    words = {
        "titles": {card.name for card in cards},
        "subtypes": {name for card in cards for name in card.figures.get("subtypes", ())},
    }
    own = settings.vocabulary
    return {**own, **{kind: (*own.get(kind, ()), *sorted(more)) for kind, more in words.items() if more}}
