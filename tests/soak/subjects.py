"""What the soak takes in turn: each card, each kind of move, and cards that nobody printed."""

from functools import cache
from typing import NamedTuple

from tests.soak.sentences import inventor
from tests.soak.texts import with_texts
from tests.support.corpus import bundled, modelled_abilities, reworded
from verifier.errors import InputError
from verifier.game import Request, Scenario
from verifier.lang.linking import link
from verifier.lang.program import Block, Program, Snapshot
from verifier.lang.terms import END, Term

GAMES = ("destiny", "dominion", "warhammer")
_MOVES = 40
_DRAWS = 20
"""Most invented sentences mean nothing, so several are drawn."""


class Subject(NamedTuple):
    game: str
    kind: str
    number: int


class Step(NamedTuple):
    """An ability, or a move, which has no scenario."""

    label: str
    request: Request
    program: Program
    premise: Term
    scenario: Scenario | None = None


def subjects(name):
    cards = len(with_texts(name)[2])
    for kind, count in (("card", cards), ("move", _MOVES), ("invented", cards // 4)):
        yield from (Subject(name, kind, number) for number in range(count))


def prepare(name):
    """Does once, before workers start, what each would repeat."""
    inventor(name)
    _small_games(name)


def steps_of(subject, source):
    game, context, cards = with_texts(subject.game)
    if subject.kind == "move":
        label, request, part = source.choice(_small_games(subject.game))
        move = part.moves[number := subject.number % len(part.moves)]
        return [
            Step(f"{label}, move {number}: {move.kind}", request, link(move.body, part.library), part.premise)
        ]
    if subject.kind == "card":
        return _abilities(game, context, card := cards[subject.number], card.label)
    invented = (_invented(subject.game, source) for _ in range(_DRAWS))
    return next(filter(None, (_abilities(game, context, card, card.text) for card in invented)), [])


def _abilities(game, context, card, label):
    steps = []
    for request in modelled_abilities(game, context, [card]):
        scenario = game.scenario(request)
        program = link(scenario.body + Block((Snapshot(END),)), scenario.library)
        steps.append(
            Step(f"{label}, ability {request.ability}", request, program, scenario.premise, scenario)
        )
    return steps


@cache
def _small_games(name):
    found = []
    for edition in with_texts(name)[0].editions:
        game, context = bundled(name, edition)
        parts = game.small_games(request := Request(context), frozenset(game.schema.fields))
        found += [(f"{edition}, small game {number}", request, part) for number, part in enumerate(parts)]
    return found


def _invented(name, source):
    game, _, cards = with_texts(name)
    text = inventor(name).effects(source)
    try:
        return game.plain_card(text, None)
    except InputError:  # The game's cards need figures too.
        return reworded(source.choice(cards), text)
