"""Playing cards from within a card, Boons and Hexes, and turns."""

from __future__ import annotations

from dataclasses import replace

from verifier.game import (
    TRUE,
    Group,
    MisfitError,
    Term,
    Var,
    assign,
    become,
    collect,
    each,
    increase,
    let,
    repeat,
    times,
    when,
)

from ..rules import playing, turn
from ..rules.calls import THIS, WHO
from ..rules.cards import relocate
from ..state.schema import Player, in_phase
from .moving import follow_this
from .scene import GRAMMAR, Cards, CardScene, rule
from .selection import NONE, ONE, Object, Wanted, exactly, perhaps, select, source_of

GRAMMAR.constant("repeats", "twice", ONE + 1)
GRAMMAR.constant("repeats", "once", ONE)


@rule("repeats", "{number} times")
def so_many_times(_scene: CardScene, count: int) -> Term:
    return ONE * count


@rule("repeats", "once {times}")
def once_per(_scene: CardScene, count: Term) -> Term:
    return count


@rule("clause", "play {object} [{repeats}] [{ordered}] [<, leaving it there>]")
def play(scene: CardScene, target: Object, count: Term | None, _ordered: None, stays: str | None) -> Term:
    rounds = ONE if count is None else count
    if not isinstance(target, Wanted) or (target.single and target.exact):
        return _play(scene, target, rounds, stays is not None)
    if not target.exact and target.low is not NONE:
        raise MisfitError("a number of cards to play is either fixed or an upper limit")
    # Each is chosen after the one before has been resolved.
    since, going = len(scene.mentions), let(True)
    with repeat(going) if target.high is None else times(target.high), when(going):
        become(going, False)
        with perhaps(scene.actor, "play another card", not target.exact):
            become(going, _play(scene, exactly(target.noun, ONE), rounds, stays is not None))
    scene.obscure(since)
    return going if target.exact else TRUE


def _play(scene: CardScene, target: Object, rounds: Term, stays: bool) -> Term:
    player = scene.actor
    if isinstance(target, Wanted) and (source := source_of(scene, target.noun)).lies_in("hand"):
        hand = replace(source, group=source.group.union(playing.playable(source.holder)))
        target = replace(target, noun=replace(target.noun, source=hand))
    chosen, enough = select(scene, target, "play")
    if chosen.piles and not stays:
        raise MisfitError("a card in the Supply can only be played where it is")
    done, cards = let(enough), collect(chosen.to_move().movable)
    with when(rounds > 0), each(cards, player) as card:
        if not stays:
            relocate(Group.of(card), "in_play", player)
        # A replay does not need the card to be still in play (M48).
        with times(rounds):
            playing.resolve(player, card)
        if stays or rounds is not ONE:
            with when((rounds > 1) | stays):
                playing.accompany(card, THIS)
    if chosen.tracked and isinstance(chosen.at, Var) and not stays:
        with when(cards.any()):
            become(chosen.at, "in_play")
    elif not chosen.tracked:
        names = target.noun.names if isinstance(target, Wanted) else ()
        played = Cards.chosen(cards, chosen.at if stays else "in_play", player)
        scene.introduce(replace(played, piles=chosen.piles), *names)
        if chosen.group.only is THIS and not stays:
            follow_this(scene, cards.any(), "in_play")
    return done


@rule("clause", "play {reference} again", "replay {object}")
def replay(scene: CardScene, target: Object) -> Term:
    if "play" in scene.events:
        raise MisfitError("a replay must come after the play")
    chosen, _ = select(scene, target, "replay")
    cards = collect(chosen.group)
    with each(cards, scene.actor) as card:
        playing.resolve(scene.actor, card)
        playing.accompany(card, THIS)
    return cards.any()


@rule("clause", "receive (a|the next) <boon|hex>")
def receive(scene: CardScene, kind: str) -> Term:
    scene.needs.add(f"type:{kind}")
    scene.mention(None, "it")
    return playing.receive(scene.actor, kind).present


@rule(
    "clause", "it (don't|do not) affect you", "you are unaffected by (it|that attack)", "be unaffected by it"
)
def unaffected(scene: CardScene) -> Term:
    if "play" not in scene.events:
        raise MisfitError("no Attack is being played here")
    assign(Player.spared, WHO, True)
    return TRUE


@rule("clause", "return to your action phase")
def back_to_actions(scene: CardScene) -> Term:
    """M5."""
    buying = let(in_phase(scene.actor, "buy"))
    with when(buying):
        turn.return_to_action_phase()
    return buying


@rule("clause", "take (another|an extra) turn [after this one]")
def extra_turn(scene: CardScene) -> Term:
    increase(Player.extra_turns, scene.actor, 1)
    return TRUE


@rule("clause", "take a possessed turn [after this one]")
def possessed_turn(scene: CardScene) -> Term:
    """M24."""
    increase(Player.possessed_turns, scene.actor, 1)
    return TRUE


@rule("clause", "skip (a|your next) turn")
def skip_turn(scene: CardScene) -> Term:
    increase(Player.skipped_turns, scene.actor, 1)
    return TRUE
