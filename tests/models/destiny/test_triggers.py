"""What sets a triggered ability off and what does not, and what it knows of its event."""

from tests.support.destiny_cases import (
    COINS,
    DECKS,
    GAINED,
    MINE,
    MIXED,
    POOL,
    THEIRS,
    THEY_GAINED,
    check,
    each_card,
)

THEN = "gain 1 resource."
MODIFIER = "sides=+2MD,2MD,-,-,-,-"
HERE, WHY = "plots=Trial", "stopped by"

IN_MOVES = [
    (
        f"plot | After you draw 2 or more cards, {THEN}",
        {f"{HERE} passed hand=4 {DECKS} / pass": {f"{GAINED} == (3 if end.you.drawn > 1 else 2)": True}},
    ),
    (f"support | When you play this support, {THEN}", {"hand=Trial / play Trial": 1}),
    (
        f"plot | After you use a power action, {THEN}",
        {f"{HERE} supports=Well / use Well": 1, f"{HERE} their.supports=Well turn=opponent / use Well": 0},
    ),
    (
        f"upgrade | After you replace this upgrade, {THEN}",
        {"characters=_:upgrades=Trial hand=Gear / play Gear replacing Trial": 1},
    ),
    (
        f"plot | After you replace an upgrade, {THEN}",
        {f"{HERE} characters=_:upgrades=Relic hand=Gear / play Gear replacing Relic": 1},
    ),
    (
        f"support {MIXED} | After you resolve this die showing a shield, {THEN}",
        {
            "supports=Trial pool=1Sh:card=Trial / resolve shield": 1,
            "supports=Trial pool=2MD:card=Trial / resolve melee": 0,
            "supports=Trial pool=1Sh / resolve shield": 0,
        },
    ),
    (
        f"support {MIXED} | After you resolve this die or a Red die, {THEN}",
        {
            "supports=Trial pool=1Sh:card=Trial / resolve shield": 1,
            "supports=Trial pool=1Sh / resolve shield": 0,
        },
    ),
    (
        "plot | After a player's die is removed, that player gains 1 resource.",
        {f"{HERE} hand=Swipe their.pool=1 / play Swipe": {f"{GAINED}; {THEY_GAINED}": (0, 1)}},
    ),
    (
        "plot | After a player's character takes damage, that player gains 1 resource.",
        {f"{HERE} hand=Jab / play Jab": {f"{GAINED}; {THEY_GAINED}": (0, 1)}},
    ),
    (
        f"plot | After a character takes 2 or more melee damage from a Red die, {THEN}",
        {
            f"{HERE} pool=2MD:color=red / resolve melee": 1,
            f"{HERE} pool=2MD / resolve melee": 0,
            f"{HERE} pool=1MD:color=red / resolve melee": 0,
        },
    ),
    (
        f"plot | After a character is dealt melee damage by a Red die, {THEN}",
        {f"{HERE} pool=2MD:color=red / resolve melee": 1, f"{HERE} pool=2RD:color=red / resolve ranged": 0},
    ),
    (
        "support sides=2ID,-,-,-,-,- | After this die deals damage, gain 1 resource.",
        {"supports=Trial pool=2ID:card=Trial their.characters=2 / resolve indirect": {1, 2}},
    ),
    (
        "plot | After one of your dice deals damage, gain 1 resource.",
        {f"{HERE} pool=2ID their.characters=2 / resolve indirect": 1},
    ),
    (
        f"character | After a card on this character is discarded, {THEN}",
        {"characters=Trial:upgrades=Relic hand=Gear / play Gear replacing Relic": 1},
    ),
    (
        f"plot | After you play the last card from your hand, {THEN}",
        {f"{HERE} hand=Idle / play Idle": 1, f"{HERE} hand=Idle,_ / play Idle": 0},
    ),
    (
        (
            f"plot | After you play the last card from your hand, {THEN}",
            "event | Renew 0.\nShuffle your deck.",
        ),
        {f"{HERE} discard=Rival / play Rival": 0},
    ),
    (
        f"plot | After you play or discard the last card from your hand, {THEN}",
        {f"{HERE} hand=1 pool=1 / reroll": 1, f"{HERE} pool=1Dc their.hand=1 / resolve discard": 0},
    ),
    (
        (
            f"plot | After you play an opponent's card, {THEN}",
            "Play a support from an opponent's discard pile.",
        ),
        {f"{HERE} hand=Rival their.discard=Throne / play Rival": 1},
    ),
    (
        (
            f"plot | After you play a card from an opponent's discard pile, {THEN}",
            "Play a support from a discard pile.",
        ),
        {
            f"{HERE} hand=Rival their.discard=Throne / play Rival": {0, 1},
            f"{HERE} hand=Rival discard=Throne / play Rival": 0,
        },
    ),
    (
        f"support | After this support leaves play, {THEN}",
        {"their.supports=Trial hand=Wreck / play Wreck": {THEY_GAINED: 1}},
    ),
    (
        f"support {MODIFIER} | After this die modifies a Red die, {THEN}",
        {
            "supports=Trial pool=1MD:color=red,+2MD:card=Trial / resolve melee": {
                f"{GAINED}; {POOL}": {(1, 0), (0, 1)}
            },
            "supports=Trial pool=1MD,+2MD:card=Trial / resolve melee": 0,
        },
    ),
    (
        f"support {MODIFIER} | Before you resolve this die, if it modifies a Red die, {THEN}",
        {"supports=Trial pool=1MD:color=red,+2MD:card=Trial / resolve melee": {0, 1}},
    ),
    (
        f"plot | After you claim the battlefield or you play a support, {THEN}",
        {f"{HERE} / claim": 1, f"{HERE} hand=Throne / play Throne": 1, f"{HERE} hand=Idle / play Idle": 0},
    ),
    (
        f"support | After you play an event for the first time each round, {THEN}",
        {
            "supports=Trial hand=Idle,Idle / play Idle; claim; play Idle": 1,
            "hand=Trial,Idle,Idle / play Idle; claim; play Trial; play Idle": 0,
            "hand=Trial,Throne,Idle / play Throne; claim; play Trial; play Idle": 1,
        },
    ),
    (
        ("plot | After you remove 1 or more dice, gain that many resources.", "Remove all dice."),
        {"plots=Trial,Trial hand=Rival pool=2 / play Rival": 4},
    ),
    (
        "support | Before this support is discarded by a card effect, gain 1 resource instead.",
        {
            "their.supports=Trial hand=Wreck / play Wreck": {
                f"{THEY_GAINED}; len(end.opponent.supports)": (1, 1)
            }
        },
    ),
    (
        f"battlefield | After you take control of this battlefield, {THEN}",
        {"battlefield_card=Trial battlefield=opponent / claim": 1},
    ),
    (
        "battlefield | After you take control of the battlefield, place 1 resource on it.",
        {"battlefield_card=Trial battlefield=opponent / claim": {"end.battlefield_card.resources": 1}},
    ),
    (
        "upgrade | After you play this upgrade on a Red character, give that character 1 shield.",
        {"characters=_:color=red hand=Trial / play Trial": {f"{MINE}.shields": 1}},
    ),
    (
        "support | After you play this support, choose a character.\nAction - Deal 1 damage to the chosen character.",
        {"hand=Trial / play Trial; claim; use Trial": {f"{MINE}.damage; {THEIRS}.damage": {(1, 0), (0, 1)}}},
    ),
    (
        "support | After setup, choose a color.\nAction - Gain 1 resource for each character of the chosen color.",
        {
            "supports=Trial:chosen_kind=red characters=_:color=red,_ / use Trial": 1,
            "supports=Trial / use Trial": 0,
        },
    ),
    (
        "support | After setup, name a card.\nAction - Gain 1 resource for each copy of the named card in your hand.",
        {"supports=Trial hand=2 / use Trial": 0},
    ),
    (
        f"upgrade | After you activate attached Jedi, {THEN}",
        {
            "characters=a:upgrades=Trial:subtypes=jedi / activate a": 1,
            "characters=a:upgrades=Trial / activate a": 0,
        },
    ),
    (
        f"plot | After you exhaust a character in play, {THEN}",
        {f"{HERE} characters=a / activate a": 1},
    ),
    (
        (
            f"plot | After you resolve a die showing a special, {THEN}",
            "support sides=Sp,+1R,+1R,+1R,+1R,+1R | Special - Turn this die to any side instead of removing it.",
        ),
        {f"{HERE} supports=Rival pool=Sp:card=Rival / resolve special": 1},
    ),
    (
        (
            f"plot | After you resolve a die showing a modifier, {THEN}",
            "support sides=Sp,+1R,+1R,+1R,+1R,+1R | Special - Turn this die to any side instead of removing it.",
        ),
        {
            f"{HERE} supports=Rival pool=Sp:card=Rival / resolve special": 0,
            f"{HERE} characters=a pool=1Dr,+1Dr / resolve disrupt a": 1,
        },
    ),
]

ALONE = [
    (f"plot | After an opponent is eliminated, {THEN}", {"": {"refused": "D93"}}),
    (
        "plot | After you resolve a die, gain resources equal to its value.",
        {"": {"refused": "D61"}, "pool=2R characters=_:dice=1R": 1},
    ),
    (
        "plot | After one of your dice is removed, if that die is showing a resource, gain 1 resource.",
        {"characters=_:dice=1R": 1},
    ),
    (
        "plot | After you activate a character, gain resources equal to its health.",
        {"characters=_:health=3 their.characters=_:health=5": 3},
    ),
    (
        "character | After this character's Detect ability detects a card, gain resources equal to its cost.",
        {"their.hand=_:cost=2 their.deck=_:cost=5": 2},
    ),
    (
        f"support {COINS} | After you resolve this die, {THEN}\nAction - Draw a card.",
        {"supports=Trial pool=1R:card=Trial / resolve resource": 2},
    ),
    (
        f"support {COINS} | After this die is removed, roll this die into your pool.",
        {"this.die=1R:in_pool": {"end.this.die.rolled": 1}},
    ),
    (
        f"support {MODIFIER} | Before you resolve this die, if it modifies a Red die, {THEN}",
        {
            "this.die=+2MD pool=1MD:color=red": {0, 1},
            "this.die=2MD pool=1MD:color=red": 0,
            "this.die=+2MD characters=_:color=red:dice=1MD": {GAINED: 0, "told: it modifies: your": False},
        },
    ),
    (
        f"support color=red {MODIFIER} | Before you resolve this die, if it modifies a Red die, {THEN}",
        {"this.die=+2MD": 0},
    ),
    (
        "upgrade | Before you play this upgrade on a Red character, gain 1 resource.",
        {
            "characters=_:color=red": {
                GAINED: 1,
                "options: played on": {"your character", "opponent's character"},
            }
        },
    ),
    ("support | Power Action - Gain 1 resource.", {"": {"end.this.used": True}}),
    ("support | Action - Gain 1 resource.", {"this=_:used": 1, "": {"end.this.used": False}}),
    (
        ("Play an event from your hand.", "Gain 1 resource."),
        {"hand=Rival": 1, "hand=_:title=Stranger": {WHY: "what the event that is played does"}},
    ),
    (
        "support | After setup, choose a character.\nAction - Gain 1 resource. Deal 1 damage to the chosen character.",
        {"supports=Trial:chosen=a their.characters=a / use Trial": {f"{THEIRS}.damage": 1}},
    ),
    (f"plot | After you draw 1 or more cards, {THEN}", {"": {"told: what triggered it": False}}),
]

LATER = [
    (
        "Choose 2 of your characters. Until the end of the round, those characters gain Guardian.",
        {
            "hand=Trial characters=2 / play Trial": {
                'sum("guardian" in c.keywords for c in end.you.characters)': 2
            }
        },
    ),
    (
        "If you spot a character, gain 1 resource. An opponent may repeat this effect once.",
        {"hand=Trial / play Trial": {f"{GAINED}; {THEY_GAINED}": {(1, 0), (1, 1)}}},
    ),
    (
        "Gain 1 resource for each card that was played during your last turn this round.",
        {
            "hand=Idle,Trial / play Idle; pass; play Trial": 1,
            "hand=Trial their.hand=Idle / pass; play Idle; play Trial": 0,
        },
    ),
    (
        "Gain 1 resource for each card that was played during an opponent's last turn this round.",
        {"hand=Trial their.hand=Idle / pass; play Idle; play Trial": 1},
    ),
    (
        "plot | Before the round ends, gain 1 resource for each card that was drawn "
        "during the action phase this round.",
        {f"{HERE} passed {DECKS} / pass": 2},
    ),
    (
        "Gain 1 resource for each die that was resolved this round.",
        {"hand=Trial pool=1MD,1R / resolve melee; pass; play Trial": 1},
    ),
    (
        "Gain 1 resource if it is your first action this round.",
        {"hand=Trial / play Trial": 1, "hand=Trial,Idle / play Idle; pass; play Trial": 0},
    ),
]


@each_card(IN_MOVES)
def test_an_ability_is_triggered_by_what_it_names(texts, cases):
    check(texts, cases)


@each_card(ALONE)
def test_one_ability_finds_the_table_as_its_trigger_left_it(texts, cases):
    check(texts, cases)


@each_card(LATER)
def test_what_lasts_and_what_is_remembered(texts, cases):
    check(texts, cases)
