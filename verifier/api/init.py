"""`init`: the files that a set starts from, around the cards that it has already."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import tomlkit

from ..files.documents import read_text, usable_path
from ..files.folders import card_files, files_further_down
from ..files.games import GameLookup
from ..files.load import Loader
from ..files.settings import SETTINGS_FILE, Settings, read_settings
from ..files.writing import write_whole
from ..game.base import Game
from ..game.registry import find_game, game_names
from .workflow import workflow_for
from .workspace import PathLike

_SETTINGS = """\
game = "{game}"
paths = {paths}    # Your card and ruling files: TOML, JSON, CSV, TSV or xlsx.

# exclude = ["prices.csv"]
# rules = "{edition}"
# fail_on = "warning"
# min_coverage = 80
# subtypes = ["A new subtype"]

# Spreadsheet headers that are not name, type, text and so on.
[columns]
# "Card title" = "name"
# "Old cost" = "ignore"

# Your own keywords, spelt out in words that are read.
[keywords]
# "Keyword {{n}}" = "What it does, {{n}} times."

# What a card's own file cannot hold: expect, allow, reads_as, intent and accept.
# [cards.CODE]
# reads_as = "The card's text in plainer words."
"""


def init(folder: PathLike = ".", *, game: str | None = None, source: str | None = None) -> dict[Path, bool]:
    """Writes settings and a CI workflow for the cards in the folder, or where it has none, for a starter set.

    `source` is what the workflow gives pip. Says of each file whether it was written: one that exists is kept.
    """
    root = usable_path(folder)
    settings = root / SETTINGS_FILE
    settled = read_settings(settings) if settings.is_file() else Settings(root)
    named = find_game(game, "--game").name if game else settled.game
    loader = Loader(GameLookup(game_names(), find_game), named, settled)
    found = loader.survey([*card_files(root), *files_further_down(root)] if root.is_dir() else [])
    games = Counter(document.game for document in found.documents)
    model = find_game(named or max(games, key=games.__getitem__, default=game_names()[0]))
    adopted = [*(document.path for document in found.documents), *found.unread]
    paths = tomlkit.item(_paths(root, adopted) or ["cards"]).as_string()
    files = {
        settings: _SETTINGS.format(game=model.name, edition=next(iter(model.editions)), paths=paths),
        **{root / "cards" / name: text for name, text in _starter(model).items() if not adopted},
        **workflow_for(root, source),
    }
    written = {path: not path.exists() and not path.is_symlink() for path in files}
    for path, text in files.items():
        if written[path]:
            write_whole(path, text)
    return written


def _paths(root: Path, files: Sequence[Path]) -> list[str]:
    """Folders, so that a file which is added later is checked too. The top one holds too much else."""
    inside = (file.relative_to(root) for file in files)
    return sorted({(path.parent if path.parent.name else path).as_posix() for path in inside})


def _starter(game: Game) -> dict[str, str]:
    """A game keeps its starter set in the folder "starter", beside its bundled cards."""
    folder = game.bundled / "starter" if game.bundled else None
    if folder is None or not folder.is_dir():
        return {"starter.toml": f'game = "{game.name}"\ncard = []\n'}
    return {path.name: read_text(path) for path in card_files(folder)}
