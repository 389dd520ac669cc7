"""Constant abilities.

A constant ability is a handler of the events that it bears on. Where the model knows which events those are
but not what it does to them, the handler is unread, so that only a step with such an event is in doubt.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from verifier.game import (
    TRUE,
    Group,
    MisfitError,
    Phrase,
    Term,
    assign,
    lift,
    note,
)

from ..rules import cards, characters
from ..rules.events import BEGIN, CHANGED, EVENT
from ..state import schema as s
from ..state.zones import is_character
from .amounts import TOKENS
from .base import GRAMMAR, CardScene, Deferred, rule
from .handlers import HOST, handler, unread_at
from .keywords import before_the_game, grant
from .meanings import EVERY, Noun, Target
from .picking import Usual, candidates, select

Static = Callable[[Term], None]
"""Adds the handlers of a constant ability that applies while a condition holds."""


@rule("standing", "{static}")
def always(scene: CardScene, static: Phrase[Static]) -> None:
    static()(TRUE)


@rule("standing", "(while|if) {condition} , {static}")
def while_first(scene: CardScene, condition: Deferred, static: Phrase[Static]) -> None:
    held = scene.test(condition)
    static()(held)


@rule("standing", "{static} (while|if) {condition}")
def while_last(scene: CardScene, static: Phrase[Static], condition: Deferred) -> None:
    static()(scene.test(condition))


def _all_of(scene: CardScene, target: Target, usual: Usual = Usual(pooled=None)) -> Group:  # noqa: B008
    if target.quantity is not EVERY or target.also:
        raise MisfitError("a constant ability picks nothing")
    with scene.only_looking():
        return select(scene, target).group if target.definite else candidates(scene, target, usual)


@rule("static", "{some-cards} [each] (have|gain) {keyword}")
def have_keyword(scene: CardScene, target: Target, keyword: str) -> Static:
    holders = _all_of(scene, target)
    return lambda condition: grant(scene, keyword, holders, condition)


def _forbid(scene: CardScene, happening: str, sort: str, test: Term) -> Static:
    words = scene.words

    def add(condition: Term) -> None:
        with handler(scene, f"cannot {happening}", condition & test, result=lift(not sort)):
            if sort:
                assign(s.FORBIDDEN[sort], EVENT.subject(sort), True)
            note('{} forbids it: "{}"', scene.card, words, rule="D30", kind="reason")

    return add


@rule("doers", "you")
def you(scene: CardScene) -> Term:
    return EVENT.actor.eq(scene.you)


@rule("doers", "([your] opponents|(an|your|each) opponent) [('|'s) [card] effects]")
def opponents(scene: CardScene) -> Term:
    return EVENT.actor.ne(scene.you)


GRAMMAR.constant("doers", "players", TRUE)
_PROHIBITIONS = {
    "(give shields [to characters]|give characters shields)": ("shield", "card"),
    "heal [characters|damage]": ("heal", "card"),
    "gain resources": ("gain", ""),
    "draw cards": ("draw", ""),
    "(take additional|gain) actions": ("act", ""),
    **{f"{verb} dice": (verb, "die") for verb in ("turn", "remove", "reroll", "resolve")},
    **{f"{verb} cards": (verb, "card") for verb in ("ready", "exhaust", "play")},
}
for _words, _prohibition in _PROHIBITIONS.items():
    GRAMMAR.constant("prohibited", _words, _prohibition)


@rule("static", "{doers} cannot {prohibited}")
def cannot(scene: CardScene, doers: Term, prohibited: tuple[str, str]) -> Static:
    whom = is_character(EVENT.card) if "characters" in scene.words else TRUE
    return _forbid(scene, *prohibited, doers & whom)


_PASSIVES = {
    **{"removed": "remove", "turned": "turn", "rerolled": "reroll", "resolved": "resolve"},
    **{"healed": "heal", "activated": "activate", "readied": "ready", "exhausted": "exhaust"},
    **{"dealt damage": "deal", "given shields": "shield"},
}


@rule("static", "{some-dice} cannot be <removed|turned|rerolled|resolved> [by {doers}]")
@rule(
    "static",
    "{some-cards} cannot be <healed|activated|readied|exhausted|dealt damage|given shields> [by {doers}]",
)
def cannot_be(scene: CardScene, target: Target, done: str, doers: Term | None) -> Static:
    sort = target.noun.sort
    protected = _all_of(scene, replace(target, quantity=EVERY) if target.noun.holder else target)
    return _forbid(
        scene, _PASSIVES[done], sort, protected.contains(EVENT.subject(sort)) & (doers is None or doers)
    )


@rule("static", "you cannot play {card-kind} on {named-card}", "{card-kind} cannot be played on {named-card}")
def cannot_host(scene: CardScene, noun: Noun, host: Target) -> Static:
    return _forbid(scene, "host", "", noun.fits(EVENT.card) & _all_of(scene, host).contains(HOST))


@rule("static", "damage dealt by this die [or by dice it modifies] is unblockable")
def unblockable(scene: CardScene) -> Static:
    def add(condition: Term) -> None:
        with handler(scene, "unblockable", condition & s.DIE_CARD(EVENT.die).eq(scene.this), result=TRUE):
            pass
        if "modifies" in scene.text:
            unread_at(
                scene,
                ["before resolve"],
                s.DIE_CARD(EVENT.die).eq(scene.this) & s.shown(EVENT.die).modifier,
                False,
            )

    return add


@rule("standing", "this support can be activated")
def can_be_activated(scene: CardScene) -> None:
    with handler(scene, BEGIN, TRUE):
        assign(s.ACTIVATABLE, scene.this, True)


@rule("standing", "{named-card} enter play (with {number} {token} on it|exhausted)")
def enters_with(scene: CardScene, card: Target, number: int | None, token: str | None) -> None:
    with handler(scene, "enter", _all_of(scene, card).contains(EVENT.card)):
        if token is None:
            assign(s.EXHAUSTED, EVENT.card, True)
        else:
            characters.place_tokens(EVENT.actor, Group.of(EVENT.card), TOKENS[token], lift(number or 0))


@rule("standing", "discard {named-card} [from play] if {condition}")
def discarded_if(scene: CardScene, card: Target, condition: Deferred) -> None:
    going = _all_of(scene, card)
    with handler(scene, CHANGED, scene.test(condition)):
        cards.discard(scene.you, going, ("play",))


@rule("standing", "decrease the cost (of|to play) this (event|support|upgrade|card) by {rest}")
@rule("standing", "this card do not ready during the upkeep phase", "any player may take an action {rest}")
@rule("standing", "each (opponent|player) gain {number} (fewer|additional) resource {rest}")
def between_steps(scene: CardScene, *_words: object) -> str:
    """The card is paid for before the step, and no phase ends inside one."""
    return before_the_game(scene)


_REACHES = {
    "you (may|can) resolve {rest}": ["cannot resolve"],
    "(decrease|increase) the [resource] cost on {rest}": ["cannot resolve"],
    "this die (can only be resolved|cannot modify) {rest}": ["cannot resolve"],
    "the shields from this die {rest}": ["cannot resolve"],
    "(the cost (of|to)|decrease the cost of the first) {rest}": ["before play"],
    "your copies of it is non - unique": ["before play"],
    "your hand size {rest}": ["hand size"],
    "(you (may|can) [only] (play|attach)|ignore all play restrictions) {rest}": [
        "cannot host",
        "cannot play",
    ],
    "{some-cards} can have {number} additional upgrade(s)": ["upgrade limit"],
    "{some-cards} can have {number} additional shield(s)": ["cannot shield"],
    "you may distribute indirect damage {rest}": ["assign indirect"],
    "increase damage dealt {rest}": ["cannot deal"],
}


def _reaching(events: Sequence[str]) -> Callable[..., Static]:
    return lambda scene, *_words: lambda condition: unread_at(scene, events, condition)


for _words, _events in _REACHES.items():
    rule("static", _words)(_reaching(_events))


@rule("static", "{some-cards} have (+|-) {number} health")
@rule("static", "if this (card|support|upgrade|downgrade) would leave play {rest}")
def until_it_leaves(scene: CardScene, *_words: object) -> Static:
    """A state gives health with its modifiers counted in, so one matters only as its card comes or goes."""
    return lambda condition: unread_at(scene, ["leave", "enter"], EVENT.card.eq(scene.this))


@rule("static", "{some-cards} cannot be discarded from play")
def cannot_be_discarded(scene: CardScene, target: Target) -> Static:
    return _forbid(scene, "discard", "card", _all_of(scene, target).contains(EVENT.card))
