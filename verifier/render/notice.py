"""Errata as they are published: each card, its new wording, and what plays differently. It names no file or tool."""

from __future__ import annotations

from unicodedata import normalize

from ..results import CardDiff, DiffResult
from ..values import by_value
from . import errata
from .book import book_of
from .phrases import count, listed, sentence

_SECTIONS = {
    "differs": ("Cards that play differently", ("plays differently", "play differently")),
    "unknown": ("Other new wordings", ("has another new wording", "have other new wordings")),
    "equivalent": ("Reworded, with no change in play", ("is only reworded", "are only reworded")),
    "added": ("New cards", ("is new", "are new")),
    "removed": ("Withdrawn cards", ("is withdrawn", "are withdrawn")),
}


@by_value
class Item:
    card: CardDiff
    wording: errata.Words
    """The new one, with its new words marked."""
    edits: errata.Words
    said: list[str]
    """Whole sentences."""


@by_value
class Notice:
    """Of a change that was not proved harmless, it never says that the card plays the same."""

    result: DiffResult

    @property
    def covers(self) -> str:
        return book_of(self.result).titles[-1]

    @property
    def lead(self) -> str:
        kinds = [_kind(card) for card in self.result.cards]
        parts = [
            count(kinds.count(kind), f"card {one}", f"cards {several}")
            for kind, (_, (one, several)) in _SECTIONS.items()
            if kind in kinds
        ]
        return f"{listed(parts)}." if parts else "No card has changed."

    @property
    def sections(self) -> dict[str, list[Item]]:
        book, cards = (
            book_of(self.result),
            sorted(self.result.cards, key=lambda card: normalize("NFD", card.name.casefold())),
        )
        found: dict[str, list[Item]] = {title: [] for title, _ in _SECTIONS.values()}
        for card in cards:
            if (kind := _kind(card)) in _SECTIONS:
                said = errata.in_plain_words(card, book) if kind == "differs" else list(card.changes)
                said += [sentence(card.accepted)] if card.accepted else []
                wording = () if kind == "removed" else errata.side(errata.wording(card), "new")
                found[_SECTIONS[kind][0]].append(Item(card, wording, errata.edits(card), said))
        return {title: items for title, items in found.items() if items}


def _kind(card: CardDiff) -> str:
    return "unknown" if card.verdict == "equivalent" and card.basis != "proof" else card.verdict
