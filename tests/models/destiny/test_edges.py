"""The edges of the rules on moving tokens, shields, constant abilities and what a trace says."""

import pytest
from verifier_models.destiny import GAME

from tests.support.destiny import answer, card, lines, request
from verifier.analysis.show import graph
from verifier.errors import InputError

MOVE = "Move 2 {} from one of your characters to an opponent's character"
FULL = {"shields": 3}


def teams(yours, theirs=({},), **more):
    return {"you": {"characters": list(yours), **more}, "opponent": {"characters": list(theirs)}}


@pytest.mark.parametrize(
    ("text", "state", "question"),
    [
        (f"{MOVE.format('damage')}.", teams([{"damage": 2}]), "always resolves(1)"),
        (f"{MOVE.format('damage')}.", teams([{"damage": 1}]), "never resolves(1)"),
        (
            f"{MOVE.format('damage')} to draw a card.",
            teams([{"damage": 2}], deck=1),
            "always end.you.hand == 1",
        ),
        (
            f"{MOVE.format('damage')} to draw a card.",
            teams([{"damage": 1}], deck=1),
            "never end.you.hand == 1",
        ),
        (
            f"{MOVE.format('shields')}.",
            teams([FULL], [FULL, {}]),
            "always end.opponent.characters[1].shields == 2",
        ),
        (
            "Choose a character. Move 1 damage from that character to that character.",
            teams([{"damage": 1}]),
            "never resolves(2)",
        ),
        ("Defeat one of your characters. Give it 1 shield.", teams([{}, {}]), "never resolves(2)"),
        ("Defeat one of your characters. Exhaust it.", teams([{}, {}]), "never resolves(2)"),
        (
            "If you have a die showing (do all that apply):\n• [melee] - Draw a card.\n• [shield] - Gain 1 resource.",
            teams([{}], pool=[{"symbol": "melee", "value": 1}, {"symbol": "shield", "value": 1}]),
            "never resolves(1)",
        ),
    ],
)
def test_what_counts_as_fully_resolved(text, state, question):
    assert answer(text, question, state) == "yes"


@pytest.mark.parametrize(("shields", "verdict"), [(2, "yes"), (3, "no")])
def test_only_the_excess_shield_fails_where_that_is_the_reading(shields, verdict):
    state = teams([{"shields": shields}])
    assert (
        answer("Give one of your characters 1 shield.", "can resolves(1)", state, shield_at_cap="fails")
        == verdict
    )


@pytest.mark.parametrize(("shields", "gained"), [(2, 1), (3, 0)])
def test_a_shield_over_the_limit_is_not_gained(shields, gained):
    watcher = [
        (
            "you",
            card(
                "After one of your characters gains 1 or more shields, gain 1 resource.",
                "Other",
                type="support",
            ),
        )
    ]
    state, claim = teams([{"shields": shields}]), f"always end.you.resources == {gained}"
    assert answer("Give one of your characters 1 shield.", claim, state, in_force=watcher) == "yes"


@pytest.mark.parametrize(("battlefield", "drawn"), [("you", 1), ("opponent", 0)])
def test_a_ban_holds_only_while_its_condition_does(battlefield, drawn):
    ban = card(
        "While you control the battlefield, your opponents cannot draw cards.", "Other", type="support"
    )
    state = {"battlefield": battlefield, "you": {"deck": 1}}
    assert (
        answer("Draw a card.", f"always end.you.hand == {drawn}", state, in_force=[("opponent", ban)])
        == "yes"
    )


def test_a_card_that_has_left_play_interrupts_nothing():
    watcher = [
        (
            "opponent",
            card("Before an opponent draws 1 or more cards, gain 1 resource.", "Other", type="support"),
        )
    ]
    state = {"you": {"deck": 1}}
    for text, gained in [
        ("Draw a card.", 1),
        ("Discard a support. Draw a card.", 0),
        ("Draw up to 1 card.", None),
    ]:
        claim = f"always end.opponent.resources == {'end.you.hand' if gained is None else gained}"
        assert answer(text, claim, state, in_force=watcher) == "yes"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Look at the top card of your deck.", "looked at:"),
        ("Reveal the top card of your deck.", "revealed:"),
        ("Deal up to 2 damage to a character.", "how much damage"),
        ("Gain up to 2 resources.", "how many resources"),
    ],
)
def test_a_trace_uses_the_right_words(text, said):
    assert any(said in line.text for line in lines(text, {"you": {"deck": 1}}))


def test_each_effect_cites_the_rule_of_its_connective():
    steps = lines("Gain 1 resource, then gain 1 resource. Then gain 1 resource.", {})
    assert [line.rule for line in steps if line.kind == "effect"] == ["D3", "D15", "D12"]


def test_the_graph_tells_otherwise_from_order():
    text = "If you have no resources, draw a card. Otherwise, gain 1 resource. Draw a card."
    (drawn,) = graph(GAME, request(text)).graphs
    links = {(edge.source, edge.target): edge.kind for edge in drawn.edges}
    assert (links["1", "2"], links["2", "3"]) == ("otherwise", "order")


def test_a_blank_with_a_value_is_no_legal_die():
    with pytest.raises(InputError):
        answer("Draw a card.", "can fires(1)", {"you": {"pool": [{"symbol": "blank", "value": 2}]}})
