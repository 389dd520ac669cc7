import tomllib

import pytest

from tests.support.commands import as_json, refused, verifier

pytestmark = pytest.mark.usefixtures("orchard")
CARDS = ("--cards", "cards.toml")
GATED = "never reached(2) given you.coins == 0"


def test_a_proof_reads_verdict_then_reason_then_assumptions():
    assert verifier("ask", GATED, "--card", "market day", *CARDS).output == (
        "Yes, proved for every game state.\n"
        "\n"
        "  1  Pay 1 coin          you have too few coins                               O1\n"
        "  2  Then pick 2 fruit   it needs effect 1 fully resolved                     O2\n"
        "\n"
        "Orchard, rules 1.\n"
    )


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["can resolves(1)", "--text", "Pay 1 coin."], 0),
        (["always resolves(1)", "--text", "Pay 1 coin."], 0),
        (["always resolves(1)", "--text", "Pay 1 coin.", "--expect", "no"], 0),
        (["always resolves(1)", "--text", "Pay 1 coin.", "--expect", "yes"], 1),
        (["can 1 == 1", "--move", "sell 1"], 1),
        (["can end.you.coins == 1", "--text", "Juggle."], 3),
        (["can end.you.coins == 1", "--text", "Juggle.", "--expect", "yes"], 3),
    ],
)
def test_exit_codes(arguments, code):
    assert verifier("ask", *arguments).exit_code == code


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["can 1 == 1", "--card", "Market Dya", *CARDS], 'Did you mean "Market Day"?'),
        (["can you.coin == 1"], '"coins"'),
        (
            ["can 1 == 1", "--move", "sell 1", "--set", "you.coins=-1"],
            "--set you.coins=-1: you.coins must be",
        ),
        (["can 1 == 1", "--card", "007", "--text", "x"], "Keep one of them"),
        (["can 1 == 1", "--text", "x", "--with", "Windfall", *CARDS], "OWNER:CARD"),
        (["can 1 == 1", "--rules", "1,2"], 'no edition "2"'),
        (["can 1 == 1", "--reading", "x"], "NAME=VALUE"),
        (["can 1 == 1", "--text", "x" * 10_001], "longer than"),
        (["can fires(9)", "--all-cards", *CARDS], "no effect 9"),
    ],
)
def test_bad_input_names_its_cause(arguments, message):
    assert message in refused("ask", *arguments)


def test_a_refused_move_is_json_too():
    assert as_json("resolve", "--move", "sell 1", code=1)["refused"]["rule"] == "O3"


def test_a_witness_is_a_state_file(orchard):
    (answer,) = as_json("ask", "can resolves(2)", "--card", "007", *CARDS)["answers"]
    (orchard / "start.json").write_text(str(answer["witness"]["start"]).replace("'", '"'))
    (run,) = as_json("resolve", "007", "--state", "start.json", "--all", *CARDS)["runs"]
    assert run["end"] == answer["witness"]["end"] == {"basket": [{}, {}]}


def test_all_cards_lists_those_that_say_yes_and_counts_those_left_out():
    assert "Yes  Windfall\n" in verifier("ask", "can end.you.coins > you.coins", "--all-cards", *CARDS).stdout
    result = verifier("ask", GATED, "--all-cards", *CARDS)
    assert "does not apply to 1 of the cards, such as Windfall" in result.stderr


def test_given_adds_to_the_assumption():
    (answer,) = as_json("ask", "can resolves(1)", "--card", "007", "--given", "you.coins == 0", *CARDS)[
        "answers"
    ]
    assert (answer["question"], answer["answer"]) == ("can resolves(1) given you.coins == 0", "no")


@pytest.mark.parametrize("name", ["rulings.toml", "rulings.json"])
def test_saved_answers_hold_as_rulings_whichever_they_were(name):
    questions = [
        GATED,
        GATED,
        "always resolves(1)",
        "never resolves(1)",
        "can resolves(1) given you.coins == 0",
    ]
    for question in questions:
        verifier("ask", question, "--card", "007", "--save", name, *CARDS)
    verifier(
        "ask", "can end.you.coins == 0", "--move", "sell 1", "--set", "basket[0].ripe=true", "--save", name
    )
    assert [one["status"] for one in as_json("check", name, *CARDS)["expectations"]] == ["held"] * 5


def test_saving_keeps_what_the_file_holds(orchard):
    before = "# Ours.\n" + (orchard / "cards.toml").read_text()
    (orchard / "cards.toml").write_text(before)
    question, text = 'can fires(1) and "x" == "x"', "Gain 1 coin.\nPay 1 coin."
    verifier("ask", question, "--text", text, "--save", "cards.toml")
    after = (orchard / "cards.toml").read_text()
    assert after.startswith(before)
    saved = tomllib.loads(after)["ruling"][1]
    assert (saved["text"], saved["expect"]) == (text, [question])


def test_an_unknown_answer_is_not_saved(orchard):
    assert (
        "not saved"
        in verifier("ask", "can end.you.coins == 1", "--text", "Juggle.", "--save", "r.toml").stderr
    )
    assert not (orchard / "r.toml").exists()


def test_queries_are_kept_and_cross_checked(orchard):
    pytest.importorskip("cvc5")
    result = verifier("ask", GATED, "--card", "007", "--smt2", "queries", "--cross-check", *CARDS)
    kept = [path.read_text() for path in (orchard / "queries").iterdir()]
    assert kept and all("(check-sat" in script for script in kept)
    assert f"confirms {len(kept)} of {len(kept)}" in result.stdout


def test_vary_makes_a_table():
    arguments = (
        "end.you.coins >= 2",
        "--text",
        "Flip a coin. Then gain {n} coins.",
        "--set",
        "you.coins={m}",
    )
    table = as_json("odds", *arguments, "--vary", "n=1..2", "--vary", "m=0,2")["odds"]
    assert [(*cell["vary"].values(), cell["min"]) for cell in table] == [
        (1, 0, "0/1"),
        (1, 2, "1/1"),
        (2, 0, "1/2"),
        (2, 2, "1/1"),
    ]


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ("n=1..999999999999", "more than 1000 cells"),
        ("n=3..1", "needs values"),
        ("m=1..2", "{n}"),
        ("n=a", "no range"),
    ],
)
def test_a_bad_range_is_refused(vary, message):
    assert message in refused("odds", "1 == 1", "--move", "sell {n}", "--vary", vary)
