"""A script of moves from a given position, with every printed card's text in force."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from verifier import game as g
from verifier.game import (
    Context,
    Field,
    Group,
    InputError,
    Library,
    Operand,
    Request,
    Scenario,
    StateFile,
    Term,
)

from ..cards.figures import key_of, printed_sides, type_of
from ..cards.sides import side_values
from ..language.reading import read_text
from ..rules import dice, turns
from ..state import schema as s
from ..state.zones import in_play, other, pile
from . import in_force
from .in_force import InForce, Source
from .names import names_with
from .notation import Notation
from .placement import figures_of
from .state_reader import Position, kind_for, read_state
from .titles import Titles


def scenario(request: Request) -> Scenario:
    context, others = request.context, others_in_force(request)
    titles = Titles(context, [source.text.reading for source in others])
    position = read_state(request.state or StateFile({}), context, titles, None)
    texts = InForce(in_force.with_other_faces([*others, *printed_sources(position, context)], context), True)
    position.confirm(texts.modifies)
    with g.record() as set_up:
        dice.number_the_sides()
        put_in_play(request, others, titles, at_table=True)
        in_force.set_up(texts)
    with g.record() as doubts:
        in_force.doubt_new_words(texts, position.store, context)
        for source in texts.sources:
            in_force.doubt_loose_words(source.text)
    notation = Notation(position.store, titles, [card for _, card in request.in_force])
    # The first statement of a script takes the snapshot that questions read as its start.
    start, *moves = g.script(s.SCHEMA, request, notation.parse).statements
    known = [source.holders for source in others if source.holders]

    def has_text(card: Term) -> Term:
        return g.any_of(s.PRINTED(card).ne(""), *(one.holds(card) for one in known))

    return Scenario(
        set_up.block + g.Block((start,)) + doubts.block + g.Block(tuple(moves)),
        names_with(titles, moves=True),
        position.store,
        library=table_library(texts, has_text, position.has_damage_costs),
        notes=g.notes_of(source.text.reading for source in texts.sources),
    )


def table_library(texts: InForce, has_text: g.Predicate | None, damage_costs: bool = True) -> Library:
    library = texts.library(s.GOING, has_text, None, damage_costs)
    library.tables.update(turns.procedures())
    return library


def printed_sources(position: Position, context: Context) -> list[Source]:
    return [Source(read_text(card, context), key_of(card)) for card in position.cards]


def others_in_force(request: Request) -> list[Source]:
    if len(request.in_force) > s.MOST_IN_FORCE:
        raise InputError(f"at most {s.MOST_IN_FORCE} other cards can be in force", "--with")
    return [
        Source(read_text(card, request.context), f"with {slot}", Group.of(s.IN_FORCE[slot]()))
        for slot, (_, card) in enumerate(request.in_force)
    ]


def put_in_play(request: Request, others: Sequence[Source], titles: Titles, at_table: bool) -> None:
    """For each, the state's own card of that title, or else a new one."""
    for slot, ((owner, card), source) in enumerate(zip(request.in_force, others, strict=True)):
        if type_of(card) == "event":
            raise InputError(
                f"{card.label} is an event, whose text is never in force", "--with", "Name a card in play."
            )
        player, figures = s.PLAYER.member(owner), figures_of(source.text, titles)
        there = pile(player, "play").where(lambda c: in_play(c) & c.ne(s.THIS()))
        found = g.pick(there.where(lambda c, title=figures[s.TITLE]: s.TITLE(c).eq(title)), s.YOU, "")  # type: ignore[misc]
        with g.when(~found.present):
            g.become(found, _new_card(source, player, figures, with_die=at_table))
        if source.text.keywords:
            g.assign(s.KEYWORDS, found, s.KEYWORDS(found).union(source.text.keywords))
        # A printed card has its text anyway.
        g.assign(s.IN_FORCE[slot], None, g.ite(at_table and s.PRINTED(found).ne(""), s.CARD.nothing, found))


def _new_card(source: Source, player: Term, figures: dict[Field, Operand], with_die: bool) -> Term:
    card, host = source.text.reading.card, s.CARD.nothing
    if type_of(card) in s.ATTACHED_TYPES:
        side = player if type_of(card) == "upgrade" else other(player)
        hosts = pile(side, "play").where(lambda c: in_play(c) & s.TYPE(c).among(*source.text.hosts))
        host = g.pick(hosts, s.YOU, f"the card that {card.name} is on")
        g.require(host.present, f"there is nothing for {card.name} to be attached to", "D31")
    made = g.new(s.CARD, {**figures, s.OWNER: player, s.ZONE: "play", s.HOST: host})
    if with_die and (sides := printed_sides(card)):
        values: dict[Field, Operand] = {
            s.DIE_OWNER: player,
            s.DIE_CARD: made,
            s.IN_POOL: False,
            s.DIE_COLOR: s.COLOR(made),
        }
        first: dict[Field, Any] = dict(zip(s.SIDES[0], sides[0], strict=False))
        g.new(s.DIE, {**values, **side_values(sides), **first, s.KIND: kind_for(type_of(card))})
    return made
