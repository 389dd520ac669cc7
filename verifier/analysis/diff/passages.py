"""The unread passages of two wordings, and what they let a verdict say."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from ...game.base import Reading
from ...text.failures import Snag
from ...text.tokens import tokenise


def same_tree(old: Reading, new: Reading) -> bool:
    """Whether the two cards say the same, so that unread words in them must mean the same too."""
    return old.trees == new.trees if old.trees else old.text == new.text


def changed_passages(old: Sequence[Snag], new: Sequence[Snag]) -> list[Snag]:
    """Those that the two do not have equally often, the new wording's first."""
    before, after = (Counter(map(_words, snags)) for snags in (old, new))
    return [snag for snag in (*new, *old) if before[_words(snag)] != after[_words(snag)]]


def quoted(snags: Iterable[Snag]) -> str:
    return ", ".join(dict.fromkeys(f'"{snag.text}"' for snag in snags))


def _words(snag: Snag) -> Hashable:
    return tuple(token.word for token in tokenise(snag.text))
