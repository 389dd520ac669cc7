"""When abilities happen: triggers, and the delayed abilities that an instruction sets up."""

from __future__ import annotations

from dataclasses import dataclass, replace

from verifier.game import (
    TRUE,
    Block,
    Effect,
    Group,
    MisfitError,
    Phrase,
    Term,
    become,
    collect,
    effect_flag,
    ite,
    let,
    pick,
    record,
    step,
    tokenise,
    update,
    when,
)

from ..parts import Part, Trigger, Whose
from ..state import Card, Lasting, Player, Turn, deeds, in_phase, other, zone
from ..verbs.calls import ACTOR, LASTING, OCCASION, PLACE, SUBJECT, THIS, WHO
from ..verbs.playing import set_up, use_up
from .connectives import carry_out, put_back
from .nouns import Noun
from .scene import GRAMMAR, Action, Cards, CardScene, Flow, rule

_DONE_AS = {"play": "played", "gain": "gained", "buy": "bought", "trash": "trashed"}
_LANDS_IN = {"trash": "trash", "discard": "discard", "play": "in_play", "played": "in_play"}


@dataclass(frozen=True)
class Later:
    trigger: Trigger
    until: str = "turn"
    uses: int = 0
    if_used: bool = False
    """A time that its "may" is declined does not count."""


GRAMMAR.constant("doer", "you", "you")
GRAMMAR.constant("doer", "((another|any other|each other) player|the player to your (left|right))", "another")
GRAMMAR.constant("doer", "(a|any) player", "anyone")
for _number, _word in enumerate(("(first|1st)", "(second|2nd)", "(third|3rd)"), 1):
    GRAMMAR.constant("ordinal", _word, _number)


@rule("deed", "<gain|buy|trash|discard|play|reveal>")
def deed(_scene: CardScene, verb: str) -> str:
    return verb


@rule("deeds", "[{deed} ,] {deed} [[,] or {deed}]")
def any_deed(_scene: CardScene, *verbs: str | None) -> tuple[str, ...]:
    return tuple(verb for verb in verbs if verb)


@rule("event", "{doer} {deeds} this [<from play>]")
def to_this(_scene: CardScene, whose: Whose, events: tuple[str, ...], from_play: str | None) -> Trigger:
    return Trigger(events, whose, own=True, condition=PLACE.eq("in_play") if from_play else TRUE)


@rule("event", "something causes you to reveal this")
def revealed(_scene: CardScene) -> Trigger:
    return Trigger(("reveal",), own=True)


@rule("event", "{doer} {deeds} (a|an) {noun}")
def to_a_card(scene: CardScene, whose: Whose, events: tuple[str, ...], noun: Noun) -> Trigger:
    condition = noun.fits(SUBJECT)
    if noun.source is not None and events == ("discard",):
        condition &= PLACE.eq(noun.source.at)
    elif noun.source or noun.history or noun.distinct or noun.chooser is not None:
        raise MisfitError("a trigger cannot test this of a card")
    if any("." not in name and name not in {var.name for var in OCCASION} for name in condition.reads):
        raise MisfitError("a trigger can test only the card that sets it off")
    scene.sought = noun
    return Trigger(events, whose, condition=condition)


@rule("event", "one of your cards is trashed")
def own_card_trashed(scene: CardScene) -> Trigger:
    return to_a_card(scene, "you", ("trash",), Noun())


@rule("event", "{doer} {deeds} (a|your) {ordinal} {head}")
def to_a_further_card(
    scene: CardScene, whose: Whose, events: tuple[str, ...], nth: int, noun: Noun
) -> Trigger:
    return nth_time(scene, to_a_card(scene, whose, events, noun), nth)


def nth_time(scene: CardScene, trigger: Trigger, nth: int) -> Trigger:
    event = trigger.events[0]
    if len(trigger.events) > 1 or event not in _DONE_AS or trigger.own:
        raise MisfitError("such events are not counted")
    count = replace(scene.sought, history=deeds(_DONE_AS[event], ACTOR)).count()
    return _when_also(trigger, count.eq(nth))


def _when_also(trigger: Trigger, condition: Term) -> Trigger:
    return replace(trigger, condition=trigger.condition & condition)


@rule("event", "{event} [,] other than (during|in) [a] clean-up [phase]")
def outside_cleanup(_scene: CardScene, trigger: Trigger) -> Trigger:
    return _when_also(trigger, Turn.phase().ne("cleanup"))


@rule("event", "{event} (during|on|in) (your turn|their turn|(one|each) of your turns)")
def on_own_turn(_scene: CardScene, trigger: Trigger) -> Trigger:
    return _when_also(trigger, Turn.player().eq(ACTOR))


@rule("event", "{event} (in|during) <an|a|your|their> <action|buy> phase")
def in_a_phase(_scene: CardScene, trigger: Trigger, whose: str, phase: str) -> Trigger:
    return _when_also(trigger, Turn.phase().eq(phase) if whose in ("a", "an") else in_phase(ACTOR, phase))


@rule("whenever", "when {event}")
def whenever(_scene: CardScene, trigger: Trigger) -> Trigger:
    return trigger


@rule("whenever", "the {ordinal} time {event} [each turn]")
def the_nth_time(scene: CardScene, nth: int, trigger: Trigger) -> Trigger:
    return nth_time(scene, trigger, nth)


@rule("whenever", "[directly] after (you play|playing|resolving) (a|an) {noun}", "after each {noun} you play")
def after_playing(scene: CardScene, noun: Noun) -> Trigger:
    return to_a_card(scene, "you", ("played",), noun)


for _words, _event in {
    "at the start of (your turn|each of your turns)": "turn",
    "at the start of your buy phase": "buy phase",
    "at the end of your buy phase": "end of buy phase",
    "at the start of [your] clean-up": "cleanup",
    "at the end of your turn": "end of turn",
    "when drawing your hand": "draw hand",
}.items():
    GRAMMAR.constant("moment", _words, Trigger((_event,)))

_TURN_STARTS = Trigger(("turn",))
for _words, _later in {
    "at the start of your next turn": Later(_TURN_STARTS, "next turn", 1),
    "at the start of your next two turns": Later(_TURN_STARTS, "game", 2),
    "at the start of each of your turns (this game|for the rest of the game)": Later(_TURN_STARTS, "game"),
    "(at [the] end of [this|the] turn|after (this|that) turn)": Later(
        Trigger(("end of turn",), "anyone"), uses=1
    ),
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


def afterwards(trigger: Trigger, words: str) -> Trigger:
    """What is to be done "afterwards" waits until the card has been resolved."""
    late = trigger.events == ("play",) and "afterwards" in words.casefold()
    return replace(trigger, events=("played",)) if late else trigger


def bind_trigger(scene: CardScene, trigger: Trigger) -> None:
    """Lets the words that follow refer to the event's card and player."""
    scene.events = trigger.events
    if trigger.whose != "you":
        rival = ite(scene.spared(ACTOR), Player.sort.nothing, ACTOR) if "attack" in scene.types else ACTOR
        scene.mention(let(rival, "player"), "player")
    if (
        trigger.own
        or SUBJECT.name in trigger.condition.reads
        or set(trigger.events) & {*_DONE_AS, *_LANDS_IN}
    ):
        place = _LANDS_IN.get(trigger.events[0], PLACE) if len(trigger.events) == 1 else Card.zone(SUBJECT)
        subject = Cards.chosen(Group.of(THIS if trigger.own else SUBJECT), place, ACTOR)
        scene.introduce(subject, *(() if trigger.own else scene.sought.names))
        if trigger.own:
            scene.this = subject


@rule("statement", "{later} [,|:] [first ,] {statement}")
def delay(scene: CardScene, later: Later, body: Action) -> Term:
    scene.fire()
    aside = scene.cards("set aside") if scene.knows("set aside") else None
    part, holds_cards = _delayed_ability(scene, later, body, aside)
    scene.delayed.append(part)
    # With nothing set aside and nothing else to do, a Duration card has no reason to stay.
    idle = ~aside.group.any() if aside and holds_cards and not {",", "and"} & set(_words_of(body)) else ~TRUE
    links, scene.links = scene.links, ()
    with step("clause", scene.text[slice(*scene.span)], span=scene.span, links=links), when(~idle):
        spared = scene.spared(other(WHO))
        values = {Lasting.until: later.until, Lasting.uses: later.uses, Lasting.spared: spared}
        effect = set_up(part.key, scene.actor, THIS, values)
        if aside and holds_cards:
            update(aside.movable, lambda _: {Card.held_for: effect})
    scene.unclear = True
    return TRUE


def _words_of(phrase: Action) -> list[str]:
    return [token.word for token in tokenise(phrase.text)]


def _delayed_ability(scene: CardScene, later: Later, body: Action, aside: Cards | None) -> tuple[Part, bool]:
    """Reads the words as an ability of their own. Also gives whether they refer to the set-aside cards."""
    trigger, key = afterwards(later.trigger, body.text), f"{scene.card} {len(scene.delayed) + 1}"
    this_is_aside = aside is not None and aside.at is scene.this.at
    fresh = {**vars(Flow()), "mentions": [], "looked_at": [], "events": (), "this": scene.this}
    with scene.setting(**fresh, actor=WHO, third_person=False, spared=lambda _: Lasting.spared(LASTING)):
        with record() as fetching:
            held = zone("aside").where(lambda card: Card.held_for(card).eq(LASTING))
            held = Group.of(pick(held, WHO, "")) if aside and aside.group.only is not None else collect(held)
        with record() as prelude:
            scene.mention(None, "it", "them")
            scene.this = Cards.chosen(Group.of(THIS), "aside" if this_is_aside else "in_play")
            if aside:
                scene.introduce(Cards.chosen(held, "aside"), "set aside")
            bind_trigger(scene, trigger)
        with record() as counting:
            use_up(LASTING)
        scene.on_firing = counting.block if later.if_used else Block()
        with record() as effect, step("effect", body.text, span=body.span, name="1"):
            become(effect_flag("reached", 1), True)
            become(effect_flag("resolves", 1), body())
            put_back(scene)
    holds_cards = not effect.block.reads.isdisjoint(fetching.block.writes)
    start = (fetching.block if holds_cards else Block()) + prelude.block
    start += counting.block if later.uses and not later.if_used else Block()
    effects = ((Effect(1, body.span), effect.block),)
    return Part("delayed", scene.span, effects, trigger=trigger, key=key, prelude=start), holds_cards


@rule("statement", "{clause} {date}")
def delayed_clause(scene: CardScene, clause: Action, later: Later) -> Term:
    return delay(scene, later, Phrase(clause.span, clause.text, lambda: carry_out(scene, clause)))


@rule("statement", "now and {date} [,|:] {statement}")
def now_and_later(scene: CardScene, later: Later, body: Action) -> Term:
    before = list(scene.mentions)
    done = let(body())
    scene.mentions = before
    delay(scene, later, body)
    return done
