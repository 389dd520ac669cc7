"""Mutation testing of the models and the encoder: `python -m tests.soak.mutants TARGET`.

It works on a scratch copy of the tree. A mutant is killed where a test fails, or the tests run far too long.
"""

import multiprocessing
import os
import random
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import click
import pytest

from tests.soak.mutation import mutants
from tests.support.shared import SHARED

ROOT = Path(__file__).resolve().parents[2]
INSTALLED_AS = {name: f"verifier_{name}" for name in ("models", "cardsets", "reports")}
TARGETS = {
    **{
        game: (f"verifier_models/{game}", [f"tests/models/{game}"])
        for game in ("destiny", "dominion", "warhammer")
    },
    "encoder": ("verifier/smt", ["tests/smt", "tests/analysis", "tests/soak"]),
}


class LikeliestFirst:
    """A pytest plugin. It starts with the tests that hold one of the hints, and notes which test fails."""

    def __init__(self, hints):
        self.hints, self.failed = hints, ""

    def pytest_collection_modifyitems(self, items):
        items.sort(
            key=lambda item: next((n for n, h in enumerate(self.hints) if h in item.nodeid), len(self.hints))
        )

    def pytest_runtest_logreport(self, report):
        self.failed = self.failed or (report.nodeid if report.failed else "")


def _test(tree, arguments, hints, baseline, reply):
    os.chdir(tree)
    sys.path.insert(0, str(tree))
    sys.dont_write_bytecode = not baseline
    for name in [name for name in sys.modules if name.split(".")[0] == "tests"]:
        del sys.modules[name]
    plugin = LikeliestFirst(hints)
    with Path(os.devnull).open("w") as sys.stdout:
        code = pytest.main(["-x", "-q", "--tb=no", "-p", "no:cacheprovider", *arguments], [plugin])
    reply.send("" if code == pytest.ExitCode.OK else plugin.failed or "loading the tests")
    sys.stdout = sys.__stdout__


def first_failure(tree, arguments, hints=(), seconds=None):
    """The test that fails, or "" where none does."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["pytest", "hypothesis", "networkx", "z3", "click"])
    result, reply = context.Pipe(duplex=False)
    process = context.Process(target=_test, args=(tree, arguments, hints, seconds is None, reply))
    process.start()
    reply.close()
    try:
        return result.recv() if result.poll(seconds) else "the time limit"
    except EOFError:
        return "a crash"
    finally:
        process.kill()
        process.join()


def copy_tree(scratch):
    tree = scratch / "tree"
    for name in ("verifier", "tests", "docs", *INSTALLED_AS):
        shutil.copytree(ROOT / name, tree / INSTALLED_AS.get(name, name))
    shutil.copy(ROOT / "pyproject.toml", tree)
    (scratch / SHARED.name).symlink_to(SHARED)
    return tree


@click.command()
@click.argument("target", type=click.Choice(list(TARGETS)))
@click.option("--sample", default=60, show_default=True, help="How many mutants to try; 0 is all.")
@click.option("--seed", default=0, show_default=True)
@click.option("--file", "files", multiple=True, help="Only mutants of the files that match this pattern.")
@click.option("--rule", "rules", multiple=True, help="Only mutants of code that cites this rule.")
@click.option("--tests", multiple=True, help="Arguments for pytest, in place of the target's tests.")
@click.option("--least", default=90, show_default=True, help="The percentage that must be killed.")
def main(target, sample, seed, files, rules, tests, least):
    folder, usual = TARGETS[target]
    arguments = list(tests or usual)
    with tempfile.TemporaryDirectory() as scratch:
        tree = copy_tree(Path(scratch))
        paths = sorted({path for pattern in files or ["*.py"] for path in (tree / folder).rglob(pattern)})
        every = [(path, mutant) for path in paths for mutant in mutants(path.read_text())]
        every = [(path, mutant) for path, mutant in every if not rules or mutant.rules & set(rules)]
        chosen = random.Random(seed).sample(every, min(sample or len(every), len(every)))
        began = time.monotonic()
        if not chosen or (failure := first_failure(tree, arguments)):
            raise click.ClickException(
                f"{failure} fails with no mutant" if chosen else "there is no such mutant"
            )
        killed = _try_each(tree, chosen, arguments, seconds=60 + 5 * (time.monotonic() - began))
    click.echo(
        f"{killed} of {len(chosen)} killed ({100 * killed // len(chosen)}%), of {len(every)} mutants in all"
    )
    raise SystemExit(100 * killed < least * len(chosen))


def _try_each(tree, chosen, arguments, seconds):
    killers, killed = defaultdict(list), 0
    for path, mutant in chosen:
        original, near = path.read_text(), killers[path, mutant.function]
        hints = [*near, *(f"{rule}{after}" for rule in sorted(mutant.rules) for after in "),")]
        path.write_text(mutant.source())
        killer = first_failure(tree, arguments, hints, seconds)
        path.write_text(original)
        if killer:
            killed += 1
            near.append(killer)
        else:
            place, rules = f"{path.relative_to(tree)}:{mutant.line}", " ".join(sorted(mutant.rules))
            click.echo(f"{place} survives ({mutant.kind}) {rules}\n  - {mutant.before}\n  + {mutant.after}")
    return killed


if __name__ == "__main__":
    main()
