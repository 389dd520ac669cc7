"""The GitHub Action and the pre-commit hook, in a scratch repository."""

import json
import re
import shlex
import subprocess
import sysconfig
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest
import yaml
from verifier_reports import action

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text(encoding="utf-8"))
CARDS = """game = "destiny"

[[card]]
name = "Tithe"
type = "event"
text = "Discard a card from your hand. Then gain 3 resources."
"""
FILE = "my cards/$(touch hit).toml"


@pytest.fixture
def repository(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(FILE).parent.mkdir()
    Path(FILE).write_text(CARDS)
    for command in ("init -q", "add .", "-c user.name=a -c user.email=a@localhost commit -qm cards"):
        subprocess.run(["git", *command.split()], check=True)


def run_action(**given):
    """The exit code and the outputs of the step, given the environment that action.yml spells out."""
    inputs = {name: about["default"] for name, about in ACTION["inputs"].items()} | {"paths": FILE} | given
    (step,) = (step for step in ACTION["runs"]["steps"] if step.get("id") == "verify")
    environment = {name: inputs[re.search(r"inputs\.(\S+)", value)[1]] for name, value in step["env"].items()}
    code = action.main(environment | {"GITHUB_STEP_SUMMARY": "summary.md", "GITHUB_OUTPUT": "outputs.txt"})
    return code, Path("outputs.txt").read_text().split()


def github_schema(name):
    return json.loads(files("check_jsonschema").joinpath("builtin_schemas", "vendor", name).read_bytes())


def test_the_action_is_valid_and_puts_no_expression_in_a_script():
    jsonschema.validate(ACTION, github_schema("github-actions.json"))
    assert not [step for step in ACTION["runs"]["steps"] if "${{" in step.get("run", "")]


def test_the_manuals_workflow_is_valid_and_uses_real_inputs():
    manual = (ROOT / "docs" / "reports.md").read_text(encoding="utf-8")
    workflow = yaml.safe_load(re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1])
    workflow["on"] = workflow.pop(True)  # YAML 1.1 reads the key "on" as true.
    jsonschema.validate(workflow, github_schema("github-workflows.json"))
    _, *ours = workflow["jobs"]["verify"]["steps"]
    assert {name for step in ours for name in step["with"]} <= set(ACTION["inputs"])


def test_a_good_set_passes_with_a_summary(repository):
    assert run_action(base="HEAD", args="--fail-on 'warning'") == (0, ["exit-code=0"])
    assert "No findings." in Path("summary.md").read_text()
    assert not Path("hit").exists()


def test_a_stray_change_fails_on_its_line_and_still_writes_its_files(repository, capsys):
    Path(FILE).write_text(CARDS.replace("Then gain", "Gain"))
    outcome = run_action(command="diff", base="HEAD", sarif="out/a.sarif", html="out/a.html")
    assert outcome == (1, ["exit-code=1", "sarif=written", "html=written"])
    assert capsys.readouterr().out.startswith(
        f"::error file={FILE},line=6,title=wording-differs::Tithe changes"
    )
    assert json.loads(Path("out/a.sarif").read_text())["runs"][0]["results"][0]["level"] == "error"
    assert "<del>Then gain</del>" in Path("out/a.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("allowed", "code"), [("false", 3), ("true", 0)])
def test_unknown_passes_only_where_it_is_allowed(repository, allowed, code):
    Path(FILE).write_text(
        CARDS.replace("Discard a card", "Juggle a card") + 'expect = ["can end.you.deck == 99"]'
    )
    assert run_action(**{"allow-unknown": allowed}) == (code, ["exit-code=3"])


def test_an_error_message_is_logged_where_the_runner_obeys_nothing(repository, capsys):
    assert run_action(paths="##[error]missing.toml") == (2, ["exit-code=2"])
    assert re.match(
        r"::stop-commands::(\w+)\n.*missing.toml.*\n::\1::\n::error", capsys.readouterr().out, re.DOTALL
    )


def test_the_hook_fails_a_broken_card(repository):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text(encoding="utf-8"))
    assert re.search(hook["files"], FILE)
    program, *arguments = shlex.split(hook["entry"])
    Path(FILE).write_text(CARDS.replace("Discard a card from your hand. ", ""))
    command = [Path(sysconfig.get_path("scripts"), program), *arguments, "my cards"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert "then-without-effect" in done.stdout
