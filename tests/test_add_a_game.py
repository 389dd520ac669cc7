"""A fourth game arrives through the entry point alone."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
ORCHARD = ROOT / "tests/support/tiny_game.py"


@pytest.fixture
def verifier(tmp_path):
    shutil.copy(ORCHARD, tmp_path / "orchard.py")
    record = tmp_path / "orchard-1.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: orchard\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text("[verifier.games]\norchard = orchard:GAME\n")

    def run(*arguments):
        command = [sys.executable, "-m", "verifier", *arguments, "--game", "orchard", "--format", "json"]
        environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
        return json.loads(subprocess.run(command, env=environment, capture_output=True, check=True).stdout)

    return run


def test_an_installed_game_can_be_questioned(verifier):
    text = "Pay 1 coin. Then pick 2 fruit."
    (about_a_card,) = verifier("ask", "never fires(2) given you.coins == 0", "--text", text)["answers"]
    (about_the_game,) = verifier("ask", "always end.you.coins >= 0")["answers"]
    assert [(a["answer"], a["basis"]) for a in (about_a_card, about_the_game)] == [("yes", "proof")] * 2
    assert verifier("odds", "fires(2)", "--text", "Flip a coin. Then gain 1 coin.")["odds"][0]["min"] == "1/2"


def test_the_manual_quotes_the_game_as_it_is():
    statements = {ast.unparse(node) for node in ast.parse(ORCHARD.read_text()).body}
    quoted = "\n".join(
        re.findall(r"```python\n(.*?)```", (ROOT / "docs/add-a-game.md").read_text(), re.DOTALL)
    )
    assert {ast.unparse(node) for node in ast.parse(quoted).body} <= statements
