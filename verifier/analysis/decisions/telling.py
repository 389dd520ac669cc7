"""A ruling in the game's words."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from ...errors import InputError
from ...files.records import Card, Ruling
from ...game.base import Context, Game
from ...results import RuledCard
from ...values import by_value
from .records import printed_text, reading_then
from .references import effect_texts
from .rulings import cards_of_ruling, mentions, own_card, own_rules, recorded_cards, words_in


@by_value
class Told:
    cards: tuple[RuledCard, ...] = ()
    setting: tuple[str, ...] = ()
    says: tuple[str | None, ...] = ()


def tell(game: Game, ruling: Ruling, context: Context) -> Told:
    """Its effects are quoted from the wording in its record, which is the one that its numbers are of."""
    from ...asking.phrasing import Phrasing
    from ...asking.states import state_in_words
    from ..english import is_formal, language_of
    from ..named import find_named

    recorded, own = dict(recorded_cards(ruling, context)), own_card(ruling, context)
    cards: list[Card] = [*filter(None, [own]), *recorded.values()]
    effects, thens, language = dict[int, str](), list[int](), language_of(game, context)
    setting = [f'A card reads: "{ruling.text}"'] if ruling.text is not None else []
    with suppress(InputError):  # A superseded ruling may name what is gone.
        cards = [*cards_of_ruling(game, ruling, context), *cards]
    with suppress(InputError):
        rules = own_rules(game, ruling, context)
        if card := own or (ruling.text is not None and game.plain_card(ruling.text, ruling.type)):
            then = next((ruling.wording[label] for label, one in recorded.items() if one == own), None)
            reading = reading_then(game, rules, card, then) if then else game.read(card, rules)
            ability = reading.ability(ruling.ability)
            thens = [effect.number for effect in ability.effects if effect.is_then]
            effects = effect_texts(reading, ability)
            if len(reading.resolvable) > 1:
                setting.append(f'This is about the ability "{reading.text[slice(*ability.span)]}"')
    names = {card.code: card.name for card in cards if card.code}
    for entry in ruling.in_force:
        owner, _, name = (part.strip() for part in entry.partition(":"))
        whose = "Your" if owner.casefold() == game.players[0] else "Your opponent's"
        setting.append(f"{whose} {names.get(name, name)} is in force.")
    if clauses := list(state_in_words(ruling.state.data if ruling.state else {}, game.glossary, names)):
        setting.append(f"At the start, {'; '.join(clauses)}. All else is at its default.")
    elif ruling.state or ruling.moves:
        setting.append("At the start, everything is at its default.")
    moves = [" ".join(names.get(word, word) for word in move.split()) for move in ruling.moves]
    if moves:
        setting.append(f"The {'move is' if len(moves) == 1 else 'moves are'}: {'; '.join(moves)}.")
    says = [f'move {ruling.refused}, "{moves[ruling.refused - 1]}", is not allowed'] if ruling.refused else []
    step = words_in(replace(ruling, state=None, moves=(*ruling.moves, *ruling.in_force)))
    ruled = {
        card.label: RuledCard(
            card.name,
            card.code,
            printed_text(game, context, card, card.printed(context.edition)),
            in_state=card != own and not (mentions(step, card.name) or mentions(step, card.code)),
        )
        for card in cards
    }

    def told(question: str) -> str | None:
        if named := find_named(game, question):
            return f"{named.title}? Yes"
        if not is_formal(question):
            return f"{question.strip()} Yes" if question.strip().endswith("?") else question.strip(" .")
        return Phrasing(language, effects, thens).statement(question) if language else None

    said = map(told, ruling.expect)
    return Told(tuple(ruled.values()), tuple(setting), (*says, *said))
