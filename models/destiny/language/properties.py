"""What can be said of a card, a die or a player, and their figures."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from verifier import game as g
from verifier.game import Chosen, Group, H, MisfitError, Predicate, Role, Term, UnmodelledError
from verifier.game import tree as t

from ..rules.events import OWN_DIE, OWN_HOST
from ..state import schema as s
from ..state import zones as z
from .lexicon import ATTACHED, CHARACTER, LEXICON, NO_CHARACTER, TOKENS, entry, means, rule
from .lowering import COLLECTIVE, DestinyLowering

_ANY = Role(picked=False)
_STATUSES: dict[str, Predicate] = {
    "unique": s.UNIQUE,
    "elite": s.ELITE,
    "exhausted": s.EXHAUSTED,
    "ready": lambda card: ~s.EXHAUSTED(card),
    "damaged": lambda card: s.DAMAGE(card) > 0,
    "undamaged": lambda card: s.DAMAGE(card).eq(0),
    "defeated": s.DEFEATED,
    "piloted": lambda card: z.pilots_of(card).any(),
    "diceless": lambda card: ~z.dice_of(card).any(),
    "detected": s.DETECTED,
}
_FIGURES: dict[str, Predicate] = {
    "cost": s.COST,
    "health": s.HEALTH,
    "remaining health": z.remaining_health,
    "point value": s.POINTS,
    "value": s.SHOWN.value,
    "resource cost": s.SHOWN.cost,
    "tokens": lambda card: s.DAMAGE(card) + s.SHIELDS(card) + s.STORED(card),
}
SHARED: dict[str, Predicate] = {
    "title": s.TITLE,
    "type": s.TYPE,
    "controller": s.OWNER,
    "symbol": s.SHOWN.symbol,
    "color": lambda thing: (s.DIE_COLOR if thing.type.of == "die" else s.COLOR)(thing),
}
"""What several things can have in common."""


# Things with names of their own.


@means(t.Named, "opponent")
def opponent(run: DestinyLowering, _: t.Named) -> Chosen:
    return Chosen(Group.of(z.other(run.you)))


@means(t.Named, "this")
def this(run: DestinyLowering, _: t.Named) -> Chosen:
    return Chosen(Group.of(run.this))


@means(t.Named, "this die")
def this_die(run: DestinyLowering, _: t.Named) -> Chosen:
    run.uses_die |= run.kind != "constant"
    group = z.dice_of(run.this) if run.kind == "constant" else Group.of(OWN_DIE)
    return Chosen(group, group.any())


@means(t.Named, *ATTACHED)
def attached(run: DestinyLowering, _: t.Named) -> Chosen:
    """A card that discards itself can still name the character that it was on."""
    host = s.HOST(run.this)
    return _one(g.ite(host.present, host, OWN_HOST) if run.effect else host)


def _one(thing: Term) -> Chosen:
    return Chosen(Group.of(thing), thing.present)


@means(t.Related, "controller", "owner", "matching card", "bearer")
def related(run: DestinyLowering, related: t.Related) -> Chosen:
    thing = run.things(related.of).group.only
    if thing is None:
        raise UnmodelledError("it is not clear whose is meant")
    of: dict[str, Predicate] = {"controller": s.OWNER, "owner": z.owner, "matching card": s.DIE_CARD}
    return _one(of.get(related.name, z.bearer)(thing))


@means(t.Related, "host")
def former_host(run: DestinyLowering, related: t.Related) -> Chosen:
    return _one(run.result(getattr(related.of, "target", ""), "host"))


@means(t.Related, "die")
def die_of(run: DestinyLowering, related: t.Related) -> Chosen:
    cards = run.things(related.of).group
    dice = s.DIE.all.where(lambda die: cards.contains(s.DIE_CARD(die)))
    return Chosen(dice, dice.any())


rule("card-named", "the character that was dealt damage", t.Named("victim", "card"))


@means(t.Named, "victim")
def victim(run: DestinyLowering, _: t.Named) -> Chosen:
    if sum(deed.verb in ("resolve", "deal") for deed in run.deeds) != 1:
        raise UnmodelledError("it is not clear which damage is meant")
    hit = s.CARD.all.where(lambda card: z.alive(card) & (s.DEALT(card) > 0))
    return Chosen(hit, hit.any())


# Kinds.


@means(t.Is, "adjective", "affiliation", "color", "type", "subtype", "title")
def is_of_kind(_run: DestinyLowering, trait: t.Is, noun: t.Noun) -> Predicate:
    """Of a die, it is said of the die's card, unless the die has such a figure itself."""
    value = trait.value
    tests: dict[str, Predicate] = {
        "adjective": lambda card: _STATUSES[value](card),
        "affiliation": lambda card: s.AFFILIATION(card).eq(value),
        "color": lambda thing: SHARED["color"](thing).eq(value),
        "type": lambda card: s.TYPE(card).eq(value),
        "subtype": lambda card: s.SUBTYPES(card).has(value),
        "title": lambda card: s.TITLE(card).eq(value),
    }
    fits = tests[trait.kind]
    if noun.sort == "card" or trait.kind == "color":
        return fits
    if value == "defeated":
        raise UnmodelledError("the model keeps a defeated character's dice out of play")
    if trait.kind == "type" and value in s.DIE_KINDS:
        return lambda die: s.KIND(die).eq(value)
    return lambda die: fits(s.DIE_CARD(die)) & s.DIE_CARD(die).present


# Figures.

for _name in ("cost", "health", "remaining health", "point value"):
    LEXICON.figure(_name, _name, "card")
    LEXICON.roles[_name] = NO_CHARACTER if _name == "cost" else CHARACTER
for _name in ("value", "resource cost"):
    rule("term", f"the {_name} showing on {{die-phrase:of}}", t.Figure(_name, H.of))
    rule("term", f"the {{aggregate}} {_name} showing on {{die-phrase:of}}", t.Figure(_name, H.of, H.aggregate))
    LEXICON.figure(_name, _name, "die")
rule("die-whose", "{die-known:it} 's", H.it, lambda known: getattr(known, "word", "") == "the")
rule("counted", "{unit} on {card-phrase:of}", t.Figure(H.unit, H.of))
rule("counted", "{unit} {players} just {past}", t.Result(H.unit, H.past))
rule("term", "the damage on {card-phrase:of}", t.Figure("damage", H.of))
rule("amount", "{number} more than {term}", t.Arithmetic("plus", H.term, t.Number(H.number)))
rule("amount", "{number} less than {term}", t.Arithmetic("minus", H.term, t.Number(H.number)))
rule("card-verbal", "costs/cost {comparison}", t.Has("cost", H.comparison))
rule("card-complement", "{comparison} points", t.Has("point value", H.comparison))
rule("card-belongings", "{portion} tokens", t.Has("tokens", H.portion))
for _name in ("health", "remaining health"):
    rule("card-belongings", f"{{comparison}} {_name}", t.Has(_name, H.comparison))
for _relation in ("more", "less"):
    _health = t.Quantity(_relation, t.Figure("health", H.rival))
    rule("card-belongings", f"{_relation} health than {{card-named:rival}}", t.Has("health", _health))
    _cost = t.Quantity(_relation, t.Figure("cost", t.it("card")))
    rule("card-belongings", f"a {_relation} cost", t.Has("cost", _cost))
    _theirs = t.Figure("resources", H.rival)
    _than = "than ({player-known:rival}|{player-known:rival} has/have)"
    rule("player-belongings", f"{_relation} resources {_than}", t.Has("resources", t.Quantity(_relation, _theirs)))
_LEAD = t.Quantity("at least", t.Arithmetic("plus", t.Figure("resources", H.rival), t.Number(H.number)))
rule("player-belongings", "at least {number} more resources than {player-known:rival}", t.Has("resources", _LEAD))
rule("own-figure", "its cost", t.Figure("cost", t.itself("card")))
g.comparisons(LEXICON, "own-comparison", "own-figure")
rule("card-belongings", "{unit} on it {own-comparison}", t.Has(H.unit, H.own_comparison))
_TOKENS_THERE = t.Holds(H.card, t.Has(H.unit, H.portion))
rule("fact", "(there is/are {portion} {unit}|{portion} {unit} is/are) on {card-phrase:card}", _TOKENS_THERE)
LEXICON.units.add("tokens")


@means(t.Figure, *_FIGURES)
def figure(_run: DestinyLowering, name: str) -> Predicate:
    return _FIGURES[name]


@means(t.Figure, *TOKENS)
def tokens(run: DestinyLowering, name: str) -> Predicate:
    on_a_card = run.tokens_of(name)

    def count(holder: Term) -> Term:
        if holder.type.of != "card" and (holder.type.of, name) != ("player", "resources"):
            raise MisfitError(f"only a card has {name} on it")
        return s.RESOURCES(holder) if holder.type.of == "player" else on_a_card(holder)

    return count


# What a card has, and how it stands to others.

rule("card-belongings", "{card-phrase:it}", t.Having(H.it), lambda had: _is_attachment(had.things))
rule("card-belongings", "{die-phrase:it}", t.Having(H.it), lambda had: _is_attachment(had.things))
rule("card-belongings", "{part} (its|their) {die-noun:noun}", t.Having(t.Pick(H.part, H.noun)))


def _is_attachment(things: t.Things) -> bool:
    return isinstance(things, t.Pick) and not any(isinstance(one, t.Of | t.Among) for one in things.noun.tests)


@entry("card-belongings", "{keyword}", t.Property("keyword", H.keyword))
def has_keyword(_run: DestinyLowering, said: t.Property, _noun: t.Noun) -> Predicate:
    return lambda card: s.KEYWORDS(card).has(said.argument) | (said.argument == "ambush" and s.AMBUSH(card))


@entry("relative", "{player-known:player} owns/own", t.Property("owned by", H.player))
def owned_by(run: DestinyLowering, said: t.Property, noun: t.Noun) -> Predicate:
    if noun.sort != "card":
        raise UnmodelledError("the model knows the owners of cards only")
    player = run.player(said.argument)
    return lambda card: z.owner(card).eq(player)


for _category in ("card-complement", "card-qualifier"):
    rule(_category, "piloting {card-phrase:it}", t.Property("piloting", H.it))
    rule(_category, "piloted by {card-phrase:it}", t.Property("piloted by", H.it))


@means(t.Property, "piloting", "piloted by")
def piloting(run: DestinyLowering, said: t.Property, _noun: t.Noun) -> Predicate:
    others = run.any_of_them(said.argument)
    if said.name == "piloting":
        return lambda card: others.any(lambda vehicle: z.pilots_of(vehicle).holds(card))
    return lambda card: z.pilots_of(card).any(others.holds)


for _sort in ("card", "die"):
    _copy = t.Property("same", ("title", H.original))
    _original = f"{{{_sort}-phrase:original}}"
    rule(f"{_sort}-qualifier", "with the same {shared} as {things:original}", t.Property("same", (H.shared, H.original)))
    rule(f"{_sort}-qualifier", "of the same {shared} as {things:original}", t.Property("same", (H.shared, H.original)))
    rule(f"{_sort}-head", f"copy of {{{_sort}-known:original}}", t.Noun(_sort, (_copy,)))
    rule(f"{_sort}-head", f"copies of {{{_sort}-known:original}}", t.Noun(_sort, (_copy,), True))
for _name in SHARED:
    rule("shared", _name, _name)
rule("card-qualifier", "of the same {shared}", t.Property("same", (H.shared, t.it("card"))))
rule("card-qualifier", "controlled by the same player", t.Property("same", ("controller", t.it("card"))))


@means(t.Property, "same")
def has_the_same(run: DestinyLowering, said: t.Property, _noun: t.Noun) -> Predicate:
    name, originals = said.argument[0], run.group(said.argument[1])

    def feature(thing: Term) -> Term:
        if name == "symbol" and thing.type.of != "die":
            raise MisfitError("only a die shows a symbol")
        return SHARED[name](s.DIE_CARD(thing) if thing.type.of == "die" and name not in ("color", "symbol") else thing)

    return lambda thing: originals.any(lambda one: feature(one).eq(feature(thing)))


for _name in ("color", "type", "symbol"):
    rule(f"chosen-{_name}", f"the {_name} chosen in step {{label}}", t.Result(_name, target=H.label))
    rule(f"chosen-{_name}", f"(the chosen|that) {_name}", t.Result(_name))
rule("card-qualifier", "of ({chosen-color:it}|{chosen-type:it})", t.Property("chosen", H.it))
rule("card-verbal", "matches/match {chosen-color:it}", t.Property("chosen", H.it))


@means(t.Property, "chosen")
def is_as_chosen(run: DestinyLowering, said: t.Property, _noun: t.Noun) -> Predicate:
    chosen = run.amount(said.argument)
    return lambda card: SHARED[said.argument.name](card).eq(chosen)


@entry("card-complement", "{whose} only character in play", t.Property("alone", H.whose))
def is_alone(run: DestinyLowering, said: t.Property, _noun: t.Noun) -> Predicate:
    team = z.team(run.player(said.argument))
    return lambda card: team.holds(card) & team.size.eq(1)


# Several things as a whole.


@entry("card-adjective", "different", t.Property("different"))
def are_different(_run: DestinyLowering, _said: t.Property, noun: t.Noun) -> Predicate:
    """Several characters are different ones anyway. Of other cards, it may be their titles that must differ."""
    if not noun.plural:
        raise MisfitError("one thing has nothing to differ from")
    if t.Is("type", "character") not in noun.tests:
        raise UnmodelledError("it could mean different cards, or cards with different titles")
    return g.anything


rule("card-verbal", "has/have the same {shared}", t.Property("alike", H.shared))
rule("card-verbal", "shares/share a {shared}", t.Property("alike", H.shared))
rule("card-complement", "the same {shared}", t.Property("alike", H.shared))
rule("die-qualifier", "showing the same symbol", t.Property("alike", "symbol"))
rule("die-qualifier", "showing different symbols", t.Property("all different"))
rule("die-qualifier", "(showing|with) a total value of {comparison}", t.Property("together", ("value", H.comparison)))
rule("card-qualifier", "with a total cost of {comparison}", t.Property("together", ("cost", H.comparison)))
for _which in ("lowest", "highest"):
    rule("die-qualifier", f"(with|showing) the {_which} value", t.Property("extreme", (_which, "value")))
    rule("card-qualifier", f"with the {_which} cost", t.Property("extreme", (_which, "cost")))
for _words, _which in (("cheapest", "lowest"), ("most expensive", "highest")):
    _extreme = g.amended(H.noun, tests=(t.Property("extreme", (_which, "cost")),))
    rule("card-phrase", f"the {_words} {{card-noun:noun}}", t.Pick(t.ONE, _extreme))


@means(t.Property, *COLLECTIVE)
def of_one_thing(_run: DestinyLowering, _said: t.Property, _noun: t.Noun) -> Predicate:
    raise MisfitError("the model can pick such things, but cannot count them or test for them")


@means(t.Modifier, "alike")
def pick_alike(run: DestinyLowering, group: Group, pick: t.Pick, said: t.Property, purpose: str) -> Chosen:
    if not pick.noun.plural:
        raise MisfitError("one thing has nothing to match")
    key, low = SHARED[said.argument], run.bounds(pick.quantity)[0]

    def like(thing: Term) -> Group:
        return group.where(lambda other: key(other).eq(key(thing)))

    leaders = group
    if pick.quantity.relation not in ("any", "at most"):
        short = g.let(~group.any(lambda thing: like(thing).size >= low))
        leaders = group.where(lambda thing: short | (like(thing).size >= low))
    return run.take(like(g.pick(leaders, run.actor, "one that the others must match")), pick, purpose)


@means(t.Modifier, "extreme")
def pick_extreme(run: DestinyLowering, group: Group, pick: t.Pick, said: t.Property, purpose: str) -> Chosen:
    if pick.quantity != t.ONE:
        raise UnmodelledError("it does not say what happens in a tie")
    which, value = said.argument[0], _FIGURES[said.argument[1]]
    best = (group.lowest if which == "lowest" else group.highest)(value)
    return run.take(group.where(lambda thing: value(thing).eq(best)), pick, purpose)


@means(t.Modifier, "together", "all different")
def pick_together(run: DestinyLowering, group: Group, pick: t.Pick, said: t.Property, purpose: str) -> Chosen:
    """A pick that fails the test is a pick of nothing, which is always on offer (D20)."""
    if pick.quantity.relation not in ("any", "at most"):
        raise UnmodelledError("the model picks such things only where any number will do")
    test = _all_different if said.argument is None else _total(run, *said.argument)
    chosen = run.take(group, pick, purpose)
    legal = g.let(test(chosen.group))
    taken = chosen.group.where(lambda _: legal)
    return replace(chosen, group=taken, complete=legal | test(taken))


def _total(run: DestinyLowering, name: str, comparison: Any) -> Callable[[Group], Term]:
    compare = run.comparison(comparison if comparison.relation else comparison.but(relation="exactly"))
    return lambda things: compare(things.sum(_FIGURES[name]))


def _all_different(dice: Group) -> Term:
    return dice.all(lambda one: dice.all(lambda two: one.eq(two) | s.SHOWN.symbol(one).ne(s.SHOWN.symbol(two))))


# Players, and the game.


@entry("player-verbal", "controls/control the battlefield", t.Property("in control"))
def controls_the_battlefield(_run: DestinyLowering, _said: t.Property, _noun: t.Noun) -> Predicate:
    return z.controls_battlefield


@entry("player-complement", "fighting on (their own|your) battlefield", t.Property("at home"))
def is_at_home(_run: DestinyLowering, _said: t.Property, _noun: t.Noun) -> Predicate:
    return lambda player: player.eq(s.YOU).eq(s.OWN_BATTLEFIELD())


rule("fact", "{player-known:player} is/are {card-whose:card} controller", t.Holds(H.card, t.Of(H.player)))
rule("card-complement", "controlled by {player-known:player}", t.Of(H.player))
rule("die-complement", "controlled by {player-known:player}", t.Of(H.player))
rule("fact", "you are resolving a {die-kind:noun}", t.Holds(t.it("die"), t.IsA(H.noun)))
_EMPTY = t.Exists(t.every("card", t.In(H.place)).but(quantity=t.Quantity("at most", t.Number(0))))
rule("fact", "{place} is empty", _EMPTY)
rule("fact", "{place} is not empty", t.Not(_EMPTY))
_POOL = t.every("die", t.Of(H.player))
rule(
    "fact",
    "{player-known:player} has/have dice showing a total value of {comparison}",
    t.Compare(t.Figure("value", _POOL, "total"), H.comparison),
)


@entry("fact", "it is the first round of the game", t.Fact("first round"))
def is_the_first_round(_run: DestinyLowering, _fact: t.Fact) -> Term:
    return s.FIRST_ROUND()
