"""Play restrictions, keywords and deck-building rules."""

from __future__ import annotations

from verifier.game import (
    TRUE,
    Group,
    MisfitError,
    Term,
    assign,
    each,
    let,
    may,
    pick,
    subset,
    update,
    when,
)

from ..rules import cards, characters, dice
from ..rules.events import EVENT, announce
from ..state import schema as s
from ..state.zones import in_play, on_table, other, pile, pool, team
from .base import CardScene, Deferred, rule
from .handlers import QUEUED, handler, unread_at
from .meanings import Noun, Target
from .picking import Usual, holds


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
    named = tuple(type_ for type_ in ("character", "support") if type_ in noun.labels)
    if not named and "vehicle" not in noun.labels and scene.words.casefold().startswith("modify"):
        named = ("character", "support")
    scene.hosts = named or (("support",) if "vehicle" in noun.labels else ("character",))
    return noun.fits(s.HOST(scene.this))


@rule("restriction", "limit {number} {subtype} per character")
def limit(scene: CardScene, most: int, noun: Noun) -> Term:
    same = s.CARD.all.where(lambda card: s.HOST(card).eq(s.HOST(scene.this)) & noun.fits(card))
    unread_at(scene, ["cannot host"], TRUE, whole=False)
    return same.size <= most


@rule("keywords", "<ambush|guardian|redeploy|piloting>", "<detect> [{number}]")
def own_keyword(scene: CardScene, keyword: str, number: int | None = None) -> str:
    grant(scene, keyword, Group.of(scene.this), TRUE, number or 1)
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


def grant(scene: CardScene, keyword: str, holders: Group, condition: Term, number: int = 1) -> None:
    card, player = EVENT.card, s.OWNER(EVENT.card)
    own = condition & holders.contains(card)
    if keyword == "ambush":
        with handler(scene, "before play", own):
            assign(s.AMBUSH, card, True)
    elif keyword == "guardian":
        with handler(scene, "before activate", own), may(player, "use Guardian"):
            threats = pool(other(player)).where(lambda die: s.shown(die).symbol.among(*s.DAMAGE_SYMBOLS))
            removed = dice.remove(player, Group.of(pick(threats, player, "a die to remove")))
            value = let(removed.sum(lambda die: s.shown(die).value))
            characters.deal(player, Group.of(card), value)
    elif keyword == "redeploy":
        leaving = holders.where(lambda upgrade: in_play(upgrade) & s.HOST(upgrade).eq(card))
        with (
            handler(scene, "before defeat", condition),
            each(leaving) as upgrade,
            may(player, "use Redeploy"),
        ):
            survivors = team(player).where(lambda character: ~s.DYING(character))
            cards.attach(upgrade, pick(survivors, player, "a character to move it to"))
    elif keyword == "piloting":
        with handler(scene, QUEUED + "after activate", own), may(player, "pilot a vehicle"):
            vehicles = on_table(player, "support").where(lambda c: s.SUBTYPES(c).has("vehicle"))
            vehicle = pick(vehicles.where(dice.can_activate), player, "a vehicle to activate")
            with when(dice.activate(player, Group.of(vehicle))[0].any()):
                assign(s.PILOTING, card, vehicle)
                announce("after pilot", player, card=card)
    else:
        with handler(scene, QUEUED + "after activate", own):
            hidden = pile(other(player), "hand").where(lambda c: ~s.DETECTED(c))
            found = subset(hidden, None, "cards to detect", number, number)
            cards.show(found, s.YOU, s.OPPONENT)
            update(found, lambda _: {s.DETECTED: True})
