"""The named questions."""

from verifier.game import NamedQuestion, QuestionReading


def _question(title: str, *readings: tuple[str, str], about_a_card: bool = False) -> NamedQuestion:
    found = tuple(QuestionReading(*reading) for reading in readings)
    return NamedQuestion("dominion", title, found, "card" if about_a_card else "game")


QUESTIONS = (
    _question(
        "can debt ever be overpaid",
        ("Repaying more than is owed", "can repaid > you.debt + debt_taken"),
        ("Overpaying with Debt", "can any(p.overpaid > 0 and p.debt_taken > p.debt_cost for p in purchases)"),
        (
            "Paying more than a card's Debt cost",
            "can any(p.debt_cost > 0 and p.debt_taken + p.overpaid > p.debt_cost for p in purchases)",
        ),
    ),
    _question(
        "can you buy while in debt",
        ("Making a purchase while holding Debt, inside a card too", "can any(p.debt > 0 for p in purchases)"),
    ),
    _question(
        "can debt be repaid outside the buy phase",
        ("Repaying in another phase, inside a card too", 'can any(r.phase != "buy" for r in repayments)'),
    ),
    _question(
        "can a coin reduction change a debt cost",
        (
            "A pile whose Debt cost is not the printed one",
            "can any(c.cost.debt != c.printed_cost.debt for c in end.piles)",
        ),
    ),
    _question(
        'can a "costing up to" gainer reach a debt card',
        ("This card gaining a card with Debt in its cost", "can any(c.cost.debt > 0 for c in gained)"),
        about_a_card=True,
    ),
    _question(
        "does debt cost points at the end",
        ("A repayment changing the score", 'can end.you.score != you.score given move == "repay"'),
    ),
)
