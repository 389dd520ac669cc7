import pytest

from verifier.errors import InputError
from verifier.files.records import Source
from verifier.files.states import amend, read_state
from verifier.files.tables import Table


@pytest.mark.parametrize(
    ("assignments", "data"),
    [
        (["you.hand=0", "phase = buy"], {"you": {"hand": 0}, "phase": "buy"}),
        (["a=true", 'b="3"', "c=King's Court"], {"a": True, "b": "3", "c": "King's Court"}),
        (["hand=[Copper, Throne Room]"], {"hand": ["Copper", "Throne Room"]}),
        (
            ['pool=[{symbol = "melee"}]', 'deck=[{"cost": 1}]'],
            {"pool": [{"symbol": "melee"}], "deck": [{"cost": 1}]},
        ),
        (["team=3", "team[1].damage=2"], {"team": [{}, {"damage": 2}, {}]}),
        (["team.1.damage=2"], {"team": [{}, {"damage": 2}]}),
        (['supply["St. Elmo"]=1', "supply.Throne Room=2"], {"supply": {"St. Elmo": 1, "Throne Room": 2}}),
    ],
)
def test_set_builds_a_state(assignments, data):
    assert amend(None, assignments).data == data


def test_a_value_is_blamed_on_where_it_came_from(tmp_path):
    (tmp_path / "s.toml").write_text("[you]\nhand = 1\ndeck = 2\n")
    file = read_state(tmp_path / "s.toml")
    state = amend(file, ["you.hand=x", "yuo.deck=1"])
    assert str(state.source.place(("you", "hand"))) == "--set you.hand=x"
    assert str(state.source.place(("yuo",))) == "--set yuo.deck=1"
    assert state.source.place(("you", "deck")).line == 3
    assert file.data == {"you": {"hand": 1, "deck": 2}}


@pytest.mark.parametrize(
    "assignments",
    [
        ["a"],
        ["a="],
        ["=1"],
        ["a..b=1"],
        ["0=1"],
        ["a=1", "a.b=2"],
        ["a=x", "a[0]=1"],
        ["a[99999]=1"],
        ["a=[{"],
    ],
)
def test_a_bad_assignment_is_named(assignments):
    with pytest.raises(InputError) as caught:
        amend(None, assignments)
    assert caught.value.place == f"--set {assignments[-1]}"


def test_the_size_of_a_collection_may_be_written_as_text():
    assert len(list(Table({"hand": "3"}, Source("a.json")).members("hand", None))) == 3
