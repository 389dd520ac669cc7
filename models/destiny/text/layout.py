"""How a card's text is laid out: markup, reminders, paragraphs and sentences."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from verifier.game import Span, Token, tokenise

Sentence = list[Token]

_TAG = re.compile(r"</?(?:b|i|em|strong|u|ul|ol|p|span|cite)\b[^<>]*>", re.IGNORECASE)
_BREAK = re.compile(r"<br\s*/?>|</p>", re.IGNORECASE)
_ICON = r"\[\w+\]"
_REMINDERS = re.compile(
    "|".join(
        [
            rf"{_ICON}(?:,? ?(?:or |and )?{_ICON})*",
            rf"(?:{_ICON} ?|[A-Za-z]{{1,4}}|(?-i:[A-Z][A-Za-z]{{0,2}}[A-Z]) )\d+[AB]?",
            r"(?:a side|sides) with a \+|did not have the \+|not its value|in any order|you choose",
            r"(?:blanks and specials|specials and blanks) (?:have a value of 0|are zeroes)",
            r"it keeps its original value|do not rearrange them|blue, red, yellow or gray",
            r"paying (?:its cost|each of their costs)\.?",
            r"including (?:this|that) (?:die|support|upgrade|character)",
            r"return (?:its|this) die to (?:its|this) card",
            r"following (?:all )?other deckbuilding restrictions",
            r"show the card to your opponents|you choose in (?:the )?case of a tie",
            r"ignoring modifiers and resource costs|(?:this )?does not claim the battlefield\.?",
        ]
    ),
    re.IGNORECASE,
)
"""Parentheses that only say again what the rules say (D8). Any other is text to be read."""
_EITHERS = re.compile(r"(?:yours|your) (?:and/)?or (?:an |your )?opponent(?:'s|s'|s)?", re.IGNORECASE)
_KEYWORD = re.compile(
    r"(?:^|[.\n] *)\w+(?: \d+)?\.?$|\b(?:ambush|guardian|redeploy|piloting|team up|parallel die)\b[^.\n]*\.?$",
    re.IGNORECASE,
)
_PLAIN_FORMS = {
    **{
        "has": "have",
        "does": "do",
        "are": "is",
        "was": "is",
        "were": "is",
        "matches": "match",
        "grey": "gray",
    },
    **{
        verb + "s": verb
        for verb in (
            *(
                "activate",
                "defeat",
                "add",
                "become",
                "begin",
                "choose",
                "claim",
                "control",
                "cost",
                "deal",
                "draw",
                "end",
            ),
            *("enter", "exhaust", "gain", "give", "heal", "lose", "pay", "place", "play", "remove", "reroll"),
            *(
                "resolve",
                "reveal",
                "roll",
                "share",
                "shuffle",
                "spend",
                "start",
                "take",
                "turn",
                "discard",
                "look",
            ),
        )
    },
}
"""The grammar has each verb in one form."""


def strip_markup(text: str) -> str:
    text = _BREAK.sub("\n", re.sub(r"<li>", "\n• ", text).replace("</li>", ""))
    text = html.unescape(_TAG.sub("", text))
    return re.sub(r"(?m)^ *(?:[-*] ?(?=[A-Z])|\N{LATIN SMALL LETTER A WITH CIRCUMFLEX}€¢ *)", "• ", text)


def paragraphs(text: str) -> list[Span]:
    """A line continues the one before if it is a bullet, or if that one stops in mid-sentence."""
    found: list[Span] = []
    for line in re.finditer(r".+", text):
        broken = found and text[found[-1][1] - 1] not in ".)" and line[0][0].islower()
        if found and (line[0].startswith("•") or broken or text[found[-1][1] - 1] == ","):
            found[-1] = (found[-1][0], line.end())
        else:
            found.append(line.span())
    return found


def sentences(text: str, span: Span, titles: Sequence[str] = ()) -> Iterator[Sentence]:
    """Without their full stops and reminders. A list of bullets belongs to the sentence that opens it."""
    inside = [match.span() for title in titles for match in re.finditer(re.escape(title), text)]
    sentence: Sentence = []
    tokens = list(_in_plain_forms(_without_reminders(text, span)))
    for token, following in pairwise([*tokens, None]):
        assert token is not None
        titled = any(start < token.span[0] < end for start, end in inside)
        if token.word != "." or titled or (following is not None and following.word == "•"):
            sentence.append(token)
        elif sentence:
            yield sentence
            sentence = []
    if sentence:
        yield sentence


def _in_plain_forms(tokens: list[Token]) -> Iterator[Token]:
    words = [token.word for token in tokens]
    for index, token in enumerate(tokens):
        if words[index : index + 3] in (["don", "'", "t"], ["doesn", "'", "t"]):
            yield replace(token, word="do")
        elif token.word == "t" and words[index - 2 : index] in (["don", "'"], ["doesn", "'"]):
            yield replace(token, word="not")
        elif token.word == "'s" and words[index - 1] == "it":
            yield replace(token, word="is")
        elif not (token.word == "'" and words[index - 1] in ("don", "doesn")):
            yield replace(token, word=_PLAIN_FORMS.get(token.word, token.word))


def _without_reminders(text: str, span: Span) -> list[Token]:
    gone = [match.span() for match in re.finditer(r"\(([^()]*)\)", text) if _is_reminder(text, match)]
    return [t for t in tokenise(text, span) if not any(start <= t.span[0] < end for start, end in gone)]


def _is_reminder(text: str, match: re.Match[str]) -> bool:
    before = text[: match.start()].rstrip(" ")
    sentence = re.split(r"[.\n]", before)[-1].casefold()
    if re.fullmatch(r"this ignores shields\.?", match[1], re.IGNORECASE):
        return bool(re.search(r"\bmove\b", re.split(r"[.\n]", before.rstrip("."))[-1], re.IGNORECASE))
    if _EITHERS.fullmatch(match[1].strip()):
        # These verbs reach only your own cards unless the text says more.
        return not re.search(r"\b(spot|activate|play) (?!.*(\bto\b|,))", sentence)
    if match[1] in ("[melee]", "[ranged]", "[indirect]"):
        return match[1][1:-1] in sentence
    ends = not sentence or text[match.end() : match.end() + 1] in ("", ".", "\n")
    keyword = (not sentence or len(sentence.split()) == 1) and ends and _KEYWORD.search(before.rstrip())
    return bool(keyword or _REMINDERS.fullmatch(match[1].strip()))


def effects_of(sentence: Sentence) -> Iterator[tuple[str, Sentence, Sentence]]:
    """Each effect: how a "then" opens it ("", "then" or ", then"), its tokens, and those after the "then"."""
    words = [token.word for token in sentence]
    cuts = [
        index
        for index in range(2, len(words) - 1)
        if words[index] == "then" and words[index - 1] in (",", "and") and "•" not in words[:index]
        if not ("if" in words[:3] and "," not in words[words.index("if") : index - 1])
    ]
    for start, end in pairwise([0, *cuts, len(words) + 1]):
        whole = sentence[start : end - 1]
        while len(whole) > 1 and whole[-1].word == ",":
            whole = whole[:-1]
        if whole[0].word != "then":
            yield "", whole, whole
        else:
            yield (
                ", then" if start else "then",
                whole,
                whole[2 if words[start + 1 : start + 2] == [","] else 1 :],
            )
