"""Works out which game a command is about, so that `--game` is needed only where nothing else tells."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ..errors import InputError, suggest
from ..game.base import Game, Request
from ..game.registry import find_game
from ..question.compile import compile_question
from ..question.names import Names, Subject
from ..values import by_value
from .steps import Step
from .workspace import Workspace


def game_for(workspace: Workspace, step: Step, question: str | None = None) -> Game:
    """Games are imported one by one, and no further than the first that has the card or the title."""
    names = workspace.games()
    if len(names) == 1:
        return find_game(names[0])
    if step.card is not None:
        return _with_card(workspace, names, step.card)
    if question is not None and (game := _with_title_or_card(workspace, names, step, question)):
        return game
    typed = (
        [game for game in _games(names) if (step.type or "").strip().casefold() in game.card_types]
        if step.type
        else []
    )
    if len(typed) == 1:
        return typed[0]
    step.start()  # A fault in a state's file is no game's.
    trials = [_trial(workspace, game, step, question) for game in _games(names)]
    best = [trial for trial in trials if trial.rank == max(other.rank for other in trials)]
    if len(best) == 1:
        return best[0].game
    raise _undecided(best, trials, question)


def _games(names: Sequence[str]) -> Iterator[Game]:
    return map(find_game, names)


def _with_card(workspace: Workspace, names: Sequence[str], card: str) -> Game:
    def has_it(game: Game) -> bool:
        return any(
            card.strip().casefold() == (one.code or "").casefold() for one in workspace.pool(game)
        ) or bool(workspace.pool(game).named(card))

    having = filter(has_it, _games(names))
    if (game := next(having, None)) is None:
        known = (one.name for game in _games(names) for one in workspace.pool(game))
        remedy = suggest(card, known) or "Give the file that holds it with --cards."
        raise InputError(f'there is no card "{card}"', None, remedy)
    # The bundled sets share no name, but the user's files may.
    if (workspace.documents or workspace.own_documents) and (other := next(having, None)):
        raise InputError(f'{game.title} and {other.title} both have a card "{card}"', None, "Give --game.")
    return game


def _with_title_or_card(workspace: Workspace, names: Sequence[str], step: Step, question: str) -> Game | None:
    """The game that has this named question, or a card that it names."""
    from ..analysis.english import is_formal, titles_in
    from ..analysis.named import find_named

    def has_card(game: Game) -> bool:
        titles = titles_in(workspace.pool(game), question)
        return any(re.search(rf"(?<!\w){re.escape(title)}(?!\w)", question[1:]) for title in titles)

    may_name_one = not (step.has_card or step.moves or is_formal(question))
    having = []
    for game in _games(names):
        if find_named(game, question):
            return game
        having += [game] if may_name_one and has_card(game) else []
        # The bundled sets share no name, but the user's files may.
        if having and not (workspace.documents or workspace.own_documents):
            break
    return having[0] if len(having) == 1 else None


@by_value
class _Trial:
    game: Game
    rank: tuple[bool, int]
    """Whether it reads the whole wording, and how many stages pass: the options, the step, the question."""
    error: InputError | None


def _trial(workspace: Workspace, game: Game, step: Step, question: str | None) -> _Trial:
    from ..analysis.english import is_formal, understand

    read, stage = False, 0
    try:
        request = step.request(game, workspace.context(game))
        read, stage = bool(request.card and not game.read(request.card, request.context).failures), 1
        if question is not None or step.moves or request.state:
            names, effects = _names(game, request)
            stage = 2
            if question is not None and is_formal(question):
                compile_question(question, Subject(names, effects, effects, []))
            elif question is not None:
                understand(game, request, question)
    except InputError as error:
        return _Trial(game, (read, stage), error)
    return _Trial(game, (read, 3), None)


def _names(game: Game, request: Request) -> tuple[Names, list[int]]:
    if request.card is None and not request.moves:
        return game.any_move(request).names, []
    scenario = game.scenario(request)
    return scenario.names, [effect.number for effect in scenario.effects]


def _undecided(best: Sequence[_Trial], trials: Sequence[_Trial], question: str | None) -> InputError:
    options = " or ".join(f"--game {trial.game.name}" for trial in best)
    errors = [trial.error for trial in best if trial.error]
    if not errors:
        return InputError("nothing tells which game is meant", None, f"Give {options}.")
    named = (one.title for trial in trials for one in trial.game.questions)
    if question is not None and (near := suggest(question, named)).startswith("Did"):
        return InputError(errors[0].cause, errors[0].place, near)
    if len({str(error) for error in errors}) == 1:
        return errors[0]
    faults = [f"As {t.game.title}: {t.error.cause}. {t.error.remedy}".strip() for t in trials if t.error]
    return InputError("this fits no game", errors[0].place, "\n  ".join(faults))
