"""Whose move it is, what counts as a pass, the upkeep, and the end of the game."""

from tests.support.destiny_cases import DECKS, GAINED, HAND, LEFT, MINE, THEY_GAINED, check, each_card

WHY, PASS = "stopped by", "told: counts as a pass"
ENDS = f"passed {DECKS} / pass"
ORDERS = "chooser: the ability that resolves next"
GUARDS = f'"guardian" in {MINE}.keywords'

REFUSALS = [
    (
        "support | Power Action - Gain 1 resource.",
        {
            "characters=a:exhausted / activate a": {WHY: "it is exhausted"},
            "supports=a / activate a": {WHY: "it is neither a character nor a support with a die"},
            "pool=+1R / resolve resource": {WHY: "a modifier needs a plain side of its own symbol"},
            "pool=1R1 / resolve resource": {WHY: "the side's cost cannot be paid"},
            "hand=1 / reroll": {WHY: "there is no die in the pool to reroll"},
            "supports=Trial:used / use Trial": {WHY: "its power action was used this round"},
            "supports=Trial / use Trial; claim; use Trial": {WHY: "its power action was used this round"},
            "claimed turn=opponent / you: reroll": {WHY: "they have claimed this round"},
            "must_pass=1 / you: claim": {"refused": "D101"},
        },
    ),
    (
        "Win the game.",
        {
            "hand=Trial / play Trial; pass": {WHY: "the game is over"},
            "hand=Trial / play Trial": {"end.turn": "you"},
        },
    ),
]

TURNS = [
    (
        "plot |",
        {
            "claimed / you: pass": {"end.turn; end.passed": ("opponent", True)},
            "claimed turn=opponent / you: pass": {"end.turn; end.passed": ("opponent", False)},
            "must_pass=1 / opponent: claim": {"end.battlefield; end.you.must_pass": ("opponent", 0)},
            "must_pass=1 owed=you / claim": {"refused": ""},
            " / claim": {"told: already controlled": False, "told: declines": False},
            "hand=Idle / play Idle": {"told: the card to play": False, "told: an ability of": False},
            "hand=Idle,Coin / play any card": {"told: the card to play": True},
        },
    ),
    (
        "support | Action - Draw a card.",
        {
            "supports=Trial deck=1 / use Trial": {PASS: False},
            "supports=Trial / use Trial": {PASS: True},
            "supports=Trial owed=you / use Trial": {PASS: False},
        },
    ),
    ("support | Action - Take an additional action.", {"supports=Trial / use Trial": {PASS: False}}),
    (
        "support | Action - Until the end of the round, your characters gain Guardian.",
        {"supports=Trial / use Trial": {PASS: False}},
    ),
    (
        "Take an additional action. End the action phase.",
        {f"hand=Trial {DECKS} / play Trial": {"end.owed; end.round": (1, 1)}},
    ),
    (
        "End the action phase.",
        {f"hand=Trial owed=you,you {DECKS} / play Trial": {"end.owed; end.round": (0, 2)}},
    ),
    (
        "During your next turn this round, your characters gain Guardian.",
        {"hand=Trial / play Trial": {GUARDS: False}, "hand=Trial / play Trial; pass": {GUARDS: True}},
    ),
    (
        "During the next round, your characters gain Guardian.",
        {f"hand=Trial {DECKS} / play Trial; pass; pass": {GUARDS: True}},
    ),
    (
        "support | After a player claims the battlefield, gain 1 resource.",
        {
            "their.supports=Trial,Trial:exhausted / claim": {ORDERS: "opponent"},
            "supports=Trial,Trial:exhausted turn=opponent / claim": {ORDERS: "you"},
            "supports=Trial their.supports=Trial / claim": {ORDERS: "you"},
            "supports=Trial their.supports=Trial turn=opponent / claim": {ORDERS: "opponent"},
            "supports=Trial / claim": {"told: triggered together": False},
        },
    ),
]

UPKEEP = [
    (
        "plot |",
        {ENDS: {"told: already ready": False, "told: to discard before drawing": False}},
    ),
    (
        "plot | Your hand size is decreased by 5.",
        {f"plots=Trial {ENDS}": {f"{HAND}; end.game_over": (0, False)}},
    ),
    (
        "plot | You gain 3 less resources during the upkeep phase, to a minimum of 1.",
        {f"plots=Trial {ENDS}": {f"{GAINED}; {THEY_GAINED}": (1, 2)}},
    ),
    (
        "plot | After you ready a card, win the game.",
        {f"plots=Trial characters=_:exhausted {ENDS}": {f"{GAINED}; end.round": (0, 1)}},
    ),
    (
        "plot | After the action phase ends, lose the game.\nBefore the round ends, gain 5 resources.",
        {
            "plots=Trial passed / pass": {
                f"{GAINED}; end.round": (0, 1),
                "told: the upkeep of": False,
                "announced: before round ends": 0,
                "told: neither hand": False,
            }
        },
    ),
    (
        "plot | After a character is defeated, gain 1 resource.",
        {"plots=Trial hand=Slay / play Slay": {"told: an ability of your Trial resolves": False}},
    ),
    (
        ("Defeat an opponent's character.", "plot | After a character is defeated, gain 1 resource."),
        {"plots=Rival": {"told: an ability of your Rival resolves": False}},
    ),
    (
        ("Draw a card.", "plot | After you draw 1 or more cards, win the game."),
        {"plots=Rival,Rival deck=1": {"times told: an ability of your Rival resolves": 1}},
    ),
]

RESOURCES = [
    (
        "Gain 1 resource for each card in your hand. Lose 1 resource for each card in your deck.",
        {
            "": {"announced: after gain": 0, "announced: after lose": 0, "told: run short": False},
            "hand=2 deck=3": {"told: gained 2 resources": True, "told: run short": True},
        },
    ),
    (
        "Spend 1 resource for each card in your hand.",
        {"": {"announced: after spend": 0, "told: fall short": False}, "hand=1": {"told: fall short": True}},
    ),
    (
        "Take control of the battlefield.",
        {"": {"announced: after control": 0}, "battlefield=opponent": {"announced: after control": 1}},
    ),
    (
        "Switch all of your resources with all of an opponent's resources.",
        {"resources=1 their.resources=4": {LEFT: 4}},
    ),
    ("Lose the game.", {"": {"end.opponent.won": True}}),
    (
        "Take 1 resource from an opponent.",
        {
            "": {"announced: after take resources": 0},
            "their.resources=1": {"announced: after take resources": 1},
        },
    ),
    ("Choose a color.", {"": {"options: a color": {"gray", "blue", "red", "yellow"}}}),
]


@each_card(REFUSALS)
def test_a_refusal_gives_its_own_reason(texts, cases):
    check(texts, cases)


@each_card(TURNS)
def test_who_acts_next(texts, cases):
    check(texts, cases)


@each_card(UPKEEP)
def test_the_upkeep_and_the_end_of_the_game(texts, cases):
    check(texts, cases)


@each_card(RESOURCES)
def test_what_players_gain_and_lose(texts, cases):
    check(texts, cases)
