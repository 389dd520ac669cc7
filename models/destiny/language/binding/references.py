"""What "it", "that die" and "another" mean in Destiny."""

from __future__ import annotations

from dataclasses import replace

from verifier.game import Mention, MisfitError, Node, Role, UnmodelledError, find
from verifier.game import queries as q
from verifier.game import tree as t

from ...state import schema as s
from ..lexicon import (
    CHOSEN_CARD,
    DECK_CARD,
    HOST,
    NO_CHARACTER,
    THIS_DIE,
)
from .defaults import TYPES, Defaults, kinds_of, values_of

COMPARED = Role(picked=False)
"""A die is not turned to match itself, so what it is compared with was named before."""


class References(Defaults):
    has_die = has_printed_die = False
    choices: frozenset[str] = frozenset()
    """What earlier abilities chose for good: "card", "title" and so on."""
    _verb = ""
    _is_about_a_side = False
    """A side of the die that is being described."""
    _is_of_an_upgrade = False
    _clause_start: int | None = None
    """How many mentions there were before the clause that is being bound."""

    def verb(self, do: t.Do) -> t.Do:
        with self.setting(_verb=do.verb, _clause_start=len(self.mentions)):
            return super().verb(do)

    def require_other_than_you(self) -> None:
        picked = any(one.sort == "player" and not isinstance(one.things, t.Named) for one in self.mentions)
        if picked or self.actor != t.YOU:
            raise UnmodelledError("it could be other than you, or than the player who was named")

    def noun(self, noun: t.Noun, quantity: t.Quantity) -> t.Noun:
        if noun.sort == "player" and t.Other() in noun.tests:
            self.require_other_than_you()
        if t.Property("third") not in noun.tests:
            return super().noun(noun, quantity)
        alike = (one for one in self.mentions if one.sort == noun.sort and values_of(noun) <= one.stated)
        earlier = list(dict.fromkeys(None if one.plural else one.things for one in alike if not one.own))
        if len(earlier) != 2 or None in earlier:
            raise UnmodelledError("it is not clear which two come before it")
        bound = super().noun(q.without(noun, t.Property("third")), quantity)
        return q.with_tests(bound, *(t.Other(one, span=noun.span) for one in earlier))

    def qualifier(self, test: t.Test, noun: t.Noun, quantity: t.Quantity) -> t.Test:
        compares = noun.sort == "die" and getattr(test, "name", "") == "showing"
        with self.setting(_is_about_a_side=self._is_about_a_side or compares):
            return super().qualifier(test, noun, quantity)

    def amount(self, amount: t.Amount) -> t.Amount:
        is_kept = isinstance(amount, t.Result) and not amount.target and amount.name in self.choices
        if is_kept and not any(getattr(amount, "name", "") in step.results for step in self.steps):
            return amount
        return super().amount(amount)

    def contrast(self, noun: t.Noun) -> list[t.Things]:
        same = (test.argument for test in find(noun.tests, t.Property) if test.name == "same")
        copied = [original for feature, original in same if feature == "title"]
        if copied and isinstance(copied[0], t.Named | t.Ref):
            return [self.fork().things(copied[0], Role())]
        if self._verb == "move" and (host := self._moved_from()):
            return [host]
        values, attached = values_of(noun), self._card_type in s.ATTACHED_TYPES
        types, named = values & TYPES, not kinds_of(noun).isdisjoint(["subtype", "title"])

        def is_of_a_kind(one: Mention) -> bool:
            if noun.sort == "die" or getattr(one.things, "name", "") == "matching card":
                return noun.sort == "die"
            return bool(types & one.possible) if types else not named or bool(one.possible & TYPES)

        place, colors = q.test_of(noun, t.In), values & set(s.COLORS)

        def could_be_it(one: Mention) -> bool:
            """What a condition has only asked for is in play, and of the colour that it says."""
            elsewhere = place is not None and place.place.zones == ("hand",)
            unlike = colors and not one.stated.isdisjoint(s.COLORS) and one.stated.isdisjoint(colors)
            return is_of_a_kind(one) and not (
                one.things is None and one.weight == "passing" and (elsewhere or unlike)
            )

        earlier = [one.things for one in self.mentions if one.sort == noun.sort and could_be_it(one)][-1:]
        if self._is_about_a_side and noun.sort == "die" and None not in earlier:
            return [*filter(None, earlier), t.itself("die")]
        if not earlier and noun.sort == "die":
            earlier = [THIS_DIE] if self.has_die or self.has_printed_die else [None]
        earlier = earlier or [HOST if attached and "character" in types else t.THIS]
        if earlier[0] is None:
            raise UnmodelledError("it is not clear what it must differ from")
        # On an upgrade, "another Jedi" is not the one that it is on.
        return [earlier[0], *([HOST] if attached and named and not types and earlier[0] == t.THIS else [])]

    def _moved_from(self) -> t.Things | None:
        """A card is moved to another card than the one that it is on."""
        named = [one.things for one in self.mentions[self._clause_start :] if one.sort == "card"]
        hosts = [one for one in named if isinstance(one, t.Related) and one.name == "host"]
        if named == [t.THIS] or hosts or not named:
            return hosts[-1] if hosts else HOST if named else None
        return named[0] if named[1:] or named[0] is None else t.Related("host", "card", named[0])

    def reference(self, ref: t.Ref, role: Role) -> t.Things:
        """ "That support die" is the die of a support that was named."""
        kinds, last = values_of(ref.noun), self.mentions[-1] if self.mentions else None
        if (
            ref == t.it("card")
            and not role.expects
            and not self._is_of_an_upgrade
            and last
            and (last.things, last.weight) == (HOST, "implied")
        ):
            raise UnmodelledError(f'"{self.words(ref)}" could be this card, or the one that it is on')
        if (
            ref.noun.sort == "die"
            and kinds
            and not any(m.sort == "die" and kinds <= m.possible for m in self.mentions)
        ):
            cards = [one.things for one in self.mentions if one.sort == "card" and kinds <= one.stated]
            if cards and cards[-1]:
                die = t.Related("die", "die", cards[-1], span=ref.span)
                return self.remention(self.mention_of(die), die, role)
        if self._was_chosen_earlier(ref):
            return self.things(CHOSEN_CARD.but(span=ref.span), role)
        if ref.word == "the" and kinds == {"battlefield"}:
            raise MisfitError("the model knows who controls the battlefield, but not which card it is")
        if ref == t.THEY and self._last("player") and not self._last("player")[0].things:
            raise MisfitError(f'it is not clear which player "{self.words(ref)}" is')
        if ref == t.it("card") and self._is_of_an_upgrade:
            role = replace(role, expects=NO_CHARACTER.expects)
        everything = self.mentions
        if role is COMPARED:
            fitting = everything[: self._clause_start]
        else:
            self._require_one_candidate(ref)
            fitting = [one for one in everything if self._can_fill(one, ref, role)]
            fitting = self._without_spotted(ref, role, fitting)
        self.mentions = list(fitting)
        try:
            bound = super().reference(ref, role)
        except MisfitError:
            if fitting == everything:
                raise
            raise MisfitError(f'it is not clear what "{self.words(ref)}" refers to') from None
        self.mentions = everything + self.mentions[len(fitting) :]
        return bound

    def _was_chosen_earlier(self, ref: t.Ref) -> bool:
        chosen = ref.noun == t.Noun("card", (t.Is("type", "character"), t.Done("choose")))
        return chosen and "card" in self.choices and not any(step.verb == "choose" for step in self.steps)

    def _last(self, sort: str) -> list[Mention]:
        return [one for one in self.mentions if one.sort == sort][-1:]

    def _can_fill(self, mention: Mention, ref: t.Ref, role: Role) -> bool:
        """ "That card's cost" is no character's, and what was spotted is in no hand."""
        if mention.sort != "card" or ref.noun.sort != "card" or ref.noun.tests:
            return True
        unfit = role.expects and role.expects.isdisjoint(mention.possible)
        return not unfit and not (self._was_spotted(mention) and role.zone == "hand")

    def _was_spotted(self, mention: Mention) -> bool:
        return any(step.verb == "spot" and step.things == mention for step in self.steps)

    def _without_spotted(self, ref: t.Ref, role: Role, fitting: list[Mention]) -> list[Mention]:
        """In "exhaust this support and spot a Jedi to ready it", either may be meant."""
        cards = [one for one in fitting if one.sort == "card" and not one.plural]
        if ref != t.it("card") or role.of_event or not cards:
            return fitting
        handled = [step.things for step in self.steps if step.effect == self.effect]
        if self._was_spotted(cards[-1]) and any(one.own and one in handled for one in cards):
            raise UnmodelledError(f'"{self.words(ref)}" could refer to more than one thing')
        # The other way round, "it" is the card that was named last.
        just_handled = cards[-1].own and cards[-1] in handled
        return [one for one in fitting if not (just_handled and self._was_spotted(one))]

    def _require_one_candidate(self, ref: t.Ref) -> None:
        """Inside the clause that picks a die, "that die" can be that one or an earlier one."""

        def candidates(mentions: list[Mention]) -> set[t.Things | None]:
            alike = (one for one in mentions if (one.sort, one.plural) == (ref.noun.sort, ref.noun.plural))
            return {
                m.things
                for m in alike
                if m.weight == "full" and not m.own and values_of(ref.noun) <= m.stated
            }

        if (
            ref.word == "that"
            and self._clause_start is not None
            and (ref.noun.sort == "die" or values_of(ref.noun))
        ):
            earlier = candidates(self.mentions[: self._clause_start])
            if earlier and candidates(self.mentions[self._clause_start :]) - earlier:
                raise UnmodelledError(f'"{self.words(ref)}" could refer to more than one thing')

    def dangles(self, node: Node) -> bool:
        """No character is implied where no die, damage or card in play was mentioned."""
        seen = (one for one in self.mentions if one.sort != "place")
        return (
            isinstance(node, t.Ref)
            and values_of(node.noun) == {"character"}
            and all(one.possible == {DECK_CARD} for one in seen)
        )
