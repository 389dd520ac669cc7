"""Settles a question about any one move, at any point of any turn: by induction, else by a shortest script."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

from ..errors import InputError, InternalError
from ..game.base import AnyMove, Game, Move, Request, Scenario
from ..game.scripts import MOVE_KIND, begin_step
from ..graphs.slicing import related, slice_program
from ..lang import builder
from ..lang.linking import link
from ..lang.program import Program
from ..lang.schema import BEFORE, Lemma, Store
from ..lang.terms import END, TRUE, Const, Op, Term, all_of, any_of, fields_in, lift, relabel
from ..question.compile import Question
from ..results import Reason
from ..run.explore import BudgetError
from ..smt.contracts import Contracts
from ..smt.encoder import TooLargeError
from ..smt.premises import MID_TURN, holds_at_first
from ..smt.problem import Problem, refute
from ..smt.search import bounds_to_try, search
from ..smt.solver import Outcome
from ..smt.spacer import guess_invariant
from .runs import from_state, legal_start, survey, witness
from .settle import program_of, vacuous
from .verdict import OUT_OF_BUDGET, Pose, Verdict, unknown_for

MOST_MOVES = 3
"""The longest script that is searched for."""
_MOST_SMALL_GAMES = 40


def settle_whole_game(game: Game, request: Request, pose: Pose) -> Verdict:
    whole = game.any_move(request)
    prover = _Induction(game, whole, pose)
    goal = prover.question.goal
    open_kinds = prover.unsettled(goal)
    verdict = _Scripts(game, request, pose).shortest(open_kinds, goal) if open_kinds else None
    if verdict is None or (verdict.basis != "witness" and prover.strengthen() and not prover.unsettled(goal)):
        verdict = Verdict("proof", reasons=prover.reasons())
    if verdict.basis in ("proof", "bounded"):
        verdict = (
            unknown_for(whole.unread) if whole.unread else _vacuity(game, request, pose, prover) or verdict
        )
    return replace(verdict, notes=whole.notes)


def _vacuity(game: Game, request: Request, pose: Pose, prover: _Induction) -> Verdict | None:
    given = prover.question.given
    if not given.reads:
        return None
    kinds = prover.unsettled(given)
    if not kinds:
        raise vacuous()

    def assumption(scenario: Scenario) -> tuple[Scenario, Question]:
        posed, question = pose(scenario)
        return posed, replace(question, mode="can", claim=TRUE)

    if _Scripts(game, request, assumption, smallest=False).shortest(kinds, given).basis == "witness":
        return None
    return Verdict(None, why_unknown="no run was found that meets the assumption, so a proof would be empty")


def _any_of(game: Game, moves: Sequence[Move]) -> None:
    players = next(sort for sort in game.schema.sorts.values() if sort.members)
    with builder.branch(Const(players.ref, 1), "") as choice:
        for move in moves:
            with choice.option(move.kind):
                builder.become(MOVE_KIND, move.kind)
                builder.include(move.body)


def _steps(game: Game, part: AnyMove, last: Sequence[Move], length: int = 1) -> Scenario:
    with builder.record() as recording:
        for _ in range(length - 1):
            _any_of(game, part.moves)
        begin_step(game.schema, first=length == 1)
        if len(last) > 1:
            _any_of(game, last)
        else:
            builder.become(MOVE_KIND, last[0].kind)
            builder.include(last[0].body)
    return Scenario(recording.block, part.names, premise=part.premise, library=part.library)


def _for_kind(goal: Term, kind: str) -> Term:
    """The goal where the move is known, so that a move which cannot meet it costs nothing."""
    match goal:
        case Op(name="eq", args=(Const(value=value), other) | (other, Const(value=value))) if (
            other is MOVE_KIND
        ):
            return lift(value == kind)
        case Op(name="not", args=(inner,)):
            return ~_for_kind(inner, kind)
        case Op(name="and" | "or" as name, args=args):
            return (all_of if name == "and" else any_of)(*(_for_kind(arg, kind) for arg in args))
    return goal


class _Induction:
    """Lemmas hold in every given position. Those that every move keeps hold at every point after it."""

    def __init__(self, game: Game, whole: AnyMove, pose: Pose) -> None:
        self.game, self.whole = game, whole
        scenario, self.question = pose(_steps(game, whole, whole.moves))
        self._any_move = scenario.body
        self.program = link(scenario.body, whole.library)
        self._contracts: dict[tuple[Lemma, ...], Contracts] = {}
        self._grounded: dict[Lemma, bool] = {}
        self._used: dict[Lemma, None] = {}
        schema = game.schema
        self._lemmas = [*schema.invariants, *whole.lemmas, *schema.helpers, *schema.summaries]

    def unsettled(self, goal: Term) -> list[str]:
        """The kinds of move that are not proved unable to meet the goal."""
        return [move.kind for move in self.whole.moves if not self._refuted(move, _for_kind(goal, move.kind))]

    def strengthen(self) -> bool:
        """Adds the lemma that Spacer guesses, if it has a guess."""
        goal, schema = self.question.goal, self.game.schema
        program, needed = slice_program(
            link(self._any_move + self.question.epilogue, self.whole.library), goal.reads
        )
        contracts = self._contracts_for(tuple(related(self._lemmas, needed)))
        known = [lemma for lemma in contracts.kept if not _mentions(lemma.claim, BEFORE)]
        try:
            guess = guess_invariant(schema, program, goal, known, contracts.promise)
        except TooLargeError:
            return False
        if guess is not None:
            self._lemmas.append(Lemma(guess, "a relation among the turn's counters that was found by search"))
        return guess is not None

    def _contracts_for(self, lemmas: tuple[Lemma, ...]) -> Contracts:
        if lemmas not in self._contracts:
            grounded = filter(self._holds_at_first, lemmas)
            self._contracts[lemmas] = Contracts(self.game.schema, self.program, grounded, whole=True)
        return self._contracts[lemmas]

    def reasons(self) -> tuple[Reason, ...]:
        kinds = ", ".join(move.kind for move in self.whole.moves)
        facts = (
            Reason(f"Every move and card keeps this: {lemma.text}.", rule=lemma.rule) for lemma in self._used
        )
        return Reason(f"Checked for each kind of move: {kinds}."), *facts

    def _refuted(self, move: Move, goal: Term) -> bool:
        if isinstance(goal, Const) and not goal.value:
            return True
        body = _steps(self.game, self.whole, [move]).body + self.question.epilogue
        program, needed = slice_program(link(body, self.whole.library), goal.reads)
        near = related(self._lemmas, goal.reads)
        own, wide = [*near, *self._own_lemma], [*related(self._lemmas, needed), *self._own_lemma]
        attempts = [(tuple(near), False), (tuple(own), False), (tuple(wide), False), (tuple(wide), True)]
        for lemmas, thorough in dict.fromkeys(attempts):
            contracts = self._contracts_for(lemmas)
            at_first = [lemma for lemma in contracts.kept if not _mentions(lemma.claim, BEFORE)]
            problem = Problem(
                self.game.schema, program, goal, at_first, unknown=MID_TURN, through_unread=True
            )
            try:
                if refute(replace(problem, thorough=thorough), contracts.promise) is Outcome.UNSAT:
                    self._used |= dict.fromkeys(lemma for lemma in contracts.kept if lemma in self._lemmas)
                    return True
            except TooLargeError:
                return False
        return False

    def _holds_at_first(self, lemma: Lemma) -> bool:
        schema = self.game.schema
        if lemma not in self._grounded:
            given = [*schema.invariants, *self.whole.lemmas]
            taken = lemma in given or _mentions(lemma.claim, BEFORE)
            self._grounded[lemma] = taken or holds_at_first(schema, lemma, related(given, lemma.claim.reads))
        return self._grounded[lemma]

    @cached_property
    def _own_lemma(self) -> list[Lemma]:
        """The claim itself, where it speaks only of the end: it may be what every card keeps."""
        goal = self.question.goal
        if not all(name.startswith(f"{END}@") for name in goal.reads):
            return []
        return [Lemma(relabel(~goal, {END: None}), "the claim itself")]


def _mentions(term: Term, label: str) -> bool:
    return any(name.startswith(f"{label}@") for name in term.reads)


class _Scripts:
    def __init__(self, game: Game, request: Request, pose: Pose, smallest: bool = True) -> None:
        self.game, self.request, self.pose, self.smallest = game, request, pose, smallest

    def shortest(self, kinds: Sequence[str], goal: Term) -> Verdict:
        parts = list(islice(self.game.small_games(self.request, fields_in(goal.reads)), _MOST_SMALL_GAMES))
        bounds: dict[str, int] = {}
        for length in range(1, MOST_MOVES + 1):
            gave_up = False
            for part, program, question in self._problems(parts, kinds, length):
                schema = self.game.schema
                sliced, _ = slice_program(program, question.goal.reads)
                problem = Problem(
                    schema, sliced, question.goal, [*schema.invariants, *part.lemmas], part.premise
                )
                small, large = bounds_to_try(schema, sliced, [question.goal])
                found = search(
                    problem, replace(small, fuel=replace(small.fuel, depth=int(length == 1))), self.smallest
                )
                if found.outcome is Outcome.UNSAT and length == 1 and len(parts) == 1:
                    wider = search(problem, large, self.smallest)
                    found = found if wider.outcome is Outcome.UNKNOWN else wider
                if found.store is not None:
                    return self._replay(program, question, found.store, found.minimal)
                gave_up |= found.outcome is Outcome.UNKNOWN
                bounds |= {name: min(size, bounds.get(name, size)) for name, size in found.bounds.items()}
            if gave_up:
                break
            bounds["moves"] = length
        if "moves" not in bounds or len(parts) > 1:
            return Verdict(
                None, why_unknown=f"{OUT_OF_BUDGET}: induction gave no proof, and no short script was found"
            )
        return Verdict("bounded", bounds=bounds)

    def _problems(
        self, parts: Sequence[AnyMove], kinds: Sequence[str], length: int
    ) -> Iterator[tuple[AnyMove, Program, Question]]:
        for part in parts if length == 1 else parts[:3]:
            for move in part.moves:
                if move.kind in kinds:
                    scenario, question = self.pose(_steps(self.game, part, [move], length))
                    yield part, program_of(scenario, question), question

    def _replay(self, program: Program, question: Question, store: Store, minimal: bool) -> Verdict:
        """Finds the script by running any moves, then runs that script as `resolve` would."""
        game, start = self.game, self.game.write_state(store)
        try:
            run = survey(game, program, store, question.goal, TRUE).example
            moves = (
                tuple(line.text for line in witness(game, start, run).steps if line.kind == "move")
                if run
                else ()
            )
            request = replace(from_state(self.request, start), moves=moves, last_move_only=True)
            if moves:
                scenario, asked = self.pose(game.scenario(request))
                first = legal_start(game, request, scenario)
                run = survey(game, program_of(scenario, asked), first, asked.goal, TRUE).example
        except BudgetError:
            return Verdict(None, why_unknown=f"{OUT_OF_BUDGET} in replaying a likely example")
        except InputError as error:
            raise InternalError(f"a witness is not a valid script: {error}\n{start}") from error
        if not (run and moves):
            raise InternalError(f"a witness does not replay: {moves} from {start}")
        return Verdict("witness", witness(game, start, run, minimal, moves))
