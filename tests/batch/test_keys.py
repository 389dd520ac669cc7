import pickle
from dataclasses import replace

import pytest

from tests.support.quirky_game import GAME, Quirky, install
from verifier.batch import Setup
from verifier.batch.keys import digest
from verifier.files.records import Card, Pool, Source
from verifier.game import Context

CARD = Card("quirky", "Toll", "Gain 2 Duchies.")
OTHERS = {"Duchy": "Gain a Gold Bar.", "Gold Bar": "Gain 1 coin.", "Stranger": "Gain 1 coin."}


def key(card=CARD, game=GAME, texts=(), **changes):
    pool = Pool([CARD, *(Card("quirky", name, text) for name, text in {**OTHERS, **dict(texts)}.items())])
    context = replace(Context(pool, "1", {"then-scope": "all"}), **changes)
    return digest(Setup(game, context).card_key(card))


@pytest.mark.parametrize(
    "change",
    [
        {"card": replace(CARD, text="Gain 3 Duchies.")},
        {"card": replace(CARD, figures={"cost": 1})},
        {"card": replace(CARD, reads_as="Gain 1 coin.")},
        {"texts": {"Duchy": "Gain a Gold Bar twice."}},
        {"texts": {"Gold Bar": "Gain 2 coins."}},
        {"texts": {"A New Title": ""}},
        {"edition": "2"},
        {"readings": {"then-scope": "previous"}},
        {"keywords": {"Rich": "Gain 9 coins."}},
        {"vocabulary": {"subtypes": ("pear",)}},
    ],
)
def test_the_key_covers_what_an_answer_depends_on(change):
    assert key(**change) != key()


def test_the_key_ignores_positions_and_unrelated_text():
    moved = replace(CARD, source=Source("elsewhere.toml", {("text",): (90, 1)}))
    assert key(moved, texts={"Stranger": "Pay 1 coin."}) == key()


def test_the_key_covers_the_games_own_files(tmp_path):
    def with_data(text):
        (tmp_path / "subtypes.txt").write_text(text)
        game = Quirky()
        game.bundled = tmp_path
        return key(game=game)

    assert with_data("pear") == with_data("pear") != with_data("plum")


def test_a_setup_is_sent_by_its_games_name_without_its_memo(monkeypatch):
    install(monkeypatch)
    context = Context(Pool([CARD]), "1", {})
    context.memo["reading"] = lambda: None
    received = pickle.loads(pickle.dumps(Setup(GAME, context)))
    assert (received.game, list(received.context.pool), received.context.memo) == (GAME, [CARD], {})
