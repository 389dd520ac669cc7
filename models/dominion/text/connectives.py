"""How instructions combine. "Then" and "and" are only order; "if you do", "to" and "for" are gates (M40 to M42).

Every condition, "may" and subject takes in the rest of its statement, so that a sentence has one parse.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from verifier.game import (
    BOOL,
    TRUE,
    Const,
    Link,
    MisfitError,
    Term,
    all_of,
    become,
    ite,
    let,
    may,
    note,
    otherwise,
    repeat,
    step,
    times,
    update,
    variable,
    when,
)

from ..rules import money
from ..rules.calls import WHO
from ..rules.cards import reveal
from ..state.schema import Card, Player, Turn, other, zone
from .layout import THIRD_PERSON
from .places import they
from .scene import GRAMMAR, Action, Cards, CardScene, rule

GRAMMAR.include("sentence", "statement")
GRAMMAR.constant("and", "(and|, and|then|, then|and then|, and then|, then ,)", False)
GRAMMAR.constant("and", ",", True)


def kept(done: Term) -> Term:
    return done if isinstance(done, Const) else let(done, "done")


@rule("statement", "{clause}")
def carry_out(scene: CardScene, clause: Action) -> Term:
    opening = clause.text.split()[0].casefold()
    if scene.third_person != (opening in THIRD_PERSON) and (scene.third_person or scene.actor is WHO):
        raise MisfitError("it is not clear who does this")
    if scene.follows_delay:
        raise MisfitError("it is not clear whether this happens now or later")
    scene.fire()
    scene.owner, scene.owed = scene.actor, TRUE
    links, scene.links = scene.links, ()
    with step("clause", clause.text, span=clause.span, links=links) as name:
        done = kept(clause())
    money.after_instruction(scene.readings)
    scene.last_step, scene.done = name, done
    return done


def link(scene: CardScene, kind: Link) -> None:
    scene.links = ((kind, scene.last_step),) if scene.last_step else ()


@rule("statement", "{clause} {and} {statement}")
def in_order(scene: CardScene, first: Action, bare_comma: bool, rest: Action) -> Term:
    if (
        first.text.startswith("+")
        and not bare_comma
        and re.match(r"\+[^,]* (if|per|for each|at) ", rest.text)
    ):
        raise MisfitError("it is not clear whether the last words apply to both bonuses")
    owed, done = scene.owed, carry_out(scene, first)
    link(scene, "order")
    with scene.setting(owed=owed & done if scene.optional else TRUE):
        done &= rest()
    if bare_comma and scene.listing == ("or", rest.span):
        raise MisfitError("the comma belongs to the list of alternatives")
    return done


@rule("statement", "{bonus} {bonus}")
def side_by_side(scene: CardScene, first: Action, second: Action) -> Term:
    return carry_out(scene, first) & carry_out(scene, second)


@rule("sentence", "{sentence} ; [then] {statement}")
def after_semicolon(scene: CardScene, first: Action, second: Action) -> Term:
    done = kept(first())
    if scene.listing and scene.listing[0] == "options" and scene.listing[1][1] == first.span[1]:
        raise MisfitError("the semicolon belongs to the list of options")
    if scene.unclear:
        raise MisfitError("it is not clear whether the repetition or delay ends at the semicolon")
    scene.done = done
    link(scene, "order")
    return done & second()


@rule("sentence", "(then|either way|next|after that) [,] {sentence}")
def then(_scene: CardScene, rest: Action) -> Term:
    return rest()


@rule("sentence", "when you play this , {sentence}")
def when_played(scene: CardScene, rest: Action) -> Term:
    if scene.events:
        raise MisfitError("this ability has another trigger")
    scene.introduce(scene.this)
    return rest()


@contextmanager
def scope(scene: CardScene) -> Iterator[None]:
    """Words that may not happen. A card gained by name in there does not take over the word "it"."""
    since, taken = len(scene.mentions), scene.knows("it")
    scene.tail, scene.tail_actor = let(True, "inside"), (scene.actor, scene.third_person)
    yield
    scene.mentions[since:] = [
        replace(mention, labels=mention.labels - {"it"}) if taken and "by name" in mention.labels else mention
        for mention in scene.mentions[since:]
    ]


def guarded(
    scene: CardScene, condition: Term, body: Callable[[], Term], kind: Link = "if", why: str = ""
) -> Term:
    test, done, since = let(condition, "condition"), variable(BOOL, "done"), len(scene.mentions)
    scene.tested, scene.owed = None, TRUE
    on_done = scene.done is not None and scene.done.reads and condition.reads == scene.done.reads
    if kind != "if" or on_done:
        link(scene, kind)
    with when(test), scope(scene):
        become(done, body())
    if why:
        with otherwise():
            note(why, rule="M41" if kind == "to" else "M40" if on_done else "", kind="reason")
    scene.tested, scene.tested_since = test, since
    return done


@rule("statement", "if {condition} [,|:] [then] {statement}")
def if_(scene: CardScene, condition: Term, body: Action) -> Term:
    if (
        re.search(r"(?i)\b(do|did|does|can)(n?'t| not| so)? $", scene.text[: body.span[0]])
        and body.text[0].isalpha()
    ):
        raise MisfitError('without a comma, the verb may belong to "if you do"')
    return guarded(scene, condition, body, why="its condition does not hold")


@rule("statement", "{clause} if {condition} [{and} {statement}]")
def only_if(
    scene: CardScene, clause: Action, condition: Term, _comma: bool | None, rest: Action | None
) -> Term:
    tail = scene.tail
    done = guarded(scene, condition, lambda: carry_out(scene, clause))
    scene.tail = tail
    return done if rest is None else done & rest()


@rule("sentence", "otherwise [,] {statement}")
def otherwise_(scene: CardScene, body: Action) -> Term:
    if scene.tested is None:
        raise MisfitError('there is no condition for "otherwise" to negate')
    # What the other branch mentioned did not happen in this one.
    hidden = scene.mentions[scene.tested_since :]
    del scene.mentions[scene.tested_since :]
    since, tested = len(scene.mentions), scene.tested
    chained: list[Term | None] = []

    def other_branch() -> Term:
        result = body()
        chained.extend([scene.tested] if body.text.casefold().startswith("if ") else [])
        return result

    done = guarded(scene, ~tested, other_branch, "otherwise")
    # A further "otherwise" covers what neither this nor the first condition did.
    scene.tested = tested | chained[0] if chained and chained[0] is not None else None
    clashing = {"it", "them"} & frozenset().union(*(mention.labels for mention in hidden))
    if clashing and any(clashing & mention.labels for mention in scene.mentions[since:]):
        scene.obscure(since)
    return done


@rule("sentence", "{sentence} (;|,) otherwise [,] {statement}")
def if_otherwise(scene: CardScene, first: Action, second: Action) -> Term:
    return kept(first()) | otherwise_(scene, second)


@rule("statement", "{clause} if {condition} , and otherwise {statement}")
def only_if_otherwise(scene: CardScene, clause: Action, condition: Term, second: Action) -> Term:
    return only_if(scene, clause, condition, None, None) | otherwise_(scene, second)


@rule("statement", "{clause} [,] (to|for) {statement}")
def paying(scene: CardScene, price: Action, reward: Action) -> Term:
    """M41."""
    paid = scene.owed & carry_out(scene, price)
    with scene.setting(third_person=False):
        return guarded(scene, paid, reward, "to", "what it depends on was not done in full")


@rule("statement", "[<you>] may [also|first|immediately] {statement}")
def may_(scene: CardScene, you: str | None, body: Action) -> Term:
    if not you and scene.actor is WHO and not scene.third_person:
        raise MisfitError("it is not clear who may")
    done = variable(BOOL, "done")
    actor = WHO if you else scene.actor
    with (
        scene.setting(actor=actor, third_person=False, optional=True, owed=TRUE),
        may(actor, f"whether to {body.text}"),
        scope(scene),
    ):
        become(done, body())
    return done


@rule("statement", "{clause} unless you {clause}")
def unless(scene: CardScene, penalty: Action, way_out: Action) -> Term:
    scene.fire()
    with may(WHO, f"whether to {way_out.text}"):
        avoided = let(carry_out(scene, way_out))
    return avoided | guarded(scene, ~avoided, lambda: carry_out(scene, penalty), "unless")


@rule("statement", r"{clause} \( or reveal {excuse} \)")
def or_reveal(scene: CardScene, clause: Action, _excuse: None) -> Term:
    done = carry_out(scene, clause)
    if scene.searched is None:
        raise MisfitError("no cards were looked for")
    with when(~done):
        reveal(scene.searched.group, scene.actor)
    return done


@rule("excuse", "(you|they) can't", "a hand (with no|of all) {kind}", "a hand without (it|one)")
def excuse(_scene: CardScene, _kind: object = None) -> None:
    """It only repeats what was looked for."""


def as_player(scene: CardScene, player: Term, body: Action, third_person: bool = True) -> Term:
    scene.fire()
    done = variable(BOOL, "done")
    with when(player.present), scene.setting(actor=player, third_person=third_person), scope(scene):
        become(done, body())
    return done


@rule("other", "(each other player|all other players|the player to your (left|right))")
def each_other_player(scene: CardScene) -> Term:
    scene.owner = rival = other(WHO)
    return ite(scene.spared(rival), Player.sort.nothing, rival) if "attack" in scene.types else rival


@rule("other", "{other} with {holding}")
def other_with(_scene: CardScene, player: Term, held: Term) -> Term:
    return ite(held, player, Player.sort.nothing)


@rule("statement", "{other} {statement}")
def another_player(scene: CardScene, player: Term, body: Action, third_person: bool = True) -> Term:
    rival = let(player, "player")
    scene.mention(rival, "player")
    return as_player(scene, rival, body, third_person)


@rule("statement", "have {other} {statement}")
def have_another(scene: CardScene, player: Term, body: Action) -> Term:
    return another_player(scene, player, body, third_person=False)


@rule("statement", "they {statement}")
def they_do(scene: CardScene, body: Action) -> Term:
    return as_player(scene, they(scene), body, body.text.split()[0].casefold() in THIRD_PERSON)


@rule("statement", "each player who did {statement}")
def those_who_did(scene: CardScene, body: Action) -> Term:
    if scene.done is None:
        raise MisfitError("there is no instruction just before it that could be done")
    return guarded(scene, scene.done, lambda: as_player(scene, they(scene), body))


@rule("statement", "[the] high bidder {statement}")
def high_bidder(scene: CardScene, body: Action) -> Term:
    return as_player(scene, scene.earlier("high bidder"), body)


@rule("statement", "you {statement}")
def you_do(scene: CardScene, body: Action) -> Term:
    with scene.setting(actor=WHO, third_person=False):
        return body()


@rule("statement", "each player {statement}")
def each_player(scene: CardScene, body: Action) -> Term:
    """From the turn player on (M46)."""
    since, done = len(scene.mentions), []
    for player in (Turn.player(), other(Turn.player())):
        affected = player.eq(WHO) | ~scene.spared(player) if "attack" in scene.types else TRUE
        del scene.mentions[since:]
        done.append(as_player(scene, let(ite(affected, player, Player.sort.nothing), "player"), body))
    scene.obscure(since)
    scene.unclear = True
    return all_of(*done)


@rule("statement", "do this {repeats} : {statement}", "{times} , {statement}")
def repeated(scene: CardScene, count: Term, body: Action) -> Term:
    scene.fire()
    since, seen, done = len(scene.mentions), len(scene.looked_at), let(True)
    with times(count):
        become(done, done & body())
        put_back(scene, seen)
    scene.obscure(since)
    scene.unclear = True
    return done


@rule("sentence", "{statement} ; repeat as desired")
def as_desired(scene: CardScene, body: Action) -> Term:
    since, again = len(scene.mentions), let(True)
    with repeat(again):
        become(again, body())
    if not body.text.casefold().startswith("you may "):
        raise MisfitError("only something optional can be repeated as desired")
    scene.obscure(since)
    return TRUE


def put_back(scene: CardScene, since: int = 0) -> None:
    """Cards on show that the text has left alone return to where they were."""
    for cards, pile in scene.looked_at[since:]:
        update(cards.where(zone("revealed").holds), lambda _, pile=pile: {Card.zone: pile})  # type: ignore[misc]
    del scene.looked_at[since:]


@rule("source-first", "from {reference} ,")
def source_first(_scene: CardScene, cards: Cards) -> Cards:
    return cards


@rule("statement", "{source-first} {clause}")
def from_those(scene: CardScene, cards: Cards, clause: Action) -> Term:
    with scene.setting(within=cards):
        return carry_out(scene, clause)
