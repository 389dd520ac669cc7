"""Words that point at something: "this upgrade", "that die", "it", "the rest"."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NoReturn, Protocol

from verifier.game import TRUE, DanglingError, Group, MisfitError, Span, Term, ite

from ..rules.events import EVENT, OWN_DIE, OWN_HOST
from ..state import schema as s
from ..state.zones import alive, dice_of, other
from .base import GRAMMAR, CardScene, rule
from .meanings import DECK_CARD, EVERY, PLAYABLE, Chosen, Noun, Pile, Target

_ANY_CARD = "card|deck|hand|pile|" + "|".join(s.TYPES)
_HINTS = {
    "die": r"die|dice|special|activat",
    "card": _ANY_CARD,
    "character": r"character|di(c?)e\b|dealt|indirect",
}
"""Words after which a reference may have a meaning, although the grammar finds none."""
_UNSETTLED = "it refers to something that the text does not single out"
_ONLY_SEEN = frozenset(["spotted", "tested"])
_ITSELF = frozenset(["this", "attached"])


class Mention(Protocol):
    @property
    def labels(self) -> frozenset[str]: ...

    @property
    def value(self) -> Any: ...


def nothing_to_refer_to(scene: CardScene, span: Span, hints: str) -> NoReturn:
    words = scene.text[slice(*span)]
    if scene.after_unread or re.search(rf"\b({hints})", scene.text[: span[0]], re.IGNORECASE):
        raise MisfitError(f'it is not clear what "{words}" refers to')
    raise DanglingError(f'"{words}" has nothing to refer to')


def latest(scene: CardScene, fits: Callable[[frozenset[str]], bool]) -> Any:
    for mention in reversed(scene.mentions):
        if fits(mention.labels):
            if mention.value is None:
                raise MisfitError(_UNSETTLED)
            return mention.value
    return None


def _antecedents(scene: CardScene, fits: Callable[[frozenset[str]], bool]) -> list[Mention]:
    """The latest first."""
    return [mention for mention in reversed(scene.mentions) if fits(mention.labels)]


def _rather(found: list[Mention], better: Callable[[frozenset[str]], bool]) -> list[Mention]:
    return [mention for mention in found if better(mention.labels)] or found


def _undisputed(found: list[Mention], words: str, rival: Callable[[frozenset[str]], bool] | None) -> Chosen:
    """The latest, unless it was named only in passing and an earlier one is a `rival`."""
    chosen: Chosen | None = found[0].value
    if chosen is None:
        raise MisfitError(_UNSETTLED)
    others = (m for m in found if m.value is None or m.value.group is not chosen.group)
    if rival is not None and any(rival(mention.labels) for mention in others):
        raise MisfitError(f'"{words}" could refer to more than one thing')
    return chosen


def recalled(scene: CardScene, *labels: str, hints: str = r"\w") -> Any:
    found = latest(scene, frozenset(labels).issubset)
    return nothing_to_refer_to(scene, scene.span, hints) if found is None else found


def _definite(sort: str, find: Callable[[str], Chosen]) -> Target:
    return Target(Noun(sort), EVERY, find)


def _could_be(labels: frozenset[str], wanted: frozenset[str]) -> bool:
    """A "Jedi" can be called a character, and a "weapon" an upgrade, although nobody has said so."""
    untyped = "named" in labels and labels.isdisjoint(s.TYPES)
    types = {*s.DECK_TYPES} if DECK_CARD in labels else {*s.TYPES}
    return wanted <= labels or (untyped and wanted - {"named"} <= labels | types)


def _is_character(labels: frozenset[str]) -> bool:
    return labels & set(s.TYPES) == {"character"}


def recalled_amount(scene: CardScene) -> Term:
    """ "That many" passes over a printed number for one that was chosen or counted."""
    found = _rather(_antecedents(scene, {"amount"}.issubset), lambda labels: "printed" not in labels)
    if not found:
        nothing_to_refer_to(scene, scene.span, r"\w")
    amount: Term | None = found[0].value
    if amount is None or ("all" in found[0].labels and any("all" not in m.labels for m in found)):
        raise MisfitError("it is not clear which number is meant")
    return amount


def this_card(scene: CardScene) -> Chosen:
    chosen = Chosen.single(scene.this, "this", scene.card_type)
    return replace(chosen, complete=TRUE, maybe_in_play=scene.card_type != "event", owner=scene.you)


def host(scene: CardScene) -> Chosen:
    """A card that discards itself can still name the character that it was on."""
    carrier = s.HOST(scene.this)
    if scene.fires is not None:
        carrier = ite(carrier.present, carrier, OWN_HOST)
    chosen = Chosen.single(carrier, "attached", *(scene.hosts or ["character"]))
    return replace(chosen, owner=scene.you if scene.card_type == "upgrade" else other(scene.you))


def shows_a_side(scene: CardScene, die: Term) -> Term:
    """A die on its card shows nothing (D50), but one that the ability has dealt with still counts as it was."""
    return (
        s.IN_POOL(die)
        | (s.REMOVED(die) + s.RESOLVED(die) > 0)
        | (scene.trigger is not None and die.eq(EVENT.die))
    )


def after_own_defeat(scene: CardScene) -> bool:
    """Whether the ability follows the defeat of this card, or of the one that it was on."""
    trigger = scene.trigger
    return trigger is not None and "after defeat" in trigger.events and trigger.fixed is not None


def may_lie_in(scene: CardScene, card: Target, pile: Pile) -> None:
    """An ability finds its card in play, or being played, so one that works from a pile would seem never to."""
    is_this = card.among is not None and "this" in card.among("").labels
    if is_this and "play" not in pile.zones and not (scene.knows("moved itself") or after_own_defeat(scene)):
        raise MisfitError("the model has no ability that works from a hand, a deck or a discard pile")


def still_there(scene: CardScene, card: Target) -> None:
    """For what a card has on it, which the model forgets as the card is defeated or leaves play."""
    if card.among is None:
        return
    labels = card.among("").labels
    fallen = scene.trigger is not None and "after defeat" in scene.trigger.events
    fallen = after_own_defeat(scene) or (fallen and labels.isdisjoint(_ITSELF))
    if fallen or scene.knows("was defeated") or ("many" in labels and scene.knows("left play")):
        raise MisfitError("the model forgets what was on a card that has left play")


def this_die(scene: CardScene) -> Chosen:
    labels = frozenset(["die", "one", "this"])
    if scene.kind == "constant":
        return Chosen(dice_of(scene.this), labels)
    scene.uses_die = True
    return Chosen(Group.of(OWN_DIE), labels)


@rule("named-card", "this <card|event|character|upgrade|downgrade|support|plot|battlefield|vehicle>")
def this(scene: CardScene, word: str) -> Target:
    if word not in ("card", scene.card_type) and (word, scene.card_type) != ("vehicle", "support"):
        raise MisfitError(f'it says "this {word}", but the card\'s type is {scene.card_type}')
    return _definite("card", lambda _: this_card(scene))


@rule("named-card", "[the] attached <character|support|vehicle|character or support|support or character>")
def attached(scene: CardScene, words: str) -> Target:
    if scene.card_type not in s.ATTACHED_TYPES:
        raise MisfitError(f"a card of type {scene.card_type} is attached to nothing")
    named = tuple(sorted(words.replace("vehicle", "support").split(" or ")))
    scene.hosts = scene.hosts or named
    if not set(named) & set(scene.hosts):
        raise MisfitError(f'it says "attached {words}", but the card is on a {scene.hosts[0]}')
    return _definite("card", lambda _: host(scene))


@rule("named-die", "this die", "this (support|upgrade) 's die")
def own_die(scene: CardScene) -> Target:
    return _definite("die", lambda _: this_die(scene))


def _that_one(found: list[Mention], words: str, wanted: frozenset[str]) -> Chosen | None:
    found = _rather(found, lambda labels: "this" not in labels)
    if not found:
        return None
    if wanted <= {"card", "one", "many"}:
        found = _rather(found, lambda labels: not _is_character(labels) and labels.isdisjoint(_ONLY_SEEN))
    # "Deal 1 damage to a character. Spot a Jedi to exhaust that character."
    if any(wanted <= m.labels and m.labels.isdisjoint(["attached", "implicit"]) for m in found):
        found = _rather(found, lambda labels: wanted <= labels or labels.isdisjoint(_ONLY_SEEN))
    labels = found[0].labels
    if {"part", "many"} <= labels:
        raise MisfitError(f'"{words}" could be all of them, or only the last that were picked')
    passing = labels & {"spotted", "implicit", "attached"}
    if not passing and wanted <= labels:
        return _undisputed(found, words, None)
    if not passing:
        return _undisputed(found, words, lambda earlier: wanted <= earlier and earlier.isdisjoint(_ITSELF))
    same_kind = {"attached"} if "attached" in passing else passing
    return _undisputed(found, words, lambda earlier: earlier.isdisjoint([*same_kind, "this"]))


def _that(scene: CardScene, word: str, noun: Noun) -> Target:
    span, number = scene.span, "one" if word == "that" else "many"
    kinds = noun.labels - {"named", "titled"}
    if noun.done:
        return the_ones(scene, noun)
    if "titled" in noun.labels:
        raise MisfitError("a title needs no pointing word")
    wanted = kinds | {noun.sort, number}

    def fits(labels: frozenset[str]) -> bool:
        aside = "this" in labels and noun.sort == "card" and not kinds
        return _could_be(labels, wanted) and not aside and ("implicit" not in labels or bool(kinds))

    def find(_: str) -> Chosen:
        found = _that_one(_antecedents(scene, fits), scene.text[slice(*span)], wanted)
        if (
            found is None
            and kinds
            and (card := latest(scene, (kinds | {"card"}).issubset))
            and noun.sort == "die"
        ):
            dice = s.DIE.all.where(lambda die: card.group.contains(s.DIE_CARD(die)))
            return Chosen(dice, wanted)
        if found is None:
            named = any("named" in mention.labels for mention in scene.mentions)
            head = "die" if noun.sort == "die" else min(kinds, default="card")
            known = head in (*s.TYPES, "die", "card") and not named
            nothing_to_refer_to(
                scene, span, _HINTS.get(head, f"{head}|card") if known else f"{head}|{_ANY_CARD}"
            )
        return replace(found, labels=found.labels - {"implicit"})

    return _definite(noun.sort, find)


rule("named-card", "<that|those> {card-kind}")(_that)
rule("named-die", "<that|those> {die-kind}")(_that)


@rule("named-card", "that {type} or {type}")
def that_either(scene: CardScene, first: Noun, second: Noun) -> Target:
    return _that(scene, "that", Noun.either(first, second))


def pronoun(scene: CardScene, sort: str, word: str) -> Target:
    span, number = scene.span, "many" if word == "them" else "one"

    def find(wanted: str) -> Chosen:
        wanted = "character" if word in ("him", "her", "his", "he", "she") else wanted

        def fits(labels: frozenset[str]) -> bool:
            if wanted in s.TYPES and sort == "card":
                return _could_be(labels, frozenset([sort, number, wanted]))
            if wanted == PLAYABLE and not labels.isdisjoint(_ONLY_SEEN | _ITSELF):
                return False
            if wanted in (DECK_CARD, PLAYABLE) and _is_character(labels):
                return False
            return {sort, number} <= labels and "implicit" not in labels

        found = _antecedents(scene, fits)
        if not found and sort == "card" and wanted == scene.card_type == "character" and word != "it":
            return this_card(scene)
        if not found:
            nothing_to_refer_to(scene, span, r"\w" if scene.mentions else _HINTS[sort] + "|" + _ANY_CARD)
        # In "After you play a droid, exhaust this support to activate it", either could be meant.
        passing = not found[0].labels.isdisjoint(["price", "spotted"])
        return _undisputed(found, word, _ITSELF.isdisjoint if passing else None)

    return _definite(sort, find)


@rule("card-pronoun", "<it|them|him|her|he|she>")
def card_pronoun(scene: CardScene, word: str) -> Target:
    return pronoun(scene, "card", word)


@rule("die-pronoun", "<it|them>")
def die_pronoun(scene: CardScene, word: str) -> Target:
    return pronoun(scene, "die", word)


def _rest(scene: CardScene, sort: str, count: int | None = None) -> Target:
    def find(_: str) -> Chosen:
        said = [m for m in scene.mentions if m.labels.isdisjoint(_ONLY_SEEN)]
        marks = [n for n, m in enumerate(said) if {sort, "many"} <= m.labels and "part" not in m.labels]
        if not marks or any(mention.value is None for mention in said[marks[-1] :]):
            raise MisfitError("it is not clear what they are the rest of")
        whole: Chosen = said[marks[-1]].value
        parts = dict.fromkeys(m.value.group for m in said if {sort, "part"} <= m.labels and m.value)
        if not parts:
            raise MisfitError("it is not clear what they are the rest of")
        if count is not None and whole.group.most != count + sum(part.most or 0 for part in parts):
            raise MisfitError(f"the cards that are left are not {count}")
        group = whole.group
        for part in parts:
            group = group.without(part)
        return replace(whole, group=group, complete=TRUE)

    return _definite(sort, find)


@rule("named-card", "the rest [of (those|the) cards]", "the (other|remaining) [[{number}] card(s)]")
def other_cards(scene: CardScene, count: int | None = None) -> Target:
    return _rest(scene, "card", count)


@rule("named-die", "the rest", "the (other|remaining) (die|dice)")
def other_dice(scene: CardScene) -> Target:
    return _rest(scene, "die")


def done_to(scene: CardScene, noun: Noun, counting: bool = False) -> Chosen:
    """ "The die you just removed"."""
    labels = [noun.sort, f"was {noun.done}", *["by you"] * noun.by_you]
    group: Group = recalled(scene, *labels)
    if (noun.plural or counting) and len(_antecedents(scene, set(labels).issubset)) > 1:
        raise MisfitError(f"more than one clause has {noun.done} such things")
    number = "many" if noun.plural else "one"
    return Chosen(group.where(noun.fits), noun.labels | {noun.sort, number})


@rule("the-cards", "(the|those) {card-noun}")
@rule("the-dice", "(the|those) {die-noun}")
def the_ones(scene: CardScene, noun: Noun) -> Target:
    if not noun.done or noun.owner is not None or noun.holder or noun.pile or noun.others:
        raise MisfitError("it is not clear which are meant")
    return _definite(noun.sort, lambda _: done_to(scene, noun))


@rule("named-card", "the {participle} (card|character)")
def the_done_card(scene: CardScene, done: str) -> Target:
    return the_ones(scene, Noun(done=done, labels=frozenset(["named"])))


@rule("named-card", "the character [you|that is] just dealt damage [to]")
def the_damaged(scene: CardScene) -> Target:
    if sum(not m.labels.isdisjoint(["was resolved", "was dealt"]) for m in scene.mentions) != 1:
        raise MisfitError("it is not clear which damage is meant")
    hit = s.CARD.all.where(lambda card: alive(card) & (s.DEALT(card) > 0))
    return _definite("card", lambda _: Chosen(hit, frozenset(["card", "one", "character"]), hit.any()))


@rule("named-card", "(its|that die 's) matching (card|character)")
def matching_card(scene: CardScene) -> Target:
    def find(_: str) -> Chosen:
        die = recalled(scene, "die", "one").group.only
        if die is None:
            raise MisfitError("it is not clear which die is meant")
        return Chosen.single(s.DIE_CARD(die), "named")

    return _definite("card", find)


def interrupted(scene: CardScene, *events: str) -> Term:
    """The subject of the event that this ability comes before."""
    if scene.trigger is None or not set(scene.trigger.events) <= set(events):
        raise MisfitError("these words change an event that the ability does not interrupt")
    return EVENT.subject(scene.trigger.sort)


GRAMMAR.include("known-cards", "named-card", "card-pronoun", "the-cards")
GRAMMAR.include("known-dice", "named-die", "die-pronoun", "the-dice")
