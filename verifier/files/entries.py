"""Our own format: a file of `[[card]]` and `[[ruling]]` entries."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..values import by_value
from .documents import MOST_CARDS, too_many
from .games import CardReader
from .matching import refuse_shared_codes
from .problems import Problems
from .records import Card, Ruling, Source, StateFile
from .tables import Table
from .values import LONGEST_TEXT as LONGEST_TEXT
from .values import label, remark, texts, wording_text
from .wordings import read_wording

FORMAT = 1
MOST_MOVES = 500

OWNER_KEYS = ("expect", "allow", "reads_as", "intent", "accept")
"""The keys of a card that are its owner's notes on it, which verifier.toml can hold too."""
APPROVED = "approved"
"""The key that `approve` writes. It is no column of a spreadsheet, where a committee may have its own."""
_CARD_KEYS = ("name", "code", "text", "set", "reprint_of", "restated", *OWNER_KEYS)
_FILE_KEYS = ("format", "game", "set", "restated", "card", "ruling")
_RULING_KEYS = (
    *("name", "card", "text", "type", "ability", "moves", "state", "with"),
    *("rules", "readings", "skip_unread", "expect", "refused"),
    *("date", "source", "note", "superseded_by", "wording"),
)


@by_value
class Document:
    """What one file holds, or one folder in a community's format."""

    path: Path
    game: str
    cards: tuple[Card, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    skipped: tuple[str, ...] = ()
    """The sheets and columns of it that are not read."""
    is_ours: bool = False
    """It is a file of entries, which `approve` may write to."""


def card_keys(game: CardReader) -> tuple[str, ...]:
    return (*_CARD_KEYS, *game.figure_keys, *game.unmodelled_keys)


def open_file(data: Any, source: Source) -> Table:
    """The version is checked first, as a later one may have keys that this one lacks."""
    file = Table(data, source)
    if (version := file.number("format", FORMAT)) != FORMAT:
        file.fail(
            "format", f"is {version}, and this version reads format {FORMAT}", "Upgrade rules-verifier."
        )
    return Table(data, source, _FILE_KEYS)


def read_entries(path: Path, file: Table, game: CardReader) -> Document:
    problems, rulings = Problems(), []
    cards: tuple[Card, ...] = ()
    with problems.gathering():
        cards = read_cards(list(_entries(file, "card")), game, file)
    for data, source in _entries(file, "ruling"):
        with problems.gathering():
            rulings.append(read_ruling(data, source, game.name))
    problems.raise_any()
    return Document(path, game.name, cards, tuple(rulings), is_ours=True)


def read_cards(
    entries: Sequence[tuple[Any, Source]], game: CardReader, file: Table | None = None
) -> tuple[Card, ...]:
    """`file` holds the keys that apply to all of them."""
    in_set, restated = (label(file, "set") or "", file.flag("restated")) if file else ("", False)
    known = (*card_keys(game), APPROVED)
    problems, cards = Problems(), []
    for data, source in entries:
        with problems.gathering():
            cards.append(_card(Table(data, source, known), game, in_set, restated))
    with problems.gathering():
        refuse_shared_codes(cards)
    problems.raise_any()
    return tuple(cards)


def unmodelled_fields(entry: Table, keys: Iterable[str]) -> dict[str, str]:
    """As text, the same whichever format they come from."""
    spelt = {key: str(entry.data[key]).strip().casefold().removesuffix(".0") for key in keys if key in entry}
    return {key: {"yes": "true", "no": "false"}.get(value, value) for key, value in spelt.items()}


def owner_notes(entry: Table) -> dict[str, Any]:
    """The fields of a `Card` for those of `OWNER_KEYS` that are given."""
    notes = {
        "expect": entry.words("expect"),
        "allow": texts(entry.table("allow")),
        **{key: wording_text(entry, key).strip() or None for key in ("reads_as", "intent", "accept")},
        APPROVED: read_wording(entry, APPROVED),
    }
    return {key: value for key, value in notes.items() if key in entry and value is not None}


def _entries(file: Table, key: str) -> Iterator[tuple[Any, Source]]:
    entries = file.data[key] if key in file else []
    if not isinstance(entries, list):
        file.fail(
            key, "must be a list of entries", f"In TOML, start each with [[{key}]], in double brackets."
        )
    if len(entries) > MOST_CARDS:
        raise too_many(f"{key}s", file.source.place())
    return ((entry, file.source.within((key, index))) for index, entry in enumerate(entries))


def _name(entry: Table) -> str:
    if not (name := label(entry, "name")):
        entry.fail("name", "is missing", 'Add name = "...".')
    return name


def _card(entry: Table, game: CardReader, in_set: str, restated: bool) -> Card:
    editions = _editions(entry, game) if isinstance(entry.data.get("text"), Mapping) else {}
    return Card(
        game.name,
        _name(entry),
        next(iter(editions.values())) if editions else wording_text(entry, "text"),
        code=label(entry, "code"),
        figures=game.figures(entry),
        editions=editions,
        set=label(entry, "set") or in_set,
        reprint_of=label(entry, "reprint_of"),
        restated=entry.flag("restated", restated),
        unmodelled=unmodelled_fields(entry, game.unmodelled_keys) or None,
        source=entry.source,
        **owner_notes(entry),
    )


def _editions(entry: Table, game: CardReader) -> dict[str, str]:
    wordings = entry.table("text", game.editions)
    for edition in game.editions:
        if edition not in wordings:
            wordings.fail(edition, "is missing", "Give a wording for every edition, or one text for all.")
    return {edition: wording_text(wordings, edition) for edition in game.editions}


def read_ruling(data: Any, source: Source, game: str) -> Ruling:
    entry = Table(data, source, _RULING_KEYS)
    name, wordings = _name(entry), entry.table("wording")
    if "card" in entry and "text" in entry:
        entry.fail("text", "is given beside card", "Keep one of them.")
    if bool(entry.words("expect")) == ("refused" in entry):
        entry.fail(None, "needs either expect or refused", 'Such as expect = ["can fires(1)"].')
    moves = entry.words("moves")
    if len(moves) > MOST_MOVES:
        entry.fail("moves", f"has more than {MOST_MOVES} moves")
    if "refused" in entry and not moves:
        entry.fail("refused", "counts moves, and there are none", "Add moves = [...].")
    return Ruling(
        game,
        name,
        card=label(entry, "card"),
        text=wording_text(entry, "text") if "text" in entry else None,
        type=label(entry, "type"),
        ability=entry.number("ability", low=1) if "ability" in entry else None,
        moves=moves,
        state=StateFile(entry.table("state").data, entry.source.within(("state",)))
        if "state" in entry
        else None,
        in_force=entry.words("with"),
        rules=edition(entry),
        readings=texts(entry.table("readings")),
        skip_unread=entry.flag("skip_unread"),
        expect=entry.words("expect"),
        refused=entry.number("refused", low=1, high=len(moves)) if "refused" in entry else None,
        date=remark(entry, "date"),
        cited=remark(entry, "source"),
        note=remark(entry, "note"),
        superseded_by=label(entry, "superseded_by"),
        wording={card: one for card in wordings.data if (one := read_wording(wordings, card))},
        source=entry.source,
    )


def edition(entry: Table) -> str | None:
    rules = entry.data.get("rules")
    return str(rules) if isinstance(rules, float) else label(entry, "rules")
