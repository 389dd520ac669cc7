"""The decisions that have outlived their wording, each with the command that approves it."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from ..analysis.check import needs_review
from ..analysis.decisions.records import Change, approval_of, change, printed_change
from ..analysis.decisions.rulings import Standing
from ..analysis.decisions.spelling import words_of
from ..batch import Setup
from ..errors import Place
from ..files.records import Card
from ..results import Finding, Review
from ..values import by_value
from .workspace import Workspace

Decision = Literal["reads_as", "accept"]


def outlived(setup: Setup, card: Card, before: tuple[Setup, Card] | None) -> dict[Decision, Change]:
    """One that has no record, and that the card had `before` too, was made on that wording."""
    game, context = setup.game, setup.context
    found: dict[Decision, Change] = {}
    decisions: tuple[Decision, ...] = ("reads_as", "accept")
    for decision in decisions:
        if (words := getattr(card, decision)) is None:
            continue
        records = [card.approved]
        if before and words_of(getattr(before[1], decision) or "") == words_of(words):
            records += [before[1].approved, approval_of(game, before[1], before[0].context)]
        then = next((one for one in records if one and (decision == "reads_as" or one.figures)), None)
        compare = printed_change if decision == "reads_as" else change
        if then and (changed := compare(game, context, card, then)):
            found[decision] = changed
    return found


@by_value
class Reviewer:
    """It has the options of the command that is running, so that `approve` is given the same files."""

    workspace: Workspace
    paths: Sequence[Path] = ()
    base: str | None = None
    baseline: Path | None = None

    def review(self, card: Card, changed: Change) -> Review:
        return Review(changed.old, changed.new, changed.remarks, self._command(card))

    def finding(self, decision: str, card: Card, changed: Change, place: Place) -> Finding:
        return needs_review.finding(decision, card, self.review(card, changed), place)

    def of_card(self, card: Card, changes: dict[Decision, Change]) -> Iterator[Finding]:
        for decision, changed in changes.items():
            said = f'Its {decision}, "{getattr(card, decision)}",'
            yield self.finding(said, card, changed, card.source.place(("text",)))

    def of_ruling(self, standing: Standing) -> Iterator[Finding]:
        ruling = standing.ruling
        for card, changed in standing.changes:
            yield self.finding(f'The ruling "{ruling.name}"', card, changed, ruling.source.place(("name",)))

    def covers(self, file: Path) -> bool:
        given = (*self.paths, *(self.workspace.cards or self.workspace.settings.card_paths))
        return any(path.resolve() in (file.resolve(), file.resolve().parent) for path in given)

    def _command(self, card: Card) -> str:
        workspace = self.workspace
        options = [
            *(("--cards", path) for path in workspace.cards),
            ("--game", workspace.named_game and workspace.named_game.name),
            ("--rules", workspace.rules),
            *(("--reading", f"{name}={value}") for name, value in workspace.readings.items()),
            ("--config", workspace.config),
            ("--base", self.base),
            ("--baseline", self.baseline != workspace.settings.baseline and self.baseline),
        ]
        flags = [str(word) for option in options if option[1] for word in option]
        named = [card.code or card.name, *map(str, self.paths)]
        words = [*flags, "--", *named] if any(word.startswith("-") for word in named) else [*named, *flags]
        return shlex.join(["verifier", "approve", *words])
