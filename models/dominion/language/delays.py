"""The abilities that an instruction sets up for later: "at the start of your next turn", "this turn, when"."""

from __future__ import annotations

from dataclasses import dataclass, replace

from verifier import game as g
from verifier.game import Block, Effect, Field, Group, H, MisfitError, Operand, Term, UnmodelledError, amended
from verifier.game import queries as q
from verifier.game import tree as t

from ..rules.calls import LASTING, SUBJECT, THIS, WHO
from ..rules.parts import Part, Trigger
from ..rules.playing import accompany, end, resolve, set_up, use_up
from ..state.schema import Card, Lasting, other, zone
from .lexicon import LEXICON, means, rule
from .lowering import DominionLowering
from .selection import Cards
from .triggers import trigger_of, wait_for


@dataclass(frozen=True)
class Delay:
    trigger: Trigger
    until: str = "turn"
    uses: int = 0
    if_used: bool = False
    """A time that its "may" is declined does not count."""

    @property
    def counted(self) -> bool:
        return self.uses > 0 and not self.if_used


_TURN_STARTS = Trigger(("turn",))
_DATES = {
    "at the start of your next turn": Delay(_TURN_STARTS, "next turn", 1),
    "at the start of your next two turns": Delay(_TURN_STARTS, "game", 2),
    "at the start of each of your turns for the rest of the game": Delay(_TURN_STARTS, "game"),
    "at the end of this turn": Delay(Trigger(("end of turn",), "anyone"), uses=1),
    "after this turn": Delay(Trigger(("between turns",), "anyone"), uses=1),
    "at the start of Clean-up this turn": Delay(Trigger(("cleanup",), "anyone"), uses=1),
}
_PERIODS = {
    "this turn": ("turn", 0, False),
    "until your next turn": ("next turn", 0, False),
    "until then": ("next turn", 0, False),
    "for the rest of the game": ("game", 0, False),
    "once this turn": ("turn", 1, True),
    "only the next time": ("game", 1, False),
    "only the next time this turn": ("turn", 1, False),
}


def _during(period: str) -> object:
    return amended(H.whenever, limits=(t.Modifier("lasts", period),))


for _date in _DATES:
    rule("date", _date, t.Trigger("at", t.Fact(_date)))
rule("later", "{date}", H.date)
for _period in _PERIODS:
    rule("later", f"{_period} , {{whenever}}", _during(_period))
rule("later", "{whenever} this turn", _during("this turn"))
for _words, _period in (("", "only the next time"), ("this turn", "only the next time this turn")):
    rule(
        "later",
        f"the next time {{event}} {_words}",
        t.Trigger("when", H.event, (t.Modifier("lasts", _period),)),
    )
rule("later", "{later} , first", amended(H.later, limits=(t.Modifier("first"),)))
rule("closed", "{open-clause:body} {date}", t.Later(H.date, H.body))


def _delay_of(run: DominionLowering, said: t.Trigger) -> Delay:
    own = {limit.name: limit.argument for limit in said.limits if limit.name in ("lasts", "first")}
    if isinstance(said.event, t.Fact):
        delay = _DATES[said.event.name]
    else:
        if own["lasts"] == "until then" and [part.lasts for part in run.delayed[-1:]] != [("next turn", 1)]:
            raise MisfitError('it is not clear when "then" is')
        limits = tuple(limit for limit in said.limits if limit.name not in own)
        delay = Delay(trigger_of(run, said.but(limits=limits)), *_PERIODS[own["lasts"]])
        if delay.trigger.once or (delay.until != "turn" and any(limit.name == "nth" for limit in limits)):
            raise UnmodelledError("the model counts such events over one turn only")
    if "first" in own and delay.trigger is _TURN_STARTS:
        return replace(delay, trigger=Trigger(("turn, first",)))
    if "first" in own and delay.trigger.events != ("play",):
        raise MisfitError("only the start of a turn and the playing of a card have a first place")
    return delay


@means(t.Later, "")
def later(run: DominionLowering, action: t.Later) -> Term:
    done = run.kept(run.action(action.body)) if action.now_too else g.TRUE
    delay, inside = _delay_of(run, action.when), {node.label for node in g.walk(action)}
    earlier = {getattr(node, "target", "") for node in g.walk(action)} - inside - {""}
    if not earlier <= run.aside.keys():
        raise UnmodelledError("the model keeps for later only the cards that were set aside")
    aside = run.aside[min(earlier)] if earlier else None
    # With nothing set aside and nothing else to do, a Duration card has no reason to stay.
    one_task = len(g.find(action.body, t.Do)) == 1
    key = _add_ability(run, action, delay, aside, one_task)
    with g.when(aside.movable.any() if aside and one_task else g.TRUE):
        values: dict[Field, Operand] = {Lasting.until: delay.until, Lasting.uses: delay.uses}
        values |= {Lasting.spared: run.spared(other(WHO)), Lasting.place: run.this.at}
        effect = set_up(key, WHO, THIS, values)
        if aside:
            g.update(aside.movable, lambda _: {Card.held_for: effect})
    return done


def _add_ability(
    run: DominionLowering, action: t.Later, delay: Delay, aside: Cards | None, one_task: bool
) -> str:
    """Lowers the body as an ability of its own, and gives its key."""
    own = DominionLowering(run.card, run.text, run.types, run.has_cost, run.readings, run.vocabulary)
    own.spared, own.earlier_delays = lambda _: Lasting.spared(LASTING), run.earlier_delays + len(run.delayed)
    waiting = zone("aside").where(lambda card: Card.held_for(card).eq(LASTING))
    with g.record() as prelude:
        if aside:
            held = g.collect(waiting) if aside.group.only is None else Group.of(g.pick(waiting, WHO, ""))
            cards = Cards.tracked(held, "aside")
            own.aside, own.values = dict.fromkeys(run.aside, cards), dict.fromkeys(run.aside, cards)
            own.results = {(label, "set aside card"): cards for label in run.aside}
        own.this = replace(run.this, at=g.let(Lasting.place(LASTING), "place"), holder=WHO)
        wait_for(own, delay.trigger, action.when)
        if delay.counted:
            use_up(LASTING)
    with g.record() as counting:
        use_up(LASTING)
    own.on_firing = counting.block if delay.if_used else Block()
    own.add(t.Sentence(action.body, span=action.body.span))
    own.finish()
    with g.record() as closing:
        if aside and one_task and delay.uses != 1:
            end(Group.of(LASTING).where(lambda _: ~waiting.any()))
    run.needs |= own.needs
    run.delayed += own.delayed
    return _add_part(run, delay, action, action.body.span, own.body(False) + closing.block, prelude.block)


def _add_part(
    run: DominionLowering, delay: Delay, said: g.Node, span: g.Span, block: Block, prelude: Block
) -> str:
    key = f"{run.card} {run.earlier_delays + len(run.delayed) + 1}"
    trigger, lasts = replace(delay.trigger, counted=delay.counted), (delay.until, delay.uses)
    effects = ((Effect(1, span), block),)
    run.delayed.append(
        Part("delayed", said.span, effects, trigger=trigger, key=key, prelude=prelude, lasts=lasts)
    )
    return key


@LEXICON.verb("replay", "{card-known:object} afterwards", name="replay afterwards")
def replay_afterwards(run: DominionLowering, do: t.Do) -> Term:
    """The card is singled out as its play begins, so that no card which it plays takes its place."""
    card = run.things(do.object).group.only
    if run.events != ("play",) or card is not SUBJECT or q.is_plural(do.object):
        raise MisfitError("no card is being played here")
    with g.record() as effect, g.step("effect", run.quote(do), span=do.span, name="1"):
        for flag in ("reached", "fires", "resolves"):
            g.become(g.effect_flag(flag, 1), True)
        escort = g.let(Lasting.escort(LASTING))
        use_up(LASTING)
        resolve(WHO, THIS)
        accompany(THIS, escort)
    key = _add_part(run, Delay(Trigger(("played",), own=True), uses=1), do, do.span, effect.block, Block())
    set_up(key, run.actor, card, {Lasting.uses: 1, Lasting.escort: THIS})
    return g.TRUE


rule("act", "play {card-known:object} again afterwards", t.Do("replay afterwards", object=H.object))
