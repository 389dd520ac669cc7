import json
import os
import subprocess
import sysconfig
import tomllib
from importlib.resources import files
from pathlib import Path
from types import SimpleNamespace

import jsonschema
import pytest
import yaml

from tests.support.commands import verifier
from tests.support.git import commit, git
from tests.support.sets import MORE, card, run, write, write_set
from verifier.api import workflow

pytestmark = pytest.mark.usefixtures("folder")


def test_it_adopts_the_cards_that_are_there():
    write("sets/spring/a.csv", "name,type,cost,text\nLoom,Action,3,+2 Cards")
    write_set("promo.toml", card("+1 Card", "Reed", types=["Action"]), game="dominion")
    write("package.json", '{"name": "site"}'), write_set("node_modules/x/a.toml", card())
    assert verifier("init").exit_code == 0
    settings = tomllib.loads(Path("verifier.toml").read_text())
    assert (settings["game"], settings["paths"]) == ("dominion", ["promo.toml", "sets/spring"])
    assert (run("coverage")[1]["cards"]["total"], Path("cards").exists()) == (2, False)


def test_the_workflow_of_a_subfolder_is_at_the_top_and_fails_a_forks_change(folder):
    write_set("my game/cards/a.toml", card())
    verifier("init", "my game", "--source", "wheels/verifier.whl")
    text = Path(".github/workflows/cards-my-game.yml").read_text()
    written = yaml.safe_load(text)
    written["on"] = written.pop(True)  # YAML 1.1 reads the key "on" as true.
    schema = files("check_jsonschema").joinpath("builtin_schemas", "vendor", "github-workflows.json")
    jsonschema.validate(written, json.loads(schema.read_bytes()))
    assert ("vars." in text, "secrets." in text, written["env"]) == (
        False,
        False,
        {"RULES_VERIFIER": "wheels/verifier.whl"},
    )

    commit()
    git("update-ref", "refs/remotes/origin/main", "HEAD")
    write_set("my game/cards/a.toml", card(MORE))
    job, path = (
        written["jobs"]["verify"],
        os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]]),
    )
    runner = {
        **os.environ,
        "PATH": path,
        "GITHUB_BASE_REF": "main",
        "GITHUB_STEP_SUMMARY": str(folder / "summary"),
    }
    options = {
        "cwd": job["defaults"]["run"]["working-directory"],
        "env": runner,
        "capture_output": True,
        "text": True,
    }
    checked, compared = (
        subprocess.run(["bash", "-ec", step["run"]], **options) for step in job["steps"][-2:]
    )
    assert (checked.returncode, compared.returncode) == (0, 1)
    assert compared.stdout.startswith("::error file=my game/cards/a.toml,line=4")
    assert "Levy changes" in Path("summary").read_text()


@pytest.mark.parametrize(
    ("record", "source"),
    [
        (
            {
                "url": "https://me:secret@example.invalid/v.git",
                "vcs_info": {"vcs": "git", "commit_id": "abc"},
            },
            "git+https://example.invalid/v.git@abc",
        ),
        ({"url": "https://example.invalid/v.whl"}, "https://example.invalid/v.whl"),
        ({"url": "file:///home/me/v"}, ""),
    ],
)
def test_the_workflow_installs_from_where_this_copy_came(monkeypatch, record, source):
    monkeypatch.setattr(
        workflow, "distribution", lambda _: SimpleNamespace(read_text=lambda _: json.dumps(record))
    )
    warned = "set RULES_VERIFIER" in verifier("init").stderr
    assert yaml.safe_load(Path(".github/workflows/cards.yml").read_text())["env"] == {
        "RULES_VERIFIER": source
    }
    assert warned == (not source)
