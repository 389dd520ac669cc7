"""The cards that a ruling was made on, and how it stands to their wordings of today."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ...errors import InputError
from ...files.formats import NotLegalError
from ...files.names import folded
from ...files.records import Card, Ruling, StateFile, Wording
from ...game.base import Context, Game, Request, vocabulary_in_key
from ...game.in_force import owned_card
from ...game.registry import under_edition
from ...values import by_value
from ..legality import refuse_illegal_company, strings_in
from .records import Change, change, reading_then, record_of
from .references import effects_cited, follow

_LABEL = re.compile(r"(.+) \(([^()]+)\)", re.DOTALL)


@by_value
class Standing:
    ruling: Ruling
    """With today's numbers."""
    changes: tuple[tuple[Card, Change], ...] = ()
    """Each card whose wording is no longer the one that the ruling was made on."""
    adrift: bool = False


def request_for(game: Game, ruling: Ruling, context: Context) -> Request:
    """The step that a ruling is about, under its own edition and readings."""
    card = None
    if ruling.card is not None:
        card = context.pool.find(ruling.card, ruling.source.place(("card",)))
    elif ruling.text is not None:
        card = game.plain_card(ruling.text, ruling.type)
    in_force = tuple(
        owned_card(game, context, entry, ruling.source.place(("with", index)))
        for index, entry in enumerate(ruling.in_force)
    )
    context = own_rules(game, ruling, context)
    request = Request(context, card, ruling.ability, ruling.moves, ruling.state, in_force, ruling.skip_unread)
    refuse_illegal_company(game, request)
    return request


def cards_of_ruling(game: Game, ruling: Ruling, context: Context) -> list[Card]:
    """Its own card first. Only the game knows which words of a move or a state are cards, so it is watched."""
    request, pool = request_for(game, ruling, context), context.pool
    cards = [request.card] if ruling.card is not None and request.card else []
    cards += [card for _, card in request.in_force]
    words = words_in(ruling)
    if words and (request.card or request.moves):
        vocabulary_in_key(game, request.context)
        clock = pool.log.clock
        try:
            game.scenario(replace(request, state=request.state or StateFile({})))
        except NotLegalError:
            raise
        except InputError:  # Running the ruling tells it, with its place.
            pass
        names = {folded(name) for _, name in pool.log.since(clock) if mentions(words, name)}
        for name in sorted(names, key=words.index):
            with suppress(InputError):
                cards.append(pool.find(name))
    return list({card.label: card for card in cards}.values())


def words_in(ruling: Ruling) -> str:
    """The text of its moves and its state, in which cards may be named."""
    return "\n".join(map(folded, [*ruling.moves, *strings_in(ruling.state.data if ruling.state else ())]))


def mentions(words: str, name: str | None) -> bool:
    name = folded(name or "")
    return bool(name) and name in words and bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", words))


def may_be_about(ruling: Ruling, card: Card, context: Context) -> bool:
    """A quick test, which `cards_of_ruling` can only narrow."""
    cards = (own_card(ruling, context), *(one for _, one in recorded_cards(ruling, context)))
    words = "\n".join([words_in(ruling), *map(folded, ruling.in_force)])
    named = (
        mentions(words, card.name)
        or mentions(words, card.code)
        or mentions(words, (card.code or "").lstrip("0"))
    )
    return ruling.game == card.game and (named or any(one and one.label == card.label for one in cards))


def record_for(game: Game, ruling: Ruling, context: Context, card: Card, is_own: bool) -> Wording:
    record = record_of(card, context, own_rules(game, ruling, context).edition)
    return replace(record, ability=ruling.ability, effects=effects_cited(ruling)) if is_own else record


def records_for(game: Game, ruling: Ruling, context: Context) -> dict[str, Wording]:
    return {
        card.label: record_for(game, ruling, context, card, is_own=ruling.card is not None and not index)
        for index, card in enumerate(cards_of_ruling(game, ruling, context))
    }


def own_card(ruling: Ruling, context: Context) -> Card | None:
    """None too where it cannot be told: running the ruling says why."""
    try:
        return None if ruling.card is None else context.pool.find(ruling.card)
    except InputError:
        return None


def recorded_cards(ruling: Ruling, context: Context) -> Iterator[tuple[str, Card]]:
    """Each label of its record with today's card, which may have a new name or a new code."""
    own = own_card(ruling, context) if ruling.wording else None
    for label in ruling.wording:
        if card := own if own and label == own.label else _labelled(label, own, ruling, context):
            yield label, card


def _labelled(label: str, own: Card | None, ruling: Ruling, context: Context) -> Card | None:
    parts = None if context.pool.named(label) else _LABEL.fullmatch(label)
    name, code = parts.groups() if parts else (label, label)
    if own and own.label not in ruling.wording and folded(name) == folded(own.name):
        return own
    for spelling in (code, name):
        with suppress(InputError):
            return context.pool.find(spelling)
    return None


def standing(game: Game, ruling: Ruling, context: Context) -> Standing:
    found = Standing(ruling)
    for label, card in recorded_cards(ruling, context):
        if _is_untouched(card, ruling.wording[label], context):
            continue
        try:
            then, rules = ruling.wording[label], own_rules(game, ruling, context)
        except InputError:  # Running the ruling tells it, and a superseded one is not run.
            break
        if not (changed := change(game, rules, card, then, rules.edition)):
            continue
        if card == own_card(ruling, context):
            readings = reading_then(game, rules, card, then), game.read(card, rules)
            followed = follow(ruling, then, *readings)
            found = replace(found, ruling=followed.ruling, adrift=followed.adrift)
            changed = replace(changed, remarks=(*changed.remarks, *followed.remarks))
        found = replace(found, changes=(*found.changes, (card, changed)))
    return found


def _is_untouched(card: Card, then: Wording, context: Context) -> bool:
    """The usual case, which is the same under any rules."""
    plain = not (card.editions or then.editions or context.keywords or then.keywords)
    return plain and (card.text, card.reads_as) == (then.text, then.reads_as)


def own_rules(game: Game, ruling: Ruling, context: Context) -> Context:
    place = ruling.source.place(("readings",) if ruling.readings else ("rules",))
    key = "rules of rulings", ruling.rules, *ruling.readings.items()
    if key not in context.memo:  # A register has many rulings under one older edition.
        context.memo[key] = under_edition(
            game, context, ruling.rules or context.edition, ruling.readings, place
        )
    found: Context = context.memo[key]
    return found
