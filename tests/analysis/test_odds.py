import pytest

from tests.support.corpus import corpus
from tests.support.orchard import request
from tests.support.shared import needs_shared
from tests.support.tiny_game import GAME
from verifier.analysis.odds import odds
from verifier.errors import IllegalMoveError, InputError
from verifier.game import Request, StateFile

TWO_FLIPS = "Flip a coin. Then flip a coin. Then gain 1 coin."


def span(expression, *arguments, **options):
    found = odds(GAME, request(*arguments, **options), expression)
    return found.min, found.max


@pytest.mark.parametrize(
    ("expression", "chance"),
    [
        ("end.you.coins == 1", "1/4"),
        ("Can end.you.coins == 1?", "1/4"),
        ("end.you.coins == 1 given resolves(1)", "1/2"),
        ("end.you.coins == 2", "0/1"),
        ("you.coins == 0", "1/1"),
    ],
)
def test_a_card_starts_from_the_default_state(expression, chance):
    assert span(expression, TWO_FLIPS) == (chance, chance)


def test_a_choice_gives_a_least_and_a_greatest():
    assert span("end.you.coins == 1", "You may flip a coin. Then gain 1 coin.") == ("0/1", "1/2")


@pytest.mark.usefixtures("unread_in_place")
def test_unread_text_leaves_open_only_what_follows_it():
    text = "Flip a coin. Then hum a tune."
    found = odds(GAME, request(text), "end.you.coins == 0")
    assert (found.min, found.max) == (None, None)
    assert "hum a tune" in found.why_unknown
    assert span("resolves(1)", text) == ("1/2", "1/2")
    assert span("end.you.coins == 0 given not resolves(1)", text) == ("1/1", "1/1")


def test_a_script_that_no_run_allows_is_refused_at_its_move():
    with pytest.raises(IllegalMoveError) as raised:
        span("end.you.coins == 1", state={"basket": 1}, moves=("sell 1", "sell 1"))
    assert (raised.value.move, raised.value.rule) == (2, "O3")


@pytest.mark.parametrize(
    ("expression", "text", "cause"),
    [
        ("always end.you.coins == 1", TWO_FLIPS, "has no odds"),
        ("resolves(1) given you.coins == 5", TWO_FLIPS, "no run meets the assumption"),
        ("end.you.coins == 1", None, "a card or about moves"),
    ],
)
def test_bad_input_is_explained(expression, text, cause):
    with pytest.raises(InputError, match=cause):
        span(expression, text)


@needs_shared
def test_a_rerolled_die_shows_a_side_as_often_as_it_is_printed():
    game, context, _ = corpus("destiny")
    state = StateFile({"you": {"characters": [{"color": "blue"}]}})
    found = odds(
        game, Request(context, context.pool.find("07118"), state=state), 'end.this.die.symbol == "shield"'
    )
    assert (found.min, found.max) == ("1/3", "1/3")
