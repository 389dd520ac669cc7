"""Cards with two faces (D109). No source says what becomes of a die, so only a face without one is turned down."""

from __future__ import annotations

from typing import Any

from verifier import game as g
from verifier.game import Card, Field, Operand, Term, UnmodelledError
from verifier.game import tree as t

from ...cards.figures import key_of, printed_fields, printed_sides, printing_of, type_of
from ...cards.sides import side_values
from ...rules import cards
from ...rules.events import announce
from ...state import schema as s
from ...state import zones as z
from ..lexicon import CHARACTER, LEXICON
from ..lowering import DestinyLowering

_UNPRINTED = (s.COLOR, s.AFFILIATION, s.COST, s.UNIQUE, s.SUBTYPES, s.KEYWORDS, s.AS_PRINTED)


@LEXICON.verb("flip", "{card-known:object} [and attach it to {card-phrase:goal}]", goal=CHARACTER)
def flip(run: DestinyLowering, do: t.Do) -> Term:
    if do.object != t.THIS or run.faces is None:
        raise UnmodelledError("the model flips only this card, and only where its other face is loaded")
    front, back = run.faces
    stays = type_of(back) == type_of(front) and not printed_sides(back) and back.name != front.name
    if printed_sides(front) or type_of(front) not in ("plot", "battlefield"):
        raise UnmodelledError("the model flips only a plot or a battlefield that has no die")
    if not (stays if do.goal is None else type_of(back) == "upgrade"):
        raise UnmodelledError(f"the model cannot flip it to a {type_of(back)} in this way")
    host = None if do.goal is None else run.things(do.goal, "attach it to").group.only
    if do.goal is not None and host is None:
        raise UnmodelledError("the model attaches it to one card only")
    card = run.this
    able = z.in_play(card) if host is None else z.in_play(card) & s.TYPE(card).eq("plot") & z.alive(host)

    def act() -> Term:
        done = g.let(able)
        with g.when(done):
            if host is None:
                _turn_over(card, front, back)
            else:
                _become_an_upgrade(card, back, host)
        return done

    return run.perform(able, act)


def _show(card: Term, face: Card) -> None:
    values: dict[Field, Operand] = {column: column.default for column in _UNPRINTED}
    values |= {
        **printed_fields(face),
        s.TITLE: face.name,
        s.PRINTED: key_of(face),
        s.PRINTING: printing_of(face),
    }
    g.note("{} is flipped, and is now {}", card, face.name, rule="D109")
    g.update(g.Group.of(card), lambda _: {**values, s.FLIPPED: True})
    announce("flipped", s.YOU, card=card)


def _turn_over(card: Term, front: Card, back: Card) -> None:
    """An ability that waited in the queue may find it flipped already."""
    with g.when(s.TITLE(card).eq(back.name)):
        _show(card, front)
    with g.otherwise():
        _show(card, back)


def _become_an_upgrade(card: Term, back: Card, host: Term) -> None:
    _show(card, back)
    if sides := printed_sides(back):
        placed = {s.DIE_OWNER: s.OWNER(card), s.DIE_CARD: card, s.DIE_COLOR: s.COLOR(card)}
        first: dict[Field, Any] = dict(zip(s.SIDES[0], sides[0], strict=False))
        g.new(s.DIE, {**placed, **side_values(sides), **first, s.KIND: "upgrade", s.IN_POOL: False})
    cards.attach(card, host)
