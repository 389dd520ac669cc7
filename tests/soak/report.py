"""What a soak has counted and found."""

from collections import Counter
from dataclasses import dataclass, field

import click


@dataclass
class Report:
    """A case is one comparison: of an end with an encoding, of a slice with its program, or of a proof with a state."""

    counts: Counter = field(default_factory=Counter)
    hits: Counter = field(default_factory=Counter)
    faults: list = field(default_factory=list)
    by_state: dict = field(default_factory=dict)
    """Further counts, by a digest of the step and its state, so that a state which comes again can be left out."""

    @property
    def totals(self):
        totals = self.counts.copy()
        for counts in self.by_state.values():
            totals.update(counts)
        return totals

    @property
    def cases(self):
        return cases_in(self.totals)

    def add(self, other):
        self.counts.update(other.counts)
        self.hits.update(other.hits)
        self.faults += other.faults
        self.by_state |= other.by_state


def cases_in(counts):
    return sum(number for name, number in counts.items() if name.startswith("cases"))


def show_counts(counts):
    for name, number in sorted(counts.items()):
        click.echo(f"{number:>10,}  {name}")


def tell(reports, lacks=lambda _: []):
    """Prints each fault as it comes, then the counts, and exits. `lacks` gives the faults of the total."""
    total = Report()
    for report in reports:
        total.add(report)
        for fault in report.faults:
            click.echo(fault)
    show_counts(total.totals)
    for fault in (missing := lacks(total)):
        click.echo(fault)
    faults = len(total.faults) + len(missing)
    click.echo(f"{faults} faults")
    raise SystemExit(bool(faults))
