"""Finds games through the entry-point group `verifier.games`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from ..errors import InputError, Place, suggest
from .base import Context, Game


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in sorted(entry_points(group="verifier.games"), key=lambda p: p.name)}


def game_names() -> list[str]:
    return list(_installed())


def find_game(name: str, place: Place | str | None = None) -> Game:
    point = _installed().get(name.strip().casefold())
    if point is None:
        raise InputError(f'there is no game "{name}"', place, suggest(name, _installed()))
    game: Game = point.load()
    return game


def readings_in_force(
    game: Game, edition: str | None, chosen: Mapping[str, str], place: Place | str | None = None
) -> tuple[str, dict[str, str]]:
    """The edition, and a value for every switch."""
    edition = next(iter(game.editions)) if edition is None else edition.strip().casefold()
    if edition not in game.editions:
        raise InputError(f'{game.title} has no edition "{edition}"', place, suggest(edition, game.editions))
    for name, value in chosen.items():
        if name not in game.switches:
            raise InputError(f'{game.title} has no reading "{name}"', place, suggest(name, game.switches))
        if value not in (values := game.switches[name].values):
            raise InputError(f'the reading {name} cannot be "{value}"', place, suggest(value, values))
    defaults = {name: switch.values[0] for name, switch in game.switches.items()}
    return edition, {**defaults, **game.editions[edition], **chosen}


def under_edition(
    game: Game,
    context: Context,
    edition: str,
    readings: Mapping[str, str] | None = None,
    place: Place | str | None = None,
) -> Context:
    """The readings that were chosen, rather than brought by the context's edition, carry over."""
    _, usual = readings_in_force(game, context.edition, {})
    chosen = {name: value for name, value in context.readings.items() if value != usual[name]}
    edition, values = readings_in_force(game, edition, {**chosen, **(readings or {})}, place)
    if (edition, values) == (context.edition, context.readings):
        return context
    return replace(context, edition=edition, readings=values)
