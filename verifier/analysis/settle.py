"""Settles a question about one ability or one script: from one state by running, else by solving."""

from __future__ import annotations

from contextlib import nullcontext, suppress
from dataclasses import replace

from ..errors import InputError, InternalError
from ..game.base import Game, Request, Scenario
from ..graphs.slicing import related, slice_program
from ..lang import program as forms
from ..lang.linking import link
from ..lang.program import Program
from ..lang.schema import Store
from ..lang.terms import TRUE
from ..question.compile import Question
from ..question.piles import looked_into
from ..results import StateData
from ..run.explore import Budget, BudgetError
from ..smt.budget import TooLargeError, economy
from ..smt.contracts import Contracts
from ..smt.problem import Problem, refute
from ..smt.search import at_a_full_table, bounds_to_try, exists, outgrows_the_loops, search
from ..smt.solver import Outcome
from ..values import by_value
from .reasons import reasons_for
from .refusals import bare_refusal, refusal
from .runs import from_state, legal_samples, legal_start, meets_premise, survey, witness
from .unverified import bearing_on, in_words
from .verdict import OUT_OF_BUDGET, UNMET, Pose, Verdict, unknown_for, unread_in

_SAMPLE_CHOICES = 400


@by_value
class Effort:
    """What a caller needs beyond the verdict. Bulk checks do without, for speed."""

    smallest: bool = True
    reasons: bool = True


def settle(game: Game, request: Request, pose: Pose, effort: Effort | None = None) -> Verdict:
    scenario, question = pose(game.scenario(request))
    if request.state is not None:
        verdict = _from_one_state(game, request, scenario, question, effort or Effort())
    else:
        prover = _Prover(game, request, pose, scenario, question, effort or Effort())
        verdict = prover.verdict()
        if verdict.basis:
            verdict = replace(verdict, unverified=in_words(bearing_on(prover.program, question.goal.reads)))
    return replace(verdict, notes=scenario.notes)


def program_of(scenario: Scenario, question: Question) -> Program:
    return link(looked_into(scenario.body, dict(question.looks)) + question.epilogue, scenario.library)


def vacuous() -> InputError:
    return InputError(
        "no run meets the assumption",
        "the question",
        'Any claim would hold of none. Weaken what follows "given".',
    )


def _from_one_state(
    game: Game, request: Request, scenario: Scenario, question: Question, effort: Effort
) -> Verdict:
    start = legal_start(game, request, scenario)
    program = program_of(scenario, question)
    unverified = bearing_on(program, question.goal.reads)
    try:
        found = survey(game, program, start, question.goal, question.given, noting=unverified)
    except BudgetError as error:
        return Verdict(None, why_unknown=f"{OUT_OF_BUDGET}: {error}")
    if found.example:
        return Verdict(
            "witness", witness(game, game.write_state(start), found.example), unverified=in_words(found.met)
        )
    if not found.legal:
        raise (
            refusal(game, request, found.refused) if effort.reasons else bare_refusal(request, found.refused)
        )
    if not found.assumed:
        raise vacuous()
    if stops := [end.statement for end in found.doubtful if isinstance(end.statement, forms.Unread)]:
        return unknown_for(stops)
    if found.doubtful:
        return Verdict(None, why_unknown="a run goes on without end, or past the limit on its length")
    return Verdict("proof", unverified=in_words(found.met))


class _Prover:
    def __init__(
        self, game: Game, request: Request, pose: Pose, scenario: Scenario, question: Question, effort: Effort
    ) -> None:
        self.game, self.request, self.pose, self.effort = game, request, pose, effort
        self.scenario, self.question = scenario, question
        self.program = program_of(scenario, question)

    def verdict(self) -> Verdict:
        """Proofs and searches take turns, each dearer than the last."""
        schema, goal = self.game.schema, self.question.goal
        if not self.effort.smallest and (example := self._in_samples()):
            return example
        program, needed = slice_program(self.program, goal.reads, loops=False)
        unread = unread_in(program)
        bare = Problem(schema, program, goal, (), through_unread=True)
        unaided = Contracts(schema, program, ())
        with economy():
            evident = self._refuted(bare, unaided)
            hidden = not evident and unread and self._refuted(replace(bare, through_unread=False), unaided)
        if evident or hidden:
            return unknown_for(unread) if hidden else self._proof(bare, unaided, evident=True)
        exact = Problem(schema, program, goal, schema.invariants, self.scenario.premise)
        small, large = bounds_to_try(schema, program, [goal])
        found = search(exact, small.tight(), self.effort.smallest)
        # Where even that is beyond the solver, so are the larger searches, and a sample is the best hope.
        if found.outcome is Outcome.UNKNOWN and self.effort.smallest and (example := self._in_samples()):
            return example
        informed = replace(bare, lemmas=related(schema.invariants, needed), premise=exact.premise)
        contracts = Contracts(
            schema, program, related([*schema.invariants, *schema.helpers, *schema.summaries], needed)
        )
        for problem, bounds in ((informed, small), (replace(informed, thorough=True), large)):
            if found.store is not None:
                break
            if self._refuted(problem, contracts):
                return self._proof(problem, contracts)
            wider = search(exact, bounds, self.effort.smallest)
            # The smaller bounds still stand where they had room for every number that is mentioned.
            found = found if wider.outcome is Outcome.UNKNOWN and bounds is large and small.roomy else wider
        if (
            found.store is None
            and self.effort.smallest
            and (full := at_a_full_table(schema, program, small, large))
        ):
            crowded = search(exact, full, shrink=True)
            found = found if crowded.store is None else crowded
        if found.store is not None:
            return self._replay(found.store, found.minimal)
        if self.effort.smallest and (example := self._in_samples()):
            return example
        if unread:
            return unknown_for(unread)
        if found.outcome is Outcome.UNKNOWN:
            return Verdict(None, why_unknown=OUT_OF_BUDGET)
        if outgrows_the_loops(goal, found):
            return Verdict(None, why_unknown="no small state does it, but its number may need a longer run")
        return self._vacuity() or Verdict("bounded", bounds=found.bounds)

    def _proof(self, problem: Problem, contracts: Contracts, evident: bool = False) -> Verdict:
        """An `evident` one was found on a small budget, and its reasons get no more."""
        doubt = self._vacuity()
        if doubt or not self.effort.reasons:
            return doubt or Verdict("proof")
        with economy() if evident else nullcontext():
            return Verdict(
                "proof", reasons=reasons_for(problem, contracts, self.program, self.question.given)
            )

    def _refuted(self, problem: Problem, contracts: Contracts) -> bool:
        try:
            return refute(problem, contracts.promise) is Outcome.UNSAT
        except TooLargeError:
            return False

    def _replay(self, store: Store, minimal: bool) -> Verdict:
        start = self.game.write_state(store)
        if (lifelike := self.game.view.true_to_life(start)) != start:
            with suppress(InputError, BudgetError):
                if example := self._example_from(lifelike, minimal, Budget(_SAMPLE_CHOICES), sample=True):
                    return example
        try:
            example = self._example_from(start, minimal, Budget())
        except BudgetError:
            return Verdict(None, why_unknown=f"{OUT_OF_BUDGET} in replaying a likely example")
        except InputError as error:
            raise InternalError(f"a witness is not a valid state: {error}\n{start}") from error
        if example is None:
            raise InternalError(f"a witness does not replay: {start}")
        return example

    def _example_from(
        self, start: StateData, minimal: bool, budget: Budget, given_only: bool = False, sample: bool = False
    ) -> Verdict | None:
        request = from_state(self.request, start)
        scenario, question = self.pose(self.game.scenario(request))
        store, goal = (
            legal_start(self.game, request, scenario),
            question.given if given_only else question.goal,
        )
        if sample and not meets_premise(self.game, self.scenario.premise, store):
            return None
        found = survey(self.game, program_of(scenario, question), store, goal, TRUE, budget)
        if found.example is None and any(end.status == "endless" for end in found.doubtful):
            raise BudgetError("a run goes on too long")
        if found.example is None:
            return None
        return Verdict("witness", witness(self.game, start, found.example, minimal))

    def _in_samples(self, given_only: bool = False) -> Verdict | None:
        for start, _ in legal_samples(self.game, self.request):
            try:
                if example := self._example_from(
                    start, False, Budget(_SAMPLE_CHOICES), given_only, sample=True
                ):
                    return example
            except BudgetError:
                continue
        return None

    def _vacuity(self) -> Verdict | None:
        """None where some run meets the assumption. It is checked on the whole program, with every invariant."""
        schema, given = self.game.schema, self.question.given
        if self._in_samples(given_only=True):
            return None
        problem = Problem(
            schema, self.program, given, schema.invariants, self.scenario.premise, through_unread=True
        )
        for attempt, bounds in enumerate(bounds_to_try(schema, self.program, [given])):
            if exists(problem, bounds).outcome is Outcome.SAT:
                return None
            if not attempt and self._refuted(
                replace(problem, thorough=True), Contracts(schema, self.program, schema.invariants)
            ):
                raise vacuous()
        return UNMET
