"""Speed, as ratios within one run. `make bench` prints each of them."""

import json
import re
import shutil

import pytest

from tests.support.shared import SHARED, needs_shared
from tests.support.timing import IMPORT_LINE, VERIFIER, best, hold, measure

CORPUS = SHARED / "corpus" / "destiny"
THEN_CLAUSE = "can the then-clause ever fire with zero cards in hand"
GIB = 1024**3


def check(path, cache, *options):
    return measure([*VERIFIER, "check", path, "--format", "json", *options], cache, exits=(0, 1))


def answers(run):
    return [(one["answer"], one["basis"]) for one in json.loads(run.output)["answers"]]


@pytest.fixture(scope="module")
def import_line():
    return best(IMPORT_LINE).seconds


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("speed")
    shutil.copytree(CORPUS, made / "corpus", copy_function=shutil.copyfile)
    return made


@pytest.fixture(scope="module")
def cold(folder):
    return check(folder / "corpus", folder / "cache", "--jobs", "2")


def test_the_then_clause_question(import_line):
    run = best([*VERIFIER, "ask", THEN_CLAUSE, "--card", "No Answer", "--no-cache", "--format", "json"])
    assert answers(run)[0] == ("no", "proof")
    hold("The then-clause question, against the import line", run.seconds, import_line, 2.5)


@pytest.mark.parametrize("edition", ["2016", "2024"])
def test_the_debt_question(import_line, edition):
    question = "can debt ever be overpaid"
    run = best([*VERIFIER, "ask", question, "--rules", edition, "--no-cache", "--format", "json"])
    assert answers(run) == [("no", "proof")] * 3
    hold(f"The debt question under {edition}, against the import line", run.seconds, import_line, 5)


@needs_shared
def test_one_card_with_the_whole_corpus_loaded(import_line):
    question = "never fires(2) given opponent.hand == 0"
    run = best(
        [*VERIFIER, "ask", question, "--card", "09128", "--cards", CORPUS, "--no-cache", "--format", "json"]
    )
    assert answers(run) == [("yes", "proof")]
    hold("ask with the corpus as --cards, against the import line", run.seconds, import_line, 3)


@needs_shared
def test_a_cold_check(cold, import_line):
    hold("A cold check of the corpus, against the import line", cold.seconds, import_line, 200)


@needs_shared
def test_few_answers_are_left_open(cold):
    result = json.loads(cold.output)
    hold(
        "Checks left open, against modelled abilities",
        len(result["undecided"]),
        result["abilities"]["modelled"],
        0.01,
    )


@needs_shared
def test_two_jobs_against_one(cold, folder):
    alone = check(folder / "corpus", None, "--jobs", "1", "--no-cache")
    assert alone.output == cold.output
    hold("2 jobs against 1", cold.seconds, alone.seconds, 0.7)


@needs_shared
def test_a_check_after_one_edit(cold, folder, import_line):
    edited = folder / "edited"
    shutil.copytree(folder / "corpus", edited)
    edited.chmod(0o700)
    path = min(edited.glob("*.json"))
    original, runs = path.read_text(), []
    for amount in (7, 8, 9):
        text, edits = re.subn(r"(?<=[Gg]ain )1 resource", f"{amount} resources", original, count=1)
        assert edits == 1
        path.write_text(text)
        runs.append(check(edited, folder / "cache", "--jobs", "2").seconds)
    hold("A check after one edit, against the import line", min(runs), import_line, 6)


def varied(card, copy):
    """Another card: its own code and name, and other numbers where that keeps the grammar."""
    text = re.sub(r"\b[2-9]\b", lambda found: str(int(found[0]) + copy), card.get("text") or "")
    name = f"{card['name']} {'I' * copy}".strip()
    return {**card, "code": f"{copy}{card['code']}", "name": name, "text": text, "reprint_of": None}


@needs_shared
def test_ten_times_the_cards(tmp_path):
    sample = [card for path in sorted(CORPUS.glob("*.json")) for card in json.loads(path.read_text())][::4]
    runs = []
    for copies in (1, 10):
        path = tmp_path / f"{copies}.json"
        path.write_text(json.dumps([varied(card, copy) for copy in range(copies) for card in sample]))
        runs.append(check(path, None, "--jobs", "2", "--no-cache"))
    few, many = runs
    hold("Ten times the cards, in time", many.seconds, few.seconds, 11)
    hold("Ten times the cards, in memory", many.peak_bytes, few.peak_bytes, 2)
    hold("The largest process, against 1 GiB", many.peak_bytes, GIB, 1)


def test_diff_of_ten_times_the_rows(tmp_path):
    def seconds(rows):
        for name, amount in (("old", 1), ("new", 2)):
            lines = (f"Card {n},event,Gain {1 if n else amount} resource.\n" for n in range(rows))
            (tmp_path / f"{name}.csv").write_text("name,type,text\n" + "".join(lines))
        command = [
            *VERIFIER,
            "diff",
            tmp_path / "old.csv",
            tmp_path / "new.csv",
            "--game",
            "destiny",
            "--no-cache",
        ]
        return best(command, times=2, exits=(1,)).seconds

    hold("diff of 40,000 rows with no codes, against 4,000", seconds(40_000), seconds(4_000), 10)
