"""What changed in a card apart from its text."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping

from ...files.names import code_key, name_key
from ...files.records import Card
from ...game.base import Game
from .comparison import Comparison


def compare_fields(game: Game, old: Card, new: Card) -> list[Comparison]:
    """Nothing, where they are all the same. A new code, or a name that is only spelt anew, means the same."""
    before, after = ({**card.figures, "reprint_of": card.reprint_of} for card in (old, new))
    # A format that has no place for such fields does not take them away.
    if old.unmodelled is not None and new.unmodelled is not None:
        keys = dict.fromkeys(
            [*game.unmodelled_keys, *(key for key in old.unmodelled if key in new.unmodelled)]
        )
        before |= {key: old.unmodelled.get(key) for key in keys}
        after |= {key: new.unmodelled.get(key) for key in keys}
    if code_key(old.reprint_of or "") == code_key(new.reprint_of or ""):
        after["reprint_of"] = old.reprint_of
    renamed = name_key(old.name) != name_key(new.name)
    before, after = ({"name": card.name, **fields} for card, fields in ((old, before), (new, after)))
    changed = [key for key in {**before, **after} if before.get(key) != after.get(key)]
    meant = [key for key in changed if key not in game.remarks and (renamed or key != "name")]
    told = _changes(changed, before, after)
    if old.code and new.code and code_key(old.code) != code_key(new.code):
        told += _changes(["code"], {"code": old.code}, {"code": new.code})
    return [Comparison("differs" if meant else "equivalent", "proof", changes=told)] if told else []


def _changes(keys: Iterable[str], old: Mapping[str, object], new: Mapping[str, object]) -> tuple[str, ...]:
    return tuple(f"Its {key} was {_spelt(old.get(key))} and is now {_spelt(new.get(key))}." for key in keys)


def _spelt(value: object) -> str:
    if value is None:
        return "not given"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
