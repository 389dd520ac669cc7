"""The words that are read for a card: without flavour text, and with its set's own keywords spelt out."""

from __future__ import annotations

import re

from verifier import game as g
from verifier.game import Card, Context

from .markup import strip_markup
from .vocabulary import keywords_defined_in, vocabulary_of

_GAME_NOUN = re.compile(
    r"\b(die|dice|(card|character|upgrade|support|event|plot|opponent|player|resource|shield|hand|deck|"
    r"action|turn|round|game|battlefield|ability|token)s?|damage|health|cost)\b",
    re.IGNORECASE,
)
_QUOTED = re.compile(r'"[^"]+"\.?(?P<speaker> ?[-~]+ ?[A-Z0-9][^"]*)?')
_ITALIC = re.compile(r"<(i|em)>([^<>()]+)</\1>\s*$", re.IGNORECASE)


def words_of(card: Card, context: Context) -> tuple[str, tuple[str, ...]]:
    printed = card.printed(context.edition)
    defined = {**vocabulary_of(context).keywords, **keywords_defined_in(printed)}
    text, notes = g.wording(card, context, strip_markup, defined)
    rules, _, last = text.rpartition("\n")
    if not (_is_flavour(last, printed) or (rules and _plain(last) == _plain(card.flavour))):
        return text, notes
    return rules, (*notes, f"The last line of {card.name} is taken as flavour text: {last}")


def _plain(words: str) -> str:
    return g.tidy(strip_markup(words)).strip('". ')


def _is_flavour(line: str, printed: str) -> bool:
    """A quotation that names its speaker, or one in quote marks or italics with no noun of the game."""
    quoted, italic = _QUOTED.fullmatch(line), _ITALIC.search(printed)
    if quoted and quoted["speaker"] and not _GAME_NOUN.search(quoted["speaker"]):
        return True
    set_off = quoted or (italic and g.tidy(strip_markup(italic[2])) == line)
    return bool(set_off) and not _GAME_NOUN.search(line)
