"""Any move of a game with the loaded cards, and small games in which to look for a witness."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import groupby

from verifier import game as g
from verifier.game import AnyMove, Card, CardText, InputError, Move, Request, Term, kept_for_the_cards

from ..cards.figures import key_of, printed_sides, printing_of
from ..language.reading import Text, read_text
from ..rules import dice, turns
from ..rules.events import changed
from ..rules.moves import Moves
from ..rules.resolving import ALL_SYMBOLS
from ..state import invariants
from ..state import schema as s
from ..state import zones as z
from .in_force import InForce, Source, with_other_faces
from .names import names_with
from .placement import figures_of, printed_as, with_any_side_up
from .state_keys import PRINTED_DICE
from .table import table_library
from .titles import Titles

_MOST_SMALL_GAMES = 8


def _texts(request: Request) -> list[Text]:
    return [
        read_text(card, request.context)
        for card in request.context.pool
        if card.label not in request.left_out
    ]


@kept_for_the_cards
def any_move(request: Request) -> AnyMove:
    texts = _texts(request)
    sources = [Source(text, key_of(text.reading.card)) for text in texts if not text.reading.failures]
    unread = [
        (text.reading.card.label, text.reading.failures[0].text) for text in texts if text.reading.failures
    ]
    in_force, notes = (
        InForce(sources, at_table=True),
        [f"It covers {len(sources):,} cards.", *g.notes_of(one.text.reading for one in sources)],
    )
    if request.skip_unread and unread:
        notes.append(f"Left out for unread text: {', '.join(label for label, _ in unread)}.")
    return AnyMove(
        _every_move(),
        names_with(Titles(request.context, []), moves=True),
        table_library(in_force, None),
        lemmas=(
            invariants.WITHIN_HEALTH,
            invariants.FALLEN_BARE,
            *[invariants.USUAL_SHIELD_LIMIT] * (not in_force.modifies("shield limit")),
        ),
        unread=() if request.skip_unread else tuple(unread),
        notes=tuple(notes),
        cards=tuple(map(_card_text, sources)),
    )


def _card_text(source: Source) -> CardText:
    reading = source.text.reading
    abilities = tuple(
        (reading.text[slice(*part.ability.span)], sum((one.body for _, one in part.handlers), part.plain))
        for part in source.text.parts
    )
    raises_limit = InForce([source], at_table=False).modifies("shield limit")
    return CardText(reading.card, abilities, (invariants.USUAL_SHIELD_LIMIT,) * raises_limit)


def _variants() -> Iterator[tuple[str, str, Callable[[], None]]]:
    """Each kind of move, once for each form that it has."""
    moves, anything = Moves(spelt=True), g.anything
    yield "activate", "", partial(moves.activate, anything)
    for symbol in ALL_SYMBOLS[1:]:
        yield "resolve", symbol, partial(moves.resolve, symbol, None)
    yield "play", "plainly", partial(moves.play, anything, None, None)
    yield "play", "replacing an upgrade", partial(moves.play, anything, None, anything)
    yield "use", "", partial(moves.use, anything, 0)
    yield from (("reroll", "", moves.reroll), ("claim", "", moves.claim))
    yield from (("pass", "", moves.pass_), ("decline", "", moves.decline))


@cache
def _every_move() -> tuple[Move, ...]:
    made = []
    for kind, forms in groupby(_variants(), key=lambda variant: variant[0]):
        with g.record() as recording:
            _take_stock()
            with g.branch(z.mover(), "") as choice:
                for _, label, write in forms:
                    with choice.option(label):
                        write()
            turns.settle_here()
        made.append(Move(kind, recording.block))
    return tuple(made)


@cache
def _short_moves(mid_round: bool) -> tuple[Move, ...]:
    """Only some runs of each move, which is far less to search. With `mid_round`, none leads to the upkeep."""
    made = []
    for kind, _, write in _variants():
        with g.record() as recording:
            _take_stock()
            for column in (s.CLAIMED, s.PASSED) if mid_round else ():
                g.require(~column(), "the round could end")
                g.assign(column, None, False)
            write()
            turns.settle()
            g.require(~s.CARD.all.any(z.is_duplicated), "a duplicate is left")
        made.append(Move(kind, recording.block))
    return tuple(made)


def _take_stock() -> None:
    """What a script does before its first move."""
    dice.number_the_sides()
    changed()


def small_games(request: Request, fields: frozenset[str]) -> Iterator[AnyMove]:
    """Plain cards and those that are named; then with each card that bears on the fields."""
    context, named = request.context, [card for _, card in request.in_force]
    for word in request.mentioned:
        with suppress(InputError):
            named += context.pool.named(word) or [context.pool.find(word)]
    fixed = [text for text in (read_text(card, context) for card in named) if not text.reading.failures]
    yield _game_of(request, fixed)
    others = [text for text in _texts(request) if not text.reading.failures and text not in fixed]
    for text in _by_bearing(others, fields):
        yield _game_of(request, [*fixed, text])
    yield _game_of(request, fixed, mid_round=False)


def _by_bearing(texts: Sequence[Text], fields: frozenset[str]) -> list[Text]:
    """A card counts for more, the fewer others write the same fields."""
    blocks = {text: _card_text(Source(text, "")).abilities for text in texts}
    touched = {
        text: fields & frozenset[str]().union(*(b.writes for _, b in some)) for text, some in blocks.items()
    }
    rivals = Counter(name for names in touched.values() for name in names)
    weight = {text: sum(1 / rivals[name] for name in sorted(names)) for text, names in touched.items()}
    size = {text: sum(1 for _, block in blocks[text] for _ in block.walk()) for text in texts if weight[text]}
    return sorted(size, key=lambda text: (-weight[text], size[text]))[:_MOST_SMALL_GAMES]


def _game_of(request: Request, texts: Sequence[Text], mid_round: bool = True) -> AnyMove:
    titles = Titles(request.context, [text.reading for text in texts])
    sources = [Source(text, key_of(text.reading.card)) for text in dict.fromkeys(texts)]
    in_force = InForce(with_other_faces(sources, request.context), at_table=False)
    library = table_library(in_force, None, damage_costs=False)
    library.tables.update(turns.queue_alone())

    def is_real(card: Term) -> Term:
        plain = s.PRINTED(card).eq("") & s.TITLE(card).eq("") & s.KEYWORDS(card).eq(frozenset())
        return g.any_of(plain, *(_is_printed(card, text, titles) for text in texts))

    def has_its_sides(die: Term) -> Term:
        return g.all_of(*(_has_printed_sides(die, text.reading.card) for text in texts))

    def is_in_play(owner: str, card: Card) -> Term:
        return z.pile(s.PLAYER.member(owner), "play").any(lambda one: s.PRINTED(one).eq(key_of(card)))

    present = (is_in_play(owner, card) for owner, card in request.in_force)
    bonuses = [s.MODIFIED[name].bonus for name in ("health", "shield limit")]
    premise = g.all_of(
        invariants.at_the_table(),
        invariants.can_be_written(in_force.reads),
        s.CARD.all.all(lambda card: is_real(card) & g.all_of(*(bonus(card).eq(0) for bonus in bonuses))),
        s.DIE.all.all(has_its_sides),
        *present,
    )
    return AnyMove(_short_moves(mid_round), names_with(titles, moves=True), library, premise)


def _is_printed(card: Term, text: Text, titles: Titles) -> Term:
    figures = {s.KEYWORDS: frozenset(), s.SUBTYPES: frozenset(), s.UNIQUE: False, **figures_of(text, titles)}
    figures |= {s.PRINTING: printing_of(text.reading.card)}
    placed = ~s.HOST(card).present | s.TYPE(s.HOST(card)).among(*text.hosts)
    has_dice = z.dice_of(card).size.eq(g.ite(s.ELITE(card), 2, 1) if printed_sides(text.reading.card) else 0)
    printed = printed_as(card, figures, False, PRINTED_DICE)
    return s.PRINTED(card).eq(key_of(text.reading.card)) & printed & placed & has_dice


def _has_printed_sides(die: Term, card: Card) -> Term:
    if not (sides := printed_sides(card)):
        return g.TRUE
    as_printed = with_any_side_up(die, sides) & s.DIE_COLOR(die).eq(s.COLOR(s.DIE_CARD(die)))
    return s.PRINTED(s.DIE_CARD(die)).eq(key_of(card)).implies(as_printed)
