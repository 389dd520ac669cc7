"""Loads card and ruling files of any format, and folders of them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..errors import InputError, Place, suggest
from .documents import read_document, read_text
from .entries import Document, open_file, read_entries
from .games import GameLookup
from .problems import Problems, warn
from .records import Card
from .settings import SETTINGS_FILE, Settings
from .sheets import SHEET_SUFFIXES, read_sheet

__all__ = ["Document", "load"]

_SUFFIXES = (".toml", ".json", *SHEET_SUFFIXES)
_OTHER_SHEETS = (".xls", ".xlsb", ".ods", ".numbers")
_FORMATS = "Cards are read from .toml, .json, .csv, .tsv and .xlsx files; see docs/formats.md."


def load(
    paths: Iterable[Path | str],
    game_lookup: GameLookup,
    game: str | None = None,
    settings: Settings | None = None,
    *,
    quiet: bool = False,
) -> list[Document]:
    """`game` is that of files that name none. Unless `quiet`, a folder's unread subfolders get a warning."""
    settings = settings or Settings()
    loader = _Loader(game_lookup, game or settings.game, settings, quiet)
    for path in map(Path, paths):
        with loader.problems.gathering():
            loader.folder(path) if path.is_dir() else loader.file(path)
    loader.problems.raise_any()
    return [
        replace(found, cards=tuple(map(settings.annotate, found.cards))) for found in loader.found.values()
    ]


def card_files(folder: Path) -> list[Path]:
    """The files of a folder that may hold cards, less hidden ones and an open spreadsheet's lock."""
    return [
        path
        for path in _visible(folder)
        if path.suffix.lower() in (*_SUFFIXES, *_OTHER_SHEETS)
        and path.name != SETTINGS_FILE
        and not path.is_dir()
    ]


def _visible(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~$")))
    except OSError as error:
        raise InputError(f"the folder cannot be read: {error.strerror}", Place(str(folder))) from None


@dataclass
class _Loader:
    games: GameLookup
    game: str | None
    settings: Settings
    quiet: bool
    problems: Problems = field(default_factory=Problems)
    found: dict[Path, Document] = field(default_factory=dict)
    """By resolved path, so that a file named twice is loaded once."""

    def file(self, path: Path) -> None:
        if not self._ours(path, named=True) and self._unclaimed([path], None):
            raise _unrecognised(path)

    def folder(self, folder: Path) -> None:
        inner = replace(self, problems=Problems(), found={})
        foreign = []
        for path in card_files(folder):
            with inner.problems.gathering():
                if not inner._ours(path, named=False):
                    foreign.append(path)
        for path in inner._unclaimed(foreign, folder):
            with inner.problems.gathering():
                if _holds_cards(read_document(path)[0]):
                    raise _unrecognised(path)
        inner.problems.raise_any()
        if folder.resolve() not in inner.found and not (self.quiet and inner.found):
            self._mention_subfolders(folder, list(inner.found.values()))
        self.found.update(sorted(inner.found.items()))

    def _mention_subfolders(self, folder: Path, found: Sequence[Document]) -> None:
        read = {
            parent
            for document in found
            for card in document.cards
            for parent in Path(card.source.name).parents
        }
        inside = (path for path in _visible(folder) if path.is_dir() and path not in read)
        below = ", ".join(str(path) for path in inside if card_files(path))
        if not found:
            remedy = f"Folders inside it are not read. Name one: {below}." if below else _FORMATS
            raise InputError("the folder holds no card or ruling file", Place(str(folder)), remedy)
        if below and all(document.path.suffix for document in found):
            warn(f"folders inside {folder} are read only when named: {below}")

    def _keep(self, document: Document) -> None:
        self.found[document.path.resolve()] = document

    def _ours(self, path: Path, named: bool) -> bool:
        """Reads the file if it is a spreadsheet or in our own format."""
        suffix = path.suffix.lower()
        if suffix in _OTHER_SHEETS:
            if named:
                raise InputError(
                    f"{suffix} files are not read", Place(str(path)), "Save it as .xlsx or .csv."
                )
            warn(f"{path} is not read: save it as .xlsx or .csv")
        elif suffix in SHEET_SUFFIXES:
            if sheet := read_sheet(path, self.games, self.game, self.settings.columns, required=named):
                self._keep(sheet)
        elif suffix == ".json" and read_text(path).lstrip().startswith("["):
            return False  # A list is never ours, and its game will parse it.
        else:
            return self._read_entries(path, named)
        return True

    def _read_entries(self, path: Path, named: bool) -> bool:
        data, source = read_document(path)
        if not isinstance(data, Mapping) or _is_result(data):
            return False
        if not data.keys() & {"card", "ruling"} and not (named and data.keys() == {"game"}):
            return False
        file = open_file(data, source)
        if name := file.text("game") or self.game:
            self._keep(read_entries(path, file, self.games.find(name, source.place(("game",)))))
        else:
            self._keep(self.games.only_fit(lambda game: read_entries(path, file, game), Place(str(path))))
        return True

    def _unclaimed(self, paths: list[Path], folder: Path | None) -> list[Path]:
        """Offers the files, or else their folder, to each game as its community's. Returns what none took."""
        if not paths:
            return []
        for game in self.games.likeliest_first(self.game, str(paths[0])):
            offers = {path: game.community_cards(path) for path in paths}
            taken: dict[Path, Sequence[Card]] = {p: cards for p, cards in offers.items() if cards is not None}
            paths = [path for path in paths if path not in taken]
            if folder and not taken and (cards := game.community_cards(folder)) is not None:
                taken, paths = {folder: cards}, []
            for path, cards in taken.items():
                self._keep(Document(path, game.name, tuple(cards)))
            if not paths:
                break
        return paths


def _is_result(data: Any) -> bool:
    """A saved result of ours, which mentions cards without being a card file."""
    return isinstance(data, Mapping) and "schema" in data


def _holds_cards(data: Any, depth: int = 2) -> bool:
    """Whether a file that nobody reads was meant to hold cards or rulings, unlike a state or a manifest."""
    if _is_result(data) or not isinstance(data, Mapping | list):
        return False
    if isinstance(data, Mapping) and {str(key).casefold() for key in data} & {"text", "expect", "refused"}:
        return True
    values = data.values() if isinstance(data, Mapping) else data
    return depth > 0 and any(_holds_cards(value, depth - 1) for value in values)


def _unrecognised(path: Path) -> InputError:
    data, source = read_document(path)
    for key in data if isinstance(data, Mapping) else ():
        if (near := suggest(key, ("card", "ruling"))).startswith("Did") and not _is_result(data):
            return InputError(f"{key} is not a known field", source.place((key,)), near)
    return InputError("the file holds no cards or rulings in a known format", Place(str(path)), _FORMATS)
