"""Reads a sentence: drops the ill-typed parses, merges the equal, and never picks among the rest."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from ..lang import builder
from ..lang.fingerprint import fingerprint
from ..lang.program import Span
from ..lang.terms import BOOL, Var, fresh, lift
from .grammar import Grammar
from .nearest import nearest_phrases
from .parser import Terminal, TooAmbiguousError, Tree, parses
from .scene import DanglingError, MisfitError, Scene, Slip, Snag
from .tokens import Token, extent, number, tokenise

T = TypeVar("T")

UNREAD = "unread"
"""The terminal for words that are not read. A rule that has it is tried only where no other parse exists."""


@dataclass(frozen=True)
class Phrase(Generic[T]):
    """A deferred phrase. Calling it records its statements and gives its value."""

    span: Span
    text: str
    _build: Callable[[], T]

    def __call__(self) -> T:
        return self._build()


@dataclass(frozen=True)
class Read:
    value: Any


@dataclass(frozen=True)
class _Attempt:
    tree: Tree
    value: Any
    recording: builder.Recording
    scene: dict[str, Any]


def read(
    grammar: Grammar,
    category: str,
    tokens: Sequence[Token],
    scene: Scene,
    finish: Callable[[Any], Any] = lambda value: value,
    gaps: Terminal | None = None,
) -> Read | Snag:
    """Records the meaning of the tokens, or says why it cannot and records nothing.

    Parses are compared by their statements and by `finish(value)`, which must be made of terms, procedures,
    tuples and plain values. `gaps` says which stretches of words may stand as UNREAD.
    """
    reader = _Reader(grammar, category, scene, finish)
    try:
        found = reader.meanings(tokens, scene.terminals) or reader.with_one_slip(tokens)
        if not found and gaps and not reader.misfits:
            found = reader.meanings(tokens, {**scene.terminals, UNREAD: gaps})
            fewest = min((_unread_words(attempt.tree) for attempt in found), default=0)
            found = [attempt for attempt in found if _unread_words(attempt.tree) == fewest]
            found = found if len(found) == 1 else []
    except TooAmbiguousError:
        return _snag("unread", tokens, scene, "it is too long, or can be parsed in too many ways")
    if len(found) > 1 and scene.take is None:
        readings = tuple(_bracketed(attempt.tree, tokens, grammar) for attempt in found)
        return replace(_snag("ambiguous", tokens, scene, "it can be read in several ways"), parses=readings)
    if not found:
        return reader.failure(tokens)
    taken = found[min(scene.take or 0, len(found) - 1)]
    scene.restore(taken.scene)
    scene.slips += _disagreements(taken.tree, tokens)
    builder.include(taken.recording)
    return Read(taken.value)


def leave_unread(scene: Scene, snag: Snag) -> Var:
    """Records words as an effect that may do anything, and gives whether it was fully resolved."""
    scene.snags.append(snag)
    # Not every phrase mentions its number, but "that many" could mean any that is printed earlier.
    # A lone word, such as a new keyword, has no room to point back.
    reach = snag.span[0] if len(tokenise(snag.text)) > 1 else 0
    earlier = (number(token.word) for token in tokenise(scene.text, (0, reach)))
    printed = [lift(amount) for amount in earlier if amount is not None]
    resolved = builder.unread(snag.text, scene.card, [*scene.bindings(), *printed])
    scene.mentions.clear()
    scene.after_unread = True
    return resolved


def explain_gap(grammar: Grammar, tokens: Sequence[Token], scene: Scene) -> Snag:
    """Why words have no parse: a likely typo, else a word that no phrase has."""
    covered = {
        index
        for terminal in scene.terminals.values()
        for start in range(len(tokens))
        for end, _ in terminal(tokens, start)
        for index in range(start, end)
    }
    strange = [t for n, t in enumerate(tokens) if n not in covered and t.word not in grammar.words]
    strange = [token for token in strange if token.word.isalpha() and number(token.word) is None]
    cause = f'no phrase has the word "{strange[0].raw}"' if strange else "no phrase fits these words"
    for token in strange:
        near = [
            word
            for word in grammar.words
            if word[0] == token.word[0] and abs(len(word) - len(token.word)) < 2
        ]
        if close := difflib.get_close_matches(token.word, sorted(near), n=1, cutoff=0.75):
            cause = f'"{token.raw}" is not a known word; did you mean "{close[0]}"?'
            break
    nearest = nearest_phrases(grammar, {token.word for token in tokens})
    return replace(_snag("unread", tokens, scene, cause), nearest=nearest)


class _Reader:
    def __init__(self, grammar: Grammar, category: str, scene: Scene, finish: Callable[[Any], Any]) -> None:
        self._grammar, self._category, self._scene, self._finish = grammar, category, scene, finish
        self.misfits: list[MisfitError] = []

    def meanings(self, tokens: Sequence[Token], terminals: Any) -> list[_Attempt]:
        scene, trees = self._scene, parses(self._grammar, self._category, tokens, terminals)
        if any(part.overflow for tree in trees for part in tree.walk()):
            raise TooAmbiguousError
        before, threshold = scene.saved(), _serial(fresh(BOOL).name)
        distinct: dict[Hashable, _Attempt] = {}
        for tree in trees:
            try:
                with builder.record() as recording:
                    value = self._finish(self._build(tree, tokens))
                key = len(trees) > 1 and _identity((recording.block, value), threshold)
                distinct.setdefault(key, _Attempt(tree, value, recording, scene.saved()))
            except MisfitError as misfit:
                self.misfits.append(misfit)
            finally:
                scene.restore(before)
        return list(distinct.values())

    def with_one_slip(self, tokens: Sequence[Token]) -> list[_Attempt]:
        """The one meaning, if there is just one, that a singular for a plural or the reverse would give."""
        if self.misfits:
            return []
        found: list[_Attempt] = []
        for index, token in enumerate(tokens):
            other = token.word[:-1] if token.word.endswith("s") else token.word + "s"
            if len(token.word) > 2 and other in self._grammar.words and other not in ("its", "has", "it"):
                mended = [*tokens[:index], replace(token, word=other), *tokens[index + 1 :]]
                for attempt in self.meanings(mended, self._scene.terminals):
                    attempt.scene["slips"].append(Slip(token.span, f'"{token.raw}" was read as "{other}"'))
                    found.append(attempt)
        self.misfits.clear()
        return found if len(found) == 1 else []

    def failure(self, tokens: Sequence[Token]) -> Snag:
        if not self.misfits:
            return explain_gap(self._grammar, tokens, self._scene)
        # A reference dangles only if no parse failed for want of something in the model.
        others = [misfit for misfit in self.misfits if not isinstance(misfit, DanglingError)]
        return _snag(
            "unread" if others else "dangling", tokens, self._scene, str((others or self.misfits)[0])
        )

    def _build(self, tree: Tree, tokens: Sequence[Token]) -> Any:
        if tree.rule is None:
            return tree.arguments[0]
        arguments = [self._argument(a, tokens) if isinstance(a, Tree) else a for a in tree.arguments]
        scene = self._scene
        outer, scene.span = scene.span, extent(tokens[tree.start : tree.end])
        value = tree.rule.meaning(scene, *arguments)
        scene.span = outer
        return value

    def _argument(self, tree: Tree, tokens: Sequence[Token]) -> Any:
        if tree.category not in self._grammar.deferred:
            return self._build(tree, tokens)
        span = extent(tokens[tree.start : tree.end])
        return Phrase(span, self._scene.text[slice(*span)], lambda: self._build(tree, tokens))


def _snag(kind: Any, tokens: Sequence[Token], scene: Scene, cause: str) -> Snag:
    span = extent(tokens)
    return Snag(kind, span, scene.text[slice(*span)], cause)


def _serial(name: str) -> int:
    return int(name.rpartition("#")[2]) if "#" in name else -1


def _identity(meaning: tuple[Any, ...], threshold: int) -> Hashable:
    """A fingerprint in which variables of earlier sentences keep their names."""
    variables: dict[str, Var] = {}
    return fingerprint(meaning, variables), tuple(
        name if _serial(name) < threshold else "" for name in variables
    )


def _unread_words(tree: Tree) -> int:
    return sum(part.end - part.start for part in tree.walk() if part.category == UNREAD)


def _disagreements(tree: Tree, tokens: Sequence[Token]) -> Iterator[Slip]:
    for index in sorted(index for part in tree.walk() for index in part.counted if index):
        count, noun = number(tokens[index - 1].word), tokens[index]
        if count is not None and (count == 1) == noun.word.endswith("s"):
            words = f"{tokens[index - 1].raw} {noun.raw}"
            yield Slip(extent(tokens[index - 1 : index + 1]), f'"{words}" mixes singular and plural')


def _bracketed(tree: Tree, tokens: Sequence[Token], grammar: Grammar) -> str:
    words = [token.raw for token in tokens]
    for start, end in {(part.start, part.end) for part in tree.walk() if part.category in grammar.deferred}:
        if 1 < end - start < len(words):
            words[start], words[end - 1] = f"[{words[start]}", f"{words[end - 1]}]"
    return " ".join(words).replace(" ,", ",").replace(" 's", "'s")
