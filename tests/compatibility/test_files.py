"""Files that users have today. They are added to and never edited: each must keep its meaning."""

from pathlib import Path

import pytest

import verifier
from verifier.api.workspace import Workspace

FILES = Path(__file__).parent / "files"


def cards(name):
    return Workspace(game="destiny").load(FILES / name)[0].cards


@pytest.mark.parametrize("name", ["set.toml", "set.json", "set.csv", "set.tsv", "set.xlsx"])
def test_each_format_holds_the_same_cards(name):
    word, purse = cards(name)
    assert (word.code, word.figures["cost"], word.allow) == ("09901", 1, {"idle-then": "a reason"})
    assert (purse.name, purse.reads_as) == ("Padmé's Purse", "Gain 1 resource.")
    assert (word, purse) == cards("set.toml")


@pytest.mark.parametrize("name", ["set.toml", "set.json"])
def test_rulings(name):
    assert [one.status for one in verifier.check(FILES / name).expectations] == ["held", "held"]


def test_swdestinydb_with_settings():
    result = verifier.check(config=FILES / "settings.toml")
    assert [(one.question, one.status) for one in result.expectations] == [("can fires(2)", "held")]
    assert (result.findings, result.fail_on) == ((), "warning")


def test_dominiontabs():
    question = "always end.you.coins == you.coins + 3 given not you.minus_coin and you.projects == 0"
    (answer,) = verifier.ask(question, card="Toll Bridge", cards=FILES / "dominiontabs").answers
    assert answer.answer == "yes"


def test_state():
    (run,) = verifier.resolve("09901", cards=FILES / "set.toml", state=FILES / "state.toml").runs
    assert run.end["you"]["resources"] == 3


@pytest.mark.parametrize("baseline", ["verifier-baseline.json", "baseline.toml"])
def test_a_project_as_init_save_and_write_baseline_left_it(baseline):
    project = FILES / "project"
    result = verifier.check(config=project / "verifier.toml", baseline=project / baseline)
    assert (verifier.outcome(result), result.findings, result.silenced) == ("passed", (), 1)
    assert [one.status for one in result.expectations] == ["held"] * 4
