"""Questions as users put them: in English, by the title of a named question, or as a formula."""

from __future__ import annotations

from dataclasses import replace

from ..errors import InputError
from ..game.base import Game, Request
from ..question.compile import split_given
from ..results import Answer, NamedQuestion
from .ask import ask
from .english import Understood, is_formal, understand
from .show import ability_graph


def find_named(game: Game, text: str) -> NamedQuestion | None:
    """Matches in any letter case, with or without "ever" and the question mark. A near miss is no match."""
    return next((question for question in game.questions if _folded(question.title) == _folded(text)), None)


def readings_of(game: Game, request: Request, text: str) -> list[Understood]:
    if named := find_named(game, text):
        if named.about == "card" and request.card is None:
            remedy = "Name one with --card, or use --all-cards."
            raise InputError(f'"{named.title}" is about a card', None, remedy)
        card = game.read(request.card, request.context).ability(request.ability) if request.card else None
        return [Understood(request, one.question, one.reading) for one in game.readings_for(named, card)]
    if is_formal(text):
        return [Understood(request, text, "")]
    found = understand(game, request, text)
    step = "In any one move: " * (found[0].request.card is None and not request.moves)
    return [replace(one, words=one.words and step + one.words) for one in found]


def answers(game: Game, request: Request, text: str, given: str | None = None) -> list[Answer]:
    """One answer for each reading. `given` is a further assumption."""
    named, readings = find_named(game, text), readings_of(game, request, text)
    title = named.title if named else "" if is_formal(text) else text.strip()
    found = [_answer(game, one.request, _assuming(one.formula, given), title, one.words) for one in readings]
    abilities = {one.request.ability for one in readings}
    if len(abilities) == 1:
        return found
    found = [replace(one, reading=f"Ability {one.ability}: {one.reading}") for one in found]
    # A card can do what any of its abilities can. A run of one settles it.
    by_any = [one for one, reading in zip(found, readings, strict=True) if reading.by_any]
    rest = [one for one, reading in zip(found, readings, strict=True) if not reading.by_any]
    shown = [one for one in by_any if one.basis == "witness"] if len(by_any) == len(abilities) else []
    by_any = shown or sorted(by_any, key=lambda one: one.answer != "unknown")
    return [*by_any, *rest] if readings[0].by_any else [*rest, *by_any]


def _answer(game: Game, request: Request, formula: str, title: str, words: str) -> Answer:
    graph = None
    if request.card is not None:
        reading = game.read(request.card, request.context)
        graph = ability_graph(game, reading, reading.ability(request.ability), request.context)
    try:
        answer = ask(game, request, formula)
    except InputError as error:
        if not words or error.place != "the question":
            raise
        raise InputError(error.cause, error.place, f"It was read as: {words}") from None
    return replace(answer, title=title, reading=words, graph=graph, ability=request.ability)


def _assuming(question: str, given: str | None) -> str:
    if given is None:
        return question
    claim, own = split_given(question.strip().removesuffix("?"))
    return f"{claim.strip()} given " + (given if own is None else f"({own.strip()}) and ({given})")


def _folded(text: str) -> str:
    words = text.casefold().replace("\N{EN DASH}", "-").strip().removesuffix("?").split()
    return " ".join(word for word in words if word != "ever")
