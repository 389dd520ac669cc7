"""Tokens on piles and cards: "add 2 Debt to a Supply pile", "take the VP from this"."""

from __future__ import annotations

import re

from verifier.game import TRUE, Field, Group, MisfitError, Operand, Term, collect, pick

from ..rules import money
from ..rules.calls import THIS
from ..rules.supply import add_tokens, remove_tokens
from ..state.schema import ALL_PILES, Card, Player, zone
from .nouns import Noun, copy_of
from .scene import GRAMMAR, CardScene, rule

GRAMMAR.constant("token", "vp [token(s)]", Card.pile_vp)
GRAMMAR.constant("token", "debt", Card.pile_debt)
GRAMMAR.constant("token", "token(s)", Card.tokens)
GRAMMAR.constant("holder", "(this|here)", Group.of(THIS))

_TAKEN_AS = {Card.pile_vp: Player.vp, Card.pile_debt: Player.debt}


def _mentioned(scene: CardScene, piles: Group) -> Group:
    scene.mention(piles, "pile")
    return piles


@rule("holder", "its pile")
def its_pile(scene: CardScene) -> Group:
    return _mentioned(scene, ALL_PILES.where(copy_of(scene, None).fits))


@rule("holder", "(the|that) pile")
def that_pile(scene: CardScene) -> Group:
    piles: Group = scene.earlier("pile")
    return piles


@rule("holder", "the {kind} [supply] (pile|piles)", "each [{head}] supply pile")
def named_piles(scene: CardScene, kind: Noun | None) -> Group:
    return _mentioned(scene, zone("supply").where((kind or Noun()).fits))


@rule("holder", "(a|an) [{head}] supply pile")
def chosen_pile(scene: CardScene, kind: Noun | None) -> Group:
    return _mentioned(
        scene, Group.of(pick(zone("supply").where((kind or Noun()).fits), scene.actor, "a pile"))
    )


@rule("clause", "(add|put) (a|{number}) {token} [to|on] {holder} [{times}]")
def add(scene: CardScene, count: int | None, column: Field, holders: Group, times: Term | None) -> Term:
    size = 1 if count is None else count
    add_tokens(column, collect(holders), size if times is None else times * size)
    scene.mention((column, holders), "tokens")
    return holders.any()


def _remove(scene: CardScene, column: Field, holders: Group, most: Operand | None) -> Term:
    if re.search(r"(?i)\b(each|piles)\b", scene.text[slice(*scene.span)]):
        raise MisfitError("tokens are taken or moved only between single piles")
    removed = remove_tokens(column, pick(holders, scene.actor, ""), most)
    scene.mention(removed, "amount")
    return removed


@rule("clause", "take (the|{number}) {token} from {holder}")
def take(scene: CardScene, count: int | None, column: Field, holders: Group) -> Term:
    if column not in _TAKEN_AS:
        raise MisfitError("a player cannot hold these tokens")
    removed = _remove(scene, column, holders, count)
    money.add(_TAKEN_AS[column], scene.actor, removed)
    return removed >= (count or 1)


@rule("clause", "take (it|them)")
def take_them(scene: CardScene) -> Term:
    return take(scene, None, *scene.earlier("tokens"))


@rule("clause", "move {number} {token} from {holder} to {holder}")
def move(scene: CardScene, count: int, column: Field, source: Group, target: Group) -> Term:
    removed = _remove(scene, column, source, count)
    add_tokens(column, target, removed)
    return removed >= count


@rule("clause", "remove (your|the|all) {token} [from|on] {holder}")
def remove_all(scene: CardScene, column: Field, holders: Group) -> Term:
    _remove(scene, column, holders, None)
    return TRUE
