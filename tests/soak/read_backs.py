"""A read-back must be read to the trees that it was printed from, for real cards and for invented ones.

Run with `python -m tests.soak.read_backs GAME`.
"""

import multiprocessing
import random
import traceback
from collections import Counter

import click

from tests.soak.deletions import NAMES, cards_with_texts, chosen_cards
from tests.soak.sentences import inventor
from tests.support.corpus import reworded

SAME, UNREAD = "the same trees", "unread"


def round_trip(name, card):
    """`SAME`, `UNREAD` for a card that has no read-back, or else the fault."""
    game, context, _ = cards_with_texts(name)
    label = f"{card.label}: {card.printed(context.edition)!r}"
    try:
        reading = game.read(card, context)
        if reading.failures:
            return UNREAD
        if reading.read_back is None:
            return UNREAD
        said = reading.read_back.card(reading.trees)
        again = game.read(reworded(card, said), context)
    except Exception:
        return f"{label}\n  {traceback.format_exc(limit=-2)}"
    if again.failures:
        return f"{label}\n  its read-back is unread, as {again.failures[0].cause}: {said!r}"
    return SAME if again.trees == reading.trees else f"{label}\n  its read-back has other trees: {said!r}"


def of_real_card(task):
    name, number = task
    return round_trip(name, cards_with_texts(name)[2][number])


def of_invented_card(task):
    """The text stands on a real card, for its type."""
    source, name = random.Random(str(task)), task[0]
    card = source.choice(cards_with_texts(name)[2])
    return round_trip(name, reworded(card, inventor(name.removesuffix("-newer")).ability(source)))


@click.command()
@click.argument("name", type=click.Choice(NAMES))
@click.option("--real/--no-real", default=True, help="Whether to take every card of the corpus.")
@click.option("--sample", type=int, help="So many of them, not all.")
@click.option(
    "--card", "codes", multiple=True, help="Only the card with this code or name. It can be repeated."
)
@click.option("--invented", default=20_000, show_default=True, help="How many texts to make up.")
@click.option("--seed", default=0)
@click.option("--jobs", type=int)
def main(name, real, sample, codes, invented, seed, jobs):
    work = [
        ("real", of_real_card, [(name, number) for number in chosen_cards(name, sample, codes, seed) * real]),
        ("invented", of_invented_card, [(name, seed, number) for number in range(invented)]),
    ]
    counts = Counter()
    with multiprocessing.Pool(jobs) as pool:
        for kind, check, tasks in work:
            for outcome in pool.imap(check, tasks, 20):
                counts[kind, outcome if outcome in (SAME, UNREAD) else "faults"] += 1
                if outcome not in (SAME, UNREAD):
                    click.echo(outcome)
    for (kind, outcome), number in sorted(counts.items()):
        click.echo(f"{number:>8,}  {kind}: {outcome}")
    raise SystemExit(any(outcome == "faults" for _, outcome in counts))


if __name__ == "__main__":
    main()
