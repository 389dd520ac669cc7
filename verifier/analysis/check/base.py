"""What a check is, and what it reports."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from types import ModuleType
from typing import TYPE_CHECKING

from ...results import Basis, DiffWitness, Level, Span, Witness

if TYPE_CHECKING:
    from .inspection import Inspection


@dataclass(frozen=True)
class Flaw:
    """A finding, before it is given its check, card and place."""

    message: str
    span: Span | None = None
    basis: Basis | None = None
    bounds: Mapping[str, int] = field(default_factory=dict)
    witness: Witness | None = None
    lenient: bool = False
    """Whether it is at most a warning."""


@dataclass(frozen=True)
class Check:
    name: str
    level: Level
    summary: str
    page: str
    """The rest of its manual page, in Markdown."""
    find: Callable[[Inspection], Iterable[Flaw]] | None
    """None for a check that is not about one card's text."""

    @classmethod
    def of(cls, module: ModuleType) -> Check:
        summary, _, page = (module.__doc__ or "").strip().partition("\n\n")
        name = name_of(module.__name__)
        return cls(name, module.LEVEL, summary.removesuffix("."), page, getattr(module, "find", None))

    def level_of(self, flaw: Flaw) -> Level:
        """An error never rests on a bounded search."""
        return (
            "warning" if self.level == "error" and (flaw.lenient or flaw.basis == "bounded") else self.level
        )


def name_of(module: str) -> str:
    return module.rpartition(".")[2].replace("_", "-")


def second_run(difference: DiffWitness | None) -> Witness | None:
    """The state that tells two meanings apart, with a run under the second of them."""
    if difference is None or difference.new_end is None:
        return None
    return Witness(difference.start, difference.new_steps, difference.new_end, difference.moves)
