"""Lists to choose from, and how many are chosen by whom."""

from __future__ import annotations

from verifier.game import H
from verifier.game import tree as t

from .binding import InTurn
from .lexicon import rule

N = t.Number(H.number)
_LISTED = "([:] {bullets:all}|: {semicolons:all}|: {comma-options:all})"
_CHOICE = t.Or(H.all, count=H.number)

rule("menu", "do {number} of the following (-|:) {bullets:all}", t.Or(H.all, count=H.number))
rule("number-case", "{number} : {option}", t.Case(t.Quantity("exactly", N), H.option))
rule("number-cases", "{number-case:one} ; {number-case:two}", (H.one, H.two))
rule("number-cases", "{number-cases:earlier} ; {number-case:one}", (*H.earlier, H.one))
rule("whole", "if {amount} is : {number-cases:cases}", t.Cases(H.amount, H.cases))

rule(
    "menu",
    "choose {number} , or (choose {number:other}|{number:other}) (if|instead if) {condition} " + _LISTED,
    t.Rather(_CHOICE, H.condition, t.Or(H.all, count=H.other)),
)
_ONCE_MORE = t.If(H.condition, t.May(t.YOU, t.Or(H.all, count=H.other)))
rule(
    "whole",
    "choose {number} of the following . "
    f"if {{condition}} , you may choose {{number:other}} of the following again {_LISTED}",
    t.And((_CHOICE, _ONCE_MORE)),
)

rule("turn-to-choose", "{player-known:player} chooses/choose and does/do {number}", (H.player, H.number))
for _words, _others in (("", False), ("(others|other)", True)):
    _pattern = f"{{turn-to-choose:one}} . {{turn-to-choose:two}} {_words} {_LISTED}"
    rule("whole", _pattern, InTurn((H.one, H.two), H.all, _others))
rule(
    "whole",
    "{player-known:first} and {player-known:player} each choose and do {number} of the following , "
    f"starting with you {_LISTED}",
    InTurn(((H.first, H.number), (H.player, H.number)), H.all),
    lambda said: said.turns[0][0] == t.YOU,
)
