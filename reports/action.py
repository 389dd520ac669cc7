"""The step that action.yml runs: one command, written as annotations, a job summary and any files asked for."""

from __future__ import annotations

import hashlib
import os
import secrets
import shlex
import subprocess
import sys
import sysconfig
from collections.abc import Mapping, Sequence
from pathlib import Path

_UNKNOWN = 3
_BAD_INPUT = 2
_WITH_A_RESULT = (0, 1, _UNKNOWN)


def main(environment: Mapping[str, str]) -> int:
    try:
        arguments, files = _arguments(environment), _files(environment)
    except ValueError as error:
        print(f"::error title=verifier::Bad input to the action: {error}")
        return _BAD_INPUT
    annotated = _verifier(arguments, "--format=github")
    print(annotated.stdout, end="")
    _log(annotated.stderr)
    code, outputs = annotated.returncode, _names(environment)
    if code in _WITH_A_RESULT:
        _append(environment["GITHUB_STEP_SUMMARY"], _verifier(arguments, "--format=summary").stdout)
        for format_, name in files.items():
            written = _verifier(arguments, f"--format={format_}", f"--output={name}")
            if written.returncode in _WITH_A_RESULT:
                outputs[format_] = "written"
            else:
                _log(written.stderr)
                print(
                    f"::error title=verifier::The {format_} file was not written. The log of this step says why."
                )
                code = written.returncode
    else:
        print("::error title=verifier::The cards were not checked. The log of this step says why.")
    _append(
        environment["GITHUB_OUTPUT"],
        "".join(f"{key}={value}\n" for key, value in {"exit-code": code, **outputs}.items()),
    )
    return 0 if code == _UNKNOWN and environment["INPUT_ALLOW_UNKNOWN"] == "true" else code


def _arguments(environment: Mapping[str, str]) -> list[str]:
    command, options = environment["INPUT_COMMAND"], shlex.split(environment["INPUT_ARGS"])
    if command not in ("check", "diff"):
        raise ValueError("command must be check or diff")
    paths = list(filter(None, map(str.strip, environment["INPUT_PATHS"].splitlines())))
    base, target = environment["INPUT_BASE"], environment.get("GITHUB_BASE_REF")
    if not base and target and _wants_a_base(command, options, paths):
        base = f"origin/{target}"
    if base:
        _fetch_history(base)
    return [command, *options, *([f"--base={base}"] if base else []), "--", *paths]


def _wants_a_base(command: str, options: Sequence[str], paths: Sequence[str]) -> bool:
    """On a pull request it does, unless the inputs ask for some other comparison."""
    other = any(
        option.startswith(("--base=", "--old-", "--new", "--text")) or option == "--base"
        for option in options
    )
    return not other and (command == "check" or len(paths) != 2) and _git("rev-parse", "HEAD") is not None


def _fetch_history(base: str) -> None:
    """A checkout is one commit deep unless it is told otherwise. What still lacks, the verifier reports."""
    deepen = ["--unshallow"] if _git("rev-parse", "--is-shallow-repository") == "true" else []
    known = _git("rev-parse", "--verify", "--end-of-options", f"{base}^{{commit}}")
    if deepen or not known:
        branch = base.removeprefix("origin/")
        wanted = f"+refs/heads/{branch}:refs/remotes/{base}" if branch != base else base
        fetch = ["fetch", "--quiet", "--no-recurse-submodules", *deepen, "--end-of-options", "origin"]
        if _git(*fetch, wanted) is None:
            _git(*fetch)
    _git("submodule", "foreach", "--recursive", "git fetch --quiet --unshallow || true")


def _files(environment: Mapping[str, str]) -> dict[str, str]:
    files = {
        format_: name for format_ in ("sarif", "html") if (name := environment[f"INPUT_{format_.upper()}"])
    }
    if len({Path(name).resolve() for name in files.values()}) < len(files):
        raise ValueError("sarif and html name the same file")
    return files


def _names(environment: Mapping[str, str]) -> dict[str, str]:
    """A category must stay the same from run to run. No two artifacts of a run, even of a matrix, may share a name."""
    inputs = [environment[f"INPUT_{name}"] for name in ("PATHS", "ARGS", "SARIF")]
    stem = f"rules-verifier-{environment['INPUT_COMMAND']}"
    digest = hashlib.sha256(ascii(inputs).encode()).hexdigest()[:8]
    return {"category": f"{stem}-{digest}", "artifact": f"{stem}-{secrets.token_hex(4)}"}


def _verifier(arguments: list[str], *options: str) -> subprocess.CompletedProcess[str]:
    return _run(str(Path(sysconfig.get_path("scripts"), "verifier")), arguments[0], *options, *arguments[1:])


def _git(*arguments: str) -> str | None:
    done = _run("git", *arguments)
    return None if done.returncode else done.stdout.strip()


def _run(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)


def _log(text: str) -> None:
    """A message may quote a card, and the runner would obey a workflow command in it."""
    if text:
        token = secrets.token_hex()
        print(f"::stop-commands::{token}\n{text.rstrip()}\n::{token}::")


def _append(name: str, text: str) -> None:
    with Path(name).open("a", encoding="utf-8") as file:
        file.write(text)


if __name__ == "__main__":
    sys.exit(main(os.environ))
