"""One ability resolving, as a step: its set-up, its effects, and what it triggers."""

from __future__ import annotations

from dataclasses import replace

from verifier.game import (
    START,
    TRUE,
    Field,
    Group,
    InputError,
    Operand,
    Request,
    Scenario,
    Term,
    all_of,
    anything,
    assign,
    become,
    include,
    maximum,
    new,
    pick,
    record,
    require,
    snapshot,
    unread,
    update,
    when,
)

from ..cards.figures import printed_fields, type_of
from ..language.lowering import Occasion
from ..language.reading import Part, Text, read_text
from ..rules import cards, characters, dice, resolving
from ..rules.events import BEGIN, EVENT, OWN_DIE, OWN_HOST, announce
from ..state import schema as s
from ..state.invariants import at_the_start
from ..state.zones import alive, in_play, other, pile
from .in_force import empty_the_queue, library_for
from .names import NAMES
from .placement import Placement
from .state_reader import read_state
from .titles import Titles

_OFF_THE_POOL = ("after resolve", "after remove")


def chosen_part(request: Request) -> tuple[Text, Part]:
    if request.card is None:
        raise InputError("Destiny has no moves", "--move", "Ask about a card, with --card or --text.")
    text = read_text(request.card, request.context)
    ability = text.reading.ability(request.ability)
    return text, next(part for part in text.parts if part.ability is ability)


def scenario(request: Request) -> Scenario:
    text, part = chosen_part(request)
    if request.moves:
        raise InputError("Destiny has no moves", "--move", "Leave it out: the step is the card's ability.")
    if len(request.in_force) > s.MOST_IN_FORCE:
        raise InputError(f"at most {s.MOST_IN_FORCE} other cards can be in force", "--with")
    others = [read_text(card, request.context, owner, n) for n, (owner, card) in enumerate(request.in_force)]
    titles = Titles(request.context, (source.reading for source in (text, *others)))
    placement = Placement(
        text.reading.card, titles, part.ability.kind == "special", part.uses_die, text.hosts
    )
    restrictions = [p for p in text.parts if p.ability.kind == "restriction"]
    with record() as step:
        dice.number_the_sides()
        for slot, other_text in enumerate(others):
            _put_in_play(other_text, slot, titles.spelling(other_text.reading.card.name))
        # Once a card is in play, its restrictions are not checked again (D31).
        for restriction in restrictions if request.state is not None and placement.type == "event" else ():
            words = text.reading.text[slice(*restriction.ability.span)]
            require(restriction.condition, f'its restriction is not met: "{words}"', "D31")
        _set_up(part, given=request.state is not None)
        announce(BEGIN, s.YOU)
        snapshot(START)
        for source in (text, *others):
            # Another card's ability whose heading or trigger was read cannot act before that happens.
            loose = [p for p in source.parts if p is not part and (source is text or not p.waits)]
            for failure in (failure for one in loose for failure in one.ability.failures):
                unread(failure.text, source.reading.card.name)
        include(part.ability.body)
        _wind_up(part)
    library = library_for(step.block, [text, *others])
    with record() as after:
        empty_the_queue(
            library, ~s.GAME_OVER() if request.context.readings["game-end"] == "at-once" else TRUE
        )
    return Scenario(
        step.block + after.block,
        replace(NAMES, known={**NAMES.known, s.TITLE.name: titles.spelling}),
        None if request.state is None else read_state(request.state, placement),
        all_of(at_the_start(), placement.premise(), *(restriction.condition for restriction in restrictions)),
        library,
        part.ability.effects,
        tuple(note for source in (text, *others) for note in source.reading.notes),
    )


def _put_in_play(text: Text, slot: int, title: str) -> None:
    """The state's own card of that title, or else a new one."""
    card, player = text.reading.card, text.you
    if type_of(card) == "event":
        raise InputError(
            f"{card.label} is an event, whose text is never in force", "--with", "Name a card in play."
        )
    there = pile(player, "play").where(lambda c: in_play(c) & s.TITLE(c).eq(title) & c.ne(s.THIS()))
    found = pick(there, s.YOU, "")
    with when(~found.present):
        host = s.CARD.nothing
        if type_of(card) in s.ATTACHED_TYPES:
            side = player if type_of(card) == "upgrade" else other(player)
            hosts = pile(side, "play").where(lambda c: in_play(c) & s.TYPE(c).among(*text.hosts))
            host = pick(hosts, s.YOU, f"the card that {card.name} is on")
            require(host.present, f"there is nothing for {card.name} to be attached to", "D31")
        placed: dict[Field, Operand] = {s.TITLE: title, s.OWNER: player, s.ZONE: "play", s.HOST: host}
        become(found, new(s.CARD, {**printed_fields(card), **placed}))
    assign(s.IN_FORCE[slot], None, found)


def _set_up(part: Part, given: bool) -> None:
    become(OWN_HOST, s.HOST(s.THIS()))
    if part.uses_die:
        become(OWN_DIE, s.THIS_DIE())
    if part.ability.kind == "special":
        assign(s.RESOLVED, OWN_DIE, 1)
    if (trigger := part.trigger) is None:
        return
    used, subject, event = part.ability.body.reads, EVENT.subject(trigger.sort), trigger.events[0]
    if EVENT.amount.name in used:
        become(EVENT.amount, maximum(s.TRIGGER_AMOUNT(), trigger.at_least))
    if EVENT.actor.name in used:
        become(EVENT.actor, pick(s.PLAYER.all, s.YOU, "the player who triggered it"))
    fits = trigger.fits or anything
    if trigger.fixed is not None:
        become(subject, trigger.fixed)
        # A given state need not spell out what "its trigger has happened" says already.
        require(given or fits(subject), "its trigger cannot have happened", "D61")
        _bring_about(event, subject, given)
    elif trigger.fits is not None and (subject.name in used or event == "would defeat"):
        things = s.SCHEMA.sorts[trigger.sort].all.where(lambda t: fits(t) & _situation(trigger, t))
        become(subject, pick(things, s.YOU, f"the {trigger.sort} that triggered it"))
        require(subject.present, f"the state has no {trigger.sort} that can have triggered it", "D61")
        if event == "would defeat":
            _bring_about(event, subject, given)


def _bring_about(event: str, subject: Term, given: bool) -> None:
    """Leaves the trigger's subject as the event would."""
    if subject.type.of == "die":
        pooled = event not in _OFF_THE_POOL
        update(Group.of(subject), lambda die: {s.IN_POOL: ~s.DEFEATED(s.DIE_CARD(die)) & pooled})
        assign(s.RESOLVED, subject, int(event.endswith("resolve")))
    elif event == "before play":
        cards.relocate(Group.of(subject).where(in_play), "resolving", from_play=True)
    elif event == "after defeat":
        characters.take_out(Group.of(subject))
        require(given or ~s.GAME_OVER(), "the game is over", "D38")
    elif event == "would defeat":
        characters.bring_to_the_brink(Group.of(subject))


def _situation(trigger: Occasion, thing: Term) -> Term:
    """Where the subject of such an event is, when the ability resolves."""
    event = trigger.events[0]
    owner = s.DIE_OWNER(thing) if trigger.sort == "die" else s.OWNER(thing)
    by_owner = event.endswith(("activate", "play", "roll in")) and "discard" not in event
    theirs = (
        owner.eq(trigger.actor)
        if by_owner and trigger.actor is not None and trigger.actor is not EVENT.actor
        else TRUE
    )
    if trigger.sort == "die":
        return theirs & s.IN_POOL(thing).eq(event not in _OFF_THE_POOL)
    if event == "before play":
        return theirs & s.ZONE(thing).among("hand", "deck", "discard")
    if event == "after play":
        return theirs & (in_play(thing) | s.ZONE(thing).eq("discard") & s.TYPE(thing).eq("event"))
    if event.startswith("after discard"):
        return s.ZONE(thing).eq("discard")
    if event == "after defeat":
        return s.DEFEATED(thing) & s.ZONE(thing).eq("play")
    return theirs & (alive(thing) if event.endswith(("deal", "take", "defeat", "heal")) else in_play(thing))


def _wind_up(part: Part) -> None:
    if part.ability.kind == "special":
        resolving.finish(s.YOU, Group.of(OWN_DIE))
    elif part.trigger is not None and part.trigger.events == ("would defeat",):
        characters.fall(s.YOU, Group.of(EVENT.card))
