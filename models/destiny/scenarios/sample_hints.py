"""What an ability's tree asks of a state, at a glance. It is a guess, and only guides searches."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

from verifier.game import Node, by_value, find, walk
from verifier.game import queries as q
from verifier.game import tree as t

from ..language.binding import holder_of
from ..language.sides import SYMBOLS

N = TypeVar("N", bound=Node)
_LARGEST = 30
"""A sample stays small, whatever number a card has."""
_MEETS_AND_FAILS = {"at least": (0, -1), "more": (1, 0), "less": (-1, 0), "not": (1, 0)}
"""By relation: how far from its number the last value that meets it is, and the first that fails."""


@by_value
class SampleHints:
    trees: tuple[Node, ...]
    past: int = 0
    """0 puts each figure on the first threshold that the trees have for it, 1 just past it, and so on."""

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        return tuple(walk(self.trees))

    @cached_property
    def _asked_for(self) -> tuple[t.Is, ...]:
        return tuple(dict.fromkeys(_affirmed(self.trees)))

    @cached_property
    def _picks(self) -> tuple[tuple[str, t.Pick], ...]:
        return tuple((whereabouts(pick), pick) for pick in self.all(t.Pick))

    def all(self, kind: type[N]) -> list[N]:
        if kind not in self._by_kind:
            self._by_kind[kind] = [node for node in self.nodes if isinstance(node, kind)]
        return self._by_kind[kind]

    @cached_property
    def _by_kind(self) -> dict[type, list[Any]]:
        return {}

    @cached_property
    def _names(self) -> set[object]:
        found = (getattr(node, "name", getattr(node, "figure", None)) for node in self.nodes)
        return {name for name in found if isinstance(name, str)}

    def deeds(self, *verbs: str) -> list[t.Do]:
        return [node for node in self.all(t.Do) if node.verb in verbs]

    def does(self, *verbs: str) -> bool:
        return bool(self.deeds(*verbs))

    def does_to(self, things: t.Things, *verbs: str) -> bool:
        return any(do.object == things for do in self.deeds(*verbs))

    def does_to_others(self, *verbs: str) -> bool:
        return any(do.object != t.THIS for do in self.deeds(*verbs))

    def names(self, *names: str) -> bool:
        """Whether it has a property, figure, fact or manner of one of these names."""
        return not self._names.isdisjoint(names)

    def reaches(self, *zones: str) -> bool:
        return any(zone in place.zones for place in self.all(t.Place) for zone in zones)

    def kinds(self, kind: str) -> list[str]:
        """The values that it asks for, and does not deny."""
        return [word.value for word in self._asked_for if word.kind == kind]

    def denies(self, value: str) -> bool:
        denied = (node.test for node in self.all(t.Not))
        return any(word.value == value for test in denied for word in q.traits_in((test,)))

    def picks(self, what: str) -> list[t.Pick]:
        """The phrases for things in a place, as `whereabouts` names it."""
        return [pick for place, pick in self._picks if place == what]

    def draws_on(self, token: str) -> bool:
        """Whether it takes such tokens off a card, or counts them."""
        taken = (do.measure for do in self.deeds("remove tokens", "move tokens", "take stored", "heal"))
        counted = (node for node in self.all(t.Figure) if node.of is not None)
        return any(measure and measure.unit == token for measure in taken) or any(
            figure.name == token and q.sort_of(figure.of) == "card" for figure in counted
        )

    def traits(self, turn: int = 0) -> dict[str, Any]:
        """Where it names several colours, `turn` says which."""
        traits: dict[str, Any] = {key: True for key in ("unique", "elite") if key in self.kinds("adjective")}
        for key in ("color", "affiliation"):
            if found := self.kinds(key):
                traits[key] = found[turn % len(found)]
        keywords = [said.argument for said in self.all(t.Property) if said.name == "keyword"]
        lists = {"keywords": keywords, "subtypes": self.kinds("subtype")}
        return traits | {key: values for key, values in lists.items() if values}

    def symbols(self) -> list[str]:
        return list(dict.fromkeys(SYMBOLS[name][0] for name in self.kinds("symbol")))

    @cached_property
    def plenty(self) -> int:
        """More than any of its numbers."""
        numbers = [number.value for number in self.all(t.Number)]
        numbers += [one.argument for one in self.all(t.Modifier) if isinstance(one.argument, int)]
        return min(max(numbers, default=1), _LARGEST) + 2

    def wanted(self, *places: str) -> int:
        """How many things leave one over after "remove 2 dice" or "up to 2 dice"."""
        picks = [pick for place in places for pick in self.picks(place)]
        several = any(pick.quantity != t.ONE or q.test_of(pick.noun, t.Other) for pick in picks)
        resized = (do.resizings for do in self.all(t.Do) if do.object in picks)
        numbers = [n.value for n in find((*(pick.quantity for pick in picks), *resized), t.Number)]
        return max([1 + several, *(number + 1 for number in numbers if number > 1)])

    @cached_property
    def thresholds(self) -> dict[str, list[int]]:
        """For each figure or place that it tests: the last value to meet each test, and the first to fail."""
        found: dict[str, list[int]] = {}
        for name, comparison in _comparisons(self.nodes):
            found.setdefault(name, []).extend(_edges(comparison))
        return {name: edges for name, edges in found.items() if edges}

    def threshold(self, name: str) -> int | None:
        found = self.thresholds.get(name)
        return found[self.past % len(found)] if found else None


def whereabouts(pick: t.Pick) -> str:
    """A zone, or for cards in play "attached", "supports", "plots" or "characters"."""
    place, values = q.place_of(pick), {word.value for word in q.traits_in(pick.noun.tests)}
    if pick.noun.sort != "card" or (place and place.zones and "play" not in place.zones):
        return place.zones[0] if place else "pool" if pick.noun.sort == "die" else ""
    if q.test_of(pick.noun, t.Among) or q.test_of(pick.noun, t.Done):
        return ""
    if "character" in values:
        return "characters"
    if holder_of(pick.noun) or values & _ATTACHED:
        return "attached"
    named = any(word.kind in ("subtype", "title") for word in q.traits_in(pick.noun.tests))
    if "plot" in values:
        return "plots"
    return "supports" if values & _SUPPORTS or not named else "characters"


_ATTACHED = {"upgrade", "downgrade", "weapon", "equipment", "ability", "form", "mod", "bounty"}
_SUPPORTS = {"support", "vehicle", "location"}


def _affirmed(tree: object) -> Iterator[t.Is]:
    if isinstance(tree, t.Is):
        yield tree
    elif isinstance(tree, t.Not) and not isinstance(tree.test, t.Exists | t.Holds):
        return
    elif isinstance(tree, Node | tuple):
        for part in tree.fields().values() if isinstance(tree, Node) else tree:
            yield from _affirmed(part)


def _comparisons(nodes: Sequence[Node]) -> Iterator[tuple[str, t.Quantity]]:
    of_players = [
        id(has)
        for node in nodes
        if (isinstance(node, t.Holds) and q.sort_of(node.things) == "player")
        for has in find(node.test, t.Has)
    ]
    for node in nodes:
        match node:
            case t.Has(figure="resources") if id(node) in of_players:
                yield "player resources", node.comparison
            case t.Has(figure=name, comparison=comparison) | t.Compare(t.Figure(name=name), comparison):
                yield "pool" if name == "different symbols" else name, comparison
            case t.Compare(t.Count(things=t.Pick() as pick), comparison):
                yield whereabouts(pick), comparison
            case t.Exists(t.Pick() as pick) | t.Having(t.Pick() as pick):
                yield whereabouts(pick), pick.quantity
            case t.Holds(t.Pick() as pick, t.In(place)):
                yield place.zones[0], pick.quantity


def _edges(comparison: t.Quantity) -> list[int]:
    if comparison.relation in ("odd", "even"):
        return [1, 2] if comparison.relation == "odd" else [2, 1]
    if not isinstance(comparison.amount, t.Number):
        return []
    value = min(comparison.amount.value, _LARGEST)
    return [max(value + step, 0) for step in _MEETS_AND_FAILS.get(comparison.relation, (0, 1))]
