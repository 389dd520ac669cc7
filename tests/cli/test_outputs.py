"""No output is an input, or another output."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.support.commands import ORCHARD, refused, verifier
from tests.support.timing import VERIFIER

pytestmark = pytest.mark.usefixtures("orchard")
ASK = ("ask", "can fires(1)", "--card", "007", "--cards", "cards.toml")


@pytest.mark.parametrize(
    "arguments",
    [
        ("check", "cards.toml", "-o", "cards.toml"),
        ("check", ".", "-o", "./cards.toml"),
        ("check", "cards.toml", "-o", "link.txt"),
        ("check", "cards.toml", "-o", "twin.txt"),
        ("check", "cards.toml", "-o", "verifier.toml"),
        ("check", "cards.toml", "--config", "options.txt", "-o", "options.txt"),
        ("check", "cards.toml", "--baseline", "known.json", "-o", "known.json"),
        ("check", "cards.toml", "--write-baseline", "-o", "verifier-baseline.json"),
        ("check", "cards.toml", "--write-baseline", "--baseline", "cards.toml"),
        ("diff", "cards.toml", "cards.toml", "-o", "cards.toml"),
        ("coverage", "cards.toml", "-o", "cards.toml"),
        ("show", "007", "--cards", "cards.toml", "-o", "cards.toml"),
        (*ASK, "--state", "start.toml", "-o", "start.toml"),
        (*ASK, "--state", "start.toml", "--save", "start.toml"),
        (*ASK, "--save", "verifier.toml"),
        (*ASK, "--save", "rulings.toml", "-o", "rulings.toml"),
        (*ASK, "--smt2", "queries", "-o", "queries/query-0001.smt2"),
    ],
    ids=" ".join,
)
def test_it_is_refused_before_anything_is_written(orchard, arguments):
    for name, text in {
        "options.txt": "",
        "start.toml": "",
        "known.json": '{"schema": 1, "cards": {}}',
    }.items():
        Path(name).write_text(text)
    Path("link.txt").symlink_to("cards.toml"), os.link("cards.toml", "twin.txt")
    before = {path: path.read_bytes() for path in orchard.iterdir()}
    assert refused(*arguments).startswith("error: ")
    assert {path: path.read_bytes() for path in orchard.iterdir()} == before


def test_a_report_beside_the_cards_can_be_written_again():
    assert [verifier("check", ".", "-o", "report.json").exit_code for _ in range(2)] == [0, 0]


def test_a_ruling_can_be_added_to_the_file_of_its_card():
    assert verifier(*ASK, "--save", "cards.toml").exit_code == 0
    assert Path("cards.toml").read_text().startswith(ORCHARD)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no full device here")
def test_a_full_disk_is_named():
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [*VERIFIER, "explain", "idle-then"], stdout=full, stderr=subprocess.PIPE, env=environment
        )
    assert (done.returncode, done.stderr) == (
        2,
        b"error: the output cannot be written: No space left on device\n",
    )
