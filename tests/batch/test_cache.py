"""A cached result is kept under what its run looked up, and is the same bytes as a fresh one."""

import json
import pickle
import random
import subprocess
import sys
from dataclasses import replace

import pytest

import verifier
from tests.support.commands import folder
from tests.support.quirky_game import GAME, Quirky, install
from tests.support.sets import card, write, write_set
from verifier.batch import Setup, checking
from verifier.files.records import Card, Pool
from verifier.game import Context
from verifier.render import render
from verifier.smt import contracts

__all__ = ["folder"]
pytestmark = pytest.mark.usefixtures("folder")

ACTION = {"types": ["Action"], "cost": 3}
JUDGED = [
    card(
        "Gain 2 Ponies.", "Drover", **ACTION, expect=["never any(c.printed_cost.coins == 9 for c in gained)"]
    ),
    card("+1 Card", "Clerk", **ACTION, expect=["always cost('k4').coins <= 3"]),
    card("+2 Cards", "Copyist", **ACTION, reprint_of="k5"),
    card("Gain a Pony.", "Groomer", **ACTION, expect=["can any(c.printed_cost.coins == 3 for c in gained)"]),
]
RULING = """
[[ruling]]
name = "Ox draws"
moves = ["play Ox"]
state = { you = { hand = ["Ox"], deck = 3 } }
expect = ["always end.you.hand == 1"]
"""


def edited(pool, chance):
    """One card is added, removed, renamed, given another's code, or changed."""
    name = chance.choice(["Pony", "Mule", "Stranger"])
    fresh = card(
        chance.choice(["+1 Card", "+2 Cards", "Whinny."]), name, types=["Action"], cost=chance.choice([3, 9])
    )
    pool = {**pool, name: fresh}
    match chance.randrange(5):
        case 0:
            del pool[name]
        case 1:
            pool["Ox"] = {**fresh, "name": "Ox"}
    codes = dict(zip(chance.sample(sorted(pool), 2), ["k4", chance.choice(["k5", "k6"])], strict=True))
    return pool, [{**one, **({"code": codes[key]} if key in codes else {})} for key, one in pool.items()]


def checked(cache):
    options = {
        "select": ["failed-expectation", "reprint-differs", "unknown-original", "unread-text"],
        "jobs": 1,
    }
    return render(verifier.check("judged.toml", cards="pool.toml", cache=cache, **options), "json")


def test_cached_and_fresh_results_are_the_same_bytes_as_a_pool_is_edited():
    write("judged.toml", write_set("judged.toml", *JUDGED, game="dominion").read_text() + RULING)
    chance, pool = (
        random.Random(18),
        {name: card("+1 Card", name, **ACTION) for name in ("Ox", "Yak", "Pony")},
    )
    seen = set()
    for _ in range(12):
        pool, cards = edited(pool, chance)
        write_set("pool.toml", *cards, game="dominion")
        seen.add(fresh := checked(cache=False))
        assert checked(cache=True) == fresh
    assert len(seen) > 5


def test_a_look_up_that_found_nothing_counts():
    write_set("judged.toml", JUDGED[2], game="dominion")
    found = []
    for code in ("k6", "k5"):
        write_set("pool.toml", card("+2 Cards", "Scribe", code=code, **ACTION), game="dominion")
        found.append([one["check"] for one in json.loads(checked(cache=True))["findings"]])
    assert found == [["unknown-original"], ["reprint-differs"]]


@pytest.mark.parametrize(
    ("game", "texts", "figures"),
    [
        ("destiny", ["Draw a card. Then gain 1 resource.", "Draw 2 cards.", "Draw 3 cards."], {}),
        ("dominion", ["+1 Card. Gain a Silver.", "+2 Cards", "+3 Cards"], ACTION),
    ],
)
def test_only_an_edited_card_is_checked_again(monkeypatch, game, texts, figures):
    worked, work = [], checking.Inspect.work
    monkeypatch.setattr(
        checking.Inspect, "work", lambda task, item: worked.append(item.card.name) or work(task, item)
    )
    for text in texts[1:]:
        write_set("a.toml", card(texts[0], "Kept", **figures), card(text, "Edited", **figures), game=game)
        verifier.check("a.toml", ignore=["broken-invariant"])
    assert worked == ["Kept", "Edited", "Edited"]


def test_a_verb_that_is_proved_is_not_proved_again_after_an_edit(monkeypatch):
    solved, solve = [], contracts.Contracts._solve
    monkeypatch.setattr(contracts.Contracts, "_solve", lambda *given: solved.append(1) or solve(*given))

    def solves(name, **options):
        contracts.forget_checks()
        solved.clear()
        write_set("a.toml", card("Pay 2 coins.", name), game=GAME.name)
        verifier.check("a.toml", select=["broken-invariant"], jobs=1, **options)
        return bool(solved)

    install(monkeypatch)
    assert [solves("First"), solves("Second"), solves("Third", cache=False)] == [True, False, True]


def test_a_value_in_passing_is_kept_from_its_second_making():
    memo = Context(Pool([]), "1", {}).memo
    memo["earlier"] = 0
    kept = []
    for _ in range(2):
        with memo.in_passing():
            memo["key"] = 1
        kept.append(sorted(memo))
    assert kept == [["earlier"], ["earlier", "key"]]


def test_a_kept_value_brings_its_look_ups_to_each_item_that_uses_it():
    context = Context(Pool([]), "1", {})
    log = context.pool.log
    context.pool.named("Before")
    if "key" not in context.memo:
        context.memo["key"] = context.pool.named("Inside")
    begun = log.clock
    assert (context.memo["key"], log.since(begun)) == ([], (("named", "inside"),))


@pytest.mark.parametrize(
    "change",
    [
        {"edition": "2"},
        {"readings": {"then-scope": "previous"}},
        {"keywords": {"Rich": "Gain 9 coins."}},
        {"vocabulary": {"subtypes": ("pear",)}},
    ],
)
def test_the_key_covers_the_rules_in_force(change):
    context = Context(Pool([]), "1", {"then-scope": "all"})
    assert Setup(GAME, replace(context, **change)).key != Setup(GAME, context).key


def test_the_key_covers_the_games_own_files(tmp_path):
    def with_data(text):
        game = Quirky()
        game.bundled = write("data/subtypes.txt", text).parent
        return Setup(game, Context(Pool([]), "1", {})).key

    assert with_data("pear") == with_data("pear") != with_data("plum")


def test_a_setup_is_sent_by_its_games_name_without_its_memo(monkeypatch):
    install(monkeypatch)
    context = Context(Pool([toll := Card("quirky", "Toll")]), "1", {})
    context.memo["reading"] = lambda: None
    received = pickle.loads(pickle.dumps(Setup(GAME, context)))
    assert (received.game, list(received.context.pool), len(received.context.memo)) == (GAME, [toll], 0)


@pytest.mark.parametrize(("jobs", "guard"), [(1, "if True"), (2, 'if __name__ == "__main__"')])
def test_a_script_works_where_workers_are_spawned(jobs, guard):
    write_set("a.toml", *(card(name=f"Card {n}") for n in range(8)))
    script = f"""
import threading, verifier
threading.Thread(target=threading.Event().wait, daemon=True).start()  # With a second thread, nothing forks.
{guard}:
    print(verifier.outcome(verifier.check("a.toml", jobs={jobs})))
"""
    done = subprocess.run([sys.executable, write("script.py", script)], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("passed\n", "")
