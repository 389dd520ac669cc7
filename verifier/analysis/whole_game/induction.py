"""Lemmas hold in every given position. Those that every move keeps hold at every point after it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

from ...game.base import AnyMove, Game, Move
from ...graphs.slicing import related, slice_program
from ...lang.linking import link
from ...lang.program import Block, Names, Program, Statement
from ...lang.schema import Lemma
from ...lang.terms import END, Term, relabel
from ...results import Reason
from ...smt.contracts import Contracts, contract
from ...smt.encoder import Promise, TooLargeError
from ...smt.premises import MID_TURN, holds_at_first
from ...smt.problem import Problem, refute
from ...smt.solver import Outcome
from ...smt.spacer import guess_invariant
from ..verdict import Pose
from .steps import for_kind, may_meet, steps

Lemmas: TypeAlias = tuple[Lemma, ...]


@dataclass(frozen=True)
class _Sketch:
    """A proof for one move that takes for granted these lemmas, and that this forgotten code keeps them."""

    lemmas: Lemmas
    forgotten: tuple[Statement, ...]


class Induction:
    def __init__(self, game: Game, whole: AnyMove, pose: Pose) -> None:
        self.game, self.whole, self.schema = game, whole, game.schema
        scenario, self.question = pose(steps(game, whole, whole.moves))
        self._any_move = scenario.body
        self._lemmas = [*self.schema.invariants, *whole.lemmas, *self.schema.helpers, *self.schema.summaries]
        self._sketches: dict[tuple[Move, Term], _Sketch | None] = {}
        self._contracts: dict[Lemmas, Contracts] = {}
        self._grounded: dict[Lemma, bool] = {}
        self._slices: dict[tuple[Move, Names], tuple[Program, Names]] = {}
        self._used: dict[Lemma, None] = {}

    def doubtful(self, goal: Term) -> list[str]:
        """The kinds of move from the first that might meet the goal even if all the lemmas are true."""
        moves = [move for move in self.whole.moves if may_meet(goal, move.kind)]
        for index, move in enumerate(moves):
            if self._sketch(move, goal) is None:
                return [later.kind for later in moves[index:]]
        return []

    def unsettled(self, goal: Term) -> list[str]:
        """The kinds of move that are not proved unable to meet the goal."""
        return [
            move.kind
            for move in self.whole.moves
            if may_meet(goal, move.kind) and not self._proved(move, goal)
        ]

    def strengthen(self) -> bool:
        """Adds the lemma that Spacer guesses, if it has a guess."""
        goal = self.question.goal
        program, needed = slice_program(self._linked(self._any_move), goal.reads)
        contracts = self._contracts_for(tuple(related(self._lemmas, needed)))
        try:
            guess = guess_invariant(
                self.schema, program, goal, _of_one_state(contracts.kept), contracts.promise
            )
        except TooLargeError:
            return False
        if guess is not None:
            self._lemmas.append(Lemma(guess, "a relation among the turn's counters that was found by search"))
        return guess is not None

    def reasons(self) -> tuple[Reason, ...]:
        kinds = ", ".join(move.kind for move in self.whole.moves)
        used = [lemma for lemma in self._lemmas if lemma in self._used]
        # The rest only hold these up.
        shown = related(used, self.question.goal.reads, directly=True)
        facts = [Reason(f"{lemma.text[0].upper()}{lemma.text[1:]}.", rule=lemma.rule) for lemma in shown]
        keeps = " Every move and card keeps these facts:" if facts else ""
        return Reason(f"Checked for each kind of move: {kinds}.{keeps}"), *facts

    def _sketch(self, move: Move, goal: Term) -> _Sketch | None:
        if (move, goal) not in self._sketches:
            direct = related(self._lemmas, goal.reads, directly=True)
            attempts = dict.fromkeys([(), tuple(direct), self._wide(move, goal)])
            found = (self._sketch_with(move, goal, lemmas) for lemmas in attempts)
            self._sketches[move, goal] = next(filter(None, found), None)
        return self._sketches[move, goal]

    def _sketch_with(self, move: Move, goal: Term, lemmas: Lemmas) -> _Sketch | None:
        forgotten: list[Statement] = []

        def granted(statement: Statement) -> Term:
            forgotten.append(statement)
            return contract(lemmas)

        return _Sketch(lemmas, tuple(forgotten)) if self._refuted(move, goal, lemmas, granted) else None

    def _proved(self, move: Move, goal: Term) -> bool:
        if sketch := self._sketch(move, goal):
            contracts = self._contracts_for(sketch.lemmas)
            if tuple(contracts.kept) == sketch.lemmas and contracts.all_keep(sketch.forgotten):
                self._used |= dict.fromkeys(sketch.lemmas)
                return True
        wide = self._wide(move, goal)
        with_claim = (*wide, *self._own_lemma)
        for lemmas, thorough in dict.fromkeys([(wide, False), (with_claim, False), (with_claim, True)]):
            contracts = self._contracts_for(lemmas)
            if self._refuted(move, goal, tuple(contracts.kept), contracts.promise, thorough):
                self._used |= dict.fromkeys(contracts.kept)
                return True
        return False

    def _refuted(
        self, move: Move, goal: Term, lemmas: Lemmas, promise: Promise, thorough: bool = False
    ) -> bool:
        # What the lemmas promise is true of the whole program, so the slice must keep every field of theirs.
        program, _ = self._slice(move, goal.reads.union(*(lemma.fields for lemma in lemmas)))
        problem = Problem(self.schema, program, for_kind(goal, move.kind), _of_one_state(lemmas))
        problem = replace(problem, unknown=MID_TURN, through_unread=True, thorough=thorough)
        try:
            return refute(problem, promise) is Outcome.UNSAT
        except TooLargeError:
            return False

    def _slice(self, move: Move, wanted: Names) -> tuple[Program, Names]:
        if (move, wanted) not in self._slices:
            program = self._linked(steps(self.game, self.whole, [move]).body)
            self._slices[move, wanted] = slice_program(program, wanted, loops=False)
        return self._slices[move, wanted]

    def _wide(self, move: Move, goal: Term) -> Lemmas:
        return tuple(related(self._lemmas, self._slice(move, goal.reads)[1]))

    def _linked(self, body: Block) -> Program:
        return link(body + self.question.epilogue, self.whole.library)

    @cached_property
    def _program(self) -> Program:
        return link(self._any_move, self.whole.library)

    def _contracts_for(self, lemmas: Lemmas) -> Contracts:
        if lemmas not in self._contracts:
            grounded = filter(self._holds_at_first, lemmas)
            self._contracts[lemmas] = Contracts(self.schema, self._program, grounded, whole=True)
        return self._contracts[lemmas]

    def _holds_at_first(self, lemma: Lemma) -> bool:
        if lemma not in self._grounded:
            given = [*self.schema.invariants, *self.whole.lemmas]
            taken = lemma in given or lemma.is_summary
            self._grounded[lemma] = taken or holds_at_first(
                self.schema, lemma, related(given, lemma.claim.reads)
            )
        return self._grounded[lemma]

    @cached_property
    def _own_lemma(self) -> Lemmas:
        """The claim itself, where it speaks only of the end: it may be what every card keeps."""
        goal = self.question.goal
        if not all(name.startswith(f"{END}@") for name in goal.reads):
            return ()
        return (Lemma(relabel(~goal, {END: None}), "the claim itself"),)


def _of_one_state(lemmas: Sequence[Lemma]) -> list[Lemma]:
    return [lemma for lemma in lemmas if not lemma.is_summary]
