"""`init`: the files that a new set starts from."""

from __future__ import annotations

from pathlib import Path

from ..files.documents import read_text, usable_path
from ..files.load import card_files
from ..files.settings import SETTINGS_FILE
from ..files.writing import write_whole
from ..game.base import Game
from ..game.registry import find_game, game_names
from .workspace import PathLike, Workspace

_SETTINGS = """\
game = "{game}"
paths = ["cards"]    # Your card and ruling files: TOML, JSON, CSV, TSV or xlsx.

# rules = "{edition}"
# fail_on = "warning"
# min_coverage = 80
# subtypes = ["A new subtype"]

# Spreadsheet headers that are not name, type, text and so on.
[columns]
# "Card title" = "name"

# Your own keywords, spelt out in words that are read.
[keywords]
# "Keyword {{n}}" = "What it does, {{n}} times."

# What a card's own file cannot hold: expect, allow, reads_as, intent and accept.
# [cards.CODE]
# reads_as = "The card's text in plainer words."
"""

_WORKFLOW = """\
# It installs rules-verifier from the git URL or wheel in the repository variable RULES_VERIFIER.
name: Cards
on: [push, pull_request]
permissions:
  contents: read
jobs:
  verify:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install "${SOURCE:?Set the repository variable RULES_VERIFIER}"
        env:
          SOURCE: ${{ vars.RULES_VERIFIER }}
      - if: github.event_name != 'pull_request'
        run: verifier check --format github
      - if: github.event_name == 'pull_request'
        run: verifier check --base "origin/$GITHUB_BASE_REF" --format github
      - if: github.event_name == 'pull_request' && !cancelled()
        run: verifier diff --base "origin/$GITHUB_BASE_REF" --format github
"""


def init(folder: PathLike = ".", *, game: str | None = None) -> dict[Path, bool]:
    """Writes a starter set, a ruling, settings and a CI workflow. Says of each file whether it was written:
    one that exists is kept."""
    root = usable_path(folder)
    settled = (
        Workspace(config=root / SETTINGS_FILE).settings.game if (root / SETTINGS_FILE).is_file() else None
    )
    model = find_game(game or settled or game_names()[0], "--game")
    files = {
        SETTINGS_FILE: _SETTINGS.format(game=model.name, edition=next(iter(model.editions))),
        **{f"cards/{name}": text for name, text in _starter(model).items()},
        ".github/workflows/cards.yml": _WORKFLOW,
    }
    written = {root / name: not (root / name).exists() and not (root / name).is_symlink() for name in files}
    for (path, missing), text in zip(written.items(), files.values(), strict=True):
        if missing:
            write_whole(path, text)
    return written


def _starter(game: Game) -> dict[str, str]:
    """A game keeps its starter set in the folder "starter", beside its bundled cards."""
    folder = game.bundled / "starter" if game.bundled else None
    if folder is None or not folder.is_dir():
        return {"starter.toml": f'game = "{game.name}"\ncard = []\n'}
    return {path.name: read_text(path) for path in card_files(folder)}
