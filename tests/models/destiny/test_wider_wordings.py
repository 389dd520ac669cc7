"""Amounts in history, bans on power actions, digging through a deck, and words whose scope was easy to mistake."""

import pytest

from tests.support.destiny_cases import (
    COINS,
    GAINED,
    HAND,
    LEFT,
    MINE,
    MY_SECOND,
    POOL,
    THEIR_HAND,
    THEIR_POOL,
    THEIRS,
    check,
    each_card,
    read_back,
    why_unread,
)

POWER = "support | Power Action - Gain 1 resource."
ALLOWED, BARRED = {"refused": ""}, {"refused": "D82"}

HISTORY = [
    (
        "If you have spent 3 or more resources this round, gain 1 resource.",
        {
            "history=spend:amount=2,spend:turns_ago=2": 1,
            "history=spend:amount=2,gain:amount=2 their.history=spend:amount=3": 0,
        },
    ),
    (
        "Gain 1 resource for each resource you have spent this turn.",
        {"history=spend:amount=2,spend:turns_ago=2": 2},
    ),
    (
        ("If you have spent 2 or more resources this round, gain 1 resource.", "event cost=2 | Draw a card."),
        {"resources=2 hand=Trial,Rival / play Rival; pass; play Trial": 1},
    ),
    (
        "If you have dealt 4 or more damage this round, gain 1 resource.",
        {"history=damage:amount=3,damage": 1, "history=damage:amount=3,heal": 0},
    ),
    (
        "Spot a character that was activated this round to gain 1 resource.",
        {"characters=_:history=activate": 1, "their.characters=_:history=activate": 0},
    ),
    (
        "Remove a die that was rerolled this round.",
        {"pool=1R:history=reroll spare_dice=1R:history=reroll": {POOL: 0}},
    ),
]
BANS = [
    (
        (POWER, "support | Opponents cannot use power actions."),
        {
            "supports=Trial their.supports=Rival / use Trial": BARRED,
            "supports=Trial,Rival / use Trial": 1,
            "supports=Well their.supports=Rival / use Well": 1,
        },
    ),
    (
        (POWER, "support | Exhausted supports cannot use power actions."),
        {"supports=Trial:exhausted,Rival / use Trial": BARRED, "supports=Trial,Rival / use Trial": 1},
    ),
    (
        (
            "Play an event from your discard pile.",
            "support | Opponents cannot play cards from their discard pile.",
        ),
        {
            "hand=Trial discard=Coin their.supports=Rival / play Trial": {GAINED: 0, **ALLOWED},
            "hand=Trial discard=Coin / play Trial": 1,
        },
    ),
    (
        "support | Action - Gain 1 resource. You cannot use this action if you have 2 or more resources.",
        {"supports=Trial / use Trial": 1, "resources=2 supports=Trial / use Trial": BARRED},
    ),
]
TRIGGERS = [
    (
        (
            "support | After you play a card from your discard pile, gain 1 resource.",
            "Play an event from any discard pile.",
        ),
        {
            "supports=Trial hand=Rival their.discard=Idle / play Rival": 0,
            "supports=Trial hand=Rival discard=Idle / play Rival": {GAINED: {0, 1}},
        },
    ),
    (
        "support | After you activate your last ready character, gain 1 resource.",
        {
            "supports=Trial characters=a,b:exhausted / activate a": 1,
            "supports=Trial characters=a,b / activate a": 0,
        },
    ),
    (
        "support sides=1R,1R,1R,1R,1R,- | After you roll a blank on this die, gain 1 resource.",
        {
            "supports=Trial / activate Trial": {
                f"{GAINED}; end.you.pool[0].symbol": {(0, "resource"), (1, "blank")}
            }
        },
    ),
    (
        (
            "The next time one of your characters would take damage this round, block 1 of that damage.",
            "Deal 2 damage to an opponent's character.",
        ),
        {"hand=Trial their.hand=Rival,Jab / play Trial; play Rival; pass; play Jab": {f"{MINE}.damage": 2}},
    ),
]
EFFECTS = [
    (
        "Discard cards from the top of your deck until you discard an upgrade. Then gain 1 resource.",
        {
            "deck=_,_:type=upgrade,_:type=upgrade": {GAINED: 1, "len(end.you.deck)": 1},
            "deck=2": {GAINED: 0, "len(end.you.deck)": 0},
        },
    ),
    (
        "Discard cards from the top of your deck until you discard an upgrade. Add that upgrade to your hand. "
        "Gain 1 resource for each card discarded this way.",
        {"deck=_,_:type=upgrade,_": {GAINED: 2, HAND: 1, "end.you.hand[0].type": "upgrade"}},
    ),
    (
        "Look at the top 3 cards of your deck. Reveal 2 events from among them and add them to your hand.",
        {"deck=4": {HAND: 2}},
    ),
    (
        "Resolve one of your dice, increasing its value by 1 for each of your characters, to a maximum of 2.",
        {"pool=1R characters=3": 3, "pool=1R": 2},
    ),
    ("Resolve one of your dice. Do not remove it from your pool.", {"pool=1R": {GAINED: 1, POOL: 1}}),
    ("Reroll a die twice.", {f"pool=1R:{COINS.replace(',', '+')}": {"end.you.pool[0].rolled": 2}}),
    (
        "Remove all dice belonging to a character that has 5 or more damage.",
        {"their.characters=_:damage=5 their.pool=1R": {THEIR_POOL: 0}},
    ),
    ("Remove all dice showing 3 or more.", {"their.pool=2MD,3RD": {THEIR_POOL: 1}}),
    (
        "Remove the die showing the highest value in an opponent's pool.",
        {"pool=4MD their.pool=2MD,3RD": {"end.opponent.pool[0].value": 2, THEIR_POOL: 1}},
    ),
    (
        "Remove an opponent's die. Its controller draws a card.",
        {"their.pool=1R their.deck=2": {THEIR_HAND: 1}},
    ),
    (
        "Each of your characters loses all of its shields.",
        {"characters=_:shields=2,_:shields=1": {f"{MINE}.shields; {MY_SECOND}.shields": (0, 0)}},
    ),
    (
        "Deal 2 damage to an opponent's character. If it was not defeated, gain 1 resource.",
        {"their.characters=_:damage=8,_:damage=8": 0, "": {GAINED: 1, f"{THEIRS}.damage": 2}},
    ),
    (
        "Return one of your defeated characters to play with 4 damage on it.",
        {"characters=_,_:defeated:damage=10": {f"{MINE}.damage; {MY_SECOND}.damage": (0, 4)}},
    ),
    (
        "Exhaust a vehicle you control to give its pilot 1 shield.",
        {
            "supports=ship:subtypes=vehicle characters=_,_:piloting=ship": {
                f"{MINE}.shields; {MY_SECOND}.shields": (0, 1)
            }
        },
    ),
    (
        "If you control only Red characters, gain 1 resource.",
        {"characters=_:color=red": 1, "characters=_:color=red,_": 0},
    ),
    (
        "support | Action - Discard this support to take 1 resource from an opponent for every 2 resources on it.",
        {"this=_:resources=4 their.resources=3": {LEFT: 2}},
    ),
    (
        "support | Each of your characters has +1 health while it has 1 or more shields.",
        {"supports=Trial characters=_:shields=1,_ / pass": {f"{MINE}.health; {MY_SECOND}.health": (11, 10)}},
    ),
    (
        "support cost=2 | This support's cost is decreased by 1 for each card in your discard pile.",
        {"resources=2 hand=Trial discard=1 / play Trial": {LEFT: 1}},
    ),
    (
        "support | Events cost your opponents 1 more to play.",
        {
            "resources=1 hand=Idle their.supports=Trial / play Idle": {LEFT: 0},
            "resources=1 hand=Idle supports=Trial / play Idle": {LEFT: 1},
        },
    ),
]


@each_card([*HISTORY, *BANS, *TRIGGERS, *EFFECTS])
def test_what_comes_of(texts, cases):
    check(texts, cases)


@pytest.mark.parametrize(
    ("text", "same"),
    [
        (
            "Move a weapon from your discard pile to your hand.",
            "Add a weapon from your discard pile to your hand.",
        ),
        ("Exhaust a character worth 9 or less points.", "Exhaust a character that is 9 or less points."),
        (
            "upgrade | Attached character has the spy subtype and +1 health.",
            "upgrade | Attached character gains spy and has +1 health.",
        ),
        (
            "upgrade | Attached character has Guardian and cannot gain shields.",
            "upgrade | Attached character has Guardian and cannot be given shields.",
        ),
        (
            "Look at the top card of your deck and put it back on top.",
            "Look at the top card of your deck and put it on top.",
        ),
        ("character | This character counts as a spy.", "character | This character gains spy."),
        (
            "Name a card. Discard all copies of that card from your hand.",
            "Name a card. Discard all copies of the named card from your hand.",
        ),
        (
            "Look at the top 2 cards of your deck and return them in any order.",
            "Look at the top 2 cards of your deck and put them back in any order.",
        ),
        (
            "upgrade | After this upgrade moves to a character, draw a card.",
            "upgrade | After this upgrade is moved to a character, draw a card.",
        ),
    ],
)
def test_a_paraphrase_is_read_as_the_usual_wording(text, same):
    assert read_back(text) == read_back(same)


def test_mods_are_on_the_vehicle_and_not_on_the_character_named_since():
    said = read_back("Exhaust a vehicle to give a character shields equal to the number of mods on it.")
    assert "a vehicle (called A)" in said and said.endswith("on card A.")


_FIRST = "After you %s for the first time each round, draw a card."


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Spot 2 of your dice showing the same value to gain that many resources.", "a figure of theirs"),
        (
            "Remove any number of dice showing a shield to give a character that many shields.",
            "a figure of theirs",
        ),
        ("Spot a pilot to ready its vehicle.", "only upgrades and downgrades"),
        ("Choose a character. For each of your dice, deal 1 damage to a different character.", "each time"),
        ("Deal 1 damage to a character. If no character is defeated, draw a card.", "at any time"),
        ("Choose 2 characters. Exhaust the character with the most damage.", "or among all"),
        ("One of your characters cannot be healed this round.", "chosen, or any"),
        ("A character cannot use power actions this round.", "chosen, or any"),
        ("Play a card from your hand, decreasing its cost by 1, to a minimum of 1.", "no phrase fits"),
        (
            "Play a card from your hand, decreasing its cost by the number of your dice, to a minimum of 1.",
            "no phrase",
        ),
        ("Resolve one of your dice, increasing its value by 1, to a maximum of 4.", "no phrase fits"),
        (f"support | {_FIRST % 'play an event'}\n{_FIRST % 'remove a die'}", "one first time"),
        ("Deal 2 damage to a character with no shields or upgrades.", "how many"),
        ("If you have no cards in hand or supports in play, draw a card.", "said of each"),
        ("If you have spent 3 resources this round, draw a card.", "no phrase fits"),
        ("Discard cards from the top of your deck until you discard 2 events.", "until one card"),
    ],
)
def test_what_could_mean_two_things_stays_unread(text, why):
    assert why in why_unread(text)
