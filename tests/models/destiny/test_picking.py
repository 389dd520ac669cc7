"""Which things a phrase offers, when enough were found, and when a price counts as paid."""

from tests.support.destiny_cases import (
    COINS,
    GAINED,
    HAND,
    LEFT,
    MINE,
    MY_SECOND,
    POOL,
    THEIR_POOL,
    THEIRS,
    check,
    each_card,
)

THEN, WHOLE = "Then gain 1 resource.", "partial-cost=unpaid"
SPENT = "sum(c.exhausted for c in end.you.characters)"
IN_TURN = "An opponent chooses and does 1. You choose and do 1 other:\n• Gain 1 resource.\n• Draw a card.\n• "
JEDI, SITH = "_:subtypes=jedi", "_:subtypes=sith"

PICKS = [
    (
        f"Discard an upgrade from each of your characters. {THEN}",
        {
            "characters=_:upgrades=1,_:upgrades=1": 1,
            "characters=_,_:upgrades=1": 0,
            "characters=_:upgrades=1,_": 0,
        },
    ),
    (
        "Exhaust 2 of your characters that share a color.",
        {"characters=_:color=red,_:color=blue": {SPENT: 1}},
    ),
    (f"Remove 2 of your dice showing different symbols. {THEN}", {"pool=1R,1MD": 1, "pool=1R,2R": 0}),
    (
        f"Exhaust 2 of your characters that share a subtype and no colors. {THEN}",
        {f"characters={SITH},{JEDI}:color=red,{JEDI}": {f"{GAINED}; {MINE}.exhausted": (1, False)}},
    ),
    (
        f"Exhaust 2 of your characters that share a subtype and a color. {THEN}",
        {f"characters={JEDI}": 0},
    ),
    (
        "If you have 2 or more characters that share a color, gain 1 resource.",
        {"characters=_:color=red,_:color=red": 1, "characters=_:color=red,_:color=blue": 0},
    ),
    (
        "If you have 2 or more dice showing the same symbol, gain 1 resource.",
        {"pool=1R,2R": 1, "pool=1R,1MD": 0},
    ),
    (
        "Gain 1 resource for each character piloting a vehicle.",
        {"supports=a:subtypes=vehicle characters=_,_:piloting=a:defeated": 0},
    ),
    (
        "Choose a vehicle. Return it to its owner's hand. Gain 1 resource for each character piloting that vehicle.",
        {"supports=a:subtypes=vehicle characters=_:piloting=a": 0},
    ),
    (
        "Resolve one of your dice without removing it. Resolve a Red die or a Blue die.",
        {"pool=1R:color=red,2R:color=blue": 3},
    ),
    (
        "Resolve one of your dice without removing it. Resolve one of your Red dice or one of your Blue dice.",
        {"pool=1R:color=red,2R:color=blue": 3},
    ),
    (
        "Resolve one of your Gray dice without removing it. Resolve one of your dice and one of your Red dice.",
        {"pool=1R,2R:color=blue,4R:color=red": {GAINED: {5, 7}, "told: has been resolved": False}},
    ),
    ("Gain resources equal to the highest value showing on your dice.", {"pool=1MD,3MD": 3}),
    ("Gain resources equal to the lowest value showing on your dice.", {"pool=1MD,3MD": 1}),
    ("Gain resources equal to the total value showing on your dice.", {"pool=1MD,3MD": 4}),
    (
        "Discard a random card from your hand or a random card from an opponent's hand.",
        {"hand=1 their.hand=1": {"chooser: which of them": "you"}},
    ),
    (
        "If you have 2 or more dice showing a blank, remove those dice.",
        {"pool=-,-,1R": {POOL: 1}},
    ),
    (
        "If 2 or more of your characters are Red, exhaust those characters.",
        {"characters=_:color=red,_:color=red,_": {SPENT: 2}},
    ),
    (
        f"Discard up to 1 card from your hand. Gain resources equal to its cost. {THEN}",
        {"hand=_:cost=2": {0, 3}},
    ),
    (
        "Lose 2 resources. If you do, draw a card.",
        {"resources=1 deck=1": {HAND: 0}},
    ),
    (
        "Discard the top card of your deck or discard a card from your hand. "
        "Gain 1 resource for each card discarded this way.",
        {"deck=1 hand=1": 1},
    ),
    (
        "Remove a die, or 2 dice instead if you have 1 or more resources.",
        {"pool=3": {POOL: 2}, "pool=3 resources=1": {POOL: 1}},
    ),
    (
        "Remove a Red die, or 2 Red dice instead if you have 1 or more resources.",
        {"pool=_:color=red,_:color=red,_ resources=1": {POOL: 1}},
    ),
    (
        "Gain 1 resource unless you have 2 or more cards in hand.",
        {"hand=2": {"told: this is so": True}},
    ),
    (
        "Gain 1 resource if you do not control the battlefield.",
        {"": {"told: this is not so": True}},
    ),
    (
        "Deal 1 damage to an opponent's character. Deal 2 damage to another character.",
        {"": {f"{MINE}.damage; {THEIRS}.damage": (2, 1)}},
    ),
    (
        "If you have a Red character, exhaust another Blue character you control.",
        {"characters=_:color=red,_:color=blue": {f"{MY_SECOND}.exhausted": True}},
    ),
    (
        "support | Action - If you have a character, discard another card from your hand.",
        {"hand=1": {HAND: 0}},
    ),
    (
        f"support {COINS} | Action - Turn an opponent's die to a side showing the same symbol as another die.",
        {
            "this.die=1R:in_pool their.pool=1MD:sides=1MD+1MD+1R+-+-+-": {
                "end.opponent.pool[0].symbol": "resource"
            }
        },
    ),
    (
        "Remove an opponent's die showing the same symbol as another die.",
        {"their.pool=1MD": {THEIR_POOL: 1}, "pool=1MD their.pool=1MD": {THEIR_POOL: 0}},
    ),
    (
        f"Deal 1 damage to a droid if it is Red. {THEN}",
        {"supports=_:subtypes=droid:color=red": 0, "characters=_:subtypes=droid:color=red": 1},
    ),
    (
        f"Discard a card from your hand. Reveal the discarded card. {THEN}",
        {"then-scope=previous": 0, "then-scope=previous hand=1": 1},
    ),
    (f"Exhaust each support. {THEN}", {"": 1}),
    (
        "If you have 2 or more resources, draw a card, then gain 1 resource, then gain 1 resource.",
        {"": 0, "resources=2 deck=1": 2},
    ),
    (
        "Gain 1 resource for each character on your team piloting a vehicle.",
        {"supports=a:subtypes=vehicle characters=_:piloting=a,_:piloting=a:defeated": 1},
    ),
    (
        f"{IN_TURN}Remove an opponent's die and they lose 1 resource.",
        {"resources=1 pool=1": {f"{POOL}; end.you.lost": {(0, 1), (1, 0)}}},
    ),
    (f"{IN_TURN}Choose a die and remove it.", {"pool=1": {"chooser: a die to choose": {"you", "opponent"}}}),
    (
        "Resolve one of your dice without removing it. Resolve one of your dice if it is Red.",
        {"pool=1R:color=red": {GAINED: 1, "told: has been resolved": False}},
    ),
    (f"Exhaust 2 supports if they are Red. {THEN}", {"supports=_:color=red": 0}),
    (
        "Deal 1 damage to a droid and a Jedi.",
        {f"characters={JEDI} supports=_:subtypes=droid": {"told: deal damage to: your support": False}},
    ),
    (
        "If you have 2 or more resources, draw a card, then gain 1 resource. Gain 1 resource, then gain 1 resource.",
        {"": 2},
    ),
    (
        "support | Action - Spot this support to gain 1 resource. Discard this support. "
        "Spot this support to gain 2 resources.",
        {"": 1},
    ),
    ("Choose a Jedi. Spot that character to gain 1 resource.", {"": 0, f"characters={JEDI}": 1}),
]

PRICES = [
    (
        "support | Action - Exhaust this support and lose 1 resource to draw a card.",
        {
            f"{WHOLE} resources=1 deck=1": {f"{LEFT}; {HAND}": (0, 1)},
            f"{WHOLE} resources=1 deck=1 this=_:exhausted": {f"{LEFT}; {HAND}": (1, 0)},
        },
    ),
    (
        "support | Action - Discard this support. Exhaust this support and lose 1 resource to draw a card.",
        {f"{WHOLE} resources=1": {LEFT: 1}},
    ),
    ("Draw 2 cards to gain 1 resource.", {f"{WHOLE} deck=2": 1, f"{WHOLE} deck=1": {HAND: 0}}),
    ("Heal 2 damage from one of your characters to gain 1 resource.", {f"{WHOLE} characters=_:damage=2": 1}),
    ("Play a card from your hand to gain 1 resource.", {f"{WHOLE} hand=Crate resources=2": 1}),
    (
        "Spend 1 resource or discard a card from your hand to draw a card.",
        {f"{WHOLE} resources=1 hand=1": {f"{LEFT}; {HAND}": {(0, 1), (1, 0)}}},
    ),
    (
        "Discard up to 1 card from your hand. Lose resources equal to its cost and draw a card to gain 5 resources.",
        {
            f"{WHOLE} deck=1": {f"{HAND}; {GAINED}": (0, 0)},
            f"{WHOLE} deck=1 hand=_:cost=2 resources=1": {f"{LEFT}; end.you.drawn": (1, 0)},
        },
    ),
    (
        "Discard up to 1 card from your hand. Lose resources equal to its cost to gain 5 resources.",
        {"hand=_:cost=2 resources=1": 0},
    ),
    (
        "Discard a card from your hand or spend 1 resource to gain 5 resources.",
        {"hand=1 resources=1": 5},
    ),
    (
        "support | Action - Exhaust this support or spend 1 resource to gain 5 resources.",
        {"resources=1": 5},
    ),
    (
        "Remove an opponent's die or spend 1 resource to gain 5 resources.",
        {"their.pool=1 resources=1": {0, 5}},
    ),
    (
        "Gain 1 resource, or 4 resources instead if you spend 2 resources or spot a Jedi.",
        {f"characters={JEDI}": 4},
    ),
    (
        "Lose 1 resource, then gain 1 resource.",
        {"": 0, "mid-then=orders": 1},
    ),
    ("Lose 1 resource. Shuffle your deck. Then gain 1 resource.", {"": 0, "then-scope=previous": 1}),
    ("If you have 2 resources, draw a card. Then gain 1 resource.", {"": 1, "false-if=fails": 0}),
]


@each_card(PICKS)
def test_what_is_picked_and_counted(texts, cases):
    check(texts, cases)


@each_card(PRICES)
def test_when_a_price_is_paid(texts, cases):
    check(texts, cases)
