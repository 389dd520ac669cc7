"""How clauses join within a sentence: if, may, or, to, and, unless.

From loose to tight: an effect holds a choice, which holds options, which hold combos, which hold acts.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from verifier.game import (
    BOOL,
    UNREAD,
    Link,
    MisfitError,
    Phrase,
    Term,
    Token,
    Var,
    all_of,
    any_of,
    become,
    branch,
    explain_gap,
    leave_unread,
    let,
    may,
    note,
    otherwise,
    step,
    variable,
    when,
)

from .base import GRAMMAR, CardScene, Clause, Deferred, clause, rule
from .references import this_card

_PRICE = re.compile(
    r"(spend|pay|spot)\b|(exhaust|discard|remove|defeat|reveal)\b.*\b(this|your)\b(?! opponent)",
    re.IGNORECASE,
)
_MAYBE_A_PRICE = re.compile(
    r"lose\b|give (an opponent|control)|(deal|set|return|place|shuffle)\b"
    r".*\b(this|your|yourself|attached)\b(?! opponent)",
    re.IGNORECASE,
)
_FORCES = re.compile(r"(force|have)\b", re.IGNORECASE)
_POINTS_BACK = re.compile(
    r"(?<!on )\bit\b|\bits\b|\b(that|those) (?!opponent|player|costs?|ha|is)", re.IGNORECASE
)
_INTRODUCES = re.compile(r"\b(a|an|one|each|this|attached|another|all)\b", re.IGNORECASE)

GRAMMAR.include("combo", "act")
GRAMMAR.include("option", "combo")
GRAMMAR.include("choice", "option")
GRAMMAR.include("benefit", "option")


@rule("act", f"{{{UNREAD}}}")
def not_understood(scene: CardScene, tokens: Sequence[Token]) -> Term:
    return leave_unread(scene, explain_gap(GRAMMAR, tokens, scene))


def fire(scene: CardScene) -> None:
    if scene.fires is not None:
        become(scene.fires, True)


@rule("effect", "{choice}")
def plain_effect(scene: CardScene, choice: Clause) -> Term:
    fire(scene)
    return choice()


@rule("effect", "{player} may {choice}")
def optional(scene: CardScene, player: Term, choice: Clause) -> Term:
    """One decision, for the whole of it (D19)."""
    full = let(False, "full")
    with scene.acting(player), may(player, choice.text):
        fire(scene)
        become(full, choice())
    if player is not scene.you:
        scene.subjects = (player,)
    return full


def _guarded(
    scene: CardScene, test: Term, words: Phrase[Term], body: Clause, link: Link, number: str
) -> Term:
    with step("clause", words.text, number, span=words.span) as source:
        held = let(test, "held")
    full = let(scene.readings["false-if"] == "resolves", "full")
    with when(held):
        become(full, clause(body, number, (link, source))[0])
    with otherwise():
        note("this is {}: {}", "not so" if link == "if" else "so", words.text, rule=number, kind="reason")
    scene.fallback = let(~held)
    return full


@rule("effect", "if {condition} , [then] {effect}")
def conditional(scene: CardScene, condition: Deferred, effect: Clause) -> Term:
    return _guarded(scene, scene.test(condition), condition, effect, "if", "D26")


@rule("effect", "otherwise [,] {effect}")
def or_otherwise(scene: CardScene, effect: Clause) -> Term:
    if scene.last_fallback is None:
        raise MisfitError('"otherwise" has nothing before it')
    full = let(scene.readings["false-if"] == "resolves", "full")
    with when(scene.last_fallback):
        become(full, effect())
    with otherwise():
        note('what came before "otherwise" happened, or was cut off', rule="D27", kind="reason")
    return full


def _tested_first(scene: CardScene, head: Clause, condition: Deferred) -> Term:
    """A condition after its clause, whose "it" cannot be a thing that the condition names."""
    known = len(scene.mentions)
    _in_printed_order(scene, head, condition)
    held = scene.test(condition)
    scene.mentions[known:] = [m for m in scene.mentions[known:] if m.labels.isdisjoint(["card", "die"])]
    return held


def _in_printed_order(scene: CardScene, head: Clause, tail: Phrase[Term]) -> None:
    """The tail is worked out first, so it cannot refer to what the head brings up."""
    if not _POINTS_BACK.search(scene.text[head.span[1] : tail.span[1]]):
        return
    if [word.casefold() for word in _INTRODUCES.findall(head.text)] == [
        "this"
    ] and "this die" not in head.text:
        card = this_card(scene)
        scene.mention(card, *card.labels)
    elif _INTRODUCES.search(head.text):
        raise MisfitError("its last part refers to something that is picked only afterwards")


@rule("combo", "{act} if {condition}")
def trailing_if(scene: CardScene, act: Clause, condition: Deferred) -> Term:
    if re.search(r"\b(increas|decreas|reduc)(e|ing)\b", act.text):
        raise MisfitError("the condition belongs to the amount")
    return _guarded(scene, _tested_first(scene, act, condition), condition, act, "if", "D26")


# "Unless" covers the last act only: in "A to B unless C", the cost is paid whatever C is.
GRAMMAR.include("avertable", "act")
GRAMMAR.include("option", "averted")


@rule("averted", "{avertable} [,] unless {condition}")
def unless_so(scene: CardScene, option: Clause, condition: Deferred) -> Term:
    return _guarded(scene, ~_tested_first(scene, option, condition), condition, option, "unless", "D25")


@rule("option", "{act} and {averted}")
def chosen_then_averted(scene: CardScene, first: Clause, second: Clause) -> Term:
    if not first.text.casefold().startswith("choose"):
        raise MisfitError('"unless" could cover both clauses or the last')
    return both(scene, first, second)


@rule("averted", "{avertable} [,] unless {player} {benefit}")
def unless_paid(scene: CardScene, option: Clause, player: Term, payment: Clause) -> Term:
    _in_printed_order(scene, option, payment)
    paid, full = let(False, "paid"), let(False, "full")
    known = len(scene.mentions)
    with scene.acting(player), may(player, payment.text):
        done, source = _pay(scene, payment, "D25")
        become(paid, done)
    del scene.mentions[known:]
    with when(~paid):
        become(full, clause(option, "D25", ("unless", source))[0])
    with otherwise():
        note("averted by the payment", rule="D25", kind="reason")
    return full


def _pay(scene: CardScene, cost: Clause, number: str) -> tuple[Term, str]:
    if scene.readings["partial-cost"] == "paid":
        return clause(cost, number)
    with step("clause", cost.text, number, span=cost.span) as source:
        outer, scene.bill = scene.bill, []
        # A first pass picks and checks; what it gives is known only once the held-back verbs have run.
        full = cost()
        bill, scene.bill = scene.bill, outer
        with when(~any_of(*(lacking for lacking, _ in bill))):
            for _, pay in bill:
                pay()
        with otherwise():
            note("the cost cannot be paid in full, so none of it is", rule="S5", kind="reason")
        return let(full, "full"), source


@rule("option", "{combo} [,] to {benefit}")
def cost_and_benefit(scene: CardScene, cost: Clause, benefit: Clause) -> Term:
    paid, source = _pay(scene, cost, "D17")
    full = let(False, "full")
    with when(paid):
        become(full, clause(benefit, "D17", ("to", source))[0])
    with otherwise():
        note('"{}" was not done in full', cost.text, rule="D17", kind="reason")
    return full


@rule("combo", "{act} and {act}", "{act} , {act} [, {act}] [,] and {act}", "{act} , and {act}")
def both(scene: CardScene, *acts: Clause | None) -> Term:
    """Each as far as possible (D21)."""
    done: list[Term] = []
    links: list[tuple[Link, str]] = []
    for act in filter(None, acts):
        with step("clause", act.text, "D21", span=act.span, links=links) as source:
            full = act()
            done.append(full if scene.bill is not None else let(full, "full"))
        links = [("order", source)]
    return all_of(*done)


def one_of(scene: CardScene, options: Sequence[Clause], taken: Sequence[Var] = ()) -> Term:
    """Any option may be picked, even one that will do nothing (D22, D23). `taken` marks those picked so far."""
    before, links = list(scene.mentions), list[tuple[Link, str]]()
    fulls: list[Term] = []
    added: list[list[Any]] = []
    with branch(scene.actor, "one of") as choice:
        for number, option in enumerate(options):
            # One option cannot refer to what another picks, but "it" can still be this card.
            scene.mentions = before + [m for some in added for m in some if "this" in m.labels]
            known = len(scene.mentions)
            with choice.option(option.text, ~taken[number] if taken else True):
                if taken:
                    become(taken[number], True)
                picked = let(True)
                with step("clause", option.text, "D22", span=option.span, links=links) as source:
                    full = option()
                    fulls.append(picked & (full if scene.bill is not None else let(full, "full")))
            links = [("or", source)]
            added.append(scene.mentions[known:])
    scene.mentions = before + [mention for some in added for mention in some]
    for sort in ("card", "die", "amount"):
        rivals = [[m for m in some if sort in m.labels and "this" not in m.labels] for some in added]
        if sum(map(bool, rivals)) > 1:
            scene.mention(
                None, *frozenset().union(*(m.labels for some in rivals for m in some)) - {"implicit"}
            )
    return any_of(*fulls)


_EITHER = "[[choose to] either]"


@rule("choice", f"{_EITHER} {{combo}} [,] or {{combo}}", "{combo} , {combo} [,] or {combo}")
@rule("benefit", f"{_EITHER} {{combo}} or [to] {{combo}}", "either {combo} , or {combo}")
def either(scene: CardScene, *options: Clause) -> Term:
    if _FORCES.match(options[0].text) and not _FORCES.match(options[-1].text):
        raise MisfitError("the choice could be yours, or that of the player who is forced")
    return one_of(scene, options)


@rule("choice", f"{_EITHER} {{option}} [<,>] or [you may] {{combo}} to {{benefit}} [instead]")
def either_paid(scene: CardScene, first: Clause, comma: str | None, cost: Clause, benefit: Clause) -> Term:
    """ "Spend 1 or spot X to ready" has two prices for one benefit; "Heal 1 or spend 1 to heal 2" has not."""
    rivals = bool(comma) or first.text.split()[0].casefold() == benefit.text.split()[0]
    own_benefit = re.search(r"(?<!up) to (?!one|a\b|an\b|this|your|attached|each|its)", first.text)
    if not rivals and not own_benefit and _MAYBE_A_PRICE.match(first.text):
        raise MisfitError("its first clause could be an option, or another price for the last")
    if not rivals and not own_benefit and _PRICE.match(first.text):
        prices = _spanning(scene, first, cost, lambda: one_of(scene, [first, cost]))
        return cost_and_benefit(scene, prices, benefit)
    return one_of(
        scene, [first, _spanning(scene, cost, benefit, lambda: cost_and_benefit(scene, cost, benefit))]
    )


@rule("choice", "{combo} to {benefit} , or {combo}")
def paid_or_plain(scene: CardScene, cost: Clause, benefit: Clause, second: Clause) -> Term:
    first = _spanning(scene, cost, benefit, lambda: cost_and_benefit(scene, cost, benefit))
    return one_of(scene, [first, second])


@rule("choice", "{combo} [,] or [,] if {condition} , [<you may>] {combo} [<instead>]")
def or_if(
    scene: CardScene,
    first: Clause,
    condition: Deferred,
    optional: str | None,
    second: Clause,
    instead: str | None,
) -> Term:
    """The second is on offer only under the condition; with a bare "instead" it then replaces the first."""
    held, full = let(scene.test(condition), "held"), variable(BOOL)
    with branch(scene.actor, "one of") as choice:
        for option, allowed in ((first, ~held if instead and not optional else True), (second, held)):
            known = len(scene.mentions)
            with choice.option(option.text, allowed):
                become(full, clause(option, "D22")[0])
            del scene.mentions[known:]
    scene.forget()
    return full


@rule("combo", "{act} , {act}")
def before_then(scene: CardScene, first: Clause, second: Clause) -> Term:
    if not scene.text[second.span[1] :].startswith(", then"):
        raise MisfitError('a list of clauses needs an "and" or a "then"')
    return both(scene, first, second)


@rule("combo", "{act} and either {act} or {act}")
def and_either(scene: CardScene, first: Clause, one: Clause, other: Clause) -> Term:
    return both(scene, first, _spanning(scene, one, other, lambda: one_of(scene, [one, other])))


@rule("combo", "{act} and , if {condition} , {act}")
def and_if(scene: CardScene, first: Clause, condition: Deferred, second: Clause) -> Term:
    return both(
        scene, first, _spanning(scene, condition, second, lambda: conditional(scene, condition, second))
    )


def _spanning(scene: CardScene, first: Clause, last: Clause, meaning: Callable[[], Term]) -> Clause:
    span = (first.span[0], last.span[1])
    return Phrase(span, scene.text[slice(*span)], meaning)


@rule("combo", "{act} and you may {act}")
def and_maybe(scene: CardScene, first: Clause, second: Clause) -> Term:
    return both(scene, first, Phrase(second.span, second.text, lambda: optional(scene, scene.you, second)))


@rule("act", "{act} [,] if able")
@rule("act", "choose and {act}")
def as_far_as_possible(scene: CardScene, act: Clause) -> Term:
    """Both only restate a rule: D6, and D10."""
    return act()


def by_each(scene: CardScene, players: tuple[Term, ...], what: Callable[[], Term]) -> Term:
    done = []
    for player in players:
        if player is not scene.you or len(players) > 1:
            scene.mention(player, "player")
        with scene.acting(player):
            done.append(let(what(), "full"))
    if len(players) > 1:
        scene.forget()
    scene.subjects = () if len(players) == 1 and players[0] is scene.you else players
    return all_of(*done)


@rule("option", "{players} {combo} [, starting with you]")
@rule("avertable", "{players} {act}")
@rule("act", "force {players} to {combo}", "have {players} {combo} [, starting with you]")
def made_to(scene: CardScene, players: tuple[Term, ...], combo: Clause) -> Term:
    return by_each(scene, players, combo)


@rule("option", "{players} [choose to] either {option} [,] or {option}")
@rule("act", "force {players} to ([choose to] either|choose to) {combo} [,] or {combo}")
def made_to_choose(scene: CardScene, players: tuple[Term, ...], *options: Clause) -> Term:
    return by_each(scene, players, partial(one_of, scene, options))


@rule("sequel", "{choice}")
def by_the_same_players(scene: CardScene, choice: Clause) -> Term:
    """What follows ", then" in "An opponent draws a card, then discards a card"."""
    if len(scene.subjects) > 1:
        raise MisfitError("each player could do both parts in turn, or all could do the first part first")
    if not choice.text.split()[0].endswith("s"):
        raise MisfitError("it could be done by you, or by the player who did the first part")
    fire(scene)
    return by_each(scene, scene.subjects, choice)
