"""Whatever a user types or saves, a command ends with one of its own exit codes, 0 to 3."""

import json
import tomllib
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.commands import ORCHARD, verifier

fuzz = settings(
    max_examples=settings.default.max_examples * 3 // 2,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)

ODD = [
    "",
    " ",
    "-1",
    "1e9",
    "9" * 30,
    "9" * 5000,
    "²",
    "é",
    "\x1b",
    "\udcff",
    "{n}",
    "{",
    "[",
    '"',
    "'",
    "\\",
    "\n",
    "=",
]
QUESTION = (
    "can always never given end . you opponent hand coins debt == >= + * ( ) [ ] 0 1 2 and not in for any sum"
)
TEXT = "Gain Draw Discard Deal Then then to or may you your 1 2 1000000000 card cards resource damage . , +1"
MOVE = (
    "play buy repay next end-turn cast dispel by at roll dice winds Copper Smithy Fireball army 1 6 1,6 , ?"
)
PATH = "you opponent . hand coins pool characters wizards [0] [1] level = 0 3 true [] {} Copper [Copper] phase buy"


def soup(words, joiner=" "):
    return st.lists(st.sampled_from(words.split()) | st.sampled_from(ODD), max_size=7).map(joiner.join)


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from([*ODD, "a\0b", "Copper", "event", "you"]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(PATH.split()), inner, max_size=2)
    ),
    max_leaves=5,
)
GAMES = st.sampled_from(["destiny", "dominion", "warhammer"])
STEPS = {"destiny": ["No Answer"], "dominion": ["--move", "next"], "warhammer": ["--move", "next"]}


@pytest.fixture(autouse=True)
def tracebacks(monkeypatch):
    monkeypatch.setenv("VERIFIER_DEBUG", "1")


def ends_well(*arguments):
    assert verifier(*arguments).exit_code in (0, 1, 2, 3)


@fuzz
@given(soup(QUESTION), st.sampled_from(["can ", "never ", ""]))
def test_questions(orchard, words, mode):
    ends_well("ask", "--card", "007", "--cards", "cards.toml", "--", mode + words)


@fuzz
@given(GAMES, soup(TEXT))
def test_card_text(folder, game, text):
    ends_well("resolve", "--game", game, f"--text={text}")


@fuzz
@given(GAMES, soup(MOVE))
def test_moves(folder, game, move):
    ends_well("resolve", "--game", game, f"--move={move}")


@fuzz
@given(GAMES, soup(PATH, ""))
def test_set(folder, game, assignment):
    ends_well("resolve", *STEPS[game], "--game", game, f"--set={assignment}")


@fuzz
@given(GAMES, st.sampled_from(["you", "opponent"]), st.sampled_from(PATH.split()), VALUES)
def test_states(folder, game, side, key, value):
    Path("state.json").write_text(json.dumps({side: {key: value}}))
    ends_well("resolve", *STEPS[game], "--game", game, "--state", "state.json")


KEYS = "name code text type set expect allow reads_as intent card state moves with rules readings refused ability"


@fuzz
@given(st.sampled_from(["card", "ruling"]), st.sampled_from(KEYS.split()), VALUES)
def test_entries(orchard, kind, key, value):
    data = tomllib.loads(ORCHARD)
    data[kind][0][key] = value
    Path("odd.json").write_text(json.dumps(data))
    ends_well("check", "odd.json", "--jobs", "1")


SETTINGS = "game paths cards card_paths rules readings keywords subtypes columns select fail_on min_coverage baseline"


@fuzz
@given(st.sampled_from(SETTINGS.split()), VALUES)
def test_settings(orchard, key, value):
    Path("settings.json").write_text(json.dumps({key: value}))
    ends_well("check", "cards.toml", "--config", "settings.json", "--jobs", "1")


FILES = {
    "a.toml": ORCHARD.encode(),
    "a.csv": b'name,type,text,code\nJab,chore,"Gain 1 coin.",1\n',
    "a.json": b"[{}]",
}


@fuzz
@given(st.sampled_from(list(FILES)), st.integers(0, 300), st.integers(0, 5), st.binary(max_size=4))
def test_damaged_files(orchard, name, start, length, patch):
    start %= len(FILES[name])
    Path(name).write_bytes(FILES[name][:start] + patch + FILES[name][start + length :])
    ends_well("coverage", name)


OPTIONS = [
    "--cards",
    "--state",
    "--output",
    "--config",
    "--save",
    "--smt2",
    "--game",
    "--rules",
    "--with",
    "--given",
]


@fuzz
@given(st.sampled_from(OPTIONS), st.sampled_from([*ODD, "cards.toml/x", "a" * 300 + "/b"]))
def test_options(orchard, option, value):
    ends_well("ask", "can fires(1)", "--text", "Gain 1 coin.", f"{option}={value}")
