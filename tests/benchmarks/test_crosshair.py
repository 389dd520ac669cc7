"""No Answer's erratum from its text, against CrossHair on a model of it that is written in Python."""

import json
import sys
from pathlib import Path

from tests.support.timing import VERIFIER, best, hold

CARDS = Path(__file__).parents[2] / "cardsets" / "destiny"
MODEL = """
def old(hand: int, deck: int, discard: int) -> tuple[int, int, int]:
    hand, deck, discard = max(hand, 0), max(deck, 0), max(discard, 0)
    if hand > 0:
        hand, discard = hand - 1, discard + 1
    milled = min(deck, 3) if hand == 0 else 0
    return hand, deck - milled, discard + milled


def new(hand: int, deck: int, discard: int) -> tuple[int, int, int]:
    hand, deck, discard = max(hand, 0), max(deck, 0), max(discard, 0)
    resolved = hand > 0
    if resolved:
        hand, discard = hand - 1, discard + 1
    milled = min(deck, 3) if resolved and hand == 0 else 0
    return hand, deck - milled, discard + milled
"""


def test_the_diff_of_no_answer_is_as_quick_as_crosshair(tmp_path, monkeypatch):
    (tmp_path / "model.py").write_text(MODEL)
    monkeypatch.chdir(tmp_path)
    theirs = best([sys.executable, "-m", "crosshair", "diffbehavior", "model.old", "model.new"], exits=(1,))
    files = CARDS / "before-errata" / "no-answer.toml", CARDS / "cards.toml"
    ours = best([*VERIFIER, "diff", *files, "--no-cache", "--format", "json"], exits=(1,))
    assert "Given: (hand=" in theirs.output
    assert "opponent.hand == 0 and opponent.deck >= 1" in [
        card["when"] for card in json.loads(ours.output)["cards"]
    ]
    hold("No Answer's diff, against CrossHair", ours.seconds, theirs.seconds, 1)
