"""Reads a whole card into its abilities."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from verifier.game import (
    FALSE,
    TRUE,
    Block,
    Context,
    Effect,
    Group,
    Link,
    MisfitError,
    Read,
    Reading,
    Snag,
    Term,
    Token,
    assign,
    become,
    effect_flag,
    extent,
    include,
    leave_unread,
    read,
    record,
    step,
    unread,
    when,
    wording,
)
from verifier.game import Card as Printed

from ..cards.vocabulary import LANDSCAPES, outside_supply, types_of, vocabulary_of
from ..rules.calls import THIS, WHO
from ..rules.parts import Kind, Part, Script, Standing, Trigger
from ..state.schema import ZONE, Card, Player
from . import bonuses, choices, conditions, delays, drawing, gaining, moving, objects, playing, seeing, tokens  # noqa: F401
from .connectives import put_back
from .constants import SETUP, Opening, home_of
from .layout import Sentence, effects_of, plain_tokens, sections, strip_markup, words
from .nouns import names_terminal
from .scene import GRAMMAR, Cards, CardScene, Flow
from .timing import bind_trigger

_PLAYED = frozenset({"action", "treasure", "night", "event", "boon", "hex", "way"})
_OPENS = re.compile(r"(when|while|at the|after|directly|setup|heirloom|overpay|in games|during|once|worth) ")
_NOT_AN_INSTRUCTION = re.compile(
    r"(setup|heirloom|overpay) :|in games |(worth )?(- )?\d+ (vp|victory point)|you can ' t buy this "
    r"|while (this is|you have this) |when (?!you play this|.* this turn)"
)
_REACHES_BACK = re.compile(
    r"\b(instead|would|can ' t|cannot|unless|this way|before|first|only|as you|rather"
    r"|must|except|ignore|may not|no effect)\b"
)


def read_script(card: Printed, context: Context) -> Script:
    text, notes = wording(card, context, strip_markup)
    scene = new_scene(card.name, text, context)
    scene.types, scene.has_cost = types_of(card), "cost" in card.figures
    parts: list[Part] = []
    instructions, others = _grouped(sections(text), played=bool(scene.types & _PLAYED))
    instructions = _restrictions(instructions, parts) if "event" in scene.types else instructions
    if instructions:
        parts += _ability(scene, "play", instructions, extent([instructions[0][0], instructions[-1][-1]]))
    for sentences in others:
        parts += _under_the_line(scene, sentences)
    main = 1 if instructions else None
    reading = Reading(card, text, tuple(part.ability for part in parts), tuple(scene.slips), notes, main)
    return Script(reading, tuple(parts), frozenset(scene.needs), not outside_supply(card))


def read_condition(text: str, context: Context) -> Term | Snag:
    scene = new_scene("", text, context)
    found = plain_tokens(text.rstrip(". "))
    found = found[1:] if len(found) > 1 and found[0].word == "if" else found
    with record():
        outcome = read(GRAMMAR, "question", found, scene)
    return outcome.value if isinstance(outcome, Read) else outcome


def new_scene(name: str, text: str, context: Context) -> CardScene:
    vocabulary = vocabulary_of(context)
    if "terminals" not in context.memo:
        context.memo["terminals"] = {"name": names_terminal(vocabulary), "effects": _effects_terminal}
    card_types = tuple(kind for kind in vocabulary.types if kind not in LANDSCAPES)
    terminals = context.memo["terminals"]
    return CardScene(
        card=name,
        text=text,
        terminals=terminals,
        take=context.take,
        readings=context.readings,
        known_types=card_types,
    )


def _effects_terminal(found: Sequence[Token], start: int) -> Iterator[tuple[int, int]]:
    """Whatever follows a trigger. It is read afterwards, as effects."""
    if found[start].word not in ("other", "when", "and", "or") and found[start - 1].word in ",:":
        yield len(found), start


def _grouped(found: list[list[Sentence]], played: bool) -> tuple[list[Sentence], list[list[Sentence]]]:
    """The instructions for playing the card (M2), and the sentences of each other ability."""
    instructions: list[Sentence] = []
    others: list[list[Sentence]] = []
    for index, section in enumerate(found):
        current: list[Sentence] | None = instructions if played and not index else None
        for sentence in section:
            said = words(sentence)
            opens = _NOT_AN_INSTRUCTION.match(said) if current is instructions else _OPENS.match(said)
            if said.startswith("at the start of your next") and current:
                opens = None
            if opens or current is None:
                current = []
                others.append(current)
            current.append(sentence)
            if re.match(r"(worth )?(- )?\d+ (vp|victory)", said):
                current = instructions if played and not index else None
    return instructions, others


def _restrictions(instructions: list[Sentence], parts: list[Part]) -> list[Sentence]:
    """Takes "Once per turn:" out of an Event's instructions: it limits buying."""
    kept = []
    for sentence in instructions:
        if words(sentence).startswith("once per turn : "):
            parts.append(Part("restriction", extent(sentence[:4]), standing=Standing("once")))
            sentence = sentence[4:]
        kept.append(sentence)
    return kept


def _under_the_line(scene: CardScene, sentences: list[Sentence]) -> list[Part]:
    head, span = sentences[0], extent([sentences[0][0], sentences[-1][-1]])
    if words(head).startswith("heirloom :"):
        return _ability(scene, "setup", sentences, span, SETUP)
    _begin(scene)
    # Scoring has no player but its owner, whom some texts call "they".
    scene.mention(WHO, "player")
    with scene.setting(scoring=False), record() as stray:
        outcome = read(GRAMMAR, "opening", head, scene, _comparable(scene))
    if isinstance(outcome, Snag):
        return [Part("constant", span, snags=(outcome,))]
    opening = outcome.value[0]
    if isinstance(opening, Standing) and not stray.statements:
        rest = _under_the_line(scene, sentences[1:]) if sentences[1:] else []
        return [Part("constant", extent(head), standing=opening), *rest]
    try:
        trigger = _placed(scene, opening, stray.block)
    except MisfitError as misfit:
        return [Part("constant", span, snags=(Snag("unread", span, scene.text[slice(*span)], str(misfit)),))]
    kind: Kind = "setup" if trigger is SETUP else "triggered"
    return _ability(scene, kind, [head[opening.start :], *sentences[1:]], span, trigger)


def _placed(scene: CardScene, opening: Opening | Standing, stray: Block) -> Trigger:
    if stray.statements or not isinstance(opening, Opening):
        raise MisfitError("a trigger or constant ability cannot make a choice")
    trigger = opening.trigger
    if trigger.own and (trigger.source or trigger.whose == "another"):
        raise MisfitError("what happens to a card itself triggers it for that player, wherever it is")
    if trigger is SETUP or trigger.own or trigger.source:
        return trigger
    return replace(trigger, source=home_of(scene))


def _comparable(scene: CardScene) -> Any:
    """What tells two parses apart, besides their statements."""
    known = len(scene.delayed)

    def finish(value: Any) -> Any:
        later = [
            (part.ability.heading, part.ability.conditions, part.procedure) for part in scene.delayed[known:]
        ]
        return value, tuple(later)

    return finish


def _begin(scene: CardScene) -> None:
    vars(scene).update(vars(Flow()), mentions=[], snags=[], after_unread=False, events=(), owner=WHO)


def _ability(
    scene: CardScene,
    kind: Kind,
    sentences: list[Sentence],
    span: tuple[int, int],
    trigger: Trigger | None = None,
) -> list[Part]:
    """The ability, and the delayed ones that it sets up."""
    _begin(scene)
    known = len(scene.delayed)
    scene.spared = Player.spared if kind == "play" else lambda _: FALSE
    with record() as prelude:
        scene.this = Cards.chosen(
            Group.of(THIS), trigger.source if trigger and trigger.source in ZONE.values else "in_play"
        )
        if trigger:
            bind_trigger(scene, trigger)
    if trigger and trigger.once:
        with record() as marking:
            assign(trigger.once, THIS, True)
        # A "first" is gone even where its "may" is declined.
        if trigger.once is Card.spent:
            prelude.statements += marking.statements
        else:
            scene.on_firing = marking.block
    pieces = [
        (piece, bool(index)) for sentence in sentences for index, piece in enumerate(effects_of(sentence))
    ]
    effects: list[tuple[Effect, Block]] = []
    for number, (piece, continues) in enumerate(pieces, 1):
        gap = scene.text[effects[-1][0].span[1] : piece[0].span[0]] if effects else ""
        scene.follows_delay = scene.ends_later and "\n" not in gap
        with record() as recording:
            _effect(scene, number, piece, continues, last=number == len(pieces))
        effects.append((Effect(number, extent(piece), is_then=piece[0].word == "then"), recording.block))
    with record() as start:
        for snag in scene.snags:
            if _REACHES_BACK.search(words(plain_tokens(snag.text))):
                unread(snag.text, scene.card)
        include(prelude)
    own = Part(kind, span, tuple(effects), tuple(scene.snags), trigger, prelude=start.block)
    return [own, *scene.delayed[known:]]


def _effect(scene: CardScene, number: int, piece: Sentence, continues: bool, last: bool) -> None:
    span = extent(piece)
    guard = scene.tail if continues and scene.tail is not None else TRUE
    scene.actor, scene.third_person = scene.tail_actor if continues else (WHO, False)
    scene.effect, scene.fired, scene.unclear, scene.listing = number, False, False, None
    scene.owner, scene.ends_later, tested = scene.actor, False, scene.tested
    if not continues:
        scene.tail, scene.tail_actor = None, (WHO, False)
    links: list[tuple[Link, str]] = [("order", str(number - 1))] if number > 1 else []
    resolves = effect_flag("resolves", number)
    with step(
        "effect", scene.text[slice(*span)], "M42" * continues, span=span, name=str(number), links=links
    ):
        become(effect_flag("reached", number), True)
        with when(guard):
            outcome = read(GRAMMAR, "sentence", piece, scene, _comparable(scene))
            if isinstance(outcome, Snag):
                become(resolves, leave_unread(scene, outcome))
                scene.fire()
                scene.tested, scene.unclear = None, True
            else:
                become(resolves, outcome.value[0])
        if last:
            put_back(scene)
    if scene.tested is tested and not continues:
        scene.tested = None
    scene.done = None if scene.unclear else resolves
    scene.actor, scene.third_person = WHO, False
