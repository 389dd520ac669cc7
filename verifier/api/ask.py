"""`ask`: yes or no, with a proof or a smallest witness."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Literal

from ..analysis.english import formal_condition, statement
from ..analysis.named import answers
from ..analysis.skipped_moves import never_made
from ..errors import InputError
from ..files.outputs import Output, claiming
from ..files.values import LONGEST_TEXT
from ..files.writing import write_whole
from ..game.base import Game, Request
from ..results import Answer, AskResult
from ..smt.contracts import remembering
from .inference import game_for
from .kept_checks import KeptChecks
from .rivals import answered_by_each, rivals_of
from .rivals import noting as noting
from .saving import Saving
from .second_opinion import second_opinion
from .steps import StateLike, Step
from .workspace import PathLike, Paths, Workspace


def ask(
    question: str,
    *,
    card: str | None = None,
    all_cards: bool = False,
    text: str | None = None,
    type: str | None = None,
    ability: int | None = None,
    state: StateLike | None = None,
    set: Sequence[str] = (),
    moves: Sequence[str] = (),
    in_force: Sequence[str] = (),
    given: str | None = None,
    skip_unread: bool = False,
    save: PathLike | None = None,
    name: str | None = None,
    note: str | None = None,
    source: str | None = None,
    expect: Literal["yes", "no"] | None = None,
    smt2: PathLike | None = None,
    cross_check: bool = False,
    cards: Paths = (),
    game: str | None = None,
    rules: str | None = None,
    readings: Mapping[str, str] | None = None,
    legal: str | None = None,
    config: PathLike | None = None,
    jobs: int | None = None,
    cache: bool = True,
    progress: bool = False,
) -> AskResult:
    """Answers a question, in English or as a formula, about a card, every card, a script of moves or the whole game.

    `rules` may name several editions, with commas. `given` is a condition in the game's card language.
    With no edition chosen, `other_editions` has a rival's answers where they differ.
    With `expect`, only that answer is saved.
    """
    step = Step(card, text, type, ability, state, set, moves, in_force, skip_unread)
    if all_cards and (step.has_card or step.moves or save):
        raise InputError("--all-cards goes with none of --card, --text, --move and --save")
    if ability is not None and not (step.has_card or all_cards):
        raise InputError("it numbers a card's abilities, and no card is given", "--ability")
    if len(given or "") > LONGEST_TEXT:
        raise InputError(f"the text is longer than {LONGEST_TEXT} characters", "--given")
    editions = list(dict.fromkeys(edition.strip() or None for edition in (rules or "").split(",")))
    saving = Saving.of(save, name, note, source)
    queries = None if smt2 is None else Output("--smt2", Path(smt2), inside="query-*.smt2")
    with (
        claiming(saving.output if saving else None, queries),
        _watching_the_solver(smt2, cross_check) as remarks,
    ):
        workspace = Workspace(
            cards=cards, game=game, rules=editions[0], readings=readings, legal=legal, config=config
        )
        model = game_for(workspace, replace(step, card=None, text="") if all_cards else step, question)
        watched = bool(smt2 or cross_check)

        def answer(request: Request) -> list[Answer]:
            if all_cards:
                from ..batch import Options
                from .every_card import ask_every_card

                options = Options(1 if smt2 else jobs, cache and not watched, progress)
                return ask_every_card(model, request, workspace.every_card(model), question, given, options)
            with remembering(KeptChecks(model) if cache and not watched else None):
                answered = answers_given(model, request, question, given)
            skipped = never_made(model, request, model.scenario(request)) if request.moves else []
            return [_in_words(model, request, noting(one, list(map(str, skipped)))) for one in answered]

        requests = [step.request(model, workspace.context(model, rules=edition)) for edition in editions]
        rivals = [] if editions[1:] else rivals_of(workspace, model, step)
        results = [answered_by_each(request, rivals, answer) for request in requests]
    found = [one for result in results for one in result.answers]
    step = _as_asked(step, found) if saving else step
    remarks += saving.answers(workspace, model, step, found, expect) if saving else []
    return replace(results[0], answers=tuple(noting(one, remarks) for one in found))


def _in_words(game: Game, request: Request, answer: Answer) -> Answer:
    """Each reading has its own words already."""
    return (
        answer if answer.reading else replace(answer, question_text=statement(game, request, answer.question))
    )


def _as_asked(step: Step, found: Sequence[Answer]) -> Step:
    """With the card and the ability that the question itself names."""
    if len({answer.ability for answer in found}) > 1:
        raise InputError("a ruling is about one of the card's abilities", "--save", "Name it with --ability.")
    card = step.card if step.has_card else found[0].code or found[0].card
    return replace(step, card=card, ability=found[0].ability)


def answers_given(game: Game, request: Request, question: str, given: str | None) -> list[Answer]:
    if given is None:
        return answers(game, request, question)
    formal = formal_condition(game, request, given, "--given")
    notes = [] if formal == given else [f'"{given}" is read as: {formal}']
    return [noting(answer, notes) for answer in answers(game, request, question, formal)]


@contextmanager
def _watching_the_solver(folder: PathLike | None, cross_check: bool) -> Iterator[list[str]]:
    """Gives a list that, once the work is done, says what came of the watching."""
    from ..smt.solver import listening

    remarks: list[str] = []
    queries: list[str] = []

    def keep(script: str) -> None:
        queries.append(script)
        write_whole(Path(folder or ".") / f"query-{len(queries):04}.smt2", script)

    with ExitStack() as stack:
        if folder is not None:
            stack.enter_context(listening(keep))
        opinion = stack.enter_context(second_opinion()) if cross_check else []
        yield remarks
    if folder is not None:
        remarks.append(f"Queries found unsatisfiable, and kept in {folder}: {len(queries)}.")
    remarks += opinion
