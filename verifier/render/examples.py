"""A witness as reports tell it: a start, and from it one run, or one under each wording."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..results import CardDiff, DiffResult, StateData, TraceLine, Witness
from ..values import by_value
from .phrases import step_text
from .states import Change, changes, state_lines


@by_value
class Run:
    title: str
    steps: tuple[TraceLine, ...]
    end: StateData
    changes: list[Change]

    @property
    def ending(self) -> str:
        return "; ".join(map(str, self.changes)) or "nothing has changed"


@by_value
class Example:
    title: str
    start: StateData
    moves: tuple[str, ...] = ()
    runs: tuple[Run, ...] = ()

    def lines(self) -> list[str]:
        """Without its steps, for a message that has little room."""
        return [
            f"{self.title}: {'; '.join(state_lines(self.start))}",
            *([f"Moves: {'; '.join(self.moves)}"] if self.moves else []),
            *(f"{run.title or 'At the end'}: {run.ending}" for run in self.runs),
        ]


def witness_examples(witness: Witness | None, defaults: Mapping[str, Any]) -> list[Example]:
    if witness is None:
        return []
    run = Run("", witness.steps, witness.end, changes(witness.start, witness.end, defaults))
    title = "Smallest example" if witness.minimised else "Example"
    if not witness.complete:
        title += ", as far as the text is understood"
    return [Example(title, witness.start, witness.moves, (run,))]


def diff_examples(card: CardDiff, result: DiffResult) -> list[Example]:
    """The case that tells the wordings apart, and the cases that bear on the intent."""
    leak = card.intent.leak if card.intent else None
    titled = [("Example", card.witness)] if card.witness != leak else []
    examples = []
    for title, witness in [*titled, ("An example outside the intent", leak)]:
        if witness is None:
            continue
        sides = [
            ("Old wording", witness.old_steps, witness.old_end, witness.old),
            ("New wording", witness.new_steps, witness.new_end, witness.new),
        ]
        runs = tuple(
            Run(name, steps, last, changes(witness.start, last, result.new.defaults))
            for name, steps, end, ends in sides
            for last in (ends[:1] if end is None else [end])
        )
        examples.append(Example(title, witness.start, witness.moves, runs))
    if card.intent and card.intent.unchanged_state is not None:
        examples.append(
            Example("A table inside the intent where nothing changes", card.intent.unchanged_state)
        )
    return examples


def is_heading(line: TraceLine) -> bool:
    """The lines up to the next heading tell what this one did."""
    return line.kind in ("effect", "move")


def numbered(line: TraceLine) -> str:
    return f"{line.effect}. {line.text}" if line.kind == "effect" and line.effect else step_text(line)
