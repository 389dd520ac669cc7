"""State files, and SWDestinyDB's card files."""

import json

import pytest
from verifier_models.destiny import GAME

from tests.support.destiny import answer, card, request
from verifier.errors import InputError

FULL = {
    "you": {
        "resources": 2,
        "hand": 3,
        "deck": [{"cost": 2}, {"type": "support"}],
        "characters": [{"title": "Ada", "damage": 3, "upgrades": [{"dice": 1}]}, {"id": "card 4"}],
        "pool": [
            {"symbol": "melee", "value": 2, "sides": ["2MD", "+1R1", "Sp", "-", "-", "-"], "card": "card 4"}
        ],
    },
    "opponent": {"characters": [{"downgrades": 1}], "supports": [{"subtypes": ["vehicle"], "resources": 2}]},
    "battlefield": "opponent",
}


def rewritten(subject, state):
    return GAME.write_state(GAME.scenario(request(subject, state)).start)


@pytest.mark.parametrize("state", [{}, FULL, {"you": {"hand": 2}, "this": {"zone": "set_aside"}}])
def test_a_state_is_written_as_it_was_read(state):
    assert rewritten("Draw a card.", state) == state


@pytest.mark.parametrize("type_", ["character", "upgrade", "downgrade", "support", "plot", "battlefield"])
def test_this_is_not_added_twice(type_):
    subject = card("[special] - Draw a card.", type=type_, cost=2, color="red")
    once = rewritten(subject, {"this": {"exhausted": True}, "you": {"pool": 2}})
    assert once["this"]["exhausted"]
    assert rewritten(subject, once) == once


def test_this_has_its_printed_figures_and_place():
    subject = card("[special] - Draw a card.", type="character", health=13, sides=["1MD", "Sp", *"----"])
    claim = 'always you.characters == 1 and you.characters[0].health == 13 and this.die.symbol == "special"'
    assert answer(subject, f"{claim} and not end.this.die.in_pool", {}) == "yes"


@pytest.mark.parametrize(
    ("player", "complaint"),
    [
        ({"characters": [{"shields": 4}]}, r"characters\[0\].shields must be at most 3"),
        ({"characters": [{"damage": 10}]}, "defeated does not agree"),
        ({"characters": 0}, "no undefeated character"),
        ({"resources": -1}, "at least 0"),
        ({"hand": [{"borrowed": True}]}, "borrowed is true of a card that is not in play"),
        ({"pool": [{"symbol": "mele"}]}, 'Did you mean "melee"'),
        ({"pool": [{"value": 2}]}, "must be 0 on a blank"),
        ({"pool": [{"symbol": "focus", "value": 1, "sides": ["1R"]}]}, "none of the die's sides"),
        ({"pool": [{"card": "nobody"}]}, "names no card"),
        ({"hand": [{"type": "character"}]}, "cannot be"),
        ({"hnad": 1}, 'Did you mean "hand"'),
    ],
)
def test_an_impossible_state_is_an_error(player, complaint):
    with pytest.raises(InputError, match=complaint):
        rewritten("Draw a card.", {"opponent": player})


def test_a_community_file_gives_figures_and_lines(tmp_path):
    rows = [
        {"name": "First", "code": "00001", "type_code": "event", "cost": None},
        {
            "name": "Second",
            "type_code": "support",
            "faction_code": "red",
            "text": "Ambush.",
            "subtypes": ["droid"],
        },
    ]
    path = tmp_path / "set.json"
    path.write_text(json.dumps(rows, indent=1))
    first, second = GAME.community_cards(path)
    assert (first.code, first.figures) == ("00001", {"type": "event"})
    assert second.figures == {"type": "support", "color": "red", "subtypes": ["droid"]}
    assert '"Ambush."' in path.read_text().splitlines()[second.source.place(("text",)).line - 1]


def test_other_json_is_left_to_others(tmp_path):
    path = tmp_path / "other.json"
    path.write_text('[{"card_tag": "Village"}]')
    assert GAME.community_cards(path) is None
