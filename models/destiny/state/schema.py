"""The state of a game of Destiny: players, cards and dice."""

from __future__ import annotations

from typing import Any, NamedTuple

from verifier.game import BOOL, INT, TEXT, Field, Operand, Schema, Sort, Term, enum, ite, tags

TYPES = ("event", "character", "upgrade", "downgrade", "support", "plot", "battlefield")
DECK_TYPES = ("event", "upgrade", "downgrade", "support")
ATTACHED_TYPES = ("upgrade", "downgrade")
COLORS = ("gray", "blue", "red", "yellow")
AFFILIATIONS = ("neutral", "hero", "villain")
ZONES = ("hand", "deck", "discard", "play", "set_aside", "resolving")
DAMAGE_SYMBOLS = ("melee", "ranged", "indirect")
SYMBOLS = ("blank", *DAMAGE_SYMBOLS, "shield", "resource", "disrupt", "discard", "focus", "special")
DIE_KINDS = ("character", "upgrade", "support")
MOST_SHIELDS, MOST_UPGRADES, MOST_IN_FORCE = 3, 3, 8

SCHEMA = Schema()
PLAYER = SCHEMA.sort("player", members=("you", "opponent"))
CARD = SCHEMA.sort("card", slots=5, bulk=True)
DIE = SCHEMA.sort("die", slots=3, bulk=True)
YOU, OPPONENT = PLAYER.member("you"), PLAYER.member("opponent")


def _total(sort: Sort, name: str) -> Field:
    """How much of something happened in the step, so that a diff sees every number on a card."""
    return sort.field(name, INT, scope="step")


def _scratch(sort: Sort, name: str) -> Field:
    """A verb's working value, which it clears again. A loop that writes only this costs a proof nothing else."""
    return sort.field(name, INT, scope="step", compared=False)


RESOURCES = PLAYER.field("resources", INT)
GAINED, LOST, SPENT, DRAWN, PLAYED, ACTIONS, PASSES = (
    _total(PLAYER, name) for name in ("gained", "lost", "spent", "drawn", "played", "extra_actions", "passes")
)
WON = PLAYER.field("won", BOOL, scope="step")

OWNER = CARD.field("owner", PLAYER.ref, YOU)
ZONE = CARD.field("zone", enum(*ZONES))
TYPE = CARD.field("type", enum(*TYPES))
TITLE = CARD.field("title", TEXT)
COLOR = CARD.field("color", enum(*COLORS))
AFFILIATION = CARD.field("affiliation", enum(*AFFILIATIONS))
SUBTYPES = CARD.field("subtypes", tags("subtypes"))
KEYWORDS = CARD.field("keywords", tags("keywords"))
COST = CARD.field("cost", INT)
POINTS = CARD.field("points", INT)
HEALTH = CARD.field("health", INT, 10)
DAMAGE = CARD.field("damage", INT)
SHIELDS = CARD.field("shields", INT)
STORED = CARD.field("resources", INT)
UNIQUE, ELITE, EXHAUSTED, DEFEATED, DETECTED = (
    CARD.field(name, BOOL) for name in ("unique", "elite", "exhausted", "defeated", "detected")
)
BORROWED = CARD.field("borrowed", BOOL)
"""It is in play under the control of the player who does not own it. `owner` is its controller."""
HOST = CARD.field("host", CARD.ref)
PILOTING = CARD.field("piloting", CARD.ref)


def _cards_above(card: Term) -> tuple[Term, ...]:
    deck = CARD.all.where(lambda other: ZONE(other).eq("deck") & OWNER(other).eq(OWNER(card)))
    return (ite(ZONE(card).eq("deck"), deck.where(lambda other: POSITION(other) < POSITION(card)).size, 0),)


POSITION: Field = CARD.field("position", INT, position=True, seen_as=_cards_above)
DYING = CARD.field("dying", BOOL, scope="history", compared=False)
ACTIVATABLE = CARD.field("activatable", BOOL, scope="history", compared=False)
DEALT, HEALED, SHIELDED, ACTIVATED = (
    _total(CARD, name) for name in ("dealt", "healed", "shielded", "activated")
)
CALLED_ON = _total(CARD, "called_on")
"""How often an effect asked for one of its abilities. Without its text, only this tells whose was used."""
# What a "before" ability changes about the event that it interrupts.
BLOCK, DISCOUNT = _total(CARD, "block"), _total(CARD, "discount")
AMBUSH = CARD.field("given_ambush", BOOL, scope="step")
SEEN_BY_YOU = CARD.field("seen_by_you", BOOL, scope="step")
SEEN_BY_OPPONENT = CARD.field("seen_by_opponent", BOOL, scope="step")
SCHEMA.knowledge += [SEEN_BY_YOU, SEEN_BY_OPPONENT]
ASSIGNED = _scratch(CARD, "assigned")


class SideFields(NamedTuple):
    symbol: Field
    value: Field
    cost: Field
    modifier: Field


class Side(NamedTuple):
    symbol: Term
    value: Term
    cost: Term
    modifier: Term


DIE_OWNER = DIE.field("owner", PLAYER.ref, YOU)
IN_POOL = DIE.field("in_pool", BOOL, True)
KIND = DIE.field("kind", enum(*DIE_KINDS))
DIE_COLOR = DIE.field("color", enum(*COLORS))
DIE_CARD = DIE.field("card", CARD.ref)


def _side_fields(suffix: str, **options: Any) -> SideFields:
    types = (enum(*SYMBOLS), INT, INT, BOOL)
    named = zip(SideFields._fields, types, strict=True)
    return SideFields(*(DIE.field(name + suffix, type_, **options) for name, type_ in named))


def _visible(die: Term) -> tuple[Term, ...]:
    nothing: tuple[Operand, ...] = ("blank", 0, 0, False)
    return tuple(ite(IN_POOL(die), part, zero) for part, zero in zip(shown(die), nothing, strict=True))


# The side that is up has fields of its own, so that only rolling and turning look at all six.
# Sides are numbered from the one that is up at the start, which the set-up copies to side 0.
SHOWN: SideFields = _side_fields("", seen_as=_visible)
SIDES = (_side_fields("0", scope="history", compared=False), *(_side_fields(str(n)) for n in range(1, 6)))
AT_THE_START = (SHOWN, *SIDES[1:])
FACE = DIE.field("face", INT, scope="history", compared=False)


def shown(die: Term) -> Side:
    """A die that has left the pool remembers it, for "the die you just removed"."""
    return Side(*(column(die) for column in SHOWN))


def side(die: Term, face: Term) -> Side:
    is_up = [face.eq(number) for number in range(1, len(SIDES))]
    parts = []
    for first, *others in zip(*SIDES, strict=True):
        part = first(die)
        for condition, column in zip(is_up, others, strict=True):
            part = ite(condition, column(die), part)
        parts.append(part)
    return Side(*parts)


ROLLED, TURNED, REMOVED, RESOLVED = (
    _total(DIE, name) for name in ("rolled", "turned", "removed", "resolved")
)
BONUS = _total(DIE, "bonus")
KEPT = DIE.field("kept", BOOL, scope="step", compared=False)
NEXT_FACE = _scratch(DIE, "next_face")
FORBIDDEN = {sort.name: sort.field("forbidden", BOOL, scope="step") for sort in (CARD, DIE)}

BATTLEFIELD = SCHEMA.field("battlefield", enum("you", "opponent"))
FIRST_ROUND = SCHEMA.field("first_round", BOOL)
OWN_BATTLEFIELD = SCHEMA.field("own_battlefield", BOOL)
GAME_OVER = SCHEMA.field("game_over", BOOL)
PHASE_ENDED = SCHEMA.field("phase_ended", BOOL, scope="step")
THIS = SCHEMA.field("this", CARD.ref)
PRINTED = SCHEMA.field("printed", tags("figures"), compared=False)
"""The figures of `this` that its card gives, which a state file need not repeat."""
THIS_DIE = SCHEMA.field("this_die", DIE.ref, compared=False)
TRIGGER_AMOUNT = SCHEMA.field("trigger_amount", INT, 1)
IN_FORCE = tuple(
    SCHEMA.field(f"in_force{n}", CARD.ref, scope="history", compared=False) for n in range(MOST_IN_FORCE)
)

QUEUE = SCHEMA.sort("queued", scope="step", compared=False)
"""The "after" abilities that have triggered."""
QUEUE_KEY = QUEUE.field("key", TEXT, scope="step")
QUEUE_TIME = QUEUE.field("time", INT, scope="step")
QUEUE_DONE = QUEUE.field("done", BOOL, scope="step")
QUEUE_PLAYER = QUEUE.field("player", PLAYER.ref, scope="step")
QUEUE_EVENT = tuple(
    QUEUE.field(name, type_, scope="step")
    for name, type_ in (("actor", PLAYER.ref), ("card", CARD.ref), ("die", DIE.ref), ("amount", INT))
)
CLOCK = SCHEMA.field("clock", INT, scope="step", compared=False)
