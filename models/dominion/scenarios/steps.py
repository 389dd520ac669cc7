"""The step that a question is about: one ability of a card, or a script of moves."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial

from verifier.game import (
    START,
    TRUE,
    Block,
    Library,
    Move,
    Request,
    Scenario,
    Term,
    all_of,
    include,
    procedure,
    record,
    script,
    snapshot,
    unread,
)

from ..cards.figures import require_cost
from ..cards.vocabulary import landscape_zone
from ..rules.calls import THIS, announce, occasion, reprice
from ..rules.library import keeps_deeds, library_of
from ..rules.moves import Moves
from ..rules.parts import Part, Script
from ..state.schema import ALL_PILES, SCHEMA, YOU, Card, Player, Turn, copies, is_a
from .catalogue import figures_of, has_figures, known_scripts, script_of
from .names import names_for
from .staging import at_home, bring_in, stage
from .state_reader import Position, read_state

_MOMENTS = ("turn, first", "turn", "buy phase", "end of buy phase", "cleanup", "draw hand", "end of turn")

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
        bring_in(request, position.card_text)
        reprice()
    # The step's first snapshot comes before any unread words, so that the start state is still known.
    with record() as doubts:
        _doubt(scripts)
    start = next(index for index, part in enumerate(steps.statements) if f"{START}@" in part.writes)
    cut = 0 if request.last_move_only else start + 1
    body = opening.block + Block(steps.statements[:cut]) + doubts.block + Block(steps.statements[cut:])
    library = library_of(scripts, context.readings, exile=position.holds(Card.zone, "exile"))
    _doubt_lacking_piles(library, position)
    names = names_for(context, scripts, position.store[Card.title.name])
    return Scenario(
        body, names, position.store, library=library, notes=notes_on(scripts) + _on_possession(position)
    )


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
        bring_in(request, whole)
        stage(own, part, context, keeps_deeds(scripts))
        reprice()
        snapshot(START)
        _doubt(scripts)
        if part.kind == "play" and not landscape_zone(own.types):
            announce("play", *occasion(YOU, THIS))
        include(ability.body)
    exile = position is not None and whole and position.holds(Card.zone, "exile")
    library = library_of(scripts, context.readings, not whole and not request.in_force, exile)
    names = names_for(context, scripts, position.store[Card.title.name] if position else (), this=True)
    notes = notes_on(scripts) + _on_possession(position) + (() if whole else (_no_other_text(request),))
    premise = TRUE if position else _premise(request, scripts, part)
    if position:
        _doubt_lacking_piles(library, position)
    start = position.store if position else None
    return Scenario(recording.block, names, start, premise, library, ability.effects, notes)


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
    restated: list[str] = []
    notes: list[str] = []
    for card_script in scripts:
        card, own = card_script.reading.card, card_script.reading.notes
        plain = card.restated and card.reads_as is None
        restated += [card.name] * plain
        notes += own[plain:]
    named = ", ".join(restated[:5]) + (f" and {len(restated) - 5} more cards" if len(restated) > 5 else "")
    return (*[f"A restatement stands in for the printed text of {named}."] * bool(restated), *notes)


def _on_possession(position: Position | None) -> tuple[str, ...]:
    said = "Of Possession, only the passing on of gains and Debt is modelled (M24)."
    return (said,) if position and position.holds(Player.possessed, True) else ()


def _no_other_text(request: Request) -> str:
    others = ", ".join(card.name for _, card in request.in_force)
    alone = f"No other card's text is in force{f', except that of {others}' if others else ''}."
    fresh = " Nothing is left of earlier plays: no cost reduction, waiting effect or -1 Card token."
    return alone + fresh * (request.state is None)


def _doubt(scripts: Iterable[Script]) -> None:
    """Unread words under a line could apply at any moment."""
    for card_script in scripts:
        for failure in card_script.loose_words:
            unread(failure.text, card_script.title)


def _doubt_lacking_piles(library: Library, position: Position) -> None:
    """A pile that a text brings into the game is not empty just because its cards are not loaded."""

    def doubt(name: str, card: str) -> None:
        unread(f"{name} (no such card is loaded)", card)

    for name, card in position.lacking.items():
        library.handlers[f"need {name}"].append(procedure([], partial(doubt, name, card)))


def _premise(request: Request, scripts: Sequence[Script], part: Part) -> Term:
    """Any cards, also unprinted ones; but a title that is named means the printed card."""
    titles = [Card.title.default, *request.mentioned]
    titles += [title for one in scripts for title in (one.title, *one.named("title"))]
    printed = {one.title: one for one in known_scripts(titles, request.context)}

    def real(card: Term) -> Term:
        pinned = (
            Card.title(card)
            .eq(title)
            .implies(has_figures(card, figures_of(one, request.context)) & at_home(card, one))
            for title, one in printed.items()
        )
        plain = ~Card.printed(card) & ~Card.overpay(card) & (is_a(card, "victory") | Card.points(card).eq(0))
        return all_of(*pinned) & (Card.title(card).among(*printed) | plain)

    moment = part.trigger is not None and part.trigger.whose == "you" and part.trigger.events[0] in _MOMENTS
    return (
        ~Turn.card_text()
        & Card.sort.all.all(real)
        & ONE_PILE_A_TITLE
        & (~Turn.out_of_play() | request.comparing)
        & (Turn.player().eq(YOU) | (not moment))
    )
