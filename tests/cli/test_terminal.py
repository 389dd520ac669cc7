import json
import os
import subprocess
import sys

import pytest

from tests.support.commands import refused, verifier
from verifier.cli import main

pytestmark = pytest.mark.usefixtures("orchard")
CARDS = ("--cards", "cards.toml")
HOSTILE = "\x1b[2J\x1b]0;title\x07\x9b31m\u202e\r\n::error::no"


@pytest.mark.parametrize("name", main.commands)
def test_each_help_has_an_example(name):
    assert f"verifier {name}" in verifier(name, "--help").output.partition("Example")[2]


def test_help_and_the_package_load_no_solver_and_no_game():
    script = (
        "import sys, verifier.cli; verifier.cli.main(['--help'], standalone_mode=False); print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "verifier.cli" in loaded
    assert not {"z3", "networkx", "verifier_models", "verifier.game"} & set(loaded)


@pytest.mark.parametrize(
    ("environment", "coloured"),
    [({}, False), ({"FORCE_COLOR": "1"}, True), ({"FORCE_COLOR": "1", "NO_COLOR": "1"}, False)],
)
def test_colour(environment, coloured):
    output = verifier(
        "show", "007", *CARDS, env={"FORCE_COLOR": None, "NO_COLOR": None, **environment}
    ).output
    assert ("\x1b[" in output) == coloured


@pytest.mark.parametrize(
    "arguments",
    [
        ["show", "1"],
        ["graph", "1"],
        ["resolve", "1"],
        ["ask", "can end.you.coins == 1", "--card", "1"],
        ["diff", "1", "--new", f"Gain 1 coin. {HOSTILE} {'long ' * 40}"],
        ["check", "odd.json"],
        ["coverage", "odd.json"],
        ["show", HOSTILE],
    ],
    ids=lambda arguments: arguments[0],
)
def test_text_stays_text_within_80_columns(orchard, arguments):
    card = {"code": "1", "name": f"A {HOSTILE}", "text": f"Gain 1 coin. {HOSTILE} {'and so on, ' * 30}."}
    (orchard / "odd.json").write_text(json.dumps({"game": "orchard", "card": [card]}))
    result = verifier(*arguments, "--cards", "odd.json", color=True)
    assert "\\x1b" in result.output
    assert not set(result.output) & set("\x1b\x07\x9b\u202e\r")
    assert not any(line.lstrip().startswith("::") for line in result.output.splitlines())
    assert max(map(len, result.stdout.splitlines()), default=0) <= 80


def test_a_windows_code_page_spells_out_what_it_lacks():
    command = [
        sys.executable,
        "-m",
        "verifier",
        "show",
        "--game",
        "destiny",
        "--text",
        "Gain 1 \u2694 \u00e9.",
    ]
    done = subprocess.run(
        command, capture_output=True, check=True, env={**os.environ, "PYTHONIOENCODING": "cp1252"}
    )
    assert b"Gain 1 \\u2694 \xe9." in done.stdout


def test_output_goes_to_a_file_in_the_format_that_its_name_implies(orchard):
    assert verifier("show", "007", *CARDS, "--output", "out/card.json").output == ""
    assert json.loads((orchard / "out/card.json").read_text())["name"] == "Market Day"
    refused("show", "none", *CARDS, "--output", "out/card.json")
    assert json.loads((orchard / "out/card.json").read_text())["name"] == "Market Day"
    assert "cannot be written" in refused("show", "007", *CARDS, "--output", "out")


def test_a_fault_of_ours_is_exit_70_without_a_traceback(monkeypatch):
    monkeypatch.delenv("VERIFIER_DEBUG", raising=False)
    monkeypatch.setattr("verifier.analysis.show.show", lambda *_: 1 / 0)
    result = verifier("show", "007", *CARDS)
    assert (result.exit_code, result.stderr.splitlines()[0]) == (
        70,
        "internal error: ZeroDivisionError: division by zero",
    )


@pytest.mark.skipif(os.name == "nt", reason="it needs a pseudo-terminal")
def test_resolve_asks_on_a_terminal_and_tells_how_to_repeat(monkeypatch, capsys):
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"7\n2\n")
    arguments = ["resolve", "--text", "Gain 1 coin or gain 5 coins."]
    with open(terminal) as stdin:  # noqa: PTH123
        monkeypatch.setattr(sys, "stdin", stdin)
        main(arguments, standalone_mode=False)
    os.close(keyboard)
    asked = capsys.readouterr()
    assert "2  gain 5 coins" in asked.err
    assert "Repeat  --choose 2" in asked.out
    assert "you.coins 0 -> 5" in verifier(*arguments, "--choose", 2).stdout


def test_completion_offers_commands():
    assert "_VERIFIER_COMPLETE" in verifier("completion", "zsh").stdout
    words = {"_VERIFIER_COMPLETE": "bash_complete", "COMP_WORDS": "verifier re", "COMP_CWORD": "1"}
    assert verifier(env=words).stdout == "plain,resolve\n"
