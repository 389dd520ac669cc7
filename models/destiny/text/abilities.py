"""A card's text as abilities (D2), with what each does while it is in force."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from verifier.game import (
    TRUE,
    Ability,
    Block,
    Card,
    Context,
    Procedure,
    Reading,
    Slip,
    Snag,
    Term,
    Terminal,
    Token,
    extent,
    read,
    record,
    unread,
    wording,
)

from ..cards.figures import odd_sides, type_of
from ..grammar import GRAMMAR, CardScene
from ..grammar.meanings import Trigger
from ..grammar.triggers import condition_of
from ..rules.events import EVENT
from ..state import schema as s
from .effects import read_effects
from .layout import Sentence, paragraphs, sentences, strip_markup
from .vocabulary import Vocabulary

_HEADINGS = {
    ("#special",): "special",
    ("special",): "special",
    ("action",): "action",
    ("power", "action"): "power action",
    ("claim",): "claim",
}
_OPENINGS = {
    "restriction": re.compile(r"play only\b|to play ,|modify\b|limit \d|(\S+ ){1,7}only$"),
    "keyword": re.compile(r"[^\W\d]+( \d+)?$|team up\b|parallel die\b"),
    "deck-building": re.compile(
        r"include only|you (can|may) (only )?include|while building|you cannot have|bring .* to the game|during setup"
        r"|the point value|this character 's point|(you|each player) start the game|add \d+ to the value of your"
    ),
    "constant": re.compile(r"decrease the cost (of|to play) this\b"),
}
_CATEGORIES = {
    "restriction": "restriction",
    "keyword": "keywords",
    "deck-building": "building",
    "constant": "standing",
}
_TRIGGER_WORDS = ("after", "before", "when", "whenever")
_WITHIN_A_LIST = {"or", "and", "melee", "ranged", "indirect"}


@dataclass(frozen=True, eq=False)
class Part:
    """One ability, with what the game needs of it besides."""

    ability: Ability
    plain: Block = field(default_factory=Block)
    """Its effects, to run inside another step."""
    trigger: Trigger | None = None
    condition: Term = TRUE
    """Its trigger's, or its restriction."""
    handlers: tuple[tuple[str, Procedure], ...] = ()
    uses_die: bool = False
    doubt: Snag | None = None
    """Unread text that may bear on anything while the card is in force."""


@dataclass(frozen=True, eq=False)
class Text:
    reading: Reading
    parts: tuple[Part, ...]
    hosts: tuple[str, ...]
    you: Term
    this: Term


def vocabulary_of(context: Context) -> Vocabulary:
    if "vocabulary" not in context.memo:
        context.memo["vocabulary"] = Vocabulary(context, GRAMMAR.words)
    vocabulary: Vocabulary = context.memo["vocabulary"]
    return vocabulary


def _rest(tokens: Sequence[Token], start: int) -> Iterator[tuple[int, None]]:
    yield len(tokens), None


def scene_for(card: Card, text: str, context: Context, you: Term, this: Term) -> CardScene:
    vocabulary = vocabulary_of(context)
    terminals: dict[str, Terminal] = {
        "subtype-word": vocabulary.subtype,
        "title-word": vocabulary.title,
        "rest": _rest,
    }
    scene = CardScene(card.name, text, terminals, context.take, readings=context.readings)
    scene.card_type, scene.you, scene.actor, scene.this = type_of(card), you, you, this
    return scene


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
        context.memo[key, owner, slot] = _Reader(card, context, s.PLAYER.member(owner), this).text()
    text: Text = context.memo[key, owner, slot]
    return text if text.reading.card is card else replace(text, reading=replace(text.reading, card=card))


def _heading(trigger: Trigger, tokens: Sentence) -> str:
    """What a trigger says besides its condition."""
    qualifiers = [
        token.word for token in tokens if token.word in ("first", "during", "except", "effect", "effects")
    ]
    events = " or ".join(trigger.events).replace("cannot", "would")
    return ", ".join([events, *["once"] * trigger.once, *qualifiers])


class _Reader:
    def __init__(self, card: Card, context: Context, you: Term, this: Term) -> None:
        self._card, self._context, self._you, self._this = card, context, you, this
        self._text, self._notes = wording(card, context, strip_markup)
        self._slips: list[Slip] = []
        self._hosts: tuple[str, ...] = ()
        self._any_unread = False

    def text(self) -> Text:
        parts = []
        for kind, heading, body in self._abilities():
            scene = scene_for(self._card, self._text, self._context, self._you, self._this)
            scene.kind, scene.hosts, scene.after_unread = kind, self._hosts, self._any_unread
            standing = kind in _CATEGORIES
            parts.append(
                self._standing(scene, body[0]) if standing else self._resolvable(scene, heading, body)
            )
            self._slips += scene.slips
            self._hosts = scene.hosts
            # Deck-building rules are not parsed word by word, so later text may refer into them.
            self._any_unread |= bool(parts[-1].ability.snags) or kind == "deck-building"
        slips = tuple(dict.fromkeys(self._slips))
        guesses = [slip.message + "." for slip in slips if "no card has it" in slip.message]
        abilities = tuple(part.ability for part in parts)
        reading = Reading(self._card, self._text, abilities, slips, (*self._notes, *guesses))
        return Text(reading, tuple(parts), self._hosts or ("character",), self._you, self._this)

    def _abilities(self) -> list[tuple[str, Sentence, list[Sentence]]]:
        """Each ability's kind, the heading or trigger that opens it, and its sentences."""
        found: list[tuple[str, Sentence, list[Sentence]]] = []
        titles = vocabulary_of(self._context).dotted_titles(self._text)
        for span in paragraphs(self._text):
            # An event's lines all resolve as it is played. Only a "then" could tell them apart (D2).
            continues_event = (
                bool(found) and found[-1][0] == "event" and "then" not in self._text[slice(*span)].casefold()
            )
            running = False
            for sentence in sentences(self._text, span, titles):
                if sentence[0].word == "then" and not running and found and found[-1][0] not in _CATEGORIES:
                    self._slips.append(
                        Slip(sentence[0].span, '"Then" opens a line, and is read with the line above')
                    )
                    running = True
                elif sentence[0].raw == "then":
                    self._slips.append(Slip(sentence[0].span, '"then" is in lower case after a full stop'))
                kind, length = self._opening(sentence)
                running |= continues_event and kind == found[-1][0] == "event"
                if running and not (length and kind != "triggered") and kind != "keyword":
                    found[-1][2].append(sentence)
                else:
                    comma = kind == "triggered" and [
                        token.word for token in sentence[length : length + 1]
                    ] == [","]
                    body = sentence[length + comma :] or sentence[-1:]
                    found.append((kind, sentence[:length], [body]))
                    running = kind not in _CATEGORIES
        return found

    def _opening(self, sentence: Sentence) -> tuple[str, int]:
        """The kind of ability that a sentence would open, and how many of its tokens are a heading."""
        words = tuple(token.word for token in sentence)
        for heading, kind in _HEADINGS.items():
            if words[: len(heading)] == heading and words[len(heading) : len(heading) + 1] in (
                ("-",),
                (":",),
            ):
                return kind, len(heading) + 1
        if words[0] in _TRIGGER_WORDS or words[:3] == ("the", "first", "time"):
            commas = (
                n for n, word in enumerate(words[:-1]) if word == "," and words[n + 1] not in _WITHIN_A_LIST
            )
            comma = next(commas, len(words))
            may = next((n for n in range(comma - 1) if words[n : n + 2] == ("you", "may")), comma)
            return "triggered", may
        for kind, opening in _OPENINGS.items():
            if opening.match(" ".join(words)):
                return kind, 0
        return "event" if type_of(self._card) == "event" else "constant", 0

    def _standing(self, scene: CardScene, sentence: Sentence) -> Part:
        scene.sentence = span = extent(sentence)
        kind, scene.kind = scene.kind, "constant"

        def finish(value: Any) -> Any:
            return value, tuple(scene.handlers)

        with record() as recording:
            found = read(GRAMMAR, _CATEGORIES[kind], sentence, scene, finish)
        if recording.statements:
            found = Snag("unread", span, self._text[slice(*span)], "a constant ability cannot make a choice")
        if isinstance(found, Snag):
            doubt = None if kind == "deck-building" else found
            return Part(Ability(kind, span, False, snags=(found,), heading=kind), doubt=doubt)
        value, handlers = found.value
        condition = value if isinstance(value, Term) else TRUE
        heading = value if isinstance(value, str) else " ".join([kind, *(event for event, _ in handlers)])
        conditions: tuple[Procedure, ...] = (
            (Procedure((), Block(), condition),) if kind == "restriction" else ()
        )
        if kind == "constant":
            conditions += tuple(procedure for _, procedure in handlers)
        ability = Ability(kind, span, False, snags=tuple(scene.snags), heading=heading, conditions=conditions)
        return Part(ability, condition=condition, handlers=handlers)

    def _resolvable(self, scene: CardScene, heading: Sentence, body: list[Sentence]) -> Part:
        scene.uses_die = scene.kind == "special"
        condition: Term = TRUE
        name, doubt = scene.kind, None
        if scene.kind == "triggered":
            condition, name, doubt = self._trigger(scene, heading)
        effects = read_effects(scene, body, doubt)
        span = (heading or body[0])[0].span[0], body[-1][-1].span[1]
        span = span[0], span[1] + (self._text[span[1] : span[1] + 1] == ".")
        numbered, plain = effects.numbered, effects.plain
        if snag := self._odd_die(scene, numbered, span):
            scene.snags.append(snag)
            with record() as first:
                unread(snag.text, scene.card)
            numbered, plain = first.block + numbered, first.block + plain
        conditions = (Procedure(tuple(EVENT), Block(), condition),) if scene.trigger else ()
        ability = Ability(
            scene.kind, span, True, numbered, effects.effects, tuple(scene.snags), name, conditions
        )
        return Part(ability, plain, scene.trigger, condition, (), scene.uses_die, doubt)

    def _trigger(self, scene: CardScene, tokens: Sentence) -> tuple[Term, str, Snag | None]:
        def finish(trigger: Trigger) -> Any:
            scene.trigger = trigger
            return condition_of(scene, trigger), _heading(trigger, tokens)

        with record(), scene.only_looking():
            found = read(GRAMMAR, "trigger", tokens, scene, finish)
        if not isinstance(found, Snag):
            return found.value[0], found.value[1], None
        scene.snags.append(found)
        scene.forget()
        return TRUE, " ".join(token.word for token in tokens), found

    def _odd_die(self, scene: CardScene, body: Block, span: tuple[int, int]) -> Snag | None:
        """The card's own die matters to the ability, and has a side that the model cannot hold."""
        odd = odd_sides(self._card)
        if not (odd and scene.uses_die):
            return None
        if s.FACE.name not in body.writes and (
            scene.kind == "special" or s.SHOWN.symbol.name not in body.reads
        ):
            return None
        return Snag("unread", span, self._text[slice(*span)], f'the model has no die side "{odd[0]}"')
