import pytest

from verifier.errors import InputError
from verifier.files.matching import pair_cards
from verifier.files.records import Card, Source


def card(name, code=None, text="", file="a.csv", line=1):
    return Card("duel", name, text, code, source=Source(file, {(): (line, 0)}))


def pairs(old, new):
    """For each new card, the index of the old one."""
    index = {id(one): number for number, one in enumerate(old)}
    return [index.get(id(then)) for then, now in pair_cards(old, new) if now]


@pytest.mark.parametrize(
    "name",
    ["Zoë's  Gambit", " ZOE\u2019S GAMBIT", "Zoe\u0308s\u00a0Gambit", '"Zoë\'s" Gam\u200bbit', "Zoë'sGambit"],
)
def test_a_name_is_the_same_whatever_its_spacing_case_accents_and_quotes(name):
    assert pairs([card("Other"), card("Zoë's Gambit")], [card(name, text="New.")]) == [1]


def test_a_code_comes_first_and_a_name_outlasts_a_new_code():
    old = [card("A", "01"), card("B", "2"), card("C"), card("Gone", "9")]
    new = [card("Renamed", "1"), card("B", "3", "New."), card("c", "4"), card("A", "5")]
    assert pairs(old, new) == [0, 1, 2, None]


def test_namesakes_are_told_apart_by_their_files_or_their_wording():
    assert pairs([card("A"), card("A", file="b.csv")], [card("A", file="new/b.csv"), card("A")]) == [1, 0]
    old = [card("A", "1", "One."), card("A", "2", "Two.")]
    assert pairs(old, [card("A", "4", "Two."), card("A", "3", "Three.")]) == [1, 0]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ([card("A")], [card("A", line=2), card("a", line=3)]),
        ([], [card("A", line=2), card("A", line=3)]),
        ([card("A", line=2), card("A", line=3)], [card("A")]),
        ([card("A", "1")], [card("A", "1", line=2), card("A", line=3)]),
        ([card("A")], [card("A", line=2), card("A", file="more/b.csv", line=3)]),
        ([card("A", "1")], [card("A", "2", "Two.", line=2), card("A", "3", "Three.", line=3)]),
        ([card("A", "1")], [card("A", "1", line=2), card("B", "1", line=3)]),
    ],
)
def test_where_two_rows_could_be_one_card_both_are_named(old, new):
    with pytest.raises(InputError, match=r"csv:3: .*a\.csv:2"):
        pair_cards(old, new)
