"""The step that action.yml runs: one command, written as annotations, a job summary and any files asked for."""

from __future__ import annotations

import os
import secrets
import shlex
import subprocess
import sys
import sysconfig
from collections.abc import Mapping
from pathlib import Path

_UNKNOWN = 3
_BAD_INPUT = 2
_WITH_A_RESULT = (0, 1, _UNKNOWN)


def main(environment: Mapping[str, str]) -> int:
    try:
        arguments = _arguments(environment)
    except ValueError as error:
        print(f"::error title=verifier::Bad input to the action: {error}")
        return _BAD_INPUT
    annotated = _verifier(arguments, "github")
    print(annotated.stdout, end="")
    _log(annotated.stderr)
    outputs = [f"exit-code={annotated.returncode}"]
    if annotated.returncode in _WITH_A_RESULT:
        _append(environment["GITHUB_STEP_SUMMARY"], _verifier(arguments, "markdown").stdout)
        for format_ in ("sarif", "html"):
            if name := environment[f"INPUT_{format_.upper()}"]:
                Path(name).parent.mkdir(parents=True, exist_ok=True)
                Path(name).write_text(_verifier(arguments, format_).stdout, encoding="utf-8")
                outputs.append(f"{format_}=written")
    else:
        print("::error title=verifier::The cards were not checked. The log of this step says why.")
    _append(environment["GITHUB_OUTPUT"], "".join(f"{line}\n" for line in outputs))
    excused = annotated.returncode == _UNKNOWN and environment["INPUT_ALLOW_UNKNOWN"] == "true"
    return 0 if excused else annotated.returncode


def _arguments(environment: Mapping[str, str]) -> list[str]:
    command, base = environment["INPUT_COMMAND"], environment["INPUT_BASE"]
    if command not in ("check", "diff"):
        raise ValueError("command must be check or diff")
    paths = filter(None, map(str.strip, environment["INPUT_PATHS"].splitlines()))
    options = [*shlex.split(environment["INPUT_ARGS"]), *([f"--base={base}"] if base else [])]
    return [command, *options, "--", *paths]


def _verifier(arguments: list[str], format_: str) -> subprocess.CompletedProcess[str]:
    program = Path(sysconfig.get_path("scripts"), "verifier")
    command = [str(program), arguments[0], f"--format={format_}", *arguments[1:]]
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
