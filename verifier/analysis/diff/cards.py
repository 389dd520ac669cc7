"""The verdict on two whole cards, from those on their fields and on each of their abilities."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from ...files.records import Card
from ...files.records import Wording as Record
from ...game.base import Ability, Context, Game, Reading
from ...game.registry import under_edition
from ...lang.terms import TRUE
from ...results import AbilityDiff, CardDiff, Graph, GraphEdge
from ..decisions.records import printed_change, printed_text
from ..depth import deep_stack
from ..show import ability_graph
from ..unread import setting_aside
from .abilities import Abilities, Paired, Wording
from .choosers import ALL_ALIKE, where_the_chooser_matters
from .comparison import Comparison, combined
from .fields import compare_fields
from .illustration import illustrated
from .intent import judge
from .markup import edges_only_in, word_diff
from .passages import changed_passages, mended_typos, quoted, same_tree
from .when import Condition, find_condition

_GRAVEST_FIRST = ("differs", "unknown", "equivalent", "unchanged")


def same_rules(old: Context, new: Context) -> bool:
    one, other = ((x.edition, x.readings, x.keywords, x.vocabulary) for x in (old, new))
    return one == other


@deep_stack()
def diff_card(
    game: Game,
    old: Card | None,
    new: Card | None,
    old_context: Context,
    new_context: Context,
    intent: str | None = None,
    detailed: bool = True,
    every_edition: bool = False,
) -> CardDiff:
    """`intent` stands in for the new card's own.

    Without `detailed`, `when` and the graphs are left out, and a witness is not shrunk. With `every_edition`,
    the gravest change under any of them is given.
    """
    if old is None or new is None:
        card = new or old
        assert card is not None
        text = game.plain_text(card, new_context if new else old_context)
        if new:
            return CardDiff(card.name, card.code, "added", new_text=text)
        return CardDiff(card.name, card.code, "removed", old_text=text)
    found = [_in_one_edition(game, old, new, old_context, new_context, intent, detailed)]
    # A wording that is not in force here is still printed, and in force at other tables.
    for edition in game.editions if every_edition and old_context.edition == new_context.edition else ():
        wordings = old.printed(edition), new.printed(edition)
        is_new = wordings != (old.printed(old_context.edition), new.printed(new_context.edition))
        if is_new and wordings[0] != wordings[1]:
            contexts = [under_edition(game, context, edition) for context in (old_context, new_context)]
            other = _in_one_edition(game, old, new, contexts[0], contexts[1], intent, detailed)
            found.append(
                replace(other, changes=(f"This is about its wording of edition {edition}.", *other.changes))
            )
    return min(found, key=lambda one: (_is_kept(one), _GRAVEST_FIRST.index(one.verdict)))


def _is_kept(found: CardDiff) -> bool:
    return found.verdict in ("equivalent", "unchanged") or (
        found.intent is not None and found.intent.status == "kept"
    )


def _in_one_edition(
    game: Game,
    old: Card,
    new: Card,
    old_context: Context,
    new_context: Context,
    intent: str | None,
    detailed: bool,
) -> CardDiff:
    result, fields = CardDiff(new.name, new.code, "unchanged"), compare_fields(game, old, new)
    before, after = ((c.printed(x.edition), c.reads_as) for c, x in ((old, old_context), (new, new_context)))
    same_card = before == after and not fields
    if same_card and same_rules(old_context, new_context):
        return result
    comparison = _CardComparison(game, old, new, (old_context, new_context), fields, detailed)
    result = comparison.result(result, new.intent if intent is None else intent, intent is None)
    return replace(result, verdict="unchanged") if same_card and result.verdict == "equivalent" else result


class _CardComparison:
    def __init__(
        self,
        game: Game,
        old: Card,
        new: Card,
        contexts: tuple[Context, Context],
        fields: list[Comparison],
        detailed: bool,
    ) -> None:
        self.game, self.old, self.new, self.contexts, self.detailed = game, old, new, contexts, detailed
        self.readings = game.read(old, contexts[0]), game.read(new, contexts[1])
        # A card's name and figures are part of the start state, so behaviour is compared under the old ones.
        alike = game.read(replace(new, name=old.name, figures=old.figures), contexts[1])
        self.wordings = Wording(self.readings[0], contexts[0]), Wording(alike, contexts[1])
        self.failures = (*alike.failures, *self.readings[0].failures)
        self.changed_failures = changed_passages(self.readings[0].failures, alike.failures)
        self.shared = tuple(
            dict.fromkeys(failure.text for failure in self.failures if failure not in self.changed_failures)
        )
        aside = setting_aside(game, self.shared) if self.shared else game
        self.abilities = Abilities(aside, *self.wordings, detailed=detailed, wary=True)
        self.certain = [*fields, *self._stale_restatement()]
        """The verdicts that do not turn on how its words are read."""
        self.doubts = self._doubts()

    def result(self, base: CardDiff, intent: str | None, own_intent: bool) -> CardDiff:
        old, new = self.readings
        compared, elsewhere = self.abilities.compared, [*self.certain, *self.abilities.others]
        whole = combined([*(one.found for one in compared), *elsewhere, *self.doubts])
        changed = [one for one in compared if one.found.verdict != "equivalent"]
        # What is said of the whole card is no surer than the verdicts on its other abilities.
        elsewhere += [one.found for one in compared if one not in (changed or compared[:1])]
        condition: Condition | None = None
        rest = combined(elsewhere)
        if (
            self.detailed
            and whole.verdict == "differs"
            and len(changed) == 1
            and rest.verdict == "equivalent"
        ):
            (one,) = changed
            names = self.game.observables(one.abilities)
            if one.found.outcomes == "same" and (
                condition := where_the_chooser_matters(one.rivals, one.found, names)
            ):
                elsewhere.append(Comparison("equivalent", "proof", changes=(ALL_ALIKE,)))
            condition = condition or find_condition(one.rivals, one.found, names)
        if shown := next((one for one in changed if one.found.verdict == "differs"), None):
            clearest = illustrated(shown.rivals, shown.found, condition.term if condition else TRUE)
            whole = combined([clearest, *(one.found for one in changed if one is not shown), *elsewhere])
        # "Exactly when" says that they are equivalent in all other states.
        sure = rest.basis == "proof" and not self.doubts
        exact = condition if condition and condition.exact and (sure or condition.text == "True") else None
        graphs = [
            self._graphs(side) if self.detailed and whole.verdict != "equivalent" else () for side in (0, 1)
        ]
        if intent is not None:
            place = self.new.source.place(("intent",)) if own_intent else "--intent"
            judged = [one.rivals for one in changed or compared[:1]]
            base = replace(
                base, intent=judge(intent, place, judged, condition, combined([*elsewhere, *self.doubts]))
            )
        abilities = tuple(sorted(map(self._told, self.abilities.pairs), key=_in_order))
        twins = {one.old_graph: one.new_graph for one in abilities}
        in_behaviour = any(found.verdict == "differs" for found in self.abilities.verdicts)
        return replace(
            base,
            verdict=whole.verdict,
            basis=whole.basis,
            bounds={} if exact else whole.bounds,
            when=exact.text if exact else None,
            when_text=condition.words if condition else None,
            when_basis="proof" if exact else None,
            sufficient=condition.text if condition and not exact else None,
            witness=whole.witness,
            old_text=old.text,
            new_text=new.text,
            words=word_diff(old.text, new.text),
            printed=self._printed(),
            changes=(*whole.changes, *(mended_typos(old, new) if whole.verdict == "unknown" else ())),
            outcomes=whole.outcomes,
            edges_removed=_edges_only_in(graphs[0], graphs[1], twins),
            edges_added=_edges_only_in(graphs[1], graphs[0], {new: old for old, new in twins.items()}),
            old_graphs=graphs[0],
            new_graphs=graphs[1],
            why_unknown=whole.why_unknown,
            accepted=self.new.accept,
            notes=tuple(dict.fromkeys((*old.notes, *new.notes))),
            provisional=self._provisional() if whole.verdict == "unknown" and self.failures else None,
            assumed=self.shared if in_behaviour else (),
            abilities=abilities,
            old_read_back=_read_back(old) if self.detailed else None,
            new_read_back=_read_back(new) if self.detailed else None,
            unread=tuple(dict.fromkeys(failure.text for failure in self.failures)),
        )

    def _told(self, pair: Paired) -> AbilityDiff:
        sides = list(zip(self.readings, (pair.old, pair.new), strict=True))
        spans = [ability.span if ability else None for _, ability in sides]
        numbers = [
            next((n for n, one in enumerate(reading.resolvable) if ability and _is_twin(one, ability)), None)
            for reading, ability in sides
        ]
        words = {reading.text[slice(*ability.span)] for reading, ability in sides if ability}
        # Words that did not change can do something else only through another ability that did.
        untouched = pair.old and pair.new and len(words) == 1 and pair.verdict != "differs"
        verdict: Any = "unchanged" if untouched else pair.verdict
        ability = pair.new or pair.old
        assert ability is not None
        return AbilityDiff(ability.kind, verdict, spans[0], spans[1], numbers[0], numbers[1])

    def _printed(self) -> tuple[tuple[Literal["same", "old", "new"], str], ...]:
        if self.old.reads_as is None and self.new.reads_as is None:
            return ()
        sides = zip((self.old, self.new), self.contexts, strict=True)
        return word_diff(*(printed_text(self.game, x, card, card.printed(x.edition)) for card, x in sides))

    def _stale_restatement(self) -> list[Comparison]:
        if self.new.reads_as is None or self.new.reads_as != self.old.reads_as:
            return []
        game, (before, after) = self.game, self.contexts
        if not printed_change(game, after, self.new, Record(self.old.printed(before.edition)), after.edition):
            return []
        outdated = (
            card.approved and printed_change(game, context, card, card.approved)
            for card, context in ((self.old, before), (self.new, after))
        )
        if self.new.approved and before.edition == after.edition and not any(outdated):
            return []
        return [Comparison("unknown", why_unknown="its text changed, but its reads_as did not")]

    def _doubts(self) -> list[Comparison]:
        """Unread words can point at anything on their card, so they keep any change from being proved harmless."""
        if not self.failures:
            return []
        if self.contexts[0].readings != self.contexts[1].readings:
            return [Comparison("unknown", why_unknown="its unread text may turn on the rules that differ")]
        if self.changed_failures or not same_tree(*(wording.reading for wording in self.wordings)):
            return [
                Comparison(
                    "unknown",
                    why_unknown=f"the unread words {quoted(self.failures)} could turn on what changed",
                )
            ]
        return []

    def _provisional(self) -> Literal["equivalent", "differs"] | None:
        found = self.abilities
        if any(one.verdict == "unknown" for one in found.verdicts):
            found = Abilities(setting_aside(self.game), *self.wordings, detailed=False, wary=False)
        verdict = combined([*found.verdicts, *self.certain]).verdict
        return None if verdict == "unknown" else verdict

    def _graphs(self, side: int) -> tuple[Graph, ...]:
        reading = self.readings[side]
        return tuple(
            ability_graph(self.game, reading, one, self.contexts[side]) for one in reading.resolvable
        )


def _is_twin(one: Ability, other: Ability) -> bool:
    """The new wording is read twice: under its own figures, and under the old."""
    return (one.span, one.kind) == (other.span, other.kind)


def _in_order(ability: AbilityDiff) -> tuple[bool, tuple[int, int]]:
    return ability.new_span is None, ability.new_span or ability.old_span or (0, 0)


def _edges_only_in(
    graphs: Sequence[Graph], others: Sequence[Graph], twins: Mapping[int | None, int | None]
) -> tuple[GraphEdge, ...]:
    paired = ((graph, twins.get(number)) for number, graph in enumerate(graphs))
    return tuple(
        edge
        for graph, twin in paired
        for edge in edges_only_in([graph], [] if twin is None else [others[twin]])
    )


def _read_back(reading: Reading) -> str | None:
    return None if reading.failures or reading.read_back is None else reading.read_back.card(reading.trees)
