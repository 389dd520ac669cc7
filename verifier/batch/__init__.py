"""Runs one task over many items, with a pool of processes and a cache on disk.

    @by_value
    class Count(Task[Card, Tally]):
        setup: Setup
        result = Tally

        def work(self, card): ...                 # runs in a worker
        def lost(self, card, why): ...            # the result where that worker died
        def key(self, card): return card
        def setups(self, card): return [self.setup]

    tallies = run(Count(Setup(game, context)), cards, Options(jobs=4))

Results come in the order of the items, and are the same whatever the options.
"""

from .runner import Options, run
from .setup import Setup
from .task import Task

__all__ = ["Options", "Setup", "Task", "run"]
