"""State files, read and written."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from verifier import game as g

from ..cards.spells import Spell, lore_of
from ..language.shelf import Shelf
from ..state import schema as s
from ..state import traits
from ..state.roster import Roster, cell, labels, same_name

MOST_CHANGE = 100
_NO_LIMIT = 10**9
_SAVES = (s.ARMOUR, s.WARD, s.REGENERATION)
_COMMON = (
    *(s.NAME, s.ALIVE, s.ON_TABLE, s.FLEEING, s.ENGAGED, s.CAN_USE_BOUND, *s.PROFILE.values()),
    *(s.WOUNDS, s.WOUNDS_LOST, *_SAVES, s.MAGIC_RESISTANCE, s.TRAITS, s.SCORCHED, s.TESTED),
    *(*s.TABLE_NUMBERS, *s.TABLE_FLAGS),
)
_WIZARD = (s.LEVEL, s.CAST_BONUS, s.DISPEL_BONUS, s.FACE_BONUS, s.REROLLS, s.CAN_CAST, s.CAN_DISPEL)
_UNIT = (s.MODELS, s.LOST)
PLAIN_FIELDS = {"wizards": (*_COMMON, *_WIZARD), "units": (*_COMMON, *_UNIT)}
CASTING_FIELDS = (s.BOOSTED, s.TOTAL, s.IRRESISTIBLE, s.THIS_PHASE, s.ROUNDS_PASSED, s.DICE_USED)
_OTHER_KEYS = {
    "wizards": ("spells", "items", "attempts", "hit_by", "unit"),
    "units": ("items", "attempts", "hit_by"),
}
_RANGES = {
    s.LEVEL: (0, s.HIGHEST_LEVEL),
    **dict.fromkeys((*s.PROFILE.values(), s.WOUNDS_LOST), (0, s.HIGHEST_CHARACTERISTIC)),
    s.WOUNDS: (1, s.HIGHEST_CHARACTERISTIC),
    **dict.fromkeys((*_SAVES, s.MAGIC_RESISTANCE), (0, s.WORST_SAVE)),
    **dict.fromkeys((s.CAST_BONUS, s.DISPEL_BONUS, s.TOTAL), (-_NO_LIMIT, _NO_LIMIT)),
}
_GAME_KEYS = (*s.SIDES.members, "turn", "phase", "winds_rolled", "active", "pending")


def key_of(column: g.Field) -> str:
    return column.name.partition(".")[2]


def read_state(state: g.StateFile, shelf: Shelf) -> g.Store:
    return _Reader(g.Table(state.data, state.source, _GAME_KEYS), shelf).read()


class _Reader:
    def __init__(self, table: g.Table, shelf: Shelf) -> None:
        self.table, self.shelf, self.store = table, shelf, s.SCHEMA.empty_store()
        self.entries: dict[int, g.Table] = {}

    def read(self) -> g.Store:
        table, store = self.table, self.store
        g.put(store, s.TURN, 0, s.SIDES.members.index(table.choice("turn", s.SIDES.members, "you")) + 1)
        g.put(store, s.PHASE, 0, table.choice("phase", s.PHASE.type.values, "magic"))
        for side, name in enumerate(s.SIDES.members, 1):
            self._side(side, table.table(name, ("dice", *PLAIN_FIELDS)))
        for piece, entry in self.entries.items():
            self._belongings(piece, entry)
        keys = ("spell", "caster", "target", "duration", "changes", *map(key_of, CASTING_FIELDS))
        for entry in table.members("active", keys, "spell"):
            self._casting(entry, pending=False)
        if table.data.get("pending") not in (None, False, {}):
            g.put(store, s.PENDING, 0, self._casting(table.table("pending", keys), pending=True))
        g.put(store, s.WINDS_ROLLED, 0, table.flag("winds_rolled", _seems_under_way(store)))
        return store

    def _side(self, side: int, table: g.Table) -> None:
        g.put(self.store, s.DICE, side, table.number("dice", high=s.POOL_LIMIT))
        for kind, columns in PLAIN_FIELDS.items():
            for entry in table.members(kind, (*map(key_of, columns), *_OTHER_KEYS[kind]), "name"):
                row = {s.SIDE: side, s.IS_WIZARD: kind == "wizards", **_values(entry, columns)}
                if kind == "units" and "alive" not in entry:
                    row[s.ALIVE] = row[s.MODELS] > 0
                elif kind == "units" and not row[s.ALIVE] and "models" not in entry:
                    row[s.MODELS] = 0
                if kind == "wizards":
                    row[s.WOUNDS] += row[s.WOUNDS_LOST]  # His `wounds` are those that he has left.
                if not row[s.WOUNDS_LOST] < row[s.WOUNDS] <= s.HIGHEST_CHARACTERISTIC:
                    remedy = (
                        "A unit's is what one living model has lost. A wizard's adds to his wounds, up to 10."
                    )
                    entry.fail("wounds_lost", "is too high", remedy)
                taken = ("army", *self.store[s.NAME.name])
                if row[s.NAME] and any(same_name(row[s.NAME], other) for other in taken):
                    entry.fail(
                        "name", f'"{row[s.NAME]}" is taken', 'Moves need each name once, and "army" too.'
                    )
                (piece,) = g.add_things(self.store, s.PIECES, [row])
                self.entries[piece] = entry

    def _belongings(self, piece: int, entry: g.Table) -> None:
        is_wizard = cell(self.store, s.IS_WIZARD, piece)
        g.put(self.store, s.UNIT, piece, self._piece(entry, "unit"))
        held: dict[str, int] = {}
        for key, kinds in (
            ("spells", ("spell",)),
            ("items", ("bound", "arcane") if is_wizard else ("bound",)),
        ):
            for index, name in enumerate(entry.words(key)):
                card = self._card(name, entry, key, index)
                if card.name in held:
                    entry.fail(key, f"has {card.name} twice")
                if card.kind not in kinds:
                    remedy = "Spells go in spells and items in items. Only a wizard has an arcane item."
                    entry.fail(key, f"cannot hold {card.name}", remedy)
                held[card.name] = 0
        attempts = entry.table("attempts")
        for name in attempts.data:
            card = self._card(name, attempts, name)
            if card.name not in held:
                attempts.fail(name, "is not among its spells or items")
            held[card.name] = attempts.number(name, high=_NO_LIMIT if card.flag("repeatable") else 1)
        rows = [
            {
                s.HELD_NAME: name,
                s.IS_ITEM: self.shelf.take(name).kind != "spell",
                s.HOLDER: piece,
                s.ATTEMPTS: n,
            }
            for name, n in held.items()
        ]
        g.add_things(self.store, s.HELD, rows)
        lores = dict.fromkeys(lore_of({"lore": lore}) for lore in entry.words("hit_by"))
        if unknown := [lore for lore in lores if lore not in self.shelf.lores]:
            entry.fail(
                "hit_by",
                f'names no lore of these cards: "{unknown[0]}"',
                g.suggest(unknown[0], self.shelf.lores),
            )
        g.add_things(
            self.store, s.CHANGES, [{s.MADE_TO: piece, s.WHAT: traits.HIT_BY + lore} for lore in lores]
        )

    def _casting(self, entry: g.Table, pending: bool) -> int:
        if "spell" not in entry:
            entry.fail("spell", "is missing")
        spell = self._card(entry.text("spell"), entry, "spell")
        if not spell.castable or (spell.duration == s.INSTANT and not pending):
            entry.fail("spell", f"cannot be {spell.name}, which never stays in play")
        if entry.choice("duration", s.DURATION.type.values, spell.duration) != spell.duration:
            entry.fail("duration", f'must be "{spell.duration}", as that of {spell.name} is', "Leave it out.")
        row = _values(entry, CASTING_FIELDS)
        if row[s.BOOSTED] >= len(spell.casting_values):
            entry.fail("boosted", f"must be at most {len(spell.casting_values) - 1} for {spell.name}")
        caster = self._piece(entry, "caster") or self._likely_caster(entry, spell.name, pending)
        if not (spell.bound or cell(self.store, s.IS_WIZARD, caster)):
            entry.fail("caster", f"must be a wizard, since {spell.name} is not a bound spell")
        row |= {s.SPELL: spell.name, s.DURATION: spell.duration, s.CASTER: caster}
        row |= {s.TARGET: self._piece(entry, "target"), s.THIS_PHASE: entry.flag("this_phase", pending)}
        if row[s.THIS_PHASE] and "attempts" not in self.entries.get(caster, ()):
            for held in _held(self.store, caster):
                if cell(self.store, s.HELD_NAME, held) == spell.name:
                    g.put(self.store, s.ATTEMPTS, held, 1)
        (casting,) = g.add_things(self.store, s.CASTINGS, [{**row, s.CHANGES_KNOWN: "changes" in entry}])
        changes = entry.members("changes", ("on", "what", "by", "to"), "what")
        made = [{s.MADE_BY: casting, **self._change(change, row[s.TARGET])} for change in changes]
        g.add_things(self.store, s.CHANGES, made)
        return casting

    def _change(self, entry: g.Table, target: int) -> dict[g.Field, Any]:
        what, given = _word(entry, "what", entry.text("what"), traits.CHANGEABLE), entry.data.keys()
        ways = {"by": traits.MODIFIED, "to": traits.REPLACED}
        fitting = [key for key, names in ways.items() if what in names]
        if len(given & ways.keys()) != bool(fitting) or not given & ways.keys() <= {*fitting}:
            entry.fail("what", f"is {what}, which takes {' or '.join(fitting) or 'neither by nor to'}")
        if not (piece := self._piece(entry, "on") or target):
            entry.fail("on", "is missing", "Name the wizard or unit, or give the spell a target.")
        amount = entry.number("by", 0, -MOST_CHANGE, MOST_CHANGE) + _score(
            entry, "to", 0, 0, s.HIGHEST_CHARACTERISTIC
        )
        return {s.MADE_TO: piece, s.WHAT: what, s.AMOUNT: amount, s.SETS: "by" not in given}

    def _likely_caster(self, entry: g.Table, name: str, pending: bool) -> int:
        """Its only holder. A pending spell that nobody holds gets a plain wizard."""
        store, turn = self.store, cell(self.store, s.TURN)
        named = [held for held in g.things(store, s.HELD.name) if cell(store, s.HELD_NAME, held) == name]
        holders = [cell(store, s.HOLDER, held) for held in named]
        if pending:
            holders = [piece for piece in holders if cell(store, s.SIDE, piece) == turn]
            return int(holders[0] if holders else g.add_things(store, s.PIECES, [{s.SIDE: turn}])[0])
        if len(holders) != 1:
            entry.fail("caster", "is missing", "Name the wizard or unit that cast it.")
        return int(holders[0])

    def _piece(self, entry: g.Table, key: str) -> int:
        if not (name := entry.text(key)):
            return 0
        roster = Roster(self.store)
        return roster.find(name, None if roster.knows(name) else _place(entry, key))

    def _card(self, name: str, entry: g.Table, *path: str | int) -> Spell:
        return self.shelf.take(name, None if self.shelf.knows(name) else _place(entry, *path))


def write_state(store: g.Store) -> g.StateData:
    names = labels(store)
    state: dict[str, Any] = {}
    for side, side_name in enumerate(s.SIDES.members, 1):
        written = _changed(store, [s.DICE], side)
        for piece in names:
            if cell(store, s.SIDE, piece) == side:
                kind = "wizards" if cell(store, s.IS_WIZARD, piece) else "units"
                written.setdefault(kind, []).append(_piece_entry(store, piece, kind, names))
        if written:
            state[side_name] = dict(sorted(written.items(), key=lambda item: item[0] == "units"))
    if cell(store, s.TURN) != s.TURN.default:
        state["turn"] = s.SIDES.members[cell(store, s.TURN) - 1]
    state |= _changed(store, [s.PHASE], 0)
    if cell(store, s.WINDS_ROLLED) or _seems_under_way(store):
        state["winds_rolled"] = cell(store, s.WINDS_ROLLED)
    for casting in g.things(store, s.CASTINGS.name):
        entry = {"spell": cell(store, s.SPELL, casting)}
        entry |= {key_of(ref): names[it] for ref in (s.CASTER, s.TARGET) if (it := cell(store, ref, casting))}
        entry |= _changed(store, CASTING_FIELDS, casting)
        if cell(store, s.CHANGES_KNOWN, casting):
            entry["changes"] = [_change_entry(store, change, names) for change in _changes(store, casting)]
        if casting == cell(store, s.PENDING):
            state["pending"] = {key: value for key, value in entry.items() if key != "this_phase"}
        else:
            state.setdefault("active", []).append(entry)
    return state


def _piece_entry(store: g.Store, piece: int, kind: str, names: dict[int, str]) -> dict[str, Any]:
    entry = _changed(store, PLAIN_FIELDS[kind], piece)
    if kind == "wizards" and "wounds_lost" in entry:
        entry["wounds"] -= entry["wounds_lost"]
    marks = [change for change in _changes(store, 0) if cell(store, s.MADE_TO, change) == piece]
    if marks:
        entry["hit_by"] = sorted({cell(store, s.WHAT, mark).removeprefix(traits.HIT_BY) for mark in marks})
    attempts = {}
    for held in _held(store, piece):
        name = cell(store, s.HELD_NAME, held)
        entry.setdefault("items" if cell(store, s.IS_ITEM, held) else "spells", []).append(name)
        if count := cell(store, s.ATTEMPTS, held):
            attempts[name] = count
    castings = g.things(store, s.CASTINGS.name)
    if attempts or any(cell(store, s.CASTER, c) == piece and cell(store, s.THIS_PHASE, c) for c in castings):
        entry["attempts"] = attempts
    if kind == "wizards" and (unit := cell(store, s.UNIT, piece)):
        entry["unit"] = names[unit]
    return entry


def _changes(store: g.Store, casting: int) -> list[int]:
    return [change for change in g.things(store, s.CHANGES.name) if cell(store, s.MADE_BY, change) == casting]


def _change_entry(store: g.Store, change: int, names: dict[int, str]) -> dict[str, Any]:
    entry = {"on": names[cell(store, s.MADE_TO, change)], "what": cell(store, s.WHAT, change)}
    if entry["what"] not in traits.GRANTED:
        entry["to" if cell(store, s.SETS, change) else "by"] = cell(store, s.AMOUNT, change)
    return entry


def _word(entry: g.Table, key: str, written: str, options: Sequence[str]) -> str:
    word = "_".join(written.lower().replace("-", " ").split())
    if word not in options:
        entry.fail(key, f'cannot be "{written}"', g.suggest(word, options))
    return word


def _score(entry: g.Table, key: str, default: int, low: int, high: int) -> int:
    """Players write a save as "4+"."""
    if isinstance(written := entry.data.get(key), str):
        entry = g.Table({key: written.strip().removesuffix("+")}, entry.source, path=entry.path)
    return entry.number(key, default, low, high)


def _values(entry: g.Table, columns: Iterable[g.Field]) -> dict[g.Field, Any]:
    row: dict[g.Field, Any] = {}
    for column in columns:
        key = key_of(column)
        if column.type.kind == "bool":
            row[column] = entry.flag(key, column.default)
        elif column is s.TRAITS:
            row[column] = frozenset(_word(entry, key, one, traits.TRAITS) for one in entry.words(key))
        elif (column in s.TABLE_FLAGS and key in entry) or (
            column is s.BOOSTED and isinstance(entry.data.get(key), bool)
        ):
            row[column] = int(entry.flag(key))
        elif column in _SAVES:
            row[column] = _score(entry, key, column.default, *_RANGES[column])
        elif column.type.kind == "int":
            row[column] = entry.number(key, column.default, *_RANGES.get(column, (0, _NO_LIMIT)))
        else:
            row[column] = entry.text(key).strip()
    return row


def _changed(store: g.Store, columns: Iterable[g.Field], thing: int) -> dict[str, Any]:
    values = {column: value for column in columns if (value := cell(store, column, thing)) != column.default}
    return {
        key_of(column): sorted(value)
        if column is s.TRAITS
        else bool(value)
        if column in s.TABLE_FLAGS
        else value
        for column, value in values.items()
    }


def _held(store: g.Store, piece: int) -> list[int]:
    return [held for held in g.things(store, s.HELD.name) if cell(store, s.HOLDER, held) == piece]


def _seems_under_way(store: g.Store) -> bool:
    return any(store[s.DICE.name]) or bool(cell(store, s.PENDING))


def _place(entry: g.Table, *path: str | int) -> g.Place:
    """It scans the file, so it is only for errors."""
    return entry.source.place((*entry.path, *path))
