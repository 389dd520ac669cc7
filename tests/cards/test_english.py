"""How English groups, agrees and refers back, in Destiny's words."""

import pytest

from tests.support.destiny_cases import read_back, why_unread

MAY = "You may draw a card. If you do"
COST = "Gain resources equal to the cost of the discarded card."
MEANT = {
    "Spot a Red character or Blue support to draw a card.": "a Red character or a Blue support",
    "Exhaust a Red or Blue character.": "a Red or Blue character",
    "Exhaust a Red character or support.": "a Red character or support",
    "Exhaust a Red Jedi or Blue Sith.": "a Red jedi or a Blue sith",
    "Exhaust all characters and supports.": "all characters or supports",
    "Discard each card in your hand that is not an event or support.": "that is not an event or support",
    "Discard an Ada Quill or Bo Quill from your hand.": "Bo Quill of your choice in your hand",
    "Discard all but 1 card from your hand.": "all but 1 card of",
    "Discard any number of Quill Ship from your hand.": "any number of copies of Quill Ship",
    "Gain 1 resource for each of your dice.": "dice in your pool",
    "If your hand is empty, draw a card.": "no cards in your hand",
    "If you have a character and a die, draw a card.": "and there is at least 1 die in your pool",
    "If a character has an upgrade and a die, draw a card.": "at least 1 upgrade and at least 1 die",
    "If you have more characters than an opponent, draw a card.": "more",
    "Remove a die or a Red die if you have 2 or more resources.": "Red die of your choice in anyone's pool], if",
    f"{MAY}, you may gain 1 resource. If you do, lose 1 resource.": "If effect 2 was done in full",
    "Each player may draw a card and may gain 1 resource.": "player A may gain",
    "An opponent spends 1 resource to draw a card.": "your opponent draws",
    "You draw a card and discard a card from your hand.": "you discard",
    "An opponent draws a card and discard a card from your hand.": "and you discard",
    "Reroll a die or turn a die to any side. Remove the rerolled die.": "anyone's pool (step A); or",
    f"Discard a card from your hand or discard the top card of your deck. {COST}": "your deck] (step A)",
    f"Discard a card from your hand or draw a card. {COST}": "your hand (step A); or",
    "Reroll a die. If the rerolled die shows a blank, remove it.": "you remove die B",
    "Activate a character. Remove one of the dice that just rolled in.": "the dice rolled in step A",
    "Spend 1 resource to draw a card or spend 2 resources to remove a die.": "your deck]; or [[you spend 2",
    "Draw a card if you have a Red character or gain 1 resource "
    "if you have a Blue character.": "control]; or [[you gain",
}
UNCLEAR = {
    f"{MAY}, you may gain 1 resource. If you do not, lose 1 resource.": "or the one that that depends on",
    "Each player draws a card. They lose 1 resource.": "which player",
    "Discard the top card of each deck. That player loses 1 resource.": "which player",
    "Each player discards the top card of their deck. Shuffle that deck.": '"that deck" refers to',
    "May draw a card.": "who may",
    "You draws a card.": "who does this",
    "Draw a card. They lose 1 resource.": "nothing to refer to",
    "Draw a card. Reroll that die.": "nothing to refer to",
    "Draw a card. Remove it.": 'what "it" refers to',
    "Discard a card in your hand in your deck.": "no phrase fits",
    "Choose a die. If it was showing the same symbol as that die, draw a card.": "not yet known",
}


@pytest.mark.parametrize(("text", "meant"), MEANT.items())
def test_the_read_back_says_what_is_meant(text, meant):
    assert meant in read_back(text)


@pytest.mark.parametrize(("text", "why"), UNCLEAR.items())
def test_words_with_no_one_sense_are_not_read(text, why):
    assert why in why_unread(text)
