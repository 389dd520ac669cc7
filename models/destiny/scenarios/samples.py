"""States that suit an ability, going by its words. They only guide searches, and prove nothing.

Each is as small as the words allow, since `diff` tries every run from it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from verifier.game import Request, StateData

from ..state import schema as s
from ..language.reading import Part, Text
from ..language.vocabulary import vocabulary_of
from .cues import Cues, among, in_plain_words
from .steps import chosen_part

Entry = dict[str, Any]

_MOST_THINGS = 7
_KIT = ("weapon", "equipment", "ability", "form")
_HAS = r"(?:ha(?:s|ve)|are|is|if|with|and) (?:exactly )?#"
_THRESHOLDS = {
    "damage": [rf"{_HAS} damage"],
    "shields": [rf"{_HAS} shields?"],
    "stored": [rf"{_HAS} resources? (?:are )?on"],
    "resources": [rf"{_HAS} resources?\b(?! on| are)"],
    "hand": [r"(?:ha(?:s|ve)) # (?:\w+ )?cards? in (?:\w+ )?hand"],
    "discard": [r"(?:ha(?:s|ve)|if) # cards? (?:are )?in \w+ discard"],
    "upgrades": [rf"{_HAS} (?:\w+ )?(?:upgrade|mod|weapon)"],
    "value": [r"value of #"],
    "cost": [r"costs? (?:of |is |is not equal to )?#"],
    "points": [r"# points"],
    "remaining": [r"# remaining health"],
    "health": [r"# health"],
    "pool": [rf"{_HAS} (?:[^\s,.]+ ){{0,6}}?(?:dice|die|symbols)\b"],
}


def samples(request: Request) -> Iterator[StateData]:
    text, part = chosen_part(request)
    whole, vocabulary = text.reading.text, vocabulary_of(request.context)
    limits = " ".join(whole[slice(*a.span)] for a in text.reading.abilities if a.kind == "restriction")
    printed = f"{limits} {whole[slice(*part.ability.span)]}"
    words = in_plain_words(printed)
    cues = Cues(words, tuple(among(words, vocabulary.subtypes)))
    titles = [
        t
        for t in vocabulary.titles
        if len(t) > 2 and t in printed and re.search(rf"\b{re.escape(t)}", printed)
    ]
    titles = sorted((t for t in titles if not any(t != u and t in u for u in titles)), key=printed.find)
    needed = Cues(limits.casefold(), tuple(among(limits.casefold(), vocabulary.subtypes))).traits()
    edges = max(len(cues.edges(*patterns)) for patterns in _THRESHOLDS.values())
    for past in range(min(max(edges, 1), 4)):
        yield _Stock(replace(cues, past=past), text, part, titles).state()
    yield _Stock(cues, text, part, [], lean=True).state()
    yield {"you": {"characters": [needed]}} if needed and text.hosts[0] == "character" else {}


class _Stock:
    """One state. A lean one fails most conditions, and has little to lose."""

    def __init__(self, cues: Cues, text: Text, part: Part, titles: list[str], lean: bool = False) -> None:
        self._cues, self._text, self._part, self._titles, self._lean = cues, text, part, titles, lean
        self._says = cues.says
        self._plenty = max(map(int, re.findall(r"\d+", cues.words)), default=1) + 2

    def state(self) -> StateData:
        you, opponent, this = self._player(True), self._player(False), self._this()
        if self._text.reading.card.figures.get("type") == "character":
            # Its printed figures stand, so the others are its team.
            own = {
                key: you["characters"][0][key] for key in ("shields", "dice", "upgrades", "downgrades", "id")
            }
            first = you["characters"][0]
            damage = min(first["damage"], self._text.reading.card.figures.get("health", 10) - 1)
            others = you["characters"][1:] or ([] if self._lean else [self._character(True, 1)])
            you["characters"] = [{**own, "damage": damage, "elite": not self._lean}, *others]
            this = {key: value for key, value in this.items() if key in ("die", "resources")}
        if self._says("pilot") and not self._lean and (this.get("id") or you["supports"]):
            you["characters"][0]["piloting"] = "this" if this.get("id") else "vehicle"
        theirs = self._says("give control|take control|not control|an opponent controls the") != self._lean
        return {
            "you": you,
            "opponent": opponent,
            "this": this,
            "battlefield": "opponent" if theirs != self._says("give control") else "you",
            "first_round": self._says("first round") and not self._lean,
            "own_battlefield": self._says("fighting") and not self._lean,
            "trigger_amount": self._plenty
            if self._says("before|that much|that many") and not self._lean
            else 1,
        }

    def _figure(self, name: str, usual: int, lean: int = 0) -> int:
        edge = self._cues.edge(*_THRESHOLDS[name])
        return lean if self._lean else usual if edge is None else edge

    def _count(self, noun: str, least: int = 1) -> int:
        several = (
            2
            if self._says(rf"(any number of|each|all|another|other|number of) ([^\s,.]+ ){{0,4}}({noun})")
            else 1
        )
        return least if self._lean else min(self._cues.count(noun, max(least, several)), _MOST_THINGS)

    def _this(self) -> Entry:
        this: Entry = {}
        kind = self._text.reading.card.figures.get("type", "event")
        if kind != "event" and not self._lean:
            this |= self._tokens(self._plenty)
        if kind == "support":
            this |= {
                "id": "this",
                "upgrades": self._attached("upgrade") if self._says("mod|attached") else [],
            }
        if self._says("ready this") and not self._says("exhaust this"):
            this["exhausted"] = True
        if self._part.uses_die:
            pooled = not self._says(r"\broll this die") or self._part.ability.kind == "special"
            this["die"] = {"in_pool": pooled}
            sides = "".join(self._text.reading.card.figures.get("sides", ()))
            codes = {"melee": "MD", "ranged": "RD", "indirect": "ID", "shield": "Sh", "blank": "-"}
            shown = [name for name in self._cues.symbols() if codes.get(name, "?") in sides]
            if shown and self._part.ability.kind != "special":
                this["die"]["symbol"] = shown[0]
        return this

    def _tokens(self, many: int) -> Entry:
        cues = {
            "damage": "damage (on|from)",
            "shields": "shields? (on|from)",
            "stored": "resources? (on|from|are)",
        }
        counts = {
            name: self._figure(name, many if self._says(f"{cue}|tokens") else 0) for name, cue in cues.items()
        }
        return {"resources" if name == "stored" else name: count for name, count in counts.items()}

    def _player(self, yours: bool) -> Entry:
        cards = self._says(r"card|hand|deck|play |discard")
        hand = self._figure("hand", self._count("cards?") + 1 if cards else 1, 1)
        supports = (
            self._count("supports?|vehicles?")
            if self._says(r"(?<!this )support|vehicle|\bmod|a card|droid")
            else 0
        )
        player: Entry = {
            "resources": self._figure("resources", self._plenty + 3, int(yours)),
            "hand": self._pile(hand),
            "deck": self._pile(
                self._plenty + 3 if self._says("deck|draw") and not self._lean else 1, rising=True
            ),
            "discard": self._pile(
                self._figure("discard", self._count("cards?") if self._says("pile") else 0)
            ),
            "characters": [self._character(yours, n) for n in range(self._team_size())],
            "supports": [
                self._support(yours, n) for n in range(max(supports, self._text.hosts[0] == "support"))
            ],
            "plots": [self._card(0, "plot")] if self._says("(?<!this )plot") and not self._lean else [],
            "pool": self._pool(yours),
            "set_aside": self._set_aside() if yours else [],
        }
        if self._says("defeated [^.]*characters?") and not self._lean:
            fallen = {**self._cues.traits(), "damage": 10, "defeated": True}
            player["characters"] += [fallen] * (self._plenty - 1 if self._says("number of defeated") else 1)
        if self._says("more [^.]* than|fewer [^.]* than") and yours == self._says("more [^.]* than"):
            player["hand"] = [*player["hand"], {}]
            player["characters"].append(self._character(yours, len(player["characters"])))
        if self._says("opponent has at least") and not yours:
            player["resources"] += self._plenty - 2
        return player

    def _team_size(self) -> int:
        subtypes = "|".join(name.replace("-", ".") + "s" for name in self._cues.subtypes) or "$^"
        if self._says("exactly 1 character|only character"):
            return 1 + self._lean
        colors = len(among(self._cues.words, s.COLORS))
        several = self._says("distribut|move|exhausted|activate [^.]*activate|non-unique|another|other")
        least = max(colors, 1 + (several and not self._lean))
        size = self._count(f"characters|{subtypes}", least)
        spotted = [int(number) for number in re.findall(r"spot (\d+)", self._cues.words)]
        return max(spotted) if spotted and not self._lean else size

    def _card(self, number: int, type_: str) -> Entry:
        card = {
            **self._cues.traits(number),
            "type": type_,
            "cost": self._figure("cost", self._usual_cost(), 0),
        }
        if self._says("copy of this|copies of"):
            card["title"] = self._text.reading.card.name
        elif self._titles:
            card["title"] = self._titles[-1]
        return card | ({"detected": True} if self._says("detected") else {})

    def _usual_cost(self) -> int:
        return (
            self._plenty
            if self._says("cost by|maximum")
            else 1
            if self._says("odd|costs? (equal|less)")
            else 2
        )

    def _types(self) -> list[str]:
        words = self._cues.words.replace("this ", "this-").replace("vehicle", "support")
        found = [name for name in among(words, s.DECK_TYPES) if re.search(rf"(?<!this-){name}", words)]
        if self._says("copy of this event"):
            return ["event"]
        return found[:2] or ["upgrade" if self._cues.subtypes or self._says("its die") else "event"]

    def _pile(self, size: int, rising: bool = False) -> list[Entry]:
        types = self._types()
        turns = max(len(types), len(among(self._cues.words, s.AFFILIATIONS)))
        cards = [self._card(n % turns, types[n % len(types)]) for n in range(size)]
        if self._says("its die|'s die|' dice") and cards:
            cards[0]["dice"] = 1
        if rising and self._says("cheapest|combined cost") and cards:
            cards[0]["cost"] = 0
        return cards

    def _set_aside(self) -> list[Entry]:
        if self._lean or not self._says(
            r"set-aside|set (aside )?(that|those) di|to your team|roll an? [^.]* die into"
        ):
            return []
        count = min(self._plenty, _MOST_THINGS)
        card = self._card(0, "character" if self._says("team") else "upgrade")
        return [card] * count if self._says("team") else [{**card, "dice": count}]

    def _attached(self, type_: str) -> list[Entry]:
        count = self._figure("upgrades", self._count("upgrades|mods|weapons|abilities"))
        card = {**self._card(0, type_), **self._tokens(1), "dice": int(self._says(r"\bdi(c?)e\b"))}
        return [card] * min(count, s.MOST_UPGRADES if self._cues.edges(*_THRESHOLDS["upgrades"]) else 4)

    def _character(self, yours: bool, number: int) -> Entry:
        says, health = self._says, self._figure("health", 30, 30)
        remaining = self._cues.edge(*_THRESHOLDS["remaining"])
        damage = self._figure("damage", self._plenty if says("heal|move|damage (from|on)|damaged") else 0)
        dealt = sum(map(int, re.findall(r"deal (\d+)", self._cues.words)))
        named = self._titles and yours and not number
        kit = says(r"upgrade|titled|cards? attached") or not set(self._cues.subtypes).isdisjoint(_KIT)
        return {
            **self._cues.traits(number),
            **({"title": self._titles[0]} if named else {}),
            **({"unique": False} if says("non-unique") and number else {}),
            **({} if number or not yours else {"id": "first"}),
            "health": health,
            "damage": min(damage if remaining is None else health - remaining - dealt, health - 1),
            "shields": min(self._figure("shields", self._shields(yours, number)), s.MOST_SHIELDS),
            "points": self._figure("points", 12),
            "exhausted": says("exhausted|ready (?!this)")
            and (bool(number) or not says("exhaust |activate|ready ch")),
            "dice": [self._die(0, "character")] * says("activate [^t]|roll [^.]*into"),
            "upgrades": self._attached("upgrade")
            if kit and not number and not says("no cards attached")
            else [],
            "downgrades": self._attached("downgrade")
            if says("downgrade|bount(y|ies)(?! h)|curse|injury")
            else [],
        }

    def _shields(self, yours: bool, number: int) -> int:
        if self._says(r"(move|remove) [^.]*shields?|number of shields"):
            return (
                0
                if self._says("move [^.]*shields? from [^.]* to") and yours == bool(number)
                else s.MOST_SHIELDS
            )
        return int(self._says("blocked") and yours)

    def _support(self, yours: bool, number: int) -> Entry:
        support = {**self._card(number, "support"), **self._tokens(self._plenty)}
        support["dice"] = [self._die(0, "support")] * self._says("activate|roll")
        support["exhausted"] = self._says("ready |exhausted") and not self._says(
            "activate|exhaust (a|an|any) "
        )
        if self._says(r"(?<!no )\bmods?\b"):
            support["upgrades"] = self._attached("upgrade")
        return support | ({} if number else {"id": "vehicle" if yours else "their vehicle"})

    def _pool(self, yours: bool) -> list[Entry]:
        says = self._says
        if not says(r"(?<!this )\bdi(c?)e\b|symbols"):
            return []
        theirs = says(r"opponents?'s?|their|opponent has")
        anyones = says(r"(?:remove|reroll|turn|resolve|choose|each|number of) (?!one of|another one|this|that|it\b)"
                       r"(?![^.,]*\b(your|opponent|their|its|his|her|character's))")  # fmt: skip
        mine = says(r"\b(your|its|his|her|character's|you have)\b")
        count = self._count("dice|die")
        if not (mine or anyones if yours else theirs or (anyones and not mine)):
            count = int(anyones)
        elif says("maximum|number of [^.]*dice") and not self._lean:
            count = max(count, min(self._plenty - 1, _MOST_THINGS))
        if self._cues.edges(*_THRESHOLDS["pool"]) and yours != says(r"opponent has (\d|no|a )"):
            count = max(self._figure("pool", count, 1), 0 if says("has no dice") else 1)
        count += yours and says("more [^.]*dice[^.]* than")
        kinds = [kind for kind in s.DIE_KINDS if says(rf"(?<!non-){kind} (or \w+ |and \w+ )?di(c?)e")]
        kinds = kinds or ["support" if says("vehicle di|non-character") else "character"]
        symbols = self._cues.symbols()
        dice = []
        for n in range(max(count, len(symbols) if count else 0, len(kinds) if count else 0)):
            kind = kinds[n % len(kinds)]
            die = self._die(n, kind)
            if kind == "support" and says(r"(?<!this )support|vehicle"):
                die["card"] = "vehicle" if yours else "their vehicle"
            dice.append(die)
        return dice[: s.MOST_DICE - 1]

    def _die(self, number: int, kind: str) -> Entry:
        says, symbols = self._says, self._cues.symbols()
        if says("different (damage )?symbol"):
            symbols = list(s.SYMBOLS[1:] + s.SYMBOLS[:1])
        # A resource is the cheapest symbol to resolve.
        symbols = symbols or ["resource"]
        symbol = symbols[number % len(symbols)]
        usual = (
            self._plenty if says("maximum|doubl") else 1 if says("odd|that many|number of|less than") else 2
        )
        value = 0 if symbol in ("blank", "special") else self._figure("value", usual, 1)
        up = {"symbol": symbol, "value": value, "modifier": says("modifie") and bool(value)}
        up["cost"] = int(says("showing a (resource )?cost|cost showing")) * self._plenty * (symbol != "blank")
        wanted = [
            {"symbol": name, "value": 0 if name in ("blank", "special") else value or 1}
            for name in symbols[::-1]
        ]
        values = [{"symbol": "resource", "value": n} for n in self._cues.edges("value (?:of )?#")]
        higher = [{"symbol": "resource", "value": value + 1}] * says("higher")
        sides = [up, *wanted[:2], *values[:2], *higher, {"symbol": "shield", "value": 1}][:6]
        color = self._cues.traits(number).get("color", "gray")
        return {**up, "kind": kind, "color": color, "sides": sides}
