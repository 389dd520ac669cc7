"""Both sides of each guard and boundary of the rules, on invented cards."""

from dataclasses import replace
from functools import cache

import pytest
from verifier_models.dominion import GAME
from verifier_models.dominion.language.mismatches import mismatches
from verifier_models.dominion.state.costs import Cost
from verifier_models.dominion.state.schema import Card

from tests.support.dominion import answer, card, reading, request, state
from tests.support.runs import Runs, holds
from verifier import game as g

YES, NO, ALLOWED = {True}, {False}, {""}


def on(line, moves="", text=None, types="Action", cost=4, more=(), ability=None, rules=None, **cards):
    """Trial has the text, and each capital key is a card. `more` has what a line cannot say, by its keys."""

    def made():
        start = state(line)
        for key, value in dict(more).items():
            *tables, last = key.split(".")
            table = start
            for name in tables:
                table = table.setdefault(name, {})
            table[last] = value
        others = [card(words, name, kinds, 0) for name, (kinds, words) in cards.items()]
        subject = None if text is None else card(text, types=types, cost=cost)
        return request(subject, start, moves.split(", ") if moves else (), others, rules, ability)

    return made


def price(title):
    return f'sum(c.cost.coins for c in end.piles if c.title == "{title}")'


def count(title, place):
    return f'sum(1 for c in end.{place} if c.title == "{title}")'


CHEAP_ATTACKS = "Attack cards cost $1 less"
WHILE_OUT = f"+1 Buy\n---\nWhile this is in play, {CHEAP_ATTACKS} on your turn."
BARGAIN = "+1 Buy\n---\nDuring your Buy phase, if you have a Gold in play, this costs $2 less."
FOR_A_TURN = {
    "text": "This turn, Victory cards cost $2 less.",
    "Lamp": ("Action", f"This turn, {CHEAP_ATTACKS}."),
}
WITCHES, SUN_SETS = "supply.Witch=1", ("Landmark", "When you remove the last Sun, +1 VP.")
ALSO_TREASURES = 'any("treasure" in c.types for c in end.you.hand)'
COSTS = [
    (on(f"{WITCHES} in_play=Trial", "next", WHILE_OUT), price("Witch"), {4}),
    (on(f"{WITCHES} in_play=Trial turn=opponent", "next", WHILE_OUT), price("Witch"), {5}),
    (on(f"{WITCHES} hand=Trial", "next", WHILE_OUT), price("Witch"), {5}),
    (on(f"{WITCHES} landmarks=Trial sun=1", "next", f"{CHEAP_ATTACKS}.", "Prophecy"), price("Witch"), {5}),
    (on(f"{WITCHES} landmarks=Trial", "next", f"{CHEAP_ATTACKS}.", "Prophecy"), price("Witch"), {4}),
    (on(f"{WITCHES} landmarks=Trial sun=1", "next", "Cards cost $1 less.", "Prophecy"), price("Witch"), {5}),
    (
        on(f"{WITCHES} hand=Trial,Lamp", "play Trial", **FOR_A_TURN),
        f"{price('Witch')} + {price('Duchy')}",
        {8},
    ),
    (on("supply.Trial=1 in_play=Gold", "next", BARGAIN), price("Trial"), {2}),
    (on("supply.Trial=1 in_play=Gold phase=buy", "next", BARGAIN), price("Trial"), {4}),
    (on("supply.Trial=1", "next", BARGAIN), price("Trial"), {4}),
    (
        on("landmarks=Trial hand=Moat sun=1", "next", "Actions are also Treasures.", "Prophecy"),
        ALSO_TREASURES,
        NO,
    ),
    (on("landmarks=Trial hand=Moat", "next", "Actions are also Treasures.", "Prophecy"), ALSO_TREASURES, YES),
    *(
        (on(f"landmarks=Omen sun={sun}", text="+1 Sun", Omen=SUN_SETS), "end.you.vp", {int(sun == 1)})
        for sun in range(3)
    ),
    (
        on("landmarks=Trial sun=1 phase=buy", "buy Copper", "When you gain a card, +1 VP.", "Prophecy"),
        "end.you.vp",
        {0},
    ),
]

DECKS = "deck=20 their.deck=20"
BLOCKADE = {
    "text": "Until your next turn, other players can't buy Coppers.",
    "types": "Action Attack Duration",
}
FASTING = {"text": "Until your next turn, you can't buy Coppers.", "types": "Action Duration"}
THEY_BUY = "play Trial, end-turn, next, opponent: buy Copper"
FETE, AS_BUYS = ("Event", "+1 VP"), {"text": "You may use Action plays as Buys.", "types": "Project"}
SPLIT = {"supply.Mix": ["Moat", "Village", "Moat"], "supply.Blend": ["Cellar", "Chapel"]}
NO_COPPERS = "+1 Buy\n---\nWhile this is in play, you can't buy Coppers."
BUYING = [
    (on("phase=buy in_play=Trial", "buy Copper", NO_COPPERS), "refused", {"M8"}),
    (on("phase=buy in_play=Trial", "buy Curse", NO_COPPERS), "refused", ALLOWED),
    (on("phase=buy hand=Trial their.in_play=Trial", "buy Copper", NO_COPPERS), "refused", ALLOWED),
    (on(f"hand=Trial {DECKS}", "play Trial, next, buy Copper", **BLOCKADE), "refused", ALLOWED),
    (on(f"hand=Trial {DECKS}", THEY_BUY, **BLOCKADE), "refused", {"M8"}),
    (on(f"hand=Trial their.hand=Moat {DECKS}", THEY_BUY, **BLOCKADE), "refused", {"M8", ""}),
    (on(f"hand=Trial {DECKS}", THEY_BUY, **FASTING), "refused", ALLOWED),
    (
        on("hand=Trial", "play Trial, next, buy Fete", "You can't buy cards this turn.", Fete=FETE),
        "end.you.vp",
        {1},
    ),
    (on("phase=buy buys_no_cards=true", "buy Fete", Fete=FETE), "end.you.vp", {1}),
    (on("phase=buy buys_no_cards=true", "buy Copper"), "refused", {"M49"}),
    (on("buys_no_cards=true", text="Buy a card."), "options: a card to buy", set()),
    (on("phase=buy buys=0 events=Trial", "buy Copper", **AS_BUYS), "refused", {"M8"}),
    (on("phase=buy buys=0 projects=Trial", "buy Copper", **AS_BUYS), "end.you.actions", {0}),
    (on("phase=buy projects=Trial actions=0", "buy Copper", **AS_BUYS), "options: what to spend", set()),
    (on("phase=buy buys=0 projects=Trial", "buy Copper", **AS_BUYS), "options: what to spend", {"an Action"}),
    (on("phase=buy coins=3", "buy Moat", more=SPLIT), count("Village", "piles"), {1}),
    (on("phase=buy coins=3", "buy Village", more=SPLIT), "told: it is covered", True),
    (on("phase=buy coins=3", "buy Cellar", more=SPLIT), count("Chapel", "piles"), {1}),
    (on("phase=buy coins=4 buys=2", "buy Cellar, buy Chapel", more=SPLIT), count("Village", "piles"), {0}),
    (on("coins=1 debt=1", "repay 1", rules="2024"), "end.treasures_done", NO),
    (on("phase=buy coffers=1", "buy Copper, coffers 1"), "refused", {"M28"}),
]

EXTRA_TURN = {"text": "Take an extra turn after this one.", "types": "Action Duration"}
NOT_A_THIRD, NO_SECOND = ([{"limit": f"not a {which} in a row"}] for which in ("third", "second extra"))
FLEET = ("Project", "After the game ends, there's an extra round of turns just for players with this.")
MILL = ("Project", "At the start of your Buy phase, +1 Buy.")
YOURS_NEXT, LAST = 'end.turn == "you" and not end.game_over', "supply.Province=0"
CAPITALIST = {"Lamp": ("Project", "During your turns, Actions are also Treasures."), "types": "Landmark"}
TURNS = [
    (on("you.extra_turns=1 repeated_turn=true", "end-turn"), YOURS_NEXT, YES),
    (on("", "end-turn", more={"you.owed_turns": NOT_A_THIRD}), YOURS_NEXT, YES),
    (on("repeated_turn=true", "end-turn", more={"you.owed_turns": NOT_A_THIRD}), YOURS_NEXT, NO),
    (on("", "end-turn", more={"you.owed_turns": NO_SECOND}), YOURS_NEXT, YES),
    *(
        (on("repeated_turn=true", "end-turn, end-turn", more={"opponent.owed_turns": owed}), YOURS_NEXT, NO)
        for owed in (NOT_A_THIRD, NO_SECOND)
    ),
    (on("you.extra_turns=1 skipped_turns=1", "end-turn"), f"{YOURS_NEXT} or end.you.skipped_turns", NO),
    (on("you.extra_turns=1", "end-turn"), "not end.next_turn", YES),
    (
        on("you.extra_turns=2 you.possessed_turns=1", "next"),
        "you.extra_turns * 10 + you.possessed_turns",
        {21},
    ),
    (
        on("", "end-turn", more={"you.owed_turns": NOT_A_THIRD, "you.extra_turns": 1}),
        "options: the extra turn to",
        {"an extra turn", "an extra turn, limit = not a third in a row"},
    ),
    (on(f"{LAST} projects=Fleet their.projects=Mill", "end-turn", Fleet=FLEET, Mill=MILL), YOURS_NEXT, YES),
    (on(f"{LAST} projects=Fleet skipped_turns=1", "end-turn", Fleet=FLEET), "end.game_over", YES),
    (
        on(
            f"{LAST} projects=Lamp landmarks=Trial deck=Moat",
            "end-turn",
            "When scoring, 1 VP per Treasure you have.",
            **CAPITALIST,
        ),
        "end.you.score",
        {0},
    ),
    (
        on(f"hand=Throne_Room,Trial {DECKS}", "play Throne Room, end-turn", **EXTRA_TURN),
        "len(end.you.in_play)",
        {0, 2},
    ),
    (
        on(
            f"hand=Trial,Throne_Room,Festival actions=2 {DECKS}",
            "play Trial, play Throne Room, end-turn",
            **EXTRA_TURN,
        ),
        "len(end.you.in_play)",
        {1},
    ),
]

PER_GAIN = {"text": "At the end of your Buy phase, +1 Coffers per card you gained in it.", "types": "Project"}
BACK, IN_BUYING = ("Event", "Return to your Action phase."), [{"title": "Gold", "in_buy_phase": True}]
FIRST_ACTION = "If this is the first Action you played this turn, +1 VP."
SECOND_MOST = "When scoring, 1 VP per copy you have of the 2nd most common Action card among your cards."
HISTORY = [
    (
        on("phase=buy projects=Trial this_turn.gained=Gold", "buy Back", **PER_GAIN, Back=BACK),
        "end.you.coffers",
        {0},
    ),
    (
        on(
            "phase=buy projects=Trial",
            "buy Back",
            **PER_GAIN,
            Back=BACK,
            more={"you.last_turn.gained": IN_BUYING},
        ),
        "end.you.coffers",
        {0},
    ),
    (on("this_turn.played=Gold", text=FIRST_ACTION), "end.you.vp", {1}),
    (on("this_turn.played=Moat", text=FIRST_ACTION, types="Treasure"), "end.you.vp", {0}),
    (
        on(
            "deck=Trial last_turn.gained=Gold earlier.gained=Curse",
            "end-turn, end-turn, play Trial",
            "+1 VP per card you've gained this game.",
        ),
        "end.you.vp",
        {2},
    ),
    (
        on("landmarks=Trial deck=Moat,Moat,Smithy,Gold,Gold,Gold", "next", SECOND_MOST, "Landmark"),
        "you.score",
        {1},
    ),
    (
        on("hand=Gold trash=Curse", text="Gain a Silver. Gain a Curse from the trash."),
        "len(end.you.acquired)",
        {2},
    ),
]

POSSESSED = "possessed=true"
BOUNCE = ("Action", "+1 Buy\n---\nWhen you trash this, put it into your hand.")
POSSESSION = [
    (on("their.possessed=true hand=Witch", "play Witch"), count("Curse", "opponent.discard"), {1}),
    (on(f"{POSSESSED} hand=Bandit their.deck=Gold", "play Bandit"), "len(end.trash)", {1}),
    (on(f"{POSSESSED} hand=Trial", "play Trial", "Trash a Gold from the Supply."), "len(end.trash)", {1}),
    (
        on(f"{POSSESSED} hand=Trial,Lamp", "play Trial", "Trash a card from your hand.", Lamp=BOUNCE),
        "len(end.you.hand)",
        {1},
    ),
    (
        on(
            f"{POSSESSED} aside=Gold deck=5",
            "end-turn",
            more={"you.aside": ["Gold", {"title": "Curse", "lent": True}]},
        ),
        "len(end.you.aside)",
        {1},
    ),
]

VASSAL = "Play a Gold from your discard pile."
HEN, LAMP, DEW = ("Way", "+1 VP"), ("Landmark", "When scoring, 1 VP."), ("Boon", "+1 Villager")
MIMIC = "Play the set-aside card, leaving it there.\n---\nSetup: Set aside an unused Action card costing $5."
SET_ASIDE = [{"title": "Festival", "goes_with": "Trial"}, {"title": "Village", "goes_with": "Moat"}]
HOARDING = "At the start of each of your turns for the rest of the game, trash a card from this."
HOARDS = {
    "you.waiting": [{"card": "Trial"}, {"card": "Trial", "copy": 2}],
    "you.aside": [{"title": "Gold", "held_for": 1}] * 2,
}
ON_THE_LEFT = "+1 Buy\n---\nWhile this is in play, when the player to your left gains a Gold, +1 VP."
TWINS = "+1 Buy\n---\nWhen you gain this during your Buy phase, gain another Trial (that doesn't come with another)."
PLAYING = [
    (on("plays_allowed=1 hand_plays=1 discard=Gold", text=VASSAL), "end.you.coins", {3}),
    (on("plays_allowed=2 discard=Gold", text=VASSAL), "end.you.hand_plays", {0}),
    (
        on(
            "plays_allowed=1 hand_plays=1 hand=Gold",
            text="Reveal a card from your hand. Play it. If you do, +1 VP.",
        ),
        "end.you.vp + end.you.coins",
        {0},
    ),
    (on("hand=Moat landmarks=Hen,Lamp", "play Moat", Hen=HEN, Lamp=LAMP), "options: the Way", {"Hen"}),
    (on("stock.Moat=1", text="Receive a Boon.", Dew=DEW), "options: the next Boon", {"Dew"}),
    (on("", text=MIMIC, more={"set_aside": SET_ASIDE}), "end.you.coins", {2}),
    (on("set_aside=Festival,Village", text=MIMIC), "told: is not understood", True),
    (
        on("turn=opponent in_play=Trial,Trial", "end-turn", HOARDING, "Action Duration", more=HOARDS),
        "len(end.trash)",
        {1},
    ),
    (on("turn=opponent phase=buy in_play=Trial", "opponent: buy Copper", ON_THE_LEFT), "end.you.vp", {0}),
    (
        on("turn=opponent phase=buy in_play=Trial their.coins=6", "opponent: buy Gold", ON_THE_LEFT),
        "end.you.vp",
        {1},
    ),
    (on("hand=Workshop basic_piles=false supply.Trial=5", "play Workshop", TWINS), "len(gained)", {1}),
    (
        on("card_text=false supply.Trial=5", text="Gain a Trial.\n---\nWhen you gain this, +1 VP."),
        "end.you.vp",
        {0},
    ),
    (on("", text="Call this. If you do, +1 VP."), "told: into play", False),
    (
        on("supply.Silver=2", text="Gain 3 Silvers, putting one onto your deck. If you do, +1 VP."),
        "end.you.vp",
        {0},
    ),
    (
        on("hand=Gold", text="Return 2 Golds from your hand to the Supply. If you do, +1 VP."),
        "end.you.vp",
        {0},
    ),
    (
        on(
            "deck=Copper,Gold their.deck=Gold supply.Moat=5 stock.Lamp=4",
            text="+1 Buy\n---\nHeirloom: Lamp",
            ability=2,
            Lamp=("Treasure Heirloom", "$1"),
        ),
        f"{count('Lamp', 'you.deck')} * 10 + len(end.opponent.deck)",
        {11},
    ),
]

WEEDING = {
    "text": "Move your Weeding token to an Action Supply pile. (When you gain a card from that pile, +1 Coffers.)",
    "types": "Event",
    "cost": 0,
}
WEEDS = "phase=buy buys=3 coins=2 supply.Moat=5"
NEW_PILE = "Add an extra Kingdom card pile costing $2 or $3 to the Supply."
WITH_SETUP = ("Action", "+1 Buy\n---\nSetup: Add 1 VP to the Gold pile.")
CHOSEN = {
    "text": "When you gain a card, add 1 VP to the chosen pile.\nSetup: Choose a Supply pile.",
    "types": "Landmark",
}
LUCKY = {"text": "When you gain a Trial card, +1 Coffers.", "types": "Trait", "cost": None}
RUIN = {"supply.Rubble": {"types": ["action", "ruins"], "cost": 0}}
PILES = [
    (on(WEEDS, "buy Trial, buy Trial, buy Moat", **WEEDING), "end.you.coffers", {1}),
    (
        on(
            f"{WEEDS} their.coins=2",
            "buy Trial, end-turn, next, opponent: buy Trial, end-turn, next, buy Copper",
            **WEEDING,
        ),
        "end.you.coffers",
        {0},
    ),
    (
        on(
            "supply.Moat=5 phase=buy deck=Silver",
            "buy Trial, end-turn, next, opponent: buy Trial, end-turn, next, play Silver, buy Moat",
            **WEEDING,
        ),
        "end.you.coffers",
        {1},
    ),
    (
        on(
            WEEDS,
            "buy Fete, buy Trial, buy Copper",
            **WEEDING,
            Fete=("Event", "This turn, when you gain a card, +1 VP."),
        ),
        "end.you.vp",
        {1},
    ),
    (on("supply.Moat=1", text="Add 1 VP to each Kingdom card pile.", more=RUIN), "end.pile_vp", {1}),
    (on("", text="Add 1 VP to the Gold pile.", more=SPLIT), "end.pile_vp", {1}),
    (on("", text="Add 1 VP to the Village pile.", more=SPLIT), 'end.pile_vp["Moat"] + end.pile_vp', {2}),
    (
        on("supply.Moat=1 unused=Moat,Village,Smithy,Lamp", text=NEW_PILE, Lamp=WITH_SETUP),
        "options: the new piles",
        {"Village"},
    ),
    (on("unused=Village,Lamp", text=NEW_PILE, Lamp=WITH_SETUP), 'end.supply["Village"]', {10}),
    (on("unused=Lamp", text="Set up 1 new random pile.", Lamp=WITH_SETUP), "told: its setup", True),
    (
        on(
            "phase=buy", "buy Copper", **CHOSEN, more={"landmarks": [{"title": "Trial", "goes_with": "Gold"}]}
        ),
        'end.pile_vp["Gold"] + end.pile_vp',
        {2},
    ),
    (
        on("basic_piles=false", text="Rotate a Supply pile.", more={"supply.Mix": ["Moat"]}),
        "told: goes to the bottom",
        False,
    ),
    (
        on("", **LUCKY, more={"landmarks": [{"title": "Trial", "goes_with": "Gold"}]}),
        'this.goes_with == "Gold"',
        YES,
    ),
    (
        on("card_text=false supply.Gold=1", **LUCKY, more={"landmarks": ["Trial"]}),
        'this.goes_with == "Gold"',
        YES,
    ),
    (
        on(
            "basic_piles=false supply.Gold=0 supply.Curse=1",
            text="When you gain a card, +1 VP.",
            types="Landmark",
        ),
        "options: the card that triggers it",
        {"Curse"},
    ),
    (
        on(
            "",
            text="+1 Buy\n---\nAt the end of another player's turn, +1 VP.",
            types="Action Reaction",
            ability=2,
        ),
        "end.you.vp",
        set(),
    ),
    (
        on(
            "turn=opponent",
            text="+1 Buy\n---\nAt the end of another player's turn, +1 VP.",
            types="Action Reaction",
            ability=2,
        ),
        "end.you.vp",
        {1},
    ),
]

THREE = {"opponents": [{"hand": 1}, {}]}
PASSING = "Each player with any cards in hand passes one to the next such player to their left, at once."
LATER = ("Action Duration", "At the start of your next turn, +$1.")
ROTATE, RUNS = "Rotate a Supply pile.", 'end.supply["Moat"] * 10 + end.supply["Village"]'
FEWER = "basic_piles=false"
BOTTOM = {"text": "When you shuffle, pick one of the cards to put on the bottom.", "types": "Project"}
ON_TOP = {"text": "When you shuffle, pick one of the cards to go on top.", "types": "Project"}
IN_BUY_PHASE = "+1 VP per card you gained in your Buy phase."
INSTEAD = {
    "text": "When you would gain a card, you may reveal this from your hand to instead gain a Silver.",
    "types": "Reaction",
}
GIFT = ("Action", "+1 Buy\n---\nThis is gained to your hand.")
BOUGHT = {"text": "When you gain a card you bought, +1 VP.", "types": "Landmark"}
DETAILS = [
    (
        on("supply.Gold=0", text="Gain a Gold. This turn, when you gain a copy of it, +1 VP."),
        "written: waiting",
        NO,
    ),
    (
        on("their.hand=Gold,Curse", text="Each other player discards a Gold (or reveals they can't)."),
        "told: reveal Curse",
        False,
    ),
    (on("", text="Each other player discards a card.", more=THREE), "resolves(1)", NO),
    (
        on("", text="Each other player discards a card.", more={"opponents": THREE["opponents"][::-1]}),
        "resolves(1)",
        NO,
    ),
    (
        on("turn=opponent", text="Each player gains a Curse.", more=THREE),
        "len(gained) * 10 + len(end.opponent.discard)",
        {11},
    ),
    (
        on("turn=opponents[1] supply.Curse=1", text="Each other player gains a Curse.", more=THREE),
        "len(end.opponent.discard)",
        {0},
    ),
    (
        on("projects=Trial hand=Moat deck=Copper discard=Gold", "play Moat", **BOTTOM),
        "options: a card to put",
        {"Gold"},
    ),
    (
        on("projects=Trial hand=Moat deck=Copper discard=Gold,Curse", "play Moat", **ON_TOP),
        count("Copper", "you.hand"),
        {1},
    ),
    (on("", text="Gain a Gold."), "told: no pile has", False),
    (on("hand=Gold", text=PASSING), "options: a card to pass", set()),
    (on("hand=Gold", text=PASSING, more=THREE), "options: a card to pass", {"Gold", "Estate"}),
    (
        on("hand=Moat", text="Play an Action from your hand once per Gold in your hand."),
        "len(end.you.hand)",
        {1},
    ),
    (
        on(f"hand=Trial,Lamp {DECKS}", "play Trial, end-turn", "Play an Action from your hand.", Lamp=LATER),
        "len(end.you.in_play)",
        {1},
    ),
    (
        on(
            f"hand=Lamp,Throne_Room,Festival actions=2 {DECKS}",
            "play Lamp, play Throne Room, end-turn",
            Lamp=LATER,
        ),
        "len(end.you.in_play)",
        {1},
    ),
    (on(f"{FEWER} this_turn.gained=Moat", text="Name a card."), "options: the card to name", {"Trial"}),
    *(
        (on("", text=f"{verb} a card from your hand."), f"told: {verb.lower()} none", False)
        for verb in ("Discard", "Trash", "Reveal")
    ),
    (on("deck=1", text="+2 Cards"), "end.you.shuffles", {0}),
    (on("deck=2", text="+2 Cards"), "resolves(1)", YES),
    (
        on(
            "hand=Trial,Lamp actions=2",
            "play Trial, next, buy Curse",
            "You can't buy Coppers this turn.",
            Lamp=("Action", "You can't buy Curses this turn."),
        ),
        "refused",
        ALLOWED,
    ),
    (on(f"{LAST} vp=1", "end-turn"), "options: who began", set()),
    (on("hand=Workshop,Trial actions=2", "play Workshop, play Trial", IN_BUY_PHASE), "end.you.vp", {0}),
    (
        on(
            "hand=Trial,Lamp phase=buy",
            "play Lamp",
            IN_BUY_PHASE,
            Lamp=("Treasure", "Each other player gains a Curse."),
        ),
        "written: 'Curse', 'in_buy_phase'",
        NO,
    ),
    (on("exile=Silver", text="Gain a Gold."), "options: its copies from Exile", set()),
    (
        on(
            "last_turn.played=Moat earlier.gained=Gold hand=Trial",
            "end-turn",
            "+1 VP per card you've gained this game.",
        ),
        "written: Moat",
        NO,
    ),
    (on("", text="+$1"), "told: +1 coins", False),
    (on("coffers=1", text="+1 Buy", rules="2024"), "end.you.coins", {0, 1}),
    (on("coffers=1", text="+1 Buy", rules="2024"), "told: -0", False),
    (on("", text="+1 Buy", rules="2024"), "options: Coffers", set()),
    (on("coffers=1", text="+1 Buy"), "end.you.coins", {0}),
    (on("coins=1 debt=1", text="You may pay off Debt. If you do, +1 VP."), "end.you.vp + end.you.debt", {1}),
    (on(FEWER, text=ROTATE, more={"supply.Mix": ["Moat", "Village", "Moat"]}), RUNS, {21}),
    (on(FEWER, text=ROTATE, more={"supply.Mix": ["Moat", "Village", "Village"]}), RUNS, {12}),
    (
        on("supply.Copper=0 hand=Trial,Lamp", "play Lamp", **INSTEAD, Lamp=("Action", "Gain a Copper.")),
        "len(gained)",
        {0},
    ),
    (on("supply.Gold=0", text="Gain a Gold."), "end.you.gains", {0}),
    (on("supply.Lamp=1", text="Gain a Lamp onto your deck.", Lamp=GIFT), "len(end.you.deck)", {1}),
    (on("supply.Lamp=1", text="Gain a Lamp. Gain a Gold.", Lamp=GIFT), "len(end.you.hand)", {1}),
    (on("deck=Curse", text="Gain a Gold onto your deck. +1 Card"), count("Gold", "you.hand"), {1}),
    (on("landmarks=Trial hand=Workshop", "play Workshop", **BOUGHT), "end.you.vp", {0}),
    (on("landmarks=Trial phase=buy", "buy Copper", **BOUGHT), "end.you.vp + len(purchases)", {2}),
    (on("phase=buy coins=2", "buy Copper"), "end.you.coins", {2}),
    (
        on(
            "landmarks=Trial turn=opponent phase=buy",
            "opponent: buy Copper",
            "When a player gains a card, they get +1 VP.",
            "Landmark",
        ),
        "end.opponent.vp * 10 + end.you.vp",
        {10},
    ),
    (on("you.extra_turns=1", "end-turn"), "options: the extra turn to", set()),
    (
        on("phase=night projects=Trial", "end-turn", "At the start of your Buy phase, +1 VP.", "Project"),
        "end.you.vp",
        {0},
    ),
    (on("projects=Trial", "end-turn", "At the end of your Buy phase, +1 VP.", "Project"), "end.you.vp", {1}),
    (on("this_turn.gained=Gold their.last_turn.gained=Curse", "end-turn"), "written: this_turn", NO),
    (on("", text="Add 1 VP to the Gold pile."), 'end.pile_vp["Silver"]', {0}),
    (
        on(
            "",
            text="+1 Buy\n---\nWhen another player gains a card, you may reveal this from your hand for +1 VP.",
            types="Reaction",
            ability=1,
        ),
        "options: who triggered it",
        set(),
    ),
    (on("", text="+1 Buy\n---\nOverpay: +1 VP per $1 overpaid.", ability=2), "options: to overpay", set()),
    (
        on(
            "their.hand=Trial",
            text="+1 Buy\n---\nWhile this is in play, when you play a card, +1 VP.",
            ability=2,
        ),
        "end.you.vp",
        set(),
    ),
    (
        on("", text="When you gain a Gold, +1 VP.", types="Landmark"),
        "options: the card that triggers it",
        {"Gold"},
    ),
    (on("trash=Gold", text="When you trash a card, +1 VP.", types="Landmark"), "end.you.vp", {1}),
    (on("out_of_play=true", text="Trash this. If you do, +1 VP."), "end.you.vp", {0}),
    (on("", text="Gain a Horse.", Horse=("Action", "+1 Buy")), 'end.stock["Horse"]', {9}),
    (on("", text="Gain a Prize.", Cup=("Action Prize", "+1 Buy")), 'end.stock["Cup"]', {0}),
]


@pytest.mark.parametrize(
    ("made", "query", "expected"),
    [*COSTS, *BUYING, *TURNS, *HISTORY, *POSSESSION, *PLAYING, *PILES, *DETAILS],
)
def test_what_can_happen(made, query, expected):
    assert Runs(GAME, GAME.scenario(made())).answer(query) == expected


@cache
def small_game():
    return next(iter(GAME.small_games(request(), frozenset())))


@pytest.mark.parametrize(("turn", "allowed"), [("you", False), ("opponent", True)])
def test_an_opponents_move_is_made_in_their_turn(turn, allowed):
    given, whole = request(None, f"turn={turn} phase=buy", ["next"]), small_game()
    scenario = replace(GAME.scenario(given), body=whole.moves[-1].body, library=whole.library)
    assert ("" in Runs(GAME, scenario).refusals()) == allowed


def test_a_card_that_is_played_by_name_has_its_printed_text():
    assert answer("always end.you.coins >= you.coins", "Play a Gold from your hand.") == "yes"


@pytest.mark.parametrize(
    ("one", "other", "at_most", "same"),
    [
        ((1, 1, 1), (1, 1, 1), True, True),
        *((tuple(int(n == part) for n in range(3)), (0, 0, 0), False, False) for part in range(3)),
        *(((0, 0, 0), tuple(int(n == part) for n in range(3)), True, False) for part in range(3)),
        (None, (0, 0, 0), False, False),
        ((0, 0, 0), None, False, False),
    ],
)
def test_costs_compare_part_by_part_and_a_missing_cards_with_none(one, other, at_most, same):
    left, right = (Cost.of(*parts) if parts else replace(Cost.of(), known=g.FALSE) for parts in (one, other))
    found = [compare(right).value for compare in (left.at_most, left.same, left.less)]
    assert found == [at_most, same, at_most and not same]


@pytest.mark.parametrize(
    ("text", "types", "is_read"),
    [
        ("Trash 12 differently named cards from your hand.", "Action", True),
        ("Trash 13 differently named cards from your hand.", "Action", False),
        ("+1 Buy\n---\nThis costs $1 less if you have any Debt.", "Action", True),
        ("+1 Buy\n---\nThis costs $1 less if you have a card costing $5 in play.", "Action", False),
        ("When you gain a card you bought, +1 VP.", "Project", True),
        ("When you trash a card you bought, +1 VP.", "Project", False),
        ("+1 Buy. If you bought a Gold, +$1.", "Action", True),
        ("When you shuffle, pick one of the cards to put on the bottom.", "Project", True),
        ("When you shuffle, pick one of the cards to put onto your deck.", "Project", False),
        ("Choose a Supply pile. Add 1 VP to the chosen pile.", "Action", False),
        ("When you gain a card, +1 VP. Add 1 VP to the chosen pile.", "Landmark", True),
    ],
)
def test_what_the_model_cannot_follow_is_unread(text, types, is_read):
    assert (not reading(text, types=types).failures) == is_read


@pytest.mark.parametrize(
    ("text", "types", "remedies"),
    [
        ("At the start of your next turn, +$1.", "Action", ["Add the type Duration."]),
        ("At the start of your next turn, +$1.", "Event", []),
        ("+$1", "Action Reaction", ["Add the text that makes it a Reaction, or drop that type."]),
        ("+$1\n---\nWhen you gain a card, +1 VP.", "Action Reaction", []),
        ("+$1", "Action Attack", ["Add the text that makes it an Attack, or drop that type."]),
    ],
)
def test_types_must_fit_the_text(text, types, remedies):
    assert [slip.remedy for slip in mismatches(reading(text, types=types))] == remedies


@pytest.mark.parametrize(
    ("text", "choice"), [("Gain a Gold.", False), ("Gain a Treasure.", True), ("Gain a copy of this.", False)]
)
def test_a_gain_is_a_choice_unless_its_words_fix_the_pile(text, choice):
    found = reading(text)
    assert ("choice" in found.read_back.card(found.trees)) == choice


def test_players_can_tell_of_a_cards_position_only_how_many_lie_above_it_in_its_deck():
    start = GAME.scenario(request(None, "hand=Moat deck=Gold,Curse,Silver their.deck=3", ["next"])).start
    silver = g.Const(Card.ref, start[Card.title.name].index("Silver"))
    g.put(start, Card.position, silver.value, 7)
    assert holds(Card.position.seen_as(silver)[0].eq(2), start)
