"""Reads a text into abilities."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from verifier import game as g
from verifier.game import immutable
from verifier.game import tree as t

from ..cards.book import Book, Setting
from ..cards.powers import Moment, Occasion
from ..cards.spells import Spell
from ..state import schema as s
from .binding import MagicBinder
from .lexicon import LEXICON
from .lowering import Magic, Manner
from .vocabulary import TERMINALS

Passage: TypeAlias = g.Passage[MagicBinder, Magic]

ANY_OCCASION = Occasion(
    g.Var(s.CASTINGS.ref, "casting"),
    g.Var(s.PIECES.ref, "caster"),
    g.Var(s.PIECES.ref, "target"),
    g.Var(g.INT, "version"),
    g.Var(g.TEXT, "type"),
    g.Var(g.INT, "dice"),
    g.Var(s.PIECES.ref, "bearer"),
)
"""For an ability that is taken by itself."""


@immutable
class Text:
    spell: Spell
    """Whose it is."""
    words: str
    passages: Sequence[Passage]
    slips: tuple[g.Slip, ...] = ()
    read_back: g.ReadBack | None = None


def read_text(spell: Spell, words: str, context: g.Context) -> Text:
    if not words:
        return Text(spell, words, ())
    key = (Text, spell.name, repr(spell.figures), words)
    if key not in context.memo:
        reader = MagicReader(spell, words, context)
        context.memo[key] = Text(spell, words, reader.read(), tuple(reader.slips), reader.read_back())
    text: Text = context.memo[key]
    return text


def bare_setting(context: g.Context) -> Setting:
    return Setting(Book([]), Book([]), context)


class MagicReader(g.Reader[MagicBinder, Magic]):
    then_marks = ()
    needs_effect_before_then = False

    def __init__(self, spell: Spell, words: str, context: g.Context) -> None:
        self._spell, self._context = spell, context
        super().__init__(LEXICON, words, TERMINALS, context.take)

    def binder(self) -> MagicBinder:
        return MagicBinder(self._spell, self.text, self._context.pool)

    def lowering(self) -> Magic:
        run = Magic(bare_setting(self._context), ANY_OCCASION, self._spell, self.text, Manner(known=False))
        run.defers = False
        return run

    def usual_heading(self) -> t.Heading:
        return t.Heading((Moment.EFFECT if self._spell.castable else Moment.CARRIED).value)

    def respelt(self, printed: list[g.Token]) -> list[g.Token]:
        """A spell's own name, at the start of a sentence, is "the spell"."""
        name = [token.word for token in g.tokenise(g.tidy(self._spell.name))]
        tokens: list[g.Token] = []
        for token in printed:
            tokens.append(token)
            start = len(tokens) - len(name)
            opens = start == 0 or (start > 0 and tokens[start - 1].word in (".", g.LINE))
            if self._spell.castable and opens and [one.word for one in tokens[start:]] == name:
                span = g.extent(tokens[start:])
                tokens[start:] = [g.Token(word, word, span) for word in ("the", "spell")]
        return tokens

    def runs_on(self, passage: Passage, line: Sequence[g.Token]) -> bool:
        return isinstance(passage.opening, t.Heading)

    def interrupts(self, opening: g.Node, passage: Passage | None) -> bool:
        return isinstance(opening, t.Heading | t.Trigger)
