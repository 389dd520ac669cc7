"""The step that a question is about: one ability of a card, or a script of moves."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from verifier.game import (
    START,
    TRUE,
    Block,
    Context,
    Group,
    Move,
    Request,
    Scenario,
    Term,
    all_of,
    assign,
    become,
    choose,
    include,
    lift,
    may,
    new,
    pick,
    record,
    require,
    script,
    snapshot,
    subset,
    unread,
    update,
    when,
)

from .catalogue import figures_of, has_figures, known_scripts, require_cost, script_of
from .library import DEEDS, keeps_deeds, library_of, remember
from .moves import Moves
from .names import names_for
from .parts import Part, Script, Trigger
from .state import ALL_PILES, OPPONENT, SCHEMA, YOU, Card, Player, Turn, copies, is_a, stocked, titled, zone
from .state_reader import Position, read_state
from .triggers import SHARED_ZONES
from .verbs import money
from .verbs.calls import (
    ACTOR,
    BOUGHT,
    LASTING,
    OVERPAID,
    PLACE,
    SUBJECT,
    THIS,
    WHO,
    announce,
    occasion,
    reprice,
)
from .verbs.cards import relocate
from .verbs.playing import set_up
from .verbs.supply import take_top
from .vocabulary import landscape_zone

_ENDS_IN = {"gain": "discard", "buy": "returned", "trash": "trash", "discard": "discard", "reveal": "hand"}
"""Where a card is once an event has happened to it; after any other, it is in play."""

_MOMENTS = ("turn", "buy phase", "end of buy phase", "cleanup", "draw hand", "end of turn")

ONE_PILE_A_TITLE = ALL_PILES.all(lambda pile: copies(ALL_PILES, pile).size <= 1)


def script_scenario(request: Request) -> Scenario:
    assert request.state is not None
    context, moves = request.context, Moves(request.context.readings)
    bought = []

    def parse(text: str) -> Move:
        move, card = moves.parse(text, context)
        bought.extend([card] if card else [])
        return move

    steps = script(SCHEMA, request, parse)
    extra = [script_of(card, context) for _, card in request.in_force]
    position = read_state(request.state, context, bought, extra)
    scripts = _in_force(request, extra, position)
    with record() as opening:
        _bring_in(request, position)
        reprice()
    # The step's first snapshot comes before any unread words, so that the start state is still known.
    with record() as doubts:
        _doubt(scripts)
    start = next(index for index, part in enumerate(steps.statements) if f"{START}@" in part.writes)
    cut = 0 if request.last_move_only else start + 1
    body = opening.block + Block(steps.statements[:cut]) + doubts.block + Block(steps.statements[cut:])
    library = library_of(scripts, context.readings, exile=position.holds(Card.zone, "exile"))
    names = names_for(context, scripts, position.store[Card.title.name])
    return Scenario(body, names, position.store, library=library, notes=notes_on(scripts))


def card_scenario(request: Request) -> Scenario:
    assert request.card is not None
    context = request.context
    own = script_of(request.card, context)
    ability = own.reading.ability(request.ability)
    part = next(part for part in own.parts if part.ability is ability)
    extra = [own, *(script_of(card, context) for _, card in request.in_force)]
    position = read_state(request.state, context, in_force=extra) if request.state else None
    scripts = _in_force(request, extra, position)
    whole = position is not None and position.card_text
    with record() as recording:
        _bring_in(request, position)
        _stage(own, part, context, keeps_deeds(scripts))
        reprice()
        snapshot(START)
        _doubt(scripts)
        if part.kind == "play" and not landscape_zone(own.types):
            announce("play", *occasion(YOU, THIS))
        include(ability.body)
    exile = position is not None and whole and position.holds(Card.zone, "exile")
    library = library_of(scripts, context.readings, not whole and not request.in_force, exile)
    names = names_for(context, scripts, position.store[Card.title.name] if position else (), this=True)
    notes = notes_on(scripts) + (() if whole else (_no_other_text(request),))
    premise = TRUE if position else _premise(request, scripts, part)
    return Scenario(
        recording.block, names, position and position.store, premise, library, ability.effects, notes
    )


def _in_force(request: Request, named: Sequence[Script], position: Position | None) -> list[Script]:
    by_title = {script.title: script for script in reversed(named)}
    if position and position.card_text:
        by_title = position.scripts | by_title
    scripts = list(by_title.values())
    if position and request.state and any("costs" in script.needs for script in scripts):
        for title, held in position.scripts.items():
            if (
                not landscape_zone(held.types)
                and position.holds(Card.title, title)
                and held is not next(iter(named), None)
            ):
                require_cost(held.reading.card, request.state.source.place())
    return scripts


def notes_on(scripts: Iterable[Script]) -> tuple[str, ...]:
    """One note stands for all restatements, which would otherwise bury the others."""
    restated, notes = [], []
    for card_script in scripts:
        card, own = card_script.reading.card, card_script.reading.notes
        plain = card.restated and card.reads_as is None
        restated += [card.name] * plain
        notes += own[plain:]
    named = ", ".join(restated[:5]) + (f" and {len(restated) - 5} more cards" if len(restated) > 5 else "")
    return (*[f"A restatement stands in for the printed text of {named}."] * bool(restated), *notes)


def _no_other_text(request: Request) -> str:
    others = ", ".join(card.name for _, card in request.in_force)
    return f"No other card's text is in force{f', except that of {others}' if others else ''}."


def _doubt(scripts: Iterable[Script]) -> None:
    """Unread words under a line could apply at any moment."""
    for card_script in scripts:
        for snag in card_script.loose_words:
            unread(snag.text, card_script.title)


def home_zone(types: frozenset[str]) -> str:
    """Where a card is when its text is in force."""
    if "project" in types:
        return "projects"
    return landscape_zone(types) or (
        "hand" if "reaction" in types else "tavern" if "reserve" in types else "in_play"
    )


def _create(card_script: Script, context: Context, place: str, owner: Term) -> Term:
    figures = {column: lift(value, column.type) for column, value in figures_of(card_script, context).items()}
    return new(Card.sort, {**figures, Card.zone: place, Card.owner: owner})


def _bring_in(request: Request, position: Position | None) -> None:
    """Adds each card named by `--with`, unless a state with all of its text already has it."""
    for owner, card in request.in_force:
        card_script = script_of(card, request.context)
        place, player = home_zone(card_script.types), Player.sort.member(owner)
        there = titled(zone(place, None if place in SHARED_ZONES else player), card.name).any()
        with when(~there | (position is None or not position.card_text)):
            _create(card_script, request.context, place, player)


def _stage(own: Script, part: Part, context: Context, with_deeds: bool) -> None:
    """Puts the card where its ability finds it, and lets its trigger happen."""
    trigger = part.trigger
    if trigger and trigger.own:
        place = _ENDS_IN.get(trigger.events[0], "in_play")
    elif trigger and trigger.source and trigger.source != "any":
        place = trigger.source
    else:
        place = "in_play" if "way" in own.types else landscape_zone(own.types) or "in_play"
    become(WHO, YOU)
    become(THIS, _create(own, context, "returned" if place == "stock" else place, YOU))
    assign(Turn.asked, None, THIS)
    if part.key:
        become(LASTING, set_up(part.key, YOU, THIS, {}))
    if Card.held_for.name in part.prelude.reads:
        held = subset(zone("aside", YOU), YOU, "the cards set aside for this", 0, None)
        update(held, lambda _: {Card.held_for: LASTING})
    if trigger:
        _let_happen(trigger, part, "overpay" in own.needs, with_deeds)


def _let_happen(trigger: Trigger, part: Part, overpays: bool, with_deeds: bool) -> None:
    event, asked = trigger.events[0], part.body.reads | trigger.condition.reads
    actor = OPPONENT if trigger.whose == "another" else YOU
    become(ACTOR, actor)
    become(
        PLACE,
        "discard" if event == "gain" else "in_play" if PLACE.name in trigger.condition.reads else "hand",
    )
    if trigger.own:
        become(SUBJECT, THIS)
    elif event in (*_ENDS_IN, "play", "played"):
        become(SUBJECT, _subject(event, actor))
    if BOUGHT.name in asked:
        with may(YOU, "whether it was bought"):
            become(BOUGHT, True)
    if overpays and OVERPAID.name in asked:
        become(
            OVERPAID, money.spend(Player.coins, YOU, choose(YOU, "coins to overpay", 0, Player.coins(YOU)))
        )
    if with_deeds and event in DEEDS:
        remember(DEEDS[event], actor, SUBJECT)
    require(trigger.condition, "its trigger cannot have happened in this state")


def _subject(event: str, actor: Term) -> Term:
    if event in ("gain", "buy"):
        candidates = zone("supply").where(stocked)
    else:
        candidates = zone(_ENDS_IN.get(event, "in_play"), None if event == "trash" else actor)
    card = pick(candidates.without(Group.of(THIS)), YOU, "the card that triggers it")
    require(card.present, "no card in this state can have triggered it")
    if event != "gain":
        return card
    gained = take_top(card)
    relocate(Group.of(gained), "discard", actor)
    return gained


def _premise(request: Request, scripts: Sequence[Script], part: Part) -> Term:
    """Any cards, also unprinted ones; but a title that is named means the printed card."""
    titles = [Card.title.default, *request.mentioned]
    titles += [title for one in scripts for title in (one.title, *one.named("title"))]
    printed = {one.title: figures_of(one, request.context) for one in known_scripts(titles, request.context)}

    def real(card: Term) -> Term:
        pinned = (
            Card.title(card).eq(title).implies(has_figures(card, row)) for title, row in printed.items()
        )
        plain = ~Card.printed(card) & ~Card.overpay(card) & (is_a(card, "victory") | Card.points(card).eq(0))
        return all_of(*pinned) & (Card.title(card).among(*printed) | plain)

    moment = part.trigger is not None and part.trigger.whose == "you" and part.trigger.events[0] in _MOMENTS
    return (
        ~Turn.card_text()
        & Card.sort.all.all(real)
        & ONE_PILE_A_TITLE
        & (Turn.player().eq(YOU) | (not moment))
    )
