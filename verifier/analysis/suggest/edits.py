"""Small changes to a card's tree, each spelt in the card's own words so that the rest stays as it is printed.

None is trusted: the search reads each new text, and drops what the game does not.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ...cards import tree as t
from ...cards.english.inflection import plural
from ...lang.program import Span
from ...text.nodes import find, walk
from ...values import by_value

_LINKS = ("If you do, ", "Otherwise, ", "If you don't, ")
_JOINTS = ("to", "for", "and", "or")
_BOUNDS = (
    ("up to ", ""),
    ("exactly ", "up to "),
    ("up to ", "exactly "),
    ("or less", "or more"),
    ("or more", "or less"),
)
_BOUNDS_DROPPED = (
    (" or less", ""),
    (" or more", ""),
    ("at least ", "exactly "),
    ("any number of", "up to 1"),
)
_OWNERS = (
    (r"\byour\b(?! opponent)", ("an opponent's",)),
    (r"\b(an|your) opponent's", ("your",)),
    (r"\btheir\b", ("your",)),
)


@by_value
class Edit:
    span: Span
    words: str


def applied(text: str, edits: Sequence[Edit]) -> str | None:
    """None where they overlap."""
    ordered = sorted(edits, key=lambda edit: edit.span)
    if any(one.span[1] > two.span[0] for one, two in pairwise(ordered)):
        return None
    for edit in reversed(ordered):
        text = text[: edit.span[0]] + edit.words + text[edit.span[1] :]
    return text


@dataclass
class Edits:
    text: str
    conditions: Sequence[str]
    """In words: those that the expectations assume, and their opposites."""
    numbers: Sequence[int]
    """Those that the expectations name."""
    plurals: Mapping[str, str]

    def of(self, tree: t.AbilityTree) -> Iterator[Edit]:
        """The likeliest kinds first."""
        sentences = [one for one in tree.sentences if not find(one, t.Unread)]
        for earlier, sentence in pairwise(sentences):
            yield from self._links(earlier, sentence)
        for kind in (self._connectives, self._mays, self._bounds, self._owners, self._conditions):
            for sentence in sentences:
                yield from kind(sentence)

    def _at(self, span: Span) -> str:
        return self.text[slice(*span)]

    def _opening(self, start: int, words: str, end: int | None = None) -> Edit:
        """Puts words in place of those from `start` to `end`, and keeps the capital where it belongs."""
        end = start if end is None else end
        said = words + self.text[end].lower()
        opens = self.text[start].isupper() or bool(re.search(r"(\A|[.\n])\s*\Z", self.text[:start]))
        return Edit((start, end + 1), (said[0].upper() if opens else said[0].lower()) + said[1:])

    def _links(self, earlier: t.Sentence, sentence: t.Sentence) -> Iterator[Edit]:
        start, body, end = sentence.span[0], sentence.body.span[0], earlier.span[1]
        first = self.text[body].lower()
        if not sentence.link:
            yield self._opening(start, "Then, " if self.text[start : start + 3] == "If " else "Then ")
            yield from (self._opening(start, words) for words in _LINKS)
        elif sentence.link == "then":
            yield from (self._opening(start, words, body) for words in ("", *_LINKS))
        else:
            yield Edit((end, body + 1), f". {first.upper()}")
        for joint in (*(f" {word} " for word in _JOINTS), ", then "):
            yield Edit((end, body + 1), joint + first)
        one, two = earlier.body.span, sentence.body.span
        cased = (
            (str.upper if self.text[place[0]].isupper() or not link else str.lower)(words[0]) + words[1:]
            for words, place, link in (
                (self._at(two), one, earlier.link),
                (self._at(one), two, sentence.link),
            )
        )
        yield Edit((one[0], two[1]), self.text[one[1] : two[0]].join(cased))

    def _connectives(self, sentence: t.Sentence) -> Iterator[Edit]:
        for node in walk(sentence):
            match node:
                case t.And(parts=parts) | t.Or(options=parts):
                    gaps = [(one.span[1], two.span[0]) for one, two in pairwise(parts)]
                case t.To(cost=cost, benefit=benefit):
                    gaps = [(cost.span[1], benefit.span[0])]
                case _:
                    continue
            for start, end in (gap for gap in gaps if self._at(gap).strip(" ,") in _JOINTS):
                yield from (Edit((start, end), words) for words in (*(f" {x} " for x in _JOINTS), ". Then "))

    def _mays(self, sentence: t.Sentence) -> Iterator[Edit]:
        for may in find(sentence, t.May):
            if found := re.match(r"(?i)you may ", self._at(may.span)):
                yield self._opening(may.span[0], "", may.span[0] + found.end())
        for start in dict.fromkeys(by.span[0] for by in find(sentence, t.By) if by.player == t.YOU):
            yield self._opening(start, "you may get " if self.text[start] == "+" else "you may ")

    def _bounds(self, sentence: t.Sentence) -> Iterator[Edit]:
        for found in self._inside(sentence, r"\d+"):
            value, start = int(found[0]), found.start() - self.text.endswith("$", 0, found.start())
            yield Edit((start, start), "up to ")
            for other in dict.fromkeys([*self.numbers, value + 1, value - 1]):
                if other > 0 and other != value:
                    yield from self._agreeing(found.span(), str(other), (value == 1) != (other == 1))
        for old, new in (*_BOUNDS, *_BOUNDS_DROPPED):
            yield from (Edit(found.span(), new) for found in self._inside(sentence, old))
        for span in self._articles(sentence, r"(an?|one) "):
            for other in dict.fromkeys([*self.numbers, 2]):
                for words in (f"{other} ", f"up to {other} ") if other > 1 else ():
                    yield from self._agreeing(span, words, True)

    def _owners(self, sentence: t.Sentence) -> Iterator[Edit]:
        for pattern, others in _OWNERS:
            yield from (
                Edit(found.span(), words) for found in self._inside(sentence, pattern) for words in others
            )
        for span in self._articles(sentence, r"an? (?!opponent)"):
            yield Edit(span, "an opponent's ")
            yield from self._agreeing(span, "one of your ", True)
        for span in self._articles(sentence, r"(up to )?\d+ (?!of )"):
            yield from (Edit((span[1], span[1]), f"of {whose} ") for whose in ("your", "an opponent's"))
        for span in self._articles(sentence, r"(an|your) opponent's "):
            yield Edit(span, "a ")
            yield from self._agreeing(span, "one of your ", True)
        for span in self._articles(sentence, r"one of (your|an opponent's) "):
            for words in ("a ", "an opponent's "):
                yield from self._agreeing(span, words, True)
        yield from (
            Edit(found.span(), "") for found in self._inside(sentence, r"(?<=\d )of (your|an opponent's) ")
        )

    def _conditions(self, sentence: t.Sentence) -> Iterator[Edit]:
        for conditional in find(sentence, t.If):
            (start, end), body = conditional.span, conditional.body.span
            yield Edit((body[1], end), "") if conditional.trailing else self._opening(start, "", body[0])
        for condition in self.conditions if not isinstance(sentence.body, t.If) else ():
            yield self._opening(sentence.body.span[0], f"if {condition}, ")

    def _inside(self, sentence: t.Sentence, pattern: str) -> Iterator[re.Match[str]]:
        return re.compile(pattern).finditer(self.text, *sentence.span)

    def _articles(self, sentence: t.Sentence, pattern: str) -> Iterator[Span]:
        """The words that open each noun phrase, where they fit the pattern."""
        starts = dict.fromkeys(pick.span[0] for pick in find(sentence, t.Pick) if pick.noun.sort != "player")
        return (found.span() for start in starts if (found := re.compile(pattern).match(self.text, start)))

    def _agreeing(self, span: Span, words: str, other_number: bool) -> Iterator[Edit]:
        """Any of the next few words may be the noun that must agree."""
        yield Edit(span, words)
        following = re.compile(r"(?: ?[\w'-]+){0,4}").match(self.text, span[1])
        assert following is not None
        singulars = {several: one for one, several in self.plurals.items()}
        for word in (
            re.compile(r"[A-Za-z]{3,}").finditer(self.text, *following.span()) if other_number else ()
        ):
            noun = word[0]
            turned = (
                self.plurals.get(noun)
                or singulars.get(noun)
                or (noun[:-1] if noun[-1] == "s" else plural(noun))
            )
            yield Edit((span[0], word.end()), words + self.text[span[1] : word.start()] + turned)
