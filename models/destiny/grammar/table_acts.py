"""What is done to cards on the table: spotting, exhausting, activating, playing and attaching."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from verifier.game import (
    FALSE,
    TRUE,
    Group,
    MisfitError,
    Operand,
    Phrase,
    Term,
    assign,
    become,
    each,
    increase,
    ite,
    let,
    note,
    update,
)

from ..rules import cards, characters, dice, playing
from ..rules.events import announce_each
from ..state import schema as s
from ..state.zones import in_play, is_character
from .base import GRAMMAR, CardScene, Deferred, rule
from .doing import apply
from .meanings import ONE, PLAYABLE, Chosen, Pile, Target
from .picking import ANY, CHARACTER, NO_CHARACTER, Usual, holds, select
from .references import after_own_defeat, interrupted, may_lie_in


@rule("act", "spot {cards}")
def spot(scene: CardScene, target: Target) -> Term:
    """It changes nothing (D29). The pick is for any later "that character"."""
    yours = Usual(owner=scene.actor)
    if target.or_else and any(part.quantity is not ONE for part in (target, *target.or_else)):
        spotted = let(holds(scene, target, usual=yours))
        scene.forget()
        return spotted
    return select(scene, target, yours, "spot").complete


@rule("act", "<exhaust|ready> {cards}")
def exhaust_or_ready(scene: CardScene, verb: str, target: Target) -> Term:
    chosen, exhausted = select(scene, target, ANY, verb, counted=True), verb == "exhaust"
    return apply(
        scene,
        chosen,
        "exhausted" if exhausted else "readied",
        lambda them: cards.set_exhausted(scene.actor, them, exhausted),
        lambda card: in_play(card) & s.EXHAUSTED(card).ne(exhausted),
    )


@rule("act", "activate {cards} [at once|{order}]")
def activate(scene: CardScene, target: Target, _order: None) -> Term:
    def verb(them: Group) -> Group:
        active, rolled = dice.activate(scene.actor, them)
        scene.mention(rolled, "die", "was rolled", *["by you"] * (scene.actor is scene.you))
        return active

    chosen = select(scene, target, Usual(owner=scene.actor), "activate", counted=True)
    return apply(scene, chosen, "activated", verb, dice.can_activate)


@dataclass(frozen=True)
class Terms:
    """On what terms a card is played."""

    discount: Operand = 0
    free: Term = FALSE
    hosts: Group | None = None
    ambush: bool = False


Change = Callable[[Terms], Terms]


@rule("act", "play {cards} [{all-terms}]")
def play(scene: CardScene, target: Target, changes: tuple[Phrase[Change], ...] | None) -> Term:
    if target.noun.holder is not None:
        raise MisfitError("a card that is on another is in play already")
    chosen = select(scene, target, Usual(pile=Pile(scene.actor, ("hand",)), type=PLAYABLE), "play")
    if "this" in chosen.labels:
        raise MisfitError("the model cannot play the card that is resolving")
    terms = Terms()
    for change in changes or ():
        terms = change()(terms)

    def verb(them: Group) -> Group:
        failed = let(False)
        with each(them, scene.actor) as card:
            if terms.ambush:
                assign(s.AMBUSH, card, True)
            become(failed, ~playing.play(scene.actor, card, terms.discount, terms.free, terms.hosts) | failed)
        return them.where(lambda _: ~failed)

    return apply(
        scene,
        chosen,
        "played",
        verb,
        lambda c: terms.free | (s.COST(c) - terms.discount <= s.RESOURCES(scene.actor)),
    )


@rule("some-cards", "{known-cards} from {pile}")
def known_from(scene: CardScene, known: Target, place: Pile) -> Target:
    may_lie_in(scene, known, place)
    return replace(known, noun=known.noun.where(place.group.holds), quantity=ONE)


@rule("all-terms", "[,] {terms}")
def some_terms(scene: CardScene, terms: Phrase[Change]) -> tuple[Phrase[Change], ...]:
    return (terms,)


@rule("all-terms", "{all-terms} [,|and] {terms}")
def more_terms(
    scene: CardScene, earlier: tuple[Phrase[Change], ...], terms: Phrase[Change]
) -> tuple[Phrase[Change], ...]:
    return (*earlier, terms)


GRAMMAR.constant("terms", "(for free|without paying its cost)", lambda terms: replace(terms, free=TRUE))
GRAMMAR.constant("terms", "(if able|as if it is yours)", lambda terms: terms)
GRAMMAR.constant("terms", "giving it [the] ambush [keyword]", lambda terms: replace(terms, ambush=True))


@rule("terms", "(decreasing|reducing) its cost by {change}")
def at_a_discount(scene: CardScene, change: Deferred) -> Change:
    discount = let(change(), "amount")
    return lambda terms: replace(terms, discount=discount)


@rule("terms", "on {holder}")
def played_on(scene: CardScene, target: Target) -> Change:
    hosts = select(
        scene, target, CHARACTER if target.definite else Usual(owner=scene.actor), "play it on"
    ).group
    return lambda terms: replace(terms, hosts=hosts)


@rule("act", "(decrease|reduce) its cost by {change}")
def cheapen(scene: CardScene, change: Deferred) -> Term:
    card = interrupted(scene, "before play")
    increase(s.DISCOUNT, card, change())
    note("the cost of {} is decreased by {}", card, s.DISCOUNT(card), rule="D60")
    return scene.valued()


@rule("act", "give it [the] ambush [keyword]")
def give_ambush(scene: CardScene) -> Term:
    assign(s.AMBUSH, interrupted(scene, "before play"), True)
    return TRUE


@rule("act", "move {some-cards} to {some-cards}")
def move_attachment(scene: CardScene, target: Target, destination: Target) -> Term:
    """Its play restrictions are ignored (D31)."""
    chosen = select(scene, target, NO_CHARACTER, "move")
    if target.definite and (after_own_defeat(scene) or scene.knows("was discarded")):
        raise MisfitError("the model moves only a card that is in play")
    card, types = chosen.group.only, chosen.labels & set(s.TYPES)
    if card is None or (types and types.isdisjoint(s.ATTACHED_TYPES)):
        raise MisfitError("the model moves one upgrade or downgrade at a time")
    if destination.noun.others and target.noun.holder is None:
        carrier = Chosen.single(let(s.HOST(card)), "character", "implicit")
        scene.mention(carrier, *carrier.labels)
    host = select(scene, destination, CHARACTER, "move it to").group.only
    if host is None:
        raise MisfitError("a card is attached to one other")
    return apply(
        scene,
        chosen,
        "moved",
        lambda them: _if(them, cards.attach(ite(in_play(card), card, s.CARD.nothing), host)),
    )


def _if(group: Group, done: Term) -> Group:
    return group.where(lambda _: done)


@rule("act", "take control of {cards}")
def take_control(scene: CardScene, target: Target) -> Term:
    return give_control(scene, target, scene.actor)


@rule("act", "give control of {cards} to {player}")
def give_control(scene: CardScene, target: Target, player: Term) -> Term:
    chosen = select(scene, target, ANY, "take control of")
    if "support" not in chosen.labels:
        raise MisfitError("the model changes the control of supports only")
    return apply(scene, chosen, "handed over", lambda them: cards.hand_over(them, player))


@rule("act", "use the (action|power action) on {some-cards} [for free]")
@rule("act", "(use|resolve) a special ability [or a power action] on {cards} [as if it is your card]")
def use_ability(scene: CardScene, target: Target) -> Term:
    """Other cards have no text, so there is none to use unless theirs is in force."""
    chosen = select(scene, target, ANY, "use an ability of")
    update(chosen.group, lambda card: {s.CALLED_ON: s.CALLED_ON(card) + 1})
    announce_each("use", scene.actor, chosen.group)
    note("the card's text is not in force, so it has no ability to use", rule="D11", kind="reason")
    return FALSE


@rule("act", "add {cards} to {whose} team")
def add_to_team(scene: CardScene, target: Target, player: Term) -> Term:
    chosen = select(
        scene, target, Usual(pile=Pile(None, ("set_aside",)), able=is_character), "add to the team"
    )
    return apply(scene, chosen, "added", lambda them: characters.recruit(them, player))
