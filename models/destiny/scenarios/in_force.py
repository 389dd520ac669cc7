"""Text in force as handlers: "cannot" and "before" act at once, and "after" joins a queue (D60 to D62)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from verifier.game import (
    FALSE,
    TRUE,
    Block,
    Library,
    Procedure,
    Term,
    assign,
    become,
    branch,
    include,
    increase,
    ite,
    let,
    new,
    note,
    pick,
    record,
    repeat,
    run,
    unread,
    when,
)

from ..language.lowering import QUEUED
from ..language.reading import Part, Text
from ..rules.events import EVENT, MOMENT, OWN_DIE, OWN_HOST
from ..state import schema as s
from ..state.zones import dice_of

_TABLE = "queued"
_WAITING = s.QUEUE.all.where(lambda entry: ~s.QUEUE_DONE(entry))


def library_for(step: Block, texts: Sequence[Text]) -> Library:
    """The handlers that the step can reach, directly or through one another."""
    library = Library()
    offers = [offer for text in texts for offer in _offers(text)]
    events, taken = _emitted(step), set[int]()
    while fresh := [n for n, offer in enumerate(offers) if offer.event in events and n not in taken]:
        taken.update(fresh)
        for offer in (offers[n] for n in fresh):
            events |= _emitted(offer.procedure.body)
    for number in sorted(taken):
        offer = offers[number]
        if offer.condition is None:
            library.handlers[offer.event].append(offer.procedure)
        else:
            library.tables[_TABLE][str(number)] = offer.procedure
            library.handlers[offer.event].append(_enqueuing(offer, str(number)))
    if library.tables.get(_TABLE):
        with record() as tick:
            increase(s.CLOCK, None, 1)
        library.handlers[MOMENT].append(Procedure((), tick.block, FALSE))
    return library


def _emitted(block: Block) -> set[str]:
    return {event for statement in block.walk() if (event := getattr(statement, "event", ""))}


@dataclass(frozen=True)
class _Offer:
    event: str
    procedure: Procedure
    condition: Term | None = None
    """For one that waits in the queue, what makes it join."""
    player: Term = s.YOU
    once: bool = False


def _offers(text: Text) -> Iterator[_Offer]:
    present = s.ZONE(text.this).among("play", "resolving") & ~s.DEFEATED(text.this)
    for part in text.parts:
        for event, procedure in part.handlers:
            if event.startswith(QUEUED):
                yield _Offer(event.removeprefix(QUEUED), procedure, present, text.you)
            else:
                yield _Offer(event, procedure)
        for event in part.trigger.events if part.trigger else ():
            assert part.trigger is not None
            # Once one replacement applies, the others lapse (D28).
            still_due = s.DYING(EVENT.card) if event == "would defeat" else TRUE
            if event.startswith("cannot"):
                still_due = ~s.FORBIDDEN[part.trigger.sort](EVENT.subject(part.trigger.sort))
            waits = event.startswith("after")
            with record() as recording, when(True if waits else present & part.condition & still_due):
                _resolve(text, part, part.trigger.fixed is OWN_DIE)
            procedure = Procedure(tuple(EVENT), recording.block, FALSE)
            yield _Offer(
                event, procedure, present & part.condition if waits else None, text.you, part.trigger.once
            )
    if specials := [part for part in text.parts if part.ability.kind == "special"]:
        with record() as recording, when(s.DIE_CARD(EVENT.die).eq(text.this)):
            with when(EVENT.actor.ne(text.you)):
                unread("its special ability, resolved by an opponent", text.reading.card.name)
            with branch(EVENT.actor, "a special ability") as choice:
                for part in specials:
                    with choice.option(text.reading.text[slice(*part.ability.span)]):
                        _resolve(text, part, True)
        yield _Offer("special", Procedure(tuple(EVENT), recording.block, FALSE))
    if text.reading.resolvable:
        with record() as recording, when(EVENT.card.eq(text.this)):
            unread("an ability that is used by another", text.reading.card.name)
        yield _Offer("use", Procedure(tuple(EVENT), recording.block, FALSE))


def _resolve(text: Text, part: Part, die_is_subject: bool) -> None:
    note("an ability of {} resolves", text.this, rule="D60")
    if part.trigger is not None and part.trigger.first_time:
        unread("whether it is the first time this round", text.reading.card.name)
    fallen = (
        part.trigger is not None and part.trigger.fixed is not None and "after defeat" in part.trigger.events
    )
    become(OWN_HOST, EVENT.card if fallen else s.HOST(text.this))
    if part.uses_die:
        become(OWN_DIE, EVENT.die if die_is_subject else pick(dice_of(text.this), text.you, ""))
    include(part.plain)


def _enqueuing(offer: _Offer, key: str) -> Procedure:
    assert offer.condition is not None
    repeated = _WAITING.any(lambda entry: s.QUEUE_KEY(entry).eq(key) & s.QUEUE_TIME(entry).eq(s.CLOCK()))
    with record() as recording, when(offer.condition & (~repeated if offer.once else True)):
        details = dict(zip(s.QUEUE_EVENT, EVENT, strict=True))
        new(s.QUEUE, {s.QUEUE_KEY: key, s.QUEUE_TIME: s.CLOCK(), s.QUEUE_PLAYER: offer.player, **details})
    return Procedure(tuple(EVENT), recording.block, FALSE)


def empty_the_queue(library: Library, going: Term) -> None:
    """First in, first out. A player orders their own, and the battlefield's controller those of both."""
    if not library.tables.get(_TABLE):
        return

    def next_one() -> None:
        time = let(_WAITING.lowest(s.QUEUE_TIME))
        due = _WAITING.where(lambda entry: s.QUEUE_TIME(entry).eq(time))
        yours = due.any(lambda entry: s.QUEUE_PLAYER(entry).eq(s.YOU))
        theirs = due.any(lambda entry: s.QUEUE_PLAYER(entry).eq(s.OPPONENT))
        entry = pick(due, ite(yours & (~theirs | s.BATTLEFIELD().eq("you")), s.YOU, s.OPPONENT), "")
        assign(s.QUEUE_DONE, entry, True)
        run(_TABLE, s.QUEUE_KEY(entry), *(column(entry) for column in s.QUEUE_EVENT))

    # The first is spelt out, since a proof forgets what a loop does.
    with when(_WAITING.any() & going):
        next_one()
        with repeat(_WAITING.any() & going):
            next_one()
