"""Accents, case and quote marks tell no two titles apart, and capitals change no meaning."""

from dataclasses import replace

import pytest
from verifier_models.destiny import GAME

from tests.support.destiny import answer, card, context, corpus, request, you
from tests.support.shared import needs_shared
from verifier.analysis.ask import ask
from verifier.game import Request, StateFile

SPELLINGS = ["Zoé d'Arc", "Zoe D'Arc", "ZOÉ D\u2019ARC"]


@pytest.mark.parametrize("loaded", [[], [card("", "Zoé d'Arc", type="character")]], ids=["unknown", "known"])
@pytest.mark.parametrize("in_state", SPELLINGS)
@pytest.mark.parametrize("in_text", SPELLINGS[1:])
def test_a_title_is_one_in_text_state_and_question(loaded, in_state, in_text):
    state = StateFile(you(characters=[{"title": in_state}]))
    asked = Request(context(loaded), card(f"Spot {in_text} to gain 1 resource."), None, state=state)
    assert ask(GAME, asked, 'always resolves(1) and you.characters[0].title == "zoe d\'arc"').answer == "yes"


def test_a_card_has_its_own_title_however_its_text_spells_it():
    subject = card("Action - Spot Zoe Quill to gain 1 resource.", "ZOÉ QUILL", type="character")
    assert answer(subject, "always resolves(1)") == "yes"


def test_a_title_that_no_card_names_keeps_its_spelling():
    state = you(characters=[{"title": "QX-9 à la"}])
    assert GAME.write_state(GAME.scenario(request("Draw a card.", state)).start) == state


@needs_shared
def test_a_text_in_capitals_is_read_as_the_ordinary_one():
    same = 0
    for printed in sorted(corpus().pool, key=lambda one: one.code)[::12]:
        plain = GAME.read(printed, corpus())
        shouted = card(plain.text.upper(), printed.name, type=printed.figures["type"])
        loud = GAME.read(replace(shouted, code=printed.code), corpus())
        # Only a capital letter marks a title that no card has.
        if not plain.failures and not any(slip.unknown for slip in plain.slips):
            assert loud.trees == plain.trees, printed.name
            same += 1
    assert same > 80
