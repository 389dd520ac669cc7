"""Mutation testing of the models, the card language and the encoder: `python -m tests.soak.mutants TARGET`.

It works on a scratch copy of the tree. One survey notes which mutants each test feels. Then each mutant
meets the likeliest and cheapest tests, for a limited time. It is killed where one fails that passes without it, or runs
far too long, so the figure can only err low. `.mutants/` keeps the survey, which grows by new tests, and the results,
so a run resumes. Delete it to survey afresh.
"""

import hashlib
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import click

from tests.soak.mutation import mutants, probed, switched
from tests.soak.trials import LOADING, TOO_LONG, report
from tests.support.shared import SHARED

ROOT = Path(__file__).resolve().parents[2]
LEDGER = ROOT / ".mutants"
INSTALLED_AS = {name: f"verifier_{name}" for name in ("models", "cardsets", "reports")}
TARGETS = {
    **{
        game: (f"verifier_models/{game}", [f"tests/models/{game}"])
        for game in ("destiny", "dominion", "warhammer")
    },
    "language": ("verifier/cards", ["tests/cards", "tests/models"]),
    "encoder": ("verifier/smt", ["tests/smt"]),
}


@dataclass
class Surveyed:
    seconds: float
    reached: set[str]
    felt: set[str]


class Scratch:
    """A copy of the tree, with the mutants of every target."""

    def __init__(self, folder, arguments):
        self.folder, self.tree, self.arguments = folder, folder / "tree", arguments
        for name in ("verifier", "tests", "docs", *INSTALLED_AS):
            shutil.copytree(ROOT / name, self.tree / INSTALLED_AS.get(name, name))
        shutil.copy(ROOT / "pyproject.toml", self.tree)
        (folder / SHARED.name).symlink_to(SHARED)
        files = sorted(path for path in self.tree.rglob("*") if path.suffix in (".py", ".toml"))
        self.digest = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
        folders = tuple(folder for folder, _ in TARGETS.values())
        paths = [path.relative_to(self.tree).as_posix() for path in files if path.suffix == ".py"]
        self.sources = {path: (self.tree / path).read_text() for path in paths if path.startswith(folders)}
        self.mutants = [(path, one) for path, text in self.sources.items() for one in mutants(text, path)]

    def rewrite(self, how, numbers):
        chosen = defaultdict(list)
        for number in numbers:
            path, mutant = self.mutants[number]
            chosen[path].append((number, mutant))
        for path, source in self.sources.items():
            (self.tree / path).write_text(how(source, chosen[path]) if path in chosen else source)

    def run(self, *command):
        settings = {"PYTHONPATH": str(self.tree), "VERIFIER_CACHE_DIR": tempfile.mkdtemp(dir=self.folder)}
        return subprocess.run(
            [sys.executable, "-m", *command], cwd=self.tree, env=os.environ | settings, capture_output=True
        )

    def trials(self, **order):
        """The rows that `trials` reports. An interrupt ends it early, and they are kept."""
        results = Path(tempfile.mkdtemp(dir=self.folder)) / "results"
        order |= {"results": str(results), "arguments": self.arguments}
        (self.folder / "order").write_text(json.dumps(order))
        try:
            click.echo(self.run("tests.soak.trials", self.folder / "order").stderr, err=True, nl=False)
        except KeyboardInterrupt:
            click.echo("Interrupted. The same command goes on from here.", err=True)
        return _rows(results)


def survey(scratch):
    """What each test reaches and feels, and what loading them does. Only tests that the ledger lacks are run."""
    ledger, names = LEDGER / "survey.jsonl", [short(mutant) for _, mutant in scratch.mutants]

    def named(mask):
        return [name for name, bit in zip(names, bin(int(mask, 16))[:1:-1], strict=False) if bit == "1"]

    scratch.rewrite(probed, range(len(names)))
    known, collected = [row["test"] for row in _rows(ledger)], []
    for row in scratch.trials(known=known):
        if "collected" in row:
            collected = row["collected"]
        else:
            report(ledger, **row | {"reached": named(row["reached"]), "felt": named(row["felt"])})
    if not collected:
        raise click.ClickException("the tests do not load")
    found = {r["test"]: Surveyed(r["seconds"], set(r["reached"]), set(r["felt"])) for r in _rows(ledger)}
    return {test: found[test] for test in collected if test in found}, found[LOADING]


def short(mutant):
    return hashlib.sha256(mutant.name.encode()).hexdigest()[:10]


def plan(name, tests, killers, usual, seconds):
    """The tests for one mutant that fit the time: its past killers, those that feel it, reach it, and the rest."""

    def rank(test):
        found = tests[test]
        nearness = 1 if name in found.felt else 8 if name in found.reached else 60
        return test not in killers, (found.seconds + 0.02) * nearness / (1 + usual[test])

    # A test that is run out of turn may have to fill the caches that the slowest one filled.
    grace, chosen = 20 + 2 * max(found.seconds for found in tests.values()), []
    for test in sorted(tests, key=rank):
        if tests[test].seconds <= seconds or test in killers:
            chosen.append((test, grace + 5 * tests[test].seconds))
            seconds -= tests[test].seconds
    return chosen


def try_each(scratch, numbers, tests, seconds):
    """The killer of each, or "" where it survives."""
    ledger, names = LEDGER / "results.jsonl", {n: short(scratch.mutants[n][1]) for n in numbers}
    killers, usual, done = defaultdict(set), defaultdict(Counter), {}
    for row in _rows(ledger):
        killers[row["name"]].add(row["killer"])
        usual[row["path"]][row["killer"]] += 1
        if row["digest"] == scratch.digest and (row["killer"] or row["allowed"] >= seconds):
            done[row["name"]] = row["killer"]
    plans = {
        number: plan(name, tests, killers[name], usual[scratch.mutants[number][0]], seconds)
        for number, name in names.items()
        if name not in done
    }
    firsts = {test.partition("::")[0]: test for test in reversed(tests)}
    warming = [test for test in reversed(firsts.values()) if 0.2 < tests[test].seconds < 2][:5]
    scratch.rewrite(switched, plans)
    rows = scratch.trials(plans=plans, warming=warming, seconds=seconds) if plans else []
    unsound = _failing(scratch, {row["killer"] for row in rows} - {"", LOADING, TOO_LONG})
    for row in (row for row in rows if row["killer"] not in unsound):
        number = row.pop("mutant")
        facts = {"name": names[number], "path": scratch.mutants[number][0], "digest": scratch.digest}
        report(ledger, **row, **facts, allowed=seconds)
        done[names[number]] = row["killer"]
    if unsound:
        raise click.ClickException(f"these fail with no mutant: {', '.join(sorted(unsound))}")
    return {number: done.get(name, "") for number, name in names.items()}


def _failing(scratch, tests):
    """Those that fail with no mutant. The survey cannot tell: it may be older than the code, and has probes."""
    plans = {len(scratch.mutants): [(test, 600) for test in sorted(tests)]}
    rows = scratch.trials(plans=plans, warming=[], seconds=10**6) if tests else [{"killer": ""}]
    if not rows or rows[0]["killer"] in (LOADING, TOO_LONG):
        return tests
    failed = rows[0]["killer"]
    return {failed} | _failing(scratch, {test for test in tests if test > failed}) if failed else set()


def _rows(path):
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


@click.command()
@click.argument("target", type=click.Choice(list(TARGETS)))
@click.option("--sample", default=100, show_default=True, help="How many mutants to try; 0 is all.")
@click.option("--seed", default=0, show_default=True)
@click.option("--file", "files", multiple=True, help="Only mutants of the files that match this pattern.")
@click.option("--rule", "rules", multiple=True, help="Only mutants of code that cites this rule.")
@click.option("--tests", multiple=True, help="Arguments for pytest, in place of the target's tests.")
@click.option(
    "--seconds", default=30.0, show_default=True, help="Processor time for the tests of one mutant."
)
@click.option("--unfelt", is_flag=True, help="Try none, but list those that no test feels.")
@click.option("--least", default=90, show_default=True, help="The percentage that must be killed.")
def main(target, sample, seed, files, rules, tests, seconds, unfelt, least):
    folder, usual = TARGETS[target]
    LEDGER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as place:
        scratch = Scratch(Path(place), list(tests or usual))
        every = [
            number
            for number, (path, mutant) in enumerate(scratch.mutants)
            if path.startswith(folder)
            and any(map(Path(path).match, files or ["*"]))
            and (not rules or mutant.rules & set(rules))
        ]
        if not every:
            raise click.ClickException("there is no such mutant")
        surveyed, loading = survey(scratch)
        if unfelt:
            felt = loading.felt.union(*(found.felt for found in surveyed.values()))
            killers = {number: short(scratch.mutants[number][1]) in felt for number in every}
        else:
            chosen = random.Random(seed).sample(every, min(sample or len(every), len(every)))
            killers = try_each(scratch, sorted(chosen), surveyed, seconds)
    for path, mutant in (scratch.mutants[number] for number, killer in killers.items() if not killer):
        cited = " ".join(sorted(mutant.rules))
        click.echo(f"{path}:{mutant.line} ({mutant.kind}) {cited}\n  - {mutant.before}\n  + {mutant.after}")
    killed = sum(map(bool, killers.values()))
    share = f"{'felt' if unfelt else 'killed'} ({100 * killed // len(killers)}%)"
    click.echo(f"{killed} of {len(killers)} {share}, of {len(every)} mutants in all")
    raise SystemExit(100 * killed < least * len(killers))


if __name__ == "__main__":
    main()
