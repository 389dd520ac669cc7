"""Cards that are played, attached, activated, flipped and used."""

from tests.support.destiny_cases import (
    COINS,
    GAINED,
    HAND,
    LEFT,
    MINE,
    MY_SECOND,
    POOL,
    SUPPORTS,
    THEIR_POOL,
    THEY_GAINED,
    UPGRADES,
    check,
    each_card,
)

RENEWS = "event cost=1 | Renew 3.\nShuffle your deck."
PILES = "len(end.you.discard); len(end.you.set_aside)"
DICE_OF = "len(end.you.supports[{}].dice)".format
LIMIT = "chooser: a card to discard, to be within"

ATTACHING = [
    (
        "Move an upgrade to one of your characters.",
        {
            "characters=_:upgrades=4": {UPGRADES: 4, "announced: after move": 0},
            "characters=_:upgrades=3 their.characters=_:upgrades=1": {LIMIT: "you"},
            "characters=_:upgrades=Relic their.characters=_:upgrades=Relic": {UPGRADES: 1},
        },
    ),
    (
        "Move an opponent's upgrade to one of your characters.",
        {
            "characters=_:upgrades=Relic their.characters=_:upgrades=Relic": {
                "len(end.you.discard) + len(end.opponent.discard)": 1
            }
        },
    ),
    (
        "Move one of your upgrades to another character.",
        {"characters=a:upgrades=1,b": {"options: to move it to": {"your b", "opponent's character"}}},
    ),
    (
        "Move an upgrade on a Red character to another character.",
        {
            "characters=_:upgrades=1:color=red,_": {
                f"len({MINE}.upgrades); len({MY_SECOND}.upgrades)": {(0, 1), (0, 0)}
            }
        },
    ),
    (
        "downgrade |",
        {
            "hand=Trial their.characters=_:downgrades=3 / play Trial": {
                LIMIT: "you",
                "len(end.you.downgrades)": 3,
            }
        },
    ),
    (
        "character | This character has +1 upgrade limit.",
        {
            "characters=Trial:upgrades=3 hand=Gear / play Gear": {UPGRADES: 4},
            "characters=Trial:downgrades=3 turn=opponent their.hand=Hex / play Hex": {
                "len(end.opponent.downgrades)": 3
            },
        },
    ),
    (
        "downgrade | Attached character has -1 upgrade limit.",
        {
            "hand=Trial their.characters=a:upgrades=3,_:upgrades=3 / play Trial on a": {
                "len(end.opponent.upgrades)": 5
            }
        },
    ),
    (
        "upgrade | Action - Discard this upgrade. "
        "Turn this upgrade into a support for the rest of the game. Then gain 1 resource.",
        {"": 0},
    ),
    (
        "upgrade subtypes=weapon | Limit 1 weapon per character.\nAction - Gain 1 resource.",
        {"characters=_:upgrades=Trial / use Trial": 1},
    ),
    (
        "upgrade | Modify droid.",
        {"hand=Trial supports=_:subtypes=droid / play Trial": {"end.you.upgrades[0].host.type": "support"}},
    ),
    (
        "upgrade | Droid only.",
        {"hand=Trial supports=_:subtypes=droid / play Trial": {"refused": "D31"}},
    ),
]

PLAYING = [
    (
        "Play a card from your hand. Then gain 1 resource.",
        {
            "supports=Throne hand=Throne:cost=1": {"times told: is not played": 1, GAINED: 0},
            "hand=Idle": {"told: what to play it on": False, "end.you.extra_actions": 0, GAINED: 1},
        },
    ),
    (
        ("Play a card from your hand.", "plot | Before you play a card, shuffle your deck."),
        {"plots=Rival hand=Crate": {HAND: 1}},
    ),
    (
        "support | Before you play a card, shuffle your deck.",
        {"supports=Trial hand=Crate / play Crate": {"stopped by": "its cost cannot be paid"}},
    ),
    (
        ("Play an event from your discard pile.", RENEWS),
        {"discard=Rival resources=3": {f"{LEFT}; end.you.discard[0].renewed": (2, False)}},
    ),
    (
        RENEWS,
        {
            "hand=Trial resources=3 / play Trial": {f"{PILES}; end.you.discard[0].renewed": (1, 0, False)},
            "discard=Trial resources=3 / play Trial": {
                f"{PILES}; {LEFT}; end.you.set_aside[0].renewed": (0, 1, 0, True)
            },
        },
    ),
    (
        (RENEWS, "event cost=2 | Renew 4.\nShuffle your deck."),
        {"discard=Trial,Rival resources=4 / play Trial": {LEFT: 1}},
    ),
    ("If this card was played for its renew cost, gain 1 resource.", {"this=_:renewed": 0}),
    (
        "support unique |",
        {"discard=Trial hand=Trial / play Trial": {f"{SUPPORTS}; end.you.discard[0].duplicated": (1, False)}},
    ),
    (
        "Shuffle your deck.",
        {"supports=_:title=A:unique,_:title=A": {"sum(c.duplicated for c in end.you.supports)": 0}},
    ),
    (
        "plot | Your supports are non-unique.",
        {"plots=Trial supports=Throne hand=Throne / play Throne": {SUPPORTS: 2}},
    ),
    (
        "Add a set-aside Gear to your play area. Then gain 1 resource.",
        {"set_aside=Gear": {"told: enters play": False, GAINED: 0}},
    ),
    (
        "Add a set-aside support to your play area. Add it to your play area.",
        {"set_aside=_:type=support": {"times told: enters play": 1, "told: is unique": False}},
    ),
    (
        "Play only if you have no cards in your hand.\nGain 1 resource.",
        {"hand=Trial / play Trial": 1, "hand=Trial,_ / play Trial": {"refused": "D31"}},
    ),
    (
        "support | Action - Play this card from your hand.",
        {"hand=Trial / use Trial": {SUPPORTS: 1}},
    ),
    ("support | Action - Play this card. Then gain 1 resource.", {"": 0}),
    (
        "support | After you claim the battlefield, play this card from your discard pile.",
        {"discard=Trial / claim": {SUPPORTS: 1}, "hand=Trial / claim": {"told: an ability of": False}},
    ),
    (
        "Play a downgrade from your hand on a character.",
        {"hand=Hex": {"len(end.you.downgrades)": {0, 1}}},
    ),
    (
        "Play an upgrade from your hand on a character.",
        {"hand=Gear characters=a their.characters=b": {UPGRADES: 1}},
    ),
    (
        "downgrade | After you claim the battlefield, play this downgrade from your discard pile on a character.",
        {"discard=Trial / claim": {"len(end.you.downgrades)": {0, 1}}},
    ),
    (
        "Reveal a downgrade from your hand. Play it on a character.",
        {"hand=Hex": {"len(end.you.downgrades)": {0, 1}}},
    ),
    (
        "support | Before you play a support, give it Ambush.",
        {"supports=Trial hand=Throne / play Throne": {"end.owed": 1}},
    ),
    (
        "Play a support from your hand, giving it Ambush. Gain 1 resource for each support that has Guardian.",
        {"hand=Throne": {f"{GAINED}; end.you.extra_actions": (0, 1)}},
    ),
]

ACTIVATING = [
    (f"upgrade {COINS} | Action - Activate this upgrade.", {"this.die=1R": {"end.this.exhausted": False}}),
    (
        "Defeat one of your characters. Activate it.",
        {"characters=2": {"told: is neither a ready character": True}},
    ),
    (
        "Activate a Red character.",
        {
            "characters=_:color=red:downgrades=Hex,_": {THEIR_POOL: 1},
            "characters=_:color=red,_:downgrades=Hex": {THEIR_POOL: 0},
        },
    ),
    (
        "plot | Your vehicles are elite.",
        {
            "plots=Trial supports=Ship,Cart set_aside=Ship,Ship,Cart / claim": {
                f"{DICE_OF(0)}; {DICE_OF(1)}": (2, 1)
            },
            "plots=Trial supports=Ship set_aside=Ship:printing=other / claim": {DICE_OF(0): 1},
            "plots=Trial supports=Ship set_aside=Ship / activate Ship": {POOL: 2},
            "plots=Trial hand=Ship:elite:dice=1 set_aside=Ship / claim": {"len(end.you.hand[0].dice)": 1},
            "plots=Trial characters=_:title=A:elite:dice=1 set_aside=_:type=character:title=A:dice=1 / claim": {
                f"len({MINE}.dice)": 1
            },
        },
    ),
    (
        "plot | While you have no resources, your vehicles are elite.",
        {"plots=Trial supports=Ship set_aside=Ship hand=Coin / play Coin": {DICE_OF(0): 1}},
    ),
    ("Discard a support. Make that support elite. Then gain 1 resource.", {"supports=1": 0}),
]

USING = [
    (
        ("Use a claim ability on the battlefield.", "battlefield | Claim - Gain 1 resource."),
        {
            "battlefield_card=Rival": {
                GAINED: 1,
                "told: the kind of ability": False,
                "told: whether to use": False,
                "told: the ability:": False,
            }
        },
    ),
    (
        (
            "Use a claim ability on the battlefield as if you had just claimed it.",
            "battlefield | Claim - Gain 1 resource.",
        ),
        {"battlefield_card=Rival": 1},
    ),
    (
        (
            "Take control of the battlefield and use its claim ability.",
            "battlefield | Claim - Gain 1 resource.",
        ),
        {"battlefield_card=Rival battlefield=opponent": 1},
    ),
    (
        "battlefield | Claim - Gain 1 resource.",
        {"battlefield_card=Trial / claim": {0, 1}, "set_aside=Trial / claim": 0},
    ),
    (
        ("Use a power action on a support.", "support | Power Action - Gain 1 resource.", "support |"),
        {
            "supports=Rival,Third,Well,_": {GAINED: 1},
            "supports=Rival:used": {GAINED: 0},
            "their.supports=Rival": {f"{GAINED}; {THEY_GAINED}": (1, 0)},
            "supports=_:title=Stranger": {"stopped by": "the ability that is used"},
        },
    ),
    (
        (
            "Use a power action on a support, even if it was used this round.",
            "support | Power Action - Gain 1 resource.",
        ),
        {"supports=Rival:used": 1},
    ),
    (
        ("Use a special ability on a support.", "support | Action - Gain 1 resource."),
        {"supports=Rival,_:title=Stranger": {"stopped by": "the special ability that is resolved"}},
    ),
    (
        "support | Action - Gain 1 resource.\nAction - Gain 2 resources.",
        {"supports=Trial / use Trial": {GAINED: {1, 2}, "told: the ability:": True}},
    ),
    (
        "support | Action - Exhaust this support to gain 1 resource.\nAny player may use this action.",
        {"supports=Trial their.supports=Trial / use Trial": {"end.you.supports[0].exhausted": True}},
    ),
    (
        "support | Action for any player - Gain 1 resource.",
        {"their.supports=Trial / use Trial": {f"{GAINED}; {THEY_GAINED}": (0, 1)}},
    ),
    (
        "Switch the battlefield with the battlefield that is not being used.",
        {
            "own_battlefield battlefield_card=_ set_aside=_:type=battlefield supports=1": {
                f"{SUPPORTS}; len(end.you.set_aside)": (1, 1)
            }
        },
    ),
    (
        "Shuffle your deck.",
        {"set_aside=_:type=battlefield:cost=1 battlefield_card=_:cost=2": {"end.battlefield_card.cost": 2}},
    ),
    (
        "support | Action - Gain 1 resource.\nPower Action - Gain 2 resources. "
        "An opponent may repeat this effect once.",
        {"supports=Trial / use Trial 2": {f"{GAINED}; {THEY_GAINED}": {(2, 0), (2, 2)}}},
    ),
    (
        (
            "Use a power action on a support.",
            "support | Action - Gain 1 resource.\nPower Action - Gain 2 resources.",
        ),
        {"supports=Rival": 2},
    ),
]

TO_UPGRADE = "Flip this plot and attach it to a Red character."
FLIPPING = [
    (
        (f"plot code=1A | Action - {TO_UPGRADE} Then gain 1 resource.", "upgrade code=1B |"),
        {
            "characters=_:color=red": {f"{GAINED}; {UPGRADES}": (1, 1)},
            "": {f"{GAINED}; end.this.type": (0, "plot")},
        },
    ),
    (
        (f"plot code=1A | Action - {TO_UPGRADE} {TO_UPGRADE} Then gain 1 resource.", "upgrade code=1B |"),
        {"characters=_:color=red": 0},
    ),
    (
        (f"plot code=1A | Action - Set this plot aside. {TO_UPGRADE}", "upgrade code=1B |"),
        {"characters=_:color=red": {"end.this.zone": "set_aside"}},
    ),
    (
        (
            "plot code=1A | Action - Flip this plot. Gain 1 resource.\n"
            "After you gain 1 or more resources, draw a card.",
            "plot code=1B |",
        ),
        {"deck=1": {HAND: 0}},
    ),
]


@each_card(FLIPPING)
def test_a_card_is_flipped_only_in_play_and_leaves_its_text_behind(texts, cases):
    check(texts, cases)


@each_card(ATTACHING)
def test_what_is_attached_and_to_what(texts, cases):
    check(texts, cases)


@each_card(PLAYING)
def test_how_a_card_is_played(texts, cases):
    check(texts, cases)


@each_card(ACTIVATING)
def test_which_dice_a_card_has_and_rolls(texts, cases):
    check(texts, cases)


@each_card(USING)
def test_whose_ability_is_used(texts, cases):
    check(texts, cases)
