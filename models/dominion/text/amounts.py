"""Numbers and costs: "per card discarded", "costing up to $2 more than it"."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import reduce

from verifier.game import Field, Group, MisfitError, Predicate, Term, ite, lift, maximum, minimum

from ..rules.calls import OVERPAID, OVERPAID_POTIONS, WHO
from ..state.costs import Cost, cost
from ..state.schema import EMPTY_PILES, Player, is_a
from .nouns import Noun, cost_of, owned_by
from .scene import GRAMMAR, Cards, CardScene, rule

CostTest = Callable[[Cost], Term]

for _words, _counter in {
    "(coffer|coffers) [token(s)]": Player.coffers,
    "coin token(s)": Player.coffers,
    "villager(s)": Player.villagers,
    "favor(s) [token(s)]": Player.favors,
    "debt [token(s)]": Player.debt,
}.items():
    GRAMMAR.constant("counter", _words, _counter)
GRAMMAR.constant("coins", "([_] (coin|coins)|$)", None)


@rule("money", "{number} <coin|coins>", "$ {number}")
def money(scene: CardScene, amount: int, word: str = "") -> int:
    if amount == 1 and word == "coins":
        scene.slip('"1 Coins" mixes singular and plural')
    return amount


@rule("times", "(per|for each|for every) [{number}] {counted}")
def per(_scene: CardScene, size: int | None, count: Term) -> Term:
    if size == 0:
        raise MisfitError("nothing can be counted in groups of 0")
    return count if size in (None, 1) else count // (size or 1)


@rule("times", "(per|for each) {noun} after the first {number}")
def per_extra(_scene: CardScene, noun: Noun, free: int) -> Term:
    return maximum(noun.count() - free, 0)


@rule("times", "for each {named} and each {noun}")
def per_either(_scene: CardScene, kind: Noun, noun: Noun) -> Term:
    return noun.count() + replace(noun, tests=kind.tests + noun.tests[1:]).count()


@rule("times", "per player")
def per_player(_scene: CardScene) -> Term:
    return lift(len(Player.sort.members))


@rule("counted", "{noun} [, counting this]")
def cards_counted(_scene: CardScene, noun: Noun) -> Term:
    return noun.count()


@rule("counted", "empty supply (pile|piles)")
def empty_piles(scene: CardScene) -> Term:
    scene.mention(EMPTY_PILES.size, "tally")
    return EMPTY_PILES.size


@rule("counted", "{counter} you have")
def tokens_held(_scene: CardScene, counter: Field) -> Term:
    return counter(WHO)


@rule("counted", "unused <action|buy> you have")
def unused(_scene: CardScene, word: str) -> Term:
    return (Player.actions if word == "action" else Player.buys)(WHO)


@rule("counted", "({coins}|$ 1) {reference} (cost|costs)")
def coins_of(scene: CardScene, _coins: None, cards: Cards) -> Term:
    """M38."""
    return cost_of(scene, cards).coins


@rule("counted", "({coins}|$ 1) [you] <paid|overpaid>")
def coins_paid(scene: CardScene, _coins: None, how: str) -> Term:
    return overpaid(scene).coins if how == "overpaid" else scene.earlier("paid")


@rule("counted", "{token} on {holder}")
def tokens_on(_scene: CardScene, column: Field, holders: Group) -> Term:
    return holders.sum(column)


@rule("counted", "different type among {noun}", "type {reference} have")
def types_among(scene: CardScene, cards: Noun | Cards) -> Term:
    group = cards.members() if isinstance(cards, Noun) else cards.group
    has = (group.any(lambda card, kind=kind: is_a(card, kind)) for kind in scene.known_types)  # type: ignore[misc]
    return sum((ite(there, 1, 0) for there in has), lift(0))


@rule("counted", "set you have of {named} - {named} - {named}")
def sets_of(scene: CardScene, *kinds: Noun) -> Term:
    return reduce(minimum, (owned_by(scene, kind, WHO).count() for kind in kinds))


@rule("amount", "its cost [in {coins}]")
def its_cost(scene: CardScene, _coins: None) -> Term:
    return cost_of(scene, scene.cards("it")).coins


@rule("amount", "the [total] cost in {coins} of {reference}")
def cost_in_coins(scene: CardScene, _coins: None, cards: Cards) -> Term:
    return cost_of(scene, cards).coins


@rule("amount", "half {amount} [,] [rounded down]")
def half(_scene: CardScene, amount: Term) -> Term:
    return amount // 2


@rule("amount", "the number of {counted}")
def the_number_of(_scene: CardScene, count: Term) -> Term:
    return count


@rule("amount", "the difference in {coins}")
def the_difference(scene: CardScene, _coins: None) -> Term:
    new, old = (cost_of(scene, scene.cards(how)) for how in ("gained", "trashed"))
    return ite(new.known & old.known, maximum(new.coins - old.coins, old.coins - new.coins), 0)


def overpaid(scene: CardScene) -> Cost:
    if not {"buy", "gain"} & set(scene.events):
        raise MisfitError("nothing is being bought here")
    scene.needs.add("overpay")
    return Cost.of(OVERPAID, OVERPAID_POTIONS)


@rule("price", "{money} [{times}]")
def fixed_price(_scene: CardScene, coins: int, count: Term | None) -> Cost:
    return Cost.of(coins if count is None else count * coins)


@rule("price", "[{money} [and]] {number} debt")
def price_with_debt(_scene: CardScene, coins: int | None, debt: int) -> Cost:
    return Cost.of(coins or 0, debt=debt)


@rule("price", "{money} <more|less> [than {reference}]", "{number} <more|less> than {reference}")
def relative_price(scene: CardScene, coins: int, way: str, cards: Cards | None) -> Cost:
    """M35."""
    return cost_of(scene, cards or scene.cards("it")).plus(coins if way == "more" else -coins)


@rule("price", "the amount you overpaid")
def amount_overpaid(scene: CardScene) -> Cost:
    return overpaid(scene)


@rule("price", "[equal to] {amount}")
def price_by_amount(scene: CardScene, coins: Term) -> Cost:
    if scene.text[slice(*scene.span)].casefold().removeprefix("equal to ") == "its cost":
        return cost_of(scene, scene.cards("it"))
    return Cost.of(coins)


@rule("cost-test", "(up to|at most|no more than) {price}", "{price} or less")
def up_to(_scene: CardScene, limit: Cost) -> CostTest:
    """M32."""
    return lambda paid: paid.at_most(limit)


@rule("cost-test", "[exactly] {price}")
def exact(_scene: CardScene, price: Cost) -> CostTest:
    """M34."""
    return price.same


@rule("cost-test", "{money} or {money}")
def either(_scene: CardScene, one: int, two: int) -> CostTest:
    return lambda paid: paid.same(Cost.of(one)) | paid.same(Cost.of(two))


@rule("cost-test", "{money} or more", "at least {money}")
def or_more(_scene: CardScene, coins: int) -> CostTest:
    """M37."""
    return lambda paid: paid.coins >= coins


@rule("cost-test", "[from] {money} to {money}", "between {money} and {money}")
def in_range(_scene: CardScene, low: int, high: int) -> CostTest:
    """M36."""
    return lambda paid: paid.between(low, high)


@rule("cost-test", "<less|more> than {reference}", "<less|more> than {money}")
def compared(scene: CardScene, way: str, rival: Cards | int) -> CostTest:
    """M33."""
    limit = Cost.of(rival) if isinstance(rival, int) else cost_of(scene, rival)
    return limit.less if way == "more" else lambda paid: paid.less(limit)


@rule("cost-test", "(as much as|the same as) {reference} [<or less>]")
def as_much(scene: CardScene, cards: Cards, or_less: str | None) -> CostTest:
    return (up_to if or_less else exact)(scene, cost_of(scene, cards))


@rule("cost-test", "more {coins} than {reference}")
def more_coins(scene: CardScene, _coins: None, cards: Cards) -> CostTest:
    limit = cost_of(scene, cards)
    return lambda paid: limit.known & (paid.coins > limit.coins)


@rule("quality", "(costing|that costs|that cost|with cost|with a cost of) {cost-test}")
def costing(scene: CardScene, test: CostTest) -> Predicate:
    scene.needs.add("costs")
    return lambda card: test(cost(card)).because("its cost does not fit", "M30")


@rule("quality", "that don't cost {cost-test}")
def not_costing(scene: CardScene, test: CostTest) -> Predicate:
    fits = costing(scene, test)
    return lambda card: ~fits(card)


@rule("quality", "with the same cost")
def same_cost(scene: CardScene) -> Predicate:
    return costing(scene, cost_of(scene, scene.cards("it")).same)
