"""Text that stands: points, scoring, changes to costs, and limits on buying."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from verifier import game as g
from verifier.game import H, Term, UnmodelledError
from verifier.game import tree as t

from ..cards.vocabulary import landscape_zone
from ..rules.calls import SUBJECT
from ..rules.parts import Standing
from ..rules.supply import exchange
from ..rules.triggers import SHARED_ZONES
from ..state.schema import ALL_PILES, Turn, titled, zone
from ..state.seats import PLAYERS
from .cost_changes import discount, lasting_discount, rebate
from .delays import EXTRA, UNAFFECTED, ban, forbid
from .lexicon import LEXICON, entry, means, rule
from .lowering import DominionLowering
from .triggers import SETUP, home_of, in_the_game, triggered

_IN_GAMES = t.Fact("in games")
_SOURCES: dict[t.Test, str] = {
    t.Holds(t.THIS, t.In(t.Place((name,), t.YOU))): name for name in ("in_play", "tavern", "exile")
}
"""The conditions that only say where a card's text is in force."""
_SIMPLY_SO: dict[str, Standing] = {
    one.kind: one for one in (Standing("gained to hand"), Standing("lurks"), Standing("outside"))
}

rule("points", "{number} VP", (1, H.number))
rule("points", "- {number} VP", (-1, H.number))
rule("further-points", "plus {number} VP", (1, H.number))
rule("further-points", "minus {number} VP", (-1, H.number))


@entry(
    "standing",
    "(worth|this is worth|) {points} [{multiple}]",
    t.Constant("worth", (H.points, H.multiple, None)),
)
@entry("standing", "worth {points} if {condition}", t.Constant("worth", (H.points, None, H.condition)))
@entry(
    "standing",
    "worth {points} if {condition} ((,|;|.) otherwise [,] (worth|) {points:other}"
    r"|, or {points:other} otherwise|\( otherwise (worth|) {points:other} \))",
    t.Constant("worth", (H.points, None, H.condition, H.other)),
)
@entry(
    "standing",
    "worth {points} if on {place} at the end of the game",
    t.Constant("worth", (H.points, None, t.Holds(t.THIS, t.In(H.place)))),
)
@entry(
    "standing",
    "when scoring , {points} [{multiple}] [if {condition}]",
    t.Constant("scoring", (H.points, H.multiple, H.condition)),
)
@entry(
    "standing",
    "when scoring , if {condition} , {points} [{multiple}]",
    t.Constant("scoring", (H.points, H.multiple, H.condition)),
)
@entry(
    "standing",
    "worth {points:other} [,] {further-points:points} {multiple}",
    t.Constant("worth", (H.points, H.multiple, None, H.other)),
)
def scores(run: DominionLowering, said: t.Constant) -> None:
    (sign, size), count, condition, *otherwise = said.arguments
    value = g.lift(sign * size) if count is None else run.amount(count) * (sign * size)
    rest = sum(a * b for a, b in otherwise)
    value = value + rest if condition is None else g.ite(run.condition(condition), value, rest)
    kind = _kind_of_points(run, said.name == "scoring")
    run.standing = Standing("points" if kind == "worth" and count is condition is None else kind, value)


def _kind_of_points(run: DominionLowering, says_when_scoring: bool) -> Literal["worth", "scoring"]:
    """A card is worth points to its owner. A landscape scores for each player, or for those who hold it."""
    place = landscape_zone(run.types)
    if place == "projects" or "project" in run.types or (place == "landmarks" and says_when_scoring):
        return "scoring"
    if place or says_when_scoring:
        raise UnmodelledError("it is not clear who gets these points, and how often")
    return "worth"


@entry(
    "standing",
    r"worth {number} VP {multiple} (, (to a maximum of|up to) {number:most} VP"
    r"|\( (max|maximum|up to|to a maximum of) {number:most} (VP|) \))",
    t.Constant("worth at most", (H.number, H.multiple, H.most)),
)
def scores_at_most(run: DominionLowering, said: t.Constant) -> None:
    size, count, most = said.arguments
    run.standing = Standing(_kind_of_points(run, False), g.minimum(run.amount(count) * size, most))


rule("standing", "in games using this , {constant}", t.While(_IN_GAMES, H.constant))
rule("standing", "{prohibition} unless {condition}", t.While(t.Not(H.condition), H.prohibition))
_NO_BUYING = t.Cannot(t.By(t.YOU, t.Do("buy", object=t.THIS)))
rule(
    "standing",
    "you (can|may) (only buy this|buy this only) if {condition}",
    t.While(t.Not(H.condition), _NO_BUYING),
)


@means(t.While, "")
def while_so(run: DominionLowering, said: t.While) -> None:
    name, source = getattr(said.body, "name", ""), _SOURCES.get(said.condition, "")
    source = in_the_game(run) if said.condition == _IN_GAMES else source
    if isinstance(said.body, t.Cannot) and _is_about_buying_this(said.body):
        run.standing = Standing("ban", run.condition(said.condition))
    elif isinstance(said.body, t.Cannot) and source:
        cannot(run, said.body, source)
    elif isinstance(said.body, t.Cannot):
        cannot(run, said.body, so_long_as=run.condition(said.condition))
    elif name == "immune" and source == "in_play":
        immune(run, said.body, source)
    elif name == "yields" and source:
        yields(run, said.body, source)
    elif any(one.name == "rebate" for one in g.find(said, t.Constant)):
        rebate(run, said)
    elif name == "discount" and source:
        discount(run, said.body, source)
    else:
        raise UnmodelledError("the model has no such constant ability")


@means(t.During, "")
def for_a_while(run: DominionLowering, action: t.During) -> Term:
    return (lasting_discount if getattr(action.body, "name", "") == "discount" else forbid)(run, action)


@means(t.Cannot, "")
def cannot(run: DominionLowering, said: t.Cannot, source: str = "", so_long_as: Term = g.TRUE) -> None:
    if _is_about_buying_this(said):
        run.standing = Standing("ban")
    elif said.event.player == t.YOU and said.event.body.verb in ("buy", "play"):
        banned = ban(run, said.event)
        run.standing = replace(banned, value=banned.value & so_long_as, source=source or home_of(run))
    else:
        raise UnmodelledError("the model cannot forbid this")


def _is_about_buying_this(said: t.Cannot) -> bool:
    do = said.event.body.but(label="", form="base")
    return said.event.player in (t.YOU, None) and do == t.Do("buy", object=t.THIS)


@entry("constant", EXTRA, t.Constant("yields", (t.IsA(H.kind), H.number, False)))
@entry("constant", f"your {EXTRA}", t.Constant("yields", (t.IsA(H.kind), H.number, True)))
def yields(run: DominionLowering, said: t.Constant, source: str = "") -> None:
    cards, coins, yours = said.arguments
    source = source or home_of(run)
    if not (yours or source in SHARED_ZONES or (source == "in_play" and "duration" not in run.types)):
        raise UnmodelledError("it is not clear whose cards are meant")
    played = t.Do("play", object=t.Pick(t.ONE, cards.noun))
    limits = (t.Modifier(source),) * (source not in ("projects", "landmarks"))
    triggered(run, t.Trigger("along", t.By(t.YOU, played), limits))
    bonus = t.Do("get", measure=t.Measure("coins", t.Quantity("", t.Number(coins))), span=said.span)
    run.add(t.Sentence(bonus, span=said.span))


@entry("constant", UNAFFECTED, t.Constant("immune", (H.kind,)))
def immune(run: DominionLowering, said: t.Constant, source: str = "") -> None:
    if said.arguments != (t.Is("type", "attack"),):
        raise g.MisfitError("only an Attack leaves a player unaffected")
    attack = t.Pick(t.ONE, t.Noun("card", said.arguments, label="attack"))
    rival = t.Pick(t.ONE, t.Noun("player", (t.Other(t.YOU),)))
    limits = (t.Modifier(source),) * bool(source)
    triggered(run, t.Trigger("when", t.By(rival, t.Do("play", object=attack)), limits))
    spared = t.Do("be spared", object=t.Ref(t.Noun("card"), target="attack"), span=said.span)
    run.add(t.Sentence(spared, span=said.span))


_FOR_A_HAND = "(you|) draw {difference} for your hand (|each turn|in Clean-up)"


@entry("standing", _FOR_A_HAND, t.Constant("hand size", (H.difference,)))
def changes_the_hand(run: DominionLowering, said: t.Constant) -> None:
    if not landscape_zone(run.types):
        raise UnmodelledError("the text does not say for how long this applies")
    run.standing = Standing("hand size", run.amount(said.arguments[0]), source=home_of(run))


_ALSO = "{card-noun:noun} are also {name-s:kind}"


@entry("constant", _ALSO, t.Constant("also", (t.IsA(H.noun), H.kind, False)))
@entry("constant", f"during your turn , {_ALSO}", t.Constant("also", (t.IsA(H.noun), H.kind, True)))
def retype(run: DominionLowering, said: t.Constant) -> None:
    cards, kind, own_turns = said.arguments
    source = home_of(run)
    # Types are worked out anew only when cards move or a phase begins.
    plain = all(
        isinstance(test, t.Is) or getattr(test, "name", "") == "gives coins" for test in cards.noun.tests
    )
    if kind.kind != "type" or not plain or source != ("projects" if own_turns else "landmarks"):
        raise UnmodelledError("the model cannot change types in this way")
    fits = run.test(cards, t.Noun("card"))(SUBJECT) & (~Turn.game_over() | (not own_turns))
    run.standing = Standing("retype", fits, kind.value, source)


@entry("standing", "you may use Action plays as Buys", t.Constant("Actions as Buys"))
def actions_as_buys(run: DominionLowering, _said: t.Constant) -> None:
    run.standing = Standing("Actions as Buys", source=home_of(run))


@entry(
    "standing",
    "after the game ends , there is a extra round of turns just for players with this",
    t.Constant("final turn"),
)
def final_turn(run: DominionLowering, _said: t.Constant) -> None:
    if "project" not in run.types:
        raise UnmodelledError("the model knows who has this only of a Project")
    run.standing = Standing("final turn")


@entry("standing", "this is gained to your hand", t.Constant("gained to hand"))
@entry("standing", "you can play this from your deck as if in your hand", t.Constant("lurks"))
@entry(
    "standing",
    r"(this is not in the Supply|\( (this|this card) is not in the Supply [.] \))",
    t.Constant("outside"),
)
def is_so(run: DominionLowering, said: t.Constant) -> None:
    run.standing = _SIMPLY_SO[said.name]


@entry("standing", "(this can be bought only once per turn|once per turn :)", t.Constant("once"))
@entry("standing", "(this can be bought only once per game|once per game :)", t.Constant("once a game"))
def only_once(run: DominionLowering, said: t.Constant) -> None:
    if "event" not in run.types:
        raise g.MisfitError("only an Event is bought once in a while")
    run.kind, run.standing = "restriction", Standing("once" if said.name == "once" else "once a game")


@entry("standing", "Heirloom : {name}", t.Constant("heirloom", (H.name,)))
def has_heirloom(run: DominionLowering, said: t.Constant) -> None:
    run.kind, run.trigger = "setup", SETUP
    run.add(t.Sentence(t.Do("bequeath", source=said.arguments[0], span=said.span), span=said.span))


@LEXICON.verb("bequeath")
def bequeath(run: DominionLowering, do: t.Do) -> Term:
    """An Heirloom takes the place of one starting Copper of each player."""
    piles = ALL_PILES.where(run.test(do.source, t.Noun("card")))
    with g.each(PLAYERS) as player:
        copper = g.pick(titled(zone("deck", player), "Copper"), None, "")
        exchange(copper, g.pick(piles, player, ""), player, "deck")
    return g.TRUE
