from verifier import game as g
from verifier.lang.linking import link
from verifier.run.explore import all_ends
from verifier.run.machine import Machine

SCHEMA = g.Schema()
PLAYER = SCHEMA.sort("player", members=("you", "opponent"))
HIDDEN, SHOWN = SCHEMA.field("hidden", g.INT), SCHEMA.field("shown", g.INT)


def test_runs_stay_apart_by_what_a_snapshot_will_hold_when_it_is_taken_again():
    you = PLAYER.member("you")
    with g.record() as recording:
        for _ in range(2):
            g.assign(HIDDEN, None, g.choose(you, "a number", 1, 3))
            g.choose(you, "another", 0, 1)
            g.snapshot("then", local=True)
        g.assign(SHOWN, None, g.at("then", HIDDEN()))
    machine = Machine(link(recording.block), SCHEMA, watched=frozenset([SHOWN.name]))
    ends = all_ends(machine, SCHEMA.empty_store())
    assert {end.run.state.store[SHOWN.name] for end in ends} == {(1,), (2,), (3,)}
