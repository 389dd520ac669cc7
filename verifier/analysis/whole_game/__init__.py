"""Settles a question about any one move, at any point of any turn: by induction, else by a shortest script."""

from __future__ import annotations

from dataclasses import replace

from ...game.base import Game, Request, Scenario
from ...lang.terms import TRUE
from ...question.compile import Question
from ..settle import vacuous
from ..verdict import UNMET, Pose, Verdict, unknown_for
from .induction import Induction
from .scripts import Scripts


def settle_whole_game(game: Game, request: Request, pose: Pose) -> Verdict:
    whole = game.any_move(request)
    prover = Induction(game, whole, pose)
    verdict = _settle(prover, Scripts(game, request, pose, prover.question.goal))
    if verdict.basis in ("proof", "bounded"):
        verdict = (
            unknown_for(whole.unread) if whole.unread else _vacuity(game, request, pose, prover) or verdict
        )
    return replace(verdict, notes=whole.notes)


def _settle(prover: Induction, scripts: Scripts) -> Verdict:
    """Proving the lemmas is the dear part, so it waits until a one-move example seems unlikely."""
    goal = prover.question.goal
    if (doubtful := prover.doubtful(goal)) and (example := scripts.of_length(1, doubtful)):
        return example
    if not doubtful and (shaky := prover.shaky(goal)) and (example := scripts.of_length(1, shaky)):
        return example
    if not prover.whole.unread or not doubtful:
        doubtful = prover.unsettled(goal)
    verdict = scripts.shortest(doubtful) if doubtful else None
    if verdict and (verdict.basis == "witness" or prover.whole.unread):
        return verdict if verdict.basis else unknown_for(prover.whole.unread)
    if verdict and not (prover.strengthen() and not prover.unsettled(goal)):
        return verdict
    return Verdict("proof", reasons=prover.reasons())


def _vacuity(game: Game, request: Request, pose: Pose, prover: Induction) -> Verdict | None:
    given = prover.question.given
    if not given.reads:
        return None

    def assumption(scenario: Scenario) -> tuple[Scenario, Question]:
        posed, question = pose(scenario)
        return posed, replace(question, mode="can", claim=TRUE)

    scripts = Scripts(game, request, assumption, given, smallest=False)
    if (kinds := prover.doubtful(given)) and scripts.of_length(1, kinds):
        return None
    if not (kinds := prover.unsettled(given)):
        raise vacuous()
    return None if scripts.shortest(kinds).basis == "witness" else UNMET
