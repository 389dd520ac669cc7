"""A state file as a store."""

from __future__ import annotations

from typing import Any

from verifier.game import Field, StateFile, Store, Table, add_things, put, suggest

from ..cards.figures import tag
from ..cards.sides import BLANK, HOW_TO_WRITE, Printed, face_up, parse_side
from ..state import schema as s
from .placement import Placement

Row = dict[Field, Any]

PILES = ("hand", "deck", "discard", "set_aside")
TABLES = {"characters": ("character",), "supports": ("support",), "plots": ("plot", "battlefield")}
ATTACHED = {"upgrades": "upgrade", "downgrades": "downgrade"}
CARD_FIELDS = {
    column.name.partition(".")[2]: column
    for column in (
        *(
            s.TITLE,
            s.TYPE,
            s.COLOR,
            s.AFFILIATION,
            s.SUBTYPES,
            s.KEYWORDS,
            s.COST,
            s.POINTS,
            s.UNIQUE,
            s.ELITE,
        ),
        *(s.HEALTH, s.DAMAGE, s.SHIELDS, s.STORED, s.EXHAUSTED, s.DEFEATED, s.DETECTED, s.BORROWED),
    )
}
GAME_FIELDS = {
    column.name.partition(".")[2]: column
    for column in (s.BATTLEFIELD, s.FIRST_ROUND, s.OWN_BATTLEFIELD, s.GAME_OVER, s.TRIGGER_AMOUNT)
}
_CARD_KEYS = (*CARD_FIELDS, *ATTACHED, "dice", "id", "piloting")
_SIDE_KEYS = Printed._fields
_DIE_KEYS = (*_SIDE_KEYS, "kind", "color", "sides", "card")
_PLAYER_KEYS = ("resources", *PILES, *TABLES, "pool", "spare_dice")
_NAMES = ("you", "opponent")


def read_state(state: StateFile, placement: Placement) -> Store:
    return _Reader(Table(state.data, state.source, (*_NAMES, "this", *GAME_FIELDS)), placement).store()


def kind_for(type_: str) -> str:
    return "character" if type_ == "character" else "upgrade" if type_ in s.ATTACHED_TYPES else "support"


def _value(entry: Table, key: str, column: Field) -> Any:
    match column.type.kind:
        case "int":
            return entry.number(key, low=min(column.default, 1))
        case "bool":
            return entry.flag(key)
        case "tags":
            return frozenset(map(tag, entry.words(key)))
    return entry.choice(key, column.type.values) if column.type.values else entry.text(key)


class _Reader:
    def __init__(self, top: Table, placement: Placement) -> None:
        self._top, self._placement = top, placement
        self._this = top.table("this", (*_CARD_KEYS, "die", "zone", "host", "owner", "index"))
        self._cards: list[Row] = []
        self._dice: list[Row] = []
        self._ids: dict[str, int] = {}
        self._links: list[tuple[Row, Field, Table, str]] = []

    def store(self) -> Store:
        store = s.SCHEMA.empty_store()
        for key, column in GAME_FIELDS.items():
            if key in self._top:
                put(store, column, 0, _value(self._top, key, column))
        self._add_this()
        for player, name in enumerate(_NAMES, 1):
            entry = self._top.table(name, _PLAYER_KEYS)
            put(store, s.RESOURCES, player, entry.number("resources"))
            self._player(entry, player)
        self._settle_this()
        put(store, s.THIS, 0, 1)
        printed = self._placement.printed.items()
        put(store, s.PRINTED, 0, frozenset(f.name for f, value in printed if self._cards[0][f] == value))
        put(store, s.THIS_DIE, 0, self._this_die())
        for row, column, entry, key in self._links:
            if (name := entry.text(key)) not in self._ids:
                entry.fail(key, f'names no card\'s id: "{name}"', suggest(name, self._ids))
            row[column] = self._ids[name]
        add_things(store, s.CARD, self._cards)
        add_things(store, s.DIE, self._dice)
        return store

    def _add_this(self) -> None:
        """It is card 1. A character is completed from `you.characters[0]`."""
        this, placement = self._this, self._placement
        owner = _NAMES.index(this.choice("owner", _NAMES, "you")) + 1
        zone = this.choice("zone", s.ZONES, placement.zone)
        self._cards.append({**placement.printed, s.OWNER: owner, s.ZONE: zone})
        self._cards[0][s.POSITION] = 2 * this.number("index") - 1 if zone == "deck" else 0
        if placement.type != "character":
            self._fill(1, this, (placement.type,))

    def _settle_this(self) -> None:
        row, placement = self._cards[0], self._placement
        if placement.type not in s.ATTACHED_TYPES or row[s.ZONE] != "play":
            return
        if "host" in self._this:
            self._links.append((row, s.HOST, self._this, "host"))
            return
        player, type_ = row[s.OWNER] if placement.type == "upgrade" else 3 - row[s.OWNER], placement.hosts[0]
        if not self._first(player, type_):
            vehicle = {s.TYPE: "support", s.SUBTYPES: frozenset(["vehicle"])}
            self._cards.append({s.OWNER: player, s.ZONE: "play", **vehicle})
        row[s.HOST] = self._first(player, type_)

    def _first(self, player: int, type_: str) -> int:
        wanted = {s.OWNER: player, s.ZONE: "play", s.TYPE: type_}.items()
        rows = enumerate(self._cards, 1)
        return next((n for n, row in rows if wanted <= row.items() and not row.get(s.DEFEATED)), 0)

    def _player(self, entry: Table, player: int) -> None:
        for key, types in TABLES.items():
            for index, member in enumerate(entry.members(key, _CARD_KEYS, "title", int(key == "characters"))):
                if (player, index, key, self._placement.type) == (1, 0, "characters", "character"):
                    self._fill(1, member, types, self._this)
                else:
                    self._card(member, types, {s.OWNER: player, s.ZONE: "play"})
        if not self._first(player, "character") and not self._top.flag("game_over"):
            entry.fail("characters", "has no undefeated character", "Each player starts with one.")
        for zone in PILES:
            types = s.TYPES if zone == "set_aside" else s.DECK_TYPES
            for index, member in enumerate(entry.members(zone, _CARD_KEYS, "title")):
                self._card(
                    member, types, {s.OWNER: player, s.ZONE: zone, s.POSITION: 2 * index * (zone == "deck")}
                )
        for key in ("pool", "spare_dice"):
            for member in entry.members(key, _DIE_KEYS, "symbol"):
                kind = member.choice("kind", s.DIE_KINDS, "character")
                card = self._first(player, "character") if kind == "character" else 0
                self._dice.append(self._die(member, player, kind, card, key == "pool"))

    def _card(self, entry: Table, types: tuple[str, ...], row: Row) -> None:
        self._cards.append({s.TYPE: types[0], **row})
        self._fill(len(self._cards), entry, types)

    def _fill(self, number: int, entry: Table, types: tuple[str, ...], more: Table | None = None) -> None:
        row = self._cards[number - 1]
        entries = [entry] if more is None else [entry, more]
        for part in entries:
            part.choice("type", types, types[0])
            row |= {column: _value(part, key, column) for key, column in CARD_FIELDS.items() if key in part}
            if "title" in part:
                row[s.TITLE] = self._placement.titles.spelling(row[s.TITLE])
            if part.flag("borrowed") and row[s.ZONE] != "play":
                part.fail(
                    "borrowed", "is true of a card that is not in play", "It goes to its owner's piles."
                )
        _check_character(row, entries[-1] if more and more.data else entry)
        for part in entries:
            self._belongings(number, part)

    def _belongings(self, number: int, entry: Table) -> None:
        row = self._cards[number - 1]
        if "id" in entry and self._ids.setdefault(entry.text("id"), number) != number:
            entry.fail("id", "is the id of another card too")
        if "piloting" in entry:
            self._links.append((row, s.PILOTING, entry, "piloting"))
        for key, type_ in ATTACHED.items():
            owner = row[s.OWNER] if type_ == "upgrade" else 3 - row[s.OWNER]
            for member in entry.members(key, _CARD_KEYS, "title"):
                self._card(member, (type_,), {s.OWNER: owner, s.ZONE: "play", s.HOST: number})
        kind = kind_for(row[s.TYPE])
        for member in entry.members("dice", _DIE_KEYS, "symbol"):
            self._dice.append(
                self._die(member, row[s.OWNER], member.choice("kind", [kind], kind), number, False)
            )

    def _this_die(self) -> int:
        placement, this = self._placement, self._cards[0]
        if not placement.has_die and "die" not in self._this:
            return 0
        entry = self._this.table("die", (*_DIE_KEYS, "in_pool", "index"))
        pooled = entry.flag("in_pool", placement.special)
        die = self._die(entry, this[s.OWNER], kind_for(placement.type), 1, pooled, placement.sides)
        die[s.DIE_COLOR] = entry.choice("color", s.COLORS, this.get(s.COLOR, "gray"))
        pool = [n for n, row in enumerate(self._dice) if row[s.IN_POOL] and row[s.DIE_OWNER] == this[s.OWNER]]
        index = entry.number("index", len(pool))
        place = pool[index] if index < len(pool) else len(self._dice)
        self._dice.insert(place, die)
        return place + 1

    def _die(
        self, entry: Table, player: int, kind: str, card: int, pooled: bool, printed: tuple[Printed, ...] = ()
    ) -> Row:
        row: Row = {s.DIE_OWNER: player, s.KIND: kind, s.DIE_CARD: card, s.IN_POOL: pooled}
        row[s.DIE_COLOR] = entry.choice("color", s.COLORS, "gray")
        for fields, side in zip(s.AT_THE_START, _sides(entry, printed), strict=True):
            row |= zip(fields, side, strict=True)
        if "card" in entry:
            self._links.append((row, s.DIE_CARD, entry, "card"))
        return row


def _check_character(row: Row, entry: Table) -> None:
    if row[s.TYPE] != "character":
        return
    health, damage = row.get(s.HEALTH, s.HEALTH.default), row.get(s.DAMAGE, 0)
    if row.get(s.SHIELDS, 0) > s.MOST_SHIELDS:
        entry.fail("shields", f"must be at most {s.MOST_SHIELDS}, not {row[s.SHIELDS]}", "That is rule D33.")
    if damage > health:
        entry.fail("damage", f"must be at most the character's health, {health}, not {damage}")
    if row.get(s.DEFEATED, False) != (damage == health):
        remedy = "A character is defeated exactly when its damage equals its health (D38)."
        entry.fail("defeated", f"does not agree with damage {damage} and health {health}", remedy)


def _side(entry: Table) -> Printed:
    symbol = entry.choice("symbol", s.SYMBOLS, "blank")
    side = Printed(symbol, entry.number("value"), entry.number("cost"), entry.flag("modifier"))
    if symbol in ("blank", "special") and side.value:
        entry.fail("value", f"must be 0 on a {symbol} side", "Give the die another symbol (D51).")
    return side


def _listed_side(entry: Table) -> Printed:
    code = entry.text("symbol")
    if len(entry.data) > 1 or code.casefold() in ("", *s.SYMBOLS):
        return _side(entry)
    return parse_side(code) or entry.fail(None, f'cannot be "{code}"', HOW_TO_WRITE)


def _sides(entry: Table, printed: tuple[Printed, ...]) -> tuple[Printed, ...]:
    """Six sides, the one that shows first."""
    up = _side(entry)
    sides = tuple(map(_listed_side, entry.members("sides", _SIDE_KEYS, "symbol"))) or printed or (up,)
    if len(sides) > len(s.SIDES):
        entry.fail("sides", f"has more than {len(s.SIDES)} members")
    sides += (BLANK,) * (len(s.SIDES) - len(sides))
    stated = [key for key in _SIDE_KEYS if key in entry]
    fitting = [n for n, side in enumerate(sides) if all(getattr(side, k) == getattr(up, k) for k in stated)]
    if not fitting:
        entry.fail("symbol", "is on none of the die's sides", f"They are {', '.join(map(str, sides))}.")
    return face_up(sides, fitting[0])
