"""The end of the game, the score and the winners (M7)."""

from __future__ import annotations

from collections.abc import Sequence

from verifier.game import (
    Term,
    assign,
    become,
    collect,
    each,
    emit,
    ite,
    let,
    note,
    pick,
    substitute,
    update,
    when,
)

from ..cards.vocabulary import landscape_zone
from ..state.schema import EMPTY_PILES, Card, Player, Turn, owned, titled, zone
from ..state.seats import PLAYERS, place_from, right_of
from .calls import THIS, WHO, reprice, shared
from .parts import Script

_LARGE_TABLE = 5


def score(player: Term, scripts: Sequence[Script]) -> Term:
    """Debt has no part in it (M16)."""
    total = Player.vp(player) + owned(player).sum(Card.points)
    for script in scripts:
        held = landscape_zone(script.types) != "landmarks"
        scorers = zone("projects", player) if held else zone("landmarks").where(lambda _, s=script: s.awake)  # type: ignore[misc]
        for kind, cards in (("worth", owned(player)), ("scoring", scorers)):
            for part in script.standing(kind):
                value = substitute(part.value, WHO, player)
                total += titled(cards, script.title).sum(lambda card, of=value: substitute(of, THIS, card))  # type: ignore[misc]
    return total


def tally(scripts: Sequence[Script]) -> None:
    with each(PLAYERS) as player:
        assign(Player.tally, player, score(player, scripts))


def check_the_piles(regular: Term) -> None:
    """`regular` would have had the next turn, extra ones aside."""
    best_gone = EMPTY_PILES.any(lambda pile: Card.title(pile).among("Province", "Colony"))
    enough_gone = EMPTY_PILES.size >= ite(PLAYERS.size >= _LARGE_TABLE, 4, 3)
    with when(~Turn.ended_by().present & (best_gone | enough_gone)):
        assign(Turn.ended_by, None, right_of(regular))
        emit("game ends")


@shared()
def finish_game() -> None:
    note("the game is over", rule="M7")
    assign(Turn.game_over, None, True)
    reprice()
    emit("tally")
    best = let(PLAYERS.highest(Player.tally))
    top, first = (
        collect(PLAYERS.where(lambda player: Player.tally(player).eq(best))),
        let(Turn.first_player()),
    )
    with when((top.size > 1) & ~first.present):
        become(first, pick(PLAYERS, Turn.ended_by(), "who began the game, which the state does not say"))
    behind = top.where(lambda player: place_from(first, player) > place_from(first, Turn.ended_by()))
    with when(behind.any() & (top.size > 1)):
        note("of equal scores, those with fewer turns win", rule="M7")
    update(top.where(lambda player: behind.holds(player) | ~behind.any()), lambda _: {Player.won: True})
    with each(PLAYERS) as player:
        note("{}: {} VP{}", player, Player.tally(player), ite(Player.won(player), ", and a win", ""))
    assign(Turn.ended_by, None, Player.sort.nothing)
