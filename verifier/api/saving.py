"""`ask --save`: keeps answers as rulings, which `check` then holds the cards to."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from ..files.problems import warn
from ..files.rulings import add_rulings
from ..game.base import Game
from ..game.registry import readings_in_force
from ..question.compile import split_given
from ..results import Answer
from .steps import Step


def save_rulings(path: Path, game: Game, step: Step, answers: Sequence[Answer], explicit_rules: bool) -> None:
    definite = [answer for answer in answers if answer.answer != "unknown"]
    if len(definite) < len(answers):
        warn(f"an unknown answer is no ruling, and is not saved to {path}")
    by_edition = groupby(definite, lambda answer: answer.basics.rules)
    if rulings := [_ruling(game, step, list(group), explicit_rules) for _, group in by_edition]:
        add_rulings(path, game.name, rulings)


def _ruling(game: Game, step: Step, answers: Sequence[Answer], explicit_rules: bool) -> dict[str, Any]:
    first, start = answers[0], step.start()
    edition = first.basics.rules
    _, usual = readings_in_force(game, edition, {})
    expect = [_as_expected(answer) for answer in answers]
    subject = first.card if step.card else None
    ruling = {
        "name": ": ".join(filter(None, [subject, first.title or expect[0]])),
        "card": step.card and (first.code or first.card),
        "text": step.text,
        "type": step.type,
        "ability": step.ability,
        "moves": list(step.moves),
        "with": list(step.in_force),
        "rules": edition if explicit_rules or edition != next(iter(game.editions)) else None,
        "readings": {name: value for name, value in first.basics.readings.items() if value != usual[name]},
        "skip_unread": step.skip_unread,
    }
    state = {"state": dict(start.data)} if start else {}
    return {**{key: value for key, value in ruling.items() if value}, **state, "expect": expect}


def _as_expected(answer: Answer) -> str:
    """A ruling's questions are all answered yes, so one that was answered no is turned round."""
    if answer.answer == "yes":
        return answer.question
    mode = next(mode for mode in ("can", "never", "always") if answer.question.lower().startswith(mode))
    claim, given = split_given(answer.question.removesuffix("?")[len(mode) :])
    opposite = {"can": "never {}", "never": "can {}", "always": "can not ({})"}[mode].format(claim.strip())
    return opposite if given is None else f"{opposite} given {given.strip()}"
