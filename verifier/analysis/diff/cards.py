"""Compares two whole cards: their figures, which abilities they have, and what each of those does."""

from __future__ import annotations

import difflib
import json
import re
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Literal

from ...files.records import Card
from ...game.base import Ability, Context, Game, Reading, Request
from ...lang.fingerprint import fingerprint
from ...lang.linking import link
from ...lang.program import Branch, Chance, Choose, Pick, Procedure, Subset
from ...results import CardDiff, Graph, GraphEdge
from ...smt.pairing import Pair, always_match, find_mismatch
from ...smt.search import bounds_to_try
from ...text.failures import Snag
from ...text.tokens import tokenise
from ..show import ability_graph
from .behaviour import Rivals
from .comparison import Comparison
from .intent import judge
from .when import find_condition

_SAME = Comparison("equivalent", "proof")


def pair_cards(old: Sequence[Card], new: Sequence[Card]) -> list[tuple[Card | None, Card | None]]:
    """By code, else by name. Two cards that both have a code are never paired by name."""
    partner: dict[int, Card] = {}
    waiting = list(old)
    for by_code in (True, False):
        keyed: dict[str | None, list[Card]] = {}
        for card in waiting:
            keyed.setdefault(card.code if by_code else card.name.casefold(), []).append(card)
        for index, card in enumerate(new):
            key = card.code if by_code else card.name.casefold()
            fitting = [c for c in keyed.get(key, []) if by_code or not (c.code and card.code)]
            if key and fitting and index not in partner:
                partner[index] = fitting[0]
                keyed[key] = [other for other in keyed[key] if other is not fitting[0]]
        taken = {id(card) for card in partner.values()}
        waiting = [card for card in waiting if id(card) not in taken]
    return [
        *((partner.get(index), card) for index, card in enumerate(new)),
        *((card, None) for card in waiting),
    ]


def diff_card(
    game: Game,
    old: Card | None,
    new: Card | None,
    old_context: Context,
    new_context: Context,
    intent: str | None = None,
    detailed: bool = True,
) -> CardDiff:
    """`intent` stands in for the new card's own.

    Without `detailed`, `when` and the graphs are left out, and a witness is not shrunk.
    """
    card = new or old
    assert card is not None
    place = card.source.place(("text",))
    result = CardDiff(card.name, card.code, "unchanged", file=place.file or None, line=place.line or None)
    if old is None or new is None:
        text = game.read(card, new_context if new else old_context).text
        return (
            replace(result, verdict="added", new_text=text)
            if new
            else replace(result, verdict="removed", old_text=text)
        )
    wordings = [
        (c.printed(x.edition), c.reads_as, c.figures) for c, x in ((old, old_context), (new, new_context))
    ]
    rules = [(x.readings, x.keywords) for x in (old_context, new_context)]
    if wordings[0] == wordings[1] and rules[0] == rules[1] and old.name == new.name:
        return result
    comparison = _CardComparison(game, old, new, (old_context, new_context), detailed)
    result = comparison.result(result, new.intent if intent is None else intent, intent is None)
    same_card = wordings[0] == wordings[1] and old.name == new.name
    return replace(result, verdict="unchanged") if same_card and result.verdict == "equivalent" else result


class _CardComparison:
    def __init__(
        self, game: Game, old: Card, new: Card, contexts: tuple[Context, Context], detailed: bool
    ) -> None:
        self.game, self.old, self.new, self.contexts, self.detailed = game, old, new, contexts, detailed
        # A card's name and figures are part of the start state, so behaviour is compared under the old ones.
        self.alike = replace(new, name=old.name, figures=old.figures)
        self.readings = game.read(old, contexts[0]), game.read(new, contexts[1])
        self.fixed: list[Comparison] = self._figures()
        self.abilities: list[tuple[Rivals, Comparison, tuple[Ability, Ability]]] = []
        self._match_abilities()

    def result(self, base: CardDiff, intent: str | None, own_intent: bool) -> CardDiff:
        old, new = self.readings
        whole = _combined([*(found for _, found, _ in self.abilities), *self.fixed])
        changed = [entry for entry in self.abilities if entry[1].verdict != "equivalent"]
        condition = None
        if (
            self.detailed
            and whole.verdict == "differs"
            and len(changed) == 1
            and _combined(self.fixed) == _SAME
        ):
            rivals, found, abilities = changed[0]
            condition = find_condition(rivals, found, self.game.observables(abilities))
        exact = condition if condition and condition.exact else None
        graphs = [
            self._graphs(side) if self.detailed and whole.verdict != "equivalent" else () for side in (0, 1)
        ]
        if intent is not None:
            place = self.new.source.place(("intent",)) if own_intent else "--intent"
            judged = [entry[0] for entry in changed or self.abilities[:1]]
            base = replace(base, intent=judge(intent, place, judged, condition, _combined(self.fixed)))
        return replace(
            base,
            verdict=whole.verdict,
            basis=whole.basis,
            bounds=exact.bounds if exact else whole.bounds,
            when=exact.text if exact else None,
            when_basis=exact.basis if exact else None,
            sufficient=condition.text if condition and not exact and condition.basis == "proof" else None,
            witness=whole.witness,
            old_text=old.text,
            new_text=new.text,
            words=_word_diff(old.text, new.text),
            changes=whole.changes,
            outcomes=whole.outcomes,
            edges_removed=_edges_only_in(*graphs),
            edges_added=_edges_only_in(*reversed(graphs)),
            old_graphs=graphs[0],
            new_graphs=graphs[1],
            why_unknown=whole.why_unknown,
            accepted=self.new.accept,
            notes=tuple(dict.fromkeys((*old.notes, *new.notes))),
        )

    def _graphs(self, side: int) -> tuple[Graph, ...]:
        reading = self.readings[side]
        return tuple(
            ability_graph(self.game, reading, one, self.contexts[side]) for one in reading.resolvable
        )

    def _figures(self) -> list[Comparison]:
        old, new = ({"name": card.name, **card.figures} for card in (self.old, self.new))
        if self.old.name.casefold() == self.new.name.casefold():
            new["name"] = old["name"]
        changes = [
            f"Its {key.replace('_', ' ')} was {_figure(old.get(key))} and is now {_figure(new.get(key))}."
            for key in {**old, **new}
            if old.get(key) != new.get(key) and key not in self.game.remarks
        ]
        found = [Comparison("differs", "proof", changes=tuple(changes))] if changes else []
        printed = [
            card.printed(x.edition) for card, x in zip((self.old, self.new), self.contexts, strict=True)
        ]
        if self.new.reads_as is not None and self.new.reads_as == self.old.reads_as and len(set(printed)) > 1:
            found.append(Comparison("unknown", why_unknown="its text changed, but its reads_as did not"))
        if self.contexts[0].readings != self.contexts[1].readings and any(r.snags for r in self.readings):
            found.append(
                Comparison("unknown", why_unknown="its unread text may turn on the rules that differ")
            )
        return found

    def _match_abilities(self) -> None:
        """Their order means nothing, so each is paired with one of the same heading, the same words first."""
        old, new = self.readings[0], self.game.read(self.alike, self.contexts[1])
        left, right = list(old.abilities), list(new.abilities)
        reworded: list[Snag] = []
        for key in (_by_words, _by_shape, _by_heading):
            for one in left.copy():
                other = next((ability for ability in right if key(new, ability) == key(old, one)), None)
                if other is not None:
                    left.remove(one)
                    right.remove(other)
                    self._compare(old, one, new, other)
                    if _unread_words(one) != _unread_words(other):
                        snags = (*other.snags, *one.snags)
                        self.fixed.append(_not_read(snags[0]))
                        reworded += snags
        changes = [f'It no longer has: "{old.text[slice(*ability.span)]}"' for ability in left]
        changes += [f'It now has: "{new.text[slice(*ability.span)]}"' for ability in right]
        if changes:
            # A mistyped ability can be taken for part of another, so reworded unread text may stand for it.
            unread = [snag for ability in (*left, *right) for snag in ability.snags] + reworded
            self.fixed.append(
                _not_read(unread[0]) if unread else Comparison("differs", "proof", changes=tuple(changes))
            )

    def _compare(self, old: Reading, one: Ability, new: Reading, other: Ability) -> None:
        conditions = _compare_conditions(self.game, one.conditions, other.conditions)
        if (one.kind, one.heading) != (other.kind, other.heading) or conditions == "differs":
            said = f'When or where it applies changes: "{new.text[slice(*other.span)]}"'
            self.fixed.append(Comparison("differs", "proof", changes=(said,)))
        elif conditions == "unknown":
            self.fixed.append(Comparison("unknown", why_unknown="they may apply in different states"))
        if one.resolvable and other.resolvable:
            old_request = Request(self.contexts[0], self.old, old.resolvable.index(one) + 1)
            new_request = Request(self.contexts[1], self.alike, new.resolvable.index(other) + 1)
            rivals = Rivals(self.game, old_request, new_request, self.detailed)
            self.abilities.append((rivals, rivals.compare(), (one, other)))


def _not_read(snag: Snag) -> Comparison:
    return Comparison("unknown", why_unknown=f'the changed words "{snag.text}" are not read')


def _unread_words(ability: Ability) -> list[list[str]]:
    return [[token.word for token in tokenise(snag.text)] for snag in ability.snags]


def _by_words(reading: Reading, ability: Ability) -> Hashable:
    return ability.kind, reading.text[slice(*ability.span)]


def _by_shape(_reading: Reading, ability: Ability) -> Hashable:
    return ability.kind, ability.heading, fingerprint((ability.conditions, ability.body))


def _by_heading(_reading: Reading, ability: Ability) -> Hashable:
    return ability.kind, ability.heading


def _compare_conditions(game: Game, old: Sequence[Procedure], new: Sequence[Procedure]) -> str:
    if fingerprint(tuple(old)) == fingerprint(tuple(new)):
        return "equivalent"
    signatures = [[[p.type for p in procedure.parameters] for procedure in side] for side in (old, new)]
    if signatures[0] != signatures[1]:
        return "unknown"
    verdict = "equivalent"
    for one, other in zip(old, new, strict=True):
        arguments = list(zip(one.parameters, other.parameters, strict=True))
        programs, results = (link(one.body), link(other.body)), [(one.result, other.result)]
        pair = Pair(game.schema, *programs, game.schema.invariants, arguments=arguments, results=results)
        pair = replace(pair, unknown=("state", "history", "step"))
        if not (always_match(pair) or always_match(pair, thorough=True)):
            decides = any(
                isinstance(s, Branch | Chance | Choose | Pick | Subset) for p in programs for s in p.walk()
            )
            bounds = bounds_to_try(game.schema, programs[0], [one.result, other.result])
            if not decides and any(
                find_mismatch(pair, size, shrink=False).store is not None for size in bounds
            ):
                return "differs"
            verdict = "unknown"
    return verdict


def _combined(parts: Sequence[Comparison]) -> Comparison:
    changes = tuple(dict.fromkeys(change for part in parts for change in part.changes))
    for verdict in ("differs", "unknown"):
        if found := [part for part in parts if part.verdict == verdict]:
            return replace(found[0], changes=changes)
    bounds = {name: size for part in parts for name, size in part.bounds.items()}
    return Comparison("equivalent", "bounded", bounds) if any(p.basis == "bounded" for p in parts) else _SAME


def _figure(value: object) -> str:
    return (
        "not given"
        if value is None
        else value
        if isinstance(value, str)
        else json.dumps(value, ensure_ascii=False)
    )


def _edges_only_in(graphs: Sequence[Graph], others: Sequence[Graph]) -> tuple[GraphEdge, ...]:
    twins = [*(set(graph.edges) for graph in others), *(set() for _ in graphs)]
    return tuple(
        edge for graph, twin in zip(graphs, twins, strict=False) for edge in graph.edges if edge not in twin
    )


def _word_diff(old: str, new: str) -> tuple[tuple[Literal["same", "old", "new"], str], ...]:
    before, after = (re.findall(r"\w+(?:'\w+)?|\s+|\S", text) for text in (old, new))
    pieces: list[tuple[str, str]] = []
    for _, start, end, new_start, new_end in difflib.SequenceMatcher(
        None, before, after, False
    ).get_opcodes():
        gone, come = "".join(before[start:end]), "".join(after[new_start:new_end])
        # A lone space between two changes would chop one change into crumbs.
        if gone != come and len(pieces) > 1 and pieces[-1] == (" ", " "):
            pieces.pop()
            earlier = pieces.pop()
            gone, come = f"{earlier[0]} {gone}", f"{earlier[1]} {come}"
        pieces.append((gone, come))
    parts: list[tuple[Literal["same", "old", "new"], str]] = []
    for gone, come in pieces:
        parts += [("same", gone)] if gone == come else [("old", gone), ("new", come)]
    return tuple(part for part in parts if part[1])
