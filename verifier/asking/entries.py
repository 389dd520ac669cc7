"""Each name of a game's state, with its words.

A glossary gives them by key, or by sort and key as in "die.cost". A name that it lacks is spelt out from its key.

    "hand": "has {} card/cards in hand"        a number or a collection
    "exhausted": "is|exhausted"                a flag: its verb, a bar, and the rest
    "symbol": "shows {}"                       a word or a player; "{whose}" for "your"
    "pending": "waiting spell"                 a thing

A name that has no owner begins with its subject and a colon, as in "you: gains {} card/cards".
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Literal

from ..cards.english.inflection import plural
from ..lang.groups import Group
from ..lang.terms import END, START, Field, Get, Term, Type, fresh
from ..question.names import Counts, Names, View
from ..values import by_value

Kind = Literal["number", "group", "counts", "flag", "word", "tags", "player", "thing"]
GAME = "the game"
_KINDS: dict[str, Kind] = {"int": "number", "bool": "flag", "symbol": "word", "tags": "tags", "ref": "thing"}
_EFFECTS = {"fires": "takes|effect", "resolves": "is|fully resolved", "reached": "is|reached"}


@by_value
class Entry:
    sort: str
    """That of its owner; empty where it has none."""
    key: str
    kind: Kind
    words: str
    subject: str = ""
    of: str = ""
    """The sort of its members, or of the thing that it is."""
    values: tuple[str, ...] = ()
    total: bool = False
    """It tells what the step did, so it has a value only afterwards."""
    bare: bool = False
    """It is read afterwards without "end."."""

    @property
    def id(self) -> str:
        return f"{self.sort}:{self.key}"


class Entries(dict[str, Entry]):
    def __init__(self, names: Names, glossary: Mapping[str, str]) -> None:
        self.sorts = tuple(names.things)
        found = [Entry("effect", key, "flag", words, total=True) for key, words in _EFFECTS.items()]
        for views, bare in ((names.game, False), (names.step, True)):
            found += [one for key, view in views.items() for one in _entries("", key, view, glossary, bare)]
        for sort, fields in names.things.items():
            thing, every = fresh(Type("ref", sort)), f'every("{sort}")'
            found += [
                one for key, view in fields.items() for one in _entries(sort, key, view(thing), glossary)
            ]
            words = glossary.get(f"every {sort}", f"has {{}} {sort}/{sort}s")
            found.append(Entry("", every, "group", words, GAME, sort))
        super().__init__((entry.id, entry) for entry in found)


def _entries(
    sort: str, key: str, view: View, glossary: Mapping[str, str], bare: bool = False
) -> Iterator[Entry]:
    kind: Kind
    values: tuple[str, ...] = ()
    of, total = "", bare
    match view:
        case Mapping():
            for part, inner in view.items():
                yield from _entries(sort, f"{key}.{part}", inner, glossary, bare)
            return
        case Group():
            kind, of = "group", view.sort
            total |= bool(sort) and _is_total(view.bind()[1])
        case Counts():
            kind = "counts"
        case Term(type=type_):
            kind, of, total = _KINDS[type_.kind], type_.of * (type_.kind == "ref"), bare or _is_total(view)
            values = type_.values
            if values[:2] == ("you", "opponent") or (
                of in ("player", "side") and key not in ("you", "opponent")
            ):
                kind = "player"
        case _:
            return
    words = glossary.get(f"{sort}.{key}") or glossary.get(key) or ""
    subject, _, words = words.rpartition(": ")
    if not _fits(kind, words) or (subject and sort) or (kind == "group" and "/" not in words):
        spelt = key.replace("_", " ").replace(".", " ")
        subject, words = "", _spelt_out(kind, spelt, of)
    yield Entry(sort, key, kind, words, "" if sort else subject or GAME, of, values, total, bare)


def _spelt_out(kind: Kind, key: str, of: str) -> str:
    if kind == "number":
        counts = key.endswith("s") and not key.endswith("ss") and " " not in key
        one = re.sub(r"ies$", "y", key).removesuffix("s")
        return (
            f"has {{}} {one}/{key}" if counts else f"has {'an' if key[0] in 'aeiou' else 'a'} {key} of {{}}"
        )
    if kind in ("group", "counts"):
        noun = f"{of}/{plural(of)}" if of else "thing/things"
        return f"has {{}} {noun}" + f" in the {key}" * (key != plural(of))
    return {"flag": f"is|marked {key}" if " " in key else f"is|{key}", "thing": key}.get(
        kind, f"has the {key} {{}}"
    )


def _fits(kind: Kind, words: str) -> bool:
    form = "flag" if "|" in words else "other" if "{" in words else "thing"
    counts = "/" in words and kind in ("word", "tags", "player")
    return bool(words) and not counts and form == (kind if kind in ("flag", "thing") else "other")


def _is_total(term: Term) -> bool:
    column: Field | None = term.field if isinstance(term, Get) else None
    return bool(column and column.scope == "step") or any(
        name.startswith((f"{START}@", f"{END}@")) for name in term.reads
    )
