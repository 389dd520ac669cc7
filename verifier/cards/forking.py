"""State that is copied to try a reading, or changed for a while."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any, Self


class Forkable:
    def fork(self) -> Self:
        """A copy on which to try a reading."""
        other = copy(self)
        vars(other).update(
            {name: copy(part) for name, part in vars(self).items() if type(part) in (list, dict, set)}
        )
        return other

    @contextmanager
    def setting(self, **values: Any) -> Iterator[None]:
        before = {name: getattr(self, name) for name in values}
        vars(self).update(values)
        yield
        vars(self).update(before)
