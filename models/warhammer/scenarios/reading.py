"""One spell as an ability: it is cast, answered and resolved."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from verifier import game as g

from ..cards.book import Book, Setting
from ..cards.caveats import caveats
from ..cards.shelf import Shelf
from ..cards.spells import Spell
from ..language.wording import ending, item_sentence, spell_sentences
from ..rules import dispelling
from ..rules.casting import MOST_DICE, Attempt, allowed, between_spells, require_all, roll_to_cast
from ..rules.phase import roll_winds
from ..rules.resolution import Resolution
from ..state import schema as s
from ..state.roster import cell
from .names import question_names
from .scripts import arcane_items, cards_in_play, setting_for, stop_at_unread
from .state_file import read_state
from .whole_phase import card_facts, dispeller, some_dice, writable

_PLAIN_ARMY = {"wizards": [{"level": 2}], "units": 1}
_USUAL_POOLS = 7, 4
_PLAIN_NOTE = (
    "No wizard or unit is given, so each side has a level 2 wizard and a plain unit."
    " Where no pool is given either, they hold 7 and 4 dice."
)


def read_card(card: g.Card, context: g.Context) -> g.Reading:
    shelf = Shelf(context, card)
    spell = shelf.take(card.name)
    return _reading(card, spell, Setting(shelf.book, context, "free"))


def card_scenario(request: g.Request) -> g.Scenario:
    assert request.card is not None
    context, shelf = request.context, Shelf(request.context, request.card)
    spell = shelf.take(request.card.name)
    start, premise, others, notes = None, g.lift(True), [], []
    if request.state is None:
        book = Book(card for card in [spell, *shelf.take_all()] if card is spell or not card.unread)
        setting = Setting(book, context, "free")
        notes.append("The spell is cast in your Magic phase, after the winds, with no unread card in play.")
        ready = s.TURN().eq(s.YOU) & s.WINDS_ROLLED()
        premise = g.all_of(ready, writable(book), *(fact.claim for fact in card_facts(book)))
    else:
        start = read_state(request.state, shelf)
        if not g.things(start, s.PIECES.name):
            start = read_state(_with_plain_armies(request.state, start), shelf)
            notes.append(_PLAIN_NOTE)
        setting = setting_for(shelf, context, start)
        items = [
            item for piece in g.things(start, s.PIECES.name) for item in arcane_items(shelf, start, piece)
        ]
        others = [*cards_in_play(shelf, start), *items]
    reading = _reading(request.card, spell, setting)
    ability = reading.ability(request.ability)
    with g.record() as recording:
        g.snapshot(g.START)
        stop_at_unread(others)
        g.include(ability.body)
    return g.Scenario(
        recording.block,
        question_names(shelf, setting.book),
        start,
        premise,
        effects=ability.effects,
        notes=(*caveats([spell, *others], ability.body), *notes),
    )


def _with_plain_armies(state: g.StateFile, store: g.Store) -> g.StateFile:
    sides = {side: {**(state.data.get(side) or {}), **_PLAIN_ARMY} for side in s.SIDES.members}
    if not state.data.keys() & {*s.SIDES.members, "winds_rolled"}:
        casting_first = s.SIDES.members if cell(store, s.TURN) == s.TURN.default else s.SIDES.members[::-1]
        for side, dice in zip(casting_first, _USUAL_POOLS, strict=True):
            sides[side]["dice"] = dice
    return replace(state, data={**state.data, **sides})


def _reading(card: g.Card, spell: Spell, setting: Setting) -> g.Reading:
    sentences = spell_sentences(spell, setting) if spell.castable else {"Item": item_sentence(spell)}
    text = "\n".join([*sentences.values(), *filter(None, [spell.unread])])
    whole = (0, len(text))
    failures: tuple[g.ParseFailure, ...] = ()
    if spell.unread:
        cause = "the model follows a spell's figures, and cannot express this"
        failures = (
            g.ParseFailure("unread", (len(text) - len(spell.unread), len(text)), spell.unread, cause),
        )
    if not spell.castable:
        item = g.Ability("constant", whole, False, failures=failures, heading=text)
        return g.Reading(card, text, (item,), notes=spell.doubts)
    stages = _Stages(text, sentences)
    with g.record() as recording:
        stop_at_unread([spell])
        _cast_and_resolve(spell, setting, stages)
    heading = f"It ends {ending(spell, setting)}"
    ability = g.Ability(spell.kind, whole, True, recording.block, tuple(stages.effects), failures, heading)
    return g.Reading(card, text, (ability,), notes=caveats([spell], recording.block))


class _Stages:
    """Numbers the stages as effects."""

    def __init__(self, text: str, sentences: dict[str, str]) -> None:
        self._text, self._sentences = text, sentences
        self.effects: list[g.Effect] = []

    @contextmanager
    def stage(
        self, title: str, rule: str, link: tuple[g.Link, str] | None, reached: g.Term
    ) -> Iterator[g.Var]:
        """Yields the flag that it was fully resolved, which is true until the stage says otherwise."""
        number, sentence = len(self.effects) + 1, self._sentences[title]
        span = self._text.index(sentence), self._text.index(sentence) + len(sentence)
        self.effects.append(g.Effect(number, span))
        g.snapshot(g.effect_label(number))
        with g.step("effect", sentence, rule, span=span, name=str(number), links=[link] if link else []):
            g.become(g.effect_flag("reached", number), reached)
            with g.when(g.effect_flag("reached", number)):
                g.become(g.effect_flag("fires", number), True)
                g.become(g.effect_flag("resolves", number), True)
                yield g.effect_flag("resolves", number)


def _cast_and_resolve(spell: Spell, setting: Setting, stages: _Stages) -> None:
    name = g.lift(spell.name)
    with stages.stage("Winds", "W2", None, g.TRUE):
        roll_winds(setting)
    with stages.stage("Cast", "W16", None, g.TRUE) as was_cast:
        require_all(between_spells())
        attempt = _declare(spell)
        require_all(allowed(setting.book, attempt))
        irresistible = g.let(roll_to_cast(setting, attempt))
        g.become(was_cast, s.PENDING().present)
    with stages.stage("Dispel", "W27", ("then", "2"), was_cast & ~irresistible) as dispelled:
        _answer(setting)
        g.become(dispelled, ~s.PENDING().present)
    links: list[tuple[g.Link, str]] = [("otherwise", "3")]
    links += [("then", "4")] * 4
    # The state is legal again only after the last stage.
    with g.step("verb", "resolve the spell", "W36"):
        for stage, link in zip(Resolution(setting, name, irresistible).stages, links, strict=True):
            with stages.stage(stage.title, stage.rule, link, was_cast & ~dispelled):
                stage.write()


def _declare(spell: Spell) -> Attempt:
    """The caster has the spell for the sake of the step, whether or not the state says so."""
    side = s.TURN()
    caster = g.pick(s.of_side(s.PIECES.all if spell.bound else s.WIZARDS, side), side, "the caster")
    g.require(caster.present, "the side whose turn it is has no caster", "W13")
    boosts = len(spell.casting_values) - 1
    version = g.choose(side, "the version (0 is the basic one)", 0, boosts) if boosts else g.lift(0)
    return Attempt(caster, g.lift(spell.name), version, s.PIECES.nothing, some_dice(side, MOST_DICE))


def _answer(setting: Setting) -> None:
    side = dispelling.DEFENDER
    with g.branch(side, "the answer") as answer:
        with answer.option("decline"):
            pass
        with answer.option("dispel", s.DICE(side) > 0):
            wizard = dispeller(side, dispelling.able_wizards(side))
            dispelling.dispel_pending(setting, wizard, some_dice(side, s.POOL_LIMIT))
        if setting.book.offers("auto_dispel"):
            readers = dispelling.able_wizards(side).where(lambda one: dispelling.has_scroll(setting, one)[0])
            with answer.option("scroll", readers.any()):
                dispelling.read_scroll(setting, g.pick(readers, side, "the reader"))
