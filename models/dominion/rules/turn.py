"""The course of a turn (M1 to M6)."""

from __future__ import annotations

from collections.abc import Mapping

from verifier.game import (
    Field,
    Operand,
    Term,
    assign,
    become,
    collect,
    emit,
    increase,
    ite,
    let,
    note,
    otherwise,
    repeat,
    step,
    update,
    when,
)

from ..state.schema import DISCOUNT, Card, Deed, Lasting, Player, Turn, is_a, other, zone
from . import money
from .calls import announce, occasion, reprice, shared
from .cards import discard, draw, freeze
from .playing import end

HAND_SIZE = 5


def enter(phase: str) -> None:
    """A Buy phase always starts afresh (M5)."""
    with step("verb", "change phase", "M1"):
        assign(Turn.phase, None, phase)
        assign(Turn.treasures_done, None, False)
    note("the {} phase begins", phase, rule="M1")
    reprice()


def _announce(event: str) -> None:
    announce(event, *occasion(Turn.player()))


@shared()
def _leave_action_phase() -> None:
    with when(Turn.phase().eq("action")):
        enter("buy")
        _announce("buy phase")


@shared()
def _leave_buy_phase() -> None:
    with when(Turn.phase().eq("buy")):
        _announce("end of buy phase")
        enter("night")


@shared()
def _leave_night_phase() -> None:
    with when(Turn.phase().eq("night")):
        enter("cleanup")
        _announce("cleanup")


def return_to_action_phase() -> None:
    _announce("end of buy phase")
    enter("action")


def next_phase() -> None:
    phase = let(Turn.phase())
    for name, leave in (
        ("action", _leave_action_phase),
        ("buy", _leave_buy_phase),
        ("night", _leave_night_phase),
    ):
        with when(phase.eq(name)):
            leave()


def end_turn(readings: Mapping[str, str]) -> None:
    _leave_action_phase()
    # A card gained as the Buy phase starts can send the player back.
    with when(Turn.phase().eq("action")):
        enter("buy")
    _leave_buy_phase()
    _leave_night_phase()
    player = let(Turn.player())
    _clean_up(player)
    _announce("end of turn")
    money.after_instruction(readings)
    was_possessed = let(Player.possessed(player))
    _forget_turn(player)
    _begin_turn(_next_player(player, was_possessed))


def _clean_up(player: Term) -> None:
    """M6."""
    later = Lasting.sort.all.where(lambda effect: Lasting.until(effect).ne("turn"))

    def done(card: Term) -> Term:
        return ~later.any(lambda effect: _keeps_in_play(effect, card))

    leaving, members = freeze(zone("in_play", player).where(done))
    emit("leave play", player, members)
    discard(leaving.where(zone("in_play", player).holds), player, "in_play")
    discard(zone("hand", player), player, "hand")
    rival = let(other(player))
    discard(zone("in_play", rival).where(done), rival, "in_play")
    draw(player, HAND_SIZE + Player.extra_cards(player))
    _announce("draw hand")


def _keeps_in_play(effect: Term, card: Term) -> Term:
    source = Lasting.source(effect)
    escorts = Lasting.escort(effect).eq(card) & Card.zone(source).among("in_play", "supply")
    return is_a(source, "duration") & (source.eq(card) | escorts)


def _forget_turn(player: Term) -> None:
    fresh: dict[Field, Operand] = {Player.coins: 0, Player.potions: 0, Player.actions: 1, Player.buys: 1}
    fresh |= {Player.doubled: False, Player.possessed: False}
    with step("verb", "end the turn", "M6"):
        update(Player.sort.all, lambda _: fresh)
    assign(Player.extra_cards, player, 0)
    for column in DISCOUNT.values():
        assign(column, None, 0)
    _announce("between turns")
    update(Card.sort.all.where(Card.used), lambda _: {Card.used: False})
    end(Lasting.sort.all.where(lambda effect: Lasting.until(effect).eq("turn")))
    # A player's own deeds of this turn replace those of their last; what others did in it is forgotten.
    stale = Deed.sort.all.where(lambda deed: Deed.last_turn(deed).eq(Deed.player(deed).eq(player)))
    update(stale, lambda _: {Deed.sort.exists: False})
    update(Deed.sort.all, lambda _: {Deed.last_turn: True})


def _next_player(last: Term, was_possessed: Term) -> Term:
    """A possessed turn is an extra one: the same player's own turn follows it."""
    player = let(ite(was_possessed, last, other(last)))
    with when(Player.extra_turns(last) > 0):
        increase(Player.extra_turns, last, -1)
        become(player, last)
    with otherwise():
        with when(Player.possessed_turns(player) > 0):
            increase(Player.possessed_turns, player, -1)
            assign(Player.possessed, player, True)
        with otherwise(), repeat(Player.skipped_turns(player) > 0):
            increase(Player.skipped_turns, player, -1)
            become(player, other(player))
    return player


def _begin_turn(player: Term) -> None:
    assign(Turn.repeated, None, player.eq(Turn.player()))
    assign(Turn.player, None, player)
    note("the turn of {} begins", player, rule="M1")
    enter("action")
    due = Lasting.sort.all.where(lambda e: Lasting.owner(e).eq(player) & Lasting.until(e).eq("next turn"))
    # What lasts "until your next turn" is over before anything happens in it.
    end(due.where(lambda effect: Lasting.uses(effect).eq(0)))
    ending = collect(due)
    _announce("turn, first")
    _announce("turn")
    end(ending)
