"""Coins, Debt, and a player's other counters."""

from __future__ import annotations

from collections.abc import Mapping

from verifier.game import (
    INT,
    Field,
    Operand,
    Term,
    assign,
    choose,
    increase,
    ite,
    let,
    maximum,
    minimum,
    new,
    note,
    step,
    when,
)

from ..state.schema import YOU, Player, Repayment, Turn, in_phase, key_of, other
from .calls import shared


def _unit(counter: Field, amount: Term) -> Term:
    plural = key_of(counter)
    return ite(amount.eq(1), plural if counter is Player.coffers else plural.removesuffix("s"), plural)


def add(counter: Field, player: Term, amount: Operand) -> None:
    if counter is Player.coins:
        earn(player, amount)
    elif counter is Player.debt:
        take_debt(player, amount)
    else:
        with step("verb", f"get {key_of(counter)}"):
            more = let(maximum(amount, 0))
            increase(counter, player, more)
            note("{}: +{} {}", player, more, _unit(counter, more))


def spend(counter: Field, player: Term, amount: Operand) -> Term:
    """Takes as much of the amount as there is, and gives what was taken (M26)."""
    with step("verb", f"lose {key_of(counter)}"):
        taken = let(maximum(minimum(amount, counter(player)), 0))
        increase(counter, player, -taken)
        note(
            "{}: -{} {}", player, taken, _unit(counter, taken), rule="M26" if counter is Player.coins else ""
        )
    return taken


@shared(Player.ref, INT)
def earn(player: Term, amount: Term) -> None:
    with step("verb", "get coins"), when(amount > 0):
        note("{}: +{} {}", player, amount, _unit(Player.coins, amount))
        increase(Player.coins, player, amount - ite(Player.minus_coin(player), 1, 0))
        with when(Player.minus_coin(player)):
            note("the -1 Coin token takes one of them, and goes", rule="M25")
            assign(Player.minus_coin, player, False)


def receiver(player: Term) -> Term:
    """Who gets the cards and Debt that a player would get (M24)."""
    return ite(Player.possessed(player), other(player), player)


def incur(player: Term, amount: Term) -> None:
    with when(amount > 0):
        debtor = let(receiver(player))
        increase(Player.debt, debtor, amount)
        increase(Player.debt_taken, debtor, amount)
        note("{}: +{} Debt", debtor, amount, rule="M13")


@shared(Player.ref, INT)
def take_debt(player: Term, amount: Term) -> None:
    with step("verb", "take Debt", "M13"):
        incur(player, amount)


def most_repayable(player: Term) -> Term:
    """M17."""
    return minimum(Player.coins(player), Player.debt(player))


@shared(Player.ref, INT)
def repay(player: Term, amount: Term) -> None:
    with step("verb", "repay", "M17"), when((amount > 0) & (amount <= most_repayable(player))):
        increase(Player.coins, player, -amount)
        increase(Player.debt, player, -amount)
        increase(Player.repaid, player, amount)
        note("{}: repay {} Debt", player, amount, rule="M17")
        with when(player.eq(YOU)):
            new(Repayment.sort, {Repayment.phase: Turn.phase(), Repayment.amount: amount})


@shared(Player.ref)
def offer_repayment(player: Term) -> Term:
    """Never on another player's turn (M21), and never forced (M18)."""
    with when(Turn.player().eq(player) & (most_repayable(player) > 0)):
        amount = choose(player, "Debt to repay", 0, most_repayable(player))
        repay(player, amount)
    return amount > 0


def cash_coffers(player: Term, amount: Operand) -> None:
    earn(player, spend(Player.coffers, player, amount))


def repays_any_time(readings: Mapping[str, str]) -> bool:
    return readings["repay"] == "any-time"


def after_instruction(readings: Mapping[str, str]) -> None:
    """M22, with "any point" taken as after every instruction (Q1)."""
    if repays_any_time(readings):
        offer_repayment(Turn.player())


def before_spending(readings: Mapping[str, str], player: Term) -> None:
    """Ahead of an instruction that takes coins: the one place in a card where waiting would be a loss."""
    if readings["coffers"] == "any-time":
        with when(Turn.player().eq(player) & (Player.coffers(player) > 0)):
            cash_coffers(player, choose(player, "Coffers to spend", 0, Player.coffers(player)))
            after_instruction(readings)
    if not repays_any_time(readings):
        # M20 exempts a card that is played among the purchases (Q2).
        with when(in_phase(player, "buy") & Turn.treasures_done()):
            offer_repayment(player)
