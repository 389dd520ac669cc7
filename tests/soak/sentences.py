"""Card texts that no one printed, made by expanding a game's own phrases."""

import sys

from verifier.game import Grammar
from verifier.text.grammar import Slot, Word

_DEEPEST = 9


class _DeadEndError(Exception):
    """The expansion needs a terminal other than a number, or went too deep."""


def grammar_of(game):
    package = type(game).__module__.rpartition(".")[0] or type(game).__module__
    modules = [module for name, module in sorted(sys.modules.items()) if name.startswith(package)]
    found = (value for module in modules for value in vars(module).values() if isinstance(value, Grammar))
    return max(found, key=lambda grammar: len(grammar.rules), default=None)


def invent(grammar, source):
    """One to three sentences, from the category that has the most verbs."""
    category = max(sorted(grammar.deferred & grammar.rules.keys()), key=lambda name: len(grammar.rules[name]))
    sentences = []
    for _ in range(200):
        try:
            words = _phrase(grammar, category, source, 0)
        except _DeadEndError:
            continue
        opening = source.choice(["", "", "you may ", "then " if sentences else ""])
        sentences.append(
            (opening + " ".join(words)).replace(" 's", "'s").replace(" ,", ",").capitalize() + "."
        )
        if len(sentences) > source.randrange(3):
            break
    return " ".join(sentences)


def _phrase(grammar, category, source, depth):
    if category == "number":
        return [str(source.choice([1, 1, 2, 2, 3, 5]))]
    if depth > _DEEPEST or category not in grammar.rules:
        raise _DeadEndError
    rules = [rule for rule in grammar.rules[category] if not rule.extends or source.random() < 0.1]
    if not rules:
        raise _DeadEndError
    return _words(grammar, source.choice(rules).parts, source, depth + 1)


def _words(grammar, parts, source, depth):
    words = []
    for part in parts:
        if isinstance(part, Word):
            word = source.choice(part.forms)
            words.append(f"[{word[1:]}]" if word.startswith("#") else word)
        elif isinstance(part, Slot):
            words += _phrase(grammar, part.category, source, depth)
        else:
            skip = () in part.options and source.random() < 0.6
            words += [] if skip else _words(grammar, source.choice(part.options), source, depth)
    return words
