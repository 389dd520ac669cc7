"""The register as its readers see it, and a decision that needs review. The same in every format."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from ..results import RegisteredRuling, Review, RulingsResult
from ..values import by_value
from .phrases import card_label, count, grounds, listed, sentence

STATUSES = {
    "held": "holds",
    "needs-review": "under review",
    "failed": "does not hold",
    "unknown": "not confirmed",
    "superseded": "superseded",
}

_MOST_IN_STATE = 3
"""A state that names more cards is a whole table, and the ruling is not about each."""
_MADE_UP = re.compile(r"(?:^|: )((?:can|always|never) .*?)(?:\.\.\.)?(?: \((?:rules \S+|\d+)\))*$")
"""The question in the name that `--save` makes up where it is given none."""


@by_value
class Section:
    name: str
    code: str | None
    text: str
    rulings: list[RegisteredRuling]


def sections(result: RulingsResult) -> list[Section]:
    """By card, with the superseded rulings last. One on several cards stands under each."""
    found: dict[tuple[str, str], Section] = {}
    general = Section("General rulings", None, "", [])
    for ruling in sorted(result.rulings, key=lambda one: one.status == "superseded"):
        cards = [card for card in ruling.cards if result.card in (None, card.name)]
        if sum(card.in_state for card in cards) > _MOST_IN_STATE:
            cards = [card for card in cards if not card.in_state]
        for card in cards:
            section = Section(card.name, card.code, card.text, [])
            found.setdefault((card.name.casefold(), card.code or ""), section).rulings.append(ruling)
        general.rulings.extend([] if cards else [ruling])
    return [*(found[key] for key in sorted(found)), *([general] if general.rulings else [])]


def summary(result: RulingsResult) -> str:
    statuses = Counter[str](ruling.status for ruling in result.rulings)
    words = {"held": ("holds", "hold"), "failed": ("does not hold", "do not hold")}
    parts = [
        count(statuses[status], *words.get(status, (f"is {said}", f"are {said}")))
        for status, said in STATUSES.items()
        if statuses[status]
    ]
    about = f" on {result.card}" if result.card else ""
    return f"{count(len(result.rulings), 'ruling')}{about}" + (f": {listed(parts)}." if parts else ".")


def title(ruling: RegisteredRuling) -> str:
    """A formula is no heading for players."""
    found = _MADE_UP.search(ruling.name)
    if not (found and ruling.expect and ruling.says[0]):
        return ruling.name
    # `approve` changes the numbers of the question, and never the name.
    named, asked = (re.sub(r"\d+", "", words) for words in (found[1], ruling.expect[0]))
    return sentence(ruling.says[0]) if asked.startswith(named) else ruling.name


def titles(result: RulingsResult) -> dict[str, str]:
    return {ruling.name: title(ruling) for ruling in result.rulings}


def statements(ruling: RegisteredRuling) -> Iterator[tuple[str, bool]]:
    """Each with whether it is a formula, for want of words. One that is the title is left out."""
    formulas = ("refused",) * (len(ruling.says) - len(ruling.expect)) + ruling.expect
    for said, formula in zip(ruling.says, formulas, strict=True):
        if said is None or sentence(said) != title(ruling):
            yield (sentence(said), False) if said else (formula, True)


def standing(ruling: RegisteredRuling, titles: Mapping[str, str]) -> list[str]:
    """Whole sentences, for a ruling that cannot simply be relied on."""
    older = [
        f'It was made on this wording: "{one.old_text}"'
        for one in ruling.reviews
        if one.old_text != one.new_text
    ]
    if ruling.status == "superseded":
        later = str(ruling.superseded_by)
        return [sentence(f"Superseded by: {titles.get(later, later)}"), *older]
    said = ["The card has changed since, and this ruling has not been reviewed.", *older] * bool(
        ruling.reviews
    )
    if any(one.status == "failed" for one in ruling.expectations):
        said.append("It does not hold today.")
    elif ruling.status == "unknown":
        why = next(one.detail for one in ruling.expectations if one.status == "unknown")
        said.append(sentence(": ".join(filter(None, ["It could not be confirmed", why]))))
    return said


def credits(ruling: RegisteredRuling) -> list[str]:
    """Whole sentences: when, by whom, under which rules, and how firmly it holds."""
    readings = ", ".join(f"{name}={value}" for name, value in ruling.readings.items())
    said = [
        ruling.date and f"Ruled {ruling.date}.",
        ruling.source and sentence(f"Source: {ruling.source}"),
        f"Rules {ruling.rules} ({readings})." if readings else f"Rules {ruling.rules}.",
    ]
    if ruling.status == "held":
        weakest = min(
            ruling.expectations, key=lambda one: ("bounded", "witness", "proof", None).index(one.basis)
        )
        said.append(sentence(grounds(weakest.basis, weakest.bounds)))
        assumed = dict.fromkeys(f'"{words}"' for one in ruling.expectations for words in one.assumed)
        said += [f"It takes these words to do nothing: {listed([*assumed])}."] * bool(assumed)
        said += dict.fromkeys(note for one in ruling.expectations for note in one.notes)
    return list(filter(None, said))


def label(section: Section) -> str:
    return card_label(section.name, section.code)


def wordings(review: Review) -> list[tuple[str, str]]:
    """Each text to show, with what it is."""
    if review.old_text == review.new_text:
        return [("Text", review.new_text)] * bool(review.new_text)
    return [("Made on", review.old_text), ("Now", review.new_text)]


def review_lines(review: Review) -> list[str]:
    texts = (f"{what}: {text}" for what, text in wordings(review))
    return [*texts, *review.remarks, f"If it stands, run: {review.command}"]
