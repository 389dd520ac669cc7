"""Using another card's ability, and switching the battlefield."""

from __future__ import annotations

from verifier import game as g
from verifier.game import Chosen, Group, Role, Term, UnmodelledError
from verifier.game import tree as t

from ...rules import cards
from ...rules.events import announce, call_on
from ...state import schema as s
from ...state import zones as z
from ..lexicon import LEXICON, THE_BATTLEFIELD, means, rule
from ..lowering import DestinyLowering

verb = LEXICON.verb
_EVENTS = {
    "special ability": "special",
    "claim ability": "claim",
    "action": "action",
    "power action": "action",
}
_REPEATED = -2
"""The amount of the event that has an ability resolve again, and of no other that calls on one."""
_UNUSED = t.Noun("card", (t.Is("type", "battlefield"), t.Property("unused")))

for _kind in _EVENTS:
    rule("usable", f"(a|the) {_kind}", (_kind,))
    rule("own-ability", _kind, (_kind,))
rule("usable", '(the ability|the " claim " ability)', ("claim ability",))
for _one, _two in (("special ability", "power action"), ("claim ability", "power action")):
    rule("usable", f"(a {_one} or a {_two}|(the|a) {_one} or {_two})", (_one, _two))
    rule("own-ability", f"{_one} or {_two}", (_one, _two))
rule("battlefield", "the battlefield", THE_BATTLEFIELD)
rule("card-qualifier", "that is not being used", t.Property("unused"))
rule("card-phrase", "the battlefield that is not being used", t.Pick(t.ONE, _UNUSED))


@means(t.Named, THE_BATTLEFIELD.name)
def the_battlefield(_run: DestinyLowering, _said: t.Named) -> Chosen:
    card = s.CARD.all.where(z.is_battlefield).least()
    return Chosen(Group.of(card), card.present)


@means(t.Property, "unused")
def is_unused(_run: DestinyLowering, _said: t.Property, noun: t.Noun) -> g.Predicate:
    if t.Is("type", "battlefield") not in noun.tests:
        raise g.MisfitError("only a battlefield is used or not")
    return lambda card: s.ZONE(card).eq("set_aside")


@verb("use", "{usable:source} on {battlefield:object}", "{usable:source} on {cards:object}")
def use_ability(run: DestinyLowering, do: t.Do) -> Term:
    manners = {one.name for one in do.manners}
    if "claimed" in manners and do.source != ("claim ability",):
        raise g.MisfitError("only a claim ability is used as if it were claimed")

    def act(them: Group) -> Group:
        used = g.let(False)
        if "free" in manners:
            g.assign(s.FOR_FREE, None, True)
        with (
            g.each(them, run.actor) as card,
            g.branch(run.actor, "the kind of ability" * (len(do.source) > 1)) as choice,
        ):
            for kind in do.source:
                with choice.option(kind):
                    again = "again" in manners
                    g.become(used, call_on(_EVENTS[kind], run.actor, card, kind=kind, amount=-again))
        if "free" in manners:
            g.assign(s.FOR_FREE, None, False)
        return them.where(lambda _: used)

    def may_have_one(card: Term) -> Term:
        listed = s.ABILITIES(card)
        unknown = s.TITLE(card).ne("") & ~listed.has("text")
        return g.any_of(unknown, *(listed.has(kind.removesuffix(" ability")) for kind in do.source))

    announce("list abilities", run.actor)
    return run.apply(do, run.things(do.object, "use an ability of", may_have_one), act)


LEXICON.frame("use", "the battlefield ability", source=("claim ability",), object=THE_BATTLEFIELD)
LEXICON.frame("use", "{card-whose:object} {own-ability:source}")
LEXICON.manner(["use"], "for free", "free")
LEXICON.manner(["use"], "even if it (was|has been) used this round", "again")
LEXICON.manner(["use"], "as if you had just claimed it", "claimed")


@verb(
    "switch",
    "the battlefield with {card-phrase:object}",
    name="switch battlefield",
    object=Role(zone="set_aside"),
)
def switch_battlefield(run: DestinyLowering, do: t.Do) -> Term:
    if "battlefield" not in run.types_of(do.object):
        raise g.MisfitError("a battlefield is switched with another")

    def act(them: Group) -> Group:
        with g.each(them) as card:
            cards.switch_battlefield(card)
        return them.where(z.is_battlefield)

    return run.apply(do, run.things(do.object, "switch it with"), act)


@verb("repeat", "this effect")
def repeat_this(run: DestinyLowering, do: t.Do) -> Term:
    """The whole ability, as that player's own."""
    if run.trigger is not None or run.is_lasting:
        raise UnmodelledError("the model repeats only an ability that has no trigger")
    run.repeats = True
    due = s.EVENT.amount.ne(_REPEATED) if do.manners else g.TRUE
    with g.when(due):
        announce("repeat", run.actor, card=run.this, kind=run.kind, amount=_REPEATED)
    return due


LEXICON.manner(["repeat"], "once", "once")


# The one in use cannot be switched with itself.
LEXICON.frame(
    "switch battlefield",
    "the battlefield with a battlefield that was brought to the game",
    object=t.Pick(t.ONE, _UNUSED),
)


@verb("cancel", "those effects")
def cancel(run: DestinyLowering, _do: t.Do) -> Term:
    g.assign(s.FORBIDDEN["card"], run.interrupted("cannot effects"), True)
    g.note("the effects of {} are cancelled", s.EVENT.card, rule="D28")
    return g.TRUE
