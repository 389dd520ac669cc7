"""The scenario of a script of moves."""

from __future__ import annotations

from verifier import game as g

from ..cards.book import Setting
from ..cards.caveats import caveats
from ..cards.shelf import Shelf
from ..cards.spells import Spell
from ..language.notation import Notation
from ..rules.moves import decline
from ..state import schema as s
from ..state.roster import cell
from .names import question_names
from .state_file import read_state


def script_scenario(request: g.Request) -> g.Scenario:
    assert request.state is not None
    shelf = Shelf(request.context, request.card)
    start = read_state(request.state, shelf)
    notation = Notation(shelf, start)
    # Every move is read before any is written, since a move's program depends on all the cards in the script.
    texts = (text.strip().removesuffix("?").strip() for text in request.moves)
    parsed = {text: notation.parse(text) for text in texts}
    setting = setting_for(shelf, request.context, start)
    in_play = cards_in_play(shelf, start)
    involved = [*in_play]

    def write(text: str) -> g.Move:
        move = parsed[text]
        cards = [*([move.spell] if move.spell else []), *arcane_items(shelf, start, move.actor)]
        involved.extend(cards)
        with g.record() as recording:
            stop_at_unread([*in_play, *cards])
            move.write(setting)
        return g.Move(move.kind, recording.block)

    body = g.script(s.SCHEMA, request, write)
    names = question_names(shelf, setting.book)
    return g.Scenario(body, names, start, notes=caveats(involved, body), loose_ends=(_unanswered(setting),))


def _unanswered(setting: Setting) -> g.LooseEnd:
    def bears_on(fields: frozenset[str]) -> bool:
        """A claim about the pending spell itself, or about the casting roll, is settled already."""
        with g.record() as taking_effect:
            decline(setting)
        open_fields = {*taking_effect.block.writes, s.DISPELLED.name, s.DISPELLER.name}
        return s.PENDING.name not in fields and not fields.isdisjoint(open_fields)

    missing = '"decline?", or "dispel by WIZARD dice N?" and then "decline?"'
    return g.LooseEnd(s.PENDING().present, "a spell still waits for its answer", missing, bears_on)


def setting_for(shelf: Shelf, context: g.Context, start: g.Store) -> Setting:
    """It leaves out the rules that nothing in this state calls for."""
    return Setting(
        shelf.book,
        context,
        dice="faces" if any(start[s.FACE_BONUS.name]) else "sums",
        rerolls=any(start[s.REROLLS.name]),
        answers_irresistible=cell(start, s.IRRESISTIBLE, cell(start, s.PENDING)),
    )


def cards_in_play(shelf: Shelf, store: g.Store) -> list[Spell]:
    return [shelf.take(cell(store, s.SPELL, casting)) for casting in g.things(store, s.CASTINGS.name)]


def arcane_items(shelf: Shelf, store: g.Store, piece: int) -> list[Spell]:
    held = [thing for thing in g.things(store, s.HELD.name) if cell(store, s.HOLDER, thing) == piece]
    cards = [shelf.take(cell(store, s.HELD_NAME, thing)) for thing in held]
    return [card for card in cards if not card.castable]


def stop_at_unread(cards: list[Spell]) -> None:
    for card in cards:
        if card.unread:
            g.unread(card.unread, card.name)
