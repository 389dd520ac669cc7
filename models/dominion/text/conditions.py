"""Conditions: "if you do", "if it's a Treasure", "if you have no Actions in play"."""

from __future__ import annotations

from dataclasses import replace

from verifier.game import Field, Group, MisfitError, Predicate, Term

from ..rules.calls import BOUGHT, WHO
from ..state.costs import cost
from ..state.schema import EMPTY_PILES, Card, Deed, Player, Turn, copies, deeds, in_phase, other, zone
from .amounts import CostTest
from .nouns import Noun, owned_by
from .scene import GRAMMAR, Cards, CardScene, rule

GRAMMAR.constant("bound", "no", lambda count: count <= 0)
GRAMMAR.constant("bound", "(a|an|any)", lambda count: count > 0)
GRAMMAR.constant("bound", "an odd number of", lambda count: (count % 2).eq(1))
GRAMMAR.constant("bound", "an even number of", lambda count: (count % 2).eq(0))


@rule("bound", "at least {number}", "{number} or more")
def at_least(_scene: CardScene, least: int) -> Predicate:
    return lambda count: count >= least


@rule("bound", "(at most|no more than) {number}", "{number} or (fewer|less)")
def at_most(_scene: CardScene, most: int) -> Predicate:
    return lambda count: count <= most


@rule("bound", "<more|fewer> than {number}")
def beyond(_scene: CardScene, way: str, limit: int) -> Predicate:
    return lambda count: count > limit if way == "more" else count < limit


@rule("bound", "exactly {number}")
def just(_scene: CardScene, number: int) -> Predicate:
    return lambda count: count.eq(number)


@rule("condition", "{who} (do|did) [<not|so>]", "{who} <don't|didn't|can't>")
def if_done(scene: CardScene, _player: Term, word: str | None) -> Term:
    """M40."""
    if scene.done is None:
        raise MisfitError("there is no instruction just before it that could be done")
    return scene.done if word in (None, "so") else ~scene.done


def about(scene: CardScene, cards: Cards, test: Predicate) -> Term:
    """What a condition is about is what "it" means next."""
    if cards.group.only is not None and not (scene.knows("it") and scene.recall("it") is cards):
        scene.introduce(cards)
    return cards.group.any(test)


@rule("condition", "{reference} (is|'s|was) [<not>] [a|an] {kind}", "{reference} <isn't> [a|an] {kind}")
def is_of_kind(scene: CardScene, cards: Cards, negated: str | None, kind: Noun) -> Term:
    return about(scene, cards, lambda card: ~kind.fits(card) if negated else kind.fits(card))


@rule("condition", "(they're both|both were|both are) {kind}")
def both_of_kind(scene: CardScene, kind: Noun) -> Term:
    cards = scene.cards("them").group
    return cards.where(kind.fits).size >= 2


@rule("condition", "{reference} (costs|cost) {cost-test}")
def costs_so_much(scene: CardScene, cards: Cards, test: CostTest) -> Term:
    scene.needs.add("costs")
    return about(scene, cards, lambda card: test(cost(card)))


@rule("condition", "{reference} have <potion|debt> in its cost")
def has_in_cost(scene: CardScene, cards: Cards, part: str) -> Term:
    return about(scene, cards, lambda card: (cost(card).debt if part == "debt" else cost(card).potions) > 0)


@rule("condition", "{reference} (is|'s) the named card")
def is_named(scene: CardScene, cards: Cards) -> Term:
    name = scene.earlier("name")
    return about(scene, cards, lambda card: Card.title(card).eq(name))


@rule("condition", "wrong")
def guessed_wrong(scene: CardScene) -> Term:
    name = scene.earlier("name")
    return scene.cards("revealed").group.any(lambda card: Card.title(card).ne(name))


@rule("condition", "{reference} (is|'s) [still] in play")
def is_in_play(scene: CardScene, cards: Cards) -> Term:
    return about(scene, cards, zone("in_play", WHO).holds)


@rule("condition", "it (is|'s) face <up|down>")
def token_face(scene: CardScene, side: str) -> Term:
    down: Term = scene.earlier("token")
    return down if side == "down" else ~down


@rule("condition", "you bought it")
def bought(scene: CardScene) -> Term:
    if "gain" not in scene.events:
        raise MisfitError("no card is being gained here")
    return BOUGHT


@rule("holding", "{bound} {noun}")
def holding(scene: CardScene, bound: Predicate, noun: Noun) -> Term:
    if noun.source is not None and noun.names != {"copy"}:
        scene.mention(replace(noun.source, group=noun.source.group.where(noun.fits)), "them")
    return bound(noun.count())


@rule("holding", "{bound} {counter}")
def holding_tokens(scene: CardScene, bound: Predicate, counter: Field) -> Term:
    scene.mention(counter(scene.owner), "tally")
    return bound(counter(scene.owner))


@rule("holding", "at least {money} [unspent|left]", "{money} or more [unspent|left]")
def holding_coins(scene: CardScene, least: int) -> Term:
    return Player.coins(scene.owner) >= least


@rule("condition", "{who} [then] have {holding}")
def has(_scene: CardScene, _player: Term, held: Term) -> Term:
    return held


@rule("condition", "you have {bound} {head}")
def owns(scene: CardScene, bound: Predicate, noun: Noun) -> Term:
    return bound(owned_by(scene, noun, WHO).count())


@rule("condition", "you <have|don't have> {kind}")
def has_artifact(_scene: CardScene, verb: str, kind: Noun) -> Term:
    if not kind.keepsake:
        raise MisfitError("the text does not say where the card is")
    held = zone("projects", WHO).any(kind.fits)
    return held if verb == "have" else ~held


@rule("condition", "there (is|are|'s) {holding}")
def there_are(_scene: CardScene, held: Term) -> Term:
    return held


@rule(
    "condition",
    "there (is|are) {bound} empty supply (pile|piles)",
    "{bound} supply (pile is|piles are) empty",
)
def empty_piles(scene: CardScene, bound: Predicate) -> Term:
    scene.mention(EMPTY_PILES.size, "tally")
    return bound(EMPTY_PILES.size)


@rule("condition", "[there are] {number} or more")
def still_more(scene: CardScene, least: int) -> Term:
    tally: Term = scene.earlier("tally")
    return tally >= least


@rule("condition", "there (is|are|'s) [{number}] {token} [or more] on {holder}")
def tokens_there(scene: CardScene, least: int | None, column: Field, holders: Group) -> Term:
    scene.mention((column, holders), "tokens")
    return holders.any(lambda holder: column(holder) >= (1 if least is None else least))


@rule("condition", "{place} (is|are) empty")
def is_empty(_scene: CardScene, place: Cards) -> Term:
    return ~place.group.any()


@rule("condition", "{place} have {bound} {head} [in it]")
def place_holds(_scene: CardScene, place: Cards, bound: Predicate, noun: Noun) -> Term:
    return bound(noun.within(place).count())


@rule("condition", "{place} have no duplicate cards", "there are no duplicate cards {source}")
def no_duplicates(scene: CardScene, place: Cards) -> Term:
    scene.mention(place, "it", "place")
    return place.group.all(lambda card: copies(place.group, card).size <= 1)


@rule("condition", "it (is|'s) {whose} <action|buy|night> phase")
def phase_is(_scene: CardScene, player: Term, phase: str) -> Term:
    return in_phase(player, phase)


@rule("condition", "it (is|'s) [<not>] your turn")
def own_turn(_scene: CardScene, negated: str | None) -> Term:
    return Turn.player().ne(WHO) if negated else Turn.player().eq(WHO)


@rule("condition", "the previous turn wasn't yours")
def after_another_player(_scene: CardScene) -> Term:
    return Turn.player().eq(WHO).ne(Turn.repeated())


@rule("condition", "you ['ve|have] <played|gained|bought|trashed> {bound} {noun} this turn")
def did_this_turn(_scene: CardScene, kind: str, bound: Predicate, noun: Noun) -> Term:
    return bound(noun.during(deeds(kind, WHO)).count())


@rule("condition", "you (didn't|did not) <buy|gain> (a|an|any) {head} [<in your buy phase>] [this turn]")
def did_not(_scene: CardScene, verb: str, noun: Noun, while_buying: str | None) -> Term:
    done = deeds("bought" if verb == "buy" else "gained", WHO)
    return noun.during(done.where(Deed.in_buy_phase) if while_buying else done).count() <= 0


@rule("condition", "this is the first time you ['ve|have] played (a|an) {named} this turn")
def first_play(_scene: CardScene, kind: Noun) -> Term:
    return kind.during(deeds("played", WHO)).count() <= 1


@rule("condition", "{who} <discarded|trashed|revealed|gained> {bound} [{head}] [this way]")
def just_did(scene: CardScene, _player: Term, how: str, bound: Predicate, noun: Noun | None) -> Term:
    return holding(scene, bound, (noun or Noun()).within(scene.cards(how)))


@rule("condition", "{who} (do|did) trash (a|an|{number}) {head}")
def did_trash(scene: CardScene, _player: Term, count: int | None, noun: Noun) -> Term:
    return noun.within(scene.cards("trashed")).count() >= (1 if count is None else count)


@rule("condition", "{who} didn't reveal (a|an|any) {head}")
def did_not_reveal(scene: CardScene, _player: Term, noun: Noun) -> Term:
    return noun.within(scene.cards("revealed")).count() <= 0


@rule("condition", "(a|an) {named} is trashed by this")
def trashed_by_this(scene: CardScene, kind: Noun) -> Term:
    return scene.cards("trashed").group.any(kind.fits)


GRAMMAR.include("question", "condition")


@rule("opponent", "((an|the|your) opponent|another player|the other player|each other player)")
def opponent(scene: CardScene) -> None:
    scene.owner = other(WHO)


@rule("question", "{opponent} have {holding}")
def opponent_has(_scene: CardScene, _opponent: None, held: Term) -> Term:
    return held
