"""A store as a state file, and what players call the things in it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from verifier.game import Field, StateData, Store, things

from ..cards.sides import BLANK, Printed
from ..state import schema as s
from .state_keys import (
    ATTACHED,
    CARD_FIELDS,
    CARD_LINKS,
    GAME_FIELDS,
    PILES,
    PLAYER_FIELDS,
    PRINTED_DICE,
    TABLES,
)

_PLAYERS = {1: "you", 2: "opponent"}
_PLACES = {"hand": "in hand", "deck": "in deck", "discard": "in discard pile", "set_aside": "set aside"}
_TOKENS = ("damage", "shields", "resources", "charm_tokens", "exhausted", "defeated")


def write_state(store: Store) -> StateData:
    return _Writer(store).state()


def sides_of(store: Store, die: int) -> tuple[Printed, ...]:
    """As they are printed. The one that shows comes first."""
    up = store[s.FACE.name][die]
    faces = [(s.SHOWN, up), *((fields, face) for face, fields in enumerate(s.SIDES) if face != up)]
    first, *others = (
        Printed(*(store[column.name][die] for column in (*fields, s.ODDITIES[face])))
        for fields, face in faces
    )
    value, cost = (store[s.MODIFIED[name].bonus.name][die] for name in ("value", "resource cost"))
    return first._replace(value=first.value - value, cost=first.cost - cost), *others


def describe(store: Store, sort: str, thing: int) -> str:
    def get(column: Field) -> Any:
        return store[column.name][thing]

    if sort == "die":
        up, whose = Printed(*map(get, s.SHOWN)), "your" if get(s.DIE_OWNER) == 1 else "opponent's"
        of = store[s.TITLE.name][get(s.DIE_CARD)] * (get(s.DIE_CARD) != store[s.THIS.name][0]) or get(s.KIND)
        die = "this die" if thing == store[s.THIS_DIE.name][0] else f"{whose} {of} die"
        face = f"{'+' * up.modifier}{up.value} {up.symbol}" if up.value or up.modifier else up.symbol
        return f"{die} showing {face}" if get(s.IN_POOL) else die
    if sort == s.QUEUE.sort.name:
        keyword = get(s.QUEUE.key).split()[1].capitalize() if get(s.QUEUE.key).startswith("keyword ") else ""
        return f"{keyword or 'that'} of {describe(store, 'card', get(s.QUEUE.card))}"
    if sort != "card":
        return sort
    whose, zone = "your" if get(s.OWNER) == 1 else "opponent's", get(s.ZONE)
    if (zone, get(s.TYPE)) == ("play", "battlefield") and thing != store[s.THIS.name][0]:
        return str(get(s.TITLE) or "the battlefield")
    called = (
        get(s.ID)
        if get(s.ID) not in (get(s.PRINTED), get(s.TITLE)) and not get(s.ID).startswith("card ")
        else ""
    )
    if get(s.TITLE) or called:
        return f"{whose} {get(s.TITLE) or called}" + f" ({called})" * bool(get(s.TITLE) and called)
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
        self._indexes: dict[tuple[object, ...], dict[tuple[Any, ...], list[int]]] = {}

    def state(self) -> StateData:
        self._game()  # Finds the cards that need an id.
        return self._game()

    def cards(self, wanted: Mapping[Field, Any], with_this: bool = False) -> list[int]:
        found = [card for card in self._things("card", wanted) if with_this or card != self._this]
        return sorted(found, key=lambda card: self._get(s.POSITION, card) * (wanted.get(s.ZONE) == "deck"))

    def _get(self, column: Field, thing: int = 0) -> Any:
        return self._store[column.name][thing]

    def _things(self, sort: str, wanted: Mapping[Field, Any]) -> list[int]:
        """From an index, since each card asks for what is on it."""
        if (index := self._indexes.get(key := (sort, *wanted))) is None:
            index = self._indexes[key] = {}
            for thing in things(self._store, sort):
                index.setdefault(tuple(self._get(column, thing) for column in wanted), []).append(thing)
        return index.get(tuple(wanted.values()), [])

    def _fields(self, columns: Mapping[str, Field], thing: int) -> dict[str, Any]:
        values = {key: self._get(f, thing) for key, f in columns.items() if self._get(f, thing) != f.default}
        return {
            key: sorted(value) if isinstance(value, frozenset) else value for key, value in values.items()
        }

    def _id(self, card: int) -> str:
        self._named.add(card)
        given = self._get(s.ID, card)
        return given if given and self._store[s.ID.name].count(given) == 1 else f"card {card}"

    def _first_character(self, player: int) -> int:
        wanted = {s.OWNER: player, s.ZONE: "play", s.TYPE: "character", s.DEFEATED: False}
        return next(iter(self.cards(wanted, with_this=True)), 0)

    def _game(self) -> dict[str, Any]:
        parts = {name: self._player(player) for player, name in _PLAYERS.items()}
        parts["this"] = self._this_card() if self._this else {}
        data = {**{key: part for key, part in parts.items() if part}, **self._fields(GAME_FIELDS, 0)}
        implied = self._get(s.ROUND) == 1 and not self._this
        data.pop("first_round", None)
        if self._get(s.FIRST_ROUND) != implied:
            data["first_round"] = not implied
        for card in self.cards({s.ZONE: "play", s.TYPE: "battlefield"}):
            data["battlefield_card"] = self._card(card, "battlefield")
        return data | self._turn()

    def _turn(self) -> dict[str, Any]:
        waiting = sorted(self._things(s.OWED.name, {}), key=lambda one: self._get(s.OWED_SINCE, one))
        owed, turn = [_PLAYERS[self._get(s.OWED_TO, one)] for one in waiting], _PLAYERS[self._get(s.TURN)]
        lasting = s.LASTING
        effects = [
            one for one in self._things(lasting.sort.name, {}) if self._get(lasting.stage, one) != "over"
        ]
        mover = owed[0] if owed else turn
        data = {"turn": mover * (mover != "you"), "owed": owed, "turn_of": turn * (turn != mover)}
        data["lasting"] = [self._lasting(effect) for effect in effects]
        return {key: value for key, value in data.items() if value}

    def _lasting(self, effect: int) -> str:
        kept = ((sort, self._get(column, effect)) for sort, column in s.LASTING.kept.items())
        about = [_PLAYERS[n] if sort == "player" else describe(self._store, sort, n) for sort, n in kept if n]
        return str(self._get(s.LASTING.words, effect)) + f" ({', '.join(about)})" * bool(about)

    def _history(self, player: int, card: int = 0, die: int = 0) -> dict[str, Any]:
        history, found = s.HISTORY, []
        for deed in self._things(
            history.sort.name, {history.things["card"]: card, history.things["die"]: die}
        ):
            if card or die or self._get(history.by, deed) == player:
                entry = {"verb": self._get(history.verb, deed), "by": _PLAYERS[self._get(history.by, deed)]}
                entry |= self._fields(
                    {"turns_ago": history.turns_ago, "from": s.CAME_FROM, "amount": s.HOW_MUCH}, deed
                )
                found.append(entry | ({"on": self._id(on)} if (on := self._get(s.PLAYED_ON, deed)) else {}))
        return _collection("history", found)

    def _player(self, player: int) -> dict[str, Any]:
        data = self._fields({**PLAYER_FIELDS, "won": s.WON}, player) | self._history(player)
        for zone in PILES:
            data |= _collection(
                zone, [self._card(c, "event") for c in self.cards({s.OWNER: player, s.ZONE: zone})]
            )
        for key, types in TABLES.items():
            team = key == "characters"
            there = self.cards({s.OWNER: player, s.ZONE: "play"}, with_this=team)
            members = [self._card(card, types[0]) for card in there if self._get(s.TYPE, card) == types[0]]
            data |= _collection(key, members, int(team))
        data |= _collection("pool", self._dice({s.DIE_OWNER: player, s.IN_POOL: True}, loose=True))
        spare = self._dice({s.DIE_OWNER: player, s.IN_POOL: False, s.DIE_CARD: 0}, loose=True)
        return data | _collection("spare_dice", spare)

    def _card(self, card: int, usual_type: str) -> dict[str, Any]:
        data, printed = self._figures(card, usual_type), self._get(s.PRINTED, card)
        if (card in self._named or self._get(s.ID, card) not in ("", printed)) and self._id(card) != printed:
            data["id"] = self._id(card)
        data |= self._history(0, card=card)
        data |= {key: self._id(to) for key, link in CARD_LINKS.items() if (to := self._get(link, card))}
        for key, type_ in ATTACHED.items():
            data |= _collection(
                key, [self._card(c, type_) for c in self.cards({s.HOST: card, s.TYPE: type_})]
            )
        if PRINTED_DICE in self._get(s.AS_PRINTED, card) and not self._dice_have_history(card):
            return data
        idle = self._dice({s.DIE_CARD: card, s.IN_POOL: False}, loose=False)
        return data | ({"dice": idle} if printed else _collection("dice", idle))

    def _dice_have_history(self, card: int) -> bool:
        remembered = {
            self._get(s.HISTORY.things["die"], deed) for deed in self._things(s.HISTORY.sort.name, {})
        }
        return not remembered.isdisjoint(self._things("die", {s.DIE_CARD: card, s.IN_POOL: False}))

    def _figures(self, card: int, usual_type: str) -> dict[str, Any]:
        """A printed card is named, with its title for the reader, and then only what differs from it."""
        data, printed, given = (
            self._fields(CARD_FIELDS, card),
            self._get(s.PRINTED, card),
            self._get(s.AS_PRINTED, card),
        )
        health = self._get(s.HEALTH, card) - self._get(s.MODIFIED["health"].bonus, card)
        data.pop("health", None)
        if health != s.HEALTH.default or (printed and self._get(s.TYPE, card) == "character"):
            data["health"] = health
        if not printed:
            return {key: value for key, value in data.items() if (key, value) != ("type", usual_type)}
        data = {"card": printed, "type": self._get(s.TYPE, card), **data}
        return {key: value for key, value in data.items() if key == "title" or f"card.{key}" not in given}

    def _this_card(self) -> dict[str, Any]:
        this = self._this
        type_, zone, owner, host = (self._get(column, this) for column in (s.TYPE, s.ZONE, s.OWNER, s.HOST))
        printed = self._get(s.AS_PRINTED, this)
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
        return [self._loose_die(die) if loose else self._die(die) for die in dice]

    def _loose_die(self, die: int) -> dict[str, Any]:
        card = self._get(s.DIE_CARD, die)
        if PRINTED_DICE in self._get(s.AS_PRINTED, card) and not self._dice_have_history(card):
            return {"card": self._id(card), "side": self._codes(die)[0], **self._past(die)}
        return self._die(die) | self._origin(die)

    def _origin(self, die: int) -> dict[str, Any]:
        card, data = self._get(s.DIE_CARD, die), self._fields({"kind": s.KIND}, die)
        if card != (0 if data else self._first_character(self._get(s.DIE_OWNER, die))):
            data["card"] = self._id(card)
        return data

    def _die(self, die: int) -> dict[str, Any]:
        up, *others = sides_of(self._store, die)
        data = {key: part for key, part in up._asdict().items() if part != getattr(BLANK, key)}
        of_printed = bool(self._get(s.PRINTED, self._get(s.DIE_CARD, die)))
        if up.oddity or (of_printed and not data):
            data = {"side": str(up)}
        if of_printed or up.oddity or any(side != BLANK for side in others):
            data["sides"] = self._codes(die)
        if of_printed or self._get(s.DIE_COLOR, die) != s.DIE_COLOR.default:
            data["color"] = self._get(s.DIE_COLOR, die)
        return data | self._past(die)

    def _past(self, die: int) -> dict[str, Any]:
        earlier = self._get(s.ROLLED_EARLIER, die) and self._get(s.IN_POOL, die)
        return self._history(0, die=die) | ({"rolled_earlier": True} if earlier else {})

    def _codes(self, die: int) -> list[str]:
        return [str(side) for side in sides_of(self._store, die)]
