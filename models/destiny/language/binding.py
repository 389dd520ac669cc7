"""What Destiny's text leaves unsaid: where things are, whose they are, and what a pick implies."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from verifier.game import Binder, Mention, MisfitError, Node, Role, Slip, UnmodelledError, find
from verifier.game import queries as q
from verifier.game import tree as t

from ..state import schema as s
from .lexicon import (
    AN_OPPONENT,
    ATTACHED,
    CHARACTER,
    DECK_CARD,
    HOST,
    LEXICON,
    NO_CHARACTER,
    OPPONENT,
    THIS_DIE,
)
from .vocabulary import Vocabulary

MOVED = replace(NO_CHARACTER, zone="hand or play")
"""With no place named, a bare "card" is in hand and one of some kind is in play."""
COMPARED = Role(picked=False)
"""A die is not turned to match itself, so what it is compared with was named before."""
_TYPES = frozenset(s.TYPES)
_BATTLEFIELD = Mention(None, "battlefield")
_OF_THE_BATTLEFIELD = {"take control": "take battlefield", "give control": "give battlefield"}
_THAT = t.Ref(t.Noun("player"), "that")


def _kinds(noun: t.Noun) -> set[str]:
    return {trait.kind for trait in q.traits_in(noun.tests)}


def _values(noun: t.Noun) -> frozenset[str]:
    return frozenset(trait.value for trait in q.traits_in(noun.tests))


def holder_of(noun: t.Noun) -> t.Things | None:
    holders = (test.holder for test in noun.tests if isinstance(test, t.Of))
    return next((holder for holder in holders if q.sort_of(holder) == "card"), None)


class DestinyBinder(Binder):
    otherwise_follows_failure = True

    def __init__(
        self, text: str, card_type: str, vocabulary: Vocabulary, earlier: DestinyBinder | None
    ) -> None:
        """An ability can refer to the opponent of the one before, as of a play restriction."""
        super().__init__(LEXICON, text)
        self._card_type, self._vocabulary = card_type, vocabulary
        self.hosts: tuple[str, ...] = earlier.hosts if earlier else ()
        """The types of card that this one can be attached to."""
        self.has_die = False
        self._verb = ""
        self._clause_start: int | None = None
        if earlier:
            self.mentions = [one for one in earlier.mentions if one.things == OPPONENT][:1]
            self.after_unread = earlier.after_unread

    def opening(self, opening: Node) -> Node:
        self.has_die |= opening == t.Heading("special")
        if isinstance(opening, t.Constant) and opening.name in ("attaches", "modifies"):
            self._attach(opening)
            opening = opening.but(arguments=opening.arguments[:1])
        if isinstance(opening, t.Constant) and opening.name == "has keyword":
            with self.setting(mode="event"):
                role = NO_CHARACTER if opening.arguments[1] in ("ambush", "redeploy") else CHARACTER
                return opening.but(arguments=self.part(opening.arguments, role))
        return super().opening(opening)

    def _attach(self, restriction: t.Constant) -> None:
        if self._card_type not in s.ATTACHED_TYPES:
            raise MisfitError(f"a card of type {self._card_type} is attached to nothing")
        if OPPONENT in restriction.arguments and self._card_type != "downgrade":
            raise MisfitError("only a downgrade is on an opponent's card")
        kinds = _values(restriction.arguments[0].noun)
        named = tuple(type_ for type_ in ("character", "support") if type_ in kinds)
        usual = ("character", "support") if restriction.name == "modifies" else ("character",)
        self.hosts = named or (("support",) if "vehicle" in kinds else usual)

    def usual_zone(self, noun: t.Noun, role: Role) -> str | None:
        values, held = _values(noun), holder_of(noun) is not None
        if noun.sort == "die":
            if (
                role.zone == "idle"
                and not held
                and any(one.name == "same" for one in find(noun.tests, t.Property))
            ):
                raise UnmodelledError("it does not say where the copies are")
            # A die that is rolled in by its title alone is a spare one, and not that of a card in play.
            return (
                "spare"
                if role.zone == "idle" and "title" in _kinds(noun) and not held
                else role.zone or "pool"
            )
        if "detected" in values:
            return "hand"
        zone = "play" if held or "defeated" in values else role.zone or "play"
        if zone == MOVED.zone:
            typed = not _kinds(noun).isdisjoint(["type", "subtype", "title"]) or bool(
                values & {"exhausted", "ready"}
            )
            if any(one.name == "same" for one in find(noun.tests, t.Property)) and not typed:
                if t.Property("same", ("title", t.THIS)) not in noun.tests or self._card_type in s.DECK_TYPES:
                    raise UnmodelledError("it does not say where the copies are")
                return "play"
            owned = q.test_of(noun, t.Of) is not None
            pile_named = any(one.sort == "place" and "play" not in one.stated for one in self.mentions)
            if (pile_named and not owned) or not (typed or not (values or owned)):
                raise UnmodelledError("it does not say where the card is")
            zone = "play" if typed else "hand"
        if zone == "play" and values & _TYPES == {"event"}:
            raise UnmodelledError("it does not say where the event is")
        return zone

    def usual_owner(self, noun: t.Noun, place: t.Place, role: Role) -> t.Things:
        if "detected" in _values(noun):
            return t.ANYONE
        holder = holder_of(noun)
        if holder and not (isinstance(holder, t.Pick) and q.place_of(holder) == t.Place(("play",), t.ANYONE)):
            return t.ANYONE
        on_the_table = set(place.zones) <= {"play", "pool", "idle", "spare"}
        return self.actor if role.own or (not on_the_table and self.mode != "event") else t.ANYONE

    def holder_role(self, noun: t.Noun) -> Role:
        kinds = [kind for kind in ("character", "support") if noun.sort == "die" and kind in _values(noun)]
        return Role(expects=frozenset(kinds[:1])) if kinds else super().holder_role(noun)

    def qualifier(self, test: t.Test, noun: t.Noun, quantity: t.Quantity) -> t.Test:
        if test == t.Of(t.THEY) and not self._last("player") and self._last("card"):
            # With no player named, "their dice" are a character's.
            test = test.but(holder=t.Ref(t.Noun("card"), "he", span=test.span))
        if isinstance(test, t.Of) and q.sort_of(test.holder) == noun.sort == "card":
            types = _values(noun) & _TYPES
            if (types and types.isdisjoint(s.ATTACHED_TYPES)) or (
                not _values(noun) and test.holder == t.it("card")
            ):
                raise MisfitError("only upgrades and downgrades are on other cards")
            if "event" in types or (
                q.test_of(noun, t.In) not in (None, t.In(t.Place(("play",)))) and not _in_play(noun)
            ):
                raise MisfitError("it names two places")
        return super().qualifier(test, noun, quantity)

    def can_be_called(self, noun: t.Noun, stated: frozenset[str], role: Role) -> frozenset[str]:
        if noun.sort != "card" or stated & _TYPES:
            return stated
        place = q.test_of(noun, t.In)
        in_a_pile = place is not None and {"play", "set_aside"}.isdisjoint(place.place.zones)
        if role.expects == CHARACTER.expects:
            return stated | {"character"}
        if _kinds(noun).isdisjoint(["subtype", "title"]):
            return stated | {DECK_CARD}
        in_a_deck = in_a_pile or holder_of(noun) is not None or role.expects == NO_CHARACTER.expects
        return stated | (frozenset(s.DECK_TYPES) if in_a_deck else _TYPES - {"battlefield"})

    def implied_by(self, noun: t.Noun, picked: t.Things) -> list[Mention]:
        """The card that a pick implies: the one that it is on, or whose die it is."""
        holder, values = holder_of(noun), _values(noun)
        if holder is not None and (q.is_definite(holder) or find(holder, t.ChosenBy)):
            return []
        called = _values(holder.noun) if isinstance(holder, t.Pick) else frozenset()
        if noun.sort == "die" and (holder is not None or "character" in values):
            return [_implied("bearer", picked, called | {"character"})]
        if noun.sort == "die" and "subtype" in _kinds(noun):
            return [_implied("matching card", picked, values - _TYPES)]
        return [_implied("host", picked, called | {"character"})] if holder is not None else []

    def contrast(self, noun: t.Noun) -> list[t.Things]:
        same = (test.argument for test in find(noun.tests, t.Property) if test.name == "same")
        copied = [original for feature, original in same if feature == "title"]
        if copied and isinstance(copied[0], t.Named | t.Ref):
            return [self.fork().things(copied[0], Role())]
        if self._verb == "move" and (host := self._moved_from()):
            return [host]
        values, attached = _values(noun), self._card_type in s.ATTACHED_TYPES
        types, named = values & _TYPES, not _kinds(noun).isdisjoint(["subtype", "title"])

        def is_of_a_kind(one: Mention) -> bool:
            if noun.sort == "die" or getattr(one.things, "name", "") == "matching card":
                return noun.sort == "die"
            return bool(types & one.possible) if types else not named or bool(one.possible & _TYPES)

        earlier = [one.things for one in self.mentions if one.sort == noun.sort and is_of_a_kind(one)][-1:]
        if not earlier and noun.sort == "die":
            earlier = [THIS_DIE] if self.has_die else [None]
        earlier = earlier or [HOST if attached and "character" in types else t.THIS]
        if earlier[0] is None:
            raise UnmodelledError("it is not clear what it must differ from")
        # On an upgrade, "another Jedi" is not the one that it is on.
        return [earlier[0], *([HOST] if attached and named and not types and earlier[0] == t.THIS else [])]

    def _moved_from(self) -> t.Things | None:
        """A card is moved to another card than the one that it is on."""
        named = [one.things for one in self.mentions[self._clause_start :] if one.sort == "card"]
        hosts = [one for one in named if isinstance(one, t.Related) and one.name == "host"]
        return HOST if named == [t.THIS] else hosts[-1] if hosts else named[0] if named[1:] else None

    def mention_of(self, things: t.Named | t.Related) -> Mention:
        kinds: tuple[str, ...] = ()
        if things == t.THIS:
            kinds = (self._card_type,)
        elif things.name in ATTACHED:
            kinds = (*(self.hosts or ("character",)), *["vehicle"] * things.name.endswith("vehicle"))
        elif things.sort == "card":
            kinds = ("character",) if things.name == "bearer" else s.TYPES
        return replace(super().mention_of(things), stated=frozenset(kinds), possible=frozenset(kinds))

    def things(self, things: t.Things, role: Role) -> t.Things:
        match things:
            case t.Named(name="an opponent"):
                if self.actor != t.YOU:
                    raise UnmodelledError("it could be your opponent, or the opponent of the player who acts")
                things = OPPONENT.but(span=things.span)
            case t.Named(name=name) if name in ATTACHED:
                self._require_host(name)
            case t.Named(name="this die"):
                self.has_die = True
            case t.Ref(word="this", noun=noun):
                (word,) = _values(noun)
                if word != self._card_type and (word, self._card_type) != ("vehicle", "support"):
                    raise MisfitError(f'it says "this {word}", but the card\'s type is {self._card_type}')
                things = t.THIS.but(span=things.span)
            case t.Ref(word="he"):
                known = any("character" in one.possible and not one.plural for one in self.mentions)
                own = t.THIS if not known and self._card_type == "character" else things.but(word="it")
                return super().things(own.but(span=things.span), replace(role, expects=CHARACTER.expects))
            case t.Pick(
                quantity=t.ONE, noun=t.Noun(sort="die", tests=(t.Of(holder=t.Ref(word="this") as card),))
            ):
                if _values(card.noun) != {"character"}:
                    self.things(card, role)
                    return self.things(THIS_DIE.but(span=things.span), role)
            case t.Pick(quantity=t.ONE, noun=t.Noun(sort="player", tests=(t.Other(than=None),))):
                return self.things(AN_OPPONENT.but(span=things.span), role)
            case t.Pick(quantity=t.ONE, noun=t.Noun(plural=False) as noun) if self._may_be_known(noun):
                raise UnmodelledError(f'"{self.words(things)}" could be the one that was named, or any')
            case t.Related(name="effect", of=player):
                return things.but(of=self.things(player, role))
        return super().things(things, role)

    def _may_be_known(self, noun: t.Noun) -> bool:
        """As "that opponent's die" may, once a die was named."""
        theirs = any(
            isinstance(test, t.Of) and test.span[0] == noun.span[0] and test.holder == _THAT
            for test in noun.tests
        )
        return theirs and any(one.sort == noun.sort and not one.own for one in self.mentions)

    def _require_host(self, name: str) -> None:
        if self._card_type not in s.ATTACHED_TYPES:
            raise MisfitError(f"a card of type {self._card_type} is attached to nothing")
        self.hosts = self.hosts or ATTACHED[name]
        if ATTACHED[name] and set(ATTACHED[name]).isdisjoint(self.hosts):
            raise MisfitError(f'it says "{name}", but the card is on a {self.hosts[0]}')

    def reference(self, ref: t.Ref, role: Role) -> t.Things:
        """ "That support die" is the die of a support that was named."""
        kinds, last = _values(ref.noun), self.mentions[-1] if self.mentions else None
        if (
            ref == t.it("card")
            and not role.expects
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
                return t.Related("die", "die", cards[-1], span=ref.span)
        if ref.word == "the" and kinds == {"battlefield"}:
            raise MisfitError("the model knows who controls the battlefield, but not which card it is")
        if ref == t.THEY and self._last("player") and not self._last("player")[0].things:
            raise MisfitError(f'it is not clear which player "{self.words(ref)}" is')
        everything = self.mentions
        if role is COMPARED:
            fitting = everything[: self._clause_start]
        else:
            self._require_one_candidate(ref)
            fitting = [one for one in everything if self._can_fill(one, ref, role)]
            self._require_more_than_spotted(ref, role, fitting)
        self.mentions = list(fitting)
        try:
            bound = super().reference(ref, role)
        except MisfitError:
            if fitting == everything:
                raise
            raise MisfitError(f'it is not clear what "{self.words(ref)}" refers to') from None
        self.mentions = everything + self.mentions[len(fitting) :]
        return bound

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

    def _require_more_than_spotted(self, ref: t.Ref, role: Role, fitting: list[Mention]) -> None:
        """In "exhaust this support and spot a Jedi to ready it", either may be meant."""
        cards = [one for one in fitting if one.sort == "card" and not one.plural]
        if ref != t.it("card") or role.of_event or not (cards and self._was_spotted(cards[-1])):
            return
        handled = [step.things for step in self.steps if step.effect == self.effect]
        if any(one.own and one in handled for one in cards):
            raise UnmodelledError(f'"{self.words(ref)}" could refer to more than one thing')

    def _require_one_candidate(self, ref: t.Ref) -> None:
        """Inside the clause that picks a die, "that die" can be that one or an earlier one."""

        def candidates(mentions: list[Mention]) -> set[t.Things | None]:
            alike = (one for one in mentions if (one.sort, one.plural) == (ref.noun.sort, ref.noun.plural))
            return {
                m.things for m in alike if m.weight == "full" and not m.own and _values(ref.noun) <= m.stated
            }

        if (
            ref.word == "that"
            and self._clause_start is not None
            and (ref.noun.sort == "die" or _values(ref.noun))
        ):
            earlier = candidates(self.mentions[: self._clause_start])
            if earlier and candidates(self.mentions[self._clause_start :]) - earlier:
                raise UnmodelledError(f'"{self.words(ref)}" could refer to more than one thing')

    def action(self, action: t.Action) -> t.Action:
        if isinstance(action, t.By) and action.forced and action.player == t.Pick(t.ONE, t.Noun("player")):
            # Whoever forces "a player" chooses which (D10).
            choice = t.Do("choose", object=action.player, span=action.player.span)
            action = t.And((choice, action.but(player=_THAT.but(span=action.player.span))), span=action.span)
        if isinstance(action, t.Or) and self.actor == t.YOU and action.chooser is None:
            action = action.but(options=tuple(map(_once_chosen, action.options)))
        return super().action(action)

    def verb(self, do: t.Do) -> t.Do:
        things = [one for one in self.mentions if one.sort not in ("player", "place")]
        if do.verb in _OF_THE_BATTLEFIELD and do.object == t.it("card") and things[-1:] == [_BATTLEFIELD]:
            do = do.but(verb=_OF_THE_BATTLEFIELD[do.verb], object=None)
        with self.setting(_verb=do.verb, _clause_start=len(self.mentions)):
            return super().verb(do)

    def dangles(self, node: Node) -> bool:
        """No character is implied where no die, damage or card in play was mentioned."""
        seen = (one for one in self.mentions if one.sort != "place")
        return (
            isinstance(node, t.Ref)
            and _values(node.noun) == {"character"}
            and all(one.possible == {DECK_CARD} for one in seen)
        )

    def condition(self, test: t.Test) -> t.Test:
        if (
            isinstance(test, t.Holds)
            and isinstance(test.things, t.Pick)
            and (plain := _placed(test, test.things))
        ):
            return self.test(plain)
        bound = super().condition(test)
        if isinstance(bound, t.Holds):
            for said in find(bound.test, t.Test)[:2]:
                if isinstance(said, t.Of) and bound.things == t.THIS:
                    self._mention_host(said.holder)
                elif isinstance(said, t.IsA) and said.noun.sort == "die" and q.is_definite(bound.things):
                    self.mentions += self.implied_by(said.noun, bound.things)
        return bound

    def event(self, event: Any) -> Any:
        bound = super().event(event)
        if (
            isinstance(bound, t.By)
            and bound.body.verb == "play"
            and bound.body.object == t.THIS
            and bound.body.goal
        ):
            self.mentions = [one for one in self.mentions if one.own]
            self._mention_host(bound.body.goal)
        return bound

    def _mention_host(self, called: t.Things) -> None:
        """After "if this upgrade is on a Jedi", "that Jedi" is the card that it is on."""
        if self._card_type in s.ATTACHED_TYPES and not q.is_definite(called):
            kinds = frozenset(trait.value for trait in find(called, t.Is)) | set(self.hosts or ["character"])
            self.mentions.append(Mention(HOST, "card", False, kinds, kinds, "implied", own=True))

    def test(self, test: t.Test, sort: str = "") -> t.Test:
        if test == t.Property("in control"):
            self.mentions.append(_BATTLEFIELD)
        for word in find(test, t.Is) if isinstance(test, t.Is | t.AnyOf) else ():
            if not self._vocabulary.knows(word):
                self.slips.append(
                    Slip(word.span, f'"{word.value}" is read as a {word.kind}, although no card has it')
                )
        return super().test(test, sort)


def _once_chosen(option: t.Action) -> t.Action:
    """In "A, or you may B", the "may" is that choice, and no leave to do neither (D22)."""
    if isinstance(option, t.If) and not option.trailing:
        return option.but(body=_once_chosen(option.body))
    return option.body if isinstance(option, t.May) and option.player == t.YOU else option


def _placed(holds: t.Holds, subject: t.Pick) -> t.Test | None:
    """ "A Jedi is in your hand" is about no Jedi in play, and "Rey is not ready" holds where there is no Rey."""
    said, titled = holds.test, "title" in _kinds(subject.noun) and subject.quantity == t.ONE
    if isinstance(said, t.Not) and titled:
        return t.Not(holds.but(test=said.test), span=holds.span)
    where = said.test if isinstance(said, t.Not) else said
    if not isinstance(where, t.In) or any(
        isinstance(one, t.In | t.Among | t.Done) for one in subject.noun.tests
    ):
        return None
    if where is not said or subject.quantity in (t.ALL, t.THE):
        raise UnmodelledError("it is not clear which cards or dice are meant")
    return t.Exists(subject.but(noun=q.with_tests(subject.noun, where)), span=holds.span)


def _in_play(noun: t.Noun) -> bool:
    place = q.test_of(noun, t.In)
    return place is not None and place.place.zones == ("play",)


def _implied(name: str, of: t.Things, kinds: frozenset[str]) -> Mention:
    possible = kinds if kinds & _TYPES else kinds | _TYPES
    return Mention(t.Related(name, "card", of), "card", False, kinds, possible, "implied")
