"""Keeps the state in step with the constant abilities in force (D102)."""

from __future__ import annotations

from collections.abc import Callable, Collection

from verifier import game as g
from verifier.game import Field, Group, Operand, Term, maximum, update

from ..state import schema as s
from ..state import zones as z
from . import cards, characters
from .events import announce

GRANT = "grant"
"""Its handlers add subtypes, keywords and traits."""
_GRANTED = (s.GAINED_SUBTYPES, s.GAINED_KEYWORDS, s.GAINED_COLORS, *s.TRAITS.values())


def recount(events: Collection[str], written: Collection[str]) -> None:
    """Only what these events' handlers, which write these fields, can change."""
    if GRANT in events:
        for column in _GRANTED:
            if column.name in written:
                update(s.SCHEMA.sorts[column.sort].all, lambda _, c=column: {c: frozenset()})  # type: ignore[misc]
        # One grant may rest on another.
        announce(GRANT, s.YOU)
        announce(GRANT, s.YOU)
    for name, figure in s.MODIFIED.items():
        if figure.event in events:
            announce(figure.event, s.YOU)
            _APPLY.get(name, _keep)(figure)
            figure.clear()


def enforce(events: Collection[str]) -> None:
    """What follows at once from a figure that has changed."""
    if s.MODIFIED["health"].event in events:
        weakened = g.collect(s.CARD.all.where(lambda card: z.alive(card) & s.WEAKENED(card)))
        update(weakened, lambda _: {s.WEAKENED: False})
        characters.settle_defeats(s.PLAYER.nothing, weakened)
    for type_ in s.ATTACHED_TYPES:
        if s.MODIFIED[f"{type_} limit"].event in events:
            _keep_within_limit(g.lift(type_, s.TYPE.type))


def _keep_within_limit(type_: Term) -> None:
    crowded = s.CARD.all.where(lambda host: z.can_hold(host) & cards.is_crowded(host, type_))
    with g.repeat(crowded.any()):
        cards.thin_out(g.pick(crowded, s.YOU, ""), type_)


def _keep(figure: g.Modified) -> None:
    update(figure.sort.all, lambda thing: {figure.bonus: figure.counted(thing)})


def _apply_health(figure: g.Modified) -> None:
    def values(card: Term) -> dict[Field, Operand]:
        wanted = s.HEALTH(card) - figure.bonus(card) + figure.counted(card)
        health, spent = maximum(wanted, 1), (wanted <= s.DAMAGE(card)) & ~s.DYING(card)
        return {
            s.HEALTH: health,
            figure.bonus: figure.bonus(card) + health - s.HEALTH(card),
            s.DAMAGE: g.minimum(s.DAMAGE(card), health),
            s.DYING: s.DYING(card) | spent,
            s.WEAKENED: spent,
        }

    with g.step("verb", "change health", "D102"):
        update(s.CARD.all.where(z.alive), values)


def _apply_shield_limit(figure: g.Modified) -> None:
    def values(card: Term) -> dict[Field, Operand]:
        bonus = maximum(figure.counted(card), -s.MOST_SHIELDS)
        return {figure.bonus: bonus, s.SHIELDS: g.minimum(s.SHIELDS(card), s.MOST_SHIELDS + bonus)}

    with g.step("verb", "change the shield limit", "D102"):
        update(s.CARD.all.where(z.is_character), values)


def _apply_to_side(column: Field, fixed: tuple[str, ...]) -> Callable[[g.Modified], None]:
    """The sides with these symbols have no such figure to change (D51)."""

    def apply(figure: g.Modified) -> None:
        def values(die: Term) -> dict[Field, Operand]:
            printed = column(die) - figure.bonus(die)
            changed = maximum(printed + figure.counted(die), 0)
            return {column: changed, figure.bonus: changed - printed}

        with g.step("verb", "change a side", "D102"):
            update(s.DIE.all.where(lambda die: s.IN_POOL(die) & ~s.shown(die).symbol.among(*fixed)), values)

    return apply


_APPLY: dict[str, Callable[[g.Modified], None]] = {
    "health": _apply_health,
    "shield limit": _apply_shield_limit,
    "value": _apply_to_side(s.SHOWN.value, ("blank", "special")),
    "resource cost": _apply_to_side(s.SHOWN.cost, ("blank",)),
}


def lend_dice() -> None:
    """A card that is made elite gets its second die from a set-aside copy, if there is one (D105)."""

    def is_made_elite(card: Term) -> Term:
        return z.has_trait(card, "elite") | s.ELITE(card) & ~z.is_character(card)

    def move(dice: Group, card: Term, lender: Term) -> None:
        with g.step("verb", "lend a die", "D105"), g.when(s.CARD.exists(card)):
            moved = {s.DIE_CARD: card, s.DIE_OWNER: s.OWNER(card), s.LENDER: lender}
            update(dice, lambda _: {**moved, s.KIND: z.die_kind(card), s.IN_POOL: False})

    lapsed = s.DIE.all.where(lambda die: s.LENDER(die).present & ~is_made_elite(s.DIE_CARD(die)))
    with g.each(lapsed) as die:
        move(Group.of(die), g.let(s.LENDER(die)), s.CARD.nothing)
    single = s.CARD.all.where(lambda card: z.in_play(card) & is_made_elite(card) & z.dice_of(card).size.eq(1))
    with g.each(single) as card:

        def is_spare(die: Term) -> Term:
            copy = s.DIE_CARD(die)
            alike = s.TITLE(copy).eq(s.TITLE(card)) & s.PRINTING(copy).eq(s.PRINTING(card))
            return alike & s.ZONE(copy).eq("set_aside") & s.OWNER(copy).eq(s.OWNER(card)) & ~s.IN_POOL(die)

        die = g.pick(s.DIE.all.where(is_spare), s.OWNER(card), "")
        with g.when(die.present):
            update(Group.of(card).union(Group.of(s.DIE_CARD(die))), lambda _: {s.AS_PRINTED: frozenset()})
            move(Group.of(die), card, g.let(s.DIE_CARD(die)))
