"""Die sides as they are printed: "2MD", "+1R", "3RD1", "Sp", "-"."""

from __future__ import annotations

import re
from typing import NamedTuple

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
}
_SYMBOLS = {code.casefold(): symbol for code, symbol in CODES.items()}
_SIDE = re.compile(r"(\+?)(\d{1,9}|x)?(md|rd|id|sh|dr|dc|sp|re|r|f|\*)(i?)(\d{0,9})")
HOW_TO_WRITE = 'Write sides such as "2MD", "+1R", "3RD1" (costs 1), "Sp" and "-" (blank).'


class Printed(NamedTuple):
    symbol: str = "blank"
    value: int = 0
    cost: int = 0
    modifier: bool = False

    def __str__(self) -> str:
        if self.symbol == "blank":
            return "-"
        code = next(code for code, symbol in CODES.items() if symbol == self.symbol)
        return f"{'+' * self.modifier}{'' if code == 'Sp' else self.value}{code}{self.cost or ''}"


BLANK, SPECIAL = Printed(), Printed("special")


def is_side(code: str) -> bool:
    return _is_blank(code) or bool(_SIDE.fullmatch(code.strip().casefold()))


def parse_side(code: str) -> Printed | None:
    """None for a side that the model cannot hold: an X, a wild modifier, a reroll, or a cost in damage."""
    if _is_blank(code):
        return BLANK
    match = _SIDE.fullmatch(code.strip().casefold())
    if not match or match[2] == "x" or match[3] not in _SYMBOLS or match[4]:
        return None
    if match[3] == "sp":
        return Printed("special", cost=int(match[5] or 0))
    return Printed(_SYMBOLS[match[3]], int(match[2] or 0), int(match[5] or 0), bool(match[1]))


def face_up(sides: tuple[Printed, ...], index: int) -> tuple[Printed, ...]:
    """The same die with one side first, as the state holds it."""
    return (sides[index], *sides[:index], *sides[index + 1 :])


def _is_blank(code: str) -> bool:
    return code.strip().casefold() in ("-", "\N{EN DASH}", "\N{EM DASH}", "blank")
