"""Mutation of card text: `diff` must see a changed number, a dropped "may" or condition, or swapped players.

A survivor shows a word that was parsed and does nothing. Run with `python -m tests.soak.wordings`.
"""

import multiprocessing
import random
import re
from collections import Counter

import click

from tests.support.corpus import corpus, reworded
from verifier.analysis.diff import diff_card

CHANGES = {
    "number": (r"(?<![\w\]-])\d+\b", lambda match: str(int(match[0]) + 1)),
    "may": (r"(?i)\byou may ", lambda _: ""),
    "condition": (r"\b[Ii]f [^,.]+, ", lambda _: ""),
    "player": (
        r"\b(?:an opponent's|your)\b",
        lambda match: "an opponent's" if match[0] == "your" else "your",
    ),
}


def mutants(text):
    """Reminders in parentheses have no force, so they are left alone."""
    reminders = [match.span() for match in re.finditer(r"\([^()]*\)", text)]
    for kind, (pattern, change) in CHANGES.items():
        for match in re.finditer(pattern, text):
            if not any(start <= match.start() < end for start, end in reminders):
                yield kind, text[: match.start()] + change(match) + text[match.end() :]


def verdicts(task):
    """For each mutant of a modelled card: its kind, the verdict on it, and its text."""
    name, number = task
    game, context, cards = corpus(name)
    reading = game.read(cards[number], context)
    old = reworded(cards[number], reading.text)
    if reading.failures or game.read(old, context).failures:
        return []
    found = []
    for kind, text in mutants(reading.text):
        # A changed number is still a card; another change may leave words that mean nothing.
        if kind == "number" or not game.read(reworded(old, text), context).failures:
            verdict = diff_card(game, old, reworded(old, text), context, context, detailed=False).verdict
            found.append((kind, verdict, f"{old.label}: {text!r}"))
    return found


@click.command()
@click.argument("name", type=click.Choice(["destiny", "dominion"]))
@click.option("--sample", type=int, help="So many cards, not all.")
@click.option("--seed", default=0)
@click.option("--jobs", type=int)
def main(name, sample, seed, jobs):
    count = len(corpus(name)[2])
    tried, survived = Counter(), Counter()
    with multiprocessing.Pool(jobs) as pool:
        for found in pool.imap(
            verdicts, [(name, n) for n in random.Random(seed).sample(range(count), sample or count)]
        ):
            for kind, verdict, label in found:
                tried[kind] += 1
                if verdict != "differs":
                    survived[kind] += 1
                    click.echo(f"{kind}, {verdict}: {label}")
    for kind, number in tried.items():
        click.echo(f"{kind}: {survived[kind]} of {number} survive ({survived[kind] / number:.1%})")
    raise SystemExit(survived["number"] > 0.02 * tried["number"])


if __name__ == "__main__":
    main()
