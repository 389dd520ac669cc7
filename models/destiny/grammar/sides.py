"""What a die shows: symbols, values and costs."""

from __future__ import annotations

import re
from collections.abc import Callable

from verifier.game import TRUE, MisfitError, Predicate, Term, all_of

from ..state import schema as s
from .base import GRAMMAR, CardScene, rule
from .meanings import SideKind, Target
from .picking import any_of_them
from .references import recalled

_SYMBOL_WORDS = {
    **{name: f"({name} [damage] [#{name}]|#{name} [damage])" for name in s.DAMAGE_SYMBOLS},
    **{
        name: f"[a] ({name}|{name}s|#{name}|{name} #{name})"
        for name in s.SYMBOLS
        if name not in s.DAMAGE_SYMBOLS
    },
}
for _name, _pattern in _SYMBOL_WORDS.items():
    GRAMMAR.constant("symbol", _pattern, (_name,))
GRAMMAR.constant("symbol", "a special ability", ("special",))
GRAMMAR.constant("symbol", "damage", s.DAMAGE_SYMBOLS)


@rule("symbols", "{symbol}", "[either] {symbol} [, {symbol} [,]] or {symbol}")
def symbols(scene: CardScene, *named: tuple[str, ...] | None) -> tuple[str, ...]:
    return tuple(symbol for symbol in s.SYMBOLS if any(symbol in names for names in named if names))


@rule("side", "{symbols}", "the {symbols} symbol")
def with_symbol(scene: CardScene, names: tuple[str, ...]) -> SideKind:
    return SideKind(lambda _, side: side.symbol.among(*names), names)


@rule("side", "a value [of|that is] {comparison}")
def with_value(scene: CardScene, compare: Predicate) -> SideKind:
    return SideKind(lambda _, side: compare(side.value))


@rule("side", "a value {number} <higher|lower> than the value showing on (it|{named-die})")
def with_nearby_value(scene: CardScene, difference: int, direction: str, named: Target | None) -> SideKind:
    change = difference if direction == "higher" else -difference
    if named is not None:
        dice = any_of_them(scene, named)
        return SideKind(lambda _, side: dice.any(lambda die: side.value.eq(s.shown(die).value + change)))
    if not re.search(r"\bside (that has|with|showing) $", scene.text[: scene.span[0]]):
        raise MisfitError('it is not clear what "it" refers to')
    return SideKind(lambda die, side: side.value.eq(s.shown(die).value + change))


GRAMMAR.constant("side", "a [resource] cost", SideKind(lambda _, side: side.cost > 0))
GRAMMAR.constant("side", "a (modifier|modified side)", SideKind(lambda _, side: side.modifier))


@rule("side", "(that|the chosen) symbol")
def with_that_symbol(scene: CardScene) -> SideKind:
    symbol = recalled(scene, "symbol", hints="symbol|showing")
    return SideKind(lambda _, side: side.symbol.eq(symbol))


def _matching(scene: CardScene, parts: str, dice: Target) -> Callable[[Term, s.Side], Term]:
    group = any_of_them(scene, dice)

    def same(side: s.Side, die: Term) -> Term:
        names = [name for name in ("symbol", "value") if name in parts]
        return all_of(*(getattr(side, name).eq(getattr(s.shown(die), name)) for name in names))

    return lambda _, side: group.any(lambda die: same(side, die))


@rule("side", "the same <symbol|value|symbol and value> as {dice}")
@rule("side", "(a|the) <symbol|symbol and value> showing on {dice}")
def like_another(scene: CardScene, parts: str, dice: Target) -> SideKind:
    return SideKind(_matching(scene, parts, dice))


@rule("side", "a <symbol> not showing on {dice}")
def unlike_others(scene: CardScene, parts: str, dice: Target) -> SideKind:
    return lacking(scene, like_another(scene, parts, dice))


@rule("showing", "showing {side}", "(that have|with) {side}", "matching {side}")
@rule("facing", "[a|the] side(s) {showing}", "{side}")
def showing(scene: CardScene, kind: SideKind) -> SideKind:
    return kind


@rule("showing", "not showing {side}")
def lacking(scene: CardScene, kind: SideKind) -> SideKind:
    return SideKind(lambda die, side: ~kind.test(die, side))


@rule("facing", "(any side|[a|the] side(s) of {whose} choice)")
def any_side(scene: CardScene, chooser: Term | None) -> SideKind:
    return SideKind(lambda _die, _side: TRUE, chooser=chooser)


rule("facing", "(a side|sides) showing the same symbol")(with_that_symbol)


def shows(kind: SideKind) -> Predicate:
    return lambda die: kind.test(die, s.shown(die))


@rule("side", "a non - {symbol} side")
def with_other_symbol(scene: CardScene, names: tuple[str, ...]) -> SideKind:
    return lacking(scene, with_symbol(scene, names))
