"""What Destiny's connectives mean, where its things are, and when a verb is fully resolved (D11)."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from verifier import game as g
from verifier.game import Chosen, Group, MisfitError, Predicate, Term, UnmodelledError
from verifier.game import queries as q
from verifier.game import tree as t

from ..rules.characters import spare
from ..rules.events import CHANGED, EVENT, announce
from ..state import schema as s
from ..state.zones import bearer, in_play, other, pile, pool, whose
from .binding import holder_of
from .lexicon import HOST, LEXICON, OPPONENT, THIS_DIE, TOKENS

HOST_TO_BE = g.Var(s.CARD.ref, "host")
QUEUED = "queued "
"""Before an event's name, marks a handler that waits for the ability to end (D60)."""
COLLECTIVE = ("alike", "together", "all different", "extreme")
"""Properties of several things as a whole."""

_RULES = {"sentence": "D3", "then": "D12", "within": "D15", "and": "D21", "or": "D22", "to": "D17"}
_RULES |= {"if": "D26", "unless": "D25", "otherwise": "D27"}


@dataclass(frozen=True, eq=False)
class Occasion:
    """What a trigger waits for."""

    events: tuple[str, ...]
    actor: Term | None = None
    sort: str = "card"
    fits: Predicate | None = None
    """Of the event's subject, if it has one."""
    fixed: Term | None = None
    """The subject, where the text names just one."""
    at_least: int = 0
    also: Term = g.TRUE
    """What else must hold of the event."""
    first_time: bool = False
    """Only the first such event of a round triggers it."""
    once: bool = False
    """It triggers once for "one or more" things, not for each."""


class DestinyLowering(g.Lowering):
    def __init__(self, card: str, text: str, card_type: str, readings: Mapping[str, str], you: Term, this: Term) -> None:
        connectives = g.Connectives(
            gates=frozenset(["then", *["within"] * (readings["mid-then"] == "gates")]),
            gate_needs_all=readings["then-scope"] == "all",
            false_if_is_done=readings["false-if"] == "resolves",
            rules=_RULES,
        )
        super().__init__(LEXICON, connectives, you, card, text)
        self.card_type, self.readings, self.this = card_type, readings, this
        self.kind = "constant"
        self.uses_die = False
        self.trigger: Occasion | None = None
        self.applies: Term = g.TRUE
        """Its trigger's condition, or its restriction."""
        self.heading = ""
        self.compared_as_tree = False
        self.spares_itself = False
        """Its trigger is about other characters only."""
        self.handlers: list[tuple[str, g.Procedure]] = []
        self.bill: list[tuple[Term, Callable[[], None]]] | None = None
        """The parts of a cost that is paid only if all of it can be."""
        self.departed: list[tuple[Term, Mapping[str, Term]]] = []
        """Cards that the text has taken out of play, with the tokens that they last had."""
        self.replaced: Term | None = None
        """Whether an "instead" has replaced a defeat."""

    def open(self, opening: g.Node) -> None:
        if isinstance(opening, t.Heading):
            self.kind = self.heading = opening.kind
            self.uses_die = opening.kind == "special"
        else:
            self.meaning(opening, getattr(opening, "name", ""))(self, opening, g.TRUE)

    def identity(self) -> Hashable:
        return self.heading, self.applies, tuple(self.handlers)

    def may_go_on(self) -> Term:
        return ~s.GAME_OVER() if self.readings["game-end"] == "at-once" else g.TRUE

    def after_effect(self) -> None:
        announce(CHANGED, self.you)

    def conditional(self, action: t.If) -> Term:
        if action.trailing:
            self.fire()
        return super().conditional(action)

    def players(self, players: t.Pick) -> list[Term]:
        if players.noun.tests not in ((), (t.Other(t.YOU),)):
            raise UnmodelledError("the model cannot single out such players")
        return [self.you, other(self.you)][len(players.noun.tests) :]

    def each_player(self, players: t.Things) -> list[Term]:
        if isinstance(players, t.Both):
            return [self.player(one) for one in players.items]
        each = isinstance(players, t.Pick) and players.quantity == t.ALL
        return self.players(players) if each and isinstance(players, t.Pick) else [self.player(players)]

    def instead(self, action: t.Instead) -> Term:
        done: Term = self.meaning(action, action.replaced)(self, action)
        return done

    def finish(self) -> None:
        if self.replaced is not None:
            # A later effect may heal the character whose defeat was replaced.
            with g.record() as recording, g.when(self.replaced):
                spare(Group.of(EVENT.card))
            self.blocks[-1] += recording.block

    # Costs that are paid whole or not at all (S5).

    def kept(self, done: Term) -> Term:
        return done if self.bill is not None else super().kept(done)

    def pay(self, cost: t.Action, rule: str) -> tuple[Term, str]:
        if self.readings["partial-cost"] == "paid":
            return super().pay(cost, rule)
        with g.step("clause", self.quote(cost), rule, span=cost.span) as source:
            # A first pass picks and checks; what it gives is known only once the held-back verbs have run.
            bill: list[tuple[Term, Callable[[], None]]] = []
            with self.setting(bill=bill):
                full = self.action(cost)
            with g.when(~g.any_of(*(lacking for lacking, _ in bill))):
                for _, pay in bill:
                    pay()
            with g.otherwise():
                g.note("the cost cannot be paid in full, so none of it is", rule="S5", kind="reason")
            return g.let(full, "full"), source

    def perform(self, possible: Term, do: Callable[[], Term]) -> Term:
        """Does a verb, or holds it back where it is part of a cost that must be payable in full first."""
        if self.sources:
            valued = g.let(self.valued(), "valued")
            return self.perform(possible & valued, lambda: do() & valued)
        if self.bill is None:
            return do()
        due, lacking, full, actor = g.let(True), g.let(~possible), g.variable(g.BOOL), self.actor

        def pay() -> None:
            with g.when(due), self.setting(actor=actor):
                g.become(full, do())

        self.bill.append((lacking, pay))
        return full

    def apply(self, do: t.Do, chosen: Chosen, verb: Callable[[Group], Group], able: Predicate = g.anything) -> Term:
        """Fully resolved where enough things were found, and the verb was done to each."""

        def act() -> Term:
            found = g.let(chosen.complete)
            things = chosen.group if do.object in (t.THIS, THIS_DIE) else g.collect(chosen.group)
            done = verb(things)
            self.did(do, Chosen(done))
            return g.let(found & things.all(done.holds))

        return self.perform(chosen.complete & chosen.group.all(able), act)

    def measure(self, do: t.Do, available: Term | None = None) -> Term:
        amount = self.settle(do.measure.quantity, do.measure.unit.split()[-1], available)
        self.results[do.label, "amount"] = amount
        return amount

    # Things.

    def everything(self, sort: str) -> Group:
        return s.SCHEMA.sorts[sort].all

    def located(self, noun: t.Noun, place: t.Place) -> Group:
        owner, zones = self.owner(place), place.zones
        if noun.sort == "die":
            return self._dice_in(noun, zones, owner)
        if "team" in zones or (len(zones) > 1 and "play" in zones):
            raise UnmodelledError("the model has no such place")
        cards = s.CARD.all.where(lambda card: s.ZONE(card).among(*zones))
        if owner is not None:
            cards = pile(owner, zones[0]) if len(zones) == 1 else cards.where(lambda card: s.OWNER(card).eq(owner))
        fallen_too = t.Is("adjective", "defeated") in noun.tests
        return cards.where(lambda card: ~s.DEFEATED(card)) if zones == ("play",) and not fallen_too else cards

    def _dice_in(self, noun: t.Noun, zones: tuple[str, ...], owner: Term | None) -> Group:
        if zones == ("pool",):
            return s.DIE.all.where(s.IN_POOL) if owner is None else pool(owner)
        if len(zones) > 1:
            raise UnmodelledError("the model has no such place")
        dice = s.DIE.all.where(lambda die: ~s.IN_POOL(die) & (owner is None or s.DIE_OWNER(die).eq(owner)))
        if zones == ("idle",) and holder_of(noun) is not None:
            return dice
        return dice.where(lambda die: s.ZONE(s.DIE_CARD(die)).eq("play" if zones == ("idle",) else "set_aside"))

    def held_by(self, noun: t.Noun, holder: t.Things) -> Predicate:
        holders = self.group(holder) if isinstance(holder, t.Pick) else self.any_of_them(holder)
        if holders.sort == "player":
            return lambda thing: holders.contains((s.DIE_OWNER if noun.sort == "die" else s.OWNER)(thing))
        if noun.sort == "card":
            self.require_still_there(holder)
            return lambda card: holders.contains(s.HOST(card))
        if q.traits_in(noun.tests):
            return lambda die: holders.contains(s.DIE_CARD(die)) | holders.contains(bearer(die))
        return lambda die: holders.contains(s.DIE_CARD(die))

    def pick(self, pick: t.Pick, purpose: str, able: Predicate) -> Chosen:
        noun, place, holder = pick.noun, q.place_of(pick), holder_of(pick.noun)
        if place and isinstance(place.owner, t.Pick) and place.owner.quantity == t.ALL:
            return self._from_each_pile(pick, place.owner, purpose, able)
        several = isinstance(holder, t.Pick) and holder.quantity not in (t.ONE, t.THE)
        if several and pick.quantity not in (t.ALL, t.THE, t.Quantity("any")):
            raise UnmodelledError("its number could be for each of those cards or for all together")
        collective = [test for test in noun.tests if isinstance(test, t.Property) and test.name in COLLECTIVE]
        pick = pick.but(noun=q.without(noun, *collective))
        group = self.candidates(pick.noun).where(able)
        if len(collective) > 1:
            raise UnmodelledError("the model picks by one such description at a time")
        if collective:
            chosen: Chosen = self.meaning(t.Modifier(""), collective[0].name)(self, group, pick, collective[0], purpose)
        else:
            chosen = self.take(group, pick, purpose)
        with g.when(~chosen.complete):
            self._tell_shortage(pick, place)
        if noun.sort == "card" and holder is not None and chosen.group.only is not None:
            self.results[noun.label, "host"] = g.let(s.HOST(chosen.group.only))
        return chosen

    def _from_each_pile(self, pick: t.Pick, players: t.Pick, purpose: str, able: Predicate) -> Chosen:
        one = t.Ref(t.Noun("player"), target="each")
        theirs = pick.but(noun=g.rewrite(pick.noun, lambda node: one if node == players else node))
        parts = []
        for player in self.players(players):
            self.values["each"] = Chosen(Group.of(player))
            parts.append(self.pick(theirs, purpose, able))
        return Chosen(parts[0].group.union(parts[-1].group), parts[0].complete & parts[-1].complete)

    def _tell_shortage(self, pick: t.Pick, place: t.Place | None) -> None:
        one = pick.quantity == t.ONE
        owner = None if place is None or not set(place.zones) <= {"hand", "deck", "discard"} else self.known_owner(place)
        if place is None or owner is None:
            g.note(f"no {self.called(pick.noun)} fits" if one else "too few fit", rule="D32", kind="reason")
            return
        plain = all(isinstance(test, t.In | t.ChosenBy) for test in pick.noun.tests)
        lack = "is empty" if plain and one else f"has too few{'' if plain else ' such'} cards"
        words = " or ".join(place.zones).replace("discard", "discard pile")
        g.note(f"{{}} {words} {lack}", whose(owner), rule="D48", kind="reason")

    def known_owner(self, place: t.Place) -> Term | None:
        """Once the place has been lowered, so that nobody picks its owner again."""
        if isinstance(place.owner, t.Pick):
            picked = self.values.get(place.owner.noun.label)
            return picked.group.only if picked else None
        return self.owner(place)

    def called(self, noun: t.Noun) -> str:
        types = {trait.value for trait in q.traits_in(noun.tests) if trait.kind == "type"}
        return "character" if noun.sort == "card" and types == {"character"} else noun.sort

    def may_overlap(self, purpose: str) -> bool:
        return purpose == "spot"

    # Tests and amounts.

    def shows_a_side(self, die: Term) -> Term:
        """A die on its card shows nothing (D50), but one that the ability has dealt with still counts as it was."""
        dealt_with = s.REMOVED(die) + s.RESOLVED(die) > 0
        return s.IN_POOL(die) | dealt_with | (self.trigger is not None and die.eq(EVENT.die))

    def any_of_them(self, things: t.Things) -> Group:
        group = super().any_of_them(things)
        return group.where(self.shows_a_side) if things == THIS_DIE else group

    def holds(self, things: t.Things, test: t.Test | None) -> Term:
        known = q.is_definite(things) and test is not None
        if known and q.sort_of(things) == "card" and any(isinstance(one, t.Has | t.Having) for one in g.walk(test)):
            self.require_still_there(things)
        place = test.place if isinstance(test, t.In) else None
        self.require_reachable(things, place)
        if known and q.sort_of(things) == "die" and _is_about_a_side(test):
            assert test is not None
            test = t.AllOf((test, t.Property("showing anything")))
        if things == t.THIS and isinstance(test, t.Of) and self.has_moved_itself():
            return self.any_of_them(test.holder).any(self.things(HOST).group.holds)
        return super().holds(things, test)

    def past_test(self, test: t.Test, noun: t.Noun) -> Predicate:
        fits = self.test(test, noun)
        return (lambda die: s.IN_POOL(die) & fits(die)) if _is_about_a_side(test) else fits

    def figure(self, figure: t.Figure) -> Term:
        of_all: Callable[..., Term] | None = LEXICON.meanings.get((t.Count, figure.name))
        return of_all(self, figure) if of_all else super().figure(figure)

    def read_from(self, figure: t.Figure) -> Group:
        """A figure is missing, and not 0, where there is nothing to read it from (D20)."""
        things, group = figure.of, super().read_from(figure)
        if figure.name in (*TOKENS, "remaining health") and group.sort == "card":
            self.require_still_there(things)
        group = group.where(self.shows_a_side) if things == THIS_DIE else group
        all_of_them = isinstance(things, t.Pick) and things.quantity in (t.ALL, t.THE) and not q.is_definite(things)
        if things != t.THIS and group.sort != "player" and (not all_of_them or figure.over in ("highest", "lowest")):
            self.sources.append(group.any())
        return group

    # What the model cannot follow.

    def has_done(self, *verbs: str) -> bool:
        return any(deed.verb in verbs for deed in self.deeds)

    def has_moved_itself(self) -> bool:
        moves = ("discard", "set aside", "return", "place", "shuffle in")
        return any(deed.verb in moves and t.THIS in (deed.object, getattr(deed.object, "things", None)) for deed in self.deeds)

    def after_own_defeat(self) -> bool:
        """Whether the ability follows the defeat of this card, or of the one that it was on."""
        return self.trigger is not None and "after defeat" in self.trigger.events and self.trigger.fixed is not None

    def require_reachable(self, things: t.Things, place: t.Place | None) -> None:
        """An ability finds its card in play, or being played, so one that works from a pile would seem never to."""
        in_a_pile = things == t.THIS and place is not None and "play" not in place.zones
        if in_a_pile and not (self.has_moved_itself() or self.after_own_defeat()):
            raise UnmodelledError("the model has no ability that works from a hand, a deck or a discard pile")

    def things(self, things: t.Things, purpose: str = "", able: Predicate = g.anything) -> Chosen:
        if isinstance(things, t.Narrowed):
            self.require_reachable(things.things, q.place_of(things))
        return super().things(things, purpose, able)

    def require_still_there(self, card: t.Things) -> None:
        """For what a card has on it, which the model forgets as the card is defeated or leaves play."""
        if not q.is_definite(card) or card == t.itself("card"):
            return
        fallen = self.trigger is not None and "after defeat" in self.trigger.events and not isinstance(card, t.Named)
        gone = q.is_plural(card) and self.has_done("discard", "set aside", "return", "place")
        if fallen or gone or self.after_own_defeat() or self.has_done("defeat"):
            raise UnmodelledError("the model forgets what was on a card that has left play")

    def interrupted(self, *events: str) -> Term:
        """The subject of the event that this ability comes before."""
        if self.trigger is None or not set(self.trigger.events) <= set(events):
            raise MisfitError("these words change an event that the ability does not interrupt")
        return EVENT.subject(self.trigger.sort)

    def require_subject(self, things: t.Things) -> None:
        if self.trigger is None or self.things(things).group.only not in (self.trigger.fixed, EVENT.subject(self.trigger.sort)):
            raise MisfitError("it is not the card or die of the event that the ability interrupts")

    def require_player(self, named: t.Things | None, player: Term) -> None:
        """For a "your" or "their" that the model takes to be one player's."""
        if named is not None and not same_player(self.player(named), player):
            raise UnmodelledError("the model cannot have that player here")

    # What the tree says of things.

    def descriptions(self, things: Any) -> Iterator[t.Things]:
        """The phrases that the things were picked by, and those that they were picked out of."""
        if not isinstance(things, t.Things):
            return
        yield things
        match things:
            case t.Ref(target=label):
                yield from self.descriptions(self.phrases.get(label))
            case t.Narrowed(things=inner):
                yield from self.descriptions(inner)
            case t.Both(items=items) | t.Either(items=items):
                yield from (found for item in items for found in self.descriptions(item))
            case t.Pick(noun=noun):
                among, done = q.test_of(noun, t.Among), q.test_of(noun, t.Done)
                yield from self.descriptions(among and among.things)
                yield from self.descriptions(next((d.object for d in self.deeds if done and d.label == done.target), None))

    def types_of(self, things: t.Things) -> set[str]:
        """The types that the words give them, with "named" for a subtype or a title."""
        found: set[str] = set()
        for one in self.descriptions(things):
            traits = q.traits_in(one.noun.tests) if isinstance(one, t.Pick) else ()
            found |= {trait.value if trait.kind == "type" else "named" for trait in traits if trait.kind in _NOMINAL}
            found |= {"support"} if t.Is("subtype", "vehicle") in traits else set()
            found |= {self.card_type} if one == t.THIS else {"named"} if isinstance(one, t.Named | t.Related) else set()
        return found

    def may_be_in_play(self, things: t.Things) -> bool:
        def off_the_table(one: t.Things) -> bool:
            place = q.place_of(one)
            return self.card_type == "event" if one == t.THIS else place is not None and "play" not in place.zones

        if isinstance(things, t.Both | t.Either):
            return any(map(self.may_be_in_play, things.items))
        return self.has_done("play") or not any(map(off_the_table, self.descriptions(things)))

    def owner_of(self, things: t.Things) -> Term | None:
        """Whose they all are, where the words tell."""
        for one in self.descriptions(things):
            if isinstance(one, t.Both | t.Either):
                owners = [self.owner_of(item) for item in one.items]
                return owners[0] if all(same_player(owners[0], owner) for owner in owners) else None
            if one == t.THIS or (isinstance(one, t.Named) and one.name.startswith("attached")):
                return other(self.you) if one != t.THIS and self.card_type == "downgrade" else self.you
            if (place := q.place_of(one)) and (owner := self.known_owner(place)) is not None:
                return owner
            for test in one.noun.tests if isinstance(one, t.Pick) else ():
                if isinstance(test, t.Property) and test.name == "owned by":
                    return self.player(test.argument)
                if isinstance(test, t.Of) and test.holder in (t.YOU, OPPONENT):
                    return self.player(test.holder)
                if isinstance(test, t.Of) and q.sort_of(test.holder) == "card" and "upgrade" in self.types_of(one):
                    return self.owner_of(test.holder)
        return None

    @contextmanager
    def handler(self, event: str, condition: Term, result: Term = g.FALSE) -> Iterator[None]:
        """How text that stands comes to handle an event."""
        with g.record() as recording:
            applies = g.let(s.ZONE(self.this).among("play", "resolving") & ~s.DEFEATED(self.this) & condition)
            with g.when(applies):
                yield
        parameters = (EVENT.card, HOST_TO_BE) if event == "cannot host" else tuple(EVENT)
        self.handlers.append((event, g.Procedure(parameters, recording.block, applies & result)))

    def tokens_of(self, token: str) -> Predicate:
        """A card that the text has taken out of play counts with the tokens that it last had."""
        departed = list(self.departed)

        def count(card: Term) -> Term:
            value = TOKENS[token](card)
            for gone, tokens in departed:
                value = g.ite(card.eq(gone) & ~in_play(card), tokens[token], value)
            return value

        return count


_NOMINAL = ("type", "subtype", "title")


def _is_about_a_side(test: t.Test | None) -> bool:
    outermost = test.test if isinstance(test, t.Not) else test
    return isinstance(outermost, t.Has) or (isinstance(outermost, t.Property) and outermost.name == "showing")


def same_player(one: Term | None, two: Term | None) -> bool:
    """Whether the words alone make them the same."""
    if isinstance(one, g.Const) and isinstance(two, g.Const):
        return bool(one.value == two.value)
    return one is two and one is not None


def given(role: Any) -> Any:
    """A role that triggers and prohibitions can leave out, and an order cannot."""
    if role is None:
        raise MisfitError("the words are incomplete")
    return role
