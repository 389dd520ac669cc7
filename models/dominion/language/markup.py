"""The markup of the community's card data, the notations for coins, and line breaks that were lost."""

from __future__ import annotations

import re
from dataclasses import replace

from verifier.game import DIVIDER, LINE, Token

_MARKUP = (
    (r"<line>", "\n---\n"),
    (r"<(br|n|/?left|/?center|/?justify)>", "\n"),
    (r"</?[biu]>", ""),
    (r"\s*<\*?VP\*?>", " VP"),
    (r"\s*<\*COIN\*>", " Coin"),
    (r"\s*<\*POTION\*>", " Potion"),
    (r"`", "'"),
)
_BONUS = re.compile(
    r"(\+ )?\d+ (cards?|actions?|buys?|coins?|coffers|villagers?|favors?|debt|potions?|vp|sun)"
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


def with_bonuses_on_own_lines(tokens: list[Token]) -> list[Token]:
    """Spreadsheets lose line breaks: in "+2 Cards If you ...", the bonus ends where the capital comes."""
    words: list[Token] = []
    sentence: list[str] = []
    for token in tokens:
        begins = token.word == "+" or (token.raw.istitle() and not token.word.startswith("token"))
        if begins and len(sentence) < 4 and _BONUS.fullmatch(" ".join(sentence)):
            words.append(Token(LINE, "", (words[-1].span[1],) * 2))
            sentence = []
        words.append(token)
        sentence = [] if token.word in (".", LINE, DIVIDER) else [*sentence[:4], token.word]
    return words
