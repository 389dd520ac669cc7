"""Wordings that the pool seldom has, each with the one that it has in their place."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import filterfalse, permutations

from rapidfuzz.distance import OSA

from ...results import Span
from ...text.grammar import Grammar, Part, Word, expand
from ...text.tokens import number
from .concordance import CLAUSE_ENDS, STOP, Concordance, Text, Words, counted
from .suspects import Edit, Variant

_USUAL, _RARE = 10, 0.05
"""So many cards make a wording usual, and another is rare where it has no more than this share of both."""
_SMALL_WORDS, _MOST_CHANGED = 30, 2
"""A clause is held against those that differ from it in order, and in so few of the pool's commonest words."""
_MOST_TRIED = 6
_UNSPACED = "',:;"


class Usage:
    def __init__(self, pool: Concordance, grammar: Grammar) -> None:
        self._pool, self._grammar = pool, grammar
        self._contenders = cache(self._work_out_contenders)
        self._usual_before = cache(self._work_out_usual_before)

    def variants(self, text: Text) -> Iterator[Variant]:
        """Any of them may mean something else: only reading it tells."""
        if len(self._pool.texts) > _USUAL:
            found: dict[int, list[Variant]] = defaultdict(list)
            for kind in (self._phrases, self._capitals, self._clauses):
                for index, variant in kind(text):
                    found[index].append(variant)
            for index in sorted(found):
                yield from sorted(found[index], key=lambda one: -one.usual)[:_MOST_TRIED]
            yield from self._stops(text)

    def _stops(self, text: Text) -> Iterator[Variant]:
        for index, has_stop in text.line_ends():
            if has_stop or STOP in text.words[max(index - 3, 0) : index]:
                continue
            token = text.tokens[index]
            mine, usual = (self._pool.line_ends[token.word, stop] for stop in (False, True))
            if _is_rare(mine - 1, usual):
                yield Variant(Edit(token.span, token.raw + STOP), token.span, usual, mine - 1)

    def _phrases(self, text: Text) -> Iterator[tuple[int, Variant]]:
        words = text.words
        for start, word in enumerate(words[1:-1], 1):
            for own in self._swaps.get(word, ()):
                if (end := start + len(own)) < len(words) and words[start:end] == own:
                    for other in self._contenders(words[start - 1], own, words[end]):
                        yield from ((start, one) for one in self._in_place_of(text, start, own, other))

    def _work_out_contenders(self, before: str, own: Words, after: str) -> list[Words]:
        """Those that could be usual between these words. Cards share most such places, and nearly none has any."""

        def could_be_usual(key: Words, left: Words) -> bool:
            usual = self._pool.in_all((*left, *key, after))
            return usual >= _USUAL and _is_rare(self._pool.in_all((*left, *own, after)) - 1, usual)

        keys = self._usual_before(own, after)
        return [other for other, key in keys if could_be_usual(key, ()) or could_be_usual(key, (before,))]

    def _work_out_usual_before(self, own: Words, after: str) -> list[tuple[Words, Words]]:
        keys = ((other, tuple(map(counted, other))) for other in self._swaps[own[0]][own])
        return [(other, key) for other, key in keys if self._pool.in_all((*key, after)[-3:]) >= _USUAL]

    def _in_place_of(self, text: Text, start: int, own: Words, other: Words) -> Iterator[Variant]:
        words, end, key = text.words, start + len(own), tuple(map(counted, other))
        if not self._is_like_for_like(text, own, key):
            return
        # Cards that have the same words around it are likely to mean the same by it.
        for left in (1, 0) if all(map(str.isalnum, (own[0], key[0], words[end]))) else (1,):
            before, after = words[start - left : start], words[end]
            mine, usual = (self._pool.count((*before, *run, after), text) for run in (own, key))
            if _is_rare(mine, usual):
                yield self._variant(text, (start, end), other, (start - left, end + 1), usual, mine)
            if mine + usual >= _USUAL or mine > 1:
                break

    def _is_like_for_like(self, text: Text, own: Words, other: Words) -> bool:
        """Words that are common elsewhere, as "in" is beside "from", have other senses, which spoil the count."""
        marks = [not any(map(str.isalnum, run)) for run in (own, other)]
        if any(marks):
            return all(marks)
        is_respelt = other[0].isdecimal() or OSA.distance(" ".join(own), " ".join(other)) == 1
        return is_respelt or self._pool.count(own, text) <= 2 * _RARE * self._pool.count(other, text)

    def _capitals(self, text: Text) -> Iterator[tuple[int, Variant]]:
        for index, token in enumerate(text.tokens[1:-1], 1):
            other = token.raw.lower() if token.raw.istitle() else token.raw.capitalize()
            if (
                usual := self._pool.spellings.get((other, text.words[index + 1]), 0)
            ) >= _USUAL and other != token.raw:
                yield from ((index, one) for one in self._respelt(text, index, other, usual))

    def _respelt(self, text: Text, index: int, other: str, usual: int) -> Iterator[Variant]:
        token, after = text.tokens[index], text.words[index + 1]
        in_a_title = token.raw.istitle() and any(
            text.tokens[at].raw.istitle() and text.words[at] not in self._grammar.words
            for at in (index - 1, index + 1)
        )
        if token.word in self._grammar.words and not in_a_title and not text.opens_a_sentence(index):
            mine = self._pool.spellings[token.raw, after]
            if not text.text.isupper() and _is_rare(mine - 1, usual):
                yield Variant(Edit(token.span, other), _span(text, index, index + 2), usual, mine - 1)

    def _clauses(self, text: Text) -> Iterator[tuple[int, Variant]]:
        end = len(text.words) - 1
        for start in range(end - 1, 0, -1):
            if text.words[start] in CLAUSE_ENDS:
                end = start
            elif (alike := self._usual_clauses.get(text.words[start])) and (
                others := alike.get(self._gist(text.words[start:end]))
            ):
                yield from ((start, one) for one in self._reordered(text, start, end, others))

    def _reordered(self, text: Text, start: int, end: int, others: Sequence[Words]) -> Iterator[Variant]:
        own = text.words[start:end]
        for other in (one for one in others if one != own):
            numbers = [token.raw for token in text.tokens[start:end] if token.word.isdecimal()]
            changed = (Counter(own) - Counter(other)) + (Counter(other) - Counter(own))
            if changed.total() <= _MOST_CHANGED and len(numbers) < 2:
                mine, usual = (self._pool.count(run, text) for run in (own, other))
                if _is_rare(mine, usual):
                    said = tuple(numbers[0] if numbers and word.isdecimal() else word for word in other)
                    yield self._variant(text, (start, end), said, (start, end), usual, mine)

    def _variant(
        self, text: Text, replaced: Span, words: Words, context: Span, usual: int, own: int
    ) -> Variant:
        """`replaced` and `context` count tokens."""
        said = ""
        for word in words:
            spelt = word.capitalize() if word in self._pool.capitalised else word
            said += " " * (bool(said) and word[0] not in _UNSPACED) + (
                f"[{word[1:]}]" if word[0] == "#" else spelt
            )
        start, end = _span(text, *replaced)
        if said[0] in _UNSPACED:
            start -= text.text[start - 1 : start] == " "
        elif text.text[start - 1 : start].isalnum():
            said = f" {said}"
        if text.opens_a_sentence(replaced[0]):
            said = said[0].upper() + said[1:]
        around = _span(text, *context)
        return Variant(Edit((start, end), said), (min(around[0], start), around[1]), usual, own)

    @cached_property
    def _small_words(self) -> frozenset[str]:
        counts = self._pool.words
        commonest = sorted(counts, key=lambda word: (-counts[word], word))[:_SMALL_WORDS]
        return frozenset(word for word in commonest if word.isalpha() and len(word) <= len("your"))

    def _gist(self, clause: Words) -> Words:
        return tuple(sorted(filterfalse(self._small_words.__contains__, clause)))

    @cached_property
    def _usual_clauses(self) -> dict[str, dict[Words, list[Words]]]:
        """By their first word, and then by their gist."""
        found: dict[str, dict[Words, list[Words]]] = {}
        for clause in sorted(clause for clause, count in self._pool.clauses.items() if count >= _USUAL // 2):
            if len(clause) > 2:
                found.setdefault(clause[0], {}).setdefault(self._gist(clause), []).append(clause)
        return found

    @cached_property
    def _swaps(self) -> dict[str, dict[Words, list[Words]]]:
        """By their first word: runs of words, each with those that the grammar lets stand for it somewhere."""
        found: dict[str, dict[Words, list[Words]]] = defaultdict(dict)
        for own, other in _interchangeable(self._grammar):
            if all(self._pool.words[word] >= _USUAL for word in other):
                found[own[0]].setdefault(own, []).append(other)
        for word in filter(str.isalpha, self._pool.words):
            if (value := number(word)) is not None:
                found[word].setdefault((word,), []).append((str(value),))
        return found


def _is_rare(own: int, usual: int) -> bool:
    return usual >= _USUAL and own <= _RARE * (own + usual)


@cache
def _interchangeable(grammar: Grammar) -> list[tuple[Words, Words]]:
    pairs = (_swap(*both) for wordings in _alike(grammar) for both in permutations(wordings, 2))
    return sorted({pair for pair in pairs if pair})


def _alike(grammar: Grammar) -> Iterable[set[Words]]:
    """Sets of wordings that give one tree. A slot is the word "{}"."""
    sets: dict[object, set[Words]] = defaultdict(set)
    for synonym in grammar.synonyms:
        for pattern in (synonym.means, *[synonym.words] * (not synonym.slip)):
            sets[synonym.means].update(_wording(parts, 0) for parts in expand(pattern))
    for rule in grammar:
        for form in (0, 1) if rule.synonym is None else ():
            sets[rule.category, id(rule.template), rule.holes, form].add(_wording(rule.parts, form))
    return sets.values()


def _wording(parts: Sequence[Part], form: int) -> Words:
    return tuple(part[form].casefold() if isinstance(part, Word) else "{}" for part in parts)


def _swap(own: Words, other: Words) -> tuple[Words, Words] | None:
    """The one run of words in which they differ. Words that one merely leaves out may be there for clarity."""
    while own and other and own[0] == other[0]:
        own, other = own[1:], other[1:]
    while own and other and own[-1] == other[-1]:
        own, other = own[:-1], other[:-1]
    return (own, other) if own and other and "{}" not in (*own, *other) else None


def _span(text: Text, start: int, end: int) -> Span:
    """Without a stop at either end."""
    inside = [text.tokens[at] for at in range(start, end) if text.words[at] != STOP] or [text.tokens[start]]
    return inside[0].span[0], inside[-1].span[1]
