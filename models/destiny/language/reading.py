"""A card's text as abilities (D2), with what each does while it is in force."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from verifier import game as g
from verifier.game import Ability, Block, Card, Context, Node, ParseFailure, Procedure, Reading, Term, Token
from verifier.game import tree as t

from ..cards.figures import odd_sides, type_of
from ..rules.events import EVENT
from ..state import schema as s
from . import between_steps, reminders, sides, standing, synonyms, triggers  # noqa: F401
from .binding import DestinyBinder
from .lexicon import LEXICON
from .lowering import DestinyLowering, Occasion
from .markup import strip_markup
from .nouns import collectives, facts, figures, named, properties  # noqa: F401
from .preferences import PREFERENCES
from .verbs import dice, piles, players, table, tokens  # noqa: F401
from .vocabulary import vocabulary_of

Passage = g.Passage[DestinyBinder, DestinyLowering]

_LOOKS_LIKE = {
    "triggered": re.compile(r"(after|before|when|whenever|the first time)\b"),
    "restriction": re.compile(r"play only\b|to play ,|modify\b|limit \d|(\S+ ){1,7}only$"),
    "keyword": re.compile(r"[^\W\d]+( \d+)?( \(.*)?$|team up\b|parallel die\b"),
    "deck-building": re.compile(
        r"include only|you (can|may) (only )?include|while building|bring |during setup"
    ),
}
"""What an unread ability is called and numbered as. Nothing about what it may do follows from this."""


@dataclass(frozen=True, eq=False)
class Part:
    """One ability, with what the game needs of it besides."""

    ability: Ability
    plain: Block = field(default_factory=Block)
    """Its effects, to run inside another step."""
    trigger: Occasion | None = None
    condition: Term = g.TRUE
    """Its trigger's, or its restriction."""
    handlers: tuple[tuple[str, Procedure], ...] = ()
    uses_die: bool = False
    waits: bool = False
    """It opens with words that were read and that say when it happens, so its unread words act only then."""


@dataclass(frozen=True, eq=False)
class Text:
    reading: Reading
    parts: tuple[Part, ...]
    hosts: tuple[str, ...]
    you: Term
    this: Term


class DestinyReader(g.Reader[DestinyBinder, DestinyLowering]):
    preferences = PREFERENCES
    then_marks = ((",", "then"), (",", "and", "then"), ("and", "then"))

    def __init__(self, card: Card, text: str, context: Context, you: Term, this: Term) -> None:
        self._card, self._context, self._you, self._this = card, context, you, this
        super().__init__(LEXICON, text, vocabulary_of(context).terminals(text.isupper()), context.take)

    def read(self) -> list[Passage]:
        for before, token in pairwise(self.tokens):
            if before.word == "." and token.raw == "then":
                self.slips.append(g.Slip(token.span, '"then" is in lower case after a full stop'))
        return super().read()

    def binder(self) -> DestinyBinder:
        earlier = self.passages[-1] if self.passages else None
        binder = DestinyBinder(
            self.text, type_of(self._card), vocabulary_of(self._context), earlier.binder if earlier else None
        )
        binder.after_unread |= bool(earlier and earlier.failures)
        return binder

    def lowering(self) -> DestinyLowering:
        card, readings = self._card, self._context.readings
        return DestinyLowering(card.name, self.text, type_of(card), readings, self._you, self._this)

    def usual_heading(self) -> t.Heading | None:
        return t.Heading("event") if type_of(self._card) == "event" else None

    def runs_on(self, passage: Passage, line: Sequence[Token]) -> bool:
        """An event's lines all resolve as it is played. Only a "then" could tell them apart (D2)."""
        words = [token.word for token in line]
        if words[:1] == ["then"]:
            self.slips.append(g.Slip(line[0].span, '"Then" opens a line, and is read with the line above'))
            return True
        opens = any(pattern.match(" ".join(words).removesuffix(" .")) for pattern in _LOOKS_LIKE.values())
        return passage.opening == t.Heading("event") and "then" not in words and not opens

    def interrupts(self, opening: Node, passage: Passage | None) -> bool:
        is_effect = isinstance(opening, t.While) and getattr(opening.body, "name", "") == "discarded"
        if passage is None:
            return not (is_effect and self.usual_heading())
        return isinstance(opening, t.Heading) or getattr(opening, "name", "") in (
            "keyword",
            "renew",
            "discount",
        )

    def unread_opening(self, sentence: Sequence[Token], passage: Passage | None) -> Node | None:
        words = " ".join(token.word for token in sentence)
        kind = next((kind for kind, pattern in _LOOKS_LIKE.items() if pattern.match(words)), None)
        if kind is None or passage is not None:
            return None
        return t.Trigger("", t.Unread(words)) if kind == "triggered" else t.Constant(kind, (t.Unread(words),))


def read_text(card: Card, context: Context, owner: str = "you", slot: int | None = None) -> Text:
    """`slot` says which of the other cards in force it is."""
    key = (
        card.name,
        card.code,
        card.printed(context.edition),
        card.reads_as,
        card.restated,
        repr(card.figures),
    )
    if (key, owner, slot) not in context.memo:
        this = s.THIS() if slot is None else s.IN_FORCE[slot]()
        context.memo[key, owner, slot] = _text(card, context, s.PLAYER.member(owner), this)
    text: Text = context.memo[key, owner, slot]
    return text if text.reading.card is card else replace(text, reading=replace(text.reading, card=card))


def _text(card: Card, context: Context, you: Term, this: Term) -> Text:
    text, notes = g.wording(card, context, strip_markup)
    reader = DestinyReader(card, text, context, you, this)
    passages = reader.read()
    parts = tuple(_standing(one, reader) if one.stands else _resolvable(one, card, text) for one in passages)
    guesses = [slip.message + "." for slip in reader.slips if "no card has it" in slip.message]
    abilities = tuple(part.ability for part in parts)
    reading = Reading(
        card, text, abilities, tuple(reader.slips), (*notes, *guesses), read_back=reader.read_back()
    )
    return Text(reading, parts, (passages and passages[-1].binder.hosts) or ("character",), you, this)


def _standing(passage: Passage, reader: DestinyReader) -> Part:
    run, tree = passage.lowering, passage.tree
    if passage.failures:
        kind = getattr(tree.opening, "name", "constant")
        return Part(
            Ability(kind, passage.span, False, failures=tuple(passage.failures), heading=kind, tree=tree)
        )
    conditions = [Procedure((), Block(), run.applies)] * (run.kind == "restriction")
    conditions += [procedure for _, procedure in run.handlers if run.kind == "constant"]
    heading = run.heading or " ".join([run.kind, *(event for event, _ in run.handlers)])
    said = g.SaidAs(tree.opening, reader.read_back()) if run.compared_as_tree else heading
    ability = Ability(run.kind, passage.span, False, heading=said, conditions=tuple(conditions), tree=tree)
    return Part(ability, condition=run.applies, handlers=tuple(run.handlers))


def _resolvable(passage: Passage, card: Card, text: str) -> Part:
    run, (start, end), failures = passage.lowering, passage.span, list(passage.failures)
    span = start, end + (text[end : end + 1] == ".")
    run.finish()
    if cause := _odd_side(card, run):
        failures.append(ParseFailure("unread", span, text[slice(*span)], cause))
        run.unread.append(failures[-1].text)
    waits = not g.find(passage.opening, t.Unread)
    kind = run.kind if waits else "triggered"
    conditions = (Procedure(tuple(EVENT), Block(), run.applies),) if run.trigger else ()
    effects = tuple(run.effects)
    ability = Ability(
        kind, span, True, run.body(True), effects, tuple(failures), run.heading, conditions, passage.tree
    )
    return Part(ability, run.body(False), run.trigger, run.applies, (), run.uses_die, waits)


def _odd_side(card: Card, run: DestinyLowering) -> str:
    """Why it is unread, where the card's own die matters to the ability and has a side that the model lacks."""
    odd = odd_sides(card)
    if not (odd and run.uses_die):
        return ""
    body = run.body(False)
    matters = s.FACE.name in body.writes or (run.kind != "special" and s.SHOWN.symbol.name in body.reads)
    return f'the model has no die side "{odd[0]}"' if matters else ""
