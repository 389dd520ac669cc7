"""What a card leaves to a player, which "have to", "choose not to" and "force" turn on."""

from __future__ import annotations

from typing import Any

from ..cards import tree as t
from ..text.nodes import walk

_OPEN = ("at most", "any", "any of", "between")


def leaves_a_choice(tree: Any, yours: bool) -> bool:
    """Whether you, or else another player, may do less than it says or something else."""
    for node in walk(tree):
        match node:
            case t.May(player=player) | t.Or(chooser=player) | t.Unless(player=player):
                if _may_be(player, yours):
                    return True
            case t.By(player=player, body=t.Do() as do) if _may_be(player, yours):
                limits = (getattr(part, "quantity", None) for part in (do.object, do.measure))
                if any(getattr(limit, "relation", "") in _OPEN for limit in limits):
                    return True
            case t.Repeat(times=None) | t.Repeat(at_most=True) if yours:
                return True
    return False


def _may_be(player: Any, yours: bool) -> bool:
    return player in (t.YOU, None) if yours and not isinstance(player, t.Pick | t.Ref) else player != t.YOU
