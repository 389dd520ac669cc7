"""The moves, each with the rules that can refuse it."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from verifier.game import Card as Printed
from verifier.game import (
    Context,
    Field,
    Group,
    InputError,
    Move,
    Term,
    assign,
    choose,
    lift,
    note,
    pick,
    record,
    require,
    step,
    suggest,
    when,
)

from ..cards.figures import require_cost
from ..cards.vocabulary import landscape_zone, types_of
from ..state import costs
from ..state.schema import YOU, Card, Player, Turn, copies, is_a, titled, zone
from . import money, supply, turn
from .playing import play, playable

FORMS = "play NAME, buy NAME, repay N, coffers N, villagers N, next, end-turn"


@dataclass(frozen=True)
class Moves:
    """A move without its argument picks any, and spells itself out for a script."""

    readings: Mapping[str, str]

    def play(self, title: str | None = None) -> None:
        _own_turn("M2")
        card = _named("play", playable(YOU), title)
        require(card.present, "that card is not in your hand", "M2")
        action, buy, night = (Turn.phase().eq(phase) for phase in ("action", "buy", "night"))
        fits = (
            (action & is_a(card, "action")) | (buy & is_a(card, "treasure")) | (night & is_a(card, "night"))
        )
        require(fits, "a card of its type is not played in this phase", "M1")
        require(action.implies(Player.actions(YOU) > 0), "you have no Action left", "M2")
        require(buy.implies(~Turn.treasures_done()), "the time for playing Treasures is over", "M4")
        with when(action):
            money.spend(Player.actions, YOU, 1)
        play(YOU, card)

    def buy(self, title: str | None = None) -> None:
        _own_turn("M8")
        require(Turn.phase().eq("buy"), "it is not your Buy phase", "M3")
        require(supply.out_of_debt(YOU), "you have Debt, which blocks every purchase", "M15")
        require(Player.buys(YOU) > 0, "you have no Buy left", "M8")
        item = _named("buy", zone("supply").union(zone("events")), title)
        require(supply.available(item), "the Supply has none of it", "M8")
        require(costs.affordable(YOU, item), "you cannot pay the coins and potions of its cost", "M8")
        repeat = Card.zone(item).eq("events") & copies(zone("projects", YOU), item).any()
        require(~repeat, "you already have that Project", "M11")
        require(~supply.banned(YOU, item), "its own text forbids buying it now", "M8")
        money.spend(Player.buys, YOU, 1)
        _end_treasures()
        supply.purchase(YOU, item)

    def repay(self, count: int | None = None) -> None:
        require(Turn.player().eq(YOU), "Debt is never repaid on another player's turn", "M21")
        any_time = money.repays_any_time(self.readings)
        require(Turn.phase().eq("buy") | any_time, "Debt is repaid only in your Buy phase", "M19")
        amount = _amount(
            "repay", count, money.most_repayable(YOU), "that is more than your coins or your Debt", "M17"
        )
        if not any_time:
            _end_treasures()
        money.repay(YOU, amount)

    def coffers(self, count: int | None = None) -> None:
        _own_turn("M28")
        early = (Turn.phase().eq("buy") & ~Turn.treasures_done()) | (self.readings["coffers"] == "any-time")
        require(early, "Coffers are spent only in your Buy phase, before buying or repaying", "M28")
        money.cash_coffers(YOU, _tokens("coffers", count, Player.coffers, "M28"))

    def villagers(self, count: int | None = None) -> None:
        _own_turn("M2")
        require(Turn.phase().eq("action"), "Villagers are spent only in your Action phase", "M2")
        amount = _tokens("villagers", count, Player.villagers, "M2")
        money.add(Player.actions, YOU, money.spend(Player.villagers, YOU, amount))

    def next(self) -> None:
        require(Turn.phase().ne("cleanup"), "Clean-up is the last phase: use end-turn", "M1")
        turn.next_phase()

    def end_turn(self) -> None:
        turn.end_turn(self.readings)

    def every(self) -> tuple[Move, ...]:
        def spelt(kind: str, write: Callable[[], None]) -> Callable[[], None]:
            def both() -> None:
                note(kind, kind="move")
                write()

            return both

        writers: dict[str, Callable[[], None]] = {"play": self.play, "buy": self.buy, "repay": self.repay}
        writers |= {"coffers": self.coffers, "villagers": self.villagers}
        writers |= {"next": spelt("next", self.next), "end-turn": spelt("end-turn", self.end_turn)}
        return tuple(_move(kind, write) for kind, write in writers.items())

    def parse(self, text: str, context: Context) -> tuple[Move, Printed | None]:
        """The move, and the card that it buys."""
        verb, _, rest = " ".join(re.sub(r"(?i)^end turn$", "end-turn", text).split()).partition(" ")
        place = f'the move "{text[:80]}"'
        match verb.casefold(), rest:
            case ("next", "") | ("end-turn", ""):
                return _move(verb.casefold(), self.next if verb.casefold() == "next" else self.end_turn), None
            case "play", name if name:
                title = context.pool.find(name, place).name
                return _move("play", lambda: self.play(title)), None
            case "buy", name if name:
                card = context.pool.find(name, place)
                if landscape_zone(types_of(card)) not in (None, "events"):
                    raise InputError(
                        f"{card.name} is not something that is bought",
                        place,
                        "Name a card, an Event or a Project.",
                    )
                require_cost(card, place)
                return _move("buy", lambda: self.buy(card.name)), card
            case ("repay" | "coffers" | "villagers") as kind, number if re.fullmatch(r"[0-9]{1,9}", number):
                return _move(kind, lambda: getattr(self, kind)(int(number))), None
        verbs = [form.split()[0] for form in FORMS.split(", ")]
        near = "" if verb.casefold() in verbs else suggest(verb, verbs).partition("Choose")[0]
        raise InputError("this is not a move", place, f"{near} The moves are: {FORMS}.".strip())


def _move(kind: str, write: Callable[[], None]) -> Move:
    with record() as recording:
        write()
    return Move(kind, recording.block)


def _own_turn(rule: str) -> None:
    require(Turn.player().eq(YOU), "it is not your turn", rule)


def _end_treasures() -> None:
    with step("verb", "end the playing of Treasures", "M4"), when(Turn.phase().eq("buy")):
        assign(Turn.treasures_done, None, True)


def _named(verb: str, cards: Group, title: str | None) -> Term:
    card = pick(cards if title is None else titled(cards, title), YOU, "")
    if title is None:
        note(f"{verb} {{}}", Card.title(card), kind="move")
    return card


def _amount(verb: str, count: int | None, most: Term, too_many: str, rule: str) -> Term:
    amount = choose(YOU, "", 1, most) if count is None else lift(count)
    if count is None:
        note(f"{verb} {{}}", amount, kind="move")
    require(amount >= 1, "the amount must be at least 1", rule)
    require(amount <= most, too_many, rule)
    return amount


def _tokens(verb: str, count: int | None, counter: Field, rule: str) -> Term:
    return _amount(verb, count, counter(YOU), "you do not have that many", rule)
