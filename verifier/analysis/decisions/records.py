"""Takes the record of a card, and tells what has changed since one was taken."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from ...files.names import code_key, name_key
from ...files.records import Card, Wording
from ...game.base import Context, Game, Reading
from ...values import by_value
from .spelling import say_the_same, words_of


@by_value
class Change:
    old: str
    new: str
    """The printed texts, without markup."""
    remarks: tuple[str, ...] = ()
    """Whole sentences, on what else changed."""


def record_of(card: Card, context: Context, edition: str | None = None) -> Wording:
    """Of one edition, or else of all."""
    text = card.printed(edition) if edition else card.text
    editions = {} if edition else card.editions
    words = " ".join([text, *editions.values(), card.reads_as or ""]).casefold()
    keywords = {
        keyword: meaning
        for keyword, meaning in context.keywords.items()
        if all(word in words for word in re.findall(r"\w+", re.sub(r"\{\w+\}", "", keyword.casefold())))
    }
    return Wording(text, editions, card.reads_as, keywords)


def approval_of(game: Game, card: Card, context: Context) -> Wording:
    """What its `reads_as` and its `accept` rest on."""
    if card.accept is None:
        return Wording(card.text, card.editions)
    return replace(record_of(card, context), figures=_figures(game, card))


def printed_change(
    game: Game, context: Context, card: Card, then: Wording, edition: str | None = None
) -> Change | None:
    """In the printed text alone, of one edition or else of any. None where only the spelling has changed."""
    for one in [edition] if edition else [context.edition, *(then.editions or card.editions)]:
        old, new = then.printed(one), card.printed(one)
        if old != new and words_of(old) != words_of(new):
            before, after = (_read(game, context, card, text, {}) for text in (old, new))
            if not say_the_same(before, after):
                elsewhere = one != (edition or context.edition)
                return Change(
                    before.text, after.text, (f"This is its wording of edition {one}.",) * elsewhere
                )
    return None


def change(
    game: Game, context: Context, card: Card, then: Wording, edition: str | None = None
) -> Change | None:
    """In the printed text, in what is read for it, or in the figures where the record has them."""
    now = record_of(card, context, edition)
    remarks = [*_figure_changes(then.figures, _figures(game, card))] if then.figures is not None else []
    if (then.reads_as, then.keywords) != (now.reads_as, now.keywords):
        before, after = (reading_then(game, context, card, one) for one in (then, now))
        if not say_the_same(before, after):
            remarks.append(f'It was read as "{before.text}", and is now read as "{after.text}".')
    if printed := printed_change(game, context, card, then, edition):
        return replace(printed, remarks=(*printed.remarks, *remarks))
    text = printed_text(game, context, card, now.printed(context.edition)) if remarks else ""
    return Change(text, text, tuple(remarks)) if remarks else None


def printed_text(game: Game, context: Context, card: Card, text: str) -> str:
    """Without markup."""
    return _read(game, context, card, text, {}).text


def reading_then(game: Game, context: Context, card: Card, then: Wording) -> Reading:
    text = then.printed(context.edition) if then.reads_as is None else then.reads_as
    return _read(game, context, card, text, then.keywords)


def _read(game: Game, context: Context, card: Card, text: str, keywords: Mapping[str, str]) -> Reading:
    worded = replace(card, text=text, editions={}, reads_as=None)
    used = record_of(worded, context).keywords
    # Another context begins with an empty memo, so one is made only where it matters.
    same = used == record_of(worded, replace(context, keywords=keywords)).keywords
    return game.read(worded, context if same else replace(context, keywords=keywords))


def _figures(game: Game, card: Card) -> dict[str, str]:
    values = {"name": card.name, **card.figures, **(card.unmodelled or {}), "reprint_of": card.reprint_of}
    return {
        key: value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, sort_keys=True)
        for key, value in values.items()
        if value is not None and key not in game.remarks
    }


def _figure_changes(old: Mapping[str, str], new: Mapping[str, str]) -> Iterator[str]:
    for key in {**old, **new}:
        before, after = (figures.get(key, "not given") for figures in (old, new))
        folded = code_key if key == "reprint_of" else name_key
        if folded(before) != folded(after):
            yield f"Its {key} was {before} and is now {after}."
