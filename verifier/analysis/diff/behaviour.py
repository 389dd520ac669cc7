"""Whether two abilities do the same from every start state."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from ...errors import InputError
from ...game.base import Game, Request, Scenario
from ...graphs.slicing import related, slice_program
from ...lang.fingerprint import fingerprint
from ...lang.linking import link
from ...lang.program import Block, Program
from ...lang.terms import START, TRUE, Term
from ...results import Basis, DiffWitness, StateData, TraceLine
from ...run.evaluate import State, evaluate
from ...run.explore import Budget, BudgetError
from ...run.trace import Narrator
from ...smt.encoder import TooLargeError
from ...smt.pairing import Pair, always_match, find_mismatch
from ...smt.reach import same_ends_by_one_player
from ...smt.search import Bounds, Found, bounds_to_try
from ...smt.solver import Outcome
from ..runs import from_state, legal_start
from ..verdict import OUT_OF_BUDGET, unknown_for, unread_in
from .outcomes import Outcomes, UnsettledError
from .shrinking import shrink

_CHOICES_PER_STATE = 6_000
_MOST_ENDS_SHOWN = 24
_LARGER_CANDIDATES = 2


@dataclass(frozen=True)
class Comparison:
    verdict: Literal["equivalent", "differs", "unknown"]
    basis: Basis | None = None
    bounds: Mapping[str, int] = field(default_factory=dict)
    witness: DiffWitness | None = None
    outcomes: Literal["more", "fewer", "other", "same"] | None = None
    changes: tuple[str, ...] = ()
    why_unknown: str = ""
    first_state: State | None = field(default=None, compare=False, repr=False)
    """The witness, for evaluating terms about the start."""


def compare(game: Game, old: Request, new: Request) -> Comparison:
    """The two cards must have the same name and figures, since those are part of the start state."""
    return Rivals(game, old, new).compare()


class Rivals:
    def __init__(self, game: Game, old: Request, new: Request) -> None:
        self.game, self.requests = game, (old, new)
        self.scenarios = game.scenario(old), game.scenario(new)
        compared = frozenset(name for name, column in game.schema.fields.items() if column.compared)
        self._wanted = compared | {f"{START}@{name}" for name in compared}

    @cached_property
    def pair(self) -> Pair:
        old, new = (slice_program(_linked(scenario), self._wanted)[0] for scenario in self.scenarios)
        used = frozenset().union(
            *(p.deep_reads(p.body.reads) | p.deep_writes(p.body.writes) for p in (old, new))
        )
        first, second = (scenario.premise for scenario in self.scenarios)
        premise = first if self._same_premise else first & second
        return Pair(self.game.schema, old, new, related(self.game.schema.invariants, used), premise)

    @cached_property
    def bounds(self) -> list[Bounds]:
        both = Program(
            self.pair.old.body + self.pair.new.body, {**self.pair.old.tables, **self.pair.new.tables}
        )
        return bounds_to_try(self.game.schema, both, [self.pair.premise])

    @cached_property
    def _same_premise(self) -> bool:
        return len({fingerprint(scenario.premise) for scenario in self.scenarios}) == 1

    def compare(self, within: Term = TRUE) -> Comparison:
        """Only over the start states that meet `within`."""
        pair = replace(self.pair, within=within)
        if _shape(pair.old) == _shape(pair.new) or always_match(pair):
            return self._equivalent("proof")
        exact = replace(pair, lemmas=self.game.schema.invariants)
        small, large = self.bounds
        found = find_mismatch(exact, small)
        if found.store is not None and (real := self.confirm(self.game.write_state(found.store), within)):
            return real
        if self._one_player(pair) is not None or always_match(pair, thorough=True):
            return self._equivalent("proof")
        if found.outcome is Outcome.UNSAT:
            wider = find_mismatch(exact, large)
            found = found if wider.outcome is Outcome.UNKNOWN and small.roomy else wider
        unread = unread_in(pair.old) + unread_in(pair.new)
        if found.outcome is Outcome.UNSAT and not unread:
            return self._equivalent("bounded", found.bounds)
        for candidate in self._candidates(exact, found):
            if self.confirm(candidate, within):
                smallest = shrink(candidate, lambda state: self.confirm(state, within) is not None)
                return self.confirm(smallest, within) or Comparison("unknown")
        if unread:
            why = (
                unknown_for(unread).why_unknown
                + ': "'
                + '", "'.join(dict.fromkeys(u.text for u in unread))
                + '"'
            )
            return Comparison("unknown", why_unknown=why, changes=self._before_unread(pair))
        for bounds in (large, small) if small.roomy else (large,):
            if (mattered := self._one_player(exact, bounds)) is not None:
                return self._equivalent("bounded", mattered)
        if found.outcome is Outcome.UNKNOWN:
            return Comparison("unknown", why_unknown=OUT_OF_BUDGET)
        why = "their choices do not pair up, and no state was found that tells them apart"
        return Comparison("unknown", why_unknown=why)

    def outcomes(
        self, state: StateData, within: Term = TRUE, up_to_unread: bool = False
    ) -> list[Outcomes] | None:
        """None where the state is no legal start for both, or its runs are not all known."""
        found = []
        try:
            for request, general in zip(self.requests, self.scenarios, strict=True):
                scenario = self.game.scenario(given := from_state(request, state))
                store = legal_start(self.game, given, scenario)
                if not evaluate(general.premise, State(store)):
                    return None
                budget = Budget(_CHOICES_PER_STATE)
                found.append(Outcomes(self.game.schema, _linked(scenario), store, budget, up_to_unread))
        except (InputError, BudgetError, UnsettledError, RecursionError):
            return None
        legal = [side for side in found if side.ends]
        return found if legal and evaluate(within, legal[0].first_state) else None

    def confirm(self, state: StateData, within: Term = TRUE) -> Comparison | None:
        """The difference, if all the runs from this state show one."""
        found = self.outcomes(state, within)
        if found is None or found[0].tree == found[1].tree:
            return None
        old, new = found
        lost, gained = [e for e in old.ends if e not in new.ends], [e for e in new.ends if e not in old.ends]
        outcomes: Literal["more", "fewer", "other", "same"] = (
            ("other" if gained else "fewer") if lost else "more" if gained else "same"
        )
        shown = [self._run(side, own) for side, own in ((old, lost), (new, gained))]
        ends = [tuple(self._ends(side, own)) for side, own in ((old, lost), (new, gained))]
        witness = DiffWitness(state, ends[0], ends[1], shown[0][0], shown[1][0], shown[0][1], shown[1][1])
        changes = self._changes(old, new, outcomes, ends[0] == ends[1])
        return Comparison(
            "differs", "witness", {}, witness, outcomes, changes, "", (old if old.ends else new).first_state
        )

    def _equivalent(self, basis: Basis, bounds: Mapping[str, int] | None = None) -> Comparison:
        first, second = (scenario.premise for scenario in self.scenarios)
        nothing = Program(Block())
        premises = Pair(
            self.game.schema, nothing, nothing, self.game.schema.invariants, results=[(first, second)]
        )
        if self._same_premise or always_match(premises, thorough=True):
            return Comparison("equivalent", basis, bounds or {})
        return Comparison("unknown", why_unknown="they may be usable in different states")

    def _one_player(self, pair: Pair, bounds: Bounds | None = None) -> dict[str, int] | None:
        try:
            return same_ends_by_one_player(pair, bounds)
        except TooLargeError:
            return None

    def _candidates(self, pair: Pair, first: Found) -> Iterator[StateData]:
        """The smallest mismatch is often too bare to show anything, as where there is only one thing to pick."""
        if first.store is not None:
            yield self.game.write_state(first.store)
            for bounds in self.bounds:
                if (store := find_mismatch(pair, bounds, ends_only=True).store) is not None:
                    yield self.game.write_state(store)
                    break
        yield from self.game.samples(self.requests[0])
        for more in range(1, _LARGER_CANDIDATES + 1) if first.store is not None else ():
            if (store := find_mismatch(pair, self.bounds[0], at_least=first.size + more).store) is not None:
                yield self.game.write_state(store)

    def _before_unread(self, pair: Pair) -> tuple[str, ...]:
        """What is certain although the verdict is not: that the same unread words are reached in other states."""
        if {u.text for u in unread_in(pair.old)} == {u.text for u in unread_in(pair.new)}:
            for state in self.game.samples(self.requests[0]):
                found = self.outcomes(state, pair.within, up_to_unread=True)
                if found and found[0].ends.keys() != found[1].ends.keys():
                    return ("Up to the unread words, the two wordings already do different things.",)
        return ()

    def _run(self, side: Outcomes, own: list[Hashable]) -> tuple[tuple[TraceLine, ...], StateData | None]:
        if not side.ends:
            return (), None
        end = side.ends[own[0] if own else next(iter(side.ends))]
        return Narrator(self.game.schema, self.game.describe).tell(end), self.game.write_state(
            end.run.state.store
        )

    def _ends(self, side: Outcomes, own: list[Hashable]) -> list[StateData]:
        written: list[StateData] = []
        for end in [*dict.fromkeys([*own, *side.ends])][:_MOST_ENDS_SHOWN]:
            state = self.game.write_state(side.ends[end].run.state.store)
            written += [state] if state not in written else []
        return written

    def _changes(self, old: Outcomes, new: Outcomes, outcomes: str, look_alike: bool) -> tuple[str, ...]:
        if not old.ends or not new.ends:
            return (f"Only the {'new' if new.ends else 'old'} wording can be used in this state.",)
        said = [f"The new wording allows {outcomes} outcomes."] if outcomes != "same" else []
        if look_alike and outcomes != "same":
            said.append("The states end alike, but what happened on the way, or what a player saw, differs.")
        before, after = (self._whose(side) for side in (old, new))
        if before != after:
            said.append(f"The choice was {before}; now it is {after}.")
        elif outcomes == "same":
            said.append(
                "The same outcomes are possible, but with other odds, or chosen knowing other things."
            )
        return tuple(said)

    def _whose(self, side: Outcomes) -> str:
        names = [self.game.players[number - 1] for number in sorted(side.deciders)]
        return " and ".join("yours" if name == "you" else f"the {name}'s" for name in names) or "no player's"


def _linked(scenario: Scenario) -> Program:
    return link(scenario.body, scenario.library)


def _shape(program: Program) -> Hashable:
    tables = tuple((name, tuple(table.items())) for name, table in program.tables.items())
    return fingerprint((program.body, tables))
