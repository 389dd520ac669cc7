"""The words of English that mean the same in every game. Each game has a table of its own besides."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ...text.grammar import Synonym
from ...text.nodes import Node
from ...values import by_value
from .. import tree as t
from .nouns import names_title

if TYPE_CHECKING:
    from ..lexicon import Lexicon


@by_value
class Restatement:
    """Words that are parsed, and change nothing where they only say what holds anyway."""

    words: str
    """Any one of these. Empty for every word."""
    why: str
    where: Callable[[Sequence[Node]], object] = bool
    """Of the bound nodes that hold the word."""


def inside(*kinds: type[Node]) -> Callable[[Sequence[Node]], bool]:
    return lambda nodes: any(isinstance(node, kinds) for node in nodes)


def _is_of_all(nodes: Sequence[Node]) -> bool:
    return bool(nodes) and getattr(nodes[-1], "quantity", None) == t.ALL


def _has_title(nodes: Sequence[Node]) -> bool:
    return any(isinstance(node, t.Pick | t.IsA) and names_title(node.noun.tests) for node in nodes)


_CONTRACTION, _ONE_SENSE = "A contraction.", "The words have one sense in a card's text."

SYNONYMS = (
    *(
        Synonym(f"{verb}n't", f"{verb} not", _CONTRACTION)
        for verb in ("do", "does", "did", "is", "are", "was", "has", "have")
    ),
    Synonym("(can't|can not)", "cannot", _CONTRACTION),
    *(Synonym(f"{word}'s", f"{word} is", _CONTRACTION) for word in ("it", "that", "there")),
    Synonym("you've", "you have", _CONTRACTION),
    Synonym("they're", "they are", _CONTRACTION),
    Synonym("an", "a", "One article."),
    Synonym("(higher|greater)", "more", _ONE_SENSE),
    Synonym("(lower|fewer)", "less", _ONE_SENSE),
    Synonym("no more than", "at most", _ONE_SENSE),
    Synonym("combined", "total", _ONE_SENSE),
    Synonym("amount", "number", _ONE_SENSE),
    Synonym("that much", "that many", _ONE_SENSE),
    Synonym("(the same number|the same amount|an equal number)", "that number", _ONE_SENSE),
    Synonym("every", "each", _ONE_SENSE),
    Synonym("per", "for each", _ONE_SENSE),
    Synonym("these", "those", _ONE_SENSE),
    Synonym("yourself", "you", _ONE_SENSE),
    Synonym("themselves", "them", _ONE_SENSE),
    Synonym("whenever", "when", _ONE_SENSE),
    Synonym("the remaining", "the other", _ONE_SENSE),
    Synonym("(the others|the rest of those cards|the rest of the cards)", "the rest", _ONE_SENSE),
    Synonym("the other one", "the other", _ONE_SENSE),
    Synonym("and / or", "or", 'Of kinds, "or" lets any of them do.'),
    Synonym("as long as", "while", _ONE_SENSE),
    Synonym("do so", "do", _ONE_SENSE),
    Synonym("that {relative}", "{relative}", "The relative pronoun can be left out."),
    Synonym("either {plain-or}", "{plain-or}", 'It opens a list that "or" makes anyway.'),
    Synonym("either {alternatives}", "{alternatives}", 'It opens a list that "or" makes anyway.'),
)

RESTATEMENTS = (
    Restatement(
        "just", "A participle alone also means what this ability has done.", inside(t.Done, t.Result)
    ),
    Restatement(
        "you", "An order is given to you, and history is this ability's.", inside(t.By, t.Done, t.Result)
    ),
    Restatement("that", "The relative pronoun can be left out.", inside(t.Of, t.Done)),
    Restatement("of", '"All your" and "half its" need no "of".', inside(t.Pick, t.Measure, t.Arithmetic)),
    Restatement("all each", "A possessive plural means all of them.", inside(t.Pick)),
    Restatement("one", '"Another" is one.', inside(t.Pick)),
    Restatement("then", "After a condition it only marks where that ends.", inside(t.If)),
    Restatement("or", "The options of a list are alternatives with or without it.", inside(t.Or)),
    Restatement("exactly", "A figure is compared exactly with a bare number.", inside(t.Has, t.Compare)),
    Restatement(
        "", "A reference's words only find what it stands for, and fewer may find the same.", inside(t.Ref)
    ),
    Restatement(
        "your their his her", "What has no owner named is the actor's.", inside(t.Place, t.In, t.Do, t.Pick)
    ),
    Restatement("a an the 1 titled", "A title by itself names one such thing.", _has_title),
    Restatement(
        "a an any",
        "A condition is met by one, with or without it.",
        inside(t.IsA, t.Exists, t.Holds, t.Has, t.Having),
    ),
    Restatement(
        "a an on", "The second of two kinds or things needs none of its own.", inside(t.AnyOf, t.Either)
    ),
    Restatement("and or", "The items of a list can stand with commas alone.", inside(t.And, t.Modifier)),
    Restatement("from among", "Either word says what they are picked out of.", inside(t.Among)),
    Restatement("they", "An option is done by the player who chooses it.", inside(t.Or)),
    Restatement("2 3 4 5", '"The other 2" are the rest, and their number is checked.', _is_of_all),
    Restatement("have", "A player whom you have do something does it.", inside(t.By)),
    Restatement("1", '"For each 1" is "for each".', inside(t.Modifier, t.Repeat)),
)


def define(lexicon: Lexicon) -> None:
    lexicon.synonyms(*SYNONYMS)
