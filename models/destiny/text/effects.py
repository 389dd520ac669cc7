"""An ability's sentences as numbered effects, and what "then" makes of them (D3 to D5, D12 to D15)."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from verifier.game import (
    TRUE,
    Block,
    Effect,
    Group,
    Link,
    Read,
    Snag,
    Term,
    Token,
    all_of,
    become,
    effect_flag,
    effect_label,
    extent,
    include,
    leave_unread,
    let,
    note,
    otherwise,
    read,
    record,
    snapshot,
    step,
    unread,
    when,
)

from ..grammar import GRAMMAR, CardScene
from ..rules.characters import spare
from ..rules.events import CHANGED, EVENT, announce
from ..state import schema as s
from .layout import Sentence, effects_of

_REACHES_BACK = re.compile(
    r"\b(instead|would|cannot|unless|ignor\w+|unblockable damage is|repeat|cancel\w*|this (effect|action|ability)"
    r"|(increase|decrease|reduce|double|treat) (its|their|that|this|the)|counts? as"
    r"|(its|their) (values?|costs?) (is|are) \w+ed|(this|that) damage"
    r"|(is|are) (resolved|unblockable)|do(es)? not (have to|count|remove|discard)|only|both)\b",
    re.IGNORECASE,
)
_SCOPE_WORDS = {
    "or",
    "and",
    "if",
    "unless",
    "instead",
    ",",
    "may",
    "then",
    "otherwise",
    "cannot",
    "would",
    "•",
}
_NO_VERB = {
    *(
        "a",
        "an",
        "the",
        "one",
        "each",
        "all",
        "any",
        "that",
        "this",
        "those",
        "your",
        "their",
        "its",
        "another",
    ),
    *("it", "them", "to", "of", "on", "in", "from", "for", "with", "as", "by", "up", "at", "you", "they"),
}


@dataclass
class Effects:
    numbered: Block = field(default_factory=Block)
    """With the snapshots that questions read."""
    plain: Block = field(default_factory=Block)
    """Without them, to run inside another step."""
    effects: tuple[Effect, ...] = ()


def read_effects(scene: CardScene, sentences: Sequence[Sentence], doubt: Snag | None = None) -> Effects:
    """`doubt` is unread text that comes before the effects and may change any of them."""
    parts = [part for sentence in sentences for part in effects_of(sentence)]
    known = len(scene.snags)
    steps, effects = [], []
    for number, (then, whole, tokens) in enumerate(parts, 1):
        gated = number > 1 and (then == "then" or (bool(then) and scene.readings["mid-then"] == "gates"))
        effects.append(Effect(number, extent(whole), bool(then), gated))
        with record() as recording:
            _effect(scene, effects[-1], then, tokens)
        steps.append(recording.block)
    if scene.replaced is not None:
        # A later effect may heal the character whose defeat was replaced.
        with record() as recording, when(scene.replaced):
            spare(Group.of(EVENT.card))
        steps[-1] += recording.block
    backward = [snag for snag in scene.snags[known:] if _REACHES_BACK.search(snag.text)]
    with record() as first:
        for snag in [*([doubt] if doubt else []), *backward][:1]:
            unread(snag.text, scene.card)
    with record() as numbered:
        for number, block in enumerate(steps, 1):
            snapshot(effect_label(number))
            include(block)
    return Effects(first.block + numbered.block, sum(steps, first.block), tuple(effects))


def _effect(scene: CardScene, effect: Effect, then: str, tokens: Sentence) -> None:
    number, text = effect.number, scene.text[slice(*effect.span)]
    needed = (
        range(1 if scene.readings["then-scope"] == "all" else number - 1, number)
        if effect.gated
        else range(0)
    )
    links: list[tuple[Link, str]] = [("then", str(earlier)) for earlier in needed]
    if number > 1 and not needed:
        links.append(("otherwise" if tokens and tokens[0].word == "otherwise" else "order", str(number - 1)))
    reached, fires, resolves = (effect_flag(name, number) for name in ("reached", "fires", "resolves"))
    scene.fires, scene.last_fallback, scene.fallback = fires, scene.fallback, None
    # The second half of a sentence is under the "if" or "may" that opens it.
    opened = effect_flag("fires", number - 1) if then == ", then" else TRUE
    going = ~s.GAME_OVER() if number > 1 and scene.readings["game-end"] == "at-once" else TRUE
    rule = "D15" if then == ", then" else "D12" if then else "D3"
    if then != ", then":
        scene.subjects = ()
    scene.sources = []
    with step("effect", text, rule, span=effect.span, name=str(number), links=links):
        with when(all_of(*(effect_flag("resolves", earlier) for earlier in needed))):
            with record() as sentence, when(opened & going):
                become(resolves, _sentence(scene, effect, tokens))
                if scene.fallback is None:
                    scene.fallback = let(~resolves)
                announce(CHANGED, scene.you)
            # An unread first word may be a mistyped "then", so nothing is known until after it.
            doubtful = (
                not then and number > 1 and bool(scene.snags) and _opens_strangely(scene.snags[-1], tokens)
            )
            if not doubtful:
                become(reached, True)
            include(sentence)
            if then == ", then":
                with when(~opened):
                    become(resolves, effect_flag("resolves", number - 1))
            if doubtful:
                become(reached, True)
        if needed:
            with otherwise():
                for earlier in needed:
                    with when(~effect_flag("resolves", earlier)):
                        note(f"it needs effect {earlier} fully resolved", rule=rule, kind="reason")
    scene.last_done = fires & resolves


def _sentence(scene: CardScene, effect: Effect, tokens: Sentence) -> Term:
    text, fires = scene.text[slice(*effect.span)], effect_flag("fires", effect.number)
    if effect.is_then and effect.number == 1:
        found: Read | Snag = Snag("then-without-effect", effect.span, text, '"then" has no effect before it')
    elif not tokens:
        found = Snag("unread", effect.span, text, 'nothing follows "then"')
    else:
        inherits = bool(scene.subjects) and tokens[0].word != "you"
        found = read(GRAMMAR, "sequel" if inherits else "effect", tokens, scene, gaps=_gaps)
    if not isinstance(found, Snag):
        full: Term = found.value
        return full
    optional = _opens_strangely(found, tokens) or any(token.word in ("if", "may", "can") for token in tokens)
    if not optional:
        become(fires, True)
    full = leave_unread(scene, found)
    if optional:
        become(fires, full)
    return full


def _opens_strangely(snag: Snag, tokens: Sentence) -> bool:
    return not tokens or (snag.span[0] <= tokens[0].span[0] < snag.span[1] and tokens[0].word not in _verbs())


@cache
def _verbs() -> frozenset[str]:
    return frozenset(word for rule in GRAMMAR.rules["act"] for word in getattr(rule.parts[0], "forms", ()))


def _gaps(tokens: Sequence[Token], start: int) -> Iterator[tuple[int, Sequence[Token]]]:
    """An unread clause at the end of a sentence, with no word that could regroup what comes before it."""
    tail = tokens[start:]
    joined = start > 0 and tokens[start - 1].word in ("to", ",", "may", "and", "or")
    verb = tail[0].word not in _NO_VERB and tail[0].raw.isalpha() and tail[0].raw.islower()
    if joined and verb and len(tail) > 1 and _SCOPE_WORDS.isdisjoint(token.word for token in tail):
        yield len(tokens), tail
