import verifier as api
from tests.support.commands import as_json, refused, verifier

CARDS = ("--cards", "cards.toml")
MARKET_DAY = "Chore: You pay 1 coin. Then, you pick 2 fruits of your choice in the tree."


def test_the_read_back_stands_under_the_printed_words(orchard):
    lines = verifier("show", "007", *CARDS).output.splitlines()
    assert [line for line in lines if not line.startswith("     ")][3:7] == [
        "Ability 1 (chore): Pay 1 coin. Then pick 2 fruit.",
        "  Read as:",
        "  1  You pay 1 coin.",
        "  2  Then, you pick 2 fruits of your choice in the tree.",
    ]


def test_an_unread_effect_does_not_pass_for_a_read_back(orchard):
    assert '2  unread: "You juggle"' in verifier("show", "--text", "Gain 1 coin. You juggle.").output
    assert as_json("show", "--text", "Gain 1 coin. You juggle.")["read_back"] is None


def test_a_read_back_is_its_own_read_back(orchard):
    assert as_json("show", "007", *CARDS)["read_back"] == MARKET_DAY
    assert api.show(text=MARKET_DAY).read_back == MARKET_DAY


def test_all_cards_are_read_back(orchard):
    with (orchard / "cards.toml").open("a") as file:
        file.write('\n[[card]]\nname = "Fair"\ntext = "Juggle."\n')
    listed = as_json("show", "--all-cards", *CARDS)["cards"]
    assert [(card["code"], card["name"], card["read_back"]) for card in listed] == [
        ("007", "Market Day", MARKET_DAY),
        (None, "Windfall", api.show("Windfall", cards="cards.toml").read_back),
        (None, "Fair", None),
    ]
    assert api.show(all_cards=True, cards="cards.toml").cards[0].read_back == MARKET_DAY
    text = verifier("show", "--all-cards", *CARDS).output
    assert text.startswith("2 of 3 cards read in full.")
    assert "Read as: Chore: You pay 1 coin." in text
    assert 'Unread:  "Juggle"' in text


def test_all_cards_and_one_card_exclude_each_other(orchard):
    assert "--all-cards" in refused("show", "007", "--all-cards", *CARDS)


def test_a_trigger_and_a_keyword_are_read_back():
    text = "Ambush.\nAfter you play this upgrade, gain a resource."
    keyword, triggered = api.show(text=text, type="upgrade", game="destiny").abilities
    assert (keyword.read_back, triggered.read_back) == ("Ambush.", "After you play this card:")
