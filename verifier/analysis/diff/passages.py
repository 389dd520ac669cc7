"""The unread passages of two wordings, and what they let a verdict say."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from ...game.base import Reading
from ...text.failures import ParseFailure
from ...text.tokens import tokenise


def same_tree(old: Reading, new: Reading) -> bool:
    """Whether the two cards say the same, so that unread words in them must mean the same too."""
    return old.trees == new.trees if old.trees else old.text == new.text


def changed_passages(old: Sequence[ParseFailure], new: Sequence[ParseFailure]) -> list[ParseFailure]:
    """Those that the two do not have equally often, the new wording's first."""
    before, after = (Counter(map(_words, failures)) for failures in (old, new))
    return [failure for failure in (*new, *old) if before[_words(failure)] != after[_words(failure)]]


def quoted(failures: Iterable[ParseFailure]) -> str:
    return ", ".join(dict.fromkeys(f'"{failure.text}"' for failure in failures))


def _words(failure: ParseFailure) -> Hashable:
    return tuple(token.word for token in tokenise(failure.text))
