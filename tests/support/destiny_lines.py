"""Destiny states and invented cards, each written on one line.

In "resources=2 hand=Loan,_ their.pool=2MD characters=a:damage=1:upgrades=Plate+Boots", a key that is not the
game's is yours, and "their." marks the opponent's. A member of a list is a printed card, an id in lower case,
"_" for a plain card, or a die's side. Its own keys follow after colons, and a bare key is true.
"this.die" is the die of the card that a question is about.
"""

from dataclasses import replace

from verifier_models.destiny import GAME
from verifier_models.destiny.scenarios.state_keys import PLAYER_KEYS

from tests.support.destiny import card, context, request, script

_DICE = ("pool", "spare_dice", "dice")
_LISTS = (*_DICE, "characters", "supports", "plots", "upgrades", "downgrades", "hand", "deck", "discard")
_WORDS = ("subtypes", "keywords", "sides", "owed")


def _value(key, written, comma="+"):
    if written.isdecimal():
        return int(written)
    if key in _WORDS:
        return written.split("," if "," in written else comma)
    if key in (*_LISTS, "set_aside", "history"):
        return [_member(key, one) for one in written.split(comma)]
    return _member(key, written) if key in ("this", "battlefield_card") else written or True


def _entries(pairs):
    return {key: _value(key, written) for key, _, written in (pair.partition("=") for pair in pairs)}


def _member(within, written):
    head, *pairs = written.split(":")
    key = "side" if within in _DICE else "verb" if within == "history" else "id" if head.islower() else "card"
    return ({} if head == "_" else {key: head}) | _entries(pairs)


def state(line):
    data = {}
    for entry in line.split():
        path, _, written = entry.partition("=")
        key = path.removeprefix("their.")
        if key == "this.die":
            data.setdefault("this", {})["die"] = _member("dice", written)
            continue
        table = data.setdefault("you" if key == path else "opponent", {}) if key in PLAYER_KEYS else data
        table[key] = _value(key, written, ",")
    return data


def printed(line, name="Trial"):
    """As in "support cost=2 unique | Its text.", or the text alone for an event."""
    figures, _, text = line.rpartition("|")
    type_, *pairs = figures.split() or ["event"]
    entries = {"cost": 0, **_entries(pairs)}
    code = entries.pop("code", None)
    found = card(text.strip(), name, type=type_, **entries)
    return replace(found, code=code) if code else found


def on(line, moves="", trial=None, in_force=(), **cards):
    """A scenario: the moves, or else Trial's ability. Each other key is a card's name."""
    known = [printed(words, name) for name, words in {"Trial": trial, **cards}.items() if words is not None]
    forces = tuple((owner, printed(words, "Other")) for owner, words in in_force)
    if moves:
        return GAME.scenario(replace(script(moves.split("; "), state(line), *known), in_force=forces))
    given = None if line is None else state(line)
    return GAME.scenario(replace(request(known[0], given, forces), context=context(known)))
