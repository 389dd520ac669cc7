"""The real cards."""

import re
from dataclasses import replace

from verifier_models.destiny import GAME

from tests.support.destiny import corpus
from tests.support.shared import needs_shared
from verifier.analysis.diff import diff_card
from verifier.analysis.resolve import resolve
from verifier.analysis.runs import from_state, legal_start
from verifier.errors import IllegalMoveError
from verifier.game import Request

pytestmark = needs_shared


def every(nth):
    """Cards by code, so that cards of one name are all there."""
    return sorted(corpus().pool, key=lambda card: card.code)[::nth]


def modelled(nth):
    for card in every(nth):
        reading = GAME.read(card, corpus())
        if not reading.failures:
            yield from (Request(corpus(), card, number) for number in range(1, len(reading.resolvable) + 1))


def test_three_abilities_in_four_are_read_and_none_raises_a_false_alarm():
    abilities = [ability for card in every(1) for ability in GAME.read(card, corpus()).resolvable]
    assert sum(not ability.failures for ability in abilities) >= 0.75 * len(abilities)
    kinds = {failure.kind for ability in abilities for failure in ability.failures}
    assert kinds.isdisjoint({"dangling", "then-without-effect"})


def test_an_end_state_is_a_legal_state_file():
    ends = 0
    for request in modelled(25):
        for seed, state in enumerate(GAME.samples(request)):
            try:
                end = resolve(GAME, from_state(request, state), seed=seed).runs[0].end
            except IllegalMoveError:
                continue
            again = from_state(request, end)
            assert legal_start(GAME, again, GAME.scenario(again))
            ends += 1
    assert ends > 100


def test_a_changed_number_is_seen():
    verdicts = []
    for request in modelled(45):
        card, reading = request.card, GAME.read(request.card, corpus())
        start, end = reading.ability(request.ability).span
        if match := re.compile(r"(?<= )[2-9](?= )").search(reading.text, start, end):
            text = f"{reading.text[: match.start()]}{int(match[0]) + 1}{reading.text[match.end() :]}"
            changed = diff_card(GAME, card, replace(card, text=text), corpus(), corpus(), detailed=False)
            verdicts.append(changed.verdict)
    assert len(verdicts) >= 8
    assert set(verdicts) == {"differs"}
