"""There are no odds of a script that is unfinished or illegal, and none that hide a condition."""

import pytest

import verifier
from verifier.render import render

WIZARDS = [{"name": "Ash", "level": 2, "spells": ["Fireball"]}], [{"name": "Elm", "level": 2}]
STATE = {
    "you": {"dice": 4, "wizards": WIZARDS[0], "units": 1},
    "opponent": {"dice": 2, "wizards": WIZARDS[1], "units": 1},
}
CAST = "cast Fireball by Ash dice 2"


def odds(expression, *moves, **options):
    return verifier.odds(expression, state=STATE, moves=[CAST, *moves], game="warhammer", **options)


@pytest.mark.parametrize("expression", ["took_effect", "not dispelled", "end.opponent.units[0].models < 20"])
def test_a_spell_that_still_waits_is_refused_with_the_missing_move(expression):
    with pytest.raises(verifier.InputError, match=r'(?s)unfinished.*"decline\?"'):
        odds(expression)


@pytest.mark.parametrize(
    ("expression", "chance"), [("was_cast", "35/36"), ("miscast", "1/36"), ("end.pending", "17/18")]
)
def test_what_the_casting_roll_settles_needs_no_answer(expression, chance):
    assert odds(expression).odds[0].min == chance


@pytest.mark.parametrize("mark", ["?", ""])
def test_a_cell_whose_move_no_run_makes_is_refused_with_the_reason(mark):
    result = odds("took_effect", f"dispel by Elm dice {{n}}{mark}", vary={"n": [2, 3]})
    legal, illegal = result.odds
    assert (bool(legal.min), legal.refused, illegal.min, verifier.outcome(result)) == (
        True,
        "",
        None,
        "failed",
    )
    assert "the pool does not hold that many dice" in illegal.refused


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_a_condition_is_stated_with_its_own_chance(format):
    result = odds("took_effect", "dispel by Elm dice 2")
    assert (result.odds[0].condition_min, result.odds[0].condition_max) == ("17/18", "17/18")
    assert "It counts only the runs in which move 2" in render(result, format)
    assert odds("took_effect", "dispel by Elm dice 2?").odds[0].condition == ""


def test_an_assumption_is_such_a_condition():
    (cell,) = odds("miscast given was_cast").odds
    assert (cell.min, cell.condition, cell.condition_min) == ("1/35", "was_cast holds", "35/36")


def test_any_game_names_an_optional_move_that_no_run_makes():
    step = {
        "state": {"phase": "buy", "you": {"coins": 3}},
        "moves": ["buy Gold?", "buy Silver?"],
        "game": "dominion",
    }
    (note,) = verifier.odds("end.you.coins == 0", **step).odds[0].notes
    assert note.startswith('No run makes move 1, "buy Gold?": ')
    assert note in verifier.ask("can end.you.coins == 0", **step).answers[0].basics.notes
