import pytest

from tests.support.orchard import CONTEXT, card, request
from tests.support.tiny_game import GAME
from verifier.analysis.resolve import resolve
from verifier.analysis.show import graph, show, show_all
from verifier.errors import InputError

TEXT = "Pay 1 coin. Then gain 2 coins or pick 1 ripe fruit. Flip a coin. Then gain 5 coins."
STATE = {"you": {"coins": 1}, "tree": [{}, {"ripe": True}]}


def test_every_end_comes_with_the_choices_that_repeat_it():
    runs = resolve(GAME, request(TEXT, STATE), every=True).runs
    assert sorted(run.end.get("you", {}).get("coins", 0) for run in runs) == [0, 2, 5, 7]
    for run in runs:
        assert resolve(GAME, request(TEXT, STATE), choose=run.choices).runs == (run,)


def test_a_trace_says_why_a_pick_was_not_allowed_and_why_a_step_did_nothing():
    (run,) = resolve(GAME, request(TEXT, STATE), choose=["pick"]).runs
    assert "not a fruit: it is not ripe" in [line.text for line in run.steps]
    (broke,) = resolve(GAME, request(TEXT)).runs
    assert [(line.text, line.rule) for line in broke.steps if line.kind == "reason"] == [
        ("you have too few coins", "O1"),
        ("it needs effect 1 fully resolved", "O2"),
    ]


def test_the_prompt_is_asked_once_the_choices_run_out():
    asked = []
    resolve(GAME, request(TEXT, STATE), choose=["1"], prompt=lambda *question: asked.append(question) or 0)
    assert asked == [("chance", "the coin", ["0", "1"])]


@pytest.mark.parametrize(("choose", "cause"), [(["dance"], "not one option"), (["1", "1", "1"], "left over")])
def test_a_wrong_choice_is_an_error(choose, cause):
    with pytest.raises(InputError, match=cause):
        resolve(GAME, request(TEXT, STATE), choose=choose)


def test_show_gives_dependencies_slips_and_unread_words():
    shown = show(GAME, card("Pay 1 coins. Then gian 1 coin."), CONTEXT)
    (ability,) = shown.abilities
    assert [(e.depends_on, e.writes, e.read) for e in ability.effects] == [
        ((), ("player coins",), True),
        (("needs effect 1 fully resolved",), (), False),
    ]
    assert 'did you mean "gain"' in ability.unread[0].cause
    assert shown.slips == ('"1 coins" mixes singular and plural',)


def test_show_reads_back_each_effect_from_its_tree():
    shown = show(GAME, card("Pick a ripe fruit. Then pay one coin to eat it."), CONTEXT)
    first, second = (effect.read_back for effect in shown.abilities[0].effects)
    assert first == "You pick a ripe fruit (called A) of your choice in the tree."
    assert second.endswith("and only if that is done in full, you eat fruit A.")
    assert shown.read_back == f"Chore: {first} {second}"


def test_a_card_with_unread_words_has_no_read_back_but_its_read_effects_do():
    shown = show(GAME, card("Gain 1 coin. Juggle."), CONTEXT)
    assert shown.read_back is None
    assert [effect.read_back for effect in shown.abilities[0].effects] == ["You gain 1 coin.", None]


def test_every_card_is_read_back_or_has_its_unread_words_named():
    shown = show_all(GAME, [card("Gain 1 coin."), card("Gain 1 coin. Juggle."), card("")], CONTEXT)
    assert [(one.read_back, [gap.text for gap in one.unread]) for one in shown.cards] == [
        ("Chore: You gain 1 coin.", []),
        (None, ["Juggle"]),
        ("", []),
    ]


def test_the_graph_joins_effects_clauses_and_state():
    edges = {(edge.source, edge.kind, edge.target) for edge in graph(GAME, request(TEXT)).graphs[0].edges}
    assert edges >= {
        ("1", "then", "2"),
        ("2", "order", "3"),
        ("tree", "reads", "2.2"),
        ("2.2", "writes", "basket"),
    }
