"""Every way in which two of Destiny's wordings are taken to mean the same, each with what makes it so."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any

from verifier.game import Node, Reminder, Restatement, Synonym, find, inside, verb_synonyms
from verifier.game import queries as q
from verifier.game import tree as t

from ..state import schema as s
from .lexicon import LEXICON, THIS_DIE
from .sides import SYMBOLS

_ONE_SENSE, _TWO_PLAYERS = "The words have one sense.", "A game has two players."
_AS_IF = "as if (it|they) (is|was|were|are)"


def _lies_on_it(had: t.Test) -> bool:
    return isinstance(had, t.Having) or (isinstance(had, t.Has) and had.figure in LEXICON.units)


def _in_constant(name: str) -> Callable[[Sequence[Node]], bool]:
    return lambda nodes: any(isinstance(node, t.Constant) and node.name == name for node in nodes)


LEXICON.synonyms(
    *verb_synonyms("put", "place", _ONE_SENSE),
    *verb_synonyms("pay", "spend", _ONE_SENSE),
    *verb_synonyms("reduce", "decrease", _ONE_SENSE),
    Synonym("reducing", "decreasing", _ONE_SENSE),
    Synonym("grey", "gray", _ONE_SENSE),
    Synonym("you can", "you may", _ONE_SENSE),
    Synonym("set - up", "setup", _ONE_SENSE),
    Synonym("(this round ends)", "the round ends", _ONE_SENSE),
    Synonym("each upkeep phase", "the upkeep phase", _ONE_SENSE),
    Synonym("first round of play", "first round of the game", _ONE_SENSE),
    Synonym("attached to", "on", _ONE_SENSE),
    Synonym("the attached", "attached", _ONE_SENSE),
    Synonym("attached support or character", "attached character or support", _ONE_SENSE),
    Synonym("still in play", "in play", _ONE_SENSE),
    Synonym("(dice pool|pools)", "pool", _ONE_SENSE),
    Synonym("control of this battlefield", "control of the battlefield", "Only one battlefield is in play."),
    Synonym(
        "(any opponent|each opponent|your opponents|each of your opponents|opponents)",
        "your opponent",
        _TWO_PLAYERS,
    ),
    Synonym("(the opponent)", "your opponent", _TWO_PLAYERS),
    Synonym("(your opponents '|opponents '|all opponents ')", "your opponent 's", _TWO_PLAYERS),
    Synonym("that opponent", "that player", _TWO_PLAYERS),
    Synonym("'s effect", "'s card effect", "Every effect is a card's (D3)."),
    Synonym("({act} if able|{act} , if able)", "{act}", "Everything is done as far as it can be (D6)."),
    Synonym("(choose|chooses) and {act}", "{act}", "Whoever acts makes the choices (D10)."),
    Synonym("must {act}", "{act}", "Everything is compulsory (D6)."),
    Synonym("choose to {alternatives}", "{alternatives}", "A choice is as free either way (S9)."),
    Synonym("(choose and do|choose and does)", "choose", "What is chosen is done (D24)."),
    Synonym("of the following :", ":", _ONE_SENSE),
    Synonym("{act} again", "{act}", "It only recalls that this was done before."),
    Synonym("{act} at once", "{act}", "One player's several targets are picked together (D32)."),
    Synonym("{act} , starting with you", "{act}", "The player who uses an ability goes first (D62)."),
    Synonym("{alternatives} instead", "{alternatives}", "Only one option is done (D22)."),
    Synonym(
        f"{{act}} {_AS_IF} (your die|your dice|your own|yours|your card|in your pool)",
        "{act}",
        "Whoever resolves or plays a thing does so as their own (D55).",
        only=lambda do: do.verb in ("resolve", "play", "use"),
    ),
    Synonym("{act} back", "{act}", _ONE_SENSE),
    Synonym("back into", "into", _ONE_SENSE),
    Synonym("additional damage", "damage", "Each effect deals its own damage (D3)."),
    Synonym(
        "{players} each",
        "{players}",
        "Several players act one by one.",
        only=lambda who: isinstance(who, t.Both),
    ),
    Synonym("remove a total of up to", "remove up to", "What is removed from several cards is a total."),
    Synonym("{shields} each", "{shields}", "Each of several targets gets the whole amount."),
    Synonym("{direct-damage} each", "{direct-damage}", "Each of several targets gets the whole amount."),
    Synonym("each {die-qualifier}", "{die-qualifier}", "A description holds of each."),
    Synonym("each showing a different symbol", "showing different symbols", _ONE_SENSE),
    Synonym(
        "{card-belongings} on (it|them|him|her)",
        "{card-belongings}",
        "What a card has is on it.",
        only=_lies_on_it,
    ),
    Synonym("a different", "another", _ONE_SENSE),
    Synonym("(his|her) owner", "its owner", _ONE_SENSE),
    Synonym("their owners ' (hand|hands)", "its owner 's hand", _ONE_SENSE),
    Synonym("their owners ' decks", "its owner 's deck", _ONE_SENSE),
    Synonym("on top of", "on the top of", _ONE_SENSE),
    Synonym("on top or bottom of", "on the top or bottom of", _ONE_SENSE),
    Synonym("(sides|the side|the sides)", "a side", "Each die is turned to a side of its own (D54)."),
    Synonym("value on", "value showing on", "Only the side that is up counts (D50)."),
    Synonym("(showing a cost)", "showing a resource cost", "A side's cost is in resources (D51)."),
    Synonym("its resource cost by", "its cost by", "A side's cost is in resources (D51)."),
    Synonym("a modified side", "a modifier", _ONE_SENSE),
    Synonym("a special ability", "a special", "The symbol has both names (D56)."),
    Synonym("resolve a special ability on", "use a special ability on", _ONE_SENSE),
    Synonym("(each of their values|their values)", "its value", "A change applies to each die."),
    Synonym("without paying its cost", "for free", _ONE_SENSE),
    Synonym(f"{_AS_IF}", "as if it were", _ONE_SENSE),
    Synonym(
        f"({_AS_IF} not (modified|a modifier|showing a modifier)|as if they did not have a modifier)",
        "as if it did not have a modifier",
        _ONE_SENSE,
    ),
    Synonym("treating (this|that|its) damage as unblockable", "as unblockable", _ONE_SENSE),
    Synonym(
        "removing (it|them) from (your|their) pool|removing them",
        "removing it",
        "A die is removed only from a pool (D52).",
    ),
    Synonym(
        "removing this die from your pool", "removing this die", "A die is removed only from a pool (D52)."
    ),
    Synonym(
        "after (they are resolved|they have been resolved|resolved) or removed",
        "after it is resolved or removed",
        _ONE_SENSE,
    ),
    Synonym("distributing the damage as", "distributed as", _ONE_SENSE),
    Synonym("giving it the Ambush keyword", "giving it Ambush", _ONE_SENSE),
    Synonym("matching character", "matching card", "A character die's card is a character (D57)."),
    Synonym(
        "the character (just dealt damage|you just dealt damage to)",
        "the character that was dealt damage",
        _ONE_SENSE,
    ),
    Synonym("the removed one", "the removed die", "Only a die is removed."),
    Synonym("with no damage on it", "undamaged", _ONE_SENSE),
    Synonym("or the top", "or", "The other number is of the same cards (D28)."),
    Synonym("while building your team , the", "the", "Points count only then."),
    Synonym("pass on", "pass", _ONE_SENSE),
    *(
        Synonym(f"({name} #{name}|#{name})", name, "An icon is its symbol.")
        for name in s.SYMBOLS
        if name not in s.DAMAGE_SYMBOLS
    ),
    *(
        Synonym(
            f"({name}|#{name}|#{name} damage|{name} #{name}|{name} damage #{name})",
            f"{name} damage",
            "An icon is its symbol.",
        )
        for name in s.DAMAGE_SYMBOLS
    ),
    Synonym("a opponent", "an opponent", "A slip.", slip=True),
    Synonym("is a elite", "is elite", "A slip.", slip=True),
    Synonym("dices", "dice", "A slip.", slip=True),
    Synonym("that opponents", "that player", "A slip.", slip=True),
)

LEXICON.restatements += [
    Restatement("opponent 's", "A downgrade is on an opponent's card (D31).", _in_constant("modifies")),
    Restatement(
        "additional", "Any action that an effect gives is an additional one (D63).", inside(t.Measure)
    ),
    Restatement("card cards", "A kind of card is a noun by itself.", inside(t.Noun)),
    Restatement("a", "A symbol is named with or without it.", inside(t.Is)),
    Restatement("the", "A title is named with or without it.", inside(t.Pick)),
    Restatement("of", "A figure is compared with or without it.", inside(t.Has)),
    Restatement("showing", "Only the side that is up counts (D50).", inside(t.Figure, t.Modifier)),
    Restatement(
        "by to", "A second amount or benefit needs no preposition of its own.", inside(t.Depending, t.Or)
    ),
]


def _doing(*verbs: str, how: Callable[[t.Do], object] = bool) -> Callable[[Any, Sequence[Node]], bool]:
    return lambda _, nodes: any(do.verb in verbs and how(do) for do in find(nodes[0], t.Do))


def _names_icons(match: re.Match[str], nodes: Sequence[Node]) -> bool:
    """After "damage", an old list that lacks indirect damage is still a reminder (S16)."""
    icons = set(re.findall(r"\[(\w+)\]", match[0].casefold()))
    named = [
        {name for one in find(node, t.Is) if one.kind == "symbol" for name in SYMBOLS[one.value]}
        for node in nodes[1:]
    ]
    named += [
        {"indirect"} for node in nodes[1:] if isinstance(node, t.Measure) and node.unit == "indirect damage"
    ]
    named += [
        {"special"} for node in nodes[1:] if isinstance(node, t.Do) and node.source == "special ability"
    ]
    named += [
        set(s.DAMAGE_SYMBOLS) for node in nodes[1:] if getattr(node, "name", "") == "different damage symbols"
    ]
    return any(
        icons == some or (some == set(s.DAMAGE_SYMBOLS) and icons == {"melee", "ranged"}) for some in named
    )


def _is_anyones(_: re.Match[str], nodes: Sequence[Node]) -> bool:
    named = [getattr(node, "object", node) for node in nodes[1:]]
    places = [q.place_of(node) for node in named if isinstance(node, t.Pick)]
    return bool(places) and places[-1] is not None and places[-1].owner == t.ANYONE


def _you_choose(_: re.Match[str], nodes: Sequence[Node]) -> bool:
    nouns = [node for node in nodes[1:] if isinstance(node, t.Noun)]
    choosers = [chosen_by.player for noun in nouns if (chosen_by := q.test_of(noun, t.ChosenBy))]
    return choosers[-1:] == [t.YOU]


def _includes_itself(match: re.Match[str], nodes: Sequence[Node]) -> bool:
    nouns = [
        node for node in nodes[1:] if isinstance(node, t.Noun) and (node.sort == "die") == (match[1] == "die")
    ]
    return bool(nouns) and not any(q.test_of(noun, t.Other) for noun in nouns)


def _has(*names: str) -> Callable[[Any, Sequence[Node]], bool]:
    def named(node: Node) -> object:
        return getattr(node, "name", None) or getattr(node, "figure", None)

    return lambda _, nodes: any(named(node) in names for node in find(nodes[0], Node))


def _from_a_discard_pile(do: t.Do) -> bool:
    place = q.place_of(do.object)
    return place is not None and place.zones == ("discard",)


def _keyword(name: str) -> Callable[[Any, Sequence[Node]], bool]:
    return lambda _, nodes: isinstance(nodes[0], t.Constant) and name in (nodes[0].name, *nodes[0].arguments)


_ICON = r"\[\w+\]"
LEXICON.reminders += [
    Reminder(rf"{_ICON}(,? ?(or |and )?{_ICON})*", _names_icons, "An icon is its symbol."),
    Reminder(
        rf"({_ICON} ?|[a-z]{{1,4}} ?)\d+[AB]?",
        lambda _, nodes: (
            any(one.kind == "title" for one in find(nodes[0], t.Is))
            or _has("same")(_, nodes)
            or THIS_DIE in nodes
        ),
        "It says where a card is found in its set.",
    ),
    Reminder(r"(yours|your) (and/)?or (an |your )?opponent('s|s'|s)?", _is_anyones, "D10"),
    Reminder(r"you choose( in (the )?case of a tie)?", _you_choose, "D10"),
    Reminder(r"including (?:this|that) (die|support|upgrade|character)", _includes_itself, "D32"),
    Reminder(r"(a side|sides) with a \+|did not have the \+", _has("modifier", "unmodified"), "D51"),
    Reminder(
        r"(blanks and specials|specials and blanks) (have a value of 0|are zeroes)", _has("value"), "D51"
    ),
    Reminder(r"not its value", _has("resource cost"), "D51"),
    Reminder(r"ignoring modifiers and resource costs", _has("like"), "D51"),
    Reminder(r"it keeps its original value", _has("as", "as another"), "D55"),
    Reminder(r"in any order", _doing("place", "resolve", "activate"), "D10"),
    Reminder(
        r"do not rearrange them",
        lambda m, n: _doing("reveal", "look at")(m, n) and not _doing("place")(m, n),
        "D49",
    ),
    Reminder(r"blue, red, yellow or gray", _doing("choose color"), "Those are all the colors."),
    Reminder(
        r"paying (its cost|each of their costs)",
        _doing("play", how=lambda do: t.Modifier("free") not in do.manners),
        "D7",
    ),
    Reminder(r"return (its|this) die to (its|this) card", _doing("move"), "D57"),
    Reminder(
        r"this ignores shields", _doing("move tokens", how=lambda do: do.measure.unit == "damage"), "D42"
    ),
    Reminder(r"show the card to your opponents", _doing("add to hand", how=_from_a_discard_pile), "D49"),
    Reminder(
        r"(this )?does not claim the battlefield",
        _doing("take battlefield", "give battlefield"),
        "Only a claim does.",
    ),
    Reminder(r"following (all )?other deckbuilding restrictions", _has("may include"), "D1"),
    Reminder(r"(after you play this card, )?gain (1|an) action", _keyword("ambush"), "D65"),
    Reminder(
        r"you may play this card from your discard pile for its renew cost\. then set it aside",
        _keyword("renew"),
        "D66",
    ),
]
