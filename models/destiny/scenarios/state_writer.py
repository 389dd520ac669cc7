"""A store as a state file, and what players call the things in it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from verifier.game import Field, StateData, Store, things

from ..cards.sides import BLANK, Printed
from ..state import schema as s
from .state_reader import ATTACHED, CARD_FIELDS, GAME_FIELDS, PILES, TABLES

_PLAYERS = {1: "you", 2: "opponent"}
_PLACES = {"hand": "in hand", "deck": "in deck", "discard": "in discard pile", "set_aside": "set aside"}
_TOKENS = ("damage", "shields", "resources", "exhausted", "defeated")


def write_state(store: Store) -> StateData:
    return _Writer(store).state()


def sides_of(store: Store, die: int) -> tuple[Printed, ...]:
    """The one that shows comes first."""
    others = (fields for face, fields in enumerate(s.SIDES) if face != store[s.FACE.name][die])
    return tuple(Printed(*(store[column.name][die] for column in fields)) for fields in (s.SHOWN, *others))


def describe(store: Store, sort: str, thing: int) -> str:
    def get(column: Field) -> Any:
        return store[column.name][thing]

    if sort == "die":
        up, whose = sides_of(store, thing)[0], "your" if get(s.DIE_OWNER) == 1 else "opponent's"
        die = "this die" if thing == store[s.THIS_DIE.name][0] else f"{whose} {get(s.KIND)} die"
        face = f"{'+' * up.modifier}{up.value} {up.symbol}" if up.value or up.modifier else up.symbol
        return f"{die} showing {face}" if get(s.IN_POOL) else die
    if sort != "card":
        return sort
    whose, zone = "your" if get(s.OWNER) == 1 else "opponent's", get(s.ZONE)
    if get(s.TITLE):
        return f"{whose} {get(s.TITLE)}"
    if zone != "play":
        return f"{whose} {get(s.TYPE)} {_PLACES.get(zone, '')}".strip()
    alike = _Writer(store).cards({s.OWNER: get(s.OWNER), s.ZONE: zone, s.TYPE: get(s.TYPE)}, with_this=True)
    return f"{whose} {get(s.TYPE)}" + (f" {alike.index(thing) + 1}" if len(alike) > 1 else "")


def _collection(key: str, members: list[dict[str, Any]], default: int = 0) -> dict[str, Any]:
    if any(members):
        return {key: members}
    return {} if len(members) == default else {key: len(members)}


class _Writer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._this, self._this_die = self._get(s.THIS), self._get(s.THIS_DIE)
        self._named: set[int] = set()

    def state(self) -> StateData:
        self._game()  # Finds the cards that need an id.
        return self._game()

    def cards(self, wanted: Mapping[Field, Any], with_this: bool = False) -> list[int]:
        found = [card for card in self._things("card", wanted) if with_this or card != self._this]
        return sorted(found, key=lambda card: self._get(s.POSITION, card) * (wanted.get(s.ZONE) == "deck"))

    def _get(self, column: Field, thing: int = 0) -> Any:
        return self._store[column.name][thing]

    def _things(self, sort: str, wanted: Mapping[Field, Any]) -> list[int]:
        return [t for t in things(self._store, sort) if all(self._get(f, t) == v for f, v in wanted.items())]

    def _fields(self, columns: Mapping[str, Field], thing: int) -> dict[str, Any]:
        values = {key: self._get(f, thing) for key, f in columns.items() if self._get(f, thing) != f.default}
        return {
            key: sorted(value) if isinstance(value, frozenset) else value for key, value in values.items()
        }

    def _id(self, card: int) -> str:
        self._named.add(card)
        return f"card {card}"

    def _first_character(self, player: int) -> int:
        wanted = {s.OWNER: player, s.ZONE: "play", s.TYPE: "character", s.DEFEATED: False}
        return next(iter(self.cards(wanted, with_this=True)), 0)

    def _game(self) -> dict[str, Any]:
        parts = {name: self._player(player) for player, name in _PLAYERS.items()}
        parts["this"] = self._this_card() if self._this else {}
        return {**{key: part for key, part in parts.items() if part}, **self._fields(GAME_FIELDS, 0)}

    def _player(self, player: int) -> dict[str, Any]:
        data = self._fields({"resources": s.RESOURCES}, player)
        for zone in PILES:
            data |= _collection(
                zone, [self._card(c, "event") for c in self.cards({s.OWNER: player, s.ZONE: zone})]
            )
        for key, types in TABLES.items():
            team = key == "characters"
            there = self.cards({s.OWNER: player, s.ZONE: "play"}, with_this=team)
            members = [self._card(card, types[0]) for card in there if self._get(s.TYPE, card) in types]
            data |= _collection(key, members, int(team))
        data |= _collection("pool", self._dice({s.DIE_OWNER: player, s.IN_POOL: True}, loose=True))
        spare = self._dice({s.DIE_OWNER: player, s.IN_POOL: False, s.DIE_CARD: 0}, loose=True)
        return data | _collection("spare_dice", spare)

    def _card(self, card: int, usual_type: str) -> dict[str, Any]:
        data = self._fields(CARD_FIELDS, card)
        if data.get("type") == usual_type:
            del data["type"]
        if card in self._named:
            data["id"] = self._id(card)
        if vehicle := self._get(s.PILOTING, card):
            data["piloting"] = self._id(vehicle)
        for key, type_ in ATTACHED.items():
            data |= _collection(
                key, [self._card(c, type_) for c in self.cards({s.HOST: card, s.TYPE: type_})]
            )
        return data | _collection("dice", self._dice({s.DIE_CARD: card, s.IN_POOL: False}, loose=False))

    def _this_card(self) -> dict[str, Any]:
        this = self._this
        type_, zone, owner, host = (self._get(column, this) for column in (s.TYPE, s.ZONE, s.OWNER, s.HOST))
        printed = self._get(s.PRINTED)
        data = {key: part for key, part in self._card(this, type_).items() if f"card.{key}" not in printed}
        if type_ == "character":
            data = {key: value for key, value in data.items() if key in _TOKENS}
        if zone != ("resolving" if type_ == "event" else "play"):
            data["zone"] = zone
        if zone == "deck":
            data["index"] = self.cards({s.OWNER: owner, s.ZONE: zone}, with_this=True).index(this)
        if owner != 1:
            data["owner"] = _PLAYERS[owner]
        if host and host != self._first_character(self._get(s.OWNER, host)):
            data["host"] = self._id(host)
        if die := self._this_die:
            pool = self._things("die", {s.DIE_OWNER: owner, s.IN_POOL: True})
            data["die"] = {"in_pool": die in pool, **self._die(die), "sides": self._codes(die)}
            if self._get(s.DIE_COLOR, die) == self._get(s.COLOR, this):
                data["die"].pop("color", None)
            if die in pool[:-1]:
                data["die"]["index"] = pool.index(die)
        return data

    def _dice(self, wanted: Mapping[Field, Any], loose: bool) -> list[dict[str, Any]]:
        dice = [die for die in self._things("die", wanted) if die != self._this_die]
        return [self._die(die) | (self._origin(die) if loose else {}) for die in dice]

    def _origin(self, die: int) -> dict[str, Any]:
        card, data = self._get(s.DIE_CARD, die), self._fields({"kind": s.KIND}, die)
        if card != (0 if data else self._first_character(self._get(s.DIE_OWNER, die))):
            data["card"] = self._id(card)
        return data

    def _die(self, die: int) -> dict[str, Any]:
        up, *others = sides_of(self._store, die)
        data = {key: part for key, part in up._asdict().items() if part != getattr(BLANK, key)}
        if any(side != BLANK for side in others):
            data["sides"] = self._codes(die)
        return data | self._fields({"color": s.DIE_COLOR}, die)

    def _codes(self, die: int) -> list[str]:
        return [str(side) for side in sides_of(self._store, die)]
