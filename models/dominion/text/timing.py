"""Triggers: the events and moments that an ability waits for."""

from __future__ import annotations

from dataclasses import replace

from verifier.game import TRUE, Group, MisfitError, Term, ite, let

from ..rules.calls import ACTOR, OCCASION, ORIGIN, PLACE, SUBJECT, THIS
from ..rules.parts import Trigger, Whose
from ..state.schema import Card, Player, Turn, deeds
from .nouns import Noun
from .scene import GRAMMAR, Cards, CardScene, rule

_COUNTED_AS = {"play": "played", "gain": "gained", "buy": "bought"}
"""The events that happen to one card at a time."""
_LEAVING = frozenset({"trash", "discard"})
_OF_A_CARD = _LEAVING | {*_COUNTED_AS, "played", "reveal"}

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
    return tuple(sorted({verb for verb in verbs if verb}))


@rule("event", "{doer} {deeds} this [<from play>]")
def to_this(_scene: CardScene, whose: Whose, events: tuple[str, ...], from_play: str | None) -> Trigger:
    if from_play and not _LEAVING.issuperset(events):
        raise MisfitError("only a discarding or trashing is from play")
    return Trigger(events, whose, own=True, condition=ORIGIN.eq("in_play") if from_play else TRUE)


@rule("event", "something causes you to reveal this")
def revealed(_scene: CardScene) -> Trigger:
    return Trigger(("reveal",), own=True)


@rule("event", "{doer} {deeds} (a|an) {noun}")
def to_a_card(scene: CardScene, whose: Whose, events: tuple[str, ...], noun: Noun) -> Trigger:
    condition = noun.fits(SUBJECT)
    if noun.source and not (noun.source.tracked or noun.source.zones) and _LEAVING.issuperset(events):
        condition &= ORIGIN.eq(noun.source.at)
        noun = replace(noun, source=None)
    if noun.source or noun.history or noun.distinct or noun.destination or noun.chooser is not None:
        raise MisfitError("a trigger cannot test this of a card")
    if any("." not in name and name not in {var.name for var in OCCASION} for name in condition.reads):
        raise MisfitError("a trigger can test only the card that sets it off")
    scene.sought = noun
    return Trigger(events, whose, condition=condition)


@rule("event", "one of your cards is trashed")
def own_card_trashed(scene: CardScene) -> Trigger:
    return when_also(to_a_card(scene, "you", ("trash",), Noun()), ~ORIGIN.among("supply", "black_market"))


@rule("event", "{doer} {deeds} (a|your) {ordinal} {head}")
def to_a_further_card(
    scene: CardScene, whose: Whose, events: tuple[str, ...], nth: int, noun: Noun
) -> Trigger:
    return nth_time(scene, to_a_card(scene, whose, events, noun), nth)


def nth_time(scene: CardScene, trigger: Trigger, nth: int) -> Trigger:
    event = trigger.events[0]
    if len(trigger.events) > 1 or event not in _COUNTED_AS or trigger.own:
        raise MisfitError("such events are not counted")
    count = scene.sought.during(deeds(_COUNTED_AS[event], ACTOR)).count()
    return when_also(trigger, count.eq(nth))


def when_also(trigger: Trigger, condition: Term) -> Trigger:
    return replace(trigger, condition=trigger.condition & condition)


@rule("event", "{event} [,] other than (during|in) [a] clean-up [phase]")
def outside_cleanup(_scene: CardScene, trigger: Trigger) -> Trigger:
    return when_also(trigger, Turn.phase().ne("cleanup"))


def in_turn_of(trigger: Trigger, whose: str) -> Trigger:
    """Where another player acts, "their" turn is the actor's and "your" turn is not."""
    if (whose, trigger.whose) == ("your", "anyone"):
        raise MisfitError("the model cannot tell whose turn is meant")
    acting = Turn.player().eq(ACTOR)
    return when_also(trigger, ~acting if (whose, trigger.whose) == ("your", "another") else acting)


@rule("event", "{event} (during|on|in) (<your|their> turn|(one|each) of your turns)")
def on_a_turn(_scene: CardScene, trigger: Trigger, whose: str | None) -> Trigger:
    return in_turn_of(trigger, whose or "your")


@rule("event", "{event} (in|during) <an|a|your|their> <action|buy> phase")
def in_a_phase(_scene: CardScene, trigger: Trigger, whose: str, phase: str) -> Trigger:
    return when_also(trigger if whose in ("a", "an") else in_turn_of(trigger, whose), Turn.phase().eq(phase))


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


def bind_trigger(scene: CardScene, trigger: Trigger) -> None:
    """Lets the words that follow refer to the event's card and player."""
    scene.events = trigger.events
    if trigger.whose != "you":
        rival = ite(scene.spared(ACTOR), Player.sort.nothing, ACTOR) if "attack" in scene.types else ACTOR
        scene.mention(let(rival, "player"), "player")
    if _OF_A_CARD.issuperset(trigger.events):
        place = Card.zone(SUBJECT) if "reveal" in trigger.events else PLACE
        subject = Cards.chosen(Group.of(THIS if trigger.own else SUBJECT), place, ACTOR)
        if "buy" in trigger.events:
            subject = replace(
                subject, stuck="a card that is being bought is not yet anywhere to be moved from"
            )
        scene.introduce(subject, *(() if trigger.own else scene.sought.names))
        if trigger.own:
            scene.this = subject
