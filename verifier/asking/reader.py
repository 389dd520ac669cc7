"""Reads a question or a condition: every parse that makes sense is a reading, and none is guessed at."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from ..cards import tree as t
from ..cards.reading import Ability, Reading
from ..files.records import Card
from ..question.tidying import tidied, tidied_question
from ..text.failures import MisfitError, UnmodelledError
from ..text.grammar import Grammar
from ..text.nearest import why_no_parse
from ..text.nodes import find, walk
from ..text.parser import Chart, TooAmbiguousError
from ..text.tokens import Token, tidy, unaccented
from ..values import by_value
from . import tree as q
from .borrowing import Borrowing
from .formulas import Scope
from .language import Language
from .meaning import PLAIN, Meaning
from .plain import quoted
from .senses import as_meant, asks_for_a_deed, with_sorts_checked

MOST_READINGS = 6
_MOST_PARSES = 400
_SPEAKER = {
    "i": "you",
    "me": "you",
    "we": "you",
    "us": "you",
    "myself": "you",
    "my": "your",
    "our": "your",
    "am": "are",
}
_CONTRACTED = {"m": "are", "ve": "have", "re": "are"}
_BEFORE_A_GERUND = ("without", "by", "avoid", "avoids", "up")


class RefusalError(Exception):
    """`at` is the index of the first word that no reading gets past, where there is one."""

    def __init__(self, cause: str, at: int | None = None) -> None:
        super().__init__(cause)
        self.cause, self.at = cause, at


@by_value
class Meant:
    formula: str
    card: Card | None = None
    ability: int | None = None
    by_any: bool = False
    """It is enough that one of the card's abilities can do it."""


@by_value
class Setting:
    """What a question can be about."""

    card: Card | None
    ability: int | None
    titles: Sequence[str]
    """Of the cards that the question itself may name."""
    find: Callable[[str], Card]
    read: Callable[[Card], Reading]


class _Chart(Chart):
    @property
    def furthest(self) -> int:
        return max((at for at in self._edges if at < len(self._tokens)), default=0)


class QuestionReader:
    def __init__(self, language: Language, setting: Setting, text: str) -> None:
        self._language, self._setting = language, setting
        self.text = " ".join(tidy(text).split()).rstrip("?.! ")
        reader = language.words.reader(setting.card, self.text)
        if reader.asides:
            raise RefusalError("a question cannot have a remark in parentheses")
        self.tokens = _as_cards_say(reader.tokens, language)
        self._terminals = {**reader.terminals, "quoted": quoted, "card-title": self._title}
        self._plain = language.grammar_of({token.word for token in self.tokens})

    def questions(self) -> list[Meant]:
        """Raises `RefusalError` where there is no reading."""
        return self._readings("said-query", "asked-query", self._question)

    def condition(self) -> str:
        """As on a card, "2 cards" are met by more."""
        if self.tokens[:1] and self.tokens[0].word in ("if", "when", "while"):
            self.tokens = self.tokens[1:]
        found = self._readings("said-condition", "asked-claim", self._condition)
        if found[1:]:
            raise RefusalError(f"it can mean {' or '.join(one.formula for one in found)}")
        return found[0].formula

    def _readings(self, plain: str, category: str, mean: Callable[[Any], Iterator[Meant]]) -> list[Meant]:
        if not self.tokens:
            raise RefusalError("it is empty")
        errors: list[Exception] = []
        # What the tool prints has one meaning, whatever else people could mean by such words.
        if found := self._first_that_fit([list(self._parses(self._plain, plain)[0])], mean, []):
            return found
        trees, chart = self._parses(self.grammar, category)
        if not trees:
            cause = why_no_parse(self.grammar, self.tokens, self._terminals)
            rest = self.text[self.tokens[chart.furthest].span[0] :]
            stopped = f'it stops making sense at "{rest[:80]}"'
            raise RefusalError(
                stopped if cause.startswith("no phrase fits") else f"{stopped}: {cause}", chart.furthest
            )
        asking = category == "asked-query"
        ranked = sorted(
            ((_rank(tree, asking), _order(tree), tree) for tree in trees), key=lambda one: one[:2]
        )
        tiers = [[tree for _, _, tree in tier] for _, tier in groupby(ranked, lambda one: one[0])]
        if found := self._first_that_fit(tiers, mean, errors):
            return found
        telling = [error for error in errors if isinstance(error, UnmodelledError)] or errors
        raise RefusalError(str(min(telling, key=lambda error: str(error) == "this cannot be said of it")))

    @property
    def grammar(self) -> Grammar:
        return self._language.spoken(self._plain)

    def _parses(self, grammar: Grammar, category: str) -> tuple[list[Any], _Chart]:
        chart = _Chart(grammar, self.tokens, self._terminals)
        try:
            trees = list(chart.parses(category, 0).get(len(self.tokens), ()))
        except TooAmbiguousError:
            raise RefusalError("it can be parsed in too many ways") from None
        if len(trees) > _MOST_PARSES:
            raise RefusalError("it can be parsed in too many ways")
        return trees, chart

    def _first_that_fit(
        self, tiers: list[list[Any]], mean: Callable[[Any], Iterator[Meant]], errors: list[Exception]
    ) -> list[Meant]:
        """A deed that is beyond the model does not give way to the state that has the same words."""
        for tier in tiers:
            found: list[Meant] = []
            for tree in tier:
                try:
                    found += list(mean(tree))
                except (MisfitError, UnmodelledError) as error:
                    errors.append(error)
            if found:
                return list({(one.formula, one.ability): one for one in found}.values())
            if any(isinstance(error, UnmodelledError) for error in errors) and find(tuple(tier), q.Passive):
                break
        return []

    # Meanings.

    def _condition(self, tree: Any) -> Iterator[Meant]:
        card, error = self._setting.card, MisfitError("a condition is about the start")
        if any(isinstance(node, t.Do | q.Using | q.Causes | q.Change) for node in walk(tree)):
            raise error
        meaning = self._meaning(card, None)
        meaning.has_card = card is not None
        yield Meant(tidied(meaning.claim(with_sorts_checked(tree), Scope(q.START))))

    def _question(self, query: q.Query) -> Iterator[Meant]:
        query = as_meant(query, self.tokens, self._language.lexicon)
        card = self._card_of(query)
        if card is None:
            yield from (Meant(tidied_question(one)) for one in self._meaning(None, None).formulas(query))
            return
        reading, errors, fitted = self._setting.read(card), list[Exception](), False
        by_any = query.mode in ("can", "never") and asks_for_a_deed(query.claim, self._language.entries)
        for which in self._abilities(query, reading, by_any):
            try:
                formulas = list(self._meaning(card, (reading, reading.ability(which))).formulas(query))
            except (MisfitError, UnmodelledError) as error:
                errors.append(error)
                if isinstance(error, MisfitError):
                    continue
                raise
            fitted = True
            yield from (Meant(tidied_question(one), card, which, by_any) for one in formulas)
        if not fitted:
            raise errors[0]

    def _meaning(self, card: Card | None, ability: tuple[Reading, Ability] | None) -> Meaning:
        reader = self._language.words.reader(card, self.text)
        return Meaning(self._language, Borrowing(self._language, reader), ability)

    def _card_of(self, query: q.Query) -> Card | None:
        names = list(
            dict.fromkeys(one.name for one in find(query, q.AskedCard) if one.name not in ("", "it"))
        )
        if self._setting.card is not None or not names:
            return self._setting.card
        if names[1:]:
            raise UnmodelledError(
                f"it is about both {names[0]} and {names[1]}, and a question is about one card"
            )
        acts = any(
            isinstance(says.subject, q.AskedCard)
            and not isinstance(says.predicate, q.Passive)
            and _is_active(says)
            for says in find(query.claim, q.Says)
        )
        chosen = any(
            isinstance(node, q.Using | q.EffectRef) or getattr(node, "ability", 0) for node in walk(query)
        )
        if not (acts or chosen):
            raise MisfitError(f'it does not say what does this to {names[0]}; add "when you play it"')
        return self._setting.find(names[0])

    def _abilities(self, query: q.Query, reading: Reading, by_any: bool) -> list[int | None]:
        abilities, asked = (
            reading.resolvable,
            [one.ability for one in find(query, q.AskedCard) if one.ability],
        )
        numbers = range(1, len(abilities) + 1)
        if not asked:
            played = not by_any or any(using.played for using in find(query, q.Using))
            if self._setting.ability is not None or len(abilities) < 2 or (reading.main and played):
                return [self._setting.ability]
            return sorted(numbers, key=lambda number: number != reading.main)
        which = len(abilities) if asked[0] == -1 else asked[0]
        found = [
            n
            for n in numbers
            if which in (n, abilities[n - 1].kind) or abilities[n - 1].kind.endswith(f" {which}")
        ]
        if not (found := [n for n in found if self._setting.ability in (None, n)]):
            raise MisfitError(f"{reading.card.name} has no such ability")
        return list(found)

    def _title(self, tokens: Sequence[Token], start: int) -> Iterator[tuple[int, str]]:
        rest = unaccented(self.text[tokens[start].span[0] :])
        for title in self._setting.titles:
            if rest.startswith(plain := unaccented(title)):
                said = (
                    unaccented(self.text[tokens[start].span[0] : token.span[1]]) for token in tokens[start:]
                )
                end = next((start + n for n, words in enumerate(said, 1) if words == plain), None)
                ordinary = tokens[start].raw.islower() and tokens[start].word in self.grammar.words
                if end and not (ordinary and end == start + 1):
                    yield end, title


def _is_active(says: q.Says) -> bool:
    """Of a card, "have 3 shields" may as well be about the whole game."""
    kinds = (t.Do, q.Causes, q.Resolves, q.Flag)
    return any(
        isinstance(node, kinds) and not getattr(node, "entry", "").startswith("card:") for node in walk(says)
    )


def _as_cards_say(tokens: Sequence[Token], language: Language) -> list[Token]:
    """Cards say "you" for whoever asks, and have no gerunds."""
    said: list[Token] = []
    for token in tokens:
        word, last = _SPEAKER.get(token.word, token.word), [one.word for one in said[-2:]]
        if last == ["you", "'"] and word in _CONTRACTED:
            said[-1] = replace(token, word=_CONTRACTED[word])
        elif word == "own" and last[-1:] in (["your"], ["their"], ["her"], ["his"], ["'s"]):
            continue
        elif word.endswith("ing") and any(one.word in _BEFORE_A_GERUND for one in said):
            said.append(replace(token, word=_base(word, language)))
        else:
            said.append(replace(token, word=word))
    return said


def _base(gerund: str, language: Language) -> str:
    stem, lexicon = gerund.removesuffix("ing"), language.lexicon
    verbs = {verb.word.split()[0] for verb in lexicon.verbs.values()} | {
        "have",
        "be",
        "pay",
        "get",
        "fire",
        "resolve",
    }
    return next((word for word in (stem, f"{stem}e", stem[:-1]) if word in verbs), gerund)


def _order(tree: Any) -> tuple[int, int, str]:
    """Among readings that are as likely. "Hand size" is first the cards in a hand, and then the limit on them."""
    return len(getattr(tree, "givens", ())), -len(find(tree, t.Place)), repr(tree)


def _rank(tree: Any, asking: bool) -> tuple[int, ...]:
    """The lowest is the likeliest. What is asked is a deed rather than a state, and what is assumed the reverse."""
    claim, givens = (tree.claim, tree.givens) if asking else (None, tree)
    plain = sum(isinstance(node, (*PLAIN, q.Empty)) for node in walk(tree))
    inside = [node for had in find(tree, t.Noun) for node in find(had.tests, t.Having) if find(node, t.Place)]
    return (
        len(inside),
        asking and tree.mode == "does",
        -sum(bool(card.name) for card in find(tree, q.AskedCard)),
        -len(find(claim, q.Stand)),
        len(find(givens, q.Passive)) - len(find(claim, q.Passive)),
        -plain if asking else plain,
        sum(do.form == "loose" for do in find(tree, t.Do)),
    )
