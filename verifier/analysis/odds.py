"""The exact probability of an expression, from one state."""

from __future__ import annotations

import re
from fractions import Fraction

from ..errors import InputError
from ..game.base import Game, Request
from ..game.scripts import MOVE_NUMBER
from ..graphs.slicing import slice_program
from ..lang import program as forms
from ..question.compile import compile_question
from ..results import Odds
from ..run.explore import BudgetError
from ..run.machine import Machine
from ..run.odds import Chances, OpenRunError
from .ask import subject_of
from .runs import from_state, legal_start, mentioning, refusal
from .settle import program_of, vacuous
from .verdict import OUT_OF_BUDGET, unknown_for

_PLACE = "the expression"


def odds(game: Game, request: Request, expression: str) -> Odds:
    """Raises `InputError` for a bad expression or state, and `IllegalMoveError` where no run is legal."""
    if request.card is None and not request.moves:
        raise InputError("odds are about a card or about moves", None, "Give --card or --move.")
    request = mentioning(request, expression)
    if request.state is None:
        request = from_state(request, {})
    scenario = game.scenario(request)
    question = compile_question(_as_question(expression), subject_of(scenario), _PLACE)
    start = legal_start(game, request, scenario)
    watched = question.claim.reads | question.given.reads
    program, _ = slice_program(program_of(scenario, question), watched | MOVE_NUMBER.reads)
    try:
        chances = Chances(
            Machine(program, game.schema, watched=watched), start, question.claim, question.given
        )
    except BudgetError as error:
        return _unknown(f"{OUT_OF_BUDGET}: {error}")
    except OpenRunError as error:
        if isinstance(error.stop, forms.Unread):
            return _unknown(f'{unknown_for([error.stop]).why_unknown}: "{error.stop.text}"')
        return _unknown("a run goes on without end, or past the limit on its length")
    extremes = chances.extremes()
    if extremes is None:
        raise vacuous() if chances.legal else refusal(request, chances.refused.values())
    return Odds({}, *map(_spelt, extremes))


def _as_question(expression: str) -> str:
    if mode := re.match(r"\s*(always|never)\b", expression, re.IGNORECASE):
        raise InputError(f'"{mode[1]}" begins a question, which has no odds', _PLACE, "Leave that word out.")
    return expression if re.match(r"\s*can\b", expression, re.IGNORECASE) else f"can {expression}"


def _spelt(chance: Fraction) -> str:
    return f"{chance.numerator}/{chance.denominator}"


def _unknown(why: str) -> Odds:
    return Odds({}, None, None, why)
