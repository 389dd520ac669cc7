"""What an answer would be if unread words did nothing."""

import pytest

import verifier
from tests.support.commands import folder, orchard
from tests.support.sets import write
from verifier.render import render

__all__ = ["folder", "orchard"]
TEXT = "Juggle. Gain 1 coin."


@pytest.mark.parametrize("state", [None, {}])
@pytest.mark.parametrize(
    ("question", "word"), [("always end.you.coins > 0", "yes"), ("can end.you.coins == 0", "no")]
)
def test_it_is_provisional_until_the_words_are_skipped(orchard, question, word, state):
    (unknown,), (skipped,) = (
        verifier.ask(question, text=TEXT, state=state, skip_unread=s).answers for s in (False, True)
    )
    assert (unknown.answer, unknown.provisional, unknown.assumed) == ("unknown", word, ())
    assert (skipped.answer, skipped.provisional, skipped.assumed) == (word, None, ("Juggle",))


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_each_format_says_so(orchard, format):
    unknown, skipped = (
        verifier.ask("always end.you.coins > 0", text=TEXT, skip_unread=s) for s in (False, True)
    )
    assert "the answer would be yes, proved" in render(unknown, format)
    assert "This assumes that unread words do nothing" in render(skipped, format)


def test_rulings(orchard):
    ruling = f'[[ruling]]\nname = "It pays"\ntext = "{TEXT}"\nexpect = ["always end.you.coins > 0"]\n'
    found = verifier.check(write("rulings.toml", f"{ruling}{ruling}skip_unread = true")).expectations
    assert [(one.status, one.provisional, one.assumed) for one in found] == [
        ("unknown", "held", ()),
        ("held", None, ("Juggle",)),
    ]


def test_every_card(orchard):
    write("set.toml", f'[[card]]\nname = "Busk"\ntext = "{TEXT}"')
    asked = (
        verifier.ask("always end.you.coins > 0", all_cards=True, cards="set.toml", skip_unread=s)
        for s in (False, True)
    )
    assert [result.answers[0].answer for result in asked] == ["unknown", "yes"]


def test_the_whole_game(folder):
    write(
        "set.toml", 'game = "warhammer"\n[[card]]\nname = "Hush"\ncasting_value = 5\ntext = "Nobody speaks."'
    )
    asked = (
        verifier.ask("can end.you.dice > 12", cards="set.toml", skip_unread=s).answers[0]
        for s in (False, True)
    )
    unknown, skipped = asked
    assert (unknown.answer, unknown.provisional, skipped.answer) == ("unknown", "no", "no")
    assert any("Nobody speaks" in words for words in skipped.assumed)
