"""Two cards that get in each other's way."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ...errors import InputError
from ...files.records import Card
from ...game.base import Ability, Context, Game, Reading, Request, Scenario
from ...game.loops import LoopRules, Setting
from ...lang import program as forms
from ...lang.linking import link
from ...lang.program import Block, Step
from ...lang.terms import END, START, TRUE, Field, Term, any_of, at
from ...question.compile import Question
from ...results import Basis, Witness
from ...run.machine import Decision, End, Machine, Return
from ...values import by_value
from ..legality import refuse_illegal_company
from ..runs import from_state, legal_start, witness

_MOST_STEPS = 300
_IDLE_KINDS = ("restriction", "deck-building")


@by_value
class Clash:
    message: str = ""
    """Empty where there is none."""
    basis: Basis | None = None
    witness: Witness | None = None
    undecided: bool = False


def of_replacements(
    game: Game, rules: LoopRules, cards: Sequence[Card], event: str, context: Context
) -> Clash:
    """Two runs that differ only in which of them comes first, and end differently."""
    for setting in rules.provocations(cards, event, context):
        with suppress(InputError):  # A setting is a guess, and may be no legal position.
            if run := _order_matters(game, rules, setting, event, context):
                one, other = (card.name for card in cards)
                said = f"{one} and {other} replace the same event, and the end turns on which comes first."
                return Clash(said, "witness", witness(game, setting.state, run, False, setting.moves))
    return Clash()


def _order_matters(
    game: Game, rules: LoopRules, setting: Setting, event: str, context: Context
) -> End | None:
    card = game.plain_card(setting.text, None) if setting.text else None
    request = from_state(Request(context, card, moves=setting.moves), setting.state)
    refuse_illegal_company(game, request)
    scenario = game.scenario(request)
    machine = Machine(link(scenario.body, scenario.library), game.schema, tracing=True)

    def finished(point: Decision | End) -> End:
        while isinstance(point, Decision):
            point = machine.take(point, next(iter(point.options()))[0])
        return point

    waiting = [machine.start(legal_start(game, request, scenario))]
    for point in waiting:  # It grows as it is walked.
        if isinstance(point, Decision) and len(waiting) < _MOST_STEPS:
            after = [machine.take(point, option) for option, _ in point.options()]
            if len(after) > 1 and rules.is_ordering(point.statement) and _is_during(point, event):
                ends = [end for end in map(finished, after) if end.status == "done"]
                states = [game.write_state(end.run.state.store) for end in ends]
                if any(state != states[0] for state in states):
                    return ends[0]
            waiting += after
    return None


def _is_during(point: Decision, event: str) -> bool:
    """Whether the event's own handler is the procedure that runs."""
    calls = [frame.call.table for frame in point.run.todo if isinstance(frame, Return)]
    return bool(calls) and event in calls[-1]


def deeds_of(reading: Reading) -> list[tuple[int, Step]] | None:
    """What each ability does besides paying, by the ability's number. None if some of its text stands."""
    if any(not one.resolvable and one.kind not in _IDLE_KINDS for one in reading.abilities):
        return None
    return [(number, step) for number, one in enumerate(reading.resolvable, 1) for step in _deeds(one)]


def _deeds(ability: Ability) -> Iterator[Step]:
    steps = [one for one in ability.body.walk() if isinstance(one, Step) and one.kind != "verb"]
    costs = {source for step in steps for kind, source in step.links if kind == "to"}
    paying = {inner for step in steps if step.id in costs for inner in (step, *step.body.walk())}
    for step in steps:
        inner = list(step.body.walk())
        acts = any(isinstance(one, forms.Assign | forms.Update | forms.New | forms.Run) for one in inner)
        if acts and step not in paying and not any(one in steps for one in inner):
            yield step


def stopped_by(reading: Reading) -> tuple[tuple[str, ...], ...]:
    """For each deed, the events at which it could be forbidden."""
    events = (
        {one.event for one in step.body.walk() if isinstance(one, forms.Emit)}
        for _, step in deeds_of(reading) or ()
    )
    return tuple(tuple(sorted(one)) for one in events)


def of_prohibition(game: Game, ban: Card, card: Card, context: Context) -> Clash:
    """Proves that, with the ban in play for one player or the other, no deed of the card changes anything."""
    deeds = deeds_of(game.read(card, context)) or []
    fields = game.schema.fields
    written = {
        number: [
            fields[name]
            for name in sorted(frozenset[str]().union(*(s.writes for n, s in deeds if n == number)))
            if name in fields
        ]
        for number, _ in deeds
    }

    def can_act(*in_force: tuple[str, Card]) -> bool | None:
        answers = set()
        for number, columns in written.items():
            answers.add(_can_change(game, Request(context, card, number, in_force=in_force), columns))
            if True in answers:
                return True
        return None if None in answers else False

    format = context.pool.format
    owners = game.players[1:2] if format and format.keeps_apart(ban, card) else game.players[:2]
    answers = {owner: can_act((owner, ban)) for owner in owners}
    dead = [owner for owner, answer in answers.items() if answer is False]
    if not dead or can_act() is False:
        return Clash(undecided=not dead and None in answers.values())
    whose = (
        "either player" if dead[1:] else "its own player" if dead[0] == game.players[0] else "the opponent"
    )
    return Clash(f"{card.name} can do nothing while {whose} has {ban.name} in play.", "proof")


def _can_change(game: Game, request: Request, columns: Sequence[Field]) -> bool | None:
    from ..settle import Effort, settle

    def differs(column: Field) -> Term:
        if not column.sort:
            return at(START, column()).ne(at(END, column()))
        return at(
            END, game.schema.sorts[column.sort].all.any(lambda one: column(one).ne(at(START, column(one))))
        )

    shown = [one for one in columns if one.compared and one.type.kind not in ("tags", "set")]
    question = Question("can", any_of(*map(differs, shown)), TRUE, Block((forms.Snapshot(END),)))

    def pose(scenario: Scenario) -> tuple[Scenario, Question]:
        return scenario, question

    with suppress(InputError):
        basis = settle(game, request, pose, Effort(smallest=False, reasons=False)).basis
        return True if basis == "witness" else False if basis == "proof" else None
    return True
