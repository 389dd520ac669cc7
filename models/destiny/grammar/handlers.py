"""How text that stands, and does not resolve, comes to handle events."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from verifier.game import (
    FALSE,
    Procedure,
    Snag,
    Term,
    Var,
    let,
    record,
    unread,
    when,
)

from ..rules.events import EVENT
from ..state import schema as s
from .base import CardScene

HOST = Var(s.CARD.ref, "host")
QUEUED = "queued "
"""Before an event's name, marks a handler that waits for the ability to end (D60)."""


@contextmanager
def handler(scene: CardScene, event: str, condition: Term, result: Term = FALSE) -> Iterator[None]:
    with record() as recording:
        applies = let(s.ZONE(scene.this).among("play", "resolving") & ~s.DEFEATED(scene.this) & condition)
        with when(applies):
            yield
    parameters = (EVENT.card, HOST) if event == "cannot host" else tuple(EVENT)
    scene.handlers.append((event, Procedure(parameters, recording.block, applies & result)))


def unread_at(scene: CardScene, events: Sequence[str], condition: Term, whole: bool = True) -> None:
    """With `whole`, the sentence counts as unread; otherwise only this corner of it is beyond the model."""
    words = scene.text[slice(*scene.sentence)]
    if whole:
        scene.snags.append(
            Snag("unread", scene.sentence, words, "the model cannot apply this constant ability")
        )
    for event in events:
        with handler(scene, event, condition):
            unread(words, scene.card)
