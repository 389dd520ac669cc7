"""Restores what a spreadsheet loses of a card: its line breaks, and the icon for points."""

from __future__ import annotations

import re

from verifier.game import DIVIDER, LINE, Token

_STOPS = (".", LINE, DIVIDER)
_UNIT = r"(cards?|actions?|buys?|coins?|coffers|villagers?|favors?|debt|potions?|vp|sun)"
_BONUS = re.compile(rf"([+-] )?\d+ {_UNIT}")
_OPENS_A_LINE = re.compile(
    r"[+-]|choose|discard|draw|exile|gain|look|name|play|put|reveal|setup|trash|when|while|worth|you"
)
"""After a bonus, these begin another instruction whatever their case."""
_GOES_ON = re.compile(r"per|for|and|or|if|unless|equal|to|at|each|instead|this|then|plus|less|more")
_BEFORE_POINTS = re.compile(r"[+-]|worth|take|put|add|move|for|per")
_AFTER_POINTS = re.compile(r"[.,;)+]|per|for|and|if|from|here|to|on")


def with_points_restored(tokens: list[Token], anywhere: bool) -> list[Token]:
    """For a card that is known to have points: "2 When you gain this", and if `anywhere`, "take 2 from here"."""
    words: list[Token] = []
    for at, token in enumerate(tokens):
        words.append(token)
        if _lacks_the_icon(
            [LINE, LINE, *(one.word for one in tokens[max(at - 2, 0) : at + 1])][-3:],
            tokens[at + 1] if at + 1 < len(tokens) else Token(LINE, "", token.span),
            anywhere,
        ):
            words.append(Token("vp", "vp", token.span))
    return words


def _lacks_the_icon(before: list[str], following: Token, anywhere: bool) -> bool:
    earlier, last, word = before
    if not word.isdecimal():
        counted = before[1:] == ["take", "the"] or (earlier.isdecimal() and before[1:] == ["or", "more"])
        return anywhere and counted and following.word in ("from", "on")
    unit = re.fullmatch(rf"{_UNIT}|victory", following.word)
    ends = following.word in (LINE, DIVIDER) or (following.raw.istitle() and not unit)
    if last in _STOPS or (last == "-" and earlier in _STOPS):
        return ends
    placed = last == "worth" or (anywhere and (_BEFORE_POINTS.fullmatch(last) or earlier == "scoring"))
    # In "per 3 Silvers" and "put 2 Coppers", the capital is that of what is counted.
    return bool(
        placed and ((ends and last in ("+", "-", "worth")) or _AFTER_POINTS.fullmatch(following.word))
    )


def with_lines_restored(tokens: list[Token]) -> list[Token]:
    """In "+2 Cards If you ...", the bonus ends where the capital comes. So does a case of "If it is an ..."."""
    words: list[Token] = []
    line: list[str] = []
    shouted, in_cases = not any(token.raw.istitle() and len(token.raw) > 1 for token in tokens), False
    for at, token in enumerate(tokens):
        ahead = [one.word for one in tokens[at : at + 3]]
        if shouted:
            capital = token.raw.isupper() and token.word.isalpha() and not _GOES_ON.fullmatch(token.word)
        else:
            capital = token.raw.istitle()
        opens = _OPENS_A_LINE.fullmatch(token.word) or (capital and not token.word.startswith("token"))
        is_bonus = len(line) < 4 and _BONUS.fullmatch(" ".join(line))
        worth = line[-3:-2] == [":"] and token.word == "+" and _BONUS.fullmatch(" ".join(line[-2:]))
        new_case = in_cases and capital and ahead[1:] == ["card", ","] and "," in line and line[-1] != ";"
        if (is_bonus and (opens or _BONUS.fullmatch(" ".join(ahead[:2])))) or worth or new_case:
            words.append(Token(LINE, "", (words[-1].span[1],) * 2))
            line = []
        words.append(token)
        in_cases = [one.word for one in words[-3:]] == ["."] * 3 or (in_cases and token.word != ".")
        line = [] if token.word in _STOPS else [*line, token.word]
    return words
