"""Players, and the piles that they own."""

from __future__ import annotations

import re

from verifier.game import MisfitError, Term, pick

from ..state import schema as s
from ..state.zones import other
from .base import GRAMMAR, CardScene, rule
from .meanings import Pile, Target, same_player
from .picking import select
from .references import latest, nothing_to_refer_to, recalled

_ZONES = {"hand": "hand", "deck": "deck", "discard pile": "discard"}


@rule("player", "you", "yourself")
@rule("whose", "your")
def you(scene: CardScene) -> Term:
    return scene.you


@rule("player", "(an|a|any|each|your|the) opponent", "[each of] your opponents", "another player")
@rule("whose", "[your|an|each] opponents '", "opponent 's")
def an_opponent(scene: CardScene) -> Term:
    if scene.actor is not scene.you and not re.search(r"\b(your|the)\b", scene.words):
        raise MisfitError("it could be your opponent, or the opponent of the player who acts")
    scene.mention(other(scene.you), "player")
    return other(scene.you)


@rule("player", "(a|any) player")
def a_player(scene: CardScene) -> Term:
    if scene.testing:
        raise MisfitError("the model cannot test for any one player")
    if scene.words.casefold() == "any player" and scene.text[scene.span[1] :].startswith(" may"):
        raise MisfitError("the model offers a choice to one player only")
    player = pick(s.PLAYER.all, scene.actor, "a player")
    scene.mention(player, "player")
    return player


@rule("player", "that (opponent|player)", "they", "them", "themselves")
@rule("whose", "their")
def that_player(scene: CardScene) -> Term:
    player: Term | None = latest(scene, lambda labels: "player" in labels)
    if player is not None:
        return player
    before = scene.text[: scene.span[0]].casefold()
    # The opponent of a play restriction, or of the clause before an "unless", which runs later.
    if "opponent" in before and not re.search(r"\bplayer", before):
        return other(scene.you)
    plain = scene.words.casefold().startswith("that")
    return nothing_to_refer_to(scene, scene.span, "player|controller|owner|deck|hand" if plain else r"\w")


@rule("whose", "{player} 's")
def possessive(scene: CardScene, player: Term) -> Term:
    return player


@rule("player", "{card-owner} (controller|owner)")
def controller(scene: CardScene, card: Target) -> Term:
    if scene.text[scene.span[1] :].startswith("'s pool"):
        raise MisfitError("it is not clear whose controller is meant")
    thing = select(scene, card).group.only
    if thing is None:
        raise MisfitError("it is not clear whose controller is meant")
    scene.mention(s.OWNER(thing), "player")
    return s.OWNER(thing)


def must_be(scene: CardScene, named: Term | None, player: Term) -> None:
    """For a "your" or "their" that the model takes to be one player's."""
    if named is not None and not same_player(named, player):
        raise MisfitError(f'the model cannot have that player in "{scene.words}"')


@rule("order", "in any order", "in the order of {whose} choice")
def in_the_actors_order(scene: CardScene, player: Term | None = None) -> None:
    must_be(scene, player, scene.actor)


@rule("players", "{player}")
def one_player(scene: CardScene, player: Term) -> tuple[Term, ...]:
    return (player,)


@rule("players", "each player", "you and (an opponent|that player|that opponent) [each]")
def both_players(scene: CardScene) -> tuple[Term, ...]:
    return scene.you, other(scene.you)


for _words, _zone in _ZONES.items():
    GRAMMAR.constant("zones", _words, (_zone,))


@rule("zones", "{zones} or [your] <hand|deck|discard pile>")
def either_zone(scene: CardScene, first: tuple[str, ...], second: str) -> tuple[str, ...]:
    return tuple(sorted({*first, _ZONES[second]}))


@rule("pile", "{whose} {zones}")
def players_pile(scene: CardScene, owner: Term | None, zones: tuple[str, ...]) -> Pile:
    pile = Pile(owner, zones)
    scene.mention(pile, "pile", *zones)
    return pile


@rule("pile", "(a|any) {zones}")
def any_pile(scene: CardScene, zones: tuple[str, ...]) -> Pile:
    return players_pile(scene, None if scene.testing else a_player(scene), zones)


@rule("pile", "that {zones}")
def that_pile(scene: CardScene, zones: tuple[str, ...]) -> Pile:
    pile: Pile = recalled(scene, "pile", *zones, hints="|".join(zones))
    return pile


@rule("pile-pronoun", "it")
def same_pile(scene: CardScene) -> Pile:
    pile: Pile = recalled(scene, "pile")
    return pile


@rule("piles", "{pile}", "{pile-pronoun}")
def one_pile(scene: CardScene, pile: Pile) -> tuple[Pile, ...]:
    return (pile,)


@rule("piles", "each [player 's] {zones}")
def both_piles(scene: CardScene, zones: tuple[str, ...]) -> tuple[Pile, ...]:
    return tuple(Pile(player, zones) for player in both_players(scene))
