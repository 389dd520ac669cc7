"""Small sets of Destiny events, in the current folder."""

import json
from pathlib import Path

from tests.support.commands import verifier

GAIN, MORE, TYPO = "Gain 1 resource.", "Gain 2 resources.", "Gian 2 resources."


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def card(text=GAIN, name="Levy", **keys):
    return {"name": name, "text": text, **keys}


def toml(*cards, game="destiny"):
    tables = ("".join(f"{key} = {json.dumps(value)}\n" for key, value in one.items()) for one in cards)
    return f'game = "{game}"\n' + "".join(f"[[card]]\n{table}" for table in tables)


def write_set(name, *cards, game="destiny"):
    return write(name, toml(*cards, game=game))


def run(*arguments):
    """The exit code and the JSON of a command that has a result."""
    result = verifier(*arguments, "--format", "json")
    assert result.stdout, result.output
    return result.exit_code, json.loads(result.stdout)


def diff(*arguments):
    code, document = run("diff", *arguments)
    return code, [one["verdict"] for one in document["cards"]]


def errors(*arguments):
    code, document = run("check", *arguments)
    return code, [one["check"] for one in document["findings"] if one["level"] == "error"]
