"""Questions and conditions in a game's own words, to formulas and back."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from ..errors import InputError, Place
from ..files.records import Card, Pool
from ..game.base import Context, Game, Request
from ..question.compile import plain_quotes, split_given
from ..text.tokens import unaccented
from ..values import by_value

if TYPE_CHECKING:
    from ..asking.language import Language
    from ..asking.phrasing import Phrasing
    from ..asking.reader import QuestionReader

LONGEST = 1_000
"""Characters, of a question or a condition in English."""
_SIGNS = re.compile(r"[=<>_*]|[A-Za-z\])]\.[a-z]|[a-z]\(")
_PILED = re.compile(r"\b(hand|deck|discard|piles|supply|trash|trashed|gained|acquired|done)\b")
"""Where a card that waits for no trigger does nothing."""
_TURNED = 'With "you" for the one who plays it: '


@by_value
class Understood:
    request: Request
    """With the card that the question names."""
    formula: str
    words: str
    """The formula, in English."""
    by_any: bool = False
    """It is enough that one of the card's abilities can do it."""


def is_formal(question: str) -> bool:
    """Whether it is a formula, or an attempt at one."""
    head = re.match(r"(?is)\s*(?:can|always|never)\b(.*?)\??\s*$", plain_quotes(question))
    parts = [part for part in split_given(head[1]) if part is not None] if head else []
    return _has_signs(question) or bool(head and (not head[1].strip() or all(map(_is_expression, parts))))


def understand(
    game: Game, request: Request, question: str, place: Place | str = "the question"
) -> list[Understood]:
    """Each reading. Raises `InputError` with the words that stop it, and the nearest questions that can be read."""
    from ..asking.failures import RefusalError
    from ..asking.reader import MOST_READINGS

    reader = None
    try:
        reader = _reader(game, request, question, place)
        found: dict[object, Understood] = {}
        for meant in reader.questions():
            asked = replace(request, card=meant.card, ability=meant.ability)
            _require_text_in_force(game, asked, meant.formula)
            words = phrasing(game, asked).question(meant.formula) or ""
            words = words and _TURNED * meant.theirs + words
            found.setdefault(
                (words or meant.formula, meant.ability), Understood(asked, meant.formula, words, meant.by_any)
            )
        if len(found) > MOST_READINGS:
            raise RefusalError("it can be read in too many ways")
    except RefusalError as refusal:
        cause = f'"{question.strip()[:200]}" is not understood: {refusal.cause}'
        raise InputError(cause, place, _remedy(game, request, reader, refusal.at)) from None
    return list(found.values())


def reads_as(game: Game, request: Request, question: str) -> list[tuple[str, str | None, int | None]]:
    """The formula, card and ability of each reading; none where it is refused."""
    from ..asking.failures import RefusalError

    with suppress(RefusalError, InputError):
        found = _reader(game, request, question, "", explains=False).questions()
        return [(one.formula, one.card.name if one.card else None, one.ability) for one in found]
    return []


def formal_condition(game: Game, request: Request, condition: str, place: Place | str) -> str:
    """A formula stays as it is."""
    from ..asking.failures import RefusalError

    if _has_signs(condition):
        return condition
    try:
        return _reader(game, request, condition, place).condition()
    except (RefusalError, InputError) as error:
        if _is_expression(condition):
            return condition
        remedy = 'Word it as a card would, such as "you have no cards in hand".'
        raise InputError(
            f'"{condition.strip()[:200]}" is not understood: {error.cause}', place, remedy
        ) from None


def statement(game: Game, request: Request, question: str) -> str | None:
    """What the answer yes to a formal question says. None where some part of it has no words."""
    return phrasing(game, request).statement(question) if language_of(game, request.context) else None


def condition(game: Game, request: Request, formula: str) -> str | None:
    return phrasing(game, request).condition(formula) if language_of(game, request.context) else None


def claim(game: Game, request: Request, formula: str) -> str | None:
    """About a run; or, for a number, what it is of at the end."""
    if language_of(game, request.context) is None:
        return None
    said = phrasing(game, request)
    return said.amount(formula) or said.claim(formula)


def phrasing(game: Game, request: Request) -> Phrasing:
    from ..asking.phrasing import Phrasing

    language = language_of(game, request.context)
    assert language is not None
    if request.card is not None:
        with suppress(InputError):
            reading = game.read(request.card, request.context)
            effects = reading.ability(request.ability).effects
            texts = {effect.number: reading.text[slice(*effect.span)].strip(" .,") for effect in effects}
            return Phrasing(language, texts, [effect.number for effect in effects if effect.is_then])
    return Phrasing(language, {})


def language_of(game: Game, context: Context) -> Language | None:
    from ..asking.language import Language

    if Language not in context.memo:
        words = game.question_words(context)
        context.memo[Language] = words and Language(words)
    language: Language | None = context.memo[Language]
    return language


def titles_in(pool: Pool, question: str) -> list[str]:
    plain = unaccented(question)
    first = {word[:3] for word in re.findall(r"\w+", plain)}
    names = dict.fromkeys(card.name for card in pool)
    likely = (
        name for name in names if not name[:3].isalpha() or not name.isascii() or name[:3].lower() in first
    )
    return [name for name in likely if unaccented(name) in plain]


def _reader(
    game: Game, request: Request, text: str, place: Place | str, explains: bool = True
) -> QuestionReader:
    from ..asking.reader import QuestionReader, Setting

    context, language = request.context, language_of(game, request.context)
    if language is None:
        raise InputError(
            f"{game.title} has no words for questions", place, "Begin with can, always or never."
        )
    if len(text) > LONGEST:
        raise InputError(f"it is longer than {LONGEST} characters", place, "Split it up.")
    titles = [request.card.name] if request.card else [] if request.moves else titles_in(context.pool, text)

    def find(name: str) -> Card:
        found = context.pool.named(name)
        meanings = {game.read(card, context).trees for card in found}
        # Reprints are one card.
        return found[-1] if len(meanings) == 1 else context.pool.find(name, place)

    setting = Setting(
        request.card,
        request.ability,
        titles,
        find,
        lambda card: game.read(card, context),
        not (request.moves or request.state),
    )
    return QuestionReader(language, setting, text, explains)


def _require_text_in_force(game: Game, request: Request, formula: str) -> None:
    """One who asks "if they have Moat in hand" means Moat with its text."""
    from ..asking.failures import RefusalError

    if request.card is None or request.state is not None:
        return
    in_force = {request.card.name, *(card.name for _, card in request.in_force)}
    given = split_given(formula)[1] or ""
    for title in re.findall(r'"([^"]*)"', given):
        for card in request.context.pool.named(title) if title[:1].isupper() else ():
            kinds = {ability.kind for ability in game.read(card, request.context).abilities}
            if card.name not in in_force and kinds and ("triggered" in kinds or not _PILED.search(given)):
                raise RefusalError(
                    f'the text of {card.name} is not in force; give --with "OWNER:{card.name}"'
                )


def _remedy(game: Game, request: Request, reader: QuestionReader | None, at: int | None) -> str:
    from ..asking.refusals import nearest

    if reader is None:
        return "See `verifier questions`."
    usual = list(_usual(game, request, reader.text))
    offered = nearest(reader, at, lambda text: bool(reads_as(game, request, text)), usual)
    return "\n    ".join(["The nearest questions that can be read:", *offered])


def _usual(game: Game, request: Request, text: str) -> Iterator[str]:
    """The named questions, and those about each effect of the card."""
    named = [request.card.name] if request.card else titles_in(request.context.pool, text)
    named = [name for name in named if request.card or name in text]
    fitting = (one for one in game.questions if (one.about == "card") == bool(request.card))
    yield from (f"{one.title.capitalize()}?" for one in fitting if request.card or not named)
    for name in sorted(named, key=len)[-1:]:
        subject = "it" if request.card else name
        for question in (
            f"Does {subject} always fully resolve?",
            f"Can the last sentence of {subject} be skipped?",
        ):
            if reads_as(game, request, question):
                yield question.replace(" of it ", " ")


def _has_signs(text: str) -> bool:
    return bool(_SIGNS.search(re.sub(r'"[^"]*"', '""', plain_quotes(text))))


def _is_expression(text: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text.strip(), mode="eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return not any(isinstance(node, ast.Is | ast.IsNot) for node in ast.walk(tree))
