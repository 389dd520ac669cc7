"""How many questions in a judge's words are answered. Each that is not right is printed with its reading or refusal."""

import argparse
import random
import sys
import time
import tomllib
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from tests.asking.test_round_trip import TEXTS, check_round_trips
from tests.support.corpus import bundled, corpus
from tests.support.every_word import changes, idle_words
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
        readings = readings_of(*case.setting(cards), case.question)
        if only_read:
            return "read", [one.formula for one in readings]
        # Of a whole corpus, a proof about the game takes minutes and is unknown for as long as one card is unread.
        found = answers(*case.setting(cards if readings[0].request.card else bundled), case.question)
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
    parser.add_argument("--sample", type=int, metavar="N", help="only so many, picked by --seed")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--words", action="store_true", help="instead, change each word of each question")
    parser.add_argument(
        "--round-trips", action="store_true", help="instead, print random formulas and read them"
    )
    options = parser.parse_args()
    chosen = [case for path in options.files for case in cases(path)]
    chosen = random.Random(options.seed).sample(chosen, options.sample) if options.sample else chosen
    if options.round_trips:
        for name in TEXTS:
            check_round_trips(name, range(40, 400))
    elif options.words:
        change_each_word(chosen)
    else:
        answer_each(chosen, options)


def change_each_word(chosen):
    idle = [(case, changed) for case in chosen for changed in idle_words(*case.setting(), case.question)]
    for case, changed in idle:
        print(f"{case.question}\n    is read as {changed}")
    tried = sum(len(list(changes(case.question))) for case in chosen)
    print(f"{len(idle)} of {tried} changes to {len(chosen)} questions left the reading as it was.")
    sys.exit(bool(idle))


def answer_each(chosen, options):
    tally = Counter()
    for case in chosen:
        case.setting()
        began = time.process_time()
        verdict, lines = outcome(case, options.read)
        seconds = time.process_time() - began
        tally[verdict] += 1
        if options.all or verdict not in ("right", "read") or seconds > SLOW:
            print(
                f"{verdict}, {seconds:.1f} s: {case.question} [{case.label}]",
                *lines,
                sep="\n    ",
                flush=True,
            )
    print(dict(tally))
    if tally["wrong"]:
        sys.exit("Some were answered wrongly.")
    if tally["right"] + tally["read"] < 0.8 * tally.total():
        sys.exit("Fewer than four in five were answered.")


if __name__ == "__main__":
    main()
