"""Both run on one small grammar of sums, which recurses to the left and is ambiguous."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verifier.errors import InternalError
from verifier.text import parser
from verifier.text.grammar import Grammar, Synonym
from verifier.text.nodes import Node, find, rewrite
from verifier.text.parser import Chart, TooAmbiguousError
from verifier.text.printer import Printer
from verifier.text.templates import H, amended
from verifier.text.tokens import tokenise
from verifier.values import immutable


@immutable
class Eggs(Node):
    count: int
    colour: str = ""


@immutable
class Plus(Node):
    left: Node
    right: Node


@immutable
class Twice(Node):
    inner: Node


@immutable
class Listed(Node):
    items: tuple


GRAMMAR = Grammar()
GRAMMAR.rule("eggs", "{number} egg/eggs", Eggs(H.number), lambda eggs: eggs.count < 100)
GRAMMAR.rule("eggs", "{eggs} in {colour}", amended(H.eggs, colour=H.colour))
GRAMMAR.rule("colour", "(grey|gray)", "grey")
GRAMMAR.rule("colour", "brown", "brown")
GRAMMAR.include("sum", "eggs")
GRAMMAR.rule("sum", "{sum:left} plus {sum:right}", Plus(H.left, H.right))
GRAMMAR.rule("sum", "twice {sum}", Twice(H.sum))
GRAMMAR.bracket("sum")
GRAMMAR.rule("list", "{eggs}", Listed((H.eggs,)))
GRAMMAR.rule("list", "{list} and {eggs}", amended(H.list, items=(H.eggs,)))
TIMES = Synonym("(two times|double)", "twice", "One sense.")
TYPO = Synonym("pluss", "plus", "A typo.", slip=True)
IN_ALL = Synonym("{eggs} in all", "{eggs}", "It adds nothing.")
PAINTED = Synonym("browned", "in brown", "One sense.")
for _synonym in (TIMES, TYPO, IN_ALL, PAINTED):
    GRAMMAR.synonym(_synonym)

ONE, TWO, THREE = Eggs(1), Eggs(2), Eggs(3)


def parses(text, category="sum"):
    tokens = tokenise(text)
    return Chart(GRAMMAR, tokens, {}).parses(category, 0).get(len(tokens), {})


def printed(tree, category="sum"):
    return Printer(GRAMMAR, {}, lambda part: part != 1 if isinstance(part, int) else None).text(
        category, tree
    )


def test_every_tree_is_found():
    assert set(parses("twice 1 egg plus 2 eggs")) == {Twice(Plus(ONE, TWO)), Plus(Twice(ONE), TWO)}
    assert len(parses(" plus ".join(["1 egg"] * 7))) == 132


def test_brackets_leave_one_tree():
    assert list(parses("twice [1 egg plus 2 eggs]")) == [Twice(Plus(ONE, TWO))]


def test_a_long_list_is_one_flat_tree():
    assert list(parses(" and ".join(["2 eggs"] * 200), "list")) == [Listed((TWO,) * 200)]


def test_phrases_are_given_by_where_they_end():
    found = Chart(GRAMMAR, tokenise("so 1 egg plus 2 eggs plus"), {}).parses("sum", 1)
    assert {end: list(trees) for end, trees in found.items()} == {3: [ONE], 6: [Plus(ONE, TWO)]}


@pytest.mark.parametrize("text", ["100 eggs", "2 eggs in grey in brown", "2 eggs plus", "2 fresh eggs"])
def test_a_guard_a_field_said_twice_or_a_stray_word_leaves_no_tree(text):
    assert parses(text) == {}


def test_nodes_keep_their_spans_and_are_equal_without_them():
    text = "2 eggs plus 2 eggs"
    (tree,) = parses(text)
    assert [eggs.span for eggs in find(tree, Eggs)] == [(0, 6), (12, 18)]
    assert tree.left == tree.right != tree.right.but(label="A")


def test_rewriting_reaches_every_node():
    doubled = rewrite(Listed((ONE, Twice(ONE))), lambda node: TWO if node == ONE else node)
    assert doubled == Listed((TWO, Twice(TWO)))


@pytest.mark.parametrize(
    ("text", "tree", "words", "synonym"),
    [
        ("two times 3 eggs", Twice(THREE), "two times", TIMES),
        ("3 eggs browned", Eggs(3, "brown"), "browned", PAINTED),
        ("3 eggs in all", THREE, "3 eggs in all", IN_ALL),
        ("1 egg pluss 2 eggs", Plus(ONE, TWO), "pluss", TYPO),
        ("3 egg", THREE, "3 egg", None),
        ("one eggs", ONE, "one eggs", None),
    ],
)
def test_words_that_are_not_taken_as_they_stand_are_recorded(text, tree, words, synonym):
    ((found, (liberty,)),) = parses(text).items()
    assert (found, text[slice(*liberty.span)], liberty.synonym) == (tree, words, synonym)


def test_too_many_parses_give_none(monkeypatch):
    monkeypatch.setattr(parser, "MOST_STEPS", 2000)
    with pytest.raises(TooAmbiguousError):
        parses(" plus ".join(["1 egg"] * 12))


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        (Plus(ONE, Eggs(2, "grey")), "1 egg plus 2 eggs in grey"),
        (Plus(ONE, Twice(TWO)), "1 egg plus twice 2 eggs"),
        (Twice(Plus(ONE, TWO)), "twice [1 egg plus 2 eggs]"),
        (Plus(Twice(ONE), TWO), "[twice 1 egg] plus 2 eggs"),
        (Plus(ONE, Plus(TWO, THREE)), "1 egg plus [2 eggs plus 3 eggs]"),
    ],
)
def test_only_the_brackets_that_are_needed_are_printed(tree, text):
    assert printed(tree) == text


def test_a_list_is_printed_in_its_order():
    assert printed(Listed((ONE, TWO, THREE)), "list") == "1 egg and 2 eggs and 3 eggs"


def test_a_tree_that_no_rule_gives_is_a_fault():
    with pytest.raises(InternalError, match="no rule prints"):
        printed(Eggs(100))


SUMS = st.recursive(
    st.builds(Eggs, st.integers(0, 3), st.sampled_from(["", "grey", "brown"])),
    lambda sums: st.builds(Twice, sums) | st.builds(Plus, sums, sums),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(SUMS)
def test_what_is_printed_has_that_tree_alone(tree):
    assert parses(printed(tree)) == {tree: ()}
