"""Questions as users put them: in the question language, or by the title of a named question."""

from __future__ import annotations

from dataclasses import replace

from ..errors import InputError, suggest
from ..game.base import Game, Request
from ..question.compile import split_given
from ..results import Answer, NamedQuestion
from .ask import ask
from .show import ability_graph


def find_named(game: Game, text: str) -> NamedQuestion | None:
    """Matches in any letter case, with or without the question mark. A near miss is no match."""
    return next((question for question in game.questions if _folded(question.title) == _folded(text)), None)


def answers(game: Game, request: Request, text: str, given: str | None = None) -> list[Answer]:
    """One answer, or one for each reading of a named question. `given` is a further assumption."""
    named = find_named(game, text)
    if named and named.about == "card" and request.card is None:
        raise InputError(
            f'"{named.title}" is about a card', None, "Name one with --card, or use --all-cards."
        )
    ability = graph = None
    if request.card is not None:
        reading = game.read(request.card, request.context)
        ability = reading.ability(request.ability)
        graph = ability_graph(game, reading, ability, request.context)
    if named is None:
        try:
            return [replace(ask(game, request, _assuming(text, given)), graph=graph)]
        except InputError as error:
            raise _as_near_miss(game, text, error) from None
    return [
        replace(
            ask(game, request, _assuming(one.question, given)),
            title=named.title,
            reading=one.reading,
            graph=graph,
        )
        for one in game.readings_for(named, ability)
    ]


def _assuming(question: str, given: str | None) -> str:
    if given is None:
        return question
    claim, own = split_given(question.strip().removesuffix("?"))
    return f"{claim.strip()} given " + (given if own is None else f"({own.strip()}) and ({given})")


def _as_near_miss(game: Game, text: str, error: InputError) -> InputError:
    """Plain words that do not parse were more likely meant as a title than as a formula."""
    if error.place != "the question" or not text.translate(str.maketrans("", "", " -'?,")).isalpha():
        return error
    if len(text.split()) < 3 and error.remedy.startswith("Did"):
        return error
    near = suggest(text, (question.title for question in game.questions))
    remedy = (
        near if near.startswith("Did") else "See `verifier questions`, or begin with can, always or never."
    )
    return InputError(f'"{text[:200]}" is neither a named question nor a formula', error.place, remedy)


def _folded(text: str) -> str:
    return " ".join(text.casefold().replace("\N{EN DASH}", "-").strip().removesuffix("?").split())
