"""From a description to things: picking targets (D32), and testing for them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from verifier.game import (
    TRUE,
    Group,
    MisfitError,
    Operand,
    Predicate,
    Term,
    all_of,
    any_of,
    branch,
    collect,
    first,
    let,
    note,
    pick,
    subset,
    when,
)

from ..state import schema as s
from ..state.zones import bearer, whose
from .base import CardScene
from .meanings import (
    DECK_CARD,
    EVERY,
    IN_PLAY,
    ONE,
    PLAYABLE,
    Chosen,
    Noun,
    Pile,
    Quantity,
    Target,
    anything,
    on_the_table,
)
from .measures import how_stated, measure, sized
from .references import done_to, host, recalled, shows_a_side, still_there, this_card, this_die


@dataclass(frozen=True)
class Usual:
    """What a verb assumes where the noun phrase does not say."""

    pile: Pile | None = None
    """Without one, cards are in play."""
    pooled: bool | None = True
    owner: Term | None = None
    type: str = ""
    anywhere: bool = False
    able: Predicate = anything
    """What a thing must meet to be offered."""


ANY, CHARACTER, NO_CHARACTER = Usual(), Usual(type="character"), Usual(type=DECK_CARD)


def candidates(scene: CardScene, target: Target, usual: Usual, settle_holder: bool = False) -> Group:
    noun = target.noun
    if noun.together is not None:
        raise MisfitError("the model can only pick such things, and only where any number will do")
    if target.also:
        raise MisfitError('it is not clear what the "and" joins')
    if target.among is not None:
        group = target.among(usual.type).group
    elif noun.done:
        group = done_to(scene, replace(noun, fits=anything), counting=True).group
    else:
        group = _located(noun, usual, _pile(target, usual))
    group = group.where(noun.fits)
    if (owner := _owner(scene, target, usual)) is not None:
        group = group.where(lambda t: (s.DIE_OWNER if noun.sort == "die" else s.OWNER)(t).eq(owner))
    if noun.holder is not None:
        group = group.where(_held(scene, noun, noun.holder, settle_holder))
    for earlier in _left_out(scene, noun):
        group = group.where(lambda t, e=earlier: (~e.holds(t)).because("it must be another"))  # type: ignore[misc]
    if (shared := noun.like_the_last) is not None:
        last: Group = recalled(scene, "card", "one").group
        group = group.where(lambda card: last.any(lambda other: shared(other).eq(shared(card))))
    if (figure := target.least) is not None:
        least = group.lowest(figure)
        group = group.where(lambda thing: figure(thing).eq(least))
    for alternative in target.or_else:
        group = group.union(candidates(scene, alternative, usual))
    return group


def any_of_them(scene: CardScene, target: Target) -> Group:
    """For "as one of your dice" or "on a Jedi", where any one will do and nobody picks it."""
    if target.definite:
        chosen = select(scene, target)
        own_die = {"die", "this"} <= chosen.labels
        return chosen.group.where(lambda die: shows_a_side(scene, die)) if own_die else chosen.group
    if target.opening in ("each", "all") or (target.quantity is not ONE and target.quantity is not EVERY):
        raise MisfitError("the model compares with one thing at a time")
    return candidates(scene, target, ANY)


def _owner(scene: CardScene, target: Target, usual: Usual) -> Term | None:
    """Whose they must be, apart from the pile that they are in."""
    noun, holder = target.noun, target.noun.holder
    if noun.owner is not None or target.among or noun.done:
        return noun.owner
    if noun.pile is not None and noun.pile.owner is None and noun.pile.zones == ("set_aside",):
        return scene.actor if noun.sort == "card" else None
    if noun.pile not in (None, IN_PLAY) or (holder and (holder.definite or holder.noun.owner is not None)):
        return None
    return usual.owner


def _pile(target: Target, usual: Usual) -> Pile | None:
    noun = target.noun
    if noun.pile or noun.holder or noun.done or target.among or usual.pile is None:
        return noun.pile
    return usual.pile if noun.owner is None else Pile(noun.owner, usual.pile.zones)


def _located(noun: Noun, usual: Usual, pile: Pile | None) -> Group:
    if noun.sort == "die":
        pooled = usual.pooled if noun.pooled is None else noun.pooled
        dice = (
            s.DIE.all
            if pooled is None
            else s.DIE.all.where(lambda die: s.IN_POOL(die) if pooled else ~s.IN_POOL(die))
        )
        # A die that is rolled in by its title alone is a spare one, and not that of a card in play.
        home = ("set_aside",) if "titled" in noun.labels else ("play",)
        zones = noun.pile.zones if noun.pile else home if pooled is False and not noun.holder else ()
        return dice.where(lambda die: s.ZONE(s.DIE_CARD(die)).among(*zones)) if zones else dice
    if pile is None and usual.anywhere:
        return s.CARD.all
    if pile is not None and pile.zones != ("play",):
        return pile.group
    if noun.labels & set(s.TYPES) == {"event"}:
        raise MisfitError("it does not say where the event is")
    return s.CARD.all.where(lambda card: on_the_table(card, noun.labels))


def _held(scene: CardScene, noun: Noun, holder: Target, settle: bool) -> Predicate:
    kinds = [kind for kind in ("character", "support") if noun.sort == "die" and kind in noun.labels]
    usual = Usual(type=kinds[0]) if kinds else ANY
    if noun.sort == "card":
        still_there(scene, holder)
    if holder.definite or (settle and holder.quantity is not EVERY):
        cards = select(scene, holder, usual).group
    else:
        cards = candidates(scene, holder, usual)
    if noun.sort == "card":
        return lambda card: cards.contains(s.HOST(card))
    if noun.labels - {"set-aside"}:
        return lambda die: cards.contains(s.DIE_CARD(die)) | cards.contains(bearer(die))
    return lambda die: cards.contains(s.DIE_CARD(die))


def _left_out(scene: CardScene, noun: Noun) -> list[Group]:
    if not noun.others:
        return []
    types = noun.labels & set(s.TYPES) if noun.sort == "card" else frozenset()
    attached = scene.card_type in s.ATTACHED_TYPES
    earlier = [
        mention.value
        for mention in scene.mentions
        if noun.sort in mention.labels
        and not mention.labels.isdisjoint(["one", "many"])
        and "matching" not in mention.labels
        and (noun.sort == "die" or _of_a_kind(noun, mention.labels))
    ][-noun.others :]
    if not earlier and noun.sort == "die" and (scene.kind == "special" or scene.uses_die):
        earlier = [this_die(scene)]
    elif not earlier and noun.sort == "card":
        earlier = [host(scene) if attached and "character" in types else this_card(scene)]
    if len(earlier) < noun.others or None in earlier:
        raise MisfitError("it is not clear what it must differ from")
    # On an upgrade, "another Jedi" is not the one that it is on.
    if (
        attached
        and noun.sort == "card"
        and "named" in noun.labels
        and not types
        and "this" in earlier[-1].labels
    ):
        earlier.append(host(scene))
    return [chosen.group for chosen in earlier]


def _of_a_kind(noun: Noun, labels: frozenset[str]) -> bool:
    """Whether the noun can be "another" than a card with these labels."""
    types, theirs = noun.labels & set(s.TYPES), labels & set(s.TYPES)
    if types and theirs:
        return bool(types & theirs)
    if types == {"character"} or (not types and "named" in noun.labels and noun.pile in (None, IN_PLAY)):
        return bool(theirs) or ("named" in labels and (DECK_CARD not in labels or not types))
    return True


def select(
    scene: CardScene, target: Target, usual: Usual = ANY, purpose: str = "", counted: bool = False
) -> Chosen:
    """Has the actor pick the things, and remembers them. If `counted`, riders change how many."""
    if target.also:
        return _each_in_turn(scene, [replace(target, also=()), *target.also], usual, purpose)
    if (
        any(part.quantity is not ONE and not part.definite for part in (target, *target.or_else))
        and target.or_else
    ):
        return _one_or_other(scene, [replace(target, or_else=()), *target.or_else], usual, purpose)
    if target.definite and target.among is not None and target.noun.fits is anything:
        chosen = target.among(usual.type)
        in_passing = ("this" in chosen.labels and bool(purpose)) or (
            scene.testing and not chosen.labels.isdisjoint(["this", "attached"])
        )
        labels = chosen.labels - {"price", "implicit", "spotted"} | ({"price"} if in_passing else set())
        chosen = replace(chosen, labels=labels, complete=chosen.group.any() if "one" in labels else TRUE)
    elif scene.testing:
        raise MisfitError("nothing can be picked inside a condition")
    else:
        chosen = _pick(scene, target, usual, purpose, counted)
        if chosen.group.only is not None:
            _mention_carrier(scene, chosen.group.only, chosen.labels, target.noun.holder)
    scene.mention(chosen, *chosen.labels)
    return chosen


def _each_in_turn(scene: CardScene, targets: list[Target], usual: Usual, purpose: str) -> Chosen:
    """One thing cannot be two of a verb's targets, although it can be spotted as both."""
    parts: list[Chosen] = []
    for target in targets:
        taken = [] if purpose == "spot" else [part.group for part in parts]

        def able(thing: Term, taken: list[Group] = taken) -> Term:
            return usual.able(thing) & all_of(*(~group.holds(thing) for group in taken))

        parts.append(select(scene, target, replace(usual, able=able), purpose))
    return _joined(scene, parts)


def _mention_carrier(scene: CardScene, thing: Term, labels: frozenset[str], holder: Target | None) -> None:
    """The card that a pick implies: the one that it is on, or whose die it is."""
    if holder is not None and holder.definite:
        return
    if "die" in labels and (holder is not None or "character" in labels):
        mention_bearer(scene, thing)
    elif "die" in labels and "named" in labels and "titled" not in labels:
        kinds = labels - {"die", "one", "named", "part", *s.TYPES}
        matching = Chosen.single(s.DIE_CARD(thing), "implicit", "matching", *kinds)
        scene.mention(matching, *matching.labels)
    elif holder is not None:
        carrier = Chosen.single(let(s.HOST(thing)), "implicit", *holder.noun.labels)
        scene.mention(carrier, *carrier.labels)


def mention_bearer(scene: CardScene, die: Term) -> None:
    """ "That character", after "a character die"."""
    character = Chosen.single(bearer(die), "character", "implicit")
    scene.mention(character, *character.labels)


def _pick(scene: CardScene, target: Target, usual: Usual, purpose: str, counted: bool) -> Chosen:
    noun, quantity = target.noun, ONE if target.or_else else target.quantity
    unit, holder = "dice" if noun.sort == "die" else "cards", noun.holder
    if target.opening == "any":
        raise MisfitError('"any of" could be one of them or several')
    several = holder and (holder.opening in ("each", "all") or holder.quantity not in (ONE, EVERY))
    if several and quantity.high is not None:
        raise MisfitError("its number could be for each of those cards or for all together")
    if quantity.exact and counted and scene.riders and scene.riders[-1].unit in ("", unit):
        count = sized(scene, quantity.low, unit)
        quantity = Quantity(count, count)
    if noun.together is not None and quantity.low == 0 and quantity is not EVERY:
        return _pick_together(scene, target, noun.together, usual, purpose)
    group = candidates(scene, target, usual, settle_holder=quantity is not ONE).where(usual.able)
    if noun.alike is not None:
        group = _all_alike(scene, group, noun.alike, quantity)
    taken, complete = _take(scene, group, replace(target, quantity=quantity), purpose)
    pile = _pile(target, usual)
    with when(~complete):
        _tell_shortage(noun, pile, quantity)
    if quantity is not ONE:
        scene.mention(taken.size, "amount", unit, *how_stated(quantity))
    labels = {noun.sort, "one" if quantity is ONE else "many", *noun.labels}
    if noun.sort == "card":
        labels |= _known_from(usual, purpose, pile, holder)
    labels |= {label for other in target.or_else for label in other.noun.labels}
    maybe_in_play = pile is None or "play" in pile.zones or bool(target.or_else)
    owners = [_owner(scene, target, usual), pile.owner if pile else None]
    if holder is not None and "upgrade" in labels:
        owners.append(holder.among("").owner if holder.among else holder.noun.owner)
    if target.among is not None:
        whole = target.among(usual.type)
        labels |= whole.labels - {"one", "many", "this", "price"} | {"part"}
        maybe_in_play = whole.maybe_in_play or bool(target.or_else)
        owners.append(whole.owner)
    if target.or_else:
        return Chosen(taken, frozenset(labels), complete, maybe_in_play)
    owner = next((owner for owner in owners if owner is not None), None)
    return Chosen(taken, frozenset(labels), complete, maybe_in_play, noun.symbols, owner)


def _known_from(usual: Usual, purpose: str, pile: Pile | None, holder: Target | None) -> set[str]:
    """What a card's verb and place say of it."""
    if purpose == "spot":
        return {"spotted"}
    in_a_pile = pile is not None and {"play", "set_aside"}.isdisjoint(pile.zones)
    if in_a_pile or holder is not None or usual.type in (DECK_CARD, PLAYABLE):
        return {DECK_CARD}
    return set()


def _take(scene: CardScene, group: Group, target: Target, purpose: str) -> tuple[Group, Term]:
    """The things, and whether there were enough of them (S23)."""
    quantity, who = target.quantity, None if "random" in target.noun.labels else scene.actor
    what, to = _called(target.noun), f" to {purpose}" if purpose else ""
    if quantity.low is None:
        raise MisfitError("it does not say how many")
    if quantity is EVERY:
        return collect(group), TRUE
    if quantity is ONE:
        thing = (
            pick(_end_of(group, target.end, 1), None, "") if target.end else pick(group, who, f"a {what}{to}")
        )
        return Group.of(thing), thing.present
    complete = TRUE if quantity.low == 0 else let(group.size >= quantity.low)
    if target.end:
        count = measure(scene, quantity, "cards", None if quantity.exact else group.size)
        return _end_of(group, target.end, count), complete
    if who is None and not quantity.exact:
        raise MisfitError("chance cannot settle how many are picked")
    several = "dice" if what == "die" else f"{what}s"
    return subset(group, who, several + to, quantity.low, quantity.high), complete


def _called(noun: Noun) -> str:
    return "character" if noun.sort == "card" and noun.labels & set(s.TYPES) == {"character"} else noun.sort


def _tell_shortage(noun: Noun, pile: Pile | None, quantity: Quantity) -> None:
    if pile is None or pile.owner is None or noun.sort == "die":
        lack = f"no {_called(noun)} fits" if quantity is ONE else "too few fit"
        note(lack, rule="D32", kind="reason")
        return
    plain = noun.labels <= {"random", "qualified"} and noun.fits is anything
    lack = "is empty" if plain and quantity is ONE else f"has too few{'' if plain else ' such'} cards"
    place = " or ".join(pile.zones).replace("discard", "discard pile")
    note(f"{{}} {place} {lack}", whose(pile.owner), rule="D48", kind="reason")


def _pick_together(
    scene: CardScene, target: Target, test: Callable[[Group], Term], usual: Usual, purpose: str
) -> Chosen:
    """A pick that fails the test is a pick of nothing, which is always on offer (D20)."""
    chosen = _pick(scene, replace(target, noun=replace(target.noun, together=None)), usual, purpose, False)
    legal = let(test(chosen.group))
    group = chosen.group.where(lambda _: legal)
    scene.mention(group.size, "amount")
    return replace(chosen, group=group, complete=legal | test(group))


def _end_of(deck: Group, end: str, count: Operand) -> Group:
    return first(
        replace(deck, order=s.POSITION if end == "top" else lambda card: -s.POSITION(card)), count, ""
    )


def _all_alike(scene: CardScene, group: Group, key: Predicate, quantity: Quantity) -> Group:
    def like(thing: Term) -> Group:
        return group.where(lambda other: key(other).eq(key(thing)))

    def enough(thing: Term) -> Term:
        return like(thing).size >= (quantity.low or 0)

    leaders = group
    if quantity.low != 0:
        short = let(~group.any(enough))
        leaders = group.where(lambda thing: short | enough(thing))
    return like(pick(leaders, scene.actor, "one that the others must match"))


def _one_or_other(scene: CardScene, targets: list[Target], usual: Usual, purpose: str) -> Chosen:
    known, parts = len(scene.mentions), []
    with branch(scene.actor, "which of them") as choice:
        for target, label in zip(targets, ("the first named", "the second named"), strict=True):
            with choice.option(label):
                chosen = select(scene, target, usual, purpose)
                parts.append(replace(chosen, group=collect(chosen.group), complete=let(chosen.complete)))
            del scene.mentions[known:]
    either = any_of(*(part.complete for part in parts))
    return _joined(scene, [replace(part, complete=either) for part in parts])


def _joined(scene: CardScene, parts: list[Chosen]) -> Chosen:
    group = parts[0].group
    for part in parts[1:]:
        group = group.union(part.group)
    labels = frozenset().union(*(part.labels for part in parts)) - {"one", "this", "price", "part"} | {"many"}
    chosen = Chosen(group, labels, all_of(*(p.complete for p in parts)), any(p.maybe_in_play for p in parts))
    scene.mention(chosen, *labels)
    return chosen


def holds(scene: CardScene, target: Target, test: Predicate = anything, usual: Usual = ANY) -> Term:
    """Whether as many things as the phrase names pass the test."""
    if target.also:
        return all_of(*(holds(scene, t, test, usual) for t in (replace(target, also=()), *target.also)))
    if target.or_else:
        return any_of(*(holds(scene, t, test, usual) for t in (replace(target, or_else=()), *target.or_else)))
    if target.definite:
        chosen = select(scene, target, usual)
        group = chosen.group
        return group.any(test) if "one" in chosen.labels else group.any() & group.all(test)
    if target.end or target.noun.alike or "random" in target.noun.labels:
        raise MisfitError("the model cannot test for these things")
    with scene.only_looking():
        group = candidates(scene, target, usual)
    quantity = target.quantity
    if quantity.high != 0:
        # Later words may mean the thing that met the test, but nobody has picked one.
        number = "many" if target.noun.plural else "one"
        scene.mention(None, target.noun.sort, number, "tested", *target.noun.labels)
    if quantity is EVERY:
        return group.all(test)
    if quantity.low in (None, 1) and not quantity.capped:
        return group.any(test)
    return quantity.met_by(group.where(test).size)
