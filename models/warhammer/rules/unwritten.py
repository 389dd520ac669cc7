"""The effect of a spell for which none is written."""

from __future__ import annotations

from verifier import game as g

from ..cards.book import Setting
from ..cards.powers import Occasion
from ..state import schema as s
from .casualties import heal, wound
from .dice import add_dice
from .ending import end
from .movement import swap
from .profile import change

_ANY = 10**6
_FLAGS = (s.FLEEING, s.ENGAGED, s.SCORCHED, s.MUST_TEST, s.MOVED, s.CAN_CAST, s.CAN_DISPEL)


def unwritten_effect(name: str, words: str, setting: Setting, occasion: Occasion) -> None:
    """A run stops here. A proof about the whole game goes on, after any number of the things that spells do."""
    if setting.library is None:
        g.unread(words, name)
        return
    more = g.let(True)
    with g.repeat(more):
        piece, other = (g.pick(s.PIECES.all, g.TABLE, "") for _ in range(2))
        amount = g.choose(g.TABLE, "", -_ANY, _ANY)
        with g.branch(g.TABLE, "") as deed:
            with deed.option("nothing more"):
                g.become(more, False)
            with deed.option("wound"):
                wound(setting, piece, amount)
            with deed.option("hit"):
                g.increase(s.HITS_TAKEN, piece, g.maximum(amount, 0))
            with deed.option("heal"):
                heal(piece, amount)
            with deed.option("change"):
                change(occasion.casting, piece, "anything", amount)
            with deed.option("move"):
                swap(piece, other)
            with deed.option("add dice"):
                add_dice(s.SIDE(piece), amount)
            with deed.option("end a spell"):
                end(g.Group.of(g.pick(s.ACTIVE, g.TABLE, "")), "a text ends it", "W47")
            for flag in _FLAGS:
                with deed.option(flag.name):
                    g.assign(flag, piece, amount > 0)
