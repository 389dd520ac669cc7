"""Puts texts in force. Each event gets one dispatcher, however many cards wait for it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence

from ...lang import builder as b
from ...lang.groups import Group
from ...lang.linking import Library
from ...lang.program import Block, Emit, Procedure
from ...lang.schema import Sort
from ...lang.terms import FALSE, Field, Operand, Term, Var
from ...values import immutable
from .lasting import LastingEffects
from .queue import TABLE, Queue
from .scripts import Script, Triggered


def events_in(block: Block) -> set[str]:
    return {statement.event for statement in block.walk() if isinstance(statement, Emit)}


@immutable
class Together:
    """How one game's cards hear of events."""

    cards: Sort
    printed: Field
    """The key of a card's text."""
    parameters: tuple[Var, ...]
    """Those of every script: its player, its card, its lasting effect, any others, and then `event`."""
    event: tuple[Var, ...]
    controller: Callable[[Term], Term]
    others: Callable[[Term], tuple[Term, ...]]
    """The other arguments, for a card."""
    own_events: Mapping[str, Term]
    """The events that only one card hears of, each with that card."""
    queue: Queue
    lasting: LastingEffects
    orders: Callable[[Group], Term]
    """Who puts simultaneous abilities in order."""
    going: Term
    """Whether abilities still resolve."""

    def put_in_force(self, library: Library, scripts: Sequence[Script], among: Iterable[str] | None) -> None:
        """With `among`, only what those events can set off, directly or through one another."""
        handlers: dict[str, dict[Script, list[Procedure]]] = defaultdict(lambda: defaultdict(list))
        triggered: dict[str, dict[Script, list[Triggered]]] = defaultdict(lambda: defaultdict(list))
        for script in {script.key: script for script in scripts}.values():
            for event, procedure in script.handlers:
                handlers[event][script].append(procedure)
            for ability in script.triggered:
                triggered[ability.event][script].append(ability)
        events = sorted({*handlers, *triggered} if among is None else among)
        for event in events:  # It grows as it is walked.
            if event in handlers or event in triggered:
                library.handlers[event].append(
                    self._dispatcher(library, event, handlers[event], triggered[event])
                )
            if among is not None:
                bodies = [one.body for some in handlers[event].values() for one in some]
                bodies += [one.body for some in triggered[event].values() for one in some]
                bodies += [procedure.body for procedure in library.handlers[event]]
                events += sorted(set[str]().union(*map(events_in, bodies)) - set(events))

    def _dispatcher(
        self,
        library: Library,
        event: str,
        handlers: Mapping[Script, list[Procedure]],
        triggered: Mapping[Script, list[Triggered]],
    ) -> Procedure:
        cutting_in = [(script, one) for script, some in triggered.items() for one in some if one.at_once]
        # One ability of one known card needs no ordering, and a proof can then follow it.
        holders = cutting_in[0][0].holders if len(cutting_in) == 1 else None
        alone = holders is not None and holders.only is not None
        with b.record() as recording:
            joined = {script: self._joined(some) for script, some in handlers.items()}
            stopped = self._tell(library, event, f"on {event}", joined)
            batch = self.queue.open_batch() if cutting_in and not alone else None
            listeners = {
                script: self._listener(library, script, some, alone) for script, some in triggered.items()
            }
            self._tell(library, event, f"triggered by {event}", listeners)
            if batch is not None:
                with b.repeat(self.queue.waiting(batch).any() & self.going):
                    self.queue.resolve_next(self.orders, f"cutting in {event}", batch)
        return Procedure(self.event, recording.block, stopped)

    def _joined(self, procedures: Sequence[Procedure]) -> Procedure:
        if len(procedures) == 1:
            return procedures[0]
        with b.record() as recording:
            stopped = b.let(False)
            for procedure in procedures:
                b.include(procedure.body)
                b.become(stopped, stopped | procedure.result)
        return Procedure(self.parameters, recording.block, stopped)

    def _listener(
        self, library: Library, script: Script, abilities: Sequence[Triggered], alone: bool
    ) -> Procedure:
        with b.record() as recording:
            for ability in abilities:
                key = f"{script.key} {script.triggered.index(ability)}"
                table = f"cutting in {ability.event}" if ability.at_once else TABLE
                library.tables[table][key] = Procedure(self.parameters, ability.body, FALSE)
                with b.when(ability.condition):
                    b.include(ability.noticed)
                    if ability.at_once and alone:
                        b.run(table, key, *self.parameters)
                    else:
                        self.queue.add(key, ability.at_once, ability.once, ability.tally)
        return Procedure(self.parameters, recording.block, FALSE)

    def _tell(self, library: Library, event: str, table: str, procedures: Mapping[Script, Procedure]) -> Term:
        """Runs each procedure for whatever has its script. Gives whether any stopped the event."""
        if not procedures:
            return FALSE
        library.tables[table] = {script.key: procedure for script, procedure in procedures.items()}
        stopped, lasting = b.let(False, "stopped"), self.lasting

        def run(key: Operand, player: Term, card: Term, effect: Term = lasting.sort.nothing) -> None:
            result = b.run(table, key, player, card, effect, *self.others(card), *self.event)
            b.become(stopped, stopped | result)

        heard = Group.of(self.own_events[event]) if event in self.own_events else None
        if keys := [script.key for script in procedures if script.holders is None and not script.lasting]:
            with b.each(heard or self.cards.all.where(lambda card: self.printed(card).among(*keys))) as card:
                run(self.printed(card), self.controller(card), card)
        # A text may give its card another, which must not hear of the same event.
        for script in procedures:
            if script.holders is not None:
                with b.each(heard.where(script.holders.holds) if heard else script.holders) as card:
                    run(script.key, self.controller(card), card)
        if made := [script.key for script in procedures if script.lasting]:
            with b.each(lasting.active.where(lambda effect: lasting.key(effect).among(*made))) as effect:
                run(lasting.key(effect), lasting.player(effect), lasting.source(effect), effect)
        return stopped
