"""Die sides as they are printed: "2MD", "+1R", "3RD1", "Sp", "-"."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any, NamedTuple

from verifier.game import Field

from ..state.schema import AT_THE_START, ODDITIES, X_VALUE

CODES = {
    "MD": "melee",
    "RD": "ranged",
    "ID": "indirect",
    "Sh": "shield",
    "Dr": "disrupt",
    "Dc": "discard",
    "Sp": "special",
    "R": "resource",
    "F": "focus",
    "Re": "reroll",
    "*": "wild",
}
_SYMBOLS = {code.casefold(): symbol for code, symbol in CODES.items()}
_SIDE = re.compile(r"(\+?)(\d{1,9}|x)?(md|rd|id|sh|dr|dc|sp|re|r|f|\*)(i?)(\d{0,9})")
HOW_TO_WRITE = 'Write sides such as "2MD", "+1R", "3RD1" (costs 1), "Sp" and "-" (blank).'


class Printed(NamedTuple):
    symbol: str = "blank"
    value: int = 0
    cost: int = 0
    modifier: bool = False
    oddity: int = 0
    """`X_VALUE` for a value of X, or else its cost in indirect damage."""

    def __str__(self) -> str:
        if self.symbol == "blank":
            return "-"
        code = next(code for code, symbol in CODES.items() if symbol == self.symbol)
        value = "" if code == "Sp" else "X" if self.oddity == X_VALUE else self.value
        cost = f"i{self.oddity}" if self.oddity > 0 else self.cost or ""
        return f"{'+' * self.modifier}{value}{code}{cost}"


BLANK, SPECIAL = Printed(), Printed("special")


@lru_cache(maxsize=1_024)
def parse_side(code: str) -> Printed | None:
    if _is_blank(code):
        return BLANK
    match = _SIDE.fullmatch(code.strip().casefold())
    if not match:
        return None
    plus, value, symbol, in_damage, cost = match.groups()
    if value == "x" and in_damage:
        return None
    resources, damage = (0, int(cost or 0)) if in_damage else (int(cost or 0), 0)
    if symbol == "sp":
        return Printed("special", cost=resources, oddity=damage)
    if value == "x":
        return Printed(_SYMBOLS[symbol], 0, resources, bool(plus), X_VALUE)
    return Printed(_SYMBOLS[symbol], int(value or 0), resources, bool(plus), damage)


def face_up(sides: tuple[Printed, ...], index: int) -> tuple[Printed, ...]:
    """The same die with one side first, as the state holds it."""
    return (sides[index], *sides[:index], *sides[index + 1 :])


def _is_blank(code: str) -> bool:
    return code.strip().casefold() in ("-", "\N{EN DASH}", "\N{EM DASH}", "blank")


def side_values(sides: tuple[Printed, ...]) -> dict[Field, Any]:
    """The one that shows comes first."""
    values: dict[Field, Any] = {}
    for fields, oddity, side in zip(AT_THE_START, ODDITIES, sides, strict=True):
        values |= zip((*fields, oddity), side, strict=True)
    return values
