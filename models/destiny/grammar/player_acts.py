"""What players do without touching a card or a die: resources, actions, the battlefield, and choices."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from verifier.game import (
    TEXT,
    TRUE,
    Operand,
    Term,
    assign,
    become,
    branch,
    increase,
    ite,
    note,
    variable,
)

from ..rules import players
from ..state import schema as s
from ..state.zones import controls_battlefield, other
from .base import CardScene, rule
from .doing import perform
from .meanings import UNSTATED, Noun, Quantity, Target
from .measures import measure
from .picking import ANY, any_of_them, select
from .players import must_be
from .references import recalled


@rule("resources", "[{quantity}] [additional] resource(s)", "{part} {whose} resources")
def resources(scene: CardScene, quantity: Quantity | None, owner: Term | None = None) -> Quantity:
    must_be(scene, owner, scene.actor)
    return quantity or UNSTATED


@rule("act", "gain {resources}")
def gain(scene: CardScene, quantity: Quantity) -> Term:
    amount = measure(scene, quantity, "resources")
    return perform(scene, TRUE, lambda: players.gain(scene.actor, amount))


def _part_with(scene: CardScene, giver: Term, quantity: Quantity, verb: Callable[[Term], Term]) -> Term:
    amount = measure(scene, quantity, "resources", s.RESOURCES(giver))

    def do() -> Term:
        lost = verb(amount)
        scene.mention(lost, "resources", "were lost")
        return lost >= amount

    return perform(scene, s.RESOURCES(giver) >= amount, do)


@rule("act", "lose {resources}")
def lose(scene: CardScene, quantity: Quantity) -> Term:
    return _part_with(scene, scene.actor, quantity, lambda amount: players.lose(scene.actor, amount))


@rule("act", "take {resources} from {player}")
def take(scene: CardScene, quantity: Quantity, giver: Term) -> Term:
    return _part_with(scene, giver, quantity, lambda amount: players.transfer(giver, scene.actor, amount))


@rule("act", "give {player} {resources}")
def give(scene: CardScene, taker: Term, quantity: Quantity) -> Term:
    return _part_with(
        scene, scene.actor, quantity, lambda amount: players.transfer(scene.actor, taker, amount)
    )


@rule("act", "give {resources} to {player}")
def give_to(scene: CardScene, quantity: Quantity, taker: Term) -> Term:
    return give(scene, taker, quantity)


@rule("act", "(spend|pay) {resources}")
def spend(scene: CardScene, quantity: Quantity) -> Term:
    amount = measure(scene, quantity, "resources", s.RESOURCES(scene.actor))

    def do() -> Term:
        paid = players.spend(scene.actor, amount)
        scene.mention(ite(paid, amount, 0), "resources", "were spent")
        return paid

    return perform(scene, s.RESOURCES(scene.actor) >= amount, do)


@rule("act", "switch all of your resources with all of an opponent 's resources")
def switch_resources(scene: CardScene) -> Term:
    players.switch_resources()
    return TRUE


@rule("act", "take {quantity} [additional] action(s)", "gain {quantity} action(s)")
def more_actions(scene: CardScene, quantity: Quantity) -> Term:
    count = measure(scene, quantity, "actions")
    return perform(scene, TRUE, lambda: players.grant_actions(scene.actor, count))


@rule("act", "must pass [on] {whose} next [{number}] turn this round")
def pass_turns(scene: CardScene, player: Term, count: int | None) -> Term:
    must_be(scene, player, scene.actor)
    increase(s.PASSES, scene.actor, 1 if count is None else count)
    return TRUE


@rule("act", "end the action phase")
def end_phase(scene: CardScene) -> Term:
    assign(s.PHASE_ENDED, None, True)
    note("the action phase ends once this action is over")
    return TRUE


@rule("act", "<win|lose> the game")
def end_game(scene: CardScene, result: str) -> Term:
    players.win(scene.actor if result == "win" else other(scene.actor))
    return TRUE


@rule("act", "take control of (the|this) battlefield")
def take_battlefield(scene: CardScene) -> Term:
    return perform(scene, ~controls_battlefield(scene.actor), lambda: players.take_battlefield(scene.actor))


@rule("act", "take control of it")
def take_it(scene: CardScene) -> Term:
    recalled(scene, "battlefield")
    return take_battlefield(scene)


@rule("act", "give control of the battlefield to {player}")
def give_battlefield(scene: CardScene, player: Term) -> Term:
    return perform(scene, ~controls_battlefield(player), lambda: players.take_battlefield(player))


@rule("act", "choose {cards}", "choose {dice}")
def choose_things(scene: CardScene, target: Target) -> Term:
    chosen = select(scene, target, ANY, "choose", counted=True)
    scene.mention(chosen.group, chosen.group.sort, "was chosen", *["by you"] * (scene.actor is scene.you))
    return chosen.complete


@rule("act", "choose a symbol and {some-dice}")
def choose_symbol_and_die(scene: CardScene, target: Target) -> Term:
    return choose_a_word(scene, "symbol") & choose_things(scene, target)


@rule("act", "choose {player}")
def choose_player(scene: CardScene, player: Term) -> Term:
    return TRUE


def _name(scene: CardScene, what: str, options: Sequence[str], allowed: Callable[[str], Operand]) -> Term:
    named = variable(TEXT, what)
    with branch(scene.actor, f"a {what}") as choice:
        for option in options:
            with choice.option(option, allowed(option)):
                become(named, option)
    scene.mention(named, what)
    return named.ne("")


@rule("act", "choose a <color|symbol|card type>")
def choose_a_word(scene: CardScene, what: str) -> Term:
    options = {"color": s.COLORS, "symbol": s.SYMBOLS, "card type": s.TYPES}[what]
    return _name(scene, what.removeprefix("card "), options, lambda _: True)


@rule("act", "choose a symbol showing on {some-dice}")
def choose_shown_symbol(scene: CardScene, target: Target) -> Term:
    dice = any_of_them(scene, target)
    return _name(scene, "symbol", s.SYMBOLS, lambda name: dice.any(lambda die: s.shown(die).symbol.eq(name)))


@rule("act", "choose one of the following card types : {type} , {type} [,] or {type}")
def choose_listed_type(scene: CardScene, *types: Noun) -> Term:
    return _name(scene, "type", [min(noun.labels) for noun in types], lambda _: True)
