"""The words that say what kind of card or die: colors, types, subtypes, titles and the like."""

from __future__ import annotations

from dataclasses import replace

from verifier.game import TRUE, Field, MisfitError, Predicate, Term

from ..state import schema as s
from ..state.zones import dice_of, pilots_of
from ..text.vocabulary import Word
from .base import GRAMMAR, CardScene, rule
from .meanings import IN_PLAY, Noun, Pile
from .references import host


def _is(column: Field, value: str) -> Predicate:
    return lambda thing: column(thing).eq(value)


def _trait(label: str, fits: Predicate, as_die: Predicate | None = None) -> Noun:
    return Noun(fits=fits, as_die=as_die, labels=frozenset([label]))


for _color in s.COLORS:
    GRAMMAR.constant("color", _color, _trait(_color, _is(s.COLOR, _color), _is(s.DIE_COLOR, _color)))
for _side in s.AFFILIATIONS:
    GRAMMAR.constant("affiliation", _side, _trait(_side, _is(s.AFFILIATION, _side)))
for _type in s.TYPES:
    _noun = _trait(_type, _is(s.TYPE, _type), _is(s.KIND, _type) if _type in s.DIE_KINDS else None)
    GRAMMAR.constant("type", _type, _noun)
    GRAMMAR.constant("type", _type + "s", replace(_noun, plural=True))

_STATUSES: dict[str, Predicate] = {
    "unique": s.UNIQUE,
    "elite": s.ELITE,
    "exhausted": s.EXHAUSTED,
    "ready": lambda card: ~s.EXHAUSTED(card),
    "damaged": lambda card: s.DAMAGE(card) > 0,
    "undamaged": lambda card: s.DAMAGE(card).eq(0),
    "defeated": s.DEFEATED,
    "piloted": lambda card: pilots_of(card).any(),
    "diceless": lambda card: ~dice_of(card).any(),
}
for _word, _fits in _STATUSES.items():
    GRAMMAR.constant("status", _word, _trait(_word, _fits))

GRAMMAR.constant("adjective", "detected", replace(_trait("detected", s.DETECTED), pile=Pile(None, ("hand",))))
GRAMMAR.constant(
    "adjective",
    "set - aside",
    Noun(as_die=lambda _: TRUE, labels=frozenset(["set-aside"]), pile=Pile(None, ("set_aside",))),
)
GRAMMAR.constant("adjective", "random", Noun(as_die=lambda _: TRUE, labels=frozenset(["random"])))
GRAMMAR.constant("adjective", "other", Noun(as_die=lambda _: TRUE, others=1))
for _verb in (
    "removed",
    "discarded",
    "revealed",
    "chosen",
    "rerolled",
    "rolled",
    "turned",
    "resolved",
    "played",
):
    GRAMMAR.constant("participle", _verb, _verb)
GRAMMAR.constant("participle", "looked at", "looked at")
GRAMMAR.constant("participle", "chose", "chosen")


@rule("adjective", "{participle}")
def done_adjective(scene: CardScene, done: str) -> Noun:
    return Noun(as_die=lambda _: TRUE, done=done)


def _checked(scene: CardScene, word: Word, what: str) -> str:
    if not word.known:
        scene.slip(f'"{word.raw}" is read as a {what}, although no card has it')
    return word.value


@rule("subtype", "{subtype-word}")
def subtype(scene: CardScene, word: Word) -> Noun:
    name = _checked(scene, word, "subtype")
    return Noun(
        fits=lambda card: s.SUBTYPES(card).has(name), labels=frozenset([name, "named"]), plural=word.plural
    )


@rule("title", "{title-word}", '" {title-word} "')
def title(scene: CardScene, word: Word) -> Noun:
    name = _checked(scene, word, "title")
    return Noun(fits=_is(s.TITLE, name), labels=frozenset(["named", "titled"]), plural=word.plural)


@rule(
    "adjective", "non - {color}", "non - {affiliation}", "non - {type}", "non - {subtype}", "non - {status}"
)
def negated(scene: CardScene, trait: Noun) -> Noun:
    return Noun(fits=lambda card: ~trait.fits(card), as_die=lambda die: ~trait.of_die(die))


@rule("adjective", "non - attached")
def not_attached(scene: CardScene) -> Noun:
    carrier = host(scene).group
    return Noun(fits=lambda card: ~carrier.holds(card))


def _listed(scene: CardScene, *traits: Noun | None) -> Noun:
    return Noun.either(*filter(None, traits))


# "Or" joins words of one class, so "a Yellow weapon or equipment" is Yellow either way.
for _class in ("color", "affiliation", "type", "subtype"):
    _one = f"{{{_class}}}"
    _or = "(or|and / or)"
    rule(f"{_class}s", _one, f"{_one} [, {_one} [, {_one}] [,]] {_or} {_one}")(_listed)
GRAMMAR.include("adjective", "colors", "affiliations", "status")
GRAMMAR.include("head", "types", "subtypes")
GRAMMAR.include("trait", "adjective", "types", "subtypes")
GRAMMAR.include("traits", "trait")
GRAMMAR.constant("head", "card", Noun())
GRAMMAR.constant("head", "cards", Noun(plural=True))
rule("head", "{subtype} or {type}")(_listed)


@rule("traits", "{traits} {trait}")
def more_traits(scene: CardScene, earlier: Noun, trait: Noun) -> Noun:
    return trait.qualified(earlier)


@rule("card-kind", "[{traits}] {head}")
def card_kind(scene: CardScene, traits: Noun | None, head: Noun) -> Noun:
    if traits is not None and (
        traits.plural or (traits.labels & set(s.TYPES) and head.labels & set(s.TYPES))
    ):
        raise MisfitError("these words name no one kind of card")
    noun = head if traits is None else head.qualified(traits)
    return replace(noun, pile=noun.pile or IN_PLAY) if "defeated" in noun.labels else noun


rule("card-kind", "[{adjective}] {title}")(card_kind)


@rule("card-kind", "{subtype} {type} or {subtype} {type}")
def two_kinds(scene: CardScene, first: Noun, first_type: Noun, second: Noun, second_type: Noun) -> Noun:
    return Noun.either(first_type.qualified(first), second_type.qualified(second))


@rule("die-traits", "{traits}", "{title}")
def die_traits(scene: CardScene, traits: Noun) -> Noun:
    return traits


rule("die-traits", "{type} and {type}", "{type} (and|or) {subtype}", "{subtype} and {subtype}")(_listed)
rule("die-traits", "{adjective} {title}")(more_traits)


@rule("die-kind", "[{die-traits}] <die|dice>")
def die_kind(scene: CardScene, traits: Noun | None, word: str) -> Noun:
    noun = Noun("die", plural=word == "dice")
    if traits is not None and "defeated" in traits.labels:
        raise MisfitError("the model keeps a defeated character's dice out of play")
    return noun if traits is None else noun.qualified(traits)


def has_keyword(card: Term, keyword: str) -> Term:
    return s.KEYWORDS(card).has(keyword) | (keyword == "ambush" and s.AMBUSH(card))


@rule("keyword", "[the] <ambush|guardian|redeploy|piloting|detect> [keyword]")
def keyword(scene: CardScene, word: str) -> str:
    return word
