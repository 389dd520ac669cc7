"""Cuts a card's text into the sections between its dividing lines, and those into sentences."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import cache

from verifier.game import Token, tokenise

from ..cards.vocabulary import bundled_words

Sentence = list[Token]

_MARKUP = (
    (r"<line>", "\n---\n"),
    (r"<(br|n|/?left|/?center|/?justify)>", "\n"),
    (r"</?[biu]>", ""),
    (r"\s*<\*?VP\*?>", " VP"),
    (r"\s*<\*COIN\*>", " Coin"),
    (r"\s*<\*POTION\*>", " Potion"),
    (r"`", "'"),
)
_DIVIDER = re.compile(r"[-_]+")
_AMOUNT = r"(\d+ \w+|\$ \d+)"
_VERBS = (
    "add bid buy choose discard draw exile gain get look name pass pay play put receive return reveal set "
    "shuffle take trash"
)
THIRD_PERSON = {verb + ("es" if verb.endswith(("ss", "sh")) else "s"): verb for verb in _VERBS.split()}
_SYNONYMS = {"he": "they", "she": "they", "his": "their", "her": "their", "has": "have", "does": "do"}
_SYNONYMS |= {"doesn": "don", "whenever": "when"}
_CONTINUATIONS = {("high", "bidder"): "and", ("repeat", "as"): ";", ("you", "draw", "them"): ";"}
"""Words that make a sentence part of the one before, with the word that joins the two."""


def strip_markup(text: str) -> str:
    for pattern, plain in _MARKUP:
        text = re.sub(pattern, plain, text)
    return text


def words(tokens: Sentence) -> str:
    return " ".join(token.word for token in tokens)


def plain_tokens(text: str, span: tuple[int, int] | None = None) -> Sentence:
    """Without the grammatical person of verbs and pronouns. "+2 Buys" keeps its plural."""
    tokens = tokenise(text, span)
    return [
        token
        if index and tokens[index - 1].word.isdecimal()
        else replace(token, word=THIRD_PERSON.get(token.word) or _SYNONYMS.get(token.word, token.word))
        for index, token in enumerate(tokens)
    ]


def sections(text: str) -> list[list[Sentence]]:
    found: list[list[Sentence]] = [[]]
    reminders = _reminders(several_choices=bool(re.search(r"(?i)\bchoose (two|three|four|[2-4])\b", text)))
    for line in re.finditer(r".+", reminders.sub(lambda match: re.sub(".", " ", match[0]), text)):
        if _DIVIDER.fullmatch(line[0].strip()):
            found.append([])
            continue
        for index, piece in enumerate(_pieces(plain_tokens(line.string, line.span()))):
            _add(found[-1], piece, starts_line=not index)
    return [[bare for sentence in section if (bare := _without_stop(sentence))] for section in found]


@cache
def _reminders(several_choices: bool) -> re.Pattern[str]:
    inside = "|".join(bundled_words()["reminders"])
    # Said of a "choose one" that is repeated, it would be a rule.
    bare = r"\(?the choices must be different(\.?\)|\.)|" * several_choices + r"^\? coins\.?$"
    return re.compile(rf"\((?:{inside})\.?\)|{bare}", re.IGNORECASE | re.MULTILINE)


def _pieces(tokens: Sentence) -> list[Sentence]:
    """A line's sentences, each with its full stop. One inside parentheses or an ellipsis ends nothing."""
    pieces: list[Sentence] = [[]]
    depth = 0
    for index, token in enumerate(tokens):
        depth += (token.word == "(") - (token.word == ")" and depth > 0)
        beside = [neighbour.word for neighbour in tokens[max(index - 1, 0) : index + 2]]
        stop = token.word == "." and beside.count(".") == 1
        if not (stop and depth):
            pieces[-1].append(token)
        if stop and not depth:
            pieces.append([])
    return [piece for piece in pieces if _without_stop(piece)]


def _add(section: list[Sentence], piece: Sentence, starts_line: bool) -> None:
    joint = _joint(section[-1], piece, starts_line) if section else None
    if joint is None:
        section.append(piece)
    elif joint:
        earlier = _without_stop(section[-1])
        end = earlier[-1].span[1]
        section[-1] = [*earlier, Token(joint, "", (end, end)), *piece]
    else:
        section[-1] += piece


def _joint(earlier: Sentence, piece: Sentence, starts_line: bool) -> str | None:
    """The word that joins a piece to the sentence before it; None where it starts a new one."""
    before, after, ended = words(earlier), words(piece), earlier != _without_stop(earlier)
    for phrase, joint in _CONTINUATIONS.items():
        if " ".join(phrase) in after:
            return joint
    if not starts_line:
        return None
    if before.endswith((",", ":", ";", ". . .")) or (not ended and piece[0].raw.islower()):
        return ""
    if ". . ." in before and re.match(r"\w+( card)? ,", after) and not after.startswith("otherwise"):
        return ";"
    under_heading = re.search(rf"(:|turn ,) (\+ )?{_AMOUNT}( , \+ {_AMOUNT})*$", before)
    return "," if under_heading else None


def _without_stop(sentence: Sentence) -> Sentence:
    stop = sentence[-1:] and sentence[-1].word == "." and not words(sentence).endswith(". . .")
    return sentence[:-1] if stop else sentence


_WHOLE = re.compile(
    r";| choose | each player | turn\b| clean - up | next time | rest of the game | twice | do this "
    r"|(^|, )(per|for each) |^after | or "
)


def effects_of(sentence: Sentence) -> list[Sentence]:
    """A ", then" starts a new effect, unless it lies inside a choice, a repetition or a delay."""
    for index, token in enumerate(sentence):
        head = sentence[:index]
        tail = sentence[index + 1 :]
        tail = tail[1:] if words(tail).startswith("and then ") else tail
        if token.word == "," and words(tail).startswith("then "):
            said = re.sub(r"\d+ (coins? )?or (more|fewer|less)", "", words(head))
            if (
                _WHOLE.search(f"{said} ")
                or _WHOLE.search(f" {said} ")
                or re.fullmatch(r"(then )?if [^,]*", said)
            ):
                break
            return [head, *effects_of(tail)]
    return [sentence]
