"""Moves as users write them."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NoReturn

from verifier import game as g

from ..cards.book import Setting
from ..cards.spells import Spell
from ..rules import moves
from ..rules.casting import Attempt
from ..rules.dice import FACES, Dice
from ..state import schema as s
from ..state.roster import Roster, cell, same_name
from .shelf import Shelf

_FORMS = {
    "winds": "winds DICE",
    "cast": "cast SPELL [boosted [N]] by WIZARD [at UNIT] DICE [miscast roll A,B]",
    "dispel": "dispel [SPELL] by WIZARD|army DICE",
    "scroll": "scroll by WIZARD",
    "decline": "decline",
    "drop": "drop SPELL",
    "kill": "kill NAME",
    "leave": "leave NAME",
    "next": "next",
}
_DICE_FORMS = "DICE is `dice 4`, `roll 1,2,6,6` or `roll 6,2 reroll 6,6`."
_DICE = re.compile(r"(?:^| )(?:dice (\d{1,9})|roll ([-\d ,]+?)(?: re-?roll ([-\d ,]+))?)$", re.IGNORECASE)
_MISCAST = re.compile(r" miscast roll ([-\d ,]+)$", re.IGNORECASE)
_LONGEST = 500


@g.by_value
class Parsed:
    kind: str
    write: Callable[[Setting], None]
    spell: Spell | None = None


class Notation:
    def __init__(self, shelf: Shelf, store: g.Store) -> None:
        self._shelf, self._store, self._roster = shelf, store, Roster(store)
        self._text = self._verb = ""

    def parse(self, text: str) -> Parsed:
        self._text = " ".join(text.split())
        verb, _, rest = self._text.partition(" ")
        self._verb = verb.lower()
        if len(self._text) > _LONGEST:
            self._fail(f"it is longer than {_LONGEST} characters")
        match self._verb, rest:
            case "winds", _:
                before, dice = self._dice(rest)
                if not before:
                    return Parsed("winds", lambda setting: moves.winds(setting, dice))
            case "cast", _:
                return self._cast(rest)
            case "dispel", _:
                return self._dispel(*self._dice(rest))
            case "scroll", _ if rest.lower().startswith("by "):
                reader = self._piece(rest[3:])
                return Parsed("scroll", lambda setting: moves.scroll(setting, _ref(reader)))
            case "decline", "":
                return Parsed("decline", moves.decline)
            case "next", "":
                return Parsed("next", moves.next_)
            case "drop", _ if rest:
                spell = self._spell(rest)
                return Parsed("drop", lambda setting: moves.drop(setting, _in_play(setting, spell)))
            case "kill" | "leave", _ if rest:
                piece, move = _ref(self._piece(rest)), moves.kill if self._verb == "kill" else moves.leave
                return Parsed(self._verb, lambda _: move(piece))
        return self._fail("it is not a move")

    def _cast(self, words: str) -> Parsed:
        miscast = None
        if rolled := _MISCAST.search(words):
            words, faces = words[: rolled.start()], self._faces(rolled[1])
            if len(faces) != 2:
                self._fail("a roll on the miscast table is of two dice")
            miscast = sum(faces)
        words, dice = self._dice(words)
        what, who = self._split(words, "by", lambda left: self._shelf.knows(_unboosted(left)[0]))
        name, version = (what, 0) if self._shelf.knows(what) else _unboosted(what)
        spell, target = self._spell(name), 0
        if not self._roster.knows(who) and " at " in who.lower():
            who, aimed_at = self._split(who, "at", self._roster.knows)
            target = self._piece(aimed_at)
        caster = self._piece(who)
        attempt = Attempt(_ref(caster), g.lift(spell.name), g.lift(version), _ref(target), dice, miscast)
        return Parsed("cast", lambda setting: moves.cast(setting, attempt), spell)

    def _dispel(self, words: str, dice: Dice) -> Parsed:
        name, who = self._split(words, "by", lambda left: not left or self._shelf.knows(left))
        piece = 0 if same_name(who, "army") or same_name(who, "the army") else self._piece(who)
        wizard = _ref(piece)
        if not name:
            return Parsed("dispel", lambda setting: moves.dispel(setting, wizard, dice))
        spell, side = self._spell(name), cell(self._store, s.SIDE, piece)

        def write(setting: Setting) -> None:
            moves.dispel_active(setting, _in_play(setting, spell, side), wizard, dice)

        return Parsed("dispel-active", write)

    def _split(self, words: str, word: str, fits: Callable[[str], bool]) -> tuple[str, str]:
        """At the word. A name may hold it too, so the first split that leaves a known name is taken."""
        found = re.finditer(rf"(?:^| ){word}(?= )", words, re.IGNORECASE)
        splits = [(words[: match.start()], words[match.end() + 1 :]) for match in found]
        if not splits:
            self._fail(f'it lacks "{word}"')
        return next((split for split in splits if fits(split[0])), splits[-1])

    def _dice(self, words: str) -> tuple[str, Dice]:
        if not (match := _DICE.search(words)):
            self._fail("it does not end with its dice")
        if match[1]:
            return words[: match.start()], Dice(g.lift(int(match[1])))
        rolls = [self._faces(listed) for listed in match.groups()[1:] if listed]
        if len(rolls[0]) != len(rolls[-1]):
            self._fail("a re-roll lists every die again, also those that were kept")
        return words[: match.start()], Dice(g.lift(len(rolls[0])), rolls[-1], len(rolls) > 1)

    def _faces(self, listed: str) -> tuple[int, ...]:
        words = listed.replace(",", " ").split()
        for word in words or [listed]:
            if word not in map(str, FACES):
                self._fail(f"a die shows 1 to 6, not {word}")
        return tuple(map(int, words))

    def _spell(self, name: str) -> Spell:
        return self._shelf.take(name, self._place)

    def _piece(self, name: str) -> int:
        return self._roster.find(name, self._place)

    @property
    def _place(self) -> str:
        return f'the move "{self._text[:80]}"'

    def _fail(self, cause: str) -> NoReturn:
        form = _FORMS.get(self._verb)
        remedy = f"Write: {form}. {_DICE_FORMS * ('DICE' in form)}" if form else g.suggest(self._verb, _FORMS)
        raise g.InputError(cause, self._place, remedy.strip())


def _unboosted(words: str) -> tuple[str, int]:
    match = re.fullmatch(r"(.*) boosted(?: (\d{1,9}))?", words, re.IGNORECASE)
    return (match[1], int(match[2] or 1)) if match else (words, 0)


def _ref(piece: int) -> g.Term:
    return g.Const(s.PIECES.ref, piece)


def _in_play(setting: Setting, spell: Spell, against: int = 0) -> g.Term:
    """A casting of the spell, also from an item. Of several, one that the side `against` did not cast."""

    def casts_it(card: Spell) -> bool:
        return card.name == spell.name or same_name(card.figures.get("spell", ""), spell.name)

    named = s.ACTIVE.where(lambda one: setting.live.lists(s.SPELL(one), casts_it))
    hostile = named.where(lambda one: s.SIDE(s.CASTER(one)).ne(g.Const(s.SIDES.ref, against)))
    fitting = named.where(lambda one: hostile.holds(one) | ~hostile.any())
    return g.pick(fitting, s.TURN(), "which spell")
