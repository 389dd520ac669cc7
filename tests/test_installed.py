"""The package works from a wheel and from a git URL, with nothing of the checkout at hand."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PARTS = ["pyproject.toml", "README.md", "LICENSE", "verifier", "models", "cardsets", "reports"]


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def as_wheel(source):
    run(sys.executable, "-m", "build", "--wheel", source)
    return next(source.glob("dist/*.whl"))


def as_git_url(source):
    git = ["git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], ["commit", "-m", "A release"]):
        run(*git, *command)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_the_installed_command_needs_no_other_file(package, tmp_path):
    source, target = tmp_path / "source", tmp_path / "installed"
    source.mkdir()
    for part in map(ROOT.joinpath, PARTS):
        if part.is_dir():
            shutil.copytree(part, source / part.name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(part, source)
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", target, package(source))
    shutil.rmtree(source)
    # Without `site`, the checkout's editable install is not found, but the dependencies still are.
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(target), sysconfig.get_path("purelib")])}

    def verifier(*arguments):
        return run(sys.executable, "-S", "-m", "verifier", *arguments, cwd=tmp_path, env=environment)

    assert "proved" in verifier(
        "ask", "can the then-clause ever fire with zero cards in hand", "--card", "No Answer"
    )
    assert "<html" in verifier("ask", "can end.you.coins > 0", "--card", "Festival", "--format", "html")
    assert "W20" in verifier("explain", "W20")
    verifier("init", "--game", "destiny")
    assert not {"models", "cardsets", "reports"} & {path.name for path in target.iterdir()}
