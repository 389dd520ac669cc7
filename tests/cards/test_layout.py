"""Where sentences and effects end, and which of several things a reference means."""

import pytest

from verifier.cards.binding.mentions import Mention, for_noun, for_pronoun
from verifier.cards.boundaries import Boundaries
from verifier.game import UnmodelledError
from verifier.game import tree as t


def ends(text):
    return Boundaries(text.split(), [(",", "then")])


@pytest.mark.parametrize(
    ("text", "end"),
    [
        ("a b . c", 2),
        ("a b", 2),
        ("a ( b . c ) . d", 6),
        ("a ) ( b . c ) . d", 7),
        ("a ( b ¶ c", 3),
        ("a . . . b . c", 5),
        ("a . • b . c", 4),
    ],
)
def test_a_sentence_ends_outside_brackets_dots_and_lists(text, end):
    assert ends(text).end_of_sentence(0) == end


@pytest.mark.parametrize(
    ("text", "stop"), [("a . b", True), ("a b c", False), (". . .", False), (". . b", True), (": b", True)]
)
def test_a_stop(text, stop):
    assert ends(text).is_stop(1) == stop


@pytest.mark.parametrize(
    ("text", "opens"),
    [
        ("a , b", True),
        ("a b c", False),
        ("a ,", False),
        ("a , .", False),
        ("a b you may", True),
        ("action to b", True),
    ],
)
def test_an_opening_ends_where_an_effect_can_begin(text, opens):
    assert ends(text).ends_opening(2) == opens


@pytest.mark.parametrize(("text", "end"), [("a b , then c", 2), ("a b , then", 4), ("a : b , then c", 6)])
def test_then_ends_an_effect_where_words_follow_and_no_list_is_open(text, end):
    assert ends(text).end_of_effect(0) == end


def said(name, *stated, may_be=(), sort="card", **more):
    things = t.THIS if name == "this" else t.Ref(t.Noun(sort), target=name)
    return Mention(things, sort, stated=frozenset(stated), possible=frozenset([*stated, *may_be]), **more)


def meant(find):
    try:
        found = find()
    except UnmodelledError:
        return "unclear"
    return found and getattr(found.things, "target", "this")


PASSING, IMPLIED, HERO = {"weight": "passing"}, {"weight": "implied"}, {"may_be": ["hero"]}


@pytest.mark.parametrize(
    ("mentions", "expects", "expected"),
    [
        ([said("A"), said("B")], (), "B"),
        ([said("A"), said("B", sort="die")], (), "A"),
        ([said("A"), said("B", **IMPLIED)], (), "A"),
        ([said("A", "hero"), said("B", "spell")], ["hero"], "A"),
        ([said("A"), said("B", yields=True)], (), "A"),
        ([said("A"), said("B", **PASSING)], (), "unclear"),
        ([said("A"), said("A", **PASSING)], (), "A"),
        ([said("A"), said("B", **PASSING, whole=said("A").things)], (), "B"),
    ],
)
def test_it_is_the_latest_that_fits(mentions, expects, expected):
    assert meant(lambda: for_pronoun(mentions, t.Noun("card"), frozenset(expects), "it")) == expected


@pytest.mark.parametrize(
    ("mentions", "kinds", "expected"),
    [
        ([said("A"), said("B", **IMPLIED)], (), "A"),
        ([said("A", **IMPLIED)], (), None),
        ([said("this", own=True, **PASSING)], (), None),
        ([said("this", own=True)], (), "this"),
        ([said("A"), said("this", own=True)], (), "A"),
        ([said("A"), said("B", **PASSING)], (), "A"),
        ([said("A", "hero"), said("B", "spell")], ["hero"], "A"),
        ([said("A", "hero"), said("B", "hero")], ["hero"], "B"),
        ([said("A", "hero"), said("B", **HERO)], ["hero"], "unclear"),
        ([said("A", **HERO), said("B", **HERO)], ["hero"], "B"),
        ([said("A", "hero"), said("B", **HERO, **PASSING)], ["hero"], "A"),
        ([said("A", "hero", **IMPLIED), said("B", **HERO, **PASSING)], ["hero"], "unclear"),
        ([said("A", "hero", **PASSING), said("B", "hero", **PASSING)], ["hero"], "B"),
        ([said("A", "hero"), said("B", "hero", **PASSING)], ["hero"], "unclear"),
    ],
)
def test_that_card_is_rather_one_that_was_called_so(mentions, kinds, expected):
    assert meant(lambda: for_noun(mentions, t.Noun("card"), frozenset(kinds), "that card")) == expected
