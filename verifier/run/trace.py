"""Tells a run in the game's words."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from ..lang import program as forms
from ..lang.program import Statement
from ..lang.schema import Schema, Store
from ..lang.terms import Because, Term, Value, all_of, conjuncts
from ..results import TraceLine
from ..values import by_value
from .evaluate import State, evaluate, members, value_for
from .machine import End, Event

Describe: TypeAlias = Callable[[Store, str, int], str]
"""What players call a thing, given the state, its sort and its number."""

_MOST_EXCLUDED = 3


@by_value
class Narrator:
    schema: Schema
    describe: Describe

    def tell(self, end: End) -> tuple[TraceLine, ...]:
        """The lines of a run that was made by a tracing machine."""
        events: list[Event] = []
        event = end.run.history
        while event is not None:
            events.append(event)
            event = event.earlier
        lines = [line for event in reversed(events) for line in self._lines(event)]
        match end.statement:
            case forms.Unread(text=text, card=card):
                lines.append(TraceLine("unread", f'{card}: "{text}" is not understood'))
            case forms.Require(reason=reason, rule=rule):
                lines.append(TraceLine("refused", reason, rule))
        if end.status == "endless":
            lines.append(TraceLine("endless", "the run goes on without end, or past the limit on its length"))
        return tuple(lines)

    def who(self, statement: Statement, state: State) -> str:
        who: Term | None = getattr(statement, "who", None)
        if who is None or not (number := evaluate(who, state)):
            return "chance"
        return "the table" if number == forms.BY_THE_TABLE else self._word(who, number, state)

    def prompt(self, statement: Statement) -> str:
        return str(getattr(statement, "prompt", "which comes next"))

    def label(self, statement: Statement, state: State, choice: Any) -> str:
        """What players call one option of a decision."""
        match statement:
            case forms.Branch(options=options):
                return options[int(choice)].label
            case forms.Chance():
                return ", ".join(map(str, choice))
            case forms.Choose(target=target, label=Term() as label):
                return self._word(label, value_for(target, choice, label, state), state)
            case forms.Pick() | forms.Subset():
                return self._word(statement.target, choice, state)
            case forms.ForEach(member=member):
                return self._word(member, choice, state)
        return str(choice)

    def _lines(self, event: Event) -> list[TraceLine]:
        statement, state = event.statement, event.state
        match statement:
            case forms.Step(kind="effect" | "move" as kind, id=identifier, text=text, rule=rule):
                return [TraceLine(kind, text, rule, int(identifier) if identifier.isdecimal() else None)]
            case forms.Step():
                return []
            case forms.Note(template=template, args=args, rule=rule):
                text = template.format(*(self._word(arg, evaluate(arg, state), state) for arg in args))
                return [TraceLine(statement.kind, text, rule)]
        lines = []
        if isinstance(statement, forms.Pick | forms.Subset):
            lines = self._excluded(statement, state)
        if prompt := self.prompt(statement):
            who, label = self.who(statement, state), self.label(statement, state, event.choice)
            lines.append(TraceLine("chance" if who == "chance" else "choice", f"{prompt}: {label}", who=who))
        return lines

    def _excluded(self, choice: forms.Pick | forms.Subset, state: State) -> list[TraceLine]:
        """Why things that looked eligible were not: each one's first failed condition that has a reason."""
        parts = conjuncts(choice.where)
        reasons = [part for part in parts if isinstance(part, Because)]
        plain = all_of(*(part for part in parts if not isinstance(part, Because)))
        lines = []
        for thing in members(choice.member, plain, state) if reasons else ():
            failed = [part for part in reasons if not value_for(choice.member, thing, part, state)]
            if failed:
                name = self._word(choice.member, thing, state)
                lines.append(TraceLine("reason", f"not {name}: {failed[0].reason}", failed[0].rule))
        return list(dict.fromkeys(lines))[:_MOST_EXCLUDED]

    def _word(self, term: Term, value: Value, state: State) -> str:
        match term.type.kind:
            case "ref" | "set":
                found = sorted(value) if term.type.kind == "set" else [value] if value else []
                sort = self.schema.sorts[term.type.of]
                names = [
                    sort.members[thing - 1] if sort.members else self.describe(state.store, sort.name, thing)
                    for thing in found
                ]
                counted = {name: names.count(name) for name in dict.fromkeys(names)}
                return ", ".join(f"{name} (x{n})" if n > 1 else name for name, n in counted.items()) or "none"
            case "tags":
                return ", ".join(sorted(value))
        return str(value)
