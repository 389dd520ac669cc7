"""No word without a meaning: each word of each read card is deleted in turn.

What is left must be unread or another program, unless the lexicon says why the word adds nothing.
Run with `python -m tests.soak.deletions GAME`.
"""

import multiprocessing
import random
from collections import Counter
from functools import cache
from importlib import import_module
from itertools import groupby

import click

from tests.soak.texts import with_texts
from tests.support.corpus import reworded, with_earlier_sets
from verifier.cards.layout import lay_out
from verifier.lang.fingerprint import fingerprint
from verifier.text.grammar import Word, expand
from verifier.text.nodes import walk
from verifier.text.tokens import tokenise

NAMES = ["destiny", "destiny-newer", "dominion", "warhammer"]
SAME_TREE, SAME_PROGRAM = "undeclared, the same tree", "undeclared, another tree with the same program"
CRASH = "a crash"
FAULTS = SAME_TREE, SAME_PROGRAM, CRASH


def cards_with_texts(name):
    return with_earlier_sets(name) if name.endswith("-newer") else with_texts(name)


def lexicon_of(name):
    return import_module(f"verifier_models.{name.removesuffix('-newer')}.language.lexicon").LEXICON


def deletions(game, context, lexicon, card):
    """For each word of a card that is read: what comes of deleting it, and the text with that word marked."""
    reading = game.read(card, context)
    if reading.failures:
        return
    # What a game adds from a card's figures follows the text, and has no tree.
    text = reading.text if all(one.tree for one in reading.abilities[:1]) else card.printed(context.edition)
    tokens = tokenise(text)
    for index, token in enumerate(tokens):
        if any(map(str.isalnum, token.word)):
            start, end = token.span
            try:
                outcome = _change(reading, game.read(reworded(card, f"{text[:start]} {text[end:]}"), context))
            except Exception:
                outcome = CRASH
            if outcome in (SAME_TREE, SAME_PROGRAM):
                outcome = _declared(lexicon, reading, tokens, index) or outcome
            yield outcome, f"{text[:start]}<<{token.raw}>>{text[end:]}"


def _change(reading, other):
    if other.failures:
        return "unread"
    if other.trees == reading.trees:
        return SAME_TREE
    return SAME_PROGRAM if _program(other) == _program(reading) else "another program"


def _program(reading):
    return [(one.kind, one.heading, fingerprint((one.body, one.conditions))) for one in reading.abilities]


def _declared(lexicon, reading, tokens, index):
    words, position = [token.word for token in tokens], tokens[index].span[0]
    if any(
        aside.span[0] <= position < aside.span[1] for aside in lay_out(reading.text, lexicon.reminders)[1]
    ):
        return "a reminder"
    for wording, offset in _spare_words(lexicon.grammar).get(words[index], ()):
        if tuple(words[max(index - offset, 0) :][: len(wording)]) == wording:
            return "a synonym"
    around = [node for node in walk(reading.trees) if node.span[0] <= position < node.span[1]]
    fitting = (one for one in lexicon.restatements if not one.words or words[index] in one.words.split())
    if any(one.where(around) for one in fitting):
        return "a restatement"
    return None


@cache
def _spare_words(grammar):
    """By word: each wording that has a synonym without that word, and the word's place in it."""
    alike = {}
    for synonym in grammar.synonyms:
        wordings = alike.setdefault(synonym.means, set())
        for parts in (*expand(synonym.words), *expand(synonym.means)):
            runs = [tuple(run) for is_word, run in groupby(parts, lambda p: isinstance(p, Word)) if is_word]
            wordings.update(tuple(word.singular.casefold() for word in run) for run in runs or [()])
    found = {}
    for wordings in alike.values():
        for wording in wordings:
            for offset, word in enumerate(wording):
                if wording[:offset] + wording[offset + 1 :] in wordings:
                    found.setdefault(word, []).append((wording, offset))
    return found


def of_real_card(task):
    name, number = task
    game, context, cards = cards_with_texts(name)
    found = deletions(game, context, lexicon_of(name), cards[number])
    return [(outcome, f"{cards[number].label}: {marked!r}") for outcome, marked in found]


def chosen_cards(name, sample, codes, seed):
    """Their numbers, in a random order."""
    cards = enumerate(cards_with_texts(name)[2])
    numbers = [number for number, card in cards if not codes or {card.code, card.name} & set(codes)]
    return random.Random(seed).sample(numbers, min(sample or len(numbers), len(numbers)))


@click.command()
@click.argument("name", type=click.Choice(NAMES))
@click.option("--sample", type=int, help="So many cards, not all.")
@click.option(
    "--card", "codes", multiple=True, help="Only the card with this code or name. It can be repeated."
)
@click.option("--seed", default=0)
@click.option("--jobs", type=int)
def main(name, sample, codes, seed, jobs):
    counts, tasks = Counter(), [(name, number) for number in chosen_cards(name, sample, codes, seed)]
    # A game keeps each reading, so a worker is replaced before it grows large.
    with multiprocessing.Pool(jobs, maxtasksperchild=200) as pool:
        for found in pool.imap(of_real_card, tasks):
            for outcome, label in found:
                counts[outcome] += 1
                if outcome in FAULTS:
                    click.echo(f"{outcome}: {label}")
    for outcome, number in counts.most_common():
        click.echo(f"{number:>8,}  {outcome}")
    raise SystemExit(any(counts[fault] for fault in FAULTS))


if __name__ == "__main__":
    main()
