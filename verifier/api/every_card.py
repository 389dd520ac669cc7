"""`ask --all-cards`: one question, put to each resolvable ability of each card."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..analysis.runs import basics
from ..analysis.verdict import unknown_for
from ..batch import Options, Setup, Task, run
from ..errors import IllegalMoveError, InputError
from ..files.problems import warn
from ..files.records import Card, StateFile
from ..game.base import Game, Request
from ..results import Answer
from ..values import by_value
from .ask import answers_given, noting


@by_value
class _Reply:
    answers: tuple[Answer, ...]
    misfit: str = ""
    """Why the question does not apply, as where it names an effect that the card lacks."""


@by_value
class _Asking(Task[Card, _Reply]):
    setup: Setup
    question: str
    given: str | None
    ability: int | None
    state: StateFile | None
    in_force: tuple[tuple[str, Card], ...]
    skip_unread: bool
    result = _Reply

    def work(self, item: Card) -> _Reply:
        game, context = self.setup.game, self.setup.context
        reading = game.read(item, context)
        numbers = [self.ability] if self.ability else range(1, len(reading.resolvable) + 1)
        found, misfit = [], ""
        for number in numbers:
            request = Request(context, item, number, (), self.state, self.in_force, self.skip_unread)
            try:
                notes = [f"This is about ability {number}."] if len(reading.resolvable) > 1 else []
                found += [
                    noting(one, notes) for one in answers_given(game, request, self.question, self.given)
                ]
            except (InputError, IllegalMoveError) as error:
                misfit = misfit or str(error)
        if reading.failures and not reading.resolvable and not self.skip_unread:
            # Its words may be an ability that the question is about.
            doubt = unknown_for((item.name, failure.text) for failure in reading.failures)
            return self._unknown(item, doubt.why_unknown, doubt.unread)
        return _Reply(tuple(found), misfit)

    def lost(self, item: Card, why: str) -> _Reply:
        return self._unknown(item, why)

    def _unknown(self, card: Card, why: str, unread: tuple[str, ...] = ()) -> _Reply:
        rests_on = basics(self.setup.game, Request(self.setup.context))
        answer = Answer(self.question, card.name, "unknown", None, rests_on, why_unknown=why, unread=unread)
        return _Reply((replace(answer, code=card.code),))

    def key(self, item: Card) -> object:
        if self.state or self.in_force:
            return None  # A misfit may name a place in the state's file.
        return item, self.question, self.given, self.ability, self.skip_unread

    def setups(self, item: Card) -> list[Setup]:
        return [self.setup]


def ask_every_card(
    game: Game, request: Request, cards: Sequence[Card], question: str, given: str | None, options: Options
) -> list[Answer]:
    """Cards that the question does not fit are counted in a warning. It is an error if it fits none."""
    task = _Asking(
        Setup(game, request.context),
        question,
        given,
        request.ability,
        request.state,
        request.in_force,
        request.skip_unread,
    )
    replies = run(task, cards, options)
    misfits = [
        (card, reply.misfit)
        for card, reply in zip(cards, replies, strict=True)
        if reply.misfit and not reply.answers
    ]
    found = [answer for reply in replies for answer in reply.answers]
    if not found:
        raise InputError(misfits[0][1] if misfits else "no card has an ability that resolves")
    if misfits:
        card, cause = misfits[0]
        warn(
            f"the question does not apply to {len(misfits)} of the cards, such as {card.label}: {cause.splitlines()[0]}"
        )
    return found
