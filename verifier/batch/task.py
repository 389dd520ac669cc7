"""What a batch does with each item."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, TypeVar

from .setup import Setup

Item = TypeVar("Item")
Result = TypeVar("Result")


class Task(ABC, Generic[Item, Result]):
    """A task and its items are sent to workers, so they hold plain records and `Setup`s."""

    result: ClassVar[Any]
    """The type of a result: dataclasses, tuples and JSON values. It holds no position in a file."""
    few: ClassVar[int] = 6
    """So many items take less time than starting workers would save."""

    @abstractmethod
    def work(self, item: Item) -> Result:
        """An error raised here ends the batch: the first item's, where several fail."""

    @abstractmethod
    def lost(self, item: Item, why: str) -> Result:
        """The result for an item whose worker died or ran out of memory. It is never cached."""

    def key(self, item: Item) -> object:
        """What the result depends on besides its setups, as records and JSON values; None is never cached."""
        return None

    def setups(self, item: Item) -> Sequence[Setup]:
        """Each in which the work is done. What it looks up in their pools completes the key."""
        return ()

    def prepare(self) -> None:
        """Does once, before workers start, what each of them would otherwise repeat."""
