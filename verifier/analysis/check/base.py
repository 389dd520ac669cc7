"""What a check is, and what it reports."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import field, replace
from types import ModuleType
from typing import TYPE_CHECKING, Literal

from ...files.records import Card
from ...results import Basis, DiffWitness, Finding, Level, Reason, Span, Witness
from ...text.failures import Slip
from ...values import by_value

if TYPE_CHECKING:
    from ..proofreading.trial import Trial
    from .inspection import Inspection

_RULE_NUMBER = re.compile(r"\w+")


@by_value
class Flaw:
    """A finding, before it is given its check, card and place."""

    message: str
    span: Span | None = None
    basis: Basis | None = None
    bounds: Mapping[str, int] = field(default_factory=dict)
    witness: Witness | None = None
    lenient: bool = False
    """Whether it is at most a warning."""
    minor: bool = False
    """Whether it is only a note, since sound cards often have it."""
    cause: str = ""
    why: str = ""
    remedy: str = ""
    """These three are the check's own unless they are given."""
    reasons: tuple[Reason, ...] = ()
    rule: str = ""
    correction: str | None = None


@by_value
class Check:
    name: str
    level: Level
    summary: str
    page: str
    """The rest of its manual page, in Markdown."""
    find: Callable[[Inspection], Iterable[Flaw]] | None
    """None for a check that is not about one card's text."""
    proofread: Callable[[Trial], Iterable[Flaw]] | None = None
    """For one that holds a card's words against the pool's."""
    why: str = ""
    remedy: str = ""
    kind: Literal["fault", "unread"] = "fault"

    @classmethod
    def of(cls, module: ModuleType) -> Check:
        summary, _, page = (module.__doc__ or "").strip().partition("\n\n")
        name = name_of(module.__name__)
        return cls(
            name,
            module.LEVEL,
            summary.removesuffix("."),
            page,
            getattr(module, "find", None),
            getattr(module, "proofread", None),
            getattr(module, "WHY", ""),
            " ".join(page.rpartition("\n\n")[2].replace("`", "").split()),
            getattr(module, "KIND", "fault"),
        )

    def level_of(self, flaw: Flaw) -> Level:
        """An error never rests on a bounded search."""
        if flaw.minor:
            return "note"
        return (
            "warning" if self.level == "error" and (flaw.lenient or flaw.basis == "bounded") else self.level
        )

    def finding(self, flaw: Flaw, card: Card, text: str, rules: Mapping[str, str]) -> Finding:
        """Without its file and line. `rules` is the game's rule book."""
        cited = _RULE_NUMBER.findall(" ".join([flaw.rule, *(reason.rule for reason in flaw.reasons)]))
        return Finding(
            self.name,
            self.level_of(flaw),
            card.name,
            flaw.message,
            file=None,
            line=None,
            code=card.code,
            text=text,
            span=flaw.span,
            basis=flaw.basis,
            bounds=flaw.bounds,
            witness=flaw.witness,
            cause=flaw.cause,
            why=flaw.why,
            reasons=flaw.reasons,
            rules={number: rules[number] for number in cited if number in rules},
            remedy=flaw.remedy,
            correction=flaw.correction,
        )

    def explained(self, finding: Finding) -> Finding:
        """With what the check says of all its findings, where this one has nothing of its own."""
        return replace(
            finding,
            kind=self.kind,
            cause=finding.cause or self.summary.replace("`", ""),
            why=finding.why or self.why,
            remedy=finding.remedy or self.remedy,
        )


def name_of(module: str) -> str:
    return module.rpartition(".")[2].replace("_", "-")


def of_slip(slip: Slip) -> Flaw:
    span = slip.span if slip.span[0] < slip.span[1] else None
    said = f"{slip.message.removesuffix('.')}."
    return Flaw(said, span, cause=slip.cause, remedy=slip.remedy, rule=slip.rule)


def second_run(difference: DiffWitness | None) -> Witness | None:
    """The state that tells two meanings apart, with a run under the second of them."""
    if difference is None or difference.new_end is None:
        return None
    return Witness(difference.start, difference.new_steps, difference.new_end, difference.moves)
