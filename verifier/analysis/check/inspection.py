"""One card under check: what the checks may know and ask of it, and the report that they make."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from ...files.records import Card
from ...game.base import Context, Game, Reading, Request, vocabulary_in_key
from ...lang.fingerprint import fingerprint
from ...results import CardDiff, Finding
from ...smt.budget import economy
from ...text.failures import ParseFailure
from ..coverage import census
from ..depth import deep_stack
from ..show import ability_graph
from . import CHECKS
from .probe import Probe
from .report import Report
from .running import findings_of

if TYPE_CHECKING:
    from ..diff import Comparison


@deep_stack()
@economy()
def inspect(
    game: Game,
    card: Card,
    context: Context,
    checks: Sequence[str],
    switches: Sequence[str] = (),
    before: Reading | None = None,
) -> Report:
    """`switches` are readings to try besides the game's usual ones; `before` is the card at `--base`."""
    inspection = Inspection(game, card, context, switches, before)
    findings: list[Finding] = []
    undecided = []
    for check in map(CHECKS.__getitem__, checks):
        inspection.undecided = False
        if check.find:
            found = findings_of(
                check, partial(check.find, inspection), card, inspection.reading.text, game.rules
            )
            findings += map(inspection.with_graph, found)
        undecided += [check.name] if inspection.undecided else []
    notes = inspection.reading.notes if card.reads_as is not None or context.keywords else ()
    return Report(census(inspection.reading), tuple(findings), tuple(undecided), notes)


class Inspection:
    def __init__(
        self, game: Game, card: Card, context: Context, switches: Sequence[str], before: Reading | None
    ) -> None:
        self.game, self.card, self.context = game, card, context
        self.switches, self.before = switches, before
        self.reading = game.read(card, context)
        self.undecided = False
        """A check sets this where the budget left its question open."""
        self._compared: dict[tuple[int | None, Context, Context, bool], Comparison] = {}

    @cached_property
    def probes(self) -> list[Probe]:
        """One for each resolvable ability."""
        return [
            Probe(self.game, Request(self.context, self.card, number), ability)
            for number, ability in enumerate(self.reading.resolvable, 1)
        ]

    def failures(self, kind: str) -> list[ParseFailure]:
        return [failure for failure in self.reading.failures if failure.kind == kind]

    def words(self, span: tuple[int, int]) -> str:
        return " ".join(self.reading.text[slice(*span)].split()).removesuffix(".")

    def with_graph(self, finding: Finding) -> Finding:
        """With that of the ability that it is about, if it rests on what the ability does."""
        shown = finding.span if finding.basis and finding.level != "note" else None
        for ability in self.reading.resolvable:
            if shown and ability.span[0] <= shown[0] < ability.span[1]:
                return replace(finding, graph=ability_graph(self.game, self.reading, ability, self.context))
        return finding

    def with_reading(self, switch: str, value: str) -> Context:
        return self._variant((switch, value), readings={**self.context.readings, switch: value})

    def with_parse(self, take: int) -> Context:
        return self._variant(take, take=take)

    def compare(
        self, number: int | None, first: Context, second: Context, proving: bool = True
    ) -> Comparison:
        """A resolvable ability, from 1, as it is read in two contexts. Any other ability is None, and unknown."""
        if (asked := (number, first, second, proving)) not in self._compared:
            self._compared[asked] = self._compare(*asked)
        return self._compared[asked]

    def diff_from(self, other: Card) -> CardDiff:
        from ..diff import diff_card  # Few cards need it, and a check after an edit looks at one.

        return diff_card(
            self.game,
            other,
            replace(self.card, intent=None, code=other.code, reprint_of=other.reprint_of),
            self.context,
            self.context,
            detailed=False,
        )

    def _compare(self, number: int | None, first: Context, second: Context, proving: bool) -> Comparison:
        from ..diff import Comparison, compare

        old, new = (self.game.read(self.card, context).resolvable for context in (first, second))
        if number is None or not number <= len(old) == len(new):
            return Comparison("unknown")
        one, other = old[number - 1], new[number - 1]
        if fingerprint(one.conditions) != fingerprint(other.conditions) or one.heading != other.heading:
            return Comparison("unknown")
        if fingerprint(one.body) == fingerprint(other.body):
            return Comparison("equivalent", "proof")
        old_reading, new_reading = (Request(context, self.card, number) for context in (first, second))
        return compare(self.game, old_reading, new_reading, proving=proving)

    def _variant(self, key: object, **changes: Any) -> Context:
        """Kept with the context, so that what a game works out for it serves every card."""
        if (Inspection, key) not in self.context.memo:
            self.context.memo[Inspection, key] = fresh = replace(self.context, **changes)
            vocabulary_in_key(self.game, fresh)
        variant: Context = self.context.memo[Inspection, key]
        return variant
