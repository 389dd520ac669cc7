"""Subtypes and titles. They are data: a bundled list, the cards that are loaded, and the user's own."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path

from verifier.game import Context, Phrases, Token

from ..cards.figures import tag

_NO_SUBTYPE = re.compile(
    r".*(ed|ly|ing|est|ous|able|ful)|enemy|ally|single|target|same|new|old|adjacent|active|big|small|large|"
    r"last|second|some|several|few|any|cheap|expensive|free|rival|own|extra|green|white|black|purple|orange"
)
"""Unknown words that are likelier to be a rule than a subtype."""
_HEADS = {"character", "characters", "die", "dice", "upgrade", "support", "supports", "plot", "card", "event"}
_INSIDE_TITLES = {"the", "of", "-", "'s"}


@dataclass(frozen=True)
class Word:
    value: str
    raw: str
    plural: bool = False
    known: bool = True


@cache
def _bundled() -> tuple[str, ...]:
    return tuple(Path(__file__).with_name("subtypes.txt").read_text(encoding="utf-8").split())


def _plural(word: str) -> str:
    return (
        word[:-1] + "ies" if re.search(r"[^aeiou]y$", word) else word + ("es" if word.endswith("ch") else "s")
    )


class Vocabulary:
    def __init__(self, context: Context, grammar_words: frozenset[str]) -> None:
        printed = {name for card in context.pool for name in card.figures.get("subtypes", ())}
        self.subtypes = tuple(
            sorted({*_bundled(), *printed, *map(tag, context.vocabulary.get("subtypes", ()))})
        )
        self.titles = tuple(
            sorted({*(card.name for card in context.pool), *context.vocabulary.get("titles", ())})
        )
        self._grammar_words = grammar_words

    @cached_property
    def _subtypes(self) -> Phrases[Word]:
        return Phrases(
            (spelling, Word(name, spelling, plural))
            for name in self.subtypes
            for form, plural in ((name, False), (_plural(name), True))
            for spelling in (form, form.replace("-", " "))
        )

    @cached_property
    def _titles(self) -> dict[str, list[str]]:
        by_first: dict[str, list[str]] = {}
        for title in self.titles:
            if first := re.search(r"\w+", title):
                by_first.setdefault(first[0].casefold(), []).append(title)
        return by_first

    def subtype(self, tokens: Sequence[Token], start: int) -> Iterator[tuple[int, Word]]:
        known = list(self._subtypes(tokens, start))
        if known and tokens[start].raw[0].isupper():
            longest = max(end for end, _ in known)
            titles = (end for end, _ in self._known_titles(tokens, start) if tokens[end - 1].raw[0].isupper())
            if any(end > longest for end in titles):
                return
        yield from known
        word, before = tokens[start].word, [token.word for token in tokens[max(start - 2, 0) : start]]
        after = tokens[start + 1].word if start + 1 < len(tokens) else ""
        clear = after in _HEADS or (before in (["spot", "a"], ["spot", "an"]) and tokens[start].raw.islower())
        if (
            known
            or not clear
            or not word.isalpha()
            or word in self._grammar_words
            or _NO_SUBTYPE.fullmatch(word)
        ):
            return
        named = tokens[start].raw[0].isupper() and (
            (
                start > 1
                and tokens[start - 1].raw[0].isupper()
                and tokens[start - 1].word not in self._grammar_words
            )
            or any(self._known_titles(tokens, start))
        )
        named = named or any(end > start for end, _ in self._subtypes(tokens, max(start - 1, 0)))
        if not named and not difflib.get_close_matches(word, [*self._grammar_words, *self.subtypes], 1, 0.8):
            yield start + 1, Word(word, tokens[start].raw, known=False)

    def title(self, tokens: Sequence[Token], start: int) -> Iterator[tuple[int, Word]]:
        if not tokens[start].raw[0].isupper() and not tokens[start].raw[0].isdigit():
            return
        subtype_ends = {end for end, _ in self._subtypes(tokens, start)}
        known = [(end, word) for end, word in self._known_titles(tokens, start) if end not in subtype_ends]
        yield from sorted(known, key=lambda found: (-found[0], found[1].plural))[:1]
        end = self._end_of_name(tokens, start)
        guessed = end == start + 1 and any(self.subtype(tokens, start))
        if end > max([start, *(end for end, _ in known), *subtype_ends]) and not guessed:
            raw = _spelt(tokens[start:end])
            yield end, Word(raw, raw, known=False)

    def dotted_titles(self, text: str) -> list[str]:
        """Those in the text whose full stop ends no sentence."""
        return [title for title in self._dotted if title in text]

    @cached_property
    def _dotted(self) -> list[str]:
        return [title for title in self.titles if ". " in title]

    def _known_titles(self, tokens: Sequence[Token], start: int) -> Iterator[tuple[int, Word]]:
        first = tokens[start].raw.casefold()
        titles = [*self._titles.get(first, ()), *self._titles.get(first.removesuffix("s"), ())]
        forms = [
            (title + "s" * plural, Word(title, title, plural)) for title in titles for plural in (False, True)
        ]
        if forms:
            printed = [replace(token, word=token.raw.casefold()) for token in tokens]
            yield from Phrases(forms)(printed, start)

    def _end_of_name(self, tokens: Sequence[Token], start: int) -> int:
        """Where a run of capitalised words ends. One that the grammar knows cannot begin it."""

        def capital(index: int) -> bool:
            return index < len(tokens) and tokens[index].raw[0].isupper()

        def strange(index: int) -> bool:
            return capital(index) and tokens[index].word not in self._grammar_words

        if (
            not start
            or not strange(start)
            or (start > 1 and strange(start - 1))
            or tokens[start - 1].word in "•.-"
        ):
            return start
        end = start + 1
        while end < len(tokens):
            joined = tokens[end].word in _INSIDE_TITLES and capital(end + 1)
            numbered = tokens[end].word == "-" and end + 1 < len(tokens) and tokens[end + 1].raw[0].isdigit()
            if not (capital(end) or joined or numbered):
                break
            end += 1 if capital(end) else 2
        return end


def _spelt(tokens: Sequence[Token]) -> str:
    gaps = [" " * (after.span[0] > before.span[1]) for before, after in pairwise(tokens)]
    return "".join(token.raw + gap for token, gap in zip(tokens, [*gaps, ""], strict=True))
