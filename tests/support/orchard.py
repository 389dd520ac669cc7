"""Short ways to put questions to the made-up game."""

from tests.support.tiny_game import GAME
from verifier.analysis.ask import ask
from verifier.analysis.diff import diff_card
from verifier.game import Context, Pool, Request, StateFile

CONTEXT = Context(Pool([]), "1", {})


def card(text):
    return GAME.plain_card(text, None)


def request(text=None, state=None, moves=()):
    return Request(
        CONTEXT, text and card(text), moves=moves, state=None if state is None else StateFile(state)
    )


def answer(question, text=None, state=None, moves=()):
    return ask(GAME, request(text, state, moves), question)


def verdict(*arguments, **options):
    found = answer(*arguments, **options)
    return found.answer, found.basis


def diff(old, new, intent=None):
    return diff_card(GAME, card(old), card(new), CONTEXT, CONTEXT, intent)
