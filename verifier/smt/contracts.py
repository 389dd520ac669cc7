"""Induction: which lemmas a piece of code keeps.

Code that writes none of a lemma's fields keeps it for free. Other code is taken apart down to its verbs,
each of which the solver checks once from an arbitrary state; only where that fails is the enclosing step
tried whole. So a card set costs time in proportion to its size.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property

from ..lang import program as forms
from ..lang.fingerprint import fingerprint
from ..lang.program import Block, Program, Statement
from ..lang.schema import BEFORE, Lemma, Schema
from ..lang.terms import Term, Var, all_of, at, fields_in
from .encoder import Encoder, TooLargeError
from .premises import ANYWHERE, chains
from .problem import assumed, solver_for
from .solver import Outcome
from .unbounded import UnboundedWorld

_MAX_REMEMBERED = 20_000
_checked: dict[Hashable, tuple[int, ...]] = {}


class Contracts:
    """Lemmas are invariants, or summaries where they mention the snapshot BEFORE."""

    def __init__(
        self, schema: Schema, program: Program, lemmas: Iterable[Lemma], whole: bool = False
    ) -> None:
        """With `whole`, the program's body must keep the lemmas too, as for a step of an induction."""
        self._schema, self._program, self._whole = schema, program, whole
        self._lemmas = list(lemmas)
        self._loops: dict[Statement, Term | None] = {}
        self._settling = False

    @cached_property
    def kept(self) -> list[Lemma]:
        """The largest set of the lemmas that every procedure keeps, given that they all hold as it begins."""
        bodies = [entry.body for table in self._program.tables.values() for entry in table.values()]
        bodies += [self._program.body] if self._whole else []
        self._lemmas = [
            lemma for lemma in self._lemmas if not lemma.is_summary or chains(self._schema, lemma)
        ]
        self._settling = True
        while broken := next(filter(None, map(self._broken_by, bodies)), None):
            self._lemmas = [lemma for lemma in self._lemmas if lemma not in broken]
            self._loops.clear()
        self._settling = False
        return self._lemmas

    def doubtful(self) -> list[Lemma]:
        """The lemmas that the program's body is not proved to keep."""
        offered = list(self._lemmas)
        kept = self.kept
        broken = self._broken_by(self._program.body)
        return [lemma for lemma in offered if lemma not in kept or lemma in broken]

    def promise(self, statement: Statement) -> Term | None:
        """What may be assumed of a statement that is forgotten."""
        lemmas = self._lemmas if self._settling else self.kept
        if isinstance(statement, forms.Run):
            return contract(lemmas)
        if not isinstance(statement, forms.ForEach | forms.Repeat):
            return None
        if statement not in self._loops:
            self._loops[statement] = (
                None if self._broken_by(statement.body, statement.scoped) else contract(lemmas)
            )
        return self._loops[statement]

    def all_keep(self, statements: Iterable[Statement]) -> bool:
        return not self.kept or all(self.promise(statement) is not None for statement in statements)

    def _broken_by(self, block: Block, scoped: tuple[Var, ...] = ()) -> list[Lemma]:
        return self._check(block, scoped) if self._any_part_fails(block) else []

    def _any_part_fails(self, block: Block) -> bool:
        return any(
            self._fails(statement) for statement in block.statements if self._touched(statement.writes)
        )

    def _fails(self, statement: Statement) -> bool:
        match statement:
            case forms.Run():
                return False
            case forms.Step(kind="verb", body=body, scoped=scoped):
                return bool(self._check(body, scoped))
            case forms.Step(body=body):
                return bool(self._broken_by(body))
            case forms.ForEach() | forms.Repeat():
                return self.promise(statement) is None
        if statement.blocks:
            return any(map(self._any_part_fails, statement.blocks))
        return bool(self._check(Block((statement,)), ()))

    def _touched(self, written: frozenset[str]) -> list[Lemma]:
        return [lemma for lemma in self._lemmas if not written.isdisjoint(fields_in(lemma.claim.reads))]

    def _check(self, block: Block, scoped: tuple[Var, ...]) -> list[Lemma]:
        touched = self._touched(self._program.deep_writes(block.writes))
        variables: dict[str, Var] = {}
        shape = fingerprint(block, variables)
        local = {variable.name for variable in scoped}
        free = [variable for name, variable in variables.items() if name not in local]
        runs = any(name.startswith("run:") for name in block.reads)
        # What a run does depends on the program's tables, so that result is not reused by other programs.
        key = (
            shape,
            tuple(n in local for n in variables),
            *map(_identity, self._lemmas),
            self._program if runs else None,
        )
        if key not in _checked:
            if len(_checked) > _MAX_REMEMBERED:
                _checked.clear()
            broken = self._solve(block, free, touched, thorough=False)
            _checked[key] = broken and self._solve(block, free, touched, thorough=True)
        return [touched[number] for number in _checked[key]]

    def _solve(
        self, block: Block, free: Sequence[Var], touched: Sequence[Lemma], thorough: bool
    ) -> tuple[int, ...]:
        world = UnboundedWorld(self._schema, ANYWHERE, thorough)
        encoder = Encoder(world, Program(block, self._program.tables), promise=self.promise)
        encoder.state.counting = thorough
        encoder.state.past[BEFORE] = {}
        encoder.state.variables = {
            v.name: world.any_value(v.name, v.type) for v in free if v.name in block.reads
        }
        try:
            encoder.run()
        except TooLargeError:
            return tuple(range(len(touched)))
        failures = [encoder.goal(~lemma.claim, unread=False) for lemma in touched]
        given = assumed(world, all_of(), [lemma for lemma in self._lemmas if not lemma.is_summary])
        solver = solver_for(world, [*given, *encoder.allowed, world.f.or_(*failures)])
        if solver.check() is Outcome.UNSAT:
            return ()
        return tuple(n for n, failure in enumerate(failures) if solver.check([failure]) is not Outcome.UNSAT)


def _identity(lemma: Lemma) -> Term:
    return lemma.claim


def contract(lemmas: Sequence[Lemma]) -> Term:
    """That code keeps the lemmas, as a claim about the snapshot BEFORE and the state after it."""
    held = all_of(*(at(BEFORE, lemma.claim) for lemma in lemmas if not lemma.is_summary))
    return held.implies(all_of(*(lemma.claim for lemma in lemmas)))
