"""Text that stands: it holds for the things that it names, while its condition holds and its card is in play."""

from tests.support.destiny_cases import (
    COINS,
    GAINED,
    LEFT,
    MINE,
    MIXED,
    MY_SECOND,
    POOL,
    SUPPORTS,
    THEIR_POOL,
    THEIRS,
    check,
    each_card,
)

RICH = "While you have 1 or more resources,"
GUARDS = f'"guardian" in {MINE}.keywords'
AIMS = "options: a character to deal damage to"
FOES = "characters=me their.characters=red:color=red,gray"
ANYONE, NOT_RED = {"your me", "opponent's red", "opponent's gray"}, {"your me", "opponent's gray"}
MODIFIER = "sides=+2R,+2MD,2MD,-,-,-"
WARDED = "their.characters=_:shields=3"
PIERCED = f"{THEIRS}.damage"
SWEEP = "Remove all of an opponent's dice."
PILOT = "characters=a:keywords=piloting"

GRANTS = [
    (
        "character | Your characters gain Guardian.",
        {
            "characters=_,Trial / claim": {GUARDS: True},
            "characters=_,Trial:defeated / claim": {GUARDS: False},
            "set_aside=Trial / claim": {GUARDS: False},
        },
    ),
    (
        f"plot | {RICH} your characters gain Guardian.",
        {"plots=Trial resources=1 / claim": {GUARDS: True}, "plots=Trial / claim": {GUARDS: False}},
    ),
    ("character | After setup, this character gains Guardian.", {"characters=Trial / claim": {GUARDS: True}}),
    ("plot | Your Rival gains Guardian.", {"plots=Trial characters=_:title=Rival / claim": {GUARDS: True}}),
    (
        "plot | A Rival you control gains Guardian.",
        {"plots=Trial characters=_:title=Rival / claim": {GUARDS: True}},
    ),
    (
        "character | Detect 2.",
        {"characters=Trial their.hand=3 / activate Trial": {"sum(c.detected for c in end.opponent.hand)": 2}},
    ),
    ("character | Guardian.", {"characters=Trial / claim": {f"{MINE}.keywords": frozenset(["guardian"])}}),
    (
        "character | While this character has 2 or more upgrades, those upgrades have Redeploy.",
        {
            "characters=Trial:upgrades=2,_:upgrades=1 / claim": {
                'sum("redeploy" in c.keywords for c in end.you.upgrades)': 2
            }
        },
    ),
    (
        f"support {MIXED} | The value of this die is increased by 1.",
        {
            "supports=Trial pool=1R:card=Trial / resolve resource": 2,
            "set_aside=Trial pool=1R:card=Trial / resolve resource": 1,
        },
    ),
    (
        f"support {MIXED} | You may resolve this die showing a shield as if it were showing a resource.",
        {"set_aside=Trial pool=1Sh:card=Trial / resolve resource": 1},
    ),
    (
        f"support {MIXED} | Melee damage dealt by this die is unblockable.",
        {
            f"supports=Trial pool=2MD:card=Trial {WARDED} / resolve melee": {PIERCED: {0, 2}},
            f"supports=Trial pool=2RD:card=Trial {WARDED} / resolve ranged": {PIERCED: 0},
            f"supports=Trial pool=2MD {WARDED} / resolve melee": {PIERCED: 0},
        },
    ),
    (
        "support sides=2Sh,-,-,-,-,- | The shields from this die can be given to any of "
        "your characters distributed as you wish.",
        {
            "supports=Trial characters=2 pool=2Sh:card=Trial / resolve shield": {
                f"{MINE}.shields; {MY_SECOND}.shields; {THEIRS}.shields": {
                    (2, 0, 0),
                    (1, 1, 0),
                    (0, 2, 0),
                    (0, 0, 2),
                }
            },
            "supports=Trial characters=2 pool=2Sh / resolve shield": {f"{MINE}.shields": {0, 2}},
        },
    ),
    (
        "support | Discard this support if you have no resources.",
        {"supports=Trial,_ / claim": {SUPPORTS: 1}, "supports=Trial,_ resources=1 / claim": {SUPPORTS: 2}},
    ),
    (
        "plot | If you have no resources, set this plot aside.",
        {"plots=Trial / claim": {"len(end.you.set_aside)": 1}},
    ),
    (
        "upgrade | If you have no resources, discard attached support.\nModify vehicle.",
        {"supports=Ship:upgrades=Trial / claim": {SUPPORTS: 0}},
    ),
]

DICE = [
    (
        f"plot | {RICH} Red dice cannot modify Blue dice.",
        {
            "plots=Trial resources=1 pool=1R:color=blue,+2R:color=red / resolve resource": 1,
            "plots=Trial resources=1 pool=1R,+2R:color=red / resolve resource": {1, 3},
            "plots=Trial resources=1 pool=1R:color=blue,+2R / resolve resource": {1, 3},
            "plots=Trial pool=1R:color=blue,+2R:color=red / resolve resource": {1, 3},
        },
    ),
    (
        f"support {MODIFIER} | This die cannot modify Blue dice.",
        {"set_aside=Trial pool=1R:color=blue,+2R:card=Trial / resolve resource": 1},
    ),
    (
        f"plot | {RICH} you cannot resolve Blue dice against Red characters.",
        {
            f"plots=Trial resources=1 {FOES} pool=1MD:color=blue / resolve melee": {AIMS: NOT_RED},
            f"plots=Trial resources=1 {FOES} pool=1MD,1R:color=blue / resolve melee": {AIMS: ANYONE},
            f"plots=Trial {FOES} pool=1MD:color=blue / resolve melee": {AIMS: ANYONE},
            f"their.plots=Trial their.resources=1 {FOES} pool=1MD:color=blue / resolve melee": {AIMS: ANYONE},
            f"plots=Trial resources=1 {FOES} pool=1MD,+2MD:color=blue / resolve melee": {
                f"{THEIRS}.damage": {0, 1}
            },
        },
    ),
    (
        "support sides=2F,-,-,-,-,- | The focus sides of this die can only be used to turn Red dice.",
        {
            "supports=Trial pool=2F:card=Trial,1R:color=red,1Sh their.pool=1MD:color=red "
            "characters=_:color=red:dice=1 / resolve focus": {
                "options: dice to turn": {"none", "your character die showing 1 resource"}
            }
        },
    ),
    (
        "support sides=1F,-,-,-,-,- | The focus sides of this die can only be used to turn an opponent's dice.",
        {
            "supports=Trial pool=1F:card=Trial,1R their.pool=1MD / resolve focus": {
                "options: dice to turn": {"none", "opponent's character die showing 1 melee"}
            }
        },
    ),
    (
        "plot | You may resolve your dice showing a shield as if they were showing a resource, "
        "increasing its value by 1.",
        {
            "plots=Trial pool=1Sh / resolve resource": {GAINED: 2, "told: whether to change": False},
            "plots=Trial pool=1Sh / resolve shield": {f"{MINE}.shields": {0, 1}},
            "plots=Trial pool=1R / resolve resource": 1,
        },
    ),
    (
        "plot | You may resolve your dice showing damage as if they were showing melee damage, "
        "increasing its value by 1.",
        {"plots=Trial pool=1MD / resolve melee": {f"{THEIRS}.damage": {0, 1, 2}}},
    ),
    (
        "plot | You may resolve your dice not showing a shield as if they were showing a resource, "
        "increasing its value by 1.",
        {"plots=Trial pool=- / resolve resource": {"refused": "D79"}},
    ),
    (
        (
            "Resolve one of your dice.",
            "plot | You may resolve your dice showing a blank as if they were showing a resource with a value of 2.",
        ),
        {"plots=Rival pool=-": 2},
    ),
    (
        (SWEEP, "plot | Opponents cannot remove more than 1 of your Red dice in the same action."),
        {
            "their.plots=Rival their.pool=1R:color=red,2R:color=red,1R": {THEIR_POOL: 1},
            "their.plots=Rival their.pool=1R:color=red": {THEIR_POOL: 0, "told: forbids it": False},
        },
    ),
    (
        (
            SWEEP,
            "plot | Opponents cannot remove more than 1 of your dice in the same action.",
            "plot | Your Red dice cannot be removed.",
        ),
        {"their.plots=Rival,Third their.pool=1R:color=red,2R": {THEIR_POOL: 1}},
    ),
    (
        "plot | Your dice cannot be removed while they are showing damage.",
        {
            "their.plots=Trial their.pool=1R,1MD hand=Swipe / play Swipe": {
                f"{THEIR_POOL}; end.opponent.pool[0].symbol": {(1, "melee"), (2, "resource")}
            }
        },
    ),
    (
        (
            "Remove one of your dice. Roll that die into your pool. Remove that die.",
            "plot | At most 1 of your dice can be removed in the same action.",
        ),
        {"plots=Rival pool=1R": {POOL: 0}},
    ),
    (
        (SWEEP, "plot | You cannot remove more than 1 of your dice in the same action."),
        {"their.plots=Rival their.pool=2": {THEIR_POOL: 0}},
    ),
    (
        "plot | Red dice cannot modify Blue dice.",
        {"set_aside=Trial pool=1R:color=blue,+2R:color=red / resolve resource": {1, 3}},
    ),
]

PRICES = [
    (
        f"plot | {RICH} supports you play cost 1 less.",
        {
            "plots=Trial resources=1 hand=Crate / play Crate": {"refused": ""},
            "plots=Trial hand=a:type=support:cost=1 / play a": {"refused": "D75"},
        },
    ),
    (
        "The next support you play this round costs 1 less.",
        {"hand=Trial,Crate,Crate resources=4 / play Trial; claim; play Crate; play Crate": {LEFT: 1}},
    ),
    (
        "plot | Supports you play cost 1 less.",
        {"plots=Trial hand=Crate,Crate resources=4 / play Crate; claim; play Crate": {LEFT: 2}},
    ),
    (
        "plot | The first support you play each round has Ambush.",
        {
            "plots=Trial hand=Throne discard=_:history=play / play Throne": {"end.owed": 1},
            "plots=Trial hand=Idle supports=_:history=play / play Idle": {"end.owed": 0},
            "plots=Trial supports=_:history=play turn=opponent their.hand=Throne / play Throne": {
                "end.owed": 0
            },
            "plots=Trial hand=Throne supports=_:history=play / play Throne": {"end.owed": 0},
        },
    ),
    (
        f"plot | {RICH} the first support you play each round has Ambush.",
        {"plots=Trial hand=Throne / play Throne": {"end.owed": 0}},
    ),
    (
        (
            "character | While you have 1 or more resources, you may play upgrades on this character, "
            "ignoring play restrictions.",
            "upgrade | Blue character only.",
        ),
        {"characters=Trial hand=Rival / play Rival": {"refused": "D31"}},
    ),
    (
        "Shuffle your deck. This card has Ambush if you have 1 or more resources.",
        {"hand=Trial resources=1 / play Trial": {"end.owed": 1}, "hand=Trial / play Trial": {"end.owed": 0}},
    ),
    (
        "Shuffle your deck. This event has Ambush if you have 1 or more resources.",
        {"hand=Trial resources=1 / play Trial": {"end.owed": 1}},
    ),
    (
        "character | The first upgrade you play on this character each round costs 1 less.",
        {
            "characters=Trial,b hand=Gear,a:type=upgrade:cost=1 / play Gear on b; claim; play a on Trial": {
                "refused": "",
            }
        },
    ),
    (
        "The next support you play this round has Ambush.",
        {"hand=Trial,Throne,Cart / play Trial; claim; play Throne; play Cart": {"end.you.extra_actions": 1}},
    ),
    ("upgrade |", {"hand=Trial / play Trial": {"end.owed": 0}}),
    (
        "plot | Before you play a support, decrease its cost by 2.",
        {"plots=Trial hand=Crate / play Crate": {SUPPORTS: 1}},
    ),
]

BANS = [
    (
        f"support subtypes=vehicle {COINS} | {RICH} this support can only be piloted by Red characters.",
        {
            f"supports=Trial resources=1 {PILOT} / activate a": {POOL: 0, "announced: after pilot": 0},
            f"supports=Trial resources=1 {PILOT}:color=red / activate a": {POOL: {0, 1}},
            f"supports=Trial {PILOT} / activate a": {POOL: {0, 1}},
            f"supports=Trial:exhausted,Ship resources=1 {PILOT} / activate a": {POOL: {0, 1}},
        },
    ),
    (
        "plot | You cannot play upgrades on Red characters.",
        {"plots=Trial hand=Gear characters=_:color=red / play Gear": {"refused": "D30"}},
    ),
    (
        "plot | Opponents cannot resolve dice through card effects.",
        {"their.plots=Trial pool=1R / resolve resource": 1},
    ),
    (
        ("Resolve one of your dice.", "plot | Opponents cannot resolve dice through card effects."),
        {"their.plots=Rival pool=1R": 0},
    ),
    (
        (
            f"support {MIXED} | Special - Remove an opponent's die.",
            "plot | Your dice cannot be removed by card effects.",
        ),
        {
            "their.plots=Rival their.pool=1R": {THEIR_POOL: 0},
            "their.plots=Rival their.pool=1R supports=Trial pool=Sp:card=Trial / resolve special": {
                THEIR_POOL: 0
            },
            "their.plots=Rival their.pool=1R hand=Swipe / play Swipe": {THEIR_POOL: 1},
        },
    ),
    (
        "plot | Your dice cannot be removed by an opponent's events.",
        {"their.plots=Trial their.pool=1R hand=Swipe / play Swipe": {THEIR_POOL: 1}},
    ),
]


@each_card(GRANTS)
def test_what_is_granted_or_changed(texts, cases):
    check(texts, cases)


@each_card(DICE)
def test_how_dice_may_be_used(texts, cases):
    check(texts, cases)


@each_card(PRICES)
def test_what_changes_a_play(texts, cases):
    check(texts, cases)


@each_card(BANS)
def test_what_is_forbidden(texts, cases):
    check(texts, cases)
