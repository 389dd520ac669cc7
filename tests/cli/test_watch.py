"""`check --watch`. Each `next` waits for the save that was made before it."""

import signal
import subprocess
import sys
import threading
from functools import partial

import pytest

from tests.support.commands import ORCHARD, refused
from tests.support.timing import VERIFIER, next_document
from verifier import InputError, check
from verifier.api import watching
from verifier.api.checking import Demands
from verifier.api.workspace import Workspace
from verifier.batch import Options

SOUND, TYPO = "Gain 1 coin or pick 1 fruit.", "Gain 1 coin or pikc 1 fruit."
TIP = 'game = "orchard"\n[[card]]\nname = "Tip"\ntext = "Gain 1 coin."\n'


@pytest.fixture
def watch(orchard, monkeypatch):
    monkeypatch.setattr(watching, "_POLL_MS", 20)

    def start(*paths, **demands):
        rounds = watching.rounds(partial(Workspace, near=paths or ["."]), Demands(**demands), Options(1))
        assert next(rounds).edited is None
        return rounds

    return start


def save(path, text):
    """As editors do: a new file takes the old one's place."""
    path.with_name(".saving").write_text(text)
    path.with_name(".saving").replace(path)


def names(one):
    return [card.name for card in one.edited]


@pytest.mark.parametrize("named", [".", "cards.toml"])
def test_the_edited_card_gets_the_findings_of_a_whole_check(watch, orchard, named):
    rounds = watch(named)
    save(orchard / "cards.toml", "# A line more.\n" + ORCHARD.replace(SOUND, TYPO))
    after = next(rounds)
    assert names(after) == ["Windfall"]
    assert after.outcome.findings == check(named).findings != ()
    assert "1 of the cards, as they are unchanged" in after.outcome.skipped


def test_a_ruling_that_an_edit_breaks_is_told_until_it_holds_again(watch, orchard):
    rounds, broken = watch(), ORCHARD.replace("Pay 1 coin. Then pick", "Pick")
    broken = broken.replace('expect = ["never reached(2) given you.coins == 0"]', "")
    statuses = []
    for text in (broken, broken.replace(SOUND, "Gain 2 coins."), ORCHARD):
        save(orchard / "cards.toml", text)
        statuses.append(next(rounds).outcome.expectations[-1].status)
    assert statuses == ["failed", "failed", "held"]


def test_it_outlasts_a_broken_file_and_forgets_no_edit(watch, orchard):
    (orchard / "more.toml").write_text(TIP)
    rounds = watch()
    save(orchard / "cards.toml", ORCHARD.replace(SOUND, TYPO))
    save(orchard / "more.toml", 'game = "orchard"\n[[card]\n')
    assert next(rounds).outcome.place.line == 2
    (orchard / "more.toml").unlink()
    assert names(next(rounds)) == ["Windfall"]


def test_a_new_file_is_seen(watch, orchard):
    rounds = watch()
    save(orchard / "more.toml", TIP)
    assert names(next(rounds)) == ["Tip"]


def test_new_settings_have_every_card_checked_again(watch, orchard):
    (orchard / "cards.toml").write_text(ORCHARD.replace(SOUND, TYPO))
    (orchard / "verifier.toml").write_text("")
    rounds = watch()
    save(orchard / "verifier.toml", "min_coverage = 100\n")
    after = next(rounds)
    assert after.edited is None
    assert "low-coverage" in [one.check for one in after.outcome.findings]


def test_the_baseline_of_an_unchanged_card_is_not_stale(watch, orchard):
    text = ORCHARD.replace("pick 2 fruit", "pikc 2 fruit")
    (orchard / "cards.toml").write_text(text)
    check("cards.toml", baseline="known.toml", write_baseline=True)
    rounds = watch("cards.toml", baseline="known.toml")
    save(orchard / "cards.toml", text.replace(SOUND, "Gain 2 coins."))
    assert next(rounds).outcome.findings == ()


def test_what_no_save_can_mend_ends_it(watch):
    with pytest.raises(InputError, match="no such file"):
        watch("elsewhere.toml")
    assert "no report to keep" in refused("check", ".", "--watch", "--output", "report.html")


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process there")
def test_the_command(tmp_path):
    (cards := tmp_path / "set.csv").write_text("name,type,text\nTip,event,Gain 1 resource.\n")
    command = [*VERIFIER, "check", cards, "--game", "destiny", "--watch", "--select", "unread-text"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A shell starts a background job, as CI may be, with Ctrl-C ignored.
    heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([*command, "--format", "json"], preexec_fn=heeding, **pipes) as process:
        (deadline := threading.Timer(60, process.kill)).start()
        results = [next_document(process)]
        save(cards, "name,type,text\nTip,event,Gain 1 rseource.\n")
        results.append(next_document(process))
        process.send_signal(signal.SIGINT)
        said = process.communicate()[1]
        deadline.cancel()
        deadline.join()
    assert [len(one["findings"]) for one in results] == [0, 1]
    assert "edited Tip" in said
    assert process.returncode == 130
