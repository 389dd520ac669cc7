import pytest

from tests.support import tiny_game
from tests.support.orchard import answer, verdict
from verifier import game as g
from verifier.errors import IllegalMoveError, InputError, InternalError

HARVEST = "Pay 2 coins. Then pick 3 fruit. Eat up to 2 ripe fruit."
JUGGLING = "Pay 1 coin. Then gain 2 coins. Juggle the moons. Gain 1 coin."


@pytest.mark.parametrize(
    "question",
    [
        "never fires(2) given you.coins < 2",
        "always end.tree == max(tree - 3, 0) given you.coins >= 2",
        "always end.basket + end.eaten + end.tree == basket + eaten + tree",
        "always resolves(2) == (you.coins >= 2 and tree >= 3)",
        "always all(f.ripe for f in end.eaten) given eaten == 0",
        "always at(3).basket <= basket + 3",
        "always all(reached(n) == (you.coins >= 2) for n in thens)",
    ],
)
def test_claims_about_piles_are_proved_at_every_size(question):
    assert verdict(question, HARVEST) == ("yes", "proof")


@pytest.mark.parametrize(
    ("question", "start"),
    [
        ("can fires(2)", {"you": {"coins": 2}}),
        ("can end.basket >= 40", {"basket": [{}] * 40}),
        ("can end.eaten == 2 and basket + eaten == 0", {"you": {"coins": 2}, "tree": [{"ripe": True}] * 2}),
        ("can basket[1].ripe", {"basket": [{}, {"ripe": True}]}),
        ("can end.you.coins > 1000000", {"you": {"coins": 1000003}}),
    ],
)
def test_a_witness_is_the_smallest(question, start):
    found = answer(question, HARVEST)
    assert (found.answer, found.witness.start, found.witness.minimised) == ("yes", start, True)


def test_a_witness_too_large_to_replay_is_unknown():
    assert verdict("can tree > 1000000", HARVEST) == ("unknown", None)


def test_a_proof_names_only_the_effects_that_it_needs():
    found = answer("never fires(2) given you.coins < 2", HARVEST)
    assert [(reason.effect, reason.detail) for reason in found.reasons] == [
        (1, "you have too few coins"),
        (2, "it needs effect 1 fully resolved"),
    ]


@pytest.mark.parametrize("state", [None, {"you": {"coins": 1}}])
@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("always fires(2) given you.coins == 1", ("yes", "proof")),
        ("can fires(2)", ("yes", "witness")),
        ("always fires(4)", ("unknown", None)),
        ("can resolves(3)", ("unknown", None)),
        ("can end.you.coins == 3", ("unknown", None)),
        ("always end.you.coins >= 0", ("unknown", None)),
        ("always at(4).you.coins >= 0", ("unknown", None)),
    ],
)
@pytest.mark.usefixtures("unread_in_place")
def test_an_answer_rests_only_on_what_precedes_unread_words(question, expected, state):
    found = answer(question, JUGGLING, state)
    assert (found.answer, found.basis) == expected
    assert found.unread == (("Juggle the moons",) if found.basis is None else ())


def test_unread_words_may_reach_back_to_the_start_of_their_ability():
    found = answer("always fires(2) given you.coins == 1", JUGGLING)
    assert (found.answer, found.unread) == ("unknown", ("Juggle the moons",))


@pytest.mark.usefixtures("unread_in_place")
def test_runs_that_never_reach_unread_words_settle_a_question():
    text = "Pay 1 coin. Then juggle."
    assert verdict("always end.tree == tree given you.coins == 0", text) == ("yes", "proof")
    assert verdict("always end.tree == tree", text) == ("unknown", None)


@pytest.mark.parametrize("state", [None, {}])
def test_an_assumption_that_nothing_satisfies_is_an_error(state):
    with pytest.raises(InputError, match="no run meets the assumption"):
        answer("never fires(1) given you.coins < 0", HARVEST, state)


def test_equal_things_are_told_apart_where_a_question_names_one():
    assert verdict("can end.basket[0] == tree[1]", "Pick 1 fruit.", {"tree": 2}) == ("yes", "witness")


def test_the_first_move_that_no_run_allows_is_named():
    with pytest.raises(IllegalMoveError) as refusal:
        answer("can True", state={"basket": 2}, moves=("sell 1", "sell 2", "sell 1"))
    assert (refusal.value.move, refusal.value.rule) == (2, "O3")


def test_an_optional_move_is_skipped_where_it_is_illegal():
    moves = ("sell 1", "sell 2?", "sell 1")
    assert verdict("always end.you.coins == 2", state={"basket": 2}, moves=moves) == ("yes", "proof")


def test_the_whole_game_is_proved_by_induction_or_refuted_by_a_script():
    assert verdict("always end.you.coins >= 0") == ("yes", "proof")
    found = answer("can end.you.coins == you.coins + 4").witness
    assert (found.start, found.moves) == ({"basket": [{}] * 4}, ("sell 4",))


def test_an_invariant_that_a_move_breaks_is_not_assumed(monkeypatch):
    def sell_at_a_loss(amount):
        g.require(g.lift(amount) >= 1, "nothing is sold")
        g.note("sell {}", amount, kind="move")
        g.increase(tiny_game.COINS, tiny_game.YOU, -1)

    monkeypatch.setattr(tiny_game, "sell", sell_at_a_loss)
    found = answer("always you.coins >= 0")
    assert (found.answer, found.witness.moves) == ("no", ("sell 1", "sell 1"))


def test_a_witness_that_does_not_replay_is_never_shown(monkeypatch):
    monkeypatch.setattr(tiny_game.GAME, "write_state", lambda _store: {}, raising=False)
    with pytest.raises(InternalError, match="does not replay"):
        answer("can fires(2)", HARVEST)


@pytest.mark.parametrize("state", [None, {}])
@pytest.mark.parametrize(
    "question", ["can fires(2)", "never fires(2)", "always resolves(2)", "can reached(2)"]
)
def test_a_then_clause_after_unread_words_is_unknown(question, state):
    assert verdict(question, "Juggle the moons. Then gain 2 coins.", state=state) == ("unknown", None)
