"""Each file, card, field, expectation and check of a run is decided, or named as undecided."""

import json

import pytest

from tests.support.commands import refused, verifier
from tests.support.sets import GAIN, MORE, card, diff, errors, run, toml, write, write_set
from verifier.smt import budget

pytestmark = pytest.mark.usefixtures("folder")
FAILS, HOLDS = 'expect = ["never fires(1)"]', 'expect = ["can fires(1)"]'


def test_settings_for_no_card_are_an_error_with_the_nearest():
    write_set("a.toml", card(code="30001")), write("verifier.toml", f"[cards.30010]\n{FAILS}")
    for command in (["check", "a.toml"], ["diff", "a.toml", "a.toml"]):
        assert 'verifier.toml:1:1: [cards] names "30010"' in (said := refused(*command))
        assert 'Did you mean "30001"' in said


def test_settings_may_be_about_a_card_of_another_file():
    write_set("a.toml", card()), write_set("more/b.toml", card(name="Toll"))
    write("verifier.toml", f"[cards.Toll]\n{FAILS}")
    assert errors("a.toml") == (0, [])


@pytest.mark.parametrize("second", ["Levy", '" lévy"', "030001"])
def test_two_entries_for_one_card_both_apply(second):
    (
        write_set("a.toml", card(code="30001")),
        write("verifier.toml", f"[cards.30001]\n{HOLDS}\n[cards.{second}]\n{FAILS}"),
    )
    assert [one["status"] for one in run("check", "a.toml")[1]["expectations"]] == ["held", "failed"]


def test_two_entries_that_disagree_are_an_error():
    write_set("a.toml", card(code="1"))
    write("verifier.toml", f'[cards.1]\nreads_as = "{GAIN}"\n[cards.Levy]\nreads_as = "{MORE}"')
    assert "another under [cards.1]" in refused("check", "a.toml")


def test_paths_with_settings_of_their_own_are_not_run_under_one():
    for name in "ab":
        write_set(f"{name}/set.toml", card(name=name)), write(f"{name}/verifier.toml", "")
    assert "once for each" in refused("check", "a", "b")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("b.csv", f"Toll,event,1,{GAIN}\n"),
        ("b.csv", "Toll;event;1\n"),
        ("b.csv", ""),
        ("b.csv", f"Toll,event,{GAIN}\nname,type,text\n"),
        ("b.toml", "schema = 1\n" + toml(card(name="Toll"))),
        ("b.json", json.dumps({"schema": 1, "card": [card(name="Toll")]})),
        ("b.json", json.dumps({"schema": 1, "cards": [card(name="Toll")]})),
        ("b.toml", '[[cards]]\nname = "Frost"\ncasting_value = 5'),
    ],
)
def test_no_file_of_cards_drops_out_of_a_folder(name, text):
    write_set("set/a.toml", card()), write(f"set/{name}", text)
    assert f"set/{name}" in refused("check", "set")
    write("verifier.toml", f'exclude = ["set/{name}"]')
    code, document = run("check", "set")
    assert (code, document["skipped"]) == (0, [f"set/{name} is not read: the settings exclude it"])


@pytest.mark.parametrize("name", ["set/more/b.toml", "set/x/y/b.toml", "set/b.ods", "set/b.toml.txt"])
def test_cards_that_are_not_read_are_undecided(name):
    write_set("set/a.toml", card()), write_set(name, card(name="Toll"))
    write("set/notes.txt", "The name of the game, and some text.")
    write("set/states/empty.toml", "[you]\nhand = 0")
    code, document = run("check", "set")
    assert (code, document["outcome"]) == (3, "undecided")
    assert [entry.partition(":")[0] for entry in document["undecided"]] == [name]
    assert diff("set", "set")[0] == 3


def test_a_folder_inside_is_accounted_for_by_naming_or_excluding_it():
    write_set("set/a.toml", card()), write_set("set/more/b.toml", card(name="Toll"))
    assert errors("set", "set/more") == errors("set", "--cards", "set/more") == (0, [])
    write("verifier.toml", 'exclude = ["more"]')
    assert errors("set") == errors("set/more") == (0, [])


def test_a_check_that_runs_out_of_budget_never_passes(monkeypatch):
    write_set("a.toml", card("Lose all of your resources. Spend 1 resource to draw a card."))
    assert errors("a.toml", "--select", "dead-effect", "--no-cache") == (1, ["dead-effect"])
    monkeypatch.setattr(
        budget, "Limits", lambda limits=budget.Limits, **_: limits(work=1, nodes=1, instances=1)
    )
    code, document = run("check", "a.toml", "--select", "dead-effect")
    assert (code, document["findings"], document["undecided"]) == (3, [], ["Levy: dead-effect"])
    write("verifier.toml", '[cards.Levy]\nallow = { dead-effect = "a joke" }')
    assert errors("a.toml", "--select", "dead-effect") == (0, [])


def test_a_long_chain_is_not_called_dead():
    text = "Draw 1 card." + " Then draw 1 card." * 8
    assert run("check", write_set("a.toml", card(text)), "--select", "dead-effect")[1]["findings"] == []


@pytest.mark.parametrize(
    ("key", "value"), [("reprint_of", "30009"), ("deck_limit", 1), ("has_die", True), ("flip_card", True)]
)
def test_each_field_that_bears_on_play_is_compared(key, value):
    row = {
        "name": "Levy",
        "code": "30001",
        "type_code": "event",
        "text": GAIN,
        "deck_limit": 2,
        "has_die": False,
    }
    (
        write("old.json", json.dumps([row])),
        write("new.json", json.dumps([{**row, key: value, "flavor": "Pay up."}])),
    )
    code, document = run("diff", "old.json", "new.json")
    (change,) = document["cards"][0]["changes"]
    assert (code, change.startswith(f"Its {key} was")) == (1, True)


def test_a_format_without_such_fields_does_not_take_them_away():
    write("a.json", json.dumps([{"name": "Levy", "type_code": "event", "text": GAIN, "deck_limit": 2}]))
    assert diff("a.json", write_set("a.toml", card())) == (0, ["unchanged"])


@pytest.mark.parametrize("name", ["Zoë  Tal", "ZOE TAL"])
def test_a_card_whose_name_is_respelt_is_still_compared(name):
    old, new = write_set("old.toml", card(GAIN, "Zoë Tal")), write_set("new.toml", card(MORE, name))
    assert diff(old, new) == (1, ["differs"])


def test_a_wording_of_another_edition_is_compared():
    for name, late in (("old", "+2 Cards"), ("new", "+3 Cards")):
        entry = f'name = "Loom"\ntypes = ["Action"]\ntext.2016 = "+1 Card"\ntext.2024 = "{late}"'
        write(f"{name}.toml", f'game = "dominion"\n[[card]]\n{entry}')
    code, document = run("diff", "old.toml", "new.toml")
    assert (code, "edition 2024" in document["cards"][0]["changes"][0]) == (1, True)


@pytest.mark.parametrize("original", ["39999", "30001", "Levy"])
def test_a_reprint_of_no_other_card_is_an_error(original):
    assert errors(write_set("a.toml", card(code="30001", reprint_of=original))) == (1, ["unknown-original"])


def test_a_reprint_may_name_its_namesake():
    cards = card(code="1"), card(MORE, code="2", reprint_of="Levy")
    assert [one["check"] for one in run("check", write_set("a.toml", *cards))[1]["findings"]] == [
        "reprint-differs"
    ]


def test_one_code_in_two_files_is_an_error_that_names_both():
    write_set("set/a.toml", card(code="7a")), write_set("set/b.toml", card(name="Toll", code="7A"))
    assert 'set/b.toml:5:1: code "7A" is also that of Levy, at set/a.toml:2:1' in refused("check", "set")


def test_a_card_of_unread_words_never_drops_out_of_all_cards():
    write_set("a.toml", card(), card("Actoin - Gain 1 resource.", "Toll", type="support"))
    code, document = run(
        "ask", "can end.you.resources > you.resources + 1", "--all-cards", "--cards", "a.toml"
    )
    assert (code, [one["answer"] for one in document["answers"]]) == (3, ["no", "unknown"])


def test_keywords_cannot_spell_a_text_past_its_limit():
    write("verifier.toml", f'[keywords]\nHoard = "{GAIN * 400}"')
    assert "longer than 10000" in refused("check", write_set("a.toml", card("Hoard. Hoard.")))


def test_the_bundled_cards_stay_known_beside_others():
    write("fan.csv", "name,type,cost,text\nLoom,Action,3,+2 Cards")
    result = verifier("ask", "can fires(1)", "--card", "Workshop", "--cards", "fan.csv")
    assert (result.exit_code, result.stdout[:3]) == (0, "Yes")


@pytest.mark.parametrize("types", ["Action Attack", "action; attack", "Action & Attack"])
def test_types_as_people_type_them(types):
    write("a.csv", f"name,type,cost,text\nLoom,{types},3,+2 Cards")
    shown = run("show", "Loom", "--cards", "a.csv", "--game", "dominion")[1]
    assert (shown["figures"]["types"], shown["abilities"][0]["unread"]) == (["action", "attack"], [])


def test_a_mistyped_type_is_named():
    write("a.csv", "name,type,cost,text\nLoom,Acton,3,+2 Cards")
    assert 'Did you mean "Action"' in refused("check", "a.csv", "--game", "dominion")
