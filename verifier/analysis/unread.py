"""What a game would do if unread words did nothing."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import replace
from typing import Any, cast

from ..game.base import Game, Request, Scenario
from ..lang.linking import Library, link
from ..lang.program import EVERYTHING, Block, Let, Procedure, Statement, Unread
from ..lang.terms import TRUE
from .verdict import unread_in


def setting_aside(game: Game, words: Container[str] | None = None) -> Game:
    """The game, with these unread passages, or all of them, doing nothing and counting as resolved."""
    return cast(Game, _SettingAside(game, words))


def unread_words(game: Game, request: Request) -> tuple[str, ...]:
    """The passages that the request's step could reach."""
    if request.card is None and not request.moves:
        found = [words for _, words in game.any_move(replace(request, skip_unread=False)).unread]
    else:
        scenario = game.scenario(request)
        found = [unread.text for unread in unread_in(link(scenario.body, scenario.library))]
    return tuple(dict.fromkeys(found))


class _SettingAside:
    def __init__(self, game: Game, words: Container[str] | None) -> None:
        self._game, self._words = game, words

    def __getattr__(self, name: str) -> Any:
        return getattr(self._game, name)

    def scenario(self, request: Request) -> Scenario:
        scenario, library = self._game.scenario(request), Library()
        groups = [
            *(table.values() for table in scenario.library.tables.values()),
            *scenario.library.handlers.values(),
        ]
        if not any(
            EVERYTHING in body.writes
            for body in (scenario.body, *(one.body for some in groups for one in some))
        ):
            return scenario
        for name, table in scenario.library.tables.items():
            library.tables[name] = {key: self._procedure(entry) for key, entry in table.items()}
        for event, handlers in scenario.library.handlers.items():
            library.handlers[event] = list(map(self._procedure, handlers))
        return replace(scenario, body=self._block(scenario.body), library=library)

    def _procedure(self, procedure: Procedure) -> Procedure:
        body = self._block(procedure.body)
        return procedure if body is procedure.body else replace(procedure, body=body)

    def _block(self, block: Block) -> Block:
        return Block(tuple(map(self._statement, block.statements))) if EVERYTHING in block.writes else block

    def _statement(self, statement: Statement) -> Statement:
        if isinstance(statement, Unread) and (self._words is None or statement.text in self._words):
            return Let(statement.result, TRUE)
        return statement.map_blocks(self._block)
