"""Each wording in `phrases/` has exactly the ends listed for it. A table's name is the text of the card "Trial".

from     the start, as a line of `tests.support.dominion`
do       moves; without them, the card's ability is resolved (`ability`, if it has several)
to       each end, as what changed; a key with no value is back at its default
see      the only keys to look at; otherwise all but piles, history, and Trial's being in play
asks     the players who get a choice
types, cost, rules, and `cards` (name = [types, cost, text]) complete the picture
"""

import re
import tomllib
from pathlib import Path

import pytest

from tests.support.dominion import card, entries, runs

CASES = [
    pytest.param(text, case, id=f"{path.stem}: {text[:60]}")
    for path in sorted(Path(__file__).with_name("phrases").glob("*.toml"))
    for text, cases in tomllib.loads(path.read_text(encoding="utf-8")).items()
    for case in cases
]
_UNSEEN = re.compile(r"(their\.)?(supply|stock|this_turn|last_turn|waiting|events)\b")


def changes(start, end, see):
    before, after = entries(start), entries(end)
    if not see:
        for found in (before, after):
            others = [title for title in found.pop("in_play", "").split(",") if title not in ("", "Trial")]
            found |= {"in_play": ",".join(others)} if others else {}
    keys = see.split() or [key for key in {*before, *after} if not _UNSEEN.match(key)]
    return sorted(f"{key}={after.get(key, '')}" for key in keys if before.get(key) != after.get(key))


@pytest.mark.parametrize(("text", "case"), CASES)
def test_a_wording_does_what_it_says(text, case):
    subject = card(text, types=case.get("types", "Action"), cost=case.get("cost", 4))
    others = [card(words, name, types, cost) for name, (types, cost, words) in case.get("cards", {}).items()]
    moves = case["do"].split(", ") if "do" in case else ()
    result = runs(subject, case.get("from", ""), moves, others, case.get("rules"), case.get("ability"))
    assert {run.status for run in result.runs} == {"done"}
    ends = {" ".join(changes(result.start, run.end, case.get("see", ""))) for run in result.runs}
    assert ends == {" ".join(sorted(end.split())) for end in case["to"]}
    if "asks" in case:
        asked = {line.who for run in result.runs for line in run.steps if line.kind == "choice"}
        assert asked == set(case["asks"].split())
