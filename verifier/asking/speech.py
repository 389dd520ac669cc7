"""A question's words as a card would have them: "you" for whoever asks, and no contractions or gerunds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set

from ..text.tokens import Token

_SPEAKER = dict.fromkeys(("i", "me", "we", "us", "myself", "u"), "you")
_SPEAKER |= {"my": "your", "our": "your", "am": "are"}
_ANOTHER = {"he": "they", "she": "they", "him": "them", "his": "their"}
"""Once an opponent has been named. Before that, "he" is the character on the card."""
_CLIPPED = {"m": "are", "ve": "have", "re": "are", "ll": "will", "d": "would"}
_HELPERS = ("do", "does", "did", "is", "are", "was", "were", "has", "have", "would", "must", "should")
_DENIED = {f"{helper}n": helper for helper in _HELPERS} | {"won": "will"}
_UNMARKED = {"im": ("you", "are"), "ive": ("you", "have"), "theres": ("there", "is")}
_UNMARKED |= {f"{stem}t": (helper, "not") for stem, helper in _DENIED.items()}
_WHICHEVER = ("how", "what", "which", "who", "whether")
_JOINTS = (
    ",",
    "if",
    "when",
    "while",
    "unless",
    "as",
    "so",
    "provided",
    "given",
    "assuming",
    "with",
    "and",
    "but",
)
_UNABLE = ("can", "couldn")
_POSSESSIVES = ("your", "their", "her", "his", "'s")


def as_cards_say(tokens: Sequence[Token], verbs: Set[str]) -> list[Token]:
    """What is in quote marks stays as it is. A gerund of one of the `verbs` becomes its base."""
    said: list[Token] = []
    quoting = False
    for token in tokens:
        quoting ^= token.word == '"'
        last = [one.word for one in said[-2:]]
        if quoting:
            said.append(token)
        elif last[1:] == ["'"] and (words := _contracted(last[0], token.word)):
            said[-2:] = _spread(words, said[-2], token)
        elif token.word in ("both", "each") and said and said[-1].raw.casefold() == "we":
            said[-1:] = _spread(("both", "players"), said[-1], token)
        elif token.word in _UNMARKED:
            said += _spread(_UNMARKED[token.word], token, token)
        elif not _restates(last[-1:], token.word):
            word = "cannot" if token.word in ("cant", "couldnt") else _SPEAKER.get(token.word, token.word)
            if any(one.word == "opponent" for one in said):
                word = _ANOTHER.get(word, word)
            titled = bool(said) and token.raw.istitle()
            said.append(Token(word if titled else _base(word, verbs), token.raw, token.span))
    return said


def _contracted(word: str, ending: str) -> tuple[str, ...]:
    if ending == "t":
        return ("cannot",) if word in _UNABLE else (_DENIED[word], "not") if word in _DENIED else ()
    return (word, _CLIPPED[ending]) if ending in _CLIPPED and word in ("you", "they", "it") else ()


def _spread(words: Sequence[str], first: Token, last: Token) -> Iterator[Token]:
    """Only the last word reaches the end, so that a title which ends here takes them all."""
    for number, word in enumerate(words, 1):
        yield Token(word, word, (first.span[0], last.span[1] - (number < len(words))))


def _restates(before: Sequence[str], word: str) -> bool:
    """ "My own", "have got"."""
    return any(
        (word == "own" and one in _POSSESSIVES) or (word == "got" and one in ("have", "has"))
        for one in before
    )


def _base(word: str, verbs: Set[str]) -> str:
    stem = word.removesuffix("ing")
    bases = (stem, f"{stem}e", stem[:-1], f"{stem[:-1]}ie") if stem != word else ()
    return next((base for base in bases if base in verbs), word)


def whatever(tokens: Sequence[Token], start: int) -> Iterator[tuple[int, str]]:
    """A terminal: the words after "no matter", as far as the next condition."""
    if start and tokens[start - 1].word in ("matter", "of") and tokens[start].word in _WHICHEVER:
        yield next((at for at in range(start, len(tokens)) if tokens[at].word in _JOINTS), len(tokens)), ""
