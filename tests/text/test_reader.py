import pytest

from verifier import game as g

SCHEMA = g.Schema()
TOTAL = SCHEMA.field("total", g.INT)
GRAMMAR = g.Grammar(deferred=frozenset(["clause"]))


@GRAMMAR.rule("clause", "add {number} [<more>] point(s)")
def add(scene, amount, _more):
    g.increase(TOTAL, None, amount)
    scene.mention(amount, "amount")
    return g.TRUE


@GRAMMAR.rule("clause", "add that many")
def add_again(scene):
    return add(scene, scene.recall("amount"), None)


@GRAMMAR.rule("clause", "{clause} and {clause}")
def both(_scene, first, second):
    return first() & second()


@GRAMMAR.rule("clause", "twice {clause}")
def twice(_scene, clause):
    with g.times(2):
        return clause()


@GRAMMAR.rule("clause", "{unread}")
def gap(scene, _words):
    return g.leave_unread(scene, g.Snag("unread", scene.span, scene.text[slice(*scene.span)], "a gap"))


def read(text, take=None, gaps=None):
    scene = g.Scene("Card", text, take=take)
    with g.record() as recording:
        outcome = g.read(GRAMMAR, "clause", g.tokenise(text), scene, gaps=gaps)
    return outcome, recording.block, scene


def test_parses_that_mean_the_same_are_one():
    outcome, block, _ = read("add 1 point and add two more points and add that many")
    assert isinstance(outcome, g.Read)
    assert len(block.statements) == 3


def test_parses_that_differ_are_never_picked_among():
    text = "twice add 1 point and add 2 points"
    outcome, block, _ = read(text)
    assert (outcome.kind, block.statements) == ("ambiguous", ())
    assert sorted(outcome.parses) == [
        "[twice [add 1 point]] and [add 2 points]",
        "twice [[add 1 point] and [add 2 points]]",
    ]
    assert g.fingerprint(read(text, take=0)[1]) != g.fingerprint(read(text, take=1)[1])


def test_a_reference_with_nothing_before_it_dangles():
    assert read("add that many")[0].kind == "dangling"


def test_unread_words_keep_their_place_and_hide_what_came_before():
    def one_word(_tokens, start):
        return [(start + 1, None)]

    outcome, block, scene = read("add 1 point and juggle", gaps=one_word)
    assert [type(statement).__name__ for statement in block.statements] == ["Assign", "Unread"]
    assert [snag.text for snag in scene.snags] == ["juggle"]
    outcome = read("add 1 point and juggle and add that many", gaps=one_word)[0]
    assert outcome.kind == "unread"


def test_a_singular_for_a_plural_is_read_and_reported():
    outcome, _, scene = read("adds 1 point")
    assert isinstance(outcome, g.Read)
    assert [slip.message for slip in scene.slips] == ['"adds" was read as "add"']


@pytest.mark.parametrize("clauses", [12, 200])
def test_a_very_ambiguous_sentence_is_left_unread(clauses):
    assert read(" and ".join(["twice add 1 point"] * clauses))[0].kind == "unread"


def test_what_editors_do_to_text_is_undone():
    assert (
        g.tidy("\ufeffAn opponent\u2019s\u00a0die \u2013 now \r\n\r\nnext") == "An opponent's die - now\nnext"
    )
