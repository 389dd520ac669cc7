"""Works out which cards a verb acts on: cards mentioned before, cards to be chosen, or the top of a deck."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from typing import TypeAlias

from verifier.game import (
    BOOL,
    TRUE,
    Const,
    Group,
    MisfitError,
    Term,
    all_of,
    become,
    branch,
    collect,
    first,
    ite,
    let,
    lift,
    may,
    note,
    pick,
    subset,
    update,
    variable,
    when,
)

from ..rules.cards import restock, top_cards
from ..state.schema import ZONE, Card, Deed, copies, zone
from .nouns import Noun
from .scene import Cards, CardScene

ONE, NONE = lift(1), lift(0)
MOST_ONE_BY_ONE = 12
"""Of cards that must be chosen singly."""


@dataclass(frozen=True)
class Wanted:
    """`low` to `high` cards of a kind. A `high` of None is no limit, and a `low` of None is all of them."""

    noun: Noun
    low: Term | None
    high: Term | None
    spare: Wanted | None = None
    """What is left out, as in "all but one"."""

    @property
    def single(self) -> bool:
        return self.low is not None and isinstance(self.high, Const) and self.high.value == 1

    @property
    def exact(self) -> bool:
        return self.low is not None and self.low is self.high


@dataclass(frozen=True)
class Top:
    pile: str
    player: Term
    count: Term
    bottom: bool = False


@dataclass(frozen=True)
class Several:
    items: tuple[tuple[str, Object], ...]
    """Each with its words."""
    one_of: bool


Object: TypeAlias = Cards | Wanted | Top | Several


def exactly(noun: Noun, count: Term) -> Wanted:
    return Wanted(noun, count, count)


def known(count: Term | None) -> int:
    if not isinstance(count, Const) or count.value > MOST_ONE_BY_ONE:
        raise MisfitError(
            f"these are chosen one by one, so their number must be printed and at most {MOST_ONE_BY_ONE}"
        )
    return int(count.value)


def for_each_object(scene: CardScene, target: Object, act: Callable[[Object], Term]) -> Term:
    """Does the act to each of "A and B", or to the actor's choice of "A or B"."""
    if not isinstance(target, Several):
        return act(target)
    since = len(scene.mentions)
    if not target.one_of:
        done = all_of(*[let(act(item)) for _, item in target.items])
        _merge(scene, since, single=False)
        return done
    result = variable(BOOL, "done")
    with branch(scene.actor, "which") as choice:
        for words, item in target.items:
            with choice.option(words):
                become(result, act(item))
    _merge(scene, since, single=True)
    return result


def _merge(scene: CardScene, since: int, single: bool) -> None:
    """Makes one mention of the cards that the items of a list brought up."""
    made = [mention for mention in scene.mentions[since:] if isinstance(mention.value, Cards)]
    scene.obscure(since)
    if not made or any(mention.value.piles or mention.value.stuck for mention in made):
        return
    group, place = made[0].value.group, made[-1].value.at
    for mention in made[1:]:
        group = group.union(mention.value.group)
    if single and all(mention.value.group.only is not None for mention in made):
        group = Group.of(pick(group, scene.actor, ""))
    for mention in made[:-1]:
        place = ite(mention.value.group.any(), mention.value.at, place)
    labels = frozenset.intersection(*(mention.labels for mention in made)) - {"it", "them"}
    scene.introduce(Cards.chosen(group, place, made[-1].value.holder), *labels)


def source_of(scene: CardScene, noun: Noun, default: Cards | None = None) -> Cards:
    if noun.history is not None:
        history = noun.history
        ever = Card.sort.all.where(lambda card: history.any(lambda deed: Deed.card(deed).eq(card)))
        return replace(
            Cards.of_zone("returned", None), group=ever, stuck="the text does not say where they are"
        )
    return noun.source or scene.within or default or Cards.of_zone("hand", scene.actor)


def select(scene: CardScene, target: Object, verb: str, default: Cards | None = None) -> tuple[Cards, Term]:
    """The cards that an object means, and whether there were as many as it asks for (M39)."""
    match target:
        case Cards():
            return target, target.movable.any() if target.group.only is not None else TRUE
        case Top():
            return _top(target)
        case Wanted(noun=noun) if noun.destination is None:
            source = scene.searched = source_of(scene, noun, default)
            if target.low is not None and (source.lies_in("deck") or "deck" in source.zones):
                raise MisfitError("cards cannot be chosen from a deck unseen")
            chooser = scene.actor if noun.chooser is None else noun.chooser
            chosen, enough = _choose(scene, target, source.movable.where(noun.fits), chooser, verb)
            with when(~enough):
                note(f"there are too few cards to {verb}", rule="M39", kind="reason")
            if source.zones and chosen.only is not None:
                source = replace(source, at=Card.zone(chosen.only), zones=())
            return replace(source, group=chosen, at=let(source.at, "place"), tracked=False), enough
    raise MisfitError(f'these words cannot follow "{verb}"')


def _choose(scene: CardScene, wanted: Wanted, fitting: Group, who: Term, verb: str) -> tuple[Group, Term]:
    if wanted.low is None:
        if wanted.noun.distinct:
            raise MisfitError("it is not clear which of the cards of one name are meant")
        if wanted.spare is not None:
            fitting = fitting.without(_choose(scene, wanted.spare, fitting, who, "leave")[0])
        return collect(fitting), TRUE
    if wanted.noun.distinct and not wanted.single:
        return _differently_named(wanted, fitting, who, verb)
    if wanted.noun.distinct:
        fitting = unlike(scene, fitting)
    if wanted.single and wanted.exact:
        card = pick(fitting, who, f"a card to {verb}")
        return Group.of(card), card.present
    chosen = subset(fitting, who, f"cards to {verb}", wanted.low, wanted.high)
    return chosen, TRUE if wanted.low is NONE else chosen.size >= wanted.low


def unlike(scene: CardScene, fitting: Group) -> Group:
    """One "differently named" card differs from the card mentioned last."""
    earlier = scene.cards("it").group
    return fitting.where(lambda card: ~copies(earlier, card).any())


def _differently_named(wanted: Wanted, fitting: Group, who: Term, verb: str) -> tuple[Group, Term]:
    chosen = Group.of(Card.sort.nothing)
    for index in range(known(wanted.high)):
        left = fitting.where(lambda card, taken=chosen: ~copies(taken, card).any())  # type: ignore[misc]
        with perhaps(who, f"{verb} another card", index >= known(wanted.low), left.any()):
            card = pick(left, who, f"a card to {verb}")
        chosen = chosen.union(Group.of(card))
    frozen = replace(collect(chosen), most=known(wanted.high))
    return frozen, frozen.size >= known(wanted.low)


def perhaps(who: Term, prompt: str, optional: bool, possible: Term = TRUE) -> AbstractContextManager[None]:
    return may(who, f"whether to {prompt}", possible) if optional else nullcontext()


def _top(top: Top) -> tuple[Cards, Term]:
    pile = zone(top.pile, top.player if top.pile == "deck" else None)
    if top.pile == "deck":
        restock(top.player, top.count)
    if top.bottom:
        found = Group.of(
            pick(first(replace(pile, order=lambda c: -Card.position(c)), 1, "from the bottom"), None, "")
        )
        update(found, lambda card: {Card.position: Card.position(card) + 1})
    else:
        found = top_cards(pile, top.count)
    return Cards(found, lift(top.pile, ZONE), top.player), found.size >= top.count
