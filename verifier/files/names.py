"""When two spellings name the same card."""

from __future__ import annotations

import re
import unicodedata

_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "\N{LATIN SMALL LETTER DOTLESS I}": "i"}
)
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_SPACES_AND_QUOTES = re.compile("[\\s'\"`\u00ab\u00bb\u02bb\u02bc\u2018-\u201f\u2032\u2039\u203a]")
_ACCENTS_AND_INVISIBLES = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff]")


def folded(name: str) -> str:
    """Equal for one name however it was typed, so that it can be looked up."""
    composed = unicodedata.normalize("NFC", name).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return " ".join(composed.casefold().split())


def name_key(name: str) -> str:
    """Equal for names that differ only in spacing, case, accents and quote marks."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_LETTERS)
    return _DASHES.sub("-", _SPACES_AND_QUOTES.sub("", _ACCENTS_AND_INVISIBLES.sub("", letters))) or name


def code_key(code: str) -> str:
    """Spreadsheets drop the leading zeros of a code."""
    return name_key(code).lstrip("0") or "0"
