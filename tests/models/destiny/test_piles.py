"""Cards that are drawn, seen, discarded and moved between piles."""

from tests.support.destiny_cases import GAINED, HAND, SUPPORTS, THEIR_HAND, check, each_card

SEEN = "{0}.seen_by_you; {0}.seen_by_opponent".format
ONE_OF_TWO = "Discard a support you control or a card in your hand."
DISCARDS = "len(end.you.discard)"

MOVING = [
    ("plot | Action - Set this plot aside.", {"": {"end.this.zone": "set_aside"}}),
    (
        "Return a support you control or a card in your discard pile to your hand.",
        {
            "discard=1": {HAND: 1, "announced: after leave": 0},
            "supports=1": {HAND: 1, "announced: after leave": 1},
        },
    ),
    (
        ONE_OF_TWO,
        {
            "hand=1": {
                "announced: before discard from play": 0,
                "announced: after discard from play": 0,
                DISCARDS: 1,
            },
            "supports=1": {"announced: after discard from hand": 0, "announced: after discard from play": 1},
        },
    ),
    (
        (ONE_OF_TWO, "plot | Your supports cannot be discarded."),
        {"plots=Rival supports=1": {SUPPORTS: 1}, "plots=Rival hand=_:type=support": {HAND: 0}},
    ),
    (
        "Draw a card for each resource you have.",
        {
            "deck=1": {"announced: before draw": 0, "announced: after draw": 0, "told: too few cards": False},
            "resources=1": {
                "announced: before draw": 1,
                "announced: after draw": 0,
                "told: too few cards": True,
            },
        },
    ),
    (
        "Place a card from your hand on the bottom of your deck.",
        {"hand=_:cost=7 deck=3": {"end.you.deck[3].cost": 7}},
    ),
    ("Discard cards from your hand down to 1.", {"hand=3": {HAND: 1}}),
    (
        "Discard cards from your hand until you have 2 cards in your hand.",
        {"hand=3": {HAND: 2}, "hand=1": {HAND: 1}},
    ),
    ("Draw cards until you have 2 cards in your hand.", {"hand=1 deck=3": {HAND: 2}}),
    ("Choose a card in your hand. Return it to your hand.", {"hand=1": {"told: put in hand": False}}),
    (
        "Look at the top 2 cards of your deck and rearrange them.",
        {"deck=_:cost=1,_:cost=2,_:cost=3": {"end.you.deck[0].cost; end.you.deck[2].cost": {(1, 3), (2, 3)}}},
    ),
    (
        "Gain 1 resource. Place this card on the bottom of your deck instead of discarding it.",
        {"hand=Trial / play Trial": {f"len(end.you.deck); {DISCARDS}": (1, 0)}},
    ),
    (
        "Discard the top card of each deck. Then gain 1 resource.",
        {"deck=1 their.deck=1": 1, "deck=1": 0, "their.deck=1": 0},
    ),
    ("Discard the top 2 cards of your deck. Then gain 1 resource.", {"deck=2": 1, "deck=1": 0}),
    (
        "Switch a card in your hand with a card in your discard pile.",
        {
            "hand=1": {HAND: 1},
            "discard=1": {HAND: 0},
            "hand=_:cost=1 discard=_:cost=2": {"end.you.hand[0].cost": 2},
        },
    ),
    (
        "upgrade | Action - Switch this upgrade with an upgrade in your hand.",
        {
            "hand=_:type=upgrade": {"end.this.zone; len(end.you.upgrades)": ("hand", 1)},
            "hand=1": {"end.this.zone": "play"},
            "this=_:borrowed hand=_:type=upgrade": {"end.this.zone": "play"},
        },
    ),
    (
        "upgrade | Action - Discard this upgrade. Switch this upgrade with an upgrade in your hand.",
        {"hand=_:type=upgrade": {"end.this.zone": "discard"}},
    ),
    ("downgrade | Action - Return this downgrade to your hand.", {"": {HAND: 1}}),
    (
        "downgrade | Action - Discard this downgrade to draw a card.",
        {"deck=1": {f"{HAND}; {DISCARDS}": (1, 1)}},
    ),
    (
        "Return a support you own to your hand.",
        {"their.supports=_:borrowed": {HAND: 1}, "supports=_:borrowed": {f"{HAND}; {THEIR_HAND}": (0, 0)}},
    ),
    (
        "Remove one of your support dice. Return that die's matching card to your hand.",
        {"supports=Cart pool=1R:card=Cart": {f"{HAND}; {SUPPORTS}": (1, 0)}},
    ),
    ("Return a support to its owner's hand.", {"their.supports=1": {THEIR_HAND: 1}}),
    (
        "Gain 1 resource for each card in your hand or discard pile.",
        {"hand=1 discard=2 deck=4 their.hand=8": 3},
    ),
    ("Gain 1 resource for each support.", {"supports=1 their.supports=1 hand=_:type=support": 2}),
    ("Look at your hand. Discard a card.", {"hand=1 supports=1": {f"{HAND}; {SUPPORTS}": (0, 1)}}),
    (
        "Look at an opponent's hand and choose a card. Discard it.",
        {"their.hand=1 hand=1": {f"{HAND}; {THEIR_HAND}": (1, 0)}},
    ),
    ("Discard your hand.", {"hand=2": {HAND: 0}}),
]

SEEING = [
    ("Look at an opponent's hand.", {"their.hand=1": {SEEN("end.opponent.hand[0]"): (True, False)}}),
    ("Reveal a card from your hand.", {"hand=1": {SEEN("end.you.hand[0]"): (False, True)}}),
    ("Look at the top card of your deck.", {"deck=1": {SEEN("end.you.deck[0]"): (True, False)}}),
    (
        "Look at the bottom card of your deck.",
        {"deck=_:cost=1,_:cost=2,_:cost=3": {"end.you.deck[2].cost; end.you.deck[2].seen_by_you": (3, True)}},
    ),
    (
        "Shuffle your deck. Look at the top card of your deck. Draw a card.",
        {"deck=_:cost=1,_:cost=2": {"end.you.hand[0].seen_by_you": True}},
    ),
    (
        "Look at the top 2 cards of your deck for an event. Then gain 1 resource.",
        {"deck=_:type=support,_:type=support": 0, "deck=1": 0, "deck=2": {0, 1}},
    ),
    (
        "Search your deck or discard pile for an upgrade and add it to your hand. "
        "If you searched your deck, gain 1 resource.",
        {
            "deck=_:type=upgrade": {f"{HAND}; {GAINED}": {(0, 0), (0, 1), (1, 1)}},
            "discard=_:type=upgrade deck=1": {
                f"{HAND}; {GAINED}": {(0, 0), (0, 1), (1, 0), (1, 1)},
                f"end.you.deck[0].seen_by_you == ({GAINED} == 1)": True,
            },
        },
    ),
    (
        "Search your deck for an upgrade. If you searched your deck, gain 1 resource.",
        {"deck=1": {GAINED: 1, "told: whether to search": False}},
    ),
    (
        "Detect a card in an opponent's hand.",
        {"their.hand=1": {"end.opponent.hand[0].detected; end.opponent.hand[0].seen_by_you": (True, True)}},
    ),
    (
        "Undetect a card in an opponent's hand.",
        {
            "their.hand=_:detected": {
                "end.opponent.hand[0].detected; end.opponent.hand[0].seen_by_you": (False, False)
            }
        },
    ),
    ("Discard a card from your hand. Detect it. Then gain 1 resource.", {"hand=1": 0}),
    (ONE_OF_TWO, {"supports=1": {SEEN("end.you.discard[0]"): (False, False)}}),
]

SHORTAGES = [
    (
        "Discard a card from your hand.",
        {"": {"told: your hand is empty": True}, "hand=1": {"told: is empty": False}},
    ),
    ("Discard 2 cards from your hand.", {"hand=1": {"told: your hand has too few cards": True}}),
    ("Exhaust a damaged character.", {"": {"told: no character fits": True}}),
    ("Exhaust a support.", {"": {"told: no card fits": True}}),
    ("Remove a character die.", {"": {"told: no die fits": True}}),
]


@each_card(MOVING)
def test_where_cards_go(texts, cases):
    check(texts, cases)


@each_card(SEEING)
def test_who_sees_which_cards(texts, cases):
    check(texts, cases)


@each_card(SHORTAGES)
def test_a_trace_names_what_is_short(texts, cases):
    check(texts, cases)
