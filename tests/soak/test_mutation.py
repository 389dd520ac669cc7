from tests.soak.mutation import mutants

SOURCE = """
def spend(amount, resolved):
    g.require(amount >= 1, "too little", "O1")
    with g.when(resolved):
        g.assign(COINS, YOU, amount)
    with g.when(amount > 9):
        g.note("that is {}", amount > 99)
"""


def test_each_kind_of_mutant_is_made_but_none_of_a_mere_trace():
    assert [(one.line, one.kind, one.after, one.rules) for one in mutants(SOURCE)] == [
        (3, "guard", "g.require(True, 'too little', 'O1')", {"O1"}),
        (3, "comparison", "amount > 1", {"O1"}),
        (4, "gate", "g.when(True)", {"O1"}),
    ]


def test_a_mutant_changes_one_place():
    changed = mutants(SOURCE)[1].source()
    assert "g.require(amount > 1, " in changed
    assert "g.when(resolved)" in changed
