"""A check as its editor needs it: the faults card by card, worst first, and apart from them what was not read."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..account import LEVELS
from ..results import CheckResult, Expectation, Finding, Level
from ..values import by_value
from .groups import Group
from .origin import Origin
from .phrases import count, listed, place, sentence
from .problems import by_cause, card_findings

_MOST_ALIKE = 3
"""More cards than this with one and the same fault are told once, with the cards under it."""


@by_value
class Faulty:
    """One card's findings, the worst first."""

    findings: Sequence[Finding]

    @property
    def name(self) -> str:
        first = self.findings[0]
        return first.card or listed(first.cards) or first.file or "The whole set"


@by_value
class Cause:
    """Findings of several cards that share their reason."""

    findings: Sequence[Finding]

    @property
    def title(self) -> str:
        return sentence(
            _shared(one.cause or one.check for one in self.findings) or "other causes"
        ).removesuffix(".")

    @property
    def cards(self) -> list[Faulty]:
        return _by_card(self.findings)

    @property
    def why(self) -> str:
        return _shared(one.why for one in self.findings)

    @property
    def remedy(self) -> str:
        return _shared(one.remedy for one in self.findings)


def groups(result: CheckResult) -> list[Group]:
    findings = sorted(card_findings(result), key=lambda one: LEVELS.index(one.level))
    # Unread text that fails the command is no aside.
    unread = [one for one in findings if one.kind == "unread" and one.level != "error"]
    faults = _entries([one for one in findings if one.kind != "unread" or one.level == "error"])
    reported = {place(one) for one in result.findings if one.check == "failed-expectation"}

    def at(level: Level) -> list[Faulty | Cause]:
        return [one for one in faults if one.findings[0].level == level]

    failed, unknown, held = (
        [one for one in result.expectations if one.status == status]
        for status in ("failed", "unknown", "held")
    )
    silenced = [one for one in failed if place(one) not in reported]
    advice = f"{_UNREAD} {_shared(one.remedy for one in unread)}".strip()
    found = [
        Group("errors", "To mend", "bad", [*at("error"), *(one for one in failed if place(one) in reported)]),
        Group("warnings", "To look at", "doubt", [*at("warning"), *unknown], _LOOK),
        Group("notes", "Notes", "info", [*at("note"), *silenced], folded=True),
        Group("unread", "Not checked", "plain", _causes(unread), advice, folded=True),
        Group("held", "Rulings that hold", "good", held, folded=True),
    ]
    return [group for group in found if group.entries]


_LOOK = "These may be meant, or could not be confirmed. Read each, and mend it or let it stand."
_UNREAD = "The verifier does not understand these words, so it checked nothing in them. That is no fault of the cards."


def size(group: Group) -> int:
    """In cards and rulings."""
    entries = group.entries
    cards = {(one.card, one.code) for entry in entries if isinstance(entry, Cause) for one in entry.findings}
    return len(cards) + sum(not isinstance(entry, Cause) for entry in entries)


def subject(result: CheckResult, origin: Origin) -> str:
    return " of ".join(filter(None, [count(result.cards.total, "card"), origin.named]))


def lead(result: CheckResult) -> str:
    asks = {
        "errors": ("must be mended", "must be mended"),
        "warnings": ("is worth a look", "are worth a look"),
    }
    said = []
    for group in (group for group in groups(result) if group.key in asks):
        of_cards = all(not isinstance(one, Expectation) and one.findings[0].card for one in group.entries)
        noun, (one, several) = "card" if of_cards else "item", asks[group.key]
        said.append(count(size(group), f"{noun} {one}", f"{noun}s {several}"))
    lead = f"{listed(said)}." if said else "No fault was found."
    if unread := result.cards.total - result.cards.modelled:
        lead += f" {count(unread, 'card has', 'cards have')} words that the verifier could not check."
    if result.undecided:
        lead += (
            f" {count(len(result.undecided), 'check or file was', 'checks or files were')} left undecided."
        )
    return lead + (
        f" {count(result.silenced, 'finding is', 'findings are')} silenced." if result.silenced else ""
    )


def corrected(finding: Finding) -> str:
    """The card's whole text with its correction made, where it has one."""
    if finding.correction is None or not finding.span:
        return ""
    return finding.text[: finding.span[0]] + finding.correction + finding.text[finding.span[1] :]


def _entries(faults: Sequence[Finding]) -> list[Faulty | Cause]:
    common = [
        alike
        for alike in by_cause(faults)
        if alike[0].level != "error" and len({(one.card, one.code) for one in alike}) > _MOST_ALIKE
    ]
    told = {id(one) for alike in common for one in alike}
    return [*_by_card(one for one in faults if id(one) not in told), *map(Cause, common)]


def _causes(findings: Sequence[Finding]) -> list[Cause]:
    """Those of one card each go together, last."""
    causes = [*map(Cause, by_cause(findings))]
    lone = [one for cause in causes if len(cause.cards) == 1 for one in cause.findings]
    return [*(cause for cause in causes if len(cause.cards) > 1), *[Cause(lone)] * bool(lone)]


def _by_card(findings: Iterable[Finding]) -> list[Faulty]:
    cards: dict[object, list[Finding]] = {}
    for one in findings:
        cards.setdefault((one.card, one.code) if one.card else id(one), []).append(one)
    return [*map(Faulty, cards.values())]


def _shared(texts: Iterable[str]) -> str:
    first, *others = set(texts) or {""}
    return "" if others else first
