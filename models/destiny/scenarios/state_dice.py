"""A die of a state file."""

from __future__ import annotations

from verifier.game import Table

from ..cards.sides import BLANK, HOW_TO_WRITE, Printed, face_up, parse_side
from ..state import schema as s

SIDE_KEYS = s.Side._fields
DIE_KEYS = (*SIDE_KEYS, "side", "kind", "color", "sides", "card", "history", "rolled_earlier")
_SYMBOLS = (*s.SYMBOLS, *s.RARE_SYMBOLS)


def sides_in(entry: Table, printed: tuple[Printed, ...]) -> tuple[Printed, ...]:
    """Six sides, the one that shows first."""
    stated = {key: getattr(_side(entry), key) for key in SIDE_KEYS if key in entry}
    if "side" in entry:
        whole = parse_side(entry.text("side")) or entry.fail(
            "side", f'cannot be "{entry.text("side")}"', HOW_TO_WRITE
        )
        if any(getattr(whole, key) != part for key, part in stated.items()):
            entry.fail("side", "does not agree with the die's other keys")
        stated = whole._asdict()
    sides = (
        tuple(map(_listed_side, entry.members("sides", SIDE_KEYS, "symbol")))
        or printed
        or (Printed(**stated),)
    )
    if len(sides) > len(s.SIDES):
        entry.fail("sides", f"has more than {len(s.SIDES)} members")
    sides += (BLANK,) * (len(s.SIDES) - len(sides))
    fitting = [
        n for n, side in enumerate(sides) if all(getattr(side, key) == part for key, part in stated.items())
    ]
    if not fitting:
        key = "side" if "side" in entry else "symbol"
        entry.fail(key, "is on none of the die's sides", f"They are {', '.join(map(str, sides))}.")
    return face_up(sides, fitting[0])


def _side(entry: Table) -> Printed:
    symbol = entry.choice("symbol", _SYMBOLS, "blank")
    side = Printed(symbol, entry.number("value"), entry.number("cost"), entry.flag("modifier"))
    if symbol in ("blank", "special") and side.value and "side" not in entry:
        entry.fail("value", f"must be 0 on a {symbol} side", "Give the die another symbol (D51).")
    return side


def _listed_side(entry: Table) -> Printed:
    code = entry.text("symbol")
    if len(entry.data) > 1 or code.casefold() in ("", *_SYMBOLS):
        return _side(entry)
    return parse_side(code) or entry.fail(None, f'cannot be "{code}"', HOW_TO_WRITE)
