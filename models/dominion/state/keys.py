"""The keys of a state file, for its reader and its writer."""

from .schema import COUNTERS, DISCOUNT, ON_THIS, OWNED, Card, Deed, Lasting, Player, Turn, key_of

PLAYER_FIELDS = {
    key_of(column): column
    for column in (
        *COUNTERS,
        *(Player.minus_coin, Player.minus_card, Player.possessed, Player.journey_down, Player.doubled),
        *(Player.extra_cards, Player.extra_turns, Player.possessed_turns, Player.skipped_turns),
    )
}
PLAYER_ZONES = (*OWNED, "projects")
GAME_FIELDS = {
    key_of(column): column
    for column in (
        Turn.phase,
        Turn.treasures_done,
        Turn.repeated,
        Turn.sun,
        Turn.out_of_play,
        Turn.card_text,
        *DISCOUNT.values(),
    )
}
SHARED_LISTS = ("trash", "black_market", "landmarks", "events")
PILE_TOKENS = {"pile_debt": Card.pile_debt, "pile_vp": Card.pile_vp}
MARKS = {**PILE_TOKENS, "tokens": Card.tokens, "used": Card.used, "spent": Card.spent}
"""What a card can carry besides its figures."""
THIS_FIELDS = {key_of(mark): column for mark, column in ON_THIS.items()}
FIGURES = ("types", "cost", "points")
"""A card that is given any of these is an unprinted one."""
TURNS = {"this_turn": False, "last_turn": True}
DEED_KINDS = Deed.kind.type.values
WAITING_FIELDS = {
    key_of(column): column for column in (Lasting.until, Lasting.uses, Lasting.spared, Lasting.place)
}
PILE_SIZE = 10
