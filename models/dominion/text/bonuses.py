"""Bonuses and payments: "+2 Cards", "pay $2", "take your -1 Coin token"."""

from __future__ import annotations

from verifier.game import (
    TRUE,
    Field,
    MisfitError,
    Operand,
    Term,
    assign,
    choose,
    increase,
    ite,
    let,
    lift,
    maximum,
    note,
    step,
    when,
)

from ..rules import money
from ..rules.calls import WHO, reprice
from ..rules.cards import draw
from ..state.schema import DISCOUNT, DISCOUNTED, Player, Turn, other
from .amounts import overpaid
from .nouns import Noun
from .scene import GRAMMAR, Action, CardScene, rule

Bonus = tuple[Field, int]
"""What is gained and how many. Cards are `Player.drawn`."""


@rule("unit", "{number} card(s)")
def cards(_scene: CardScene, count: int) -> Bonus:
    return Player.drawn, count


@rule("unit", "{money}")
def coins(_scene: CardScene, count: int) -> Bonus:
    return Player.coins, count


@rule("unit", "{number} {counter}", "{number} {resource}")
def counters(_scene: CardScene, count: int, counter: Field) -> Bonus:
    return counter, count


GRAMMAR.constant("resource", "action(s)", Player.actions)
GRAMMAR.constant("resource", "buy(s)", Player.buys)
GRAMMAR.constant("resource", "potion(s)", Player.potions)
GRAMMAR.constant("resource", "(vp|vp token(s)|victory token(s))", Player.vp)


def give(scene: CardScene, what: Field, count: Operand) -> Term:
    if what is Player.drawn:
        return draw(scene.actor, count)
    money.add(what, scene.actor, count)
    return TRUE


@rule("bonus", "+ {unit} [{times}]")
def bonus(scene: CardScene, unit: Bonus, count: Term | None) -> Term:
    what, size = unit
    amount = lift(size) if count is None else let(count * size, "amount")
    if count is not None:
        scene.mention(amount, "amount")
    return give(scene, what, amount)


@rule("bonus", "+ {unit} each")
def bonus_each(scene: CardScene, unit: Bonus) -> Term:
    return bonus(scene, unit, scene.earlier("amount"))


@rule("bonus", "+ ({coins}|{counter}|{resource}) equal to {amount}")
def bonus_by_amount(
    scene: CardScene, _coins: None, counter: Field | None, resource: Field | None, amount: Term
) -> Term:
    return give(scene, counter or resource or Player.coins, amount)


@rule("bonus", "+ {number} (suntoken|sun|sun token(s))")
def sun(_scene: CardScene, count: int) -> Term:
    with step("verb", "remove Sun tokens"):
        assign(Turn.sun, None, maximum(Turn.sun() - count, 0))
    reprice()
    return TRUE


@rule("clause", "[get] {bonus}")
def get(_scene: CardScene, gained: Action) -> Term:
    return gained()


@rule("clause", "[[it's|this is] worth] {money} [{times}]")
def worth_coins(scene: CardScene, count: int, times: Term | None) -> Term:
    if "treasure" not in scene.types:
        raise MisfitError("only a Treasure is worth coins")
    return bonus(scene, (Player.coins, count), times)


@rule("clause", "{number} potion(s)")
def worth_potions(scene: CardScene, count: int) -> Term:
    return give(scene, Player.potions, count)


@rule("clause", "take (a|{number}) {counter}")
def take(scene: CardScene, count: int | None, counter: Field) -> Term:
    return give(scene, counter, 1 if count is None else count)


@rule("clause", "(-|lose) {money} [{times}] [, to a minimum of {money}]")
def lose_coins(scene: CardScene, size: int, count: Term | None, floor: int | None) -> Term:
    if floor:
        raise MisfitError("coins stop at 0, and at no other number")
    money.before_spending(scene.readings, scene.actor)
    due = let(size if count is None else count * size)
    taken = money.spend(Player.coins, scene.actor, due)
    return taken >= due if floor is None else TRUE


@rule("clause", "double your {coins} [<if you haven't yet this turn>]")
def double_coins(scene: CardScene, _coins: None, once: str | None) -> Term:
    """M27."""
    allowed = let(~Player.doubled(scene.actor) | (once is None))
    with when(allowed):
        assign(Player.doubled, scene.actor, True)
        money.earn(scene.actor, Player.coins(scene.actor))
    return allowed


def _paid(scene: CardScene, counter: Field, amount: Operand) -> None:
    scene.mention(money.spend(counter, scene.actor, amount), "amount", "paid")


@rule("clause", "(pay|spend) ({money}|(a|{number}) {counter})")
def pay(scene: CardScene, coins: int | None, count: int | None, counter: Field | None) -> Term:
    """All of it or nothing."""
    purse = _purse(scene, counter)
    due = next((number for number in (coins, count) if number is not None), 1)
    enough = let(purse(scene.actor) >= due)
    with when(enough):
        _paid(scene, purse, due)
    return enough


@rule("clause", "(pay|spend) <all|any number|any amount> [of] [your] ({coins}|{counter})")
def pay_freely(scene: CardScene, how_much: str, _coins: None, counter: Field | None) -> Term:
    purse = _purse(scene, counter)
    held = purse(scene.actor)
    _paid(scene, purse, held if how_much == "all" else choose(scene.actor, "how much to pay", 0, held))
    return TRUE


def _purse(scene: CardScene, counter: Field | None) -> Field:
    if counter is Player.debt:
        raise MisfitError("Debt is repaid, not spent")
    if counter is None:
        money.before_spending(scene.readings, scene.actor)
    return counter or Player.coins


@rule("clause", "you may (pay off|repay) debt")
def pay_off(scene: CardScene) -> Term:
    """M23."""
    return money.offer_repayment(scene.actor)


@rule("clause", "you may overpay for (it|this)")
def overpay(scene: CardScene) -> Term:
    """The amount was chosen and paid with the cost (M9)."""
    extra = overpaid(scene)
    return extra.coins + extra.potions > 0


@rule("clause", "take {whose} - (1 coin|$ 1) token")
def minus_coin(_scene: CardScene, player: Term) -> Term:
    note("{}: take the -1 Coin token", player, rule="M25")
    return _raise_flag(Player.minus_coin, player)


@rule("clause", "put {whose} - 1 card token (on|onto) (your|their) deck")
def minus_card(_scene: CardScene, player: Term) -> Term:
    note("{}: put the -1 Card token on the deck", player)
    return _raise_flag(Player.minus_card, player)


def _raise_flag(flag: Field, player: Term) -> Term:
    changed = let(~flag(player))
    assign(flag, player, True)
    return changed


@rule("clause", "turn your journey token over")
def journey(scene: CardScene) -> Term:
    assign(Player.journey_down, WHO, ~Player.journey_down(WHO))
    scene.mention(Player.journey_down(WHO), "token")
    return TRUE


@rule("reduction", "[all] {head} cost {money} less")
def reduction(_scene: CardScene, kind: Noun, amount: int) -> tuple[str, int]:
    about = next(iter(kind.names), "cards")
    narrowed = len(kind.tests) != len(kind.names) or kind.distinct or kind.source
    if about not in DISCOUNTED or narrowed or len(kind.names) > 1:
        raise MisfitError("only all cards, Actions or Treasures can be made cheaper")
    return about, amount


GRAMMAR.constant("floor", "[,] but not less than (0 (coin|coins)|$ 0)", None)


@rule(
    "clause",
    "(this turn|for the rest of (this|the) turn) , {reduction} [{floor}]",
    "{reduction} this turn [{floor}]",
)
def reduce_costs(_scene: CardScene, cut: tuple[str, int], _floor: None) -> Term:
    about, amount = cut
    increase(DISCOUNT[about], None, amount)
    note(
        "this turn, {} cost {} less", "cards" if about == "cards" else f"{about.title()}s", amount, rule="M31"
    )
    return TRUE


@rule("clause", "each player bid once , up to {number} debt , ending with you")
def auction(scene: CardScene, most: int) -> Term:
    """A later bid must be higher; 0 is a pass."""
    opening = choose(other(WHO), "Debt to bid", 0, most)
    answer = choose(WHO, "Debt to bid", 0, most, lambda bid: bid.eq(0) | (bid > opening))
    winner = let(ite(answer > 0, WHO, ite(opening > 0, other(WHO), Player.sort.nothing)))
    scene.mention(winner, "player", "high bidder")
    scene.mention(let(maximum(opening, answer)), "bid")
    return TRUE


@rule("clause", "take the debt (you|they) bid")
def take_the_bid(scene: CardScene) -> Term:
    return give(scene, Player.debt, scene.earlier("bid"))
