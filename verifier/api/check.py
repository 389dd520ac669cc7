"""`verifier check`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ..analysis.check import CHECKS, failed_expectation, low_coverage
from ..analysis.check.report import Report
from ..analysis.coverage import ability_tally, card_tally
from ..batch import Options, Setup, run
from ..batch.checking import Expect, Inspect, Subject
from ..errors import InputError, suggest
from ..files.load import Loaded
from ..files.records import Card
from ..game.registry import find_game
from ..results import Basics, CheckResult, Expectation, ExplainResult, Finding, Level
from .completeness import refuse_rival_settings, unread_files
from .judged import Judged
from .places import placed
from .silencing import Baseline, Owned, allowed, check_names, subject_of
from .workspace import PathLike, Paths, Workspace, as_paths

DEFAULT_BASELINE = "verifier-baseline.json"


def check(
    paths: Paths = (),
    *,
    cards: Paths = (),
    game: str | None = None,
    rules: str | None = None,
    readings: Mapping[str, str] | None = None,
    config: PathLike | None = None,
    select: Sequence[str] = (),
    ignore: Sequence[str] = (),
    switches: Sequence[str] = (),
    fail_on: Level | None = None,
    min_coverage: float | None = None,
    base: str | None = None,
    baseline: PathLike | None = None,
    write_baseline: bool = False,
    jobs: int | None = None,
    cache: bool = True,
    progress: bool = False,
) -> CheckResult:
    """Runs the checks on every card in `paths`, and holds every expectation there to the rules.

    `min_coverage` is a percentage of cards, and `base` a git ref. `switches` are further readings to try.
    """
    workspace = Workspace(cards=cards, game=game, rules=rules, readings=readings, config=config, near=paths)
    settings, named, options = workspace.settings, workspace.judged(paths), Options(jobs, cache, progress)
    if config is None:
        refuse_rival_settings(as_paths(paths))
    checks = _selected(workspace, select, ignore, has_base=base is not None)
    baseline = baseline or settings.baseline or (DEFAULT_BASELINE if write_baseline else None)
    known = Baseline(Path(baseline) if baseline else None, write_baseline)
    loaded = workspace.loaded(named)
    judged = Judged(workspace, loaded.documents)
    for _, card in judged.cards:
        allowed(card)
    task = Inspect(
        tuple(name for name in checks if CHECKS[name].find), _switches(switches or settings.switches, judged)
    )
    before, lost_files = (
        _earlier_selves(workspace, base, as_paths(paths), loaded) if base is not None else ({}, [])
    )

    expectations, found = _expectations(judged, options) if "failed-expectation" in checks else ([], [])
    subjects = _subjects(judged, before, with_moves="broken-invariant" in checks)
    reports = list(zip(subjects, run(task, subjects, options), strict=True))
    counts = [report.census for subject, report in reports if subject.card]

    found = [*(one for subject, report in reports for one in _placed(subject, report)), *found]
    found = [one for one in found if one.check in checks]
    left, stale = known.sift([one for one in found if not one.is_allowed], checks, _unjudged(judged))
    findings = [one.what for one in left if isinstance(one.what, Finding)]
    overall = low_coverage.findings(
        card_tally(counts), settings.min_coverage if min_coverage is None else min_coverage
    )
    shown = [*findings, *(one for one in (*overall, *stale) if one.check in checks)]
    left_open = (one.what for one in left if isinstance(one.what, str))
    return CheckResult(
        # Build servers show only what has a file, so what is about the whole set is put at its top.
        findings=tuple(one if one.file else replace(one, file=judged.first_file, line=1) for one in shown),
        expectations=tuple(expectations),
        cards=card_tally(counts),
        abilities=ability_tally(counts),
        basics=tuple(_basics(setup, reports) for setup in judged.setups.values()),
        undecided=(*unread_files(workspace, [loaded]), *lost_files, *left_open),
        silenced=len(found) - len(left),
        fail_on=fail_on or settings.fail_on or "error",
        pages=tuple(ExplainResult(name, CHECKS[name].summary, CHECKS[name].page) for name in checks),
        skipped=tuple(loaded.skipped),
    )


def _selected(
    workspace: Workspace, select: Sequence[str], ignore: Sequence[str], has_base: bool
) -> list[str]:
    """A check that is selected here runs although the settings ignore it."""
    settings = workspace.settings
    chosen, ignored = check_names(select, "--select"), check_names(ignore, "--ignore")
    usual, usually_ignored = (
        check_names(names, settings.source.place((key,)))
        for key, names in (("select", settings.select), ("ignore", settings.ignore))
    )
    if not chosen:
        chosen, ignored = usual or list(CHECKS), ignored + usually_ignored
    # These are about the run itself, and a selection must not cancel them in silence.
    chosen += ["low-coverage", "stale-baseline", "unchecked-card"]
    ignored += [] if has_base else ["became-unread"]
    return [name for name in CHECKS if name in chosen and name not in ignored]


def _switches(names: Sequence[str], judged: Judged) -> tuple[str, ...]:
    known = [name for setup in judged.setups.values() for name in setup.game.switches]
    for name in names:
        if name not in (*known, "all"):
            raise InputError(f'there is no reading "{name}"', "--switch", suggest(name, known))
    return tuple(name for name in known if name in names or "all" in names)


def _expectations(judged: Judged, options: Options) -> tuple[list[Expectation], list[Owned]]:
    items = judged.expecting()
    found = [
        (placed(expectation, place), entry)
        for (_, entry), results in zip(items, run(Expect(), items, options), strict=True)
        for expectation, place in zip(results, Expect.places(entry), strict=True)
    ]
    failed = [(failed_expectation.finding(one), entry) for one, entry in found if one.status == "failed"]
    return [one for one, _ in found], [Owned(finding.check, finding, entry) for finding, entry in failed]


def _subjects(judged: Judged, before: Mapping[int, tuple[Setup, Card]], with_moves: bool) -> list[Subject]:
    """The moves come first, since they take longest."""
    moves = [Subject(setup, None) for setup in judged.with_moves()] if with_moves else []
    return moves + [Subject(setup, card, before.get(id(card))) for setup, card in judged.cards]


def _earlier_selves(
    workspace: Workspace, ref: str, named: Sequence[Path], today: Loaded
) -> tuple[dict[int, tuple[Setup, Card]], list[str]]:
    """What each card was, by its `id`; and the files that cannot be compared."""
    from .base import at_base

    with at_base(workspace, ref, named) as base:
        pairs = base.pairs(today)
        old = [then for then, _ in pairs if then]
        games = map(find_game, dict.fromkeys(card.game for card in old))
        setups = {
            game.name: Setup(game, base.context(game, [c for c in old if c.game == game.name]))
            for game in games
        }
        found = {id(now): (setups[then.game], then) for then, now in pairs if then and now}
        return found, base.undecided(today, pairs)


def _placed(subject: Subject, report: Report) -> Iterator[Owned]:
    card = subject.card
    for finding in report.findings:
        if card is not None:
            keys = ("reads_as",) if card.reads_as is not None else ("text", subject.setup.context.edition)
            place = card.source.place(("reprint_of",) if finding.check == "unknown-original" else keys)
            finding = replace(placed(finding, place), column=place.column or None)
        yield Owned(finding.check, finding, card)
    for check in report.undecided:
        yield Owned(check, f"{_label(subject)}: {check}", card)


def _unjudged(judged: Judged) -> set[str]:
    known = {subject_of(card) for setup in judged.setups.values() for card in setup.context.pool}
    return known - {subject_of(card) for _, card in judged.cards}


def _label(subject: Subject) -> str:
    return subject.card.label if subject.card else f"The moves of {subject.setup.game.title}"


def _basics(setup: Setup, reports: Sequence[tuple[Subject, Report]]) -> Basics:
    game, context = setup.game, setup.context
    notes = (note for subject, report in reports if subject.setup is setup for note in report.notes)
    return Basics(
        game.name, context.edition, dict(context.readings), tuple(dict.fromkeys(notes)), game.state_defaults
    )
