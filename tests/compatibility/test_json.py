"""schemas.json holds the keys that JSON of schema 1 promises."""

import json
from pathlib import Path

import jsonschema
import pytest

from tests.support.commands import ORCHARD, verifier

SCHEMAS = json.loads((Path(__file__).parent / "schemas.json").read_text())
COMMANDS = {
    "ask": ["can resolves(2)", "--card", "007", "--cards", "cards.toml"],
    "resolve": ["007", "--cards", "cards.toml"],
    "diff": ["cards.toml", "new.toml"],
    "check": ["new.toml"],
    "coverage": ["cards.toml"],
    "odds": ["resolves(1)", "--text", "Flip a coin."],
}


@pytest.mark.parametrize("command", SCHEMAS)
def test_output_meets_its_schema(orchard, command):
    (orchard / "new.toml").write_text(ORCHARD.replace("Then pick", "Pick"))
    result = verifier(command, *COMMANDS[command], "--format", "json")
    jsonschema.validate(json.loads(result.stdout), SCHEMAS[command])
