"""The markup of the community's card data, and the notations for coins."""

from __future__ import annotations

import re
from dataclasses import replace

from verifier.game import Token

_MARKUP = (
    (r"<line>", "\n---\n"),
    (r"<(br|n|/?left|/?center|/?justify)>", "\n"),
    (r"</?[biu]>", ""),
    (r"\s*<\*?VP\*?>", " VP"),
    (r"\s*<\*COIN\*>", " Coin"),
    (r"\s*<\*POTION\*>", " Potion"),
    (r"`", "'"),
)


def strip_markup(text: str) -> str:
    for pattern, plain in _MARKUP:
        text = re.sub(pattern, plain, text)
    return text


def with_coins_in_words(tokens: list[Token]) -> list[Token]:
    """The coin icon has no number of its own: "$2" and "2 Coin" are "2 Coins"."""
    words: list[Token] = []
    for token in tokens:
        last = words[-1] if words else None
        if last and last.raw == "$" and token.word.isdecimal():
            unit = "coin" if token.word == "1" else "coins"
            words[-1:] = [replace(token, span=last.span), Token(unit, unit, token.span)]
        elif token.word == "$" or (
            token.word == "coin" and last and last.word.isdecimal() and last.word != "1"
        ):
            words.append(replace(token, word="coins"))
        else:
            words.append(token)
    return words
