"""Triggered abilities that wait their turn."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ...lang import builder as b
from ...lang.groups import Group
from ...lang.linking import Library
from ...lang.schema import Schema
from ...lang.terms import BOOL, INT, TEXT, Field, Operand, Term, Var

TABLE = "queued"


class Queue:
    """First in, first out. Those that joined at one tick of the clock are put in order by a player."""

    def __init__(self, schema: Schema, parameters: Sequence[Var], rule: str, order_rule: str) -> None:
        """The first two parameters are an ability's player and its card."""
        self.sort = sort = schema.sort("queued", scope="step", compared=False)
        self.clock = schema.field("clock", INT, scope="history", compared=False)
        self._batches = schema.field("batches", INT, scope="step", compared=False)
        self.key, self._time, self._batch, self.done = (
            sort.field(name, type_, scope="step")
            for name, type_ in (("key", TEXT), ("time", INT), ("batch", INT), ("done", BOOL))
        )
        self._arguments = {
            p: sort.field(f"argument{n}", p.type, scope="step") for n, p in enumerate(parameters)
        }
        self.player, self.card = list(self._arguments.values())[:2]
        self._rule, self._order_rule = rule, order_rule

    def waiting(self, batch: Operand = 0) -> Group:
        """Abilities that cut in have a batch of their own."""
        return self.sort.all.where(lambda entry: ~self.done(entry) & self._batch(entry).eq(batch))

    def is_used(self, library: Library) -> bool:
        return bool(library.tables.get(TABLE))

    def tick(self) -> None:
        b.increase(self.clock, None, 1)

    def open_batch(self) -> Term:
        b.increase(self._batches, None, 1)
        return b.let(self._batches(), "batch")

    def add(self, key: str, at_once: bool, once: bool, tally: Var | None) -> None:
        """With the parameters as they are now."""
        batch, card = self._batches() if at_once else 0, list(self._arguments)[1]

        def is_this_one(entry: Term) -> Term:
            return self.key(entry).eq(key) & self.card(entry).eq(card) & self._time(entry).eq(self.clock())

        with b.when(~self.waiting(batch).any(is_this_one) if once else True):
            values: dict[Field, Operand] = {column: value for value, column in self._arguments.items()}
            values |= {} if tally is None else {self._arguments[tally]: 0}
            b.new(self.sort, {self.key: key, self._time: self.clock(), self._batch: batch, **values})
            if not at_once:
                b.note("an ability of {} is triggered, and waits", card, rule=self._rule)
        if tally is not None:
            column = self._arguments[tally]
            b.update(self.waiting(batch).where(is_this_one), lambda entry: {column: column(entry) + 1})

    def resolve_next(self, orders: Callable[[Group], Term], table: str = TABLE, batch: Operand = 0) -> None:
        """`orders` gives the player who picks among simultaneous ones."""
        waiting = self.waiting(batch)
        time = b.let(waiting.lowest(self._time))
        due = waiting.where(lambda entry: self._time(entry).eq(time))
        entry = b.variable(self.sort.ref)
        with b.when(due.size > 1):
            b.note("several abilities were triggered together", rule=self._order_rule)
            b.become(entry, b.pick(due, orders(due), "the ability that resolves next"))
        with b.otherwise():
            b.become(entry, b.pick(due, orders(due), ""))
        b.assign(self.done, entry, True)
        b.run(table, self.key(entry), *(column(entry) for column in self._arguments.values()))
