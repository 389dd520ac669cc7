"""How the abilities under the line begin, and those that are constant."""

from __future__ import annotations

from dataclasses import dataclass, replace

from verifier.game import TRUE, MisfitError, Term, ite, lift, pick, when

from ..cards.vocabulary import landscape_zone
from ..rules.calls import ACTOR, OVERPAID, OVERPAID_POTIONS, WHO
from ..rules.parts import Standing, Trigger
from ..rules.supply import exchange
from ..state.schema import ALL_PILES, OPPONENT, YOU, Card, Turn, deeds, in_phase, titled, zone
from .nouns import Noun
from .scene import GRAMMAR, CardScene, rule
from .timing import in_turn_of, to_a_card

SETUP = Trigger(("setup",))


@dataclass(frozen=True)
class Opening:
    """A trigger, and the token at which its effects begin."""

    trigger: Trigger
    start: int


GRAMMAR.include("trigger", "whenever", "moment")
GRAMMAR.include("opening", "constant")
GRAMMAR.constant("trigger", "setup", SETUP)
GRAMMAR.constant("while", "while (this is|you have this) in play ,", "in_play")
GRAMMAR.constant("while", "in games using this ,", "any")


@rule("opening", "{trigger} (,|:) {effects}")
def triggered(_scene: CardScene, trigger: Trigger, start: int) -> Opening:
    return Opening(trigger, start)


@rule("trigger", "{while} {whenever}", "{while} {moment}")
def while_there(_scene: CardScene, source: str, trigger: Trigger) -> Trigger:
    return replace(trigger, source=source)


@rule("trigger", "once (per turn|<during each of your turns>) , {whenever}")
def once_a_turn(_scene: CardScene, own_turns: str | None, trigger: Trigger) -> Trigger:
    return replace(in_turn_of(trigger, "your") if own_turns else trigger, once=Card.used)


@rule("trigger", "when you are the first player to {deeds} (a|an) {noun}")
def first_player(scene: CardScene, events: tuple[str, ...], noun: Noun) -> Trigger:
    return replace(to_a_card(scene, "you", events, noun), once=Card.spent)


@rule("trigger", "overpay")
def overpay(scene: CardScene) -> Trigger:
    """M29."""
    scene.needs.add("overpay")
    return Trigger(("gain",), own=True, condition=OVERPAID + OVERPAID_POTIONS > 0)


@rule("trigger", "when you end your turn without having gained a card")
def gainless_turn(_scene: CardScene) -> Trigger:
    return Trigger(("end of turn",), condition=~deeds("gained", ACTOR).any())


@rule("points", "[<->] {number} (vp|victory point(s))")
def points(scene: CardScene, minus: str | None, count: int) -> int:
    scene.scoring = True
    return -count if minus else count


@rule("constant", "[[variable ,] worth] {points} [{times}]")
def worth(_scene: CardScene, size: int, count: Term | None) -> Standing:
    return Standing("points", lift(size)) if count is None else Standing("worth", count * size)


@rule("constant", "when scoring , {points} [{times}] [if {condition}]")
def scoring(_scene: CardScene, size: int, count: Term | None, condition: Term | None) -> Standing:
    return Standing(
        "scoring", ite(TRUE if condition is None else condition, size if count is None else count * size, 0)
    )


@rule("constant", "[{while}] [<during your turns ,>] {reduction} [<on your turn|on your turns>] [{floor}]")
def discount(
    scene: CardScene,
    source: str | None,
    before: str | None,
    cut: tuple[str, int],
    after: str | None,
    _floor: None,
) -> Standing:
    about, amount = cut
    value = ite(Turn.player().eq(WHO), amount, 0) if before or after else lift(amount)
    return Standing("discount", value, about, source or home_of(scene))


@rule("constant", "during (a player's|your) buy phase , this costs {money} less {times} [{floor}]")
def rebate(scene: CardScene, amount: int, count: Term, _floor: None) -> Standing:
    # Costs are worked out anew when cards enter or leave play, and not when anything else changes.
    if " in play" not in scene.text[slice(*scene.span)]:
        raise MisfitError("a card's own cost can depend only on the cards in play")
    return Standing("rebate", ite(in_phase(WHO, "buy"), count * amount, 0))


@rule("constant", "you can't buy this (if|<unless>) {condition}")
def ban(_scene: CardScene, unless: str | None, condition: Term) -> Standing:
    return Standing("ban", ~condition if unless else condition)


GRAMMAR.constant("constant", "this is gained to your hand", Standing("gained to hand"))
GRAMMAR.constant(
    "constant", "you can play this from your deck as if [it is|it were] in your hand", Standing("lurks")
)


@rule("clause", "heirloom : {named}")
def heirloom(scene: CardScene, kind: Noun) -> Term:
    """It takes the place of one starting Copper of each player."""
    if scene.events != SETUP.events:
        raise MisfitError("an Heirloom is part of setup")
    for player in (YOU, OPPONENT):
        copper = pick(titled(zone("deck", player), "Copper"), None, "")
        with when(copper.present):
            exchange(copper, pick(ALL_PILES.where(kind.fits), player, ""), player, "deck")
    return TRUE


def home_of(scene: CardScene) -> str:
    """Where a card must be for text under its line to apply, where that text does not say."""
    if "project" in scene.types:
        return "projects"
    if place := landscape_zone(scene.types):
        return place
    for kind, place in (("reserve", "tavern"), ("reaction", "hand")):
        if kind in scene.types:
            return place
    raise MisfitError("the text does not say where the card must be for this to apply")
