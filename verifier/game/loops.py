"""What a game says of itself, so that loops and clashes can be found without naming it.

Play is endless only if all that it uses up comes back. What comes back is named by tokens: an event by its
name, and a change of the state by the functions here.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field

from ..cards import tree as t
from ..cards.reading import Context
from ..files.records import Card
from ..lang.builder import record
from ..lang.groups import Predicate
from ..lang.program import Block, Procedure, Statement
from ..lang.terms import TRUE, Field, Term, Value, Var
from ..results import StateData
from ..values import by_value, immutable

INTERRUPTS = "interrupts"
"""The token of an ability that moves cards in the middle of another's verb."""


_NO_RULE = Block()


def raised(counter: Field) -> str:
    return f"+{counter.name}"


def lowered(counter: Field) -> str:
    """By some amount, and not by being reset."""
    return f"-{counter.name}"


def moved(place: Field, start: Value = "", end: Value = "") -> str:
    """A thing gets from one value of the field to another, in any number of steps. One of them may be left out."""
    return f"{place.name}:{start}>{end}"


def step(place: Field, start: Value, end: Value) -> tuple[str, ...]:
    """All that one move of a thing gives."""
    return moved(place, start, end), moved(place, start), moved(place, end=end)


def altered(figure: Field) -> str:
    return f"~{figure.name}"


def made(sort: str) -> str:
    return f"new {sort}"


@by_value
class Need:
    """One of these tokens must come again and again."""

    tokens: tuple[str, ...]
    own: bool = False
    """It must concern a copy of the card itself."""
    about: str = "true"
    """Filled in by the analysis: the cards that it must concern."""


@by_value
class Price:
    """What is surely used up, each time that something is done."""

    needs: tuple[Need, ...] = ()
    takes: tuple[tuple[str, int], ...] = ()
    """At least so much of what each token brings."""
    whole: bool = False
    """Of a verb: it does nothing without this price."""
    gates: bool = True
    """Of a verb: it is not done in full without this price."""

    @staticmethod
    def of(token: str, amount: int) -> Price:
        return Price((Need((token,)),), ((token, amount),), True) if amount > 0 else Price()

    def __add__(self, other: Price) -> Price:
        sure = [one for one in (self, other) if one.gates]
        return Price(sum((one.needs for one in sure), ()), sum((one.takes for one in sure), ()))


def least(wanted: t.Things | t.Measure | None) -> int:
    """How many things, or how much, a verb that is done in full was surely done to."""
    if isinstance(wanted, t.Narrowed):
        return least(wanted.things)
    if isinstance(wanted, t.Both):
        return sum(map(least, wanted.items))
    match getattr(wanted, "quantity", None):
        case t.Quantity(relation="" | "exactly", amount=t.Number(value=value)):
            return value
    return int(wanted == t.THIS)


def recorded(write: Callable[[], object]) -> Block:
    with record() as recording:
        write()
    return recording.block


def is_this(things: t.Things | None) -> bool:
    """Or has it among several."""
    if isinstance(things, t.Both):
        return any(map(is_this, things.items))
    return getattr(things, "things", things) == t.THIS


@immutable
class Use:
    """One way in which a card's text, or a rule about the card, comes to run."""

    price: Price = Price()
    """Its event is among the needs. With none it is free, and counts only where it changes something."""
    body: Block = field(default_factory=Block)
    trees: tuple[t.AbilityTree, ...] = ()
    condition: Term = TRUE
    """Of its event, which is the first of its needs."""
    rule: Block = _NO_RULE
    """The game's own part, which is the same for all cards of a kind."""
    usual: bool = False
    """A plain use has the same `rule` at no higher price."""
    includes: str = ""
    """The event by which `rule` would call `body`."""
    place: str = ""
    """Where the card is as `rule` begins."""
    of_any_card: bool = False
    """Its "this" may be another card."""
    standing: bool = False
    """It only goes along with what else happens."""
    by_chance: bool = False
    phases: tuple[str, ...] = ()
    """It happens only in these."""
    also: tuple[str, ...] = ()
    """Tokens that it gives and that its statements do not show."""


@immutable
class Conduct:
    """All that one card can do within a turn."""

    uses: Sequence[Use]
    figures: Mapping[Field, Value] = field(default_factory=dict)
    """One that is left out may be anything."""
    replaces: Sequence[str] = ()
    forbids: Sequence[str] = ()
    """Each by the event that its text handles."""


@by_value
class Setting:
    """A position, with the moves to try there, or else with a text to resolve."""

    state: StateData
    moves: tuple[str, ...] = ()
    text: str = ""


class LoopRules(ABC):
    period: str
    """What a loop must stay within: "turn" or "round"."""
    goes_on: Term
    """That the game is still in the period in which a setting begins."""
    this: Var
    subject: Var
    """The card that an event concerns."""
    places: Sequence[Field]
    """Fields of few values. A thing that leaves one value without end must come back to it. The zone is first."""
    phase: Field | None = None
    """The one of them that is the game's phase."""
    fixed: frozenset[str] = frozenset()
    """The zones that nothing leaves."""
    counters: Mapping[Field, tuple[Need, ...]]
    """Numbers that are never negative, each with what makes room in it where a verb caps it."""
    stocks: Mapping[str, str]
    """In players' words, the tokens that a `Price` can take."""
    figures: Sequence[Field]
    """What cards are told apart by."""
    kind: Field
    """The one of them on which a `rule` turns."""
    alterable: Sequence[Field]
    """Figures, or fields that are added to figures, that cards can change. Tags are only ever added."""
    axioms: Mapping[Field, Predicate] = {}
    """What is true of a thing whose ref in that field is not missing."""
    clocks: Sequence[Field] = ()
    """Numbers that are compared with one another to tell which came first."""
    ages: Mapping[Field, int] = {}
    """Numbers that only grow, each with the value from which nothing tells them apart."""
    spent: Mapping[str, tuple[Var, Term]]
    """By sort, the things that no rule looks for again."""
    procedures: Mapping[str, Mapping[str, Procedure]]
    """The rules' own tables."""
    implies: Mapping[str, tuple[str, ...]]
    """What a token gives besides, without limit. A write to a field of the step has the field's name."""
    provisos: Mapping[str, tuple[Need, ...]]
    """What an event, or a verb's step, cannot happen for ever without. "Own" is the event's card."""
    leaving: frozenset[str] = frozenset()
    """The events whose card leaves the zone that it was picked in."""
    relays: frozenset[str] = frozenset()
    """The rules that a trace cites where it only says that an ability is triggered or begins."""
    nested: str = ""
    """An event whose card is out of reach until its text has resolved, so that it cannot nest for ever."""

    @abstractmethod
    def conduct(self, card: Card, context: Context) -> Conduct:
        """Of a card that is read in full. Leaving out a use would clear a loop."""

    @abstractmethod
    def plain_uses(self) -> Sequence[Use]:
        """What the rules can do by themselves, and with any card whose text takes no part."""

    @abstractmethod
    def price(self, do: t.Do) -> Price:
        """Of a verb that is done in full. Saying less is safe."""

    @abstractmethod
    def cuts_in(self, event: str) -> bool:
        """Whether what handles the event may move things before the verb goes on, without saying INTERRUPTS."""

    def can_stop(self, event: str) -> bool:
        """Whether it is announced for a verb that may then not be done."""
        return False

    @abstractmethod
    def settings(self, cards: Sequence[Card], context: Context) -> Iterable[Setting]:
        """Where to look for a loop of these cards, plainest first."""

    @abstractmethod
    def provocations(self, cards: Sequence[Card], event: str, context: Context) -> Iterable[Setting]:
        """In which the event happens, with one copy of each card that replaces it."""

    @abstractmethod
    def is_ordering(self, decision: Statement) -> bool:
        """Whether it decides which of several abilities comes first."""
