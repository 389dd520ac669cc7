"""`verifier check`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..batch import Options
from ..results import CheckResult, Level
from .checking import Checking, Demands
from .second_opinion import heeds_cross_check
from .workspace import PathLike, Paths, Workspace


@heeds_cross_check
def check(
    paths: Paths = (),
    *,
    cards: Paths = (),
    game: str | None = None,
    rules: str | None = None,
    readings: Mapping[str, str] | None = None,
    legal: str | None = None,
    config: PathLike | None = None,
    select: Sequence[str] = (),
    ignore: Sequence[str] = (),
    switches: Sequence[str] = (),
    fail_on: Level | None = None,
    min_coverage: float | None = None,
    base: str | None = None,
    baseline: PathLike | None = None,
    write_baseline: bool = False,
    cross_check: bool = False,
    jobs: int | None = None,
    cache: bool = True,
    progress: bool = False,
) -> CheckResult:
    """Runs the checks on every card in `paths`, and holds every expectation there to the rules.

    `min_coverage` is a percentage of cards, and `base` a git ref. `switches` are further readings to try.
    """
    workspace = Workspace(
        cards=cards, game=game, rules=rules, readings=readings, legal=legal, config=config, near=paths
    )
    demands = Demands(select, ignore, switches, fail_on, min_coverage, base, baseline, write_baseline)
    return Checking(workspace, demands).of_all(Options(jobs, cache, progress))
