"""Text that does not resolve: keywords, play restrictions, deck-building rules and constant abilities.

A constant ability is a handler of the events that it bears on. Where the model knows which events those are
but not what it does to them, the handler is unread, so that only a step with such an event is in doubt.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from verifier.game import (
    FALSE,
    TRUE,
    Group,
    MisfitError,
    Phrase,
    Procedure,
    Snag,
    Term,
    Var,
    assign,
    each,
    let,
    lift,
    may,
    note,
    pick,
    record,
    subset,
    unread,
    update,
    when,
)

from .. import state as s
from ..events import BEGIN, CHANGED, EVENT, announce
from ..verbs import cards, characters, dice
from ..zones import in_play, on_table, other, pile, pool, team
from .amounts import TOKENS
from .base import GRAMMAR, CardScene, Deferred, rule
from .meanings import EVERY, Noun, Target
from .picking import Usual, candidates, holds, select

Static = Callable[[Term], None]
"""Adds the handlers of a constant ability that applies while a condition holds."""

HOST = Var(s.CARD.ref, "host")
QUEUED = "queued "
"""Before an event's name, marks a handler that waits for the ability to end (D60)."""


@contextmanager
def _handler(scene: CardScene, event: str, condition: Term, result: Term = FALSE) -> Iterator[None]:
    with record() as recording:
        applies = let(s.ZONE(scene.this).among("play", "resolving") & ~s.DEFEATED(scene.this) & condition)
        with when(applies):
            yield
    parameters = (EVENT.card, HOST) if event == "cannot host" else tuple(EVENT)
    scene.handlers.append((event, Procedure(parameters, recording.block, applies & result)))


@rule("restriction", "play only if {condition}")
def play_only_if(scene: CardScene, condition: Deferred) -> Term:
    return scene.test(condition)


@rule("restriction", "to play , spot {cards}")
def spot_to_play(scene: CardScene, target: Target) -> Term:
    return holds(scene, target, usual=Usual(owner=scene.you))


@rule(
    "restriction", "{card-kind} only", "play only on (a|an) {card-kind}", "modify [opponent 's] {card-kind}"
)
def attaches_to(scene: CardScene, noun: Noun) -> Term:
    if scene.card_type not in s.ATTACHED_TYPES:
        raise MisfitError(f"a card of type {scene.card_type} is attached to nothing")
    scene.hosts = tuple(type_ for type_ in ("character", "support") if type_ in noun.labels) or ("character",)
    return noun.fits(s.HOST(scene.this))


@rule("restriction", "limit {number} {subtype} per character")
def limit(scene: CardScene, most: int, noun: Noun) -> Term:
    same = s.CARD.all.where(lambda card: s.HOST(card).eq(s.HOST(scene.this)) & noun.fits(card))
    _unread_at(scene, ["cannot host"], TRUE, whole=False)
    return same.size <= most


@rule("keywords", "<ambush|guardian|redeploy|piloting>", "<detect> [{number}]")
def own_keyword(scene: CardScene, keyword: str, number: int | None = None) -> str:
    _grant(scene, keyword, Group.of(scene.this), TRUE, number or 1)
    return keyword if number is None else f"{keyword} {number}"


@rule("keywords", "renew {number}")
def renew(scene: CardScene, cost: int) -> str:
    """It says how the card can be played, which comes before the step."""
    return f"renew {cost}"


@rule("keywords", "team up {rest}", "parallel die {rest}")
@rule(
    "building",
    "include only if {rest}",
    "you (can|may) [only] include {rest}",
    "while building your team {rest}",
)
@rule("building", "you cannot have {title-word} on your team", "bring {rest}", "during setup {rest}")
@rule("building", "(the point value of|this character 's point value) {rest}")
@rule(
    "building",
    "(you|each player) start the game with {rest}",
    "add {number} to the value of your roll {rest}",
)
def before_the_game(scene: CardScene, *_words: object) -> str:
    """It bears on no step. Its words are its heading, so that a diff sees any change."""
    return " ".join(scene.words.casefold().split())


def _grant(scene: CardScene, keyword: str, holders: Group, condition: Term, number: int = 1) -> None:
    card, player = EVENT.card, s.OWNER(EVENT.card)
    own = condition & holders.contains(card)
    if keyword == "ambush":
        with _handler(scene, "before play", own):
            assign(s.AMBUSH, card, True)
    elif keyword == "guardian":
        with _handler(scene, "before activate", own), may(player, "use Guardian"):
            threats = pool(other(player)).where(lambda die: s.shown(die).symbol.among(*s.DAMAGE_SYMBOLS))
            removed = dice.remove(player, Group.of(pick(threats, player, "a die to remove")))
            value = let(removed.sum(lambda die: s.shown(die).value))
            characters.deal(player, Group.of(card), value)
    elif keyword == "redeploy":
        leaving = holders.where(lambda upgrade: in_play(upgrade) & s.HOST(upgrade).eq(card))
        with (
            _handler(scene, "before defeat", condition),
            each(leaving) as upgrade,
            may(player, "use Redeploy"),
        ):
            survivors = team(player).where(lambda character: ~s.DYING(character))
            cards.attach(upgrade, pick(survivors, player, "a character to move it to"))
    elif keyword == "piloting":
        with _handler(scene, QUEUED + "after activate", own), may(player, "pilot a vehicle"):
            vehicles = on_table(player, "support").where(lambda c: s.SUBTYPES(c).has("vehicle"))
            vehicle = pick(vehicles.where(dice.can_activate), player, "a vehicle to activate")
            with when(dice.activate(player, Group.of(vehicle))[0].any()):
                assign(s.PILOTING, card, vehicle)
                announce("after pilot", player, card=card)
    else:
        with _handler(scene, QUEUED + "after activate", own):
            hidden = pile(other(player), "hand").where(lambda c: ~s.DETECTED(c))
            found = subset(hidden, None, "cards to detect", number, number)
            cards.show(found, s.YOU, s.OPPONENT)
            update(found, lambda _: {s.DETECTED: True})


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
    return lambda condition: _grant(scene, keyword, holders, condition)


def _forbid(scene: CardScene, happening: str, sort: str, test: Term) -> Static:
    words = scene.words

    def add(condition: Term) -> None:
        with _handler(scene, f"cannot {happening}", condition & test, result=lift(not sort)):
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
    return _forbid(scene, *prohibited, doers)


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
        with _handler(scene, "unblockable", condition & s.DIE_CARD(EVENT.die).eq(scene.this), result=TRUE):
            pass
        if "modifies" in scene.text:
            _unread_at(
                scene,
                ["before resolve"],
                s.DIE_CARD(EVENT.die).eq(scene.this) & s.shown(EVENT.die).modifier,
                False,
            )

    return add


@rule("standing", "this support can be activated")
def can_be_activated(scene: CardScene) -> None:
    with _handler(scene, BEGIN, TRUE):
        assign(s.ACTIVATABLE, scene.this, True)


@rule("standing", "{named-card} enter play (with {number} {token} on it|exhausted)")
def enters_with(scene: CardScene, card: Target, number: int | None, token: str | None) -> None:
    with _handler(scene, "enter", _all_of(scene, card).contains(EVENT.card)):
        if token is None:
            assign(s.EXHAUSTED, EVENT.card, True)
        else:
            characters.place_tokens(EVENT.actor, Group.of(EVENT.card), TOKENS[token], lift(number or 0))


@rule("standing", "discard {named-card} [from play] if {condition}")
def discarded_if(scene: CardScene, card: Target, condition: Deferred) -> None:
    going = _all_of(scene, card)
    with _handler(scene, CHANGED, scene.test(condition)):
        cards.discard(scene.you, going, ("play",))


@rule("standing", "decrease the cost (of|to play) this (event|support|upgrade|card) by {rest}")
@rule("standing", "this card do not ready during the upkeep phase", "any player may take an action {rest}")
@rule("standing", "each (opponent|player) gain {number} (fewer|additional) resource {rest}")
def between_steps(scene: CardScene, *_words: object) -> str:
    """The card is paid for before the step, and no phase ends inside one."""
    return before_the_game(scene)


def _unread_at(scene: CardScene, events: Sequence[str], condition: Term, whole: bool = True) -> None:
    """With `whole`, the sentence counts as unread; otherwise only this corner of it is beyond the model."""
    words = scene.text[slice(*scene.sentence)]
    if whole:
        scene.snags.append(
            Snag("unread", scene.sentence, words, "the model cannot apply this constant ability")
        )
    for event in events:
        with _handler(scene, event, condition):
            unread(words, scene.card)


_REACHES = {
    "you (may|can) resolve {rest}": ["cannot resolve"],
    "(decrease|increase) the [resource] cost on {rest}": ["cannot resolve"],
    "this die (can only be resolved|cannot modify) {rest}": ["cannot resolve"],
    "the shields from this die {rest}": ["cannot resolve"],
    "(the cost (of|to)|decrease the cost of the first) {rest}": ["before play"],
    "your copies of it is non - unique": ["before play"],
    "your hand size {rest}": ["before draw"],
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
    return lambda scene, *_words: lambda condition: _unread_at(scene, events, condition)


for _words, _events in _REACHES.items():
    rule("static", _words)(_reaching(_events))


@rule("static", "{some-cards} have (+|-) {number} health")
@rule("static", "if this (card|support|upgrade|downgrade) would leave play {rest}")
def until_it_leaves(scene: CardScene, *_words: object) -> Static:
    """A state gives health with its modifiers counted in, so one matters only as its card comes or goes."""
    return lambda condition: _unread_at(scene, ["leave", "enter"], EVENT.card.eq(scene.this))


@rule("static", "{some-cards} cannot be discarded from play")
def cannot_be_discarded(scene: CardScene, target: Target) -> Static:
    return _forbid(scene, "discard", "card", _all_of(scene, target).contains(EVENT.card))
