"""Dice that are rolled, turned, removed and resolved."""

from tests.support.destiny_cases import (
    COINS,
    GAINED,
    MINE,
    MIXED,
    POOL,
    THEIR_POOL,
    THEIRS,
    check,
    each_card,
)

SHOWS = "end.you.pool[0].symbol"
AS_COINS = "plot | You may resolve your dice showing melee damage as if they were showing a resource."
ALONE = "plot | You may resolve your dice as if they did not have a modifier."
OWN = "supports=Trial pool={}:card=Trial".format
THREE_KINDS = "1R:sides=1R+1Sh+1Dr+1R+1R+1R"
ALL_MELEE = "sides=2MD+2MD+2MD+2MD+2MD+2MD"

HANDLING = [
    ("Remove a die.", {"pool=1R": {"told: is in no pool": False}}),
    ("Remove a die. Reroll that die.", {"pool=1R": {"told: is in no pool": True}}),
    ("Reroll a die.", {"pool=2MD": {f"{SHOWS}; end.you.pool[0].value": {("melee", 2), ("blank", 0)}}}),
    (
        "Roll one of your dice into your pool. Then gain 1 resource.",
        {"their.characters=_:dice=1": 0, "pool=1R characters=_:dice=1": {f"{GAINED}; {POOL}": (1, 2)}},
    ),
    (
        "Choose one of your supports. Roll that support die into your pool.",
        {"supports=Cart characters=_:dice=1": {f"{POOL}; end.you.pool[0].kind": (1, "support")}},
    ),
    (
        "Roll a Cart die into your pool.",
        {"set_aside=Cart": {POOL: 1}, "supports=Cart": {POOL: 0}},
    ),
    ("Remove a Cart die.", {"supports=Cart pool=1R:card=Cart": {POOL: 0}}),
    (
        "support | After you play a support, roll its die into your pool.",
        {"supports=Trial hand=Cart / play Cart": {POOL: 1}},
    ),
    (
        "Choose one of an opponent's dice. Until the end of the round, that die cannot be rolled.",
        {
            "their.characters=_:dice=1MD their.pool=1R their.hand=_:type=support:dice=1 pool=1Sh": {
                "options: a die to choose": {
                    "opponent's character die",
                    "opponent's character die showing 1 resource",
                }
            }
        },
    ),
    (
        f"support {MIXED} | Action - Turn this die showing a shield to a side showing a resource, "
        "or vice versa. Then gain 1 resource.",
        {
            "this.die=1Sh:in_pool": {SHOWS: "resource"},
            "this.die=1R:in_pool": {SHOWS: "shield"},
            "this.die=2MD:in_pool": {f"{SHOWS}; {GAINED}": ("melee", 0), "told: no other such side": False},
        },
    ),
    (
        "support sides=1Sh,1Sh,1R,1R,-,- | Action - Turn this die showing a shield to a "
        "side showing a resource, or vice versa.",
        {"this.die=1Sh:in_pool": {SHOWS: "resource"}, "this.die=1R:in_pool": {SHOWS: "shield"}},
    ),
    (
        "Turn 2 of your dice to sides showing a different symbol than each other.",
        {
            "pool=-:sides=-+1R+1R+1R+1R+1R,-:sides=-+1R+1Sh+1R+1R+1R": {"end.you.pool[1].symbol": "shield"},
            "pool=1R:sides=1R+1MD+1MD+1MD+1MD+1MD,1MD:sides=1MD+1Sh+1Sh+1Sh+1Sh+1Sh": {SHOWS: "melee"},
        },
    ),
    (
        "Choose a symbol. Turn a die to a side showing that symbol.",
        {"pool=1R:sides=1R+1Sh+1Sh+1Sh+1Sh+1Sh": {"told: no other such side": True}},
    ),
    (
        "Choose a symbol showing on an opponent's die. Turn one of your dice to a side showing that symbol.",
        {f"pool={THREE_KINDS} their.pool=1Sh": {SHOWS: "shield"}},
    ),
    ("Choose a symbol showing on one of your dice. Then gain 1 resource.", {"": 0, "pool=1R": 1}),
    (
        "Gain 1 resource for each die showing an indirect damage cost.",
        {"pool=1MDi1,1MD,1MD1": 1},
    ),
    ("Remove a die. If it was showing a shield, gain 1 resource.", {"pool=1Sh": 1, "pool=1R": 0}),
    (
        f"support {COINS} | Action - Roll this die into your pool. If it was showing a resource, gain 1 resource.",
        {"this.die=1R": 0},
    ),
    (
        "Reroll an opponent's die. Remove all dice that just rolled melee damage.",
        {
            f"pool=2MD their.pool=2MD:{ALL_MELEE}": {f"{POOL}; {THEIR_POOL}": (1, 0)},
            "their.pool=1R": {THEIR_POOL: 1},
        },
    ),
    (
        "character | After you activate this character, gain 1 resource for each die that just rolled a resource.",
        {"characters=a:dice=1R,b pool=1R:card=a,1R:card=b": 1},
    ),
    (
        "Reroll an opponent's die. Give 1 shield to the character whose die just rolled the highest value.",
        {f"pool=3MD their.pool=2MD:{ALL_MELEE}": {f"{MINE}.shields; {THEIRS}.shields": (0, 1)}},
    ),
    (
        (
            "Remove a die. Gain resources equal to its value.",
            "plot | The value of your dice is increased by 1.",
        ),
        {"plots=Rival pool=1R": 2},
    ),
    (
        f"support {MIXED} | Special - Gain 1 resource. Keep this die in the pool.",
        {"": {f"{GAINED}; {POOL}": (1, 1)}},
    ),
    ("Gain 1 resource for each exhausted die.", {"characters=_:exhausted,b pool=1R,1R:card=b": 1}),
    ("Gain 1 resource for each ready die.", {"pool=1R,1R:kind=support": 1}),
    (
        "Gain 1 resource for each vehicle die piloted by a Red character.",
        {
            "supports=Ship,b:subtypes=vehicle characters=_:color=red:piloting=Ship "
            "pool=1R:card=Ship,1R:card=b:kind=support": 1
        },
    ),
    (
        f"support {COINS} | Action - Gain 1 resource for each copy of this die.",
        {"supports=Trial,Trial pool=1R:card=Trial,1R:card=Trial,1R / use Trial": 2},
    ),
    (
        f"character {COINS} | Action - Roll this die into your pool.",
        {"characters=Trial:elite pool=1R:card=Trial / use Trial": {POOL: 2}},
    ),
]

RESOLVING = [
    (
        "Resolve all of your dice.",
        {
            "pool=1ID,1R their.characters=_:health=1": {f"{GAINED}; {POOL}": {(0, 1), (1, 0)}},
            "pool=1R,+2R": {"told: cannot be resolved": False, "told: has been resolved": False},
            "pool=1F,1R": {"told: dice to turn: your character die showing 1 focus": False},
        },
    ),
    (
        "Resolve all of your dice showing a resource.",
        {"pool=1R,+2R": {"told: cannot be resolved": False, GAINED: {1, 3}}},
    ),
    (
        "Resolve all of your dice as if they did not have a modifier.",
        {"pool=+1ID,+1R their.characters=_:health=1": {f"{GAINED}; {POOL}": {(0, 1), (1, 0)}}},
    ),
    ("Resolve all of your dice without removing them.", {"pool=1R,1R,+2R": {2, 4}}),
    (
        "Resolve one of your dice without removing it. Choose one of your dice. Resolve that die.",
        {"pool=1R": {GAINED: 1, "told: has been resolved": True}},
    ),
    (
        "Resolve one of your dice. Choose a character. Resolve that die.",
        {
            "pool=1R": {
                GAINED: 1,
                "told: overrides": False,
                "told: has been resolved": False,
                "told: cannot be resolved": False,
            }
        },
    ),
    (
        f"support {COINS} | Action - Resolve this die without removing it. Resolve this die.",
        {"this.die=1R:in_pool": {GAINED: 2, "told: overrides": True}},
    ),
    (
        "support sides=1R1,-,-,-,-,- | Action - Resolve this die. Resolve this die.",
        {"this.die=1R1:in_pool": {GAINED: 0, "told: overrides": False}},
    ),
    (
        "Resolve one of your dice as if it were showing a different symbol.",
        {"pool=2R": {GAINED: 0}, "pool=2Dr": {0, 2}, "": {"told: the symbol to resolve it as: melee": False}},
    ),
    (
        "Resolve one of your dice showing a shield.",
        {
            "pool=1Sh characters=a,_:defeated supports=1": {
                "options: give shields to": {"your a", "opponent's character"}
            }
        },
    ),
    (
        "Resolve one of your dice showing discard. Gain resources equal to the cost of the discarded card.",
        {"pool=1Dc their.hand=_:cost=3": 3},
    ),
    (
        "Resolve one of your dice as if it were showing discard. "
        "Gain resources equal to the cost of the discarded card.",
        {"pool=1MD their.hand=_:cost=3": 3},
    ),
    (
        "Resolve one of the sides of one of your dice that is not in your pool.",
        {"characters=_:dice=1R": {0, 1}, "their.characters=_:dice=1R": 0},
    ),
    (
        "Resolve all of your dice, increasing the value of one of them by 4.",
        {"pool=1R,1R,1R": 7},
    ),
]

THE_ACTION = [
    (
        AS_COINS,
        {
            "plots=Trial pool=1R,+2MD / resolve resource": {1, 3},
            "plots=Trial pool=1Dr,+2MD / resolve disrupt": {POOL: 1},
            "plots=Trial pool=2MD / resolve resource": 2,
        },
    ),
    (
        ("Resolve one of your dice.", AS_COINS),
        {
            "plots=Rival pool=1R": {GAINED: 1, "told: the symbol to resolve it as": False},
            "plots=Rival pool=2MD": {0, 2},
        },
    ),
    (
        f"support {MIXED} | Special - Gain 1 resource.",
        {f"{OWN('Sp')},+1* / resolve special": {f"{GAINED}; {POOL}": (1, 1)}},
    ),
    (
        "support sides=Sp,Sp,Sp,Sp,Sp,Sp | Special - Gain 1 resource. Reroll this die instead of removing it.",
        {f"{OWN('Sp')} / resolve special": {f"{GAINED}; {POOL}": (1, 1)}},
    ),
    (
        "plot |",
        {
            "pool=1R,+2R / resolve resource": {1, 3},
            "characters=a pool=1R,+2R / resolve resource a": {
                GAINED: 3,
                "told: modifiers to add: none": False,
            },
            "pool=1R,2R3 / resolve resource": {"refused": "", "told: modifiers to add": False},
            "characters=a pool=+1R,1R / resolve resource a": {"refused": "", GAINED: 2},
            "characters=a pool=1R,1R,+2R / resolve resource a": {"told: modifiers to add: none": True},
        },
    ),
    (
        ("Resolve all of your dice without removing them.", ALONE),
        {"plots=Rival pool=+2R": 2, "plots=Rival pool=1R,+2R": 3},
    ),
    (
        ALONE,
        {
            "plots=Trial pool=+2R / resolve resource": 2,
            "plots=Trial characters=a pool=1R,+2R / resolve resource a": {
                "told: modifiers to add: none": True,
                GAINED: 3,
            },
        },
    ),
    (
        "plot | After you resolve a die, turn one of your dice to a side showing a resource.",
        {"plots=Trial characters=a pool=1R,-:sides=-+2R / resolve resource a": {f"{GAINED}; {POOL}": (1, 1)}},
    ),
]


@each_card(HANDLING)
def test_which_dice_are_handled(texts, cases):
    check(texts, cases)


@each_card(RESOLVING)
def test_dice_that_a_card_resolves(texts, cases):
    check(texts, cases)


@each_card(THE_ACTION)
def test_dice_that_the_action_resolves(texts, cases):
    check(texts, cases)
