"""What a game is. Games are written against this contract, and the analyses use nothing else of them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import field
from functools import cached_property, wraps
from pathlib import Path
from typing import Any

from ..asking.words import QuestionWords
from ..cards.reading import Ability as Ability
from ..cards.reading import Context as Context
from ..cards.reading import Effect
from ..cards.reading import Reading as Reading
from ..errors import InputError
from ..files.formats import Format
from ..files.records import Card, Source, StateFile
from ..files.tables import Table
from ..lang.linking import Library
from ..lang.program import Block, Names
from ..lang.schema import Lemma, Schema, Store
from ..lang.terms import TRUE, Term
from ..question.names import Names as QuestionNames
from ..results import NamedQuestion, QuestionReading, StateData
from ..text.failures import Slip
from ..values import by_value, immutable
from .loops import LoopRules
from .table_view import TableView


@by_value
class Switch:
    """An open reading of the rules that users can set."""

    values: tuple[str, ...]
    about: str
    rule: str = ""
    checked: bool = False
    """Whether `check` reports, unasked, the cards whose outcome turns on it."""
    touches: Callable[[Ability], bool] = lambda _: True
    """False for an ability that is the same under every value, which spares `check` reading it again."""


@by_value
class Request:
    """The step that a question is about: a card's ability, a script of moves, or else any one move."""

    context: Context
    card: Card | None = None
    ability: int | None = None
    moves: tuple[str, ...] = ()
    state: StateFile | None = None
    """A script always has one. Without one, an ability starts from any legal state."""
    in_force: tuple[tuple[str, Card], ...] = ()
    """Other cards whose text is in force, each with its owner."""
    skip_unread: bool = False
    last_move_only: bool = False
    """For `script`: the earlier moves only lead up to the step."""
    mentioned: tuple[str, ...] = ()
    """The quoted text of the question. Where it names a card, that card must have its printed figures."""
    names: frozenset[str] = frozenset()
    """The words of the question. What start states usually leave out is kept where it is among them."""
    comparing: bool = False
    """For `diff`, which must also cover the ways of using a card that a question about it leaves aside."""
    left_out: frozenset[str] = frozenset()
    """For `any_move`: the labels of cards that are not in the game."""


@immutable
class LooseEnd:
    """A point at which a script may stop although the game still owes a move."""

    condition: Term
    what: str
    """Such as "a spell still waits for its answer"."""
    missing: str
    """The moves that would finish it."""
    bears_on: Callable[[Names], bool]
    """Whether they could change a claim that reads these fields at the end."""


@immutable
class Scenario:
    body: Block
    """Any set-up, then `snapshot(START)`, then the step. Snapshots stand outside every branch and loop."""
    names: QuestionNames
    start: Store | None = None
    """The request's state, where it has one."""
    premise: Term = TRUE
    """What any first state meets, besides being legal, where none is given."""
    library: Library = field(default_factory=Library)
    effects: tuple[Effect, ...] = ()
    notes: tuple[str, ...] = ()
    loose_ends: tuple[LooseEnd, ...] = ()
    """Odds are refused where some run stops at one."""


@immutable
class Move:
    kind: str
    body: Block
    """Its `require`s come before it changes anything."""


@immutable
class CardText:
    """One card's part in the whole game, so that a proof can be kept or lost card by card."""

    card: Card
    abilities: tuple[tuple[str, Block], ...]
    """The words of each, and its statements."""
    belies: tuple[Lemma, ...] = ()
    """Facts that would be among the game's `lemmas` but for this card's figures."""


@immutable
class AnyMove:
    """Every move that there is. Each picks its own arguments, and spells itself in a note of kind "move"."""

    moves: tuple[Move, ...]
    names: QuestionNames
    library: Library = field(default_factory=Library)
    premise: Term = TRUE
    """What a witness's first state must meet for the game to write it and read it back. No proof uses it."""
    lemmas: tuple[Lemma, ...] = ()
    """Facts about the cards in use, true of any state that can be written. Proofs check that moves keep them."""
    unread: tuple[tuple[str, str], ...] = ()
    """Each card that has unread text and was not skipped, with those words."""
    notes: tuple[str, ...] = ()
    cards: tuple[CardText, ...] = ()
    """Those whose text is in force. A game that gives them must honour the request's `left_out`."""


def kept_for_the_cards(make: Callable[[Request], AnyMove]) -> Callable[[Request], AnyMove]:
    """For `any_move`: what is proved of the moves for one question then serves the next."""

    @wraps(make)
    def kept(request: Request) -> AnyMove:
        memo, key = request.context.memo, ("any move", request.skip_unread, request.left_out)
        if key not in memo:
            memo[key] = make(request)
        whole: AnyMove = memo[key]
        return whole

    return kept


class Game(ABC):
    name: str
    title: str
    schema: Schema
    editions: Mapping[str, Mapping[str, str]]
    """Each edition's readings, where they are not a switch's first value. The first is the default."""
    rival_editions: Sequence[str] = ()
    """Those that are also in use, so that a user who has chosen none is told where they answer otherwise."""
    switches: Mapping[str, Switch]
    rules: Mapping[str, str]
    """The text of each rule that the model cites, by its number."""
    questions: Sequence[NamedQuestion] = ()
    glossary: Mapping[str, str] = {}
    """The players' words for the names in questions, as `verifier.asking.entries` takes them."""
    view: TableView = TableView()
    figure_keys: Sequence[str]
    """The keys of a `[[card]]` that are this game's own."""
    list_keys: Sequence[str] = ()
    """Those of them that a spreadsheet cell splits into a list."""
    unmodelled_keys: Sequence[str] = ()
    """Further keys that bear on play, though not in the model. `diff` tells a change in one."""
    card_types: Sequence[str] = ()
    """The usual types, by which a row is known for a card where a spreadsheet has lost its header."""
    known_kinds: Mapping[str, Sequence[str]] = {}
    """By the key of the figure that lists them, the types or subtypes that exist whatever cards are loaded."""
    code_digits: int = 0
    """The length of its numeric codes, so that a zero lost by a spreadsheet is restored."""
    remarks: Sequence[str] = ()
    """Those of them that are not printed on the card, such as a source. A change in one is no difference."""
    bundled: Path | None = None
    """The folder of its own cards, used where no others are given. Folders inside it are not loaded."""
    always_known: Sequence[Path] = ()
    """Files of cards that are known whatever others are given."""
    players: Sequence[str] = ("you", "opponent")

    @abstractmethod
    def figures(self, entry: Table) -> Mapping[str, Any]:
        """Checks a card's own keys, and gives them as plain data that it would accept again."""

    @abstractmethod
    def read(self, card: Card, context: Context) -> Reading:
        """Never fails on a card's text: what it cannot read is a failure."""

    @abstractmethod
    def scenario(self, request: Request) -> Scenario:
        """For a request with a card or with moves."""

    @abstractmethod
    def write_state(self, store: Store) -> StateData:
        """As a state file, leaving out defaults. `scenario` must read it back to an equivalent store."""

    @abstractmethod
    def describe(self, store: Store, sort: str, thing: int) -> str:
        """What players would call a thing."""

    @cached_property
    def state_defaults(self) -> Mapping[str, Any]:
        """By key of a state file, each default that is not 0, false or empty."""
        found: dict[str, set[Any]] = {}
        for column in self.schema.fields.values():
            players = self.schema.sorts[column.type.of].members if column.type.kind == "ref" else ()
            if column.scope == "state" and column.type.kind != "tags":
                default = players[column.default - 1] if players and column.default else column.default
                found.setdefault(column.name.partition(".")[2], set()).add(default)
        # A key that means two things has no one default.
        return {key: default for key, (default, *others) in found.items() if default and not others}

    def plain_card(self, text: str, type_: str | None) -> Card:
        """The card for `--text` and `--type`."""
        entry = Table({} if type_ is None else {"type": type_}, Source("--type"))
        return Card(self.name, "This card", text, figures=self.figures(entry), source=Source("--text"))

    def plain_text(self, card: Card, context: Context) -> str:
        """The `text` of its reading. A game with many cards gives it without the cost of reading them."""
        return self.read(card, context).text

    def mismatches(self, reading: Reading) -> Iterable[Slip]:
        """Where a card's type or figures do not fit its text."""
        return ()

    def community_cards(self, path: Path) -> Sequence[Card] | None:
        """The cards of a file or folder in the format of the game's community; None if it is not one."""
        return None

    def community_formats(self, path: Path) -> Sequence[Format] | None:
        """The formats of play in a file of the game's community; None if it is not one."""
        return None

    def any_move(self, request: Request) -> AnyMove:
        raise InputError(f"questions about {self.title} are about one card", None, "Name one with --card.")

    def small_games(self, request: Request, fields: Names) -> Iterable[AnyMove]:
        """Parts of the whole game, smallest first, in which to look for a run that bears on `fields`.

        The first has the cards that the request mentions, by code or name.
        """
        return [self.any_move(request)]

    @property
    def has_loops(self) -> bool:
        """Told without loading its `loop_rules`."""
        return type(self).loop_rules is not Game.loop_rules

    @property
    def loop_rules(self) -> LoopRules | None:
        """None for a game in which loops and clashes are not looked for."""
        return None

    def readings_for(self, question: NamedQuestion, ability: Ability | None) -> Sequence[QuestionReading]:
        """A named question's readings, with the one that matters most for the ability first."""
        return question.readings

    def samples(self, request: Request) -> Iterable[StateData]:
        """Well-stocked states in which the request's ability can do much. They save `check` a search."""
        return ()

    def observables(self, abilities: Sequence[Ability]) -> Sequence[str]:
        """Numbers and flags of a state, in the question language, plainest first, from which `diff` words
        the condition under which these abilities differ."""
        return ()

    def question_words(self, context: Context) -> QuestionWords | None:
        """With them, questions and conditions can be put in English."""
        return None

    def vocabulary(self, context: Context) -> Hashable:
        """Works out, into the context's memo, what `read` gathers from the whole pool, and gives all of it in
        a stable order. Cached results then rest on that, not on every card. It may not turn on the readings."""
        return ()


def vocabulary_in_key(game: Game, context: Context) -> Hashable:
    """The vocabulary, with the look-ups behind it left out of the log, since the cache's key has it whole."""
    with context.pool.log.paused():
        return game.vocabulary(context)
