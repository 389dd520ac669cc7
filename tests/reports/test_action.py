"""The GitHub Action and the pre-commit hook, in a scratch repository."""

import json
import os
import re
import subprocess
import sys
import sysconfig
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest
import yaml
from verifier_reports import action

from tests.support.git import commit, git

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
    commit()


def run_action(target="", **given):
    """The exit code and the outputs of the step, given the environment that action.yml spells out."""
    inputs = {name: about["default"] for name, about in ACTION["inputs"].items()} | {"paths": FILE} | given
    (step,) = (step for step in ACTION["runs"]["steps"] if step.get("id") == "verify")
    environment = {name: inputs[re.search(r"inputs\.(\S+)", value)[1]] for name, value in step["env"].items()}
    runner = {"GITHUB_STEP_SUMMARY": "summary.md", "GITHUB_OUTPUT": "outputs.txt", "GITHUB_BASE_REF": target}
    code = action.main(environment | runner)
    return code, [line for line in Path("outputs.txt").read_text().split() if "rules-verifier" not in line]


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
    assert {name for step in ours for name in step.get("with", ())} <= set(ACTION["inputs"])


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


def test_a_report_never_overwrites_the_cards_or_the_other_report(repository):
    assert run_action(html=FILE)[0] == 2
    assert run_action(html="a", sarif="./a")[0] == 2
    assert Path(FILE).read_text() == CARDS


def test_two_uses_share_no_artifact_and_no_category(repository):
    run_action(), run_action(args="--fail-on note")
    names = re.findall(r"^(?:artifact|category)=(.*)", Path("outputs.txt").read_text(), re.MULTILINE)
    assert len(set(names)) == 4
    uploads = [step["with"] for step in ACTION["runs"]["steps"] if "upload" in step.get("uses", "")]
    assert [step.get("category") or step["name"] for step in uploads] == [
        "${{ steps.verify.outputs.category }}",
        "${{ steps.verify.outputs.artifact }}",
    ]


def test_a_shallow_clone_of_a_pull_request_is_compared_with_its_target(
    repository, tmp_path, monkeypatch, capsys
):
    git("switch", "--create", "change")
    Path(FILE).write_text(CARDS.replace("gain 3", "gain 4"))
    commit()
    git("switch", "main")
    Path("notes.md").write_text("Main moves on.")
    commit()
    git("switch", "--detach")
    git("merge", "--no-ff", "--message=Merge", "change")
    git("update-ref", "refs/pull/1/merge", "HEAD")
    git("init", "runner")
    monkeypatch.chdir("runner")
    git("remote", "add", "origin", tmp_path.as_uri())
    git("fetch", "--depth=1", "origin", "+refs/pull/1/merge:refs/remotes/pull/1/merge")
    git("checkout", "pull/1/merge")
    assert run_action(target="main", command="diff") == (1, ["exit-code=1"])
    assert "title=wording-differs::Tithe changes" in capsys.readouterr().out


def test_pre_commit_runs_the_hook_on_a_commit_that_only_deletes(repository, tmp_path_factory):
    hooks = tmp_path_factory.mktemp("hooks")
    (hooks / ".pre-commit-hooks.yaml").write_bytes((ROOT / ".pre-commit-hooks.yaml").read_bytes())
    commit(hooks)
    # This environment has the verifier already, which saves pre-commit a minute of installing it.
    hook = {"id": "verifier-check", "language": "system", "args": ["my cards"]}
    config = {"repos": [{"repo": str(hooks), "rev": git("rev-parse", "HEAD", cwd=hooks), "hooks": [hook]}]}
    Path(".pre-commit-config.yaml").write_text(json.dumps(config))
    ruling = 'game = "destiny"\n[[ruling]]\nname = "It pays"\ncard = "Tithe"\nexpect = ["can fires(2)"]'
    Path("my cards/rulings.toml").write_text(ruling)
    commit()
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    environment = {**os.environ, "PATH": path, "PRE_COMMIT_HOME": str(tmp_path_factory.mktemp("home"))}

    def run_hooks():
        return subprocess.run(
            [sys.executable, "-m", "pre_commit", "run"], env=environment, capture_output=True, text=True
        )

    assert "Passed" in run_hooks().stdout
    Path(FILE).write_text(CARDS.replace("Then gain", "Then gian"))
    git("add", FILE)
    assert "error became-unread" in run_hooks().stdout
    git("rm", "--force", FILE)
    done = run_hooks()
    assert (done.returncode, 'there is no card "Tithe"' in done.stdout) == (1, True)
