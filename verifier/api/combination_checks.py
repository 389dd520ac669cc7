"""The checks `endless-loop` and `clash`, which are about several cards at once."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ..analysis.check import CHECKS
from ..analysis.decisions.records import record_of
from ..batch import Options, Setup, Task, run
from ..files.records import Card
from ..results import Finding, Loop, Witness
from ..values import by_value
from .judged import Judged
from .places import placed
from .silencing import Owned, allowed
from .workspace import Workspace, cards_of

if TYPE_CHECKING:
    from .earlier import Earlier

LOOP, CLASH = "endless-loop", "clash"
MOST_UNASKED = 500
"""With more new cards than this, these checks take longer than all others, and run only if they are selected."""


@by_value
class _Outcome:
    findings: tuple[tuple[Finding, int], ...] = ()
    """Each with the judged card that it is put on."""
    aside: tuple[str, ...] = ()


@by_value
class _Together(Task[tuple[Card, ...], _Outcome]):
    """Its one item is all the judged cards, so that a run in which none has changed loads no analysis."""

    workspace: Workspace
    setup: Setup
    checks: tuple[str, ...]
    options: Options
    result = _Outcome

    def work(self, item: tuple[Card, ...]) -> _Outcome:
        from .combinations import Company

        company = Company(self.workspace, self.setup, item, self.options)
        number = {id(card): n for n, card in enumerate(item)}
        found: list[tuple[Finding, int]] = []
        aside: list[str] = []
        if LOOP in self.checks:
            survey = company.survey()
            found += [
                (_loop(loop, cards), number[id(cards[0])])
                for loop, cards in survey.loops
                if loop.allowed is None
            ]
            if survey.undecided:
                aside.append(
                    f"possible loops that are not settled ({len(survey.undecided):,}), which `verifier loops` lists"
                )
        for clash, pair in company.clashes() if CLASH in self.checks else ():
            card = pair[0] if id(pair[0]) in number else pair[1]
            if clash.message and not any(CLASH in allowed(one) for one in pair):
                finding = replace(
                    _finding(CLASH, clash.message, card, pair), basis=clash.basis, witness=clash.witness
                )
                found.append((finding, number[id(card)]))
            elif clash.undecided:
                aside.append(f"whether {pair[0].label} clashes with {pair[1].label}, which is not settled")
        return _Outcome(tuple(found), tuple(aside))

    def lost(self, item: tuple[Card, ...], why: str) -> _Outcome:
        return _Outcome(aside=(f"loops and clashes, as {why}",))

    def key(self, item: tuple[Card, ...]) -> object:
        given = cards_of((*self.workspace.documents, *self.workspace.own_documents), self.setup.game)
        return item, len(given), self.checks, self.workspace.settings.allowed_loops

    def setups(self, item: tuple[Card, ...]) -> list[Setup]:
        return [self.setup]


def combination_findings(
    workspace: Workspace,
    judged: Judged,
    checks: Collection[str],
    selected: Collection[str],
    earlier: Earlier | None,
    options: Options,
) -> tuple[list[Owned], list[str]]:
    """And what they leave aside. With a base, only combinations with a new or changed card are looked at."""
    found: list[Owned] = []
    aside: list[str] = []
    wanted = [name for name in (LOOP, CLASH) if name in checks]
    for setup in (one for one in judged.setups.values() if wanted and one.game.has_loops):
        fresh = tuple(card for of, card in judged.cards if of is setup and _is_fresh(setup, card, earlier))
        due = tuple(name for name in wanted if name in selected or len(fresh) <= MOST_UNASKED)
        if not due:
            aside.append(f"loops and clashes among {len(fresh):,} cards, unless their checks are selected")
        elif fresh:
            (outcome,) = run(_Together(workspace, setup, due, options), [fresh], options)
            found += [_owned(finding, fresh[number], setup) for finding, number in outcome.findings]
            aside += outcome.aside
    return found, aside


def _is_fresh(setup: Setup, card: Card, earlier: Earlier | None) -> bool:
    if earlier is None or (before := earlier.before(card)) is None:
        return True
    then, was = before
    return was.figures != card.figures or record_of(was, then.context) != record_of(card, setup.context)


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _loop(loop: Loop, cards: Sequence[Card]) -> Finding:
    lasso, said = loop.witness, f"{_listed(loop.cards)} can go on for ever. {loop.summary}"
    shown = Witness(lasso.start, lasso.steps * lasso.laps, lasso.end, lasso.lead + lasso.cycle * lasso.laps)
    return replace(_finding(LOOP, said, cards[0], cards), basis="witness", witness=shown, graph=loop.graph)


def _finding(check: str, message: str, card: Card, cards: Sequence[Card]) -> Finding:
    names = tuple(dict.fromkeys(one.name for one in cards))
    return Finding(check, CHECKS[check].level, card.name, message, None, None, code=card.code, cards=names)


def _owned(finding: Finding, card: Card, setup: Setup) -> Owned:
    """The baseline tells one combination from another by its cards."""
    place = card.source.place(("reads_as",) if card.reads_as is not None else ("text",))
    return Owned(finding.check, placed(finding, place), card, setup, " + ".join(sorted(finding.cards)))
