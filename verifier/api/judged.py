"""The files that `check` or `coverage` is to judge, each card and ruling with the setup that it is read in."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace

from ..batch import Setup
from ..errors import InputError
from ..files.load import Document
from ..files.matching import refuse_shared_codes
from ..files.records import Card, Pool, Ruling
from ..game.base import Game
from ..game.registry import find_game
from .completeness import refuse_loose_ends, refuse_stray_notes
from .workspace import Workspace, cards_of, each_once


class Judged:
    def __init__(
        self, workspace: Workspace, documents: Sequence[Document], with_context: bool = False
    ) -> None:
        """`with_context` is for the register, which has the rulings of `--cards` too."""
        refuse_shared_codes(card for document in documents for card in document.cards)
        refuse_stray_notes(workspace, documents)
        self._workspace, self.documents = workspace, documents
        self.everything = each_once(documents, workspace.documents) if with_context else documents
        format = workspace.format
        names = dict.fromkeys(one.game for one in self.everything if not format or one.game == format.game)
        self.setups = {
            game.name: Setup(game, workspace.context(game, cards_of(documents, game)))
            for game in map(find_game, names)
        }
        self.cards = [
            (self.setups[one.game], card) for one in documents for card in workspace.playable(one.cards)
        ]
        self.left_out = sum(len(one.cards) for one in documents) - len(self.cards)
        if not with_context and not (self.cards or any(one.rulings for one in documents)):
            if format and self.left_out:
                raise InputError(f"none of the cards is legal in {format.name}", "--legal")
            if not documents:
                raise InputError("the files hold no cards or rulings", None, "Name those of the set.")

    def only(self, cards: Iterable[Card]) -> Judged:
        """The same files, with just these of their cards to be checked."""
        fewer, wanted = copy(self), set(map(id, cards))
        fewer.cards = [(setup, card) for setup, card in self.cards if id(card) in wanted]
        return fewer

    @property
    def first_file(self) -> str | None:
        return next((card.source.name for _, card in self.cards), None)

    def expecting(self) -> list[tuple[Setup, Card | Ruling]]:
        """The cards that have expectations, and the rulings that are in force, file by file."""
        found: list[tuple[Setup, Card | Ruling]] = []
        self.refuse_loose_ends(ruling for document in self.documents for ruling in document.rulings)
        for document in (one for one in self.documents if one.game in self.setups):
            cards = self._workspace.playable(document.cards)
            found += [(self.setups[document.game], card) for card in cards if card.expect]
            if document.rulings:
                setup = self._for_rulings(document)
                found += [(setup, ruling) for ruling in document.rulings if not ruling.superseded_by]
        return found

    def rulings(self) -> Iterator[tuple[Setup, Ruling, Document]]:
        """The superseded ones too."""
        for document in self.everything:
            if document.rulings and document.game in self.setups:
                setup = self._for_rulings(document)
                yield from ((setup, ruling, document) for ruling in document.rulings)

    def refuse_loose_ends(self, rulings: Iterable[Ruling]) -> None:
        refuse_loose_ends(self._workspace, rulings, self.documents)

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
        others = cards_of((other for other in self.documents if other is not document), setup.game)
        if not (document.cards and (others or len(self.everything) > len(self.documents))):
            return setup
        return Setup(setup.game, self._workspace.context(setup.game, document.cards, others))
