"""How many questions in a judge's words are answered. Each that is not right is printed with its reading or refusal."""

import argparse
import sys
import time
import tomllib
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from tests.support.corpus import bundled, corpus
from verifier.analysis.named import answers, readings_of
from verifier.errors import InputError
from verifier.game import Request

QUESTIONS = Path(__file__).with_name("questions.toml")
SLOW = 3
"""Seconds of processor time, above which a question is printed."""


class Case(NamedTuple):
    game: str
    text: str | None
    question: str
    label: str

    def setting(self, cards=corpus):
        game, context, *_ = (bundled if self.game == "warhammer" else cards)(self.game)
        return game, Request(context, self.text and game.plain_card(self.text, None))


def cases(path=QUESTIONS):
    return [
        Case(group["game"], group.get("text"), question, label)
        for group in tomllib.loads(path.read_text(encoding="utf-8"))["about"]
        for label in ("yes", "no")
        for question in group.get(label, ())
    ]


def outcome(case, only_read=False, cards=corpus):
    """What became of it, and each reading or the cause of its refusal. Its label is the first reading's answer."""
    try:
        if only_read:
            return "read", [one.formula for one in readings_of(*case.setting(cards), case.question)]
        found = answers(*case.setting(cards), case.question)
    except InputError as error:
        return "refused", [error.cause.rpartition("is not understood: ")[2]]
    first = found[0].answer
    verdict = "right" if first == case.label else first if first == "unknown" else "wrong"
    return verdict, [f"{one.answer}: {one.reading or one.formal}" for one in found]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=[QUESTIONS], help="laid out as questions.toml")
    parser.add_argument("--read", action="store_true", help="only read them, which is quick")
    parser.add_argument("--all", action="store_true", help="print those that are right too")
    options, tally = parser.parse_args(), Counter()
    for case in (case for path in options.files for case in cases(path)):
        case.setting()
        began = time.process_time()
        verdict, lines = outcome(case, options.read)
        seconds = time.process_time() - began
        tally[verdict] += 1
        if options.all or verdict not in ("right", "read") or seconds > SLOW:
            print(f"{verdict}, {seconds:.1f} s: {case.question} [{case.label}]", *lines, sep="\n    ", flush=True)
    print(dict(tally))
    if tally["wrong"]:
        sys.exit("Some were answered wrongly.")
    if tally["right"] + tally["read"] < 0.8 * tally.total():
        sys.exit("Fewer than four in five were answered.")


if __name__ == "__main__":
    main()
