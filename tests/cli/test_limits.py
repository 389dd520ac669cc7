"""Huge numbers and very ambiguous sentences end in an answer or an unknown, within a cap on memory."""

import resource
import subprocess

import pytest

from tests.support.timing import VERIFIER

HUGE = 1_000_000_000
CAP = 2 * 1024**3
DESTINY, DOMINION = (("--game", name, "--text") for name in ("destiny", "dominion"))


@pytest.mark.parametrize(
    ("arguments", "exits"),
    [
        (("ask", f"always end.you.hand <= you.hand + {HUGE}", *DESTINY, f"Draw {HUGE} cards."), {0}),
        (("diff", "--new", f"Draw {HUGE - 1} cards.", *DESTINY, f"Draw {HUGE} cards."), {1, 3}),
        (("ask", "always resolves(1)", *DESTINY, f"Spot {HUGE} characters to draw a card."), {0}),
        (("resolve", *DESTINY, f"Deal {HUGE} indirect damage to an opponent."), {0}),
        (("ask", "can end.you.hand > 5", *DOMINION, f"+{HUGE} Cards"), {0}),
        (("resolve", *DOMINION, f"Gain {HUGE} Silvers."), {0, 3}),
        (("show", *DESTINY, "Exhaust a character" + " or a character and a support" * 60), {0}),
    ],
)
def test_it_ends(arguments, exits):
    run = subprocess.run(
        [*VERIFIER, *arguments],
        capture_output=True,
        text=True,
        check=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),
    )
    assert run.returncode in exits, run.stderr
