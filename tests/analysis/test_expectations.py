from dataclasses import replace

import pytest

from tests.support.quirky_game import GAME
from verifier.analysis.expectations import check_card, check_ruling
from verifier.errors import InputError, Place
from verifier.files.records import Card, Pool, Ruling, Source, StateFile
from verifier.game import Context

CARD = Card("quirky", "Toll", "Pay 2 coins. Gain 1 coin. Then pick 1 fruit.")
CONTEXT = Context(Pool([CARD]), "1", {"then-scope": "all"})
SOURCE = Source("r.toml", {(): (1, 1), ("card",): (2, 8), ("expect", 0): (3, 5), ("expect", 1): (4, 5)})


def check(**keys):
    return check_ruling(GAME, Ruling("quirky", "A ruling", source=SOURCE, **keys), CONTEXT)


def test_each_expectation_has_its_own_status_and_line():
    held, failed = check(card="toll", expect=("never fires(3) given you.coins < 2", "never fires(3)"))
    assert (held.status, held.basis, held.line) == ("held", "proof", 3)
    assert (failed.status, failed.witness.start, failed.line) == ("failed", {"you": {"coins": 2}}, 4)


def test_unread_text_leaves_it_unknown():
    (found,) = check(text="Whistle.", expect=("always end.you.coins == you.coins",))
    assert (found.status, found.basis) == ("unknown", None)


def test_a_ruling_has_its_own_readings():
    keys = {"card": "Toll", "expect": ("can fires(3) given you.coins == 0",)}
    assert check(**keys)[0].status == "failed"
    assert check(**keys, readings={"then-scope": "previous"})[0].status == "held"


@pytest.mark.parametrize(("basket", "status"), [(0, "failed"), (1, "held"), (2, "failed")])
def test_refused_names_the_first_move_that_no_run_allows(basket, status):
    (found,) = check(moves=("sell 1", "sell 1"), state=StateFile({"basket": basket}), refused=2)
    assert (found.question, found.status) == ("refused", status)


def test_an_illegal_move_fails_an_expectation():
    (found,) = check(moves=("sell 1",), expect=("always end.you.coins == 1",))
    assert (found.status, "refused" in found.detail) == ("failed", True)


def test_a_card_has_its_own_expectations():
    card = replace(CARD, expect=("can fires(3)",), source=SOURCE)
    assert [(one.name, one.status, one.line) for one in check_card(GAME, card, CONTEXT)] == [
        ("Toll", "held", 3)
    ]


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ({"card": "Tol", "expect": ("can fires(1)",)}, (2, 8)),
        ({"card": "Toll", "expect": ("can fires(1)", "can you.coin > 0")}, (4, 5)),
        ({"card": "Toll", "expect": ("never fires(1) given you.coins < 0",)}, (3, 5)),
        ({"card": "Toll", "in_force": ("nobody:Toll",), "expect": ("can fires(1)",)}, (1, 1)),
        ({"moves": ("dance",), "refused": 1}, (1, 1)),
    ],
)
def test_bad_input_is_placed_in_the_file(keys, line):
    with pytest.raises(InputError) as raised:
        check(**keys)
    assert raised.value.place == Place("r.toml", *line)
