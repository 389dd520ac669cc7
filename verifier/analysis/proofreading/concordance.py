"""How many cards of a pool have a run of words."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any, TypeAlias

from ...cards.layout import LINE, lay_out
from ...text.tokens import Token

Words: TypeAlias = tuple[str, ...]

STOP = "."
CLAUSE_ENDS = (STOP, ",", ":", ";", "-", "•", "(", ")")
_INDEXED = 3
_BEFORE_A_CAPITAL = (STOP, ":", "-", "•", "(", '"', "!", "?")


class Text:
    """A card's words between two stops. Line ends are stops too, and all numbers above 1 are alike."""

    def __init__(self, text: str) -> None:
        self.text = text
        start, end = (Token(STOP, "", (at, at)) for at in (0, len(text)))
        self.tokens = [start]
        words = [STOP]
        for token in (*lay_out(text, ())[0], end):
            if (word := counted(token.word)) != STOP or words[-1] != STOP:
                self.tokens.append(token)
                words.append(word)
        self.words: Words = tuple(words)
        self.joined = _joined(self.words)

    def runs(self) -> set[Words]:
        tails = [self.words[start:] for start in range(_INDEXED)]
        return set[Words]().union(*(zip(*tails[:size], strict=False) for size in range(1, _INDEXED + 1)))

    def clauses(self) -> set[Words]:
        parts = groupby(self.words, CLAUSE_ENDS.__contains__)
        return {tuple(run) for ends, run in parts if not ends}

    def opens_a_sentence(self, index: int) -> bool:
        return self.words[index - 1] in _BEFORE_A_CAPITAL

    def spellings(self) -> Iterator[tuple[str, str]]:
        """Each word that opens no sentence, in its own letter case, with the word after it."""
        for index, (token, _) in enumerate(pairwise(self.tokens)):
            if index and not self.opens_a_sentence(index):
                yield token.raw, self.words[index + 1]

    def line_ends(self) -> Iterator[tuple[int, bool]]:
        """The index of the last word of each line or sentence, and whether a full stop follows it."""
        for index, (token, after) in enumerate(pairwise(self.tokens)):
            if token.word.isalpha() and self.words[index + 1] == STOP:
                yield index, after.raw == STOP


class Concordance:
    """Cards with one text count once, so that a reprint does not vouch for its original."""

    def __init__(self) -> None:
        self.texts: dict[str, Text] = {}
        self.spellings: Counter[tuple[str, str]] = Counter()
        self.line_ends: Counter[tuple[str, bool]] = Counter()
        self.clauses: Counter[Words] = Counter()
        self.words: Counter[str] = Counter()
        self._having: dict[str, set[Text]] = defaultdict(set)
        """By word, the texts that have it."""
        self._runs: Counter[Words] = Counter()
        self._long_runs: dict[Words, int] = {}

    def hold(self, texts: Iterable[str]) -> None:
        """Just these. Only what has come or gone is counted, so that an edit costs little."""
        wanted = dict.fromkeys(texts)
        for gone in self.texts.keys() - wanted:
            for word in self.texts[gone].words:
                self._having[word].discard(self.texts[gone])
            for counts, keys in self._entries(self.texts.pop(gone)):
                counts.subtract(keys)
                for key in [key for key in keys if not counts[key]]:
                    del counts[key]
        for new in [text for text in wanted if text not in self.texts]:
            text = self.texts[new] = Text(new)
            for word in text.words:
                self._having[word].add(text)
            for counts, keys in self._entries(text):
                counts.update(keys)
        self._long_runs.clear()
        vars(self).pop("capitalised", None)

    def _entries(self, text: Text) -> list[tuple[Counter[Any], set[Any]]]:
        ends = {(text.words[at], stop) for at, stop in text.line_ends()}
        return [
            (self._runs, text.runs()),
            (self.words, set(text.words)),
            (self.spellings, set(text.spellings())),
            (self.line_ends, ends),
            (self.clauses, text.clauses()),
        ]

    def count(self, run: Words, besides: Text) -> int:
        """How many texts have it, apart from this one of them."""
        found = self.in_all(run)
        return found and found - (_joined(run) in besides.joined)

    def in_all(self, run: Words) -> int:
        if len(run) <= _INDEXED:
            return self._runs.get(run, 0)
        if run not in self._long_runs:
            joined = _joined(run)
            possible = all(part in self._runs for part in zip(run, run[1:], run[2:], strict=False))
            texts = set.intersection(*sorted(map(self._having.__getitem__, run), key=len)) if possible else ()
            self._long_runs[run] = sum(joined in text.joined for text in texts)
        return self._long_runs[run]

    @cached_property
    def capitalised(self) -> frozenset[str]:
        """The words that mostly have a capital in mid-sentence."""
        lead: Counter[str] = Counter()
        for (raw, _), cards in self.spellings.items():
            lead[raw.casefold()] += cards if raw[:1].isupper() else -cards
        return frozenset(+lead)


def counted(word: str) -> str:
    return STOP if word == LINE else "2" if word.isdecimal() and word not in "01" else word


def _joined(words: Sequence[str]) -> str:
    return f" {' '.join(words)} "
