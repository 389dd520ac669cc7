"""Does to one card what `check` and `diff` do, so that a second solver can see their proofs."""

import re
from functools import cache

from tests.soak.raised_numbers import NUMBER
from tests.soak.texts import with_texts
from tests.support.corpus import reworded
from verifier.analysis.check import CHECKS
from verifier.analysis.check.inspection import inspect
from verifier.analysis.diff import diff_card
from verifier.analysis.loops.clashes import of_prohibition, stopped_by
from verifier.analysis.loops.flows import profile_of


def check(game, card, context, source):
    inspect(game, card, context, [name for name, one in CHECKS.items() if one.find])


def diff(game, card, context, source):
    """Against the same card with one number raised, or with two sentences exchanged."""
    text = game.plain_text(card, context)
    edits = [f"{text[: n.start()]}{int(n[0]) + 1}{text[n.end() :]}" for n in NUMBER.finditer(text)]
    parts = re.split(r"(?<=\.) ", text)
    edits += [" ".join([*parts[:n], parts[n + 1], parts[n], *parts[n + 2 :]]) for n in range(len(parts) - 1)]
    if edits:
        diff_card(game, reworded(card, text), reworded(card, source.choice(edits)), context, context)


def clash(game, card, context, source):
    """That a prohibition leaves the card dead. Nothing else about cards together rests on a solver."""
    deeds = stopped_by(game.read(card, context)) if game.has_loops else ()
    bans = _bans(game.name) if deeds else ()
    if fitting := [ban for ban, forbids in bans if all(forbids.intersection(events) for events in deeds)]:
        of_prohibition(game, source.choice(fitting), card, context)


@cache
def _bans(name):
    game, context, cards = with_texts(name)
    likely = (card for card in cards if re.search("cannot|can't", card.text))
    read = (card for card in likely if not game.read(card, context).failures)
    rules = game.loop_rules
    return [(card, set(profile_of(rules, rules.conduct(card, context)).forbids)) for card in read]
