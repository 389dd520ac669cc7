"""`--base` is what a checkout of the merge base would hold."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from tests.support.commands import refused
from tests.support.git import commit, git
from tests.support.sets import GAIN, MORE, TYPO, card, diff, errors, run, write, write_set

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="they need symbolic links and sed")
THEN = "Discard a card from your hand. Gain 1 resource. Then draw a card."


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")


def assert_caught(file, *paths):
    """A new number in that file differs, and a typo in it fails."""
    write_set(file, card(MORE))
    assert diff("--base", "main", *paths) == (1, ["differs"])
    write_set(file, card(TYPO))
    assert errors("--base", "main", *paths) == (1, ["became-unread"])


@pytest.mark.parametrize(
    ("file", "named"), [("spring/a.toml", "spring"), ("b.toml", "b.toml"), ("cards/b.toml", "cards")]
)
def test_a_card_is_followed_into_a_renamed_file_or_folder(file, named):
    write_set("cards/a.toml", card())
    commit()
    shutil.rmtree("cards")
    assert_caught(file, named)


def test_a_card_is_followed_out_of_a_split_file():
    write_set("all.toml", card(), card(name="Toll"))
    commit()
    write_set("all.toml", card(name="Toll"))
    assert_caught("part.toml", "part.toml")


def test_a_namesake_that_stays_where_it_was_is_another_card():
    write_set("other.toml", card(), card(name="Toll"))
    commit()
    write_set("other.toml", card(), card(MORE, "Toll"))
    assert diff("--base", "main", write_set("new.toml", card(MORE))) == (0, ["added"])


def test_a_project_is_followed_with_its_settings(monkeypatch):
    write("old/verifier.toml", 'paths = ["cards"]\n[keywords]\nEarn = "Gain 1 resource."')
    write_set("old/cards/a.toml", card("Earn."))
    commit()
    git("mv", "old", "new")
    monkeypatch.chdir("new")
    assert diff("--base", "main") == (0, ["unchanged"])
    assert_caught("cards/a.toml")


@pytest.mark.parametrize("absolute", [False, True])
@pytest.mark.parametrize(("link", "target"), [("cards/a.toml", "../data/a.toml"), ("cards", "data")])
def test_cards_behind_a_link(link, target, absolute):
    write_set("data/a.toml", card())
    Path(link).parent.mkdir(exist_ok=True)
    Path(link).symlink_to((Path(link).parent / target).resolve() if absolute else target)
    commit()
    assert_caught("data/a.toml", "cards")


def test_a_link_that_is_pointed_elsewhere():
    write_set("v1.toml", card()), write_set("v2.toml", card(MORE))
    Path("now.toml").symlink_to("v1.toml")
    commit()
    Path("now.toml").unlink()
    Path("now.toml").symlink_to("v2.toml")
    assert diff("--base", "main", "now.toml") == (1, ["differs"])


def test_a_link_out_of_the_repository_is_undecided():
    Path("a.toml").symlink_to(write_set("../outside.toml", card()))
    commit()
    code, document = run("diff", "--base", "main", "a.toml")
    assert (code, "outside the repository" in document["undecided"][0]) == (3, True)


def test_cards_in_a_submodule():
    write_set("../library/a.toml", card())
    commit("../library")
    commit()
    git("submodule", "add", Path("../library").resolve(), "cards")
    commit()
    write_set("cards/a.toml", card(MORE))
    commit("cards")
    assert_caught("cards/a.toml", "cards")
    shutil.rmtree(".git/modules"), Path("cards/.git").unlink()
    assert "submodule cards" in refused("diff", "--base", "main", "cards")


def test_from_a_hook_of_a_linked_worktree(monkeypatch):
    write_set("cards/a.toml", card())
    commit()
    git("worktree", "add", "../linked")
    monkeypatch.chdir("../linked")
    store = git("rev-parse", "--absolute-git-dir")
    index = Path(store, "index").read_bytes()
    monkeypatch.setenv("GIT_DIR", store), monkeypatch.setenv("GIT_INDEX_FILE", f"{store}/index")
    assert_caught("cards/a.toml", "cards")
    assert Path(store, "index").read_bytes() == index


def test_what_the_other_branch_did_since_is_no_change():
    write_set("a.toml", card())
    commit()
    git("branch", "untouched")
    write_set("a.toml", card(MORE))
    commit()
    git("switch", "untouched")
    assert diff("--base", "main", "a.toml") == (0, ["unchanged"])


def test_before_the_first_commit_every_card_is_new():
    git("init")
    assert diff("--base", "HEAD", write_set("a.toml", card())) == (0, ["added"])


def test_a_history_that_is_too_shallow_is_refused():
    write_set("a.toml", card())
    commit()
    git("checkout", "--orphan", "apart")
    write("notes.md", "")
    commit()
    assert "fetch-depth" in refused("diff", "--base", "main", "a.toml")


def test_a_file_under_a_filter():
    commit()
    git("config", "filter.coded.clean", "sed s/^/:/"), git("config", "filter.coded.smudge", "sed s/^://")
    write(".gitattributes", "*.toml filter=coded\n"), write_set("a.toml", card())
    commit()
    assert git("show", "main:a.toml").startswith(":game")
    assert_caught("a.toml", "a.toml")


def test_one_file_of_dominiontabs_brings_its_text():
    write("db/cards_db.json", json.dumps([{"card_tag": "Mint Leaf", "types": ["Action"], "cost": "2"}]))
    texts = write("db/en_us/cards_en_us.json", json.dumps({"Mint Leaf": {"description": "+2 Cards"}}))
    commit()
    write(texts, texts.read_text().replace("+2", "+3"))
    assert diff("--base", "main", "db/cards_db.json") == (1, ["differs"])


@pytest.mark.parametrize("committed", [True, False])
@pytest.mark.parametrize(
    "setting", ['[readings]\nthen-scope = "previous"', f'[cards.Levy]\nreads_as = "{GAIN}"']
)
def test_a_new_setting_changes_the_cards_that_turn_on_it(setting, committed):
    write_set("a.toml", card(THEN), card(name="Toll"))
    if committed:
        write("verifier.toml", "")
    commit()
    write("verifier.toml", setting)
    assert diff("--base", "main", "a.toml") == (1, ["differs", "unchanged"])


@pytest.mark.parametrize("command", ["check", "diff"])
@pytest.mark.parametrize("settings", ['paths = ["cards/a.toml"]', 'paths = ["cards"]\nexclude = ["b.toml"]'])
def test_a_file_that_drops_out_of_the_settings_is_undecided(command, settings):
    write_set("cards/a.toml", card()), write_set("cards/b.toml", card(name="Toll"))
    write("verifier.toml", 'paths = ["cards"]')
    commit()
    write("verifier.toml", settings)
    code, document = run(command, "--base", "main")
    assert (code, document["undecided"]) == (3, ["cards/b.toml: it was read at main, and is not now"])


@pytest.mark.parametrize("command", ["check", "diff"])
def test_a_card_that_moves_out_of_the_run_is_undecided_and_one_that_is_deleted_is_not(command):
    write_set("a.toml", card(), card(name="Toll"))
    commit()
    write_set("a.toml", card())
    assert run(command, "--base", "main", "a.toml")[0] == 0
    write_set("more/b.toml", card(MORE, "Toll"))
    code, document = run(command, "--base", "main", "a.toml")
    assert (code, document["undecided"]) == (3, ["more/b.toml: Toll has moved there, and it is not judged"])


def test_a_header_can_be_mended_and_a_fault_of_the_base_names_it():
    write("a.csv", f"game,name,type,text,expects\ndestiny,Levy,event,{GAIN},\n"), write("b.toml", "[[card]")
    commit()
    write("a.csv", f"game,name,type,text,expect\ndestiny,Levy,event,{GAIN},\n"), write_set("b.toml", card())
    assert diff("--base", "main", "a.csv") == (0, ["unchanged"])
    assert refused("diff", "--base", "main", "b.toml").startswith("error: main:b.toml:1:")
