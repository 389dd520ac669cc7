"""History, lasting effects, the queue and who hears of an event, in a game that has nothing else."""

import pytest

from tests.support.agreement import interpreter_ends
from verifier import game as g
from verifier.cards.together import History, LastingEffects, Queue, Script, Together, Triggered
from verifier.lang.linking import link

SCHEMA = g.Schema()
PLAYER, CARD = SCHEMA.sort("player", members=("you", "opponent")), SCHEMA.sort("card")
YOU, OPPONENT = map(PLAYER.member, PLAYER.members)
TEXT, LOG, GOING = CARD.field("text", g.TEXT), SCHEMA.field("log", g.INT), SCHEMA.field("going", g.BOOL, True)
HISTORY, LASTING = History(SCHEMA, PLAYER, [CARD], ["play", "pass"]), LastingEffects(SCHEMA, CARD, PLAYER, ())
WHO, THIS, _, SUBJECT = PARAMETERS = tuple(
    g.Var(type_, name)
    for type_, name in (
        (PLAYER.ref, "who"),
        (CARD.ref, "this"),
        (LASTING.sort.ref, "effect"),
        (CARD.ref, "subject"),
    )
)
QUEUE = Queue(SCHEMA, PARAMETERS, "", "")
FIRST, SECOND, THIRD = (g.Const(CARD.ref, number) for number in (1, 2, 3))
TOGETHER = Together(
    CARD,
    TEXT,
    PARAMETERS,
    (SUBJECT,),
    lambda _: YOU,
    lambda _: (),
    {"own": SUBJECT},
    QUEUE,
    LASTING,
    lambda _: YOU,
    GOING(),
)


def ends(write, term=None, scripts=()):
    """From three cards, of which the first two have the text "a"."""
    library, store = g.Library(), SCHEMA.empty_store()
    g.add_things(store, CARD, [{TEXT: text} for text in "aab"])
    TOGETHER.put_in_force(library, scripts, None)
    with g.record() as recording:
        write(library)
    found = interpreter_ends(SCHEMA, link(recording.block, library), store, [LOG() if term is None else term])
    return {value for (value,) in found}


@pytest.mark.parametrize(
    ("asked", "count"),
    [
        (("play",), 3),
        (("play", YOU), 2),
        (("play", YOU, lambda turns: turns.eq(0)), 1),
        (("pass", OPPONENT), 0),
    ],
)
def test_deeds_are_told_apart_by_verb_player_and_turn(asked, count):
    def write(_):
        HISTORY.remember("play", YOU, {})
        HISTORY.next_turn()
        for verb, player in (("play", YOU), ("play", OPPONENT), ("pass", YOU)):
            HISTORY.remember(verb, player, {})

    assert ends(write, HISTORY.deeds(*asked).size) == {count}


@pytest.mark.parametrize(("effects", "count"), [(LASTING.of("round"), 3), (LASTING.active, 4)])
def test_lasting_effects_are_told_apart_by_period_and_stage(effects, count):
    def write(_):
        for period, stage in [
            ("round", "over"),
            ("round", "waiting"),
            *[("round", "active"), ("turn", "active")] * 2,
        ]:
            LASTING.set_up("", "", period, {LASTING.stage: stage})

    assert ends(write, effects.size) == {count}


def logging(digit, *more):
    """Appends a digit to the log: with None, the number of its card."""
    with g.record() as recording:
        g.assign(LOG, None, LOG() * 10 + (g.ite(THIS.eq(FIRST), 1, 2) if digit is None else digit))
        for write in more:
            write()
    return recording.block


def after(digit=None, event="hit", condition=g.TRUE, then=(), **options):
    return Triggered(event, condition, logging(digit, *then), **options)


def hit(subject=FIRST, event="hit"):
    return lambda: g.emit(event, subject)


def handling(digit=None, event="hit"):
    return ((event, g.Procedure(PARAMETERS, logging(digit), g.FALSE)),)


def last(key):
    return lambda: LASTING.set_up(key, "", "round", {LASTING.player: YOU})


def stop():
    g.assign(GOING, None, False)


ONE, TWO = g.Group.of(FIRST), g.Group.of(FIRST).union(g.Group.of(SECOND))


@pytest.mark.parametrize(
    ("scripts", "steps", "logs"),
    [
        ([Script("a", triggered=(after(),))], [hit()], {12, 21}),
        ([Script("a", triggered=(after(condition=THIS.eq(SUBJECT)),))], [hit(SECOND)], {2}),
        (
            [Script("a", triggered=(after(condition=THIS.eq(SUBJECT)),))],
            [hit(SECOND), QUEUE.tick, hit()],
            {21},
        ),
        ([Script("b", triggered=(after(7),))], [hit(), hit()], {77}),
        ([Script("b", triggered=(after(7, once=True),))], [hit(), hit()], {7}),
        ([Script("b", triggered=(after(7, once=True),))], [hit(), QUEUE.tick, hit()], {77}),
        ([Script("a", triggered=(after(once=True),))], [hit()], {12, 21}),
        ([Script("b", triggered=(after(7, once=True), after(8, once=True)))], [hit()], {78, 87}),
        ([Script("b", triggered=(after(7), after(8, at_once=True)))], [hit()], {87}),
        ([Script("a", triggered=(after(at_once=True, then=[stop]),))], [hit()], {1, 2}),
        ([Script("x", triggered=(after(at_once=True),), holders=TWO)], [hit()], {12, 21}),
        (
            [Script("x", triggered=(after(7, at_once=True), after(8, at_once=True)), holders=ONE)],
            [hit()],
            {78, 87},
        ),
        ([Script("x", handling(event="own"), holders=ONE)], [hit(SECOND, "own"), hit(FIRST, "own")], {1}),
        ([Script("b", handling(7) + handling(8))], [hit()], {78}),
        (
            [
                Script("x", handling(7), holders=ONE),
                Script("b", handling(8), holders=ONE),
                Script("a", handling(9)),
            ],
            [hit()],
            {9978},
        ),
        (
            [Script("x", handling(7), lasting=True), Script("b", handling(8))],
            [last("x"), last("b"), hit()],
            {87},
        ),
    ],
)
def test_abilities_resolve_in_their_order(scripts, steps, logs):
    def write(_):
        for step in steps:
            step()
        with g.repeat(QUEUE.waiting().any()):
            QUEUE.resolve_next(lambda _: YOU)

    assert ends(write, scripts=scripts) == logs
