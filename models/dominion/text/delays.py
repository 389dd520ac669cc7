"""The abilities that an instruction sets up for later: "at the start of your next turn", "this turn, when"."""

from __future__ import annotations

from dataclasses import dataclass, replace

from verifier.game import (
    FALSE,
    TRUE,
    Block,
    Effect,
    Field,
    Group,
    MisfitError,
    Operand,
    Phrase,
    Term,
    become,
    collect,
    effect_flag,
    let,
    pick,
    record,
    step,
    tokenise,
    update,
    when,
)

from ..rules.calls import LASTING, THIS, WHO
from ..rules.parts import Part, Trigger
from ..rules.playing import accompany, end, resolve, set_up, use_up
from ..state.schema import Card, Lasting, other, zone
from .connectives import carry_out, put_back
from .scene import GRAMMAR, Action, Cards, CardScene, Flow, rule
from .timing import bind_trigger


@dataclass(frozen=True)
class Later:
    trigger: Trigger
    until: str = "turn"
    uses: int = 0
    if_used: bool = False
    """A time that its "may" is declined does not count."""

    @property
    def counted(self) -> bool:
        return self.uses > 0 and not self.if_used


_TURN_STARTS = Trigger(("turn",))
for _words, _later in {
    "at the start of your next turn": Later(_TURN_STARTS, "next turn", 1),
    "at the start of your next two turns": Later(_TURN_STARTS, "game", 2),
    "at the start of each of your turns (this game|for the rest of the game)": Later(_TURN_STARTS, "game"),
    "at [the] end of [this|the] turn": Later(Trigger(("end of turn",), "anyone"), uses=1),
    "after (this|that) turn": Later(Trigger(("between turns",), "anyone"), uses=1),
    "(at the start of clean-up [this turn]|in clean-up)": Later(Trigger(("cleanup",), "anyone"), uses=1),
}.items():
    GRAMMAR.constant("date", _words, _later)
GRAMMAR.include("later", "date")
GRAMMAR.constant("period", "(this turn|for the rest of (this|the) turn)", "turn")
GRAMMAR.constant("period", "until (your next turn|then)", "next turn")
GRAMMAR.constant("period", "for the rest of the game", "game")


@rule("later", "{period} , {whenever}")
def for_a_period(_scene: CardScene, until: str, trigger: Trigger) -> Later:
    return Later(trigger, until)


@rule("later", "{whenever} this turn")
def this_turn(_scene: CardScene, trigger: Trigger) -> Later:
    return Later(trigger)


@rule("later", "once this turn , {whenever}")
def once_this_turn(_scene: CardScene, trigger: Trigger) -> Later:
    return Later(trigger, uses=1, if_used=True)


@rule("later", "the next time {event} [<this turn>]")
def next_time(_scene: CardScene, trigger: Trigger, this_turn: str | None) -> Later:
    return Later(trigger, "turn" if this_turn else "game", 1)


@rule("statement", "{later} [,|:] [<first ,>] {statement}")
def leading_delay(scene: CardScene, later: Later, first: str | None, body: Action) -> Term:
    if first and later.trigger is _TURN_STARTS:
        later = replace(later, trigger=Trigger(("turn, first",)))
    elif first and later.trigger.events != ("play",):
        raise MisfitError("only the start of a turn and the playing of a card have a first place")
    scene.ends_later = True
    return _delay(scene, later, body)


@rule("statement", "{clause} {date}")
def delayed_clause(scene: CardScene, clause: Action, later: Later) -> Term:
    return _delay(scene, later, Phrase(clause.span, clause.text, lambda: carry_out(scene, clause)))


@rule("statement", "now and {date} [,|:] {statement}")
def now_and_later(scene: CardScene, later: Later, body: Action) -> Term:
    before = list(scene.mentions)
    done = let(body())
    scene.mentions = before
    leading_delay(scene, later, None, body)
    return done


@rule("clause", "play {reference} again afterwards", "replay {reference} afterwards")
def replay_afterwards(scene: CardScene, cards: Cards) -> Term:
    """The card is singled out as its play begins, so that no card which it plays takes its place."""
    if scene.events != ("play",) or cards.group.only is None:
        raise MisfitError("no card is being played here")
    with record() as effect, step("effect", scene.text[slice(*scene.span)], span=scene.span, name="1"):
        for flag in ("reached", "fires", "resolves"):
            become(effect_flag(flag, 1), True)
        escort = let(Lasting.escort(LASTING))
        use_up(LASTING)
        resolve(WHO, THIS)
        accompany(THIS, escort)
    later = Later(Trigger(("played",), own=True), uses=1)
    part = _add_part(scene, later, scene.span, effect.block, Block())
    set_up(part.key, scene.actor, cards.group.only, {Lasting.uses: 1, Lasting.escort: THIS})
    return TRUE


def _delay(scene: CardScene, later: Later, body: Action) -> Term:
    if scene.actor is not WHO:
        raise MisfitError("it is not clear whose ability this is to be")
    scene.fire()
    aside = scene.cards("set aside") if scene.knows("set aside") else None
    # With nothing set aside and nothing else to do, a Duration card has no reason to stay.
    one_task = not {",", "and"} & {token.word for token in tokenise(body.text)}
    part, holds_cards = _delayed_ability(scene, later, body, aside, one_task)
    idle = ~aside.movable.any() if aside and holds_cards and one_task else FALSE
    links, scene.links = scene.links, ()
    with step("clause", scene.text[slice(*scene.span)], span=scene.span, links=links), when(~idle):
        values: dict[Field, Operand] = {Lasting.until: later.until, Lasting.uses: later.uses}
        values |= {Lasting.spared: scene.spared(other(WHO)), Lasting.place: scene.this.at}
        effect = set_up(part.key, WHO, THIS, values)
        if aside and holds_cards:
            update(aside.movable, lambda _: {Card.held_for: effect})
    scene.unclear = True
    return TRUE


def _delayed_ability(
    scene: CardScene, later: Later, body: Action, aside: Cards | None, one_task: bool
) -> tuple[Part, bool]:
    """Reads the words as an ability of their own. Also gives whether they refer to the set-aside cards."""
    fresh = {**vars(Flow()), "mentions": [], "looked_at": [], "events": (), "this": scene.this}
    fresh |= {"actor": WHO, "owner": WHO, "third_person": False, "optional": False, "searched": None}
    waiting = zone("aside").where(lambda card: Card.held_for(card).eq(LASTING))
    with scene.setting(**fresh, spared=lambda _: Lasting.spared(LASTING)):
        with record() as fetching:
            single = aside and aside.group.only is not None
            held = Group.of(pick(waiting, WHO, "")) if single else collect(waiting)
        with record() as prelude:
            scene.mention(None, "it", "them")
            scene.this = replace(scene.this, at=let(Lasting.place(LASTING), "place"), holder=WHO)
            if aside:
                scene.introduce(Cards.chosen(held, "aside"), "set aside")
            bind_trigger(scene, later.trigger)
        with record() as counting:
            use_up(LASTING)
        scene.on_firing = counting.block if later.if_used else Block()
        with record() as effect, step("effect", body.text, span=body.span, name="1"):
            become(effect_flag("reached", 1), True)
            become(effect_flag("resolves", 1), body())
            put_back(scene)
    holds_cards = not effect.block.reads.isdisjoint(fetching.block.writes)
    with record() as closing:
        if holds_cards and one_task and later.uses != 1:
            end(Group.of(LASTING).where(lambda _: ~waiting.any()))
    start = (fetching.block if holds_cards else Block()) + prelude.block
    start += counting.block if later.counted else Block()
    return _add_part(scene, later, body.span, effect.block + closing.block, start), holds_cards


def _add_part(scene: CardScene, later: Later, span: tuple[int, int], block: Block, prelude: Block) -> Part:
    part = Part(
        "delayed",
        scene.span,
        ((Effect(1, span), block),),
        trigger=replace(later.trigger, counted=later.counted),
        key=f"{scene.card} {len(scene.delayed) + 1}",
        prelude=prelude,
        lasts=(later.until, later.uses),
    )
    scene.delayed.append(part)
    return part
