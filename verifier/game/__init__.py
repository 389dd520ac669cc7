"""The API that a game is written in. A game imports nothing else of the verifier."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from ..asking.words import OWN, QuestionWords
from ..cards import preferences, queries, tree
from ..cards.binding import Binder, Mention, obscured
from ..cards.english.amounts import comparisons
from ..cards.english.coordination import coordinate
from ..cards.english.inflection import plural, verb_synonyms
from ..cards.english.synonyms import Restatement, inside
from ..cards.layout import DIVIDER, LINE
from ..cards.lexicon import Lexicon, Reminder, Role
from ..cards.lowering import Chosen, Connectives, Lowering, anything
from ..cards.read_back import ReadBack, SaidAs
from ..cards.reader import Passage, Reader
from ..cards.reading import Ability, Context, Effect, Reading
from ..cards.together import (
    History,
    LastingEffects,
    Modified,
    Queue,
    Script,
    Together,
    Triggered,
    events_in,
)
from ..cards.wording import notes_of, wording
from ..errors import InputError, Place, suggest
from ..files.documents import read_document
from ..files.entries import unmodelled_fields
from ..files.formats import Format
from ..files.names import code_key, folded, name_key
from ..files.records import Card, Pool, Source, StateFile
from ..files.tables import Table
from ..lang.builder import (
    TABLE,
    Recording,
    assign,
    become,
    branch,
    chance,
    choose,
    collect,
    each,
    emit,
    first,
    include,
    increase,
    let,
    may,
    new,
    note,
    otherwise,
    pick,
    procedure,
    record,
    repeat,
    require,
    roll,
    run,
    snapshot,
    step,
    subset,
    successes,
    times,
    unread,
    unverified,
    update,
    variable,
    when,
)
from ..lang.fingerprint import fingerprint
from ..lang.groups import Group, Predicate
from ..lang.linking import Library
from ..lang.program import Block, Link, Procedure, Span, Statement
from ..lang.schema import BEFORE, Lemma, Schema, Sort, Store, add_things, put, things
from ..lang.terms import (
    BOOL,
    END,
    FALSE,
    INT,
    START,
    TEXT,
    TRUE,
    Const,
    Field,
    Operand,
    Term,
    Type,
    Var,
    all_of,
    any_of,
    at,
    conjuncts,
    enum,
    ite,
    lift,
    maximum,
    minimum,
    substitute,
    tags,
)
from ..question.names import Counts, Function, Names, View, effect_flag, effect_label
from ..results import NamedQuestion, QuestionReading, StateData
from ..text.failures import MisfitError, ParseFailure, Slip, UnmodelledError, WrongTypeError
from ..text.grammar import Grammar, Synonym
from ..text.nodes import Node, find, rewrite, walk
from ..text.parser import Terminal
from ..text.templates import H, amended
from ..text.tokens import Phrases, Token, extent, number, tidy, tokenise, unaccented
from ..values import by_value, immutable
from . import loops
from .base import AnyMove, CardText, Game, LooseEnd, Move, Request, Scenario, Switch, kept_for_the_cards
from .scripts import MOVE_KIND, script
from .table_view import TableView

if TYPE_CHECKING:
    from ..asking import tree as question_tree
else:

    def __getattr__(name: str) -> ModuleType:
        """Most commands need no question's tree, and its classes take time to make."""
        if name != "question_tree":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module("..asking.tree", __name__)


__all__ = [
    "BEFORE",
    "BOOL",
    "DIVIDER",
    "END",
    "FALSE",
    "INT",
    "LINE",
    "MOVE_KIND",
    "OWN",
    "START",
    "TABLE",
    "TEXT",
    "TRUE",
    "Ability",
    "AnyMove",
    "Binder",
    "Block",
    "Card",
    "CardText",
    "Chosen",
    "Connectives",
    "Const",
    "Context",
    "Counts",
    "Effect",
    "Field",
    "Format",
    "Function",
    "Game",
    "Grammar",
    "Group",
    "H",
    "History",
    "InputError",
    "LastingEffects",
    "Lemma",
    "Lexicon",
    "Library",
    "Link",
    "LooseEnd",
    "Lowering",
    "Mention",
    "MisfitError",
    "Modified",
    "Move",
    "NamedQuestion",
    "Names",
    "Node",
    "Operand",
    "ParseFailure",
    "Passage",
    "Phrases",
    "Place",
    "Pool",
    "Predicate",
    "Procedure",
    "QuestionReading",
    "QuestionWords",
    "Queue",
    "ReadBack",
    "Reader",
    "Reading",
    "Recording",
    "Reminder",
    "Request",
    "Restatement",
    "Role",
    "SaidAs",
    "Scenario",
    "Schema",
    "Script",
    "Slip",
    "Sort",
    "Source",
    "Span",
    "StateData",
    "StateFile",
    "Statement",
    "Store",
    "Switch",
    "Synonym",
    "Table",
    "TableView",
    "Term",
    "Terminal",
    "Together",
    "Token",
    "Triggered",
    "Type",
    "UnmodelledError",
    "Var",
    "View",
    "WrongTypeError",
    "add_things",
    "all_of",
    "amended",
    "any_of",
    "anything",
    "assign",
    "at",
    "become",
    "branch",
    "by_value",
    "chance",
    "choose",
    "code_key",
    "collect",
    "comparisons",
    "conjuncts",
    "coordinate",
    "each",
    "effect_flag",
    "effect_label",
    "emit",
    "enum",
    "events_in",
    "extent",
    "find",
    "fingerprint",
    "first",
    "folded",
    "immutable",
    "include",
    "increase",
    "inside",
    "ite",
    "kept_for_the_cards",
    "let",
    "lift",
    "loops",
    "maximum",
    "may",
    "minimum",
    "name_key",
    "new",
    "note",
    "notes_of",
    "number",
    "obscured",
    "otherwise",
    "pick",
    "plural",
    "preferences",
    "procedure",
    "put",
    "queries",
    "question_tree",
    "read_document",
    "record",
    "repeat",
    "require",
    "rewrite",
    "roll",
    "run",
    "script",
    "snapshot",
    "step",
    "subset",
    "substitute",
    "successes",
    "suggest",
    "tags",
    "things",
    "tidy",
    "times",
    "tokenise",
    "tree",
    "unaccented",
    "unmodelled_fields",
    "unread",
    "unverified",
    "update",
    "variable",
    "verb_synonyms",
    "walk",
    "when",
    "wording",
]
