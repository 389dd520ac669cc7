"""The files that `check` or `coverage` is to judge, each card and ruling with the setup that it is read in."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..batch import Setup
from ..files.load import Document
from ..files.matching import refuse_shared_codes
from ..files.records import Card, Pool, Ruling
from ..game.base import Game
from ..game.registry import find_game
from .completeness import refuse_stray_notes
from .workspace import Workspace, cards_of


class Judged:
    def __init__(self, workspace: Workspace, documents: Sequence[Document]) -> None:
        self._workspace, self._documents = workspace, documents
        refuse_shared_codes(card for document in documents for card in document.cards)
        refuse_stray_notes(workspace, documents)
        games = map(find_game, dict.fromkeys(document.game for document in documents))
        self.setups = {
            game.name: Setup(game, workspace.context(game, cards_of(documents, game))) for game in games
        }
        self.cards = [(self.setups[document.game], card) for document in documents for card in document.cards]

    @property
    def first_file(self) -> str | None:
        return next((card.source.name for _, card in self.cards), None)

    def expecting(self) -> list[tuple[Setup, Card | Ruling]]:
        """The cards that have expectations, and the rulings, file by file."""
        found: list[tuple[Setup, Card | Ruling]] = []
        for document in self._documents:
            found += [(self.setups[document.game], card) for card in document.cards if card.expect]
            if document.rulings:
                setup = self._for_rulings(document)
                found += [(setup, ruling) for ruling in document.rulings]
        return found

    def with_moves(self) -> list[Setup]:
        """Each judged game that has moves, with only the cards that it always knows."""
        found = []
        for setup in dict.fromkeys(setup for setup, _ in self.cards):
            game = setup.game
            if type(game).any_move is not Game.any_move:
                basic = cards_of(self._workspace.load(game.always_known, quiet=True), game)
                found.append(Setup(game, replace(setup.context, pool=Pool(basic))))
        return found

    def _for_rulings(self, document: Document) -> Setup:
        """A ruling sees the cards of its own file first."""
        setup = self.setups[document.game]
        others = cards_of((other for other in self._documents if other is not document), setup.game)
        if not (document.cards and others):
            return setup
        return Setup(setup.game, self._workspace.context(setup.game, document.cards, others))
