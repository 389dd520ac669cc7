"""What `questions` and `explain` return."""

from __future__ import annotations

from typing import Literal

from ..values import frozen


@frozen
class QuestionReading:
    reading: str
    question: str


@frozen
class NamedQuestion:
    game: str
    title: str
    readings: tuple[QuestionReading, ...]
    about: Literal["card", "game"] = "game"


@frozen
class QuestionsResult:
    questions: tuple[NamedQuestion, ...]


@frozen
class ExplainResult:
    name: str
    title: str
    text: str
