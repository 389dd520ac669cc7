"""The plain wordings: one for each form of the formal language, so that whatever is printed reads back.

A `said-state` follows "is", a `said-had` follows "has", and a `said-verbal` has a verb of its own.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from ..cards import tree as t
from ..cards.english.coordination import coordinate
from ..cards.lexicon import Lexicon
from ..text.grammar import Grammar, Guard, Rule, Synonym
from ..text.templates import H
from ..text.tokens import Token
from . import tree as q
from .entries import Entry

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
RELATIONS = {
    "exactly": "==",
    "at least": ">=",
    "at most": "<=",
    "more": ">",
    "less": "<",
    "not": "!=",
}
_WORDS = {"more": "more than", "less": "less than", "not": "other than"}
_BASES = {"has": "have", "is": "are", "can": "can", "does": "do"}


def plain_grammar(entries: Iterable[Entry]) -> Grammar:
    grammar = Grammar()
    grammar.synonym(Synonym("an", "a", "One article."))
    grammar.spellers["quoted"] = lambda text: (
        f'"{text}"' if isinstance(text, str) and '"' not in text else None
    )
    for topic in (_things, _predicates, _amounts, _claims, _questions):
        topic(grammar)
    for entry in entries:
        _entry(grammar, entry)
    return grammar


def quoted(tokens: Sequence[Token], start: int) -> Iterator[tuple[int, str]]:
    """A terminal: the words between two quote marks."""
    if tokens[start].word != '"':
        return
    marks = [number for number, token in enumerate(tokens) if token.word == '"']
    last = dict(zip(marks[::2], marks[1::2], strict=False)).get(start)
    if last is not None and last > start + 1:
        pairs = pairwise(tokens[start:last])
        yield last + 1, "".join(" " * (one.span[1] < two.span[0]) + two.raw for one, two in pairs).strip()


def instructions(grammar: Grammar, lexicon: Lexicon, verbs: Iterable[str]) -> None:
    """For `done`, with these verbs of the lexicon."""
    for verb in verbs:
        grammar.rule("said-verb", verb, verb)
    nouns = {sort: f"{sort}/{plural}" for sort, plural in lexicon.sorts.items()}
    nouns |= {unit: unit for unit in sorted(lexicon.units)}
    for opening in ("its own instructions have {said-player:actor}", "its own instructions"):
        deed = f"{opening} {{said-verb:verb}}"
        grammar.rule("said-atom", f"{deed} at all", q.Instructed(H.verb, H.actor))
        for what, words in nouns.items():
            counted = q.Instructed(H.verb, H.actor, what, H.bound, H.such)
            grammar.rule("said-atom", f"{deed} {{said-bound:bound}} {words} [{{said-such:such}}]", counted)
            several = words.rpartition("/")[2]
            extent = (
                f"the {'number' if '/' in words else 'amount'} of {several} [{{said-such:such}}] which {deed}"
            )
            grammar.rule("said-term", extent, q.Extent(counted.but(bound=None)))


def _things(grammar: Grammar) -> None:
    rule = grammar.rule
    for player, words, whose in ((q.YOU, "you", "your"), (q.OPPONENT, "your opponent", "your opponent 's")):
        rule("said-player", words, player)
        rule("said-player-whose", whose, player)
    grammar.include("said-thing", "said-player", "said-other", "said-effect")
    rule("said-thing", "this card", q.THIS)
    rule("said-thing", "it", q.IT)
    rule("said-effect", "effect {number}", q.EffectRef(H.number))
    rule("said-effect", "{quoted}", q.EffectRef(words=H.quoted))
    grammar.include("said-whose", "said-player-whose")
    rule("said-whose", "its", q.IT)
    rule("said-whose", "{said-thing:it} 's", H.it, lambda one: one not in (q.YOU, q.IT))
    for index, ordinal in enumerate(ORDINALS):
        rule("said-ordinal", ordinal, index)
    rule("said-moment", "at the start", q.START)
    rule("said-moment", "afterwards", q.END)
    rule("said-moment", "on arriving at {said-effect:it}", H.it)


def _predicates(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("said-bound", "no", q.NONE)
    for relation in RELATIONS:
        bound = t.Quantity(relation, t.Number(H.number))
        rule("said-bound", f"{_WORDS.get(relation, relation)} {{number}}", bound)
        rule(
            "said-relation",
            "is" if relation == "exactly" else f"is {_WORDS.get(relation, relation)}",
            relation,
        )
    grammar.include("said-predicate", "said-verbal")
    rule("said-verbal", "has/have {said-had:it}", H.it)
    rule("said-predicate", "is/are {said-state:it}", H.it)
    rule("said-predicate", "is/are not {said-state:it}", t.Not(H.it))
    rule("said-predicate", "does/do not {said-verbal:it}", t.Not(H.it))
    rule("said-state", "the same as {said-thing:other}", q.Same(H.other))
    rule("said-state", r"such that \[ {said-claim:claim} \]", q.Such(H.claim))
    grammar.include("said-test", "said-predicate")
    rule("said-test", "{said-moment:moment} {said-predicate:it}", q.At(H.moment, H.it))
    rule("said-test", r"\[ {said-list:it} \]", H.it)
    for word, joined in (("and", t.AllOf), ("or", t.AnyOf)):
        coordinate(grammar, "said-list", "said-test", word, joined)
    rule("said-such", "that {said-test:it}", H.it, lambda test: not isinstance(test, t.AllOf | t.AnyOf))
    rule("said-such", "that {said-list:it}", H.it)
    grammar.bracket("said-test", "said-predicate")


def _amounts(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("said-term", "{number}", t.Number(H.number))
    grammar.include("said-term", "said-tally")
    rule("said-term", "{said-moment:moment} , {said-tally:it}", q.At(H.moment, H.it))
    rule(
        "said-term", "the sum , over {said-members:members} , of {said-tally:each}", q.Sum(H.members, H.each)
    )
    grammar.include("said-members", "said-group")
    rule("said-members", "{said-group:it} {said-moment:moment}", q.At(H.moment, H.it))
    rule("said-term", r"\[ {said-sum:it} \]", H.it)
    grammar.bracket("said-tally")
    grammar.include("said-amount", "said-sum", "said-term")
    for operation in ("plus", "minus", "times"):
        rule(
            "said-sum",
            f"{{said-term:left}} {operation} {{said-term:right}}",
            t.Arithmetic(operation, H.left, H.right),
        )
    for operation, words in (("at most", "smaller"), ("at least", "greater")):
        pattern = f"the {words} of {{said-term:left}} and {{said-term:right}}"
        rule("said-sum", pattern, t.Arithmetic(operation, H.left, H.right))


def _claims(grammar: Grammar) -> None:
    rule = grammar.rule
    rule("said-clause", "{said-thing:subject} {said-predicate:predicate}", q.Says(H.subject, H.predicate))
    grammar.include("said-atom", "said-clause")
    rule("said-atom", "{said-moment:moment} {said-clause:it}", q.At(H.moment, H.it))
    rule("said-change", "stays/stay the same", q.Change("same"))
    for way in ("up", "down"):
        rule("said-change", f"goes/go {way}", q.Change(way))
        rule("said-change", f"goes/go {way} by {{said-bound:bound}}", q.Change(way, H.bound))
    rule("said-atom", "{said-tally:amount} {said-change:change}", q.Says(H.amount, H.change))
    rule("said-atom", "{said-tally:amount} does not {said-change:change}", q.Says(H.amount, t.Not(H.change)))
    compared = q.Relation(H.left, H.relation, H.right)
    rule("said-atom", "{said-amount:left} {said-relation:relation} {said-amount:right}", compared)
    rule("said-atom", "this is allowed", q.Truth())
    rule("said-atom", r"\[ {said-compound:it} \]", H.it)
    rule("said-atom", r"it is not so that \[ {said-claim:it} \]", t.Not(H.it))
    grammar.bracket("said-clause")
    grammar.include("said-claim", "said-compound", "said-atom")
    for word, joined in (("and", t.AllOf), ("or", t.AnyOf)):
        coordinate(grammar, "said-compound", "said-atom", word, joined)
    rule("said-compound", "{said-atom:one} if and only if {said-atom:other}", q.Iff(H.one, H.other))
    rule("said-condition", "in every state", q.Truth())
    grammar.include("said-condition", "said-claim")


def _questions(grammar: Grammar) -> None:
    asked = {"can": "can it happen that", "always": "is it always so that", "never": "is it never so that"}
    told = {"can": "it can happen that", "always": "", "never": "it never happens that"}
    for mode, words in asked.items():
        plain, assuming = q.Query(mode, H.claim), q.Query(mode, H.claim, (H.given,))
        grammar.rule("said-question", f"{words} {{said-claim:claim}}", plain)
        grammar.rule("said-question", f"{words} {{said-claim:claim}} , if {{said-claim:given}}", assuming)
        grammar.rule("said-statement", f"{told[mode]} {{said-claim:claim}}", plain)
        grammar.rule(
            "said-statement", f"if {{said-claim:given}} , {told[mode]} {{said-claim:claim}}", assuming
        )
    grammar.include("said-query", "said-question", "said-statement")


def _entry(grammar: Grammar, entry: Entry) -> None:
    rule, name = grammar.rule, entry.id
    stand = q.Stand(entry.subject)
    if entry.subject not in ("", "you", "opponent", "it") and all(
        one.template != stand for one in grammar.rules.get("said-other", ())
    ):
        rule("said-other", entry.subject, stand)
    if entry.kind == "thing":
        if entry.sort:
            rule("said-other", f"{{said-whose:owner}} {entry.words}", q.Member(H.owner, name))
        elif entry.key not in ("you", "opponent", "this"):
            rule("said-other", f"the {entry.words}", q.Root(entry.key))
        rule("said-had", f"a {entry.words} [{{said-such:such}}]", q.Linked(name, H.such))
        return
    verb, rest = re.split(r"[ |]", entry.words, maxsplit=1)
    if entry.kind == "flag":
        rule(*predicate(verb, rest), q.Flag(name))
        if verb in ("can", "has"):
            denial = "cannot" if verb == "can" else "has/have not"
            grammar.rules["said-predicate"][:0] = _rules(
                "said-predicate", f"{denial} {rest}", t.Not(q.Flag(name))
            )
    elif entry.kind in ("number", "group", "counts"):
        _counted(grammar, entry, verb, rest)
    else:
        values = {"player": "said-player", "word": f"said-value-{_slug(name)}" if entry.values else "quoted"}
        slot = rest.replace("{whose}", "{said-player-whose:value}")
        slot = slot.replace("{}", f"{{{values.get(entry.kind, 'quoted')}:value}}")
        for value in entry.values if entry.kind == "word" else ():
            rule(values["word"], value.replace("_", " ") or "nothing", value)
        if entry.subject == "it":
            rule("said-clause", f"it {verb} {slot}", q.Says(stand, q.Valued(name, H.value)))
            rule("said-clause", f"it {verb} not {slot}", q.Says(stand, t.Not(q.Valued(name, H.value))))
        else:
            rule(*predicate(verb, slot), q.Valued(name, H.value))


def _counted(grammar: Grammar, entry: Entry, verb: str, rest: str) -> None:
    rule, name = grammar.rule, entry.id
    before, noun, after = counted_parts(rest)
    if not noun:
        rule(*predicate(verb, f"{before} 0"), q.Bounded(name, q.NONE))
    such = {"group": "[{said-such:such}]", "counts": "[named {quoted:name}]"}.get(entry.kind, "")
    rule(
        *predicate(verb, f"{before} {{said-bound:bound}} {noun} {after} {such}"),
        q.Bounded(name, H.bound, H.such, H.name),
    )
    if entry.key.startswith("every("):
        there = q.Says(q.Stand(entry.subject), q.Bounded(name, H.bound, H.such))
        grammar.rules["said-clause"][:0] = [
            *_rules("said-clause", f"there is {{said-bound:bound}} {noun} {such}", there, _is_of_one),
            *_rules("said-clause", f"there are {{said-bound:bound}} {noun} {such}", there),
        ]
    one, several = noun.partition("/")[0], noun.rpartition("/")[2]
    tally = q.Tally(H.owner, name, H.such, H.name)
    if not noun:
        rule("said-tally", f"{{said-whose:owner}} {re.sub(r'^an? | of$', '', before.strip())}", tally)
        return
    things = f"{several} that {{said-thing:owner}} {_forms(verb)} {before} {after} {such}"
    rule("said-tally", f"the {'number' if '/' in noun else 'amount'} of {things}", tally)
    if entry.kind == "group":
        rule("said-group", f"the {things}", tally)
        nth = f"{{said-whose:owner}} {{said-ordinal:index}} {one} {after}"
        rule("said-other", nth, q.Member(H.owner, name, H.index))


def counted_parts(rest: str) -> tuple[str, str, str]:
    """The words before the number, its noun, and the words after."""
    before, _, following = rest.partition("{}")
    noun, _, after = following.strip().partition(" ")
    return before, noun, after


def predicate(verb: str, rest: str) -> tuple[str, str]:
    """Its category and its pattern."""
    special: Mapping[str, str] = {"is": "said-state", "has": "said-had"}
    return (special[verb], rest) if verb in special else ("said-verbal", f"{_forms(verb)} {rest}")


def base_of(verb: str) -> str:
    return _BASES.get(verb) or re.sub(r"(?<=ss|sh|ch)es$|s$", "", verb)


def _forms(verb: str) -> str:
    return verb if verb == base_of(verb) else f"{verb}/{base_of(verb)}"


def _is_of_one(there: q.Says) -> bool:
    return bool(there.predicate.bound.amount == t.Number(1))


def _slug(name: str) -> str:
    return re.sub(r"\W", "-", name)


def _rules(category: str, pattern: str, template: Any, guard: Guard | None = None) -> list[Rule]:
    alone = Grammar()
    alone.rule(category, pattern, template, guard)
    return alone.rules[category]
