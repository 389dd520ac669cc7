"""`make soak`: differential testing over the corpora, until enough cases or minutes have gone by."""

import gc
import itertools
import multiprocessing
import random
import time
from contextlib import suppress

import click

from tests.soak.differential import GAMES, Report, examine, subjects


def _examine(task):
    return examine(*task, second_solver=True)


@click.command()
@click.option("--cases", default=1_000_000, show_default=True)
@click.option("--minutes", type=float, help="Stop early after this long.")
@click.option("--passes", type=int, help="Stop early after taking each subject this many times.")
@click.option("--game", "games", multiple=True, type=click.Choice(GAMES))
@click.option("--states", default=40, show_default=True, help="For each step in each pass.")
@click.option("--seed", default=0, show_default=True)
@click.option("--jobs", type=int)
def soak(cases, minutes, passes, games, states, seed, jobs):
    chosen = [subject for subject in subjects() if subject[0] in (games or GAMES)]
    random.Random(seed).shuffle(chosen)
    total, began, done = Report(), time.monotonic(), 0

    def finished():
        return total.cases >= cases or (minutes is not None and time.monotonic() - began > 60 * minutes)

    gc.set_threshold(100_000, 20)
    # Ctrl-C ends the run, and still gives its figures.
    with suppress(KeyboardInterrupt), multiprocessing.Pool(jobs, maxtasksperchild=300) as pool:
        rounds = itertools.islice(itertools.count(seed), passes)
        for round_ in itertools.takewhile(lambda _: not finished(), rounds):
            for report in pool.imap_unordered(_examine, [(subject, round_, states) for subject in chosen]):
                total.add(report)
                done += 1
                for fault in report.faults:
                    click.echo(fault)
                if finished():
                    break
    for name, number in [*sorted(total.hits.items()), *sorted(total.counts.items())]:
        click.echo(f"{number:>10,}  {name}")
    click.echo(f"{total.cases:,} cases on {done:,} of {len(chosen):,} subjects: {len(total.faults)} faults")
    raise SystemExit(bool(total.faults))


if __name__ == "__main__":
    soak()
