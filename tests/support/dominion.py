"""Puts Dominion wordings to work, from states written on one line.

In a line such as "phase=buy coins=2 hand=Copper,Throne_Room their.deck=3 supply.Village=10", a key that is not
the game's is yours, and "their." marks the opponent's.
"""

from functools import cache

from verifier_models.dominion import GAME
from verifier_models.dominion.state.keys import PLAYER_FIELDS, PLAYER_ZONES, TURNS

from tests.support.corpus import bundled
from verifier.analysis.ask import ask
from verifier.analysis.resolve import resolve
from verifier.game import Card, Context, Pool, Request, Source, StateFile, Table
from verifier.game.registry import readings_in_force

_OF_A_PLAYER = {*PLAYER_FIELDS, *PLAYER_ZONES, *TURNS, "waiting"}
_LISTS = {
    *PLAYER_ZONES,
    "trash",
    "black_market",
    "landmarks",
    "events",
    "unused",
    "set_aside",
    "gained",
    "played",
    "bought",
    "trashed",
}
_ORDERED = ("deck", "black_market")


def card(text, name="Trial", types="Action", cost=4):
    figures = {"types": types.split(), **({} if cost is None else {"cost": cost})}
    return Card("dominion", name, text, figures=GAME.figures(Table(figures, Source("the test"))))


def context(cards=(), rules=None):
    """The cards given, and the bundled ones."""
    return Context(Pool([*cards, *_bundled_cards()]), *readings_in_force(GAME, rules, {}))


@cache
def _bundled_cards():
    return list(bundled("dominion")[1].pool)


def reading(text, **figures):
    subject = card(text, **figures)
    return GAME.read(subject, context([subject]))


def request(subject=None, start=None, moves=(), others=(), rules=None, ability=None, in_force=()):
    """With moves, the subject is only one more known card."""
    subject = card(subject) if isinstance(subject, str) else subject
    known = context([*([subject] if subject else []), *others], rules)
    given = None if start is None else StateFile(state(start) if isinstance(start, str) else start)
    forces = tuple((owner, known.pool.find(name)) for owner, name in in_force)
    return Request(known, None if moves else subject, ability, tuple(moves), given, forces)


def answer(question, *step, **options):
    return ask(GAME, request(*step, **options), question).answer


def runs(*step, **options):
    return resolve(GAME, request(*step, **options), every=True)


def state(line):
    data = {}
    for entry in line.split():
        key, _, written = entry.partition("=")
        path = key.replace("their.", "opponent.").split(".")
        path = ["you", *path] if path[0] in _OF_A_PLAYER else path
        table = data
        for name in path[:-1]:
            table = table.setdefault(name, {})
        name = path[-1].replace("_", " ") if path[-1][0].isupper() else path[-1]
        table[name] = _value(name, written)
    return data


def _value(name, written):
    if written.isdecimal():
        return int(written)
    if name in _LISTS:
        return written.replace("_", " ").split(",")
    return {"true": True, "false": False}.get(written, written)


def entries(data, prefix=""):
    """A state file as the keys and values of a line."""
    found = {}
    for key, value in data.items():
        path = f"{prefix}{key}".replace(" ", "_").replace("opponent", "their").removeprefix("you.")
        if isinstance(value, dict):
            found |= entries(value, f"{path}.")
        elif isinstance(value, list):
            titles = [_title(member) for member in value]
            found[path] = ",".join(titles if key in _ORDERED else sorted(titles))
        else:
            found[path] = str(value).lower()
    return found


def _title(member):
    if isinstance(member, str):
        return member.replace(" ", "_")
    marks = "".join(f"+{member[key]}{key}" for key in ("tokens", "pile_vp", "pile_debt") if key in member)
    return _title(member.get("title") or member["card"]) + marks
