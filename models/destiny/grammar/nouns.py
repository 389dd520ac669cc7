"""Noun phrases: which cards or dice, whose, where, and how many."""

from __future__ import annotations

import re
from dataclasses import replace

from verifier.game import MisfitError, Term, let

from ..state import schema as s
from .base import GRAMMAR, CardScene, Deferred, rule
from .meanings import EVERY, ONE, UNSTATED, Noun, Pile, Quantity, Target
from .picking import any_of_them
from .references import pronoun, recalled_amount

GRAMMAR.constant("quantity", "(a|an)", ONE)
GRAMMAR.constant("quantity", "(all|each|every)", EVERY)
GRAMMAR.constant("quantity", "any number of", Quantity(0, None))
GRAMMAR.constant("quantity", "a number of", UNSTATED)
GRAMMAR.constant("quantity", "no", Quantity(0, 0, capped=True))


@rule("quantity", "{number}")
def exactly(scene: CardScene, number: int) -> Quantity:
    return ONE if number == 1 else Quantity(number, number)


@rule("quantity", "exactly {number}")
def no_more_no_less(scene: CardScene, number: int) -> Quantity:
    return Quantity(number, number, capped=True)


@rule("quantity", "[a total of] up to {number}", "{number} or (fewer|less)")
def up_to(scene: CardScene, number: int) -> Quantity:
    return Quantity(0, number, capped=True)


@rule("quantity", "{number} or more", "at least {number}")
def at_least(scene: CardScene, number: int) -> Quantity:
    return Quantity(number, None)


@rule("quantity", "more than {number}")
def more_than(scene: CardScene, number: int) -> Quantity:
    return Quantity(number + 1, None)


@rule("quantity", "(fewer|less) than {number}")
def fewer_than(scene: CardScene, number: int) -> Quantity:
    return Quantity(0, number - 1, capped=True)


@rule("quantity", "[<up to>] (that many|that much|that number of|(an equal|the same) number of)")
def that_many(scene: CardScene, at_most: str | None) -> Quantity:
    amount = recalled_amount(scene)
    return Quantity(0 if at_most else amount, amount)


@rule("part", "{quantity} of", "<any number|a number> of")
def part_of(scene: CardScene, quantity: Quantity | str) -> Quantity:
    return (
        {"any number": Quantity(0, None), "a number": UNSTATED}[quantity]
        if isinstance(quantity, str)
        else quantity
    )


@rule("part", "[<up to>] (that number|(an equal|the same) number) of")
def that_many_of(scene: CardScene, at_most: str | None) -> Quantity:
    return that_many(scene, at_most)


GRAMMAR.constant("part", "(all|both of)", EVERY)
GRAMMAR.constant("part", "any of", ONE)
GRAMMAR.include("card-noun", "card-kind")
GRAMMAR.include("die-noun", "die-kind")


def _both(*patterns: str) -> list[tuple[str, str]]:
    """Each pattern for cards and for dice, with its category. NOUN and KNOWN stand for that sort's phrases."""
    return [
        (
            f"some-{plural}",
            pattern.replace("NOUN", f"{{{sort}-noun}}").replace("KNOWN", f"{{known-{plural}}}"),
        )
        for sort, plural in (("card", "cards"), ("die", "dice"))
        for pattern in patterns
    ]


def counted(scene: CardScene, quantity: Quantity, different: str | None, noun: Noun) -> Target:
    if different and quantity is ONE:
        noun = replace(noun, others=1)
    elif different and noun.sort == "card" and "character" not in noun.labels:
        raise MisfitError('"different" could be other cards or other titles')
    if isinstance(quantity.high, int) and (quantity.high == 1) == noun.plural and quantity.high:
        scene.slip(f'"{scene.words}" mixes singular and plural')
    return Target(noun, quantity)


def another(scene: CardScene, word: str, noun: Noun) -> Target:
    return Target(replace(noun, others={"any": 0, "a third": 2}.get(word, 1)), ONE)


def some_of(scene: CardScene, quantity: Quantity, owner: Term | Target, noun: Noun) -> Target:
    if not noun.plural and noun.labels.isdisjoint(["jedi", "sith"]):
        scene.slip(f'"{scene.words}" mixes singular and plural')
    return Target(owned(noun, owner), quantity, opening=_opening(scene))


def _opening(scene: CardScene) -> str:
    words = scene.words.casefold().split()
    return "" if words[1] == "number" else words[0]


def another_of(scene: CardScene, owner: Term | Target, noun: Noun) -> Target:
    return Target(owned(replace(noun, others=1), owner), ONE)


def possessed(scene: CardScene, owner: Term | Target, noun: Noun) -> Target:
    if re.fullmatch(r"this (support|upgrade)'s die", scene.words, re.IGNORECASE):
        raise MisfitError('that is "this die"')
    if re.fullmatch(r"that (opponent|player)'s (die|card)", scene.words, re.IGNORECASE):
        raise MisfitError("it is not clear which is meant")
    return Target(
        owned(noun, owner),
        EVERY if noun.plural or ("titled" in noun.labels and scene.kind == "constant") else ONE,
    )


def among(scene: CardScene, quantity: Quantity, known: Target) -> Target:
    return known if quantity is EVERY else replace(known, quantity=quantity, opening=_opening(scene))


def from_among(scene: CardScene, quantity: Quantity, noun: Noun, known: Target) -> Target:
    return replace(known, noun=noun, quantity=quantity)


def owned(noun: Noun, owner: Term | Target) -> Noun:
    if (noun.holder if isinstance(owner, Target) else noun.owner) is not None:
        raise MisfitError("it names two owners")
    return replace(noun, holder=owner) if isinstance(owner, Target) else replace(noun, owner=owner)


for _meaning, _patterns in (
    (counted, ["{quantity} [<different>] NOUN"]),
    (another, ["<another|a third|any> NOUN"]),
    (some_of, ["{part} {owner} NOUN"]),
    (another_of, ["another [one] of {owner} NOUN"]),
    (possessed, ["{owner} NOUN"]),
    (among, ["{part} KNOWN"]),
    (from_among, ["{quantity} NOUN from among KNOWN"]),
):
    for _category, _pattern in _both(*_patterns):
        rule(_category, _pattern)(_meaning)

GRAMMAR.include("owner", "whose", "card-owner")
GRAMMAR.include("some-cards", "known-cards")
GRAMMAR.include("some-dice", "known-dice")
GRAMMAR.include("cards", "some-cards")
GRAMMAR.include("dice", "some-dice")
GRAMMAR.include("simple-card", "named-card", "card-pronoun", "a-card")


@rule("card-owner", "{named-card} ('s|')", "{a-card} 's")
def card_possessive(scene: CardScene, card: Target) -> Target:
    return card


@rule("card-owner", "<its|his|her>")
def its(scene: CardScene, word: str) -> Target:
    return pronoun(scene, "card", word)


@rule("a-card", "<a|an|another|each other> {card-kind}")
def a_card(scene: CardScene, word: str, noun: Noun) -> Target:
    quantity = EVERY if word == "each other" else ONE
    return Target(replace(noun, others=int("other" in word)), quantity, opening=word.split()[0])


@rule("a-card", "[the] {title}")
@rule("some-cards", "[the] {title}")
def by_title(scene: CardScene, noun: Noun) -> Target:
    return Target(noun, ONE)


@rule("cards", "{some-cards} and {some-cards}", "{some-cards} , {some-cards} [,] and {some-cards}")
@rule("dice", "{some-dice} and {some-dice}", "{some-dice} , {some-dice} [,] and {some-dice}")
def and_also(scene: CardScene, first: Target, *more: Target) -> Target:
    _not_said_of_both(scene, first)
    *parts, last = first, *more
    if "qualified" in last.noun.labels and any(map(_is_bare, parts)):
        # "An upgrade and a support from your hand" both come from it.
        if last.noun.pile is None or not re.search(r"(hand|deck|pile|play)$", scene.words):
            raise MisfitError("its last words could be said of both cards or of one")
        parts = [replace(t, noun=replace(t.noun, pile=last.noun.pile)) if _is_bare(t) else t for t in parts]
    return replace(parts[0], also=(*parts[1:], last))


def _is_bare(target: Target) -> bool:
    noun = target.noun
    return noun.pile is None and noun.owner is None and noun.holder is None and target.among is None


def _not_said_of_both(scene: CardScene, first: Target) -> None:
    head, *tail = re.split(r" (?:and|or) ", scene.words, maxsplit=1)
    if first.among is None and "showing" not in head and re.match(r"(?!no ).*showing", "".join(tail)):
        raise MisfitError("its last words could be said of both dice or of one")


@rule("cards", "{some-cards} or [on] {some-cards}")
@rule("dice", "{some-dice} or {some-dice}")
def or_else(scene: CardScene, first: Target, second: Target) -> Target:
    # In "an equipment or a weapon from your hand", the place and the cost are said of both.
    bare = _is_bare(first)
    _not_said_of_both(scene, first)
    if "qualified" in first.noun.labels and "titled" in second.noun.labels:
        raise MisfitError("the title belongs to the description")
    if bare and "qualified" in second.noun.labels:
        raise MisfitError("its last words could be said of both cards or of one")
    if bare and first.noun.sort == "card" and re.fullmatch(r"an? [^']* or an? [^']*", scene.words):
        raise MisfitError("these are two kinds of one card")
    return replace(first, or_else=(second,))


@rule("card-noun", "{card-kind} or (a|an) {card-kind}")
def one_or_other(scene: CardScene, first: Noun, second: Noun) -> Noun:
    if first.pile or second.pile or first.others or second.others or first.done or second.done:
        raise MisfitError("these two kinds of card cannot be joined")
    return Noun.either(first, second)


@rule("card-noun", "[{adjective}] <copy|copies> of {simple-card}")
def copy_of(scene: CardScene, adjective: Noun | None, word: str, card: Target) -> Noun:
    original = any_of_them(scene, card)
    noun = Noun(fits=lambda c: original.any(lambda o: s.TITLE(o).eq(s.TITLE(c))), plural=word == "copies")
    return noun if adjective is None else noun.qualified(adjective)


@rule("die-noun", "set - aside <copy|copies> of this die")
def set_aside_copy(scene: CardScene, word: str) -> Noun:
    def same(die: Term) -> Term:
        return s.TITLE(s.DIE_CARD(die)).eq(s.TITLE(scene.this))

    return Noun("die", same, plural=word == "copies", pile=Pile(None, ("set_aside",)))


def _from_end(end: str, quantity: Quantity, pile: Pile) -> Target:
    if pile.zones != ("deck",) or pile.owner is None:
        raise MisfitError("only a player's deck has a top and a bottom")
    return Target(Noun(pile=pile), quantity, end=end)


@rule("some-cards", "the <top|bottom> [{number}] card(s) (of|from) {piles}")
def top_cards(scene: CardScene, end: str, number: int | None, piles: tuple[Pile, ...]) -> Target:
    first, *more = (_from_end(end, exactly(scene, 1 if number is None else number), pile) for pile in piles)
    return replace(first, also=tuple(more))


@rule("some-cards", "[{quantity}] card(s) from the <top|bottom> of {pile}")
def cards_from_top(scene: CardScene, quantity: Quantity | None, end: str, pile: Pile) -> Target:
    return _from_end(end, quantity or UNSTATED, pile)


@rule("some-cards", "cards from {pile}")
def cards_from(scene: CardScene, pile: Pile) -> Target:
    return Target(Noun(pile=pile), UNSTATED)


@rule("some-dice", "up to a number of {die-noun} equal to {amount}")
def up_to_an_amount(scene: CardScene, noun: Noun, amount: Deferred) -> Target:
    return Target(noun, Quantity(0, let(amount())))
