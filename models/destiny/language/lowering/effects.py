"""What Destiny's connectives mean, how a cost is paid, and when a verb is fully resolved (D11)."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from verifier import game as g
from verifier.game import Chosen, Group, MisfitError, Predicate, Term
from verifier.game import tree as t

from ...rules.characters import spare
from ...rules.events import CHANGED, EVENT, announce
from ...state import schema as s
from ..lexicon import (
    THIS_DIE,
)
from .selection import Selection

HOST_TO_BE = g.Var(s.CARD.ref, "host")
QUEUED = "queued "
"""Before an event's name, marks a handler that waits for the ability to end (D60)."""

_RULES = {"sentence": "D3", "then": "D12", "within": "D15", "and": "D21", "or": "D22", "to": "D17"}
_RULES |= {"if": "D26", "unless": "D25", "otherwise": "D27"}


class DestinyLowering(Selection):
    def __init__(
        self, card: str, text: str, card_type: str, readings: Mapping[str, str], you: Term, this: Term
    ) -> None:
        connectives = g.Connectives(
            gates=frozenset(["then", *["within"] * (readings["mid-then"] == "gates")]),
            gate_needs_all=readings["then-scope"] == "all",
            false_if_is_done=readings["false-if"] == "resolves",
            rules=_RULES,
        )
        super().__init__(connectives, card, text, card_type, you, this)
        self.readings = readings
        self.kind = "constant"
        self.uses_die = False
        self.applies: Term = g.TRUE
        """Its trigger's condition, or its restriction."""
        self.heading = ""
        self.compared_as_tree = False
        self.spares_itself = False
        """Its trigger is about other characters only."""
        self.handlers: list[tuple[str, g.Procedure]] = []
        self.bill: list[tuple[Term, Callable[[], None]]] | None = None
        """The parts of a cost that is paid only if all of it can be."""
        self.replaced: Term | None = None
        """Whether an "instead" has replaced a defeat."""

    def open(self, opening: g.Node) -> None:
        if isinstance(opening, t.Heading):
            self.kind = self.heading = opening.kind
            self.uses_die = opening.kind == "special"
        else:
            self.meaning(opening, getattr(opening, "name", ""))(self, opening, g.TRUE)

    def identity(self) -> Hashable:
        return self.heading, self.applies, tuple(self.handlers)

    def may_go_on(self) -> Term:
        return ~s.GAME_OVER() if self.readings["game-end"] == "at-once" else g.TRUE

    def after_effect(self) -> None:
        announce(CHANGED, self.you)

    def conditional(self, action: t.If) -> Term:
        if action.trailing:
            self.fire()
        # What follows the condition's own part fires the effect too.
        with self.setting(fired=self.fired):
            return super().conditional(action)

    def instead(self, action: t.Instead) -> Term:
        done: Term = self.meaning(action, action.replaced)(self, action)
        return done

    def finish(self) -> None:
        if self.replaced is not None:
            # A later effect may heal the character whose defeat was replaced.
            with g.record() as recording, g.when(self.replaced):
                spare(Group.of(EVENT.card))
            self.blocks[-1] += recording.block

    @contextmanager
    def handler(self, event: str, condition: Term, result: Term = g.FALSE) -> Iterator[None]:
        """How text that stands comes to handle an event."""
        with g.record() as recording:
            applies = g.let(s.ZONE(self.this).among("play", "resolving") & ~s.DEFEATED(self.this) & condition)
            with g.when(applies):
                yield
        parameters = (EVENT.card, HOST_TO_BE) if event == "cannot host" else tuple(EVENT)
        self.handlers.append((event, g.Procedure(parameters, recording.block, applies & result)))

    # Costs that are paid whole or not at all (S5).

    def kept(self, done: Term) -> Term:
        return done if self.bill is not None else super().kept(done)

    def pay(self, cost: t.Action, rule: str) -> tuple[Term, str]:
        if self.readings["partial-cost"] == "paid":
            return super().pay(cost, rule)
        with g.step("clause", self.quote(cost), rule, span=cost.span) as source:
            # A first pass picks and checks; what it gives is known only once the held-back verbs have run.
            bill: list[tuple[Term, Callable[[], None]]] = []
            with self.setting(bill=bill):
                full = self.action(cost)
            with g.when(~g.any_of(*(lacking for lacking, _ in bill))):
                for _, pay in bill:
                    pay()
            with g.otherwise():
                g.note("the cost cannot be paid in full, so none of it is", rule="S5", kind="reason")
            return g.let(full, "full"), source

    def perform(self, possible: Term, do: Callable[[], Term]) -> Term:
        """Does a verb, or holds it back where it is part of a cost that must be payable in full first."""
        if self.sources:
            valued = g.let(self.valued(), "valued")
            return self.perform(possible & valued, lambda: do() & valued)
        if self.bill is None:
            return do()
        due, lacking, full, actor = g.let(True), g.let(~possible), g.variable(g.BOOL), self.actor

        def pay() -> None:
            with g.when(due), self.setting(actor=actor):
                g.become(full, do())

        self.bill.append((lacking, pay))
        return full

    def apply(
        self, do: t.Do, chosen: Chosen, verb: Callable[[Group], Group], able: Predicate = g.anything
    ) -> Term:
        """Fully resolved where enough things were found, and the verb was done to each."""

        def act() -> Term:
            found = g.let(chosen.complete)
            things = chosen.group if do.object in (t.THIS, THIS_DIE) else g.collect(chosen.group)
            done = verb(things)
            self.did(do, Chosen(done))
            return g.let(found & things.all(done.holds))

        return self.perform(chosen.complete & chosen.group.all(able), act)

    def measure(self, do: t.Do, available: Term | None = None) -> Term:
        amount = self.settle(do.measure.quantity, do.measure.unit.split()[-1], available)
        self.results[do.label, "amount"] = amount
        return amount


def given(role: Any) -> Any:
    """A role that triggers and prohibitions can leave out, and an order cannot."""
    if role is None:
        raise MisfitError("the words are incomplete")
    return role
