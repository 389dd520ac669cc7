"""What `diff` and `check` have to tell a build server: one flat list, each entry at a line of a file."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..account import LEVELS, diff_level
from ..results import CardDiff, CheckResult, DiffResult, Expectation, ExplainResult, Finding, Level, Reason
from ..values import by_value
from . import phrases
from .examples import Example, diff_examples, witness_examples
from .faq import review_lines

_FAILED = "failed-expectation"
_OF_DECISIONS = ("needs-review", "deleted-ruling")
_PAGES = (
    ExplainResult(
        "needs-review",
        "A decision that was made on another wording than the card has now",
        "If it stands, run the `verifier approve` that the message gives. Otherwise change or supersede it.",
    ),
    ExplainResult(
        "deleted-ruling",
        "A ruling that was there at the base, and is gone",
        "Put it back. To end it, name the ruling that replaces it in its `superseded_by`.",
    ),
    ExplainResult(
        "wording-differs",
        "A new wording that means something else",
        "From some state, the two wordings do not do the same. If that is meant, give the card an `intent`"
        " that says where it changes, or an `accept` with the reason.",
    ),
    ExplainResult(
        "wording-unknown",
        "A new wording that could not be compared with the old",
        "Unread text or the work budget leaves it open whether the meaning changed. Restate the card with"
        " `reads_as`, or review it yourself and give it an `accept` with the reason.",
    ),
    ExplainResult(
        "broken-ruling",
        "An expectation that held before the change and does not now",
        "Mend the wording, or change the ruling together with it.",
    ),
    ExplainResult(
        _FAILED,
        "An expectation or ruling that does not hold",
        "The answer to its question is no. Mend the card or the expectation.",
    ),
    ExplainResult(
        "unknown-expectation",
        "An expectation that could be neither confirmed nor refuted",
        "Unread text or the work budget leaves it open. Restate the card with `reads_as`, or narrow the"
        " question with `given`.",
    ),
)


@by_value
class Problem:
    rule: str
    level: Level
    subject: str
    """The card or the ruling."""
    headline: str
    details: tuple[str, ...]
    file: str | None
    line: int | None
    column: int | None = None
    key: str = ""
    """What tells it from others of its rule and subject, wherever in the file it moves."""
    sheet: str | None = None

    @property
    def message(self) -> str:
        sheet = self.sheet and f'On the sheet "{self.sheet}".'
        return "\n".join(map(phrases.one_line, filter(None, (self.headline, sheet, *self.details))))


def problems(result: CheckResult | DiffResult) -> list[Problem]:
    if isinstance(result, DiffResult):
        cards = [card_problem(card, result) for card in result.cards if diff_level(card)]
        return [*cards, *broken_rulings(result), *decision_problems(result)]
    defaults = defaults_of(result)
    return [
        *(finding_problem(finding, defaults) for finding in card_findings(result)),
        *(problem for each, problem in expectation_problems(result) if each.status != "held"),
    ]


def pages(result: CheckResult | DiffResult) -> dict[str, ExplainResult]:
    """The page of each check that ran, and of each other rule that a problem names."""
    known = {page.name: page for page in _PAGES}
    ran = {page.name: page for page in result.pages} if isinstance(result, CheckResult) else {}
    named = [problem.rule for problem in problems(result) if problem.rule not in ran]
    return ran | {rule: known.get(rule, ExplainResult(rule, rule, rule)) for rule in named}


def summary(result: CheckResult | DiffResult) -> str:
    if isinstance(result, DiffResult):
        return phrases.diff_summary(result)
    return " ".join(phrases.check_summary(result))


def card_findings(result: CheckResult) -> list[Finding]:
    """The findings that do not merely repeat a failed expectation."""
    failed = {phrases.place(each) for each in result.expectations if each.status == "failed"}
    return [each for each in result.findings if each.check != _FAILED or phrases.place(each) not in failed]


def by_cause(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Faults come before what was not read. Then the gravest come first, and then those of the most cards."""
    groups: dict[object, list[Finding]] = {}
    for finding in findings:
        groups.setdefault((finding.check, finding.level, finding.cause), []).append(finding)
    return sorted(
        groups.values(), key=lambda all_: (all_[0].kind != "fault", LEVELS.index(all_[0].level), -len(all_))
    )


def reason_line(reason: Reason) -> str:
    return phrases.sentence(f"{reason.text.rstrip('.')}: {reason.detail}" if reason.detail else reason.text)


def expectation_problems(result: CheckResult) -> list[tuple[Expectation, Problem]]:
    """A failed one whose finding is silenced does not fail the command, so it is only a note."""
    defaults = defaults_of(result)
    reported = {phrases.place(each) for each in result.findings if each.check == _FAILED}
    paired = []
    for expectation in result.expectations:
        problem = _expectation_problem(expectation, defaults)
        if expectation.status == "failed" and phrases.place(expectation) not in reported:
            problem = replace(problem, level="note", details=(*problem.details, "It is silenced."))
        paired.append((expectation, problem))
    return paired


def defaults_of(result: CheckResult) -> dict[str, Any]:
    return {key: value for basics in result.basics for key, value in basics.defaults.items()}


def finding_problem(finding: Finding, defaults: Mapping[str, Any]) -> Problem:
    subject = phrases.card_label(finding.card, finding.code)
    _, words, _ = phrases.around_span(finding)
    details = (
        f'In: "{words}"' if words and words not in finding.message else "",
        phrases.finding_grounds(finding) if finding.witness is None else "",
        *map(reason_line, finding.reasons),
        *(f"Rule {number}: {text}" for number, text in finding.rules.items()),
        *(review_lines(finding.review) if finding.review else ()),
        *_told(witness_examples(finding.witness, defaults)),
        finding.remedy if finding.review is None else "",
    )
    headline = f"{subject}: {finding.message}" if subject else finding.message
    place = _portable(finding.file), finding.line, finding.column
    key = finding.message if finding.check in _OF_DECISIONS else words
    return Problem(finding.check, finding.level, subject, headline, details, *place, key, finding.sheet)


def _expectation_problem(expectation: Expectation, defaults: Mapping[str, Any], rule: str = "") -> Problem:
    failed = expectation.status == "failed"
    return Problem(
        rule or (_FAILED if failed else "unknown-expectation"),
        "error" if failed else "warning",
        expectation.name,
        f"{expectation.name}: {expectation.question}",
        (
            phrases.expectation_headline(expectation),
            *_told(witness_examples(expectation.witness, defaults)),
            *expectation.notes,
        ),
        _portable(expectation.file),
        expectation.line,
        key=expectation.question,
        sheet=expectation.sheet,
    )


def broken_rulings(result: DiffResult) -> list[Problem]:
    return [
        _expectation_problem(each, result.new.defaults, "broken-ruling") for each in result.broken_rulings
    ]


def decision_problems(result: DiffResult) -> list[Problem]:
    return [finding_problem(finding, result.new.defaults) for finding in result.findings]


def card_problem(card: CardDiff, result: DiffResult) -> Problem:
    texts = (f"Old: {card.old_text}", f"New: {card.new_text}") if card.old_text != card.new_text else ()
    return Problem(
        "wording-unknown" if card.verdict == "unknown" else "wording-differs",
        diff_level(card) or "note",
        phrases.card_label(card.name, card.code),
        phrases.diff_sentence(card),
        (*texts, *phrases.diff_remarks(card), *_told(diff_examples(card, result))),
        _portable(card.file),
        card.line,
        sheet=card.sheet,
    )


def _told(examples: Iterable[Example]) -> list[str]:
    return [line for example in examples for line in example.lines()]


def _portable(file: str | None) -> str | None:
    """Servers match paths against the top of the repository."""
    if not file:
        return None
    here = Path.cwd()
    top = next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)
    path = Path(os.path.normpath(here / file))
    return (path.relative_to(top) if path.is_relative_to(top) else Path(file)).as_posix()
