"""The states that are made up for a card: they let it do what it says, and show where it stops."""

from functools import reduce

import pytest
from verifier_models.destiny import GAME

from tests.support.destiny import context, reading, request
from tests.support.destiny_cases import MIXED
from tests.support.destiny_lines import printed
from verifier import game as g

FIRST, FOE = "you.characters.0", "opponent.characters.0"


def at(data, path):
    """ "#" is the length, and a key that is left out has None."""

    def inside(part, key):
        return (
            len(part or ()) if key == "#" else part[int(key)] if key.lstrip("-").isdigit() else part.get(key)
        )

    return reduce(inside, path.split("."), data)


SAMPLES = {
    "support | Action - Ready this support.": {
        "0.this.exhausted": True,
        "0.this.id": "this",
        f"0.{FIRST}.exhausted": False,
    },
    "Ready a character.": {"0.this": {}, f"0.{FIRST}.exhausted": True, "0.trigger_amount": 1},
    "Exhaust a non-unique character.": {"0.you.characters.#": 2, "0.you.characters.1.unique": False},
    "Exhaust a non-Red character.": {"0.you.characters.#": 1},
    "Remove 2 shields from a character.": {f"0.{FIRST}.shields": 3, f"0.{FIRST}.damage": 0},
    "Gain 1 resource for each shield on your characters.": {f"0.{FIRST}.shields": 3, f"0.{FIRST}.damage": 0},
    "Move 1 shield from one of your characters to another character.": {
        f"0.{FIRST}.shields": 3,
        "0.you.characters.1.shields": 0,
    },
    "Exhaust a character that has Guardian.": {f"0.{FIRST}.keywords": ["guardian"]},
    "Remove a die.": {"0.you.pool.#": 1, "0.opponent.pool.#": 1},
    "Remove an opponent's die.": {"0.you.pool.#": 0, "0.opponent.pool.#": 1},
    "Remove 2 of your dice or an opponent's die.": {"0.you.pool.#": 3},
    "Remove a support die.": {"0.you.pool.0.kind": "support", "0.you.pool.0.card": "vehicle"},
    "Remove a die showing a resource cost.": {"0.you.pool.0.cost": 3},
    "Remove an upgrade die and discard an upgrade.": {f"0.{FIRST}.upgrades.0.dice": 1},
    "Discard a weapon.": {f"0.{FIRST}.upgrades.#": 1, f"0.{FIRST}.upgrades.0.dice": 0},
    "Exhaust a Red vehicle.": {"0.you.supports.#": 1},
    "Exhaust a Red Jedi.": {
        "0.you.supports.#": 0,
        f"0.{FIRST}.upgrades.#": 0,
        f"0.{FIRST}.subtypes": ["jedi"],
    },
    "Activate a character.": {"0.you.characters.#": 1},
    "If you have 4 or more resources, draw a card.": {
        "0.you.resources": 4,
        "1.you.resources": 3,
        "0.you.supports.#": 0,
    },
    "If you have 3 or more dice, draw a card.": {"0.you.pool.#": 3, "1.you.pool.#": 2},
    "If you have 3 or more different symbols showing on your dice, draw a card.": {"0.you.pool.#": 3},
    "Discard a card that has an odd cost from your hand.": {"0.you.hand.0.cost": 1, "1.you.hand.0.cost": 2},
    "If you have more resources than an opponent, draw a card.": {
        "0.you.resources": 7,
        "0.opponent.resources": 6,
    },
    "If you have more cards in your hand than an opponent, gain 1 resource.": {
        "0.you.hand.#": 4,
        "0.opponent.hand.#": 3,
    },
    "Take control of the battlefield.": {"0.battlefield": "opponent", "1.battlefield": "you"},
    "Play only if you spot a Red character.\nDraw a card.": {"-1.you.characters": [{"color": "red"}]},
    "character health=8 | Action - Heal 9 damage from this character.": {
        f"0.{FIRST}.damage": 7,
        f"0.{FIRST}.health": None,
    },
    "character | Before this character takes damage, block 2 of that damage.": {"0.trigger_amount": 4},
    f"support {MIXED} | Action - Roll this die into your pool.": {"0.this.die.in_pool": False},
    f"support {MIXED} | Special - Roll this die into your pool.": {"0.this.die.in_pool": True},
    "upgrade | Modify vehicle.\nAction - Draw a card.": {"0.you.supports.#": 1},
    "Exhaust a character. Choose another character. Reroll one of that character's dice.": {
        "0.you.pool.-1.card": "second",
        "1.you.characters.#": 1,
    },
}


@pytest.mark.parametrize(("text", "expected"), SAMPLES.items())
def test_a_sample_has_what_the_text_asks_for(text, expected):
    samples = list(GAME.samples(request(printed(text))))
    assert {path: at(samples, path) for path in expected} == expected


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("Lose 1 resource.", ["you.resources"], ["shields"]),
        ("Give one of your characters 1 shield.", ["c.shields > 0"], ["resources", " + "]),
        (
            "Exhaust a Red Jedi.",
            ['c.color == "red"', '"jedi" in c.subtypes', " + "],
            ['== "jedi"', '"red" in'],
        ),
    ],
)
def test_a_difference_is_worded_by_what_the_text_touches(text, wanted, unwanted):
    measures = "\n".join(GAME.observables([reading(text).ability(None)]))
    assert [words for words in wanted + unwanted if words in measures] == wanted


FETCHES = "support | Action - Return a Red support from your discard pile to your hand."
LOOP_TABLES = {
    ("support | Action - Gain 1 resource.",): {
        "1.you.hand.#": 1,
        "1.moves": ("use A", "pass", "decline"),
        "0.you.deck.0": {},
    },
    (FETCHES,): {
        "1.you.hand.0": "A",
        "1.moves.1": "play A",
        "0.you.deck.0": {"color": "red"},
        "0.battlefield_card": None,
    },
    ("battlefield | Claim - Gain 1 resource.",): {"0.battlefield_card": "A"},
    ("upgrade | Action - Gain 1 resource.",): {f"1.{FIRST}.upgrades": ["A", "A"]},
}


@pytest.mark.parametrize(("texts", "expected"), LOOP_TABLES.items())
def test_a_loop_is_sought_on_a_table_that_suits_its_cards(texts, expected):
    cards = [printed(text, name) for text, name in zip(texts, "AB", strict=False)]
    tables = [{**one.state, "moves": one.moves} for one in GAME.loop_rules.settings(cards, context(cards))]
    assert {path: at(tables, path) for path in expected} == expected


@pytest.mark.parametrize(
    ("text", "fields", "first"),
    [("Gain 1 resource.", ["player.resources"], 1), ("Gain 1 resource.", ["card.shields"], 0)],
)
def test_a_small_game_is_made_only_for_a_card_that_bears_on_the_question(text, fields, first):
    games = list(GAME.small_games(g.Request(context([printed(text)])), frozenset(fields)))
    assert len(games) == 2 + first
