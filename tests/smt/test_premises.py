from verifier import game as g
from verifier.smt.premises import chains, holds_at_first

SCHEMA = g.Schema()
GOLD = SCHEMA.field("gold", g.INT)
DISCOUNT = SCHEMA.field("discount", g.INT, scope="history")
SPENT = SCHEMA.field("spent", g.INT, scope="step")
LEGAL = [g.Lemma(GOLD() >= 0, "")]


def test_a_helper_lemma_must_hold_in_a_given_position():
    assert holds_at_first(SCHEMA, g.Lemma(DISCOUNT() <= GOLD(), ""), LEGAL)
    assert not holds_at_first(SCHEMA, g.Lemma(DISCOUNT() < GOLD(), ""), LEGAL)


def test_a_lemma_about_the_step_must_hold_whenever_a_step_begins():
    assert holds_at_first(SCHEMA, g.Lemma(SPENT() >= 0, ""), LEGAL)
    assert not holds_at_first(SCHEMA, g.Lemma(SPENT() >= DISCOUNT(), ""), LEGAL)


def test_a_summary_must_be_reflexive_and_transitive():
    before = g.at(g.BEFORE, GOLD())
    assert chains(SCHEMA, g.Lemma(GOLD() >= before, ""))
    assert not chains(SCHEMA, g.Lemma(GOLD() > before, ""))
    assert not chains(SCHEMA, g.Lemma(GOLD() <= before + 1, ""))
