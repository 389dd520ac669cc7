"""Both sides of each guard and boundary of the rules, on invented cards."""

import pytest
from verifier_models.destiny import GAME

from tests.support.destiny import MINE
from tests.support.destiny_lines import on
from tests.support.runs import Runs

YES, NO, EITHER = {True}, {False}, {True, False}
GAINED, POOL, THEIR_POOL = "end.you.gained", "len(end.you.pool)", "len(end.opponent.pool)"
SIDES = "sides=2MD+1R+Sp+-+-+-"
OTHERS = {
    "Nil": "Draw a card.",
    "Gear": "upgrade |",
    "Boots": "upgrade | Blue character only.",
    "Crate": "support cost=2 |",
    "Throne": "support unique |",
    "Blade": f"upgrade {SIDES} |",
    "Ship": f"support subtypes=vehicle {SIDES} |",
    "Jab": "Deal 1 damage to an opponent's character.",
    "Lend": "Move an upgrade to a support.",
    "Free": "support | Action - Draw a card.",
}


def runs(trial, line, moves=""):
    others = {name: words for name, words in OTHERS.items() if name in line}
    return Runs(GAME, on(line, moves, trial, **others))


def cases(table):
    """A row for each wording, with what it gives in each state."""
    return [(words, line, expected) for words, given in table.items() for line, expected in given.items()]


PILOTS = (
    "supports=a:subtypes=vehicle,b hand=c:type=support characters=_:piloting=a,_:piloting=b,_:piloting=c,_"
)
CONDITIONS = {
    "you played a card this turn": {"discard=_:history=play": True, "discard=1": False},
    "it is the first turn of the round": {
        "history=act": True,
        "passed": False,
        "history=act:turns_ago=1": False,
    },
    "it is your first action this turn": {
        "history=act:turns_ago=2,act:turns_ago=4": True,
        "history=act": False,
    },
    "you have claimed the battlefield this round": {
        "claimed": True,
        "": False,
        "claimed battlefield=opponent": False,
    },
    "you have a die showing a resource cost": {"pool=2MD1": True, "pool=2MD": False},
    "you have 2 or more different symbols showing on your dice": {"pool=1R,1MD": True, "pool=1R,2R": False},
    "you have a neutral die": {"pool=1R": True, "pool=1R:kind=support": False},
    "all of your dice show the same symbol": {"pool=1R,2R": True, "": False},
}


@pytest.mark.parametrize(("condition", "line", "met"), cases(CONDITIONS))
def test_a_condition(condition, line, met):
    assert runs(f"If {condition}, gain 1 resource.", line).values(GAINED) == {int(met)}


COUNTS = {
    "character piloting a vehicle": {PILOTS: 1},
    "piloted support": {PILOTS: 2},
    "die showing a different symbol than an opponent's die": {"pool=1R": 0, "pool=1R their.pool=1MD": 1},
    "character that is your only character in play": {"": 1, "characters=2": 0},
    "card in your hand that shares a color with one of your characters": {
        "hand=_,_:color=red,_:color=blue": 1
    },
    "character that no character beats in having the most health": {
        "characters=_:health=12,_,_ set_aside=_:type=character:health=20": 1
    },
}


@pytest.mark.parametrize(("things", "line", "count"), cases(COUNTS))
def test_a_count(things, line, count):
    assert runs(f"Gain 1 resource for each {things}.", line).values(GAINED) == {count}


FULLY_RESOLVED = {
    "Exhaust a character and a support.": {"supports=1": YES, "": NO},
    "Remove a die showing a shield and a die showing a resource.": {
        "pool=1Sh,1R": YES,
        "pool=1Sh": NO,
        "pool=1R": NO,
    },
    "Remove 2 of your dice showing the same symbol.": {"pool=1R,2R,1MD": YES, "pool=1R,1MD": NO},
    "Discard 2 cards that share no colors from your hand.": {"hand=_,_:color=red": YES, "hand=2": NO},
    "Switch a card in your hand with a card in your discard pile.": {
        "hand=1 discard=1": YES,
        "hand=1": NO,
        "discard=1": NO,
    },
    "Play a card from your hand.": {"hand=_:cost=1 resources=1": YES, "hand=_:cost=1": NO},
    "Move an upgrade to one of your characters.": {"characters=_:upgrades=1": NO},
    "Make a support elite.": {"supports=1": YES, "supports=_:elite": NO},
    "Detect a card in an opponent's hand.": {"their.hand=1": YES},
    "Use a claim ability on the battlefield.": {"battlefield_card=_": NO},
    "Take 2 resources from a support.": {"supports=_:resources=1": {1}, "supports=_:resources=2": {3}},
    "Give 1 shield to your characters, distributed as you wish.": {"": YES},
    "Resolve one of the sides of one of your dice that is not in your pool.": {"characters=_:dice=1": NO},
    "Switch the battlefield with the battlefield that is not being used.": {
        "set_aside=_:type=battlefield": YES,
        "": NO,
    },
    "Return a set-aside card to your hand.": {"set_aside=1": YES, "set_aside=_:type=plot": NO},
}


@pytest.mark.parametrize(("text", "line", "full"), cases(FULLY_RESOLVED))
def test_then_needs_the_whole_effect(text, line, full):
    assert runs(f"{text} Then gain 1 resource.", line).values(GAINED) == full


TWO, TROOPER = "characters=a,b", "_:type=character:subtypes=trooper"
TWINS = f"set_aside={TROOPER}:title=A:unique,{TROOPER}:title={{}}:unique"
TEAM = "len(end.you.characters)"
EFFECTS = [
    ("Remove a die.", "pool=1R characters=_:dice=1MD", POOL, {0}),
    (
        "Roll one of your dice into your pool.",
        "characters=_:dice=1 hand=_:type=support:dice=1",
        "end.you.pool[0].kind",
        {"character"},
    ),
    ("Resolve one of your dice.", "pool=+1R", GAINED, {0}),
    ("Resolve all of your dice.", "pool=1R,+2R", GAINED, {1, 3}),
    ("Resolve all of your dice.", "pool=1R,1R,+2R", GAINED, {2, 4}),
    ("Resolve all of your dice showing a resource.", "pool=1R,1R,+2R", GAINED, {2, 4}),
    ("Resolve all of your dice.", "pool=1ID,1R their.characters=_:health=1", GAINED, {0, 1}),
    ("Resolve one of your dice without removing it. Resolve one of your dice.", "pool=1R", GAINED, {1}),
    ("Resolve one of your dice without removing it. Resolve all of your dice.", "pool=1R", GAINED, {1}),
    (
        "Choose a symbol showing on one of your dice. Remove all dice showing that symbol.",
        "pool=1R their.pool=1R,1MD",
        THEIR_POOL,
        {1},
    ),
    (
        "Heal up to 3 damage from among your characters.",
        "characters=_:damage=1,_:damage=2",
        f"{MINE}.damage == 1 and end.you.characters[1].damage == 0",
        EITHER,
    ),
    (
        "Deal 1 damage to a character. Gain 1 resource for each character that was dealt damage by this ability.",
        TWO,
        GAINED,
        {1},
    ),
    (
        "Deal 1 damage to an opponent's character. If a character is defeated this way, gain 1 resource.",
        "characters=_,_:defeated their.characters=_:health=1,_",
        GAINED,
        {0, 1},
    ),
    (
        "Reroll one of your dice. Give 1 shield to the character whose die just rolled the highest value.",
        f"{TWO} pool=1R:card=a:sides=1R+1R+1R+1R+1R+1R their.pool=3R",
        f"{MINE}.shields",
        {1},
    ),
    (
        "Reroll all of your dice. Give 1 shield to the character whose die just rolled the highest value.",
        f"{TWO} pool=2R:card=a:sides=2R+2R+2R+2R+2R+2R,-:card=b",
        f"{MINE}.shields",
        {1},
    ),
    ("Add all set-aside troopers to your team.", TWINS.format("B"), TEAM, {3}),
    ("Add all set-aside troopers to your team.", TWINS.format("A").replace(":unique", ""), TEAM, {3}),
    (
        "Add a set-aside trooper to your team.",
        f"characters=_:title=A:unique set_aside={TROOPER}:title=A:unique",
        TEAM,
        {1},
    ),
    (
        "Add a set-aside support to your play area.",
        "supports=_:title=A:unique set_aside=_:type=support:title=A:unique",
        "len(end.you.supports)",
        {1},
    ),
    ("Add a set-aside support to your play area.", "set_aside=_:type=support", "told: enters play", True),
    (
        "Switch the battlefield with the battlefield that is not being used.",
        "set_aside=_:type=battlefield",
        "end.own_battlefield",
        YES,
    ),
    (
        "Move an upgrade to one of your characters.",
        "characters=_:upgrades=3,_:upgrades=1",
        "len(end.you.upgrades)",
        {3, 4},
    ),
    (
        "Move a downgrade to one of your characters.",
        "characters=_:upgrades=3 their.characters=_:downgrades=1",
        "len(end.you.upgrades)",
        {3},
    ),
    ("Shuffle all cards in your hand into your deck.", "deck=2", "told: deck is shuffled", True),
    (
        "Shuffle all cards in your hand into your deck.",
        "their.deck=2",
        "told: opponent's deck is shuffled",
        False,
    ),
    (
        "Place 2 cards from your hand on the top and/or bottom of your deck.",
        "hand=_:cost=1,_:cost=1 deck=1",
        "end.you.deck[0].cost",
        {0, 1},
    ),
    ("Discard a card from your hand.", "hand=1", "told: discarded", True),
    ("Defeat one of your characters.", TWO, "sum(c.fell for c in end.you.characters)", {1}),
    (
        "Defeat one of your characters.",
        "characters=_,_:defeated,_",
        "sum(c.fell for c in end.you.characters)",
        {1},
    ),
    ("Defeat one of your characters.", "characters=3", "sum(c.fell for c in end.you.characters)", {1}),
    ("upgrade | Action - Switch this upgrade with an upgrade in your hand.", "", "end.this.zone", {"play"}),
    ("support | Power Action - Gain 1 resource.", "this=_:used", "refused", {"D82"}),
    (
        "support | Action - Gain 1 resource.\nUse this action only if you have 2 or more resources.",
        "",
        "refused",
        {"D82"},
    ),
    (
        "character | After you activate this character, "
        "gain 1 resource for each of its dice that just rolled a resource.",
        "characters=a,b pool=1R:card=a,1MD:card=a,1R:card=b,1R:card=a:rolled_earlier",
        GAINED,
        {1},
    ),
    (
        "support | After you play a card, gain resources equal to its cost.",
        "discard=_:cost=1,_:cost=2:type=support hand=_:cost=3 "
        "characters=_:cost=1 this=_:cost=1 their.supports=_:cost=4",
        GAINED,
        {1},
    ),
    (
        "support | Before you play a card, gain resources equal to its cost.",
        "hand=_:cost=3 their.hand=_:cost=4 supports=_:cost=5",
        GAINED,
        {3},
    ),
    (
        "support | After you roll a die into your pool, gain resources equal to its value.",
        "pool=1R their.pool=2R",
        GAINED,
        {1},
    ),
    (
        "support | After a character is defeated, gain resources equal to its health.",
        "characters=_,_:health=3:defeated set_aside=_:type=character:health=4:defeated",
        GAINED,
        {3},
    ),
    (
        "support | After a card is discarded from your hand, gain resources equal to its cost.",
        "discard=_:cost=1 hand=_:cost=2",
        GAINED,
        {1},
    ),
]


@pytest.mark.parametrize(("trial", "line", "query", "expected"), EFFECTS)
def test_what_one_ability_can_do(trial, line, query, expected):
    assert runs(trial, line).answer(query) == expected


DECKS = "deck=9 their.deck=9"
REFUSALS = [
    ("hand=a", "play a on a", "D75"),
    ("hand=a:type=upgrade characters=b:upgrades=c,d:upgrades=e", "play a on b replacing e", "D87"),
    ("hand=a:type=downgrade their.characters=b:upgrades=c", "play a on b replacing c", "D87"),
    ("hand=Gear supports=a", "play Gear on a", "D75"),
    ("hand=a:type=upgrade supports=b", "play a on b", ""),
    ("hand=a:type=upgrade plots=b", "play a on b", "D75"),
    ("discard=a", "play a", "D75"),
    ("discard=a their.hand=b", "play a", "D75"),
    ("their.hand=a", "play a", "D68"),
    ("their.characters=a", "activate a", "D68"),
    ("characters=_,a:defeated", "activate a", "D78"),
    ("owed=you", "pass", "D85"),
    ("owed=opponent", "you: claim", "D85"),
    ("", "decline", "D85"),
    ("claimed battlefield=opponent", "claim", "D83"),
    ("claimed", "claim", "D84"),
    ("pool=1", "reroll", "D81"),
    ("hand=Free", "use Free", "D82"),
    ("supports=a", "use a", "D82"),
    ("supports=Free", "use Free 2", "D82"),
    ("supports=Free", "use Free 1", ""),
    ("their.supports=Free", "use Free", "D82"),
    ("pool=1R1", "resolve resource", "D55"),
]


@pytest.mark.parametrize(("line", "moves", "rule"), REFUSALS)
def test_a_move_is_refused_by_its_rule(line, moves, rule):
    assert runs(None, line, moves).refusals() == {rule}


@pytest.mark.parametrize(
    ("line", "moves", "reason"),
    [
        ("discard=a", "play a", "no such card is in the hand"),
        ("hand=a", "play a on a", "it is not played on another card"),
        ("hand=a", "activate a", "they have no such card in play"),
        ("characters=_,a:defeated", "activate a", "they have no such card in play"),
        ("hand=Free", "use Free", "no such card is in play"),
    ],
)
def test_a_refusal_says_what_is_lacking(line, moves, reason):
    assert {end.statement.reason for end in runs(None, line, moves).ends()} == {reason}


BANS = {
    "Opponents cannot activate characters.": ("characters=a", "activate a"),
    "Opponents cannot resolve dice.": ("pool=1R", "resolve resource"),
    "Opponents cannot reroll dice.": ("pool=1R hand=1", "reroll"),
    "Opponents cannot take the reroll dice action.": ("pool=1R hand=1", "reroll"),
    "Opponents cannot claim the battlefield.": ("", "claim"),
    "Opponents cannot play upgrades on characters.": ("hand=Gear", "play Gear"),
}


@pytest.mark.parametrize("text", BANS)
@pytest.mark.parametrize(("whose", "rule"), [("their.", "D30"), ("", "")])
def test_a_ban_stops_only_the_player_whom_it_names(text, whose, rule):
    line, moves = BANS[text]
    assert runs(f"support | {text}", f"{line} {whose}supports=Trial", moves).refusals() == {rule}


MOVES = [
    ("pool=1R,1R1", "resolve resource", GAINED, {1, 2}),
    ("pool=1R,2R3", "resolve resource", GAINED, {1}),
    ("characters=a,b pool=1R:card=a,2R:card=b", "resolve resource a", GAINED, {1}),
    ("characters=a pool=1R,1R,+2R", "resolve resource a", GAINED, {4}),
    ("pool=1R,+1R1", "resolve resource", "refused", {"", "D55"}),
    ("pool=1ID,1ID their.characters=_:health=1", "resolve indirect", POOL, {1}),
    ("pool=1Re characters=_:dice=1", "resolve reroll", "told: is in no pool", False),
    ("pool=1Re", "resolve reroll", "told: rolled:", False),
    ("pool=1MDi1 characters=a their.characters=b", "resolve melee", "told: 1 indirect damage is dealt", True),
    ("pool=1MD,1MDi1:card=a characters=b,a", "resolve melee b", "told: indirect damage", False),
    ("supports=Free owed=you turn_of=opponent passed", "use Free", "end.round", {1}),
    ("supports=Free passed deck=1", "use Free", "end.round", {1}),
    ("supports=Free passed hand=1 their.deck=9", "use Free", "told: counts as a pass", True),
    ("passed hand=1", "pass", "end.you.won", YES),
    ("passed deck=9 their.hand=1", "pass", "end.game_over == (end.opponent.hand == 0)", YES),
    ("characters=a:keywords=guardian their.pool=1R", "activate a", "options: Guardian", set()),
    (
        "characters=a:keywords=guardian their.pool=1R,2MD",
        "activate a",
        f"{MINE}.damage * 10 + {THEIR_POOL}",
        {2, 21},
    ),
    (
        "characters=a:keywords=detect their.hand=_:detected,_",
        "activate a",
        "sum(c.detected for c in end.opponent.hand)",
        {2},
    ),
    ("characters=a:keywords=piloting supports=_:dice=1", "activate a", POOL, {0}),
    (
        "characters=a:keywords=piloting supports=_:subtypes=vehicle:exhausted:dice=1",
        "activate a",
        "told: is neither",
        False,
    ),
    ("characters=a:keywords=piloting supports=Ship", "activate a", POOL, {0, 1}),
    ("hand=Jab their.characters=_:health=1:upgrades=a", "play Jab", "end.you.won", YES),
]


@pytest.mark.parametrize(("line", "moves", "query", "expected"), MOVES)
def test_what_a_move_can_do(line, moves, query, expected):
    assert runs(None, line, moves).answer(query) == expected


PASSED = f"passed {DECKS}"
TRIGGERS = {
    "a shield is removed from a character": {
        "hand=Jab their.characters=_:shields=1 / play Jab": 1,
        "hand=Jab / play Jab": 0,
    },
    "you ready a card during the action phase": {f"{PASSED} characters=_:exhausted / pass": 2},
    "you resolve a die against one of your characters": {"pool=1MD / resolve melee": {0, 1}},
    "a die is rolled into an opponent's pool": {
        "characters=a:dice=1 / activate a": 0,
        "turn=opponent their.characters=a:dice=1 / activate a": 1,
    },
    "a character takes ranged damage": {"pool=1RD / resolve ranged": 1, "pool=1MD / resolve melee": 0},
    "you play a card from your hand": {"hand=a / play a": 1},
    "you play a card from your discard pile": {"hand=a / play a": 0},
    "you play an upgrade on a Blue character": {
        "hand=Gear characters=_:color=blue / play Gear": 1,
        "hand=Gear / play Gear": 0,
        "hand=a:type=upgrade / play a": 0,
    },
    "you play a Red upgrade on a character": {"hand=Gear / play Gear": 0},
    "you use an action": {"supports=Trial,Free / use Free": 1},
    "you take the reroll dice action": {"hand=1 pool=1 / reroll": 1},
    "a card is discarded from an opponent's deck": {"hand=1 pool=1 / reroll": 0},
    "a card is discarded from your hand": {
        "hand=1 pool=1 / reroll": 1,
        "pool=1Dc their.hand=1 / resolve discard": 0,
    },
    "you discard the last card from your hand": {"hand=1 pool=1 / reroll": 1, "hand=2 pool=1 / reroll": 0},
    "an upgrade is moved to a character": {
        "hand=Lend characters=_:upgrades=1 / play Lend": 0,
        "hand=Gear / play Gear": 0,
    },
    "a card leaves play": {"hand=Nil / play Nil": 0},
    "a character begins piloting a vehicle": {"characters=a:keywords=piloting / activate a": 0},
}


@pytest.mark.parametrize(("event", "script", "gained"), cases(TRIGGERS))
def test_a_trigger(event, script, gained):
    line, moves = script.split(" / ")
    found = runs(f"support | After {event}, gain 1 resource.", f"supports=Trial {line}", moves).values(GAINED)
    assert found == (gained if isinstance(gained, set) else {gained})


LEFT = "end.you.resources"
CRATES = "supports=Trial hand=Crate resources=2"
HOSTS = "characters=Trial,b:color=red"
STANDING = [
    ("support | Decrease the cost of each upgrade you play by 1.", CRATES, "play Crate", LEFT, {0}),
    (
        "support | The first support you play each round costs 1 less.",
        f"{CRATES} discard=_:history=play",
        "play Crate",
        LEFT,
        {1},
    ),
    (
        "character | Upgrades you play on this character cost 1 less.",
        f"{HOSTS} hand=a:type=upgrade:cost=1 resources=1",
        "play a on b",
        LEFT,
        {0},
    ),
    (
        "upgrade cost=1 | Decrease the cost of this upgrade by 1 if you play it on a Red character.",
        "characters=a,b:color=red hand=Trial resources=1",
        "play Trial",
        LEFT,
        {0, 1},
    ),
    ("event cost=1 | Renew 3.\nDraw a card.", "hand=Trial resources=3", "play Trial", LEFT, {2}),
    ("event cost=1 | Renew 3.\nDraw a card.", "discard=Trial hand=a resources=3", "play a", LEFT, {3}),
    (
        "support | This support enters play exhausted.",
        CRATES,
        "play Crate",
        "sum(c.exhausted for c in end.you.supports)",
        {0},
    ),
    (
        "support | While you have 1 or more resources, this support enters play exhausted.",
        "hand=Trial",
        "play Trial",
        "sum(c.exhausted for c in end.you.supports)",
        {0},
    ),
    (
        "support | You cannot play upgrades on Red characters.",
        "supports=Trial hand=Gear",
        "play Gear",
        "refused",
        {""},
    ),
    (
        "support | While you have 1 or more resources, you cannot play upgrades on characters.",
        "supports=Trial hand=Gear",
        "play Gear",
        "refused",
        {""},
    ),
    (
        "upgrade subtypes=weapon | Limit 1 weapon per character.",
        "hand=Trial characters=_:upgrades=1",
        "play Trial",
        "refused",
        {""},
    ),
    (
        "upgrade subtypes=weapon | Limit 1 weapon per character.",
        "hand=Trial,Trial",
        "play Trial; pass; play Trial",
        "refused",
        {"D31"},
    ),
    (
        "character | You may play upgrades on this character, ignoring play restrictions.",
        f"{HOSTS} hand=Boots",
        "play Boots on Trial",
        "refused",
        {""},
    ),
    (
        "character | You may play upgrades on this character, ignoring play restrictions.",
        f"{HOSTS} hand=Boots",
        "play Boots on b",
        "refused",
        {"D31"},
    ),
    (
        "character | You may play weapons on this character, ignoring play restrictions.",
        f"{HOSTS} hand=Boots",
        "play Boots on Trial",
        "refused",
        {"D31"},
    ),
    (
        "upgrade | Modify vehicle.",
        "hand=Trial supports=Ship",
        "play Trial",
        "end.you.upgrades[0].host.type",
        {"support"},
    ),
    ("upgrade | Modify vehicle.", "hand=Trial,Gear", "play Gear", "refused", {""}),
    (
        "support | Action - Gain 1 resource.\nOnly an opponent can use this action.",
        "supports=Trial",
        "use Trial",
        "refused",
        {"D82"},
    ),
    (
        "support | Action - Gain 1 resource.\nUse this action only if you have 2 or more resources.",
        "supports=Trial",
        "use Trial",
        "refused",
        {"D82"},
    ),
    (
        "support | Action - Gain 1 resource.\nAction - Gain 2 resources.",
        "supports=Trial",
        "use Trial 2",
        GAINED,
        {2},
    ),
    (
        "support | Action - Gain 1 resource.\nAny player may use this action.",
        "supports=Trial their.supports=Trial",
        "use Trial",
        "options: the card",
        set(),
    ),
    ("support | Action - Take an additional action.", "supports=Trial passed", "use Trial", "end.owed", {1}),
    (
        "support | Action - Until the end of the round, your characters gain Guardian.",
        "supports=Trial passed",
        "use Trial",
        "end.round",
        {1},
    ),
    (
        "upgrade | This upgrade does not count toward its upgrade limit.",
        "characters=_:upgrades=Trial+_+_ hand=Gear",
        "play Gear",
        "len(end.you.upgrades)",
        {4},
    ),
    (
        "support | This support does not ready during the upkeep phase.",
        f"{PASSED} supports=Trial:exhausted",
        "pass",
        "end.you.supports[0].exhausted",
        YES,
    ),
    (
        "support | The value of your dice is increased by 1.",
        "supports=Trial pool=-,1R",
        "pass",
        "sum(d.value for d in end.you.pool)",
        {2},
    ),
    (
        "support sides=XMD+1R+-+-+-+- | X is equal to the number of cards in your hand.",
        "supports=Trial hand=2 pool=1R:card=Trial",
        "resolve resource",
        GAINED,
        {1},
    ),
    (
        "support | You may resolve your dice as if they were showing a resource.",
        "supports=Trial pool=Sp",
        "resolve resource",
        "refused",
        {"D79"},
    ),
    (
        "support | Your supports gain Guardian.",
        "supports=Trial hand=_:type=support",
        "pass",
        '"guardian" in end.you.hand[0].keywords',
        NO,
    ),
    (
        "upgrade | Attached character has +2 health.",
        "characters=_:damage=12:upgrades=Trial",
        "pass",
        "refused",
        {"D38"},
    ),
    (
        "upgrade | Attached character has +1 shield limit.",
        "characters=_:upgrades=Trial,_:shields=4",
        "pass",
        "refused",
        {"D33"},
    ),
    (
        "The next support you play this round has Ambush.",
        "hand=Trial,Nil",
        "play Trial; pass; play Nil",
        "end.owed",
        {0},
    ),
    (
        "The next support you play this round has Ambush.",
        "hand=Trial their.hand=Throne",
        "play Trial; play Throne",
        "end.owed",
        {0},
    ),
    ("Ambush.\nDefeat an opponent's character.", "hand=Trial", "play Trial", "end.you.extra_actions", {0}),
    (
        "End the action phase. Take an additional action.",
        f"hand=Trial {DECKS}",
        "play Trial",
        "end.round",
        {2},
    ),
    (
        "support | Before the upkeep phase begins, defeat an opponent's character.",
        f"supports=Trial {PASSED}",
        "pass",
        GAINED,
        {0},
    ),
    (
        "support | Before you play a card, discard all cards from your hand.",
        "supports=Trial hand=Throne",
        "play Throne",
        "refused",
        {"D75"},
    ),
    (
        "support | Before you resolve a die, remove that die.",
        "supports=Trial pool=1R",
        "resolve resource",
        GAINED,
        {0},
    ),
    (
        "support | Before you resolve a die, defeat an opponent's character.",
        "supports=Trial pool=1R",
        "resolve resource",
        GAINED,
        {0},
    ),
    (
        f"support {SIDES} | After you play this support, make it elite.",
        "hand=Trial set_aside=Trial",
        "play Trial",
        "len(end.you.supports[0].dice)",
        {2},
    ),
    (
        f"support {SIDES} | After you play this support, make it elite.",
        "hand=Trial set_aside=Ship their.set_aside=Trial",
        "play Trial",
        "len(end.you.supports[0].dice)",
        {1},
    ),
    (
        f"support {SIDES} | Action - Remove this die to gain 1 resource.",
        "supports=Trial:elite pool=1R:card=Trial",
        "use Trial",
        GAINED,
        {1},
    ),
]


@pytest.mark.parametrize(("trial", "line", "moves", "query", "expected"), STANDING)
def test_what_a_move_can_do_with_a_text_in_force(trial, line, moves, query, expected):
    assert runs(trial, line, moves).answer(query) == expected


@pytest.mark.parametrize(
    ("line", "other", "query", "expected"),
    [
        ("supports=_:title=Other", "support |", "len(end.you.supports)", {1}),
        ("characters=_,_:title=Other:defeated", "character |", "len(end.you.characters)", {3}),
        ("characters=_,_:defeated supports=1", "upgrade |", f"len({MINE}.upgrades)", {1}),
        ("", "upgrade | Modify vehicle.", "refused", {"D31"}),
    ],
)
def test_a_card_in_force_is_the_states_own_or_else_is_put_in_play(line, other, query, expected):
    assert Runs(GAME, on(line, trial="Draw a card.", in_force=[("you", other)])).answer(query) == expected
