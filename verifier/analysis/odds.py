"""The exact probability of a condition, or the distribution of a number, from one state."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import field, replace
from fractions import Fraction
from functools import cache, cached_property, lru_cache

from ..errors import InputError, cited
from ..game.base import Game, Request, Scenario
from ..game.scripts import MOVE_NUMBER
from ..graphs.slicing import slice_program
from ..lang import program as forms
from ..lang.program import Block, Names
from ..lang.terms import END, INT, TRUE, Const, Term, at
from ..question.compile import Question, compile_question, split_given
from ..results import Odds
from ..results.odds import ValueOdds
from ..run.explore import BudgetError
from ..run.machine import Machine
from ..run.odds import Chances, OpenRunError, Range
from ..values import by_value
from .ask import subject_of
from .refusals import bare_refusal, refusal
from .runs import from_state, legal_start, mentioning
from .settle import program_of, vacuous
from .skipped_moves import never_made
from .unverified import bearing_on, in_words, unverified_in
from .verdict import OUT_OF_BUDGET, unknown_for

_PLACE = "the expression"


class UnfinishedError(InputError):
    """The script stops where the game still owes a move that bears on the claim."""


@by_value
class _Asked:
    """An expression about a program. The cells of a table mostly differ in their states alone, and share this."""

    game: Game
    body: Block
    names: int
    """Their identity."""
    expression: str
    scenario: Scenario = field(compare=False)

    @cached_property
    def compiled(self) -> tuple[Term, Question]:
        question = compile_question(_as_question(self.expression), subject_of(self.scenario), _PLACE)
        return question.value if question.value.type == INT else question.claim, question

    @cached_property
    def machine_for(self) -> Callable[[Names], Machine]:
        linked = program_of(self.scenario, self.compiled[1])
        whole = linked.with_body(Block(tuple(_laid_flat(linked.body))))

        @cache
        def machine(watched: Names) -> Machine:
            program, needed = slice_program(whole, watched | MOVE_NUMBER.reads)
            doubts = bearing_on(whole, watched) if unverified_in(needed) else frozenset()
            return Machine(program, self.game.schema, watched=watched | doubts)

        return machine


@lru_cache(maxsize=16)
def _shared(asked: _Asked) -> _Asked:
    return asked


def odds(game: Game, request: Request, expression: str) -> Odds:
    """Raises `InputError` for a bad expression or state, and `IllegalMoveError` where no run is legal."""
    if request.card is None and not request.moves:
        raise InputError("odds are about a card or about moves", None, "Give --card or --move.")
    request = mentioning(request, expression)
    if request.state is None:
        request = from_state(request, {})
    scenario = game.scenario(request)
    asked = _shared(_Asked(game, scenario.body, id(scenario.names), expression, scenario))
    (claim, question), start = asked.compiled, legal_start(game, request, scenario)

    def chances_of(claim: Term, given: Term) -> Chances:
        return Chances(asked.machine_for(claim.reads | given.reads), start, claim, given)

    try:
        chances = chances_of(claim, question.given)
        skipped = tuple(map(str, never_made(game, request, scenario)))
        at_the_end = _read_at_the_end(game, question.goal)
        for loose in (loose for loose in scenario.loose_ends if loose.bears_on(at_the_end)):
            if any(chances_of(at(END, loose.condition), TRUE).extremes() or ()):
                cause = " ".join([f"the script is unfinished: on some runs {loose.what}.", *skipped])
                raise UnfinishedError(cause.removesuffix("."), "--move", f"End it with {loose.missing}.")
    except BudgetError as error:
        open_ = sorted(_table_facts(asked.machine_for(claim.reads | question.given.reads).program))
        remedy = f". There are fewer where the state gives {'; '.join(open_)}" if open_ else ""
        return _unknown(f"{OUT_OF_BUDGET}: {error}{remedy}")
    except OpenRunError as error:
        if isinstance(error.stop, forms.Unread):
            return _unknown(f'{unknown_for([error.stop]).why_unknown}: "{error.stop.text}"')
        return _unknown("a run goes on without end, or past the limit on its length")
    if not chances.values:
        raise vacuous() if chances.legal else refusal(game, request, chances.refused.values())
    deciding = chances.deciding.items()
    found = Odds(
        {},
        *_range(chances.extremes(bool)),
        notes=skipped,
        by_choice=any(who != forms.BY_THE_TABLE for _, who in deciding),
        table_facts=tuple(
            sorted({vars(one)["prompt"] for one, who in deciding if who == forms.BY_THE_TABLE})
        ),
        unverified=in_words(unverified_in(chances.met)),
    )
    if claim.type == INT:
        distribution = tuple(ValueOdds(value, *_range(chances.of_value(value))) for value in chances.values)
        low, high = _range(chances.extremes(int))
        found = replace(found, distribution=distribution, mean_min=low, mean_max=high)
    least, most = chances.counted()
    if least == 1:
        return found
    condition = _condition(request, chances, split_given(expression)[1])
    return replace(found, condition=condition, condition_min=_spelt(least), condition_max=_spelt(most))


def _laid_flat(block: Block) -> Iterator[forms.Statement]:
    """A slice heeds the order of the outermost statements alone, and odds need no trace of the steps."""
    for statement in block.statements:
        if isinstance(statement, forms.Step) and not statement.scoped and not _loops_long(statement):
            yield from _laid_flat(statement.body)
        else:
            yield statement


def _loops_long(step: forms.Step) -> bool:
    """Such a move keeps its step, from whose start the limit on its length is counted."""
    return step.kind == "move" and any(isinstance(one, forms.Repeat | forms.Run) for one in step.body.walk())


def _table_facts(program: forms.Program) -> set[str]:
    asked = (one for one in program.walk() if isinstance(one, forms.Choose | forms.Subset))
    return {one.prompt for one in asked if isinstance(one.who, Const) and one.who.value == forms.BY_THE_TABLE}


def _range(extremes: Range | None) -> tuple[str, str]:
    assert extremes is not None
    return _spelt(extremes[0]), _spelt(extremes[1])


def _read_at_the_end(game: Game, claim: Term) -> frozenset[str]:
    return frozenset(
        name for name in game.schema.fields if not claim.reads.isdisjoint([name, f"{END}@{name}"])
    )


def _condition(request: Request, chances: Chances, given: str | None) -> str:
    """What the runs that count have in common."""
    refusals = sorted(
        (bare_refusal(request, [end]) for end in chances.refused.values()), key=lambda one: one.move
    )
    reasons: dict[str, dict[str, None]] = {}
    for one in refusals:
        subject = f'move {one.move}, "{one.text}",' if one.move else one.text
        reasons.setdefault(subject, {})[cited(one.reason, one.rule)] = None
    legal = [f"{subject} is legal (elsewhere {', or '.join(why)})" for subject, why in reasons.items()]
    return " and ".join([*legal, *([f"{given.strip()} holds"] if given else [])])


def _as_question(expression: str) -> str:
    if mode := re.match(r"\s*(always|never)\b", expression, re.IGNORECASE):
        raise InputError(f'"{mode[1]}" begins a question, which has no odds', _PLACE, "Leave that word out.")
    return expression if re.match(r"\s*can\b", expression, re.IGNORECASE) else f"can {expression}"


def _spelt(chance: Fraction) -> str:
    return f"{chance.numerator}/{chance.denominator}"


def _unknown(why: str) -> Odds:
    return Odds({}, None, None, why)
