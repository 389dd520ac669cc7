"""Random scripts of a whole round between printed cards: `python -m tests.soak.destiny_rounds`.

The invariants are checked after every move, and each move is held to both encodings. Every other round is small
enough to be encoded whole. Each favours one kind of move, so that eight rounds can reach them all.
"""

import random
import traceback

import click
from verifier_models.destiny.cards.figures import type_of
from verifier_models.destiny.rules.moves import KINDS
from verifier_models.destiny.state import schema as s
from verifier_models.destiny.state import zones as z

from tests.soak.report import Report, tell
from tests.support.agreement import Exact, check_exact, check_sound, interpreter_ends
from tests.support.corpus import corpus
from verifier.analysis.depth import deep_stack
from verifier.game import Block, Request, StateFile
from verifier.graphs.slicing import slice_program
from verifier.lang.linking import link
from verifier.lang.schema import things
from verifier.lang.terms import Const
from verifier.run.evaluate import State, evaluate
from verifier.run.explore import BudgetError, at_random, one_run
from verifier.run.machine import Machine
from verifier.smt.budget import TooLargeError, economy
from verifier.smt.encoder import Fuel

_FUEL = Fuel(3, 2)
_LEADS_TO = {"resolve": "activate", "reroll": "activate", "decline": "play"}


def set_up(source, game, context, cards, extra, favoured):
    """Each player has a character and a card in hand. `extra` adds another, a support and a battlefield."""

    def some(count, *types, saying=""):
        shuffled = source.sample(cards, len(cards))
        fitting = (card for card in shuffled if type_of(card) in types and saying in card.text)
        read = (card.code for card in fitting if not game.read(card, context).failures)
        return [next(read) for _ in range(count)]

    def player():
        return {
            "resources": source.randint(2, 5),
            "characters": some(1, "character", saying="Action" * (favoured == "use")),
            "supports": some(extra, "support"),
            "hand": some(1 + extra, "event", "upgrade", saying="Ambush" * (favoured == "decline")),
            "deck": 1 + extra,
        }

    battlefield = {"battlefield_card": some(1, "battlefield")[0]} if extra else {}
    owed = {"owed": ["you"]} if favoured == "decline" else {}
    return {"you": player(), "opponent": player(), **battlefield, **owed}


def moves_to_try(source, store, wanted):
    """The actions that the position suggests, the `wanted` kinds first, and then those that are always open."""
    mover = evaluate(z.mover(), State(store))
    moves = ["reroll", "decline", *["claim"] * (source.random() < 0.2 or "claim" in wanted)]
    for card in things(store, "card"):
        code, zone = store[s.PRINTED.name][card], store[s.ZONE.name][card]
        if code and store[s.OWNER.name][card] == mover:
            moves += {"hand": [f"play {code}"], "play": [f"activate {code}", f"use {code}"]}.get(zone, [])
    pool = (die for die in things(store, "die") if store[s.IN_POOL.name][die])
    symbols = {store[s.SHOWN.symbol.name][die] for die in pool if store[s.DIE_OWNER.name][die] == mover}
    moves += [f"resolve {symbol}" for symbol in sorted(symbols - {"blank", "wild"})]
    source.shuffle(moves)
    moves.sort(key=lambda move: [move.split()[0] != kind for kind in wanted])
    return [*moves * (source.random() < 0.85 or bool(wanted)), "decline", "pass"]


def observed(store):
    cards = [Const(s.CARD.ref, card) for card in things(store, "card")]
    terms = [s.TURN(), s.ROUND(), s.CLAIMED(), s.GAME_OVER(), s.BATTLEFIELD(), s.OWED.all.size]
    terms += [term for p in (s.YOU, s.OPPONENT) for term in (s.RESOURCES(p), z.pool(p).size)]
    terms += [z.pile(p, zone).size for p in (s.YOU, s.OPPONENT) for zone in ("hand", "discard", "play")]
    return terms + [column(card) for card in cards for column in (s.DAMAGE, s.SHIELDS, s.EXHAUSTED)]


class Round:
    def __init__(self, seed, report):
        self.seed, self.source, self.report = seed, random.Random(f"round {seed}"), report
        self.game, self.context, cards = corpus("destiny")
        turn, kind = divmod(seed, len(KINDS))
        self.is_small, self.favoured, self.script = (turn + kind) % 2 == 0, KINDS[kind], []
        self.state = StateFile(
            set_up(self.source, self.game, self.context, list(cards), int(not self.is_small), self.favoured)
        )

    def scenario(self, moves):
        return self.game.scenario(Request(self.context, moves=tuple(moves), state=self.state))

    def run(self, program, store):
        # One seed, so that a longer script repeats the choices of the shorter.
        return one_run(Machine(program, s.SCHEMA), store, at_random(random.Random(self.seed)))

    def play(self, most):
        """Gives how the round ended."""
        start = store = self.scenario(["pass"]).start
        while store[s.ROUND.name][0] == 1 and not store[s.GAME_OVER.name][0]:
            made = any(move.startswith(self.favoured) for move in self.script)
            wanted = [] if made else [self.favoured, _LEADS_TO.get(self.favoured)]
            tries = (
                moves_to_try(self.source, store, wanted)
                if len(self.script) < (most or (3 if self.is_small else 14))
                else ["decline", "pass"]
            )
            for move in tries:
                scenario = self.scenario([*self.script, move])
                whole = link(scenario.body, scenario.library)
                if (end := self.run(whole, start)).status != "refused":
                    break
            if end.status != "done":
                return f"stopped as {end.status}"
            self.script.append(move)
            last = scenario.body if store is start else Block(scenario.body.statements[-1:])
            self.compare(link(last, scenario.library), store, move.split()[0])
            store = end.run.state.store
            for lemma in s.SCHEMA.invariants:
                assert evaluate(lemma.claim, State(store)), f"{move} breaks: {lemma.text}"
        if self.is_small:
            self.compare_whole(whole, start, end)
        return "played to the end"

    @economy()
    def compare(self, program, store, kind):
        terms, counts = observed(store), self.report.counts
        counts[f"moves, {kind}"] += 1
        program = sliced(program, terms)
        try:
            if ends := interpreter_ends(s.SCHEMA, program, store, terms, budget=1_500):
                counts[f"cases, exact encoding, {kind}"] += check_exact(
                    s.SCHEMA, program, store, terms, ends, _FUEL
                )
                counts["cases, encoding for any size"] += check_sound(s.SCHEMA, program, store, terms, ends)
        except (BudgetError, TooLargeError):
            counts["moves left out, wholly or in part: too many runs"] += 1

    def compare_whole(self, program, start, end):
        """Where a round has too many runs to list, the encoding must admit the one that was played."""
        terms, counts = observed(start), self.report.counts
        program = sliced(program, terms)
        try:
            ends = interpreter_ends(s.SCHEMA, program, start, terms, budget=1_500)
        except BudgetError:
            ends = None
        try:
            played = {tuple(evaluate(term, end.run.state) for term in terms)}
            exact = Exact(s.SCHEMA, program, [start], terms, _FUEL)
            counts["cases, a round's own end"] += exact.admits(start, terms, played)
            if ends:
                counts["cases, all ends of a round"] += exact.compare(start, terms, ends)
        except TooLargeError:
            counts["small rounds left out, wholly or in part: too large"] += 1


def sliced(program, terms):
    return slice_program(program, frozenset().union(*(term.reads for term in terms)))[0]


@deep_stack()
def play_round(seed, most=None):
    """After `most` moves, both players pass."""
    report = Report()
    played = Round(seed, report)
    try:
        report.counts[f"rounds {played.play(most)}"] += 1
    except Exception:
        report.faults.append(
            f"round {seed}: {played.script} from {played.state.data}\n{traceback.format_exc(limit=-3)}"
        )
    return report


def never_compared(total):
    return [
        f"no move {kind} was compared" for kind in KINDS if not total.counts[f"cases, exact encoding, {kind}"]
    ]


@click.command()
@click.option("--rounds", default=100, show_default=True)
@click.option("--seed", default=0, show_default=True, help="Of the first round.")
def soak(rounds, seed):
    tell(map(play_round, range(seed, seed + rounds)), never_compared)


if __name__ == "__main__":
    soak()
