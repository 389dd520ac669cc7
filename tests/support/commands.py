"""Runs the command line in this process. Importing a fixture from here makes it available to a test file."""

import json
from importlib.metadata import EntryPoint

import pytest
from click.testing import CliRunner

from verifier.cli import main
from verifier.game import registry

ORCHARD = """\
game = "orchard"

[[card]]
name = "Market Day"
code = "007"
text = "Pay 1 coin. Then pick 2 fruit."
expect = ["never reached(2) given you.coins == 0"]

[[card]]
name = "Windfall"
text = "Gain 1 coin or pick 1 fruit."

[[ruling]]
name = "No coin, no fruit"
card = "Market Day"
state = { tree = 3 }
expect = ["always end.basket == 0"]
"""


def verifier(*arguments, **options):
    return CliRunner().invoke(
        main, [str(argument) for argument in arguments], catch_exceptions=False, **options
    )


def as_json(*arguments, code=0):
    result = verifier(*arguments, "--format", "json")
    assert result.exit_code == code, result.output
    return json.loads(result.stdout)


def refused(*arguments):
    """The message of a command that must end as bad input."""
    result = verifier(*arguments)
    assert (result.exit_code, result.stdout) == (2, ""), result.output
    return result.stderr


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty current folder, at which the search for settings stops."""
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def orchard(tmp_path, monkeypatch):
    """The made-up game alone is installed, and the current folder has its cards.toml."""
    point = EntryPoint("orchard", "tests.support.tiny_game:GAME", "verifier.games")
    monkeypatch.setattr(registry, "_installed", lambda: {"orchard": point})
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cards.toml").write_text(ORCHARD)
    return tmp_path
