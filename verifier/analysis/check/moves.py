"""The part of broken-invariant that is about a game's moves, with the cards that they play and trigger."""

from __future__ import annotations

from ...game.base import Context, Game, Request
from ...lang.terms import END, at
from ...results import Finding
from ..coverage import Census
from ..whole_game import settle_whole_game
from . import broken_invariant
from .base import name_of
from .probe import seeking
from .report import Report


def inspect_moves(game: Game, context: Context) -> Report:
    """Cards with unread text are left out."""
    name, request = name_of(broken_invariant.__name__), Request(context, skip_unread=True)
    findings, undecided = [], False
    for lemma in game.schema.invariants:
        verdict = settle_whole_game(game, request, seeking(~at(END, lemma.claim)))
        undecided |= verdict.basis not in ("proof", "witness")
        if verdict.basis == "witness":
            said = broken_invariant.message("A move", lemma)
            findings.append(
                Finding(
                    name,
                    broken_invariant.LEVEL,
                    None,
                    said,
                    None,
                    None,
                    basis="witness",
                    witness=verdict.witness,
                )
            )
    return Report(Census(), tuple(findings), (name,) if undecided else ())
