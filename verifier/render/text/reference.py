"""The named questions, and the manual page of a rule, a reading or a check."""

from __future__ import annotations

import re
from itertools import groupby

from ...results import ExplainResult, QuestionsResult
from ..phrases import sentence
from .page import Page

_SET_APART = re.compile(r"\s|[-*|#>`]|\d+\. ")


def write_questions(page: Page, result: QuestionsResult) -> None:
    if not result.questions:
        page.say("There are no named questions.")
    for game, questions in groupby(result.questions, lambda question: question.game):
        page.gap()
        page.say((game.capitalize(), "strong"))
        for question in questions:
            page.gap()
            with page.indented():
                page.say((question.title, "strong"), "  (with --card)" * (question.about == "card"), hang=2)
                for reading in question.readings:
                    page.say(sentence(reading.reading), label="  ")
                    page.say((reading.question, "code"), label="    ", hang=2)


def write_explanation(page: Page, result: ExplainResult) -> None:
    """Prose is wrapped afresh. Examples and lists keep their lines."""
    page.say((result.name, "strong"), f": {result.title}" if result.title else "", hang=2)
    for paragraph in result.text.strip("\n").split("\n\n"):
        page.gap()
        lines = paragraph.split("\n")
        for line in lines if any(map(_SET_APART.match, lines)) else [" ".join(lines)]:
            page.say(
                line, label=" " * (len(line) - len(line.lstrip())), hang=2 * bool(_SET_APART.match(line))
            )
