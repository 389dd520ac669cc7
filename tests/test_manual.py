"""Runs the manual's examples. Each page has a scratch folder, in which its blocks take effect in order.

A ```console block holds commands, after "$ ", each followed by its output, in which "..." stands for any text.
A block whose opening line has title="NAME" is a file of that name.
"""

import doctest
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.commands import verifier

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```(\w*)([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)
PAGES = [
    page
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")))
    if re.search("^```(console|pycon)", page.read_text(encoding="utf-8"), re.MULTILINE)
]
GIT = [
    "git",
    "-c",
    "user.name=Editor",
    "-c",
    "user.email=editor@example.invalid",
    "-c",
    "commit.gpgsign=false",
]


class Shell:
    def __init__(self, chdir):
        self.chdir, self.code = chdir, 0

    def run(self, line):
        program, *arguments = shlex.split(line.replace("\\\n", " "), comments=True)
        output, code = "", 0
        match program, arguments:
            case "verifier", _:
                result = verifier(*arguments)
                output, code = result.output, result.exit_code
            case "git", _:
                output = subprocess.run([*GIT, *arguments], capture_output=True, text=True, check=True).stdout
            case "echo", ["$?"]:
                output = f"{self.code}\n"
            case "cat", [name]:
                output = Path(name).read_text(encoding="utf-8")
            case "cd", [name]:
                self.chdir(name)
            case "cp", [source, target]:
                shutil.copy(source, target)
            case "cp", ["-r", source, target]:
                shutil.copytree(source, target)
            case _:
                pytest.fail(f"the manual's test cannot run this; put it in an sh block: {line}")
        self.code = code
        return output


def matches(expected, output):
    """A line that is only "..." may also stand for no line at all."""
    pieces = re.split(r"(?m)^ *\.\.\.$\n?|\.\.\.", expected.strip("\n"))
    return (
        re.fullmatch("(?s:.*?)".join(map(re.escape, pieces)) + r"\n*", output.strip("\n") + "\n") is not None
    )


def test_only_dots_elide():
    assert matches("a\n...\nd ... f", "a\nb\nc\nd e f\n")
    assert matches("a\n...", "a\n")
    assert not matches("a\n...\nd", "a\nb\nc\n")
    assert not matches("a", "a\nb\n")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_examples(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "cardsets", tmp_path / "cardsets")
    monkeypatch.chdir(tmp_path)
    shell = Shell(monkeypatch.chdir)
    for language, attributes, body in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title := re.search(r'title="([^"]+)"', attributes):
            Path(title[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(title[1]).write_text(body, encoding="utf-8")
        elif language == "pycon":
            session = doctest.DocTestParser().get_doctest(body, {}, page.name, str(page), 0)
            assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session).failed == 0
        elif language == "console":
            _, *parts = COMMAND.split(body)
            for line, expected in zip(parts[::2], parts[1::2], strict=True):
                output = shell.run(line)
                assert matches(expected, output), f"$ {line}\n{output}"
