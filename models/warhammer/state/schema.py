"""The state of a Magic phase, and what holds of every legal one."""

from __future__ import annotations

from verifier import game as g

POOL_LIMIT, HIGHEST_LEVEL, HIGHEST_CHARACTERISTIC = 12, 4, 10
INSTANT, REMAINS, FIXED = "instant", "remains-in-play", "fixed"

SCHEMA = g.Schema()

SIDES = SCHEMA.sort("side", members=("you", "opponent"))
YOU, OPPONENT = SIDES.member("you"), SIDES.member("opponent")
DICE = SIDES.field("dice", g.INT)

# Wizards and units are one sort, since either can cast and either can be a target.
PIECES = SCHEMA.sort("piece", slots=3)
SIDE = PIECES.field("side", SIDES.ref, YOU)
IS_WIZARD = PIECES.field("wizard", g.BOOL, True)
NAME = PIECES.field("name", g.TEXT)
ALIVE = PIECES.field("alive", g.BOOL, True)
ON_TABLE = PIECES.field("on_table", g.BOOL, True)
FLEEING = PIECES.field("fleeing", g.BOOL)
CAN_USE_BOUND = PIECES.field("can_use_bound", g.BOOL, True)
TOUGHNESS = PIECES.field("toughness", g.INT, 3)
# Of a wizard only.
LEVEL = PIECES.field("level", g.INT)
CAST_BONUS = PIECES.field("cast_bonus", g.INT)
DISPEL_BONUS = PIECES.field("dispel_bonus", g.INT)
FACE_BONUS = PIECES.field("face_bonus", g.INT)
REROLLS = PIECES.field("rerolls", g.BOOL)
CAN_CAST = PIECES.field("can_cast", g.BOOL, True)
CAN_DISPEL = PIECES.field("can_dispel", g.BOOL, True)
UNIT = PIECES.field("unit", PIECES.ref)
# Of a unit only.
MODELS = PIECES.field("models", g.INT, 20)
LEADERSHIP = PIECES.field("leadership", g.INT, 7)
ENGAGED = PIECES.field("engaged", g.BOOL)
LOST = PIECES.field("lost", g.INT)
TESTED = PIECES.field("tested", g.BOOL)
# A loop over units writes only these two, so that a proof which forgets the loop loses nothing else.
TOLL = PIECES.field("toll", g.INT, scope="step", compared=False)
PANICS = PIECES.field("panics", g.BOOL, scope="step", compared=False)

# A spell that a wizard knows, or an item that a piece carries. Its figures follow from its name: see `Book`.
HELD = SCHEMA.sort("spell", slots=2)
HELD_NAME = HELD.field("name", g.TEXT)
IS_ITEM = HELD.field("item", g.BOOL)
HOLDER = HELD.field("holder", PIECES.ref)
ATTEMPTS = HELD.field("attempts", g.INT)

# A spell that was cast: the pending one, and those in play.
CASTINGS = SCHEMA.sort("casting", slots=2)
SPELL = CASTINGS.field("spell", g.TEXT)
CASTER = CASTINGS.field("caster", PIECES.ref)
TARGET = CASTINGS.field("target", PIECES.ref)
DURATION = CASTINGS.field("duration", g.enum(REMAINS, FIXED, INSTANT))
BOOSTED = CASTINGS.field("boosted", g.INT)
TOTAL = CASTINGS.field("total", g.INT)
IRRESISTIBLE = CASTINGS.field("irresistible", g.BOOL)
THIS_PHASE = CASTINGS.field("this_phase", g.BOOL)
ROUNDS_PASSED = CASTINGS.field("rounds_passed", g.INT)

TURN = SCHEMA.field("turn", SIDES.ref, YOU)
PHASE = SCHEMA.field("phase", g.enum("magic", "shooting"))
WINDS_ROLLED = SCHEMA.field("winds_rolled", g.BOOL)
PENDING = SCHEMA.field("pending", CASTINGS.ref)

WAS_CAST = SCHEMA.field("was_cast", g.BOOL, scope="step")
TOOK_EFFECT = SCHEMA.field("took_effect", g.BOOL, scope="step")
DISPELLED = SCHEMA.field("dispelled", g.BOOL, scope="step")
MISCAST = SCHEMA.field("miscast", g.BOOL, scope="step")
PANIC_TEST = SCHEMA.field("panic_test", g.BOOL, scope="step")
IRRESISTIBLE_FORCE = SCHEMA.field("irresistible_force", g.BOOL, scope="step")
DOUBLE_SIX = SCHEMA.field("double_six", g.BOOL, scope="step")
DISPELLER = SCHEMA.field("dispeller", PIECES.ref, scope="step")

WIZARDS = PIECES.all.where(IS_WIZARD)
UNITS = PIECES.all.without(WIZARDS)
ACTIVE = CASTINGS.all.where(lambda casting: casting.ne(PENDING()))
IN_MAGIC_PHASE = PHASE().eq("magic")


def enemy_of(side: g.Term) -> g.Term:
    return g.ite(side.eq(YOU), OPPONENT, YOU)


def of_side(pieces: g.Group, side: g.Term) -> g.Group:
    return pieces.where(lambda piece: SIDE(piece).eq(side))


def in_battle(piece: g.Term) -> g.Term:
    return ALIVE(piece) & ON_TABLE(piece)


def held_by(piece: g.Term) -> g.Group:
    return HELD.all.where(lambda held: HOLDER(held).eq(piece))


def spells_of(piece: g.Term) -> g.Group:
    return held_by(piece).where(lambda held: ~IS_ITEM(held))


def copy_held(piece: g.Term, name: g.Term) -> g.Group:
    return held_by(piece).where(lambda held: HELD_NAME(held).eq(name))


def remains(casting: g.Term) -> g.Term:
    return DURATION(casting).eq(REMAINS)


def lost_its_target(casting: g.Term) -> g.Term:
    return TARGET(casting).present & ~ALIVE(TARGET(casting))


def _between(value: g.Term, low: int, high: int) -> g.Term:
    return (value >= low) & (value <= high)


SCHEMA.invariants += [
    g.Lemma(
        SIDES.all.all(lambda side: _between(DICE(side), 0, POOL_LIMIT)), "each pool holds 0 to 12 dice", "W5"
    ),
    g.Lemma(
        (IN_MAGIC_PHASE & ~WINDS_ROLLED()).implies(SIDES.all.all(lambda side: DICE(side).eq(0))),
        "both pools are empty until the winds are rolled",
        "W1",
    ),
    g.Lemma(
        WIZARDS.all(lambda wizard: _between(LEVEL(wizard), 0, HIGHEST_LEVEL) & (FACE_BONUS(wizard) >= 0)),
        "a wizard's level is 0 to 4, and his face bonus is not negative",
    ),
    g.Lemma(WIZARDS.all(lambda wizard: ~IS_WIZARD(UNIT(wizard))), "what a wizard stands with is a unit"),
    g.Lemma(
        PIECES.all.all(
            lambda piece: (
                _between(TOUGHNESS(piece), 0, HIGHEST_CHARACTERISTIC)
                & _between(LEADERSHIP(piece), 0, HIGHEST_CHARACTERISTIC)
            )
        ),
        "toughness and leadership are 0 to 10",
    ),
    g.Lemma(
        UNITS.all(lambda unit: (MODELS(unit) >= 0) & (LOST(unit) >= 0) & ALIVE(unit).eq(MODELS(unit) > 0)),
        "no count of models is negative, and a unit is alive exactly when it has a model",
    ),
    g.Lemma(
        HELD.all.all(lambda held: HOLDER(held).present & (ATTEMPTS(held) >= 0)),
        "each spell or item has a holder, and its attempts are not negative",
    ),
    g.Lemma(
        CASTINGS.all.all(lambda one: CASTER(one).present & (BOOSTED(one) >= 0) & (ROUNDS_PASSED(one) >= 0)),
        "each spell that was cast has a caster, and no negative count",
    ),
    g.Lemma(
        PENDING().present.implies(
            CASTINGS.exists(PENDING())
            & IN_MAGIC_PHASE
            & WINDS_ROLLED()
            & THIS_PHASE(PENDING())
            & SIDE(CASTER(PENDING())).eq(TURN())
        ),
        "a pending spell was cast in this Magic phase, after the winds, by the side whose turn it is",
        "W1",
    ),
    g.Lemma(ACTIVE.all(lambda one: DURATION(one).ne(INSTANT)), "an instant spell is never in play", "W45"),
    g.Lemma(
        ACTIVE.where(remains).all(lambda one: in_battle(CASTER(one))),
        "the caster of a remains-in-play spell is alive and on the table",
        "W47",
    ),
    g.Lemma(
        ACTIVE.where(remains).all(lambda one: ~lost_its_target(one)),
        "the target of a remains-in-play spell is alive",
        "W47",
    ),
]
